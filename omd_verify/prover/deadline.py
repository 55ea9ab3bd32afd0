"""A time limit that holds in any thread, even while a single step of a search runs long."""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from ..errors import InputError
from ..kernel.numeric.precision import release_after_interruption

T = TypeVar("T")
_GRACE = 0.4  # seconds for a search to stop by itself
_POLL = 0.05


class OutOfTime(Exception):
    """A search noticed that its time is up."""


class _Interrupted(BaseException):
    """Raised in a thread from outside. Not an Exception, so that no search swallows it."""


class _Watchdog:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.limits: dict[int, float] = {}
        self.running = False

    def watch(self, thread: int, limit: float) -> None:
        with self.lock:
            self.limits[thread] = limit
            if not self.running:
                self.running = True
                threading.Thread(target=self._patrol, name="omd-verify timer", daemon=True).start()

    def forget(self, thread: int) -> None:
        with self.lock:
            if self.limits.pop(thread, 1) == 0:
                _raise_in(thread, None)

    def _patrol(self) -> None:
        while self.running:
            time.sleep(_POLL)
            with self.lock:
                for thread, limit in self.limits.items():
                    if 0 < limit < time.monotonic():
                        self.limits[thread] = 0
                        self._catch_strays()
                        _raise_in(thread, ctypes.py_object(_Interrupted))
                if not self.limits:
                    self.running = False
                    return

    def _catch_strays(self) -> None:
        """Python drops an exception that lands in a finaliser. It is then sent again."""
        if sys.unraisablehook != self._on_stray:
            self._other_hook, sys.unraisablehook = sys.unraisablehook, self._on_stray

    def _on_stray(self, report: Any) -> None:
        if report.exc_type is not _Interrupted:
            self._other_hook(report)
        elif threading.get_ident() in self.limits:
            self.limits[threading.get_ident()] = time.monotonic()


def _raise_in(thread: int, error: object) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)


_watchdog = _Watchdog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_watchdog.__init__)  # type: ignore[misc]


def deadline_after(timeout: float) -> float:
    if not isinstance(timeout, int | float) or not timeout > 0:
        raise InputError("the timeout must be a positive number of seconds")
    return time.monotonic() + timeout


def seconds_to(deadline: float) -> float:
    return max(1e-3, deadline - time.monotonic())


def share(deadline: float, fraction: float) -> float:
    """The time at which `fraction` of what is left will have passed."""
    now = time.monotonic()
    return now + fraction * (deadline - now)


def within(deadline: float, work: Callable[[], T]) -> T | None:
    """What `work` returns, or None if it runs out of time."""
    thread = threading.get_ident()
    outermost = thread not in _watchdog.limits
    try:
        try:
            if outermost:
                _watchdog.watch(thread, deadline + _GRACE)
            return work()
        finally:
            if outermost:
                _watchdog.forget(thread)
    except OutOfTime:
        return None
    except _Interrupted:
        if not outermost:
            raise
        _watchdog.forget(thread)
        release_after_interruption()
        return None
