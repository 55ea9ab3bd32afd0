"""What the spectral theorem says of traces, determinants, eigenvalues, norms and roots."""

from ...kernel.terms import REAL, VECTOR
from .. import Known, Lemma, Proof, Setting, algebra, definition, fact, lemma, termwise, unfold
from ..axioms import general, iterate_last, iterate_none
from .averages import discriminant, dot_of_sum
from .calculus import below_sup, max_is_finite
from .determinants import (
    congruent_semidefinite,
    definite_if_regular,
    det_inverse,
    det_product,
    inverse_cancels,
    inverse_on_eigenvector,
    same_det,
)
from .euclidean import square_nonnegative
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
    definite_semidefinite,
    dot_of_equals,
    form_nonnegative,
    form_positive,
    identity_acts,
    identity_definite,
    outer_semidefinite,
    product_acts,
    same_acts,
    same_by_action,
    same_form,
    same_itself,
    same_trace,
    self_adjoint,
    semidefinite_by_form,
    semidefinite_symmetric,
    sum_semidefinite,
    symmetric_acts,
    trace_cyclic,
)
from .positivity import sum_positive
from .sums import sum_constant, sum_none, sum_single, sum_step, sum_swap, term_below_sum
from .tangents import log_below_tangent, log_of_one, log_of_ratio, root_squared

BASIS = Setting("d in nat, A U in seq, s in vec", WORDS, basis="Eigenbasis(d, A, U, s)")
_EIGENBASIS = definition("Eigenbasis")


@BASIS.lemma("k i in 1..d", show="act(A, U(k), i) = s(k)*U(k, i)")
def eigenvector(proof: Proof) -> None:
    proof.qed(proof.have("forall k i in 1..d: act(A, U(k), i) = s(k)*U(k, i)", _EIGENBASIS())())


@BASIS.lemma(
    "k j in 1..d",
    show="dot(d, U(k), U(j)) = identity(k, j) and sum(U(t, k)*U(t, j), t, 1, d) = identity(k, j)",
)
def _orthonormal(proof: Proof) -> None:
    for rows in ("U", "transpose(U)"):
        known = proof.have(f"Orthonormal(d, d, {rows})", _EIGENBASIS())
        goal = f"dot(d, {rows}(k), {rows}(j)) = identity(k, j)"
        last = proof.have(goal, known, unfold("Orthonormal"), unfold("identity"))
    proof.qed(last, FLIP)


@BASIS.lemma("k in 1..d", show="dot(d, U(k), U(k)) = 1 and form(A, U(k)) = s(k)")
def unit_eigenvector(proof: Proof) -> None:
    one = proof.have("dot(d, U(k), U(k)) = 1", _orthonormal(j="k"), unfold("identity"))
    scaled = proof.have("form(A, U(k)) = dot(d, U(k), s(k)*U(k))", termwise, eigenvector())
    proof.qed(one, scaled)


@BASIS.lemma(
    "B in seq, f in vec",
    eigen="forall k i in 1..d: act(B, U(k), i) = f(k)*U(k, i)",
    show="Eigenbasis(d, B, U, f)",
)
def shared_basis(proof: Proof) -> None:
    proof.qed(_EIGENBASIS(), _EIGENBASIS(A="B", s="f"))


@BASIS.lemma("x in vec, i in 1..d", show="sum(dot(d, U(k), x)*U(k, i), k, 1, d) = x(i)")
def _expansion(proof: Proof) -> None:
    with proof.claim(
        "forall j in 1..d: x(j)*sum(U(k, i)*U(k, j), k, 1, d) = x(j)*identity(i, j)"
    ) as each:
        proof.qed(proof.apply(_orthonormal(k="i"))[1])
    proof.calc(
        "sum(dot(d, U(k), x)*U(k, i), k, 1, d)",
        (
            "= sum(x(j)*sum(U(k, i)*U(k, j), k, 1, d), j, 1, d)",
            sum_swap("d", "d", "fun k j: U(k, j)*x(j)*U(k, i)"),
        ),
        ("= sum(x(j)*identity(i, j), j, 1, d)", termwise, each),
        ("= x(i)", basis_picks()),
    )


@BASIS.lemma("x y in vec", show="dot(d, x, y) = sum(dot(d, U(k), x)*dot(d, U(k), y), k, 1, d)")
def parseval(proof: Proof) -> None:
    with proof.claim(
        "forall i in 1..d: x(i)*y(i) = sum(dot(d, U(k), x)*U(k, i), k, 1, d)*y(i)"
    ) as each:
        proof.qed(proof.apply(_expansion))
    proof.have(
        "dot(d, x, y) = sum(sum(dot(d, U(k), x)*U(k, i), k, 1, d)*y(i), i, 1, d)", termwise, each
    )
    proof.qed(sum_swap("d", "d", "fun k i: dot(d, U(k), x)*U(k, i)*y(i)"))


@BASIS.lemma("M in seq, i j in 1..d", show="M(i, j) = sum(act(M, U(k), i)*U(k, j), k, 1, d)")
def _entry_in_basis(proof: Proof) -> None:
    proof.qed(ACT, _expansion(x="M(i)", i="j"))


@BASIS.lemma(show="Symmetric(d, A)")
def symmetric_by_basis(proof: Proof) -> None:
    proof.unfold("Symmetric")
    for a, b in ("ij", "ji"):
        proof.apply(_entry_in_basis(M="A", i=a, j=b))
        total = f"sum(act(A, U(k), {a})*U(k, {b}), k, 1, d) = sum(s(k)*U(k, i)*U(k, j), k, 1, d)"
        proof.have(total, termwise, eigenvector(i=a))
    proof.qed()


