"""How long a search may run, and how it stops."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np

from ..errors import InputError
from ..spaces import SolverFailed

# Called with the share of the budget that is spent, and the best uncertified value so far.
Progress: TypeAlias = Callable[[float, float], None]


class _Spent(Exception):
    pass


def require_count(value: object, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be an integer, at least {least}, not `{value}`")
    if value > most:
        raise InputError(f"{name} {value} is past the limit of {most}")
    return int(value)


class Budget:
    """Either `seconds` on the clock, or `effort`: counted work, about a second to the unit.

    Only a search that is bounded by effort repeats exactly.
    """

    def __init__(
        self,
        seconds: float | None = None,
        effort: float = 1,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> None:
        self._total = effort if seconds is None else seconds
        if not (isinstance(self._total, int | float) and 0 < self._total < math.inf):
            raise InputError(f"a search's budget must be a positive number, not `{self._total}`")
        self._start = None if seconds is None else time.monotonic()
        self._work, self._progress = 0.0, progress
        self.random = np.random.default_rng(require_count(seed, "the seed", 0, 2**64))
        self.best, self.share = -math.inf, 0.0
        self.stopped: str | None = None  # why the search ended early

    @property
    def estimate(self) -> float | None:
        return float(self.best) if math.isfinite(self.best) else None

    def spend(self, microseconds: float) -> None:
        self._work += microseconds / 1e6
        used = self._work if self._start is None else time.monotonic() - self._start
        self.share = used / self._total
        self.report(self.share)
        if self.share > 1:
            raise _Spent

    def report(self, share: float) -> None:
        if self._progress:
            self._progress(min(share, 1), self.best)

    @contextmanager
    def running(self) -> Iterator[None]:
        """The end of the budget, Ctrl-C and a solver's failure each just end the block."""
        try:
            yield
        except _Spent:
            pass
        except KeyboardInterrupt:
            self.stopped = "interrupted"
        except SolverFailed as failure:
            self.stopped = str(failure)
