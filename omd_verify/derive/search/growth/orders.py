"""Deriving an order of growth: a constant and a threshold are proposed, and then proved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from ....kernel.binders import apply, substitute
from ....kernel.claim import Claim
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.terms import (
    ONE,
    VECTOR,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    make,
    num,
    subterms,
    var,
)
from ...constructions import exists_by
from ...library.orders import outgrows
from ...solver.branch import Branch
from ...solver.formulas import restate
from .. import derive
from ..cases import Refutation
from ..subjects import subjects_of
from ..sums import is_about_numbers
from .estimates import order_of_total
from .leaves import leaf
from .methods import show
from .proposals import Pair, Ratios, shapes
from .scene import Scene, atoms, for_each, is_entry, like, parts, totals
from .statements import (
    RATES,
    Order,
    Rate,
    as_sign,
    guarded_links,
    is_constant,
    is_seen_only_nearby,
    order_of,
    weakened,
    without,
)
from .unfolding import Unfolding

SHARE = 0.45  # of the work that is left, for one constant


def by_any_search(scene: Scene, goal: Term, depth: int = 2) -> Refutation | None:
    """What has vectors, optima or integrals goes to the search for those."""
    if goal.op == "forall" and goal.args[0].args[0].op == "or":  # that a range is defined
        given = conjunction(*(x.conclusion for x in scene.facts))
        plain = rules.propagate([], make("implies", given, make("le", ZERO, ONE)))
        whole = make("implies", given, make("and", goal, make("le", ZERO, ONE)))
        return Refutation(rules.propagate([weakened(plain, whole), *scene.facts], goal))
    if is_about_numbers(goal) or normal(goal) in scene.branch.known:
        return show(scene, goal, depth)
    claim = Claim(goal, tuple(x.conclusion for x in scene.facts))
    claim = replace(claim, declared=tuple((x, None) for x in claim.variables))
    if not (found := derive(claim, scene.deadline)):
        return None
    general = rules.specialise(found.lemma.theorem, *claim.variables)
    lines = [x.replace("{", "{{").replace("}", "}}") for x in found.explain()]
    theorem = rules.propagate([general, *scene.facts], goal)
    return Refutation(theorem, steps=[Refutation(theorem, line) for line in lines])


class Proposal(NamedTuple):
    constant: Term
    first: int  # the size from which it is to hold
    estimates: Sequence[Refutation] = ()  # with which no induction is needed

    def scene(self, scene: Scene) -> Scene:
        return scene.knowing(*(x.theorem for x in self.estimates))

    @property
    def depth(self) -> int:
        return 0 if self.estimates else 2


class Comparer:
    """Tries constants and thresholds for some pairs: directly, and by the orders of their sums."""

    def __init__(self, scene: Scene, order: Order, pairs: Sequence[Pair]) -> None:
        self.scene, self.order = scene, order
        large = [make("ge", size, num(2)) for size in order.sizes.values()]
        late = scene.assuming(conjunction(*order.given, *large))
        self.pairs = [(_explicit(late, small), _explicit(late, large)) for small, large in pairs]
        self.sums = totals(*(side for pair in self.pairs for side in pair))

    @cached_property
    def ratios(self) -> Ratios:
        return Ratios(self.scene, self.order, self.pairs)

    @cached_property
    def far(self) -> Ratios | None:
        """With the order of each sum in its place, unless something is taken from one."""
        if is_seen_only_nearby(self.pairs):
            return None
        n = var("#n")
        orders = {}
        for total in self.sums:
            if not (size := order_of_total(total, n)):
                return None
            orders[total] = substitute(size, {n: parts(total)[2]})
        pairs = [(substitute(a, orders), substitute(b, orders)) for a, b in self.pairs]
        return Ratios(self.scene, self.order, pairs) if orders else self.ratios

    def is_steady(self, growth: float) -> bool:
        return self.far.is_steady() if self.far else self.ratios.is_steady(growth)

    def attempts(self) -> Iterator[Proposal]:
        """A direct proof has the better constant, and one by estimates is the surer."""
        direct = self._directly()
        is_simple = len(self.sums) < 2 and all(parts(x)[2].op == "var" for x in self.sums)
        yield from islice(direct, int(is_simple))
        yield from self._by_estimates() if self.far else ()
        yield from direct

    def _directly(self) -> Iterator[Proposal]:
        each = (self.ratios.proposals(shape) for shape in shapes(self.scene, self.order))
        yield from (Proposal(*x) for some in zip_longest(*each) for x in some if x)
        sides = (side for pair in self.pairs for side in pair)
        entries = [x for x in atoms(*sides) if is_entry(x) and x.args[0].type == VECTOR]
        for entry in [x for x in entries if x.args[0] not in self.order.varying][:1]:
            for first, factor in ((1, 1), (2, 4), (8, 64)):
                size = 1 + make("abs", apply(entry.args[0], num(first)))
                yield Proposal(size if factor == 1 else num(factor) * size, first)

    def _by_estimates(self) -> Iterator[Proposal]:
        found = [*takewhile(bool, (estimate(self.scene, total) for total in self.sums))]
        told, latest = [x[0] for x in found if x], max((x[1] for x in found if x), default=1)
        is_complete = found and len(found) == len(self.sums)
        for constant, first in islice(self.ratios.proposals(), 1 if is_complete else 0):
            for more, later in ((2, 1), (8, 1), (128, 4)):
                yield Proposal(normal(constant * more), max(first, latest) * later, told)


def _explicit(scene: Scene, term: Term) -> Term:
    """With each defined entry written out, and each optimum or integral as its likely formula."""
    same = Unfolding(scene).value(term)
    term = same.conclusion.args[1] if same else term
    if "analysis" in subjects_of(term):
        from ..analysis.scope import Stuck
        from ..analysis.showing import scope_of

        with suppress(Stuck):
            return scope_of([x for x in scene.facts if is_about_numbers(x.conclusion)], term).plain(
                term
            )
    return term


def estimate(scene: Scene, total: Term) -> tuple[Refutation, int] | None:
    """That from some n on, up to n it is between two multiples of a simple function."""
    if (key := like(total, *parts(total)[:2], ONE)) not in scene.estimates:
        plain = Scene(Branch(), scene.deadline, show)
        plain.branch.names |= scene.branch.names
        scene.estimates[key] = _estimate(plain, total)
    return scene.estimates[key]


def _estimate(scene: Scene, total: Term) -> tuple[Refutation, int] | None:
    n, (function, low, _) = scene.declare("n"), parts(total)
    if not (size := order_of_total(total, n)):
        return None
    total, whole = like(total, function, low, n), make("integer", n)
    order = Order(n, False, None, ONE, [n], [whole], [make("ge", n, ONE)], [])
    steps, latest = [], 1
    for small, large in ((total, size), (size, total)):
        for constant, first in Ratios(scene, order, [(small, large)]).proposals():
            bound = make("le", small, constant * large)
            late = scene.assuming(guard := make("and", whole, make("le", num(first), n)))
            if found := late.briefly(SHARE, partial(show, goal=bound)):
                steps.append(
                    found.under(
                        for_each(found.theorem, n, guard), "For {}, {}:", guard.args[1], bound
                    )
                )
                latest = max(latest, first)
                break
        else:
            return None
    both = rules.propagate(
        [x.theorem for x in steps], conjunction(*(x.theorem.conclusion for x in steps))
    )
    return Refutation(both, steps=steps), latest


def derive_order(scene: Scene, formula: Term) -> Refutation | None:
    """Here the theorem is that the formula is defined and true."""
    order = order_of(named := scene.fork(), formula)
    for values, rate, comparer in _candidates(named, order):
        for proposal in comparer.attempts():
            attempt = _Attempt(
                order, proposal.constant, values, proposal.first, rate, proposal.depth
            )
            if found := proposal.scene(scene).briefly(SHARE, partial(attempt.run, formula=formula)):
                return replace(found, steps=[*proposal.estimates, *found.steps])
    return None


def _candidates(
    scene: Scene, order: Order
) -> Iterator[tuple[list[Term], tuple[Rate, Term] | None, Comparer]]:
    """The power of the logarithm, or the rate by which one side outgrows the other."""
    options: list[tuple[list[Term], tuple[Rate, Term] | None, list[Pair]]] = []
    for power in map(num, (1, 2, 3, 4, 6)) if order.power else ():
        values = {order.power or ONE: power}
        options.append(([power], None, [(a, substitute(b, values)) for a, b in order.pairs]))
    has_log = any(x.op == "log" for x in subterms(*order.links))
    for rate in (order.rates if has_log else RATES) if order.is_little else ():
        for size in order.sizes.values():
            options.append(([], (rate, size), [(rate.at(size) * a, b) for a, b in order.pairs]))
    for values_, rate_, pairs in options or [([], None, order.pairs)]:
        comparer = Comparer(scene, order, pairs)
        if comparer.is_steady(1.3 if options else 4):
            yield values_, rate_, comparer


class _Attempt:
    """It walks through the formula, and gives each hidden constant its value."""

    def __init__(
        self,
        order: Order,
        constant: Term,
        power: list[Term],
        first: int,
        rate: tuple[Rate, Term] | None,
        depth: int,
    ) -> None:
        self.order, self.constant, self.rate, self.depth = order, constant, rate, depth
        level: Term = num(first)
        self.plain = level if order.is_far else normal(1 / level)
        if rate:
            level += rate[0].reaches(constant / order.constant)
        self.threshold = self.plain if not rate else level if order.is_far else 1 / level
        named = (
            [order.constant] * (not rate)
            + [order.power] * bool(power)
            + [order.threshold] * bool(order.near)
        )
        values = [constant] * (not rate) + power + [self.threshold] * bool(order.near)
        self.values = dict(zip(named, values, strict=True))

    def run(self, scene: Scene, formula: Term) -> Refutation | None:
        scene.branch.names |= {x.value for x in self.values if x}
        if not (found := self._walk(scene, guarded_links(formula), [*self.values.values()])):
            return None
        chosen = [make("eq", x, value) for x, value in self.values.items() if x]
        return found.under(found.theorem, f"Take {' and '.join(['{}'] * len(chosen))}.", *chosen)

    def _walk(self, scene: Scene, goal: Term, values: list[Term]) -> Refutation | None:
        if goal.op == "exists":
            found = self._walk(scene, apply(goal.args[0], values[0]), values[1:])
            return found and replace(found, theorem=exists_by(goal, values[0], found.theorem))
        if goal.op == "implies" and is_constant(goal.args[0]):
            same = as_sign(goal.args[0])
            sign = rules.propagate([same, rules.assume(goal.args[0])], same.conclusion.args[1])
            scene = scene.knowing(sign)
        if goal.op in ("forall", "implies"):
            return scene.opened(goal, partial(self._walk, values=values))
        if goal.op != "and" or not is_constant(goal.args[0]):
            return self._links(scene, goal)
        meanings = [as_sign(x) for x in goal.args[:-1]]
        signs = [leaf(scene, x.conclusion.args[1]) for x in meanings]
        if not all(signs) or not (found := self._walk(scene, goal.args[-1], values)):
            return None
        return replace(
            found, theorem=rules.propagate([*meanings, *filter(None, signs), found.theorem], goal)
        )

    def _links(self, scene: Scene, goal: Term) -> Refutation | None:
        """The comparisons come first, as they are what may fail."""
        scene, order, steps = scene.fork(), self.order, []
        for condition in order.near if self.rate else ():
            if not (
                met := leaf(scene, substitute(condition, {order.threshold or ONE: self.plain}))
            ):
                return None
            scene.learn(met)
        links = [substitute(x, self.values) for x in order.links if order.constant in x.variables]  # type: ignore[arg-type]
        theorems = []
        for link in links:
            found = (
                self._outgrown(scene, link) if self.rate else by_any_search(scene, link, self.depth)
            )
            if not found:
                return None
            steps.append(found)
        for part in (x for x in conjuncts(goal) if x not in links):
            if not (found := by_any_search(scene, part)):
                return None
            theorems.append(scene.learn(found.theorem))
        return Refutation(
            rules.propagate([*theorems, *(x.theorem for x in steps)], goal), steps=steps
        )

    def _outgrown(self, scene: Scene, link: Term) -> Refutation | None:
        assert self.rate
        (rate, size), epsilon = self.rate, self.order.constant
        small, large, ratio = link.args[0], without(link.args[1], epsilon), rate.at(size)
        stronger = make("le", ratio * small, self.constant * large)
        if not (found := by_any_search(scene, stronger, self.depth)):
            return None
        reached = leaf(scene, make("le", self.constant / epsilon, ratio))
        signed = leaf(scene, make("or", *(make("ge", x, ZERO) for x in (large, small))))
        using = [found.theorem, *filter(None, [reached, signed])]
        theorem = scene.cite(outgrows, small, large, self.constant, epsilon, ratio, using=using)
        return (
            found.under(restate(theorem, link), "It suffices that {}:", stronger)
            if theorem
            else None
        )
