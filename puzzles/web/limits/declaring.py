"""Each view says which rate limit applies to it. One that writes must say, even if it is none."""

from collections.abc import Callable
from typing import Any, TypeVar

from puzzles.web.limits.rates import Limit

V = TypeVar("V", bound=Callable[..., Any])


def limited(writes: Limit | None = None, *, reads: Limit | None = None) -> Callable[[V], V]:
    """For a view function or class. A class passes its limits on to its subclasses."""

    def declare(view: V) -> V:
        view.rate_limits = {"writes": writes, "reads": reads}  # type: ignore[attr-defined]
        return view

    return declare


def unlimited(because: str) -> Callable[[V], V]:
    return limited(Limit(because, rates=()))


def declared_on(view: Callable[..., Any], *, writes: bool) -> Limit | None:
    declarer = view if hasattr(view, "rate_limits") else getattr(view, "view_class", None)
    limit: Limit | None = getattr(declarer, "rate_limits", {}).get("writes" if writes else "reads")
    return limit
