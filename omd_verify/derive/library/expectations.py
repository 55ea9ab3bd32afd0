"""Expectations under every law: order, linearity, sums, and the classical inequalities."""

from .. import Known, Lemma, Proof, Setting, algebra, definition, fact, lemma, termwise, unfold
from ..axioms import sum_empty, sum_last
from .averages import dot_of_sum, induction_from
from .euclidean import square_nonnegative
from .norms import norm_convex, norm_local
from .products import prod_empty, prod_last
from .sums import term_below_sum

FINITE = {"finite": "fun X in vec: Integrable(P, X)"}
LAW = Setting(
    "P in fn",
    FINITE | {"Pr": "fun A in (real -> bool): P(fun o: if A(o) then 1 else 0)"},
    law="Expectation(P)",
)
_SEES = "forall X Y in vec: (forall o: S(o) implies X(o) = Y(o)) implies P(X) = P(Y)"
# The law lives on the outcomes in S, as a conditional one does on those that fit what is known.
SUPPORTED = LAW.extended("S in (real -> bool)", support=_SEES)


def _axioms(proof: Proof) -> Known:
    meaning = definition("Expectation")("P")
    return proof.claim(proof.apply(meaning).theorem.conclusion.args[1]).by(meaning)


same_mean = Lemma("P in fn, X Y in vec", same="forall o: X(o) = Y(o)", show="P(X) = P(Y)")


@same_mean.proof
def _by_rewriting(proof: Proof, same: Known) -> None:
    proof.qed(proof.have("X = Y", same))


everywhere = Lemma("P in fn", where={"S": "fun o: true"}, show=_SEES).by(same_mean)


@LAW.lemma("c", show="finite(fun o: c) and P(fun o: c) = c")
def constant(proof: Proof) -> None:
    kept = _axioms(proof)[0]
    proof.qed(kept("c"), kept("abs(c)"), definition("Integrable")("P", "fun o: c"))


@LAW.lemma(
    "X Y in vec, a b",
    both="finite(X) and finite(Y)",
    show="finite(a*X + b*Y) and P(a*X + b*Y) = a*P(X) + b*P(Y)",
)
def linear(proof: Proof) -> None:
    proof.apply(_axioms(proof)[1])


@SUPPORTED.lemma(
    "X Y in vec",
    same="forall o: S(o) implies X(o) = Y(o)",
    show="P(X) = P(Y) and (finite(X) iff finite(Y))",
)
def alike(proof: Proof, support: Known, same: Known) -> None:
    proof.apply(support, same)
    sizes = proof.have("forall o: S(o) implies abs(X(o)) = abs(Y(o))", same)
    proof.apply(support("fun o: abs(X(o))", "fun o: abs(Y(o))"), sizes)
    proof.qed(definition("Integrable")("P", "X"), definition("Integrable")("P", "Y"))


@LAW.lemma("X in vec", signed="forall o: X(o) >= 0", show="finite(X) iff P(X) >= 0")
def finite_if_signed(proof: Proof, signed: Known) -> None:
    proof.apply(same_mean(Y="fun o: abs(X(o))"), proof.have("forall o: X(o) = abs(X(o))", signed))
    proof.qed(definition("Integrable")("P", "X"))


@LAW.lemma("X in vec", given="finite(X)", show="finite(fun o: abs(X(o)))")
def absolute(proof: Proof) -> None:
    proof.qed(proof.apply(finite_if_signed(X="fun o: abs(X(o))")), definition("Integrable")())


@SUPPORTED.lemma(
    "X Y in vec",
    bound="finite(Y)",
    below="forall o: S(o) implies abs(X(o)) <= Y(o)",
    show="finite(X)",
)
def dominated(proof: Proof, support: Known, below: Known) -> None:
    proof.let(Z="fun o: if S(o) then X(o) else 0", size="fun o: abs(Y(o))")
    proof.apply(absolute(X="Y"))
    with proof.claim("forall o: abs(Z(o)) <= size(o)") as small:
        proof.case("S(o)").by(below("o"))
        proof.case("not S(o)").by()
    proof.apply(_axioms(proof)[2]("Z", "size"), small)
    proof.qed(proof.apply(alike(Y="Z"), support))