@BASIS.lemma("M in seq", show="trace(d, M) = sum(form(M, U(k)), k, 1, d)")
def trace_in_basis(proof: Proof) -> None:
    proof.unfold("trace")
    rows = "sum(sum(act(M, U(k), i)*U(k, i), k, 1, d), i, 1, d)"
    proof.have(f"sum(M(i, i), i, 1, d) = {rows}", termwise, _entry_in_basis(j="i"))
    proof.qed(sum_swap("d", "d", "fun k i: act(M, U(k), i)*U(k, i)"))


@BASIS.lemma("B in seq, k in 1..d", show="form(times(B, A), U(k)) = s(k)*form(B, U(k))")
def _form_after(proof: Proof) -> None:
    with proof.claim("forall i: act(times(B, A), U(k), i) = s(k)*act(B, U(k), i)") as each:
        proof.apply(product_acts(A="B", B="A", x="U(k)"))
        proof.apply(acts_on_equals(A="B", x="act(A, U(k))", y="s(k)*U(k)"), eigenvector(i=...))
        proof.have("act(B, s(k)*U(k), i) = s(k)*act(B, U(k), i)", ACT)
    proof.have("form(times(B, A), U(k)) = dot(d, U(k), s(k)*act(B, U(k)))", termwise, each("i"))


@SQUARE.lemma(
    "A B in seq",
    first="Semidefinite(d, A)",
    second="Semidefinite(d, B)",
    show="trace(d, times(B, A)) >= 0",
)
def trace_of_semidefinites(proof: Proof) -> None:
    proof.obtain("U s", fact("spectral-theorem"), semidefinite_symmetric())
    with proof.claim("forall k in 1..d: form(times(B, A), U(k)) >= 0") as each:
        proof.apply(unit_eigenvector)
        proof.apply(form_nonnegative(x="U(k)"))
        sign = proof.apply(form_nonnegative(A="B", x="U(k)"))
        proof.qed(proof.apply(_form_after), sign, "s(k) >= 0")
    proof.have("sum(form(times(B, A), U(k)), k, 1, d) >= 0", termwise, each)
    proof.qed(trace_in_basis(M="times(B, A)"))


# Determinants

_PRODUCT = {"P": "fun m: iterate(m, 1, fun k p: p*s(k))"}
_FIRST = iterate_none(1, "fun k p: p*s(k)")
_NEXT = iterate_last(1, "fun k p: p*s(k)")
log_of_product = Lemma("a > 0, b > 0", show="a*b > 0 and log(a*b) = log(a) + log(b)").by(algebra)


@lemma(
    "n in nat, s in vec",
    where=_PRODUCT,
    positive="forall k in 1..n: s(k) > 0",
    show="P(n) > 0 and log(P(n)) = sum(log(s(k)), k, 1, n)",
)
def _product_positive(proof: Proof, positive: Known) -> None:
    base, step, hypothesis = proof.induction("n")
    with base:
        proof.qed(proof.apply(_FIRST), log_of_one, sum_none("fun k: log(s(k))"))
    with step:
        proof.apply(hypothesis, positive)
        proof.apply(log_of_product("P(n)", "s(n + 1)"), positive("n + 1"))
        proof.qed(proof.apply(_NEXT), sum_step(f="fun k: log(s(k))"))


@BASIS.lemma(
    positive="Definite(d, A)",
    show="(forall k in 1..d: s(k) > 0) and det(d, A) > 0"
    " and log(det(d, A)) = sum(log(s(k)), k, 1, d)",
)
def log_det_in_basis(proof: Proof) -> None:
    with proof.claim("forall k in 1..d: s(k) > 0") as signs:
        proof.apply(unit_eigenvector)
        proof.apply(form_positive(x="U(k)"))
    proof.apply(_product_positive(n="d"), signs)
    proof.qed(signs, proof.apply(fact("determinant-of-eigenvalues")))


DEFINITE = Setting("d in nat, A in seq", WORDS, positive="Definite(d, A)")


def _diagonalised(proof: Proof) -> Known:
    proof.obtain("U s", fact("spectral-theorem"), definite_semidefinite(), semidefinite_symmetric())
    return proof.apply(log_det_in_basis)


@DEFINITE.lemma(show="det(d, A) > 0")
def det_positive(proof: Proof) -> None:
    _diagonalised(proof)


@DEFINITE.lemma("c > 0", show="log(det(d, A)) <= d*log(c) + trace(d, A)/c - d")
def log_det_below_tangent(proof: Proof) -> None:
    signs = _diagonalised(proof)[0]
    with proof.claim("forall k in 1..d: log(s(k)) <= log(c) + form(A, U(k))/c - 1") as each:
        proof.qed(
            proof.apply(log_below_tangent("s(k)", "c"), signs), proof.apply(unit_eigenvector)[1]
        )
    total = "sum(log(s(k)), k, 1, d) <= sum(log(c) + form(A, U(k))/c - 1, k, 1, d)"
    proof.qed(
        proof.have(total, termwise, each),
        proof.apply(trace_in_basis(M="A")),
        proof.apply(sum_constant(n="d")),
    )


@DEFINITE.lemma(
    "b", some="d >= 1", bound="trace(d, A) <= b", show="b > 0 and log(det(d, A)) <= d*log(b/d)"
)
def determinant_trace(proof: Proof) -> None:
    signs = _diagonalised(proof)[0]
    each = proof.have("forall k in 1..d: form(A, U(k)) > 0", signs(), unit_eigenvector())
    proof.apply(sum_positive("fun k: form(A, U(k))", 1, "d"), each)
    sign = proof.have("trace(d, A) > 0", trace_in_basis(M="A"))
    proof.have("trace(d, A)/(b/d) <= d", algebra, sign, "trace(d, A) <= b")
    proof.apply(log_det_below_tangent(c="b/d"))
    proof.qed()


_power_step = Lemma("n in nat, c", show="c^(n + 1) = c*c^n")


