"""A self-normalised tail under every law, by peeling. It needs no mixture over a continuous law."""

from .. import Known, Lemma, Proof, algebra, lemma
from .concentration import MOMENTS, chernoff, shifted
from .expectations import LAW, affine, bounded, linear, monotone, probability

# (A, V) is a canonical pair, and B is at most A.
CANONICAL = MOMENTS.extended(
    "A B V in vec, u > 0, y > 0",
    {"scale": "fun o: sqrt(V(o) + y^2)", "far": "fun o: B(o) > u*scale(o)"},
    signed="forall o: V(o) >= 0 and B(o) <= A(o)",
    canonical="forall c: below(c*A - c^2*V/2, 0)",
)
_in_a_shell = Lemma(
    "u > 0, s > 0, r", shell="s <= r <= 3*s", show="u^2*r/(2*s) - (u*r/(2*s))^2/2 >= 3*u^2/8"
).by(algebra)


@CANONICAL.lemma(
    "j in nat",
    where={"within": "fun j o: far(o) and scale(o) < 3^j*y"},
    show="Pr(within(j)) <= j*exp(-3*u^2/8)",
)
def peeling(proof: Proof, signed: Known, canonical: Known) -> None:
    """One value of c serves all the outcomes whose scales are within a factor 3."""
    proof.let(I="fun H in (real -> bool), o: if H(o) then 1 else 0")
    with proof.claim("forall o: y <= scale(o) and V(o) <= scale(o)^2") as sizes:
        proof.qed(algebra, signed("o"))
    base, step, hypothesis = proof.induction("j")
    base.by(proof.apply(bounded(X="I(within(0))", a=0, b=0), sizes))
    with step:
        proof.apply(hypothesis, signed, canonical)
        named = proof.define("s", "3^j*y")
        proof.have("s > 0 and 3^(j + 1)*y = 3*s", algebra, named)
        proof.let(c="u/(2*s)", shell="fun o: far(o) and s <= scale(o) <= 3*s")
        proof.let(U="fun o: c*A(o) - c^2*V(o)/2 - 3*u^2/8")
        with proof.claim("forall o: shell(o) implies U(o) >= 0") as inside:
            proof.have("c*A(o) >= c*u*scale(o)", signed("o"), "c > 0")
            proof.have("c^2*V(o) <= c^2*scale(o)^2", sizes("o"), "c^2 >= 0")
            proof.qed(proof.apply(_in_a_shell(r="scale(o)")))
        proof.apply(shifted("P", "c*A - c^2*V/2", 0, "-3*u^2/8"), canonical("c"))
        proof.apply(chernoff("P", "shell", "U", "-3*u^2/8"), inside)
        proof.qed(proof.apply(either("P", "within(j + 1)", "within(j)", "shell")))


@LAW.lemma(
    "A B C in (real -> bool)",
    covered="forall o: A(o) implies B(o) or C(o)",
    show="Pr(A) <= Pr(B) + Pr(C)",
)
def either(proof: Proof, covered: Known) -> None:
    a, b, c = (f"(fun o: if {event}(o) then 1 else 0)" for event in "ABC")
    for event in "ABC":
        proof.apply(probability(A=event))
    proof.apply(linear("P", b, c, 1, 1))
    proof.qed(proof.apply(monotone("P", a, f"{b} + {c}"), covered))


@CANONICAL.lemma(
    spread="finite(sqrt(V)) and P(sqrt(V)) <= y", show="Pr(far) <= sqrt(2)*exp(-u^2/16)"
)
def canonical_tail(proof: Proof, signed: Known, canonical: Known) -> None:
    """Peel off j shells. By Markov's inequality the scale is seldom beyond them."""
    proof.apply(probability(A="far"))
    with proof.case("u^2 <= 5") as small:
        proof.have("1 <= sqrt(2)*exp(-u^2/16)", algebra, small)
    with proof.case("u^2 > 5"):
        whole = proof.define("j", "ceil(u^2/16) + 1")
        proof.have("integer(j) and u^2/16 + 1 <= j <= u^2/16 + 2", whole)
        proof.let(beyond="fun o: scale(o) >= 3^j*y", a="1/(3^j*y)")
        with proof.claim("forall o: (if beyond(o) then 1 else 0) <= a*sqrt(V(o)) + a*y") as markov:
            proof.have("0 <= a*scale(o) <= a*sqrt(V(o)) + a*y", algebra, signed("o"))
        proof.apply(probability(A="beyond"))
        proof.apply(affine(X="sqrt(V)", b="a*y"))
        line = "fun o: a*sqrt(V(o)) + a*y"
        proof.apply(monotone("P", "fun o: if beyond(o) then 1 else 0", line), markov)
        proof.have("a*P(sqrt(V)) + a*y <= 2/3^j", algebra, "P(sqrt(V)) <= y")
        proof.apply(either("P", "far", "fun o: far(o) and not beyond(o)", "beyond"))
        proof.qed(proof.apply(peeling, signed, canonical), proof.apply(_shells(w="u^2/16")))


@lemma("w >= 5/16, w + 1 <= j <= w + 2", show="j*exp(-6*w) + 2/3^j <= sqrt(2)*exp(-w)")
def _shells(proof: Proof) -> None:
    proof.have("j*exp(-6*w) <= 2/3*exp(-w)", algebra)
    proof.have("2/3^j <= 2/3*exp(-w)", algebra)
    proof.have("4/3*exp(-w) <= sqrt(2)*exp(-w)", algebra)
