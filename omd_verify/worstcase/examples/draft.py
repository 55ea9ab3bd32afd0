"""A claim about objects of one shape, as conditions on their real coefficients."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

from ...kernel.terms import FALSE, ONE, REAL, TRUE, VECTOR, ZERO, Term, conjuncts, num, var
from . import pieces
from .expansion import Expansion, Function, Norm, Point, Vector, crossed, integers, vector
from .laws import ALIKE, SLOPES, Coins, Law
from .outline import FUNCTION, INDEX, MAP, NAMED_LAWS, SET, Outline, head_of, is_endless, limits
from .parts import Parts
from .pieces import TWO, Break, Pieces
from .quadrature import Quadrature
from .scalars import Unsupported, add, build, div, every, mul, sub, table

_SOME_REALS = [*map(Fraction, (0, 1, -1, 2, 1000, -1000)), Fraction(1, 2)]
_FAR, _NEAR, _MOST_SAMPLES = num(10**5), num(1000), 9


@dataclass(frozen=True)
class Shape:
    size: int
    counts: Mapping[Term, int]
    curves: Mapping[
        Term, str
    ]  # of each function: linear, quadratic, kinked, huber, bent or coupled
    region: str  # of each set: everything, box, pair or segment
    exponent: Term | None  # of a norm that the claim leaves open
    is_quiet: bool  # whether what drives a recurrence stops after the last round that matters
    trend: int  # in the end, a free sequence of reals is a multiple of this power of t + 1
    coins: Coins
    is_diagonal: bool  # whether each matrix that is a variable is


class Unknown(NamedTuple):
    usual: int
    family: object  # shared by the entries of a vector or a sequence
    place: int


class Draft(Expansion):
    def __init__(self, source: Outline, shape: Shape) -> None:
        self.law = (Quadrature if source.calls(*NAMED_LAWS) else Law)(
            source, shape.coins, max(shape.counts.values(), default=0)
        )
        self.parts = Parts(source, shape.size, self.law, shape.is_diagonal)
        super().__init__(outline := self.parts.outline, shape.size)
        self.shape = shape
        self.unknowns: dict[Term, Unknown] = {}
        self._named: dict[object, Term] = {}
        self._places: dict[object, int] = {}
        self.entries: dict[tuple[Term, int | None], Point] = {}
        self._curves: dict[tuple[Term, int | None], list[Pieces]] = {}
        self._pending: set[tuple[Term, int | None]] = set()
        self.last: dict[Term, int] | None = None  # of each sequence, that the goal depends on
        self._ahead = 2 if outline.claim.goal is FALSE else 0
        self._is_far_off = False
        self.horizon = 0  # every sequence is in its tail from here on
        self.sides = [self._sides(part) for part in conjuncts(outline.claim.goal)]
        self.goal = self(outline.claim.goal)
        self.conditions += [self(part) for part in outline.given if not is_endless(part)]
        last: dict[Term, int] = {}
        for x, index in self.named():
            if index is not None:
                last[x] = max(index, last.get(x, index))
        self.last, self.horizon = last, max(last.values(), default=0) + 1
        self.conditions += [self(part) for part in outline.given if is_endless(part)]
        for x in outline.variables:
            if x not in outline.sequences and (x.type == REAL or x in outline.vectors):
                values = self.entry(x, None)
                if self._is_far_off and x.type == REAL:  # or it could outgrow the samples
                    self.conditions.append(build("lt", build("abs", values[0]), _NEAR))

    def named(self) -> list[tuple[Term, int | None]]:
        """Each variable that has a value so far, with its index."""
        return [*self.entries, *self._curves]

    def _sides(self, relation: Term) -> tuple[Term, ...]:
        return tuple(self(side) for side in relation.args if side.type == REAL)

    def unknown(self, family: object, index: int | None = None, usual: int = 0) -> Term:
        if (family, index) not in self._named:
            x = self._named[family, index] = var(f"#u{len(self._named)}")
            self.unknowns[x] = Unknown(usual, family, index or 0)
        return self._named[family, index]

    def choice(self, kind: object, occasion: object) -> Term:
        """All the late rounds choose alike."""
        if self.last is not None and (kind, occasion) not in self._places:
            occasion = None
        return self.unknown(kind, self._places.setdefault((kind, occasion), len(self._places)))

    def variable(self, x: Term) -> Any:
        if x is ALIKE:
            return self._alike
        if x in self.outline.sequences:
            return lambda index: self.member(x, index)
        return self.at(x, None)

    def _alike(self, test: Term) -> Term:
        self.conditions += [build("not", test)] * (test is not TRUE)
        return TRUE if test is TRUE else FALSE

    def member(self, x: Term, index: Term) -> Any:
        if index.op == "num" and index.value.q == 1:
            return self.at(x, int(index.value.p))
        if x.type not in (VECTOR, (REAL, VECTOR)) or not index.variables:
            raise Unsupported
        last = self.horizon or max(self.size, self.law.rounds)
        rows = [self.entry(x, k) for k in range(1, last + 1)]
        point = [table(index, column) for column in zip(*rows, strict=True)]
        return point[0] if x.type == VECTOR else vector(point)

    def at(self, x: Term, index: int | None) -> Any:
        type_ = x.type if index is None else x.type[1]
        if x in self.outline.norms:
            scale = self.unknown((x, "scale"), usual=1) if self.size == 1 else ONE
            self.conditions.append(build("lt", ZERO, scale))
            self.positive.add(scale)
            return Norm(self.size, self.shape.exponent, scale)
        if type_ == FUNCTION:
            curves, k = self._curve(x, index), self._coupling(x, index)
            return lambda w: add(
                *map(pieces.value_at, curves, self.point(w)), mul(k, *self.point(w)[:2])
            )
        if f := self.outline.gradients.get(x):
            slopes, k = [*map(pieces.derivative, self._curve(f, index))], self._coupling(f, index)
            return lambda w: vector(
                [*map(add, map(pieces.value_at, slopes, self.point(w)), crossed(k, self.point(w)))]
            )
        if type_ == MAP:
            return self._affine(x, index)
        if type_ == SET:
            return self._set(x)
        if type_ not in (REAL, VECTOR):
            raise Unsupported
        values = self.entry(x, index)
        return vector(values) if x in self.outline.vectors else values[0]

    def _is_past(self, x: Term, index: int | None) -> bool:
        return index is not None and self.last is not None and index > self.last.get(x, -1)

    def entry(self, x: Term, index: int | None) -> Point:
        key = x, index
        if x is self.outline.size or x in self.shape.counts:
            return (num(self.shape.counts.get(x, self.size)),)
        if key in self.entries:
            return self.entries[key]
        if key not in self._pending:
            for rule in self.outline.rules.get(x, ()):
                bound = self.applicable(rule, None if index is None else num(index))
                if bound is not None:
                    return self._ruled(key, lambda put: self.by_rule(rule, bound, put))  # noqa: B023
            if sign := self.parts.sign(x, index):
                return self._noisy(key, sign)
        return self.entries.setdefault(key, self._free(x, index))

    def _noisy(self, key: tuple[Term, int | None], sign: int) -> Point:
        rule, whole = self.outline.endless[key[0]], self.parts.parts[key[0]].whole
        bound = {INDEX: num(key[1] or 0)}
        first, *others = self._ruled(key, lambda put: self.by_rule(rule, bound, put))
        self.entries[key] = add(first, mul(num(sign), self.unknown(whole, usual=1))), *others
        return self.entries[key]

    def _ruled(
        self, key: tuple[Term, int | None], solve: Callable[[Callable[[Point], None]], Point]
    ) -> Point:
        """An entry stays unknown if it depends on itself, or cannot be solved for."""
        before: list[dict[tuple[Term, int | None], Point]] = []

        def suppose(values: Point) -> None:
            before.append(dict(self.entries))
            self.entries[key], self._pending = values, set()

        outer, self._pending = self._pending, self._pending | {key}
        try:
            found = solve(suppose)
        except Unsupported:
            found = self._free(*key)
        self._pending = outer
        self.entries = before[0] if before else self.entries
        return self.entries.setdefault(key, found)

    def _free(self, x: Term, index: int | None) -> Point:
        is_vector = x in self.outline.vectors
        if self._is_past(x, index) and (
            x not in self.outline.endless or (x, index) in self._pending
        ):
            if is_vector and self.shape.is_quiet and x in self.outline.drivers:
                return (ZERO,) * self.size
            if not is_vector:
                return (self.late_number(x, num(index or 0)),)
            index = self.horizon
        x = self.parts.first_like(x, index)
        if not is_vector:
            return (self.unknown(x, index, self.parts.usual(x)),)
        if index is None:
            return tuple(self.unknown(x, i) for i in range(self.size))
        return tuple(self.unknown((x, i), index) for i in range(self.size))

    def late_number(self, x: Term, index: Term) -> Term:
        x = self.parts.first_like(x, self.horizon)
        level, trend = self.unknown(x, self.horizon, self.parts.usual(x)), self.shape.trend
        return build("mul" if trend > 0 else "div", level, add(index, ONE) if trend else ONE)

    def _curve(self, f: Term, index: int | None) -> list[Pieces]:
        """A function is a sum over the coordinates. Only its first term may have pieces."""
        is_past = self._is_past(f, index)
        if is_past and self.last is not None:
            index = self.last.get(f, -1) + 1
        if (f, index) not in self._curves:
            is_resting = is_past and self.shape.is_quiet and f in self.outline.drivers
            rest = self._resting_place(f, index) if is_resting else None
            self._curves[f, index] = [
                self._family(
                    self.shape.curves[f] if i == 0 and not rest else "quadratic",
                    lambda name, usual=0, i=i: self.unknown((f, name, i), index, usual),  # type: ignore[misc]
                    rest[i] if rest else None,
                )
                for i in range(self.size)
            ]
        return self._curves[f, index]

    def _coupling(self, f: Term, index: int | None) -> Term:
        """The factor of x_1 x_2."""
        is_coupled = self.shape.curves[f] == "coupled" and not self._is_past(f, index)
        return self.unknown((f, "coupling"), index) if is_coupled else ZERO

    def _resting_place(self, f: Term, index: int | None) -> Point | None:
        """The iterate of that round. If the later functions are least there, it stays there."""
        rules = self.outline.endless.items()
        moved = [x for x, r in rules if x in self.outline.vectors and r.target.args[1].op != "var"]
        moved += [x for x, rule in rules if rule.body.op == "apply" and not moved]
        if not moved or (f, index) in self._pending:
            return None
        self._pending.add((f, index))
        return self.entry(moved[0], index)

    def _family(self, kind: str, unknown: Callable[..., Term], rest: Term | None) -> Pieces:
        def parabola(curvature: Term, centre: Term, slope: Term, height: Term) -> list[Term]:
            half = div(curvature, TWO)
            lowest = add(sub(height, mul(slope, centre)), mul(half, centre, centre))
            return [lowest, sub(slope, mul(curvature, centre)), half]

        if kind == "linear":
            return parabola(ZERO, ZERO, unknown("slope", 1), unknown("height"))
        is_parabola = kind in ("quadratic", "coupled")
        a, height = unknown("curvature", int(is_parabola)), unknown("height")
        if is_parabola:
            return parabola(a, rest or ZERO, ZERO if rest else unknown("slope"), height)
        centre, slope, bend = unknown("centre"), unknown("slope"), unknown("bend", 1)
        if kind == "kinked":
            sides = (parabola(a, centre, build(op, slope, bend), height) for op in ("sub", "add"))
            return Break(centre, *sides)
        middle = parabola(bend, centre, slope, height)
        if kind == "bent":
            return Break(centre, parabola(a, centre, slope, height), middle)
        width = unknown("width", 1)
        self.conditions.append(build("lt", ZERO, width))
        low, high = sub(centre, width), add(centre, width)
        left, right = (
            parabola(
                a, x, pieces.value_at(pieces.derivative(middle), x), pieces.value_at(middle, x)
            )
            for x in (low, high)
        )
        return Break(low, left, Break(high, middle, right))

    def _affine(self, x: Term, index: int | None) -> Callable[[Vector], Vector]:
        """It turns a plane, or stretches each axis. Then a few directions stand for all."""
        index = self.horizon if self._is_past(x, index) else index
        places = range(self.size)
        rows = [[ZERO] * self.size for _ in places]
        turns = self.size > 1 and self.shape.curves[x] != "linear"
        for i in places:
            rows[i][i] = self.unknown((x, "stretch", 0 if turns else i), index, 1)
        if turns:
            rows[0][1] = self.unknown((x, "turn"), index)
            rows[1][0] = build("neg", rows[0][1])
        shifts = [self.unknown((x, i), index) for i in places]
        return lambda w: vector(
            [add(*map(mul, row, self.point(w)), b) for row, b in zip(rows, shifts, strict=True)]
        )

    def corners(self, x: Term) -> tuple[Point, Point]:
        places = range(self.size)
        low = tuple(self.unknown((x, "low"), i, -1) for i in places)
        high = tuple(self.unknown((x, "high"), i, 1) for i in places)
        self.conditions += [build("le", a, b) for a, b in zip(low, high, strict=True)]
        return low, high

    def _set(self, x: Term) -> Function:
        if self.shape.region == "everything":
            return lambda _: TRUE
        low, high = self.corners(x)
        if self.shape.region == "segment":
            return lambda w: self._on_segment(x, self.point(w))
        if self.shape.region == "pair" and x not in self.outline.convex_sets:
            return lambda w: build("or", *(self.equal(self.point(w), end) for end in (low, high)))
        return lambda w: every(
            [
                build("le", *two)
                for two in zip(low + self.point(w), self.point(w) + high, strict=True)
            ]
        )

    def _height(self, x: Term, first: Term) -> Term:
        return add(mul(self.unknown((x, "slope"), usual=1), first), self.unknown((x, "height")))

    def _on_segment(self, x: Term, w: Point) -> Term:
        low, high = self.corners(x)
        within = build("le", low[0], w[0]), build("le", w[0], high[0])
        return every([*within, build("eq", w[1], self._height(x, w[0]))])

    def _extremes(self, guard: Term) -> list[Point]:
        """The extreme points of the set that a range names, if it is bounded."""
        x = head_of(guard)
        if x not in self.outline.sets or self.shape.region == "everything":
            return []
        low, high = self.corners(x)
        if self.shape.region == "segment":
            return [(end[0], self._height(x, end[0])) for end in (low, high)]
        return list(islice(product(*zip(low, high, strict=True)), _MOST_SAMPLES))

    def quantified(self, formula: Term, scope: tuple[Any, ...]) -> Term:
        """Endless ranges are only sampled. The proof has the last word on them."""
        (predicate,) = formula.args
        if predicate.op != "lambda" or predicate.type[0] not in (REAL, VECTOR):
            raise Unsupported
        body = predicate.args[0]
        guard, inner = body.args if body.op == "implies" else (TRUE, body)
        if predicate.type[0] == VECTOR:
            extremes = self._extremes(guard)
            points = [*([] if extremes else self._far_points()), *self._landmarks()]
            found = [self(inner, (vector(x), *scope)) for x in extremes]
            return every([*found, *(self(body, (vector(x), *scope)) for x in points)])
        if ends := limits(self(guard, ((index := var("#k")), *scope)), index):
            last = max(ends[0], self.horizon) + self._ahead if ends[1] is None else ends[1]
            samples = integers(ends[0], last)
        else:
            samples = [num(x) for x in (SLOPES if self.law.chances else _SOME_REALS)]
        each = [(x, self(guard, (x, *scope))) for x in samples]
        return every([build("implies", test, self(inner, (x, *scope))) for x, test in each])

    def _far_points(self) -> list[Point]:
        self._is_far_off = True
        signs = [(1, 1), (-1, -1), (0, 0), (1, -1), (1, 0), (0, 1)][: 3 if self.size == 1 else None]
        return [tuple(mul(_FAR, num(s[i > 0])) for i in range(self.size)) for s in signs]

    def _landmarks(self) -> list[Point]:
        """Where a function bends or is least, and the claim's own vectors."""
        found = [self.entry(x, None) for x in self.outline.variables if self._is_plain(x)][:3]
        for f in self.outline.functions:
            if f not in self.outline.sequences:
                first, *others = (list(_turns(curve)) for curve in self._curve(f, None))
                found += [(x, *(turns[0] for turns in others)) for x in first]
        return found[:_MOST_SAMPLES]

    def _is_plain(self, x: Term) -> bool:
        return x.type == VECTOR and x in self.outline.vectors


def _turns(curve: Pieces) -> Iterator[Term]:
    for start, _, (_, b, a) in pieces.intervals(curve):
        yield from [start] if start else []
        yield build("if", build("ne", a, ZERO), div(b, mul(num(-2), a)), ZERO)
