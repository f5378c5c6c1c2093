"""Sends logged errors to Sentry, saying where in the code they arose and nothing about whom.

Any message may quote a name, a code or an address, and no filter could recognise them all.
So a report is built from a short list of fields that hold only the program's own words.
"""

import logging
from importlib import import_module
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from tokenflip_site.logs import route_and_parts

Fields = dict[str, Any]

_EVENT = ("event_id", "timestamp", "level", "logger", "platform", "release", "environment", "sdk")
_FRAME = (
    *("module", "filename", "function", "lineno", "in_app"),
    *("pre_context", "context_line", "post_context"),
)
_PACKAGES = ("tokenflip_site", "puzzles", "solver")


def start() -> None:
    integrations = "sentry_sdk.integrations"
    import_module("sentry_sdk").init(
        dsn=settings.SENTRY_DSN,
        release=f"tokenflip@{version('tokenflip')}",
        in_app_include=list(_PACKAGES),
        # Django, Celery and granian all log their errors, so no more than this is needed.
        default_integrations=False,
        auto_enabling_integrations=False,
        integrations=[
            import_module(f"{integrations}.logging").LoggingIntegration(
                level=None, breadcrumb_level=None, event_level=logging.ERROR
            ),
            import_module(f"{integrations}.threading").ThreadingIntegration(propagate_scope=False),
        ],
        auto_session_tracking=False,
        before_send=_impersonal,
    )


def flush() -> None:
    """For a process that is about to end. Reports are sent from a thread."""
    if settings.SENTRY_DSN:
        import_module("sentry_sdk").flush()


def _impersonal(event: Fields, hint: Fields) -> Fields | None:
    report = _only(_EVENT, event)
    if record := hint.get("log_record"):
        if _is_noise(record):
            return None
        report |= _about(record)
    for kind in ("exception", "threads"):
        if kind in event:
            report[kind] = {"values": [_stack(each) for each in event[kind]["values"]]}
    return report


def _is_noise(record: logging.LogRecord) -> bool:
    """A stranger's bad request, or the line for a 503 whose cause has its own report."""
    return record.name.startswith("django.security") or (
        record.name == "django.request" and not record.exc_info
    )


def _about(record: logging.LogRecord) -> Fields:
    # Our messages keep their values apart, as ruff's G rules insist. A library's may not.
    is_ours = record.name.startswith(_PACKAGES)
    about: Fields = {"message": str(record.msg) if is_ours else f"{record.name} logged an error."}
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        about["transaction"] = route_and_parts(request)[0]
    elif record.name == "celery.app.trace":
        about["transaction"] = getattr(record, "data", {}).get("name")
    return about


def _stack(entry: Fields) -> Fields:
    frames = entry.get("stacktrace", {}).get("frames", [])
    return _only(("type", "module", "current"), entry) | {
        "stacktrace": {"frames": [_only(_FRAME, frame) for frame in frames]}
    }


def _only(names: tuple[str, ...], fields: Fields) -> Fields:
    return {name: fields[name] for name in names if name in fields}
