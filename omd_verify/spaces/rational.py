"""Between floats and the kernel's rationals, and linear programs in exact arithmetic."""

from collections.abc import Sequence

import numpy as np
from flint import fmpq

from ..kernel.errors import Rejected
from ..kernel.worstcase.exact import ZERO, Vector, minus, times
from ..kernel.worstcase.norms import Norm
from ..kernel.worstcase.polytopes import Point, vertices
from .solver import Array


def to_exact(vector: Array, digits: int = 12) -> tuple[fmpq, ...]:
    scale = 10**digits
    return tuple([fmpq(round(entry * scale), scale) for entry in vector.tolist()])


def to_columns(vectors: Sequence[Vector]) -> Array:
    return np.array([[float(entry) for entry in vector] for vector in vectors]).T


def to_json(vector: Vector) -> list[str]:
    return [str(entry) for entry in vector]


def corners(ball: Norm) -> list[Point] | None:
    """The vertices, if the ball is a polytope with few enough to list."""
    try:
        return vertices(ball)
    except Rejected:
        return None


def linear_program(gains: Vector, rows: Sequence[Vector]) -> tuple[list[fmpq], list[fmpq]]:
    """Maximise <gains, y> over y >= 0 with <row, y> <= 1 for each row, which must be bounded.

    Gives the solution, and the multipliers of the rows. This is the simplex method.
    """
    width, height = len(gains), len(rows)
    table = [[*row, fmpq(1)] for row in rows] + [[*times(-1, gains), ZERO]]
    outside, basis = list(range(width)), list(range(width, width + height))
    stalled = False
    while rising := [j for j in range(width) if table[-1][j] < 0]:
        # Bland's rule cannot cycle, and the steepest column is quicker.
        j = min(rising, key=outside.__getitem__ if stalled else table[-1].__getitem__)
        limits = [(r[-1] / r[j], basis[i], i) for i, r in enumerate(table[:-1]) if r[j] > 0]
        distance, _, i = min(limits)
        stalled, pivot = distance == 0, table[i][j]
        table[i][j] = fmpq(1)
        table[i] = list(times(1 / pivot, table[i]))
        for k, row in enumerate(table):
            if k != i and (factor := row[j]):
                row[j] = ZERO
                table[k] = list(minus(row, times(factor, table[i])))
        outside[j], basis[i] = basis[i], outside[j]
    primal = {name: row[-1] for name, row in zip(basis, table, strict=False)}
    dual = dict(zip(outside, table[-1], strict=False))
    solution = [primal.get(j, ZERO) for j in range(width)]
    return solution, [dual.get(width + i, ZERO) for i in range(height)]
