"""The algebra of square matrices, told by how they act on vectors."""

from .. import Known, Lemma, Proof, Setting, definition, termwise, unfold
from ..axioms import sum_empty, sum_last
from .averages import dot_of_sum, telescoping
from .euclidean import square_nonnegative
from .lp_norms import l2_squared
from .sums import sum_constant, sum_single, sum_swap
from .tangents import root_squared

WORDS = {
    "act": "matvec(d)",
    "times": "matmul(d)",
    "inv": "fun A in seq: inverse(d, A, 1/det(d, A))",
    "form": "fun A in seq, x in vec: dot(d, x, matvec(d, A, x))",
    "Equal": "fun x y in vec: forall j in 1..d: x(j) = y(j)",
}
SQUARE = Setting("d in nat", WORDS)
ACT, TIMES, FLIP, TRACE = map(unfold, ("matvec", "matmul", "transpose", "trace"))


@SQUARE.lemma("A in seq, x y in vec, i", same="Equal(x, y)", show="act(A, x, i) = act(A, y, i)")
def acts_on_equals(proof: Proof, same: Known) -> None:
    proof.unfold("matvec")
    proof.qed(termwise, same("j"))


@SQUARE.lemma(
    "x y u v in vec", left="Equal(x, u)", right="Equal(y, v)", show="dot(d, x, y) = dot(d, u, v)"
)
def dot_of_equals(proof: Proof, left: Known, right: Known) -> None:
    proof.qed(termwise, left("i"), right("i"))


linear_in_vector = SQUARE.states(
    "a b, x y in vec, A in seq, i", show="act(A, a*x + b*y, i) = a*act(A, x, i) + b*act(A, y, i)"
).by(ACT)

linear_in_matrix = SQUARE.states(
    "a b, A B in seq, x in vec, i", show="act(a*A + b*B, x, i) = a*act(A, x, i) + b*act(B, x, i)"
).by(ACT)

outer_acts = SQUARE.states("x y v in vec, i", show="act(outer(x, y), v, i) = dot(d, y, v)*x(i)").by(
    ACT, unfold("outer")
)

product_acts = SQUARE.states(
    "A B in seq, x in vec, i", show="act(times(A, B), x, i) = act(A, act(B, x), i)"
).by(ACT, TIMES, sum_swap(m="d", n="d", f="fun j k: A(i, k)*B(k, j)*x(j)"))

adjoint = SQUARE.states(
    "A in seq, x y in vec", show="dot(d, act(A, x), y) = dot(d, x, act(transpose(A), y))"
).by(ACT, FLIP, sum_swap(m="d", n="d", f="fun i j: A(i, j)*x(j)*y(i)"))


@SQUARE.lemma("x in vec, i in 1..d", show="dot(d, identity(i), x) = x(i)")
def basis_picks(proof: Proof) -> None:
    proof.unfold("identity")
    proof.calc(
        "sum((if i = t then 1 else 0)*x(t), t, 1, d)",
        ("= sum(if t = i then x(i) else 0, t, 1, d)", termwise),
        ("= x(i)", sum_single(n="d", k="i", c="x(i)")),
    )


first_unit = SQUARE.states(some="d >= 1", show="dot(d, identity(1), identity(1)) = 1").by(
    basis_picks(x="identity(1)", i=1), unfold("identity")
)

identity_acts = SQUARE.states("x in vec, i in 1..d", show="act(identity, x, i) = x(i)").by(
    ACT, basis_picks()
)


@SQUARE.lemma(
    "A B in seq, x in vec, i in 1..d",
    same="SameMatrix(d, A, B)",
    show="act(A, x, i) = act(B, x, i)",
)
def same_acts(proof: Proof, same: Known) -> None:
    entries = proof.have("forall j in 1..d: A(i, j) = B(i, j)", same, unfold("SameMatrix"))
    proof.unfold("matvec")
    proof.qed(termwise, entries("j"))


@SQUARE.lemma(
    "A B in seq", alike="forall x in vec: Equal(act(A, x), act(B, x))", show="SameMatrix(d, A, B)"
)
def same_by_action(proof: Proof, alike: Known) -> None:
    proof.unfold("SameMatrix")
    proof.have("act(A, identity(j), i) = act(B, identity(j), i)", alike("identity(j)", "i"))
    proof.qed(ACT, basis_picks(x="A(i)", i="j"), basis_picks(x="B(i)", i="j"))


same_itself = Lemma("d, A in seq", show="SameMatrix(d, A, A)").by(unfold("SameMatrix"))


