"""That a finite law is an expectation, with the independence and the conditioning asked of it."""

from functools import partial

from ....derive.solver.formulas import as_forall, conjuncts, for_all, restate
from ....kernel.binders import apply
from ....kernel.logic import rules
from ....kernel.logic.rules import Theorem
from ....kernel.terms import REAL, VECTOR, Term, make, num, var
from ..laws import weights_of
from ..objects import constant, vector_term
from ..outline import name_of
from ..scalars import approximate
from .statements import Statements
from .steps import linearly, once, surely, unfolded

_X, _OUTCOMES = var("X#", VECTOR), [var(f"#outcome{k}") for k in range(3)]


class Chance(Statements):
    def by_name(self, formula: Term) -> Theorem:
        is_random = bool(self.objects.draft.law.chances)
        match name_of(formula), formula.args[1:]:
            case "Expectation", (mean,):
                return rules.propagate([self._finite(mean)], formula)
            case (("Integrable" | "Faithful") as name, (mean, x)):
                law = self._finite(mean)
                every = law.conclusion.args[1 if name == "Integrable" else 2]
                return rules.specialise(rules.propagate([law], every), x)
            case "Independent", (_, *known):
                return self.opened(formula, partial(self._independent, known=known))
            case "Conditional", (mean, known, given) if is_random:
                return self._conditional(mean, known, given)
            case "SubGaussian", (mean, x, proxy):
                values = {self.value(apply(x, k)) for k in self.objects.draft.law.numbers}
                if len(values) > 1 and not self.objects.draft.shape.coins.is_skewed:
                    from ....derive.library.concentration import bounded_is_sub_gaussian

                    low, *_, high = sorted(values, key=approximate)
                    return self.by_lemma(bounded_is_sub_gaussian, mean, x, low, high, proxy)
        return super().by_name(formula)

    def _finite(self, mean: Term) -> Theorem:
        """It is an expectation, under which everything is integrable and faithful."""
        from ....derive.library.finite_laws import (
            finite_expectation,
            finite_faithful,
            finite_integrable,
        )

        def derive(prover: Statements) -> Theorem:
            weights, mass = weights_of(mean)
            values = num(len(weights)), vector_term(weights), mass, mean
            parts = [prover.by_lemma(finite_expectation, *values)]
            for lemma in (finite_integrable, finite_faithful):
                parts.append(rules.generalise(prover.by_lemma(lemma, *values, _X), _X))
            return rules.propagate(parts, make("and", *(x.conclusion for x in parts)))

        if mean.variables:
            return derive(self)
        return once(("finite", mean), lambda: derive(type(self)(self.objects)))

    def _independent(self, fixed: list[Term], goal: Term, known: list[Term]) -> Theorem:
        """Each variable has one value on each class of outcomes. The rest is an identity."""
        same = []
        for x, relation in zip(fixed, known, strict=True):
            meaning = unfolded(apply(constant("Determined"), relation, x))
            determined = rules.propagate([meaning, self.assumed[-1]], meaning.conclusion.args[1])
            firsts: list[Term] = []
            for k in self.objects.draft.law.numbers:
                alike = (j for j in firsts if self.objects.truth(apply(relation, j, k)))
                if first := next(alike, None):
                    same.append(self.detached(rules.specialise(determined, first, k)))
                else:
                    firsts.append(k)
        with self.only_assuming(*same):
            return self.prove(goal)

    def _conditional(self, mean: Term, known: Term, given: Term) -> Theorem:
        from ....derive.library.finite_laws import finite_conditional

        (weights, _), (o, r, k) = weights_of(mean), _OUTCOMES
        steps = apply(known, o, r), apply(known, r, k)
        symmetric = rules.propagate([], make("implies", steps[0], apply(known, r, o)))
        onward = _transitive(apply(known, o, k), *map(rules.assume, steps))
        chain = rules.discharge(rules.discharge(onward, steps[1]), steps[0])
        for theorem in (for_all([o, r], symmetric), for_all(_OUTCOMES, chain)):
            self.note(theorem)
        tables = vector_term(weights), vector_term(self.objects.draft.law.numbers)
        size = num(len(weights))
        return self.by_lemma(finite_conditional, size, tables[0], known, mean, given, tables[1])


def _transitive(goal: Term, *steps: Theorem) -> Theorem:
    """The three say alike that some values are the same at two outcomes."""
    if goal.op == "and":
        each = zip(goal.args, *(x.conclusion.args for x in steps), strict=True)
        parts = [_transitive(own, *map(restate, steps, others)) for own, *others in each]
        return rules.propagate(parts, goal)
    if general := as_forall(goal):
        x = var(f"#along{goal.depth}", general.args[0].type[0])
        cases = (rules.specialise(restate(s, as_forall(s.conclusion) or goal), x) for s in steps)
        return restate(rules.generalise(_transitive(apply(general.args[0], x), *cases), x), goal)
    if goal.op == "implies":
        within = rules.assume(goal.args[0])
        cases = (rules.propagate([s, within], s.conclusion.args[1]) for s in steps)
        return rules.discharge(_transitive(goal.args[1], *cases), goal.args[0])
    if goal.op == "eq" and goal.args[0].type == REAL:
        return surely(linearly(goal, *steps))
    return rules.propagate([rules.propagate(steps, part) for part in conjuncts(goal)], goal)
