"""Why a counterexample to a claim about matrices may be none to what its author means."""

import re
from collections.abc import Iterator, Sequence

from ....kernel.logic.normal import normal
from ....kernel.numeric.indices import literal
from ....kernel.terms import Term, subterms
from ..vectors.marks import BARE, marked, symbol_of, written
from ..vectors.shapes import NUMBER
from .shapes import MATRIX, Shapes, flipped, is_transposing

_SPECTRAL = re.compile(r"(?:lambda|sigma|mu)_(?!star|hat|bar|tilde).+|kappa|rho")
_SYMMETRIC = ("symmetric", "projector", "below", "strictly below")


class Doubts:
    def __init__(self, shapes: Shapes, goal: Term, links: Sequence[Term]) -> None:
        self.shapes, self.goal, self.links = shapes, goal, links
        self.rules = [link.args for link in links if link.op == "eq"]
        self.symmetric = {
            symbol_of(x) for pair in self.rules for x in map(flipped, pair) if x and x in pair
        }
        said = [args for args in marked(links, "matrix is") if args[0].value in _SYMMETRIC]
        self.sides = [x for args in said for x in args[1:]]
        for side in self.sides * 2:  # A - B may be symmetric though neither of the two is
            others = [x for x in shapes.terms(side) if not self._is_symmetric(x)]
            self.symmetric |= {symbol_of(others[0])} if len(others) == 1 else set()
        self.signed = {symbol_of(args[2]) for args in said} | {symbol_of(a) for a, _ in self.rules}
        self.signed |= {symbol_of(args[1]) for args in said if args[0].value == "projector"}

    def all_of_them(self) -> Iterator[str]:
        everything, shapes = [self.goal, *self.links], self.shapes
        roots = [x.args[0] for x in subterms(*everything) if _is_root(x) and shapes.of(x) == MATRIX]
        weights = [weight for _, weight in marked(everything, "weighted")]
        spectral = [args[0] for args in marked(everything, "eigmax", "eigmin")]
        if not all(map(self._is_symmetric, (*roots, *weights, *spectral))):
            yield "eigenvalues, roots and weights are read of symmetric matrices: say that each is"
        if any(
            x.variables & shapes.matrices - self.signed for x in weights if x not in self.signed
        ):
            yield "the weight of a norm may be meant to be semidefinite: say so, if it is"
        bare = [x for x, which in marked(everything, "norm") if which is BARE]
        paired = [x for x, _ in marked(everything, "dot")]
        if all(MATRIX in map(shapes.of, some) for some in (bare, paired)):
            yield "beside ⟨A, B⟩, a matrix's norm may be that of Frobenius: write _F or _2"
        sides = [x for args in marked([self.goal], "matrix is") for x in args[1:]] + self.sides
        turned = {symbol_of(x) for x in map(flipped, subterms(*sides)) if x}
        for side in (x for x in sides if not self._is_symmetric(x)):
            open_ = (x for x in side.variables & shapes.matrices if x not in turned)
            for name in sorted(written(x) for x in open_ if not self._is_symmetric(x)):
                yield f"nothing says that {name} is symmetric: add that, if it is"
        for x, sort in shapes.sorts.items():
            if isinstance(x, Term) and sort == NUMBER and _SPECTRAL.fullmatch(x.value):
                tied = (link for link in self.links if x in link.variables)
                if x.value[-1] != "_" and not any(
                    link.variables & shapes.matrices for link in tied
                ):
                    yield f"nothing ties {written(x)} to a matrix's eigenvalues: add its equation"

    def _factors(self, sketch: Term) -> list[Term]:
        if self.shapes.of(sketch) == NUMBER:
            return []
        return (
            [x for arg in sketch.args for x in self._factors(arg)]
            if sketch.op == "mul"
            else [sketch]
        )

    def _is_symmetric(self, sketch: Term, open_: frozenset[Term] = frozenset()) -> bool:
        """By the way in which it is written. A sequence is so if its start and its steps are."""
        for term in self.shapes.terms(sketch):
            factors, name = self._factors(term), symbol_of(term)
            if name.op == "var":
                values = [b for a, b in self.rules if symbol_of(a) is name]
                is_so = name in self.symmetric | open_ or (
                    bool(values) and all(self._is_symmetric(x, open_ | {name}) for x in values)
                )
            elif factors[1:]:
                is_so = all(
                    flipped(x) is y
                    or flipped(y) is x
                    or (x is y and self.shapes.of(x) == MATRIX and self._is_symmetric(x, open_))
                    for x, y in zip(factors, factors[::-1], strict=True)
                )
            else:
                is_so = term.op not in ("pow", "sqrt") or self._is_symmetric(term.args[0], open_)
            if not is_so:
                return False
        return True


def _is_root(sketch: Term) -> bool:
    is_power = sketch.op == "pow" and not (is_transposing(x := sketch.args[1]) or x.variables)
    return sketch.op == "sqrt" or (is_power and literal(normal(sketch.args[1])) is None)
