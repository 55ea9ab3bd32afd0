"""From a goal about means to one about real numbers, with the inequalities that it needs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import constraint
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.polynomial import monomial_term, to_term
from ....kernel.logic.rules import Theorem
from ....kernel.terms import (
    FALSE,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Term,
    conjunction,
    make,
    num,
    subterms,
    var,
)
from ....notation.meaning.pointwise import pointwise
from ....prover.work import a_part, deadline_after, in_time, step
from ...comparisons import sum_monotone
from ...library import conditioning
from ...library.expectations import weighted
from ...offers import Stage
from ...solver.equality import replaced
from ...solver.formulas import binder_name, deny, negation, restate
from ...sums import sum_theorem
from ..cases import Refutation, condition_of, decide_piece
from ..closing import Combination as Told
from ..conditions import shown
from ..core import refute
from ..denials import by_denial
from ..knowledge import Knowledge, Line
from ..numbers import symbols
from ..shapes import coefficient, defined, factors, gap_of
from ..subjects import Attempt, Prover
from . import horizons, inequalities, tails
from .combination import STAGES, Combination, integrand, split
from .means import Law
from .moments import by_conditioning, from_conditional_bounds, from_proxies, squared
from .outcomes import is_sure, names_vectors
from .steps import attempted, cite, leaves, linearly, name_of, outermost, required

Family = Callable[[Law, Sequence[Term]], Iterator[Line]]
_FAMILIES: list[Family] = [
    tails.tail_rows,
    inequalities.markov,
    inequalities.events,
    inequalities.jensen,
    inequalities.pointwise,
    inequalities.schwarz,
    inequalities.second_moments,
    inequalities.majorants,
    inequalities.unions,
    inequalities.entropies,
    partial(tails.tail_rows, spread=tails.by_variance),
    partial(tails.tail_rows, spread=tails.by_range),
]
_OF_VECTORS: list[Family] = [inequalities.jensen, inequalities.schwarz, inequalities.markov]
_RULES = {"independence": conditioning.independent_product, "the tower rule": conditioning.tower}
_MOST_INTEGRANDS = 10


def first_of(law: Law, goal: Term, prove: Prover) -> Refutation | None:
    for attempt in ways(law, goal, prove):
        with a_part(0.4, 0.3):
            if found := in_time(partial(attempted, attempt)):
                return found
        step(0)
    return None


def ways(law: Law, goal: Term, prove: Prover) -> Iterator[Attempt]:
    if goal.op in ("forall", "implies", "and"):
        yield partial(_by_parts, law, goal, prove)
    elif constraint(goal):
        problem = Problem(law, goal, prove)
        if goal.op == "eq":
            yield problem.as_it_stands
            yield from (partial(_by_parts, law, goal, prove), problem.by_rounds)
        else:
            yield from problem.attempts()


def _by_parts(law: Law, goal: Term, prove: Prover) -> Refutation | None:
    if goal.op == "forall":
        x = law.fixed.unused(binder_name(goal.args[0]), goal.args[0].type[0])
        body = apply(goal.args[0], x)
        guard, rest = body.args if body.op == "implies" else (TRUE, body)
        found = first_of(law.assuming([rules.assume(guard)], x, rest, *law.about), rest, prove)
        return found and replace(
            found, theorem=restate(rules.generalise(rules.discharge(found.theorem, guard), x), goal)
        )
    if goal.op == "implies":
        return None
    parts = goal.args if goal.op == "and" else [make(op, *goal.args) for op in ("le", "ge")]
    steps = []
    for part in parts:
        found = required(first_of(law, part, prove))
        steps.append(found.under(found.theorem, "For {}:", part))
    premises = [x.theorem for x in steps] + [
        rules.axiom("antisymmetry", *goal.args) for _ in "=" if goal.op == "eq"
    ]
    return Refutation(rules.propagate(premises, goal), steps=steps)


class Problem:
    def __init__(self, law: Law, goal: Term, prove: Prover) -> None:
        self.law, self.goal, self.prove = law, goal, prove
        self._rows: dict[Family, list[Line]] = {}

    @cached_property
    def hypotheses(self) -> list[Line]:
        law = self.law
        bounds = list(from_conditional_bounds(law))
        if not any(x.op == "exp" or x.op == "log" for x in subterms(self.goal)):
            bounds += from_proxies(law)
        rows = (law.rewritten(x) for x in (*law.hypotheses, *bounds))
        return [Line(x, "the hypothesis") for x in rows if normal(x.conclusion) is not TRUE]

    @cached_property
    def same(self) -> Theorem:
        """That the goal is the same as `wanted`."""
        self.hypotheses  # noqa: B018
        return self.law.simplified(self.goal)

    @property
    def wanted(self) -> Term:
        return self.same.conclusion.args[1]

    @cached_property
    def integrands(self) -> list[Term]:
        """Those of the goal first, as written and then as worked out."""
        law = self.law
        formulas = [self.goal, *(x.conclusion for x in law.hypotheses), self.wanted]
        formulas += [x.theorem.conclusion for x in self.hypotheses]
        means = [x for x in subterms(*formulas) if law.is_mean(x)]
        centres = [
            apply(*x.args[:3])
            for x in subterms(self.goal)
            if name_of(x) == "centre" and law.speaks(x)
        ]
        noises = (pointwise("sub", law.at(x.args[2]), x) for x in centres if not x.loose)
        variances = (defined("lp", law.fixed.size, num(2), x) ** 2 for x in noises)
        return _distinct([*(law.at(x.args[-1]) for x in means), *variances])

    @cached_property
    def has_vectors(self) -> bool:
        return bool(self.law.fixed.evident(make("le", ONE, self.law.fixed.size)))

    @cached_property
    def basic(self) -> list[Line]:
        rows = [*self.hypotheses, *inequalities.signs(self.law, self.integrands)]
        for line in rows:
            self.law.note(line.theorem)
        return rows

    def attempts(self) -> Iterator[Attempt]:
        potential = partial(horizons.by_potential, self.law, self.goal, self.prove)
        runs: list[Attempt] = [potential, self.by_rounds]
        stages: list[Attempt] = [partial(self._combined, x) for x in STAGES]
        if self.has_vectors:
            yield from (*runs, self.as_it_stands, stages[0])
        else:
            yield from (self.as_it_stands, self._directly)
        yield self._with_signs
        yield from (
            partial(self._with, x) for x in (_OF_VECTORS if self.has_vectors else _FAMILIES)
        )
        yield from (self._term_by_term, self._in_every_round, self._by_conditioning, self._by_sides)
        yield from [self._directly] if self.has_vectors else [*runs, stages[0]]
        yield from (self._with_all, stages[1])

    def as_it_stands(self) -> Refutation | None:
        return self._closed(self.hypotheses, seconds=0.2)

    def by_rounds(self) -> Refutation | None:
        return horizons.by_rounds(self.law, self.goal, partial(first_of, prove=self.prove))

    def _with_signs(self) -> Refutation | None:
        return self._closed(self.basic)

    def _combined(self, stages: Sequence[Stage]) -> Refutation | None:
        parts, rest = split(self.law, gap_of(self.goal))
        if not parts or self.goal.op not in ("le", "ge"):
            return None
        found = Combination(self.law, stages).prove(parts, rest)
        return found and replace(found, theorem=restate(found.theorem, self.goal))

    def _directly(self) -> Refutation | None:
        """The goal without its means may hold at each outcome."""
        law, op = self.law, "ge" if self.goal.op in ("le", "ge") else "gt"
        for gap in dict.fromkeys(map(normal, self._variants())):
            parts, rest = split(law, gap)
            row = law.integrated(sure := make(op, integrand(parts, rest), ZERO)) if parts else None
            if parts and not row and self.has_vectors:
                row = self._integrated(sure)
            if row and (found := self._by_any_means([*self.basic, Line(row)])):
                return Refutation(found.theorem, "At each outcome, {}. Take the mean.", [sure])
        return None

    def _variants(self) -> Iterator[Term]:
        """The goal's gap, and that less multiples of the hypotheses, or with tangents for logs."""
        law, gap = self.law, gap_of(self.goal)
        given = [gap_of(x.conclusion) for x in law.hypotheses if x.conclusion.op != "eq"]
        self.basic  # noqa: B018
        yield gap
        yield gap - sum(given, ZERO)
        if any(x.op in ("abs", "max", "min") for x in subterms(gap)):
            halves = (gap_of(x.conclusion) / 2 for x in law.equations[:2])
            yield from (gap + sign * x for x in halves for sign in (1, -1))
        for square in [x for c, x in split(law, gap)[0] if law.means_in(x)][:2]:
            yield from (replaced(gap, law.raw(square), law.raw(x)) for x in _recentred(law, square))
        for row in given:
            gap -= _multiple(split(law, gap)[1], split(law, row)[1]) * row
        yield gap
        logs = [
            x for x in outermost(gap, lambda x: x.op == "log" or law.is_mean(x)) if x.op == "log"
        ]
        for log in filter(law.speaks, logs):
            gap = replaced(gap, log, log + integrand(*split(law, log.args[0])) / log.args[0] - 1)
        yield gap

    def _by_sides(self) -> Refutation | None:
        """Of the absolute value of a mean."""
        sizes = outermost(self.goal, lambda x: x.op == "abs" or self.law.is_mean(x))
        for size in [x for x in sizes if x.op == "abs" and self.law.speaks(x)][:1]:
            sides = [replaced(self.goal, size, x) for x in (size.args[0], -size.args[0])]
            found = required(first_of(self.law, conjunction(*sides), self.prove))
            denial = rules.assume(negation(self.goal))
            cases = []
            for case in (test := condition_of(size), negation(test)):
                known = self.law.fixed.fork()
                decide_piece(known, size, rules.assume(case))
                absurd = rules.propagate([known.rewritten(denial), found.theorem], FALSE)
                cases.append(rules.discharge(deny(absurd, denial.conclusion), case))
            return replace(found, theorem=rules.propagate(cases, self.goal))
        return None

    def _by_conditioning(self) -> Refutation | None:
        """The goal may hold given some information."""
        law = self.law
        parts, rest = split(law, gap_of(self.goal))
        for fact in law.conditionals() if parts and self.goal.op in ("le", "ge") else ():
            inner, whole = law.given(fact), integrand(parts, rest)
            local = [
                (c, inner.whole(y := law.moved(x, inner), required(inner.finite(y))))
                for c, x in parts
            ]
            given = inner.combined(local, rest)
            if found := first_of(inner, make("ge", given.value, ZERO), self.prove):
                means = [(c, law.whole(x, required(law.finite(x)))) for c, x in parts]
                total = law.combined(means, rest)
                tower = by_conditioning(law, fact, whole, given, total.theorem)
                sign = law.signed(tower, found.theorem)
                theorem = linearly(law.fixed, self.goal, sign, total.theorem)
                return found.under(
                    theorem, "By the tower rule, it is enough that {}:", found.theorem.conclusion
                )
        return None

    def rows(self, family: Family) -> list[Line]:
        if family not in self._rows:
            self.basic  # noqa: B018
            self._rows[family] = list(family(self.law, self.integrands))
        return self._rows[family]

    def _with(self, family: Family) -> Refutation | None:
        rows = self.rows(family)
        for some in [[row] for row in rows[:6]] * (len(rows) > 1) + [rows] * bool(rows):
            if found := self._closed([*self.basic, *some]):
                return found
        return None

    def _with_all(self) -> Refutation | None:
        rows = [*self.basic, *(row for family in _FAMILIES for row in self.rows(family))]
        return self._by_any_means(rows)

    def _by_any_means(self, rows: Sequence[Line]) -> Refutation | None:
        """The general search multiplies rows by parameters, which the scalar prover may miss."""
        if found := self._closed(rows, seconds=0.2):
            return found
        with a_part(0.5, 0.3):
            found = in_time(partial(self.prove, self._knowing(rows), self.wanted))
        return self._finished(found, rows) or self._closed(rows)

    def _term_by_term(self) -> Refutation | None:
        """The inequalities of one round, summed."""
        law, squares = self.law, self.rows(inequalities.schwarz)
        means = [x for row in squares for x in law.means_in(row.theorem.conclusion)]
        more = _distinct([*self.integrands, *(law.at(x.args[-1]) for x in means)])
        rows = [*self.basic, *inequalities.unions(law, more), *squares]
        formulas = [self.wanted, *(x.theorem.conclusion for x in rows)]
        totals = [
            x
            for x in subterms(*map(normal, formulas))
            if x.op == "sum" and not x.loose and law.speaks(x) and not factors(x)
        ]
        if not totals:
            return None
        for families in ([], _FAMILIES):
            for total in totals:
                rows += _summed(law, total, self.prove, families)
            if found := self._closed(rows) or self._by_bounds(rows):
                return found
        return None

    def _integrated(self, relation: Term) -> Theorem | None:
        """What the general search shows at each outcome."""
        with a_part(0.3, 0.3):
            found = in_time(partial(self.prove, self.law.with_every_round(), relation))
        return self.law.in_the_mean(restate(found.theorem, relation)) if found else None

    def _in_every_round(self) -> Refutation | None:
        """An inequality between sums at each outcome: the goal, or one for the square of a sum."""
        law, known = self.law, len(self.basic)
        relations = [x for y in self.integrands for x in _squares_of_sums(law, y)][:2]
        relations.append(make("ge", _at_an_outcome(law, gap_of(self.goal)), ZERO))
        for relation in (x for x in relations if any(y.op == "sum" for y in subterms(x))):
            if row := self._integrated(relation):
                self.basic.append(Line(row, "an inequality at each outcome"))
        return (self._closed(self.basic) or self._term_by_term()) if self.basic[known:] else None

    def _by_bounds(self, rows: Sequence[Line]) -> Refutation | None:
        """What is left may be a claim about sums of numbers."""
        law = self.law
        given = [
            x for x in law.general if not law.speaks(x.conclusion) and not is_sure(x.conclusion)
        ]
        gaps = [gap_of(x.theorem.conclusion) for x in rows]
        for rest in islice(_without_means(law, gap_of(self.wanted), gaps), 3):
            claim = make("ge", rest, ZERO)
            whole = make("implies", conjunction(*(x.conclusion for x in given)), claim)
            if theorem := sum_theorem(whole, deadline_after(1)):
                row = Line(rules.propagate([theorem, *given], claim), "a sum of numbers")
                if found := self._closed([*rows, row]):
                    return found
        return self._by_any_means(rows)

    def _knowing(self, rows: Sequence[Line]) -> Knowledge:
        known = self.law.start.fork()
        for line in rows:
            known.add(line, is_given=False)
            known.learn(line.theorem)
        return known

    def _closed(self, rows: Sequence[Line], seconds: float = 0.7) -> Refutation | None:
        known = self._knowing(rows)
        denial = known.rewritten(rules.assume(negation(self.wanted)))
        wanted = negation(denial.conclusion)
        every = [x for key in known.rows for x in symbols(key)]
        theorem = rules.propagate([], wanted) if normal(wanted) is TRUE else known.evident(wanted)
        is_of_vectors = self.has_vectors and wanted.op != "eq"
        if not (is_of_vectors and any(names_vectors(x, known.size) for x in symbols(wanted))):
            theorem = theorem or shown(known, wanted, every, seconds)
        if not theorem and is_of_vectors:
            return self._finished(
                by_denial(known, self.wanted, partial(refute, stages=STAGES[0])), rows
            )
        if not theorem:
            return None
        theorem = deny(rules.propagate([denial, theorem], make("false")), negation(self.wanted))
        return self._finished(Refutation(theorem), rows)

    def _finished(self, found: Refutation | None, rows: Sequence[Line]) -> Refutation | None:
        if found is None:
            return None
        theorem, steps = rules.propagate([found.theorem, self.same], self.goal), [found]
        if not (found.combination or found.steps):
            used = set(_steps(found.theorem))
            named = [x for x in rows if x.theorem in used and x.says]
            named = [x for x in named if not x.says.startswith("its ")] or named
            told = Told([], [(None, [x]) for x in named])
            steps = [Refutation(found.theorem, combination=told)] * bool(told.rows)
        if normal(self.wanted) is normal(self.goal):
            return Refutation(theorem, steps=steps)
        means = (
            x for x, lemma in _RULES.items() if normal(lemma.statement) in self.same.hypotheses
        )
        start = "By " + " and ".join(["linearity", *means])
        if normal(self.wanted) is TRUE:
            return Refutation(theorem, f"{start}, the two sides are the same.")
        return Refutation(theorem, f"{start}, the claim is {{}}.", [self.wanted], steps=steps)


