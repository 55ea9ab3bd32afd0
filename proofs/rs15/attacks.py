"""Instances of the slides' hypotheses, where sampling would miss them or could not be sure."""

from math import log, sqrt
from statistics import fmean
from typing import Any

from omd_verify.worstcase.models.draws import Draw
from omd_verify.worstcase.models.hints import Hints, Recipe
from omd_verify.worstcase.models.processes import CLASS_SIZE, difference_complexity
from omd_verify.worstcase.models.sampled_norms import Norm
from omd_verify.worstcase.models.values import Vector, coordinates, indices, vector

from ..instances import EUCLIDEAN, PISIER


def gradient_descent(d: float, n: float) -> Any:
    def play(t: float, z: Any) -> Vector:
        y = [0.0] * int(d)
        for k in indices(t - 1):
            y = [a - b / sqrt(n) for a, b in zip(y, coordinates(z(k), d), strict=True)]
            length = max(Norm(int(d), 1 / 2)(vector(y)), 1)
            y = [entry / length for entry in y]
        return vector(y)

    return lambda t: lambda z: play(t, z)


def signs(t: float) -> Any:
    """Outcome k has the binary digits of k as its signs."""
    return lambda k: lambda i: 1 if (k - 1) // 2 ** (t - 1) % 2 else -1


def independent_signs(draw: Draw) -> Any:
    return lambda t: lambda k: lambda i: draw[t, i].real() * signs(t)(k)(i)


def agree_before(t: float) -> Any:
    return lambda o: lambda r: (o // 1 - r // 1) % 2 ** (t - 1) == 0


def mean_given(t: float) -> Any:
    """Of two fair signs, when those before round t are known."""
    return lambda o: lambda X: fmean(X(k) for k in indices(4) if agree_before(t)(o)(k))


def largest_moment(m: float, Z: Vector) -> float:
    """No mean of the largest of n samples, over n^(1/p), is greater."""
    return max(map(abs, coordinates(Z, m)))


DESCENT = Recipe(gradient_descent)
# The unit ball of the dual norm has the diameter 2, and Psi is half the squared length.
EUCLIDEAN_BALL = Hints({"N": EUCLIDEAN, "R": sqrt(2)})
# Massart's bound on the Rademacher complexity of the sampled classes.
FINITE_CLASS = Hints({"D": sqrt(2 * log(CLASS_SIZE))}, note=f"a class of {CLASS_SIZE} functions")
ONE_FUNCTION = Hints(
    {
        "F": lambda f: lambda x: x(1),
        "B": lambda f: lambda x: 0.0,
        "A": lambda t: lambda x: lambda y: x(t)(1) if t >= 1 else 0.0,
    },
    note="a class of one function, with no offset",
)

TWO_SIGNS = {"n": 2, "P": mean_given(1)(1), "Z": Recipe(independent_signs)}
FILTERED = {**TWO_SIGNS, "d": 1, "Z": signs, "F": agree_before, "K": mean_given}

ATTACKS = {
    "orthogonality/every-law": Hints(TWO_SIGNS, effort=0.1),
    "massart-rossignol/every-law": Hints(TWO_SIGNS, effort=0.1),
    "expectation/every-law": Hints(FILTERED, effort=0.1),
    "self-normalised/every-law": Hints(
        {**FILTERED, **EUCLIDEAN_BALL.values, "u": 1 / 2, "y": 2}, effort=0.1
    ),
    "tail/every-law": Hints({**FILTERED, "u": 1 / 4}, effort=0.1),
    "orthogonality": Hints(
        {
            "n": Recipe(lambda draw: draw.choice(2, 3)),
            "m": Recipe(lambda n: 2**n),
            "w": Recipe(lambda m: lambda k: 1 / m),
            "Z": Recipe(independent_signs),
        },
        note="fixed vectors with fair signs",
    ),
    "pinelis": Hints(
        {
            "N": Recipe(lambda d, draw: Norm(int(d), draw.between(0.1, 0.5))),
            "D": Recipe(lambda N: sqrt(1 / N.inverse - 1) if N.dim > 1 else 1),
            "b": Recipe(lambda draw: lambda t: draw[t].between(0.1, 1)),
        }
    ),
    "tail": Hints({"n": 2, "m": 4, "u": Recipe(lambda draw: draw.between(0, 0.5))}),
    "tail/from-regret": Hints({"A": DESCENT}, note="with gradient descent as A"),
    "minimax": Hints(
        {"c": Recipe(lambda n: sqrt(n))}, {"A": DESCENT}, "with gradient descent as A"
    ),
    "symmetrisation": Hints(
        {"n": Recipe(lambda draw: draw.choice(1, 1, 2)), "c": Recipe(difference_complexity)},
        note=FINITE_CLASS.note,
    ),
    "adaptive/sharper": EUCLIDEAN_BALL,
    "adaptive/sharp": Hints({"C": 2.5}),
    **{
        f"self-normalised{variant}": Hints({**EUCLIDEAN_BALL.values, "u": 1 / 2})
        for variant in ("", "/symmetric", "/sharper", "/sharper-symmetric")
    },
    **dict.fromkeys(
        ["offset-lemma", "amplification", "amplification/from-expectation"], ONE_FUNCTION
    ),
    **dict.fromkeys(["growth", "growth/log"], FINITE_CLASS),
    # Davis's inequality, with the constant 3, for each member.
    "martingale-type": Hints(
        {**FINITE_CLASS.values, "C": 3 * CLASS_SIZE, "n": 1, "m": 2},
        note=FINITE_CLASS.note,
        effort=2,
    ),
    "reverse-holder": PISIER,
    "reverse-holder/corollary": Hints({"K": Recipe(largest_moment)}),
}
