"""Bounds on moment generating functions, and Chernoff's method."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import constraint
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.polynomial import monomial_term
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, ZERO, Term, make, subterms, var
from ...constructions import exists_by
from ...library import concentration as lemmas
from ...library import expectations
from ...solver.formulas import restate
from ..conditions import shown
from ..instances import met
from ..knowledge import Line
from ..shapes import coefficient, factors, gap_of
from .means import Law
from .moments import chosen_round
from .outcomes import unfolded
from .steps import (
    attempted,
    by_first,
    by_monomials,
    cancelled,
    cite,
    flipped,
    indicator,
    itself,
    linearly,
    name_of,
    on_the_right,
    part_of,
    required,
    transported,
)

# Of a term: it less a constant, bounds on that and on its second moment, and the latter's theorem.
Spread = Callable[[Law, Term], tuple[Term, Term, Term, Theorem]]


class Bound(NamedTuple):
    """`theorem` says that the mean of the exponential is finite, and at most exp(`exponent`)."""

    exponent: Term
    theorem: Theorem


def _below(law: Law, term: Term, exponent: Term) -> Term:
    raised = make("exp", term)
    return make("and", law.finiteness(raised), make("le", law.raw(raised), make("exp", exponent)))


def _exponent(theorem: Theorem) -> Term:
    return theorem.conclusion.args[1].args[1].args[0]


def _evaluated(law: Law, term: Term, theorem: Theorem) -> Bound:
    same = law.evaluated(_exponent(theorem))
    return Bound(same.conclusion.args[1], transported(partial(_below, law, term), same, theorem))


class Generating:
    """Bounds the mean of exp(scale * term). With a `spread`, as Bernstein does."""

    def __init__(self, scale: Term, spread: Spread | None = None) -> None:
        self.scale, self.spread = scale, spread

    def bound(self, law: Law, term: Term) -> Bound | None:
        return attempted(lambda: self._bound(law, term))

    def _bound(self, law: Law, term: Term) -> Bound | None:
        same = law.canonical(term)
        new = same.conclusion.args[1]
        rules_ = (self._stated, self._of_sum, self._of_parts, self._of_size, self._of_bounded)
        if not (bound := by_first(rules_, law, new)) or normal(term) is normal(new):
            return bound
        raised = on_the_right(itself(make("exp", self.scale * term)), [same])
        values = [*map(law.over, raised.conclusion.args)]
        alike = law.cite_here(expectations.alike, values, law.everywhere(raised))
        same, limit = flipped(part_of(alike, 0)), make("exp", bound.exponent)
        small = transported(lambda x: make("le", x, limit), same, bound.theorem)
        goal = _below(law, self.scale * term, bound.exponent)
        return Bound(bound.exponent, rules.propagate([alike, small, bound.theorem], goal))

    def _shifted(self, law: Law, term: Term, theorem: Theorem) -> Bound | None:
        """From an exponent that differs by what is not random."""
        own = law.at(theorem.conclusion.args[0].args[2]).args[0]
        if law.o in (shift := normal(self.scale * term - own)).variables:
            return None
        if shift is not ZERO:
            theorem = law.cite(lemmas.shifted, [law.over(own), _exponent(theorem), shift], theorem)
        found = _evaluated(law, self.scale * term, theorem)
        if self.scale.op != "var" or not law.means_in(found.exponent):
            return found
        larger, rows = _raised(law, found.exponent)  # a scale is yet to be chosen by it
        order = linearly(law.fixed, make("le", found.exponent, larger), *rows)
        values = law.over(self.scale * term), found.exponent, larger
        return Bound(larger, law.cite(lemmas.weaker, values, found.theorem, order))

    def _stated(self, law: Law, term: Term) -> Bound | None:
        wanted = by_monomials(self.scale * term, law.o)
        for fact in (
            x for x in (*law.stating("SubGaussian"), *law.stating("Gaussian")) if law.owns(x)
        ):
            x = law.at(fact.conclusion.args[2])
            ((first, c), *_) = ((m, c) for m, c in by_monomials(x, law.o).items() if m)
            if first not in wanted:
                continue
            if name_of(fact.conclusion) == "SubGaussian":
                finite, each = unfolded(fact)
                law.written.setdefault(x, finite)
                theorem = rules.specialise(each, normal(wanted[first] / c))
            else:
                mean = required(law.mean(raised := make("exp", normal(wanted[first] / c) * x)))
                known = law.fixed.fork()
                known.learn(law.equation(mean))
                small = required(known.evident(make("le", law.raw(raised), mean.value)))
                theorem = rules.propagate(
                    [mean.theorem, small], _below(law, *raised.args, *mean.value.args)
                )
            if found := self._shifted(law, term, theorem):
                return found
        theorems = [*law.facts, *(y for c in wanted.values() for y in _at_scale(law, c))]
        for formula in (x.conclusion for x in theorems):
            if formula.op == "le" and law.is_mean(formula.args[0]):
                raised, limit = law.at(formula.args[0].args[-1]), formula.args[1]
                if raised.op == limit.op == "exp":
                    goal = _below(law, raised.args[0], limit.args[0])
                    both = attempted(rules.propagate, theorems, goal)
                    if both and (found := self._shifted(law, term, both)):
                        return found
        return None

    def _of_sum(self, law: Law, term: Term) -> Bound | None:
        if not (found := summed(law, term)):
            return None
        inner, t, back = law.inside(found)
        summand, low, high = law.moved(found, inner).args
        before, last = self.scale * make("sum", summand, low, t - 1), apply(summand, t)
        k = inner.fixed.declare("k")
        earlier = Bound(k, rules.assume(_below(inner, before, k)))
        step = required(self._step(inner, before, earlier, last))
        each = rules.generalise(rules.discharge(step.theorem, earlier.theorem.conclusion), k)
        values = (
            low,
            high,
            abstract(t, inner.over(self.scale * last)),
            abstract(t, normal(step.exponent - k), "t"),
        )
        return self._shifted(law, term, law.cite(lemmas.chain, values, back(each)))

    def _step(self, law: Law, before: Term, earlier: Bound, last: Term) -> Bound | None:
        """Add a term that is independent of what came before, or bounded given that."""
        u, v = law.over(before), law.over(self.scale * last)
        for fact in filter(law.owns, law.stating("Independent")):
            fields = fact.conclusion.args[2:]
            late = law.determined(fields[1], self.scale * last)
            if (
                late
                and (early := law.determined(fields[0], before))
                and (own := self.bound(law, last))
            ):
                values = *fields, u, v, earlier.exponent, own.exponent
                premises = [fact, early, late, earlier.theorem, own.theorem]
                theorem = law.cite(lemmas.independent_step, values, *premises)
                return Bound(_exponent(theorem), theorem)
        for fact in law.conditionals():
            inner = law.given(fact)
            early = law.determined(fact.conclusion.args[2], before)
            if early and (own := self.bound(inner, law.moved(last, inner))):
                values = *fact.conclusion.args[2:], u, v, earlier.exponent, own.exponent
                premises = [fact, early, earlier.theorem, rules.generalise(own.theorem, law.o)]
                theorem = law.cite(lemmas.conditional_step, values, *premises)
                return Bound(_exponent(theorem), theorem)
        return None

    def _of_parts(self, law: Law, term: Term) -> Bound | None:
        parts = [c * monomial_term(m) for m, c in by_monomials(term, law.o).items() if m]
        for last in parts if 1 < len(parts) < 5 else ():
            earlier = self.bound(law, term - last)
            if earlier and (found := self._step(law, self.scale * (term - last), earlier, last)):
                return found
        if len(parts) != 2:
            return None
        halves = [required(self.bound(law, 2 * x)) for x in (parts[0], term - parts[0])]
        values = [law.over(2 * self.scale * x) for x in (parts[0], term - parts[0])]
        values += [x.exponent for x in halves]
        theorem = law.cite(lemmas.dependent_step, values, *(x.theorem for x in halves))
        return Bound(normal(_exponent(theorem)), theorem)

    def _of_size(self, law: Law, term: Term) -> Bound | None:
        if term.op not in ("abs", "max"):
            return None
        sides = term.args if term.op == "max" else (term.args[0], -term.args[0])
        up, down = (required(self.bound(law, x)) for x in sides)
        u, v, w = (self.scale * x for x in (*sides, term))
        either = rules.generalise(
            required(law.surely(make("or", make("le", w, u), make("le", w, v)))), law.o
        )
        values = *map(law.over, (u, v, w)), up.exponent
        theorem = law.cite(lemmas.larger_of_two, values, up.theorem, down.theorem, either)
        return Bound(normal(_exponent(theorem)), theorem)

    def _of_bounded(self, law: Law, term: Term) -> Bound | None:
        if self.spread:
            x, limit, variance, small = self.spread(law, term)
            above = rules.generalise(required(law.surely(make("le", x, limit))), law.o)
            moments = [required(law.finite(y)) for y in (x, x * x)]
            values = law.over(x), self.scale, limit, variance
            return self._shifted(
                law, term, law.cite(lemmas.bernstein, values, above, small, *moments)
            )
        if len(parts := [pair for pair in by_monomials(term, law.o).items() if pair[0]]) != 1:
            return None
        ((monomial, c),) = parts
        x = monomial_term(monomial)
        low, high = map(required, law.ends(x))
        within = required(law.surely(make("and", make("le", low, x), make("le", x, high))))
        values = law.over(x), low, high, self.scale * c
        return self._shifted(
            law, term, law.cite(lemmas.hoeffding, values, rules.generalise(within, law.o))
        )


def summed(law: Law, term: Term) -> Term | None:
    """Its random part, as one sum over rounds."""
    parts = [(m, c) for m, c in by_monomials(term, law.o).items() if m]
    if not parts or any(m[1:] or m[0].op != "sum" or factors(m[0]) for m, _ in parts):
        return None
    t, limits = var("#round"), {m[0].args[1:] for m, _ in parts}
    each = sum((c * apply(m[0].args[0], t) for m, c in parts), ZERO)
    return None if len(limits) > 1 else make("sum", abstract(t, each, "t"), *limits.pop())


def _at_scale(law: Law, scale: Term) -> Iterator[Theorem]:
    """The hypotheses on every real, at this one."""
    for fact in law.facts:
        formula = fact.conclusion
        if formula.op == "forall" and formula.args[0].type[0] == REAL and law.speaks(formula):
            one = rules.specialise(fact, scale)
            if one.conclusion.op != "implies":
                yield one
            elif guard := met(law.fixed, one.conclusion.args[0]):
                yield rules.propagate([one, guard], one.conclusion.args[1])


def by_range(law: Law, term: Term) -> tuple[Term, Term, Term, Theorem]:
    """As in Chernoff's bounds relative to the mean: it is not centred, and its square lies below
    its chord.
    """
    x = normal(term - by_monomials(term, law.o).get((), ZERO))
    low, high = law.ends(x)
    if not (low and high):
        return _of_square(law, x)
    second, chord = required(law.mean(x * x)), (low + high) * x - low * high
    row, limit = required(law.integrated(make("le", x * x, chord))), required(law.mean(chord)).value
    small = linearly(law.fixed, make("le", law.raw(x * x), limit), second.theorem, row)
    return x, high, limit, small


def by_variance(law: Law, term: Term) -> tuple[Term, Term, Term, Theorem]:
    return _of_square(law, normal(term - required(law.mean(term)).value))


def _of_square(law: Law, x: Term) -> tuple[Term, Term, Term, Theorem]:
    limit, second = required(law.ends(x)[1]), required(law.mean(x * x))
    variance, rows = _raised(law, second.value)
    small = linearly(law.fixed, make("le", law.raw(x * x), variance), second.theorem, *rows)
    return x, limit, variance, small


def _raised(law: Law, term: Term) -> tuple[Term, list[Theorem]]:
    """With a mean replaced by a bound that makes the term larger, and the hypotheses for that."""
    rows, term = [*map(law.rewritten, law.hypotheses)], normal(term)
    for mean, row in product(law.means_in(term), rows):
        gap = gap_of(row.conclusion)
        own, wanted = (coefficient(expand(y), mean, 1) for y in (gap, term))
        is_bound = own.op == "num" and own is not ZERO and row.conclusion.op != "eq"
        if is_bound and met(law.fixed, make("le", wanted / own, ZERO)):
            term = normal(term - wanted / own * gap)
    return term, rows


def _limit_and_variance(law: Law, term: Term, spread: Spread) -> tuple[Term, Term]:
    """Of each term of a sum, and of the whole."""
    total, inner = summed(law, term), law
    if total:
        inner, t, _ = law.inside(total)
        term = law.moved(apply(total.args[0], t), inner)
    for fact in inner.conditionals() if not inner.stating("Independent") else ():
        inner, term = inner.given(fact), inner.moved(term, inner.given(fact))
    _, limit, variance, _ = spread(inner, term)
    if total:
        variance = law.evaluated(
            make("sum", abstract(t, variance, "t"), *total.args[1:])
        ).conclusion.args[1]
    return limit, variance


def _sides(law: Law, event: Term) -> list[Term]:
    """Terms of which one is at least 0 in the event."""
    if not constraint(event) or event.op == "eq":
        return []
    gap = law.canonical(gap_of(event)).conclusion.args[1]
    sizes = [m[0] for m in by_monomials(gap, law.o) if len(m) == 1 and m[0].op == "abs"]
    if not sizes:
        return [gap]
    return [normal(substitute(gap, {sizes[0]: x})) for x in (sizes[0].args[0], -sizes[0].args[0])]


def _chernoff(law: Law, gap: Term, spread: Spread | None) -> Theorem:
    """A bound on the chance that the gap is at least 0, at the best scale."""
    c = law.fixed.unused("c")
    if spread:
        limit, variance = _limit_and_variance(law, gap, spread)
        excess = -required(law.mean(gap)).value
        width = variance + limit * excess / 3
        best, exponent = cancelled(law.fixed, excess / width, -(excess**2) / (2 * width))
        theorem = required(Generating(best, spread).bound(law, gap)).theorem
    else:
        signed = law.assuming([rules.assume(sign := make("ge", c, ZERO))], c, *law.about)
        bound = required(Generating(c).bound(signed, law.moved(gap, signed)))
        slope, curve = (coefficient(expand(bound.exponent), c, k) for k in (1, 2))
        best, exponent = cancelled(law.fixed, -slope / (2 * curve), -(slope**2) / (4 * curve))
        one = rules.specialise(rules.generalise(rules.discharge(bound.theorem, sign), c), best)
        theorem = rules.propagate(
            [one, _shown(law, one.conclusion.args[0])], one.conclusion.args[1]
        )
    u, event = law.over(best * gap), make("ge", gap, ZERO)
    order = _shown(law, make("le", _exponent(theorem), exponent))
    theorem = law.cite(lemmas.weaker, [u, _exponent(theorem), exponent], theorem, order)
    inside = cite(law.fixed, lemmas.scaled_sign, [best, gap], _shown(law, make("ge", best, ZERO)))
    values = law.over(event), u, exponent
    return law.cite(lemmas.chernoff, values, theorem, rules.generalise(inside, law.o))


def _shown(law: Law, formula: Term) -> Theorem:
    return required(met(law.fixed, formula) or shown(law.fixed, formula, seconds=1))


def tail_rows(law: Law, integrands: Sequence[Term], spread: Spread | None = None) -> Iterator[Line]:
    says = "Bernstein's inequality" if spread else "Chernoff's bound at the best scale"
    for term in integrands:
        if term.op == "if" and (gaps := _sides(law, term.args[0])):
            bounds = [attempted(_chernoff, law, gap, spread) for gap in gaps]
            parts = sum((indicator(make("ge", gap, ZERO)) for gap in gaps), ZERO)
            if all(bounds) and (union := law.integrated(make("le", term, parts))):
                rows = [law.rewritten(required(x)) for x in bounds]
                total = sum((required(x).conclusion.args[1] for x in bounds), ZERO)
                goal = make("le", required(law.mean(term)).value, total)
                yield Line(linearly(law.fixed, goal, union, *rows), says)
        elif (
            term.op == "exp" and not spread and (bound := Generating(ONE).bound(law, term.args[0]))
        ):
            law.written.setdefault(term, bound.theorem)
            yield Line(law.rewritten(part_of(bound.theorem, 1)), "the moment generating function")
        elif not spread and (term.op == "max" or chosen_round(law, term)):
            yield from _maximal(law, term)


def _maximal(law: Law, term: Term) -> Iterator[Line]:
    """At the best scale, or at one that a hypothesis has."""
    c = law.fixed.unused("c")
    signed = law.assuming([rules.assume(sign := make("ge", c, ZERO))], c, *law.about)
    if small := attempted(_below_logarithm, signed, law.moved(term, signed), c):
        gap = expand(gap_of(small.conclusion))
        limit, slope, curve = (coefficient(gap, c, n) for n in range(3))
        every = rules.generalise(rules.discharge(small, sign), c)
        found = [attempted(cite, law.fixed, lemmas.best_scale, [-slope, 2 * curve, limit], every)]
    else:
        parts = subterms(*(x.conclusion for x in law.general))
        scales = {x for y in parts if y.op == "exp" for x in y.variables if x.type == REAL}
        found = [attempted(_below_logarithm, law, term, x) for x in sorted(scales, key=str)]
    yield from (Line(law.rewritten(x), "the maximal inequality") for x in found if x)


def _below_logarithm(law: Law, term: Term, c: Term) -> Theorem:
    """c times its mean is at most the logarithm of a sum of generating functions."""
    t = var("#round")
    alone = ONE, make("sum", abstract(t, term), ONE, ONE), itself(ONE)
    k, total, within = chosen_round(law, term) or alone
    inner, t, back = law.inside(total)
    each = law.moved(apply(total.args[0], t), inner)
    bound = required(Generating(c).bound(inner, each))
    terms = abstract(t, inner.over(c * each))
    values = [*total.args[1:], terms, law.over(c * term), bound.exponent]
    rule = rules.specialise(lemmas.maximal.theorem, law.law, *values).conclusion
    some = next(x for x in subterms(rule) if x.op == "forall" and x.args[0].args[0].op == "exists")
    there = apply(some.args[0], law.o)
    witness = rules.generalise(exists_by(there, k, restate(within, apply(there.args[0], k))), law.o)
    premises = back(bound.theorem), witness, law.shown_finite(c * term)
    return law.rewritten(law.cite(lemmas.maximal, values, *premises))
