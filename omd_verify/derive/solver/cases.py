"""Refute a branch: instantiate, split cases, and close each case by arithmetic and equality."""

from collections.abc import Mapping, Sequence
from functools import partial

from ...kernel.binders import apply
from ...kernel.logic import rules
from ...kernel.logic.normal import expand, negate, normal
from ...kernel.logic.rules import Theorem
from ...kernel.terms import FALSE, REAL, TRUE, Term, subterms
from .branch import Branch
from .equality import merge_congruent, rewrite_focus
from .formulas import (
    Universal,
    as_forall,
    binder_name,
    conjuncts,
    deny,
    detached,
    disjuncts,
    eliminate,
    fresh,
    negation,
    universal,
    uses,
)
from .matching import Binding, ground_terms, instances
from .products import nonlinear_attempts
from .signs import sign_rows, signed

Pattern = tuple[Universal, Binding]
_PIECEWISE = {"abs": "absolute", "max": "maximum", "min": "minimum", "floor": "rounding"}
_MOST_WORK = 1500
_MOST_ROUNDS = 6
MOST_DEPTH = 3


def _in_focus(branch: Branch, formula: Term) -> bool:
    return normal(formula) is TRUE or normal(formula) in branch.focus


def _is_linear_in_variables(term: Term) -> bool:
    return all(len(monomial) < 2 and all(not a.args for a in monomial) for monomial in expand(term))


