"""Hand a formula about reals and sequences of reals to the prover for sums."""

import json
from contextlib import suppress
from typing import Any

from ..kernel.binders import abstract, apply, rebuild
from ..kernel.claim import Claim, require_scalar
from ..kernel.codec import encode
from ..kernel.errors import Rejected, require
from ..kernel.logic import rules
from ..kernel.logic.rules import Theorem
from ..kernel.logic.strict import SERIES, SUMMABLE
from ..kernel.numeric.point import denial
from ..kernel.terms import (
    INFINITY,
    REAL,
    RELATIONS,
    TRUE,
    Term,
    conjunction,
    conjuncts,
    make,
    var,
)
from ..prover.sums.prove import SumProver
from ..prover.work import OutOfTime
from ..summation.evidence import STORE
from ..summation.forms import problem_of, standard
from ..summation.translation import assumed, translated
from .context import Context
from .goal import Goal
from .lemma import Lemma, Quoted
from .library import ranges
from .names import bare
from .reasons import Known, StepFailed, fact
from .solver.cases import MOST_DEPTH
from .solver.formulas import BEYOND_NUMBERS

_T = var("#t")
_FACTS = "comparison-test", "geometric-series", "inverse-squares"


def sum_theorem(statement: Claim | Term, deadline: float) -> Theorem | None:
    """The formula, or that the claim's conditions imply its goal. It assumes only lemmas.

    A hypothesis is used if it is scalar and evidently defined. Variables may be free.
    """
    if isinstance(statement, Claim):
        statement = make("implies", conjunction(*statement.given), statement.goal)
    context = Context({})
    context.branch.names.update(variable.value for variable in statement.variables)
    goal, met = Goal(context, statement), {}
    goal.introduce()
    for hypothesis in conjuncts(conjunction(*goal.hypotheses)):
        with suppress(Rejected, StepFailed):
            condition = standard(_condition(hypothesis))
            require_scalar(condition)
            owed, known = assumed(condition, Claim(TRUE)), goal.context.prove(hypothesis, [])
            met[condition] = goal.context.prove(owed, [Known(known)], MOST_DEPTH)  # no side goals
    with suppress(Rejected, OutOfTime):
        problem = problem_of(_scalar(goal.formula), *met)
        require_scalar(problem.goal, *problem.given)
        if proof := SumProver(problem).search(problem, deadline):
            theorem = translated(problem, proof, problem, _cite)
            return goal.finish(rules.propagate([theorem, *met.values()], goal.formula))
    return None


def _scalar(term: Term) -> Term:
    """As `check` would have read it."""
    require(term.op not in BEYOND_NUMBERS, "the prover for sums does not know this operator")
    args = [_scalar(arg) for arg in term.args]
    if term.op == "not" and args[0].op in RELATIONS:
        return denial(args[0])
    if term.op == "apply" and args[0] is SERIES:
        return make("sum", *args[1:], INFINITY)
    if term.op == "apply" and args[0] is SUMMABLE:
        return make("eq", *[make("sum", *args[1:], INFINITY)] * 2)
    return rebuild(term, args)


def _condition(formula: Term) -> Term:
    """The rules take an index to be an integer, and ask for its other bounds."""
    if formula.op != "forall" or formula.args[0].type[0] != REAL:
        return _scalar(formula)
    body, guards = _scalar(apply(formula.args[0], _T)), []
    while body.op == "implies":
        guards += [part for part in conjuncts(body.args[0]) if part is not make("integer", _T)]
        body = body.args[1]
    within = conjunction(*guards) if guards else make("eq", _T, _T)
    return make("forall", abstract(_T, make("implies", within, body), "t"))


def _cite(name: str) -> Theorem:
    return fact(name).theorem if name in _FACTS else bare(getattr(ranges, name).theorem)


def stored_lemmas() -> Any:
    """Each lemma's statement, and the sections that derive it."""
    lemmas = {
        name: x for name, x in vars(ranges).items() if isinstance(x, Lemma) and name[0] != "_"
    }
    sections: list[Any] = []
    entries = {}
    for name, lemma in (lemmas | {name: Quoted(name) for name in _FACTS}).items():
        own = (lemma.certificate() or {})["evidence"]
        sections += [section for section in own if section not in sections]
        entries[name] = {
            "statement": encode(lemma.statement),
            "sections": [*map(sections.index, own)],
        }
    return {"lemmas": entries, "sections": sections}


if __name__ == "__main__":
    STORE.write_text(json.dumps(stored_lemmas(), separators=(",", ":")) + "\n", encoding="utf-8")
