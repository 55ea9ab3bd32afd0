"""Predicting signs: a payoff that no tree makes positive on average can be hedged on every path.

In round t the forecaster sees a point x(t), bets on the sign y(t), and then sees it. The proof is
backward induction, and the bet is half the difference between the values of the two signs.
"""

from omd_verify.derive import Known, Lemma, Proof, Setting, lemma, termwise, unfold
from omd_verify.derive.axioms import expect_last, expect_none
from omd_verify.derive.comparisons import sign_at, signs_set
from omd_verify.derive.library.laws import agree_at, agree_symmetric, agree_transitive
from omd_verify.derive.library.random_signs import path_is_possible
from omd_verify.derive.library.reals import by_epsilon
from omd_verify.derive.library.strategies import selection
from omd_verify.derive.library.sums import sum_step
from omd_verify.derive.library.suprema import TOP, below_top, near_top, top_at_most, top_equal
from omd_verify.derive.library.trees import predictable_at

PUT = {
    "put": "fun t c, y in vec, k: if k = t then c else y(k)",
    "place": "fun t, z in vec, x in seq, k: if k = t then z else x(k)",
}
# P(x, y) is the payoff. If fits(x(t), a), then the sign y(t) moves it by at most 2a.
GAME = {
    "local": """fun n, P in (seq -> fn): forall x z in seq, y r in vec:
        (same: forall k in 1..n: x(k) = z(k) and y(k) = r(k)) implies P(x, y) = P(z, r)""",
    "steady": """fun n, P in (seq -> fn): forall t in 1..n, x in seq, y r in vec, a:
        Signs(y) implies Signs(r) implies (small: fits(x(t), a)) implies
        (others: forall k: k != t implies y(k) = r(k)) implies P(x, y) <= P(x, r) + 2*a""",
    "fair": """fun n, P in (seq -> fn): forall x in tree:
        Predictable(x) implies E(P(fun t: x(t, s), s), s, n) <= 0""",
}
# The mean payoff if the last point is z, and its supremum: the payoff of the shorter game.
_LAST = {
    **PUT,
    **TOP,
    **GAME,
    "after": "fun x in seq, y z in vec, c: P(place(n + 1, z, x), put(n + 1, c, y))",
    "mean": "fun x in seq, y z in vec: (after(x, y, z, 1) + after(x, y, z, -1))/2",
    "best": "fun x in seq, y in vec: top(mean(x, y))",
}


forecast_from_the_past = Lemma(
    "t in nat, A in (real -> seq -> fn), x z in seq, y r in vec",
    forecaster="Forecaster(A)",
    points="forall k in 1..t: x(k) = z(k)",
    labels="forall k in 1..t - 1: y(k) = r(k)",
    show="A(t, x, y) = A(t, z, r)",
).by(unfold("Forecaster"), unfold("Agree"))


LAST_ROUND = Setting(
    "n in nat, P in (seq -> fn), fits in (vec -> real -> bool)",
    where=_LAST,
    local="local(n + 1, P)",
    fair="fair(n + 1, P)",
)


@LAST_ROUND.lemma(
    "x u in seq, y r z in vec",
    same="forall k in 1..n: x(k) = u(k) and y(k) = r(k)",
    show="mean(x, y, z) = mean(u, r, z)",
)
def _mean_local(proof: Proof, local: Known, same: Known) -> None:
    for c in (1, -1):
        points = ("place(n + 1, z, x)", "place(n + 1, z, u)")
        proof.apply(local(*points, f"put(n + 1, {c}, y)", f"put(n + 1, {c}, r)"), same)


