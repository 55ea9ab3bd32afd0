"""The definitions and facts on matrices, against numpy. Entries beyond the dimension are junk."""

from itertools import product

import numpy as np

from omd_verify.kernel.binders import close
from omd_verify.worstcase.models.evaluate import Evaluator
from omd_verify.worstcase.models.values import call, vector

TWINS = {
    "identity": ("i = j", "i <= j"),
    "transpose": ("A(j, i)", "A(i, j)"),
    "outer": ("x(i)*y(j)", "x(j)*y(i)"),
    "matvec": ("A(i, j)", "A(j, i)"),
    "matmul": ("A(i, k)*B(k, j)", "B(i, k)*A(k, j)"),
    "matpow": ("n, identity", "n, A"),
    "SameMatrix": ("B(i, j)", "B(j, i)"),
    "Symmetric": ("= A(j, i)", "= A(i, j)"),
    "Semidefinite": ("Symmetric(d, A)", "true"),
    "Definite": ("x)) > 0", "x)) >= 0"),
    "Below": ("B - A", "A - B"),
    "StrictlyBelow": ("Definite", "Semidefinite"),
    "trace": ("A(i, i)", "A(i, 1)"),
    "det": ("(n + j)", "(1 + j)"),
    "inverse": ("r = j then identity(i, c)", "r = i then identity(j, c)"),
    "matroot": ("Semidefinite(d, R)", "Symmetric(d, R)"),
    "eigmax": ("sup", "inf"),
    "eigmin": ("inf", "sup"),
    "opnorm": ("dot(d, matvec(d, A, x),", "dot(d, x,"),
    "frobenius": ("A(i, j)^2", "A(i, j)*A(j, i)"),
    "Eigenbasis": ("s(k)*U(k, i)", "s(i)*U(k, i)"),
    "spectral-theorem": ("Symmetric(d, A)", "true"),
    "determinant-of-eigenvalues": ("p*s(k)", "p*abs(s(k))"),
    "determinant-of-product": ("det(d, A)*det(d, B)", "det(d, A) + det(d, B)"),
    "determinant-of-rank-one-update": ("1 + dot", "1 - dot"),
    "determinant-of-swapped-product": ("matmul(d, B, A)", "matmul(d, B, transpose(A))"),
    "cramer": ("det(d, A) != 0", "trace(d, A) != 0"),
}
TURN = np.array([[0.6, 0.8], [-0.8, 0.6]])
MATRICES = [
    np.array(rows, dtype=float)
    for rows in (
        *([[2]], [[0]], [[-1]], [[2, 1], [1, 2]], [[1, 0], [0, 0]], [[1, 2], [2, 1]]),
        *([[1, 1], [0, 1]], [[0, 1], [-1, 0]], [[1, 0], [0, 1]], TURN.T @ np.diag([4, 9]) @ TURN),
        *([[2, 1, 0], [1, 3, 1], [0, 1, 2]], [[1, 2, 3], [0, -1, 4], [2, 1, 1]]),
    )
]
PAIRS = [(A, B) for A, B in product(MATRICES, repeat=2) if len(A) == len(B)]


def symmetric(A):
    return np.allclose(A, A.T)


def least(A):
    return np.linalg.eigvalsh(A)[0] if symmetric(A) else -np.inf


def eigenbasis(A):
    """Of its symmetric part."""
    values, columns = np.linalg.eigh((A + A.T) / 2)
    return columns.T, values


def root(A):
    rows, values = eigenbasis(A)
    return rows.T @ np.diag(np.sqrt(np.abs(values))) @ rows


