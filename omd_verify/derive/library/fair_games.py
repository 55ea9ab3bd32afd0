"""Martingale differences under every law: exponential bounds, and a strategy's winnings."""

from .. import Known, Proof, algebra, termwise, unfold
from .concentration import BELOW, MOMENTS, chain, conditional_step
from .conditioning import conditional_law, conditional_support
from .expectations import LAW, affine, alike, below_finite, bounded, linear, mean_of_dot, monotone
from .martingales import exp_below_chord, exp_below_parabola
from .reals import cosh_below_gaussian
from .strategies import plays_from_the_past

# F(t) is what is known before round t, and K(t) is the law given that.
FILTERED = LAW.extended(
    "n in nat, F in (real -> real -> real -> bool), K in (real -> real -> fn)",
    BELOW,
    conditional="forall t in 1..n: Conditional(P, F(t), K(t))",
)
MARTINGALE = FILTERED.extended(
    "d in nat, Z in (real -> seq)",
    adapted="""forall t in 1..n, l in 1..t - 1, o r:
        F(t, o, r) implies F(l, o, r) and Z(l, r) = Z(l, o)""",
    centred="""forall t in 1..n, o, i in 1..d:
        Integrable(K(t, o), fun r: Z(t, r, i)) and K(t, o, fun r: Z(t, r, i)) = 0""",
)
WON = {"play": "fun t o: A(t, fun l: Z(l, o))", "X": "fun t o: -dot(d, play(t, o), Z(t, o))"}


@FILTERED.lemma(
    "Y in seq, c in vec",
    adapted="forall t in 1..n, l in 1..t - 1, o r: F(t, o, r) implies Y(l, r) = Y(l, o)",
    each="forall t in 1..n, o: under(K(t, o), Y(t), c(t))",
    show="below(sum(Y(t), t, 1, n), sum(c(t), t, 1, n))",
)
def supermartingale(proof: Proof, conditional: Known, adapted: Known, each: Known) -> None:
    proof.let(S="fun t: sum(Y(l), l, 1, t - 1)")
    with proof.claim(
        "forall t in 1..n, k: below(S(t), k) implies below(S(t) + Y(t), k + c(t))"
    ) as onward:
        with proof.claim("forall o r: F(t, o, r) implies S(t, r) = S(t, o)") as known:
            proof.qed(termwise, adapted(l=...))
        step = conditional_step(F="F(t)", K="K(t)", U="S(t)", V="Y(t)", c="k", k="c(t)")
        proof.apply(step, conditional("t"), known, each("t"))
    proof.apply(chain(a=1, b="n"), onward)


@MARTINGALE.lemma(
    "N in fn, A in (real -> seq -> vec)",
    where=WON,
    strategy="Strategy(N, A)",
    show="""(known: forall t in 1..n, l in 1..t - 1, o r: F(t, o, r) implies X(l, r) = X(l, o))
        and (fair: forall t in 1..n, o: Expectation(K(t, o))
        and Integrable(K(t, o), X(t)) and K(t, o, X(t)) = 0)""",
)
def fair_winnings(proof: Proof, conditional: Known, adapted: Known, centred: Known) -> None:
    """Given the past, the play is a fixed vector."""
    with proof.claim(
        "forall t in 1..n, l in 1..t, o r: F(t, o, r) implies play(l, r) = play(l, o)"
    ) as predictable:
        same = proof.have("forall k in 1..l - 1: Z(k, r) = Z(k, o)", adapted(l=...))
        proof.apply(plays_from_the_past("N", "A", "l", "fun k: Z(k, r)", "fun k: Z(k, o)"), same)
    known, fair = proof.split()
    known.by(proof.apply(predictable), proof.apply(adapted))
    with fair:
        proof.let(fixed="fun r: dot(d, Z(t, r), -play(t, o))")
        proof.apply(conditional("t"))
        proof.apply(conditional_law(F="F(t)", K="K(t)"))
        proof.apply(mean_of_dot("K(t, o)", "d", "Z(t)", "-play(t, o)"), centred(i=...))
        means = proof.have(
            "forall i in 1..d: centre(K(t, o), Z(t), i) = 0", unfold("centre"), centred(i=...)
        )
        proof.have("dot(d, centre(K(t, o), Z(t)), play(t, o)) = 0", termwise, means)
        with proof.claim("forall r: F(t, o, r) implies X(t, r) = fixed(r)") as frozen:
            proof.qed(proof.apply(predictable(l="t")))
        support = proof.apply(conditional_support(F="F(t)", K="K(t)", X=..., Y=...))
        proof.qed(proof.apply(alike("K(t, o)", "F(t, o)", "X(t)", "fixed"), frozen, support))


@MOMENTS.lemma(
    "X in vec, c", within="forall o: -1 <= X(o) <= 1", fair="P(X) = 0", show="below(c*X, c^2/2)"
)
def bounded_step(proof: Proof, within: Known) -> None:
    """Hoeffding's lemma for a fair step, where the chord of exp is enough."""
    proof.let(chord="fun o: sinh(c)*X(o) + cosh(c)")
    with proof.claim("forall o: 0 <= exp(c*X(o)) <= chord(o)") as under:
        proof.qed(exp_below_chord(x="X(o)"), within("o"))
    proof.apply(bounded(a=-1, b=1), within)
    proof.apply(affine(a="sinh(c)", b="cosh(c)"))
    proof.apply(below_finite("P", "raised(c*X)", "chord"), under)
    proof.apply(monotone("P", "raised(c*X)", "chord"), under)
    proof.qed(cosh_below_gaussian(), proof.have("sinh(c)*P(X) = 0", "P(X) = 0"))


@MOMENTS.lemma(
    "X Q in vec, c",
    moments="finite(X) and finite(Q) and P(X) = 0",
    square="forall o: X(o)^2 <= Q(o)",
    show="below(c*X - c^2*Q/2, c^2*P(Q)/2)",
)
def normalised_step(proof: Proof, square: Known) -> None:
    proof.let(U="raised(c*X - c^2*Q/2)", curve="fun o: c*X(o) + c^2*Q(o)/2 + 1")
    with proof.claim("forall o: 0 <= U(o) <= curve(o)") as under:
        proof.let(x="c*X(o)")
        gap = proof.have("x^2 <= c^2*Q(o)", square("o"), "c^2 >= 0")
        proof.qed(proof.have("0 <= U(o) <= exp(x - x^2/2)", algebra, gap), exp_below_parabola())
    proof.apply(linear("P", "X", "Q", "c", "c^2/2"))
    proof.apply(affine(X="c*X + c^2*Q/2", a=1, b=1))
    proof.apply(below_finite("P", "U", "curve"), under)
    proof.apply(monotone("P", "U", "curve"), under)
    proof.have("c*P(X) = 0 and 1 + c^2*P(Q)/2 <= exp(c^2*P(Q)/2)", algebra, "P(X) = 0")
