"""Values in floating point, at many points at once. They only steer the search."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from ....kernel.binders import abstract, apply, substitute
from ....kernel.terms import ONE, REAL, RELATIONS, Term, conjunction, make, subterms, var
from ....prover.equations import roots
from ....prover.libraries import Functions, with_library
from ....prover.work import step
from ..shapes import head_of
from .shapes import OPTIMA, Interval, bounds_on, name_of

Array: TypeAlias = Any
Points: TypeAlias = Mapping[Term, Array]  # all of one shape
_SIZES = 1, 2, 0.5, 3, 0.25, 4, 1.5, 0.1, 10, 5, 0.75, 0.01, 30, 100
_EXTREMES = 1e3, 1e-3, 1e5, 1e-5  # for counterexamples, where points are many
_SHARES = 0.5, 0.25, 0.75, 0.1, 0.9, 0.4, 0.6, 0.01, 0.99
_LONGEST_SUM, _NOISE = 128, 1e-8
_NOUGHT = var("#0")  # at every point, so that they have a shape with no other variable


def _each(function: Callable[[float], float]) -> Callable[[Array], Array]:
    def at(x: float) -> float:
        try:
            return function(x)
        except (ValueError, OverflowError):
            return math.nan

    return np.vectorize(at, otypes=[float])


_gamma = _each(math.gamma)
_OWN: Functions = {"e": lambda: math.e, "pi": lambda: math.pi, "max": np.maximum, "min": np.minimum}
_OWN |= {"erfc": _each(math.erfc), "gamma": _gamma, "loggamma": _each(math.lgamma)}
_OWN |= {"factorial": lambda x: _gamma(x + 1), "pow": np.power, "div": np.divide}
_OWN |= {"binomial": lambda n, k: _gamma(n + 1) / _gamma(k + 1) / _gamma(n - k + 1)}
_OPERATIONS = with_library(np, _OWN, np.asarray)


def value(term: Term, points: Points, fineness: int = 1) -> Array:
    """It is nan where the term is undefined, or cannot be told."""
    with np.errstate(all="ignore"):
        return _Values(points, fineness).of(term) + np.zeros(np.shape(next(iter(points.values()))))


def margin(formula: Term, points: Points, fineness: int = 1) -> Array:
    """By how much it holds, for the size of its sides. It is negative where it fails."""
    if formula.op in ("and", "true"):
        parts = [
            margin(x, points, fineness) for x in formula.args if head_of(x).value != "Summable"
        ]
        return np.min([np.ones(np.shape(next(iter(points.values())))), *parts], axis=0)
    if formula.op not in (*RELATIONS, "integer") or formula.args[0].type != REAL:
        return np.full(np.shape(next(iter(points.values()))), math.nan)
    left, right = (value(formula.args[k], points, fineness) for k in (0, -1))
    with np.errstate(all="ignore"):
        if formula.op == "integer":
            return 0.5 - (left != np.round(left))
        gap = (right - left) / (abs(left) + abs(right) + 1e-3)
        gap = np.where(np.isinf(right - left), np.sign(right - left), gap)
    return {"l": gap, "g": -gap, "e": -abs(gap), "n": abs(gap)}[formula.op[0]]


def meets(formula: Term, points: Points) -> Array:
    """Where it is seen to hold."""
    if formula.op == "and":
        return np.all([meets(part, points) for part in formula.args], axis=0)
    return margin(formula, points) > (1e-13 if formula.op in ("lt", "gt", "ne") else -1e-13)


def fails(formula: Term, points: Points) -> bool:
    return bool(np.any(margin(formula, points) < -_NOISE))


class _Values:
    def __init__(self, points: Points, fineness: int) -> None:
        self.points, self.fineness, self.found = points, fineness, dict(points)

    def of(self, term: Term) -> Array:
        if term not in self.found:
            step(4 + np.size(next(iter(self.points.values()))) / 100)
            self.found[term] = self._new(term)
        return self.found[term]

    def _new(self, term: Term) -> Array:
        if term.op == "num":
            return np.float64(float(term.value) if term.value.height_bits() < 999 else math.nan)
        if term.op == "sum":
            low, high = (self._column(x) for x in term.args[1:])
            count = np.nan_to_num(high - low + 1).clip(0, _LONGEST_SUM).max(initial=0)
            index = low + np.arange(count)
            total = np.where(index <= high, self.at(term.args[0], index), 0).sum(axis=-1)
            return np.where((high - low)[..., 0] < _LONGEST_SUM, total, math.nan)
        if head_of(term).value == "series":  # its first terms, and an integral for the rest
            each, low = apply(term.args[1], x := var("#x")), term.args[2]
            f = abstract(x, each.args[1] if each.op == "if" else each)
            rest = self._atom("Integral", Interval(low + 63 + ONE / 2, None).members(x), f)
            return self.of(make("sum", f, low, low + 63)) + rest
        if name := name_of(term):
            return self._atom(name, *term.args[1:])
        is_known = term.op in _OPERATIONS
        return _OPERATIONS[term.op](*map(self.of, term.args)) if is_known else np.float64("nan")

    def _column(self, term: Term) -> Array:
        return (self.of(term) + np.zeros(np.shape(next(iter(self.points.values())))))[..., None]

    def _beside(self, xs: Array) -> tuple[Term, Points]:
        """With a new variable, along one more axis."""
        step(np.size(xs) / 50)
        x = var(f"#{len(self.points)}")
        return x, {y: np.broadcast_to(v[..., None], xs.shape) for y, v in self.points.items()} | {
            x: xs
        }

    def at(self, f: Term, xs: Array) -> Array:
        x, points = self._beside(xs)
        return value(apply(f, x), points, self.fineness)

    def _spread(self, members: Term, u: Array) -> tuple[Array, Array]:
        """Points of the range, which crowd to its ends as u grows, and their rates in u."""
        ends = Interval.of(x := var("#x"), apply(members, x))
        low, high = (self._column(end) if end else None for end in ends)
        if low is not None and high is not None:
            width = np.maximum(high - low, 0)
            near = width / (1 + np.exp(abs(u)))
            return np.where(u < 0, low + near, high - near), near / (1 + np.exp(-abs(u)))
        if low is None and high is None:
            return self._column(_NOUGHT) + np.sinh(u), np.cosh(u)
        return (low + np.exp(u), np.exp(u)) if high is None else (high - np.exp(-u), np.exp(-u))

    def _atom(self, name: str, *args: Term) -> Array:
        first, f = args[0], args[-1]
        if name in OPTIMA:
            point, best = self.optimum(first, f, OPTIMA[name][0])
            return point if name.startswith("Arg") else best
        if name == "Integral":
            t, width = np.linspace(-3.7, 3.7, 40 * self.fineness + 41, retstep=True)
            xs, rate = self._spread(first, 2 * np.sinh(t))
            terms = np.where(rate > 0, self.at(f, xs) * rate * 2 * np.cosh(t) * width, 0)
            return np.where(np.isfinite(terms) | (abs(t) < 1.5), terms, 0).sum(axis=-1)
        if name == "Derivative":
            at = self._column(apply(first, var("#x")).args[1])
            h = (abs(at) + 0.01) / 300 / self.fineness
            return self.at(f, at + h * np.array([-2, -1, 1, 2])) @ [1, -8, 8, -1] / (12 * h[..., 0])
        if name == "LimitAt":
            return self.at(f, self._column(first) + 1e-2**self.fineness / 100)[..., 0]
        far = self.of(args[1]) * np.array([6.0 + 5 * self.fineness])
        return self.at(f, self._spread(first, far)[0])[..., 0]

    def optimum(self, members: Term, f: Term, sign: int) -> tuple[Array, Array]:
        """The best of a grid, which closes in on it."""
        is_whole = any(part.op == "integer" for part in subterms(members))
        u = 30 * np.linspace(-1, 1, 41 + 20 * self.fineness) ** 3
        width: Array = 1
        for _ in range(4 + self.fineness):
            xs = self._spread(members, u)[0]
            x, points = self._beside(np.round(xs) if is_whole else xs)
            values = sign * value(apply(f, x), points, self.fineness)
            inside = margin(apply(members, x), points) >= 0
            values = np.where(inside & ~np.isnan(values), values, -np.inf)
            place = values.argmax(axis=-1)[..., None]
            centre = np.take_along_axis(u + 0 * xs, place, -1)
            width = (width / 6) if np.ndim(u) > 1 else 0.1 + abs(centre) ** (2 / 3) / 3
            u = (centre + width * np.linspace(-1, 1, 13)).clip(-30, 30)
        point, best = (np.take_along_axis(x, place, -1)[..., 0] for x in (points[x], values))
        return point, np.where(best > -np.inf, sign * best, math.nan)


def optimum(members: Term, f: Term, points: Points) -> tuple[Array, Array]:
    """Where f is greatest, and its value there."""
    with np.errstate(all="ignore"):
        return _Values(points, 2).optimum(members, f, 1)


def solved(conditions: Sequence[Term]) -> dict[Term, Term]:
    """For each equation, a formula in the free variables for one of its own."""
    found: dict[Term, Term] = {}
    for link in (substitute(link, found) for link in conditions if link.op == "eq"):
        named = [part for part in (*link.args, *subterms(link)) if part.op == "var"]
        named.sort(
            key=lambda x: (
                x not in link.args,
                sum(x in c.variables for c in conditions if c.op != "ne"),
            )
        )
        ways = ((x, root) for x in named for root, _ in roots(link.args[0] - link.args[1], x))
        if link.args[0].type == REAL and (way := next(ways, None)):
            found = {x: substitute(old, dict([way])) for x, old in found.items()} | dict([way])
    return found


def sampled(conditions: Sequence[Term], variables: Sequence[Term], count: int) -> Points:
    """Up to so many points with simple coordinates, at which the conditions hold."""
    formulas, random = solved(conditions), np.random.default_rng(count)
    whole, size = conjunction(*conditions), 6 * count
    points: dict[Term, Array] = {_NOUGHT: np.zeros(size)}
    endless = np.full(size, np.inf)

    def drawn(choices: Sequence[float]) -> Array:  # the earlier points get the simpler ones
        reach = np.minimum(len(choices), 1 + np.arange(size) // 2)
        return np.array(choices)[(random.random(size) * reach).astype(int)]

    for x in (x for x in variables if x not in formulas):
        known = [b for b in bounds_on(x, whole) if b.value.variables <= points.keys()]
        lows, highs = ([value(b.value, points) for b in known if b.is_upper == k] for k in (0, 1))
        low, high = np.max([-endless, *lows], axis=0), np.min([endless, *highs], axis=0)
        is_whole = make("integer", x) in conditions
        far, sign = drawn(_SIZES + _EXTREMES * (count > 50)), drawn((1, -1))
        far = np.ceil(far) if is_whole else far
        with np.errstate(all="ignore"):
            xs = np.where(low > -np.inf, low + far, np.minimum(high - far, sign * far))
            xs = np.where(high - low < np.inf, low + (high - low) * drawn(_SHARES), xs)
        for bound in (b for b in known if b.is_closed):
            xs = np.where(random.random(size) < 0.15, value(bound.value, points), xs)
        xs = np.where((random.random(size) < 0.08) & (low < 0) & (high > 0), 0, xs)
        points[x] = np.round(xs) if is_whole else xs
    points |= {x: value(formula, points) for x, formula in formulas.items()}
    kept = np.flatnonzero(meets(whole, points))
    kept = kept[np.linspace(0, len(kept) - 1, min(count, len(kept))).astype(int)]
    return {x: xs[kept] for x, xs in points.items()}