@_power_step.proof
def _by_sign(proof: Proof) -> None:
    for sign in "<>":
        proof.case(f"c {sign} 0").by(algebra, "integer(n)")
    proof.case("c = 0 and n = 0").by("c = 0", "n = 0")
    with proof.case("c = 0 and n > 0"):
        proof.qed("c = 0", proof.have("0^(n + 1) = 0", algebra))


_constant_product = Lemma("n in nat, c", show="iterate(n, 1, fun k p: p*c) = c^n").by(
    iterate_none(1, "fun k p: p*c"), iterate_last(1, "fun k p: p*c"), _power_step(), induction="n"
)


@SQUARE.lemma("c", show="det(d, c*identity) = c^d")
def det_multiple(proof: Proof) -> None:
    proof.apply(identity_definite)
    proof.obtain(
        "U s",
        fact("spectral-theorem")(A="identity"),
        definite_semidefinite(A="identity"),
        semidefinite_symmetric(A="identity"),
    )
    with proof.claim("forall k i in 1..d: act(c*identity, U(k), i) = c*U(k, i)") as eigen:
        proof.have("act(c*identity, U(k), i) = c*act(identity, U(k), i)", ACT)
        proof.qed(proof.apply(identity_acts(x="U(k)")))
    proof.apply(shared_basis(A="identity", B="c*identity", f="fun k: c"), eigen)
    proof.apply(fact("determinant-of-eigenvalues")(A="c*identity", s="fun k: c"))
    proof.qed(_constant_product(n="d"))


# Extreme eigenvalues


@lemma("n in nat, s in vec", show="exists k in 1..n + 1: forall j in 1..n + 1: s(j) <= s(k)")
def _greatest(proof: Proof) -> None:
    base, step, hypothesis = proof.induction("n")
    with base:
        proof.witness("1")
        proof.have("forall j in 1..1: s(j) <= s(1)")
    with step:
        best = proof.obtain("k", hypothesis)
        for case, top in (("<=", "k"), (">", "n + 2")):
            with proof.case(f"s(n + 2) {case} s(k)"):
                proof.witness(top)
                with proof.claim(f"forall j in 1..n + 2: s(j) <= s({top})"):
                    proof.case("j <= n + 1").by(best("j"))
                    proof.case("j = n + 2").by()


EXTREME = Setting(
    "d in nat, A U in seq, s in vec, g", WORDS, some="d >= 1", basis="Eigenbasis(d, A, U, s)"
)


@EXTREME.lemma(
    show="(forall x in vec: form(A, x) <= eigmax(d, A, g)*dot(d, x, x))"
    " and exists k in 1..d: eigmax(d, A, g) = s(k)"
)
def eigmax_attained(proof: Proof) -> None:
    proof.apply(symmetric_by_basis)
    best = proof.obtain("m", _greatest(n="d - 1"))
    with proof.claim("forall x in vec: form(A, x) <= s(m)*dot(d, x, x)") as below:
        proof.let(c="fun k: dot(d, U(k), x)")
        with proof.claim("forall k in 1..d: c(k)*dot(d, U(k), act(A, x)) <= s(m)*c(k)^2") as each:
            proof.apply(self_adjoint(x="U(k)", y="x"))
            proof.have("dot(d, act(A, U(k)), x) = dot(d, s(k)*U(k), x)", termwise, eigenvector())
            same = proof.have("dot(d, U(k), act(A, x)) = s(k)*c(k)")
            proof.qed(same, proof.have("s(k)*c(k)^2 <= s(m)*c(k)^2", proof.apply(best("k"))))
        proof.have(
            "sum(c(k)*dot(d, U(k), act(A, x)), k, 1, d) <= sum(s(m)*c(k)^2, k, 1, d)",
            termwise,
            each,
        )
        proof.qed(proof.apply(parseval(y="act(A, x)")), proof.apply(parseval(y="x")))
    proof.apply(unit_eigenvector(k="m"))
    with proof.claim("forall x in vec: dot(d, x, x) = 1 implies form(A, x) <= s(m)") as bounded:
        proof.qed(below())
    top = proof.supremum("sup(form(A, x), x in vec, dot(d, x, x) = 1)", "U(m)", "s(m)", bounded)
    proof.apply(top.least("s(m)"), bounded)
    same = proof.have("eigmax(d, A, g) = s(m)", unfold("eigmax"), top.upper("U(m)"))
    proof.last_part(same, below)
    proof.witness("m")
    proof.qed(same)


@EXTREME.lemma(
    show="(forall x in vec: form(A, x) >= eigmin(d, A, g)*dot(d, x, x))"
    " and exists k in 1..d: eigmin(d, A, g) = s(k)"
)
def eigmin_attained(proof: Proof) -> None:
    eigen = proof.have("forall k i in 1..d: act(-A, U(k), i) = -s(k)*U(k, i)", eigenvector(), ACT)
    proof.apply(shared_basis(B="-A", f="-s"), eigen)
    above, attained = proof.apply(eigmax_attained(A="-A", s="-s"))
    proof.obtain("m", attained)
    same = proof.have(
        "eigmin(d, A, g) = -eigmax(d, -A, g)", unfold("eigmin"), unfold("eigmax"), ACT
    )
    forms = "forall x in vec: form(A, x) >= eigmin(d, A, g)*dot(d, x, x)"
    proof.last_part(proof.have(forms, above(), same, ACT))
    proof.witness("m")
    proof.qed(same)


@SQUARE.lemma(
    "A in seq, x in vec",
    some="d >= 1",
    positive="Semidefinite(d, A)",
    show="form(A, x) <= trace(d, A)*dot(d, x, x)",
)
def below_trace(proof: Proof) -> None:
    proof.obtain("U s", fact("spectral-theorem"), semidefinite_symmetric())
    below, attained = proof.apply(eigmax_attained(g=1))
    proof.obtain("k", attained)
    signs = proof.have("forall t in 1..d: form(A, U(t)) >= 0", form_nonnegative(x="U(t)"))
    proof.apply(term_below_sum(n="d", f="fun t: form(A, U(t))"), signs)
    proof.apply(unit_eigenvector)
    top = proof.have("eigmax(d, A, 1) <= trace(d, A)", trace_in_basis(M="A"))
    proof.qed(below(), top, square_nonnegative())


