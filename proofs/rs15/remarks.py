"""What the slides say in passing: (2) gives (3), a norm is a supremum, and it is not Lipschitz."""

from omd_verify.derive import Known, Lemma, Proof, algebra, definition, lemma, termwise, unfold
from omd_verify.derive.library.laws import RANDOM, mean_at_most, mean_monotone
from omd_verify.derive.library.norms import bidual
from omd_verify.derive.library.reals import archimedes
from omd_verify.derive.library.sums import dot_sum, sum_constant, sum_first, term_below_sum

from . import paper

TAILED = RANDOM.extended(
    "n >= 1",
    tail="""forall u: u >= 0
        implies mean(fun k: if X(k) - sqrt(n) >= u then 1 else 0) <= exp(-u^2/(2*n))""",
)
CAPPED = {"capped": "fun j: mean(fun k: min(X(k), (j + 1)*sqrt(n)))"}

_gaussian_below_geometric = Lemma("j >= 0", show="exp(-j^2/2) <= 3/2*2^(-j)").by(algebra)


@TAILED.lemma("j in nat", where=CAPPED, show="capped(j) <= (4 - 3*2^(-j))*sqrt(n)")
def _slice_by_slice(proof: Proof, tail: Known) -> None:
    base, step, hypothesis = proof.induction("j")
    with base:
        proof.apply(mean_at_most(X="fun k: min(X(k), sqrt(n))", c="sqrt(n)"))
    with step:
        proof.apply(hypothesis, tail)
        proof.let(reaches="fun k: if X(k) - sqrt(n) >= j*sqrt(n) then 1 else 0")
        rare = proof.calc(
            "mean(reaches)",
            ("<= exp(-(j*sqrt(n))^2/(2*n))", proof.apply(tail("j*sqrt(n)"))),
            ("= exp(-j^2/2)", algebra),
            ("<= 3/2*2^(-j)", _gaussian_below_geometric()),
        )
        lower, higher = (f"fun k: min(X(k), (j + {i})*sqrt(n))" for i in (1, 2))
        proof.apply(mean_monotone(X=higher, Y=f"({lower}) + sqrt(n)*reaches"))
        halves = proof.have("2^(-(j + 1)) = 2^(-j)/2", algebra)
        proof.qed(proof.have("sqrt(n)*mean(reaches) <= sqrt(n)*3/2*2^(-j)", rare), halves)


@TAILED.lemma(where=CAPPED, show="mean(X) <= 4*sqrt(n)")
def from_tail(proof: Proof) -> None:
    """Cut the excess over sqrt(n) into slices of that width. The tail bounds each one's mean by a
    term of a geometric series.
    """
    proof.let(total="sum(abs(X(k)), k, 1, m)")
    proof.obtain("j", archimedes(x="total/sqrt(n)"))
    with proof.claim("forall k in 1..m: X(k) <= total") as bounded:
        proof.qed(proof.apply(term_below_sum("m", "abs(X)", "k")))
    proof.apply(mean_monotone(Y="fun k: min(X(k), (j + 1)*sqrt(n))"), bounded)
    proof.apply(_slice_by_slice)


@lemma(
    "d n in nat, N in fn, Z in seq",
    norm="Norm(d, N)",
    show="""N(sum(Z(t), t, 1, n))
        = sup(sum(dot(d, Z(t), y), t, 1, n), y in vec, dual(d, N, y) <= 1)""",
)
def norm_as_supremum(proof: Proof) -> None:
    """A norm is the dual of its dual."""
    proof.let(total="sum(Z(t), t, 1, n)", M="dual(d, N)")
    same = proof.have(
        "(fun y in vec: dot(d, total, y)) = (fun y in vec: sum(dot(d, Z(t), y), t, 1, n))",
        dot_sum(x="Z", w=...),
    )
    proof.qed(bidual(x="total"), definition("dual")("d", "M", "total"), same)


@lemma(
    "n in nat",
    where={"size": "fun x in tree, s in vec: abs(sum(s(t)*x(t, s, 1), t, 1, n + 1))"},
    show="""exists x in tree, s r in vec: Predictable(x) and Signs(s) and Signs(r)
        and (forall t, z in vec: abs(x(t, z, 1)) <= 1) and (forall t: t != 1 implies s(t) = r(t))
        and size(x, s) - size(x, r) = n""",
)
def not_lipschitz(proof: Proof) -> None:
    """The first sign says whether the later steps are 1 or 0."""
    proof.let(x="fun t, s in vec, i: if t >= 2 and s(1) = 1 then 1 else 0")
    proof.let(s="fun t: 1", r="fun t: if t = 1 then -1 else 1")
    with proof.claim("Predictable(x)"):
        agree = proof.unfold("Predictable")
        proof.qed(agree(1))
    proof.have("Signs(s) and Signs(r)", unfold("Signs"))
    proof.have("sum(x(t + 1, s, 1), t, 1, n) = sum(1, t, 1, n)", termwise)
    proof.have("sum(x(t, s, 1), t, 1, n + 1) = n", sum_first(f="fun t: x(t, s, 1)"), sum_constant())
    proof.have("sum(r(t)*x(t, r, 1), t, 1, n + 1) = 0", termwise)
    proof.witness("x", "s", "r")
    proof.qed()


paper["expectation"].part(
    "from-tail",
    from_tail,
    summary="Integrating the tail (2) gives (3), with c = 4",
    reading="X is any finitely supported variable with the tail (2), such as the norm of the sum.",
)
paper["symmetrisation"].part(
    "norm-as-supremum", norm_as_supremum, summary="A norm is the supremum of a linear process"
)
paper["offset-lemma"].part(
    "not-lipschitz",
    not_lipschitz,
    summary="One sign can change the supremum by n, on a tree of depth n + 1",
    reading="So no Lipschitz constant serves for every n. The class has the two members x and −x, "
    "on [−1, 1].",
)
