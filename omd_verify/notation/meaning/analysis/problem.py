"""Functions that a condition defines, and the claims of analysis that may mean something else."""

import re
from collections.abc import Collection, Iterator, Sequence

from ....kernel.binders import substitute
from ....kernel.numeric.indices import literal
from ....kernel.terms import INFINITY, ONE, TRUE, ZERO, Term, conjunction, conjuncts, subterms, var
from ...names import GREEK, stem
from ...syntax.defining import Defined
from ...syntax.tree import Node, nodes
from ..vectors import problem, ranges, sketches
from ..vectors.marks import (
    INEQUALITIES,
    OPTIMISERS,
    Sketched,
    below_and_above,
    is_free,
    mark,
    marked,
    parts_of,
    written,
)
from ..vectors.shapes import NUMBER, Shapes
from ..vectors.symbols import Sketching
from .building import OF_CALCULUS, is_of_analysis

_ARGUMENTS = frozenset((*"pqrstuxyz", "alpha", "epsilon", "eta", "lambda", "theta"))
_FUNCTIONS = frozenset((*"fgF", "phi", "varphi", "psi"))
_COUNTERS, _TIMES = frozenset("ijknKN"), frozenset((*"dlmstT", "ell", "tau"))
_HORIZONS = frozenset(map(var, "HKNTmnt"))
_STATES = frozenset((*"vwxyzEVX", "theta", "Phi"))  # of a flow in time
_ACCENT = re.compile(r"_(hat|bar|tilde)")
_RATE = re.compile(r"'+|_d?dot(?![a-z])")
_POSITIVE = frozenset(("eta", "epsilon", "delta", "gamma", "sigma"))


class Sketches(sketches.Sketches):
    def _context(
        self, links: Sequence[Node], trees: Sequence[Node], elsewhere: Collection[Defined]
    ) -> Sketching:
        context = super()._context(links, trees, elsewhere)
        context.is_about_reals = all(x.topic for x in self.said) and not any(
            x.kind in ("norm", "inner") or x.text in ("vector", "member") or x.first.text == "∇"
            for x in nodes(*links, *trees)
        )
        return context

    def _sorted(self) -> Shapes:
        for one in list(self.given) if self.context.is_about_reals else ():
            self._write_out(next((x for x in self.given if x is one), None))
        return super()._sorted()

    def _is_typed(self) -> bool:
        return super()._is_typed() or bool(_binders(self.sketches, self.shapes))

    def _write_out(self, rule: Sketched | None) -> None:
        """`f(x) = ...` defines f, and so f', if no other condition is about them."""
        if not rule or rule.body.op != "eq" or parts_of(rule.body.args[0])[0] != "call":
            return
        (_, f, x), value = rule.body.args[0].args, rule.body.args[1]
        is_general = x in rule.bound or (x.op == "var" and x.value in _ARGUMENTS)
        if f.op != "var" or not is_general or rule.ranges is not TRUE or x not in value.variables:
            return
        orders = {var(f.value + "'" * order): order for order in range(4)}
        others = [one.body for one in self.given if one is not rule]
        is_pinned = any(part.op == "eq" and x in part.args for part in others)
        # A range for x that the claim has no use for is the domain of f.
        is_pinned |= x not in self.goal.variables and any(
            x in link.variables and link.op in INEQUALITIES
            for link in conjuncts(conjunction(*others))
        )
        if is_pinned or any(orders.keys() & part.variables for part in (value, *others)):
            return
        calls = [t for t in subterms(self.goal) if parts_of(t)[0] == "call" and t.args[1] in orders]
        if not (
            any(t.args[1] is not f for t in calls) or any(marked([self.goal, value], *_BINDERS))
        ):
            return
        changes: dict[Term, Term] = {}
        for call in sorted(calls, key=lambda call: call.depth):
            at = substitute(call.args[2], changes)
            changes[call] = self._derivative(value, x, orders[call.args[1]], at)
        self.given.remove(rule)
        self._replace(changes)

    def _derivative(self, value: Term, x: Term, order: int, at: Term) -> Term:
        if not order:  # each use gets bound variables of its own
            bound = {args[0] for args in marked([value], *_BINDERS, "sum")}
            renamed = {y: self.sketcher.binding(written(y))[1][0] for y in sorted(bound, key=str)}
            return substitute(value, renamed | {x: at})
        (y,) = self.sketcher.binding(written(x))[1]
        return mark("derivative", y, self._derivative(value, x, order - 1, y), at)


