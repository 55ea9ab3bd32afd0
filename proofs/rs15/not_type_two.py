"""The third open question: growth n^(1/2) does not give martingale type 2.

At the point j = 1, 2, ... the class takes both values 2^(-j) and -2^(-j), in every combination.
"""

from omd_verify.derive import Known, Lemma, Proof, Setting, algebra, lemma, search, termwise, unfold
from omd_verify.derive.comparisons import sign_at
from omd_verify.derive.library.laws import mean_at_most, mean_monotone
from omd_verify.derive.library.potentials import POTENTIAL, potential_bounds_gain
from omd_verify.derive.library.random_signs import khintchine, tree_as_process
from omd_verify.derive.library.reals import archimedes, by_large_n, power_monotone, power_of_two
from omd_verify.derive.library.sums import (
    sum_append,
    sum_constant,
    sum_single,
    sum_swap,
)
from omd_verify.derive.library.suprema import TOP, below_top, top_at_most
from omd_verify.derive.library.trees import WALK, expect_sum, predictable_image

from . import paper
from .forecasts.tangent_copies import CENTRED
from .martingale_type import DIFFERENCES

HEIGHT = {"height": "fun j: if integer(j) and j >= 1 then 2^(-j) else 0"}
SIGNED = {
    **HEIGHT,
    "sign": "fun u: if u >= 0 then 1 else -1",
    "G": "fun g z in vec: sign(g(z(1)))*height(z(1))",
}
# The heights that are at most a.
LOW = {**HEIGHT, "low": "fun j: if height(j) <= a then height(j) else 0"}


@lemma("J in nat, a >= 0", where=LOW, show="sum(low(j), j, 1, J) <= max(0, 2*a - 2^(-J))")
def _low_heights(proof: Proof) -> None:
    proof.qed(search)


@lemma("J in nat, c in vec, u in 1..J", show="sum(c(j)*(if j = u then 1 else 0), j, 1, J) = c(u)")
def _picked(proof: Proof) -> None:
    proof.calc(
        "sum(c(j)*(if j = u then 1 else 0), j, 1, J)",
        ("= sum(if j = u then c(u) else 0, j, 1, J)", termwise),
        ("= c(u)", sum_single("J", "u", "c(u)")),
    )


@lemma(
    "J in nat, c in vec, u",
    small="forall j: abs(c(j)) <= height(j)",
    where=HEIGHT,
    show="abs(c(u) - sum(c(j)*(if j = u then 1 else 0), j, 1, J)) <= 1/(J + 1)",
)
def _truncated(proof: Proof, small: Known) -> None:
    proof.let(picked="sum(c(j)*(if j = u then 1 else 0), j, 1, J)")
    with proof.case("integer(u) and 1 <= u <= J"):
        proof.apply(_picked)
    with proof.case("not (integer(u) and 1 <= u <= J)") as outside:
        proof.have("picked = 0", termwise, outside)
        with proof.case("integer(u) and u >= J + 1"):
            proof.qed(small("u"), proof.have("2^(-u) <= 1/(J + 1)", algebra))
        proof.case("not (integer(u) and u >= 1)").by(small("u"))


@lemma(
    "J in nat, c in vec, u v",
    where={**HEIGHT, "visit": "fun j: (if j = u then 1 else 0) - (if j = v then 1 else 0)"},
    small="forall j: abs(c(j)) <= height(j)",
    show="c(u) - c(v) <= sum(c(j)*visit(j), j, 1, J) + 2/(J + 1)",
)
def _truncated_pair(proof: Proof) -> None:
    proof.qed(proof.apply(_truncated), proof.apply(_truncated(u="v")))


@lemma(
    "J n in nat, c in vec, y in tree, n >= 1",
    where=WALK,
    weights="forall j: c(j) >= 0",
    predictable="Predictable(y)",
    small="forall t j, s in vec: -1 <= y(t, s, j) <= 1",
    show="E(sum(c(j)*abs(walk(y, n, s, j)), j, 1, J), s, n) <= sum(c(j), j, 1, J)*sqrt(n)",
)
def _coordinates_stay_close(proof: Proof, weights: Known, small: Known) -> None:
    """Each coordinate has mean square at most n."""
    root = proof.define("R", "sqrt(n)")
    proof.have("R > 0 and R^2 = n", algebra, root)
    proof.let(**POTENTIAL, total="sum(c(j), j, 1, J)", A="fun z in vec: forall j: -1 <= z(j) <= 1")
    proof.let(f="fun z in vec: sum(c(j)*abs(z(j)), j, 1, J)", price="fun z in vec: total/(2*R)")
    proof.let(F="fun z in vec: sum(c(j)*(z(j)^2/R + R)/2, j, 1, J)")
    proof.have("forall z in vec: f(z) <= F(z)", termwise, algebra, weights("j"))
    with proof.claim("potential(F, price, A)"):
        proof.qed(termwise, algebra, weights("j"), proof.given[0]("j"))
    proof.apply(potential_bounds_gain(c="price", x0="zero", x="y"), small)
    proof.calc(
        "sum(total/(2*R), t, 1, n)",
        ("= n*total/(2*R)", sum_constant()),
        ("= total*R/2", algebra, root),
    )


