"""A goal that is linear in means, from one inequality that holds at every outcome.

A centred term, such as g less its mean or its conditional mean, has the mean 0. The program finds
weights with which such terms make the goal's integrand non-negative.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, product

from ....kernel.binders import apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.polynomial import monomial_term, to_term
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, VECTOR, ZERO, Term, make, subterms
from ....notation.meaning.pointwise import pointwise
from ....notation.meaning.vectors.marks import INDEX_LETTERS
from ...library import conditioning
from ...library import expectations as lemmas
from ...offers import Stage
from ..cases import Refutation
from ..core import programs, refute, solutions
from ..denials import by_denial
from ..knowledge import Knowledge, Line
from ..program import Program, basis_of, gap_in
from ..saturation import saturated
from .means import Law, Mean
from .steps import by_monomials, cite, linearly, name_of, required

Parts = Sequence[tuple[Term, Term]]  # integrands, each after its weight
STAGES = ([Stage.FIRST], [Stage.FIRST, Stage.USUAL])


@dataclass(frozen=True)
class Centred:
    """`mean.of` less `mean.value` has the mean 0 under `law`, and is at that law's outcome."""

    law: Law
    mean: Mean
    term: Term  # that difference, at the outer outcome


_Weights = Iterator[tuple[list[tuple[Term, Centred]], list[Term]]]


def split(law: Law, gap: Term) -> tuple[list[tuple[Term, Term]], Term]:
    """The multiples of integrands that make it up, and the rest."""
    parts, rest = dict[Term, Term](), {}
    written = {normal(x): law.at(x.args[-1]) for x in law.means_in(gap)}
    for monomial, c in expand(gap).items():
        means = [x for x in monomial if x in written]
        if len(means) == 1:
            weight = to_term({tuple(x for x in monomial if x is not means[0]): c})
            parts[means[0]] = parts.get(means[0], ZERO) + weight
        else:
            rest[monomial] = c
    return [(normal(c), written[x]) for x, c in parts.items()], to_term(rest)


def integrand(parts: Parts, rest: Term) -> Term:
    return sum((c * x for c, x in parts), rest)


