"""Arb's working precision, which all threads share."""

from contextlib import suppress
from threading import RLock

from flint import ctx

from ..errors import require

DEFAULT_BITS = 64
MAX_BITS = 2**16

_lock = RLock()


class precision:
    """`with precision(bits)` keeps other threads out of Arb, so keep the block short.

    Enclosures are sound at any precision. The lock only makes their width reproducible.
    `terms` is the length at which power series are cut.
    """

    __slots__ = ("_saved", "_wanted")

    def __init__(self, bits: int, terms: int = 10) -> None:
        require(type(bits) is int and 16 <= bits <= MAX_BITS, "the precision is out of range")
        self._wanted = bits, terms

    def __enter__(self) -> None:
        _lock.acquire()
        self._saved = ctx.prec, ctx.cap
        ctx.prec, ctx.cap = self._wanted

    def __exit__(self, *_: object) -> None:
        ctx.prec, ctx.cap = self._saved
        _lock.release()


def release_after_interruption() -> None:
    """An exception sent from another thread can land just outside a block's protection."""
    with suppress(RuntimeError):
        while True:
            _lock.release()
