"""Constants and thresholds that may serve, from the ratio of two sides at some points."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from math import ceil, inf, log2
from typing import NamedTuple

from flint import arb, fmpq

from ....kernel.terms import ONE, REAL, Term, make, num, subterms
from ..shapes import gap_of
from .scene import Scene, atoms, is_relation, totals
from .statements import Order
from .values import Point, Unknown, Values

Pair = tuple[Term, Term]
_NEAR = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128)
_FURTHER, _FAR = (256, 1024), (2**16, 2**32, 2**64, 2**128, 2**256)
_THRESHOLDS = (1, 2, 3, 4, 8, 16, 32, 256, 2**16, 2**32, 2**64)
_PARAMETERS = [fmpq(*x) for x in ((1, 1), (1, 2), (2, 1), (1, 1000), (1000, 1), (999, 1000))]
_PARAMETERS += [fmpq(*x) for x in ((0, 1), (1001, 1000), (-1, 1), (1, 4), (3, 1), (-1000, 1))]
# Constants and thresholds, where nothing is explicit.
LATEST_BLIND = 8
_BLIND = (1, 1), (4, 2), (16, 4), (256, LATEST_BLIND)
_MOST_POINTS, _LARGEST, _STEADY = 1500, 2**14, 1.2


class Sample(NamedTuple):
    level: float  # the least of the sizes that grow
    point: Point
    ratio: float


class Ratios:
    """Of the first of each pair to the second. There are none if a term is not explicit."""

    def __init__(self, scene: Scene, order: Order, pairs: Sequence[Pair]) -> None:
        self.order, self.samples, self.unsettled = order, list[Sample](), 0.0
        sides = [side for pair in pairs for side in pair]
        self.is_far_reaching = not any(x.op == "lambda" for x in subterms(*sides))
        self.values = Values(1200 if self.is_far_reaching else 128)
        self.named = [x for x in subterms(*sides) if x.op == "var"]
        stated = [*order.given, *(x.conclusion for x in scene.facts)]
        self.conditions = [
            x
            for x in stated
            if (is_relation(x) or x.op == "integer") and x.op != "not" and not atoms(x)
        ]
        self.conditions = [x for x in self.conditions if x.variables <= {*self.named, *order.sizes}]
        with suppress(Unknown):
            for level, point in islice(self._points(), _MOST_POINTS):
                if all(self.values.holds(x, point) for x in self.conditions):
                    self.samples.append(
                        Sample(level, point, max(self._ratio(*x, point) for x in pairs))
                    )
            self._mind_signs(sides)

    def _mind_signs(self, sides: Sequence[Term]) -> None:
        """An induction must start where a difference with a sum in it has its final sign."""
        sizes = [x for x in subterms(*sides) if x.op == "abs" and not x.loose and totals(x)]
        for size in sizes if len(self.named) == 1 and self.samples else ():
            signs = [self.values.of(size.args[0], x.point) < 0 for x in self.samples]
            pairs = zip(self.samples, signs, strict=True)
            self.unsettled = max(
                [self.unsettled, *(x.level for x, sign in pairs if sign != signs[-1])]
            )

    def _points(self) -> Iterator[tuple[float, Point]]:
        """The nearer ones first."""
        sizes = self.order.sizes
        others = [x for x in self.named if x not in sizes]
        if any(x.type != REAL for x in others):
            return
        kinds = len(_PARAMETERS) if len(others) < 2 else 7 if len(others) < 3 else 5
        choices = [[arb(c) for c in _PARAMETERS[:kinds] if self._allows(x, c)] for x in others]
        levels = [*_NEAR, *_FURTHER * (not others), *_FAR * self.is_far_reaching]
        levels = (
            [*levels[:2], *levels[2::3], levels[-1]]
            if len(sizes) + len(others) > 2 or len(sizes) > 1
            else levels
        )
        for own in sorted(product(levels, repeat=len(sizes)), key=lambda x: max(x, default=0)):
            places = [
                [self.values.of(y, {}) for y in self.order.places(x, num(k))]
                for x, k in zip(sizes, own, strict=True)
            ]
            for values in product(*places, *choices):
                yield min(own, default=inf), dict(zip([*sizes, *others], values, strict=True))

    def _allows(self, x: Term, value: fmpq) -> bool:
        own = (c for c in self.conditions if c.variables == {x})
        return all(self.values.holds(c, {x: arb(value)}) for c in own)

    def _ratio(self, small: Term, large: Term, point: Point) -> float:
        a, b = (self.values.of(side, point) for side in (small, large))
        if not (a.is_finite() and b.is_finite()):
            return inf if max(map(abs, point.values()), default=0) < 2**20 else 0.0
        return 0.0 if not a > 0 else float(a / b) if b > 0 else inf if b <= 0 else 0.0

    def is_steady(self, growth: float = _STEADY) -> bool:
        """Whether it has nearly stopped growing, as far as one can tell."""
        levels = sorted({x.level for x in self.samples})
        if len(levels) < 4:
            return True
        early, late = (
            max(x.ratio for x in self.samples if x.level == k)
            for k in (levels[-4 if not self.is_far_reaching else -3], levels[-1])
        )
        return late < inf and late <= growth * early + 1e-9

    def needed(self, threshold: int, shape: Term) -> float:
        """The least multiple of `shape` that serves as the constant."""
        late = (x for x in self.samples if x.level >= threshold)
        return max((x.ratio / float(self.values.of(shape, x.point)) for x in late), default=inf)

    def proposals(self, shape: Term = ONE) -> Iterator[tuple[Term, int]]:
        """Multiples of `shape`, each with a threshold."""
        if not self.samples:
            yield from ((_times(k, shape), first) for k, first in _BLIND)
        elif shape.variables <= {*self.named}:
            needs = {k: need for k in _THRESHOLDS if (need := self.needed(k, shape)) <= _LARGEST}
            modest = [k for k in needs if needs[k] <= 16 * max(needs.get(32, inf), 1)]
            modest = [k for k in modest if k > self.unsettled] or modest
            for first, more in zip(modest[:2] + modest[3:4], (1, 2, 8), strict=False):
                constant = 2 ** max(ceil(log2(needs[first] * (1 - 1e-9) + 1e-9)), 0) * more
                yield _times(constant, shape), first


def _times(factor: int, shape: Term) -> Term:
    return num(factor) if shape is ONE else shape if factor == 1 else num(factor) * shape


def shapes(scene: Scene, order: Order) -> list[Term]:
    """How a constant may depend on what is fixed: on sizes, on gaps, and on a first entry."""
    stated = [x.conclusion for x in scene.facts]
    fixed = [x for x in subterms(*order.links, *stated) if x.op == "var"]
    fixed = [x for x in fixed if x not in (*order.varying, order.constant, order.power)]
    strict = [x for x in stated if x.op in ("lt", "gt") and not atoms(x)]
    sizes = [
        ONE / (x.args[x.op == "lt"] if x.args[x.op == "gt"] is num(0) else gap_of(x))
        for x in strict
    ]
    sizes += [make("abs", x) for x in fixed if x.type == REAL]
    whole = [sum(sizes, ONE)] * bool(sizes)
    return [*dict.fromkeys([ONE, *(1 + x for x in sizes[:5]), *whole, *(x**2 for x in whole)])]