class CaseSearch:
    """One line of a proof. `patterns` are cited; `background` is used only where it applies."""

    def __init__(
        self, scope: Mapping[str, Term], patterns: Sequence[Pattern], background: Sequence[Pattern]
    ) -> None:
        self.scope, self.patterns, self.background = scope, patterns, background
        self.work = 0
        self.stuck: Branch | None = None

    def prove(self, branch: Branch, goal: Term, depth: int = 0) -> Theorem | None:
        branch.add(rules.assume(negation(goal)))
        refutation = self._refute(branch, depth, 0)
        return refutation and rules.propagate([rules.discharge(refutation, negation(goal))], goal)

    def _refute(self, branch: Branch, depth: int, rounds: int) -> Theorem | None:
        while not branch.closed:
            self.work += 1
            if self.work > _MOST_WORK:
                return None
            if self.propagate(branch):
                continue
            if found := branch.refute():
                return found
            if branch.existentials:
                return self._witness(branch, depth, rounds)
            if rounds < _MOST_ROUNDS and self._due(branch):
                self.instantiate(branch)
                rounds += 1
            elif branch.clauses:
                case = self._open_cases(branch, branch.clauses[0])[0]
                inner = branch.fork()
                inner.add(rules.assume(case))
                found = self._refute(inner, depth, rounds)
                if found is None or not uses(found, case):
                    return found
                branch.add(deny(found, case), focus=len(disjuncts(negation(case))) > 1)
            elif not self._deepen(branch, depth):
                self.stuck = branch
                return None
        return branch.closed

    def _open_cases(self, branch: Branch, clause: Theorem) -> list[Term]:
        return [case for case in disjuncts(clause.conclusion) if not self._denial(branch, case)]

    def _denial(self, branch: Branch, case: Term) -> Theorem | None:
        """A known theorem that makes the case false."""
        if normal(case) is FALSE:
            return rules.propagate([], TRUE)
        for part in (*conjuncts(case), case):
            if known := branch.known.get(negate(normal(part))):
                return known
        return None

    def propagate(self, branch: Branch) -> bool:
        """Drop the clauses that hold, and conclude from those with one case left."""
        progress = False
        for clause in list(branch.clauses):
            cases = self._open_cases(branch, clause)
            if len(cases) <= 1:
                denials = [self._denial(branch, case) for case in disjuncts(clause.conclusion)]
                premises = [clause, *filter(None, denials)]
                branch.clauses.remove(clause)
                branch.add(rules.propagate(premises, cases[0] if cases else FALSE))
                progress = True
            elif any(all(_in_focus(branch, part) for part in conjuncts(case)) for case in cases):
                branch.clauses.remove(clause)
        return progress

    def _witness(self, branch: Branch, depth: int, rounds: int) -> Theorem | None:
        existence = branch.existentials.pop(0)
        denied = as_forall(negation(existence.conclusion))
        assert denied is not None
        (predicate,) = denied.args
        witness = fresh(binder_name(predicate), predicate.type[0], branch.names)
        body = negation(apply(predicate, witness))
        branch.names.add(witness.value)
        branch.add(rules.assume(body))
        branch.tried.discard("instantiated")
        found = self._refute(branch, depth, rounds)
        return found and eliminate(existence, witness, body, found)

    def _due(self, branch: Branch) -> bool:
        return "instantiated" not in branch.tried or not branch.tried.issuperset(branch.universals)

    def _instances(self, branch: Branch, pattern: Pattern) -> list[Theorem]:
        general, binding = pattern
        formulas = [theorem.conclusion for theorem in branch.focus.values()]
        terms = list(dict.fromkeys(term for formula in formulas for term in ground_terms(formula)))
        predicates = [t.conclusion for t in branch.known.values() if t.conclusion.op == "apply"]
        found = []
        for values in instances(general, binding, terms, predicates, self.scope):
            key = (general.theorem, *map(normal, values))
            if key not in branch.tried:
                branch.tried.add(key)
                found.append(general.at(values))
        return found

    def instantiate(self, branch: Branch) -> None:
        branch.tried.update(["instantiated", *branch.universals])
        for pattern in [*self.patterns, *((universal(t), {}) for t in branch.universals)]:
            for instance in self._instances(branch, pattern):
                branch.add(instance)

    def use_background(self, branch: Branch) -> bool:
        size = len(branch.known)
        for pattern in self.background:
            for instance in self._instances(branch, pattern):
                theorem = detached(instance, partial(signed, branch))
                if theorem.conclusion.op != "implies":
                    branch.add(theorem, focus=False)
        return len(branch.known) > size

    def _deepen(self, branch: Branch, depth: int) -> bool:
        """Try the costlier moves, cheapest first. False when none of them gains anything."""
        if self.use_background(branch) or self._define(branch, {"if", "floor"}):
            return True
        branch.signs = {
            atom: row for atom, row in branch.signs.items() if row and row.relation == ">"
        }
        signs = sign_rows(branch, (m for row in branch.focus_rows() for m in row.form))
        branch.closed = branch.refute(*signs) if signs else None
        if branch.closed or rewrite_focus(branch):
            return True
        products = nonlinear_attempts(branch)
        branch.closed = next(products, None)
        if branch.closed:
            return True
        if depth < MOST_DEPTH and merge_congruent(
            branch, lambda goal: self._aside(branch, goal, depth)
        ):
            return True
        branch.closed = next(filter(None, products), None)
        if branch.closed or self._define(branch, {"abs", "max", "min"}):
            return True
        if ("again", depth) in branch.tried or not (self.patterns or branch.universals):
            return False
        branch.tried.add(("again", depth))
        branch.tried.discard("instantiated")
        return depth == 0

    def _define(self, branch: Branch, ops: set[str]) -> bool:
        """Bring in what the piecewise functions in focus mean."""
        size = len(branch.focus)
        literals = [key for key in branch.focus if key.op != "forall"]
        for term in subterms(*literals):
            if term.op in ops and not term.loose and term not in branch.tried:
                branch.tried.add(term)
                if term.op == "if":
                    branch.add(rules.axiom("indicator", term.args[0]))
                else:
                    branch.add(rules.axiom(_PIECEWISE[term.op], *term.args))
        return len(branch.focus) > size

    def _aside(self, branch: Branch, goal: Term, depth: int) -> Theorem | None:
        """Prove a side goal, with only the equations and universal theorems left in focus."""
        if found := branch.establish(goal):
            return found
        left, right = goal.args
        if left.type == REAL and _is_linear_in_variables(left - right):
            return None
        side = branch.fork()
        side.focus = {key: t for key, t in branch.focus.items() if key.op in ("eq", "forall")}
        side.tried = {item for item in branch.tried if isinstance(item, tuple | frozenset)}
        return self.prove(side, goal, depth + 1)