_BINDERS = (*OF_CALCULUS, "sup", "inf", "min", "max", *OPTIMISERS)


def _binders(parts: Sequence[Term], shapes: Shapes) -> list[Term]:
    return [part for part in subterms(*parts) if is_of_analysis(part, shapes)]


def _optima(parts: Sequence[Term], shapes: Shapes) -> list[Term]:
    return [x for x in _binders(parts, shapes) if parts_of(x)[0] not in OF_CALCULUS]


def _is_an_optimiser(sketch: Term) -> bool:
    return parts_of(sketch)[0] in OPTIMISERS


class Ranges(ranges.Ranges):
    def _limits(self, sketch: Term) -> Iterator[tuple[int | None, Sequence[Term]]]:
        """The ends of these ranges are not counts, as those of a sequence's index are."""
        own = {x: mark("optimum", *x.args[2:]) for x in _optima([sketch], self.builder.shapes)}
        while own.keys() & set(subterms(sketch)):
            sketch = substitute(sketch, own)
        return super()._limits(sketch)


class Assembly(problem.Assembly):
    def _size(self) -> tuple[Term, bool]:
        are_numbers = all(sort == NUMBER for sort in self.shapes.sorts.values())
        return (ONE, True) if are_numbers else super()._size()

    @property
    def _links(self) -> list[Term]:
        return [link for one in self.read.given for link in conjuncts(one.body)]

    def _doubts(self) -> Iterator[str]:
        binders = _binders(self.sketches, self.shapes)
        are_unique = all(x in binders for x in subterms(*self.sketches) if _is_an_optimiser(x))
        yield from (x for x in super()._doubts() if not (are_unique and "several minimisers" in x))
        for kind, (x, _, *rest) in map(parts_of, binders):
            name, outer = written(x), [*rest, *self._links]
            if rest[0] is TRUE and stem(name) in _POSITIVE:
                yield f"{name} is read as any real: give its range in the subscript"
            is_two_sided = (
                kind == "limit" and rest[1] is ZERO and rest[0] not in (INFINITY, -INFINITY)
            )
            if is_two_sided and any(var(name) in link.variables for link in self._links):
                yield f"{name} may be meant to come from one side: write ^+ or ^- after its limit"
            is_stray = var(name) in self.read.goal.variables and kind != "derivative"
            if is_stray and not any(var(name) in part.variables for part in outer):
                yield f"{name} is read as two variables, one of them bound: rename one"
        said = {link.args[-1] for link in self._links if parts_of(link)[0] in ("integer", "real")}
        guards = [conjuncts(x.args[3]) for x in _optima(self.sketches, self.shapes)]
        ends = [
            x for parts in guards if any(x.op == "integer" for x in parts) for x in subterms(*parts)
        ]
        for x in [*self.read.context.counts, *ends] if binders else ():
            if is_free(x) and x not in said:
                yield f"{written(x)} is read as a real: if it is an integer, say so"

    def _require_a_reading(self) -> None:
        super()._require_a_reading()
        binders = _binders(self.sketches, self.shapes)
        for binder in binders:
            self._require_constants(binder)
            if parts_of(binder)[0] not in OF_CALCULUS:
                self._require_a_range(binder)
        chosen = list(filter(_is_an_optimiser, binders))
        if chosen[1:] and set(chosen) & set(subterms(*self._links)):
            raise self.shapes.error(chosen[1], "a condition may have only one arg min over reals")

    def _require_constants(self, binder: Term) -> None:
        """No other letter in it may be a function of its variable."""
        kind, (x, body, *_) = parts_of(binder)
        others, tied = {y for y in body.variables if is_free(y)}, {var(written(x))}
        tied |= {y for y in self._letters if self._may_hold(y, written(x), kind)}
        # Where the claim has no free x, a condition on x can only be about the bound one.
        is_only_bound = var(written(x)) not in self.read.goal.variables
        ties = [c for c in self._links if c.op == "eq" or kind == "limit" or is_only_bound]
        for link in ties * len(ties):
            tied |= link.variables if tied & link.variables else set()
        for y in sorted(tied & self.read.goal.variables - others, key=str) if is_only_bound else ():
            reason = f"{written(y)} may depend on {written(x)}. Write it out"
            raise self.shapes.error(binder, reason)
        for y in sorted(others, key=str):
            is_said = self.read.context.sorts.declared[y.value] & {"number", "constant"}
            is_open = self.shapes.sorts[y] == NUMBER or kind == "limit"
            is_open &= not (y.value.endswith("_") or is_said)
            reason = f"{written(y)} may depend on {written(x)}. Write it out"
            if is_open and self._may_be_a_function(y, kind, x, body):
                raise self.shapes.error(binder, f"{reason}, or add `{written(y)} is a constant`")
            if y in tied - {var(written(x))}:
                raise self.shapes.error(binder, reason)

    def _may_be_a_function(self, y: Term, kind: str, x: Term, body: Term) -> bool:
        """By its name, as f is, or V in time, or an estimator or a regret under a limit."""
        if x not in body.variables or kind not in OF_CALCULUS:
            return x not in body.variables
        name, factors = stem(y.value), body.args if body.op in ("mul", "div") else ()
        own = [z for z in factors if y in z.variables]
        is_apart = kind == "limit" and bool(own) and all(x not in z.variables for z in own)
        is_outermost = kind == "derivative" or own == [y] or is_apart
        is_a_state = written(x) == "t" and y.value in _STATES and is_outermost
        is_labelled = bool(_ACCENT.search(y.value)) or "_cal" in y.value
        is_labelled |= len(name) > 1 and name not in GREEK
        is_usual = name in _FUNCTIONS or is_a_state or (kind == "limit" and is_labelled)
        return is_usual or self._has_a_rate(y.value)

    @property
    def _letters(self) -> list[Term]:
        return [x for x in subterms(*self.sketches) if is_free(x)]

    def _may_hold(self, y: Term, name: str, kind: str) -> bool:
        """Whether x_i may be a part of y, as it is of the vector x, or be y, as it may x_j."""
        (family, _, own), (other, _, index) = (
            _ACCENT.sub(r"\1", x).partition("_") for x in (name, y.value)
        )
        if not own or family != other or y.value == name:
            return False
        if not index:
            return y.value.endswith("_") or self.shapes.sorts.get(y) != NUMBER
        return kind in OF_CALCULUS and not (own + index).isdigit()

    def _has_a_rate(self, name: str) -> bool:
        """Whether it is y, y' or the y with a dot, where one of the last two is written."""
        rates = [x.value for x in self._letters if _RATE.search(x.value)]
        return _RATE.sub("", name) in {_RATE.sub("", rate) for rate in rates}

    def _require_a_range(self, optimum: Term) -> None:
        x, body, guard = parts_of(optimum)[1]
        last = body.args[1] if body.op in ("mul", "div") else body
        if any(marked([last], *_BINDERS)) and last is not body and x not in last.variables:
            raise self.shapes.error(optimum, "put the first optimum of a product in brackets")
        name, parts = written(x), conjuncts(guard)
        own = {substitute(part, {x: var(name)}) for part in parts}
        stray = [link for link in self._links if var(name) in link.variables and link not in own]
        stray = [link for link in stray if not (link.op == "eq" and optimum in link.args)]
        if stray and (guard is TRUE or var(name) not in self.read.goal.variables):
            raise self.shapes.error(optimum, f"put the whole range of {name} in this subscript")
        if any(parts_of(part)[0] in ("integer", "real") for part in parts):
            return
        lows = [low for low, high in below_and_above(parts) if high is x]
        is_counted = any(map(literal, lows)) or bool(lows and guard.variables - {x})
        is_counted &= all(part.op in ("le", "ge") for part in parts)
        ends = {end for part in parts for end in part.args}
        is_counted |= body is x or not _HORIZONS.isdisjoint(guard.variables)
        is_whole = any(link.op == "integer" and link.args[0] in ends for link in self._links)
        is_whole &= stem(name) not in {*GREEK, *"xyz"}
        if is_whole or stem(name) in _COUNTERS or (stem(name) in _TIMES and is_counted):
            fix = rf"write {name} \in [a, b] or {name} \in \{{a, \dots, b\}}"
            raise self.shapes.error(optimum, f"{name} may range over reals or integers: {fix}")
