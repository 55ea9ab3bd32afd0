"""The quantifiers that an order of growth hides: its constant, its threshold, and what varies."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import count

from ....errors import InputError
from ....kernel.binders import abstract, apply, substitute
from ....kernel.claim import Claim
from ....kernel.logic.normal import normal
from ....kernel.terms import (
    ONE,
    REAL,
    RELATIONS,
    VECTOR,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    make,
    subterms,
    var,
)
from ...names import stem
from ...writing.printing import to_text
from ..vectors.building import between
from ..vectors.marks import INEQUALITIES, below_and_above, marked
from .comparisons import Comparison, compared, has_order
from .sketch import HIDING
from .sketches import Sketches

_ABSOLUTE = "`the constant is absolute`"


class Hidden:
    def __init__(
        self, read: Sketches, constants: Mapping[str, Term], plain: Claim, size: Term
    ) -> None:
        self.size = size  # the dimension
        self.read, self.positive, self.plain = read, constants["Constant"], plain
        self.goal, self.given = plain.goal, plain.conditions
        self.conventions, self.doubts = list[str](), list[str]()
        self.limits: dict[Term, tuple[Term, int]] = {}  # of what grows or tends, with its side
        for one in read.given:
            for x, limit, side in marked([one.body], "tends"):
                if one.bound or self.limits.setdefault(x, (limit, int(side.value)))[0] is not limit:
                    raise InputError(f"{x.value} is given two limits")
        if any(marked([read.goal], "tends")):
            raise InputError("a limit is a condition here, and cannot be claimed")
        self.listed = self._listed()
        if read.says_finite:
            self.doubts.append("that a term is finite is not read: bound it by a named number")
        self._write_out_definitions()

    def _listed(self) -> set[str] | None:
        """All that the constant may depend on, if the author says."""
        lists = {frozenset(x) for x in self.read.context.subscripts}
        said = {frozenset(x) for x in [self.read.depends_on] if x is not None}
        if len(said | lists - {frozenset()}) > 1 or (len(lists) > 1 and not said):
            raise InputError("the constants depend on different symbols: state one link at a time")
        found = next(iter(said or lists - {frozenset()}), None)
        for name in (found or set()) - {x.value for x in self.plain.variables}:
            raise InputError(f"the constant cannot depend on {name}, which is not in the claim")
        return found if found is None else {*found}

    def _write_out_definitions(self) -> None:
        """A step such as η = 1/√T changes with T."""
        for condition in self.given:
            x, value = condition.args if condition.op == "eq" else (ZERO, ZERO)
            is_name = x.op == "var" and x.type == REAL and x not in value.variables
            if is_name and x not in self.limits and not self._is_fixed(x) and value.variables:
                if self.limits.keys().isdisjoint(value.variables):
                    continue
                self.conventions.append(f"{x.value} is written out")
                rest = [substitute(y, {x: value}) for y in self.given if y is not condition]
                self.goal, self.given = substitute(self.goal, {x: value}), rest
                return self._write_out_definitions()
        return None

    def _is_fixed(self, x: Term) -> bool:
        said = self.read.context.sorts.declared[x.value]
        return x.value in (self.listed or ()) or not said.isdisjoint(("fixed", "constant"))

    def claim(self) -> Claim:
        links = conjuncts(self.goal)
        self._settle_limits(links)
        near = [*self._sides()]
        is_two_sided = any(x.op == "ne" for x in near)
        found = [compared(x, is_two_sided, self.read.guesses.assume) for x in links if has_order(x)]
        self.given += near
        varying = self._varying(any(x.kind == "lesssim" for x in found))
        inner = [x for x in self.given if not x.variables.isdisjoint(varying)]
        others = [x for x in links if not has_order(x)]
        parts = [self._quantified(x, varying, inner, others * (x is found[0])) for x in found]
        claim = Claim(conjunction(*parts), tuple(x for x in self.given if x not in inner))
        return replace(
            self.plain,
            goal=claim.goal,
            given=claim.given,
            declared=tuple((x, None) for x, _ in self.plain.declared if x in claim.variables),
            conventions=(*self.plain.conventions, *dict.fromkeys(self.conventions)),
            doubts=(*self.doubts, *self.plain.doubts),
        )

    def _unsaid(self) -> InputError:
        name = next((x.value for x in Claim(self.goal).variables if x.type == REAL), "n")
        fix = rf"Add a condition such as `{name} \to \infty` or `{name} \to 0`"
        return InputError(f"this hides a constant: say which variable grows. {fix}")

    def _settle_limits(self, links: Sequence[Term]) -> None:
        """Where the author names none."""
        for x in filter(self._is_fixed, self.limits):
            raise InputError(f"{x.value} cannot both tend to a limit and be fixed")
        if self.limits:
            return
        kinds = {x[0].value for x in marked([self.goal], "order", "hides")}
        numbers = [x for x in self.goal.variables if x.type == REAL and not self._is_fixed(x)]
        is_chain = any(x.op in RELATIONS and not has_order(x) for x in links)
        if not kinds.isdisjoint(("o", "omega", "sim")):
            raise self._unsaid()
        # A dimension that the statement does not name is no variable of its author's.
        is_only = len(numbers) == 1 and numbers[0] in self.read.goal.variables
        if is_only and make("integer", numbers[0]) in self.given and not is_chain:
            self.limits[numbers[0]] = make("infinity"), 0
            self.conventions.append(f"{numbers[0].value} grows, as it is the only variable")
            self._write_out_definitions()
        elif kinds <= {*HIDING}:
            self.conventions.append("nothing is said to grow, so the bound is to hold everywhere")
            if self.listed != set():
                self.doubts.append(f"it may be meant in a limit: say which, or add {_ABSOLUTE}")
        else:
            raise self._unsaid()

    def _sides(self) -> Iterator[Term]:
        """A variable never reaches its limit."""
        for x, (limit, side) in self.limits.items():
            if limit.op == "infinity":
                continue
            orders = below_and_above([c for c in self.given if c.op in INEQUALITIES])
            side = side or ((limit, x) in orders) - ((x, limit) in orders)
            if not side and limit is ZERO and _needs_a_sign(self.goal, x):
                self.conventions.append(f"{x.value} > 0, as the claim is undefined below")
                side = 1
            if not side and limit is ZERO and self.read.guesses.assume(f"{x.value} > 0"):
                side = 1
            if not side and limit is not ZERO and x.value not in ("x", "y", "z"):
                self.doubts.append(f"{x.value} may be meant to come from one side: write ^+ or ^-")
            self.limits[x] = limit, side
            stated = {normal(c) for c in self.given}
            if normal(near := make(("ne", "gt", "lt")[side], x, limit)) not in stated:
                yield near

    def _varying(self, is_relation: bool) -> list[Term]:
        """The variables for all values of which one constant must serve."""
        free = [x for x in Claim(self.goal, tuple(self.given)).variables if x not in self.limits]
        for x in free if self.listed is None and self.limits else ():
            if not (said := [c for c in self.given if x in c.variables]):
                self.doubts.append(f"nothing says what {x.value} is: add a condition on it")
            elif self._may_be_some_constant(x, said):
                fix = f"if not, add `{x.value} is arbitrary`"
                self.doubts.append(f"{x.value} may be some constant: {fix}")
        # R_T is read as one number, which changes with T.
        moving = [
            x
            for x in free
            if {*re.findall("[A-Za-z]+", x.value)[1:]} & {y.value for y in self.limits}
        ]
        free = [x for x in free if not self._is_fixed(x) and x not in moving]
        return [*self._undeclared(free, moving, is_relation), *moving, *self.limits]

    def _may_be_some_constant(self, x: Term, said: Sequence[Term]) -> bool:
        """As Euler's γ is, and the c of e^{-cn}, which the hidden constant cannot take in."""
        powers = (y for y in subterms(self.goal) if y.op in ("exp", "pow"))
        is_raised = stem(x.value) in ("c", "C") and any(x in y.variables for y in powers)
        is_raised &= all(c.op in INEQUALITIES and c.variables == {x} for c in said)
        is_signed = x.value in ("gamma", "C") and all({*c.args} == {x, ZERO} for c in said)
        is_any = "arbitrary" in self.read.context.sorts.declared[x.value]
        return (is_raised or is_signed) and not is_any

    def _undeclared(self, free: list[Term], moving: list[Term], is_relation: bool) -> list[Term]:
        """Those that the constant is not to depend on."""
        if self.listed is not None or not self.limits:
            if self.limits and free and not self.read.is_threshold_too:
                fix = "if not, write `the constant and the threshold`"
                self.doubts.append(f"the threshold may depend on {free[0].value}: {fix}")
            return free
        ties = [c for c in self.given if not c.variables.isdisjoint(self.limits)]
        tied = {x for c in ties for x in c.variables}
        if any(c.op not in (*INEQUALITIES, "ne") and c.variables & {*free} for c in ties):
            self.doubts.append(f"the constant is read as absolute: if it is, add {_ABSOLUTE}")
            return free
        # An order of a sequence is about that one sequence.
        is_steady = not is_relation and self.size not in self.limits
        own = [x for x in free if x.type == VECTOR and x not in tied and is_steady]
        others = [x for x in free if x not in own]
        reached = {*others, *moving}  # what a condition ties to these changes with them
        for condition in self.given * len(own):
            reached |= condition.variables & {*own} if condition.variables & reached else set()
        others = [x for x in free if x in reached]
        names = ", ".join(to_text(var(x.value)) for x in others)
        said = f"the constant may depend on {names}"
        if others and self.read.guesses.assume(f"{said} (add `{said}`, or else {_ABSOLUTE})"):
            return []
        return free if others and not self.read.is_about_numbers else others

    def _fresh(self, letters: str) -> Term:
        taken = {
            x.value for x in subterms(self.plain.goal, *self.given) if x.op in ("var", "lambda")
        }
        names = (x + "'" * primes for primes in count() for x in letters.split())
        return var(next(name for name in names if name not in taken))

    def _quantified(
        self, found: Comparison, varying: Sequence[Term], given: list[Term], others: list[Term]
    ) -> Term:
        factor = constant = self._fresh("epsilon eta c" if found.is_little else "C c K")
        hidden, near = [constant] * (not found.is_little), list[Term]()
        if found.has_logs:
            hidden.append(self._fresh("k p m"))
            factor *= make("log", self._scale()) ** hidden[-1]
        if self.limits:
            (first, (limit, _)), *rest = self.limits.items()
            is_far = limit.op == "infinity" and all(x.op == "infinity" for _, (x, _) in rest)
            threshold = self._fresh(
                f"{first.value}_0 N"
                if is_far and first.value.isalpha()
                else "N"
                if is_far
                else "delta rho"
            )
            hidden.append(threshold)
            near = [self._near(x, threshold, is_far) for x in self.limits]
        bounds = [
            make("le", small, factor if large is ONE else factor * large)
            for small, large in _plainly(found.pairs)
        ]
        body = conjunction(*others, *bounds)
        body = (
            make("implies", conjunction(*_with_ranges(given), *near), body)
            if given or near
            else body
        )
        body = reduce(lambda rest, x: make("forall", abstract(x, rest)), varying[::-1], body)
        body = conjunction(*(apply(self.positive, x) for x in hidden), body)
        body = reduce(lambda rest, x: make("exists", abstract(x, rest)), hidden[::-1], body)
        if not found.is_little:
            return body
        return make(
            "forall", abstract(constant, make("implies", apply(self.positive, constant), body))
        )

    def _distance(self, x: Term) -> Term:
        limit, side = self.limits[x]
        if limit.op == "infinity":
            return ONE / x
        gap = x if limit is ZERO else x - limit
        return make("abs", gap) if not side else gap if side > 0 else limit - x

    def _near(self, x: Term, threshold: Term, is_far: bool) -> Term:
        if is_far:
            return make("ge", x, threshold)
        if self.limits[x][0].op == "infinity":
            return make("ge", x * threshold, ONE)
        return make("le", self._distance(x), threshold)

    def _scale(self) -> Term:
        """What the logarithms are of that a tilde hides."""
        sizes = [
            x if at.op == "infinity" else ONE / self._distance(x)
            for x, (at, _) in self.limits.items()
        ]
        scale = reduce(lambda a, b: a * b, sizes)
        self.conventions.append(f"a tilde hides a power of log({to_text(scale)})")
        powers = (
            x
            for x in subterms(self.goal)
            if x.op in ("exp", "pow", "factorial", "gamma", "binomial")
        )
        is_steep = any(x.args[-1].variables & self.limits.keys() for x in powers)
        if is_steep or (self.listed is not None and self.goal.variables - self.limits.keys()):
            self.doubts.append("a tilde may hide other logarithms: write them out")
        return scale


