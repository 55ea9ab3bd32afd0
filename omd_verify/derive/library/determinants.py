"""Inverses and determinants of square matrices."""

from .. import Known, Lemma, Proof, Setting, fact, termwise, unfold
from .matrix_algebra import (
    ACT,
    FLIP,
    SQUARE,
    TIMES,
    WORDS,
    acts_on_equals,
    adjoint,
    basis_picks,
    definite_by_form,
    form_nonnegative,
    identity_acts,
    product_acts,
    same_acts,
    same_by_action,
    self_adjoint,
    semidefinite_by_form,
    semidefinite_symmetric,
)

SAME = unfold("SameMatrix")
REGULAR = Setting("d in nat, A in seq", WORDS, regular="det(d, A) != 0")


@SQUARE.lemma("A B in seq", show="det(d, times(A, B)) = det(d, A)*det(d, B)")
def det_product(proof: Proof) -> None:
    proof.apply(fact("determinant-of-product")(C="times(A, B)"), SAME)


det_identity = SQUARE.states(show="det(d, identity) = 1").by(
    fact("determinant-of-rank-one-update")(x="zero", y="zero"), unfold("outer")
)


@SQUARE.lemma(
    "A B in seq",
    same="SameMatrix(d, A, B)",
    show="det(d, A) = det(d, B) and det(d, transpose(A)) = det(d, B)",
)
def same_det(proof: Proof, same: Known) -> None:
    with proof.claim("SameMatrix(d, A, times(identity, B))"):
        proof.unfold("SameMatrix")
        entry = proof.have("A(i, j) = B(i, j)", same, SAME)
        proof.qed(TIMES, entry, basis_picks(x="fun k: B(k, j)"))
    both = proof.apply(fact("determinant-of-product")(A="identity", C="A"))
    proof.qed(both, det_identity())


@REGULAR.lemma(
    "x in vec, i in 1..d",
    show="act(A, act(inv(A), x), i) = x(i) and act(inv(A), act(A, x), i) = x(i)",
)
def inverse_cancels(proof: Proof) -> None:
    proof.apply(fact("cramer"))
    proof.apply(identity_acts)
    for first, second in (("A", "inv(A)"), ("inv(A)", "A")):
        proof.apply(product_acts(A=first, B=second))
        proof.apply(same_acts(A=f"times({first}, {second})", B="identity"))
    proof.qed()


@REGULAR.lemma("x y in vec, i in 1..d", same="Equal(act(A, x), act(A, y))", show="x(i) = y(i)")
def cancelling(proof: Proof, same: Known) -> None:
    proof.apply(acts_on_equals(A="inv(A)", x="act(A, x)", y="act(A, y)"), same)
    proof.qed(inverse_cancels(), inverse_cancels(x="y"))


@SQUARE.lemma(
    "A B in seq",
    undoes="SameMatrix(d, times(A, B), identity)",
    show="det(d, A) != 0 and det(d, A)*det(d, B) = 1 and SameMatrix(d, inv(A), B)",
)
def inverse_unique(proof: Proof) -> None:
    proof.apply(same_det(A="times(A, B)", B="identity"))
    one = proof.have("det(d, A)*det(d, B) = 1", det_product(), det_identity())
    regular = proof.have("det(d, A) != 0", one)
    with proof.claim("forall x in vec: Equal(act(inv(A), x), act(B, x))") as alike:
        back = proof.have(
            "forall k in 1..d: x(k) = act(A, act(B, x), k)",
            same_acts(A="times(A, B)", B="identity", i=...),
            product_acts(i=...),
            identity_acts(i=...),
        )
        proof.apply(acts_on_equals(A="inv(A)", y="act(A, act(B, x))", i="j"), back)
        proof.apply(inverse_cancels(x="act(B, x)", i="j"))
        proof.qed()
    proof.qed(regular, proof.apply(same_by_action(A="inv(A)"), alike))


@REGULAR.lemma(show="det(d, inv(A)) = 1/det(d, A)")
def det_inverse(proof: Proof, regular: Known) -> None:
    proof.apply(fact("cramer"))
    proof.qed(proof.apply(inverse_unique(B="inv(A)"))[1], regular)


@REGULAR.lemma(show="SameMatrix(d, inv(transpose(A)), transpose(inv(A)))")
def inverse_transposed(proof: Proof) -> None:
    left = proof.apply(fact("cramer"))[1]
    with proof.claim("SameMatrix(d, times(transpose(A), transpose(inv(A))), identity)"):
        proof.unfold("SameMatrix")
        entry = proof.have("times(inv(A), A, j, i) = identity(j, i)", left, SAME)
        proof.qed(entry, TIMES, FLIP, unfold("identity"))
    proof.apply(inverse_unique(A="transpose(A)", B="transpose(inv(A))"))