@SQUARE.lemma("A B in seq", same="SameMatrix(d, A, B)", show="SameMatrix(d, B, A)")
def same_backward(proof: Proof, same: Known) -> None:
    proof.unfold("SameMatrix")
    proof.qed(proof.have("A(i, j) = B(i, j)", same, unfold("SameMatrix")))


@SQUARE.lemma(
    "A B in seq", same="SameMatrix(d, A, B)", show="SameMatrix(d, transpose(A), transpose(B))"
)
def same_transposed(proof: Proof, same: Known) -> None:
    proof.unfold("SameMatrix")
    proof.qed(FLIP, proof.have("A(j, i) = B(j, i)", same, unfold("SameMatrix")))


transpose_linear = Lemma(
    "a b, A B in seq", show="transpose(a*A + b*B) = a*transpose(A) + b*transpose(B)"
).by(FLIP)

transpose_twice = Lemma("A in seq", show="transpose(transpose(A)) = A").by(FLIP)

transpose_outer = Lemma("x y in vec", show="transpose(outer(x, y)) = outer(y, x)").by(
    FLIP, unfold("outer")
)

transpose_product = SQUARE.states(
    "A B in seq", show="transpose(times(A, B)) = times(transpose(B), transpose(A))"
).by(FLIP, TIMES)

transpose_identity = Lemma(show="transpose(identity) = identity").by(FLIP, unfold("identity"))

symmetric_by_transpose = SQUARE.states(
    "A in seq", show="Symmetric(d, A) iff SameMatrix(d, A, transpose(A))"
).by(unfold("Symmetric"), unfold("SameMatrix"), FLIP)


@SQUARE.lemma(
    "A in seq, x in vec, i in 1..d",
    symmetric="Symmetric(d, A)",
    show="act(transpose(A), x, i) = act(A, x, i)",
)
def symmetric_acts(proof: Proof) -> None:
    proof.apply(same_acts(B="transpose(A)"), symmetric_by_transpose())


@SQUARE.lemma(
    "A in seq, x y in vec",
    symmetric="Symmetric(d, A)",
    show="dot(d, act(A, x), y) = dot(d, x, act(A, y))",
)
def self_adjoint(proof: Proof) -> None:
    same = proof.apply(symmetric_acts(x="y", i=...))
    proof.qed(
        adjoint(),
        proof.apply(dot_of_equals("d", "x", "act(transpose(A), y)", "x", "act(A, y)"), same),
    )


@SQUARE.lemma(
    "A B in seq, x y in vec",
    same="SameMatrix(d, A, B)",
    show="dot(d, x, act(A, y)) = dot(d, x, act(B, y))",
)
def same_form(proof: Proof) -> None:
    proof.qed(termwise, same_acts(x="y"))


# Traces

trace_linear = SQUARE.states(
    "a b, A B in seq", show="trace(d, a*A + b*B) = a*trace(d, A) + b*trace(d, B)"
).by(TRACE)

trace_cyclic = SQUARE.states("A B in seq", show="trace(d, times(A, B)) = trace(d, times(B, A))").by(
    TRACE, TIMES, sum_swap(m="d", n="d", f="fun i k: A(i, k)*B(k, i)")
)

trace_transposed = SQUARE.states("A in seq", show="trace(d, A) = trace(d, transpose(A))").by(
    TRACE, FLIP
)

trace_outer = SQUARE.states("x y in vec", show="trace(d, outer(x, y)) = dot(d, x, y)").by(
    TRACE, unfold("outer")
)

trace_identity = SQUARE.states(show="trace(d, identity) = d").by(
    TRACE, unfold("identity"), sum_constant(n="d")
)


@SQUARE.lemma("A B in seq", same="SameMatrix(d, A, B)", show="trace(d, A) = trace(d, B)")
def same_trace(proof: Proof, same: Known) -> None:
    entries = proof.have("forall i in 1..d: A(i, i) = B(i, i)", same, unfold("SameMatrix"))
    proof.unfold("trace")
    proof.qed(termwise, entries("i"))


trace_by_rows = SQUARE.states(
    "A B in seq", show="trace(d, times(A, transpose(B))) = sum(dot(d, A(i), B(i)), i, 1, d)"
).by(TRACE, TIMES, FLIP)


@SQUARE.lemma(
    "A in seq", show="frobenius(d, A) >= 0 and frobenius(d, A)^2 = trace(d, times(A, transpose(A)))"
)
def frobenius_squared(proof: Proof) -> None:
    proof.let(S="sum(dot(d, A(i), A(i)), i, 1, d)")
    proof.have("S >= 0", termwise, square_nonnegative(x="A(i)"))
    proof.qed(unfold("frobenius"), trace_by_rows(B="A"), root_squared("S"))


