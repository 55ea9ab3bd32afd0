"""What gives a link when the same operators are applied to both of its sides."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add, and_, mul
from typing import NamedTuple

from ....kernel.binders import apply
from ....kernel.logic.normal import normal
from ....kernel.numeric.indices import literal, split_offset
from ....kernel.terms import INFINITY, ONE, ZERO, Term, make, subterms, var
from .instances import FREED, expanded
from .operators import RISING, Operators, function_of, is_an_average, kind_of, with_body
from .sketch import head_of
from .sorts import factors


class Piece(NamedTuple):
    """A term of the larger side, if its sign is 1, and otherwise of the smaller."""

    sign: int
    scale: Term
    core: Term

    def of(self, body: Term) -> Term:
        return body if self.scale is ONE else self.scale * body


class Peeling:
    """A finite sum is taken off only if that is asked for, since the kernel knows more of sums."""

    def __init__(self, operators: Operators, is_termwise: bool) -> None:
        self.operators, self.is_termwise = operators, is_termwise
        self.ranges: list[Term] = []  # of the variables that it has freed
        self.count = 0

    def of(self, link: Term) -> list[Term]:
        """It may be the link itself."""
        if link.op not in ("le", "ge", "eq"):
            return [link]
        small, large = link.args[:: -1 if link.op == "ge" else 1]
        pieces = _cancelled([*self._pieces(small, -1, ONE), *self._pieces(large, 1, ONE)])
        relation = "eq" if link.op == "eq" else "le"
        pieces = [*map(_triangle, pieces)] if relation == "le" else pieces
        found = self._linear(relation, pieces) or self._alike(relation, pieces)
        return [y for x in found for y in self.of(x)] or [link]

    def _is_an_operator(self, term: Term) -> bool:
        return head_of(term) in self.operators.binders or (term.op == "sum" and self.is_termwise)

    def _has_an_operator(self, term: Term) -> bool:
        return any(map(self._is_an_operator, subterms(term)))

    def _pieces(self, term: Term, sign: int, scale: Term) -> Iterator[Piece]:
        own = [*filter(self._has_an_operator, parts := factors(term))]
        name, inner = function_of(term)
        if term.op in ("add", "sub", "neg"):
            for place, part in enumerate(term.args, term.op == "neg"):
                yield from self._pieces(part, -sign if place and term.op != "add" else sign, scale)
        elif term.op == "div" and own and not self._has_an_operator(term.args[1]):
            yield from self._pieces(term.args[0], sign, scale / term.args[1])
        elif name == "exp" and kind_of(inner) in ("sup", "inf"):
            yield Piece(sign, scale, with_body(inner, make(name, inner.args[1])))
        elif term.op == "mul" and len(own) == 1:
            others = [x for x in (scale, *parts) if x not in (*own, ONE)]
            yield from self._pieces(own[0], sign, reduce(mul, others or [ONE]))
        else:
            yield Piece(sign, scale, term)

    def _linear(self, relation: str, pieces: Sequence[Piece]) -> list[Term]:
        """All the terms with one operator are put under it."""
        cores = (x.core for x in pieces if self._is_an_operator(x.core))
        for first in sorted(cores, key=lambda x: x.op == "sum"):
            own = [x for x in pieces if _frame(x.core) == _frame(first)]
            rest = [x for x in pieces if x not in own]
            if (signs := self._signs(relation, own, rest)) is None:
                continue
            if first.op == "sum" and rest:
                own = [x._replace(scale=x.of(first.args[2] - first.args[1] + 1)) for x in own]
            if bodies := self._bodies([x.core for x in own]):
                inner = [x._replace(core=y) for x, y in zip(own, bodies, strict=True)]
                return [_relation(relation, [*inner, *rest]), *signs]
        return []

    def _signs(self, relation: str, own: list[Piece], rest: list[Piece]) -> list[Term] | None:
        """Those that the factors must have. None if the operator cannot be taken off."""
        first, kind = own[0].core, kind_of(own[0].core)
        if first.op == "sum":
            low, (high, offset) = literal(first.args[1]), split_offset(first.args[2])
            is_long = low in (0, 1) and offset + (high is not ZERO) >= low
            return [] if (is_long and high is not INFINITY) or not rest else None
        if kind == "total" or kind not in RISING:
            return [] if kind == "total" and (is_an_average(first) or not rest) else None
        if kind == "mean":
            outside = [*(x.scale for x in own), *(x.of(x.core) for x in rest)]
            return [] if all(self.operators.is_fixed(x, first) for x in outside) else None
        if not own[1:]:
            return []
        # The supremum of a sum is at most the sum of the suprema.
        alone = sum(x.sign == (1 if kind == "inf" else -1) for x in own)
        if alone != 1 or (own[2:] and (relation == "eq" or kind == "limit")):
            return None
        return [make("ge", x.scale, ZERO) for x in own if x.scale is not ONE]

    def _bodies(self, terms: Sequence[Term]) -> list[Term]:
        """At a new variable for each that is bound."""
        self.count += 1
        if (first := terms[0]).op == "sum":
            index, (low, high) = var("t" + FREED * self.count), first.args[1:]
            self.ranges += [make("integer", index), make("le", low, index)]
            self.ranges += [make("le", index, high)] * (high is not INFINITY)
            self.ranges += [make("integer", x) for x in (low, high) if x is not INFINITY]
            return [apply(x.args[0], index) for x in terms]
        bound = self.operators.bound_by(first)
        values = {x: var(x.value.rstrip("#") + FREED * self.count) for x in bound}
        opened = [y for x in terms if (y := self.operators.opened(x, values))]
        if len(opened) < len(terms):
            return []
        self.ranges += opened[0][1]
        return [x for x, _ in opened]

    def _alike(self, relation: str, pieces: Sequence[Piece]) -> list[Term]:
        """The sides differ in one argument of one factor."""
        if [x.sign for x in pieces] != [-1, 1]:
            return []
        own, common = _apart(*(factors(x.core) for x in pieces))
        if not own or normal(pieces[0].scale) is not normal(pieces[1].scale):
            own, common = _apart(*(factors(x.of(x.core)) for x in pieces))
        else:
            common += [pieces[0].scale] * (pieces[0].scale is not ONE)
        signs = [make("ge", reduce(mul, common), ZERO)] if common and relation == "le" else []
        if not own:
            return []
        if any(map(self._is_an_operator, own)) and _frame(own[0]) == _frame(own[1]):
            kind = kind_of(own[0])
            is_kept = (
                relation == "eq" or kind in (*RISING, "event", "product") or own[0].op == "sum"
            )
            if not (bodies := self._bodies(own) if is_kept else []):
                return []
            inner = _events(relation, *bodies) if kind == "event" else [make(relation, *bodies)]
            is_signed = kind == "product" and relation == "le"
            return [*inner, *signs, *[make("ge", bodies[0], ZERO)] * is_signed]
        (name, a), (other, b) = map(function_of, own)
        if name == other and (name in ("exp", "sqrt", "log") or (name and relation == "eq")):
            return [make(relation, a, b), *signs]
        is_one = own[0].op == own[1].op and head_of(own[0]) == head_of(own[1])
        is_kept = relation == "eq" or own[0].op in ("min", "max")
        if not (is_kept and is_one) or own[0].op == "sum" or self._is_an_operator(own[0]):
            return []
        pairs = [*zip(own[0].args, own[1].args, strict=False)]
        apart = [(a, b) for a, b in pairs if a is not b and normal(a) is not normal(b)]
        if any(a.op == "const" for a, _ in apart):
            return []
        is_useful = relation == "le" or head_of(own[0]) or self._has_an_operator(own[0] + own[1])
        return [*(make(relation, *x) for x in apart), *signs] if is_useful else []


def _triangle(piece: Piece) -> Piece:
    """On the smaller side, an absolute value may go inside a mean or a sum."""
    name, inner = function_of(piece.core)
    if (piece.sign, piece.scale, name) != (-1, ONE, "abs") or kind_of(inner) not in (
        "mean",
        "total",
    ):
        return piece
    return piece._replace(core=with_body(inner, make("abs", inner.args[1])))


def _frame(term: Term) -> tuple[object, ...]:
    """An operator without its body."""
    rest = term.args[1 if term.op == "sum" else 2 :]
    return term.op, head_of(term), *(x if x is INFINITY else normal(x) for x in rest)


def _cancelled(pieces: list[Piece]) -> list[Piece]:
    totals: dict[Term, Term] = {}
    for x in pieces:
        totals[normal(x.core)] = totals.get(normal(x.core), ZERO) + x.sign * x.scale
    left = (x for x in pieces if expanded(totals[normal(x.core)]) and x.core is not ZERO)
    return sorted(left, key=lambda x: x.sign)


def _relation(relation: str, pieces: Sequence[Piece]) -> Term:
    sides = ([x.of(x.core) for x in pieces if x.sign == sign] for sign in (-1, 1))
    return make(relation, *(reduce(add, x or [ZERO]) for x in sides))


def _events(relation: str, *gaps: Term) -> list[Term]:
    """An event is the same after taking logarithms, or dividing by a positive factor."""
    a, b = map(_logarithm, gaps)
    monomials = ([*map(Counter, expanded(x))] for x in (a, b))
    shared = [reduce(and_, x) if x[1:] else Counter() for x in monomials]
    own = [[*(shared[n] - shared[1 - n]).elements()] for n in (0, 1)]
    sides = reduce(mul, own[1], a), reduce(mul, own[0], b)
    return [make(relation, *sides), *(make("gt", x, ZERO) for x in (*own[0], *own[1]))]


def _logarithm(gap: Term) -> Term:
    sides = [("exp", ZERO) if x is ONE else function_of(x) for x in gap.args if gap.op == "sub"]
    return sides[0][1] - sides[1][1] if [x for x, _ in sides] == ["exp", "exp"] else gap


def _apart(left: list[Term], right: list[Term]) -> tuple[list[Term], list[Term]]:
    """The one part that each has of its own, if so, and those that they share."""
    a, b = (Counter(map(normal, x)) for x in (left, right))
    own = [x for x in left if normal(x) in a - b][:1] + [x for x in right if normal(x) in b - a][:1]
    common = [next(y for y in left if normal(y) is x) for x in (a & b).elements()]
    return own if (a - b).total() == (b - a).total() == 1 else [], common
