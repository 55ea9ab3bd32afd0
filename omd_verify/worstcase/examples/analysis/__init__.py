"""Counterexamples to claims of analysis: numbers for the parameters, and a derivation there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from math import inf

import numpy as np

from ....certificates.typed import Shown
from ....derive.found import Found
from ....derive.search.analysis import floats
from ....derive.search.analysis.scope import Scope, Stuck
from ....derive.search.analysis.shapes import name_of
from ....derive.search.analysis.showing import scope_of
from ....derive.search.analysis.targets import near
from ....derive.search.shapes import head_of
from ....derive.solver.formulas import deny, negation
from ....kernel.binders import abstract, apply, substitute
from ....kernel.certificate import Certificate
from ....kernel.claim import Claim
from ....kernel.errors import Rejected
from ....kernel.logic import rules
from ....kernel.logic.defined import definedness
from ....kernel.logic.rules import Theorem
from ....kernel.terms import (
    FALSE,
    ONE,
    REAL,
    RELATIONS,
    TRUE,
    VECTOR,
    ZERO,
    Term,
    conjuncts,
    make,
    num,
    var,
)
from ....notation import to_text
from ....prover.tidying import tidy
from ....prover.work import until
from .. import Example
from .. import counterexample as small_example

_POINTS, _TRIES, _MOST_SEQUENCES = (24, 200, 1200), (2, 3, 3), 4
_T, _HALF = var("t"), ONE / 2
_ENTRIES = [
    *(ONE, 1 / _T, _HALF, ZERO, 1 / (_T + 1), 1 / make("sqrt", _T), _T, 1 / (2 * _T + 2)),
    *(_HALF**_T, 1 / _T**2, make("log", _T + 1) / (_T + 1), make("sqrt", _T), 1 / (_T + 1) ** 2),
]
SEQUENCES = [abstract(_T, entry, "t") for entry in _ENTRIES]


def counterexample(claim: Claim, effort: int) -> Example | None:
    arrays = [x for x, _ in claim.declared if x.type != REAL]
    found = small_example(claim, effort) if arrays else None
    are_sequences = all(x.type == VECTOR for x in arrays) and (effort or not arrays)
    if found or not are_sequences or claim.goal.op in ("forall", "implies"):
        return found
    for terms in islice(product(SEQUENCES, repeat=len(arrays)), _MOST_SEQUENCES):
        chosen = dict(zip(arrays, terms, strict=True))
        for values in _likely(_with_sequences(claim, chosen), effort):
            with suppress(Stuck, Rejected, ArithmeticError, RecursionError):
                return _example(claim, values | chosen)
    return None


def _with_sequences(claim: Claim, chosen: Mapping[Term, Term]) -> Claim:
    """A condition on all of their entries is put on the first few."""
    given = []
    for x in (substitute(x, chosen) for x in claim.conditions if head_of(x).value != "Summable"):
        is_general = x.op == "forall" and x.args[0].type[0] == REAL
        rules_ = [apply(x.args[0], num(k)) for k in (1, 2, 9) if is_general]
        given += [rule.args[-1] if rule.op == "implies" else rule for rule in rules_] or [x]
    declared = tuple(x for x in claim.declared if x[0] not in chosen)
    return Claim(substitute(claim.goal, chosen), tuple(given), declared=declared)


def _likely(claim: Claim, effort: int) -> Iterator[dict[Term, Term]]:
    """The simplest points at which it seems to fail, by more than the floats are in doubt."""
    variables, conditions = [x for x, _ in claim.declared], claim.conditions
    points = floats.sampled(conditions, variables, _POINTS[effort] if variables else 1)
    if claim.goal is FALSE or name_of(claim.goal, "has"):
        fails = np.ones(len(next(iter(points.values()))), bool)
    else:
        rough, fine = (floats.margin(claim.goal, points, k) for k in (1, 2))
        doubt = 3 * abs(rough - fine) + 1e-7
        is_strict = any(x.op in ("lt", "gt", "ne") for x in conjuncts(claim.goal))
        fails = (fine < -doubt) | (effort == 1 and is_strict) & (fine < doubt)
        fails |= (effort == 2) & ~(fine > -doubt) | (effort == 2) & (doubt > 0.01)
    found = [exactly_at(claim, points, k) for k in np.flatnonzero(fails)[:60]]
    found.sort(
        key=lambda x: sum(
            y.value.height_bits() + (y.value <= 0) for y in x.values() if y.op == "num"
        )
    )
    distinct = {tuple(values.values()): values for values in found}
    yield from [*distinct.values()][: _TRIES[effort] * (4 if name_of(claim.goal, "has") else 1)]


def exactly_at(claim: Claim, points: floats.Points, k: int) -> dict[Term, Term]:
    formulas = floats.solved(claim.conditions)
    free = [x for x, _ in claim.declared if x not in formulas]
    values = {x: near(points[x][k], 1e-12 * abs(points[x][k]) + 1e-30) for x in free}
    return values | {x: tidy(substitute(formula, values)) for x, formula in formulas.items()}


def denied(scope: Scope, formula: Term, values: Sequence[Term]) -> Theorem:
    instance = rules.specialise(rules.assume(formula), *values)
    absurd = rules.propagate([instance, scope.show(negation(instance.conclusion))], FALSE)
    return deny(absurd, formula)


def disproof(formula: Term, refuted: Callable[[Term], Theorem]) -> Certificate:
    """The same example shows that it lies in no hole."""
    theorem, owed = refuted(formula), definedness(formula, False)
    defined = None if owed is TRUE else rules.propagate([refuted(owed.args[0])], owed)
    with until(inf):
        certificate = Found(formula, theorem, "refuted", defined).certificate()
    assert certificate
    return certificate


def _example(claim: Claim, values: dict[Term, Term]) -> Example:
    chosen = [values[x] for x, _ in claim.declared]
    certificate = disproof(claim.formula, partial(denied, scope_of([], TRUE), values=chosen))
    shown = texts_of(values, to_text)
    return Example(values, certificate, Shown(shown, _sides(substitute(claim.goal, values))))


def texts_of(path: Mapping[Term, Term], say: Callable[[Term], str]) -> dict[str, str]:
    """A sequence is given by its entry at t."""
    named = {x.value: y for x, y in path.items() if x.type == REAL}
    named |= {f"{x.value}_t": apply(y, _T) for x, y in path.items() if x.type != REAL}
    return {name: say(value) for name, value in named.items()}


def _sides(goal: Term) -> tuple[str, str] | None:
    """Of the link that fails, as far as floats tell them."""
    point = floats.sampled([], [], 1)
    for link in (x for x in conjuncts(goal) if x.op in RELATIONS):
        rough, fine = ([floats.value(x, point, k)[0] for x in link.args] for k in (1, 2))
        if not floats.margin(link, point, 2)[0] > 1e-7 and np.allclose(rough, fine, 1e-5, 1e-9):
            left, right = (f"about {x + 0:.5g}" for x in np.round(fine, 9))
            return left, right
    return None
