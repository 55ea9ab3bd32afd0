"""Martingale differences on a finite space: fair bets, and the tail bounds that they obey.

(A, V) is a canonical pair if exp(c A - c^2 V/2) has mean at most 1 for every real c.
"""

from .. import Known, Lemma, Proof, Setting, algebra, fact, lemma, termwise, unfold
from .laws import (
    MEAN,
    PROCESS,
    adapted_at,
    agree_earlier,
    cond_constant,
    cond_equal,
    cond_known,
    cond_monotone,
    known_at,
    known_through,
    local_at,
    markov,
    mean_constant,
    mean_equal,
    mean_monotone,
    tower,
    tower_with_factor,
    vanishes_surely,
)
from .reals import cosh_below_gaussian
from .strategies import plays_from_the_past
from .sums import dot_sum, sum_constant, sum_none, sum_step, sum_swap
from .trees import predictable_at

# What the strategy A wins in round t, when the losses are the steps Z.
WINNINGS = {**PROCESS, "X": "fun t, s in vec: -dot(d, A(t, fun k: Z(k, s)), Z(t, s))"}
ADAPTED = "forall t in 1..n: Local(t, X(t))"
FAIR = "forall t in 1..n, k in 1..m: w(k) > 0 implies cond(t - 1, X(t), h(k)) = 0"
TOTAL = {**PROCESS, "total": "sum(X(t), t, 1, n)"}


DIFFERENCES = Setting(
    "m in nat, w in vec, h in seq, n in nat, Z in tree",
    differences="MartingaleDifferences(m, w, h, n, Z)",
)
differences_adapted = DIFFERENCES.states(show="Law(m, w) and Adapted(Z)").by(
    unfold("MartingaleDifferences")
)


PLAYED = Setting("N in fn, A in (real -> seq -> vec), Z in tree", strategy="Strategy(N, A)")


@PLAYED.lemma(adapted="Adapted(Z)", show="Predictable(fun t, s in vec: A(t, fun k: Z(k, s)))")
def strategy_predictable(proof: Proof) -> None:
    proof.unfold("Predictable")
    proof.have("Agree(t - 1, s, r)", unfold("Agree"))
    same = proof.have("forall k in 1..t - 1: Z(k, s) = Z(k, r)", adapted_at(t="k", l="t - 1"))
    proof.apply(plays_from_the_past(NW="N", g="fun k: Z(k, s)", h="fun k: Z(k, r)"), same)


@DIFFERENCES.lemma(
    "d in nat, Y in tree, t in 1..n, k in 1..m",
    where={**PROCESS, "bet": "fun s in vec: dot(d, Y(t, s), Z(t, s))"},
    predictable="Predictable(Y)",
    possible="w(k) > 0",
    show="cond(t - 1, bet, h(k)) = 0",
)
def fair_bet(proof: Proof) -> None:
    """Given the past, the stake is a fixed vector y."""
    proof.apply(differences_adapted)
    proof.let(y="Y(t, h(k))", part="fun t k j: posterior(m, w, h, t - 1, h(k), j)*Z(t, h(j))")
    centred = proof.have(
        "forall t in 1..n, k in 1..m: w(k) > 0 implies sum(part(t, k, j), j, 1, m) = zero",
        unfold("MartingaleDifferences"),
    )
    proof.let(fixed="fun s in vec: dot(d, y, Z(t, s))")
    proof.have("cond(t - 1, fixed, h(k)) = 0", dot_sum("d", "m", "part(t, k)", "y"), centred())
    proof.qed(predictable_at(l="t - 1", r="h(k)"), cond_equal(t="t - 1", F="bet", G="fixed"))


@PLAYED.lemma(
    "m in nat, w in vec, h in seq, n d in nat",
    where=WINNINGS,
    differences="MartingaleDifferences(m, w, h, n, Z)",
    show="""Law(m, w) and (forall t in 1..n: Local(t, X(t)))
        and (forall t in 1..n, k in 1..m: w(k) > 0 implies cond(t - 1, X(t), h(k)) = 0)""",
)
def winnings_are_fair(proof: Proof) -> None:
    proof.apply(differences_adapted)
    proof.apply(strategy_predictable)
    with proof.claim(ADAPTED):
        proof.suffices("forall s r in vec: Agree(t, s, r) implies X(t, s) = X(t, r)", known_at)
        play = predictable_at(Y="fun t, s in vec: A(t, fun k: Z(k, s))", l="t")
        proof.qed(proof.apply(play), proof.apply(adapted_at(l="t")))
    proof.have(FAIR, fair_bet())


REAL_STEPS = Setting(
    "m in nat, w in vec, h in seq, n in nat, X in (real -> fn)", where=TOTAL, law="Law(m, w)"
)


