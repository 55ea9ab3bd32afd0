"""The parts of an order of growth, as the reader states it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flint import fmpq

from ....kernel.binders import apply, rebuild
from ....kernel.logic import rules
from ....kernel.logic.defined import defined_and_true
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, ZERO, Term, conjuncts, make, num, subterms
from ...definedness import derive_definedness
from ...reasons import definition
from ...solver.formulas import binder_name, restate
from .scene import Scene, is_named, parts, totals


def is_constant(formula: Term) -> bool:
    return is_named(formula, "Constant")


def hides_a_constant(formula: Term) -> bool:
    return any(x.op == "and" and is_constant(x.args[0]) for x in subterms(formula))


def as_sign(constant: Term) -> Theorem:
    """That it is a constant iff it is positive."""
    return rules.specialise(definition("Constant").theorem, constant.args[1])


@dataclass
class Order:
    """For all `varying` that meet `given` and are `near` their limits, each of `links` holds."""

    constant: Term
    is_little: bool  # for every constant, and not for some
    power: Term | None  # of the logarithm
    threshold: Term | None
    varying: list[Term]
    given: list[Term]
    near: list[Term]
    links: list[Term]

    @property
    def is_far(self) -> bool:
        """Whether the threshold is a large number, and not a small distance."""
        return all(x.op == "ge" and x.args[1] is self.threshold for x in self.near)

    @property
    def sizes(self) -> dict[Term, Term]:
        """For each variable that tends to a limit, a term that grows."""
        found = {}
        for condition in self.near:
            (x,) = condition.variables - {self.threshold}
            found[x] = x if condition.op == "ge" else ONE / condition.args[0]
        return found

    def places(self, x: Term, size: Term) -> list[Term]:
        """The values of such a variable at which that term is `size`."""
        if (own := self.sizes[x]) is x:
            return [size]
        gap = own.args[1].args[0] if own.args[1].op == "abs" else own.args[1]
        limit = next((side for side in gap.args if side is not x), ZERO)
        above, below = (x if limit is ZERO else limit + x for x in (1 / size, -1 / size))
        is_below = gap.op == "sub" and gap.args[1] is x
        return [above, below] if own.args[1].op == "abs" else [below if is_below else above]

    @property
    def pairs(self) -> list[tuple[Term, Term]]:
        """In each, the first is at most the constant times the second."""
        return [
            (x.args[0], without(x.args[1], self.constant))
            for x in self.links
            if self.constant in x.variables
        ]

    @property
    def rates(self) -> list["Rate"]:
        """Nearby, a logarithm looks like a root."""
        is_near = is_seen_only_nearby(self.pairs)
        return sorted(RATES, key=lambda x: is_near and x != Rate(1, ONE))


def is_seen_only_nearby(pairs: Sequence[tuple[Term, Term]]) -> bool:
    """Whether something is taken from a sum, or a sum has more that varies than its upper limit."""
    sides = [side for pair in pairs for side in pair]
    may_cancel = any(x.op == "sub" and totals(x) for x in subterms(*sides) if not x.loose)
    return may_cancel or any(
        y.variables for x in totals(*sides) if x.op == "sum" for y in parts(x)[:2]
    )


def guarded_links(formula: Term) -> Term:
    """Its links are defined too. Its conditions are left as they are, and so this implies it."""
    if formula.op in ("forall", "exists", "lambda", "implies") or hides_a_constant(formula):
        is_links = formula.op == "and" and not is_constant(formula.args[0])
        rest = map(guarded_links, formula.args[:-1]) if is_links else formula.args[:-1]
        return rebuild(formula, [*rest, guarded_links(formula.args[-1])])
    return defined_and_true(formula)


def weakened(theorem: Theorem, formula: Term) -> Theorem:
    """To the same formula with fewer guards in its goal, or more in its hypotheses."""
    if theorem.conclusion is formula:
        return theorem
    step = derive_definedness(make("implies", theorem.conclusion, formula), lambda proof: None)
    return restate(rules.propagate([step, theorem], formula), formula)


def without(product: Term, factor: Term) -> Term:
    """Its first factor is left out."""
    if product is factor:
        return ONE
    first = without(product.args[0], factor)
    return product.args[1] if first is ONE else first * product.args[1]


def order_of(scene: Scene, formula: Term) -> Order:
    """Its variables are declared in the scene."""

    def opened(op: str) -> Iterator[Term]:
        nonlocal formula
        while formula.op == op:
            x = scene.declare(binder_name(formula.args[0]), formula.args[0].type[0])
            formula = apply(formula.args[0], x)
            yield x

    every = [*opened("forall")]
    formula = formula.args[1] if every else formula
    constant, *hidden = [*every, *opened("exists")]
    formula = formula.args[-1]
    varying = [*opened("forall")]
    conditions = conjuncts(formula.args[0]) if formula.op == "implies" else []
    links = conjuncts(formula.args[1] if conditions else formula)
    near = [x for x in conditions if not x.variables.isdisjoint(hidden)]
    threshold = hidden.pop() if near else None
    given = [x for x in conditions if x not in near]
    return Order(
        constant, bool(every), next(iter(hidden), None), threshold, varying, given, near, links
    )


@dataclass(frozen=True)
class Rate:
    """A power of a size, or of its logarithm, taken so many times."""

    logs: int
    power: Term

    def at(self, size: Term) -> Term:
        for _ in range(self.logs):
            size = make("log", size)
        return {ONE: size, HALF: make("sqrt", size)}.get(self.power) or size**self.power

    def reaches(self, level: Term) -> Term:
        """The size from which it is at least this positive level."""
        size = level if self.power is ONE else level ** num(1 / self.power.value)
        for _ in range(self.logs):
            size = make("exp", size)
        return size


HALF = num(fmpq(1, 2))
# The fastest first.
RATES = [
    Rate(logs, num(fmpq(1, root)))
    for logs, root in ((0, 1), (0, 2), (0, 4), (1, 1), (0, 12), (1, 2), (1, 6), (2, 1))
]
