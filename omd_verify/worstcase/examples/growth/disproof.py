"""That no constant serves: along a path, one side outgrows every multiple of the other."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from math import inf

from ....certificates.typed import Shown
from ....certificates.typed_words import in_words
from ....derive.found import Found
from ....derive.library.orders import below_product, large_integer, logs_below_power, outgrown
from ....derive.search.growth.leaves import leaf
from ....derive.search.growth.orders import SHARE, Comparer, by_any_search
from ....derive.search.growth.scene import Scene, T
from ....derive.search.growth.statements import Order, Rate, as_sign, is_constant, weakened, without
from ....derive.solver.formulas import binder_name, deny, eliminate
from ....kernel.binders import apply, substitute
from ....kernel.claim import Claim
from ....kernel.errors import Rejected
from ....kernel.logic import rules
from ....kernel.logic.defined import definedness
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import FALSE, ONE, TRUE, ZERO, Term, conjuncts, make, num, subterms, var
from ....prover.work import until
from .. import Example
from ..analysis import texts_of
from .paths import LARGE, LATE, Path

_STEADY = 1.3, 1.6, 2.5  # the growth of a ratio nearby that is taken for none, by effort


@dataclass(frozen=True)
class Outgrowing(Shown):
    """`because` holds for all large values along the path."""

    because: str = ""

    def place(self, problem: Claim) -> str:
        return f"{super().place(problem) if self.values else ''}: {self.because}"


@dataclass
class _Gap:
    """From `first` on, `rate` times `large` is below `factor` times `small`."""

    place: int  # of the pair
    small: Term
    large: Term
    rate: Rate | None
    factor: Term = ONE
    first: int = 2
    theorem: Theorem | None = None

    def ratio(self, n: Term) -> Term:
        return self.rate.at(n) if self.rate else ONE


def _surely(found: T | None) -> T:
    if found is None:
        raise Rejected("a step of the disproof fails")
    return found


class Disproof:
    def __init__(self, scene: Scene, claim: Claim, link: Term, order: Order, path: Path) -> None:
        self.scene, self.claim, self.link, self.order = scene.fork(), claim, link, order
        own = [x for x, value in path.items() if value is LARGE]
        self.n = var(own[0].value) if own else self.scene.declare("n")
        self.scene.branch.names.add(self.n.value)
        self.path = {x: substitute(value, {LARGE: self.n}) for x, value in path.items()}
        self.whole = make("integer", self.n)
        logs = [
            x
            for link in order.links
            for x in subterms(link)
            if x.op == "pow" and x.args[1] is order.power
        ]
        self.logs = logs[0] if logs else None
        self.scale = substitute(logs[0].args[0].args[0], self.path) if logs else ONE

    def run(self, effort: int) -> Example | None:
        if not self.order.pairs:  # the claim is that the conditions cannot be met
            return self._example(_Gap(0, ONE, ZERO, None))
        for gap in self._gaps():
            order = Order(
                self.n, False, None, ONE, [self.n], [self.whole], [make("ge", self.n, ONE)], []
            )
            comparer = Comparer(self.scene, order, [(gap.ratio(self.n) * gap.large, gap.small)])
            if not comparer.is_steady(_STEADY[effort]) or not (comparer.ratios.samples or effort):
                continue
            for proposal in islice(comparer.attempts(), 5):
                gap.factor, gap.first = normal(2 * proposal.constant), max(proposal.first, 2)
                late = proposal.scene(self.scene).assuming(self._late(gap))
                search = partial(by_any_search, goal=self._stated(gap), depth=proposal.depth)
                if found := late.briefly(SHARE, search):
                    gap.theorem = found.theorem
                    return self._example(gap)
        return None

    def _late(self, gap: _Gap) -> Term:
        return make("and", self.whole, make("ge", self.n, num(gap.first)))

    def _stated(self, gap: _Gap) -> Term:
        ratio = gap.ratio(self.n)
        left = gap.large if ratio is ONE else ratio if gap.large is ONE else ratio * gap.large
        return make("lt", left, gap.factor * gap.small)

    def _gaps(self) -> Iterator[_Gap]:
        rates = [None] if self.order.is_little else self.order.rates
        for rate, (place, (small, large)) in product(rates, enumerate(self.order.pairs)):
            if self.logs and rate:  # half of the rate pays for the logarithms
                if rate.logs:
                    continue
                rate = Rate(0, num(rate.power.value / 2))
                large = self.logs.args[0].args[0] ** rate.power * without(large, self.logs)
            yield _Gap(place, substitute(small, self.path), substitute(large, self.path), rate)

    def _example(self, gap: _Gap) -> Example:
        formula = self.claim.formula
        owed = definedness(formula, False)
        weakest = formula if owed is TRUE else owed.args[0]
        theorem = deny(self._outermost(rules.assume(weakest), gap), weakest)
        defined = None
        if owed is not TRUE:
            known = Found(theorem.conclusion, theorem, "derived").theorem
            defined = rules.propagate([known], owed)
            theorem = deny(
                rules.propagate([known, weakened(rules.assume(formula), weakest)], FALSE), formula
            )
        with until(inf):
            certificate = _surely(Found(formula, theorem, "refuted", defined).certificate())
        return Example(self.path, certificate, self._shown(gap))

    def _shown(self, gap: _Gap) -> Shown:
        def say(term: Term) -> str:
            return in_words(term, self.claim.given)

        values = texts_of({x: y for x, y in self.path.items() if x is not y}, say)
        late = say(make("ge", self.n, num(gap.first)))
        because = f"for every integer {late}, {say(self._stated(gap))}"
        verdict = "no constant serves" if gap.rate else "the ratio does not tend to 0"
        return Outgrowing(values, because=f"{verdict}, since {because}")

    def _outermost(self, theorem: Theorem, gap: _Gap) -> Theorem:
        """A contradiction, from the claim."""
        theorem = rules.specialise(theorem, *(self.path[x] for x, _ in self.claim.declared))
        for _ in self.claim.given:
            theorem = self._detached(self.scene, theorem)
        if self.link is FALSE:
            return theorem
        if self.claim.goal is not self.link:
            place = conjuncts(self.claim.goal).index(self.link)
            theorem = rules.propagate([theorem], conjuncts(theorem.conclusion)[place])
        if self.order.is_little:
            theorem = rules.specialise(theorem, epsilon := normal(1 / gap.factor))
            theorem = rules.propagate(
                [theorem, as_sign(theorem.conclusion.args[0])], theorem.conclusion.args[1]
            )
            return self._whatever(self.scene, theorem, gap, [epsilon])
        return self._whatever(self.scene, theorem, gap, [])

    def _detached(self, scene: Scene, implication: Theorem) -> Theorem:
        hypothesis, rest = implication.conclusion.args
        met = [_surely(by_any_search(scene, x)).theorem for x in conjuncts(hypothesis)]
        return rules.propagate([implication, *met], rest)

    def _whatever(self, scene: Scene, theorem: Theorem, gap: _Gap, hidden: list[Term]) -> Theorem:
        """The constants and the threshold are, some n is large enough."""
        formula, scene = theorem.conclusion, scene.fork()
        if formula.op == "exists":
            x = scene.declare(binder_name(formula.args[0]))
            body = apply(formula.args[0], x)
            return eliminate(
                theorem, x, body, self._whatever(scene, rules.assume(body), gap, [*hidden, x])
            )
        for sign in map(as_sign, filter(is_constant, formula.args[:-1])):
            scene.learn(rules.propagate([sign, theorem], sign.conclusion.args[1]))
        theorem = rules.propagate([theorem], formula.args[-1])
        constant, threshold = hidden[0], hidden[-1] if self.order.near else ONE
        if self.logs and gap.rate:
            constant *= (hidden[1] / gap.rate.power) ** hidden[1]
        level = gap.rate.reaches(gap.factor * constant) if gap.rate else ONE
        ends = num(max(gap.first, LATE)), threshold if self.order.is_far else 1 / threshold, level
        existence = _surely(scene.cite(large_integer, *ends))
        scene.learn(rules.assume(large := apply(existence.conclusion.args[0], self.n)))
        met = _surely(scene.evident(late := self._late(gap)))  # before the scene assumes it
        refutation = self._at(scene, theorem, gap, constant, hidden)
        refutation = rules.propagate([rules.discharge(refutation, late), met], FALSE)
        return eliminate(existence, self.n, large, refutation)

    def _at(
        self, scene: Scene, theorem: Theorem, gap: _Gap, constant: Term, hidden: list[Term]
    ) -> Theorem:
        theorem = rules.specialise(theorem, *(self.path[x] for x in self.order.varying))
        if self.order.given or self.order.near:
            theorem = self._detached(scene, theorem)
        if not gap.theorem:
            return theorem
        own = [k for k, x in enumerate(self.order.links) if self.order.constant in x.variables]
        theorem = rules.propagate([theorem], conjuncts(theorem.conclusion)[own[gap.place]])
        if theorem.conclusion.op == "implies":
            theorem = self._detached(scene, theorem)
        known = [gap.theorem]
        if gap.rate:
            ratio = gap.ratio(self.n)
            signed = make("or", *(make("ge", x, ZERO) for x in (gap.small, gap.large)))
            needs = make("gt", constant, ZERO), make("le", gap.factor * constant, ratio), signed
            using = [gap.theorem, *(_surely(leaf(scene, x)) for x in needs)]
            known = [
                _surely(
                    scene.cite(
                        outgrown, gap.small, gap.large, gap.factor, constant, ratio, using=using
                    )
                )
            ]
        if self.logs and gap.rate:
            large = substitute(without(self.order.pairs[gap.place][1], self.logs), self.path)
            least = _surely(leaf(scene, make("ge", self.scale, ONE)))
            below = _surely(
                scene.cite(logs_below_power, self.scale, gap.rate.power, hidden[1], using=[least])
            )
            known.append(
                _surely(
                    scene.cite(
                        below_product, hidden[0], large, *below.conclusion.args, using=[below]
                    )
                )
            )
        for one in (theorem, *known):
            scene.learn(one)
        return _surely(scene.branch.closed or scene.branch.refute())
