"""From a goal about sums, products and sequences to leaves, by each method in turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ....kernel.binders import substitute
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import RELATIONS, TRUE, ZERO, Term, conjunction, make, subterms
from ...library.orders import plain_value
from ...solver.formulas import restate
from ..cases import Refutation
from .induction import by_induction, inductive
from .leaves import leaf
from .ranges import by_means, exchanged, factorwise, reversed_range, split_range, termwise
from .scene import (
    DEEPEST,
    INEQUALITIES,
    Scene,
    atoms,
    is_named,
    is_relation,
    sides_of,
    sums_entries,
    totals,
)
from .series import below_series, by_the_sums_prover, in_the_limit, of_plain_series
from .unfolding import Unfolding, replacing

Method = Callable[..., Refutation | None]  # of a scene, a goal and a depth
_SHARE, _FOR_A_SIGN = 0.6, 0.1


def show(scene: Scene, goal: Term, depth: int = DEEPEST) -> Refutation | None:
    """Here the theorem is the goal. `depth` is how many sums it may go into."""
    if known := scene.branch.known.get(normal(goal)):
        return Refutation(restate(known, goal))
    if goal.op in ("forall", "implies"):
        return scene.opened(goal, partial(show, depth=depth))
    if goal.op == "and":
        return _each(scene, goal.args, goal, depth)
    if is_named(goal, "Summable"):
        return of_plain_series(scene, goal)
    plain, steps = Unfolding(scene).formula(goal)
    found = _relation(scene, plain, depth)
    return found and replace(found, theorem=rules.propagate([found.theorem, *steps], goal))


def _each(
    scene: Scene, goals: Sequence[Term], whole: Term, depth: int, *more: Theorem
) -> Refutation | None:
    scene, steps = scene.fork(), []
    for goal in goals:
        if not (found := show(scene, goal, depth)):
            return None
        steps.append(found)
        if not (totals(goal) and is_relation(goal)):  # a bound on a sum would only distract
            scene.learn(found.theorem)
    return Refutation(rules.propagate([*(x.theorem for x in steps), *more], whole), steps=steps)


def _relation(scene: Scene, goal: Term, depth: int) -> Refutation | None:
    if normal(goal) is TRUE:
        return Refutation(rules.propagate([], goal), "The two sides are the same.")
    sizes = [x for x in subterms(goal) if x.op == "abs" and not x.loose]
    if same := next(filter(None, (_signed(scene, size) for size in sizes)), None):
        step = replacing(goal, same)
        found = _relation(scene, step.conclusion.args[1], depth)
        return found and replace(found, theorem=rules.propagate([found.theorem, step], goal))
    if theorem := leaf(scene, goal) or (below_series(scene, goal) if depth else None):
        return Refutation(theorem, "The scalar prover shows that {}.", [goal])
    if not (depth and atoms(goal) and goal.op in RELATIONS):
        return None
    endless = [x for x in atoms(goal) if is_named(x, "series")]
    if goal.op == "ne":
        return _by_any_of(scene, goal, [make(op, *goal.args) for op in ("gt", "lt")], depth)
    for size in [x for x in sizes if totals(x) or endless][: goal.op in INEQUALITIES]:
        cases = [substitute(goal, {size: x}) for x in (size.args[0], -size.args[0])]
        is_small = size in subterms(sides_of(goal)[0])
        return _by_any_of(scene, goal, [conjunction(*cases)] if is_small else cases, depth)
    if endless:
        found = scene.briefly(_SHARE, partial(of_plain_series, goal=goal))
        return found or in_the_limit(scene, goal, endless[0], depth)
    return _by_methods(scene, goal, depth)


def _signed(scene: Scene, size: Term) -> Theorem | None:
    """That an absolute value equals what it is of, or the opposite."""
    for value in (size.args[0], -size.args[0]):
        if sign := leaf(scene, make("le", ZERO, value), _FOR_A_SIGN):
            same = scene.cite(plain_value, value, using=[sign])
            return same and restate(same, make("eq", size, value))
    return None


def _by_any_of(scene: Scene, goal: Term, stronger: Sequence[Term], depth: int) -> Refutation | None:
    for place, claim in enumerate(stronger):
        share = 1 / (len(stronger) - place)
        found = scene.briefly(share, partial(show, goal=claim, depth=depth))
        if found and (theorem := leaf(scene.knowing(found.theorem), goal)):
            return replace(found, theorem=theorem)
    return None


def _by_methods(scene: Scene, goal: Term, depth: int) -> Refutation | None:
    """The cheapest first."""
    plain, stronger = (
        [partial(by_induction, claim=x) for x in inductive(scene, goal, is_plain)]
        for is_plain in (True, False)
    )
    is_outermost = depth == DEEPEST
    methods: list[Method] = [partial(termwise, deepest=1), factorwise, split_range, reversed_range]
    methods += [*[by_means] * is_outermost, *plain, *[exchanged, termwise] * is_outermost]
    last: list[Method] = [*stronger, by_the_sums_prover]
    for method in methods + (last[-1:] + last[:-1] if sums_entries(goal) else last):
        if found := scene.briefly(_SHARE, partial(method, goal=goal, depth=depth)):
            return found
    if goal.op == "eq" and is_outermost:
        sides = [make(op, *goal.args) for op in ("le", "ge")]
        return _each(scene, sides, goal, depth - 1, rules.axiom("antisymmetry", *goal.args))
    return None