@SUPPORTED.lemma(
    "X in vec", given="finite(X)", signed="forall o: S(o) implies X(o) >= 0", show="P(X) >= 0"
)
def nonnegative(proof: Proof, support: Known, signed: Known) -> None:
    proof.apply(support("X", "fun o: abs(X(o))"), signed)
    proof.qed(definition("Integrable")())


FAITHFUL = SUPPORTED.extended("Y in vec, a b", faithful="Faithful(P, Y)")


@FAITHFUL.lemma(
    "X in vec",
    given="finite(X)",
    excess="forall o: S(o) implies X(o) = max(a*Y(o) + b, 0)",
    null="P(X) <= 0",
    show="Pr(fun o: X(o) > 0) = 0",
)
def vanishes(proof: Proof, support: Known, excess: Known) -> None:
    proof.apply(nonnegative, support, excess)
    proof.apply(support("X", "fun o: max(a*Y(o) + b, 0)"), excess)
    meaning = definition("Faithful")("P", "Y")
    proof.apply(proof.claim(proof.apply(meaning).theorem.conclusion.args[1]).by(meaning)("a", "b"))
    events = (f"fun o: if {x} > 0 then 1 else 0" for x in ("X(o)", "a*Y(o) + b"))
    proof.apply(support(*events), excess)
    proof.qed()


@FAITHFUL.lemma(
    where={"X": "fun o: a*Y(o) + b"},
    given="finite(X)",
    signed="forall o: S(o) implies X(o) > 0",
    show="P(X) > 0",
)
def positive(proof: Proof, support: Known, signed: Known) -> None:
    proof.contradiction()
    proof.apply(vanishes, support, signed)
    proof.apply(support("fun o: if X(o) > 0 then 1 else 0", "fun o: 1"), signed)
    proof.qed(constant(c=1))


@LAW.lemma("X Y in vec", bound="finite(Y)", below="forall o: abs(X(o)) <= Y(o)", show="finite(X)")
def below_finite(proof: Proof, below: Known) -> None:
    proof.apply(dominated(S="fun o: true"), below, proof.apply(everywhere(X=..., Y=...)))


@LAW.lemma(
    "X Y in vec",
    both="finite(X) and finite(Y)",
    below="forall o: X(o) <= Y(o)",
    show="P(X) <= P(Y)",
)
def monotone(proof: Proof, below: Known) -> None:
    proof.apply(linear(a=-1, b=1))
    proof.qed(proof.apply(finite_if_signed(X="Y - X"), below))


@LAW.lemma(
    "X in vec, a b",
    given="finite(X)",
    show="finite(fun o: a*X(o) + b) and P(fun o: a*X(o) + b) = a*P(X) + b",
)
def affine(proof: Proof) -> None:
    proof.apply(constant(c="b"))
    proof.apply(linear(Y="fun o: b", b=1))


@LAW.lemma("X in vec, a b", within="forall o: a <= X(o) <= b", show="finite(X) and a <= P(X) <= b")
def bounded(proof: Proof, within: Known) -> None:
    for c in ("a", "b", "abs(a) + abs(b)"):
        proof.apply(constant(c=c))
    proof.apply(below_finite(Y="fun o: abs(a) + abs(b)"), within)
    proof.apply(monotone(Y="fun o: b"), within)
    proof.apply(monotone(X="fun o: a", Y="X"), within)
    proof.qed()


@LAW.lemma("A in (real -> bool)", show="finite(fun o: if A(o) then 1 else 0) and 0 <= Pr(A) <= 1")
def probability(proof: Proof) -> None:
    proof.apply(bounded(X="fun o: if A(o) then 1 else 0", a=0, b=1))


