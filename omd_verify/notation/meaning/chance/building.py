"""From the sketches of means and events to terms of the logic.

A term is built at one outcome, `OUTCOME`. A mean binds it, and a condition holds at all of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ....kernel.binders import abstract, apply, substitute
from ....kernel.claim import Claim
from ....kernel.logic.normal import normal
from ....kernel.numeric.indices import literal, split_offset
from ....kernel.terms import (
    BOOL,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    make,
    var,
)
from ....kernel.terms import VECTOR as VEC
from ...writing.chance import OTHER, OUTCOME
from ..vectors import building, problem
from ..vectors.building import between, for_all
from ..vectors.marks import EXTREMA, below_and_above, marked, parts_of, symbol_of, written
from ..vectors.shapes import NUMBER, VECTOR
from .declarations import PLAIN, shifted
from .faithfulness import faithfulness
from .randomness import HISTORY, Randomness

_MEAN, _RELATION = (VEC, REAL), (REAL, (REAL, BOOL))


def surely(formula: Term) -> Term:
    """At every outcome. That is bound inside the rounds."""
    if OUTCOME not in formula.variables:
        return formula
    if formula.op == "forall" and formula.args[0].type[0] == REAL:
        t = var(f"{formula.args[0].value}#{formula.depth}")
        body = apply(formula.args[0], t)
        if body.op == "implies" and OUTCOME not in body.args[0].variables:
            return for_all(t, body.args[0], surely(body.args[1]))
    return for_all(OUTCOME, TRUE, formula)


def _indicator(formula: Term) -> Term:
    return make("if", formula, ONE, ZERO)


class Builder(building.Builder):
    random: Randomness | None = None
    _is_assuming, _outer = False, PLAIN  # what the enclosing mean is given

    def start(self, random: Randomness) -> None:
        self.random, self._laws, self._fields = random, dict[Term, Term](), dict[Term, Term]()
        self.law = self.fresh("EE", _MEAN)
        self.conventions |= dict.fromkeys(random.conventions)

    def closed(self, formula: Term) -> Term:
        saved, self.binders = self.binders, [x for x in self.binders if x[0] is not OUTCOME]
        formula, self.binders = super().closed(formula), saved
        return formula

    def term(self, sketch: Term) -> Term:
        """The outcome is the last binder, so that what is chosen varies with it."""
        if self.random is None and (random := getattr(self.shapes, "randomness", None)):
            self.start(random)
        if self.random is None:
            return self._plain(sketch)
        saved = self.binders
        self.binders = [*(x for x in saved if x[0] is not OUTCOME), (OUTCOME, TRUE)]
        built, self.binders = self._at_outcome(sketch, self.random), saved
        return built

    def _plain(self, sketch: Term) -> Term:
        kind, args = parts_of(sketch)
        if kind == "pow" and args[0].op == "e" and self.random:
            return make("exp", self.number(args[1]))
        return _indicator(self.formula(args[0])) if kind == "indicator" else super().term(sketch)

    def _at_outcome(self, sketch: Term, random: Randomness) -> Term:
        kind, args = parts_of(sketch)
        if kind == "mean":
            outer, self._outer = self._outer, args[1]
            body, self._outer = self.term(args[0]), outer
            return self._mean(body, args[1])
        if kind in EXTREMA and args[2].op == "and":  # that there is an index to take
            ends = below_and_above(conjuncts(args[2]))
            for (low, x), (y, high) in product(ends, repeat=2):
                if x is y is args[0] and literal(low) is not None:
                    self.imply(make("le", low, self.number(high)))
        if kind == "partial":
            return self.term(args[0])
        if kind == "chance":
            chance = self._mean(self.term(args[0]), PLAIN)
            if self._is_assuming:
                self.imply(
                    make("gt", chance, ZERO), "an event that a condition is given is not null"
                )
            return chance
        if symbol_of(sketch) not in random.symbols:
            return self._plain(sketch)
        symbol, index = symbol_of(sketch), [self.number(x) for x in args[1:]]
        plain = self.variable(symbol)
        value = BOOL if symbol in random.events else apply(plain, *index).type
        type_ = (REAL, (REAL, value)) if index else (REAL, value)
        built = apply(var(plain.value, type_), *index, OUTCOME)
        if sketch not in random.starts:
            return built
        start = var(f"{plain.value}_{index[0].value}".replace("-", "m"), value)
        self.imply(make("eq", built, start), f"{start.value} is not random")
        return start

    def _mean(self, body: Term, given: Term) -> Term:
        law, variable = self._law(given), abstract(OUTCOME, body)
        if body.type not in (REAL, VEC):
            raise self.shapes.error(given, "only a number or a vector has a mean here")
        if body.type == REAL:
            if body.op != "if" or body.args[1:] != (ONE, ZERO):
                self._finite(law, variable)
                if self._outer not in (PLAIN, given) and given is not PLAIN:
                    words = "a conditional mean inside another is of a variable with a finite mean"
                    self.imply(self.defined("Integrable", self.law, variable), words)
            return apply(law, variable)
        i = var("i#")
        with self.binding(i, between(i, ONE, self.size)):
            self._finite(law, abstract(OUTCOME, apply(body, i)))
        return self.defined("centre", law, variable)

    def _finite(self, law: Term, variable: Term) -> None:
        self.imply(self.defined("Integrable", law, variable), "each mean that is written is finite")

    def _law(self, given: Term) -> Term:
        """The expectation at this outcome. There is one variable for each kind of information."""
        if given is PLAIN:
            return self.law
        known, index = self._information(given)
        t = var("t#")
        key = normal(known) if index is None else _pattern(known, index, t)
        if key not in self._laws:
            type_ = (REAL, _MEAN) if index is None else (REAL, (REAL, _MEAN))
            self._laws[key] = self.fresh("KK", type_)
        if any("#" in x.value for x in key.variables - {t}):
            raise self.shapes.error(given, "what a mean is given may have only one index")
        law = apply(self._laws[key], *filter(None, [index]))
        self.imply(self.defined("Conditional", self.law, known, law))
        return apply(law, OUTCOME)

    def _information(self, given: Term) -> tuple[Term, Term | None]:
        """The relation between the outcomes that it does not tell apart, and its round."""
        kind, args = parts_of(given)
        if kind == "field":
            index = [self.number(x) for x in args[1:]]
            return apply(self._field(args[0], bool(index)), *index), next(iter(index), None)
        alike = conjunction(*map(self._alike, args))
        indices = (self.number(index) for _, index in marked(args, "entry"))
        known = abstract(OUTCOME, abstract(OTHER, alike))
        return known, next((x for x in indices if x.variables), None)

    def _field(self, name: Term, has_rounds: bool) -> Term:
        if name not in self._fields:
            letter = "H_cal" if name is HISTORY else name.value.replace("the filtration", "F_cal")
            field = self._fields[name] = self.fresh(
                letter, (REAL, _RELATION) if has_rounds else _RELATION
            )
            if has_rounds:
                s, t = var("s#"), var("t#")
                finer, coarser = (apply(field, x, OUTCOME, OTHER) for x in (t, s))
                nested = for_all(OUTCOME, TRUE, for_all(OTHER, finer, coarser))
                self.implied[for_all(s, TRUE, for_all(t, make("le", s, t), nested))] = None
        if (self._fields[name].type == _RELATION) == has_rounds:
            raise self.shapes.error(name, "this σ-algebra stands both with and without an index")
        return self._fields[name]

    def _alike(self, sketch: Term) -> Term:
        """That it is the same at the two outcomes."""
        kind, args = parts_of(sketch)
        if kind != "before":
            here = self.term(sketch)
            return make("eq", substitute(here, {OUTCOME: OTHER}), here)
        s, (core, offset) = var("s#"), split_offset(self.number(args[0].args[2]))
        self.shapes.sorts[s] = NUMBER
        last = shifted(core, offset - 1)
        each = self._alike(apply(args[0].args[0], args[0].args[1], s))
        return for_all(s, between(s, args[1], last), each)

    def formula(self, sketch: Term, is_assumed: bool = False) -> Term:
        was, self._is_assuming = self._is_assuming, self._is_assuming or is_assumed
        self.term(ZERO)
        built, self._is_assuming = self._formula(sketch, is_assumed), was
        return built

    def _formula(self, sketch: Term, is_assumed: bool) -> Term:
        kind, args = parts_of(sketch)
        match kind, args:
            case (("or" | "not"), _):
                return make(kind, *map(self.formula, args))
            case "occurs", (name,):
                return self.term(name)
            case (("some" | "every"), (total,)):
                index, body, low, high = parts_of(total)[1]
                with self.binding(index, within := between(index, *map(self.number, (low, high)))):
                    each = self.formula(body.args[1])
                if kind == "every":
                    return for_all(index, within, each)
                return make("exists", abstract(index, make("and", within, each), written(index)))
            case "guessed", (words, formula):
                return self.formula(formula, True) if self.guesses.assume(words.value) else TRUE
            case "independent", _:
                return self.defined(
                    "Independent", self.law, *(self._information(x)[0] for x in args)
                )
            case "measurable", (x, given):
                known = apply(self._information(given)[0], OUTCOME, OTHER)
                return for_all(OUTCOME, TRUE, for_all(OTHER, known, self._alike(x)))
            case "alike", _:
                x, y = (_indicator(z) if z.type == BOOL else z for z in map(self.term, args))
                h = var("h#", (x.type, REAL))
                means = (apply(self.law, abstract(OUTCOME, apply(h, z))) for z in (x, y))
                return for_all(h, TRUE, make("eq", *means))
            case "law", (name, given, x, *values):
                numbers = [self.number(value) for value in values]
                is_random = any(OUTCOME in x.variables for x in numbers)
                if is_random and (given is PLAIN or name.value == "Uniform"):
                    reason = "a random parameter needs `given`, and a law that is not uniform"
                    raise self.shapes.error(x, reason)
                self.conventions[_MEANINGS[name.value]] = None
                return self.defined(
                    name.value, self._law(given), abstract(OUTCOME, self.number(x)), *numbers
                )
        return super().formula(sketch, is_assumed)


_MEANINGS = {
    "SubGaussian": "σ-sub-Gaussian means E exp(λ(X − E X)) ≤ exp(λ²σ²/2) for all λ",
    "Gaussian": "the second parameter of a normal law is its variance",
    "Uniform": "a uniform law is on an interval with more than one point",
}


def _pattern(known: Term, index: Term, t: Term) -> Term:
    """The information as a function of its round."""
    core, offset = split_offset(index)
    return normal(
        substitute(known, {core: t - offset}) if core.op == "var" else substitute(known, {index: t})
    )


class Assembly(problem.Assembly):
    def _doubts(self) -> Iterator[str]:
        random = getattr(self.read, "randomness", None)
        if random is None or VECTOR in self.shapes.sorts.values():
            yield from super()._doubts()
        else:
            yield from self.quantifiers.doubts
        yield from random.doubts if random else ()

    def _claim(self, kind: Term, is_told: bool = True) -> Claim:
        if not (random := getattr(self.read, "randomness", None)):
            return super()._claim(kind, is_told)
        self.shapes.randomness = random  # type: ignore[attr-defined]
        claim = super()._claim(kind, is_told)
        taken = {written(x) for x in self.shapes.sorts if isinstance(x, Term)}
        law = var(
            next("EE" + "'" * k for k in range(len(taken) + 1) if "EE" + "'" * k not in taken),
            _MEAN,
        )
        goal = claim.goal
        if OUTCOME in goal.variables:
            failure = abstract(OUTCOME, make("if", goal, ZERO, ONE))
            goal = make("eq", apply(law, failure), ZERO)
        given = [surely(x) for x in claim.given if x.op != "le" or x.args[0] is not x.args[1]]
        if self.size not in make("and", goal, TRUE, *given[1:]).variables and self.size.op == "var":
            given = given[1:]
        given += self._conditionally_finite(given, law)
        found = Claim(goal, (apply(self.constants["Expectation"], law), *given))
        found = Claim(goal, (*found.given, *faithfulness(found, claim.goal, law, self.constants)))
        variables = sorted(found.variables, key=lambda x: x is not self.size)
        return replace(
            claim, goal=goal, given=found.given, declared=tuple((x, None) for x in variables)
        )

    def _conditionally_finite(self, given: Sequence[Term], law: Term) -> list[Term]:
        """A finite mean is finite given anything, except on a null set, which is left out."""
        finite, conditional = (self.constants[name] for name in ("Integrable", "Conditional"))
        laws = [x.args[3] for x in given if x.args[:1] == (conditional,)]
        terms = [x.args[2] for x in given if x.args[:2] == (finite, law)]
        every = (surely(apply(finite, apply(k, OUTCOME), x)) for k in laws for x in terms)
        return [x for x in every if x not in given]
