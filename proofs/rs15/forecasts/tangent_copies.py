"""Tangent copies: a forecaster for the differences of a class bounds its centred sums.

At each step the forecaster is shown the pair of the process's value and a conditionally
independent copy. Swapping the two changes the forecast's sign and not their law, so the forecasts
have mean 0.
"""

from omd_verify.derive import Known, Proof, Setting, lemma, termwise, unfold
from omd_verify.derive.library.laws import (
    PROCESS,
    adapted_at,
    agree_earlier,
    agree_symmetric,
    cond_known,
    mean_constant,
    mean_monotone,
    posterior_law,
    reversible,
    total_weight,
)
from omd_verify.derive.library.sums import sum_none, sum_step, sum_swap
from omd_verify.derive.library.suprema import TOP, top_at_most

from .variation import KEEPS, MIXES, holds_midpoints

# The conditional mean of g(Z_t, Z'_t), over the copy Z'_t, on the path s.
TANGENT = {
    **PROCESS,
    "tangent": """fun t, g in (vec -> fn), s in vec:
        cond(t - 1, fun r in vec: g(Z(t, s), Z(t, r)), s)""",
}
# The mean supremum of the centred sums of the class G, and their mean p-variation.
CENTRED = {
    **TOP,
    **TANGENT,
    "gap": "fun a b in vec: top(fun g in vec: abs(G(g, a) - G(g, b)))^p",
    "centred": """fun s g in vec:
        sum(G(g, Z(t, s)) - cond(t - 1, fun r in vec: G(g, Z(t, r)), s), t, 1, n)""",
    "variation": "fun s in vec: sum(tangent(t, gap, s), t, 1, n)^(1/p)",
}


PROCESS_OF = Setting("m in nat, w in vec, h in seq, Z in tree", adapted="Adapted(Z)")


tangent_known = PROCESS_OF.states(
    "l, t in 1..l, g in (vec -> fn), s r in vec",
    where=TANGENT,
    agree="Agree(l, s, r)",
    show="tangent(t, g, s) = tangent(t, g, r)",
).by(
    agree_earlier(t="l", l="t - 1"),
    adapted_at(),
    cond_known(t="t - 1", F="fun u in vec: g(Z(t, r), Z(t, u))"),
)


@lemma(
    "m in nat, w in vec, h in seq, Z in tree, t, g in (vec -> vec -> fn)",
    where=TANGENT,
    law="Law(m, w)",
    odd="forall s r a b in vec: Agree(t - 1, s, r) implies g(s, a, b) = -g(r, b, a)",
    show="mean(fun s in vec: tangent(t, g(s), s)) = 0",
)
def odd_in_the_pair(proof: Proof, odd: Known) -> None:
    proof.let(chance="fun k j: posterior(m, w, h, t - 1, h(k), j)")
    proof.let(term="fun k j: w(k)*chance(k, j)*g(h(k), Z(t, h(k)), Z(t, h(j)))")
    with proof.claim("forall k j: term(k, j) = -term(j, k)") as swapped:
        with proof.case("Agree(t - 1, h(k), h(j))"):
            proof.qed(odd("h(k)", "h(j)", "Z(t, h(k))", "Z(t, h(j))"), reversible(t="t - 1"))
        with proof.case("not Agree(t - 1, h(k), h(j))"):
            proof.qed(unfold("posterior"), agree_symmetric("t - 1", "h(k)", "h(j)"))
    proof.have(
        "sum(sum(term(k, j) + term(j, k), j, 1, m), k, 1, m) = 0", termwise, termwise, swapped()
    )
    proof.qed(proof.apply(sum_swap("m", "m", "term")))


# The bet is odd in the pair, and keeps the position in S.
HEDGES = {
    "hedges": """fun bet in (real -> fn -> vec -> fn): forall V, v in fn, a b in vec:
        bet(V, v, a, b) = -bet(V, v, b, a) and (S(V, v)
        implies S(V + c(a, b), fun g in vec: v(g) + G(g, a) - G(g, b) - bet(V, v, a, b)))"""
}
_SUMS = {
    **TANGENT,
    **MIXES,
    "difference": "fun g a b in vec: G(g, a) - G(g, b)",
    "spent": "fun n, s in vec: sum(tangent(t, c, s), t, 1, n)",
    "position": """fun n, won in fn, s g in vec:
        sum(tangent(t, difference(g), s), t, 1, n) - won(s)""",
}


