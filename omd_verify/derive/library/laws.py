"""Means under a finitely supported law. They are sums, so linearity needs no lemma."""

from ..known import unfold
from ..lemma import lemma
from ..methods import algebra, termwise
from ..proof import Proof
from .sums import term_below_sum

LAW = "m in nat, w in vec"
IS_LAW = ["Law(m, w)"]
MEAN = {"mean": "fun X in vec: sum(w(k)*X(k), k, 1, m)"}


@lemma(f"{LAW}, k in 1..m", IS_LAW, show="w(k) >= 0")
def weight_nonnegative(p: Proof) -> None:
    p.qed(unfold("Law"))


@lemma(LAW, IS_LAW, show="sum(w(k), k, 1, m) = 1")
def total_weight(p: Proof) -> None:
    p.qed(unfold("Law"))


@lemma(f"{LAW}, c", IS_LAW, show="sum(w(k)*c, k, 1, m) = c")
def mean_constant(p: Proof) -> None:
    p.qed(p.apply(total_weight))


@lemma(
    f"{LAW}, X Y in vec",
    [*IS_LAW, "forall k in 1..m: w(k) > 0 implies X(k) <= Y(k)"],
    where=MEAN,
    show="mean(X) <= mean(Y)",
)
def mean_monotone(p: Proof) -> None:
    below = p.given[1]
    with p.claim("forall k in 1..m: w(k)*X(k) <= w(k)*Y(k)") as each:
        p.apply(weight_nonnegative)
        p.case("w(k) = 0").by("w(k) = 0")
        p.case("w(k) > 0").by(below())
    p.qed(termwise, each())


@lemma(
    f"{LAW}, X Y in vec",
    [*IS_LAW, "forall k in 1..m: w(k) > 0 implies X(k) = Y(k)"],
    where=MEAN,
    show="mean(X) = mean(Y)",
)
def mean_equal(p: Proof) -> None:
    p.apply(mean_monotone, p.given[1])
    p.apply(mean_monotone(X="Y", Y="X"), p.given[1])


@lemma(
    f"{LAW}, X in vec",
    [*IS_LAW, "forall k in 1..m: w(k) > 0 implies X(k) >= 0"],
    where=MEAN,
    show="mean(X) >= 0",
)
def mean_nonnegative(p: Proof) -> None:
    p.apply(mean_monotone(X="zero", Y="X"), p.given[1])


@lemma(
    f"{LAW}, X in vec, j in 1..m",
    [*IS_LAW, "forall k in 1..m: X(k) >= 0", "mean(X) <= 0", "w(j) > 0"],
    where=MEAN,
    show="X(j) = 0",
)
def vanishes_surely(p: Proof) -> None:
    share = p.apply(term_below_sum(n="m", f="w*X", k="j"), p.given[1], weight_nonnegative)
    p.qed(p.have("w(j)*X(j) <= 0", share), p.given[1]("j"), "w(j) > 0")


@lemma(
    f"{LAW}, A in (real -> bool), X in vec, c",
    [*IS_LAW, "forall k in 1..m: w(k) > 0 implies X(k) >= 0 and (A(k) implies X(k) >= c)"],
    where=MEAN,
    show="c*mean(fun k: if A(k) then 1 else 0) <= mean(X)",
)
def markov(p: Proof) -> None:
    p.apply(mean_monotone(X="fun k: if A(k) then c else 0", Y="X"), p.given[1])


@lemma(f"{LAW}, X in vec", IS_LAW, where=MEAN, show="mean(X)^2 <= mean(X^2)")
def mean_square(p: Proof) -> None:
    p.apply(mean_nonnegative(X="(X - (fun k: mean(X)))^2"))
    p.qed(mean_constant(c="mean(X)^2"))


@lemma(
    f"{LAW}, X in vec",
    [*IS_LAW, "forall k in 1..m: X(k) >= 0"],
    where=MEAN,
    show="mean(sqrt(X)) <= sqrt(mean(X))",
)
def mean_root(p: Proof) -> None:
    squared = p.have("forall k in 1..m: sqrt(X(k))^2 = X(k)", algebra, p.given[1]())
    p.apply(mean_equal(X="sqrt(X)^2", Y="X"), squared)
    p.qed(
        algebra,
        p.have("mean(sqrt(X))^2 <= mean(X)", mean_square(X="sqrt(X)")),
        p.apply(mean_nonnegative, p.given[1]),
    )
