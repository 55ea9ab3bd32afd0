"""The shapes of formulas, and the derived rules that take them apart."""

from collections.abc import Callable, Container, Sequence
from functools import cached_property, lru_cache

from ...kernel.binders import close
from ...kernel.logic import rules
from ...kernel.logic.normal import body_of, normal
from ...kernel.logic.rules import Theorem
from ...kernel.terms import BOOL, FALSE, REAL, Term, Type, make, var

BEYOND_NUMBERS = ("dot", "expect", "sup", "choose", "iterate")


@lru_cache(maxsize=1 << 16)
def negation(formula: Term) -> Term:
    return formula.args[0] if formula.op == "not" else make("not", formula)


@lru_cache(maxsize=1 << 16)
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


@lru_cache(maxsize=1 << 16)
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
    values = [body_of(function) for function in functions]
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


def detached(theorem: Theorem, prove: Callable[[Term], Theorem | None]) -> Theorem:
    """Without its first hypotheses, for as long as they can be proved."""
    while theorem.conclusion.op == "implies" and (met := prove(theorem.conclusion.args[0])):
        theorem = rules.propagate([theorem, met], theorem.conclusion.args[1])
    return theorem


def deny(refutation: Theorem, formula: Term) -> Theorem:
    """From a contradiction that assumes `formula`, its negation."""
    return rules.propagate([rules.discharge(refutation, formula)], negation(formula))


def eliminate(existence: Theorem, witness: Term, body: Term, refutation: Theorem) -> Theorem:
    """A contradiction that assumes `body` of a fresh `witness` needs only that one exists."""
    if not uses(refutation, body):
        return refutation
    return rules.propagate([existence, rules.generalise(deny(refutation, body), witness)], FALSE)


class Universal:
    """A theorem read as `forall variables: hypotheses imply conclusion`."""

    def __init__(self, theorem: Theorem) -> None:
        self.theorem = theorem
        self.names: list[str] = []
        self.variables: list[Term] = []
        self.hypothesis_count = 0
        formula = theorem.conclusion
        while True:
            # An equation between functions is opened only when nothing else is quantified.
            if opened := None if self.names and formula.op == "eq" else as_forall(formula):
                (predicate,) = opened.args
                self.names.append(binder_name(predicate))
                self.variables.append(var(f"?{self.names[-1]}{len(self.names)}", predicate.type[0]))
                formula = body_of(predicate)
            elif formula.op == "implies":
                self.hypothesis_count += 1
                formula = formula.args[1]
            else:
                break

    @cached_property
    def parts(self) -> tuple[list[Term], Term]:
        """The hypotheses and the conclusion, as patterns in the variables."""
        hypotheses, formula = [], self.at(self.variables).conclusion
        for _ in range(self.hypothesis_count):
            hypothesis, formula = formula.args
            hypotheses.append(hypothesis)
        return hypotheses, formula

    def at(self, values: Sequence[Term]) -> Theorem:
        """The hypotheses imply the conclusion, at these values."""
        return _instance(self._written_out, *values) if values else self.theorem

    @cached_property
    def _written_out(self) -> Theorem:
        return restate(self.theorem, _with_foralls(self.theorem.conclusion, len(self.names)))


def _with_foralls(formula: Term, count: int) -> Term:
    """With its first quantifiers written as `forall`."""
    if not count:
        return formula
    if formula.op == "implies":
        return make("implies", formula.args[0], _with_foralls(formula.args[1], count))
    (predicate,) = (as_forall(formula) or formula).args
    body = _with_foralls(body_of(predicate), count - 1)
    return make("forall", close(binder_name(predicate), predicate.type[0], body))


_instance = lru_cache(maxsize=1 << 15)(rules.specialise)
universal = lru_cache(maxsize=1 << 12)(Universal)