@PROCESS_OF.lemma(
    "n in nat, G c in (vec -> fn), S in (real -> fn -> bool), bet in (real -> fn -> vec -> fn)",
    where=_SUMS | HEDGES,
    law="Law(m, w)",
    mixes="mixes(S)",
    hedges="hedges(bet)",
    position="S(0, fun g in vec: 0)",
    show="""exists won in fn: mean(won) = 0
        and (known: forall s r in vec: Agree(n, s, r) implies won(s) = won(r)) and (inside:
        forall k in 1..m: w(k) > 0 implies S(spent(n, h(k)), position(n, won, h(k))))""",
)
def _hedged(proof: Proof, mixes: Known, hedges: Known) -> None:
    base, step, hypothesis = proof.induction("n")
    with base:
        proof.let(won="fun s in vec: 0")
        with proof.claim("forall k: S(spent(0, h(k)), position(0, won, h(k)))"):
            level = proof.have("position(0, won, h(k)) = (fun g in vec: 0)", termwise)
            proof.qed(level, sum_none("fun t: tangent(t, c, h(k))"))
    with step:
        before = proof.obtain("before", hypothesis)
        proof.let(stake="fun s in vec: bet(spent(n, s), position(n, before, s))")
        proof.let(won="fun s in vec: before(s) + tangent(n + 1, stake(s), s)")
        with proof.claim("forall s r in vec: Agree(n, s, r) implies stake(s) = stake(r)") as same:
            proof.apply(before.known)
            spent = proof.have("spent(n, s) = spent(n, r)", termwise, tangent_known(l="n", g="c"))
            known = tangent_known(l="n", g="difference(g)")
            moved = proof.have("position(n, before, s) = position(n, before, r)", termwise, known)
        proof.witness("won")
        fair, adapted, kept = proof.split()
        with fair:
            with proof.claim(
                "forall s r a b in vec: Agree(n, s, r) implies stake(s, a, b) = -stake(r, b, a)"
            ):
                proof.qed(proof.apply(same), hedges("spent(n, r)", "position(n, before, r)"))
            proof.apply(odd_in_the_pair(t="n + 1", g="stake"))
        with adapted:
            proof.apply(agree_earlier(t="n + 1", l="n"))
            proof.qed(before.known(), proof.apply(same), tangent_known)
        with kept:
            proof.let(
                s="h(k)", q="posterior(m, w, h, n, s)", a="Z(n + 1, s)", b="fun j: Z(n + 1, h(j))"
            )
            proof.let(V="fun j: spent(n, s) + c(a, b(j))")
            proof.let(u="position(n, before, s)")
            proof.let(v="fun j, g in vec: u(g) + difference(g, a, b(j)) - stake(s, a, b(j))")
            proof.have("forall j in 1..m: q(j) > 0 implies S(V(j), v(j))", hedges, before.inside())
            proof.apply(posterior_law(t="n"))
            spent = proof.have(
                "sum(q(j)*V(j), j, 1, m) = spent(n + 1, s)",
                mean_constant(w="q", c="spent(n, s)"),
                sum_step(f="fun t: tangent(t, c, s)"),
            )
            each = proof.have(
                "forall g in vec: sum(q(j)*v(j, g), j, 1, m) = position(n + 1, won, s, g)",
                mean_constant(w="q", c="u(g)"),
                sum_step(f="fun t: tangent(t, difference(g), s)"),
            )
            moved = proof.have(
                "(fun g in vec: sum(q(j)*v(j, g), j, 1, m)) = position(n + 1, won, s)", each
            )
            proof.qed(mixes("m", "q", "V", "v"), spent, moved)


PAIRED = Setting(
    "G F in (vec -> fn), pair in (vec -> vec -> vec), p K, S in (real -> fn -> bool)",
    where={**KEEPS, **MIXES, **TOP, "c": CENTRED["gap"]},
    differences="forall g a b in vec: F(g, pair(a, b)) = G(g, a) - G(g, b)",
    keeps="keeps(S, K)",
    mixes="mixes(S)",
)


@PAIRED.lemma(where=HEDGES, show="exists bet in (real -> fn -> vec -> fn): hedges(bet)")
def _odd_forecasts(proof: Proof, differences: Known, keeps: Known) -> None:
    proof.let(
        good="""fun V, v in fn, x in vec, y:
            S(V + cost(x), up(v, x, y)) and S(V + cost(x), down(v, x, y))"""
    )
    proof.let(y="fun V, v in fn, a b in vec: choose(y, good(V, v, pair(a, b), y))")
    proof.let(bet="fun V, v in fn, a b in vec: (y(V, v, a, b) - y(V, v, b, a))/2")
    proof.let(after="fun V, v in fn, a b g in vec: v(g) + G(g, a) - G(g, b) - bet(V, v, a, b)")
    proof.suffices(
        "forall V, v in fn, a b in vec: S(V, v) implies S(V + c(a, b), after(V, v, a, b))"
    )
    for order in ("a, b", "b, a"):
        proof.choice(f"y(V, v, {order})", proof.apply(keeps.onward(x=f"pair({order})")))
    proof.let(forth="up(v, pair(a, b), y(V, v, a, b))", back="down(v, pair(b, a), y(V, v, b, a))")
    proof.apply(
        holds_midpoints(V="V + c(a, b)", u="forth", v="back"), unfold("magnitude"), differences
    )
    proof.have("(forth + back)/2 = after(V, v, a, b)", differences(...), differences(..., "b", "a"))


@PAIRED.lemma(
    "m n in nat, w in vec, h in seq, Z in tree",
    where=CENTRED | _SUMS,
    process="Law(m, w) and Adapted(Z)",
    position="S(0, level)",
    show="mean(fun s in vec: top(centred(s))) <= K*mean(variation)",
)
def centred_below_variation(proof: Proof, keeps: Known) -> None:
    proof.obtain("bet", _odd_forecasts)
    inside = proof.obtain("won", _hedged).inside
    proof.let(X="fun k: top(centred(h(k)))", Y="fun k: K*variation(h(k)) + won(h(k))")
    with proof.claim("forall k in 1..m: w(k) > 0 implies X(k) <= Y(k)"):
        proof.let(s="h(k)")
        with proof.claim("forall t: sum(posterior(m, w, h, t - 1, s, j), j, 1, m) = 1") as total:
            proof.apply(total_weight(w="posterior(m, w, h, t - 1, s)"), posterior_law(t="t - 1"))
        with proof.claim("forall g in vec: centred(s, g) <= Y(k)"):
            proof.have("centred(s, g) = sum(tangent(t, difference(g), s), t, 1, n)", total())
            proof.apply(keeps.bounded("spent(n, s)", "position(n, won, s)", "g"), inside())
        proof.apply(top_at_most("centred(s)", "Y(k)"))
    proof.apply(mean_monotone)
