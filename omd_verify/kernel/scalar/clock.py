"""Lets a caller stop the algebra. Checking a certificate sets no deadline."""

import time
from contextvars import ContextVar
from math import inf

deadline: ContextVar[float] = ContextVar("deadline", default=inf)


class OutOfTime(Exception):
    pass


def check_time() -> None:
    if time.monotonic() > deadline.get():
        raise OutOfTime
