"""Small explicit counterexamples to typed claims.

For each shape of example, a `Draft` turns the claim into conditions on a few real coefficients,
and a `Search` in floats proposes them. `Objects` makes them closed terms, and `proving` shows in
the logic that they meet each hypothesis and break the goal.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random
from typing import NamedTuple

from ...certificates.typed import Shown
from ...kernel.certificate import Certificate
from ...kernel.claim import Claim
from ...kernel.errors import Rejected
from ...kernel.terms import Term
from ...prover.work import deadline_after, is_past, share
from .draft import Draft
from .objects import Objects
from .outline import Outline
from .proving.disproof import disproof
from .scalars import Folding, Unsupported
from .search import Search
from .shapes import shapes
from .showing import shown


class _Effort(NamedTuple):
    seconds: float
    rank: float  # of the least likely shape
    kept: float  # the share of the work that is kept for a second turn


_EFFORTS = _Effort(0.04, 1.7, 0), _Effort(0.9, 4.6, 0.4), _Effort(3.5, 8, 0.55)
_MORE_TURNS, _SECOND_TRY, _FOR_A_METHOD = 24, 0.04, 0.25
EFFORTS = len(_EFFORTS)
_FAILURES = Unsupported, Rejected, RecursionError


@dataclass(frozen=True)
class Example:
    """`certificate` disproves the claim's formula, by these values of its variables."""

    values: Mapping[Term, Term]
    certificate: Certificate
    shown: Shown


def counterexample(claim: Claim, effort: int) -> Example | None:
    """With the goal `false`, it is a point of the domain."""
    for search, deadline in _turns(claim, effort):
        with suppress(*_FAILURES):
            if found := search.run(deadline):
                objects = Objects(*(_with_fewer_rounds(search, effort) or (search.draft, found)))
                return Example(objects.values, disproof(objects), shown(objects))
    return None


def _with_fewer_rounds(search: Search, effort: int) -> tuple[Draft, Folding] | None:
    """The shorter shapes get another try, as a shorter example is easier to check."""
    for shorter in search.shorter if effort else ():
        if found := shorter.run(deadline_after(_SECOND_TRY)):
            return shorter.draft, found
    return None


def _turns(claim: Claim, effort: int) -> Iterator[tuple[Search, int]]:
    """Each shape has a share of the work, by how likely it is. The nearest misses get the rest."""
    outline, random, allowed = Outline(claim), Random(effort), _EFFORTS[effort]
    ranked = list(takewhile(lambda pair: pair[0] <= allowed.rank, shapes(outline, random)))
    is_slow = any(shape.coins.is_additive for _, shape in ranked)  # to draft
    weights = [1 / (2 + rank) for rank, _ in ranked]
    end = deadline_after(max(allowed.seconds, _FOR_A_METHOD * is_slow))
    halfway, searches = share(end, 1 - allowed.kept), dict[Search, float]()
    for place, (_, shape) in enumerate(ranked):
        if is_past(halfway):
            break
        with suppress(*_FAILURES):
            search = Search(Draft(outline, shape), random)
            search.follow(
                [x for x in searches if replace(x.draft.shape, counts=shape.counts) == shape]
            )
            searches[search] = weights[place]
            yield search, share(halfway, weights[place] / sum(weights[place:]))
    for left in range(_MORE_TURNS if allowed.kept and searches else 0, 0, -1):
        if not is_past(end):
            yield max(searches, key=lambda x: x.promise / searches[x]), share(end, 1 / left)