SUMMED = LAW.extended(
    "a b, Y in seq",
    {"total": "fun m, o: sum(Y(t, o), t, a, m)"},
    limits="integer(a) and integer(b) and a <= b + 1",
)
ONWARD = "forall m in a - 1..b - 1: holds(m) implies holds(m + 1)"
by_rounds = induction_from(P="holds", a="a - 1")
ADDING = "forall m in a - 1..b - 1: H(m, total(m)) implies H(m + 1, total(m) + Y(m + 1))"


@lemma(
    "a b, Y in seq, H in (real -> set)",
    where={"total": "fun m, o: sum(Y(t, o), t, a, m)"},
    limits="integer(a) and integer(b) and a <= b + 1",
    start="H(a - 1, fun o: 0)",
    adding=ADDING,
    show="H(b, total(b))",
)
def term_by_term(proof: Proof, adding: Known) -> None:
    proof.let(holds="fun m: H(m, total(m))")
    with proof.claim("forall o: total(a - 1, o) = 0") as none:
        proof.qed(sum_empty(f="fun t: Y(t, o)", b="a - 1"))
    proof.have("holds(a - 1)", proof.have("total(a - 1) = (fun o: 0)", none))
    with proof.claim(ONWARD) as step:
        with proof.claim("forall o: total(m + 1, o) = total(m, o) + Y(m + 1, o)") as last:
            proof.qed(sum_last(f="fun t: Y(t, o)", b="m + 1"))
        proof.apply(adding("m"))
        proof.qed(proof.have("total(m + 1) = total(m) + Y(m + 1)", last))
    proof.apply(by_rounds, step)


@SUMMED.lemma(
    where={"H": "fun m, Z in vec: finite(Z) and P(Z) = sum(P(Y(t)), t, a, m)"},
    each="forall t in a..b: finite(Y(t))",
    show="H(b, total(b))",
)
def mean_of_sum(proof: Proof, each: Known) -> None:
    proof.let(f="fun t: P(Y(t))")
    proof.have("H(a - 1, fun o: 0)", constant(c=0), sum_empty(b="a - 1"))
    with proof.claim(ADDING) as step:
        proof.apply(each("m + 1"))
        proof.qed(proof.apply(linear("P", "total(m)", "Y(m + 1)", 1, 1)), sum_last(b="m + 1"))
    proof.apply(term_by_term, step)


SQUARES = LAW.extended(
    "X Y in vec",
    {"XX": "fun o: X(o)^2", "YY": "fun o: Y(o)^2", "XY": "fun o: X(o)*Y(o)"},
    squares="finite(XX) and finite(YY)",
)


@SQUARES.lemma(show="finite(XY)")
def product_finite(proof: Proof) -> None:
    proof.apply(linear("P", "XX", "YY", 1, 1))
    small = proof.have("forall o: abs(XY(o)) <= XX(o) + YY(o)", algebra)
    proof.apply(below_finite("P", "XY", "XX + YY"), small)


@lemma("A B C", signed="forall t: t^2*A + 2*t*B + C >= 0", show="B^2 <= A*C")
def discriminant(proof: Proof, signed: Known) -> None:
    proof.case("A > 0").by(algebra, signed("-B/A"))
    with proof.case("A <= 0"):
        proof.have("C >= 0", signed(0))
        with proof.claim("B = 0"):
            proof.contradiction()
            proof.let(t="-(C + 1)/B")
            proof.qed(
                signed(), proof.have("t*B = -(C + 1)"), proof.have("t^2*A <= 0", algebra, "B != 0")
            )
        proof.case("A = 0").by("B = 0")
        with proof.case("A < 0"):
            proof.qed(
                proof.have("(1 - C/A)^2*A + 2*(1 - C/A)*B + C < 0", algebra), signed("1 - C/A")
            )


