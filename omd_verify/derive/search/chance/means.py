"""The value of a mean, as a polynomial in the means that nothing breaks down further.

An integrand is rewritten by the equations that hold at each outcome, and multiplied out. Each
product of random atoms must be shown to have a finite mean before linearity may speak of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import polynomial as poly
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import constraint
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.polynomial import Monomial, monomial_term
from ....kernel.logic.rules import Theorem
from ....kernel.terms import FALSE, ONE, REAL, TRUE, VECTOR, ZERO, Term, make, num, subterms
from ....prover.work import step
from ...comparisons import sum_equal
from ...library import conditioning
from ...library import expectations as lemmas
from ...library.averages import counting
from ...library.lp_norms import l2_squared
from ...reasons import Assumed, definition
from ...solver.formulas import negation, restate
from ..conditions import nonzero
from ..knowledge import Knowledge
from ..shapes import between, coefficient, defined, gap_of, is_euclidean
from .outcomes import Outcome, Sameness, atomic_conditions
from .steps import (
    T,
    attempted,
    by_first,
    by_monomials,
    cite,
    flipped,
    in_normal_form,
    indicator,
    itself,
    linearly,
    name_of,
    on_the_right,
    outermost,
    required,
    together,
    transported,
)

_MOST_CONDITIONS, _DEEPEST = 6, 5


@dataclass(frozen=True)
class Mean:
    """`theorem` says that the mean of `of`, a term at the outcome, is finite and is `value`."""

    of: Term
    value: Term
    theorem: Theorem


class Law(Outcome):
    """The expectation `law`, with the theorems that it is one and that it lives on `support`."""

    # Each gives the mean of a product of random atoms, or only that it is finite. See moments.py.
    values: Sequence[Callable[[Law, Monomial], Mean | None]] = ()
    bounds: Sequence[Callable[[Law, Monomial], Theorem | None]] = ()

    def __init__(
        self,
        fixed: Knowledge,
        general: Sequence[Theorem],
        about: Sequence[Term],
        axioms: Sequence[Theorem],
        given: tuple[Term, Term] | None = None,
        depth: int = 0,
    ) -> None:
        super().__init__(fixed, general, about, given=given)
        self.law, self.depth = axioms[0].conclusion.args[1], depth
        self.axioms = axioms if given else [axioms[0], cite(fixed, lemmas.everywhere, [self.law])]
        self._found: dict[object, object] = {}
        self._failed: dict[object, int] = {}
        self._open: set[object] = set()
        self._inner: dict[Theorem, Law] = {}
        self._sources: dict[Term, Mean] = {}
        self._progress = 0
        # The integrands that are known to be finite, each with its theorem.
        self.written: dict[Term, Theorem] = {
            self.at(x.conclusion.args[2]): x for x in self.stating("Integrable") if self.owns(x)
        }

    def owns(self, fact: Theorem) -> bool:
        return normal(fact.conclusion.args[1]) is normal(self.law)

    def at(self, variable: Term) -> Term:
        return apply(variable, self.o)

    def over(self, term: Term) -> Term:
        return abstract(self.o, term, "ω")

    def raw(self, term: Term) -> Term:
        return apply(self.law, self.over(term))

    def finiteness(self, term: Term) -> Term:
        return defined("Integrable", self.law, self.over(term))

    def shown_finite(self, term: Term) -> Theorem:
        return restate(required(self.finite(term)), self.finiteness(term))

    def is_mean(self, term: Term) -> bool:
        is_call = term.op == "apply" and term.type == REAL and term.args[-1].type == VECTOR
        return is_call and not term.loose and normal(apply(*term.args[:-1])) is normal(self.law)

    def means_in(self, term: Term) -> list[Term]:
        return list(outermost(term, self.is_mean))

    def speaks(self, term: Term) -> bool:
        """Whether it has a mean under this law, perhaps under a binder."""
        return self.law.variables <= term.variables

    def cite(self, lemma: Assumed, values: Iterable[Term], *premises: Theorem) -> Theorem:
        return cite(self.fixed, lemma, [self.law, *values], *self.axioms, *premises)

    def cite_here(self, lemma: Assumed, values: Iterable[Term], *premises: Theorem) -> Theorem:
        """A lemma about a law and its support."""
        return self.cite(lemma, [self.support, *values], *premises)

    def assuming(self, theorems: Sequence[Theorem], *about: Term) -> Law:
        fixed = self.fixed.fork()
        for theorem in theorems:
            fixed = fixed if self.speaks(theorem.conclusion) else fixed.assuming(theorem.conclusion)
        fixed.branch.names |= {x.value for term in about for x in term.variables}
        required(self.axioms[0] if self.depth < _DEEPEST else None)
        step(3000)
        general = [*self.general, *theorems]
        return Law(fixed, general, about, self.axioms, self.information, self.depth + 1)

    def inside(self, total: Term) -> tuple[Law, Term, Callable[[Theorem], Theorem]]:
        """At one index of a sum: the law, the index, and the way back to all indices."""
        t = self.fixed.unused("t")
        guard = between(t, *total.args[1:])
        inner = self.assuming(
            [rules.assume(guard)], t, apply(total.args[0], t), *self._outer(total)
        )
        return inner, t, lambda theorem: rules.generalise(rules.discharge(theorem, guard), t)

    def _outer(self, total: Term) -> Sequence[Term]:
        is_coordinate = total.args[2] is self.fixed.size
        return self.about if is_coordinate else [x for x in self.about if x.op == "var"]

    def moved(self, term: Term, other: Outcome) -> Term:
        return substitute(term, {self.o: other.o})

    def given(self, fact: Theorem) -> Law:
        """The conditional law of this fact, at the outcome."""
        if fact not in self._inner:
            step(3000)
            values = [*fact.conclusion.args[1:], self.o]
            own = conditioning.conditional_law, conditioning.conditional_support
            axioms = [cite(self.fixed, lemma, values, *self.axioms, fact) for lemma in own]
            given = values[1], self.o
            self._inner[fact] = Law(
                self.point, [*self.general, *self.here], self.about, axioms, given, self.depth + 1
            )
        return self._inner[fact]

    def conditionals(self) -> list[Theorem]:
        """The finer information first, as far as its size shows."""
        facts = filter(self.owns, self.stating("Conditional"))
        return sorted(facts, key=lambda x: -len(x.conclusion.args[2].variables))

    def determined(self, field: Term, term: Term) -> Theorem | None:
        return Sameness(self, field, self.o, self.fixed.unused("ω")).determines(normal(term))

    def remembered(self, key: object, search: Callable[[], T | None]) -> T | None:
        """A search that needs its own result fails. A failure is retried once more is known."""
        if key in self._found:
            return self._found[key]  # type: ignore[return-value]
        if key in self._open or self._failed.get(key) == self._progress:
            return None
        step(150)
        self._open.add(key)
        try:
            found = attempted(search)
        finally:
            self._open.discard(key)
        if found is None:
            self._failed[key] = self._progress
        else:
            self._found[key] = found
            self._progress += isinstance(key, tuple) and key[0] in ("moment", "square")
        return found

    # Means from means

    def whole(self, term: Term, finite: Theorem) -> Mean:
        return Mean(term, self.raw(term), finite)

    def combined(self, parts: Iterable[tuple[Term, Mean]], constant: Term = ZERO) -> Mean:
        total = Mean(constant, constant, self.cite(lemmas.constant, [constant]))
        for c, one in parts:
            values = self.over(total.of), self.over(one.of), c, total.value, one.value
            theorem = self.cite(lemmas.plus, values, total.theorem, one.theorem)
            total = Mean(total.of + c * one.of, normal(total.value + c * one.value), theorem)
        return total

    def carried(self, same: Theorem, mean: Mean) -> Mean:
        """To the left side of an equation that holds at the outcome."""
        left, right = same.conclusion.args
        if normal(left) is normal(right):
            return Mean(left, mean.value, mean.theorem)
        values = self.over(left), self.over(right), mean.value
        theorem = self.cite_here(lemmas.carried, values, self.everywhere(same), mean.theorem)
        return Mean(left, mean.value, theorem)

    def dominated(self, term: Term, bound: Mean, small: Theorem) -> Theorem:
        """That its mean is finite. `small` says that its size is at most the bound."""
        values = self.over(term), self.over(bound.of)
        return self.cite_here(lemmas.dominated, values, bound.theorem, self.everywhere(small))

    def equation(self, mean: Mean) -> Theorem:
        return restate(mean.theorem, make("eq", self.raw(mean.of), mean.value))

    def valued(self, term: Term, finite: Theorem, equation: Theorem) -> Mean:
        """With the value on the right of the equation, worked out."""
        equation = on_the_right(equation, [self.evaluated(equation.conclusion.args[1])])
        both = together(restate(finite, self.finiteness(term)), equation)
        return Mean(term, equation.conclusion.args[1], both)

    def integrated(self, relation: Term) -> Theorem | None:
        """From an inequality at each outcome to that of the means, worked out."""
        sure = self.surely(relation)
        return sure and self.in_the_mean(restate(sure, relation))

    def in_the_mean(self, sure: Theorem) -> Theorem | None:
        mean = self.mean(gap_of(sure.conclusion))
        return self.signed(mean, sure, normal(sure.conclusion).op == "not") if mean else None

    def surely(self, formula: Term) -> Theorem | None:
        """The means inside a relation are worked out first."""
        if formula.op == "eq" or not (constraint(formula) and self.means_in(formula)):
            return super().surely(formula)
        same = self.simplified(formula)
        found = super().surely(same.conclusion.args[1])
        return found and rules.propagate([found, same], formula)

    def faithful(self, term: Term) -> tuple[list[Term], Theorem] | None:
        """Y, a and b for which the term is a Y + b, and that the law is faithful to Y."""
        wanted = by_monomials(term, self.o)
        for fact in filter(self.owns, self.stating("Faithful")):
            y = self.at(fact.conclusion.args[2])
            ratios = (wanted[m] / c for m, c in by_monomials(y, self.o).items() if m in wanted)
            for a in (ONE, -ONE, *ratios):
                if self.o not in (b := normal(term - a * y)).variables:
                    return [self.over(y), a, b], fact
        return None

    def signed(self, mean: Mean, sure: Theorem, is_strict: bool = False) -> Theorem:
        """The mean is positive only if the law is faithful to the term."""
        if is_strict and (found := self.faithful(mean.of)):
            op, (values, fact) = "gt", found
            sign = self.cite_here(
                lemmas.positive, values, fact, mean.theorem, self.everywhere(sure)
            )
        else:
            sure = linearly(self.fixed, make("ge", mean.of, ZERO), sure) if is_strict else sure
            op, values = "ge", [self.over(mean.of)]
            sign = self.cite_here(lemmas.nonnegative, values, mean.theorem, self.everywhere(sure))
        return transported(lambda x: make(op, x, ZERO), self.equation(mean), sign)

    # Working out

    def mean(self, term: Term) -> Mean | None:
        def search() -> Mean | None:
            same = self.canonical(term)
            found = self._of_polynomial(same.conclusion.args[1])
            return found and self.carried(same, found)

        found = self.remembered(("mean", normal(term)), search)
        return found and Mean(term, found.value, found.theorem)

    def finite(self, term: Term) -> Theorem | None:
        if theorem := next((y for x, y in self.written.items() if normal(x) is normal(term)), None):
            return theorem
        return mean.theorem if (mean := self.mean(term)) else None

    def _of_polynomial(self, term: Term) -> Mean | None:
        """Products whose means may be infinite are kept together, as a hypothesis has them."""
        parts = list[tuple[Term, Mean]]()
        unused = sorted(
            self.written, key=lambda x: -max(map(len, by_monomials(x, self.o)), default=0)
        )
        while lacking := [m for m in by_monomials(term, self.o) if m and not self.moment(m)]:
            for source in unused:
                one = self.listed(source)
                if one and (
                    c := _ratio(by_monomials(term, self.o), by_monomials(one.of, self.o), lacking)
                ):
                    parts.append((c, self.stated(one) or one))
                    term = normal(term - c * one.of)
                    unused.remove(source)
                    break
            else:
                return None
        coefficients = by_monomials(term, self.o)
        constant = coefficients.pop((), ZERO)
        parts += [(c, required(self.moment(m))) for m, c in coefficients.items()]
        if constant is ZERO and [c for c, _ in parts] == [ONE]:
            return parts[0][1]
        return self.combined(parts, constant)

    def listed(self, source: Term) -> Mean | None:
        """A written integrand in its canonical form, with no value."""

        def search() -> Mean:
            back = flipped(self.canonical(source))
            found = self.carried(back, self.whole(source, self.written[source]))
            self._sources[found.of] = found
            return self.whole(found.of, found.theorem)

        return self.remembered(("listed", source), search)

    def stated(self, one: Mean) -> Mean | None:
        """A listed mean, with the value that a hypothesis gives it."""
        source = self._sources[one.of]
        for equation in self.equations:
            if normal(equation.conclusion.args[0]) is normal(source.value):
                return self.valued(
                    one.of, one.theorem, on_the_right(self.equation(source), [equation])
                )
        return None

    @cached_property
    def hypotheses(self) -> list[Theorem]:
        """The relations between means."""
        found = [x for x in self.facts if constraint(x.conclusion) and self.speaks(x.conclusion)]
        equations = (x for x in self.facts if x.conclusion.op == "eq" and self.speaks(x.conclusion))
        for fact in (x for x in equations if x.conclusion.args[0].type == VECTOR):
            for i in self.coordinates:
                each = make("eq", *(apply(side, i) for side in fact.conclusion.args))
                one = rules.specialise(restate(fact, make("forall", abstract(i, each))), i)
                centres = [x for part in subterms(each) for x in self._centred(part)]
                found.append(self.rewritten(restate(one, each), centres))
        return found

    @cached_property
    def coordinates(self) -> list[Term]:
        indices = (x for x in self.about if x.op == "var")
        return [i for i in indices if self.fixed.evident(between(i, ONE, self.fixed.size))]

    @cached_property
    def equations(self) -> list[Theorem]:
        """Those that give a mean, which is on the left."""
        found = []
        for fact in (x for x in self.hypotheses if x.conclusion.op == "eq"):
            for left, right in (fact.conclusion.args, fact.conclusion.args[::-1]):
                if self.is_mean(left) and normal(left) not in subterms(normal(right)):
                    found.append(restate(fact, make("eq", left, right)))
                    break
        return found

    def moment(self, monomial: Monomial) -> Mean | None:
        def search() -> Mean | None:
            if mean := by_first(self.values, self, monomial):
                return mean
            return self.whole(monomial_term(monomial), required(self.bounded(monomial)))

        return self.remembered(("moment", monomial), search)

    def bounded(self, monomial: Monomial) -> Theorem | None:
        """That its mean is finite."""
        return self.remembered(("bounded", monomial), lambda: by_first(self.bounds, self, monomial))

    def canonical(self, term: Term) -> Theorem:
        """An equation at the outcome, with the term on its left."""
        same = itself(term)
        for _ in range(2):
            self.freeze(same.conclusion.args[1])
            same = on_the_right(same, self.point.equations)
        same = on_the_right(same, [self.evaluated(same.conclusion.args[1])])
        for equations in (self._exponentials, self._by_values):
            while more := next(equations(same.conclusion.args[1]), None):
                same = in_normal_form(on_the_right(same, [more]))
        return same

    def _exponentials(self, term: Term) -> Iterator[Theorem]:
        for atom in (a for m in expand(term) for a in m if a.op == "exp"):
            if len(parts := by_monomials(atom.args[0], self.o)) > 1:
                first = next(c * monomial_term(m) for m, c in parts.items() if m)
                split = cite(self.fixed, lemmas.exp_of_sum, [first, atom.args[0] - first])
                yield restate(split, make("eq", atom, split.conclusion.args[1]))

    def _by_values(self, term: Term) -> Iterator[Theorem]:
        """A function of indicators, or of variables with two values, is linear in each."""
        new = term
        tests = [x for x in atomic_conditions(term) if self.o in x.variables]
        pairs = [(x, ends) for x in subterms(term) if not x.loose and (ends := self.two_values(x))]
        if len(tests) + len(pairs) > _MOST_CONDITIONS:
            return
        for x, (a, b) in pairs:
            at_a, at_b = (substitute(new, {x: value}) for value in (a, b))
            new = normal((at_a * (b - x) + at_b * (x - a)) / (b - a))
        for test in (x for x in tests if x in subterms(new)):
            yes, no = (substitute(new, {test: value}) for value in (TRUE, FALSE))
            is_sure = self.point.evident(negation(test)) or (
                test.op == "eq" and nonzero(self.point, gap_of(test))
            )
            new = normal(no if is_sure else no + indicator(test) * (yes - no))
        if normal(new) is not term and (same := self.surely(make("eq", term, new))):
            yield restate(same, make("eq", term, new))

    def evaluated(self, term: Term) -> Theorem:
        """An equation with the term on its left, and each mean worked out on its right."""
        same = in_normal_form(itself(term))
        squared = (x for m in expand(term) for x in m if is_euclidean(x) and m.count(x) > 1)
        for norm in dict.fromkeys(squared):
            parts, even = expand(same.conclusion.args[1]), ZERO
            for k in {m.count(norm) for m in parts}:
                power = (norm**2) ** (k // 2) * (norm if k % 2 else ONE)
                even += coefficient(parts, norm, k) * power
            square = cite(self.fixed, l2_squared, norm.args[1::2])
            same = in_normal_form(on_the_right(restate(same, make("eq", term, even)), [square]))
        means = list(outermost(same.conclusion.args[1], self._is_open))
        return in_normal_form(on_the_right(same, filter(None, map(self._value, means))))

    def _is_open(self, term: Term) -> bool:
        if term.op == "sum":
            return self.o not in term.variables and (
                self.speaks(term) or term.args[0].args[:1] == (ONE,)
            )
        return self.is_mean(term) or (
            term.type == REAL and name_of(term) == "centre" and self.speaks(term)
        )

    def _centred(self, term: Term) -> list[Theorem]:
        """A coordinate of a mean is the mean of that coordinate."""
        if name_of(term) != "centre" or term.type != REAL or term.loose:
            return []
        return [rules.specialise(definition("centre").theorem, *term.args[1:])]

    def _value(self, term: Term) -> Theorem | None:
        if term.op == "sum":
            return self.remembered(("sum", term), lambda: self._of_sum(term))
        same = on_the_right(itself(term), self._centred(term))
        inner = same.conclusion.args[1]
        mean = self.is_mean(inner) and self.mean(self.at(inner.args[-1]))
        if not mean:
            return None
        return on_the_right(same, [restate(mean.theorem, make("eq", inner, mean.value))])

    def _of_sum(self, total: Term) -> Theorem:
        if not self.speaks(total):
            counted = cite(self.fixed, counting, total.args[1:])
            return restate(counted, make("eq", total, counted.conclusion.args[1]))
        inner, t, back = self.inside(total)
        each = inner.evaluated(apply(total.args[0], t))
        values = [*total.args[1:], total.args[0], abstract(t, each.conclusion.args[1], "t")]
        same = in_normal_form(cite(self.fixed, sum_equal, values, back(each)))
        sums = (x for x in outermost(same.conclusion.args[1], self._is_open) if not self.speaks(x))
        return on_the_right(same, filter(None, map(self._value, sums)))

    def rewritten(self, theorem: Theorem, equations: Sequence[Theorem] | None = None) -> Theorem:
        """A relation with its means worked out, or with these equations used."""
        same = self.simplified(theorem.conclusion, equations)
        return rules.propagate([theorem, same], same.conclusion.args[1])

    def simplified(self, relation: Term, equations: Sequence[Theorem] | None = None) -> Theorem:
        """That it is the same as the relation with its means worked out."""
        if equations is None:
            sides = relation.args[0].args if relation.op == "not" else relation.args
            equations = [
                self.evaluated(side)
                for side in sorted(sides, key=lambda x: -x.depth)
                if self.speaks(side) or side.args
            ]
            return _side_by_side(relation, equations)
        return on_the_right(itself(relation), equations)


def _side_by_side(relation: Term, equations: Sequence[Theorem]) -> Theorem:
    """Each equation is for one whole side."""
    core = relation.args[0] if relation.op == "not" else relation
    sides, same = list(core.args), itself(relation)
    for equation in equations:
        old, new = equation.conclusion.args
        place = core.args.index(old)

        def changed(side: Term, place: int = place) -> Term:
            new = make(core.op, *sides[:place], side, *sides[place + 1 :])
            return make("eq", relation, new if core is relation else make("not", new))

        same, sides[place] = transported(changed, equation, same), new
    return same


def _ratio(
    wanted: dict[Monomial, Term], own: dict[Monomial, Term], lacking: Sequence[Monomial]
) -> Term | None:
    """The multiple of `own` that cancels a lacking product."""
    for monomial in (m for m in lacking if m in own):
        top, bottom = wanted[monomial], own[monomial]
        scale = num(poly.leading(expand(top)) / poly.leading(expand(bottom)))
        if bottom.op == "num" or normal(top - scale * bottom) is ZERO:
            return normal(top / bottom) if bottom.op == "num" else scale
    return None
