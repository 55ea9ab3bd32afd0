"""Points of a skeleton's premises, in floats and in one dimension. They only guide the search."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from math import e, isfinite, nan, pi, sqrt
from random import Random
from typing import Any

from ...kernel.claim import Claim
from ...kernel.terms import REAL, RELATIONS, Term, Type, conjuncts, num, subterms
from ...notation.meaning.skeleton.claims import legend_of
from ...prover.work import spend
from ...worstcase.models.reals import FUNCTIONS, power

UNKNOWN = 7919  # a number that stands for one to be solved for
_UNKNOWN, _CONSTANTS = num(UNKNOWN), {"e": e, "pi": pi}
_POINTS, _SWEEPS, _STEPS, _ROUNDS = 12, 5, 8, range(5)
_SOLVED_AT, _PLAIN = 4, ("1", "2", r"\frac{1}{2}")
_POWERS = ("%s", 1), (r"\frac{1}{%s}", -1), (r"\sqrt{%s}", 0.5), (r"\frac{1}{\sqrt{%s}}", -0.5)
_COMPOUND = 4  # the depth of a side that is more than a name or a value
_SMALL, _HUGE = 1e-8, 1e5
Key = tuple[Any, ...]  # an atom as it is written, and its indices
Condition = tuple[Term, tuple[float, ...]]  # a relation, and the values of its bound variables


class Point:
    """An atom gets its value when it is first read, and has it in each reading of the link."""

    def __init__(self, seed: int, values: dict[Key, float] | None = None) -> None:
        self.seed, self.values = seed, dict(values or {})
        self.legend: dict[str, str] = {}
        self.read: list[Key] = []
        self.random, self.unknown = Random(seed + 100 * len(self.values)), nan

    def fitted(self, claim: Claim, tight: float = 0, is_open: bool = False) -> "Point | None":
        """A copy that meets its premises, and that share of them with equality if it can."""
        point = Point(self.seed, self.values)
        point.legend = legend_of(claim)
        given = (x for x in claim.given if not is_open or _UNKNOWN not in subterms(x))
        conditions = [x for one in given for x in point._conditions(one, ())]
        exact = {x for x in conditions if x[0].variables and point.random.random() < tight}
        keys = {x: point._atoms_of(x) for x in conditions}
        uses = Counter(key for own in keys.values() if own[1:] for key in own)
        for sweep in range(_SWEEPS):
            is_changed = False
            for one, own in keys.items():
                is_exact = one in exact and sweep < 2 and bool(own[1:])
                if own and not point.meets(*one, is_exact):
                    least_used = min(own, key=lambda x: uses[x] + 2 * point.random.random())
                    point._repair(one, least_used, is_exact or one[0].op == "eq")
                    is_changed = True
            if not is_changed:
                return point
        return None

    def _conditions(self, given: Term, bound: tuple[float, ...]) -> Iterator[Condition]:
        if given.op == "forall":
            for t in _ROUNDS:
                yield from self._conditions(given.args[0].args[0], (*bound, t))
        elif given.op == "integer":
            for key in self._atoms_of((given, bound)):
                if self.values[key] not in (2, 3):
                    self.values[key] = self.random.choice((2, 3))
        elif given.op == "implies" and all(self.meets(x, bound) for x in conjuncts(given.args[0])):
            yield from self._conditions(given.args[1], bound)
        elif given.op == "and":
            yield from (x for part in given.args for x in self._conditions(part, bound))
        elif given.op in RELATIONS:
            yield given, bound

    def _atoms_of(self, condition: Condition) -> list[Key]:
        self.read = []
        for side in condition[0].args:
            self.value(side, condition[1])
        spend(10 * len(self.read))
        return [*dict.fromkeys(self.read)]

    def _repair(self, condition: Condition, key: Key, is_exact: bool) -> None:
        for _ in () if is_exact else range(_STEPS):
            self.values[key] = self._draw()
            if self.meets(*condition):
                return

        def gap(value: float) -> float:
            self.values[key] = value
            return self.gap(*condition)

        root = _root(gap, self.values[key])
        self.values[key] = root if isfinite(root) else self._draw()

    def _draw(self) -> float:
        size = self.random.lognormvariate(0, 0.5 + self.seed % 3 / 2)
        return -size if self.random.random() < 0.1 * (self.seed % 5) else size

    def value(self, term: Term, bound: tuple[float, ...] = (), at: tuple[float, ...] = ()) -> float:
        """A function is applied to the numbers `at`, and a vector is its one coordinate."""
        op, args = term.op, term.args
        if op == "var":
            key = (self.legend.get(term.value, term.value), *(at or (1,) * (term.type != REAL)))
            self.read.append(key := key + (1,) * (len(at) == 1 and term.type[1] != REAL))
            if key not in self.values:
                self.values[key] = 1 if term.value == "dim" else self._draw()
            return self.values[key]
        if op == "num":
            return self.unknown if term is _UNKNOWN else float(term.value)
        if op == "bound":
            return bound[-1 - term.value]
        if op == "lambda":
            return self.value(args[0], (*bound, at[0] if at else 1), at[1:])
        if op == "sum":
            low, high = (self.value(x, bound) for x in args[1:])
            indices = (x for x in range(-2, 9) if low <= x <= high) if high < 9 else [nan]
            return sum(self.value(args[0], bound, (x,)) for x in indices)
        if op == "apply" and args[0].op == "const":
            return abs(self.value(args[-1], bound)) if args[0].value == "lp" else nan
        parts = [self.value(x, bound) for x in args[op in ("apply", "dot") :]]
        if op == "apply":
            return self.value(args[0], bound, tuple(parts))
        function = FUNCTIONS.get("mul" if op == "dot" else op)
        return _CONSTANTS.get(op) or (function(*parts) if function else nan)

    def _sides(self, relation: Term, bound: tuple[float, ...]) -> list[float]:
        left, right = relation.args[:: -1 if relation.op in ("ge", "gt") else 1]
        self.read = []
        sides = [self.value(left, bound), self.value(right, bound)]
        spend(10 * len(self.read))
        return sides

    def gap(self, relation: Term, bound: tuple[float, ...] = ()) -> float:
        left, right = self._sides(relation, bound)
        return left - right

    def meets(self, relation: Term, bound: tuple[float, ...] = (), exactly: bool = False) -> bool:
        if relation.op not in RELATIONS or relation.op == "ne":
            return True
        left, right = self._sides(relation, bound)
        gap = abs(left - right) if exactly or relation.op == "eq" else left - right
        return gap <= _SMALL * (1 + abs(left))

    def breaks(self, goal: Term) -> bool:
        return any(not self.meets(x) and isfinite(self.gap(x)) for x in conjuncts(goal))

    def solution(self, goal: Term) -> float:
        """The value of `UNKNOWN` that makes the two sides equal."""
        left = (relation := conjuncts(goal)[0]).args[0]
        is_of_vectors = (
            left.op == "dot" and left.args[1] is left.args[2] and relation.args[1].op == "num"
        )

        def gap(value: float) -> float:
            self.unknown = value
            return self.value(left.args[1]) if is_of_vectors else self.gap(relation)

        return _root(gap, 1.5)


def _root(function: Callable[[float], float], start: float) -> float:
    """By secants. It is not a number if they do not settle."""
    a, b = start, start * 1.25 + 0.01
    at_a = function(a)
    for _ in range(2 * _STEPS):
        if not abs((at_b := function(b)) - at_a) > 0:
            break
        a, at_a, b = b, at_b, b - at_b * (b - a) / (at_b - at_a)
        if abs(b - a) < _SMALL * abs(b) + 1e-14:
            return b
        b = a / 2 if a * b < 0 and not isfinite(function(b)) else b
    return nan


class Screen:
    """The points of a link's premises, which the readings of its edits share."""

    def __init__(self, printed: Claim) -> None:
        self.printed, self.atoms = printed, _atoms(printed)
        found: list[Point] = []
        for n in range(2 * _POINTS):
            if n < 4 * len(found) + 6 and not found[_POINTS:]:  # or they are too hard to meet
                point = Point(n).fitted(printed, (0, 1, 0.5)[n % 3])
                found += (
                    [point] if point and isfinite(point.gap(conjuncts(printed.goal)[0])) else []
                )
        self.own = sorted(found if found[2:] else [], key=lambda x: not x.breaks(printed.goal))

    def knows(self, claim: Claim | None) -> bool:
        """Whether each of its atoms is one of the printed link or of a premise."""
        return bool(claim and _atoms(claim) <= self.atoms)

    def is_closed(self, bare: Claim) -> bool:
        """Whether it equates two forms in the same atoms, which agree at no point."""
        goal = conjuncts(bare.goal)[0]
        left, right = ({x for x in side.variables if x.value != "dim"} for side in goal.args)
        heads = [re.split(r"[_(]", legend_of(bare).get(x.value, x.value))[0] for x in left]
        is_plain = len({*heads}) == len(heads) and min(x.depth for x in goal.args) >= _COMPOUND
        is_apart = all(x.breaks(self.printed.goal) for x in self.own)
        return goal.op == "eq" and bool(left == right and left and is_plain and is_apart)

    def refutes(self, claim: Claim) -> bool:
        """Whether it fails at a point, or needs what the first point cannot be made to meet."""
        points = enumerate(x.fitted(claim) for x in self.own)
        return any(x.breaks(claim.goal) if x else not place for place, x in points)

    def solutions(
        self, claim: Claim, guesses: Mapping[str, float], symbols: Mapping[str, str]
    ) -> Iterator[str]:
        """The values of `UNKNOWN`, in LaTeX, with which it holds at each point.

        First come those that make it tight at one. `symbols` has the LaTeX of some atoms.
        """
        points = [*filter(None, (x.fitted(claim, is_open=True) for x in self.own))]

        def holds(size: float, name: str = "", exponent: float = 0) -> bool:
            for point in points:
                point.unknown = size * power(point.values.get((name,), nan), exponent)
            return not any(x.breaks(claim.goal) for x in points)

        shapes = [("", 0.0, ""), *((x, n, y % symbols[x]) for x in symbols for y, n in _POWERS)]
        for point in points[:_SOLVED_AT]:
            root = point.solution(claim.goal)
            for name, exponent, latex in shapes:
                size = root / (power(point.values.get((name,), nan), exponent) or nan)
                number = _as_latex(size)
                if (number in _PLAIN if name else number) and holds(size, name, exponent):
                    yield f"{number} {latex}".strip().removeprefix("1 ")
        yield from (x for x, size in guesses.items() if holds(size))

    def loose_atoms(self) -> int:
        """How many stand once in the link, and can break it with nothing to hold them back."""
        goal = self.printed.goal
        self.own[0].gap(conjuncts(goal)[0])
        once = [x for x, count in Counter(self.own[0].read).items() if count == 1]
        return sum(any(self._is_broken_by(x, y) for y in (_HUGE, -_HUGE, 1 / _HUGE)) for x in once)

    def _is_broken_by(self, atom: Key, value: float) -> bool:
        point = Point(0, self.own[0].values | {atom: value})
        point.legend, goal = self.own[0].legend, conjuncts(self.printed.goal)[0]
        conditions = (x for given in self.printed.given for x in point._conditions(given, ()))
        is_far = abs(point.gap(goal)) > 30 * abs(self.own[0].gap(goal))
        return is_far and point.breaks(goal) and all(point.meets(*x) for x in conditions)


def _atoms(claim: Claim) -> set[tuple[str, Type]]:
    legend = legend_of(claim)
    return {(legend.get(x.value, x.value), x.type) for x in claim.variables}


def _as_latex(value: float) -> str:
    """If it is a simple positive fraction, or such a multiple of a small square root."""
    for radicand in (1, 2, 3) if 1e-3 < value < 1e3 else ():
        size = value / sqrt(radicand)
        bottom = next((x for x in range(1, 17) if abs(size * x - round(size * x)) < 1e-6), 0)
        if bottom and (top := round(size * bottom)):
            root = rf"\sqrt{{{radicand}}}" * (radicand > 1)
            above = str(top) * (top > 1 or not root) + root
            return rf"\frac{{{above}}}{{{bottom}}}" if bottom > 1 else above
    return ""