# The operator norm

NORMS = Setting(
    "d in nat", {**WORDS, "size": "fun x in vec: dot(d, x, x)", "N": "opnorm(d)"}, some="d >= 1"
)


@NORMS.lemma("A in seq, x in vec", show="size(act(A, x)) = form(times(transpose(A), A), x)")
def _gram_form(proof: Proof) -> None:
    twice = "act(times(transpose(A), A), x) = act(transpose(A), act(A, x))"
    moved = proof.have(twice, product_acts(A="transpose(A)", B="A", i=...))
    proof.qed(moved, adjoint(y="act(A, x)"))


@NORMS.lemma("x y in vec", show="size(x) >= 0 and dot(d, x, y)^2 <= size(x)*size(y)")
def _cauchy_schwarz(proof: Proof) -> None:
    proof.apply(square_nonnegative)
    each = "forall c: 2*c*dot(d, x, y) - c^2*size(x) <= size(y)"
    above = proof.have(each, square_nonnegative(x="y - c*x"))
    proof.apply(discriminant("size(x)", "size(y)", "dot(d, x, y)"), above)


@NORMS.lemma("A in seq", positive="Definite(d, A + transpose(A))", show="det(d, A) != 0")
def regular_by_form(proof: Proof) -> None:
    proof.let(G="times(transpose(A), A)")
    proof.have("Symmetric(d, G)", unfold("Symmetric"), TIMES, FLIP)
    each = proof.have(
        "forall x in vec: form(G, x) >= 0", _gram_form(), square_nonnegative(x="act(A, x)")
    )
    proof.apply(semidefinite_by_form(A="G"), each)
    with proof.claim("forall x in vec: size(x) > 0 implies form(G, x) > 0") as forms:
        proof.apply(form_positive(A="A + transpose(A)"))
        sign = proof.have("form(A, x) > 0", adjoint(y="x"), ACT)
        small = proof.apply(_cauchy_schwarz(y="act(A, x)"))
        proof.qed(proof.have("size(act(A, x)) > 0", algebra, sign, small), _gram_form())
    proof.apply(definite_by_form(A="G"), forms)
    proof.qed(proof.apply(det_positive(A="G")), det_product(A="transpose(A)", B="A"))


@NORMS.lemma(
    "A U in seq, s in vec",
    basis="Eigenbasis(d, times(transpose(A), A), U, s)",
    show="N(A) >= 0 and (forall x in vec: size(act(A, x)) <= N(A)^2*size(x))"
    " and exists k in 1..d: N(A)^2 = s(k) and size(act(A, U(k))) = s(k)",
)
def opnorm_attained(proof: Proof) -> None:
    proof.let(G="times(transpose(A), A)")
    gram = proof.have("forall x in vec: size(act(A, x)) = form(G, x)", _gram_form())
    below, attained = proof.apply(eigmax_attained(A="G", g=1))
    proof.obtain("k", attained)
    proof.apply(unit_eigenvector(A="G"))
    proof.apply(gram("U(k)"))
    proof.apply(square_nonnegative(x="act(A, U(k))"))
    sizes = proof.have("(fun x in vec: size(act(A, x))) = (fun x in vec: form(G, x))", gram)
    root = proof.have("N(A) = sqrt(eigmax(d, G, 1))", unfold("opnorm"), unfold("eigmax"), sizes)
    proof.apply(root_squared("eigmax(d, G, 1)"))
    square = proof.have("N(A)^2 = eigmax(d, G, 1)", root)
    with proof.claim("forall x in vec: size(act(A, x)) <= N(A)^2*size(x)") as bound:
        proof.have("N(A)^2*size(x) = eigmax(d, G, 1)*size(x)", square)
        proof.qed(gram(), below())
    proof.last_part(bound)
    proof.witness("k")
    proof.qed()


@NORMS.lemma(
    "A in seq",
    show="N(A) >= 0 and (forall x in vec: size(act(A, x)) <= N(A)^2*size(x))"
    " and exists u in vec: size(u) = 1 and size(act(A, u)) = N(A)^2",
)
def _stretches(proof: Proof) -> None:
    proof.let(G="times(transpose(A), A)")
    proof.have("Symmetric(d, G)", unfold("Symmetric"), TIMES, FLIP)
    proof.obtain("U s", fact("spectral-theorem")(A="G"))
    _, bound, attained = proof.apply(opnorm_attained)
    proof.obtain("k", attained)
    proof.apply(unit_eigenvector(A="G"))
    proof.last_part(bound)
    proof.witness("U(k)")
    proof.qed()


@NORMS.lemma("A in seq, x in vec", show="N(A) >= 0 and size(act(A, x)) <= N(A)^2*size(x)")
def below_opnorm(proof: Proof) -> None:
    proof.qed(proof.apply(_stretches)[1]())


def _stretched_most(proof: Proof, matrix: str) -> None:
    proof.obtain("u", proof.apply(_stretches(A=matrix))[2])


by_logarithms = Lemma("a > 0, b > 0", logs="log(a) <= log(b)", show="a <= b").by(
    algebra, "log(a) <= log(b)"
)

log_of_power = Lemma("a > 0, k", show="log(a^k) = k*log(a)").by(algebra)

powers_in_order = Lemma("0 <= a <= b, k >= 0", show="0 <= a^k <= b^k").by(algebra)


@lemma(
    "W in (real -> bool), f in vec, x",
    has="hasMax(W, f)",
    member="W(x)",
    show="f(x) <= theMax(W, f)",
)
def below_max(proof: Proof) -> None:
    proof.apply(max_is_finite)
    proof.qed(proof.apply(below_sup), unfold("theMax"), unfold("theSup"))