@REAL_STEPS.lemma(fair=FAIR, show="mean(total) = 0")
def fair_total(proof: Proof, fair: Known) -> None:
    with proof.claim("forall t in 1..n: mean(X(t)) = 0") as each:
        proof.apply(mean_equal(X="fun k: cond(t - 1, X(t), h(k))", Y="zero"), fair())
        proof.qed(tower(t="t - 1", F="X(t)"))
    proof.have("sum(mean(X(t)), t, 1, n) = 0", termwise, each())
    proof.qed(sum_swap(f="fun t k: w(k)*X(t, h(k))"))


@REAL_STEPS.lemma(
    adapted="forall t in 1..n: Local(t, X(t))",
    shrinks="forall t in 1..n, k in 1..m: w(k) > 0 implies cond(t - 1, exp(X(t)), h(k)) <= 1",
    show="mean(exp(total)) <= 1",
)
def exponential_supermartingale(proof: Proof, adapted: Known, shrinks: Known) -> None:
    base, step, hypothesis = proof.induction("n")
    with base:
        start = proof.have("forall k: exp(total(h(k))) = 1", algebra, sum_none)
        proof.qed(mean_constant(c=1), mean_equal(X="fun k: exp(total(h(k)))", Y="fun k: 1"), start)
    with step:
        proof.let(G="exp(total)", F="exp(X(n + 1))", later="exp(sum(X(t), t, 1, n + 1))")
        proof.let(now="fun k: G(h(k))", expected="fun k: G(h(k))*cond(n, F, h(k))")
        with proof.claim("Local(n, G)"):
            proof.suffices(
                "forall s r in vec: Agree(n, s, r) implies G(s) = G(r)", known_at(t="n", F="G")
            )
            with proof.claim("forall t in 1..n: X(t, s) = X(t, r)") as each:
                proof.qed(adapted(), agree_earlier(t="n", l="t"), local_at(F="X(t)"))
            proof.qed(proof.have("total(s) = total(r)", termwise, each()))
        with proof.claim("forall s in vec: later(s) = G(s)*F(s)") as factors:
            proof.qed(algebra, proof.apply(sum_step(f="fun t: X(t, s)")))
        proof.calc(
            "mean(later)",
            ("= mean(G*F)", termwise, factors("h(k)")),
            ("= mean(G*cond(n, F))", tower_with_factor(t="n")),
            ("<= mean(G)", proof.apply(mean_monotone(X="expected", Y="now"), shrinks(t="n + 1"))),
            ("<= 1", proof.apply(hypothesis, adapted, shrinks)),
        )


exp_below_chord = Lemma("c, -1 <= x <= 1", show="exp(c*x) <= cosh(c) + x*sinh(c)").by(algebra)


@REAL_STEPS.lemma(
    "u >= 0, n >= 1",
    adapted="forall t in 1..n: Local(t, X(t))",
    fair="forall t in 1..n, k in 1..m: w(k) > 0 implies cond(t - 1, X(t), h(k)) = 0",
    bounded="forall t in 1..n, k in 1..m: -1 <= X(t, h(k)) <= 1",
    show="chance(fun s in vec: total(s) >= u) <= exp(-u^2/(2*n))",
)
def azuma(proof: Proof, adapted: Known, fair: Known, bounded: Known) -> None:
    tilt = proof.define("c", "u/n")
    proof.let(T="fun t, s in vec: c*X(t, s) - c^2/2")
    known = proof.have(
        "forall t in 1..n: Local(t, T(t))",
        adapted(),
        known_through(F="X(t)", f="fun x: c*x - c^2/2"),
    )
    with proof.claim(
        "forall t in 1..n, k in 1..m: w(k) > 0 implies cond(t - 1, exp(T(t)), h(k)) <= 1"
    ) as shrinks:
        proof.let(chord="fun s in vec: 1 + exp(-c^2/2)*sinh(c)*X(t, s)")
        with proof.claim("forall j in 1..m: exp(T(t, h(j))) <= chord(h(j))") as below:
            proof.let(x="X(t, h(j))")
            proof.apply(exp_below_chord, bounded(k="j"))
            proof.qed(
                algebra, proof.have("exp(c*x) <= exp(c^2/2) + x*sinh(c)", cosh_below_gaussian())
            )
        averaged = proof.apply(cond_monotone(t="t - 1", F="exp(T(t))", G="chord"), below)
        proof.qed(averaged, proof.apply(fair), cond_constant(t="t - 1", c=1))
    proof.apply(exponential_supermartingale(X="T"), known, shrinks)
    proof.let(M="fun k: exp(sum(T(t, h(k)), t, 1, n))", A="fun k: total(h(k)) >= u")
    with proof.claim("forall k: A(k) implies M(k) >= exp(u^2/(2*n))") as large:
        exponent = proof.calc(
            "sum(T(t, h(k)), t, 1, n)", (">= c*u - c^2*n/2", sum_constant(), tilt), "= u^2/(2*n)"
        )
        proof.qed(algebra, exponent)
    proof.apply(markov(X="M", c="exp(u^2/(2*n))"), large)
    proof.qed(algebra, proof.have("exp(u^2/(2*n))*chance(fun s in vec: total(s) >= u) <= 1"))


