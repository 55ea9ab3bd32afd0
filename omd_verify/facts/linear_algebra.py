"""Square matrices. A(i, j) is the entry in row i and column j, and only 1 to d count.

The kernel does not look inside a definition for what it needs. So a partial operation takes a
`guard` that has a value just where the operation has one: `1/det(d, A)` for an inverse, and
otherwise `1/(if condition then 1 else 0)`.
"""

from ..notation.writing.vocabulary import Wording
from .entries import Definition, Entry, Fact

_SOURCE = "Horn and Johnson, Matrix Analysis. We could not open the book, so give no number."

ENTRIES: list[Entry] = [
    Definition(
        "identity",
        "fun i j: if i = j then 1 else 0",
        "The identity matrix.",
        Wording("$I$", standard=True),
    ),
    Definition(
        "transpose",
        "fun A in seq, i j: A(j, i)",
        "The transpose of A.",
        Wording(r"$@A^{\top}$", standard=True),
    ),
    Definition(
        "outer",
        "fun x y in vec, i j: x(i)*y(j)",
        "The outer product of the vectors x and y.",
        Wording(r"$@x @y^{\top}$", standard=True),
    ),
    Definition(
        "matvec",
        "fun d, A in seq, x in vec, i: sum(A(i, j)*x(j), j, 1, d)",
        "The matrix A times the vector x.",
        Wording("$@A @x$", standard=True),
    ),
    Definition(
        "matmul",
        "fun d, A B in seq, i j: sum(A(i, k)*B(k, j), k, 1, d)",
        "The product of the matrices A and B.",
        Wording("$@A @B$", standard=True),
    ),
    Definition(
        "matpow",
        """fun d, A in seq, n guard:
            iterate(n, identity, fun k, P in seq: matmul(d, A, P))""",
        "The n-th power of A, for a natural number n.",
        Wording("$@A^{@n}$", standard=True),
    ),
    Definition(
        "SameMatrix",
        "fun d, A B in seq: forall i j in 1..d: A(i, j) = B(i, j)",
        "The d by d matrices A and B are equal.",
        Wording("$@A = @B$", standard=True),
    ),
    Definition(
        "Symmetric",
        "fun d, A in seq: forall i j in 1..d: A(i, j) = A(j, i)",
        "A is symmetric.",
        Wording("$@A$ is symmetric", standard=True),
    ),
    Definition(
        "Semidefinite",
        """fun d, A in seq: Symmetric(d, A)
            and forall x in vec: dot(d, x, matvec(d, A, x)) >= 0""",
        "A is symmetric and positive semidefinite.",
        Wording(r"$@A \succeq 0$", standard=True),
    ),
    Definition(
        "Definite",
        """fun d, A in seq: Semidefinite(d, A)
            and forall x in vec: dot(d, x, x) > 0 implies dot(d, x, matvec(d, A, x)) > 0""",
        "A is symmetric and positive definite.",
        Wording(r"$@A \succ 0$", standard=True),
    ),
    Definition(
        "Below",
        "fun d, A B in seq: Semidefinite(d, B - A)",
        "B - A is symmetric and positive semidefinite.",
        Wording(r"$@A \preceq @B$", standard=True),
    ),
    Definition(
        "StrictlyBelow",
        "fun d, A B in seq: Definite(d, B - A)",
        "B - A is symmetric and positive definite.",
        Wording(r"$@A \prec @B$", standard=True),
    ),
    Definition(
        "trace",
        "fun d, A in seq: sum(A(i, i), i, 1, d)",
        "The trace of A.",
        Wording(r"$\operatorname{tr}(@A)$", standard=True),
    ),
    Definition(
        "det",
        """fun d, A in seq: iterate(d, fun M in seq: 1, fun n, minor in (seq -> real), M in seq:
            sum((-1)^(n + j)*M(n, j)*minor(fun r c: M(r, if c < j then c else c + 1)), j, 1, n)
            )(A)""",
        "The determinant of A, expanded along the last row.",
        Wording(r"$\det(@A)$", standard=True),
    ),
    Definition(
        "inverse",
        """fun d, A in seq, guard i j:
            guard*det(d, fun r c: if r = j then identity(i, c) else A(r, c))""",
        "The inverse of A, as its adjugate times the guard, which is 1/det(A).",
        Wording("$@A^{-1}$", standard=True),
    ),
    Definition(
        "matroot",
        """fun d, A in seq, guard:
            choose(R in seq, Semidefinite(d, R) and SameMatrix(d, matmul(d, R, R), A))""",
        "The semidefinite square root of a semidefinite matrix A.",
        Wording("$@A^{1/2}$", standard=True),
    ),
    Definition(
        "eigmax",
        "fun d, A in seq, guard: sup(dot(d, x, matvec(d, A, x)), x in vec, dot(d, x, x) = 1)",
        "The largest eigenvalue of a symmetric matrix A, as its largest Rayleigh quotient.",
        Wording(r"$\lambda_{\max}(@A)$", standard=True),
    ),
    Definition(
        "eigmin",
        "fun d, A in seq, guard: inf(dot(d, x, matvec(d, A, x)), x in vec, dot(d, x, x) = 1)",
        "The smallest eigenvalue of a symmetric matrix A, as its least Rayleigh quotient.",
        Wording(r"$\lambda_{\min}(@A)$", standard=True),
    ),
    Definition(
        "opnorm",
        """fun d, A in seq: sqrt(sup(dot(d, matvec(d, A, x), matvec(d, A, x)),
            x in vec, dot(d, x, x) = 1))""",
        "The operator norm of A: the most that it stretches a Euclidean unit vector.",
        Wording(r"$\left\lVert @A \right\rVert_{\mathrm{op}}$", standard=True),
    ),
    Definition(
        "frobenius",
        "fun d, A in seq: sqrt(sum(sum(A(i, j)^2, j, 1, d), i, 1, d))",
        "The Frobenius norm of A.",
        Wording(r"$\left\lVert @A \right\rVert_{F}$", standard=True),
    ),
    Definition(
        "Eigenbasis",
        """fun d, A U in seq, s in vec: Orthonormal(d, d, U) and Orthonormal(d, d, transpose(U))
            and forall k i in 1..d: matvec(d, A, U(k), i) = s(k)*U(k, i)""",
        "U(1), ..., U(d) are an orthonormal basis of eigenvectors of A, with the eigenvalues s.",
        Wording(
            "$@U$ is an orthonormal basis of eigenvectors of $@A$, with the eigenvalues $@s$",
            standard=True,
        ),
    ),
    Fact(
        "spectral-theorem",
        """forall d in nat, A in seq: Symmetric(d, A) implies
            exists U in seq, s in vec: Eigenbasis(d, A, U, s)""",
        f"A real symmetric matrix has an orthonormal basis of eigenvectors. {_SOURCE}",
    ),
    Fact(
        "determinant-of-eigenvalues",
        """forall d in nat, A U in seq, s in vec: Eigenbasis(d, A, U, s) implies
            det(d, A) = iterate(d, 1, fun k p: p*s(k))""",
        f"The determinant is the product of the eigenvalues. {_SOURCE}",
    ),
    Fact(
        "determinant-of-product",
        """forall d in nat, A B C in seq: SameMatrix(d, C, matmul(d, A, B)) implies
            det(d, C) = det(d, A)*det(d, B) and det(d, transpose(C)) = det(d, C)""",
        f"The determinant is multiplicative, and transposing keeps it. {_SOURCE}",
    ),
    Fact(
        "determinant-of-rank-one-update",
        "forall d in nat, x y in vec: det(d, identity + outer(x, y)) = 1 + dot(d, x, y)",
        f"Cauchy's formula for a rank-one perturbation of the identity. {_SOURCE}",
    ),
    Fact(
        "determinant-of-swapped-product",
        """forall d in nat, a b, A B in seq:
            det(d, a*identity + b*matmul(d, A, B)) = det(d, a*identity + b*matmul(d, B, A))""",
        f"AB and BA have the same characteristic polynomial. {_SOURCE}",
    ),
    Fact(
        "cramer",
        """forall d in nat, A in seq: det(d, A) != 0 implies
            SameMatrix(d, matmul(d, A, inverse(d, A, 1/det(d, A))), identity)
            and SameMatrix(d, matmul(d, inverse(d, A, 1/det(d, A)), A), identity)""",
        f"The adjugate over the determinant is the inverse. {_SOURCE}",
    ),
]