@LAST_ROUND.lemma(
    "x z in tree",
    x_predictable="Predictable(x)",
    z_predictable="Predictable(z)",
    show="E(mean(fun t: x(t, s), s, z(n + 1, s)), s, n) <= 0",
)
def _last_point(proof: Proof, local: Known, fair: Known) -> None:
    proof.let(u="fun t, s in vec: if t = n + 1 then z(t, s) else x(t, s)")
    proof.have("Predictable(u)", unfold("Predictable"), unfold("Agree"))
    with proof.claim(
        """forall s in vec, c: after(fun t: x(t, s), s, z(n + 1, s), c)
            = P(fun t: u(t, put(n + 1, c, s)), put(n + 1, c, s))"""
    ) as same:
        proof.let(r="put(n + 1, c, s)", points="place(n + 1, z(n + 1, s), fun t: x(t, s))")
        proof.have("Agree(n, s, r)", unfold("Agree"))
        with proof.claim("forall k in 1..n + 1: points(k) = u(k, r)") as each:
            proof.case("k = n + 1").by(predictable_at(Y="z", t="n + 1", l="n"))
            proof.case("k <= n").by(proof.apply(predictable_at(Y="x", t="k", l="n")))
        proof.apply(local("points", "fun t: u(t, r)", "r", "r"), each)
    proof.let(F="fun s in vec: P(fun t: u(t, s), s)")
    proof.calc(
        "E(mean(fun t: x(t, s), s, z(n + 1, s)), s, n)",
        ("= E((F(put(n + 1, 1, s)) + F(put(n + 1, -1, s)))/2, s, n)", termwise, same),
        ("<= 0", expect_last(), fair("u")),
    )


@LAST_ROUND.lemma(
    "x in seq, y in vec", signs="Signs(y)", show="forall z in vec: mean(x, y, z) <= best(x, y)"
)
def _best_is_finite(proof: Proof) -> None:
    """A tree may play any point after the path y, which has a positive chance."""
    proof.let(on="fun s in vec: if Agree(n, s, y) then 1 else 0")
    proof.let(fixed="fun t, s in vec: x(t)", usual="E(mean(x, s, zero), s, n)")
    proof.have("Predictable(fixed)", unfold("Predictable"))
    proof.define("q", "E(on(s), s, n)")
    proof.have("q > 0", path_is_possible())
    with proof.claim("exists c: forall z in vec: mean(x, y, z) <= c"):
        proof.witness("mean(x, y, zero) - usual/q")
        proof.suffices("forall z in vec: q*(mean(x, y, z) - mean(x, y, zero)) <= -usual")
        proof.let(last="fun t, s in vec: if Agree(t - 1, y, s) then z else zero")
        with proof.claim("Predictable(last)"):
            proof.unfold("Predictable")
            proof.qed(agree_transitive("t - 1", "s", "r", "y"), unfold("Agree"))
        proof.let(
            changed="fun s in vec: mean(x, s, zero) + on(s)*(mean(x, y, z) - mean(x, y, zero))"
        )
        with proof.claim("forall s in vec: mean(x, s, last(n + 1, s)) = changed(s)") as each:
            agree = proof.apply(agree_symmetric("n", "s", "y"))
            with proof.case("Agree(n, s, y)"):
                played = proof.have("place(n + 1, last(n + 1, s), x) = place(n + 1, z, x)", agree)
                proof.qed(played, _mean_local, agree_at("n", "s", "y", ...))
            with proof.case("not Agree(n, s, y)"):
                proof.qed(
                    proof.have("place(n + 1, last(n + 1, s), x) = place(n + 1, zero, x)", agree)
                )
        proof.apply(_last_point(x="fixed", z="last"))
        proof.have("E(mean(x, s, last(n + 1, s)), s, n) = E(changed(s), s, n)", termwise, each())
    proof.apply(below_top(v="mean(x, y)", f="z"))


@LAST_ROUND.lemma(show="fair(n, best)")
def _best_is_fair(proof: Proof) -> None:
    proof.let(path="fun s in vec, t: x(t, s)")
    proof.let(cut="fun n, s in vec, k: if integer(k) and 1 <= k <= n then s(k) else 1")
    with proof.claim("forall e: e > 0 implies E(best(path(s), s), s, n) <= e"):
        proof.let(R="fun s z in vec: best(path(s), s) <= mean(path(s), s, z) + e")
        proof.have("forall s in vec: exists z in vec: R(s, z)", near_top(v="mean(path(s), s)"))
        good = proof.obtain("pick", selection)
        proof.let(z="fun t, s in vec: pick(cut(t - 1, s))")
        proof.have("Predictable(z)", unfold("Predictable"))
        with proof.claim("forall s in vec: R(s, z(n + 1, s))") as each:
            proof.let(r="cut(n, s)")
            with proof.claim("forall k in 1..n: x(k, s) = x(k, r) and s(k) = r(k)"):
                proof.qed(proof.apply(predictable_at(Y="x", t="k", l="n"), unfold("Agree")))
            same = proof.apply(_mean_local(x="path(s)", u="path(r)", y="s", z=...))
            proof.apply(top_equal("mean(path(s), s)", "mean(path(r), r)"))
            proof.qed(good("r"), same("z(n + 1, s)"))
        with proof.claim("E(best(path(s), s), s, n) <= E(mean(path(s), s, z(n + 1, s)) + e, s, n)"):
            proof.qed(termwise, each())
        proof.qed(proof.apply(_last_point))
    proof.apply(by_epsilon(a="E(best(path(s), s), s, n)", b=0))