@LAW.lemma(
    "A B C in vec",
    all_three="finite(A) and finite(B) and finite(C)",
    signed="forall t o: t^2*A(o) + 2*t*B(o) + C(o) >= 0",
    show="P(B)^2 <= P(A)*P(C)",
)
def quadratic_in_mean(proof: Proof, signed: Known) -> None:
    with proof.claim("forall t: t^2*P(A) + 2*t*P(B) + P(C) >= 0") as each:
        proof.apply(linear("P", "A", "B", "t^2", "2*t"))
        proof.apply(linear("P", "t^2*A + 2*t*B", "C", 1, 1))
        proof.qed(proof.apply(finite_if_signed(X="t^2*A + 2*t*B + C"), signed(o=...)))
    proof.apply(discriminant("P(A)", "P(B)", "P(C)"), each)


@SQUARES.lemma(show="P(XY)^2 <= P(XX)*P(YY)")
def schwarz(proof: Proof) -> None:
    proof.apply(product_finite)
    signed = proof.have("forall t o: (t*X(o) + Y(o))^2 >= 0", algebra)
    proof.apply(quadratic_in_mean("P", "XX", "XY", "YY"), signed)


VECTORS = LAW.extended(
    "d in nat, x y in seq",
    {f"{u}{v}": f"fun o: dot(d, {u}(o), {v}(o))" for u, v in ("xx", "xy", "yy")},
    squares="finite(xx) and finite(yy)",
)


@VECTORS.lemma(show="finite(xy) and P(xy)^2 <= P(xx)*P(yy)")
def schwarz_for_vectors(proof: Proof) -> None:
    with proof.claim("forall t o: t^2*xx(o) + 2*t*xy(o) + yy(o) >= 0") as signed:
        proof.apply(square_nonnegative(x="t*x(o) + y(o)"))
    proof.apply(linear("P", "xx", "yy", "1/2", "1/2"))
    with proof.claim("forall o: abs(xy(o)) <= (xx(o) + yy(o))/2") as small:
        proof.qed(signed(1), signed(-1))
    proof.apply(below_finite("P", "xy", "xx/2 + yy/2"), small)
    proof.apply(quadratic_in_mean("P", "xx", "xy", "yy"), signed)
    proof.qed()


@LAW.lemma(
    "d in nat, x in seq, i in 1..d",
    square="finite(fun o: dot(d, x(o), x(o)))",
    show="finite(fun o: x(o, i)^2)",
)
def coordinate_finite(proof: Proof) -> None:
    with proof.claim("forall o: abs(x(o, i)^2) <= dot(d, x(o), x(o))") as small:
        proof.qed(proof.apply(term_below_sum(n="d", f="x(o)*x(o)", k="i")), "x(o, i)^2 >= 0")
    proof.apply(below_finite("P", "fun o: x(o, i)^2", "fun o: dot(d, x(o), x(o))"), small)


@LAW.lemma(
    "d in nat, g in seq, w in vec",
    coordinates="forall i in 1..d: finite(fun o: g(o, i))",
    show="finite(fun o: dot(d, g(o), w)) and P(fun o: dot(d, g(o), w)) = dot(d, centre(P, g), w)",
)
def mean_of_dot(proof: Proof, coordinates: Known) -> None:
    proof.let(Y="fun i o: g(o, i)*w(i)")
    with proof.claim("forall i in 1..d: finite(Y(i)) and P(Y(i)) = centre(P, g, i)*w(i)") as each:
        proof.apply(coordinates("i"))
        proof.apply(affine(X="fun o: g(o, i)", a="w(i)", b=0))
        proof.qed(unfold("centre"))
    proof.apply(mean_of_sum(a=1, b="d"), each)
    proof.have("sum(P(Y(i)), i, 1, d) = dot(d, centre(P, g), w)", termwise, each)
    proof.qed()


