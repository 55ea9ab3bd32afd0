"""Claims about a whole run of a stochastic method, from one step in the mean."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from typing import NamedTuple

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.polynomial import to_term
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, VECTOR, ZERO, Term, make, num, subterms, var
from ...library import expectations as lemmas
from ...library.averages import always_from, induction_from
from ...library.products import prod_empty, prod_last
from ...solver.equality import replaced
from ...solver.formulas import restate
from ..cases import Refutation
from ..core import refute
from ..denials import by_denial
from ..instances import met
from ..jensen import means as values_at_means
from ..shapes import between, coefficient, defined, gap_of, is_euclidean, offset_of
from ..subjects import Prover
from .combination import STAGES, Combination, integrand, split
from .means import Law
from .steps import (
    attempted,
    cancelled,
    cite,
    indicator,
    itself,
    leaves,
    linearly,
    name_of,
    on_the_right,
    ordered,
    outermost,
    over_rounds,
    required,
    together,
)

_T = var("#round")
Show = Callable[[Law, Term], Refutation | None]


class Potential(NamedTuple):
    """`term`, in the round `_T`, is not negative. At first its mean is at most `limit`."""

    term: Term
    limit: Term


def _first_entries(law: Law, low: Term) -> dict[Term, Term]:
    """What stands for the first entry of a random sequence, and that entry in any round."""
    found = {}
    for entry, value in (x.conclusion.args for x in law.here if x.conclusion.op == "eq"):
        if entry.args[1:] == (low, law.o) and law.o not in value.variables:
            found[value] = apply(entry.args[0], _T, law.o)
    terms = (*law.written, *(x.conclusion for x in law.here))
    for x in (x for term in terms for x in leaves(term, law.o) if x.args[1:] == (low, law.o)):
        found[x] = apply(x.args[0], _T, law.o)
    return found


def _potentials(law: Law, goal: Term, low: Term) -> Iterator[Potential]:
    """A squared distance or an excess of a value at the start, in the goal or in a hypothesis."""
    first, inside = _first_entries(law, low), [law.at(x.args[-1]) for x in law.means_in(goal)]
    numbers = [x for x in inside if all(y.type == REAL for y in leaves(x, law.o))]

    def is_at_start(term: Term) -> bool:
        is_gap = term.op == "sub" and term.type == REAL and term.args[0].op == "apply"
        is_excess = is_gap and not law.is_mean(term.args[0])
        is_shaped = is_euclidean(term) or is_excess or term in numbers
        return is_shaped and not first.keys().isdisjoint([*term.variables, *leaves(term, law.o)])

    def general(term: Term) -> Term:
        moved = reduce(lambda x, pair: replaced(x, *pair), first.items(), term)
        return moved**2 if is_euclidean(term) else moved

    for source in [*inside, goal]:
        for term in outermost(source, is_at_start):
            own = term**2 if is_euclidean(term) else term
            yield Potential(general(term), law.raw(own) if law.o in own.variables else own)
    for small, large in (x for y in (*law.facts, *law.here) for x in ordered(y.conclusion)):
        bounded = law.at(small.args[-1]) if law.is_mean(small) else small
        is_square = bounded.op == "pow" and bounded.args[1] is num(2)
        term = bounded.args[0] if is_square else bounded
        if is_at_start(term) and law.o not in large.variables:
            limit = large**2 if is_euclidean(term) and not is_square else large
            yield Potential(general(term), limit)


class Run(NamedTuple):
    """The goal says that the mean of `total`, a sum over rounds, is at most `bound`.

    Or else it says that of `average`, which is below the sum at each outcome.
    """

    total: Term
    bound: Term
    average: tuple[Term, Term, Term] | None = None  # a weight, an integrand, and what comes off


def _is_value(law: Law, atom: Term) -> bool:
    is_call = atom.op == "apply" and atom.args[0].op == "var" and atom.args[-1].type == VECTOR
    return is_call and not law.is_mean(atom)


def _run(law: Law, gap: Term) -> Run | None:
    hole, t = var("#total"), law.fixed.unused("t")

    def is_over_rounds(term: Term) -> bool:
        return term.op == "sum" and term.args[2] is not law.fixed.size

    sums = [
        x for x in outermost(gap, lambda x: is_over_rounds(x) or law.is_mean(x)) if x.op == "sum"
    ]
    for limits in [x.args[1:] for x in sums if law.speaks(x)][:1]:
        each = ZERO
        for total in (x for x in sums if x.args[1:] == limits):
            weight = coefficient(expand(replaced(gap, total, hole)), hole, 1)
            each -= weight * integrand(*split(law, apply(total.args[0], t)))
            gap = replaced(gap, total, ZERO)
        return Run(make("sum", abstract(t, each), *limits), gap)
    for c, term in split(law, gap)[0]:
        plain = law.by_equations(term).conclusion.args[1]
        larger = next((replaced(plain, *pair) for pair in values_at_means(plain)), term)
        for total in (x for x in outermost(larger, is_over_rounds) if law.o in x.variables):
            line, count = replaced(larger, total, hole), total.args[2] - total.args[1] + 1
            if hole in coefficient(expand(line), hole, 0).variables or c.op != "num":
                continue
            each = coefficient(expand(line), hole, 1) * apply(total.args[0], t)
            # With the value at the optimum taken off, the terms are not negative.
            bound = expand(gap - c * law.raw(term))
            floor = to_term({m: k for m, k in bound.items() if any(_is_value(law, x) for x in m)})
            each += (substitute(line, {hole: ZERO}) + floor / c) / count
            total = make("sum", abstract(t, -c * each), *total.args[1:])
            return Run(total, normal(to_term(bound) - floor), (-c, term, floor))
    return None


def _at_rounds(law: Law, given: Sequence[Term], *rounds: Term) -> Law:
    entries = (apply(var("#entry", VECTOR), t) for t in rounds)
    return law.assuming([*map(rules.assume, given)], *entries)


def _sign(law: Law, term: Term) -> Theorem:
    """That it is not negative at the outcome."""
    goal = make("ge", term, ZERO)
    return (
        law.surely(goal)
        or required(by_denial(law.point, goal, partial(refute, stages=STAGES[1]))).theorem
    )


def _always_signed(law: Law, run: Run, inner: Law, t: Term) -> Theorem:
    """That the term of round t is not negative. The step before may be what puts it in a set."""
    (terms, low, _), s = run.total.args, inner.fixed.unused("s")
    signed = abstract(s, make("forall", law.over(make("ge", apply(terms, s), ZERO))))
    within, found = make("and", make("integer", s), make("le", low, s)), []
    for given, rounds in (([], [low]), ([within], [s, s + 1])):
        own = _at_rounds(law, given, *rounds)
        sign = _sign(own, law.moved(apply(terms, rounds[-1]), own))
        found.append(rules.generalise(sign, own.o))
    step = rules.generalise(rules.discharge(rules.discharge(found[1], apply(signed, s)), within), s)
    always = cite(inner.fixed, always_from, [signed, low, t], found[0], step)
    return rules.specialise(always, inner.o)


def by_potential(law: Law, goal: Term, prove: Prover) -> Refutation | None:
    """Each round's term is paid for, in the mean, by the fall of a potential."""
    if not (run := _run(law, gap_of(goal))):
        return None
    _, low, high = run.total.args
    t, count = law.fixed.unused("t"), high - low + 1
    start = _at_rounds(law, [], low)
    for stages, potential in product(STAGES, dict.fromkeys(_potentials(start, goal, low))):
        inner = _at_rounds(law, [between(t, low, high)], t, t + 1)
        now, then = (start.moved(substitute(potential.term, {_T: x}), inner) for x in (t, t + 1))
        term = law.moved(apply(run.total.args[0], t), inner)
        combination = Combination(inner, stages)
        for chosen, (weight,) in combination.weights(
            run.bound / count - term, [then - now + potential.limit / count]
        ):
            rest = (run.bound - weight * potential.limit) / count
            parts = [(ONE, weight * now), (-ONE, weight * then), (-ONE, term)]
            if not (found := combination.at_the_outcome(integrand(parts, rest), chosen)):
                continue
            unknown = [(weight * then, _sign(inner, weight * then))]
            if not inner.finite(term):
                unknown.append((term, _always_signed(law, run, inner, t)))
            finite = inner.finiteness(weight * now)
            inner.written[weight * now] = rules.assume(finite)
            step = combination.integrated(parts, rest, chosen, found.theorem, unknown)
            each = together(step, *map(inner.shown_finite, (weight * then, term)))
            each = rules.discharge(rules.discharge(each, finite), between(t, low, high))
            scaled = Potential(weight * start.moved(potential.term, law), weight * potential.limit)
            small = _summed(law, run, scaled, rest, rules.generalise(each, t))
            theorem = _linked(law, goal, run, small, prove)
            heading = "For each {} from {} to {}:"
            end = Refutation(theorem, "Take means, and sum: that of {} telescopes.", [weight * now])
            return Refutation(theorem, steps=[found.under(theorem, heading, t, low, high), end])
    return None


