"""What is known of the reals at some place of a derivation, and how a relation follows from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from importlib import import_module
from typing import NamedTuple, TypeVar

from ....kernel.claim import Claim
from ....kernel.errors import Rejected
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import guards_of
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.numeric.point import denial
from ....kernel.operators import OPERATORS
from ....kernel.scalar.entry import Reader, domain
from ....kernel.scalar.export import to_term
from ....kernel.scalar.expr import Expr
from ....kernel.scalar.normal import canonical
from ....kernel.scalar.region import Region
from ....kernel.terms import FALSE, REAL, RELATIONS, TRUE, Term, make, subterms
from ....prover.work import deadline_after, step
from ...names import bare
from ...reasons import Assumed
from ...solver.branch import Branch
from ...solver.formulas import conjuncts, fresh, restate, universal
from ...solver.scalar import scalar_attempt
from ..sums import is_about_numbers
from . import floats
from .shapes import atoms_in

T = TypeVar("T")
_SCALAR = {*OPERATORS, *RELATIONS, "num", "var", "integer", "and", "true"}
_POINTS, _SECONDS, _FOR_A_SUM = 40, 1.5, 3


class Stuck(Exception):
    """This way does not lead to a proof."""


class Cases(Stuck):
    """It may, in each of these cases."""

    def __init__(self, *cases: Term) -> None:
        self.cases = cases

    @classmethod
    def of_order(cls, a: Term, b: Term) -> Cases:
        a, b, ops = (a, b, ("lt", "gt")) if a.op == "var" else (b, a, ("gt", "lt"))
        return cls(*(make(op, a, b) for op in (ops[0], "eq", ops[1])))


class Value(NamedTuple):
    """Of an optimum, an integral, a derivative or a limit."""

    exists: Theorem
    theorem: Theorem  # that it equals a formula, or lies between some

    @property
    def formula(self) -> Term:
        return self.theorem.conclusion.args[1]


def is_scalar(term: Term) -> bool:
    return all(x.op in _SCALAR and (x.op != "var" or x.type == REAL) for x in subterms(term))


class Scope:
    """`show` proves any formula, `plain` guesses a term's value, and `last` proves a relation
    that has terms of another subject.
    """

    def __init__(
        self,
        show: Callable[[Scope, Term], Theorem],
        plain: Callable[[Scope, Term], Term],
        names: set[str],
    ) -> None:
        self._show, self._plain, self.names = show, plain, names
        self.last: Callable[[Scope, Term], Theorem | None] = lambda scope, goal: None
        self.known: dict[Term, Theorem] = {}  # by normal form
        self.conditions: list[Term] = []  # the scalar ones, each defined where those before hold
        self.variables: list[Term] = []
        self.story: list[tuple[str, Sequence[Term]]] = []
        self.cases = 0
        # All the scopes of one derivation share these.
        self.failed: set[tuple[Term, ...]] = set()  # atoms with no exact value, and conditions
        self.settled: dict[Term, Theorem] = {}

    def show(self, formula: Term) -> Theorem:
        step(100)
        known = self.known.get(normal(formula)) or self.settled.get(normal(formula))
        return restate(known or self._show(self, formula), formula)

    def plain(self, term: Term) -> Term:
        return self._plain(self, term)

    def fork(self) -> Scope:
        twin = copy(self)
        vars(twin).pop("points", None)
        twin.known, twin.conditions = dict(self.known), self.conditions[:]
        return twin

    def knowing(self, *theorems: Theorem) -> Scope:
        twin = self.fork()
        parts = [restate(x, part) for x in theorems for part in conjuncts(x.conclusion)]
        for theorem in sorted(parts, key=lambda x: len(_guards(x.conclusion) or ())):
            twin._learn(theorem)
        if twin.conditions == self.conditions and "points" in vars(self):
            twin.points = self.points
        return twin

    def _learn(self, theorem: Theorem) -> None:
        formula = theorem.conclusion
        if formula.op == "not" and formula.args[0].op in RELATIONS:
            formula = denial(formula.args[0])
        guards = _guards(formula) if is_scalar(formula) else None
        if guards is not None and formula not in self.conditions and normal(formula) is not TRUE:
            with suppress(Stuck):
                self.known |= {normal(guard): self.show(guard) for guard in guards}
                self.conditions.append(formula)
                vars(self).pop("points", None)
        self.known[normal(formula)] = theorem

    def assuming(self, formula: Term) -> Scope:
        return self.knowing(rules.assume(formula))

    def with_variable(self, name: str) -> tuple[Scope, Term]:
        twin, x = self.fork(), fresh(name or "x", REAL, self.names)
        twin.names, twin.variables = {*self.names, x.value}, [*self.variables, x]
        return twin, x

    def tell(self, words: str, *about: Term) -> None:
        self.story.append((words, about))

    def first(self, ways: Iterable[Callable[[], T]]) -> T:
        """What the first way that works gives. Failing that, the first cases that one asks for."""
        failure, told = Stuck(), len(self.story)
        for way in ways:
            try:
                return way()
            except (Stuck, Rejected) as error:
                if isinstance(error, Cases) and not isinstance(failure, Cases):
                    failure = error
            del self.story[told:]
        raise failure

    def maybe(self, formula: Term) -> Theorem | None:
        with suppress(Stuck):
            return self.first([lambda: self.show(formula)])
        return None

    def cite(self, source: Assumed, *using: Theorem, **values: Term) -> Theorem:
        """A lemma's conclusion. Its hypotheses are among `using`, or are shown."""
        general = universal(bare(source.theorem))
        theorem = general.at([values[name] for name in general.names])
        inner = self.knowing(*using)
        for _ in range(general.hypothesis_count):
            hypothesis, rest = theorem.conclusion.args
            theorem = rules.propagate([theorem, inner.show(hypothesis)], rest)
        return theorem

    @cached_property
    def points(self) -> floats.Points:
        named = [x for x in subterms(*self.conditions) if x.op == "var"]
        return floats.sampled(self.conditions, [*dict.fromkeys(self.variables + named)], _POINTS)

    @property
    def is_sampled(self) -> bool:
        return len(next(iter(self.points.values()))) > 0

    def seems(self, formula: Term) -> bool:
        """It holds at every point."""
        return bool(floats.meets(formula, self.points).all())

    def about(self, *terms: Term) -> list[Term]:
        """The conditions that bear on their variables."""
        linked = set().union(*(term.variables for term in terms))
        for condition in self.conditions * len(self.conditions):
            linked |= condition.variables if linked & condition.variables else set()
        return [condition for condition in self.conditions if condition.variables & linked]

    @property
    def region(self) -> Region:
        if not (where := domain(Claim(FALSE, tuple(self.conditions)))):
            raise Stuck
        return where

    def read(self, term: Term) -> Expr:
        step(40 * len([*subterms(term)]))
        return Reader(self.region).read(term)

    def simplified(self, term: Term) -> Term:
        with suppress(Rejected):
            return to_term(canonical(self.read(term)))
        return term

    def by_algebra(self, goal: Term) -> Theorem:
        """A relation, in which each atom is only a number with the bounds that are known."""
        conditions = self.about(goal)
        bounds = [x.conclusion for x in self.known.values() if x.conclusion.op in RELATIONS]
        bounds = [x for x in bounds if set(atoms_in(x)) & set(atoms_in(goal))]
        if found := linearly(goal, *map(self.show, conditions + bounds)):
            return found
        if floats.fails(goal, self.points) and not bounds:
            raise Stuck
        is_foreign = not atoms_in(goal) and not is_scalar(goal)
        if is_foreign and (found := self._of_sums(goal) or self.last(self, goal)):
            return found
        if goal.op not in RELATIONS:
            raise Stuck
        if not goal.variables and not bounds:
            with suppress(Rejected):
                return restate(rules.evaluate(goal), goal)
        conditions = self.about(goal, *bounds)
        if not (found := scalar_attempt(goal, conditions + bounds, _SECONDS)):
            raise Stuck
        return rules.propagate([found, self.show(found.conclusion.args[0])], goal)

    def _of_sums(self, goal: Term) -> Theorem | None:
        if not is_about_numbers(goal):
            return None
        given = [x.conclusion for x in self.known.values() if x.conclusion.op == "forall"]
        given = [*self.about(goal), *filter(is_about_numbers, given)]
        search = import_module("..growth", __package__)  # as each subject is loaded
        found = search.implication(Claim(goal, tuple(given)), deadline_after(_FOR_A_SUM))
        return found and rules.propagate([found, *map(self.show, given)], goal)


def linearly(goal: Term, *theorems: Theorem) -> Theorem | None:
    step(100 + 100 * len(theorems))
    branch = Branch()
    for theorem in theorems:
        branch.add(theorem, focus=False)
    found = branch.establish(goal)
    return found and restate(found, goal)


def surely(goal: Term, *theorems: Theorem) -> Theorem:
    if not (found := linearly(goal, *theorems)):
        raise Stuck
    return found


def _guards(formula: Term) -> list[Term] | None:
    """What the scalar rules need of a condition, the inner terms first."""
    with suppress(Rejected):
        parts = sorted(subterms(formula), key=lambda part: part.depth)
        return [x for part in parts for x in guards_of(part) if normal(x) is not TRUE]
    return None
