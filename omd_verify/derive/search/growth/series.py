"""Infinite series, by their partial sums and by the prover for sums."""

from dataclasses import replace
from itertools import product

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, ZERO, Term, conjunction, make, subterms
from ...library.series import limit_of_bounds, series_alike
from ...solver.formulas import restate
from ..cases import Refutation
from ..shapes import gap_of
from .leaves import leaf
from .scene import (
    Scene,
    atoms,
    constant,
    for_each,
    is_entry,
    is_named,
    is_product,
    parts,
    totals,
)
from .unfolding import Unfolding, replacing, without_test


def by_the_sums_prover(scene: Scene, goal: Term, depth: int) -> Refutation | None:
    from ...sums import sum_theorem  # late, as it needs sympy

    is_beyond = any(is_product(x) or x.op == "integer" for x in subterms(goal))
    if is_beyond or all(map(is_entry, atoms(goal))):
        return None
    given = [x for x in scene.facts if all(y.op != "const" for y in subterms(x.conclusion))]
    claim = make("implies", conjunction(*(x.conclusion for x in given)), goal)
    found = sum_theorem(claim, scene.deadline)
    said = "The prover for sums shows that {}."
    return Refutation(rules.propagate([found, *given], goal), said, [goal]) if found else None


def of_plain_series(scene: Scene, goal: Term) -> Refutation | None:
    """The prover for sums is asked about each series without the test in its terms."""
    plain, steps = goal, []
    for series in (x for x in atoms(goal) if is_named(x, "series") or is_named(x, "Summable")):
        (head, function, low), inner = series.args, scene.fork()
        t = inner.declare("t")
        inner.learn(rules.assume(guard := make("and", make("integer", t), make("le", low, t))))
        if same := without_test(inner, apply(function, t)):
            terms, using = abstract(t, same.conclusion.args[1]), [for_each(same, t, guard)]
            if alike := scene.cite(series_alike, terms, low, function, using=using):
                equation = restate(alike, make("eq", series, apply(head, terms, low)))
                steps.append(replacing(plain, equation))
                plain = steps[-1].conclusion.args[1]
    found = by_the_sums_prover(scene, plain, 0)
    return found and replace(found, theorem=rules.propagate([found.theorem, *steps], goal))


def in_the_limit(scene: Scene, goal: Term, series: Term, depth: int) -> Refutation | None:
    """What holds of all its late partial sums, and is linear in them, holds of a series."""
    (function, low), inner = series.args[1:], scene.fork()
    summable = scene.show(apply(constant("Summable"), function, low), depth)
    n, first = inner.declare("N"), normal(next((parts(x)[2] for x in totals(goal)), low))
    inner.learn(rules.assume(guard := make("and", make("integer", n), make("le", first, n))))
    part = make("sum", function, low, n)
    if not (
        summable
        and goal.op in ("le", "ge")
        and (found := inner.show(substitute(goal, {series: part}), depth))
    ):
        return None
    rest, whole = (normal(substitute(gap_of(goal), {series: x})) for x in (ZERO, ONE))
    late = restate(found.theorem, make("le", ZERO, (whole - rest) * part + rest))
    using = [summable.theorem, for_each(late, n, guard)]
    theorem = scene.cite(limit_of_bounds, function, low, whole - rest, rest, first, using=using)
    said = "It holds of the sum up to each {}:"
    return found.under(restate(theorem, goal), said, guard.args[1]) if theorem else None


def below_series(scene: Scene, goal: Term) -> Theorem | None:
    """By a condition on a series, of which the goal has a partial sum."""
    stated = [x for x in atoms(*(x.conclusion for x in scene.facts)) if is_named(x, "series")]
    for series, total in product([x for x in stated if x not in atoms(goal)], totals(goal)):
        part = make("sum", *series.args[1:], parts(total)[2])
        plain, _ = Unfolding(scene).formula(make("le", part, series))
        if found := in_the_limit(scene, plain, series, 1):
            return leaf(scene.knowing(found.theorem), goal)
    return None