def _at_an_outcome(law: Law, gap: Term) -> Term:
    """With each mean, also one under a sum, replaced by its integrand."""
    t = law.fixed.unused("t")
    for total in outermost(gap, lambda x: law.is_mean(x) or (x.op == "sum" and law.speaks(x))):
        if total.op == "sum":
            each = integrand(*split(law, apply(total.args[0], t)))
            gap = replaced(gap, total, make("sum", abstract(t, each), *total.args[1:]))
    return integrand(*split(law, gap))


def _squares_of_sums(law: Law, square: Term) -> Iterator[Term]:
    """By Cauchy-Schwarz. In a variance, each term is taken less its mean."""
    t, i, base = var("#round"), var("#i"), squared(square) or ZERO
    if total := tails.summed(law, base if base.type == REAL else apply(base, i)):
        (low, high), each = total.args[1:], apply(total.args[0], t)
        each -= law.raw(each) if law.speaks(square) and base.type == REAL else ZERO
        whole, own = make("sum", abstract(t, each), low, high), each
        if base.type != REAL:
            size = partial(defined, "lp", law.fixed.size, num(2))
            whole, own = size(abstract(i, whole)), size(abstract(i, each))
        yield make("le", whole**2, (high - low + 1) * make("sum", abstract(t, own**2), low, high))