def _plainly(pairs: Sequence[tuple[Term, Term]]) -> Iterator[tuple[Term, Term]]:
    """With |1| as 1."""
    for pair in pairs:
        small, large = (x.args[0] if x.op == "abs" and x.args[0].op == "num" else x for x in pair)
        yield small, large


def _needs_a_sign(goal: Term, x: Term) -> bool:
    """Whether it has a logarithm or a root of x, or of c/x."""
    roots = [t for t in subterms(goal) if t.op in ("log", "sqrt", "pow")]
    roots = [
        t
        for t in roots
        if t.op != "pow" or (normal(t.args[1]).op == "num" and normal(t.args[1]).value.q > 1)
    ]
    inside = [t.args[0] for t in roots]
    return any(
        t is x or (t.op == "div" and t.args[1] is x and t.args[0].op == "num") for t in inside
    )


def _with_ranges(given: Sequence[Term]) -> list[Term]:
    """That n is an integer and n >= 1 are one range, as which it is printed."""
    found = [*given]
    for whole in (x for x in given if x.op == "integer"):
        lows = [(c, low) for c in given for low, x in below_and_above([c]) if x is whole.args[0]]
        lows = [(c, low) for c, low in lows if c.op in ("le", "ge") and low.op == "num"]
        if lows and whole.args[0].op == "var":
            least = max((low for _, low in lows), key=lambda low: low.value)
            found = [x for x in found if x not in dict(lows)]
            found[found.index(whole)] = between(whole.args[0], least)
    return found
