"""What holds at each outcome, and what some information determines."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import constraint
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import (
    BOOL,
    FALSE,
    ONE,
    REAL,
    TRUE,
    VECTOR,
    ZERO,
    Term,
    make,
    subterms,
    var,
)
from ....notation.writing.chance import OTHER, OUTCOME
from ....prover.work import step
from ...comparisons import sum_equal
from ...library.conditioning import conditional_known
from ...library.positivity import sum_nonnegative, sum_positive
from ...library.products import prod_equal
from ...library.reals import within
from ...offers import Stage
from ...reasons import definition
from ...solver.cases import CaseSearch
from ...solver.equality import rewriting
from ...solver.formulas import conjuncts, deny, negation, restate, uses
from ...solver.matching import ground_terms, match
from ..cases import condition_of, decide_piece
from ..core import refute
from ..denials import by_denial
from ..instances import conclude, met
from ..knowledge import Knowledge, Line
from ..numbers import symbols
from ..shapes import between, gap_of, head_of, offset_of
from .steps import (
    attempted,
    by_monomials,
    cite,
    flipped,
    itself,
    leaves,
    name_of,
    on_the_right,
    ordered,
    outermost,
    required,
)

_CONNECTIVES = ("and", "not")
_OF_LAWS = ("Integrable", "Faithful", "SubGaussian", "Gaussian", "Uniform", "Conditional")
_PIECES = ("abs", "max", "min")
_UNKNOWN = var("?t")


def is_sure(formula: Term) -> bool:
    """Whether it is about every outcome, perhaps in every round."""
    while formula.op == "forall":
        if formula.args[0].value == OUTCOME.value:
            return True
        body = formula.args[0].args[0] if formula.args[0].op == "lambda" else TRUE
        formula = body.args[1] if body.op == "implies" else body
    return False


def sign_sums(known: Knowledge, formula: Term, is_wanted: Callable[..., bool]) -> None:
    """Such as a sum of variances, by which a bound may divide, or one under a root."""
    both = make("and", formula, normal(formula))
    for total in outermost(both, lambda x: x.op == "sum" and is_wanted(x.variables)):
        signs = (conclude(known, lemma, *total.args) for lemma in (sum_positive, sum_nonnegative))
        if total.args[2] is not known.size and (sign := next(filter(None, signs), None)):
            known.add(Line(sign))


def _relates_two(formula: Term) -> bool:
    binders = (x.args[0] for x in subterms(formula) if x.op == "forall")
    return any(x.value == OTHER.value for x in binders)


def _rounds(term: Term) -> list[Term]:
    """The indices of its entries. Those of a σ-algebra and of a conditional mean do not count."""
    entries = (x for x in ground_terms(term) if x.op == "apply" and len(x.args) == 2)
    kinds = (REAL, VECTOR, (REAL, VECTOR), (REAL, BOOL), (VECTOR, REAL))
    found = (x.args[1] for x in entries if x.args[0].op == "var" and x.type in kinds)
    return [x for x in found if x.type == REAL and not str(x.value).startswith(OUTCOME.value)]


def instances(
    known: Knowledge, hypotheses: Sequence[Theorem], about: Sequence[Term]
) -> list[Theorem]:
    """The hypotheses, with those on all indices taken at the ones that occur in `about`."""
    indices = dict.fromkeys(normal(x) for term in about for x in _rounds(term))
    plain = {x: [0] for x in about if x.op == "var"}
    rounds: dict[Term, list[int]] = {}
    for core, offset in map(offset_of, indices):
        if core not in plain or not known.evident(make("le", core, known.size)):
            rounds.setdefault(core, []).append(offset)

    def opened(theorem: Theorem) -> Iterator[Theorem]:
        formula = theorem.conclusion
        body = (
            apply(formula.args[0], _UNKNOWN)
            if formula.op == "forall" and formula.args[0].type[0] == REAL
            else TRUE
        )
        if body.op != "implies" or make("integer", _UNKNOWN) not in conjuncts(body.args[0]):
            yield from (restate(theorem, part) for part in conjuncts(formula))
            return
        own = [k for core, k in map(offset_of, _rounds(body.args[1])) if core is _UNKNOWN]
        is_coordinate = make("le", _UNKNOWN, known.size) in conjuncts(body.args[0])
        yield from [theorem] * is_coordinate
        spans, own = plain if is_coordinate else rounds if own else plain | rounds, own or [0]
        for core, offsets in spans.items():
            for start in range(min(offsets) - min(own), max(offsets) - max(own) + 1)[:8]:
                step(200)
                one = rules.specialise(theorem, normal(core + start))
                if guard := known.evident(one.conclusion.args[0]):
                    yield from opened(rules.propagate([one, guard], one.conclusion.args[1]))

    return [one for theorem in hypotheses for one in opened(theorem)]


class Outcome:
    """One outcome `o`, with what the hypotheses say of it.

    `general` are the hypotheses, `facts` those at the rounds in view, and `fixed` knows all that
    is not random. Given some information, `o` is one that it does not tell from `anchor`.
    """

    def __init__(
        self,
        fixed: Knowledge,
        general: Sequence[Theorem],
        about: Sequence[Term],
        facts: Sequence[Theorem] | None = None,
        given: tuple[Term, Term] | None = None,
    ) -> None:
        self.fixed, self.general, self.about = fixed.fork(), general, about
        self.o = self.fixed.declare(OUTCOME.value)
        self.start = self.fixed.fork()  # before anything about means is noted
        self.facts = instances(fixed, general, about) if facts is None else facts
        self.information = given
        self.support = apply(*given) if given else abstract(self.o, TRUE)
        self._settled: dict[Term, Theorem | None] = {}
        self._frozen: set[Term] = set()
        self.logical: list[Theorem] = []  # what takes cases to use

    def stating(self, name: str) -> list[Theorem]:
        return [x for x in self.facts if name_of(x.conclusion) == name]

    @cached_property
    def here(self) -> list[Theorem]:
        """The facts about every outcome, at this one."""
        sure = (x for x in self.facts if x.conclusion.op == "forall" and is_sure(x.conclusion))
        found = [self._at_this_one(x) for x in sure if not _relates_two(x.conclusion)]
        for law in self.stating("Uniform"):
            if self.o not in law.conclusion.variables and law.conclusion.args[1].op == "var":
                found.append(rules.specialise(unfolded(law)[1], self.o))
        return instances(self.fixed, found, self.about) + [
            x for x in found if x.conclusion.op == "forall"
        ]

    def _at_this_one(self, theorem: Theorem) -> Theorem:
        predicate = theorem.conclusion.args[0]
        if predicate.value == OUTCOME.value:
            return rules.specialise(theorem, self.o)
        x = var(f"#{theorem.conclusion.depth}", predicate.type[0])
        one = rules.specialise(theorem, x)
        if one.conclusion.op != "implies":
            return rules.generalise(self._at_this_one(one), x)
        guard, rest = one.conclusion.args
        inner = self._at_this_one(rules.propagate([one, rules.assume(guard)], rest))
        return rules.generalise(rules.discharge(inner, guard), x)

    @cached_property
    def point(self) -> Knowledge:
        known = self.fixed.fork()
        stated = (x for x in self.facts if normal(x.conclusion) in known.rows)
        self.logical += [x for x in stated if _has_cases(x.conclusion)]
        for theorem in self.here:
            formula = theorem.conclusion
            if name_of(formula) in _OF_LAWS:
                continue
            if formula.op in ("or", "not", "implies") or _has_cases(formula):
                self.logical.append(theorem)
            known.add(Line(theorem, "the hypothesis"), is_given=not _has_mean_alone(formula))
            known.learn(theorem)
            for small, large in ordered(formula) if formula.op != "eq" else ():
                if small.op == "abs":
                    known.add(Line(cite(known, within, [small.args[0], large], theorem)))
        return known

    def with_every_round(self) -> Knowledge:
        known = self.point.fork()
        for theorem in (x for x in self.general if is_sure(x.conclusion)):
            names = {*map(name_of, subterms(theorem.conclusion))}
            if not (_relates_two(theorem.conclusion) or names & {"Integrable", "Faithful"}):
                known.add(Line(self._at_this_one(theorem), "the hypothesis"))
        return known

    def by_equations(self, term: Term) -> Theorem:
        return on_the_right(itself(term), self.point.equations)

    def everywhere(self, theorem: Theorem) -> Theorem:
        """From this outcome to each one that the law lives on."""
        return rules.generalise(rules.discharge(theorem, apply(self.support, self.o)), self.o)

    def freeze(self, term: Term) -> None:
        """What the information determines has its value at the anchor."""
        if self.information is None:
            return
        field, anchor = self.information
        sums = [x for x in subterms(normal(term)) if x.op == "sum" or name_of(x) == "prod"]
        sums = [x for x in sums if not leaves(x, self.o)]
        calls = [x for x in subterms(term) if x.op == "apply" and len(x.args) > 2]
        means = [x for x in calls if x.args[-2] is self.o and x.args[-1].type == VECTOR]
        means += [apply(*x.args[:3]) for x in calls if name_of(x) == "centre"]
        for part in (*leaves(term, self.o), *sums, *means):
            if self.o in part.variables and not part.loose and part not in self._frozen:
                self._frozen.add(part)
                at_anchor = substitute(part, {self.o: anchor})
                if same := Sameness(self, field, anchor, self.o).of(at_anchor):
                    self.point.equate(restate(same, make("eq", part, at_anchor)))

    def surely(self, formula: Term) -> Theorem | None:
        """At this outcome."""
        if (key := normal(formula)) is TRUE:
            return rules.propagate([], formula)
        if key not in self._settled:
            self.freeze(formula)
            sign_sums(self.point, formula, lambda variables: self.o in variables)
            known = self.point
            own = formula.variables - {self.o}
            cases = [x for x in self.logical if x.conclusion.variables & own]
            goal = make("implies", make("and", TRUE, TRUE, *(x.conclusion for x in cases)), formula)
            found = attempted(lambda: _by_cases(known, normal(goal) if cases else formula))
            self._settled[key] = found and rules.propagate([found, *cases], formula)
        return self._settled[key]

    def note(self, theorem: Theorem) -> None:
        """What is not random, and may help at an outcome."""
        for known in (self.fixed, self.point):
            known.add(Line(theorem), is_given=False)
            known.learn(theorem)
        self._settled = {key: x for key, x in self._settled.items() if x}

    def ends(self, term: Term) -> tuple[Term | None, Term | None]:
        """Bounds that are not random, below and above."""
        parts = {m: c for m, c in by_monomials(term, self.o).items() if m}
        if len(parts) != 1:
            return None, None
        ((monomial, scale),) = parts.items()
        shift, found = by_monomials(term, self.o).get((), ZERO), {}
        if all(atom.op == "if" for atom in monomial):
            found = {True: ZERO, False: ONE}
        elif len(monomial) == 1 and (pair := self.two_values(monomial[0])):
            found = {True: pair[0], False: pair[1]}
        for line in self.point.rows.values():
            gap = by_monomials(gap_of(line.theorem.conclusion), self.o)
            if gap.keys() <= {(), monomial} and (c := gap.get(monomial)) and c.op == "num":
                found.setdefault(c.value > 0, normal(-gap.get((), ZERO) / c))
        is_rising = bool(self.fixed.evident(make("ge", scale, ZERO)))
        if not is_rising and not self.fixed.evident(make("le", scale, ZERO)):
            return None, None
        low, high = (found.get(side) for side in (is_rising, not is_rising))
        return low and normal(scale * low + shift), high and normal(scale * high + shift)

    def two_values(self, atom: Term) -> tuple[Term, Term] | None:
        """The smaller first, if it takes no others."""
        return self._two_valued.get(normal(atom))

    @cached_property
    def _two_valued(self) -> dict[Term, tuple[Term, Term]]:
        known, found = self.point, {}
        for x in (one.conclusion.args[0] for one in self.here if one.conclusion.op == "integer"):
            for low, high in ((ZERO, ONE), (-ONE, ONE)):
                either = make("or", make("eq", x, low), make("eq", x, high))
                is_near = known.evident(make("and", make("le", low, x), make("le", x, high)))
                if is_near and (theorem := attempted(_of_integers, known, either)):
                    self.logical.append(theorem)
                    break
        for formula in (x.conclusion for x in self.logical):
            if formula.op == "or" and [x.op for x in formula.args] == ["eq", "eq"]:
                (x, a), (y, b) = ([*map(normal, part.args)] for part in formula.args)
                if x is y and a.op == b.op == "num":
                    found[x] = (a, b) if a.value < b.value else (b, a)
        return found


def _of_integers(known: Knowledge, either: Term) -> Theorem | None:
    branch = known.branch.fork()
    for theorem in known.branch.known.values():
        branch.add(theorem, focus=theorem.conclusion.op == "ne")
    return CaseSearch({}, [], []).prove(branch, either)


def unfolded(theorem: Theorem) -> list[Theorem]:
    """The parts of the definition of a predicate."""
    head, *args = theorem.conclusion.args
    meaning = rules.specialise(definition(head.value).theorem, *args)
    return [rules.propagate([meaning, theorem], part) for part in meaning.conclusion.args[1].args]


def _has_cases(formula: Term) -> bool:
    """An indicator, or a piece. A bound above an absolute value is two bounds, with no cases."""
    is_definition = formula.op == "eq" and formula.args[0].op == "apply"
    small = formula.args[formula.op == "ge"] if formula.op in ("le", "ge") else ZERO
    parts = (x for x in subterms(formula) if not x.loose and not (x is small and x.op == "abs"))
    return not is_definition and any(x.op in ("if", *_PIECES) for x in parts)


def _has_mean_alone(formula: Term) -> bool:
    """An equation such as E[X | Y] = c, which is no definition of c."""
    left = formula.args[0] if formula.op == "eq" else ZERO
    is_call = left.op == "apply" and left.type == REAL and left.args[-1].type == VECTOR
    return is_call and head_of(left).type != (VECTOR, REAL)


def atomic_conditions(term: Term) -> list[Term]:
    """Of a normal term: what its indicators and connectives test, the innermost first."""

    def atoms(formula: Term) -> Iterator[Term]:
        if formula.op in _CONNECTIVES:
            yield from (x for part in formula.args for x in atoms(part))
        else:
            yield formula

    tests = [x.args[0] for x in subterms(term) if x.op == "if" and not x.loose]
    tests += [term] * (term.type == BOOL and not constraint(term) and term.op != "eq")
    return sorted(dict.fromkeys(x for test in tests for x in atoms(test)), key=lambda x: x.depth)


def _by_cases(known: Knowledge, goal: Term) -> Theorem | None:
    """Split on each condition and each piece, and give what is left to the provers."""
    step(300)
    if closed := known.branch.closed:
        return rules.propagate([closed], goal)
    denial = known.rewritten(rules.assume(negation(goal)))
    wanted = normal(negation(denial.conclusion))
    found = (
        rules.propagate([], wanted)
        if wanted is TRUE
        else known.evident(wanted) or _split(known, wanted)
    )
    return found and restate(deny(rules.propagate([denial, found], FALSE), negation(goal)), goal)


def _split(known: Knowledge, goal: Term) -> Theorem | None:
    if goal is FALSE:
        return known.branch.refute()
    if goal.op == "and":
        parts = [required(_by_cases(known, part)) for part in goal.args]
        return rules.propagate(parts, goal)
    tests = atomic_conditions(goal)
    pieces = [x for x in subterms(goal) if x.op in _PIECES and not x.loose]
    if tests == [goal] or not (tests or pieces):
        return _leaf(known, goal)
    piece = min(pieces, key=lambda x: x.depth, default=None)
    test, cases = condition_of(piece) if piece else tests[0], []
    for formula, value in ((test, TRUE), (negation(test), FALSE)):
        case, assumed = known.assuming(formula), rules.assume(formula)
        if absurd := case.branch.closed or case.branch.refute():
            found = rules.propagate([absurd], goal)
        elif piece:
            decide_piece(case, piece, assumed)
            found = required(_by_cases(case, goal))
        else:
            same = required(rewriting(goal, rules.propagate([assumed], make("eq", test, value))))
            rest = same.conclusion.args[1]
            shown = (
                _leaf(known, negation(formula))
                if normal(rest) is FALSE
                else _by_cases(case, normal(rest))
            )
            found = rules.propagate([same, assumed, required(shown)], goal)
        if not uses(found, formula):
            return found
        cases.append(rules.discharge(found, formula))
    return rules.propagate(cases, goal)


def _leaf(known: Knowledge, goal: Term) -> Theorem | None:
    vectors = [x for x in symbols(goal) if names_vectors(x, known.size)]
    if len(vectors) < 2 and ((theorem := met(known, goal)) or not vectors):
        return theorem
    if goal.op == "eq":
        parts = [required(_leaf(known, make(op, *goal.args))) for op in ("le", "ge")]
        return rules.propagate([*parts, rules.axiom("antisymmetry", *goal.args)], goal)
    found = constraint(goal) and by_denial(known, goal, lambda x: refute(x, [Stage.FIRST]))
    return found.theorem if found else None


def names_vectors(symbol: Term, size: Term) -> bool:
    """An inner product, a norm, or the value of a function. A mean is a plain number here."""
    if symbol.op == "sum":
        return symbol.args[2] is size
    is_call = symbol.op == "apply" and symbol.args[-1].type == VECTOR
    return is_call and not str(symbol.args[0].value).startswith(("EE", "KK"))


class Sameness:
    """Equations between values at the outcomes `o` and `r`, which `field` does not tell apart."""

    def __init__(self, outcome: Outcome, field: Term, o: Term, r: Term) -> None:
        self.outcome, self.o, self.r, self.known = outcome, o, r, outcome.fixed
        self.given = rules.assume(apply(field, o, r))

    def of(self, term: Term) -> Theorem | None:
        return attempted(lambda: self._same(term))

    def _same(self, term: Term) -> Theorem:
        if self.o not in term.variables:
            return itself(term)
        step(100)
        other = substitute(term, {self.o: self.r})
        goal = make("eq", other, term)
        if term.op == "apply" and self.o in term.args:
            end = term.args.index(self.o) + 1
            if apply(*term.args[:end]).type == (VECTOR, REAL):
                return restate(self._of_mean(term, end), goal)
            return restate(
                on_the_right(itself(other), [self._of_entry(apply(*term.args[:end]))]), goal
            )
        if term.op in ("sum", "lambda") or name_of(term) == "prod":
            return restate(self._of_binder(term, other), goal)
        equations = [self._same(arg) for arg in term.args if self.o in arg.variables]
        return restate(
            on_the_right(itself(other), sorted(equations, key=lambda x: -x.conclusion.depth)), goal
        )

    def _of_binder(self, term: Term, other: Term) -> Theorem:
        function, *limits = [term] if term.op == "lambda" else term.args[-3:]
        saved = self.known
        self.known = saved.fork()
        x = self.known.declare("s", function.type[0])
        guard = between(x, *limits) if limits else TRUE
        self.known = self.known.assuming(guard)
        try:
            each = rules.generalise(rules.discharge(self._same(apply(function, x)), guard), x)
        finally:
            self.known = saved
        if term.op == "lambda":
            return each
        if term.op == "sum":
            return cite(saved, sum_equal, [*limits, other.args[0], function], each)
        return cite(saved, prod_equal, [other.args[1], *limits, function], each)

    def _of_mean(self, term: Term, end: int) -> Theorem:
        """A conditional mean is known given its own information."""
        law = apply(*term.args[: end - 1])
        x = term.args[end] if term.args[end:] else self.known.unused("X", VECTOR)
        for fact in self.outcome.stating("Conditional"):
            if normal(fact.conclusion.args[3]) is normal(law):
                given = self._coarser(apply(fact.conclusion.args[2], self.o, self.r))
                values = [*fact.conclusion.args[1:], x, self.o, self.r]
                same = cite(self.known, conditional_known, values, fact, given)
                return same if term.args[end:] else rules.generalise(same, x)
        return required(None)

    def _coarser(self, formula: Term) -> Theorem:
        """That other information does not tell the outcomes apart either."""
        if normal(formula) is normal(self.given.conclusion):
            return self.given
        if formula.op == "eq":
            return self._same(formula.args[1])
        if formula.op == "and":
            return rules.propagate([self._coarser(part) for part in formula.args], formula)
        finer = self.given.conclusion
        if formula.op == finer.op == "apply" and formula.args[0] is finer.args[0]:
            facts = self.outcome.general if len(formula.args) == 4 else ()
            for fact in (x for x in facts if _is_growth(x.conclusion, formula.args[0])):
                grows = rules.specialise(fact, formula.args[1], finer.args[1], self.o, self.r)
                order = required(self.known.evident(grows.conclusion.args[0]))
                return rules.propagate([grows, order, self.given], formula)
        return required(None)

    def _of_entry(self, entry: Term) -> Theorem:
        goal = make("eq", substitute(entry, {self.o: self.r}), entry)
        given = self.given.conclusion
        sources = [restate(self.given, x) for x in (given.args if given.op == "and" else [given])]
        sources += [x for x in self.outcome.general if _relates_two(x.conclusion)]
        for source in (x for x in sources if entry.args[0] in x.conclusion.variables):
            if found := attempted(self._by, source, goal):
                return found
        for rule in (
            x for x in self.outcome.facts if x.conclusion.op == "forall" and is_sure(x.conclusion)
        ):
            here, there = (rules.specialise(rule, x) for x in (self.o, self.r))
            left, right = here.conclusion.args if here.conclusion.op == "eq" else (TRUE, TRUE)
            if normal(left) is normal(entry) and entry not in leaves(right, self.o):
                return restate(on_the_right(there, [self._same(right), flipped(here)]), goal)
        return required(None)

    def _by(self, theorem: Theorem, goal: Term) -> Theorem:
        """From a statement about some entries, or that they are measurable."""
        while theorem.conclusion.op == "forall":
            predicate = theorem.conclusion.args[0]
            if predicate.value == OUTCOME.value:
                theorem = rules.specialise(theorem, self.o, self.r)
                given = self._coarser(theorem.conclusion.args[0])
            else:
                entry, terms = goal.args[1].args[:2], ground_terms(apply(predicate, _UNKNOWN))
                own = (apply(*x.args[:2]) for x in terms if x.args[:1] == entry[:1])
                found = next(filter(None, (match(x, apply(*entry)) for x in own)), None)
                theorem = rules.specialise(theorem, found[_UNKNOWN] if found else required(None))
                given = required(self.known.evident(theorem.conclusion.args[0]))
            theorem = rules.propagate([theorem, given], theorem.conclusion.args[1])
        return (
            restate(theorem, goal) if normal(theorem.conclusion) is normal(goal) else required(None)
        )

    def determines(self, term: Term) -> Theorem | None:
        """For all two outcomes."""
        if not (same := self.of(term)):
            return None
        return rules.generalise(
            rules.generalise(rules.discharge(same, self.given.conclusion), self.r), self.o
        )


def _is_growth(formula: Term, field: Term) -> bool:
    return formula.op == "forall" and formula.variables == {field}
