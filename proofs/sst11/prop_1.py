"""Proposition 1: linear losses are the hardest."""

from omd_verify.derive import Lemma, Proof, lemma, termwise, unfold
from omd_verify.derive.library.lazy_descent import linearise
from omd_verify.derive.library.line import LINE, line_dot, line_is_norm
from omd_verify.derive.library.norms import norm_negate, norm_zero
from omd_verify.derive.library.strategies import (
    learner_within,
    play_exists,
    play_unique,
    plays_from_the_past,
    plays_in_ball,
)
from omd_verify.derive.library.subgradients import BALL
from omd_verify.derive.library.sums import sum_one

from . import paper

GAME = "d n in nat, NW NX in fn"
SETTING = ["Norm(d, NW) and Norm(d, NX)", "n >= 1"]
CLASSES = {
    **BALL,
    "Slope": "fun f in fn, w g in vec: NX(g) <= 1 and SubgradientOn(d, f, W, w, g)",
    "Sloped": "fun f in fn: forall w in vec: W(w) implies exists g in vec: Slope(f, w, g)",
    "Lipschitz": "fun f in fn: ConvexOn(f, W) and Sloped(f)",
    "Supervised": """fun b, f in fn: exists x in vec, y:
        NX(x) <= 1 and abs(y) <= b and f = (fun w in vec: abs(dot(d, x, w) - y))""",
}
LINEAR = "ValueAtMost(d, NW, NX, n, c)"
LEARNER = """forall t in nat, f h in (real -> fn):
    NW(B(t, f)) <= 1 and ((forall k in 1..t - 1: f(k) = h(k)) implies B(t, f) = B(t, h))"""


@lemma(
    f"{GAME}, F in (fn -> bool), c",
    ["n >= 1", "forall f in fn: F(f) implies Sloped(f)", LINEAR],
    where=CLASSES,
    show="ClassValueAtMost(NW, F, n, c)",
)
def linear_is_hardest(p: Proof) -> None:
    """Show a learner for linear losses the subgradients at its own plays."""
    sloped = p.given[1]
    p.unfold("ClassValueAtMost")
    linear = p.obtain("A", learner_within)
    p.let(reply="fun f in (real -> fn), t, w in vec: choose(g in vec, Slope(f(t), w, g))")
    p.let(
        played="""fun f in (real -> fn), g in seq:
        forall t in nat: t >= 1 implies g(t) = reply(f, t, A(t, g))"""
    )
    with p.claim(
        "exists shown in ((real -> fn) -> seq): forall f in (real -> fn): played(f, shown(f))"
    ) as playable:
        p.let(chosen="fun f in (real -> fn): choose(g in seq, played(f, g))")
        with p.claim("forall f in (real -> fn): played(f, chosen(f))") as each:
            p.choice("chosen(f)", p.apply(play_exists(reply="reply(f)")))
        p.witness("chosen")
        p.qed(each)
    answers = p.obtain("shown", playable)
    p.let(B="fun t, f in (real -> fn): A(t, shown(f))")
    p.witness("B")
    learner, bound = p.split()
    with learner:
        inside, causal = p.split()
        inside.by(plays_in_ball(g="shown(f)"))
        with causal:
            (alike,) = p.given
            with p.claim("forall k in 1..t - 1: reply(f, k) = reply(h, k)") as same_replies:
                p.qed(p.apply(alike("k")))
            with p.claim("forall k in 1..t - 1: shown(f, k) = shown(h, k)") as same_slopes:
                unique = play_unique(
                    n="t - 1", reply="reply(f)", other="reply(h)", g="shown(f)", h="shown(h)", t="k"
                )
                p.apply(unique, answers(f="f", t=...), answers(f="h", t=...), same_replies)
            p.apply(plays_from_the_past(g="shown(f)", h="shown(h)"), same_slopes)
    with bound:
        in_class = p.given[0][0]
        p.let(g="shown(f)", w="fun t: B(t, f)")
        with p.claim("forall t in 1..n: Slope(f(t), w(t), g(t))") as slopes:
            some = p.apply(sloped("f(t)", "w(t)"), in_class("t"), plays_in_ball())
            p.qed(p.choice("reply(f, t, w(t))", some), p.apply(answers("f", "t")))
        total = p.calc(
            "n*regret(f, w, u, n)",
            "<= sum(dot(d, g(t), w(t) - u), t, 1, n)", p.apply(linearise, slopes),
            "<= n*b", p.apply(linear[1](), slopes),
        )  # fmt: skip
        p.qed(total, "n >= 1")


