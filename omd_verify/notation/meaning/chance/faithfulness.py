"""What countable additivity gives, stated for the claim's own terms, which are measurable.

Of all functions it cannot be assumed: with a continuous law, that would take a large cardinal.
"""

from collections.abc import Mapping

from ....kernel.binders import abstract, apply, rebuild
from ....kernel.claim import Claim
from ....kernel.logic.defined import defined_and_true
from ....kernel.terms import REAL, Term, subterms
from ...writing.chance import OUTCOME


def faithfulness(claim: Claim, goal: Term, law: Term, names: Mapping[str, Term]) -> list[Term]:
    """Of each written mean, and of the gap in the goal as written, where a strict sign may count.

    A claim with a normal or uniform law has none, as `laws-exist` gives none to a counterexample.
    """
    finite, faithful = names["Integrable"], names["Faithful"]
    has_gap = goal.op in ("lt", "gt") or OUTCOME in goal.variables
    has_named_law = not {names["Gaussian"], names["Uniform"]}.isdisjoint(subterms(*claim.given))
    if has_named_law or (not has_gap and defined_and_true(goal) is goal):
        return []

    def renamed(term: Term) -> Term:
        return faithful if term is finite else rebuild(term, [*map(renamed, term.args)])

    def without_means(term: Term) -> Term:
        if term.args[:1] == (law,):
            return apply(term.args[1], OUTCOME)
        return rebuild(term, [*map(without_means, term.args)])

    found = [renamed(x) for x in claim.given if finite in subterms(x)]
    if has_gap and goal.op in ("lt", "gt", "le", "ge", "eq") and goal.args[0].type == REAL:
        gap = goal.args[0] - goal.args[1]
        gap = gap if OUTCOME in gap.variables else without_means(gap)
        own = apply(faithful, law, abstract(OUTCOME, gap))
        found += [own] * (
            defined_and_true(own) is own
        )  # or it would assume that the goal has values
    return [*dict.fromkeys(found)]
