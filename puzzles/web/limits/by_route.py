"""The limits that views declare, by route name, for listing and for looking one up."""

from collections.abc import Iterator, Sequence

from django.urls import URLPattern, URLResolver, get_resolver

from puzzles.web.limits.declaring import declared_on
from puzzles.web.limits.rates import Limit


def _declared(
    routes: Sequence[URLPattern | URLResolver], prefix: str, *, writes: bool
) -> Iterator[tuple[str, Limit]]:
    for route in routes:
        if isinstance(route, URLResolver):
            inner = f"{route.namespace}:" if route.namespace else prefix
            yield from _declared(route.url_patterns, inner, writes=writes)
        elif (limit := declared_on(route.callback, writes=writes)) and limit.rates:
            yield f"{prefix}{route.name}", limit


WRITES = dict(_declared(get_resolver().url_patterns, "", writes=True))
READS = dict(_declared(get_resolver().url_patterns, "", writes=False))


def limit_for(route: str, *, writes: bool) -> Limit | None:
    return (WRITES if writes else READS).get(route)