# Sums over a range

SUMS = Setting(
    "d in nat, M in (real -> seq), a b",
    {**WORDS, "S": "sum(M(t), t, a, b)"},
    limits="integer(a) and integer(b) and a <= b + 1",
)

trace_of_sum = SUMS.states(show="trace(d, S) = sum(trace(d, M(t)), t, a, b)").by(
    TRACE, dot_of_sum(x="fun t i: M(t, i, i)", w="fun i: 1")
)


@SUMS.lemma("x y in vec", show="dot(d, x, act(S, y)) = sum(dot(d, x, act(M(t), y)), t, a, b)")
def form_of_sum(proof: Proof) -> None:
    with proof.claim("act(S, y) = sum(act(M(t), y), t, a, b)") as inside:
        proof.suffices("forall i: act(S, y, i) = sum(act(M(t), y, i), t, a, b)")
        proof.qed(ACT, dot_of_sum(x="fun t: M(t, i)", w="y"))
    proof.qed(inside, dot_of_sum(x="fun t: act(M(t), y)", w="x"))


@SUMS.lemma("W in seq", show="trace(d, times(W, S)) = sum(trace(d, times(W, M(t))), t, a, b)")
def trace_with_sum(proof: Proof) -> None:
    with proof.claim("times(W, S) = sum(times(W, M(t)), t, a, b)") as inside:
        proof.suffices("forall i j: times(W, S, i, j) = sum(times(W, M(t), i, j), t, a, b)")
        proof.qed(TIMES, dot_of_sum(x="fun t k: M(t, k, j)", w="W(i)"))
    proof.qed(inside, trace_of_sum(M="fun t: times(W, M(t))"))


matrix_sum_none = Lemma(
    "M in (real -> seq), a b", empty="b < a", show="sum(M(t), t, a, b) = 0*identity"
).by(sum_empty)

matrix_sum_step = Lemma(
    "M in (real -> seq), a b",
    limits="integer(a) and integer(b) and a <= b",
    show="sum(M(t), t, a, b) = sum(M(t), t, a, b - 1) + M(b)",
).by(sum_last)


@SUMS.lemma(each="forall t in a..b: Symmetric(d, M(t))", show="Symmetric(d, S)")
def sum_symmetric(proof: Proof, each: Known) -> None:
    proof.unfold("Symmetric")
    with proof.claim("forall t in a..b: M(t, i, j) = M(t, j, i)") as entries:
        proof.qed(proof.apply(each), unfold("Symmetric"))
    proof.qed(termwise, entries)


@SUMS.lemma(
    "V in (real -> seq)",
    steps="forall t in a..b: SameMatrix(d, V(t + 1), V(t) + M(t))",
    show="SameMatrix(d, V(b + 1), V(a) + S)",
)
def accumulated(proof: Proof, steps: Known) -> None:
    proof.unfold("SameMatrix")
    with proof.claim("forall t in a..b: V(t + 1, i, j) - V(t, i, j) = M(t, i, j)") as entries:
        proof.qed(proof.apply(steps), unfold("SameMatrix"))
    proof.have("sum(V(t + 1, i, j) - V(t, i, j), t, a, b) = S(i, j)", termwise, entries)
    proof.qed(telescoping(f="fun t: V(t, i, j)"))


# The semidefinite order

semidefinite_symmetric = SQUARE.states(
    "A in seq", positive="Semidefinite(d, A)", show="Symmetric(d, A)"
).by(definition("Semidefinite")())

definite_semidefinite = SQUARE.states(
    "A in seq", positive="Definite(d, A)", show="Semidefinite(d, A)"
).by(definition("Definite")())


@SQUARE.lemma("A in seq, x in vec", positive="Semidefinite(d, A)", show="form(A, x) >= 0")
def form_nonnegative(proof: Proof) -> None:
    proof.qed(proof.have("forall x in vec: form(A, x) >= 0", definition("Semidefinite")())())


@SQUARE.lemma(
    "A in seq, x in vec", positive="Definite(d, A)", long="dot(d, x, x) > 0", show="form(A, x) > 0"
)
def form_positive(proof: Proof) -> None:
    every = "forall x in vec: dot(d, x, x) > 0 implies form(A, x) > 0"
    proof.qed(proof.have(every, definition("Definite")())())


semidefinite_by_form = SQUARE.states(
    "A in seq",
    symmetric="Symmetric(d, A)",
    forms="forall x in vec: form(A, x) >= 0",
    show="Semidefinite(d, A)",
).by(definition("Semidefinite")())

