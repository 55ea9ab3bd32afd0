"""Worst-case searches against the bounds on regret and value. They import their solvers late."""

from fractions import Fraction

import omd_verify
from omd_verify.audit.exhibits import Instance


def against_descent(rounds: int, step: str, total: float) -> Instance:
    """Gradient descent on the Euclidean disc, against a claimed bound on its total regret."""
    found = omd_verify.worst_regret("l2", "l2", rounds, 2, step, effort=0.05)
    text = f"the Euclidean disc, {rounds} rounds, step {step}"
    return Instance(text, found.lower / total, found.certificate)


def against_value(total: float) -> Instance:
    """One round on the line, where the value is 1, against a claimed bound on it."""
    found = omd_verify.game_value("l2", "l2", 1, 1)
    return Instance("the line, 1 round", found.lower / total, found.certificate)


def against_rademacher() -> Instance:
    """The value, against twice the sequential Rademacher complexity."""
    found = omd_verify.game_value("l1", "linf", 2, 3)
    ratio = found.lower / (2 * found.rademacher_upper)
    return Instance("W = l1, X = linf, dimension 2, 3 rounds", ratio, found.certificate)


def against_adaptive(constant: str, rounds: int = 2000) -> Instance:
    from omd_verify.worstcase.adaptive import adaptive_constant

    found = adaptive_constant(rounds)
    text = f"a hovering adversary on the line, {rounds} rounds"
    return Instance(text, found.lower and found.lower / Fraction(constant), found.certificate)
