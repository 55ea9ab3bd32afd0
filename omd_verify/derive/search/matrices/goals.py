"""From a goal about matrices to relations between reals."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ....kernel.binders import apply
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import constraint
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import RELATIONS, TRUE, VECTOR, ZERO, Term, make, subterms
from ...library import matrix_algebra as laws
from ...library.calculus import below_sup
from ...library.spectra import below_max, by_logarithms, by_squares, size_by_squares
from ...reasons import definition
from ...solver.equality import rewriting
from ...solver.formulas import binder_name
from ..cases import Refutation
from ..conditions import nonzero
from ..goals import in_turns
from ..instances import cite, conclude
from ..knowledge import Knowledge, Line
from ..shapes import defined
from ..subjects import Prover
from .algebra import is_root, is_strict
from .bounds import Bounds, atoms_of
from .equations import released, right
from .horizon import over_rounds, sums_bounded
from .problem import is_of_coordinates
from .relations import Relation, tells_of
from .words import ROW, factors_of, name_of, squared

_SAME = "Both sides have one normal form."
_CHOSEN = "Take a unit eigenvector {} of {}, whose eigenvalue {} gives {}."
_MAXIMA = ("theMax", "theSup")


def _giving(goal: Term, found: Refutation | None, *more: Theorem) -> Refutation | None:
    return found and replace(found, theorem=rules.propagate([found.theorem, *more], goal))


class Search:
    def __init__(self, general: Prover) -> None:
        self.general = general

    def prove(self, known: Knowledge, goal: Term) -> Refutation | None:
        known = known.fork()
        if goal.op in ("and", "implies") or normal(goal) is TRUE:
            known.subjects = [*known.subjects, "matrices"]
            return self.general(known, goal)
        if goal.op == "forall" and not is_of_coordinates(goal, known.size):
            x = known.declare(binder_name(goal.args[0]), goal.args[0].type[0])
            found = self.prove(known, apply(goal.args[0], x))
            return found and _giving(goal, found, rules.generalise(found.theorem, x))
        for equation in known.equations:
            if (same := rewriting(goal, equation)) and right(same) is not goal:
                return _giving(goal, self.prove(known, right(same)), same)
        if name_of(goal) in ("Below", "StrictlyBelow"):
            meaning = rules.specialise(definition(name_of(goal)).theorem, *goal.args[1:])
            return _giving(goal, self.prove(known, right(meaning)), meaning)
        if goal.op in ("le", "ge") and (found := over_rounds(known, goal, self.prove)):
            return found
        bounds = Bounds(known, goal)
        found = _giving(goal, self._by_rank(bounds, goal) or self._within(bounds, goal))
        return found and replace(found, theorem=released(found.theorem, bounds.obtained))

    def _by_rank(self, bounds: Bounds, goal: Term) -> Refutation | None:
        """A semidefinite matrix is definite, or else its determinant is 0."""
        sides = map(bounds.value, goal.args) if goal.op in RELATIONS and constraint(goal) else ()
        for det in (x for x in atoms_of(*sides) if name_of(x) == "det"):
            sign, null = bounds.positive(det.args[2]), make("eq", det, ZERO)
            if sign and not is_strict(sign) and not bounds.known.stated(null):
                cases = null, make("ne", det, ZERO)
                steps = []
                for case in cases:
                    if not (found := self.prove(bounds.outset.assuming(case, "this case"), goal)):
                        return None
                    steps.append(found.under(rules.discharge(found.theorem, case), "If {}:", case))
                return Refutation(rules.propagate([x.theorem for x in steps], goal), steps=steps)
        return None

    def _within(self, bounds: Bounds, goal: Term) -> Refutation | None:
        match name_of(goal) or goal.op:
            case "SameMatrix":
                theorem = bounds.same(goal.args[2], goal.args[3], in_earnest=True)
            case "Symmetric":
                theorem = bounds.symmetric(goal.args[2])
            case "forall":
                same = bounds.equal_vectors(*apply(goal.args[0], ROW).args[1].args)
                theorem = same and bounds.everywhere(same)
            case "eq" if constraint(goal):
                return self._equal(bounds, goal)
            case "Semidefinite" | "Definite":
                return self._positive(bounds, goal.args[2], name_of(goal) == "Definite")
            case "ne":
                return self._nonzero(bounds, goal)
            case "or":
                cases = (self._within(bounds, case) for case in goal.args)
                return _giving(goal, next(filter(None, cases), None))
            case _:
                return self._relation(bounds, goal) if constraint(goal) else None
        return Refutation(theorem, _SAME) if theorem else None

    def _equal(self, bounds: Bounds, goal: Term) -> Refutation | None:
        if theorem := bounds.equal(*goal.args):
            return Refutation(theorem, _SAME)
        halves = make("and", make("le", *goal.args), make("ge", *goal.args))
        found = self.prove(bounds.outset, halves)
        return _giving(goal, found, rules.axiom("antisymmetry", *goal.args))

    def _positive(self, bounds: Bounds, matrix: Term, strictly: bool) -> Refutation | None:
        if theorem := (bounds.definite if strictly else bounds.semidefinite)(matrix):
            return Refutation(theorem, "{} is made of semidefinite matrices.", [matrix])
        if not (symmetric := bounds.symmetric(matrix)):
            return None
        x = bounds.known.declare("x", VECTOR)
        form = bounds.form(matrix, x)
        if not (found := self._relation(bounds, make("ge", form, ZERO))):
            return None
        using = [symmetric, rules.generalise(found.theorem, x)]
        theorem = bounds.by(laws.semidefinite_by_form, matrix, using=using)
        if strictly:
            bounds.known = bounds.known.assuming(long := make("gt", bounds.dot(x, x), ZERO))
            if not (found := self._relation(bounds, make("gt", form, ZERO))):
                return None
            using = [theorem, rules.generalise(rules.discharge(found.theorem, long), x)]
            theorem = bounds.by(laws.definite_by_form, matrix, using=using)
        return found.under(theorem, "For any {}, look at {}:", x, form)

    def _nonzero(self, bounds: Bounds, goal: Term) -> Refutation | None:
        term = goal.args[0] if goal.args[1] is ZERO else make("sub", *goal.args)
        if name_of(term) == "det" and (theorem := bounds.regular(term.args[2])):
            return Refutation(theorem, "{} is invertible.", [term.args[2]])
        same = bounds.equivalent(make("ne", term, ZERO))
        if theorem := bounds.known.stated(right(same)):
            return Refutation(rules.propagate([theorem, same], goal))
        if not (found := self._relation(bounds, make("gt", term, ZERO))):
            return None
        bounds.known.learn(found.theorem)
        theorem = nonzero(bounds.known, term)
        return replace(found, theorem=theorem) if theorem else None

    def _relation(self, bounds: Bounds, goal: Term) -> Refutation | None:
        if goal.op == "gt" and goal.args[1] is ZERO and (sign := bounds.is_positive(goal.args[0])):
            return Refutation(sign, "Each part is positive.")
        same = bounds.equivalent(goal)
        if normal(right(same)) is TRUE:
            return Refutation(rules.propagate([same], goal), _SAME)
        lines = [
            *sums_bounded(bounds, right(same), self.general),
            *self._at_eigenvalues(bounds, goal),
        ]
        relation = Relation(bounds, right(same), lines)
        sides = goal.args if goal.op == "le" else goal.args[::-1] if goal.op == "ge" else ()
        outermost = [x for side in sides for x in factors_of(side)]
        others = []
        if any(x.op == "abs" or is_root(x) for x in outermost):
            others.append(partial(self._by_squares, relation, *sides))
        if any(name_of(x.args[0] if x.op == "pow" else x) == "det" for x in outermost):
            others.append(partial(self._by_logarithms, relation, *sides))
        found = _giving(goal, in_turns(relation.attempts(others), bounds.known), same)
        for index, about in bounds.chosen.items():
            if found and tells_of(found, index):
                found = found.under(found.theorem, _CHOSEN, *about)
        if found and {*atoms_of(goal)} != {*atoms_of(right(same))}:
            return found.under(found.theorem, "In normal form, it is {}.", right(same))
        return found

    def _at_eigenvalues(self, bounds: Bounds, goal: Term) -> Iterator[Line]:
        """A maximum over reals is at least the value at each eigenvalue in its range."""
        atoms = atoms_of(goal)
        for best in (x for x in subterms(goal) if name_of(x) in _MAXIMA and not x.loose):
            known = bounds.outset.fork()
            known.subjects, where = ["analysis"], best.args[1:3]
            found = self.general(known, defined(name_of(best).replace("the", "has"), *where))
            for term in (x for x in atoms if x in bounds.eigenvalues) if found else ():
                for line in bounds.at_witness(term):
                    known.learn(line.theorem)
                values = *where, bounds.eigenvalues[term]
                lemma = below_max if name_of(best) == "theMax" else below_sup
                if found and (bound := conclude(known, lemma, *values, using=[found.theorem])):
                    yield Line(bound, "the maximum")

    def _by_squares(self, relation: Relation, small: Term, large: Term) -> Refutation | None:
        bounds, squares = relation.bounds, make("le", squared(small), squared(large))
        if not (first := self._relation(bounds, squares)):
            return None
        known = bounds.known.fork()
        for line in bounds.of_roots([large]):
            known.learn(line.theorem)
        lemma, base = (size_by_squares, small.args[0]) if small.op == "abs" else (by_squares, small)
        written = conclude(known, lemma, base, large, using=[first.theorem])
        last = relation.given_that(written or first.theorem)
        return last and first.under(last.theorem, "Compare the squares, {}:", squares)

    def _by_logarithms(self, relation: Relation, small: Term, large: Term) -> Refutation | None:
        bounds, logs = relation.bounds, make("le", make("log", small), make("log", large))
        signs = [*filter(None, map(bounds.is_positive, (small, large)))]
        if len(signs) < 2 or not (first := self._relation(bounds, logs)):
            return None
        written = cite(bounds.known, by_logarithms, small, large, using=[first.theorem, *signs])
        last = relation.given_that(written)
        return last and first.under(last.theorem, "Compare the logarithms, {}:", logs)
