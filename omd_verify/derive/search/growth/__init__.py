"""The search for products, multiple sums, recurrences and orders of growth."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

from ....kernel.claim import Claim
from ....kernel.logic import rules
from ....kernel.logic.defined import defined_and_true, definedness
from ....kernel.logic.rules import Theorem
from ....kernel.terms import TRUE, Term, conjuncts, subterms
from ...found import Found
from ...solver.branch import Branch
from ...solver.formulas import for_all
from .. import Derivation
from ..cases import Refutation
from ..explain import explanation
from ..knowledge import Knowledge
from ..subjects import Attempt, Prover
from ..sums import is_about_numbers
from .methods import show
from .orders import derive_order
from .scene import Scene, is_product, is_relation
from .series import by_the_sums_prover
from .statements import guarded_links, hides_a_constant, weakened
from .unfolding import Unfolding

_SHARE = 0.7  # of the work, before the search for vectors has its turn


def attempts(known: Knowledge, goal: Term, prove: Prover) -> Iterator[Attempt]:
    """For a product beside the terms of other subjects. `derive_whole` has tried the rest."""
    stated = [x.conclusion for x in known.branch.known.values()]
    if any(map(is_product, subterms(goal))) and not is_about_numbers(goal, *stated):
        scene = Scene(known.branch, known.deadline, show)
        for line in known.universals.values():
            scene.learn(line.theorem)
        yield partial(show, scene, goal)


def scene_of(claim: Claim, deadline: float) -> Scene:
    scene = Scene(Branch(), deadline, show)
    scene.branch.names |= {x.value for x in (*claim.variables, *(x for x, _ in claim.declared))}
    for condition in claim.given:
        scene.learn(rules.assume(condition))
    for theorem in [x for x in scene.facts if is_relation(x.conclusion)]:
        plain, steps = Unfolding(scene).formula(theorem.conclusion)
        scene.learn(rules.propagate([theorem, *steps], plain))
    return scene


def implication(claim: Claim, deadline: float) -> Theorem | None:
    """That its conditions imply its goal, for the search of another subject."""
    scene, goal = scene_of(claim, deadline), claim.goal
    found = scene.briefly(0.5, partial(by_the_sums_prover, goal=goal, depth=0))
    found = found or scene.briefly(1, partial(show, goal=goal))
    return reduce(rules.discharge, claim.given, found.theorem) if found else None


def derive_whole(claim: Claim, deadline: float) -> Derivation | None:
    """With its definedness, which for an order of growth rests on the threshold that is found."""
    if not (hides_a_constant(claim.goal) or is_about_numbers(claim.formula)):
        return None
    scene, steps, theorems = scene_of(claim, deadline), [], []
    for link in links_of(claim.goal):
        found = (
            derive_order(scene, link)
            if hides_a_constant(link)
            else scene.briefly(_SHARE, partial(_defined, goal=link))
        )
        if not found:
            return None
        steps.append(found)
        theorems.append(found.theorem)
    theorem = rules.propagate(theorems, guarded_links(claim.goal))
    for hypothesis in reversed(claim.given):
        theorem = rules.discharge(theorem, hypothesis)
    theorem = for_all([x for x, _ in claim.declared], theorem)
    plain, owed = weakened(theorem, claim.formula), definedness(claim.formula, True)
    defined = None
    if owed is not TRUE:  # the two share every step
        whole = Found(theorem.conclusion, theorem, "derived").theorem
        plain = weakened(whole, claim.formula)
        defined = rules.propagate([weakened(whole, owed.args[1])], owed)
    told = partial(explanation, Refutation(plain, steps=steps), claim)
    chosen = [x.about for x in steps if hides_a_constant(x.theorem.conclusion)]
    return Derivation(
        Found(claim.formula, plain, "derived", defined), told, sum(map(tuple, chosen), ())
    )


def links_of(goal: Term) -> list[Term]:
    return [goal] if goal.op != "and" or not hides_a_constant(goal) else conjuncts(goal)


def _defined(scene: Scene, goal: Term) -> Refutation | None:
    if not (found := show(scene, goal)):
        return None
    scene, own = scene.fork(), conjuncts(goal)
    needs = [x for x in conjuncts(defined_and_true(goal)) if x not in own]
    theorems = [found.theorem]
    for need in needs:
        if not (met := show(scene, need)):
            return None
        theorems.append(scene.learn(met.theorem))
    return replace(found, theorem=rules.propagate(theorems, defined_and_true(goal)))
