"""An inequality between reals, by the bounds that bear on it: the cheapest ways first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations

from ....kernel.binders import abstract, apply
from ....kernel.logic import polynomial as poly
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import constraint
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, TRUE, VECTOR, ZERO, Term, make, subterms
from ...comparisons import sum_monotone
from ...constructions import equal_exists
from ...library import spectra
from ...library.sums import sum_constant
from ...offers import Stage
from ...solver.branch import Branch
from ...solver.formulas import deny, negation, restate
from ...solver.rows import combine
from ..cases import Refutation, Refuter
from ..closing import Combination, summand, used_in
from ..core import as_reals, refute
from ..denials import by_denial
from ..instances import cite, conclude
from ..knowledge import Knowledge, Line
from ..numbers import symbols
from ..saturation import saturated
from ..shapes import between, factors, gap_of, is_plain
from ..subjects import Attempt
from .algebra import is_root, part
from .bounds import Bounds, atoms_of
from .equations import backward, released, right, times_equation
from .problem import Basis
from .words import chain_of, name_of, transposed, without

_FIRST, _USUAL = [Stage.FIRST], [Stage.FIRST, Stage.USUAL]


def formulas(lines: Iterable[Line]) -> list[Term]:
    return [line.theorem.conclusion for line in lines]


class Relation:
    """`goal` is in normal form, and `lines` are what is known beside the hypotheses."""

    def __init__(self, bounds: Bounds, goal: Term, lines: Sequence[Line] = ()) -> None:
        self.bounds, self.goal, self.lines = bounds, goal, list(lines)
        self._own: list[Line] = []

    @property
    def given(self) -> list[Line]:
        """The hypotheses about reals, in normal form."""
        if not self._own:
            bounds, known = self.bounds, self.bounds.known
            if any(x.op == "var" and x.type[0] == VECTOR for x in subterms(*bounds.written())):
                known = known.fork()
                calls = (x for x in subterms(*bounds.written()) if x.op == "apply")
                known.wanted += [x for x in calls if x.type == REAL and not x.loose]
                known = saturated(known, _USUAL)
            rows = [
                replace(x, theorem=bounds.simplified(x.theorem)) for x in list(known.rows.values())
            ]
            rows += [x for key, x in known.predicates.items() if key.op in ("integer", "not")]
            rows += self.lines
            self._own = [*rows, *bounds.of_roots([self.goal, *formulas(rows)])]
        return self._own

    def terms(self, *more: Line) -> list[Term]:
        return atoms_of(self.goal, *formulas([*self.given, *more]))

    def usual(self, *more: Line, points: Sequence[Term] = ()) -> list[Line]:
        """With the rows that are linear in the forms and the traces."""
        bounds, terms = self.bounds, self.terms(*more)
        pool = bounds.pool(terms)
        points = [
            *points,
            *bounds.points(terms),
            *bounds.written_points(),
            *bounds.witness_points(terms),
        ]
        rows = [*bounds.of_forms(pool, list(dict.fromkeys(points))), *bounds.of_traces(pool, terms)]
        attained = [line for x in terms for line in bounds.attained.get(x, ())]
        return [*self.given, *more, *attained, *rows, *bounds.of_signs(terms)]

    def attempts(self, others: Sequence[Attempt]) -> Iterator[Attempt]:
        bounds, names = self.bounds, {name_of(x) for x in atoms_of(self.goal)}
        yield lambda: self.closed(self.given, is_brief=True)
        if "det" in names:
            yield lambda: self.closed([*self.given, *bounds.of_tangents(self.terms())], True)
        gap = expand(gap_of(self.goal))
        small = [x for m, c in gap.items() for x in m if c < 0 and name_of(x) == "opnorm"]
        if small:
            yield lambda: self.closed([*self.given, *bounds.of_norms(small, self.terms())])
        usual = self.usual()
        yield lambda: self.closed(usual, is_brief=True)
        if "det" in names:
            yield partial(self._with, bounds.of_tangents, is_brief=True)
        yield self._by_roots
        yield from others
        reals: list[Attempt] = [partial(self.closed, usual), self._by_cauchy_schwarz]
        if "det" in names:
            reals[1:1] = [partial(self._with, x) for x in (bounds.of_means, bounds.of_tangents)]
        spectral, atoms = [*self._spectral()], [x for m in gap for x in m]
        is_linear = all(sum(not all(map(is_plain, symbols(x))) for x in m) < 2 for m in gap)
        unknowns = [(x, y) for x in atoms for y in symbols(x) if not is_plain(y)]
        if is_linear and all(factors(y) and x.op != "log" for x, y in unknowns):
            yield from [*spectral, self._by_gram, *reals]
        elif (
            is_linear and len(spectral) == 1 and not any(x.op == "sum" for x in symbols(self.goal))
        ):
            yield from [*spectral, *reals, self._by_gram]
        else:
            yield from [*reals, *spectral, self._by_gram]
        yield lambda: self.closed(self.usual(*usual))

    def _with(
        self, rule: Callable[[Sequence[Term]], Iterable[Line]], is_brief: bool = False
    ) -> Refutation | None:
        return self.closed(self.usual(*rule(self.terms())), is_brief)

    def given_that(self, theorem: Theorem) -> Refutation | None:
        rest = Relation(self.bounds, self.goal, [*self.lines, self.bounds.line(theorem)])
        return rest.closed(rest.given) or rest.closed(rest.usual())

    def _by_roots(self) -> Refutation | None:
        """With Cauchy-Schwarz between the norms, each as a mere name."""
        bounds, terms, said = self.bounds, self.terms(), [self.goal, *formulas(self.given)]
        roots = [x for x in subterms(*said) if is_root(x) and not x.loose]
        points = [*bounds.points(terms), *bounds.written_points()] if roots[1:] else []
        rows = [*bounds.between_roots(bounds.pool(terms), points, roots)] if points else []
        if not rows:
            return None
        known = self._knowing(x for x in (*self.usual(), *rows) if x.theorem.conclusion.op != "eq")
        names = [x for x in roots if x.op == "sqrt"]
        found = self._with_names(known, names, partial(refute, stages=_USUAL))
        told = Combination([], [(None, [x]) for x in needed(self.goal, rows, bounds.size)])
        return found and Refutation(found.theorem, combination=told)

    def _with_names(
        self, known: Knowledge, terms: Sequence[Term], go_on: Refuter
    ) -> Refutation | None:
        names = [backward(self.bounds.obtain(equal_exists(x))) for x in terms]

        def named(inner: Knowledge) -> Refutation | None:
            for name in names:
                inner.equate(name)
            return go_on(inner)

        found = by_denial(known, self.goal, named)
        own = self.bounds.obtained[len(self.bounds.obtained) - len(names) :]
        return found and replace(found, theorem=released(found.theorem, own))

    def _by_powers(self, known: Knowledge) -> Refutation | None:
        """Powers with one exponent are in the order of their bases."""
        powers = [
            x for x in subterms(self.goal) if x.op == "pow" and x.args[1].variables and not x.loose
        ]
        for x, y in permutations(powers, 2):
            if x.args[1] is y.args[1] and (
                order := conclude(known, spectra.powers_in_order, x.args[0], *y.args)
            ):
                known = known.fork()
                known.add(Line(order, "the order of the bases"), is_given=False)
                return self._with_names(known, [x, y], partial(as_reals, stages=_FIRST))
        return None

    def _by_cauchy_schwarz(self) -> Refutation | None:
        bounds, terms = self.bounds, self.terms()
        pool, points = bounds.pool(terms), [*bounds.points(terms), *bounds.written_points()]
        seen = self.terms(*self.usual())
        rows = [*bounds.of_pairs(pool, points, terms, seen), *bounds.of_trace_pairs(pool, terms)]
        return self.closed([*self.usual(), *rows]) if rows else None

    def _by_gram(self) -> Refutation | None:
        bounds, rows = self.bounds, needed(self.goal, self.given, self.bounds.size)
        own = atoms_of(self.goal)
        is_enough = any(map(factors, own)) and not _has_values(own)
        terms = own if is_enough else atoms_of(self.goal, *formulas(rows))
        if not (points := bounds.points(terms)):
            return None
        start = len(bounds.factored)
        pool = [x for x in bounds.pool(terms) if x.says or name_of(x.matrix) == "identity"]
        known = self._knowing([*self.given, *bounds.gram(pool, points)])
        found = by_denial(known, self.goal, partial(refute, stages=_USUAL))
        for name, matrix in bounds.factored[start:]:
            if found and tells_of(found, name):
                found = found.under(
                    found.theorem, "Write {} as {}.", matrix, bounds.times(transposed(name), name)
                )
        return found

    def _knowing(self, lines: Iterable[Line]) -> Knowledge:
        outer = self.bounds.known
        known = Knowledge(Branch(), outer.size, outer.deadline)
        known.branch.names |= outer.branch.names
        for line in lines:
            known.add(line, is_given=False)
            known.learn(line.theorem)
        return known

    def closed(self, lines: Sequence[Line], is_brief: bool = False) -> Refutation | None:
        known = self._knowing(needed(self.goal, lines, self.bounds.size))
        if (found := by_denial(known, self.goal, linearly)) or is_brief:
            return found
        if found := self._by_powers(known):
            return found
        reals = partial(as_reals, stages=_FIRST)
        ways = [reals, partial(refute, stages=_USUAL)]
        for way in ways if len(atoms_of(self.goal, *known.rows)) < 7 else ways[::-1]:
            if found := by_denial(known, self.goal, way):
                return found
        return None

    # One eigenvector at a time

    def _spectral(self) -> Iterator[Attempt]:
        bounds, terms = self.bounds, atoms_of(self.goal)
        matrices = [x.args[2] for x in terms if name_of(x) in ("trace", "det")]
        matrices += [y for x in terms for vector in factors(x) or () for y in chain_of(vector)[0]]
        letters = bounds.generators(*matrices)
        has_traces = any(name_of(x) in ("trace", "det") for x in terms)
        is_bare = any(name_of(x) == "det" for m in expand(gap_of(self.goal)) for x in m)
        if self.goal.op in ("le", "ge") and not is_bare and (len(letters) == 1 or has_traces):
            yield from (partial(self._termwise, letter) for letter in letters[:3])

    def _expansion(self, atom: Term, basis: Basis) -> Theorem | None:
        """As a sum over the eigenvectors."""
        bounds, using = self.bounds, [basis.theorem]
        if name_of(atom) == "trace":
            return bounds.by(spectra.trace_in_basis, *basis.values, atom.args[2], using=using)
        if atom.op == "sum" and atom.args[2] is bounds.size and (pair := factors(atom)):
            return bounds.by(spectra.parseval, *basis.values, *pair, using=using)
        if atom.op != "log" or name_of(atom.args[0]) != "det":
            return None
        matrix = atom.args[0].args[2]
        own, sign = bounds.diagonal(matrix, basis), bounds.definite(matrix)
        if not (own and sign):
            return None
        return part(
            bounds.by(spectra.log_det_in_basis, *own.conclusion.args[2:], using=[own, sign]), 2
        )

    def _termwise(self, letter: Term) -> Refutation | None:
        bounds, size = self.bounds, self.bounds.size
        if not (basis := bounds.basis(letter)):
            return None
        k, expansions, rest = basis.index, [], {}
        for monomial, c in expand(gap_of(self.goal)).items():
            options = ((x, self._expansion(x, basis)) for x in monomial)
            atom, equation = next((pair for pair in options if pair[1]), (None, None))
            if atom and equation:
                expansions.append((poly.to_term({without(monomial, atom): c}), equation))
            else:
                rest[monomial] = c
        is_even = all(size in monomial for monomial in rest)
        scale, share = ONE if is_even else size, poly.to_term(rest)
        if is_even:
            share = poly.to_term({without(m, size): c for m, c in rest.items()})
        term = sum((scale * c * apply(right(x).args[0], k) for c, x in expansions), share)
        claim, guard = make("le", ZERO, term), between(k, ONE, size)
        same = bounds.equivalent(claim)
        inner = Relation(bounds, right(same), self.lines)
        rows = inner.usual(
            *bounds.of_forms(bounds.pool(self.terms()), [basis.vector()]), points=[basis.vector()]
        )
        is_evident = normal(inner.goal) is TRUE
        found = Refutation(rules.propagate([], inner.goal)) if is_evident else inner.closed(rows)
        if not found:
            return None
        each = rules.generalise(
            rules.discharge(rules.propagate([found.theorem, same], claim), guard), k
        )
        zero = abstract(k, ZERO)
        total = cite(bounds.known, sum_monotone, ONE, size, zero, abstract(k, term), using=[each])
        denial = negation(self.goal)
        some = [] if is_even else [bounds.known.evident(make("gt", size, ZERO))]
        summands = [
            summand(ONE, [rules.assume(denial), *filter(None, some)]),
            summand(ONE, [total]),
        ]
        summands += [times_equation(scale * c, x) for c, x in expansions]
        summands.append(times_equation(-share, bounds.by(sum_constant)))
        theorem = restate(deny(combine([x for x in summands if x[1]]), denial), self.goal)
        heading = (
            "Add up over an orthonormal basis of eigenvectors {} of {}, with the eigenvalues {}:"
        )
        return found.under(theorem, heading, basis.vector(), letter, apply(basis.values[2], k))


def linearly(known: Knowledge) -> Refutation | None:
    found = known.branch.closed or known.branch.refute()
    return Refutation(found, combination=used_in(found, known)) if found else None


def _has_values(terms: Sequence[Term]) -> bool:
    return any(x.op == "apply" and x.args[0].op == "var" and not is_plain(x) for x in terms)


def tells_of(found: Refutation, name: Term) -> bool:
    told = found.combination or Combination([])
    terms = [x for _, x in told.squares] + formulas(
        x for _, row in told.rows for x in row if x.says
    )
    return any(name in x.variables for x in terms) or any(tells_of(x, name) for x in found.steps)


def needed(goal: Term, lines: Sequence[Line], size: Term) -> list[Line]:
    """Without the rows that some unknown can always be moved to meet."""
    unique = {normal(line.theorem.conclusion): line for line in lines[::-1]}
    rows = {key: constraint(key) for key in (*list(unique)[::-1], normal(negation(goal)))}
    while True:
        ways: dict[Term, list[tuple[Term, int]]] = {}
        for key, row in rows.items():
            for monomial, c in row[0].items() if row else ():
                for atom in monomial:
                    is_linear = len(monomial) == 1 and atom in symbols(atom)
                    sign = (1 if c > 0 else -1) * (row[1] != "=" if row else 0) if is_linear else 2
                    for x in symbols(atom):
                        ways.setdefault(x, []).append((key, sign))
        own = {*atoms_of(goal), size}
        loose = {
            key
            for x, uses in ways.items()
            if x not in own
            and x.op != "var"
            and ({s for _, s in uses} in ({1}, {-1}) or len(uses) == 1)
            for key, _ in uses
        }
        if not loose:
            return [unique[key] for key in rows if key in unique]
        rows = {key: row for key, row in rows.items() if key not in loose}
