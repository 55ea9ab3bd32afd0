"""The shapes of formulas, and the derived rules that take them apart."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...kernel.binders import apply, close, shift
from ...kernel.logic import rules
from ...kernel.logic.normal import normal
from ...kernel.logic.rules import Theorem
from ...kernel.terms import BOOL, FALSE, REAL, Term, Type, bound, make, var


def negation(formula: Term) -> Term:
    return formula.args[0] if formula.op == "not" else make("not", formula)


def conjuncts(formula: Term) -> list[Term]:
    """Formulas that together say the same. None of them is a conjunction, however written."""
    inner = negation(formula)
    parts: Sequence[Term]
    if formula.op == "and":
        parts = formula.args
    elif formula.op == "eq" and formula.args[0].type == BOOL:
        parts = [make("implies", *formula.args), make("implies", *reversed(formula.args))]
    elif formula.op == "not" and inner.op == "or":
        parts = [negation(part) for part in inner.args]
    elif formula.op == "not" and inner.op == "implies":
        parts = [inner.args[0], negation(inner.args[1])]
    elif formula.op == "not" and inner.op == "not":
        parts = inner.args
    else:
        return [formula]
    return [leaf for part in parts for leaf in conjuncts(part)]


@lru_cache(maxsize=1 << 14)
def disjuncts(formula: Term) -> list[Term]:
    return [negation(part) for part in conjuncts(negation(formula))]


def is_function_equality(formula: Term) -> bool:
    return formula.op == "eq" and not isinstance(formula.args[0].type, str)


def binder_name(function: Term) -> str:
    name = function.value if function.op == "lambda" else ""
    return name or ("i" if function.type[0] == REAL else "w")


def as_forall(formula: Term) -> Term | None:
    """The formula written with an outermost `forall`, if it says that."""
    if formula.op == "forall":
        return formula
    if is_function_equality(formula):
        functions = formula.args
    elif formula.op == "not" and formula.args[0].op == "exists":
        functions = formula.args[0].args
    else:
        return None
    domain = functions[0].type[0]
    values = [apply(shift(function, 1), bound(0, domain)) for function in functions]
    body = make("eq", *values) if len(values) == 2 else negation(values[0])
    return make("forall", close(binder_name(functions[-1]), domain, body))


def fresh(name: str, type_: Type, taken: Container[str]) -> Term:
    while name in taken:
        name += "'"
    return var(name, type_)


def restate(theorem: Theorem, formula: Term) -> Theorem:
    return theorem if theorem.conclusion is formula else rules.propagate([theorem], formula)


def uses(theorem: Theorem, formula: Term) -> bool:
    return normal(formula) in theorem.hypotheses


def for_all(variables: Sequence[Term], theorem: Theorem) -> Theorem:
    """The theorem for all values of the variables, the first of them outermost."""
    for variable in reversed(variables):
        theorem = rules.generalise(theorem, variable)
    return theorem


def deny(refutation: Theorem, formula: Term) -> Theorem:
    """From a contradiction that assumes `formula`, its negation."""
    return rules.propagate([rules.discharge(refutation, formula)], negation(formula))


def eliminate(existence: Theorem, witness: Term, body: Term, refutation: Theorem) -> Theorem:
    """A contradiction that assumes `body` of a fresh `witness` needs only that one exists."""
    if not uses(refutation, body):
        return refutation
    return rules.propagate([existence, rules.generalise(deny(refutation, body), witness)], FALSE)


@dataclass(frozen=True, eq=False)
class Universal:
    """A theorem `forall variables: hypotheses imply conclusion`, with every `forall` in front."""

    theorem: Theorem
    names: tuple[str, ...]
    variables: tuple[Term, ...]
    hypotheses: tuple[Term, ...]
    conclusion: Term

    def at(self, values: Sequence[Term]) -> Theorem:
        return rules.specialise(self.theorem, *values) if values else self.theorem


@lru_cache(maxsize=1 << 12)
def universal(theorem: Theorem) -> Universal:
    names: list[str] = []
    variables: list[Term] = []
    hypotheses: list[Term] = []
    current, in_front = theorem, True
    while True:
        formula = current.conclusion
        # An equation between functions is opened only when nothing else is quantified.
        opened = None if variables and formula.op == "eq" else as_forall(formula)
        if opened:
            in_front &= opened is formula and not hypotheses
            names.append(binder_name(opened.args[0]))
            variables.append(var(f"?{names[-1]}{len(names)}", opened.args[0].type[0]))
            current = rules.specialise(restate(current, opened), variables[-1])
        elif formula.op == "implies":
            hypotheses.append(formula.args[0])
            current = rules.propagate([current, rules.assume(formula.args[0])], formula.args[1])
        else:
            break
    conclusion = current.conclusion
    if not in_front:
        for hypothesis in reversed(hypotheses):
            current = rules.discharge(current, hypothesis)
        current = for_all(variables, current)
    flat = theorem if in_front else current
    return Universal(flat, tuple(names), tuple(variables), tuple(hypotheses), conclusion)
