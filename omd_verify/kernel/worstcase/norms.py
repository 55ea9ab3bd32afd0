"""Norms on matrices of a given shape, with rational bounds on their values.

A vector lists a matrix row by row. The family is closed under duality. Where a norm is an
infimum, an upper bound needs a *hint*: a feasible point of that infimum. A lower bound then comes
from pairing with a vector whose dual norm is bounded above. A bad hint only weakens a bound.

An exponent p is held as 1/p, so that infinity is 0 and the dual exponent is 1 - 1/p.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from flint import arb, fmpq, fmpq_mat

from ..codec import decode_number
from ..errors import Rejected, require
from .exact import (
    HALF,
    ONE,
    ZERO,
    Rounding,
    Vector,
    dot,
    down,
    minus,
    mixture,
    power,
    read_count,
    read_vector,
    up,
)

Shape: TypeAlias = tuple[int, int]
MAX_DIM = 4096
MAX_EXPONENT = 10**6


def lp(values: Vector, inverse: fmpq, rounding: Rounding) -> fmpq:
    sizes = [abs(value) for value in values if value]
    if len(sizes) <= 1 or inverse == 1:
        return sum(sizes, ZERO)
    if inverse == 0:
        return max(sizes)
    if inverse == HALF:
        return rounding(arb(dot(sizes, sizes)).sqrt())
    p = 1 / inverse
    return rounding(sum([power(size, p) for size in sizes], arb(0)) ** arb(inverse))


def exponent_text(inverse: fmpq) -> str:
    return str(1 / inverse) if inverse else "inf"


def _rows(vector: Vector, width: int) -> list[Vector]:
    return [vector[start : start + width] for start in range(0, len(vector), width)]


@dataclass(frozen=True)
class Norm:
    shape: Shape

    @property
    def dim(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def dual(self) -> Norm:
        raise NotImplementedError

    def above(self, vector: Vector, hint: Any) -> fmpq:
        raise NotImplementedError

    def below(self, vector: Vector, hint: Any) -> fmpq:
        if not any(vector):
            return ZERO
        partner = read_vector(hint[0], self.dim)
        return abs(dot(partner, vector)) / self.dual.above(partner, hint[1])

    def member(self, data: Any) -> tuple[fmpq, ...]:
        """A point of the unit ball, read from `[vector, hint]`."""
        vector = read_vector(data[0], self.dim)
        require(self.above(vector, data[1]) <= 1, f"a point is not shown to lie in {self}")
        return vector


class Explicit(Norm):
    """A norm with a formula, which needs no hint."""

    def value(self, vector: Vector, rounding: Rounding) -> fmpq:
        raise NotImplementedError

    def above(self, vector: Vector, hint: Any) -> fmpq:
        return self.value(vector, up)

    def below(self, vector: Vector, hint: Any) -> fmpq:
        return self.value(vector, down)


@dataclass(frozen=True)
class Lp(Explicit):
    inverse: fmpq

    @cached_property
    def dual(self) -> Lp:
        return Lp(self.shape, 1 - self.inverse)

    def value(self, vector: Vector, rounding: Rounding) -> fmpq:
        return lp(vector, self.inverse, rounding)

    def __str__(self) -> str:
        return f"l{exponent_text(self.inverse)}"


@dataclass(frozen=True)
class Schatten(Explicit):
    """The l_p norm of the singular values."""

    inverse: fmpq

    @cached_property
    def dual(self) -> Schatten:
        return Schatten(self.shape, 1 - self.inverse)

    def value(self, vector: Vector, rounding: Rounding) -> fmpq:
        matrix = fmpq_mat(*self.shape, list(vector))
        tall = self.shape[0] > self.shape[1]
        gram = matrix.transpose() * matrix if tall else matrix * matrix.transpose()
        singular = []
        eigenvalues: list[Any] = gram.charpoly().numer().complex_roots()
        for root, count in eigenvalues:
            singular += [rounding(power(max(rounding(root.real), ZERO), HALF))] * count
        return lp(singular, self.inverse, rounding)

    def __str__(self) -> str:
        return f"S{exponent_text(self.inverse)}"


@dataclass(frozen=True)
class Group(Explicit):
    """The outer norm of the inner norms of the columns."""

    inner: fmpq
    outer: fmpq

    @cached_property
    def dual(self) -> Group:
        return Group(self.shape, 1 - self.inner, 1 - self.outer)

    def value(self, vector: Vector, rounding: Rounding) -> fmpq:
        width = self.shape[1]
        columns = [lp(vector[j::width], self.inner, rounding) for j in range(width)]
        return lp(columns, self.outer, rounding)

    def __str__(self) -> str:
        return f"group({exponent_text(self.inner)}, {exponent_text(self.outer)})"


@dataclass(frozen=True)
class Hull(Norm):
    """The least l_p norm of coefficients that combine the points into the vector.

    At p = 1 the ball is their absolute convex hull. The hint is approximate coefficients.
    """

    points: tuple[Vector, ...]
    inverse: fmpq = ONE

    @cached_property
    def dual(self) -> Slabs:
        return Slabs(self.shape, self.points, 1 - self.inverse)

    @cached_property
    def coordinates(self) -> list[Vector]:
        """Row i gives the i-th coefficient of one exact representation of a vector."""
        points = fmpq_mat([list(point) for point in self.points])
        return list((points * (points.transpose() * points).inv()).tolist())

    def above(self, vector: Vector, hint: Any) -> fmpq:
        weights = read_vector(hint, len(self.points))
        rest = minus(vector, mixture(weights, self.points))
        exact = [a + dot(row, rest) for a, row in zip(weights, self.coordinates, strict=True)]
        return lp(exact, self.inverse, up)

    def __str__(self) -> str:
        points = ", ".join(f"[{', '.join(map(str, point))}]" for point in self.points)
        exponent = "" if self.inverse == 1 else f", {exponent_text(self.inverse)}"
        return f"hull({points}{exponent})"


@dataclass(frozen=True)
class Slabs(Explicit):
    """The l_p norm of the inner products with the points."""

    points: tuple[Vector, ...]
    inverse: fmpq = ZERO

    @cached_property
    def dual(self) -> Hull:
        return Hull(self.shape, self.points, 1 - self.inverse)

    def value(self, vector: Vector, rounding: Rounding) -> fmpq:
        return lp([dot(point, vector) for point in self.points], self.inverse, rounding)

    def __str__(self) -> str:
        return f"dual({self.dual})"


class MaxNorm(Norm):
    """The least product of the longest rows of U and V with UV' = the matrix. Hint: [U, V]."""

    @cached_property
    def dual(self) -> MaxDual:
        return MaxDual(self.shape)

    def above(self, vector: Vector, hint: Any) -> fmpq:
        rank = sum(self.shape)
        left = _rows(read_vector(hint[0], self.shape[0] * rank), rank)
        right = _rows(read_vector(hint[1], self.shape[1] * rank), rank)
        rest = minus(vector, [dot(u, v) for u in left for v in right])
        longest = [max(lp(row, HALF, up) for row in factor) for factor in (left, right)]
        return longest[0] * longest[1] + lp(rest, HALF, up)  # the Frobenius norm is larger

    def __str__(self) -> str:
        return "max"


