"""Formula (9): the conjugate of the best gain over all trees is offered as the regulariser."""

from omd_verify.derive import Lemma, Proof, algebra, lemma, unfold
from omd_verify.derive.library.line import LINE, line_dot, line_dual, line_is_norm
from omd_verify.derive.library.norms import norm_zero
from omd_verify.derive.library.potentials import POTENTIAL, bellman, potential_bounds_gain
from omd_verify.derive.library.power_duality import (
    CONJUGATES,
    conjugate_exponent,
    conjugate_finite,
    smooth_gives_uniformly_convex,
    young_for_norms,
)
from omd_verify.derive.library.trees import gain_none

from . import paper
from .lemma_7 import HAS_TYPE, PAIR, PAYOFF, SETTING, Q, type_bounds_gain
from .the_line import across_the_line, line_has_type

FORMULA = {
    **Q,
    **PAYOFF,
    "Phi": """fun z in vec:
        sup(v, v, exists n in nat, x in tree: Predictable(x) and v = gain(n, z, x))""",
    "Psi": "fun w in vec: sup(dot(d, z, w) - Phi(z), z in vec, true)",
}
ON_W = "dual(d, NX), fun w in vec: NW(w) <= 1"


@lemma(
    f"{PAIR}, z in vec",
    [*SETTING, HAS_TYPE],
    where=FORMULA,
    show="""f(z) <= Phi(z) <= c(z)
        and (forall n in nat, x in tree: Predictable(x) implies gain(n, z, x) <= Phi(z))
        and forall b: (forall n in nat, x in tree: Predictable(x) implies gain(n, z, x) <= b)
            implies Phi(z) <= b""",
)
def _best_gain(p: Proof) -> None:
    p.let(wins="fun v: exists n in nat, x in tree: Predictable(x) and v = gain(n, z, x)")
    with p.claim("forall n in nat, x in tree: Predictable(x) implies wins(gain(n, z, x))") as wins:
        p.witness("n", "x")
    with p.claim(
        """forall b: (forall n in nat, x in tree: Predictable(x) implies gain(n, z, x) <= b)
            implies forall v: wins(v) implies v <= b"""
    ) as ceiling:
        p.obtain("n x", p.given[1])
        p.qed(p.given[0]())
    p.let(still="fun t, s in vec: zero")
    p.have("Predictable(still)", unfold("Predictable"))
    p.apply(wins(0, "still"))
    p.have(
        "forall n in nat, x in tree: Predictable(x) implies gain(n, z, x) <= c(z)",
        type_bounds_gain(x0="z"),
    )
    bounded = p.apply(ceiling("c(z)", v=...))
    upper, least = p.supremum("Phi(z)", "gain(0, z, still)", "c(z)", bounded("v"))
    between, above, below = p.split()
    between.by(upper("gain(0, z, still)"), gain_none(x0="z", x="still"), least("c(z)"))
    above.by(wins(), upper("gain(n, z, x)"))
    with below:
        p.apply(ceiling(v=...))
        p.apply(least("b"))


@lemma(
    PAIR,
    [*SETTING, HAS_TYPE],
    where={**FORMULA, **CONJUGATES, **POTENTIAL},
    show="conjugates(Phi, Psi) and potential(Phi, c, everywhere)",
)
def _conjugate_pair(p: Proof) -> None:
    p.apply(conjugate_exponent)
    p.let(K="C/p^(1/p)")
    p.have("K > 0")
    same = p.have("forall a: a/(p*K^p) = a/C^p", algebra)
    with p.claim("forall z w in vec: dot(d, z, w) - Phi(z) <= K^q*NW(w)^q/q"):
        p.apply(_best_gain)
        p.apply(young_for_norms(N="NW", x="z"))
        p.qed(same("dual(d, NW, z)^p"))
    p.apply(conjugate_finite(F="Phi", B="fun w in vec: K^q*NW(w)^q/q"))
    p.have("c(zero) = 0", algebra, norm_zero(N="NX"))
    with p.claim(
        "forall n in nat, z in vec, x in tree: Predictable(x) implies gain(n, z, x) <= Phi(z)"
    ):
        p.apply(p.apply(_best_gain)[1])
    steady, between = p.obtain("F", bellman(B="Phi"))
    p.have("forall z in vec: f(z) <= F(z)", between("z"))
    with p.claim("forall z in vec: Phi(z) = F(z)") as agree:
        with p.claim("forall n in nat, x in tree: Predictable(x) implies gain(n, z, x) <= F(z)"):
            p.apply(potential_bounds_gain(A="everywhere", x0="z"))
        p.qed(p.apply(p.apply(_best_gain)[2]("F(z)")), between("z"))
    p.have("potential(Phi, c, everywhere)", steady(), agree("x"), agree("x + y"), agree("x - y"))


formula_9 = Lemma(
    PAIR, [*SETTING, HAS_TYPE], where=FORMULA, show=f"UniformlyConvex(q, Psi, {ON_W})"
)


@formula_9.disproof
def on_the_line(p: Proof) -> None:
    """At p = 2 the best gain is z^2, whose conjugate w^2/4 has half the modulus asked for."""
    p.let(**LINE, d="1", NW="line", NX="line", p="2", C="1")
    p.let(**FORMULA)
    p.apply(line_is_norm)
    p.apply(line_has_type)
    p.apply(p.given[0])
    p.apply(across_the_line(W="fun w in vec: line(w) <= 1"))
    (fenchel, least), _ = p.apply(_conjugate_pair)
    with p.claim("forall z in vec: Phi(z) = z(1)^2") as square:
        p.apply(_best_gain)
        p.qed(line_dual, p.have("abs(z(1))^2 = z(1)^2", algebra))
    for sign in (1, -1):
        with p.claim(f"forall z in vec: dot(1, z, point({sign})) - Phi(z) <= 1/4"):
            p.have(f"(z(1) - {sign}/2)^2 >= 0")
            p.qed(square(), line_dot(x="z", w=f"point({sign})"))
        p.apply(least(f"point({sign})", "1/4"))
    p.qed(fenchel("zero", "zero"), square("zero"))


@lemma(
    PAIR,
    [*SETTING, HAS_TYPE],
    where=FORMULA,
    show=f"UniformlyConvex(q, (2^(q - 1) - 1)*p^(q - 1)*Psi, {ON_W})",
)
def repaired(p: Proof) -> None:
    """The best gain is the least potential. The conjugate of a potential is uniformly convex once
    it is scaled up.
    """
    p.let(**POTENTIAL, K="p^(1/p)")
    _, steady = p.apply(_conjugate_pair)
    p.have("K > 0")
    p.have(
        "potential(Phi, fun y in vec: K^p*NX(y)^p/p, everywhere)",
        steady(),
        p.have("K^p = p", algebra),
    )
    uniform = p.apply(
        smooth_gives_uniformly_convex(N="NX", F="Phi", G="Psi", W="fun w in vec: NW(w) <= 1")
    )
    p.qed(uniform, p.have("K^q = p^(q - 1)", algebra))


result = paper["eq-9"]
result.states(
    formula_9,
    expect="refuted",
    reading="The supremum is over finite trees. The conjugate of the p-th power of a norm is "
    "p^(1−q)/q times the q-th power of its dual. So on the line with p = 2 and C = 1 the formula "
    "gives w²/4, where Definition 1 needs w²/2.",
)
result.variant(
    "repaired",
    repaired,
    replaces="eq-9",
    summary="Multiplied by (2^(q−1) − 1) p^(q−1)",
    reading="The function of formula (9) is scaled up by (2^(q−1) − 1) p^(q−1).",
)