@LAW.lemma(
    "d in nat, F in fn, g in seq",
    convex="Local(d, F) and Convex(F)",
    coordinates="forall i in 1..d: finite(fun o: g(o, i))",
    values="finite(fun o: F(g(o)))",
    show="F(centre(P, g)) <= P(fun o: F(g(o)))",
)
def jensen(proof: Proof, coordinates: Known) -> None:
    proof.let(m="centre(P, g)")
    slope = proof.obtain("w", proof.apply(fact("subgradients")(x=...))("m"))
    above = proof.have(
        "forall y in vec: F(m) + dot(d, w, y - m) <= F(y)", slope, unfold("Subgradient")
    )
    proof.apply(mean_of_dot, coordinates)
    proof.apply(affine(X="fun o: dot(d, g(o), w)", a=1, b="F(m) - dot(d, w, m)"))
    with proof.claim("forall o: F(m) + dot(d, w, g(o) - m) <= F(g(o))") as each:
        proof.qed(above("g(o)"))
    proof.apply(monotone("P", "fun o: F(m) + dot(d, w, g(o) - m)", "fun o: F(g(o))"), each)
    proof.qed()


@LAW.lemma(
    "X in vec, A in (real -> bool), u",
    where={"XX": "fun o: X(o)^2", "I": "fun o: if A(o) then 1 else 0"},
    moments="finite(X) and finite(XX)",
    outside="forall o: not A(o) implies X(o) <= u",
    threshold="0 <= u <= P(X)",
    show="(P(X) - u)^2 <= Pr(A)*P(XX)",
)
def paley_zygmund(proof: Proof, outside: Known) -> None:
    """X is at most u + X 1_A, and Cauchy-Schwarz bounds the mean of the last term."""
    proof.apply(probability)
    same = proof.have("(fun o: I(o)^2) = I")
    proof.have("finite(fun o: I(o)^2) and P(fun o: I(o)^2) = Pr(A)", same)
    proof.apply(product_finite(Y="I"))
    product = proof.apply(schwarz(Y="I"))
    proof.apply(affine(X="X*I", a=1, b="u"))
    proof.apply(monotone(Y="fun o: X(o)*I(o) + u"), outside)
    proof.have("(P(X) - u)^2 <= P(X*I)^2", algebra, proof.have("0 <= P(X) - u <= P(X*I)"))
    proof.qed(product, "P(fun o: I(o)^2) = Pr(A)")


@LAW.lemma(
    "X in vec, A in (real -> bool), u",
    where={"XX": "fun o: X(o)^2", "V": "P(XX) - P(X)^2"},
    moments="finite(X) and finite(XX)",
    inside="forall o: A(o) implies X(o) >= u",
    threshold="u > P(X)",
    show="Pr(A)*(V + (u - P(X))^2) <= V",
)
def cantelli(proof: Proof, inside: Known) -> None:
    """The complement of A holds each outcome at which u - X is positive."""
    proof.let(Y="fun o: u - X(o)", I="fun o: if A(o) then 1 else 0")
    proof.apply(affine(a=-1, b="u"))
    proof.apply(linear("P", "XX", "X", 1, "-2*u"))
    proof.apply(affine(X="XX - 2*u*X", a=1, b="u^2"))
    proof.apply(probability)
    proof.apply(affine(X="I", a=-1, b=1))
    small = proof.apply(paley_zygmund(X="Y", A="fun o: not A(o)", u=0), inside)
    values = "P(Y) = u - P(X)", "P(Y*Y) = V + (u - P(X))^2", "P(fun o: 1 - I(o)) = 1 - Pr(A)"
    proof.qed(small, *values)


@Setting("a b, A in (real -> bool)", limits="integer(a) and integer(b)").lemma(
    show="(if (exists t in a..b: A(t)) then 1 else 0) <= sum(if A(t) then 1 else 0, t, a, b)"
)
def some_below_count(proof: Proof) -> None:
    proof.let(I="fun t: if A(t) then 1 else 0")
    with proof.case("exists t in a..b: A(t)") as some:
        proof.obtain("k", some)
        proof.qed(proof.apply(term_below(f="I")), proof.have("I(k) = 1"))
    with proof.case("not (exists t in a..b: A(t))"):
        proof.qed(proof.have("sum(I(t), t, a, b) >= 0", termwise))