@lemma(
    f"{GAME}, F in (fn -> bool), copy in (vec -> fn), shift c",
    [
        "n >= 1",
        """forall x in vec: NX(x) <= 1 implies
            F(copy(x)) and forall w in vec: W(w) implies copy(x, w) = dot(d, x, w) + shift""",
        "ClassValueAtMost(NW, F, n, c)",
    ],
    where=BALL,
    show=LINEAR,
)
def affine_is_as_hard(p: Proof) -> None:
    copies = p.given[1]
    p.unfold("ValueAtMost")
    learner = p.obtain(
        "B",
        f"""exists B in (real -> (real -> fn) -> vec): ({LEARNER})
            and forall f in (real -> fn), u in vec: (forall t in 1..n: F(f(t))) and W(u)
                implies regret(f, fun t: B(t, f), u, n) <= b""",
        unfold("ClassValueAtMost"),
    )
    p.let(losses="fun g in seq, t: copy(g(t))")
    p.let(A="fun t, g in seq: B(t, losses(g))")
    with p.claim("Strategy(NW, A)"):
        p.unfold("Strategy")
        known = p.apply(learner[0]("t", "losses(g)", "losses(h)"))
        inside, causal = p.split()
        inside.by()
        with causal:
            (alike,) = p.given
            with p.claim("forall k in 1..t - 1: losses(g, k) = losses(h, k)") as same:
                p.qed(p.apply(alike("k")))
            p.qed(known[1], same)
    p.witness("A")
    strategy, bound = p.split()
    strategy.by()
    with bound:
        small = p.given[0][0]
        p.let(f="losses(g)", w="fun t: A(t, g)")
        with p.claim(
            "forall t in 1..n: F(f(t)) and dot(d, g(t), w(t) - u) = f(t, w(t)) - f(t, u)"
        ) as copied:
            affine = p.apply(copies("g(t)"), small("t"))[1]
            p.qed(affine("w(t)"), affine("u"), plays_in_ball())
        p.calc(
            "sum(dot(d, g(t), w(t) - u), t, 1, n)",
            "= sum(f(t, w(t)) - f(t, u), t, 1, n)", termwise, copied,
            "= n*regret(f, w, u, n)", unfold("regret"),
            "<= n*b", p.apply(learner[1](), copied), "n >= 1",
        )  # fmt: skip


@lemma(
    f"{GAME}, c",
    ["n >= 1"],
    where=CLASSES,
    show=f"ClassValueAtMost(NW, Lipschitz, n, c) iff {LINEAR}",
)
def lipschitz_value(p: Proof) -> None:
    p.let(copy="fun x w in vec: dot(d, x, w)")
    with p.claim("forall x in vec: NX(x) <= 1 implies Lipschitz(copy(x))") as contains:
        convex, sloped = p.split()
        convex.by(unfold("ConvexOn"))
        with sloped:
            p.witness("x")
            p.qed(unfold("SubgradientOn"))
    with p.case(LINEAR):
        p.apply(linear_is_hardest(F="Lipschitz"))
    with p.case("ClassValueAtMost(NW, Lipschitz, n, c)"):
        p.apply(affine_is_as_hard(F="Lipschitz", shift=0), contains)
    p.qed()


@lemma(f"{GAME}, b, f in fn", ["Norm(d, NX)", "Supervised(b, f)"], where=CLASSES, show="Sloped(f)")
def supervised_is_sloped(p: Proof) -> None:
    loss = p.obtain("x y", p.given[1])[2]
    p.apply(norm_negate(N="NX"))
    for side, slope in (("dot(d, x, w) >= y", "x"), ("dot(d, x, w) < y", "-x")):
        with p.case(side):
            p.witness(slope)
            p.qed(unfold("SubgradientOn"), loss)


COVERS = "forall x w in vec: NX(x) <= 1 and W(w) implies dot(d, x, w) <= b"
SAME_VALUE = f"ClassValueAtMost(NW, Supervised(b), n, c) iff {LINEAR}"


