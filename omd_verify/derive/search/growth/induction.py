"""Induction on a horizon, for the goal itself or for a stronger claim."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from ....kernel.binders import abstract, apply, rebuild, substitute
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.terms import ONE, ZERO, Term, conjuncts, make, num, subterms
from ....prover.sums.guesses import ratio
from ...library.averages import induction_from
from ...solver.formulas import negation
from ..cases import Refutation
from ..shapes import between, gap_of
from .leaves import leaf
from .scene import (
    INEQUALITIES,
    Scene,
    atoms,
    for_each,
    is_entry,
    is_total,
    parts,
    sides_of,
    sums_entries,
    totals,
)
from .unfolding import Unfolding, following, replacing

_LATEST_START = 40


def inductive(scene: Scene, goal: Term, is_plain: bool) -> Iterator[tuple[Term, Term]]:
    """Each horizon, with a predicate on it that may pass from one integer to the next."""
    n = scene.fork().declare("#n")
    for last in _horizons(scene, goal)[: 2 if is_plain else 1]:
        own = substitute(goal, {last: n})
        is_inside = any(last in parts(x)[0].variables for x in totals(goal))
        claims = [own, *[_only_limits(goal, last, n)] * is_inside]
        claims = claims if is_plain else [*_stronger(scene, own, n)]
        yield from ((last, abstract(n, claim, "n")) for claim in dict.fromkeys(claims))


def _horizons(scene: Scene, goal: Term) -> list[Term]:
    """The integers that the goal's sums, products and entries run up to."""
    ends = [parts(x)[2] for x in subterms(goal) if is_total(x)]
    ends += [x.args[1] for x in atoms(goal) if is_entry(x)]
    named = dict.fromkeys(x for x in subterms(*ends) if x.op == "var")
    return [x for x in named if x.type == ONE.type and scene.evident(make("integer", x))]


def _only_limits(term: Term, last: Term, n: Term) -> Term:
    """With n for the horizon in the limits of its outer sums and in its entries' indices alone."""
    if is_total(term):
        return rebuild(term, [*term.args[:-1], substitute(term.args[-1], {last: n})])
    if is_entry(term) or term.op == "lambda":
        return substitute(term, {last: n}) if term.op != "lambda" else term
    return rebuild(term, [_only_limits(arg, last, n) for arg in term.args])


def _stronger(scene: Scene, claim: Term, n: Term) -> Iterator[Term]:
    """With the range of a recurrence, with the next claim too, or with room that shrinks."""
    general = [x.conclusion for x in scene.facts if x.conclusion.op == "forall"]
    for entry in (x for x in atoms(claim) if is_entry(x) and n in x.variables):
        named = ([y for y in subterms(rule) if y.args[:1] == entry.args[:1]] for rule in general)
        steps = max(map(len, named), default=0)
        positive, small = make("gt", entry, ZERO), make("le", entry, ONE)
        if steps > 2:
            yield make("and", claim, substitute(claim, {n: n + 1}))
        if steps > 1:
            yield from (make("and", claim, x) for x in (make("ge", entry, ZERO), positive))
            yield make("and", claim, make("ge", entry, ZERO), small)
            yield make("and", claim, positive, make("lt", entry, ONE))
    for total in (x for x in totals(claim) if x.op == "sum" and parts(x)[2] is n):
        function, low, _ = parts(total)
        if not any(x.op in ("sum", "const", "if") or x.args[2:] for x in subterms(function)) and (
            factor := ratio(total)
        ):
            yield make("eq", (1 - factor) * total, apply(function, low) - apply(function, n + 1))
    if claim.op not in INEQUALITIES:
        return
    small, large = sides_of(claim)
    if ZERO in (small, large) or sums_entries(claim) or (atoms(small) and atoms(large)):
        return
    for room in (1 / (2 * n), 4 / n, 1 / make("sqrt", n), 2 / make("log", n + 2)):
        sides = (small, large / (1 + room)) if atoms(small) else (small * (1 + room), large)
        yield make("le", *sides)


