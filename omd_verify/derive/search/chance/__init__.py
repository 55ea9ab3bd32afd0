"""The search for derivations about expectations and probabilities.

Each mean is worked out by linearity, independence and the tower rule. Inequalities between the
means that are left are shown at one outcome and integrated. The rest is about real numbers.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ....kernel.logic.arithmetic import constraint
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, TRUE, ZERO, Term, make, subterms
from ...library.expectations import probability, vanishes
from ...solver.formulas import restate
from .. import knowing
from ..cases import Refutation
from ..knowledge import Knowledge
from ..shapes import gap_of
from ..subjects import Attempt, Prover
from . import laws, moments
from .combination import integrand, split
from .goals import Problem, first_of, ways
from .means import Law
from .moments import by_conditioning
from .outcomes import is_sure, sign_sums
from .steps import indicator, itself, linearly, name_of, on_the_right, required

_OF_VECTORS = ("centre", "lp", "linf", "Norm", "Local", "Simplex", "Subset")
Law.values, Law.bounds = (laws.by_law, *moments.VALUES), moments.BOUNDS


def attempts(known: Knowledge, goal: Term, prove: Prover) -> Iterator[Attempt]:
    given = [x for x in known.branch.known.values() if _is_assumed(x)]
    for axioms in [x for x in given if name_of(x.conclusion) == "Expectation"][:1]:
        laws_ = {axioms.conclusion.args[1]}
        laws_ |= {
            x.args[3].args[0] if x.args[3].args else x.args[3]
            for one in given
            for x in subterms(one.conclusion)
            if name_of(x) == "Conditional"
        }
        plain = [
            x
            for x in given
            if not is_sure(x.conclusion)
            and (laws_.isdisjoint(x.conclusion.variables) or _names_a_vector(x))
        ]
        plain += [
            x.theorem
            for x in known.rows.values()
            if laws_.isdisjoint(x.theorem.conclusion.variables) and not x.says
        ]
        fixed = knowing([axioms, *plain], goal, known.deadline, known.branch.names)
        has_vectors = any(
            x.op == "dot" or x.value in _OF_VECTORS
            for x in subterms(goal, *(y.conclusion for y in given))
        )
        fixed.size, fixed.subjects = (
            known.size if has_vectors else fixed.declare("d"),
            known.subjects,
        )
        sign_sums(fixed, goal, laws_.isdisjoint)
        about = [goal, *(x.conclusion for x in given if x.conclusion.op != "forall")]
        law = Law(fixed, given, about, [axioms])
        if name_of(goal) == "Integrable":
            yield partial(_finite, law, goal)
        elif (sure := _almost_surely(law, goal)) is None:
            yield from ways(law, goal, prove)
        else:
            yield partial(_at_each_outcome, law, goal, sure, prove)
            yield partial(_by_null_events, law, goal, sure, prove)


def _is_assumed(theorem: Theorem) -> bool:
    """As it is written, before any equation has changed it."""
    is_part = theorem.rule == "propagate" and [x.rule for x in theorem.premises] == ["assume"]
    return is_part or theorem.rule == "assume"


def _names_a_vector(theorem: Theorem) -> bool:
    formula = theorem.conclusion
    if formula.op == "apply":  # as E[g] is a subgradient
        return any(name_of(arg) == "centre" for arg in formula.args)
    return formula.op == "eq" and formula.args[0].type != REAL


def _finite(law: Law, goal: Term) -> Refutation | None:
    found = law.finite(law.at(goal.args[2]))
    return Refutation(restate(required(found), goal), "Its mean is finite.")


def _almost_surely(law: Law, goal: Term) -> Term | None:
    if goal.op == "eq" and goal.args[1] is ZERO and law.is_mean(goal.args[0]):
        body = law.at(goal.args[0].args[-1])
        return body.args[0] if body.op == "if" and body.args[1:] == (ZERO, ONE) else None
    return None


def _at_each_outcome(law: Law, goal: Term, sure: Term, prove: Prover) -> Refutation | None:
    spaces = [x for x in map(law.given, law.conditionals()) if x.speaks(sure)]
    each = (partial(first_of, space, sure, prove) for space in spaces)
    found = next(filter(None, (attempt() for attempt in each)), None)
    if not found and law.means_in(sure):
        Problem(law, make("le", ZERO, sum(law.means_in(sure), ZERO)), prove).basic  # noqa: B018
    if not found and (theorem := law.surely(sure)):
        found = Refutation(theorem, "It holds at each outcome.")
    if not (found := found or prove(law.with_every_round(), sure)):
        return None
    holds = restate(found.theorem, make("eq", sure, TRUE))
    same = on_the_right(itself(make("if", sure, ZERO, ONE)), [holds])
    return replace(found, theorem=restate(law.carried(same, law.combined([])).theorem, goal))


def _by_null_events(law: Law, goal: Term, sure: Term, prove: Prover) -> Refutation | None:
    """Where the information shows the claim to fail, the mean of its gap would be negative."""
    if not constraint(sure) or not (facts := law.conditionals()):
        return None
    inner, rows, steps = law.given(facts[-1]), [], []
    for gap in [gap_of(sure), *[-gap_of(sure)] * (sure.op == "eq")]:
        fails = indicator(make("lt", gap, ZERO))
        term = fails * inner.moved(integrand(*split(inner, gap)), law)
        found = required(first_of(law, make("ge", law.raw(term), ZERO), prove))
        local = required(inner.mean(law.moved(term, inner)))
        tower = by_conditioning(law, facts[-1], term, local, required(law.finite(term)))
        given = law.carried(required(law.surely(make("eq", fails * gap, tower.of))), tower)
        excess = law.combined([(-ONE, given)])
        small = linearly(
            law.fixed, make("le", law.raw(excess.of), ZERO), excess.theorem, found.theorem
        )
        values, faithful = required(law.faithful(-gap))
        part = law.everywhere(required(law.surely(make("eq", excess.of, make("max", -gap, ZERO)))))
        values.append(law.over(excess.of))
        null = law.cite_here(vanishes, values, faithful, excess.theorem, part, small)
        rows.append(law.whole(law.at(null.conclusion.args[0].args[-1]), null))
        steps.append(
            found.under(found.theorem, "Where {}, the gap has a mean of at least 0:", fails.args[0])
        )
    failure = law.at(goal.args[0].args[-1])
    chances = [law.whole(x.of, law.cite(probability, [law.over(x.of.args[0])])) for x in rows]
    total = law.combined((ONE, x) for x in chances)
    same = law.carried(required(law.surely(make("eq", failure, total.of))), total)
    return Refutation(
        linearly(law.fixed, goal, same.theorem, *(x.theorem for x in rows)), steps=steps
    )