_height_nonnegative = Lemma("j", where=HEIGHT, show="height(j) >= 0").by()
_either_sign = Lemma("u in real, c >= 0", where=SIGNED, show="-c <= sign(u)*c <= c").by()


@lemma("u v in real, b >= 0, c >= 0", where=SIGNED, show="abs(sign(u)*b - sign(v)*c) <= b + c")
def _difference(proof: Proof) -> None:
    proof.qed(_either_sign(c="b"), _either_sign("v"))


EXAMPLE = Setting("", where={**SIGNED, **DIFFERENCES})


@EXAMPLE.lemma(show="PointwiseBounded(F)")
def bounded(proof: Proof) -> None:
    proof.unfold("PointwiseBounded")
    proof.let(u="left(x, 1)", v="right(x, 1)")
    with proof.claim("forall f in vec: abs(F(f, x)) <= height(u) + height(v)"):
        signs = _height_nonnegative("u"), _height_nonnegative("v")
        proof.apply(_difference("f(u)", "f(v)", "height(u)", "height(v)"), *signs)
    proof.witness("height(u) + height(v)")


@EXAMPLE.lemma(show="RademacherGrowth(F, 2, 2)")
def grows(proof: Proof) -> None:
    """A tree whose values are at most a visits only heights of at most a, and these sum to at most
    2a. The signed count of visits to each point has mean size at most sqrt(n).
    """
    small = proof.unfold("RademacherGrowth")
    proof.let(**LOW, **TOP, **WALK, signed="fun s g in vec: sum(s(t)*F(g, x(t, s)), t, 1, n)")
    proof.let(
        visit="""fun z in vec, j:
            (if j = left(z, 1) then 1 else 0) - (if j = right(z, 1) then 1 else 0)"""
    )
    proof.let(y="fun t, s in vec: visit(x(t, s))")
    proof.have("a >= 0", proof.apply(small(1, "fun t: 1", "zero"), unfold("Signs")))
    with proof.claim(
        "forall J in nat: E(top(signed(s)), s, n) <= 2*n^(1/2)*a + 2*n/(J + 1)"
    ) as nearly:
        proof.let(counted="fun s in vec: sum(low(j)*abs(walk(y, n, s, j)), j, 1, J)")
        with proof.claim(
            "forall s in vec: Signs(s) implies top(signed(s)) <= counted(s) + 2*n/(J + 1)"
        ) as each_path:
            with proof.claim("forall g in vec: signed(s, g) <= counted(s) + 2*n/(J + 1)"):
                proof.let(term="fun t j: s(t)*sign(g(j))*low(j)*y(t, s, j)")
                with proof.claim(
                    "forall t in 1..n: s(t)*F(g, x(t, s)) <= sum(term(t, j), j, 1, J) + 2/(J + 1)"
                ) as each_step:
                    proof.let(u="left(x(t, s), 1)", v="right(x(t, s), 1)")
                    widest = proof.apply(small("t", "s", "fun j: if j = u then 1 else -1"))
                    proof.apply(_one_step(b="s(t)"), widest, sign_at("s", "t"))
                proof.calc(
                    "signed(s, g)",
                    (
                        "<= sum(sum(term(t, j), j, 1, J) + 2/(J + 1), t, 1, n)",
                        termwise,
                        each_step(),
                    ),
                    (
                        "= sum(sum(term(t, j), t, 1, n), j, 1, J) + 2*n/(J + 1)",
                        sum_swap("J", "n", "term"),
                        sum_constant(),
                    ),
                    (
                        "<= counted(s) + 2*n/(J + 1)",
                        termwise,
                        _signed_below("sign(g(j))", "low(j)", "walk(y, n, s, j)"),
                    ),
                )
            proof.apply(top_at_most("signed(s)", "counted(s) + 2*n/(J + 1)"))
        proof.have(
            "E(top(signed(s)), s, n) <= E(counted(s) + 2*n/(J + 1), s, n)", termwise, each_path()
        )
        proof.apply(_coordinates_stay_close(c="low"), predictable_image(g="visit"))
        proof.have("sum(low(j), j, 1, J) <= 2*a", _low_heights(), "2^(-J) > 0")
        proof.have("sum(low(j), j, 1, J)*sqrt(n) <= 2*n^(1/2)*a", algebra)
    proof.apply(by_large_n("E(top(signed(s)), s, n)", "2*n^(1/2)*a", "2*n"), nearly)