def _cases():
    """For each name, its arguments with the value that numpy gives."""
    each, pairs = [(len(A), A) for A in MATRICES], [(len(A), A, B) for A, B in PAIRS]
    symmetric_ones = [(d, A) for d, A in each if symmetric(A)]
    regular = [(d, A) for d, A in each if abs(np.linalg.det(A)) > 1e-9]
    return {
        "identity": [((), np.eye(3))],
        "transpose": [((A,), A.T) for A in MATRICES],
        "outer": [((A[0], B[-1]), np.outer(A[0], B[-1])) for A, B in PAIRS],
        "matvec": [((d, A, B[0]), A @ B[0]) for d, A, B in pairs],
        "matmul": [((d, A, B), A @ B) for d, A, B in pairs],
        "matpow": [((d, A, n, 1), np.linalg.matrix_power(A, n)) for d, A in each for n in (0, 3)],
        "SameMatrix": [((d, A, B), np.allclose(A, B)) for d, A, B in pairs],
        "Symmetric": [((d, A), symmetric(A)) for d, A in each],
        "Semidefinite": [((d, A), least(A) >= 0) for d, A in each],
        "Definite": [((d, A), least(A) > 0) for d, A in each],
        "Below": [((d, A, B), least(B - A) > -1e-9) for d, A, B in pairs if d < 3],
        "StrictlyBelow": [((d, A, B), least(B - A) > 1e-9) for d, A, B in pairs if d < 3],
        "trace": [((d, A), np.trace(A)) for d, A in each],
        "det": [((d, A), np.linalg.det(A)) for d, A in each],
        "inverse": [((d, A, 1 / np.linalg.det(A)), np.linalg.inv(A)) for d, A in regular],
        "matroot": [((d, A, 1), root(A)) for d, A in each if least(A) >= 0],
        "eigmax": [((d, A, 1), -least(-A)) for d, A in symmetric_ones],
        "eigmin": [((d, A, 1), least(A)) for d, A in symmetric_ones],
        "opnorm": [((d, A), np.linalg.norm(A, 2)) for d, A in each],
        "frobenius": [((d, A), np.linalg.norm(A)) for d, A in each],
        "Eigenbasis": [((d, A, *eigenbasis(A)), symmetric(A)) for d, A in each],
        "spectral-theorem": [((d, A), True) for d, A in each],
        "determinant-of-eigenvalues": [((d, A, *eigenbasis(A)), True) for d, A in each],
        "determinant-of-product": [((d, A, B, C), True) for d, A, B in pairs for C in (A @ B, A)],
        "determinant-of-rank-one-update": [((d, A[0], B[-1]), True) for d, A, B in pairs],
        "determinant-of-swapped-product": [
            ((d, a, -3, A, B), True) for d, A, B in pairs for a in (0, 2)
        ],
        "cramer": [((d, A), True) for d, A in each],
    }


def _value(x):
    if np.ndim(x) < 2:
        return vector(x, 7.0) if np.ndim(x) else float(x)
    rows = {i: vector(row, 7.0) for i, row in enumerate(x, 1)}
    return lambda i: rows.get(i, lambda _: 5.0)


class Matrices(Evaluator):
    """A quantifier over arrays runs through those at which a quadratic form is extreme."""

    def __init__(self, arguments):
        super().__init__()
        given = [x for x in arguments if np.ndim(x) == 2]
        derived = [M for A in given for M in (A, A.T @ A, A - given[0])]
        self.vectors = [row for M in derived for row in eigenbasis(M)[0]]
        self.vectors += [eigenbasis(A)[1] for A in given]
        self.matrices = [M for A in given for M in (-root(A), root(A), eigenbasis(A)[0])]

    def _compile(self, term):
        type_ = term.args[0].type[0] if term.op in ("forall", "exists", "choose", "sup") else "real"
        if type_ == "real":
            return super()._compile(term)
        test, *height = map(self.code, term.args)
        pool = [*map(_value, self.vectors if type_[1] == "real" else self.matrices)]

        def value(env):
            members = [x for x in pool if test(env)(x)]
            if term.op == "sup":
                return max(map(height[0](env), members))
            if term.op == "choose":
                return members[0]
            return bool(members) if term.op == "exists" else len(members) == len(pool)

        return value


def _opened(term):
    """A fact, as a function of its variables."""
    if term.op == "implies" and term.args[1].op == "forall":
        return _opened(term.args[1])
    if term.op != "forall":
        return term
    return close("x", term.args[0].type[0], _opened(term.args[0].args[0]))


def mistakes(name, term):
    for arguments, expected in _cases()[name]:
        model = Matrices(arguments)
        found = model.value(_opened(term), *map(_value, arguments))
        places = np.ndindex(np.shape(expected))
        values = [call(found, *(i + 1 for i in place)) for place in places]
        if None in values or not np.allclose(values, np.ravel(expected), atol=1e-7):
            yield arguments
