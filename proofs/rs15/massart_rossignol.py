"""The weak-variance inequality: Massart's lemma at each outcome, then Jensen's inequality."""

from omd_verify.derive import Proof, algebra, lemma, termwise, unfold
from omd_verify.derive.library.expectations import (
    LAW,
    affine,
    below_finite,
    constant,
    finite_if_signed,
    monotone,
    product_finite,
    schwarz,
)
from omd_verify.derive.library.finite_laws import finite_expectation, finite_integrable
from omd_verify.derive.library.laws import MEAN
from omd_verify.derive.library.lp_norms import coordinate_below_linf, linf_nonnegative
from omd_verify.derive.library.random_signs import massart

from . import paper

# Z(t, k) is the value of Z_t at outcome k.
SIDES = {
    "largest": "fun k: E(linf(d, sum(s(t)*Z(t, k), t, 1, n)), s, n)",
    "variance": "fun k: linf(d, sum(Z(t, k)^2, t, 1, n))",
}


@LAW.lemma(
    "d n in nat, d >= 1, Z in (real -> seq)",
    where=SIDES,
    moment="finite(variance)",
    show="finite(largest) and P(largest) <= sqrt(2*log(2*d)*P(variance))",
)
def every_law(proof: Proof) -> None:
    """Massart's lemma bounds the mean over the signs for each outcome, and Cauchy-Schwarz does the
    rest.
    """
    proof.use(linf_nonnegative)
    proof.let(X="2*log(2*d)*variance")
    with proof.claim("forall k: abs(largest(k)^2) <= X(k)") as each:
        column = coordinate_below_linf(x="sum(Z(t, k)^2, t, 1, n)", k="j")
        columns = proof.have("forall j in 1..d: sum(Z(t, k, j)^2, t, 1, n) <= variance(k)", column)
        bound = proof.apply(massart(z="fun t: Z(t, k)", V="variance(k)"), columns)
        signs = proof.have("largest(k) >= 0", termwise), proof.have("variance(k) >= 0")
        proof.qed(algebra, bound, *signs)
    proof.apply(affine(X="variance", a="2*log(2*d)", b=0))
    proof.apply(below_finite("P", "largest^2", "X"), each)
    proof.apply(monotone("P", "largest^2", "X"), each)
    one = proof.apply(constant(c=1))
    proof.apply(product_finite("P", "largest", "fun k: 1"))
    proof.last_part()
    proof.qed(
        algebra,
        proof.have(
            "P(largest)^2 <= 2*log(2*d)*P(variance)", schwarz("P", "largest", "fun k: 1"), one
        ),
    )


@lemma(
    "m in nat, w in vec, d n in nat, Z in (real -> seq)",
    where=MEAN | SIDES,
    law="Law(m, w)",
    d_positive="d >= 1",
    show="mean(largest) <= sqrt(2*log(2*d)*mean(variance))",
)
def massart_rossignol(proof: Proof) -> None:
    """It holds for every law, by Massart's lemma at each outcome."""
    proof.let(P="mean", c="1", X="variance")
    weights = proof.have("(forall k in 1..m: w(k) >= 0) and mean(fun k: 1) = 1", unfold("Law"))
    proof.qed(
        *(proof.apply(x, weights) for x in (finite_expectation, finite_integrable, every_law))
    )


@every_law.definedness
def root_has_a_value(proof: Proof) -> None:
    proof.have("P(variance) >= 0", proof.apply(finite_if_signed(X="variance"), linf_nonnegative))


result = paper["massart-rossignol"]
result.states(
    massart_rossignol,
    reading="The joint law of the Z_t is finitely supported, and the signs are independent of it. "
    "The Z_t need not be independent, identically distributed or centred.",
)
result.variant("every-law", every_law, summary="The same for every law")