@lemma(
    "a b, A in (real -> bool)",
    where={
        "f": "fun t: 1 - (if A(t) then 1 else 0)",
        "none": "fun m: forall t in a..m: not A(t)",
        "holds": "fun m: (if none(m) then 1 else 0) = prod(f, a, m)",
    },
    limits="integer(a) and integer(b) and a <= b + 1",
    show="holds(b)",
)
def none_by_product(proof: Proof) -> None:
    proof.have("holds(a - 1)", proof.have("none(a - 1)"), prod_empty(b="a - 1"))
    with proof.claim(ONWARD) as step:
        last = proof.apply(prod_last(b="m + 1"))
        with proof.case("none(m) and not A(m + 1)") as both:
            with proof.claim("none(m + 1)") as never:
                proof.case("t <= m").by(both)
                with proof.case("t > m") as late:
                    proof.qed(proof.have("t = m + 1", late, "t >= m + 1"), both)
            proof.qed(never, last, proof.have("f(m + 1) = 1"), "holds(m)")
        with proof.claim("not none(m + 1) or (none(m) and not A(m + 1))") as down:
            with proof.case("none(m + 1)") as never:
                proof.qed(proof.have("none(m)", never), never("m + 1"))
            proof.qed()
        with proof.case("A(m + 1)"):
            proof.qed(down, last, proof.have("f(m + 1) = 0"))
        with proof.case("not none(m)") as once:
            proof.qed(down, last, proof.have("prod(f, a, m) = 0", "holds(m)", once))
    proof.qed(proof.apply(by_rounds, step))


@lemma(
    "a b, f in vec, k in a..b",
    where={"holds": "fun m: m >= k implies f(k) <= sum(f(t), t, a, m)"},
    limits="integer(a) and integer(b)",
    signed="forall t in a..b: f(t) >= 0",
    show="f(k) <= sum(f(t), t, a, b)",
)
def term_below(proof: Proof, signed: Known) -> None:
    with proof.claim(ONWARD) as step:
        proof.have("sum(f(t), t, a, m) >= 0", termwise, signed)
        proof.qed(sum_last(b="m + 1"), signed("m + 1"), "m + 1 = k or m >= k or m + 1 < k")
    proof.qed(proof.apply(by_rounds, step))


# M(t) is the mean of the term Y(t), which is uncorrelated with the sum before it.
@SUMMED.lemma(
    "M in vec",
    where={
        "C": "fun m: sum(M(t), t, a, m)",
        "excess": "fun t: P(Y(t)*Y(t)) - M(t)^2",
        "H": "fun m, Z in vec: finite(Z*Z) and P(Z*Z) = C(m)^2 + sum(excess(t), t, a, m)",
    },
    each="""forall t in a..b: finite(Y(t)*Y(t)) and finite(total(t - 1)*Y(t))
        and P(total(t - 1)*Y(t)) = C(t - 1)*M(t)""",
    show="H(b, total(b))",
)
def square_of_sum(proof: Proof, each: Known) -> None:
    none = (sum_empty(f, "a", "a - 1") for f in ("M", "excess"))
    proof.have("H(a - 1, fun o: 0)", *none, constant(c=0))
    with proof.claim(ADDING) as step:
        proof.let(S="total(m)", Z="Y(m + 1)")
        proof.apply(each("m + 1"))
        proof.apply(linear("P", "S*S", "S*Z", 1, 2))
        proof.apply(linear("P", "S*S + 2*S*Z", "Z*Z", 1, 1))
        means = proof.apply(sum_last("M", "a", "m + 1"))
        proof.qed(means, sum_last("excess", "a", "m + 1"))
    proof.apply(term_by_term, step)