by_squares = Lemma("a b", sign="b >= 0", squares="a^2 <= b^2", show="a <= b").by(
    algebra, "a^2 <= b^2"
)


@NORMS.lemma("A in seq, x in vec", show="-N(A)*size(x) <= form(A, x) <= N(A)*size(x)")
def form_below_opnorm(proof: Proof) -> None:
    proof.let(y="act(A, x)")
    sign = proof.apply(square_nonnegative)
    proof.apply(_cauchy_schwarz)
    proof.have("size(x)*size(y) <= N(A)^2*size(x)^2", proof.apply(below_opnorm)[1], sign)
    for side in ("form(A, x)", "-form(A, x)"):
        proof.apply(by_squares(side, "N(A)*size(x)"))
    proof.qed()


@NORMS.lemma(
    "A B C in seq, p q",
    same="SameMatrix(d, C, times(A, B))",
    first="N(A) <= p",
    second="N(B) <= q",
    show="N(C) <= p*q",
)
def opnorm_product(proof: Proof, first: Known, second: Known) -> None:
    _stretched_most(proof, "C")
    each = proof.have(
        "forall i in 1..d: act(C, u, i) = act(A, act(B, u), i)",
        same_acts(A="C", B="times(A, B)", x="u"),
        product_acts(x="u"),
    )
    proof.have("size(act(C, u)) = size(act(A, act(B, u)))", termwise, each("i"))
    proof.apply(below_opnorm(x="act(B, u)"))
    inner = proof.have(
        "size(act(B, u)) <= N(B)^2", proof.apply(below_opnorm(A="B", x="u"))[1], "size(u) = 1"
    )
    proof.have("N(A)^2*size(act(B, u)) <= N(A)^2*N(B)^2", inner)
    proof.apply(by_squares("N(C)", "N(A)*N(B)"))
    proof.have("N(A)*N(B) <= p*q", first, second)


_triangle = Lemma(
    "p >= 0, q >= 0, a b x y h",
    bounds="0 <= x <= p^2 and 0 <= y <= q^2 and h^2 <= x*y",
    show="a^2*x + 2*a*b*h + b^2*y <= (abs(a)*p + abs(b)*q)^2",
)


@_triangle.proof
def _by_parts(proof: Proof, bounds: Known) -> None:
    product = proof.have("x*y <= p^2*q^2", bounds)
    proof.have(
        "a^2*b^2*h^2 <= a^2*b^2*p^2*q^2", proof.have("h^2 <= p^2*q^2", product), "(a*b)^2 >= 0"
    )
    squares = [proof.have(f"abs({c})^2 = {c}^2", f"abs({c}) >= 0") for c in "ab"]
    proof.have("(a*b*h)^2 <= (abs(a)*p*abs(b)*q)^2", *squares)
    proof.apply(by_squares("a*b*h", "abs(a)*p*abs(b)*q"))
    proof.have("a^2*x <= abs(a)^2*p^2", squares[0], "x <= p^2")
    proof.have("b^2*y <= abs(b)^2*q^2", squares[1], "y <= q^2")
    proof.qed()


@NORMS.lemma(
    "a b, A B C in seq, p q",
    same="SameMatrix(d, C, a*A + b*B)",
    first="N(A) <= p",
    second="N(B) <= q",
    show="N(C) <= abs(a)*p + abs(b)*q",
)
def opnorm_triangle(proof: Proof, first: Known, second: Known) -> None:
    _stretched_most(proof, "C")
    proof.let(x="act(A, u)", y="act(B, u)")
    each = proof.have(
        "forall i in 1..d: act(C, u, i) = a*x(i) + b*y(i)",
        same_acts(A="C", B="a*A + b*B", x="u"),
        ACT,
    )
    proof.have("size(act(C, u)) = size(a*x + b*y)", termwise, each("i"))
    for X, v in ("Ax", "By"):
        proof.apply(square_nonnegative(x=v))
        proof.have(
            f"size({v}) <= N({X})^2", proof.apply(below_opnorm(A=X, x="u"))[1], "size(u) = 1"
        )
    proof.apply(_cauchy_schwarz)
    proof.apply(_triangle("N(A)", "N(B)", "a", "b", "size(x)", "size(y)", "dot(d, x, y)"))
    proof.apply(by_squares("N(C)", "abs(a)*N(A) + abs(b)*N(B)"))
    proof.have("abs(a)*N(A) <= abs(a)*p", first)
    proof.have("abs(b)*N(B) <= abs(b)*q", second)


@NORMS.lemma("x y in vec", show="N(outer(x, y))^2 = size(x)*size(y)")
def opnorm_of_outer(proof: Proof) -> None:
    _stretched_most(proof, "outer(x, y)")
    signs = [proof.apply(square_nonnegative(x=v)) for v in "xy"]
    for v in "uy":
        proof.have(f"size(act(outer(x, y), {v})) = dot(d, y, {v})^2*size(x)", ACT, unfold("outer"))
    short = proof.have("dot(d, y, u)^2 <= size(y)", _cauchy_schwarz(x="u"), "size(u) = 1")
    proof.have("N(outer(x, y))^2 <= size(x)*size(y)", short, signs[0])
    proof.apply(below_opnorm(A="outer(x, y)", x="y"))
    long = proof.have("size(y)^2*size(x) <= N(outer(x, y))^2*size(y)")
    proof.have("N(outer(x, y))^2 >= size(x)*size(y)", algebra, long, *signs)
    proof.qed()


@NORMS.lemma("A in seq", show="N(transpose(A)) <= N(A)")
def _transposed_below(proof: Proof) -> None:
    _stretched_most(proof, "transpose(A)")
    proof.let(y="act(transpose(A), u)", c="N(transpose(A))^2")
    proof.apply(adjoint(x="y", y="u"))
    small = proof.apply(_cauchy_schwarz(x="u", y="act(A, y)"))[1]
    sign, long = proof.apply(below_opnorm(x="y"))
    equal = "size(u) = 1", "size(y) = c", "dot(d, act(A, y), u) = c"
    proof.qed(algebra, small, sign, long, *equal)


