"""A finite law is an expectation, and has conditional laws."""

from .. import Known, Proof, Setting, lemma, termwise, unfold
from .sums import sum_swap, term_below_sum

WEIGHTED = Setting(
    "m in nat, w in vec, c > 0, P in fn",
    signs="forall k in 1..m: w(k) >= 0",
    total="sum(w(k), k, 1, m) = c",
    mean="forall X in vec: P(X) = sum(w(k)*X(k), k, 1, m)/c",
)


@WEIGHTED.lemma("X in vec", show="Integrable(P, X)")
def finite_integrable(proof: Proof, signs: Known, mean: Known) -> None:
    total = proof.have("sum(w(k)*abs(X(k)), k, 1, m) >= 0", termwise, signs)
    proof.qed(unfold("Integrable"), mean("fun o: abs(X(o))"), total)


@WEIGHTED.lemma("X in vec", show="Faithful(P, X)")
def finite_faithful(proof: Proof, signs: Known, mean: Known) -> None:
    proof.unfold("Faithful")
    proof.let(Y="fun o: max(a*X(o) + b, 0)", I="fun o: if a*X(o) + b > 0 then 1 else 0")
    proof.have("sum(w(k)*Y(k), k, 1, m) = 0", mean("Y"))
    terms = proof.have("forall k in 1..m: w(k)*Y(k) >= 0", signs)
    with proof.claim("forall k in 1..m: w(k)*I(k) = 0") as each:
        proof.apply(term_below_sum(n="m", f="w*Y"), terms)
        proof.case("w(k) > 0").by(proof.have("w(k)*Y(k) <= 0"))
        proof.case("w(k) <= 0").by(signs("k"))
    proof.qed(proof.have("sum(w(k)*I(k), k, 1, m) = 0", termwise, each()), mean("I"))


@WEIGHTED.lemma(show="Expectation(P)")
def finite_expectation(proof: Proof, signs: Known, total: Known, mean: Known) -> None:
    finite = proof.have("forall X in vec: Integrable(P, X)", finite_integrable(X=...), signs, mean)
    proof.unfold("Expectation")
    constant, linear, dominated = proof.split()
    with proof.claim("forall a: P(fun o: a) = a") as same:
        proof.qed(mean("fun o: a"), total)
    constant.by(same)
    linear.by(finite("a*X + b*Y"), mean("a*X + b*Y"), mean("X"), mean("Y"))
    dominated.by(finite("X"))


CLASSES = Setting(
    "m in nat, w in vec, F in (real -> real -> bool)",
    where={
        "share": "fun o k: if F(o, k) then w(k) else 0",
        "mass": "fun o: sum(share(o, k), k, 1, m)",
    },
    positive="forall k in 1..m: w(k) > 0",
    symmetric="forall o r: F(o, r) implies F(r, o)",
    transitive="forall o r k: F(o, r) and F(r, k) implies F(o, k)",
)


@CLASSES.lemma(
    "o r, X in vec",
    alike="F(o, r)",
    show="sum(share(o, k)*X(k), k, 1, m) = sum(share(r, k)*X(k), k, 1, m) and mass(o) = mass(r)",
)
def same_class(proof: Proof, symmetric: Known, transitive: Known) -> None:
    proof.have("F(r, o)", symmetric("o", "r"))
    with proof.claim("forall k: share(o, k) = share(r, k)") as same:
        proof.qed(transitive("o", "r", "k"), transitive("r", "o", "k"))
    proof.have("mass(o) = mass(r)", termwise, same)
    proof.last_part(termwise, same)
    proof.qed()


