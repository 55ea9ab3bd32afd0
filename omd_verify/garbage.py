"""When Python looks for garbage.

All threads share these settings. A block that finds one changed leaves it to whoever changed it.
"""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from .kernel.terms import release_terms

_SELDOM = 8_000_000, 20, 100
_Cache, _LARGE_CACHE = type(lru_cache(id)), 1 << 14
_most_blocks = 5_000_000  # of about 100 bytes each


def make_room() -> None:
    """Between two claims, empty the large caches if they have grown. No answer depends on them."""
    global _most_blocks
    if sys.getallocatedblocks() < _most_blocks:
        return
    ours = (x for name, x in [*sys.modules.items()] if name.startswith(f"{__package__}."))
    for value in [x for module in ours for x in vars(module).values()]:
        if isinstance(value, _Cache) and (value.cache_parameters()["maxsize"] or 0) >= _LARGE_CACHE:
            value.cache_clear()
    release_terms()
    gc.collect()
    _most_blocks = max(_most_blocks, 2 * sys.getallocatedblocks())


def leave_at_exit() -> None:
    """Or Python would take seconds to search the caches as it ends."""
    atexit.register(gc.freeze)


@contextmanager
def not_collecting() -> Iterator[None]:
    is_ours = gc.isenabled()
    try:
        if is_ours:
            gc.disable()
        yield
    finally:
        if is_ours:
            gc.enable()


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Nearly all that is made stays in a cache, so garbage is sought only once in a gigabyte."""
    usual = gc.get_threshold()
    try:
        if usual != _SELDOM:
            gc.set_threshold(*_SELDOM)
        yield
    finally:
        if usual != _SELDOM:  # an inner block must not restart the count
            gc.freeze()  # and back again: it all becomes old, without being looked at
            gc.unfreeze()
            gc.set_threshold(*usual)
