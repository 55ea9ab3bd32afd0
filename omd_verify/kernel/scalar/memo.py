"""Memory for pure functions. The search fills it, and the check that follows gains from that."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_caches: list[Any] = []


def remembered(size: int = 8192) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        _caches.append(lru_cache(size)(function))
        return cast(Function, _caches[-1])

    return decorate


def forget_all() -> None:
    for cache in _caches:
        cache.cache_clear()