CANONICAL = Setting(
    "m in nat, w A V in vec",
    where=MEAN,
    law="Law(m, w)",
    nonnegative="forall k in 1..m: V(k) >= 0",
    canonical="forall c: mean(exp(c*A - c^2*V/2)) <= 1",
)


@CANONICAL.lemma("j in 1..m", null="mean(sqrt(V)) <= 0", possible="w(j) > 0", show="A(j) = 0")
def _still(proof: Proof, nonnegative: Known, canonical: Known) -> None:
    proof.let(X="exp(A) + exp(-A) - (fun k: 2)", Y="exp(A - V/2) + exp(-A - V/2) - (fun k: 2)")
    with proof.claim("forall k in 1..m: w(k) > 0 implies X(k) = Y(k)") as same:
        proof.qed(proof.have("V(k) = 0", vanishes_surely(X="sqrt(V)", j="k"), nonnegative))
    proof.apply(mean_equal, same)
    proof.have("mean(X) <= 0", canonical(1), canonical(-1), mean_constant(c=2))
    flat = proof.apply(vanishes_surely, proof.have("forall k: X(k) >= 0", algebra))
    proof.qed(algebra, flat)


@lemma(
    "a in real, v >= 0, y > 0, u > 0",
    far="a > u*sqrt(v + y^2)",
    show="""2*exp(u^2/4)
        <= sqrt(2)*y/sqrt(v + y^2)*exp(a^2/(2*(v + y^2))) + (sqrt(v) + y)/(sqrt(2)*y)""",
)
def _split_root(proof: Proof, far: Known) -> None:
    """The arithmetic and geometric means, which stand in for Cauchy and Schwarz."""
    root = proof.define("r", "sqrt(v + y^2)")
    proof.have("0 < r <= sqrt(v) + y", algebra, root)
    proof.let(b="sqrt(2)*y/r", g="exp(u^2/4)")
    grown = proof.have("g^2 <= exp(a^2/(2*(v + y^2)))", algebra, far)
    proof.calc(
        "2*g",
        ("<= b*g^2 + r/(sqrt(2)*y)", algebra),
        ("<= b*exp(a^2/(2*(v + y^2))) + (sqrt(v) + y)/(sqrt(2)*y)", grown),
        ("= sqrt(2)*y/sqrt(v + y^2)*exp(a^2/(2*(v + y^2))) + (sqrt(v) + y)/(sqrt(2)*y)", root),
    )


@CANONICAL.lemma(
    "B in vec, u > 0",
    below="forall k in 1..m: B(k) <= A(k)",
    show="""mean(fun k: if B(k) > u*sqrt(V(k) + mean(sqrt(V))^2) then 1 else 0)
        <= sqrt(2)*exp(-u^2/4)""",
)
def canonical_tail(proof: Proof, nonnegative: Known, below: Known) -> None:
    proof.let(y="mean(sqrt(V))")
    proof.let(far="fun k: B(k) > u*sqrt(V(k) + y^2)")
    proof.let(hit="fun k: if far(k) then 1 else 0")
    with proof.case("y <= 0"):
        with proof.claim("forall k in 1..m: w(k) > 0 implies hit(k) = 0") as never:
            proof.qed(below(), proof.have("u*sqrt(V(k) + y^2) >= 0", nonnegative()), _still(j="k"))
        proof.apply(mean_equal(X="hit", Y="zero"), never)
    with proof.case("y > 0"):
        proof.let(mixed="fun k: y/sqrt(V(k) + y^2)*exp(A(k)^2/(2*(V(k) + y^2)))")
        proof.let(X="fun k: sqrt(2)*mixed(k) + (sqrt(V(k)) + y)/(sqrt(2)*y)")
        proof.apply(fact("gaussian-mixture"))
        with proof.claim(
            "forall k in 1..m: X(k) >= 0 and (far(k) implies X(k) >= 2*exp(u^2/4))"
        ) as large:
            proof.qed(below(), _split_root(a="A(k)", v="V(k)"), nonnegative())
        scaled = proof.calc(
            "2*exp(u^2/4)*mean(hit)",
            ("<= mean(X)", proof.apply(markov(A="far", c="2*exp(u^2/4)"), large)),
            ("= sqrt(2)*mean(mixed) + 2*y/(sqrt(2)*y)", mean_constant(c="y/(sqrt(2)*y)")),
            ("<= 2*sqrt(2)", algebra, "mean(mixed) <= 1"),
        )
        proof.qed(algebra, scaled)