@lemma("b in real, c >= 0, z", sign="b = 1 or b = -1", show="b*c*z <= c*abs(z)")
def _signed_below(proof: Proof, sign: Known) -> None:
    proof.qed(proof.have("b*z <= abs(z)", sign))


@lemma(
    "a b u in real, c >= 0",
    where=SIGNED,
    toss="b = 1 or b = -1",
    show="abs(b*sign(u)*(if c <= a then c else 0)) <= c",
)
def _lowered(proof: Proof) -> None:
    for toss in ("b = 1", "b = -1"):
        proof.case(toss).by(_either_sign(c="if c <= a then c else 0"))


@lemma(
    "J in nat, g in vec, a b u v",
    where={
        **SIGNED,
        **LOW,
        "value": "fun f in vec: sign(f(u))*height(u) - sign(f(v))*height(v)",
        "visit": "fun j: (if j = u then 1 else 0) - (if j = v then 1 else 0)",
    },
    toss="b = 1 or b = -1",
    widest="abs(value(fun j: if j = u then 1 else -1)) <= a",
    show="b*value(g) <= sum(b*sign(g(j))*low(j)*visit(j), j, 1, J) + 2/(J + 1)",
)
def _one_step(proof: Proof, toss: Known, widest: Known) -> None:
    proof.let(c="fun j: b*sign(g(j))*low(j)")
    with proof.claim("b*value(g) = c(u) - c(v)"):
        proof.case("u = v").by()
        with proof.case("u != v") as distinct:
            proof.have("height(u) >= 0 and height(v) >= 0")
            proof.have("height(u) + height(v) <= a", widest, distinct)
    with proof.claim("forall j: abs(c(j)) <= height(j)") as small:
        proof.apply(_lowered(u="g(j)", c="height(j)"), toss, _height_nonnegative())
    proof.apply(_truncated_pair, small)


@lemma(
    "J in nat",
    where=HEIGHT,
    show="""exists n in nat, at in vec: (inside: forall t in 1..n: exists j in 1..J: j = at(t))
        and (visits: forall j in 1..J: sum(if j = at(t) then 1 else 0, t, 1, n) = (2^j)^2)
        and sum(height(at(t))^2, t, 1, n) = J""",
)
def schedule(proof: Proof) -> None:
    """Visit the point j exactly 4^j times, for j = 1, ..., J."""
    base, step, hypothesis = proof.induction("J")
    with base:
        proof.witness("0", "zero")
        inside, visits, squares = proof.split()
        inside.by()
        visits.by()
        squares.by(termwise)
    with step:
        before = proof.obtain("n at", hypothesis)
        proof.apply(power_of_two("J + 1"))
        length = proof.define("l", "2^(J + 1)*2^(J + 1)")
        proof.have("integer(l) and l >= 0", length)
        proof.let(longer="fun t: if t <= n then at(t) else J + 1")
        with proof.claim(
            "forall f in vec: sum(f(longer(t)), t, 1, n + l) = sum(f(at(t)), t, 1, n) + l*f(J + 1)"
        ) as appended:
            proof.have("sum(f(longer(t)), t, 1, n) = sum(f(at(t)), t, 1, n)", termwise)
            proof.have("sum(f(longer(n + t)), t, 1, l) = sum(f(J + 1), t, 1, l)", termwise)
            proof.qed(sum_append("n", "l", "fun t: f(longer(t))"), sum_constant("l"))
        proof.witness("n + l", "longer")
        inside, visits, squares = proof.split()
        with inside:
            with proof.case("t <= n"):
                proof.obtain("j", before.inside)
                proof.witness("j")
            with proof.case("t > n"):
                proof.witness("J + 1")
        with visits:
            proof.let(count="fun n, at in vec: sum(if j = at(t) then 1 else 0, t, 1, n)")
            more = appended("fun i: if j = i then 1 else 0")
            with proof.case("j <= J"):
                proof.have("count(n + l, longer) = count(n, at)", more)
                proof.qed(before.visits())
            with proof.case("j = J + 1") as last:
                proof.have("count(n + l, longer) = count(n, at) + l", more)
                with proof.claim("forall t in 1..n: at(t) <= J") as earlier:
                    proof.obtain("i", before.inside)
                proof.have("count(n, at) = 0", termwise, earlier())
                proof.have("l = (2^j)^2", length, last)
        with squares:
            one = proof.have("l*(2^(-(J + 1)))^2 = 1", algebra, length)
            proof.qed(appended("height^2"), one)


