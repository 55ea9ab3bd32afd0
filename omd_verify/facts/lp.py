"""The l_p norms, and the norms of an absolute convex hull."""

from .entries import Definition, Entry

ENTRIES: list[Entry] = [
    Definition(
        "lp",
        "fun d r, x in vec: sum(abs(x(i))^r, i, 1, d)^(1/r)",
        "The ℓ_r norm of x, for a finite r ≥ 1.",
    ),
    Definition(
        "linf",
        "fun d, x in vec: iterate(d, 0, fun i m: max(m, abs(x(i))))",
        "The largest absolute value among the first d coordinates of x.",
    ),
    Definition(
        "ell",
        "fun d u, x in vec: if u = 0 then linf(d, x) else lp(d, 1/u, x)",
        "The ℓ_p norm of x with 1/p = u, so that u in [0, 1] covers p in [1, ∞].",
    ),
    Definition(
        "Combines",
        """fun d K, G in seq, c w in vec:
            forall i in 1..d: w(i) = sum(c(j)*G(j, i), j, 1, K)""",
        "w is the combination of G(1), ..., G(K) with the coefficients c.",
    ),
    Definition(
        "Span",
        "fun d K, G in seq, w in vec: exists c in vec: Combines(d, K, G, c, w)",
        "w lies in the span of G(1), ..., G(K).",
    ),
    Definition(
        "hull",
        "fun d K, G in seq, q, w in vec: inf(lp(K, q, c), c in vec, Combines(d, K, G, c, w))",
        "For w in the span of G(1), ..., G(K), the infimum of the ℓ_q norms of its coefficients. "
        "At q = 1 the unit ball is their absolute convex hull.",
    ),
]