@NORMS.lemma("A in seq", show="N(transpose(A)) = N(A)")
def opnorm_transposed(proof: Proof) -> None:
    proof.apply(_transposed_below)
    back = proof.have("transpose(transpose(A)) = A", FLIP)
    proof.qed(back, _transposed_below(A="transpose(A)"))


# Roots and powers


@SQUARE.lemma(
    "A in seq, g",
    positive="Semidefinite(d, A)",
    show="Semidefinite(d, matroot(d, A, g))"
    " and SameMatrix(d, times(matroot(d, A, g), matroot(d, A, g)), A)",
)
def root_exists(proof: Proof) -> None:
    proof.obtain("U s", fact("spectral-theorem"), semidefinite_symmetric())
    proof.let(M="fun t: outer(sqrt(sqrt(s(t)))*U(t), sqrt(sqrt(s(t)))*U(t))")
    proof.let(R="sum(M(t), t, 1, d)")
    each = proof.have(
        "forall t in 1..d: Semidefinite(d, M(t))", outer_semidefinite(v="sqrt(sqrt(s(t)))*U(t)")
    )
    proof.apply(sum_semidefinite(a=1, b="d"), each)
    with proof.claim("forall k in 1..d: sqrt(sqrt(s(k)))^4 = s(k)") as roots:
        proof.apply(unit_eigenvector)
        proof.apply(form_nonnegative(x="U(k)"))
        proof.qed(algebra, "s(k) >= 0")
    proof.let(r="fun k: sqrt(sqrt(s(k)))^2")
    with proof.claim("forall k in 1..d, i: act(R, U(k), i) = r(k)*U(k, i)") as eigen:
        with proof.claim(
            "forall t in 1..d: dot(d, M(t, i), U(k)) = (if t = k then r(k)*U(k, i) else 0)"
        ) as term:
            same = proof.apply(_orthonormal(k="t", j="k"))[0]
            proof.have("dot(d, M(t, i), U(k)) = r(t)*U(t, i)*identity(t, k)", unfold("outer"), same)
            with proof.case("t = k"):
                one = proof.have("identity(t, k) = 1", unfold("identity"))
                proof.have("r(t)*U(t, i)*identity(t, k) = r(t)*U(t, i)", one)
                proof.have("r(t)*U(t, i) = r(k)*U(k, i)", "t = k")
            with proof.case("t != k"):
                none = proof.have("identity(t, k) = 0", unfold("identity"))
                proof.have("r(t)*U(t, i)*identity(t, k) = 0", none)
        proof.calc(
            "act(R, U(k), i)",
            (
                "= sum(dot(d, M(t, i), U(k)), t, 1, d)",
                ACT,
                dot_of_sum(1, "d", x="fun t: M(t, i)", w="U(k)"),
            ),
            ("= sum(if t = k then r(k)*U(k, i) else 0, t, 1, d)", termwise, term),
            ("= r(k)*U(k, i)", sum_single(n="d", c="r(k)*U(k, i)")),
        )
    with proof.claim("SameMatrix(d, times(R, R), A)"):
        proof.unfold("SameMatrix")
        with proof.claim("forall k in 1..d: act(times(R, R), U(k), i) = act(A, U(k), i)") as alike:
            once = proof.have("act(R, U(k)) = r(k)*U(k)", eigen(i=...))
            proof.calc(
                "act(times(R, R), U(k), i)",
                ("= act(R, r(k)*U(k), i)", product_acts(A="R", B="R", x="U(k)"), once),
                ("= r(k)*act(R, U(k), i)", ACT),
                ("= r(k)^2*U(k, i)", proof.apply(eigen)),
                ("= s(k)*U(k, i)", proof.apply(roots)),
                ("= act(A, U(k), i)", eigenvector()),
            )
        sums = [f"sum(act({X}, U(k), i)*U(k, j), k, 1, d)" for X in ("times(R, R)", "A")]
        proof.have(" = ".join(sums), termwise, alike("k"))
        proof.qed(_entry_in_basis(M="times(R, R)"), _entry_in_basis(M="A"))
    is_root = "Semidefinite(d, X) and SameMatrix(d, times(X, X), A)"
    with proof.claim(f"exists X in seq: {is_root}") as some:
        proof.witness("R")
        proof.qed()
    proof.qed(unfold("matroot"), proof.choice(f"choose(X in seq, {is_root})", some))


@DEFINITE.lemma("g", show="Definite(d, matroot(d, A, g))")
def root_definite(proof: Proof) -> None:
    proof.let(R="matroot(d, A, g)")
    proof.apply(root_exists, definite_semidefinite())
    proof.apply(same_det(A="times(R, R)", B="A"))
    proof.apply(det_positive)
    proof.have("det(d, R) != 0", proof.have("det(d, R)^2 > 0", det_product(A="R", B="R")))
    proof.apply(definite_if_regular(A="R"))


TWO_ROOTS = Setting(
    "d in nat, R S in seq", WORDS, first="Semidefinite(d, R)", second="Semidefinite(d, S)"
)