# At time t a coin decides between the point at(t), and 0, where the class vanishes.
TOSSED = {
    **SIGNED,
    **TOP,
    "signed": "fun s g in vec: sum(s(t)*sign(g(at(t)))*height(at(t)), t, 1, n)",
}


@lemma("n in nat, at s g in vec", where=TOSSED, show="signed(s, g) <= top(signed(s))")
def _below_supremum(proof: Proof) -> None:
    with proof.claim("exists c: forall f in vec: signed(s, f) <= c"):
        proof.witness("sum(abs(s(t)*height(at(t))), t, 1, n)")
        proof.qed(termwise)
    proof.apply(below_top("signed(s)", "g"))


@lemma(
    "n in nat, at in vec, C >= 0",
    where=TOSSED,
    has_type="ClassMartingaleType(G, 2, C)",
    show="E(top(signed(s)), s, n) <= 2*C*sum(height(at(t))^2, t, 1, n)^(1/2)",
)
def type_bounds_tosses(proof: Proof) -> None:
    """At time t, a coin decides between the point at(t) and the point 0, where the class is 0."""
    proof.let(x="fun t, s in vec, i: at(t)", step="fun c, y in vec, i: if c = 1 then y(i) else 0")
    process = proof.obtain("m w h", tree_as_process, unfold("Predictable"))
    proof.let(p="2", Z="fun t, s in vec: step(s(t), x(t, s))", Q="sum(height(at(t))^2, t, 1, n)")
    proof.let(**CENTRED)
    with proof.claim(
        "forall k in 1..m: w(k) > 0 implies top(signed(h(k))) <= 2*top(centred(h(k)))"
    ):
        proof.let(s="h(k)")
        with proof.claim("forall g in vec: centred(s, g) = signed(s, g)/2") as half:
            proof.qed(sign_at("s", "t"), process.tosses(X="G(g)"), termwise, process.signs())
        with proof.claim("exists b: forall g in vec: centred(s, g) <= b"):
            proof.witness("top(signed(s))/2")
            proof.have(
                "forall g in vec: centred(s, g) <= top(signed(s))/2", half(), _below_supremum()
            )
        proof.have(
            "forall g in vec: signed(s, g) <= 2*top(centred(s))",
            half(),
            below_top("centred(s)", "g"),
        )
        proof.apply(top_at_most("signed(s)", "2*top(centred(s))"))
    with proof.claim("forall k in 1..m: w(k) > 0 implies variation(h(k)) <= Q^(1/2)"):
        proof.let(s="h(k)")
        with proof.claim("forall t in 1..n: 0 <= tangent(t, gap, s) <= height(at(t))^2") as each:
            proof.apply(process.tosses(X="gap(Z(t, s))"))
            for side in (1, -1):
                proof.apply(_small_gap(j="at(t)", b="s(t)", c=side))
        proof.let(total="sum(tangent(t, gap, s), t, 1, n)")
        proof.have("total >= 0", termwise, each())
        proof.apply(power_monotone("total", "Q", "1/2"), proof.have("total <= Q", termwise, each()))
    proof.let(X="fun k: top(signed(h(k)))", Y="fun k: 2*top(centred(h(k)))")
    proof.calc(
        "E(top(signed(s)), s, n)",
        ("= sum(w(k)*X(k), k, 1, m)", process.means("fun s in vec: top(signed(s))")),
        ("<= sum(w(k)*Y(k), k, 1, m)", mean_monotone()),
        ("<= 2*C*mean(variation)", unfold("ClassMartingaleType")),
        ("<= 2*C*Q^(1/2)", proof.apply(mean_at_most(X="fun k: variation(h(k))", c="Q^(1/2)"))),
    )


_apart = Lemma(
    "b c u h",
    among="(b = u or b = 0) and (c = u or c = 0) and -h <= u <= h",
    show="abs(b - c) <= h",
).by("(b = u or b = 0) and (c = u or c = 0)")