@LAW.lemma(
    "d in nat, a b, g in (real -> seq), M in seq",
    where={
        "Y": "fun i t o: g(t, o, i)",
        "S": "fun m o: sum(g(t, o), t, a, m)",
        "whole": "fun o: dot(d, S(b, o), S(b, o))",
        "own": "fun t o: dot(d, g(t, o), g(t, o))",
        "C": "fun m: sum(M(t), t, a, m)",
    },
    limits="integer(a) and integer(b) and a <= b + 1",
    each="""forall i in 1..d, t in a..b: finite(Y(i, t)*Y(i, t))
        and finite(fun o: S(t - 1, o, i)*g(t, o, i))
        and P(fun o: S(t - 1, o, i)*g(t, o, i)) = C(t - 1, i)*M(t, i)""",
    show="""finite(whole) and
        P(whole) = dot(d, C(b), C(b)) + sum(P(own(t)) - dot(d, M(t), M(t)), t, a, b)""",
)
def norm_of_sum(proof: Proof, each: Known) -> None:
    """Coordinate by coordinate."""
    proof.let(Q="fun i o: S(b, o, i)^2", excess="fun t i: P(Y(i, t)*Y(i, t)) - M(t, i)^2")
    with proof.claim(
        "forall i in 1..d: finite(Q(i)) and P(Q(i)) = C(b, i)^2 + sum(excess(t, i), t, a, b)"
    ) as apart:
        proof.apply(square_of_sum(Y="Y(i)", M="fun t: M(t, i)"), each(t=...))
    proof.apply(mean_of_sum(a=1, b="d", Y="Q"), apart)
    proof.have(
        "sum(P(Q(i)), i, 1, d) = sum(C(b, i)^2 + sum(excess(t, i), t, a, b), i, 1, d)",
        termwise,
        apart,
    )
    proof.apply(dot_of_sum(x="excess", w="fun i: 1"))
    with proof.claim("forall t in a..b: P(own(t)) = sum(P(Y(i, t)*Y(i, t)), i, 1, d)") as joined:
        proof.apply(mean_of_sum(a=1, b="d", Y="fun i: Y(i, t)*Y(i, t)"), each(i=...))
    proof.have(
        "sum(P(own(t)), t, a, b) = sum(sum(P(Y(i, t)*Y(i, t)), i, 1, d), t, a, b)", termwise, joined
    )
    proof.qed()


@SUMMED.lemma(
    where={"H": "fun m, Z in vec: finite(Z*Z)"},
    each="forall t in a..b: finite(Y(t)*Y(t))",
    show="H(b, total(b))",
)
def square_of_sum_finite(proof: Proof, each: Known) -> None:
    proof.have("H(a - 1, fun o: 0)", constant(c=0))
    with proof.claim(ADDING) as step:
        proof.let(S="total(m)", Z="Y(m + 1)")
        proof.apply(each("m + 1"))
        proof.apply(product_finite("P", "S", "Z"))
        proof.apply(linear("P", "S*S", "S*Z", 1, 2))
        proof.qed(proof.apply(linear("P", "S*S + 2*S*Z", "Z*Z", 1, 1)))
    proof.apply(term_by_term, step)


@SUMMED.lemma(
    "V in seq, c in vec",
    where={
        "H": """fun m, Z in vec: finite(V(m + 1)) and finite(Z)
            and P(V(m + 1)) + P(Z) <= P(V(a)) + sum(c(t), t, a, m)"""
    },
    start="finite(V(a))",
    each="""forall t in a..b: finite(V(t)) implies
        finite(V(t + 1)) and finite(Y(t)) and P(V(t + 1)) + P(Y(t)) <= P(V(t)) + c(t)""",
    show="H(b, total(b))",
)
def potential_in_mean(proof: Proof, each: Known) -> None:
    proof.have("H(a - 1, fun o: 0)", constant(c=0), sum_empty("c", "a", "a - 1"))
    with proof.claim(ADDING) as step:
        proof.apply(each("m + 1"))
        proof.apply(linear("P", "total(m)", "Y(m + 1)", 1, 1))
        proof.qed(sum_last("c", "a", "m + 1"))
    proof.apply(term_by_term, step)