def _diagonalised_gap(proof: Proof) -> Known:
    """Each eigenvalue of S - R is a - b, where a^2 - b^2 is the form of S^2 - R^2."""
    symmetric = [proof.apply(semidefinite_symmetric(A=X)) for X in "RS"]
    with proof.claim("Symmetric(d, S - R)"):
        proof.unfold("Symmetric")
        for X, known in zip("RS", symmetric, strict=True):
            proof.have(f"{X}(i, j) = {X}(j, i)", known, unfold("Symmetric"))
        proof.qed()
    proof.obtain("U s", fact("spectral-theorem")(A="S - R"))
    proof.let(a="fun k: form(S, U(k))", b="fun k: form(R, U(k))")
    gap = "form(times(S, S), U(k)) - form(times(R, R), U(k)) = a(k)^2 - b(k)^2"
    with proof.claim(
        f"forall k in 1..d: a(k) >= 0 and b(k) >= 0 and s(k) = a(k) - b(k) and {gap}"
    ) as each:
        proof.let(x="act(S, U(k))", y="act(R, U(k))")
        for X, image in ("Sx", "Ry"):
            proof.apply(form_nonnegative(A=X, x="U(k)"))
            twice = proof.have(
                f"act(times({X}, {X}), U(k)) = act({X}, {image})",
                product_acts(A=X, B=X, x="U(k)", i=...),
            )
            proof.have(
                f"form(times({X}, {X}), U(k)) = dot(d, {image}, {image})",
                twice,
                self_adjoint(A=X, x="U(k)", y=image),
            )
        value = proof.have("s(k) = a(k) - b(k)", unit_eigenvector(A="S - R"), ACT)
        eigen = proof.have("Equal(x - y, s(k)*U(k))", eigenvector(A="S - R", i="j"), ACT)
        proof.apply(dot_of_equals("d", "x - y", "x + y", "s(k)*U(k)", "x + y"), eigen)
        proof.have("s(k)*(a(k) + b(k)) = a(k)^2 - b(k)^2", value)
        proof.qed()
    return each


size_by_square = Lemma("a >= 0, b", square="a^2 = b^2", show="a = abs(b)").by(algebra, "a^2 = b^2")

size_by_squares = Lemma("a b", sign="b >= 0", squares="a^2 <= b^2", show="abs(a) <= b").by(
    by_squares(), by_squares("-a")
)


@TWO_ROOTS.lemma(same="SameMatrix(d, times(S, S), times(R, R))", show="SameMatrix(d, S, R)")
def _equal_roots(proof: Proof) -> None:
    each = _diagonalised_gap(proof)
    proof.unfold("SameMatrix")
    with proof.claim("forall k in 1..d: act(S - R, U(k), i)*U(k, j) = 0") as null:
        proof.apply(each)
        proof.apply(same_form(A="times(S, S)", B="times(R, R)", x="U(k)", y="U(k)"))
        flat = proof.have("s(k) = 0", by_squares("a(k)", "b(k)"), by_squares("b(k)", "a(k)"))
        proof.have("s(k)*U(k, i) = 0", flat)
        proof.qed(proof.have("act(S - R, U(k), i) = 0", eigenvector(A="S - R")))
    proof.have("sum(act(S - R, U(k), i)*U(k, j), k, 1, d) = 0", termwise, null)
    proof.qed(_entry_in_basis(A="S - R", M="S - R"))


@SQUARE.lemma(
    "A in seq, g, R in seq",
    positive="Semidefinite(d, R)",
    square="SameMatrix(d, times(R, R), A)",
    show="SameMatrix(d, matroot(d, A, g), R)",
)
def root_unique(proof: Proof, square: Known) -> None:
    proof.let(S="matroot(d, A, g)")
    is_root = "Semidefinite(d, X) and SameMatrix(d, times(X, X), A)"
    with proof.claim(f"exists X in seq: {is_root}") as some:
        proof.witness("R")
        proof.qed()
    chosen = proof.choice(f"choose(X in seq, {is_root})", some)
    own = proof.have(is_root.replace("X", "S"), unfold("matroot"), chosen)[1]
    with proof.claim("SameMatrix(d, times(S, S), times(R, R))"):
        proof.unfold("SameMatrix")
        for X, known in (("S", own), ("R", square)):
            proof.have(f"times({X}, {X}, i, j) = A(i, j)", known, unfold("SameMatrix"))
        proof.qed()
    proof.apply(_equal_roots)


@TWO_ROOTS.lemma(
    some="d >= 1",
    squares="Semidefinite(d, times(S, S) - times(R, R))",
    show="Semidefinite(d, S - R)",
)
def root_monotone(proof: Proof) -> None:
    each = _diagonalised_gap(proof)
    above, attained = proof.apply(eigmin_attained(A="S - R", g=1))
    proof.obtain("k", attained)
    proof.apply(each)
    order = "form(times(S, S), U(k)) >= form(times(R, R), U(k))"
    proof.have(order, form_nonnegative(A="times(S, S) - times(R, R)", x="U(k)"), ACT)
    proof.apply(by_squares("b(k)", "a(k)"))
    sign = proof.have("eigmin(d, S - R, 1) >= 0")
    forms = proof.have("forall x in vec: form(S - R, x) >= 0", above(), sign, square_nonnegative())
    proof.apply(semidefinite_by_form(A="S - R"), forms)


_MATRIX = (REAL, VECTOR)
_POWERS = {"start": _MATRIX, "step": (REAL, (_MATRIX, _MATRIX))}
_STEP = "fun k, P in seq: times(A, P)"


@SQUARE.lemma(
    "n in nat, A in seq, g, c, x in vec, i in 1..d",
    eigen="Equal(act(A, x), c*x)",
    show="act(matpow(d, A, n, g), x, i) = c^n*x(i)",
)
def power_on_eigenvector(proof: Proof, eigen: Known) -> None:
    base, step, hypothesis = proof.induction("n")
    base.by(
        unfold("matpow"), general("iterate_none", **_POWERS)("identity", _STEP), identity_acts()
    )
    with step:
        proof.let(P="matpow(d, A, n, g)")
        last = proof.apply(general("iterate_last", **_POWERS, n=REAL)("identity", _STEP))
        longer = proof.have("matpow(d, A, n + 1, g) = times(A, P)", unfold("matpow"), last)
        with proof.claim("Equal(act(P, x), c^n*x)") as before:
            proof.apply(hypothesis(i="j"), eigen)
        proof.calc(
            "act(matpow(d, A, n + 1, g), x, i)",
            ("= act(A, act(P, x), i)", longer, product_acts(B="P")),
            ("= act(A, c^n*x, i)", proof.apply(acts_on_equals(x="act(P, x)", y="c^n*x"), before)),
            ("= c^n*act(A, x, i)", ACT),
            ("= c^n*c*x(i)", proof.apply(eigen("i"))),
            ("= c^(n + 1)*x(i)", proof.apply(_power_step)),
        )


