"""A message only wakes a job, so a queue need not hold two for the same one."""

from typing import Any


def plain_job(message: dict[str, Any]) -> str | None:
    """The job's name, if the message says nothing but to run it now."""
    match message.get("headers"):
        case {"task": str(name), "argsrepr": "()", "kwargsrepr": "{}", "eta": None}:
            return name
    return None