exp_below_parabola = Lemma("x", show="exp(x - x^2/2) <= 1 + x + x^2/2").by(algebra)


SQUARES = REAL_STEPS.extended(
    "Q in (real -> fn), c",
    adapted=ADAPTED,
    squares_known="forall t in 1..n: Local(t, Q(t))",
    squares="forall t in 1..n, s in vec: X(t, s)^2 <= Q(t, s)",
)


@SQUARES.lemma(
    fair=FAIR, show="mean(exp(c*total - c^2*sum(Q(t) + cond(t - 1, Q(t)), t, 1, n)/2)) <= 1"
)
def fair_steps_canonical(
    proof: Proof, adapted: Known, squares_known: Known, squares: Known, fair: Known
) -> None:
    proof.let(T="fun t: c*X(t) - c^2*(Q(t) + cond(t - 1, Q(t)))/2")
    with proof.claim("forall t in 1..n: Local(t, T(t))") as known:
        proof.suffices("forall s r in vec: Agree(t, s, r) implies T(t, s) = T(t, r)", known_at)
        proof.apply(agree_earlier(l="t - 1"))
        proof.qed(
            proof.apply(local_at(F="X(t)"), adapted()),
            proof.apply(local_at(F="Q(t)"), squares_known()),
            proof.apply(cond_known(t="t - 1", F="Q(t)")),
        )
    with proof.claim(
        "forall t in 1..n, k in 1..m: w(k) > 0 implies cond(t - 1, exp(T(t)), h(k)) <= 1"
    ) as shrinks:
        proof.let(K="cond(t - 1, Q(t), h(k))")
        proof.let(G="fun s in vec: (1 + c*X(t, s) + c^2*Q(t, s)/2)*exp(-c^2*K/2)")
        with proof.claim(
            "forall s in vec: Agree(t - 1, s, h(k)) implies exp(T(t, s)) <= G(s)"
        ) as below:
            proof.let(x="c*X(t, s)", q="c^2*Q(t, s)")
            gap = proof.have("x^2 <= q", proof.apply(squares))
            same = proof.apply(cond_known(t="t - 1", F="Q(t)", r="h(k)"))
            proof.calc(
                "exp(T(t, s))",
                ("<= exp(x - x^2/2)*exp(-c^2*K/2)", algebra, gap, same),
                ("<= G(s)", exp_below_parabola(), gap),
            )
        proof.calc(
            "cond(t - 1, exp(T(t)), h(k))",
            ("<= cond(t - 1, G, h(k))", cond_monotone(t="t - 1", F="exp(T(t))"), below),
            ("= (1 + c^2*K/2)*exp(-c^2*K/2)", fair(), proof.apply(cond_constant(t="t - 1", c=1))),
            ("<= 1", algebra),
        )
    proof.apply(exponential_supermartingale(X="T"), known, shrinks)


@SQUARES.lemma(
    symmetric="""forall t in 1..n, k in 1..m: w(k) > 0
        implies cond(t - 1, exp(c*X(t) - c^2*Q(t)/2), h(k))
        = cond(t - 1, exp(-c*X(t) - c^2*Q(t)/2), h(k))""",
    show="mean(exp(c*total - c^2*sum(Q(t), t, 1, n)/2)) <= 1",
)
def symmetric_steps_canonical(
    proof: Proof, adapted: Known, squares_known: Known, squares: Known, symmetric: Known
) -> None:
    proof.let(T="fun t: c*X(t) - c^2*Q(t)/2")
    with proof.claim("forall t in 1..n: Local(t, T(t))") as known:
        proof.suffices("forall s r in vec: Agree(t, s, r) implies T(t, s) = T(t, r)", known_at)
        proof.qed(proof.apply(local_at(F="X(t)"), adapted()), local_at(F="Q(t)"), squares_known())
    with proof.claim(
        "forall t in 1..n, k in 1..m: w(k) > 0 implies cond(t - 1, exp(T(t)), h(k)) <= 1"
    ) as shrinks:
        proof.let(F="exp(T(t)) + exp(-c*X(t) - c^2*Q(t)/2)")
        with proof.claim("forall s in vec: F(s) <= 2") as below:
            proof.let(x="c*X(t, s)", q="c^2*Q(t, s)")
            proof.calc(
                "F(s)",
                ("<= 2*exp(x^2/2)*exp(-q/2)", algebra, cosh_below_gaussian(c="x")),
                ("<= 2", algebra, proof.have("x^2 <= q", proof.apply(squares))),
            )
        proof.apply(cond_monotone(t="t - 1", G="fun s in vec: 2"), below)
        proof.qed(symmetric(), cond_constant(t="t - 1", c=2))
    proof.apply(exponential_supermartingale(X="T"), known, shrinks)
