"""Norms on the first d coordinates of a vector, and their duals."""

from .entries import Definition, Entry

ENTRIES: list[Entry] = [
    Definition(
        "Norm",
        """fun d, N in fn:
            (forall x y in vec: N(x + y) <= N(x) + N(y))
            and (forall c, x in vec: N(c*x) = abs(c)*N(x))
            and (forall x in vec: N(x) = 0 iff (forall i in 1..d: x(i) = 0))""",
        "N is a norm in dimension d.",
    ),
    Definition(
        "dual",
        "fun d, N in fn, x in vec: sup(dot(d, x, w), w in vec, N(w) <= 1)",
        "The dual norm of N, at x.",
    ),
]
