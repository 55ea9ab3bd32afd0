"""Rewriting sums and products: without their last terms, and with each defined entry written out.

In an induction step, the horizon is `following(n)`. Every limit that has it is taken back to n,
also under a binder, so that the step's goal is about the sums of its hypothesis.
"""

from ....kernel.binders import abstract, apply, rebuild, substitute
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, ZERO, Term, make, num, subterms, var
from ....prover.work import step
from ...comparisons import sum_equal
from ...library.averages import counting
from ...library.products import prod_empty, prod_equal, prod_last
from ...library.reindexing import first_term, sum_split
from ...solver.formulas import detached, restate, universal
from ..shapes import difference
from .leaves import leaf
from .scene import Scene, atoms, for_each, is_entry, is_total, like, parts

_MOST_WRITTEN, _MOST_STEPS = 40, 400
_MINUS_ONE, _HOLE = num(-1), var("#hole")


def following(n: Term) -> Term:
    """n + 1, as no author writes it."""
    return n - _MINUS_ONE


class Unfolding:
    def __init__(self, scene: Scene, n: Term | None = None, is_inside: bool = False) -> None:
        self.scene, self.n, self.is_inside = scene, n, is_inside
        self._settled: set[Term] = set()

    def formula(self, formula: Term) -> tuple[Term, list[Theorem]]:
        """What it becomes, and the steps by which the two are equivalent."""
        steps = []
        for _ in range(_MOST_STEPS):
            candidates = [*atoms(formula), *self._powers(formula)]
            for atom in (x for x in candidates if x not in self._settled):
                step(150)
                if equation := self._equation(atom):
                    steps.append(replacing(formula, equation))
                    formula = steps[-1].conclusion.args[1]
                    break
                self._settled.add(atom)
            else:
                break
        return formula, steps

    def value(self, term: Term) -> Theorem | None:
        """That it equals what it becomes, if it changes."""
        left = self.scene.fork().declare("#value")
        after, steps = self.formula(before := make("eq", left, term))
        if not steps:
            return None
        implication = rules.propagate(steps, make("implies", before, after))
        instance = rules.specialise(rules.generalise(implication, left), term)
        return restate(instance, make("eq", term, after.args[1]))

    def _back(self, term: Term) -> Term:
        return substitute(term, {following(self.n): self.n}) if self.n else term

    def _powers(self, formula: Term) -> list[Term]:
        found = subterms(formula) if self.is_inside and self.n else ()
        return [x for x in found if x.op in ("pow", "exp") and not x.loose]

    def _equation(self, atom: Term) -> Theorem | None:
        if is_total(atom):
            return self._plain(atom) or self._shorter(atom) or self._termwise(atom)
        if atom.op in ("pow", "exp"):
            return self._power(atom)
        return self._defined(atom) if is_entry(atom) else None

    def _plain(self, total: Term) -> Theorem | None:
        """A product without the test that keeps its factor defined, a count, or a multiple."""
        function, low, high = parts(total)
        inner, t, guard = self.scene.within(total)
        value = apply(function, t)
        if total.op == "sum" and t not in value.variables:
            count = self.scene.cite(counting, low, high)
            return self._scaled(total, count, value) if count else None
        outside, inside = _separated(value, t) if total.op == "sum" else (ONE, value)
        if outside.variables and not any(map(is_entry, atoms(value))):
            same = leaf(inner, make("eq", value, outside * inside), 0.2)
            found = same and self._by_terms(total, t, guard, same)
            rest = like(total, abstract(t, inside, function.value), low, high)
            return found and restate(found, make("eq", total, outside * rest))
        if not (same := without_test(inner, value)):
            return None
        return self._by_terms(total, t, guard, same)

    def _scaled(self, total: Term, count: Theorem, value: Term) -> Theorem:
        ones, number = count.conclusion.args
        hole = self.scene.fork().declare("#count")
        context = abstract(hole, make("eq", total, hole * value))
        premises = [rules.axiom("congruence", context, ones, number), count]
        return rules.propagate(premises, make("eq", total, normal(number) * value))

    def _by_terms(self, total: Term, t: Term, guard: Term, same: Theorem) -> Theorem | None:
        function, low, high = parts(total)
        other = abstract(t, same.conclusion.args[1], function.value or "t")
        each = [for_each(same, t, guard)]
        if total.op == "sum":
            found = self.scene.cite(sum_equal, low, high, function, other, using=each)
        else:
            found = self.scene.cite(prod_equal, function, low, high, other, using=each)
        return found and restate(found, make("eq", total, like(total, other, low, high)))

    def _shorter(self, total: Term) -> Theorem | None:
        function, low, high = parts(total)
        length = difference(high, low)
        if (length is None or length < 0) and (empty := self.scene.evident(make("lt", high, low))):
            if total.op != "sum":
                return self.scene.cite(prod_empty, function, low, high, using=[empty])
            axiom = rules.axiom("sum_empty", function, low, high)
            return rules.propagate([axiom, empty], axiom.conclusion.args[1])
        if length is not None and length < _MOST_WRITTEN:
            return self._without_last(total, normal(high - 1))
        if extra := difference(high, target := self._back(high)):
            return self._without_last(total, target) if extra == 1 else self._cut(total, target)
        if total.op == "sum" and difference(low, target := self._back(low)) == 1:
            longer = self.scene.cite(first_term, function, target, high)
            rest = like(total, function, target, high) - apply(function, target)
            return longer and restate(longer, make("eq", total, rest))
        return None

    def _without_last(self, total: Term, end: Term) -> Theorem | None:
        function, low, high = parts(total)
        rest, last = like(total, function, low, end), apply(function, high)
        if total.op != "sum":
            found = self.scene.cite(prod_last, function, low, high)
            return found and restate(found, make("eq", total, rest * last))
        axiom = rules.axiom("sum_last", function, low, high)
        met = self.scene.evident(axiom.conclusion.args[0])
        return met and rules.propagate([axiom, met], make("eq", total, rest + last))

    def _cut(self, total: Term, end: Term) -> Theorem | None:
        """The terms after `end` become a sum of their own."""
        function, low, high = parts(total)
        found = total.op == "sum" and self.scene.cite(sum_split, function, low, end, normal(high))
        return restate(found, make("eq", total, found.conclusion.args[1])) if found else None

    def _termwise(self, total: Term) -> Theorem | None:
        inner, t, guard = self.scene.within(total)
        same = Unfolding(inner, self.n, is_inside=True).value(apply(parts(total)[0], t))
        return same and self._by_terms(total, t, guard, same)

    def _power(self, power: Term) -> Theorem | None:
        """The factor by which q^(n + 1 - t) differs from q^(n - t) comes out of its sum."""
        *base, exponent = power.args
        if (earlier := self._back(exponent)) is exponent:
            return None
        more = normal(exponent - earlier)
        factor = base[0] if more is ONE and base else make(power.op, *base, more)
        return leaf(self.scene, make("eq", power, make(power.op, *base, earlier) * factor), 0.1)

    def _defined(self, entry: Term) -> Theorem | None:
        for rule in (x for x in self.scene.facts if x.conclusion.op == "forall"):
            general = universal(rule)
            body = general.parts[1]
            if body.op != "eq" or body.args[0].args != (entry.args[0], *general.variables):
                continue
            if entry.args[0] not in body.args[1].variables and body.args[0].type == REAL:
                found = detached(general.at(entry.args[1:]), self.scene.evident)
                if found.conclusion.op == "eq":
                    return found
        return None


