"""Sums over rounds: bounds on their terms, and potentials such as log det that telescope."""

from collections.abc import Iterator
from functools import partial, reduce
from operator import add

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import polynomial as poly
from ....kernel.logic import rules
from ....kernel.logic.normal import expand, normal
from ....kernel.terms import ONE, ZERO, Term, make, subterms
from ...comparisons import sum_monotone
from ...library import matrix_algebra as laws
from ...library.averages import counting, sums_cauchy_schwarz, telescoping
from ...solver.equality import replaced
from ...solver.formulas import deny, negation, restate
from ...solver.matching import ground_terms
from ...solver.rows import combine
from ..cases import Refutation
from ..closing import summand
from ..denials import by_denial
from ..goals import in_turns
from ..instances import conclude
from ..knowledge import Knowledge, Line
from ..shapes import between, index_in, is_euclidean
from ..subjects import Prover
from .algebra import part
from .bounds import Bounds, atoms_of
from .equations import times_equation
from .problem import Problem
from .relations import Relation, linearly
from .words import (
    factors_of,
    has_matrices,
    is_sum,
    name_of,
    parts_of,
    squared,
    summands_of,
    without,
)


def over_rounds(known: Knowledge, goal: Term, prove: Prover) -> Refutation | None:
    """Bound the goal's sums term by term, and go on with that bound in their place."""
    small, large = goal.args if goal.op == "le" else goal.args[::-1]
    terms = [*_added(small), *(-x for x in _added(large))]
    totals = {
        x: own[0]
        for x in terms
        if len(own := [y for y in factors_of(x) if _is_total(known, y)]) == 1
    }
    if len({x.args[1:] for x in totals.values()}) != 1 or not has_matrices(*totals):
        return None
    t, limits = known.declare("t"), next(iter(totals.values())).args[1:]
    term = reduce(
        add, (substitute(x, {total: apply(total.args[0], t)}) for x, total in totals.items())
    )
    rest = [x.args[0] if x.op == "neg" else -x for x in terms if x not in totals]
    room, total = reduce(add, rest) if rest else ZERO, make("sum", abstract(t, term), *limits)

    def attempt(bound: Term, potential: Term) -> Refutation | None:
        first = _summed(known, total, bound, potential, t, prove)
        last = first and prove(known, make("le", first.theorem.conclusion.args[1], room))
        if not (first and last):
            return None
        inner = known.fork()
        for one in (first, last):
            inner.learn(one.theorem)
        found = by_denial(inner, goal, linearly)
        return found and Refutation(found.theorem, steps=[first, last])

    ways = [partial(attempt, *way) for way in _ways(known, total, room, t)]
    if [*totals.values()] == [small] and any(x.op == "sqrt" for x in factors_of(large)):
        ways.insert(0, partial(_by_cauchy_schwarz, known, goal, small, large, t, prove))
    return in_turns(iter(ways), known)


def _added(side: Term) -> list[Term]:
    if side.op in ("add", "sub"):
        later = _added(side.args[1])
        return [*_added(side.args[0]), *(later if side.op == "add" else (-x for x in later))]
    return [] if side is ZERO else [side]


def _is_total(known: Knowledge, term: Term) -> bool:
    return term.op == "sum" and term.args[2] is not known.size


def _ways(known: Knowledge, total: Term, room: Term, t: Term) -> Iterator[tuple[Term, Term]]:
    """A bound for each term, and a potential that may rise by the rest."""
    _, low, high = total.args
    monomials = expand(room)
    for value in _potentials(known, total, t):
        is_like = (
            (lambda x: x.op == "log") if value.op == "log" else lambda x: name_of(x) == "trace"
        )
        weights = [
            poly.to_term({tuple(x for x in without(m, own[-1]) if x is not known.size): c})
            for m, c in monomials.items()
            if (own := [x for x in m if is_like(x) and x.variables & high.variables])
        ]
        yield from ((ZERO, weight * value) for weight in dict.fromkeys(weights or [ONE]))
    share = {without(m, high): c for m, c in monomials.items() if high in m and low is ONE}
    start, first = room, [x for x in ground_terms(room) if index_in(x) == [low]]
    for entry in first:
        start = replaced(start, entry, apply(entry.args[0], t))
    moving = [x for x in _added(start) if t in x.variables]
    yield poly.to_term(share), -reduce(add, moving) if moving else ZERO


def _potentials(known: Knowledge, total: Term, t: Term) -> Iterator[Term]:
    """For terms with the inverse of a matrix that grows: its log det, or the trace of its root."""
    term = apply(total.args[0], t)
    inverted = [x.args[2] for x in subterms(term) if name_of(x) == "inverse" and not x.loose]
    for matrix in (x for x in dict.fromkeys(inverted) if t in x.variables):
        problem = Problem(known.assuming(between(t, *total.args[1:])), term, total)
        is_root = name_of(matrix) == "matroot"
        matrix = problem.closed_form(matrix.args[2] if is_root else matrix)
        value = problem.trace(problem.root(matrix)) if is_root else make("log", problem.det(matrix))
        choices = [value, substitute(value, {t: t - 1})]
        sums = (summands_of(x) for x in parts_of(matrix) if is_sum(x))
        added = (x for each, _, high in sums for x in ground_terms(apply(each, high)))
        if latest := {normal(x) for x in added if index_in(x)}:  # the step with this round's vector
            choices = [choices[not latest.isdisjoint(map(normal, ground_terms(term)))]]
        yield from choices