@CLASSES.lemma(
    "P in fn, K in (real -> fn), cell in vec",
    covered="forall o: integer(cell(o)) and 1 <= cell(o) <= m and F(o, cell(o))",
    mean="forall X in vec: P(X) = sum(w(k)*X(k), k, 1, m)",
    weighed="forall o, X in vec: K(o, X) = sum(share(o, k)*X(k), k, 1, m)/mass(o)",
    show="Conditional(P, F, K)",
)
def finite_conditional(
    proof: Proof, positive: Known, symmetric: Known, transitive: Known, covered: Known, mean: Known
) -> None:
    given, related = proof.given.weighed, (positive, symmetric, transitive)
    signs = proof.have("forall o, k in 1..m: share(o, k) >= 0", positive)
    with proof.claim("forall o: mass(o) > 0") as heavy:
        proof.apply(covered("o"))
        proof.apply(term_below_sum(n="m", f="share(o)", k="cell(o)"), signs)
        proof.qed(positive("cell(o)"), "share(o, cell(o)) <= mass(o)")
    proof.unfold("Conditional")
    expectation, local, determined, tower = proof.split()
    expectation.by(
        finite_expectation(w="share(o)", c="mass(o)", P="K(o)"), heavy("o"), signs, given
    )
    with local:
        near = proof.given[0]
        with proof.claim("forall k: share(o, k)*X(k) = share(o, k)*Y(k)") as each:
            proof.qed(near("k"))
        both = "sum(share(o, k)*X(k), k, 1, m) = sum(share(o, k)*Y(k), k, 1, m)"
        proof.qed(proof.have(both, termwise, each()), given("o", "X"), given("o", "Y"))
    with determined:
        proof.unfold("Determined")
        proof.qed(proof.apply(same_class(), *related), given("o", "X"), given("r", "X"), heavy("o"))
    with tower:
        proof.let(flow="fun j k: w(j)*share(j, k)*X(k)/mass(j)")
        with proof.claim("forall k j: flow(j, k) = w(k)*X(k)*share(k, j)/mass(k)") as turned:
            proof.case("not F(j, k)").by(symmetric("k", "j"))
            with proof.case("F(j, k)"):
                same = proof.apply(same_class(o="j", r="k"), *related)
                proof.qed(same, symmetric("j", "k"), heavy("j"), heavy("k"))
        with proof.claim("forall k: sum(flow(j, k), j, 1, m) = w(k)*X(k)") as column:
            proof.calc(
                "sum(flow(j, k), j, 1, m)",
                ("= sum(w(k)*X(k)*share(k, j)/mass(k), j, 1, m)", termwise, turned),
                ("= w(k)*X(k)", heavy("k")),
            )
        proof.calc(
            "P(fun o: K(o, X))",
            ("= sum(w(j)*K(j, X), j, 1, m)", mean("fun o: K(o, X)")),
            ("= sum(sum(flow(j, k), k, 1, m), j, 1, m)", termwise, given),
            ("= sum(sum(flow(j, k), j, 1, m), k, 1, m)", sum_swap(n="m", f="flow")),
            ("= sum(w(k)*X(k), k, 1, m)", termwise, column),
            ("= P(X)", mean("X")),
        )


@lemma(
    "P in fn, F G A B in (real -> real -> bool)",
    independent="Independent(P, F, G)",
    first="forall o r: F(o, r) implies A(o, r)",
    second="forall o r: G(o, r) implies B(o, r)",
    show="Independent(P, A, B)",
)
def coarser_independent(proof: Proof, first: Known, second: Known) -> None:
    products = proof.have(
        """forall X Y in vec:
        Determined(F, X) and Determined(G, Y) and Integrable(P, X) and Integrable(P, Y) implies
        Integrable(P, fun o: X(o)*Y(o)) and P(fun o: X(o)*Y(o)) = P(X)*P(Y)""",
        unfold("Independent"),
    )
    proof.unfold("Independent")
    for coarse, fine, x, implied in (("A", "F", "X", first), ("B", "G", "Y", second)):
        same = proof.have(
            f"forall o r: {coarse}(o, r) implies {x}(r) = {x}(o)", unfold("Determined")
        )
        with proof.claim(f"Determined({fine}, {x})"):
            proof.unfold("Determined")
            proof.qed(same("o", "r"), implied("o", "r"))
    proof.qed(products("X", "Y"))
