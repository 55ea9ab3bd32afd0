"""The values that a search found, as closed terms of the logic. Each sequence gets its tail."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...facts import theory
from ...kernel.binders import abstract, apply, substitute
from ...kernel.logic.normal import normal
from ...kernel.terms import FALSE, REAL, TRUE, VECTOR, ZERO, Term, make, num, subterms, var
from .draft import Draft
from .expansion import Expansion, Norm, Point, Vector, vector
from .numbers import as_one_fraction
from .outline import COORDINATE, INDEX, offset
from .scalars import Folding, Unsupported, add, build, mul, sub, table

POINT = var("#w", VECTOR)
_DEEPEST = 150


@dataclass
class Listing:
    """`entries` start at `first`, and from the last of them on the sequence is `tail`, at INDEX."""

    first: int
    entries: list[Term]
    tail: Term

    @property
    def settles(self) -> int:
        return self.first + len(self.entries) - 1

    def at(self, index: int) -> Term:
        return self.entries[min(max(index, self.first), self.settles) - self.first]

    @property
    def term(self) -> Term:
        args, tail, early = [INDEX], self.tail, self.entries[:-1]
        while tail.type != REAL:
            args.append(POINT if tail.type[0] == VECTOR else COORDINATE)
            tail, early = apply(tail, args[-1]), [apply(x, args[-1]) for x in early]
        if early:
            is_late = make("le", num(self.settles), INDEX)
            tail = make("if", is_late, tail, table(INDEX, early, self.first))
        for x in reversed(args):
            tail = abstract(x, tail, x.value[1:])
        return tail


@dataclass
class Recurrence:
    """The numbers that keep changing: `start` in the round `first`, then `step` of `state`."""

    first: int
    state: list[Term] = field(default_factory=list)
    start: list[Term] = field(default_factory=list)
    step: list[Term] = field(default_factory=list)  # for the round INDEX

    def after(self, rounds: Term) -> Term:
        k, before = var("#k"), var("#before", VECTOR)
        slots = {x: apply(before, num(j + 1)) for j, x in enumerate(self.state)}
        step = [substitute(x, slots | {INDEX: k + self.first}) for x in self.step]
        onward = abstract(k, abstract(before, vector_term(step), "x"), "k")
        return make("iterate", rounds, vector_term(self.start), onward)


def vector_term(point: Sequence[Term]) -> Term:
    return abstract(COORDINATE, table(COORDINATE, point), "i")


def constant(name: str) -> Term:
    return theory().constants[name]


class Objects:
    def __init__(self, draft: Draft, exact: Folding) -> None:
        self.draft, self.outline, self._exact = draft, draft.outline, exact
        self.values: dict[Term, Term] = {}
        self.listings: dict[Term, Listing] = {}
        self.recurrence = Recurrence(draft.horizon)
        for x in self.outline.variables:
            if x in self.outline.sequences:
                self.listings[x] = self._listing(x)
            else:
                self.values[x] = self._closed(draft.at(x, None), x.type)
        self._late = _Tail(self, [])
        moving = [x for x in self.outline.endless if self._moves(x)]
        for x in self.outline.free_numbers:
            self.listings[x].tail = self.exact(draft.late_number(x, INDEX))
        literal = [x for x in moving if self._sums_what_moves(x, moving)]
        for x, tail in _Tail(self, [x for x in moving if x not in literal]).tails().items():
            self.listings[x].tail = tail
        for x, listing in self.listings.items():
            while x not in literal and listing.entries[-2:-1] == [listing.tail]:
                listing.entries.pop()
            self.values[x] = listing.term
        # A table stays behind its name in the proof, which keeps the terms small.
        self.named = {
            x: self.values[x]
            for x in (*literal, *self.listings)
            if x in literal or self._is_long(x)
        }
        for x in literal:
            rule = self.outline.endless[x]
            plain = {y: value for y, value in self.values.items() if y not in self.named}
            self.listings[x].tail = substitute(rule.body.args[1], plain)
            self.named[x] = self.listings[x].term
            self.values[x] = substitute(self.named[x], self.values)
        # What stands for each variable of the claim in the proof.
        self.chosen = {x: x if x in self.named else value for x, value in self.values.items()}
        for known in (self.values, self.chosen):
            known |= {x: substitute(whole, known) for x, whole in draft.parts.wholes.items()}
        tables = (listing for x, listing in self.listings.items() if x not in self.named)
        self.settled = max([draft.law.last + 1, *(x.settles for x in tables if x.entries[1:])])

    def _is_long(self, x: Term) -> bool:
        """A part of an array stays in view, so that the normal form tells equal values."""
        is_table = len(self.listings[x].entries) > 1 and x not in self.draft.parts.parts
        return is_table or INDEX in self.listings[x].tail.variables

    def _sums_what_moves(self, x: Term, moving: Sequence[Term]) -> bool:
        """Such as a running average, which nothing feeds on. Its tail is its own equation."""
        rule = self.outline.endless[x]
        sums = [part for part in subterms(rule.body) if part.op == "sum"]
        if rule.body.op != "eq" or rule.body.args[0] is not apply(x, INDEX):
            return False
        others = [self.outline.endless[y].body for y in moving if y is not x]
        is_read = any(x in part.variables for part in (rule.body.args[1], *others))
        return not is_read and any(not total.variables.isdisjoint(moving) for total in sums)

    def exact(self, term: Term) -> Term:
        """An unknown that no condition mentions has its usual value."""
        for x in term.variables & self.draft.unknowns.keys() - self._exact.values.keys():
            self._exact.set(x, num(self.draft.unknowns[x].usual))
        found = self._exact(term)
        if found.depth > _DEEPEST:
            raise Unsupported
        return found if found.variables or found.type != REAL else as_one_fraction(normal(found))

    def written_out(self, term: Term) -> Term:
        """A term about these objects, in coordinates. A late round is as good as any other."""
        return self._late(term)

    def truth(self, formula: Term) -> bool | None:
        """By floats, if it has no variable but the named ones."""
        with suppress(Unsupported):
            if formula.variables <= self.named.keys():
                return {TRUE: True, FALSE: False}.get(self.written_out(formula))
        return None

    def minimiser(self, objective: Term, members: Term) -> Point:
        self._late.is_convex = False
        return tuple(
            map(self.exact, self._late.minimiser(self._late(objective), self._late(members)))
        )

    def _closed(self, value: Any, type_: Any) -> Term:
        if isinstance(value, Term):
            return self.exact(value)
        if type_ == VECTOR:
            return vector_term([*map(self.exact, self.draft.point(value))])
        if isinstance(value, Norm) and value.size > 1:
            name, *rest = ("lp", value.exponent) if value.exponent else ("linf",)
            return apply(constant(name), num(value.size), *rest)  # type: ignore[arg-type]
        point = {var(f"#x{i}"): apply(POINT, i) for i in self.draft.axes}
        body = self._closed(value(vector([*point])), type_[1])
        return abstract(POINT, substitute(body, point), "x")

    def _listing(self, x: Term) -> Listing:
        draft = self.draft
        owner = self.outline.gradients.get(x, x)
        first = min([draft.horizon, *(k for y, k in draft.named() if y is owner and k is not None)])
        entries = [self._closed(draft.at(x, k), x.type[1]) for k in range(first, draft.horizon + 1)]
        return Listing(first, entries, entries[-1])

    def _moves(self, x: Term) -> bool:
        later = (self.draft.at(x, self.draft.horizon + k) for k in (1, 2))
        entries = [self.listings[x].tail, *(self._closed(value, x.type[1]) for value in later)]
        places = self.draft.axes if x in self.outline.vectors else [None]
        rows = [[apply(entry, i) if i else entry for entry in entries] for i in places]
        return any(_differ(row[0], y) for row in rows for y in row[1:])


def _differ(a: Term, b: Term) -> bool:
    return build("eq", normal(a), normal(b)).op != "true"


class _Tail(Expansion):
    """The rules in a late round INDEX. The sequences that feed on themselves make up the state."""

    is_convex = True

    def __init__(self, objects: Objects, moving: Sequence[Term]) -> None:
        super().__init__(objects.outline, objects.draft.size)
        self.objects, self.draft, self.moving = objects, objects.draft, moving
        self.lags: dict[Term, int] = {}  # how many rounds of each the state holds
        self.latest = -1  # the state is that of the round INDEX + latest
        self._open: list[Term] = []
        self._supposed: dict[tuple[Term, int], Point] = {}

    def choice(self, kind: object, occasion: object) -> Term:
        return self.objects.exact(self.draft.choice(kind, None))

    def variable(self, x: Term) -> Any:
        if x in self.outline.sequences:
            return lambda index: self._member(x, index)
        return self.draft.at(x, None) if x in self.outline.variables else x

    def __call__(self, term: Term, scope: tuple[Any, ...] = ()) -> Any:
        found = super().__call__(term, scope)
        return self.objects.exact(found) if isinstance(found, Term) else found

    def quantified(self, formula: Term, scope: tuple[Any, ...]) -> Term:
        return self.draft.quantified(formula, scope)

    def summed(self, summand: Vector, low: Term, high: Term) -> Term:
        if high.op == "num":
            return super().summed(summand, low, high)
        late, horizon = summand(INDEX), num(self.draft.horizon)
        if any(x is INDEX or x.value.startswith("#state") for x in late.variables):
            raise Unsupported
        return add(super().summed(summand, low, horizon), mul(sub(high, horizon), late))

    def _member(self, x: Term, index: Term) -> Any:
        if index.op == "num":
            return self.draft.member(x, index)
        if x in self.outline.free_numbers:
            return self.draft.late_number(x, index)
        if x not in self.moving:
            return self.draft.at(x, self.draft.horizon)
        if (ahead := offset(index)) is None:
            raise Unsupported
        point = self._entry(x, ahead)
        return vector(point) if x in self.outline.vectors else point[0]

    def _slots(self, x: Term, lag: int) -> Point:
        places = self.axes if x in self.outline.vectors else self.axes[:1]
        return tuple(var(f"#state {x.value} {lag} {i}") for i in places)

    def _feeds_itself(self, x: Term) -> bool:
        parts = subterms(self.outline.endless[x].body)
        return len({part.args[1] for part in parts if part.args[:1] == (x,)}) > 1

    def _entry(self, x: Term, ahead: int) -> Point:
        if (x, ahead) in self._supposed:
            return self._supposed[x, ahead]
        # A gradient that only passes an iterate on is no part of the state.
        looping = [y for y in self._open if self._feeds_itself(y)] or self._open
        if ahead <= self.latest and (x in self.lags or x in looping):
            self.lags[x] = max(self.lags.get(x, 0), self.latest - ahead + 1)
            return self._slots(x, self.latest - ahead)
        if self._open.count(x) > 2:
            raise Unsupported
        rule = self.outline.endless[x]

        def suppose(values: Point) -> None:
            self._supposed[x, ahead] = values

        self._open.append(x)
        found = self.by_rule(rule, self.applicable(rule, add(INDEX, num(ahead))) or {}, suppose)
        self._open.pop()
        self._supposed.pop((x, ahead), None)
        return tuple(map(self.objects.exact, found))

    def _passes(self) -> tuple[dict[Term, Point], dict[Term, Point]]:
        """The state's next values from its last, and the other sequences from the state."""
        self.latest = -1
        ruled = sorted(
            self.moving, key=lambda x: -(offset(self.outline.endless[x].target.args[1]) or 0)
        )
        steps = {x: self._entry(x, 0) for x in ruled}
        self.latest = 0
        return steps, {x: self._entry(x, 0) for x in ruled}

    def tails(self) -> dict[Term, Term]:
        known = None
        while known != self.lags:
            known, (steps, tails) = dict(self.lags), self._passes()
        recurrence, horizon = self.objects.recurrence, self.draft.horizon
        for x, count in self.lags.items():
            for lag in range(count):
                recurrence.state += self._slots(x, lag)
                recurrence.start += map(self.objects.exact, self.draft.entry(x, horizon - lag))
                recurrence.step += self._slots(x, lag - 1) if lag else steps[x]
        now = recurrence.after(INDEX - horizon) if self.lags else ZERO
        slots = {x: apply(now, num(j + 1)) for j, x in enumerate(recurrence.state)}
        return {
            x: substitute(vector_term(point) if x in self.outline.vectors else point[0], slots)
            for x, point in tails.items()
        }