def _recentred(law: Law, square: Term) -> Iterator[Term]:
    """A variance is at most the mean square about 0, or about the value at the means."""
    centre = law.means_in(square)[0]
    term = law.at(centre.args[-1])
    at_means = substitute(term, {x: law.raw(x) for x in leaves(term, law.o) if x.type == REAL})
    yield from (replaced(square, centre, x) for x in (ZERO, at_means) if law.o not in x.variables)


def _multiple(term: Term, part: Term) -> Term:
    """What the term has beside the first product of parameters in the part."""
    for own, k in ((m, k) for m, k in expand(part).items() if m):
        rests = {m: Counter(m) - Counter(own) for m in expand(term) if Counter(own) <= Counter(m)}
        return to_term({tuple(x.elements()): expand(term)[m] / k for m, x in rests.items()})
    return ZERO


def _without_means(law: Law, gap: Term, rows: Sequence[Term]) -> Iterator[Term]:
    """What is left of the gap when multiples of the rows cancel its means."""
    step(200)
    atom = next((x for m in expand(gap) for x in m if law.speaks(x)), None)
    if atom is None:
        yield normal(gap)
        return
    wanted = coefficient(expand(gap), atom, 1)
    for place, row in enumerate(rows):
        own = coefficient(expand(row), atom, 1)
        if (
            own.op == "num"
            and own is not ZERO
            and law.fixed.evident(make("ge", wanted / own, ZERO))
        ):
            yield from _without_means(
                law, gap - wanted / own * row, [*rows[:place], *rows[place + 1 :]]
            )


