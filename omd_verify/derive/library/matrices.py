"""Going between the entries of a matrix and the coordinates that store them."""

from ..known import unfold
from ..lemma import lemma
from ..methods import algebra, termwise
from ..proof import Proof
from .power_sums import l1_is_sum, lp_at_most, lp_decreasing, lp_power
from .sums import sum_append, sum_none, sum_step

SHAPE = "m n in nat"


@lemma(f"{SHAPE}, i in 1..m, j in 1..n", show="1 <= (j - 1)*m + i <= m*n")
def place_of_entry(p: Proof) -> None:
    p.qed("1 <= j <= n", "m >= 0")


@lemma(f"{SHAPE}, t in 1..m*n", show="exists i in 1..m, j in 1..n: t = (j - 1)*m + i")
def entry_at_place(p: Proof) -> None:
    base, step, hypothesis = p.induction("n")
    base.by()
    with step:
        with p.case("t <= m*n"):
            p.obtain("i j", hypothesis)
            p.witness("i", "j")
        with p.case("t > m*n"):
            p.witness("t - m*n", "n + 1")


@lemma(
    f"{SHAPE}, f in seq",
    show="exists A in vec: forall i in 1..m, j in 1..n: entry(m, A, i, j) = f(i, j)",
)
def matrix_exists(p: Proof) -> None:
    base, step, hypothesis = p.induction("n")
    with base:
        p.witness("zero")
    with step:
        earlier = p.obtain("A", hypothesis)
        p.let(B="fun t: if t <= m*n then A(t) else f(t - m*n, n + 1)")
        with p.claim("forall i in 1..m, j in 1..n + 1: entry(m, B, i, j) = f(i, j)"):
            with p.case("j <= n"):
                p.qed(unfold("entry"), p.apply(earlier), p.apply(place_of_entry))
            with p.case("j = n + 1"):
                p.qed(unfold("entry"), "j = n + 1")
        p.witness("B")


@lemma(
    f"{SHAPE}, A in vec",
    show="sum(A(t), t, 1, m*n) = sum(sum(entry(m, A, i, j), i, 1, m), j, 1, n)",
)
def sum_of_entries(p: Proof) -> None:
    base, step, hypothesis = p.induction("n")
    column = "fun j: sum(entry(m, A, i, j), i, 1, m)"
    base.by(sum_none("A"), sum_none(column))
    step.by(hypothesis(), sum_append("m*n", "m", "A"), sum_step(f=column), unfold("entry"))


@lemma(
    f"{SHAPE}, r, A in vec",
    ["r >= 1"],
    show="lp(m*n, r, A) <= sum(lp(m, r, fun i: entry(m, A, i, j)), j, 1, n)",
)
def entrywise_below_columns(p: Proof) -> None:
    p.let(column="fun j i: entry(m, A, i, j)", size="fun j: lp(m, r, column(j))")
    with p.claim("forall j: abs(size(j)) = size(j) and abs(size(j))^r = size(j)^r") as positive:
        p.qed(algebra, p.apply(lp_power(d="m", x="column(j)"))[0])
    p.calc(
        "sum(abs(A(t))^r, t, 1, m*n)",
        "= sum(sum(abs(column(j, i))^r, i, 1, m), j, 1, n)",
        sum_of_entries(A="abs(A)^r"), unfold("entry"),
        "= sum(abs(size(j))^r, j, 1, n)", termwise, positive("j"), lp_power(d="m", x="column(j)"),
        "= lp(n, r, size)^r", p.apply(lp_power(d="n", x="size")),
    )  # fmt: skip
    p.calc(
        "lp(m*n, r, A)",
        "<= lp(n, r, size)", lp_at_most(d="m*n", x="A", c="lp(n, r, size)"),
        "<= sum(abs(size(j)), j, 1, n)", lp_decreasing("n", 1, "size", "r"), l1_is_sum("n", "size"),
        "= sum(size(j), j, 1, n)", termwise, positive("j"),
    )  # fmt: skip