def _summed(law: Law, run: Run, potential: Potential, rest: Term, steps: Theorem) -> Theorem:
    """That the mean of the run's sum is finite, and at most its bound."""
    terms, low, high = run.total.args
    ends = _at_rounds(law, [], low, high + 1)
    first, last = (law.moved(substitute(potential.term, {_T: x}), ends) for x in (low, high + 1))
    parts, constant = split(ends, potential.limit)
    start = required(
        Combination(ends, STAGES[0]).prove(
            [(-ONE, first), *parts], constant, [(first, _sign(ends, first))]
        )
    )
    t = law.fixed.unused("t")
    parts_in_round = apply(terms, t), substitute(potential.term, {_T: t})
    values = [low, high, *(abstract(t, law.over(x)) for x in parts_in_round), abstract(t, rest)]
    both = law.cite(lemmas.potential_in_mean, values, steps, ends.shown_finite(first))
    sign = ends.signed(ends.whole(last, both), _sign(ends, last))
    counted = law.evaluated(make("sum", abstract(t, ONE), low, high))
    total = on_the_right(itself(rest * counted.conclusion.args[0]), [counted])
    same = required(
        met(law.fixed, make("le", total.conclusion.args[1] + potential.limit, run.bound))
    )
    small = linearly(
        law.fixed, make("le", law.raw(run.total), run.bound), both, sign, start.theorem, total, same
    )
    return together(restate(both, law.finiteness(run.total)), small)


