"""Refute statements about reals: go through the pieces, and in each find products and squares."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from ....derive.solver.formulas import deny, negation, restate
from ....derive.solver.rows import POSITIVE_ONE, Row, contradiction, product_relation, row_of
from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import polynomial as poly
from ....kernel.logic import rules
from ....kernel.logic.normal import expand, negate, normal
from ....kernel.logic.rules import Theorem
from ....kernel.operators import PARTIAL
from ....kernel.terms import FALSE, ONE, REAL, TRUE, ZERO, Term, conjuncts, make, num, subterms, var
from ....prover.work import step
from ..outline import name_of
from ..scalars import Unsupported
from .evaluation import Evaluation, holds, indicator, is_root
from .steps import by_scalars, remembered, surely, unfolded

_MOST_FACTORS = 12
_SLOT = var("#slot")


def core(literal: Term) -> Term:
    return literal.args[0] if literal.op == "not" else literal


def rewritten(theorem: Theorem, equation: Theorem) -> Theorem:
    old, new = equation.conclusion.args
    pattern = substitute(normal(theorem.conclusion), {old: _SLOT})
    if _SLOT not in pattern.variables:
        return theorem
    context = abstract(_SLOT, pattern)
    same = rules.axiom("congruence", context, old, new)
    return rules.propagate([theorem, same, equation], apply(context, new))


def product(*factors: Row) -> Row:
    form = poly.product(dict(row.form) for row in factors)
    premises = tuple(premise for row in factors for premise in row.premises)
    return Row(form, product_relation(*(row.relation for row in factors)), premises)


class Cases(Evaluation):
    def __init__(self, definitions: Mapping[Term, Theorem], size: int) -> None:
        super().__init__(definitions)
        self.axes = [num(i + 1) for i in range(size)]
        self.assumed: list[Theorem] = []

    def refute(self, pending: Sequence[Theorem]) -> Theorem:
        literals, clauses = self._sorted(pending)
        if FALSE in literals:
            return restate(literals[FALSE], FALSE)
        step(100 + 60 * len(literals))
        known = [*literals.values(), *clauses]
        rows = [row for theorem in literals.values() if (row := row_of(theorem))]
        if found := contradiction([POSITIVE_ONE, *rows]):
            return found
        tests = [x for key in literals for x in _indicators(key)]
        # An equation that is used up would not reach into a test of two vectors.
        is_open = any(x.args[0].op == "forall" for x in tests)
        for key, theorem in literals.items():
            if negate(key) in literals:
                return rules.propagate([theorem, literals[negate(key)]], FALSE)
            if not is_open and (equation := _solved(key, theorem)):
                return self.refute([rewritten(x, equation) for x in known if x is not theorem])
        for clause in clauses:
            first, *others = map(negate, normal(clause.conclusion).args[0].args)
            rest = [x for x in known if x is not clause]
            found = self.refute([*rest, rules.assume(first)])
            if first not in found.hypotheses:
                return found
            either = make("or", *others) if others[1:] else others[0]
            return self.refute([*rest, rules.propagate([clause, deny(found, first)], either)])
        if tests:
            return self._both_ways(min(tests, key=lambda x: x.depth), known)
        for key, theorem in literals.items():
            if key.op == "not" and core(key).op == "eq":
                apart = rules.axiom("antisymmetry", *core(key).args)
                sides = rules.propagate([theorem, apart], negation(apart.conclusion.args[0]))
                return self.refute([*(x for x in known if x is not theorem), sides])
        return self._polynomial(literals, rows)

    def _sorted(self, theorems: Sequence[Theorem]) -> tuple[dict[Term, Theorem], list[Theorem]]:
        """The literals, worked out, and the disjunctions. A `forall` is read at each coordinate."""
        pending, literals, clauses = list(reversed(theorems)), {}, []
        while pending and FALSE not in literals:
            theorem = pending.pop()
            key = normal(theorem.conclusion)
            if key.op == "and":
                pending += [rules.propagate([theorem], part) for part in key.args]
            elif key.op == "forall" and key.args[0].type[0] == REAL:
                pending += [rules.specialise(restate(theorem, key), i) for i in self.axes]
            elif key.op == "apply" and name_of(key):
                meaning = unfolded(key)
                pending.append(rules.propagate([theorem, meaning], meaning.conclusion.args[1]))
            elif core(key).op == "and":
                clauses.append(theorem)
            elif key is FALSE or core(key).op in ("le", "eq", "integer"):
                theorem = theorem if key is FALSE else self.worked_out(theorem)
                key = normal(theorem.conclusion)
                if key.variables or key is FALSE:
                    literals[key] = theorem
                elif key is not TRUE and not holds(key):
                    opposite = surely(by_scalars(negate(key)))
                    literals[FALSE] = rules.propagate([theorem, opposite], FALSE)
        return literals, clauses

    def _both_ways(self, atom: Term, known: Sequence[Theorem]) -> Theorem:
        def given(side: Theorem) -> Theorem:
            value = indicator(atom, side)
            return self.refute([side, *(rewritten(theorem, value) for theorem in known)])

        test = atom.args[0]
        found = given(rules.assume(test))
        return given(deny(found, test)) if test in found.hypotheses else found

    def _polynomial(self, literals: Mapping[Term, Theorem], rows: Sequence[Row]) -> Theorem:
        squared = [
            row for r in rows for theorem in self._unrooted(r, literals) if (row := row_of(theorem))
        ]
        rows = [*rows, *squared]
        degree = max((len(m) for row in rows for m in row.form), default=0)
        low = [
            r for r in rows if r.relation != "=" and all(len(m) < max(degree, 2) for m in r.form)
        ]
        pairs = combinations_with_replacement(low[:_MOST_FACTORS], 2)
        extra = [product(*pair) for pair in pairs] if degree > 1 else []
        bases = dict.fromkeys(base for row in rows for base in _completed_squares(row.form))
        extra += filter(None, (row_of(rules.axiom("square", base)) for base in bases))
        step(100 * len(extra))
        if found := contradiction([POSITIVE_ONE, *rows, *extra]):
            return found
        if not literals:
            raise Unsupported
        *conditions, last = sorted(literals, key=lambda key: key.depth + (key.op == "not"))
        implication = surely(by_scalars(negate(last), conditions))
        guards = [x for x in conjuncts(implication.conclusion.args[0]) if normal(x) not in literals]
        met = [self._guard(x, literals) for x in guards]
        return rules.propagate([implication, *met, *literals.values()], FALSE)

    def _guard(self, guard: Term, literals: Mapping[Term, Theorem]) -> Theorem:
        """That a condition is defined, from the conditions that have no more holes than that."""
        saved = self.assumed
        self.assumed = [x for key, x in literals.items() if _holes(key) <= _holes(guard)]
        try:
            return self.prove(guard)
        finally:
            self.assumed = saved

    def _unrooted(self, row: Row, literals: Mapping[Term, Theorem]) -> Iterator[Theorem]:
        """An inequality with a root alone on one side, with both sides squared."""
        for monomial, c in row.form.items():
            if len(monomial) == 1 and is_root(monomial[0]) and row.relation != "=":
                side = num(abs(c)) * monomial[0]
                other = poly.to_term(
                    poly.scale(poly.subtract(dict(row.form), {monomial: c}), -1 if c > 0 else 1)
                )
                if c > 0 and not (other.op == "num" and other.value >= 0):
                    continue
                small, large = (other, side) if c > 0 else (side, other)
                signs = [self._root_sign(monomial[0], literals)] if c < 0 else []
                law = rules.specialise(_squaring(row.relation), small, large)
                squares = rules.propagate([law, *signs, *row.premises], law.conclusion.args[1])
                yield from (self.worked_out(squares), *signs)
                return

    def _root_sign(self, root: Term, literals: Mapping[Term, Theorem]) -> Theorem:
        law = rules.specialise(_sign_of_root(root.op), root.args[0])
        condition, sign = law.conclusion.args
        return rules.propagate([law, self._guard(condition, literals)], sign)


@lru_cache(1 << 14)
def _indicators(term: Term) -> list[Term]:
    inner = [x for arg in term.args if arg.op != "lambda" for x in _indicators(arg)]
    return inner[:1] or [term] * (term.op == "if")


@lru_cache(1 << 14)
def _holes(term: Term) -> int:
    """How deeply the operators that may be undefined are nested."""
    inner = max(map(_holes, term.args), default=0) if term.op != "apply" else 0
    return inner + (term.op in PARTIAL)


def _solved(key: Term, theorem: Theorem) -> Theorem | None:
    """An equation, solved for an unknown that stands alone in it."""
    if key.op != "eq":
        return None
    form = expand(key.args[1])
    for monomial, c in form.items():
        if len(monomial) == 1 and monomial[0].op in ("var", "apply"):
            rest = poly.to_term(poly.scale(poly.subtract(form, {monomial: c}), -1 / c))
            if monomial[0] not in subterms(rest):
                return rules.propagate([theorem], make("eq", monomial[0], rest))
    return None


def _completed_squares(form: Mapping[poly.Monomial, poly.fmpq]) -> Iterator[Term]:
    """The squares that are taken away in it, found one atom at a time."""
    rest = dict(form)
    for atom in dict.fromkeys(a for monomial in form for a in monomial):
        if (c := rest.get((atom, atom), 0)) < 0 and all(m.count(atom) < 3 for m in rest):
            linear = {m: x / (2 * c) for m, x in rest.items() if m.count(atom) == 1}
            base = poly.add(
                poly.atom(atom),
                {tuple(a for a in m if a is not atom): x for m, x in linear.items()},
            )
            rest = poly.subtract(rest, poly.scale(poly.multiply(base, base), c))
            yield from (poly.to_term(base), atom)


@remembered
def _squaring(relation: str) -> Theorem:
    a, b, op = var("#a"), var("#b"), "lt" if relation == ">" else "le"
    law = surely(by_scalars(make(op, a * a, b * b), [make("le", ZERO, a), make(op, a, b)]))
    return rules.generalise(rules.generalise(law, b), a)


@remembered
def _sign_of_root(op: str) -> Theorem:
    x = var("#x")
    root = make("sqrt", x) if op == "sqrt" else x ** normal(ONE / 2)
    return rules.generalise(surely(by_scalars(make("le", ZERO, root), [make("le", ZERO, x)])), x)
