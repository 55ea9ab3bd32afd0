"""From the marks of analysis to the terms of `facts.analysis`."""

from collections.abc import Sequence

from ....kernel.binders import abstract
from ....kernel.numeric.indices import literal
from ....kernel.terms import INFINITY, ONE, TRUE, ZERO, Term, conjunction, conjuncts, make, subterms
from ...writing.printing import to_text
from ..vectors import building
from ..vectors.indices import entries
from ..vectors.marks import EXTREMA, OPTIMISERS, parts_of, written
from ..vectors.shapes import NUMBER, Shapes

OF_CALCULUS = ("integral", "derivative", "limit")


def is_of_analysis(sketch: Term, shapes: Shapes) -> bool:
    """An optimum over vectors, or over the index of a sequence, is not."""
    kind, args = parts_of(sketch)
    if kind not in (*EXTREMA, *OPTIMISERS):
        return kind in OF_CALCULUS
    is_index = any(args[0] in entry.core.variables for entry in entries(args[1]))
    return shapes.sorts.get(args[0]) == NUMBER and not is_index


class Builder(building.Builder):
    def term(self, sketch: Term) -> Term:
        if parts_of(sketch)[0] == "last factor":
            return self._last_factor(self.number(sketch.args[1]))
        if not is_of_analysis(sketch, self.shapes):
            return super().term(sketch)
        kind, (x, body, *rest) = parts_of(sketch)
        if kind == "integral":
            return self._integral(sketch, x, body, *rest)
        if kind == "limit":
            return self._limit(x, body, *rest)
        if kind == "derivative":
            return self._the("Derivative", x, make("eq", x, self.number(rest[0])), body)
        within = self.formula(rest[0])
        if not any(part.op == "integer" for part in conjuncts(within)):
            self.conventions[f"{written(x)} ranges over reals"] = None
        return self._the(kind.title(), x, within, body)

    def _last_factor(self, factor: Term) -> Term:
        """Inside the optimum or outside it is all one, if it is not negative."""
        sign = make("ge", factor, ZERO)
        if factor.op != "num" and self.guesses.assume(f"{to_text(factor)} is not negative"):
            self.imply(sign)
        else:
            self.owed[self.closed(sign)] = None
        return factor

    def _the(self, name: str, x: Term, within: Term, body: Term, *others: Term) -> Term:
        with self.binding(x, within):
            f = abstract(x, self.number(body), written(x))
        return self.defined(f"the{name}", abstract(x, within, written(x)), *others, f)

    def _between(self, x: Term, low: Term, high: Term) -> Term:
        above = [make("lt", self.number(low), x)] if low is not -INFINITY else []
        return conjunction(
            *above, *([make("lt", x, self.number(high))] if high is not INFINITY else [])
        )

    def _integral(self, sketch: Term, x: Term, body: Term, low: Term, high: Term) -> Term:
        """Where the limits may be in either order, one of two ranges is empty."""
        if low is INFINITY or high is -INFINITY:
            raise self.shapes.error(sketch, "write the limits of this integral in rising order")
        forward = self._the("Integral", x, self._between(x, low, high), body)
        are_numbers = low.op == high.op == "num"
        if low is -INFINITY or high is INFINITY or (are_numbers and low.value < high.value):
            return forward
        return forward - self._the("Integral", x, self._between(x, high, low), body)

    def _limit(self, x: Term, body: Term, end: Term, side: Term) -> Term:
        if end in (INFINITY, -INFINITY):
            self.conventions[f"{written(x)} ranges over reals"] = None
            return self._the("Limit", x, TRUE, body, ONE if end is INFINITY else -ONE)
        if side is ZERO and literal(end) == 0 and _needs_a_sign(x, body):
            self.conventions[f"{written(x)} tends to 0 from above, where it is defined"] = None
            side = -ONE
        if side is ZERO:
            with self.binding(x, TRUE):
                f = abstract(x, self.number(body), written(x))
            return self.defined("theLimitAt", self.number(end), f)
        ends: Sequence[Term] = (-INFINITY, end) if side is ONE else (end, INFINITY)
        return self._the("Limit", x, self._between(x, *ends), body, side)


def _needs_a_sign(x: Term, body: Term) -> bool:
    """Whether it has no value for any x < 0."""
    return any(
        part.op in ("log", "sqrt") and part.args[0] in (x, ONE / x) for part in subterms(body)
    )
