"""The best C in regret <= C R (sqrt(V_n) + 1), for mirror descent with the adaptive step.

The learner is gradient descent on [-1, 1] from 0, where R^2 = 2, and the adversary hovers.
"""

from typing import Any

from ..kernel.worstcase import regret as kernel
from ..kernel.worstcase.bounds import AtMost
from .certified import Certified, Formula, certify, read_formula
from .regret import worst_regret

ROUNDS = 10_284  # 10,000 rounds of hovering, and the crossing


def _question(rounds: int) -> dict[str, Any]:
    line = ["lp", "2"]
    game = {"W": line, "X": line, "shape": [1, 1], "rounds": rounds, "relative": True}
    return {**game, "regulariser": line, "step": {"adaptive": "2"}, "lazy": False}


def adaptive_claim(constant: Formula, rounds: int = ROUNDS) -> AtMost:
    """The statement that `adaptive_constant(rounds).at_most(constant)` decides."""
    return AtMost(kernel.quantity(_question(rounds)), read_formula(constant, "the constant"))


def adaptive_constant(rounds: int = ROUNDS) -> Certified:
    """A lower bound on C, from the structured adversary alone."""
    found = worst_regret("l2", "l2", rounds, 1, "adaptive", effort=1e-9).certificate
    assert found is not None
    return Certified(**certify("regret", kernel.measure, _question(rounds), found["evidence"]))