# The search keeps each mean as the statement that it is finite and has some value.
HAS = {"has": "fun X in vec, v: finite(X) and P(X) = v"}

plus = LAW.states(
    "X Y in vec, c u v", where=HAS, both="has(X, u) and has(Y, v)", show="has(X + c*Y, u + c*v)"
).by(linear(a=1, b="c"), "P(Y) = v")


@SUPPORTED.lemma(
    "X Y in vec, v",
    where=HAS,
    same="forall o: S(o) implies X(o) = Y(o)",
    known="has(Y, v)",
    show="has(X, v)",
)
def carried(proof: Proof, support: Known, same: Known) -> None:
    proof.qed(proof.apply(alike, support, same))


@SUPPORTED.lemma(
    "X Y in vec, c",
    small="forall o: S(o) implies abs(X(o)) <= c",
    other="finite(Y)",
    show="finite(X*Y)",
)
def bounded_factor(proof: Proof, support: Known, small: Known) -> None:
    proof.apply(absolute(X="Y"))
    proof.apply(affine(X="fun o: abs(Y(o))", a="c", b=0))
    with proof.claim("forall o: S(o) implies abs(X(o)*Y(o)) <= c*abs(Y(o))") as each:
        proof.qed(algebra, proof.apply(small("o")))
    proof.apply(dominated(X="X*Y", Y="fun o: c*abs(Y(o))"), support, each)


@SUPPORTED.lemma(
    "A B C in vec",
    all_three="finite(A) and finite(B) and finite(C)",
    each="forall o: S(o) implies A(o) >= 0 and C(o) >= 0 and B(o)^2 <= A(o)*C(o)",
    show="P(B)^2 <= P(A)*P(C)",
)
def schwarz_by_points(proof: Proof, support: Known, each: Known) -> None:
    signed = proof.have(
        "forall a b c t: a >= 0 and c >= 0 and b^2 <= a*c implies t^2*a + 2*t*b + c >= 0", algebra
    )
    with proof.claim("forall t: t^2*P(A) + 2*t*P(B) + P(C) >= 0") as whole:
        proof.apply(linear("P", "A", "B", "t^2", "2*t"))
        proof.apply(linear("P", "t^2*A + 2*t*B", "C", 1, 1))
        with proof.claim("forall o: S(o) implies t^2*A(o) + 2*t*B(o) + C(o) >= 0") as points:
            proof.apply(each("o"))
            proof.apply(signed("A(o)", "B(o)", "C(o)"))
        proof.qed(proof.apply(nonnegative(X="t^2*A + 2*t*B + C"), support, points))
    proof.apply(discriminant("P(A)", "P(B)", "P(C)"), whole)


small_size = Lemma("0 <= a <= b", show="abs(a) <= b").by()

exp_of_sum = Lemma("a b", show="exp(a + b) = exp(a)*exp(b)").by(algebra)


@LAW.lemma(
    "d in nat, N in fn, g in seq",
    norm="Norm(d, N)",
    coordinates="forall i in 1..d: finite(fun o: g(o, i))",
    values="finite(fun o: N(g(o)))",
    show="N(centre(P, g)) <= P(fun o: N(g(o)))",
)
def norm_of_mean(proof: Proof, coordinates: Known) -> None:
    proof.apply(norm_local)
    proof.apply(norm_convex)
    proof.apply(jensen(F="N"), coordinates)


local_negated = Lemma("d, F in fn", local="Local(d, F)", show="Local(d, -F)").by(unfold("Local"))

weighted = Lemma("a >= 0, b >= 0", show="0 <= a*b").by()
