"""Exit statuses."""

from collections.abc import Iterable

OK, FAILED, BAD_INPUT, UNDECIDED = 0, 1, 2, 3

_STATUSES = {
    "proved": OK,
    "derived": OK,
    "cited": OK,
    "refuted": FAILED,
    "ill-posed": BAD_INPUT,
    "undecided": UNDECIDED,
}


def of_verdict(verdict: str) -> int:
    return _STATUSES[verdict]


def combined(statuses: Iterable[int]) -> int:
    """The lowest non-zero status wins."""
    return min(filter(None, statuses), default=OK)
