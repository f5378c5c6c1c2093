"""What a request's view has declared, looked up before the request is given a thread."""

from functools import lru_cache
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import get_path_info
from django.urls import Resolver404, ResolverMatch, resolve

from puzzles.web.limits import bodies, pools
from puzzles.web.limits.declaring import pool_of

_LONGEST_KEPT = 200


class Route(NamedTuple):
    match: ResolverMatch | None
    pool: pools.Pool
    max_bytes: int


def route_of(environ: WSGIEnvironment) -> Route:
    writes = environ["REQUEST_METHOD"] not in ("GET", "HEAD", "OPTIONS")
    return _route(get_path_info(environ), writes)


def name_of(path: str) -> str:
    """The view's name, which holds nothing from the address."""
    route = _route(path, False)
    if route.match:
        return route.match.view_name
    return "static" if route.pool is pools.FILES else "unknown"


def _route(path: str, writes: bool) -> Route:
    look_up = _remembered if len(path) <= _LONGEST_KEPT else _look_up
    return look_up(path, writes)


def _look_up(path: str, writes: bool) -> Route:
    if path.startswith(settings.STATIC_URL):
        return Route(None, pools.FILES, bodies.MAX_BYTES)
    try:
        match = resolve(path)
    except Resolver404:
        return Route(None, pools.PAGES, bodies.MAX_BYTES)
    usual = pools.DESK if match.namespace == "admin" else pools.PAGES
    # Who is staff is not known yet. Django refuses anyone else's large body later.
    max_bytes = bodies.MAX_BYTES_BY_ROUTE.get(match.view_name, bodies.MAX_BYTES)
    return Route(match, pool_of(match.func, writes=writes) or usual, max_bytes)


# Every press of an attempt has the same address.
_remembered = lru_cache(maxsize=1024)(_look_up)
