"""The finer type-2 bound. As transcribed its penalty has degree 1/2 in f, and the sum degree 1.

With that mended it still fails for q < 2, as nothing pays for a member that is 0.
"""

from omd_verify.derive import Known, Lemma, Proof, algebra, lemma, termwise, unfold
from omd_verify.derive.library.laws import agree_at
from omd_verify.derive.library.random_signs import WALK, path_is_possible, walk_strays
from omd_verify.derive.library.reals import archimedes
from omd_verify.derive.library.sums import sum_constant, term_below_sum
from omd_verify.derive.library.suprema import TOP, top_constant
from omd_verify.derive.library.trees import expect_sum, predictable_image

from . import paper
from .forecasts.class_trees import exponential_bound

WORDS = {
    "entropy": """fun F in (vec -> fn), q: forall n in nat, x in tree, alpha:
        Predictable(x) implies alpha > 0 implies
        exists m in nat: m >= 1 and log(m) <= alpha^(-q) and SequentialCover(F, n, x, alpha, m)""",
    "offset": """fun F in (vec -> fn), q C n, x in tree, s f in vec:
        sum(s(t)*F(f, x(t, s)), t, 1, n)
        - C*sqrt(sum(sup(F(g, x(t, s))^2, g in vec, true), t, 1, n))^(q/4)
            *sqrt(sum(F(f, x(t, s))^2, t, 1, n))^((2 - q)/4)""",
}
# The class of the two constants 1 and `low`.
CONSTANTS = {"F": "fun f x in vec: if f(1) >= 0 then 1 else low"}

printed = Lemma(
    where=WORDS,
    show="""exists q C: 0 <= q <= 2 and forall F in (vec -> fn), n in nat, x in tree:
        (forall f z in vec: abs(F(f, z)) <= 1) implies entropy(F, q) implies Predictable(x)
        implies E(sup(offset(F, q, C, n, x, s, f), f in vec, true), s, n) <= 0""",
)


intended = (
    printed.altered("0 <= q <= 2", "0 <= q < 2")
    .altered("^(q/4)", "^(q/2)")
    .altered("(2 - q)/4", "(2 - q)/2")
)


@lemma("0 <= q <= 2, -1 <= low <= 0", where={**WORDS, **CONSTANTS}, show="entropy(F, q)")
def two_constants_are_few(proof: Proof) -> None:
    """Two trees cover them exactly, and the tree 0 covers them within 1."""
    for scale, m, value in (
        ("alpha < 1", "2", "if j = 1 then 1 else low"),
        ("alpha >= 1", "1", "0"),
    ):
        with proof.case(scale):
            proof.have(f"log({m}) <= alpha^(-q)", algebra)
            with proof.claim(f"SequentialCover(F, n, x, alpha, {m})"):
                proof.unfold("SequentialCover")
                proof.witness(f"fun t, s in vec, j: {value}")
                proof.last_part(unfold("Predictable"))
                for member, nearest in (("f(1) >= 0", "1"), ("f(1) < 0", m)):
                    with proof.case(member):
                        proof.witness(nearest)


@lemma(
    "n in nat, q C, x in tree, s in vec, n >= 1",
    where={**WORDS, "low": "-1", **CONSTANTS, **WALK, **TOP},
    show="top(offset(F, q, C, n, x, s)) >= abs(S(n, s)) - C*sqrt(sqrt(n))",
)
def offset_of_constants(proof: Proof) -> None:
    proof.let(v="offset(F, q, C, n, x, s)")
    with proof.claim("forall f in vec: v(f) = F(f, zero)*S(n, s) - C*sqrt(sqrt(n))") as value:
        proof.let(
            whole="sum(top(fun g in vec: F(g, zero)^2), t, 1, n)", own="sum(F(f, zero)^2, t, 1, n)"
        )
        sizes = proof.have("whole = n and own = n", sum_constant(), top_constant(1))
        proof.qed(
            proof.have("sqrt(whole)^(q/4)*sqrt(own)^((2 - q)/4) = sqrt(sqrt(n))", algebra, sizes)
        )
    proof.let(c="abs(S(n, s)) - C*sqrt(sqrt(n))")
    upper = proof.supremum("top(v)", "zero", "c", value("f")).upper
    for member in ("fun i: 1", "fun i: -1"):
        proof.apply(upper(member))
        proof.apply(value(member))


