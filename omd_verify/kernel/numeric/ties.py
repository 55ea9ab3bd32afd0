"""Exact ties between closed terms, which no enclosure can establish."""

from ..terms import Term


def is_zero(term: Term) -> bool:
    """Is this closed term, known to be defined, surely 0?"""
    left, integer = term.args
    return integer.value == 0 and left.op == "sub" and left.args[0] is left.args[1]