def _separated(term: Term, t: Term) -> tuple[Term, Term]:
    """A factor that has no t, and the rest. Their product is the term if both are positive."""
    if t not in term.variables:
        return term, ONE
    if term.op in ("mul", "div"):
        pairs = zip(*(_separated(x, t) for x in term.args), strict=True)
        first, second = (a if b is ONE else make(term.op, a, b) for a, b in pairs)
        return first, second
    if term.op in ("sqrt", "pow") and all(t not in x.variables for x in term.args[1:]):
        first, second = (rebuild(term, [x, *term.args[1:]]) for x in _separated(term.args[0], t))
        return (first, second) if _separated(term.args[0], t)[0].variables else (ONE, term)
    return ONE, term


def without_test(scene: Scene, value: Term) -> Theorem | None:
    """That `if` a test which evidently holds, it is its first branch."""
    if value.op != "if" or not (met := scene.evident(value.args[0])):
        return None
    (test, yes, no), indicator = value.args, make("if", value.args[0], ONE, ZERO)
    is_one = rules.propagate([rules.axiom("indicator", test), met], make("eq", indicator, ONE))
    context = abstract(_HOLE, make("eq", value, no + _HOLE * (yes - no)))
    premises = [rules.axiom("congruence", context, indicator, ONE), is_one]
    return rules.propagate(premises, make("eq", value, yes))


def replacing(formula: Term, equation: Theorem) -> Theorem:
    """The formula iff itself with the equation's right side where its left is written."""
    old, new = equation.conclusion.args
    hole = var("#hole", old.type)
    context = abstract(hole, substitute(formula, {old: hole}))
    premises = [rules.axiom("congruence", context, old, new), equation]
    return rules.propagate(premises, make("eq", formula, apply(context, new)))