@lemma(
    "j b c",
    where={
        **SIGNED,
        **TOP,
        "point": "fun toss i: if toss = 1 then j else 0",
        "v": "fun g in vec: abs(G(g, point(b)) - G(g, point(c)))",
    },
    show="0 <= top(v)^2 <= height(j)^2",
)
def _small_gap(proof: Proof) -> None:
    with proof.claim("forall g in vec: v(g) <= height(j)") as small:
        either = "forall toss: G(g, point(toss)) = (if toss = 1 then sign(g(j))*height(j) else 0)"
        with proof.claim(either) as value:
            proof.case("toss = 1").by("point(toss, 1) = j")
        proof.apply(
            _apart(b="G(g, point(b))", c="G(g, point(c))", u="sign(g(j))*height(j)", h="height(j)"),
            value("b"),
            value("c"),
            _either_sign("g(j)", "height(j)"),
        )
    upper, least = proof.supremum("top(v)", "zero", "height(j)", small)
    proof.qed(upper("zero"), least("height(j)"), power_monotone("top(v)", "height(j)", 2))


@EXAMPLE.lemma("C >= 0", show="not ClassMartingaleType(G, 2, C)")
def no_type(proof: Proof) -> None:
    """Toss 4^j coins at each point j up to J. Each point adds at least 9/16 to the mean supremum,
    by Khintchine's inequality, but only 1 to the squared variation.
    """
    proof.contradiction()
    large = proof.obtain("J", archimedes("16*C^2"))
    plan = proof.obtain("n at", schedule)
    proof.let(**TOSSED, here="fun j t: if j = at(t) then 1 else 0")
    proof.let(S="fun s in vec, j: sum(s(t)*here(j, t), t, 1, n)")
    with proof.claim("forall j in 1..J: 9/16 <= E(2^(-j)*abs(S(s, j)), s, n)") as each_point:
        far = proof.apply(khintchine(a="here(j)", v="(2^j)^2"), plan.visits())
        proof.have("9/16 <= 2^(-j)*E(abs(S(s, j)), s, n)", algebra, far)
    with proof.claim(
        "forall s in vec: sum(2^(-j)*abs(S(s, j)), j, 1, J) <= top(signed(s))"
    ) as best:
        proof.let(c="fun j: sign(S(s, j))*height(j)")
        proof.let(term="fun t j: s(t)*here(j, t)*c(j)")
        with proof.claim("forall t in 1..n: sum(term(t, j), j, 1, J) = s(t)*c(at(t))") as picked:
            point = proof.obtain("u", plan.inside)
            proof.qed(proof.apply(_picked(c="s(t)*c")), point)
        proof.calc(
            "sum(2^(-j)*abs(S(s, j)), j, 1, J)",
            ("= sum(c(j)*S(s, j), j, 1, J)", termwise),
            ("= sum(sum(term(t, j), j, 1, J), t, 1, n)", sum_swap("J", "n", "term")),
            ("= signed(s, S(s))", termwise, picked()),
            ("<= top(signed(s))", _below_supremum(g="S(s)")),
        )
    proof.calc(
        "9/16*J",
        ("= sum(9/16, j, 1, J)", sum_constant("J")),
        ("<= sum(E(2^(-j)*abs(S(s, j)), s, n), j, 1, J)", termwise, each_point()),
        (
            "= E(sum(2^(-j)*abs(S(s, j)), j, 1, J), s, n)",
            expect_sum("J", "n", "fun j, s in vec: 2^(-j)*abs(S(s, j))"),
        ),
        ("<= E(top(signed(s)), s, n)", termwise, best()),
        ("<= 2*C*J^(1/2)", proof.apply(type_bounds_tosses), plan),
    )
    proof.have("9/16*J > 2*C*J^(1/2)", algebra, large)


@lemma(
    where={side: DIFFERENCES[side] for side in ("left", "right")},
    show=f"""exists G in (vec -> fn): let F = ({DIFFERENCES["F"]}):
        PointwiseBounded(F) and RademacherGrowth(F, 2, 2)
        and forall C: C >= 0 implies not ClassMartingaleType(G, 2, C)""",
)
def not_type_two(proof: Proof) -> None:
    """At the point j the class takes the values 2^(-j) and -2^(-j), in every combination. A tree
    whose values are at most a visits only heights that sum to at most 2a, so the growth is
    2a sqrt(n). But 4^j tosses at each point j up to J give a mean supremum of order J, and a
    variation of order sqrt(J).
    """
    proof.let(**SIGNED)
    proof.witness("G")
    proof.last_part(bounded(), grows())
    proof.apply(no_type)


paper["martingale-type"].variant(
    "not-at-r",
    not_type_two,
    summary="The third open question: growth n^(1/2) does not give martingale type 2",
    reading="Growth is read for the class F of differences, as in the theorem. The example has "
    "r = 2, and says nothing of r < 2. We claim no novelty.",
)
