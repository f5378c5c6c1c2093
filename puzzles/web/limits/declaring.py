"""Each view says which rate limit applies to it, and so which pool of threads it runs in.

One that writes must say, even if it is none.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from puzzles.web.limits.pools import Pool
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


def runs_in(pool: Pool) -> Callable[[V], V]:
    """For a view that is unusually quick or slow, where its rate limit does not say so."""

    def declare(view: V) -> V:
        view.pool = pool  # type: ignore[attr-defined]
        return view

    return declare


def pool_of(view: Callable[..., Any], *, writes: bool) -> Pool | None:
    pool: Pool | None = getattr(view, "pool", None) or getattr(
        getattr(view, "view_class", None), "pool", None
    )
    limit = declared_on(view, writes=writes)
    return pool or (limit.pool if limit else None)


def declared_on(view: Callable[..., Any], *, writes: bool) -> Limit | None:
    declarer = view if hasattr(view, "rate_limits") else getattr(view, "view_class", None)
    limit: Limit | None = getattr(declarer, "rate_limits", {}).get("writes" if writes else "reads")
    return limit