def _linked(law: Law, goal: Term, run: Run, small: Theorem, prove: Prover) -> Theorem:
    if run.average:
        c, term, floor = run.average
        below = required(
            prove(law.with_every_round(), make("le", c * term - floor, run.total))
        ).theorem
        parts = [
            (ONE, law.whole(run.total, small)),
            (-c, law.whole(term, required(law.finite(term)))),
        ]
        return linearly(law.fixed, goal, small, law.signed(law.combined(parts, floor), below))
    law.written[run.total] = small
    same = law.evaluated(law.raw(run.total))
    gaps = law.evaluated(gap_of(goal) - run.bound)
    return linearly(law.fixed, goal, small, same, gaps)


def by_rounds(law: Law, goal: Term, show: Show) -> Refutation | None:
    """A claim about the mean of a last entry or of a product, by induction on its horizon."""
    for _, term in split(law, gap_of(goal))[0] if not law.depth else ():
        lasts = [x.args[-1] for x in map(_as_a_product, outermost(term, _as_a_product)) if x]
        ends = [x.args[1] for x in leaves(term, law.o) if len(x.args) == 3]
        n, offset = offset_of([*lasts, *ends, ONE][0])
        if n.op != "var" or sum(n in x.variables for x in {*law.means_in(goal)}) > 1:
            continue
        lows = (k for k in (2, 1, 0) if law.fixed.evident(make("ge", n, num(k))))
        least, divisors = required(next(lows, None)), (x for x in subterms(goal) if x.op == "div")
        is_partial = any(n in x.args[1].variables for x in divisors)
        low = num(least if is_partial else 0 if lasts else max(least - offset, 0))
        t = law.fixed.unused("t")
        values = (m[0] for m, k in expand(gap_of(goal)).items() if len(m) == k == 1)
        if floor := next((x for x in values if _is_value(law, x)), None):
            return _above(law, goal, term, floor, show)
        claim, found = abstract(n, make("and", law.finiteness(term), goal)), []
        for given, last in (([], low), ([between(t, low, n - 1), apply(claim, t)], t + 1)):
            inner = _at_rounds(law, given, last + offset - 1, last + offset)
            now, wanted = (substitute(x, {n: last}) for x in (law.moved(term, inner), goal))
            earlier = given and (substitute(law.moved(term, inner), {n: t}), apply(claim, t))
            one = attempted(_by_contraction, inner, now, wanted, *earlier) if earlier else None
            one = one or required(_in_one_round(inner, now, wanted, bool(given), show))
            theorem = rules.propagate([one.theorem, inner.shown_finite(now)], apply(claim, last))
            theorem = reduce(rules.discharge, reversed(given), theorem)
            heading = "From {} to the next round:" if given else "In round {}:"
            found.append(one.under(theorem, heading, t if given else low))
        steps = found[0].theorem, rules.generalise(found[1].theorem, t)
        always = cite(law.fixed, induction_from, [claim, low, n], *steps)
        return Refutation(restate(always, goal), "By induction on {}.", [n], steps=found)
    return None


