"""Updates, regularisers and uniform convexity."""

from fractions import Fraction

import numpy as np
import pytest

from omd_verify.kernel.certificate import check
from omd_verify.spaces import (
    Entropy,
    Power,
    Simplex,
    adaptive_steps,
    play,
    psi,
    read_pair,
    read_space,
    regulariser_for,
)
from omd_verify.worstcase.best_regulariser import best_regulariser, regulariser_constant
from omd_verify.worstcase.convexity import worst_violation

LOSSES = np.random.default_rng(0).normal(size=(4, 4, 2))
STEPS = np.full(4, 0.7)


@pytest.mark.parametrize("update", ["proximal", "lazy"])
@pytest.mark.parametrize(
    ("W", "norm"),
    [("l2", "l2"), ("l1", "l2"), ("linf", "l2"), ("l3/2", "l3/2"), ("l3", "l3"), ("S3/2", "S3/2")],
)
def test_closed_form_steps_match_cvxpy(W, norm, update):
    W, norm = read_pair(W, norm, "2x2")
    assert psi(norm).closed_form(W)
    plays = play(W, psi(norm), LOSSES, STEPS, update)
    assert plays == pytest.approx(play(W, psi(norm), LOSSES, STEPS, update, True), abs=2e-3)


def test_the_entropy_gives_multiplicative_weights():
    weights = np.exp(-0.7 * LOSSES[:3].sum(0))
    for use_solver in (False, True):
        plays = play(Simplex(4), Entropy(), LOSSES, STEPS, use_solver=use_solver)
        assert plays[3] == pytest.approx(weights / weights.sum(0), abs=1e-3)


def test_the_two_forms_of_the_update_agree_and_dual_averaging_differs():
    W, norm = read_pair("l1", "l3/2", "2x2")
    proximal, projected, lazy = (
        play(W, psi(norm), 3 * LOSSES, STEPS, update)
        for update in ("proximal", "projected", "lazy")
    )
    assert proximal == pytest.approx(projected, abs=1e-3)
    assert proximal != pytest.approx(lazy, abs=1e-2)


def test_the_adaptive_step():
    assert adaptive_steps(np.array([0.1, 0, 99.99**0.5]), 2) == pytest.approx([2, 2, 2 / 10.1])


@pytest.mark.parametrize(
    ("W", "X", "dim"),
    [
        ("l1", "linf", 16),
        ("S1", "Sinf", "2x3"),
        ("group(2,1)", "linf", "2x12"),
        ("elastic", "l2", 3),
        ("max", "l1", "2x2"),
        ("hull([1,0],[1,1],[0,9])", "l3", 2),
        ("infconv(l1,3*l2)", "linf", 3),
    ],
)
def test_each_family_has_a_uniformly_convex_regulariser(W, X, dim):
    W, X = read_pair(W, X, dim)
    regulariser, largest = regulariser_for(W, X)
    assert worst_violation(regulariser, W, X, effort=0.05).modulus >= 1 - 1e-3
    corners = W.support(np.random.default_rng(0).normal(size=(W.dim, 8)))[1]
    assert regulariser.value(corners).max() <= largest * (1 + 1e-4)
    assert np.abs(W.norm(play(W, regulariser, np.ones((2, W.dim, 1)), STEPS)[1])) <= 1 + 1e-5


@pytest.mark.parametrize(
    ("norm", "factor", "power", "X"),
    [
        ("l2", "1/2", 2, "l2"),
        ("l3/2", "1", 2, "l3"),
        ("l3", "2/3", 3, "l3/2"),
        ("S3/2", "1", 2, "S3"),
    ],
)
def test_a_sharp_factor_stands_and_one_percent_less_is_refuted(norm, factor, power, X):
    space, verdicts = read_space(norm, "2x2"), []
    for share in (1, Fraction(99, 100)):
        regulariser = Power(space, share * Fraction(factor), Fraction(power))
        verdicts.append(worst_violation(regulariser, norm, X, q=power).at_most(0).verdict)
    assert verdicts == ["undecided", "refuted"]


def test_the_entropy_with_the_wrong_sign_is_refuted_by_an_exact_chord():
    found = worst_violation(Entropy(Fraction(-1)), "l1", "linf", 3, effort=0.02)
    assert float(found.lower) == pytest.approx(np.log(2) + 1 / 2)
    assert sum(found.witness["u"]) == 1 and found.witness["a"] == Fraction(1, 2)
    assert check(found.at_most(0).certificate).verdict == "refuted"
    assert worst_violation(Entropy(), "l1", "linf", 3, effort=0.05).lower <= 0


@pytest.mark.parametrize(
    ("W", "X", "dim", "p", "D"),
    [
        ("l2", "l2", 1, 2, 0.5**0.5),
        ("l2", "l2", 1, "5/4", 1.6**0.2),
        ("l2", "l2", 2, 2, 0.5**0.5),
        ("l1", "linf", 2, 2, 1),
        ("3*linf", "l1", 2, 2, 1 / 3),
    ],
)
def test_the_best_regulariser_on_a_grid(W, X, dim, p, D):
    found = best_regulariser(W, X, dim, p, grid=4)
    assert float(found.lower) == pytest.approx(D, rel=1e-6)
    assert max(found.values.values()) ** (1 - 1 / float(Fraction(p))) == pytest.approx(D, rel=1e-5)
    assert found.upper is None if p != 2 else float(found.upper) == pytest.approx(D)


@pytest.mark.parametrize(
    ("W", "X", "dim", "D"), [("l1", "linf", 8, 2**0.5), ("l4", "l1", 4, 1), ("l3", "l3", 3, None)]
)
def test_martingales_bound_the_constant_in_any_dimension(W, X, dim, D):
    found = regulariser_constant(W, X, dim)
    assert found.lower <= found.upper
    assert float(found.lower) == pytest.approx(D or 3 ** (1 / 3) / 2**0.5, rel=1e-5)
