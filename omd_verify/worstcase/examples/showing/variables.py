"""The value of each number, vector, function, set, norm and sequence."""

from collections.abc import Iterator

from ....kernel.binders import apply
from ....kernel.logic.normal import normal
from ....kernel.terms import BOOL, ONE, REAL, TRUE, VECTOR, ZERO, Term, conjuncts, subterms, var
from ..expansion import profile
from ..objects import Listing, Objects, vector_term
from ..outline import FUNCTION, INDEX, SET, name_of
from ..scalars import Folding, build
from .formulas import combination, curve_terms, listed, matrix, number

_BELOW = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Writer:
    def __init__(self, objects: Objects) -> None:
        self.objects, self.outline, self.axes = objects, objects.outline, objects.draft.axes
        self.point = [var(f"#shown{i}") for i in self.axes]
        self.names = [f"x{i}".translate(_BELOW) if self.axes[1:] else "x" for i in self.axes]

    def lines(self, x: Term) -> Iterator[tuple[str, str]]:
        listing, value = self.objects.listings.get(x), self.objects.values[x]
        if listing:
            yield from self._sequence(x.value, listing)
        elif x in self.outline.norms:
            yield f"{x.value}(x)", self._norm(value)
        else:
            yield x.value + "(x)" * (x.type[0] == VECTOR and x.type != SET), self.text(value)

    def text(self, value: Term) -> str:
        if value.type == REAL:
            is_plain = all(x.op not in ("var", "const") for x in subterms(value))
            return number(normal(value) if is_plain else self.objects.written_out(value))
        if value.type == VECTOR:
            return listed([self.text(apply(value, i)) for i in self.axes])
        if value.type == (REAL, VECTOR):
            return matrix([[self.text(apply(value, i, j)) for j in self.axes] for i in self.axes])
        body = apply(value, vector_term(self.point))
        if body.type == BOOL:
            return self._set(self.objects.written_out(body))
        outputs = [body] if value.type == FUNCTION else [apply(body, i) for i in self.axes]
        return listed([self._sum(self.objects.written_out(output)) for output in outputs])

    def _sum(self, value: Term) -> str:
        height = Folding(dict.fromkeys(self.point, ZERO))(value)
        (first, *others), k = profile(value, self.point)
        terms = [*curve_terms(first, self.names[0]), (k, "".join(self.names))]
        for curve, name in zip(others, self.names[1:], strict=True):
            terms += [*curve_terms(curve, name), (build("neg", height), "")]
        constant = sum((c for c, name in terms if not name), ZERO)
        return combination([*((c, name) for c, name in terms if name), (constant, "")])

    def _set(self, within: Term) -> str:
        if within is TRUE:
            return "ℝ" + f"^{len(self.axes)}" * (len(self.axes) > 1)
        if within.op != "and":
            ends = within.args if within.op == "or" else [within]
            return "{" + ", ".join(number(end.args[1]) for end in ends) + "}"
        if (line := conjuncts(within)[-1]).op == "eq":
            low, high = (part.args[k] for k, part in enumerate(conjuncts(within)[:2]))
            tips = ((x, Folding({self.point[0]: x})(line.args[1])) for x in (low, high))
            return "the segment from " + " to ".join(listed([*map(number, x)]) for x in tips)
        sides = []
        for v in self.point:
            bounds = [part.args for part in conjuncts(within) if v in part.variables]
            low, high = (next(b[k] for b in bounds if b[k] is not v) for k in (0, 1))
            sides.append(f"[{number(low)}, {number(high)}]")
        return " × ".join(sides)

    def _norm(self, norm: Term) -> str:
        if name_of(norm):
            return f"‖x‖_{number(norm.args[2]) if name_of(norm) == 'lp' else '∞'}"
        return combination([(self.objects.written_out(apply(norm, vector_term([ONE]))), "|x|")])

    def _sequence(self, name: str, listing: Listing) -> Iterator[tuple[str, str]]:
        texts, moves = [*map(self.text, listing.entries)], INDEX in listing.tail.variables
        if listing.tail.type[0] == VECTOR:
            keys = (f"{name}_{k}(x)" for k in range(listing.first, listing.settles))
            yield from zip(keys, texts, strict=False)
            yield f"{'each later' if texts[1:] else 'each'} {name}_t(x)", texts[-1]
        elif not moves and len(texts) == 1:
            yield f"each {name}_t", texts[0]
        else:
            texts += [] if moves else texts[-1:]
            start = f"{name}_{listing.first}, {name}_{listing.first + 1}"
            yield f"({start}, …)", f"({', '.join(texts)}, …{' by its rule' * moves})"