@printed.disproof
def two_constants(proof: Proof, claimed: Known) -> None:
    """The two constants 1 and -1 meet the entropy condition for every q.

    Their supremum is the distance of a random walk, whose mean is at least 9/16 n^(1/2), and their
    penalty is only C n^(1/4).
    """
    bound = proof.obtain("q C", claimed)
    proof.let(**WORDS, low="-1", **CONSTANTS, **WALK, **TOP, x="fun t, s in vec: zero")
    large = proof.obtain("n", archimedes("16*C^4"))
    proof.have("entropy(F, q)", two_constants_are_few())
    proof.apply(bound, unfold("Predictable"))
    proof.calc(
        "E(top(offset(F, q, C, n, x, s)), s, n)",
        (">= E(abs(S(n, s)), s, n) - C*sqrt(sqrt(n))", termwise, offset_of_constants()),
        (">= 9/16*sqrt(n) - C*sqrt(sqrt(n))", walk_strays()),
        ("> 0", algebra, large),
    )


ZERO_AND_ONE = {**dict(intended.wording.where), "low": "0", **CONSTANTS, **WALK, **TOP}


@lemma(
    "n in nat, 0 <= q < 2, C in real, x in tree, s in vec, n >= 1",
    where=ZERO_AND_ONE,
    show="top(offset(F, q, C, n, x, s)) >= max(0, S(n, s) - C*sqrt(n))",
)
def offset_of_zero_and_one(proof: Proof) -> None:
    proof.let(v="offset(F, q, C, n, x, s)", ahead="S(n, s) - C*sqrt(n)")
    with proof.claim("forall z in vec: top(fun g in vec: F(g, z)^2) = 1") as one:
        upper, least = proof.supremum("top(fun g in vec: F(g, z)^2)", "zero", "1")
        proof.qed(upper("zero"), proof.apply(least(1)))
    with proof.claim("forall f in vec: v(f) = (if f(1) >= 0 then ahead else 0)") as value:
        proof.let(
            whole="sum(top(fun g in vec: F(g, zero)^2), t, 1, n)", own="sum(F(f, zero)^2, t, 1, n)"
        )
        proof.let(penalty="sqrt(whole)^(q/2)*sqrt(own)^((2 - q)/2)")
        all_rounds = proof.have("whole = n", sum_constant(), one("zero"))
        for member, variance, size in (("f(1) >= 0", "n", "sqrt(n)"), ("f(1) < 0", "0", "0")):
            with proof.case(member) as which:
                own = proof.have(f"own = {variance}", sum_constant(), which)
                proof.qed(proof.have(f"penalty = {size}", algebra, all_rounds, own), which)
    upper = proof.supremum("top(v)", "zero", "max(0, ahead)", value("f")).upper
    for member in ("fun i: 1", "fun i: -1"):
        proof.apply(upper(member))
        proof.apply(value(member))


@intended.disproof
def zero_and_one(proof: Proof, claimed: Known) -> None:
    """For the two constants 0 and 1 the supremum is max(0, S_n - C sqrt(n)). That is never
    negative, and on the path of n plus signs it is positive once n > C^2.
    """
    bound = proof.obtain("q C", claimed)
    proof.let(**ZERO_AND_ONE, x="fun t, s in vec: zero", ones="fun t: 1")
    large = proof.obtain("n", archimedes("C^2"))
    proof.have("entropy(F, q)", two_constants_are_few())
    proof.apply(bound, unfold("Predictable"))
    proof.let(lead="n - C*sqrt(n)", hit="fun s in vec: if Agree(n, s, ones) then 1 else 0")
    ahead = proof.have("lead > 0", algebra, large)
    with proof.claim("forall s in vec: Agree(n, s, ones) implies S(n, s) = n") as straight:
        proof.have("S(n, s) = sum(1, t, 1, n)", termwise, agree_at(t="n", r="ones", k=...))
        proof.qed(sum_constant())
    possible = proof.apply(path_is_possible(y="ones"), unfold("Signs"))
    proof.calc(
        "E(top(offset(F, q, C, n, x, s)), s, n)",
        (">= E(lead*hit(s), s, n)", termwise, offset_of_zero_and_one(), straight()),
        ("> 0", ahead, possible),
    )