def _distinct(terms: Iterable[Term]) -> list[Term]:
    found: dict[Term, Term] = {}
    for term in terms:
        found.setdefault(normal(term), term)
    return [*found.values()][:_MOST_INTEGRANDS]


def _conditionally(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """The inequalities between conditional means hold at each outcome."""
    for inner in map(law.given, law.conditionals()):
        terms = _distinct(inner.at(x.args[-1]) for y in integrands for x in inner.means_in(y))
        for family in (inequalities.signs, *_FAMILIES[:4], inequalities.schwarz) if terms else ():
            for line in family(inner, terms):
                law.point.add(line, is_given=False)
                if row := law.in_the_mean(law.point.learn(line.theorem)):
                    yield Line(row, f"{line.says}, conditionally")


_FAMILIES.append(_conditionally)


def _steps(theorem: Theorem, depth: int = 6) -> Iterator[Theorem]:
    yield theorem
    for premise in theorem.premises if depth else ():
        yield from _steps(premise, depth - 1)


def _summed(law: Law, total: Term, prove: Prover, families: Sequence[Family]) -> Iterator[Line]:
    inner, t, back = law.inside(total)
    term = apply(total.args[0], t)
    problem = Problem(inner, make("le", term, ZERO), prove)
    weight = monomial_term(tuple(x for m in expand(term) for x in m if not inner.speaks(x)))
    rows = (
        [row for family in families for row in problem.rows(family)] if families else problem.basic
    )
    for line in (x for x in rows if t in x.theorem.conclusion.variables):
        gap = gap_of(line.theorem.conclusion)
        known = inner.fixed.fork()
        known.learn(line.theorem)
        each = attempted(cite, known, weighted, [weight, gap])
        if each:
            values = [*total.args[1:], abstract(t, ZERO), abstract(t, weight * gap)]
            yield Line(
                law.rewritten(cite(law.fixed, sum_monotone, values, back(each))),
                f"{line.says}, summed",
            )
