"""Small derived rules, and the shapes of the terms that speak of a law."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ....kernel.binders import abstract, apply
from ....kernel.errors import Rejected
from ....kernel.logic import polynomial as poly
from ....kernel.logic import rules
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.polynomial import Monomial
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, TRUE, VECTOR, ZERO, Term, make, subterms, var
from ....prover.work import step
from ...names import bare
from ...reasons import Assumed
from ...solver.equality import replaced
from ...solver.formulas import conjuncts, negation, restate
from ..conditions import nonzero, shown
from ..instances import met
from ..knowledge import Knowledge, Line
from ..numbers import symbols
from ..ratios import Field

T = TypeVar("T")


def cite(known: Knowledge, lemma: Assumed, values: Sequence[Term], *premises: Theorem) -> Theorem:
    """Its conclusion. A hypothesis that no premise states must be evident."""
    step(400)
    theorem = rules.specialise(bare(lemma.theorem), *values)
    stated = {TRUE, *(normal(x) for one in premises for x in conjuncts(one.conclusion))}
    formula, more = theorem.conclusion, []
    while formula.op == "implies":
        hypothesis, formula = formula.args
        for part in (x for x in conjuncts(hypothesis) if normal(x) not in stated):
            more.append(required(met(known, part)))
    return rules.propagate([theorem, *premises, *more], formula)


def required(found: T | None) -> T:
    if found is None:
        raise Rejected("a side condition is not met")
    return found


def attempted(search: Callable[..., T | None], *arguments: object) -> T | None:
    try:
        return search(*arguments)
    except Rejected:
        return None


def by_first(rules_: Iterable[Callable[..., T | None]], *arguments: object) -> T | None:
    return next(filter(None, (attempted(rule, *arguments) for rule in rules_)), None)


def linearly(known: Knowledge, goal: Term, *premises: Theorem) -> Theorem:
    """The weights of the premises may have parameters."""
    known = known.fork()
    for premise in premises:
        known.learn(premise)
    if theorem := known.evident(goal):
        return theorem
    for part in (restate(one, x) for one in premises for x in conjuncts(one.conclusion)):
        known.add(Line(part), is_given=False)
    return required(shown(known, goal, [x for key in known.rows for x in symbols(key)]))


def cancelled(known: Knowledge, *terms: Term) -> list[Term]:
    """Quotients in their lowest terms. That they are the same is still to be shown."""
    atoms = [atom for term in terms for monomial in expand(term) for atom in monomial]
    field = Field(atoms, [], partial(nonzero, known))
    return [field.quotient(field.of(term)) for term in terms]


def itself(term: Term) -> Theorem:
    return rules.propagate([], make("eq", term, term))


def on_the_right(equation: Theorem, others: Iterable[Theorem]) -> Theorem:
    """With the other equations used on its right side, in turn."""
    for other in others:
        (left, right), (old, new) = equation.conclusion.args, other.conclusion.args
        hole = var("#side", old.type)
        if (
            old.variables <= right.variables
            and hole in (pattern := replaced(right, old, hole)).variables
        ):
            context = abstract(hole, make("eq", left, pattern))
            same = rules.axiom("congruence", context, old, new)
            equation = rules.propagate([equation, other, same], apply(context, new))
    return equation


def flipped(equation: Theorem) -> Theorem:
    return restate(equation, make("eq", *equation.conclusion.args[::-1]))


def part_of(both: Theorem, place: int) -> Theorem:
    return restate(both, both.conclusion.args[place])


def together(*theorems: Theorem) -> Theorem:
    return rules.propagate(theorems, make("and", *(x.conclusion for x in theorems)))


def transported(shape: Callable[[Term], Term], same: Theorem, theorem: Theorem) -> Theorem:
    """From the shape of the left side of an equation to that of its right side."""
    old, new = same.conclusion.args
    hole = var("#side", old.type)
    step_ = rules.axiom("congruence", abstract(hole, shape(hole)), old, new)
    return rules.propagate([theorem, same, step_], shape(new))


def in_normal_form(equation: Theorem) -> Theorem:
    left, right = equation.conclusion.args
    return rules.propagate([equation], make("eq", left, normal(right)))


def indicator(condition: Term) -> Term:
    return make("if", condition, ONE, ZERO)


def ordered(formula: Term) -> list[tuple[Term, ...]]:
    """Each smaller and larger side that it states."""
    sides, back = formula.args, formula.args[::-1]
    return {"le": [sides], "ge": [back], "eq": [sides, back]}.get(formula.op, [])


def over_rounds(term: Term) -> tuple[Term, Term, Term] | None:
    """Of the indicator that an event occurs in some round, or in none: the limits and the event."""
    if term.op != "if" or term.args[0].op not in ("exists", "forall"):
        return None
    body = apply(term.args[0].args[0], t := var("#round"))
    if body.op == "not":  # a normal form, which is there as written too
        return None
    (_, above, below), each = body.args[0].args, body.args[1]
    occurs = abstract(t, each if body.op == "and" else negation(each), "t")
    return above.args[0], below.args[1], occurs


def name_of(formula: Term) -> str:
    """Of the definition that it applies."""
    return (
        str(formula.args[0].value)
        if formula.op == "apply" and formula.args[0].op == "const"
        else ""
    )


def by_monomials(term: Term, outcome: Term) -> dict[Monomial, Term]:
    """The coefficient of each product of random atoms."""
    parts: dict[Monomial, dict[Monomial, object]] = {}
    for monomial, c in expand(term).items():
        random = tuple(atom for atom in monomial if outcome in atom.variables)
        parts.setdefault(random, {})[tuple(x for x in monomial if x not in random)] = c
    return {m: poly.to_term(c) for m, c in parts.items()}  # type: ignore[arg-type]


def leaves(term: Term, outcome: Term) -> list[Term]:
    """The random variables and entries in it, at the outcome."""
    calls = (x for x in subterms(term) if x.op == "apply" and x.args[0].op == "var")
    found = (apply(*x.args[: x.args.index(outcome) + 1]) for x in calls if outcome in x.args)
    return [x for x in dict.fromkeys(found) if not x.loose and x.type != (VECTOR, REAL)]


def outermost(term: Term, is_wanted: Callable[[Term], object]) -> Iterator[Term]:
    seen, waiting = set[Term](), [term]
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen.add(part)
            if not part.loose and is_wanted(part):
                yield part
            else:
                waiting += reversed(part.args)