def _least(scene: Scene, last: Term, claim: Term) -> Term | None:
    """The horizon's first value: where its sums begin, or the greatest number below it."""
    lows = [parts(x)[1] for x in totals(claim) if last in parts(x)[2].variables]
    for low in (x for x in lows if x.variables and last not in x.variables):
        for first in (low, low - 1):
            if scene.evident(make("le", first, last)):
                return normal(first)
    starts = [make("le", num(k), last) for k in range(_LATEST_START)]
    least = bisect_left(starts, True, key=lambda x: not scene.evident(x)) - 1
    return num(least) if least >= 0 else None


def by_induction(
    scene: Scene, goal: Term, depth: int, claim: tuple[Term, Term]
) -> Refutation | None:
    last, predicate = claim
    if (least := _least(scene, last, goal)) is None:
        return None
    is_late = least.op == "num" and least.value >= _LATEST_START - 1
    for first in [*map(num, (1, 2, 8))] if is_late else [normal(least + k) for k in (0, 1, 3)]:
        inner = scene.assuming(from_there := make("le", first, last))
        if not (base := inner.show(apply(predicate, first), depth - 1)):
            if apply(predicate, last) is goal and not is_late:
                return None
            continue
        if not (onward := _step(inner, predicate, first, last, depth)):
            continue
        using = [base.theorem, onward.theorem]
        always = inner.cite(induction_from, predicate, first, last, using=using)
        if not (always and (theorem := leaf(inner.knowing(always), goal))):
            return None
        steps = [base.under(base.theorem, "At {}:", make("eq", last, first)), onward]
        about = last, always.conclusion
        found = Refutation(theorem, "By induction on {}, {}.", about, steps=steps)
        return _with_early_cases(scene, goal, last, found, from_there, depth)
    return None


def _step(scene: Scene, predicate: Term, first: Term, last: Term, depth: int) -> Refutation | None:
    scene = scene.fork()
    n = scene.declare("n")
    guard, before = between(n, first, last - 1), apply(predicate, n)
    scene.learn(rules.assume(guard))
    after, steps = Unfolding(scene, n).formula(apply(predicate, following(n)))
    if before.op == "eq" and before.args[0] in totals(after) and not atoms(before.args[1]):
        steps.append(replacing(after, rules.assume(before)))
        after = steps[-1].conclusion.args[1]
    if not (found := _onward(scene, before, after, depth)):
        return None
    whole = rules.propagate([found.theorem, *steps], apply(predicate, n + 1))
    theorem = for_each(rules.discharge(whole, before), n, guard)
    return found.under(theorem, "From {} to {}:", n, n + 1)


def _onward(scene: Scene, before: Term, after: Term, depth: int) -> Refutation | None:
    """It is enough, and much easier, that the gap between the two sides does not shrink."""
    assumed = scene.assuming(before)
    gain = after if after.op == "and" else normal(gap_of(after) - gap_of(before))
    if atoms(gain):
        each = [*takewhile(bool, (leaf(assumed, part) for part in conjuncts(after)))]
        if len(each) == len(conjuncts(after)):
            theorem = rules.propagate([*filter(None, each)], after)
            return Refutation(theorem, "With the hypothesis, {}.", [after])
        if after.op == "and" or {x.op for x in totals(gain)} != {"sum"}:
            return None
    grows = make("eq" if after.op == "eq" else "ge", gain, ZERO)
    found = scene.show(grows, max(depth - 1, 0))
    shown = found and leaf(assumed.knowing(found.theorem), after)
    return replace(found, theorem=shown) if found and shown else None


def _with_early_cases(
    scene: Scene, goal: Term, last: Term, found: Refutation, late: Term, depth: int
) -> Refutation | None:
    """One at a time, from the start of the induction down. `found` assumes `late`."""
    later = rules.discharge(found.theorem, late)
    if met := scene.evident(late):
        return replace(found, theorem=rules.propagate([later, met], goal))
    earlier = make("le", normal(late.args[0] - 1), last)
    case = scene.assuming(only := make("and", earlier, negation(late)))
    if not (same := case.evident(make("eq", last, earlier.args[0]))):
        return None
    step = replacing(goal, same)
    if not (early := case.show(step.conclusion.args[1], depth - 1)):
        return None
    shown = rules.discharge(rules.propagate([early.theorem, step], goal), only)
    either = rules.propagate([later, shown, rules.assume(earlier)], goal)
    steps = [*found.steps, early.under(early.theorem, "At {}:", same.conclusion)]
    return _with_early_cases(
        scene, goal, last, replace(found, theorem=either, steps=steps), earlier, depth
    )
