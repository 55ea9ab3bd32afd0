"""The algebra of one goal: the rules that its hypotheses give, and its bases of eigenvectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from ....kernel.binders import abstract, apply
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, Term, subterms
from ....prover.work import step
from ...library import determinants as dets
from ...library import matrix_algebra as laws
from ...library import spectra
from ...reasons import definition, fact
from ...solver.formulas import binder_name
from ...solver.matching import ground_terms
from ..hypotheses import use_indexed
from ..instances import conclude
from ..knowledge import Knowledge, Line
from ..shapes import between, defined, difference, index_in, offset_of
from .algebra import Algebra, Positive, is_strict, part
from .equations import Obtained, released, right, within
from .words import (
    ANY,
    IDENTITY,
    MATRIX,
    ROW,
    chain_of,
    combined,
    has_matrices,
    is_sum,
    letters_of,
    minus,
    name_of,
    parts_of,
    summands_of,
    transposed,
)

GIVEN = "the hypothesis"
_LETTERS = {"U": "UWQZ", "s": "srpqw", "k": "kjlmn", "R": "RSPQ", "x": "abc"}
_NESTED = "inside a sum"


@dataclass(frozen=True)
class Basis:
    """`theorem` says that `vectors` are an orthonormal basis of eigenvectors of `matrix`."""

    theorem: Theorem
    index: Term  # any of 1, ..., d

    @property
    def values(self) -> Sequence[Term]:
        """The matrix, the vectors and the eigenvalues."""
        return self.theorem.conclusion.args[2:]

    def vector(self, index: Term | None = None) -> Term:
        return apply(self.values[1], index or self.index)


def is_of_coordinates(formula: Term, size: Term) -> bool:
    """Whether a `forall` says that two vectors are equal."""
    body = apply(formula.args[0], ROW) if formula.args[0].type[0] == REAL else formula
    is_ranged = body.op == "implies" and normal(body.args[0]) is normal(between(ROW, ONE, size))
    return is_ranged and body.args[1].op == "eq"


def _is_a_sign(key: Term) -> bool:
    """Or it has no matrices."""
    names = {name_of(x) for x in subterms(key)}
    is_plain = names.isdisjoint(
        ("SameMatrix", "outer", "det", "trace", "eigmax", "eigmin", "opnorm")
    )
    return is_plain and not (has_matrices(key) and any(x.op == "sum" for x in subterms(key)))


class Problem(Algebra):
    def __init__(self, known: Knowledge, *about: Term) -> None:
        super().__init__(known)
        step(1000)
        self.outset, self._about = known, about
        self.obtained: list[Obtained] = []
        self._index = self.known.declare("i")
        self.bases: dict[Term, Basis] = {}
        self._mention(*about)
        self._accumulate()
        for name in ("Below", "StrictlyBelow"):
            for formula in self.known.facts(name):
                self.known.add(Line(self._unfolded(self._given(formula)), GIVEN))
        signs = [*self.known.facts("Definite"), *self.known.facts("Semidefinite")]
        self.stated += [Positive(self._given(x), GIVEN) for x in signs]
        self._use_equations()
        self._use_symmetries()
        self._use_steps_of_sums()
        self._use_roots()
        self._use_vector_equations()
        self._use_scalars()

    def _given(self, formula: Term) -> Theorem:
        return self.known.predicates[normal(formula)].theorem

    def _unfolded(self, theorem: Theorem) -> Theorem:
        head, *args = theorem.conclusion.args
        meaning = rules.specialise(definition(head.value).theorem, *args)
        return rules.propagate([meaning, theorem], right(meaning))

    def _mention(self, *terms: Term) -> None:
        for term in terms:
            self.known.mention(term)
        size = -1
        while size < (size := len(self.known.done)):
            use_indexed(self.known)

    def written(self) -> list[Term]:
        """The goal, and the hypotheses at the indices that it has."""
        lines = (*self.known.rows.values(), *self.known.predicates.values())
        vectors = (x.theorem.conclusion for x in self.known.universals.values())
        own = [x for x in vectors if is_of_coordinates(x, self.size)]
        return [*self._about, *(line.theorem.conclusion for line in lines), *own]

    def arrays(self) -> list[Term]:
        """The matrices at hand, the smaller first."""
        closed = [x for whole in self.written() for x in ground_terms(whole) if x.type == MATRIX]
        args = [x for x in subterms(*self.written()) if x.type == MATRIX and not x.loose]
        found = [*closed, *(x for whole in args if whole.op == "lambda" for x in parts_of(whole))]
        return sorted(dict.fromkeys(map(normal, found)), key=lambda x: x.depth)

    def _accumulate(self) -> None:
        """V(n) is its start plus a sum, if each step adds a matrix and nothing describes it."""
        t = self.known.unused("t")
        for line in list(self.known.universals.values()):
            (predicate,) = line.theorem.conclusion.args
            rule = apply(predicate, t) if predicate.type[0] == REAL else predicate
            if rule.op != "implies" or name_of(rule.args[1]) != "SameMatrix":
                continue
            new, value = rule.args[1].args[2:]
            lows = [x.args[0] for x in rule.args[0].args if x.op == "le" and x.args[1] is t]
            if not (index_in(new) and lows and offset_of(new.args[1])[0] is t):
                continue
            family, shift = new.args[0], offset_of(new.args[1])[1]
            before = apply(family, normal(t + (shift - 1)))
            added = normal(minus(value, before))
            if family in added.variables:
                continue
            for entry in self._unexplained(family):
                last = normal(entry.args[1] - shift)
                guard = between(t, lows[0], last)
                if met := self.known.assuming(guard).evident(rule.args[0]):
                    one = rules.propagate([rules.specialise(line.theorem, t), met], rule.args[1])
                    values = abstract(t, added), lows[0], last, abstract(t, before)
                    using = [*self._usual, rules.generalise(rules.discharge(one, guard), t)]
                    if same := conclude(
                        self.known, laws.accumulated, self.size, *values, using=using
                    ):
                        self.known.add(Line(same, line.says))
        self._mention()

    def _unexplained(self, family: Term) -> list[Term]:
        entries = [x for x in self.arrays() if index_in(x) and x.args[0] is family]
        defined_ = {normal(x.args[2]) for x in self.known.facts("SameMatrix")}
        signed = {normal(x.args[2]) for x in self.known.facts("Definite")}
        is_one_step = len({offset_of(x.args[1])[0] for x in entries}) < 2
        is_one_step &= not any(x.op == "sum" for x in subterms(*self._about))
        unneeded = defined_ | (signed if is_one_step else set())
        return [x for x in entries if x not in unneeded and x.args[1].op != "num"]

    def equate(self, same: Theorem) -> None:
        """Use an equation between matrices, and its transpose."""
        first, second = map(normal, same.conclusion.args[2:])
        is_name = first.op == "var" or bool(index_in(first)) or is_sum(first)
        if is_name and first not in (*self.meanings, *self.spread(second)):
            self.meanings[first] = second
        self.relate(self.acts_as(same, ANY), lambda x: chain_of(x)[0] != [first])
        flipped = self.by(laws.same_transposed, first, second, using=[same])
        self.relate(self.acts_as(flipped, ANY), lambda x: chain_of(x)[0] != [transposed(first)])

    def closed_form(self, matrix: Term) -> Term:
        """With each entry of a sequence that is a sum written out."""
        equations = (x.args[2:] for x in self.known.facts("SameMatrix"))
        sums = {normal(x): y for x, y in equations if any(map(is_sum, parts_of(y)))}
        return normal(combined({sums.get(x, x): c for x, c in parts_of(matrix).items()}))

    def _use_equations(self) -> None:
        for formula in self.known.facts("SameMatrix"):
            same, (first, second) = self._given(formula), formula.args[2:]
            self.equate(same)
            if name_of(first) == "matmul" and second is IDENTITY:  # and so the other way round
                found = self.by(dets.inverse_unique, *first.args[2:], using=[same])
                self.inverses[normal(first.args[2])] = part(found, 2)
                self.known.add(Line(part(found, 0)))
                self.known.add(Line(part(found, 1), "the determinant of a product"))
                self.relate(self.cancellations(first.args[2])[1])

    def _use_symmetries(self) -> None:
        symmetric = [*map(self._given, self.known.facts("Symmetric"))]
        symmetric += [self._symmetry_of(one.theorem) for one in self.stated]
        for theorem in sorted(symmetric, key=lambda x: x.conclusion.depth):
            self.relate(self.acts_as(self.as_equation(theorem), ANY))

    def _symmetry_of(self, sign: Theorem) -> Theorem:
        using = [self.weakened(sign)]
        return self.by(laws.semidefinite_symmetric, sign.conclusion.args[2], using=using)

    def _use_steps_of_sums(self) -> None:
        sums = {x: summands_of(x) for x in self.arrays() if is_sum(x) and len(parts_of(x)) == 1}
        for total, (terms, low, high) in sums.items():
            same = conclude(self.known, laws.matrix_sum_none, terms, low, high)
            ends = (
                end for other in sums.values() if other[:2] == (terms, low) for end in other[2:]
            )
            if not same and any(difference(high, end) == 1 for end in ends):
                same = conclude(self.known, laws.matrix_sum_step, terms, low, high)
            if same:
                itself = self.by(laws.same_itself, total)
                self.equate(within(itself, partial(defined, "SameMatrix", self.size, total), same))

    def _use_scalars(self) -> None:
        """What is said of determinants and eigenvalues may show a matrix to be invertible."""
        for term in dict.fromkeys(x for x in subterms(*self.written()) if not x.loose):
            if name_of(term) in ("eigmax", "eigmin", "opnorm"):
                self.stated += self.bounds_by(term)
        for key, line in [*self.known.predicates.items(), *self.known.rows.items()]:
            formula = line.theorem.conclusion
            if formula.op in ("ne", "gt", "lt") and has_matrices(key):
                self.known.add(Line(self.simplified(line.theorem), line.says))
        self.memo.clear()

    def bounds_by(self, term: Term) -> list[Positive]:
        """The semidefinite matrices that an eigenvalue or a norm gives."""
        return []

    def _use_roots(self) -> None:
        signs: dict[Term, Theorem] = {}
        for root in (x for x in self.arrays() if name_of(x) == "matroot"):
            if not (sign := self.positive(root.args[2])):
                continue
            if known := self._known_root(root, [*signs, self.times(*letters_of(root.args[2])[1:])]):
                self.equate(known)
                continue
            both = self.by(spectra.root_exists, *root.args[2:], using=[self.weakened(sign)])
            own = part(both, 0)
            if is_strict(sign):
                own = self.by(spectra.root_definite, *root.args[2:], using=[sign])
            self.stated.append(Positive(own, "a square root is semidefinite"))
            self.relate(self.acts_as(self.as_equation(self._symmetry_of(own)), ANY))
            self.relate(self.acts_as(part(both, 1), ANY))
            self.meanings.clear()
            signs[root] = self.weakened(own)
        for low, high in permutations(signs, 2):
            if squares := self.semidefinite(minus(self.times(high, high), self.times(low, low))):
                using = [signs[low], signs[high], squares]
                order = self.by(spectra.root_monotone, low, high, using=using)
                self.stated.append(Positive(order, "the square root keeps the order"))
                self.memo.clear()

    def _known_root(self, root: Term, others: Sequence[Term]) -> Theorem | None:
        for other in others:
            square = self.same(self.times(other, other), root.args[2])
            if square and (sign := self.semidefinite(other)):
                return self.by(spectra.root_unique, *root.args[2:], other, using=[sign, square])
        return None

    def _use_vector_equations(self) -> None:
        for line in list(self.known.universals.values()):
            formula = line.theorem.conclusion
            if has_matrices(formula) and is_of_coordinates(formula, self.size):
                equation = self.at_row(line.theorem)
                named = normal(abstract(ROW, equation.conclusion.args[0]))
                self.relate(equation, lambda x: x is not named)  # noqa: B023

    def at_each(
        self, low: Term, high: Term, of: Term, ask: Callable[..., Theorem | None]
    ) -> Theorem | None:
        known = self.outset.fork()
        known.branch.names |= self.known.branch.names
        t = known.declare("t")
        guard, term = between(t, low, high), apply(of, t)
        # The hypotheses that led here would do so again, and again.
        is_bare = _NESTED in known.done or name_of(term) == "outer"
        known.done.add(_NESTED)
        for table in (known.rows, known.predicates, known.universals) if is_bare else ():
            for key in [key for key in table if not _is_a_sign(key)]:
                del table[key]
        inner = type(self)(known.assuming(guard), term)
        if not (theorem := ask(inner, term)):
            return None
        return rules.generalise(rules.discharge(released(theorem, inner.obtained), guard), t)

    # Eigenvectors

    def obtain(self, existence: Theorem) -> Theorem:
        (predicate,) = existence.conclusion.args
        letters = _LETTERS.get(usual := binder_name(predicate), usual)
        free = next((x for x in letters if x not in self.known.branch.names), usual)
        name = self.known.declare(free, predicate.type[0])
        self.obtained.append((existence, name, body := apply(predicate, name)))
        return rules.assume(body)

    def basis(self, matrix: Term) -> Basis | None:
        """Of a symmetric matrix."""
        if (matrix := normal(matrix)) not in self.bases and (symmetric := self.symmetric(matrix)):
            exists = self.by(fact("spectral-theorem"), matrix, using=[symmetric])  # type: ignore[arg-type]
            theorem = self.obtain(self.obtain(exists))
            self.bases[matrix] = basis = Basis(theorem, self._index)
            self.use_eigenvector(basis, rules.assume(between(basis.index, ONE, self.size)))
        return self.bases.get(matrix)

    def use_eigenvector(self, basis: Basis, in_range: Theorem) -> Term:
        k = in_range.conclusion.args[0].args[0]
        using = [basis.theorem, in_range]
        unit = self.by(spectra.unit_eigenvector, *basis.values, k, using=using)
        self.units[basis.vector(k)] = part(unit, 0)
        self.relate(self.by(spectra.eigenvector, *basis.values, k, ROW, using=using))
        return basis.vector(k)

    def diagonal(self, matrix: Term, basis: Basis) -> Theorem | None:
        """That the basis is one of its eigenvectors too."""
        if not (found := self.eigenvalue(matrix, basis.vector())):
            return None
        k, (value, each) = basis.index, found
        eigen = rules.generalise(rules.discharge(each, between(k, ONE, self.size)), k)
        values = *basis.values, matrix, abstract(k, value)
        return self.by(spectra.shared_basis, *values, using=[basis.theorem, eigen])

    def generators(self, *matrices: Term) -> list[Term]:
        """The letters of which these are rational functions."""
        found: list[Term] = []
        for letter in (
            x for one in matrices for word in self.canonical(one) for x in letters_of(word)
        ):
            is_function = name_of(letter) in ("inverse", "matpow")
            found += self.generators(letter.args[2]) if is_function else [letter]
        return list(dict.fromkeys(found))

    def diagonalised(self, *matrices: Term) -> tuple[Basis, Theorem] | None:
        """A basis for the first, by preference that of the one letter which it is made of."""
        letters = self.generators(matrices[0])
        for candidate in (*letters * (len(letters) == 1), *matrices[::-1]):
            if (basis := self.basis(candidate)) and (found := self.diagonal(matrices[0], basis)):
                return basis, found
        own = self.basis(matrices[0])  # its equation gives no rule, as for a sum of outer products
        return (own, own.theorem) if own else None

    def symmetric_otherwise(self, matrix: Term) -> Theorem | None:
        if name_of(matrix) != "matpow" or not (found := self.diagonalised(matrix.args[2])):
            return None
        own = self.diagonal(matrix, found[0])
        return own and self.by(spectra.symmetric_by_basis, *own.conclusion.args[2:], using=[own])
