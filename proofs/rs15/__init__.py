"""The slides' results, in their own order. Their claims are in the files beside this one."""

from omd_verify import Paper

from .attacks import ATTACKS
from .printed import AS_PRINTED, FAULTS

paper = Paper(
    "rs15",
    "On Equivalence of Martingale Tail Bounds and Deterministic Regret Inequalities",
    authors="Rakhlin, slides of 16 December 2015, joint work with Sridharan",
    note="We audit a text transcription, not the slides' images or the paper behind them, "
    "so a fault may be the transcription's. Laws are finitely supported, except in the variants "
    "for every law. Statements about vectors are checked in every finite dimension.",
    timeout=60,
    scripts=True,
    attacks=ATTACKS,
    as_printed=AS_PRINTED,
    faults=FAULTS,
)
result = paper.result

result("orthogonality", "Orthogonality", "Second moments add in a Hilbert space")
result("pinelis", "Pinelis's inequality", "The tail bound in 2-smooth spaces")
result("gradient-descent", "Inequality (1)", "Gradient descent has regret at most √n on the ball")
result("tail", "Inequality (2)", "Regret gives a tail bound", uses=["gradient-descent"])
result("expectation", "Inequality (3)", "The mean norm is at most c √n", uses=["tail"])
result("minimax", "The minimax step", "The expectation gives a strategy", uses=["expectation"])
result("adaptive", "The adaptive lemma", "Mirror descent with an adaptive step size")
result("self-normalised", "The self-normalised tail", "A tail bound free of n", uses=["adaptive"])
result("symmetrisation", "Symmetrisation", "Sign trees suffice, in expectation")
result("offset-lemma", "The offset lemma", "An offset bound gives a strategy")
result("amplification", "Amplification", "The strategy gives a tail bound", uses=["offset-lemma"])
result(
    "growth",
    "The growth lemma",
    "Growth n^(1/r) gives a bound by the p-variation",
    uses=["amplification", "reverse-holder"],
)
result(
    "martingale-type",
    "The martingale type theorem",
    "Growth and martingale type are nearly equivalent",
    uses=["symmetrisation", "growth"],
)
result("finer-type-2", "The finer type-2 bound", "A bound by each function's own variance")
result("massart-rossignol", "Massart and Rossignol", "The weak-variance inequality")
result("reverse-holder", "Pisier's lemma", "The reverse Hölder principle")

paper.open_question("What lies behind the equivalence of regret inequalities and tail bounds?")
paper.open_question(
    "In the definition of martingale type, can each increment's distance from a tangent copy be "
    "replaced by its distance from its conditional mean?"
)
paper.open_question(
    "For r < 2, does growth n^(1/r) imply martingale type r itself? At r = 2 it does not."
)