@LAST_ROUND.lemma(steady="steady(n + 1, P)", show="steady(n, best)")
def _best_is_steady(proof: Proof, steady: Known) -> None:
    with proof.claim("forall z in vec: mean(x, y, z) <= best(x, r) + 2*a"):
        for labels in "yr":
            proof.apply(signs_set(labels, "n + 1"))
        for c in (1, -1):
            signs = f"put(n + 1, {c}, y)", f"put(n + 1, {c}, r)"
            proof.apply(steady("t", "place(n + 1, z, x)", *signs), proof.given.others)
        proof.qed(proof.apply(_best_is_finite(y="r")))
    proof.apply(top_at_most(v="mean(x, y)", c="best(x, r) + 2*a"))


@lemma(
    "n in nat, P in (seq -> fn), fits in (vec -> real -> bool)",
    where=GAME,
    local="local(n, P)",
    fair="fair(n, P)",
    steady="steady(n, P)",
    show="""exists A in (real -> seq -> fn): Forecaster(A)
        and (small: forall t in 1..n, x in seq, y in vec, a: Signs(y) implies fits(x(t), a)
        implies abs(A(t, x, y)) <= a) and (covers: forall x in seq, y in vec: Signs(y)
        implies P(x, y) <= sum(y(t)*A(t, x, y), t, 1, n))""",
)
def hedging(proof: Proof, local: Known, fair: Known, steady: Known) -> None:
    base, step, hypothesis = proof.induction("n")
    with base:
        proof.witness("fun t, x in seq, y in vec: 0")
        proof.last_part(unfold("Forecaster"))
        proof.apply(fair("fun t, s in vec: x(t)"), unfold("Predictable"))
        proof.qed(expect_none(F="P(x)"), proof.apply(local("x", "x", "y", "fun t: 1")))
    with step:
        proof.let(**_LAST)
        with proof.claim("local(n, best)"):
            proof.apply(_mean_local(u="z", z=...))
        B = proof.obtain("B", hypothesis(P="best"), _best_is_steady(), _best_is_fair(x=...))
        proof.let(
            bet="fun x in seq, y in vec: (P(x, put(n + 1, 1, y)) - P(x, put(n + 1, -1, y)))/2"
        )
        proof.let(A="fun t, x in seq, y in vec: if t = n + 1 then bet(x, y) else B(t, x, y)")
        proof.witness("A")
        causal, small, covers = proof.split()
        with causal:
            points = proof.unfold("Forecaster")
            labels = proof.have("forall k in 1..t - 1: y(k) = r(k)", unfold("Agree"))
            with proof.case("t = n + 1"):
                for c in (1, -1):
                    signs = f"put(n + 1, {c}, y)", f"put(n + 1, {c}, r)"
                    proof.apply(local("x", "z", *signs), points, labels)
            proof.case("t != n + 1").by(proof.apply(forecast_from_the_past(A="B")))
        with small:
            with proof.case("t = n + 1"):
                proof.apply(signs_set("y", "n + 1"))
                for c in (1, -1):
                    proof.apply(steady("t", "x", f"put(n + 1, {c}, y)", f"put(n + 1, {-c}, y)"))
            proof.case("t <= n").by(B.small())
        with covers:
            proof.apply(B.covers)
            proof.apply(_best_is_finite(z="x(n + 1)"))
            played = proof.have("place(n + 1, x(n + 1), x) = x")
            proof.have(
                "P(x, y) <= best(x, y) + y(n + 1)*bet(x, y)", sign_at("y", t="n + 1"), played
            )
            proof.have("sum(y(t)*A(t, x, y), t, 1, n) = sum(y(t)*B(t, x, y), t, 1, n)", termwise)
            proof.qed(sum_step(f="fun t: y(t)*A(t, x, y)"))
