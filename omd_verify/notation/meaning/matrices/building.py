"""From a sketch with matrices to a term of the logic."""

from ....kernel.logic.axioms import natural
from ....kernel.logic.normal import normal
from ....kernel.numeric.indices import split_offset
from ....kernel.terms import (
    ONE,
    REAL,
    TRUE,
    ZERO,
    Term,
    conjunction,
    make,
    num,
    raw_lambda,
    subterms,
    var,
)
from ...writing.printing import to_text
from ..pointwise import pointwise
from ..vectors import building
from ..vectors.building import ORIGIN
from ..vectors.marks import BARE, OPTIMISERS, bare, is_free, parts_of, written
from ..vectors.shapes import NUMBER, ROW, VECTOR
from .parsing import INVERSE_TOP
from .shapes import MATRIX, OF_A_MATRIX, Shapes, is_transposing

_NULL = raw_lambda("i", REAL, ORIGIN)
_ORDERS = {"below": ("Below", "Semidefinite"), "strictly below": ("StrictlyBelow", "Definite")}
_LARGEST_POWER, _COUNTS = 8, frozenset("ijkmnstKNT")


class Builder(building.Builder):
    shapes: Shapes

    def variable(self, symbol: Term) -> Term:
        if self.shapes.sorts[symbol] != MATRIX:
            return super().variable(symbol)
        if not symbol.value.endswith("_"):
            return var(symbol.value, _NULL.type)
        name = bare(symbol).value
        return var(f"{name}_seq" if bare(symbol) in self.shapes.sorts else name, (REAL, _NULL.type))

    def _of(self, name: str, *args: Term) -> Term:
        return self.defined(name, self.size, *args)

    def _partial(self, name: str, condition: Term, *args: Term) -> Term:
        """With an argument that has a value only under the condition."""
        return self._of(name, *args, ONE / make("if", condition, ONE, ZERO))

    def _inverse(self, matrix: Term) -> Term:
        return self._of("inverse", matrix, ONE / self._of("det", matrix))

    def _root(self, matrix: Term) -> Term:
        self.conventions["a matrix's square root is the semidefinite one"] = None
        return self._partial("matroot", self._of("Semidefinite", matrix), matrix)

    def _gram(self, first: Term, second: Term) -> Term:
        return self._of("matmul", self.defined("transpose", first), second)

    def matrix(self, sketch: Term) -> Term:
        if sketch is not ZERO and self.shapes.of(sketch) != MATRIX:
            raise self.shapes.error(sketch, "a matrix must stand here")
        return _NULL if sketch is ZERO else self.term(sketch)

    def vector(self, sketch: Term) -> Term:
        if self.shapes.has_matrices and self.shapes.of(sketch) == MATRIX:
            raise self.shapes.error(sketch, "a vector must stand here")
        return super().vector(sketch)

    def term(self, sketch: Term) -> Term:
        if not self.shapes.has_matrices:
            return super().term(sketch)
        (kind, args), sort = parts_of(sketch), self.shapes.of(sketch)
        match kind, args:
            case "identity", _:
                self.conventions["I is the identity"] = None
                return self.defined("identity")
            case "matrix", (matrix, _):
                return self.matrix(matrix)
            case _, (matrix,) if kind in OF_A_MATRIX:
                return self._of_a_matrix(kind, self.matrix(matrix))
            case "weighted", (x, weight):
                self.conventions["‖x‖_A^2 is ⟨x, Ax⟩"] = None
                image = self._of("matvec", self.matrix(weight), self.vector(x))
                return make("sqrt", make("dot", self.size, self.vector(x), image))
            case "pow", (base, power) if parts_of(base)[0] == "weighted" and power is num(2):
                return self.term(base).args[0]
            case "norm", (matrix, which) if self.shapes.of(matrix) == MATRIX:
                if which is not num(2) and (which is not BARE or self.norm is not self.euclidean):
                    raise self.shapes.error(
                        sketch,
                        "of a matrix, only the operator norm and the Frobenius norm are read",
                    )
                self.conventions[
                    f"‖·‖{'' if which is BARE else '_2'} of a matrix is the operator norm"
                ] = None
                return self._of("opnorm", self.matrix(matrix))
            case "dot", (first, second) if MATRIX in map(self.shapes.of, args):
                self.conventions["⟨A, B⟩ is the trace of AᵀB"] = None
                return self._of("trace", self._gram(self.matrix(first), self.matrix(second)))
            case "pow", (base, exponent) if is_transposing(exponent):
                return self._transposed(base, exponent)
            case "mul", (left, right):
                return self._times(sketch, left, right)
            case "pow", (base, exponent) if sort == MATRIX:
                return self._power(sketch, self.matrix(base), self.number(exponent))
            case "sqrt", (base,) if sort == MATRIX:
                return self._root(self.matrix(base))
            case (("add" | "sub" | "neg"), _) if sort == MATRIX:
                return pointwise(kind, *map(self.matrix, args))
            case "div", (top, bottom) if sort == MATRIX:
                return pointwise(kind, self.matrix(top), self.number(bottom))
        return super().term(sketch)

    def _of_a_matrix(self, name: str, matrix: Term) -> Term:
        if name == "least singular":
            return make("sqrt", self._of_a_matrix("eigmin", self._gram(matrix, matrix)))
        if name in ("eigmax", "eigmin"):
            self.conventions["λ_max and λ_min are of symmetric matrices"] = None
            return self._partial(name, self._of("Symmetric", matrix), matrix)
        return self._of(name, matrix)

    def _transposed(self, base: Term, exponent: Term) -> Term:
        sort = self.shapes.of(base)
        if sort == NUMBER:
            letter, sign = exponent.args[1:]
            return self.number(base) ** (
                self.number(letter) if sign is ONE else -self.number(letter)
            )
        is_inverse = exponent is INVERSE_TOP or num(-1) in exponent.args
        if sort != MATRIX and not is_inverse:
            return self.vector(base)
        flipped = self.defined("transpose", self.matrix(base))
        return self._inverse(flipped) if is_inverse else flipped

    def _power(self, sketch: Term, matrix: Term, exponent: Term) -> Term:
        if (count := normal(exponent)).op != "num":
            if exponent.op == "neg":
                return self._power(sketch, self._inverse(matrix), exponent.args[0])
            self._require_count(sketch, exponent)
            return self._partial("matpow", natural(exponent), matrix, exponent)
        if count.value.q > 2 or not 0 < abs(count.value.p) <= _LARGEST_POWER:
            reason = f"a matrix's power must be a multiple of 1/2, of size 1/2 to {_LARGEST_POWER}"
            raise self.shapes.error(sketch, reason)
        factor = self._root(matrix) if count.value.q == 2 else matrix
        power = factor = self._inverse(factor) if count.value < 0 else factor
        for _ in range(1, abs(int(count.value.p))):
            power = self._of("matmul", factor, power)
        return power

    def _require_count(self, sketch: Term, exponent: Term) -> None:
        """A power that is no whole number may be meant, and would be called undefined."""
        core = split_offset(exponent)[0]
        if core.op != "var" or written(core) not in _COUNTS:
            raise self.shapes.error(
                sketch, "a matrix's power must be a number, or a count such as k"
            )
        is_open = is_free(core) and core not in self.shapes.whole_numbers
        if is_open and self.guesses.assume(f"{to_text(exponent)} is a natural number"):
            self.imply(natural(exponent))

    def _times(self, sketch: Term, left: Term, right: Term) -> Term:
        sorts = self.shapes.of(left), self.shapes.of(right)
        if sorts == (ROW, VECTOR):
            return self._row_times(left, self.vector(right))
        if (
            sorts == (MATRIX, VECTOR)
            and left.op == "mul"
            and self.shapes.of(left.args[0]) == NUMBER
        ):
            return self.term(left.args[0] * (left.args[1] * right))
        if MATRIX in sorts and None in sorts:
            raise self.shapes.error(sketch, "cannot tell what this product is: declare its factors")
        first, second = self.term(left), self.term(right)
        if sorts == (VECTOR, VECTOR) and any("'" in x.value for x in left.variables):
            raise self.shapes.error(
                left, r"write a transpose as ^\top, and a product as \langle x, y\rangle"
            )
        if sorts == (ROW, MATRIX):
            return self._of("matvec", self.defined("transpose", second), first)
        if sorts == (VECTOR, ROW):
            return self.defined("outer", first, second)
        if sorts[0] == MATRIX and sorts[1] != NUMBER:
            return self._of("matmul" if sorts[1] == MATRIX else "matvec", first, second)
        return self._product(first, second)

    def _row_times(self, row: Term, vector: Term) -> Term:
        """With the matrices of x'AB acting on the vector after them."""
        if row.op == "mul" and self.shapes.of(row.args[1]) == MATRIX:
            return self._row_times(
                row.args[0], self._of("matvec", self.matrix(row.args[1]), vector)
            )
        if row.op == "mul" and self.shapes.of(row.args[0]) == NUMBER:
            return self.number(row.args[0]) * self._row_times(row.args[1], vector)
        return make("dot", self.size, self.vector(row), vector)

    def formula(self, sketch: Term, is_assumed: bool = False) -> Term:
        kind, args = parts_of(sketch)
        if kind == "declared matrix":
            return TRUE
        if kind == "le" and parts_of(args[1])[0] == "matrix is":
            name, first, second = parts_of(args[1])[1]
            return self._property(name.value, self.matrix(first), self.matrix(second), is_assumed)
        if not self.shapes.has_matrices or kind not in ("eq", "ne", "le", "lt", "ge", "gt"):
            return super().formula(sketch, is_assumed)
        sorts = [self.shapes.of(x) for x in args]
        if MATRIX in sorts:
            return self._between_matrices(sketch, kind, *map(self.matrix, args))
        if ROW in sorts:
            raise self.shapes.error(sketch, "state this of columns, without the transposes")
        return super().formula(sketch, is_assumed)

    def _between_matrices(self, sketch: Term, kind: str, first: Term, second: Term) -> Term:
        if kind == "ne":
            gap = first if second is _NULL else pointwise("sub", first, second)
            return make("gt", self._of("frobenius", gap), ZERO)
        for matrix, other in ((first, second), (second, first)):
            if other is self.defined("transpose", matrix):
                return self._of("Symmetric", matrix)
        return self._of("SameMatrix", first, second)

    def _between_vectors(self, sketch: Term, kind: str, is_assumed: bool) -> Term:
        """A matrix leaves no meaning in the coordinates beyond the dimension."""
        has_matrices = any(
            self.shapes.of(x) == MATRIX
            for x in subterms(*sketch.args)
            if x.type == REAL and x.op != "const" and parts_of(x)[0] != "raised"
        )
        is_optimum = any(parts_of(x)[0] in OPTIMISERS for x in sketch.args)
        return super()._between_vectors(
            sketch, kind, is_assumed and (is_optimum or not has_matrices)
        )

    def _property(self, name: str, matrix: Term, other: Term, is_assumed: bool) -> Term:
        flipped, one = self.defined("transpose", matrix), self.defined("identity")
        idempotent = self._of("SameMatrix", self._of("matmul", matrix, matrix), matrix)
        if name not in _ORDERS:
            return {
                "square": TRUE,
                "symmetric": self._of("Symmetric", matrix),
                "skew": self._of("SameMatrix", flipped, pointwise("neg", matrix)),
                "invertible": make("ne", self._of("det", matrix), ZERO),
                "orthogonal": self._of("SameMatrix", self._gram(matrix, matrix), one),
                "idempotent": idempotent,
                "projector": make("and", self._of("Symmetric", matrix), idempotent),
            }[name]
        self.conventions["⪰ is the semidefinite order, of symmetric matrices"] = None
        between, above_null = _ORDERS[name]
        if matrix is _NULL:
            return self._of(above_null, other)
        # With the difference, one symmetric side makes the other so.
        sides = [x for x in (matrix, other) if is_assumed and not self._is_plainly_symmetric(x)]
        symmetric = [self._of("Symmetric", x) for x in sides] if len(sides) == 2 else []
        return conjunction(self._of(between, matrix, other), *symmetric)

    def _is_plainly_symmetric(self, matrix: Term) -> bool:
        """A multiple of I."""
        arrays = [
            x for x in subterms(matrix) if x.op in ("var", "const") and not isinstance(x.type, str)
        ]
        return {*arrays} <= {self.defined("identity")}