@lemma(f"{GAME}, b c", [*SETTING, COVERS], where=CLASSES, show=SAME_VALUE)
def supervised_value(p: Proof) -> None:
    """Against the label b, the absolute loss is affine on W."""
    covers = p.given[2]
    p.have("b >= 0", covers("zero", "zero"), norm_zero(N="NX"), norm_zero(N="NW"))
    p.let(copy="fun x w in vec: abs(dot(d, -x, w) - b)")
    with p.claim(
        """forall x in vec: NX(x) <= 1 implies Supervised(b, copy(x))
            and forall w in vec: W(w) implies copy(x, w) = dot(d, x, w) + b"""
    ) as contains:
        p.apply(norm_negate(N="NX"))
        member, affine = p.split()
        with member:
            p.witness("-x", "b")
        affine.by(covers("-x", "w"))
    with p.case(LINEAR):
        p.apply(linear_is_hardest(F="Supervised(b)"), p.apply(supervised_is_sloped(f=..., w=...)))
    with p.case("ClassValueAtMost(NW, Supervised(b), n, c)"):
        p.apply(affine_is_as_hard(F="Supervised(b)", shift="b"), contains)
    p.qed()


@lemma(
    f"{GAME}, c",
    SETTING,
    where=CLASSES,
    show=f"""(forall F in (fn -> bool): (forall f in fn: F(f) implies Sloped(f)) and {LINEAR}
            implies ClassValueAtMost(NW, F, n, c))
        and (ClassValueAtMost(NW, Lipschitz, n, c) iff {LINEAR})
        and forall b: ({COVERS}) implies ({SAME_VALUE})""",
)
def prop_1(p: Proof) -> None:
    """Feed the subgradients to the linear strategy. Linear losses are Lipschitz, and a label at b
    makes the supervised loss affine.
    """
    hardest, lipschitz, supervised = p.split()
    with hardest:
        p.apply(linear_is_hardest, p.given[0])
    lipschitz.by(lipschitz_value())
    with supervised:
        p.apply(supervised_value, p.given[0])


any_b = Lemma(f"{GAME}, b c", [*SETTING, "b > 0"], where=CLASSES, show=SAME_VALUE)


@lemma(where=LINE, show="not ValueAtMost(1, line, line, 1, 1/2)")
def one_linear_round(p: Proof) -> None:
    """The first play is the same against the losses w and -w, and one of them costs at least 1."""
    p.contradiction()
    learner = p.obtain("A", learner_within(d=1, n=1, NW="line", NX="line", c="1/2", b="3/4"))
    p.let(up="fun t: point(1)", down="fun t: point(-1)")
    for g, u in (("up", "point(-1)"), ("down", "point(1)")):
        p.let(g=g, u=u)
        p.have(
            "g(1, 1)*(A(1, g, 1) - u(1)) <= 3/4",
            p.apply(learner[1]()),
            sum_one(f="fun t: dot(1, g(t), A(t, g) - u)"),
            line_dot(x="g(1)", w="A(1, g) - u"),
        )
    p.qed(p.apply(plays_from_the_past(NW="line", t=1, g="up", h="down")))


@any_b.disproof
def small_labels(p: Proof) -> None:
    """With labels in [-1/2, 1/2], playing 0 loses at most 1/2."""
    p.let(**LINE, d="1")
    p.let(NW="line", NX="line", Supervised=CLASSES["Supervised"])
    with p.claim("ClassValueAtMost(line, Supervised(1/2), 1, 1/2)"):
        p.unfold("ClassValueAtMost")
        p.witness("fun t, f in (real -> fn): zero")
        learner, bound = p.split()
        learner.by()
        with bound:
            loss = p.obtain("x y", p.given[0][0](1))
            p.have("f(1, zero) - f(1, u) <= 1/2", loss[2], loss[1])
            p.qed(unfold("regret"), sum_one(f="fun t: f(t, zero) - f(t, u)"))
    p.qed(p.given[0](n=1, b="1/2", c="1/2"), line_is_norm, one_linear_round)


paper["prop-1"].states(
    prop_1,
    reading="The paper does not constrain the label bound b. For the supervised class we assume "
    "that b is at least every ⟨x, w⟩. Values are compared by their upper bounds c.",
)
paper["prop-1"].variant(
    "any-b",
    any_b,
    expect="refuted",
    severity="reading",
    summary="The supervised and linear games have the same value for every b > 0",
    reading="The literal reading. On the line with one round and b = 1/2, the values are at "
    "most 1/2 and at least 1.",
)