def _above(law: Law, goal: Term, term: Term, least: Term, show: Show) -> Refutation | None:
    """The excess of a value over the least one is not negative, as the value itself may be."""
    excess = law.combined([(ONE, law.whole(term, law.shown_finite(term)))], -least)
    bound = normal(gap_of(goal) + excess.value)
    found = required(by_rounds(law, make("le", law.raw(excess.of), bound), show))
    return replace(found, theorem=linearly(law.fixed, goal, found.theorem, excess.theorem))


def _by_contraction(law: Law, term: Term, goal: Term, earlier: Term, known: Term) -> Refutation:
    """Where the bound has the power of a factor, each step shrinks the mean by that factor."""
    required(next((x for x in leaves(term, law.o) if x.type == VECTOR), None))
    bound = normal(gap_of(goal) + law.raw(term))
    powers = outermost(bound, lambda x: x.op == "pow" and x.args[1].variables)
    (factor, rounds), hole = (power := required(next(powers, None))).args, var("#power")
    floor, start = (coefficient(expand(replaced(bound, power, hole)), hole, k) for k in (0, 1))
    (rest,) = cancelled(law.fixed, normal((1 - factor) * floor))
    parts, signs = [(-ONE, term), (factor, earlier)], [(term, _sign(law, term))]
    ways = (Combination(law, x).prove(parts, rest, signs) for x in STAGES)
    found, shorter = required(next(filter(None, ways), None)), factor ** normal(rounds - 1)
    room = [factor, start * shorter + floor - law.raw(earlier)]
    longer = required(met(law.fixed, make("eq", power, factor * shorter)))
    rows = [
        cite(law.fixed, lemmas.weighted, room, rules.assume(known)),
        on_the_right(itself(start * power), [longer]),
        required(met(law.fixed, make("le", factor * floor + rest, floor))),
    ]
    return replace(found, theorem=linearly(law.fixed, goal, found.theorem, *rows))


def _in_one_round(law: Law, term: Term, goal: Term, is_step: bool, show: Show) -> Refutation | None:
    """It also shows that the term has a finite mean."""
    if all(x.type != VECTOR for x in leaves(term, law.o)):
        for part in (x for y in (term, *law.written) for x in outermost(y, _as_a_product)):
            for same in _unrolled(law, part, is_last=part in subterms(term)):
                law.point.equate(same)
        return show(law, goal)
    bound = normal(gap_of(goal) + law.raw(term))
    parts, rest = ([], bound) if is_step else split(law, bound)
    signs = [(term, _sign(law, term))]
    found = (Combination(law, x).prove([(-ONE, term), *parts], rest, signs) for x in STAGES)
    return next(filter(None, found), None)


def _as_a_product(term: Term) -> Term | None:
    """The indicator of an event in every round is one, and that in some round is 1 less one."""
    if found := over_rounds(term):
        low, high, occurs = found
        return defined("prod", abstract(_T, 1 - indicator(apply(occurs, _T)), "t"), low, high)
    return term if name_of(term) == "prod" else None


def _unrolled(law: Law, term: Term, is_last: bool) -> Iterator[Theorem]:
    """Equations that give it by a product, from which the last round is taken off."""
    values = required(_as_a_product(term)).args[1:]
    if found := over_rounds(term):
        yield (none := cite(law.fixed, lemmas.none_by_product, found))
        if term.args[0].op == "exists":
            yield restate(none, make("eq", term, 1 - none.conclusion.args[1]))
    if is_last:
        is_empty = law.fixed.evident(make("lt", values[2], values[1]))
        yield cite(law.fixed, prod_empty if is_empty else prod_last, values)
