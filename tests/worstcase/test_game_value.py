from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from omd_verify import InputError, game_value


def test_the_line():
    values = [game_value("l1", "linf", 1, n) for n in range(1, 7)]
    expected = [Fraction(v) for v in ("1", "1", "3/2", "3/2", "15/8", "15/8")]
    assert [v.lower for v in values] == [v.upper for v in values] == expected
    assert values[-1].at_most("15/8").verdict == "proved"
    assert values[-1].at_most("0.99*15/8").verdict == "refuted"


def test_against_plain_induction_with_no_symmetry():
    moves, rounds = np.array(list(product((-1, 1), repeat=3))), 4

    @cache
    def value(state, t):
        if t == rounds:
            return max(map(abs, state))
        later = [value(tuple(state + move), t + 1) for move in moves]
        rows = np.block([[moves, -moves, -np.ones((8, 1))], [np.ones((1, 6)), 0]])
        return linprog([0] * 6 + [1], rows, [*-np.array(later), 1]).fun

    found = game_value("l1", "linf", 3, rounds)
    assert found.lower == found.upper
    assert float(found.lower) == pytest.approx(value((0, 0, 0), 0))
    assert game_value("hull([1,0,0],[0,1,0],[0,0,1])", "linf", 3, rounds).upper == found.upper


@pytest.mark.parametrize(
    ("W", "X", "dim"),
    [
        ("l1", "linf", 4),
        ("linf", "l1", 3),
        ("l1+linf", "hull([1,0],[1,3],[2,2])", 2),
        ("infconv(l1,3/2*linf)", "l1+2*linf", 2),
        ("group(1,inf)", "group(inf,1)", "2x2"),
    ],
)
def test_polytopes_are_exact_and_within_twice_the_rademacher_complexity(W, X, dim):
    found = game_value(W, X, dim, 4)
    assert found.lower == found.upper
    assert found.rademacher_lower == found.rademacher_upper
    assert found.rademacher_upper <= found.lower <= 2 * found.rademacher_lower


def test_round_balls():
    hilbert = game_value("l2", "l2", 2, 9)
    assert hilbert.lower == hilbert.upper == 3
    solved = game_value("l2", "linf", 2, 2)
    assert [float(solved.lower), float(solved.upper)] == pytest.approx([2, 2], abs=1e-6)
    inner = game_value("l1", "l2", 2, 4)
    assert 1.75 < inner.lower <= inner.upper <= 2


def test_an_interrupt_leaves_true_bounds():
    def interrupt(share, best):
        raise KeyboardInterrupt

    cut = game_value("l1", "linf", 3, 6, progress=interrupt)
    assert cut.stopped and 0 < cut.lower < game_value("l1", "linf", 3, 6).lower < cut.upper


@pytest.mark.parametrize(("dim", "rounds"), [(40, 2), (8, 100), (1, 10**9)])
def test_a_game_that_cannot_fit_is_refused(dim, rounds):
    with pytest.raises(InputError, match="limit of"):
        game_value("l1", "linf", dim, rounds)