@SQUARE.lemma(
    "A in seq",
    positive="Semidefinite(d, A)",
    show="exists R in seq: forall x y in vec: dot(d, act(R, x), act(R, y)) = dot(d, x, act(A, y))",
)
def factorised(proof: Proof) -> None:
    proof.let(R="matroot(d, A, 1)")
    proof.apply(root_exists(g=1))
    proof.apply(semidefinite_symmetric(A="R"))
    proof.witness("R")
    with proof.claim("forall x y in vec: dot(d, act(R, x), act(R, y)) = dot(d, x, act(A, y))"):
        proof.apply(self_adjoint(A="R", y="act(R, y)"))
        twice = proof.have(
            "act(times(R, R), y) = act(R, act(R, y))", product_acts(A="R", B="R", x="y", i=...)
        )
        proof.qed(twice, same_form(A="times(R, R)", B="A"))


@DEFINITE.lemma(show="Semidefinite(d, inv(A))")
def _inverse_semidefinite(proof: Proof) -> None:
    _diagonalised(proof)
    with proof.claim("forall k i in 1..d: act(inv(A), U(k), i) = U(k, i)/s(k)") as eigen:
        proof.apply(unit_eigenvector)
        proof.apply(inverse_on_eigenvector(c="s(k)", x="U(k)"), eigenvector(i=...))
    proof.apply(shared_basis(B="inv(A)", f="fun k: 1/s(k)"), eigen)
    proof.apply(symmetric_by_basis(A="inv(A)", s="fun k: 1/s(k)"))
    with proof.claim("forall x in vec: form(inv(A), x) >= 0") as forms:
        proof.have("form(inv(A), x) = form(A, act(inv(A), x))", termwise, inverse_cancels())
        proof.qed(form_nonnegative(x="act(inv(A), x)"), definite_semidefinite())
    proof.apply(semidefinite_by_form(A="inv(A)"), forms)


@DEFINITE.lemma(
    "B in seq",
    other="Definite(d, B)",
    show="log(det(d, A)) <= log(det(d, B)) + trace(d, times(inv(B), A)) - d",
)
def log_det_concave(proof: Proof) -> None:
    proof.let(R="matroot(d, inv(B), 1)")
    proof.let(C="times(transpose(R), times(A, R))")
    for X in "AB":
        proof.apply(det_positive(A=X))
    proof.apply(_inverse_semidefinite(A="B"))
    proof.apply(root_exists(A="inv(B)", g=1))
    proof.apply(semidefinite_symmetric(A="R"))
    proof.apply(same_det(A="times(R, R)", B="inv(B)"))
    square = proof.have("det(d, R)^2 = 1/det(d, B)", det_product(A="R", B="R"), det_inverse(A="B"))
    proof.apply(same_det(A="R", B="R"), same_itself(A="R"))
    products = det_product(A="transpose(R)", B="times(A, R)"), det_product(B="R")
    whole = "det(d, C) = det(d, R)*det(d, A)*det(d, R)"
    proof.have(whole, *products, "det(d, transpose(R)) = det(d, R)")
    ratio = proof.have("det(d, C) = det(d, A)/det(d, B)", whole, square)
    proof.have("det(d, C) > 0", ratio)
    proof.apply(congruent_semidefinite(X="R"), definite_semidefinite())
    proof.apply(definite_if_regular(A="C"))
    proof.apply(log_det_below_tangent(A="C", c=1))
    proof.apply(log_of_ratio("det(d, A)", "det(d, B)"))
    proof.have("log(det(d, C)) = log(det(d, A)) - log(det(d, B))", ratio)
    proof.let(P="times(times(A, R), transpose(R))", Q="times(A, inv(B))")
    with proof.claim("SameMatrix(d, P, Q)"):
        with proof.claim("forall x in vec: Equal(act(P, x), act(Q, x))") as alike:
            proof.let(y="act(transpose(R), x)")
            with proof.claim("forall i in 1..d: act(R, y, i) = act(inv(B), x, i)") as inner:
                proof.apply(
                    acts_on_equals(A="R", x="y", y="act(R, x)"), symmetric_acts(A="R", i=...)
                )
                proof.qed(product_acts(A="R", B="R"), same_acts(A="times(R, R)", B="inv(B)"))
            proof.apply(acts_on_equals(x="act(R, y)", y="act(inv(B), x)", i="j"), inner)
            proof.qed(
                product_acts(A="times(A, R)", B="transpose(R)", i="j"),
                product_acts(B="R", x="y", i="j"),
                product_acts(B="inv(B)", i="j"),
            )
        proof.apply(same_by_action(A="P", B="Q"), alike)
    proof.apply(same_trace(A="P", B="Q"))
    proof.apply(trace_cyclic(A="transpose(R)", B="times(A, R)"))
    proof.qed(trace_cyclic(B="inv(B)"), log_of_one)


@lemma(
    "p >= 0, q >= 0, a b h",
    first="p^2 = a",
    second="q^2 = b",
    small="h^2 <= a*b",
    show="h <= p*q and -h <= p*q and p >= 0 and q >= 0",
)
def between_roots(proof: Proof, first: Known, second: Known) -> None:
    proof.have("a*b = p^2*q^2", first, second)
    proof.qed(*(proof.apply(by_squares(h, "p*q")) for h in ("h", "-h")))