@REGULAR.lemma(
    "c, x y in vec, B in seq",
    update="SameMatrix(d, B, A + c*outer(x, y))",
    show="det(d, B) = det(d, A)*(1 + c*dot(d, y, act(inv(A), x)))",
)
def determinant_lemma(proof: Proof, update: Known) -> None:
    proof.let(u="act(inv(A), x)")
    proof.let(F="identity + outer(u, c*y)")
    with proof.claim("SameMatrix(d, B, times(A, F))"):
        proof.unfold("SameMatrix")
        proof.have("B(i, j) = A(i, j) + c*outer(x, y, i, j)", update, SAME)
        proof.have("identity(j) = (fun k: identity(k, j))", unfold("identity"))
        picked = proof.have(
            "dot(d, fun k: identity(k, j), A(i)) = A(i, j)",
            "identity(j) = (fun k: identity(k, j))",
            basis_picks(x="A(i)", i="j"),
        )
        moved = proof.have("c*y(j)*act(A, u, i) = c*y(j)*x(i)", proof.apply(inverse_cancels)[0])
        proof.have(
            "times(A, F, i, j) = A(i, j) + c*y(j)*act(A, u, i)", TIMES, ACT, unfold("outer"), picked
        )
        proof.qed(unfold("outer"), moved)
    product = proof.apply(fact("determinant-of-product")(B="F", C="B"))[0]
    proof.qed(product, proof.apply(fact("determinant-of-rank-one-update")(x="u", y="c*y")))


@REGULAR.lemma(
    "c, x in vec, i in 1..d",
    eigen="Equal(act(A, x), c*x)",
    unit="dot(d, x, x) = 1",
    show="c != 0 and act(inv(A), x, i) = x(i)/c",
)
def inverse_on_eigenvector(proof: Proof, eigen: Known) -> None:
    with proof.claim("Equal(x, c*act(inv(A), x))") as scaled:
        proof.apply(acts_on_equals(A="inv(A)", x="act(A, x)", y="c*x", i="j"), eigen)
        proof.have("act(inv(A), c*x, j) = c*act(inv(A), x, j)", ACT)
        proof.qed(proof.apply(inverse_cancels(i="j")))
    proof.have("dot(d, x, x) = dot(d, x, c*act(inv(A), x))", termwise, scaled("i"))
    nonzero = proof.have("c != 0", proof.have("c*form(inv(A), x) = 1"))
    proof.qed(nonzero, proof.have("act(inv(A), x, i) = x(i)/c", proof.apply(scaled("i")), nonzero))


@SQUARE.lemma(
    "A X in seq",
    positive="Semidefinite(d, A)",
    show="Semidefinite(d, times(transpose(X), times(A, X)))",
)
def congruent_semidefinite(proof: Proof) -> None:
    proof.let(C="times(transpose(X), times(A, X))")
    proof.apply(semidefinite_symmetric)
    with proof.claim(
        "forall x y in vec: dot(d, x, act(C, y)) = dot(d, act(X, x), act(A, act(X, y)))"
    ) as moved:
        outside = proof.apply(product_acts(A="transpose(X)", B="times(A, X)", x="y", i=...))
        inside = proof.apply(product_acts(B="X", x="y", i=...))
        proof.have("act(C, y) = act(transpose(X), act(times(A, X), y))", outside)
        proof.have("act(times(A, X), y) = act(A, act(X, y))", inside)
        proof.qed(
            "act(C, y) = act(transpose(X), act(times(A, X), y))",
            "act(times(A, X), y) = act(A, act(X, y))",
            adjoint(A="X", y="act(A, act(X, y))"),
        )
    with proof.claim("Symmetric(d, C)"):
        proof.unfold("Symmetric")
        for a, b in ("ij", "ji"):
            proof.apply(moved(f"identity({a})", f"identity({b})"))
            proof.apply(basis_picks(x=f"act(C, identity({b}))", i=a))
            proof.have(
                f"act(C, identity({b}), {a}) = C({a}, {b})", ACT, basis_picks(x=f"C({a})", i=b)
            )
        proof.apply(self_adjoint(x="act(X, identity(i))", y="act(X, identity(j))"))
        proof.qed()
    forms = proof.have(
        "forall x in vec: form(C, x) >= 0", moved(y="x"), form_nonnegative(x="act(X, x)")
    )
    proof.apply(semidefinite_by_form(A="C"), forms)


@REGULAR.lemma(positive="Semidefinite(d, A)", show="Definite(d, A)")
def definite_if_regular(proof: Proof) -> None:
    proof.apply(semidefinite_symmetric)
    with proof.claim("forall x in vec: dot(d, x, x) > 0 implies form(A, x) > 0") as forms:
        proof.let(y="act(inv(A), x)")
        proof.let(c="(form(A, y) + 1)/dot(d, x, x)")
        proof.have("dot(d, x, act(A, y)) = dot(d, x, x)", termwise, inverse_cancels())
        proof.apply(self_adjoint)
        proof.apply(form_nonnegative(x="y - c*x"))
        proof.apply(form_nonnegative)
        flat = proof.contradiction()
        opened = "form(A, y) - c*dot(d, x, act(A, y)) - c*dot(d, y, act(A, x)) + c^2*form(A, x)"
        proof.have(f"form(A, y - c*x) = {opened}", ACT)
        proof.have("c^2*form(A, x) = 0", proof.have("form(A, x) = 0", flat))
        for pair in ("x, act(A, y)", "y, act(A, x)"):
            same = proof.have(f"dot(d, {pair}) = dot(d, x, x)")
            proof.have(f"c*dot(d, {pair}) = form(A, y) + 1", same)
        proof.qed(form_nonnegative(x="y"))
    proof.apply(definite_by_form, forms)


factor_nonzero = Lemma("p a b", product="p = a*b", nonzero="p != 0", show="b != 0").by(
    "p = a*b", "p != 0"
)
