"""Every statement, displayed formula and remark of the slides, in their order."""

from . import paper

entry = paper.entry
DEFINITION = "A definition."

entry("Introduction", "Second moments add, on the line and in a Hilbert space", "orthogonality")
entry(
    "Introduction",
    "Pinelis's tail bound",
    "pinelis",
    reason="For every finite horizon. The infinite one is their limit, which needs a law that is "
    "not finitely supported, and the quoted fact covers none.",
)
entry("Introduction", "Can σ depend on the sequence?", "self-normalised")
entry("Baby version", "Projected gradient descent", reason=DEFINITION)
entry("(1)", "Its regret, and the same as a pathwise inequality", "gradient-descent")
entry("(2)", "The tail bound", "tail", "tail/from-regret")
entry("(3)", "The bound in expectation, by integrating (2)", "expectation", "expectation/from-tail")
entry("Baby version", "The minimax step, which closes the cycle", "minimax")
entry("Baby version", "(3) gives (2), by way of (1)", "minimax", "tail/from-regret")
entry("Warm-up", "The update and its adaptive step size", reason="Definitions.")
entry(
    "Warm-up, lemma",
    "Regret with 2.5",
    *(
        "adaptive",
        "adaptive/any-set",
        "adaptive/sharper",
        "adaptive/sharp",
        "adaptive/smaller-constant",
    ),
)
entry(
    "Warm-up, theorem",
    "The self-normalised tail",
    "self-normalised",
    "self-normalised/symmetric",
    "self-normalised/sharper",
)
entry(
    "Warm-up",
    "The extension to p-smooth spaces",
    reason="The slide gives no step size and no bound for them.",
)
entry("Beyond Banach spaces", "A norm as a supremum", "symmetrisation/norm-as-supremum")
entry(
    "Beyond Banach spaces", "The centred process, and the difference class", reason="Definitions."
)
entry(
    "Beyond Banach spaces",
    "Sign trees suffice, by Panchenko's technique",
    "symmetrisation",
    reason="In expectation only. For tails the slide gives no inequality, and no constants.",
)
entry("Regret inequalities", "The regret inequality that is wanted", reason=DEFINITION)
entry(
    "Regret inequalities",
    "The strategy gives a tail bound",
    "amplification",
    "amplification/from-expectation",
)
entry("Lemma", "An offset bound gives a strategy", "offset-lemma")
entry("Lemma, remarks", "The sequential Rademacher complexity", reason=DEFINITION)
entry("Lemma, remarks", "The supremum is not Lipschitz in the signs", "offset-lemma/not-lipschitz")
entry("Definition", "Growth n^(1/r)", reason=DEFINITION)
entry(
    "Lemma", "Growth gives a bound by the variation", "growth", "growth/log", "growth/log/one-round"
)
entry("Lemma, remark", "From √n to the root of the variance", "growth/in-spirit")
entry("Definition", "Martingale type of a class", reason=DEFINITION)
entry("Theorem", "Growth and martingale type", "martingale-type")
entry("Finer analysis", "Var and Var(f)", reason="Definitions.")
entry(
    "Finer analysis",
    "The offset bound under an entropy condition",
    *("finer-type-2", "finer-type-2/intended"),
)
entry(
    "Finer analysis",
    "The same with high probability",
    "amplification/from-expectation",
    reason="The slide gives no formula. This claim turns any true offset bound into a tail.",
)
entry("Finer analysis", "Massart and Rossignol's inequality", "massart-rossignol")
entry("Finer analysis", "The index j is the same on both sides", "finer-type-2/finite-class")
entry("Open questions", "What lies behind the equivalence", reason="It asserts nothing.")
entry("Open questions", "Two measures of variation", reason="An open question.")
entry("Open questions", "Martingale type r itself", "martingale-type/not-at-r", reason="At r = 2.")
entry("Extras", "The weak L_p norm", reason=DEFINITION)
entry("Extras, lemma", "Pisier's lemma", "reverse-holder")
entry("Extras, corollary", "The weak norm is bounded by maxima", "reverse-holder/corollary")