class MaxDual(Norm):
    """The least |a| |b| ||A||_op with diag(a) A diag(b) = the matrix. Hint: [a, b]."""

    @cached_property
    def dual(self) -> MaxNorm:
        return MaxNorm(self.shape)

    def above(self, vector: Vector, hint: Any) -> fmpq:
        left, right = read_vector(hint[0], self.shape[0]), read_vector(hint[1], self.shape[1])
        scales = [a * b for a in left for b in right]
        middle = [entry / scale for entry, scale in zip(vector, scales, strict=True)]
        operator = Schatten(self.shape, ZERO).value(middle, up)
        return lp(left, HALF, up) * lp(right, HALF, up) * operator

    def __str__(self) -> str:
        return "dual(max)"


@dataclass(frozen=True)
class Scaled(Norm):
    factor: fmpq
    base: Norm

    @cached_property
    def dual(self) -> Scaled:
        return Scaled(self.shape, 1 / self.factor, self.base.dual)

    def above(self, vector: Vector, hint: Any) -> fmpq:
        return self.factor * self.base.above(vector, hint)

    def below(self, vector: Vector, hint: Any) -> fmpq:
        return self.factor * self.base.below(vector, hint)

    def __str__(self) -> str:
        return f"{self.factor}*{self.base}"


@dataclass(frozen=True)
class Joined(Norm):
    """The l_p norm of (first(v), second(v)): at p = 1, their sum. Hint: one for each."""

    first: Norm
    second: Norm
    inverse: fmpq = ONE

    @cached_property
    def dual(self) -> Split:
        return Split(self.shape, self.first.dual, self.second.dual, 1 - self.inverse)

    def above(self, vector: Vector, hint: Any) -> fmpq:
        parts = [self.first.above(vector, hint[0]), self.second.above(vector, hint[1])]
        return lp(parts, self.inverse, up)

    def below(self, vector: Vector, hint: Any) -> fmpq:
        parts = [self.first.below(vector, hint[0]), self.second.below(vector, hint[1])]
        return lp(parts, self.inverse, down)

    def __str__(self) -> str:
        exponent = "" if self.inverse == 1 else f", {exponent_text(self.inverse)}"
        return f"sum({self.first}, {self.second}{exponent})"


