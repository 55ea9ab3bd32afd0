"""Every numbered statement and displayed formula of the paper, in its order."""

from . import paper

entry = paper.entry
DEFINITION = "A definition."

entry("Section 2", "Regret, and the classes F_Lip, F_lin and F_sup", reason="Definitions.")
entry("(1)", "The value of the game", reason=DEFINITION)
entry("Proposition 1", "Linear losses are the hardest", "prop-1", "prop-1/any-b")
entry("(2), (3)", "The value of the linear game, and V_p", reason="Definitions.")
entry("Definition 1", "Uniform convexity", reason=DEFINITION)
entry("Section 3", "The constant D_p", reason=DEFINITION)
entry("(4)", "The mirror descent update", reason=DEFINITION)
entry("(5)", "The update, through the conjugate", "eq-5")
entry("Section 3", "The entropy regulariser", "entropy", "entropy/repaired")
entry("Lemma 2", "The regret of mirror descent", "lemma-2", "lemma-2/sharper")
entry("(6)", "The constant MD_p", reason=DEFINITION)
entry("Corollary 3", "V_p ≤ MD_p ≤ 2 D_p", "cor-3")
entry("(7)", "The best regulariser", reason=DEFINITION)
entry("Definition 2, (8)", "M-type, and the constant C_p", reason="Definitions.")
entry("Section 4", "V_p ≤ 2 C_p", "value-by-type")
entry("Theorem 4", "The value and the sequential Rademacher complexity", "theorem-4")
entry("Lemma 5", "Low regret implies M-type, with 1104", "lemma-5", "lemma-5/sharper")
entry("Corollary 6", "The value bounds the M-type constant", "cor-6")
entry("Lemma 7", "M-type gives a regulariser", "lemma-7", "lemma-7/repaired")
entry("Corollary 8", "D_p ≤ C_p", "cor-8", "cor-8/repaired")
entry("(9)", "The constructed regulariser", "eq-9", "eq-9/repaired")
entry("Theorem 9, (10)", "Universality, with 6002", "theorem-9", "theorem-9/sharper")
entry(
    "Theorem 9, proof", "The choice of p", "theorem-9/exponent", "theorem-9/rate", "theorem-9/6002"
)
entry("Section 6", "The factor 6002 log n", "theorem-9/remark")
entry(
    "Figure 1",
    "The chain of constants",
    reason="A schematic that omits all factors. Its links are Corollaries 3, 6 and 8.",
)
entry("Section 6", "Rescaling a regulariser", "scaling")
entry(
    "Section 6",
    "Learnable if and only if a norm can be sandwiched",
    reason="A guideline: the paper does not define learnable.",
)
entry(
    "Section 7",
    "The regularisers ψ_r",
    "psi-r-small",
    "psi-r-large",
    "clarkson",
    "clarkson/two-point",
)
entry("Section 7", "The regret bound for ℓ_p pairs", "lp-regret")
entry(
    "Section 7",
    "The table of D_2",
    "table/upper",
    "table/rows-1-4-5-tight",
    "table/row-3-tight",
    "table/row-6-tight",
)
entry("Section 7", "The bound 16 in infinite dimension", "sixteen")
entry("Section 7", "Schatten pairs", "schatten")
entry("Section 7", "Group norms", "group-norm", "group-norm/regulariser")
entry("Proposition 10", "Absolute convex hulls, with its two displayed norms", "prop-10")
entry("Section 7", "The max norm", "max-norm", "max-norm/factor-two", "max-norm/regulariser")
entry("(11), (12)", "The two interpolation norms", reason="Definitions.")
entry("(13)", "D_2 for a sum of norms", "eq-13")
entry("(14)", "D_2 for an infimal convolution", "eq-14", "eq-14/repaired")
entry(
    "Lemma 2, proof",
    "The chain from linearisation to the choice of η",
    *("lemma-2/young", "lemma-2/outside-w", "lemma-2/step-size"),
    reason="The other lines are not claims of their own: the lemma is derived afresh.",
)
entry("Lemma 11", "M-type and uniform convexity", "lemma-11", "lemma-11/converse")
entry(
    "Lemma 11, proof, (15), (16)",
    "The dual function, near-optimal trees and their join",
    "lemma-11/conjugate",
    reason="(15) and (16) choose trees. The join has no claim of its own: the repair of Lemma 7 "
    "is derived afresh.",
)
entry("Lemma 12", "Bounded p-variation bounds the expected norm", "lemma-12")
entry(
    "Lemma 12, proof",
    "The levels, their sizes and the bound on each",
    *("lemma-12/level-size", "lemma-12/without-signs", "lemma-12/level-count"),
    "lemma-12/level-term",
)
entry(
    "Lemma 12, proof",
    "The geometric sum and its rounding",
    *("lemma-12/geometric-sum", "lemma-12/exponent-gap", "lemma-12/gap-inserted"),
    *("lemma-12/twelve", "lemma-12/twenty", "lemma-12/alpha"),
)
entry("Lemma 13", "The tail bound", "lemma-13")
entry(
    "Lemma 13, proof, (17), (18)",
    "Stopping, Markov's and Doob's inequalities, and the choice of a",
    *("lemma-13/stopped-variation", "lemma-13/choice-of-a"),
    reason="(17) splits an event and (18) is Markov's inequality; neither has a constant.",
)
entry("Lemma 14", "The weak-type bound", "lemma-14")
entry(
    "Lemma 14, proof",
    "The interleaved copies",
    *("lemma-14/variation", "lemma-14/equal-variation", "lemma-14/interleaving"),
)
entry(
    "Lemma 14, proof",
    "Proposition 16 and the choice of c",
    *("lemma-14/any-c", "lemma-14/one-half", "lemma-14/choice-of-c"),
)
entry("Lemma 15", "The M-type bound, with 1104", "lemma-15")
entry("(19)", "The weak-type bound at p'", "lemma-15/first-entry", "lemma-15/thirty-two")
entry(
    "Lemma 15, proof",
    "The layer cake and its infimum",
    *("lemma-15/layer-cake", "lemma-15/integrand", "lemma-15/forty-six"),
    *("lemma-15/choice-of-a", "lemma-15/infimum"),
)
entry(
    "Lemma 15, proof",
    "From p' back to p, and the limit p' → r",
    *("lemma-15/alpha-monotone", "lemma-15/moment-comparison", "lemma-15/drop-exponent"),
)
entry(
    "Lemma 15, proof", "The last two lines", "lemma-15/1104", "lemma-15/collect", "lemma-15/square"
)
entry(
    "Proposition 16",
    "The reverse Hölder principle",
    *("prop-16", "prop-16/point-mass", "prop-16/repaired"),
)
entry(
    "Lemma 5, proof",
    "From the value to the hypothesis of Lemma 15",
    *("lemma-5/rate", "lemma-5/two", "lemma-5/dropped-factor"),
)
