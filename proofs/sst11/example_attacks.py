"""Worst-case searches against the examples of Section 7. They import their solvers late."""

from fractions import Fraction

import omd_verify
from omd_verify.audit.exhibits import Instance


def against_d(W: str, X: str, dim: int | str, bound: float, p: int | str = 2) -> Instance:
    """A martingale in W, which bounds D_p from below, against a claimed upper bound."""
    from omd_verify.worstcase.best_regulariser import regulariser_constant

    found = regulariser_constant(W, X, dim, p)
    ratio = found.lower and found.lower / bound
    return Instance(f"W = {W}, X = {X}, dimension {dim}", ratio, found.certificate)


def against_psi(r: str, conjugate: str) -> Instance:
    """The chord on which psi_r comes nearest to failing: the gap required over the gap found."""
    from omd_verify.spaces import psi, read_space
    from omd_verify.worstcase.convexity import worst_violation

    order = max(Fraction(r), Fraction(2))
    regulariser = psi(read_space(f"l{r}", 2))
    found = worst_violation(regulariser, f"l{r}", f"l{conjugate}", 2, str(order), effort=0.03)
    return Instance(f"the plane, r = {r}", 1 / found.modulus)


def against_lp_regret() -> Instance:
    """With r = 2 the regulariser is Euclidean. For two rounds on the line the step size is 1/2."""
    found = omd_verify.worst_regret("l2", "l2", 2, 1, "1/2", effort=0.05)
    return Instance("the line, r = 2, 2 rounds", found.lower / (4 * 2**0.5), found.certificate)