@dataclass(frozen=True)
class Split(Norm):
    """The least l_p norm of (first(u), second(v - u)). Hint: one for each, then u."""

    first: Norm
    second: Norm
    inverse: fmpq = ONE

    @cached_property
    def dual(self) -> Joined:
        return Joined(self.shape, self.first.dual, self.second.dual, 1 - self.inverse)

    def above(self, vector: Vector, hint: Any) -> fmpq:
        part = read_vector(hint[2], self.dim)
        parts = [self.first.above(part, hint[0]), self.second.above(minus(vector, part), hint[1])]
        return lp(parts, self.inverse, up)

    def __str__(self) -> str:
        exponent = "" if self.inverse == 1 else f", {exponent_text(self.inverse)}"
        return f"infconv({self.first}, {self.second}{exponent})"


def read_shape(data: Any) -> Shape:
    rows = read_count(data[0], 1, MAX_DIM)
    return rows, read_count(data[1], 1, MAX_DIM // rows)


def shape_text(shape: Shape) -> str:
    return str(shape[0]) if shape[1] == 1 else f"{shape[0]}x{shape[1]}"


def _read_exponent(text: Any) -> fmpq:
    if text == "inf":
        return ZERO
    p = decode_number(text)
    require(1 <= p <= MAX_EXPONENT, f"an exponent must be inf, or from 1 to {MAX_EXPONENT}")
    return 1 / p


def read_norm(data: Any, shape: Shape) -> Norm:
    match data:
        case ["lp", p]:
            return Lp(shape, _read_exponent(p))
        case ["schatten", p]:
            return Schatten(shape, _read_exponent(p))
        case ["group", inner, outer]:
            return Group(shape, _read_exponent(inner), _read_exponent(outer))
        case ["hull", list(rows), p]:
            points = tuple(read_vector(row, shape[0] * shape[1]) for row in rows)
            spans = points and fmpq_mat(list(map(list, points))).rank() == len(points[0])
            require(spans, "the points of a hull must span the space")
            return Hull(shape, points, _read_exponent(p))
        case ["max"]:
            return MaxNorm(shape)
        case ["dual", base]:
            return read_norm(base, shape).dual
        case ["scaled", factor, base]:
            require(decode_number(factor) > 0, "a norm's factor must be positive")
            return Scaled(shape, decode_number(factor), read_norm(base, shape))
        case [("sum" | "infconv") as kind, first, second, p]:
            parts = read_norm(first, shape), read_norm(second, shape)
            return (Joined if kind == "sum" else Split)(shape, *parts, _read_exponent(p))
    raise Rejected("this is not a norm")
