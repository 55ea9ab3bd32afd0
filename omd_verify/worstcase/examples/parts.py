"""A claim about random variables and matrices, as one about their values and entries.

It is only for the search. The proof is of the claim itself, with each of them put together again.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

from ...kernel.binders import abstract, apply, rebuild, substitute
from ...kernel.claim import Claim
from ...kernel.terms import (
    BOOL,
    FALSE,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    make,
    num,
    subterms,
    var,
)
from .axes import head_of, name_of, signature, split_places
from .laws import Law, arguments, function
from .outline import COORDINATE, INDEX, OUTCOME, Outline, guarded_body, is_endless, offset
from .scalars import build, table


class Part(NamedTuple):
    whole: Term
    outcome: int  # from 0
    entry: tuple[int, ...]  # the row and the column, from 0


@lru_cache(1 << 14)
def looked_up(term: Term) -> Term:
    """With each table read where its index is known."""
    if term.op == "if":
        test = term.args[0]
        if test.op == "le" and test.args[0].op == test.args[1].op == "num":
            test = build("le", *test.args)
        if test in (TRUE, FALSE):
            return looked_up(term.args[1 if test is TRUE else 2])
    return rebuild(term, [*map(looked_up, term.args)])


def tests_of(x: Term, formula: Term) -> list[Term] | None:
    """Those of the tables that x indexes, the outermost first, if it does nothing else."""
    tests = [
        part.args[0]
        for part in subterms(formula)
        if part.op == "if" and part.args[0].op == "le" and part.args[0].args[0] is x
        if part.args[0].args[1].op == "num"
    ]
    return None if x in substitute(formula, dict.fromkeys(tests, TRUE)).variables else tests


class Parts:
    """`outline` is that of the plain claim. `wholes` gives what it lacks, by its variables."""

    def __init__(self, source: Outline, size: int, law: Law, is_diagonal: bool) -> None:
        self.source, self.size, self.law, self.is_diagonal = source, size, law, is_diagonal
        self.parts: dict[Term, Part] = {}
        self._named: dict[Part, Term] = {}
        self.outline = source
        self.wholes = {
            x: function(*arguments(x), FALSE if signature(x.type)[-1] == BOOL else ZERO)
            for x in source.idle
        }
        if source.arrays or source.means:
            exact, rough = law.stand_ins(is_draft=False), law.stand_ins(is_draft=True)
            self.wholes |= {x: self._split(x) for x in source.arrays if x not in exact}
            self._stand_ins = self.wholes | {
                x: substitute(y, self.wholes) for x, y in rough.items()
            }
            self.wholes |= {x: substitute(y, self.wholes) for x, y in exact.items()}
            self.outline = self._outlined()

    def _outlined(self) -> Outline:
        source, law, axes = self.source, self.law, dict(self.source.axes)
        for x, (whole, _, _) in self.parts.items():
            places = split_places(axes[whole])
            axes[x] = [uses for k, uses in enumerate(axes[whole]) if k not in places]
        given, passive = law.conditions(), set[Term]()
        for hypothesis in source.given:
            for case in self._cases(substitute(hypothesis, law.sufficient(is_goal=False))):
                given += (plain := self._apart(self._plain(case)))
                signless = (x.op == "eq" and x.args[0].op in ("abs", "pow") for x in subterms(case))
                is_of_law = source.means & case.variables or source.equates_laws(hypothesis)
                if law.outcomes[1:] and (is_of_law or any(signless)):
                    passive.update(plain)  # a rule would not leave the values free to meet it
        goal = substitute(self._surely(source.claim.goal), law.sufficient(is_goal=True))
        declared = tuple((x, None) for x in (*source.variables, *law.chances, *self.parts))
        claim = Claim(self._plain(goal), (*dict.fromkeys(given),), declared=declared)
        outline = Outline(claim, (source.size, axes), passive)
        for x in source.variables:
            if x.type == REAL and not source.rules.get(x):  # as a best constant has none
                outline.rules.pop(x, None)
        return outline

    def usual(self, x: Term) -> int:
        """A matrix is the identity, and a random number is 0."""
        return int(len({*self.parts[x].entry}) == 1) if x in self.parts else 1

    def first_like(self, x: Term, index: int | None) -> Term:
        """The part of the first outcome at which a free entry must have the same value."""
        if x not in self.parts:
            return x
        part, rule = self.parts[x], self.outline.endless.get(x)
        seen = self.law.seen(part.whole, index, bool(rule and offset(rule.target.args[1])))
        first = self.law.first_like(part.outcome, seen)
        if self.law.coins.is_parity and not seen:
            first = sum(self.law.outcomes[part.outcome]) % 2
        return self._named[part._replace(outcome=first)]

    def sign(self, x: Term, index: int | None) -> int:
        """Of the noise that is added to the entry which a late round's rule would give, or 0."""
        rule = self.outline.endless.get(x)
        if not (self.law.coins.is_additive and x in self.parts and rule and index):
            return 0
        if offset(rule.target.args[1]) or not self.law.first <= index <= self.law.last:
            return 0
        return 1 - 2 * self.law.outcomes[self.parts[x].outcome][index - self.law.first]

    def _split(self, x: Term) -> Term:
        args, places = arguments(x), split_places(self.source.axes[x])
        kept = [a for k, a in enumerate(args) if k not in places]
        type_ = reduce(lambda value, a: (a.type, value), reversed(kept), REAL)
        outcomes = [len(self.law.outcomes) if self.law.chances else 1] * (x in self.source.random)
        lengths = [*outcomes, self.size, self.size]

        def tabled(*at: int) -> Term:
            if len(at) < len(places):
                entries = [tabled(*at, k) for k in range(lengths[len(at)])]
                return table(args[places[len(at)]], entries)
            part = Part(x, at[0], at[1:]) if outcomes else Part(x, 0, at)
            if self.is_diagonal and len({*part.entry}) > 1:
                return ZERO
            self._named[part] = named = var(f"#{x.value} {' '.join(map(str, at))}", type_)
            self.parts[named] = part
            return apply(named, *kept)

        is_event = signature(x.type)[-1] == BOOL
        return function(*args, make("le", ONE, tabled()) if is_event else tabled())

    def _cases(self, hypothesis: Term) -> Iterator[Term]:
        """The coins run out, so the late rounds have no noise that the past does not tell."""
        source, law = self.source, self.law
        if {x for x in source.fields if source.has_rounds(x)} >= hypothesis.variables > set():
            return  # a filtration grows by its making
        if source.equates_laws(hypothesis):
            yield from law.noiseless(_without_tests(hypothesis, self.size), on_equal_faces=True)
        elif law.chances and is_endless(hypothesis) and self._ties_rounds(hypothesis):
            guard, body = guarded_body(hypothesis, INDEX)
            is_early = make("le", INDEX, num(law.last))
            yield _for_rounds(make("and", guard, is_early), body)
            is_late = make("le", num(law.last + 1), INDEX)
            yield from law.noiseless(_for_rounds(make("and", guard, is_late), body))
        else:
            yield hypothesis

    def _ties_rounds(self, hypothesis: Term) -> bool:
        named, source = hypothesis.variables, self.source
        if not named.isdisjoint(source.conditionals):
            return True
        body = guarded_body(hypothesis, INDEX)[1]
        is_of_vectors = body.op == "eq" and body.args[0].type != REAL
        moving = [x for x in named if x in source.sequences or source.has_rounds(x)]
        return is_of_vectors and len(moving) > 1 and not named.isdisjoint(source.means)

    def _surely(self, goal: Term) -> Term:
        """An event of probability 0 has no outcome, and the search sees by how much it misses."""
        if goal.op == "and":
            return make("and", *map(self._surely, goal.args))
        if goal.op == "eq" and goal.args[1] is ZERO and head_of(goal.args[0]) in self.source.means:
            value = apply(goal.args[0].args[-1], OUTCOME)
            if value.op == "if" and value.args[1:] == (ZERO, ONE) and not goal.args[0].args[2:]:
                return make("forall", abstract(OUTCOME, value.args[0]))
        return goal

    def _plain(self, formula: Term) -> Term:
        return looked_up(self._at_outcomes(substitute(formula, self._stand_ins)))

    def _at_outcomes(self, term: Term) -> Term:
        is_general = term.op == "forall" and term.args[0].type[0] == REAL
        if is_general and (tests := tests_of(OUTCOME, apply(term.args[0], OUTCOME))) is not None:
            cases = (apply(term.args[0], k) for k in (self.law.numbers if tests else [ONE]))
            return conjunction(*dict.fromkeys(map(self._at_outcomes, map(looked_up, cases))))
        is_formula = signature(term.type)[-1] == BOOL
        return rebuild(term, [*map(self._at_outcomes, term.args)]) if is_formula else term

    def _apart(self, formula: Term) -> Sequence[Term]:
        """One hypothesis for each outcome and entry, as each may be a rule."""
        if formula.op == "and":
            return [part for one in conjuncts(formula) for part in self._apart(one)]
        if name_of(formula) == "SameMatrix":
            places = product(map(num, range(1, self.size + 1)), repeat=2)
            sides = ([apply(side, *place) for side in formula.args[2:]] for place in places)
            return [looked_up(make("eq", *two)) for two in sides]
        if formula.op == "forall" and formula.args[0].type[0] == REAL:
            t = var(f"#t{formula.depth}")
            guard, body = guarded_body(formula, t)
            return [_for_rounds(guard, part, t) for part in self._apart(body)]
        if formula.op == "eq" and formula.args[0].op == "lambda":  # a late mean is the entry itself
            entry = apply(formula.args[0], COORDINATE)
            if entry.op == "apply" and entry.args[-1] is COORDINATE:
                vector = apply(*entry.args[:-1])
                if COORDINATE not in vector.variables:
                    return [make("eq", vector, formula.args[1])]
        return [formula] * (formula is not TRUE)


def _for_rounds(guard: Term, body: Term, t: Term = INDEX) -> Term:
    return make("forall", abstract(t, make("implies", guard, body)))


def _without_tests(formula: Term, size: int) -> Term:
    """What is said of every function of a value, said of the value or of its coordinates."""
    if formula.op == "forall" and formula.args[0].type[0] != REAL:
        x = var("#value", formula.args[0].type[0][0])
        values = [x] if x.type == REAL else [apply(x, num(i + 1)) for i in range(size)]
        return conjunction(*(apply(formula.args[0], function(x, value)) for value in values))
    return rebuild(formula, [_without_tests(arg, size) for arg in formula.args])