@lemma(
    "n in nat, F in (vec -> fn), x in tree, s in vec",
    where=TOP,
    bounded="forall f z in vec: abs(F(f, z)) <= 1",
    show="sum(top(fun g in vec: F(g, x(t, s))^2), t, 1, n) >= 0",
)
def largest_squares(proof: Proof, bounded: Known) -> None:
    with proof.claim("forall z in vec: top(fun g in vec: F(g, z)^2) >= 0") as each:
        small = proof.have("forall f in vec: F(f, z)^2 <= 1", algebra, bounded("f", "z"))
        upper = proof.supremum("top(fun g in vec: F(g, z)^2)", "zero", "1", small).upper
        proof.qed(upper("zero"))
    proof.qed(termwise, each)


def roots_have_values(proof: Proof) -> None:
    proof.use(largest_squares)


printed.definedness(roots_have_values)
intended.definedness(roots_have_values)


@lemma(
    "m n in nat, F in (real -> fn), x in tree, c in real, m >= 1, c > 0",
    where={
        "offset": """fun j, s in vec:
            sum(s(t)*F(j, x(t, s)), t, 1, n) - c/2*sum(F(j, x(t, s))^2, t, 1, n)"""
    },
    predictable="Predictable(x)",
    show="E(sup(offset(j, s), j in 1..m, true), s, n) <= log(m)/c",
)
def finite_class(proof: Proof) -> None:
    """Each member's exp(c*offset) has mean at most 1, and their sum bounds the largest."""
    proof.let(z="fun t, s in vec, j: F(j, x(t, s))", weight="fun j, s in vec: exp(c*offset(j, s))")
    proof.let(ceiling="fun s in vec: (log(m) - 1 + sum(weight(j, s), j, 1, m)/m)/c")
    proof.apply(predictable_image(g="fun y in vec, j: F(j, y)"))
    tangent = proof.have("forall y b: exp(c*y) <= b implies y <= (log(m) - 1 + b/m)/c", algebra)
    with proof.claim("forall s in vec: sup(offset(j, s), j in 1..m, true) <= ceiling(s)") as below:
        with proof.claim("forall j in 1..m: offset(j, s) <= ceiling(s)") as each:
            proof.apply(term_below_sum("m", "fun j: weight(j, s)", "j"))
            proof.apply(tangent("offset(j, s)", "sum(weight(j, s), j, 1, m)"))
        least = proof.supremum("sup(offset(j, s), j in 1..m, true)", "1", "ceiling(s)", each).least
        proof.apply(least("ceiling(s)"))
    total = proof.calc(
        "E(sum(weight(j, s), j, 1, m), s, n)",
        ("= sum(E(weight(j, s), s, n), j, 1, m)", expect_sum(F="weight")),
        ("<= sum(1, j, 1, m)", termwise, exponential_bound(x="z")),
        ("= m", sum_constant("m")),
    )
    proof.calc(
        "E(sup(offset(j, s), j in 1..m, true), s, n)",
        ("<= E(ceiling(s), s, n)", termwise, below()),
        ("<= log(m)/c", total),
    )


result = paper["finer-type-2"]
result.states(
    printed,
    expect="refuted",
    reading="As transcribed, where the penalty has degree 1/2 in f: an evident slip, which may be "
    "the transcription's. It is refuted for every q and every C, for classes with values in "
    "[−1, 1], and with covers in the maximum norm, which are covers in every normalised ℓ_p norm.",
)
result.variant(
    "intended",
    intended,
    expect="refuted",
    severity="result",
    same_slip_as="finer-type-2",
    summary="With Var^(q/4) Var(f)^((2−q)/4), which has degree 1, for q < 2",
    reading="These exponents are our guess at what is meant. The class of the constants 0 and 1 "
    "refutes it for every q < 2 and every C that is free of n. That does not rule out a bound "
    "with an additive term, which a slide may well leave out.",
)
result.variant(
    "finite-class",
    finite_class,
    replaces="finer-type-2",
    summary="For m functions, the offset c Var(f)/2 leaves at most log(m)/c",
    reading="The class is finite, and the penalty is linear in Var(f), with any c > 0.",
)