def _summed(
    known: Knowledge, total: Term, bound: Term, potential: Term, t: Term, prove: Prover
) -> Refutation | None:
    """If each term is at most the bound plus the rise of the potential at t."""
    each, low, high = total.args

    def plus_rise(start: Term, first: Term, last: Term) -> Term:
        rise = substitute(potential, {t: normal(last)}) - substitute(potential, {t: first})
        return start if potential is ZERO else rise if bound is ZERO else start + rise

    guard, above = between(t, low, high), plus_rise(bound, t, t + 1)
    counted = conclude(known, counting, low, high)
    fallen = conclude(known, telescoping, low, high, abstract(t, potential))
    step = make("le", apply(each, t), above)
    if not (counted and fallen and (found := prove(known.assuming(guard), step))):
        return None
    every = rules.generalise(rules.discharge(found.theorem, guard), t)
    if not (
        added := conclude(known, sum_monotone, low, high, each, abstract(t, above), using=[every])
    ):
        return None
    claim = make("le", total, plus_rise(bound * normal(high - low + 1), low, high + 1))
    summands = [summand(ONE, [rules.assume(negation(claim))]), summand(ONE, [added])]
    summands += [times_equation(-bound, counted), times_equation(-ONE, fallen)]
    theorem = restate(deny(combine([x for x in summands if x[1]]), negation(claim)), claim)
    return found.under(theorem, "Sum {} for {} from {} to {}. It holds:", step, t, low, high)


def _by_cauchy_schwarz(
    known: Knowledge, goal: Term, total: Term, large: Term, t: Term, prove: Prover
) -> Refutation | None:
    """A sum is at most the root of its number of terms times the sum of their squares."""
    each, low, high = total.args
    count, squares = normal(high - low + 1), abstract(t, apply(each, t) ** 2)
    roots = {x**2: x.args[0] for x in factors_of(large) if x.op == "sqrt"}
    whole = expand(substitute(squared(large), roots))
    if not all(count in m for m in whole):
        return None
    room = poly.to_term({without(m, count): c for m, c in whole.items()})
    bound = conclude(known, sums_cauchy_schwarz, low, high, abstract(t, ONE), squares, each)
    counted = conclude(known, counting, low, high)
    first = bound and counted and prove(known, make("le", make("sum", squares, low, high), room))
    if not (first and bound and counted):
        return None
    lines = [Line(x) for x in (first.theorem, part(bound, 1), part(bound, 2), counted)]
    last = Relation(Bounds(known), goal).closed([*known.rows.values(), *lines])
    return last and first.under(last.theorem, "By Cauchy-Schwarz, bound the sum of the squares:")


def sums_bounded(bounds: Bounds, goal: Term, prove: Prover) -> Iterator[Line]:
    """A sum of squared norms is bounded by its number of terms, and one of forms is a trace."""
    atoms = atoms_of(goal)
    matrices = [x.args[2] for x in atoms if name_of(x) == "det"] or filter(is_sum, bounds.arrays())
    traces = [bounds.value(bounds.trace(x)) for x in matrices]
    known = bounds.outset.fork()
    known.branch.names |= bounds.known.branch.names
    t = known.declare("t")
    for total in (x for x in atoms_of(goal, *traces) if _is_total(known, x)):
        term = apply(total.args[0], t)
        weights = [x for x in subterms(term) if name_of(x) == "inverse" and t not in x.variables]
        for weight in weights:
            for matrix in filter(is_sum, parts_of(weight.args[2])):
                if same := bounds.of_sum(laws.trace_with_sum, matrix, weight):
                    yield bounds.line(same, "the sum as a trace")
        if has_matrices(term):
            continue
        negated = make("sum", abstract(t, -term), *total.args[1:])
        above = (_summed(known, total, c, ZERO, t, prove) for c in _ceilings(known, t))
        found = [_summed(known, negated, ZERO, ZERO, t, prove), next(filter(None, above), None)]
        if highest := found[1]:
            bounds.ceilings[total] = bounds.known.learn(highest.theorem).conclusion.args[1]
        yield from (Line(x.theorem, "term by term") for x in found if x)


def _ceilings(known: Knowledge, t: Term) -> Iterator[Term]:
    """The squares of the bounds that the hypotheses set on the norms of a sequence."""
    for rule in known.rules_at(t):
        link = rule.args[-1] if rule.op == "implies" else rule
        if link.op in ("le", "lt", "eq") and t not in link.args[1].variables:
            small = link.args[0]
            if is_euclidean(small) or (small.op == "pow" and is_euclidean(small.args[0])):
                yield link.args[1] if small.op == "pow" else link.args[1] ** 2