class Combination:
    """`known` is what holds at the outcome, with the hypotheses on means."""

    def __init__(self, law: Law, stages: Sequence[Stage]) -> None:
        self.law, self.stages, self.known = law, stages, law.point.fork()
        for fact in law.hypotheses:
            self.known.add(Line(fact, "the hypothesis"), is_given=False)

    def _freeze(self, term: Term) -> None:
        """Given some information, what that determines is not random."""
        law = self.law
        for part in (term, *law.written, *(x.conclusion for x in law.here)):
            law.freeze(part)
        for equation in law.point.equations:
            if equation not in self.known.equations:
                self.known.equate(equation)

    def _centred(self, trial: Knowledge, spaces: Sequence[Law]) -> Iterator[Centred]:
        law = self.law
        products = {m: None for line in trial.rows.values() for m in _random(law, gap_in(line))}
        # A square that no row has may still need the product of the noise with another vector.
        parts = subterms(*(x.conclusion for x in (*law.facts, *law.here)))
        centres = (x for x in parts if name_of(x) == "centre")
        noisy = {x for centre in centres for x in centre.args[2].variables if x.type != REAL}
        basis = basis_of(map(gap_in, trial.rows.values()))
        pairs = (
            make("dot", law.fixed.size, x, y) for x in basis if x.variables & noisy for y in basis
        )
        products |= {m: None for pair in pairs for m in _random(law, expand(pair))}
        for space in spaces:
            stated = (x for fact in space.hypotheses for x in space.means_in(fact.conclusion))
            for mean in dict.fromkeys(stated):
                term = space.at(mean.args[-1])
                if finite := space.finite(term):
                    yield Centred(space, space.whole(term, finite), law.at(mean.args[-1]) - mean)
            for monomial in products if space is not law or not law.conditionals() else ():
                term = monomial_term(monomial)
                found = space.mean(law.moved(term, space)) if _is_informative(term) else None
                if found and not space.means_in(found.value) and normal(found.value) is not term:
                    yield Centred(space, found, term - found.value)

    def weights(self, total: Term, extra: Sequence[Term] = ()) -> _Weights:
        """Of centred terms that `total` is at least, and of further terms that are at least 0."""
        law = self.law
        self._freeze(total)
        spaces = [*map(law.given, law.conditionals()[:1])]
        for space in spaces:  # where the conditional means can be worked out, no noise is left
            exact = [
                Centred(space, mean, x - mean.value)
                for x in ([total, *extra] if extra else [_with_parabolas(law, space, total)])
                if (mean := space.mean(law.moved(x, space)))
            ]
            if len(exact) > len(extra) and all(_is_worked_out(space, x.mean.value) for x in exact):
                for row in space.hypotheses:
                    self.known.add(Line(space.rewritten(row), "the hypothesis"), is_given=False)
                value, *others = (x.mean.value for x in exact)
                unweighted: _Weights = iter([] if extra else [([], [])])
                for own, weights in chain(unweighted, self._weights(value, others, [law])):
                    yield [*zip([ONE, *(-w for w in weights)], exact, strict=True), *own], weights
        yield from self._weights(total, extra, [law, *spaces])

    def _weights(self, total: Term, extra: Sequence[Term], spaces: Sequence[Law]) -> _Weights:
        trial = self.known.assuming(make("lt", total, ZERO), is_goal=True)
        for place, term in enumerate(extra):
            trial.mention(term)
            trial.add(Line(rules.assume(make("ge", term, ZERO)), weight=place), is_given=False)
        centred = list(self._centred(saturated(trial, self.stages), spaces))
        for place, one in enumerate(centred, len(extra)):
            trial.add(Line(rules.assume(make("eq", one.term, ZERO)), weight=place), is_given=False)
        trial, seen = saturated(trial, self.stages), []
        for program in programs(trial, self.law.o, coordinates=True):
            program = _with_small_steps(program, self.known.equations)
            for _, weights in solutions(program, self.stages):
                pairs = zip(map(weights.constant, weights.values), weights.rows, strict=True)
                used = ((row.weight, c) for c, row in pairs if row.weight is not None and c)
                found = {place: program.field.quotient(c) for place, c in used}
                if found not in seen and not any(self.law.o in c.variables for c in found.values()):
                    seen.append(found)
                    own = [
                        (found[k], one) for k, one in enumerate(centred, len(extra)) if k in found
                    ]
                    yield own, [found.get(k, ZERO) for k in range(len(extra))]

    def at_the_outcome(
        self, total: Term, chosen: Sequence[tuple[Term, Centred]]
    ) -> Refutation | None:
        """That `total` is at least the weighted terms."""
        self._freeze(total)
        claim = make("ge", total, sum((c * one.term for c, one in chosen), ZERO))
        found = by_denial(self.known, claim, lambda known: refute(known, self.stages))
        return found and found.under(found.theorem, "At each outcome, {}:", claim)

    def integrated(
        self,
        parts: Parts,
        rest: Term,
        chosen: Sequence[tuple[Term, Centred]],
        sure: Theorem,
        unknown: Sequence[tuple[Term, Theorem]] = (),
    ) -> Theorem:
        """That the gap is at least 0. Each `unknown` integrand is shown finite: it has a theorem
        that it is not negative, and the weight -1.
        """
        law = self.law
        gap = sum((c * law.raw(x) for c, x in parts), rest)
        signs = {normal(x): sign for x, sign in unknown}
        means = [
            (c, law.whole(x, required(law.finite(x)))) for c, x in parts if normal(x) not in signs
        ]
        own = [(c, one) for c, one in chosen if one.law is law]
        rest -= sum((-c * one.mean.value for c, one in own), ZERO)
        above = law.combined([*means, *((-c, one.mean) for c, one in own)], rest)
        whole = above.of - sum((x for x, _ in unknown), ZERO)
        others = [(c, one) for c, one in chosen if one.law is not law]
        known = law.point.fork()
        for theorem in (sure, *signs.values()):
            known.learn(theorem)
        if others:
            inner = others[0][1].law
            shift = sum((c * one.mean.value for c, one in others), ZERO)
            centred = inner.combined([(-c, one.mean) for c, one in others], shift)
            # The values are the same at the outcomes that the information does not tell apart.
            noise = -sum((c * one.term for c, one in others), ZERO)
            same = required(inner.surely(make("eq", law.moved(noise, inner), centred.of)))
            centred = inner.carried(same, centred)
            below = required(known.evident(make("le", whole, above.of)))
            each = [rules.generalise(x, law.o) for x in (centred.theorem, sure, below)]
            fact = law.conditionals()[0]
            values = [*fact.conclusion.args[2:], *map(law.over, (whole, noise, above.of))]
            finite = sign = law.cite(conditioning.above_centred, values, fact, above.theorem, *each)
        else:
            finite = above.theorem
            if unknown:
                finite = law.dominated(whole, above, _sized(known, whole, above.of))
            sign = law.cite_here(
                lemmas.nonnegative, [law.over(whole)], finite, law.everywhere(sure)
            )
        both = law.combined([(ONE, above), (-ONE, law.whole(whole, finite))])
        found = []
        for x, _ in unknown:
            law.written[x] = law.dominated(x, both, _sized(known, x, both.of))
            found.append((-ONE, law.whole(x, law.written[x])))
        total = law.combined([(ONE, above), *found])
        return linearly(law.fixed, make("ge", gap, ZERO), sign, total.theorem)

    def prove(
        self, parts: Parts, rest: Term, unknown: Sequence[tuple[Term, Theorem]] = ()
    ) -> Refutation | None:
        total = integrand(parts, rest)
        unknown = [one for one in unknown if normal(one[0]) not in map(normal, self.law.written)]
        for chosen in chain([[]] * (not self.law.hypotheses), (x for x, _ in self.weights(total))):
            if found := self.at_the_outcome(total, chosen):
                theorem = self.integrated(parts, rest, chosen, found.theorem, unknown)
                words = "Take the mean, which is 0 on the right." if chosen else "Take the mean."
                return Refutation(theorem, steps=[found, Refutation(theorem, words)])
        return None


