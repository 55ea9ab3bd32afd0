"""Hand a line to the scalar prover, with a variable for each term that it cannot read."""

from collections.abc import Sequence
from functools import lru_cache

from ...kernel.binders import apply, rebuild
from ...kernel.claim import Claim
from ...kernel.logic import rules
from ...kernel.logic.normal import normal
from ...kernel.logic.rules import Theorem
from ...kernel.numeric.point import denial
from ...kernel.terms import REAL, RELATIONS, Term, conjuncts, var
from ...notation import to_text
from ...prover.contest import settle
from ...prover.prove import prove
from ...prover.work import deadline_after, spend
from ..reasons import StepFailed
from .formulas import BEYOND_NUMBERS, binder_name, for_all, restate

_OPAQUE = {"var", "apply", "const", "sum", "if", *BEYOND_NUMBERS}
# Seconds before and after looking for a counterexample.
_GLANCE, _SECONDS = 2, 60


class Abstraction:
    def __init__(self) -> None:
        self.variables: dict[Term, Term] = {}  # by the normal form of what they stand for
        self.meanings: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        if term.op == "not" and term.args[0].op in RELATIONS:
            return self(denial(term.args[0]))
        if term.op not in _OPAQUE or term.type != REAL:
            return rebuild(term, [self(arg) for arg in term.args])
        key = normal(term)
        if key not in self.variables:
            self.variables[key] = var(f"v{len(self.variables) + 1}")
            self.meanings[self.variables[key]] = term
        return self.variables[key]


def counterexample(problem: Claim, abstraction: Abstraction) -> str:
    """Values that break the problem, named by the terms that its variables stand for."""
    result = settle(problem, _GLANCE)
    values = (result.witness if result.verdict == "refuted" else None) or {}
    meanings = abstraction.meanings.items()
    return ", ".join(f"{to_text(t)} = {values[v.value]}" for v, t in meanings if v.value in values)


def _proved(problem: Claim, seconds: float) -> Theorem | None:
    theorem, cost = _attempted(problem, seconds)
    spend(cost)
    return theorem


@lru_cache(maxsize=1 << 12)
def _attempted(problem: Claim, seconds: float) -> tuple[Theorem | None, int]:
    """With its cost, which each caller pays, so that no search depends on an earlier one."""
    deadline = deadline_after(seconds)
    attempt = prove(problem, deadline)
    cost = deadline_after(seconds) - deadline
    spend(-cost)
    if not attempt.certificate or attempt.certificate["verdict"] == "ill-posed":
        return None, cost
    return for_all(problem.variables, rules.scalar(attempt.certificate)), cost


def scalar_attempt(goal: Term, conditions: Sequence[Term], seconds: float) -> Theorem | None:
    """Like `scalar_theorem`, for a search: it is brief, and says nothing of a failure."""
    abstraction = Abstraction()
    problem = Claim(abstraction(goal), tuple(dict.fromkeys(map(abstraction, conditions))))
    theorem = _proved(problem, seconds)
    values = (abstraction.meanings[v] for v in problem.variables)
    return theorem and rules.specialise(theorem, *values)


def scalar_theorem(goal: Term, conditions: Sequence[Term]) -> Theorem:
    """The conditions, where they are defined, imply the goal."""
    abstraction = Abstraction()
    problem = Claim(abstraction(goal), tuple(dict.fromkeys(map(abstraction, conditions))))
    theorem = _proved(problem, _GLANCE)
    if theorem is None and (values := counterexample(problem, abstraction)):
        raise StepFailed(f"cannot prove: {to_text(goal)}\ncounterexample to the step: {values}")
    theorem = theorem or _proved(problem, _SECONDS)
    if theorem is None:
        legend = ", ".join(f"{v.value} = {to_text(t)}" for v, t in abstraction.meanings.items())
        raise StepFailed(f"the scalar prover cannot prove {to_text(problem)}\n  where {legend}")
    return rules.specialise(theorem, *(abstraction.meanings[v] for v in problem.variables))


def general_theorem(statement: Term) -> Theorem:
    """A closed statement about reals whose conditions are always defined."""
    variables, body = [], statement
    while body.op == "forall":
        variables.append(var(binder_name(body.args[0])))
        body = apply(body.args[0], variables[-1])
    conditions, goal = (
        (conjuncts(body.args[0]), body.args[1]) if body.op == "implies" else ([], body)
    )
    return for_all(variables, restate(scalar_theorem(goal, conditions), body))
