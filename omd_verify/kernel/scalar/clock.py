"""Lets a caller stop the algebra. Checking a certificate sets no deadline."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

deadline: ContextVar[float] = ContextVar("deadline", default=inf)


class OutOfTime(Exception):
    pass


def check_time() -> None:
    if time.monotonic() > deadline.get():
        raise OutOfTime


@contextmanager
def until(moment: float) -> Iterator[None]:
    token = deadline.set(moment)
    try:
        yield
    finally:
        deadline.reset(token)