def _with_small_steps(program: Program, equations: Sequence[Theorem]) -> Program:
    """Weights that serve for a long step often fail for a short one."""
    sizes = (x for one in equations for x in one.conclusion.args[1].variables if x in program.fixed)
    for x in sorted({x for x in sizes if x.value not in INDEX_LETTERS}, key=lambda x: x.value)[:1]:
        program = program.also_where(make("le", x, ONE / 30)) or program
    return program


def _sized(known: Knowledge, term: Term, bound: Term) -> Theorem:
    """Of a term that is evidently between 0 and the bound."""
    return cite(known, lemmas.small_size, [term, bound])


def _random(law: Law, gap: object) -> Iterator[tuple[Term, ...]]:
    yield from filter(None, by_monomials(to_term(gap), law.o))  # type: ignore[arg-type]


def _with_parabolas(law: Law, given: Law, total: Term) -> Term:
    """With each value of a smooth function at a noisy point replaced by its bound above."""
    size, facts = law.fixed.size, law.fixed.facts
    is_known = partial(law.determined, required(given.information)[0])
    for smooth, function in product(facts("Smooth"), facts("Differentiable")):
        (_, _, modulus, gradient, _), f = smooth.args, function.args[2]
        parts = [x for x in subterms(total, *(y.conclusion for y in law.here)) if not x.loose]
        slopes = [x for x in parts if x.args[:-1] == (gradient,) and is_known(x)]
        values = [x for x in parts if x.args[:-1] == (f,) and not is_known(x)]
        for slope, value in product(slopes[:1], values):
            step = pointwise("sub", value.args[1], slope.args[1])
            rise = make("dot", size, slope, step) + modulus / 2 * make("dot", size, step, step)
            total = substitute(total, {value: apply(f, slope.args[1]) + rise})
    return total


def _is_worked_out(law: Law, value: Term) -> bool:
    return all(_is_informative(law.at(x.args[-1])) for x in law.means_in(value))


def _is_informative(term: Term) -> bool:
    """A value of a function, or a norm, has no mean but its own."""
    return all(
        x.op == "sum" or not any(y.type == VECTOR for y in x.args[1:])
        for (m,) in [expand(term)]
        for x in m
    )