definite_by_form = SQUARE.states(
    "A in seq",
    positive="Semidefinite(d, A)",
    forms="forall x in vec: dot(d, x, x) > 0 implies form(A, x) > 0",
    show="Definite(d, A)",
).by(definition("Definite")())


@SQUARE.lemma(
    "a b, A B C in seq",
    same="SameMatrix(d, C, a*A + b*B)",
    first="Symmetric(d, A)",
    second="Symmetric(d, B)",
    show="Symmetric(d, C) and forall x in vec: form(C, x) = a*form(A, x) + b*form(B, x)",
)
def _combined(proof: Proof, same: Known, first: Known, second: Known) -> None:
    symmetric, forms = proof.split()
    with symmetric:
        proof.unfold("Symmetric")
        entries = proof.have(
            "forall i j in 1..d: C(i, j) = a*A(i, j) + b*B(i, j)", same, unfold("SameMatrix")
        )
        flips = [
            proof.have(f"{X}(i, j) = {X}(j, i)", known, unfold("Symmetric"))
            for X, known in (("A", first), ("B", second))
        ]
        proof.qed(entries("i", "j"), entries("j", "i"), *flips)
    with forms:
        proof.apply(same_form(A="C", B="a*A + b*B", y="x"))
        proof.qed(ACT)


COMBINED = Setting(
    "d in nat, a >= 0, b >= 0, A B C in seq",
    WORDS,
    same="SameMatrix(d, C, a*A + b*B)",
    second="Semidefinite(d, B)",
)


@COMBINED.lemma(first="Semidefinite(d, A)", show="Semidefinite(d, C)")
def semidefinite_combination(proof: Proof) -> None:
    both = proof.apply(_combined, semidefinite_symmetric(), semidefinite_symmetric(A="B"))
    with proof.claim("forall x in vec: form(C, x) >= 0") as forms:
        signs = [proof.apply(form_nonnegative(A=X)) for X in "AB"]
        proof.qed(both("x"), *signs)
    proof.apply(semidefinite_by_form(A="C"), forms)


@COMBINED.lemma(weight="a > 0", first="Definite(d, A)", show="Definite(d, C)")
def definite_combination(proof: Proof) -> None:
    proof.apply(definite_semidefinite)
    proof.apply(semidefinite_combination)
    both = proof.apply(_combined, semidefinite_symmetric(), semidefinite_symmetric(A="B"))
    with proof.claim("forall x in vec: dot(d, x, x) > 0 implies form(C, x) > 0") as forms:
        proof.qed(both("x"), proof.apply(form_positive), proof.apply(form_nonnegative(A="B")))
    proof.apply(definite_by_form(A="C"), forms)


@SQUARE.lemma(show="Definite(d, identity)")
def identity_definite(proof: Proof) -> None:
    proof.have("Symmetric(d, identity)", unfold("Symmetric"), unfold("identity"))
    with proof.claim("forall x in vec: form(identity, x) = dot(d, x, x)") as same:
        proof.qed(termwise, identity_acts())
    forms = proof.have("forall x in vec: form(identity, x) >= 0", same(), square_nonnegative())
    proof.apply(semidefinite_by_form(A="identity"), forms)
    proof.apply(definite_by_form(A="identity"), same)


@SQUARE.lemma("v in vec", show="Semidefinite(d, outer(v, v))")
def outer_semidefinite(proof: Proof) -> None:
    proof.have("Symmetric(d, outer(v, v))", unfold("Symmetric"), unfold("outer"))
    with proof.claim("forall x in vec: form(outer(v, v), x) >= 0") as forms:
        proof.have("form(outer(v, v), x) = dot(d, v, x)^2", ACT, unfold("outer"))
    proof.apply(semidefinite_by_form(A="outer(v, v)"), forms)


@SUMS.lemma(each="forall t in a..b: Semidefinite(d, M(t))", show="Semidefinite(d, S)")
def sum_semidefinite(proof: Proof, each: Known) -> None:
    with proof.claim("forall t in a..b: Symmetric(d, M(t))") as symmetric:
        proof.apply(semidefinite_symmetric(A="M(t)"), each)
    proof.apply(sum_symmetric, symmetric)
    with proof.claim("forall x in vec: form(S, x) >= 0") as forms:
        proof.have("sum(form(M(t), x), t, a, b) >= 0", termwise, each(), form_nonnegative(A="M(t)"))
        proof.apply(form_of_sum(y="x"))
    proof.apply(semidefinite_by_form(A="S"), forms)


long_by_norm = SQUARE.states("x in vec", long="lp(d, 2, x) > 0", show="dot(d, x, x) > 0").by(
    l2_squared(), "lp(d, 2, x) > 0"
)
