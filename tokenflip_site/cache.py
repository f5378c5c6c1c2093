"""Redis as the cache, with this process's memory standing in while Redis does not answer."""

import logging
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from puzzles.core.pauses import RetryPause

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
# Django makes a cache object for each thread. They share what is known of each server.
_pauses: dict[str, RetryPause] = {}


def _with_fallback(operation: str) -> Callable[..., Any]:
    def method(self: "FallbackCache", *args: Any, **kwargs: Any) -> Any:
        if not self.pause.is_on:
            try:
                return getattr(self.redis, operation)(*args, **kwargs)
            except RedisError as error:
                self.pause.begin()
                logger.warning("Redis failed with %s. Using local memory.", type(error).__name__)
        return getattr(self.local, operation)(*args, **kwargs)

    return method


class FallbackCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.url = url
        self.pause = _pauses.setdefault(url, RetryPause(RETRY_SECONDS))
        self.local = LocMemCache(url, params)
        timeouts = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25}
        # A list, or Django would split a password at its commas.
        self.redis = RedisCache([url], params | {"OPTIONS": timeouts})

    add = _with_fallback("add")
    get = _with_fallback("get")
    set = _with_fallback("set")
    touch = _with_fallback("touch")
    delete = _with_fallback("delete")
    incr = _with_fallback("incr")
    clear = _with_fallback("clear")
