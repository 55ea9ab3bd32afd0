"""What is known at a point of a proof about sums, products and sequences."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from ....facts import theory
from ....kernel.binders import apply
from ....kernel.errors import Rejected
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import REAL, RELATIONS, Term, Type, make, subterms
from ....prover.work import in_time, share, step, until
from ...lemma import Lemma
from ...names import bare
from ...solver.branch import Branch
from ...solver.formulas import binder_name, conjuncts, fresh, restate, universal
from ...solver.signs import signed
from ..cases import Refutation
from ..shapes import between

T = TypeVar("T")
Search = Callable[["Scene", Term, int], Refutation | None]
DEEPEST = 2  # how many sums a search goes into
INEQUALITIES = ("le", "lt", "ge", "gt")


class Scene:
    def __init__(self, branch: Branch, deadline: float, search: Search) -> None:
        self.branch, self.deadline, self.search = branch.fork(), deadline, search
        self.tried: set[tuple[str, Term]] = set()
        self.hopeless: set[object] = set()  # shared with every fork, as the next is
        self.estimates: dict[Term, Any] = {}

    def fork(self) -> Scene:
        twin = Scene(self.branch, self.deadline, self.search)
        twin.tried, twin.hopeless, twin.estimates = set(self.tried), self.hopeless, self.estimates
        return twin

    def learn(self, theorem: Theorem) -> Theorem:
        self.branch.add(theorem, focus=False)
        return theorem

    def knowing(self, *theorems: Theorem) -> Scene:
        twin = self.fork()
        for theorem in theorems:
            twin.learn(theorem)
        return twin

    def assuming(self, formula: Term) -> Scene:
        return self.knowing(rules.assume(formula))

    def show(self, goal: Term, depth: int = DEEPEST) -> Refutation | None:
        return self.search(self, goal, depth)

    def opened(
        self, goal: Term, go_on: Callable[[Scene, Term], Refutation | None]
    ) -> Refutation | None:
        """A `forall` or an implication, by its body."""
        if goal.op == "implies":
            found = go_on(self.assuming(goal.args[0]), goal.args[1])
            return found and replace(found, theorem=rules.discharge(found.theorem, goal.args[0]))
        inner, (predicate,) = self.fork(), goal.args
        x = inner.declare(binder_name(predicate), predicate.type[0])
        found = go_on(inner, apply(predicate, x))
        return found and replace(found, theorem=restate(rules.generalise(found.theorem, x), goal))

    def declare(self, name: str, type_: Type = REAL) -> Term:
        variable = fresh(name, type_, self.branch.names)
        self.branch.names.add(variable.value)
        return variable

    def within(self, total: Term) -> tuple[Scene, Term, Term]:
        """At any index of a sum or a product: the scene, that index, and its range."""
        function, low, high = parts(total)
        inner = self.fork()
        t = inner.declare(binder_name(function))
        inner.learn(rules.assume(guard := between(t, low, high)))
        return inner, t, guard

    def evident(self, formula: Term) -> Theorem | None:
        step(60 + 4 * len(self.branch.rows))
        theorem = signed(self.branch, formula)
        return theorem and restate(theorem, formula)

    @property
    def facts(self) -> list[Theorem]:
        return [*self.branch.known.values()]

    def cite(self, lemma: Lemma, *values: Term, using: Sequence[Theorem] = ()) -> Theorem | None:
        """Its conclusion, if each hypothesis is evident or is among `using`."""
        general = universal(bare(lemma.theorem))
        theorem, given = general.at(values), {normal(x.conclusion): x for x in using}
        for _ in range(general.hypothesis_count):
            hypothesis, rest = theorem.conclusion.args
            whole = [hypothesis] if normal(hypothesis) in given else conjuncts(hypothesis)
            met = [given.get(normal(part)) or self.evident(part) for part in whole]
            if not all(met):
                return None
            theorem = rules.propagate([theorem, *filter(None, met)], rest)
        return theorem

    def briefly(self, fraction: float, search: Callable[[Scene], T | None]) -> T | None:
        """With this share of the work that is left. A step that is rejected ends only this."""
        inner, found = self.fork(), None
        inner.deadline = share(self.deadline, fraction)
        with until(inner.deadline), suppress(Rejected):
            found = in_time(lambda: search(inner))
        if found is None:
            step(0)
        return found


def for_each(theorem: Theorem, t: Term, guard: Term) -> Theorem:
    return rules.generalise(rules.discharge(theorem, guard), t)


def constant(name: str) -> Term:
    return theory().constants[name]


def is_named(term: Term, name: str) -> bool:
    return term.op == "apply" and term.args[0] is constant(name)


def is_product(term: Term) -> bool:
    return is_named(term, "prod")


def is_total(term: Term) -> bool:
    return term.op == "sum" or is_product(term)


def is_entry(term: Term) -> bool:
    is_call = term.op == "apply" and term.args[0].op == "var" and term.type == REAL
    return is_call and all(arg.type == REAL for arg in term.args[1:])


def is_relation(formula: Term) -> bool:
    core = formula.args[0] if formula.op == "not" else formula
    return core.op in RELATIONS and core.args[0].type == REAL


def parts(total: Term) -> tuple[Term, Term, Term]:
    """Its summand or factor, and its limits."""
    function, low, high = total.args[-3:]
    return function, low, high


def like(total: Term, function: Term, low: Term, high: Term) -> Term:
    if total.op == "sum":
        return make("sum", function, low, high)
    return apply(total.args[0], function, low, high)


def atoms(*terms: Term) -> list[Term]:
    """The sums, products and other named values that stand outside every binder."""

    def walk(term: Term) -> Iterator[Term]:
        if term.op in ("sum", "apply", "dot"):
            yield term
        elif term.op != "lambda":
            yield from (atom for arg in term.args for atom in walk(arg))

    return [*dict.fromkeys(atom for term in terms for atom in walk(term))]


def totals(*terms: Term) -> list[Term]:
    return [*filter(is_total, atoms(*terms))]


def sides_of(relation: Term) -> tuple[Term, ...]:
    """The smaller one first."""
    return relation.args[:: -1 if relation.op in ("ge", "gt") else 1]


def sums_entries(goal: Term) -> bool:
    return any(is_entry(x) and x.loose for x in subterms(goal))
