"""The dual of the semidefinite program for gradient descent on the Euclidean unit ball.

Round t involves four vectors of length at most 1: the comparator u, the play w, the loss z and
the next play w'. With a potential P_t = a_t |w|^2 + b_t <u, w>, the certificate shows

    <w - u, z> + P_(t+1) - P_t + sum_c m_c <w - eta z - w', w' - c> <= sum_v d_v |v|^2

as quadratic forms, with m, d >= 0. Each m_c term is >= 0, since w' is a projection and c is in
the ball. P_1 = 0 since w_1 = 0, and P_(n+1) is taken as 0. So the regret is at most the sum of
all the d_v, in every dimension.
"""

from collections.abc import Sequence
from typing import Any

from flint import arb, fmpq

from ..errors import require
from .exact import ONE, ZERO, minus, read_vector, times

Product = tuple[Sequence[Any], Sequence[Any]]  # <x, y>, in the coordinates (u, w, z, w')
_U, _W, _Z, _NEXT = (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)
PROJECTIONS = 6


def products(step: Any, first: bool) -> list[Product]:
    """The terms whose weights are 1, -a_t, -b_t, a_(t+1), b_(t+1), and then the m_c."""
    w = times(0, _W) if first else _W
    normal = minus(minus(w, times(step, _Z)), _NEXT)
    projections = [(normal, minus(_NEXT, times(s, c))) for c in (_U, w, _Z) for s in (1, -1)]
    return [(minus(w, _U), _Z), (w, w), (_U, w), (_NEXT, _NEXT), (_U, _NEXT), *projections]


def _positive_definite(matrix: list[list[arb]]) -> bool:
    while matrix:
        (pivot, *top), *rest = matrix
        if not pivot > 0:
            return False
        matrix = [list(minus(row[1:], times(row[0] / pivot, top))) for row in rest]
    return True


def regret_bound(steps: Sequence[arb], data: Any) -> fmpq:
    """Each round of `data` lists a_t, b_t, the m_c and the d_v."""
    rounds = [read_vector(entry, 2 + PROJECTIONS + 4) for entry in data]
    total = ZERO
    for t, (step, (a, b, *multipliers)) in enumerate(zip(steps, rounds, strict=True)):
        require(min(multipliers) >= 0, "a multiplier is negative")
        following = rounds[t + 1][:2] if t + 1 < len(rounds) else (ZERO, ZERO)
        weights = [ONE, -a, -b, *following, *multipliers[:PROJECTIONS]]
        diagonal = multipliers[PROJECTIONS:]
        slack = [[arb(diagonal[i] if i == j else 0) for j in range(4)] for i in range(4)]
        for weight, (x, y) in zip(weights, products(step, t == 0), strict=True):
            for i, left in enumerate(x):
                for j, right in enumerate(y):
                    half = arb(weight) * left * right / 2
                    slack[i][j] -= half
                    slack[j][i] -= half
        require(_positive_definite(slack), f"the potentials fail in round {t + 1}")
        total += sum(diagonal)
    return total
