"""Values for a claim's variables, as functions of one large integer, that meet its conditions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, product

from flint import arb

from ....derive.search.growth.scene import is_named
from ....derive.search.growth.statements import Order
from ....derive.search.growth.values import Unknown, Values
from ....kernel.binders import abstract, apply, substitute
from ....kernel.claim import Claim
from ....kernel.terms import ONE, REAL, VECTOR, ZERO, Term, make, num, var
from ..analysis import SEQUENCES

Path = dict[Term, Term]
LARGE, LATE = var("#n"), 64  # and the value at which the conditions are tried
_T, _TWO, _HALF = var("#t"), num(2), ONE / 2
_NUMBERS = [ONE, _HALF, _TWO, ZERO, num(3), ONE / 4, -ONE]
_MOST_TRIED, _MOST_KEPT = (60, 400, 400), (6, 24, 24)
_INDICES = (0, 1, 2, 3, 7, 30)


def paths(claim: Claim, order: Order, effort: int) -> Iterator[Path]:
    """The simplest first."""
    given, outer = [*claim.conditions, *order.given], [x for x, _ in claim.declared]
    variables = [*outer, *order.varying]
    defined = {x: value for x in variables if (value := _definition(x, given))}
    free = [x for x in variables if x not in defined]
    choices = [_choices(x, order, [c for c in given if c.variables == {x}]) for x in free]
    found = (dict(zip(free, values, strict=True)) for values in _simplest_first(choices))
    whole = (x | {y: substitute(v, x) for y, v in defined.items()} for x in found)
    allowed = (
        path
        for path in islice(whole, _MOST_TRIED[effort])
        if all(not path[x].variables for x in outer)
        and all(_seems_to_hold(substitute(c, path)) for c in given)
    )
    return islice(allowed, _MOST_KEPT[effort] * max(len(free) - 1, 1))


def _definition(x: Term, given: Sequence[Term]) -> Term | None:
    """What an equation says that a number is, or each entry of a sequence."""
    for condition in given:
        body = (
            apply(condition.args[0], _T)
            if condition.op == "forall" and condition.args[0].type[0] == REAL
            else condition
        )
        body = body.args[1] if body.op == "implies" else body
        if body.op == "eq" and x not in body.args[1].variables:
            if x.type == VECTOR and body.args[0] is apply(x, _T):
                return abstract(_T, body.args[1], "t")
            if body.args[0] is x and all(y.type == REAL for y in body.variables):
                return body.args[1]
    return None


def _choices(x: Term, order: Order, own: Sequence[Term]) -> list[Term]:
    found = []
    if x in order.sizes:
        sizes = [LARGE, *[LARGE**2] * (len(order.sizes) > 1), 2 * LARGE, 2 * LARGE + 1]
        found = [place for size in sizes for place in order.places(x, size)]
    elif x.type == REAL:
        moving = [LARGE, 1 / LARGE, LARGE**2, 1 - 1 / LARGE, -LARGE] * (x in order.varying)
        found = [ONE, *moving[:2], *_NUMBERS[1:], *moving[2:]]
    elif x.type == VECTOR:
        found = SEQUENCES
    return [value for value in found if all(_seems_to_hold(substitute(c, {x: value})) for c in own)]


def _simplest_first(choices: Sequence[Sequence[Term]]) -> Iterator[list[Term]]:
    for rank in islice(count(), sum(map(len, choices)) + 1):
        for places in islice(product(*(range(min(len(x), rank + 1)) for x in choices)), 5000):
            if sum(places) == rank:
                yield [some[k] for some, k in zip(choices, places, strict=True)]


def _seems_to_hold(condition: Term) -> bool:
    values = Values()

    def holds(formula: Term) -> bool:
        if formula.op == "forall" and formula.args[0].type[0] == REAL:
            return all(holds(apply(formula.args[0], num(k))) for k in _INDICES)
        if formula.op == "implies":
            return not holds(formula.args[0]) or holds(formula.args[1])
        if is_named(formula, "Summable"):
            late = make("abs", apply(formula.args[1], LARGE)) * LARGE
            return values.holds(make("le", late, ONE / 16), {LARGE: arb(LATE)})
        return values.holds(formula, {LARGE: arb(LATE)})

    with suppress(Unknown):
        return holds(condition)
    return False
