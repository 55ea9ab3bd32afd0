"""The inequalities that bear on a goal: of forms, traces, determinants, eigenvalues and norms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, permutations, product

from ....kernel.binders import apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.logic.polynomial import rank
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, VECTOR, ZERO, Term, make, num, subterms
from ...library import determinants as dets
from ...library import matrix_algebra as laws
from ...library import spectra
from ...library.averages import discriminant
from ...library.euclidean import square_nonnegative
from ...library.lp_norms import l2_squared, lp_nonnegative
from ...library.tangents import root_squared
from ...solver.formulas import restate
from ..conditions import shown
from ..instances import cite, conclude, met
from ..knowledge import Knowledge, Line
from ..numbers import symbols
from ..shapes import defined, factors, is_euclidean
from .algebra import Positive, is_root, is_strict, part
from .equations import backward, chained, right, within
from .problem import GIVEN, Basis, Problem
from .words import (
    ANY,
    IDENTITY,
    chain_of,
    combined,
    is_single,
    is_sum,
    letters_of,
    minus,
    name_of,
    parts_of,
    plus,
    scalar,
    transposed,
)

_MOST_POINTS = 8
_CAUCHY_SCHWARZ = "Cauchy-Schwarz"


def atoms_of(*terms: Term) -> list[Term]:
    """The norms, inner products and other symbols that they are arithmetic on."""
    return list(dict.fromkeys(x for term in terms for x in symbols(normal(term))))


def _content(letters: Sequence[Term]) -> tuple[Term, ...]:
    """What no rotation or transposition changes, with a letter and its inverse cancelled."""
    left = [x.args[1] if name_of(x) == "transpose" else x for x in letters]
    for inverse in [x for x in left if name_of(x) == "inverse"]:
        if inverse.args[2] in left:
            left.remove(inverse)
            left.remove(inverse.args[2])
    return tuple(sorted(left, key=rank))


def _may_cancel(letter: Term) -> bool:
    """With a part of itself, as the inverse of a sum does."""
    return name_of(letter) == "outer" or (
        name_of(letter) == "inverse" and letter.args[2].op == "lambda"
    )


class Bounds(Problem):
    def __init__(self, known: Knowledge, *about: Term) -> None:
        self.attained: dict[Term, list[Line]] = {}  # where each extreme eigenvalue and norm is
        self.witnesses: dict[Term, Term] = {}  # the unit vector for each of them
        self.eigenvalues: dict[Term, Term] = {}  # and its eigenvalue
        self.ceilings: dict[Term, Term] = {}  # of the sums over rounds
        self.chosen: dict[Term, Sequence[Term]] = {}  # by its index, to tell of each
        self.factored: list[tuple[Term, Term]] = []  # each R, with the matrix R'R
        self._bounds: dict[Term, list[Positive]] = {}
        super().__init__(known, *about)
        self._compare_ends()

    def _compare_ends(self) -> None:
        """If aI <= A <= bI, then a <= b."""
        x = apply(IDENTITY, ONE)
        for pair in combinations([x for x in self.stated if x.says == GIVEN], 2):
            if list(gap := self.canonical(plus(*(one.matrix for one in pair)))) == [IDENTITY]:
                self.units[x] = self.by(laws.first_unit)
                self._note_sign(gap[IDENTITY], self.of_forms(pair, [x]))

    def _note_sign(self, term: Term, lines: Iterable[Line]) -> None:
        known = self.known.fork()
        for line in lines:
            known.learn(line.theorem)
        if sign := known.evident(make("gt", term, ZERO)) or known.evident(make("ge", term, ZERO)):
            self.known.add(Line(sign))

    def line(self, theorem: Theorem, says: str = "") -> Line:
        key = "line", theorem.conclusion
        return Line(self.remembered(key, lambda: self.simplified(theorem)) or theorem, says)

    # Eigenvalues and operator norms

    def bounds_by(self, term: Term) -> list[Positive]:
        if (term := normal(term)) not in self._bounds:
            rule = self._by_norm if name_of(term) == "opnorm" else self._by_eigenvalue
            self._bounds[term] = [*filter(None, rule(term, term.args[2]))]
        return self._bounds[term]

    def _attain(self, term: Term, basis: Basis, existence: Theorem, says: str) -> None:
        found = self.obtain(existence)
        self.witnesses[term] = self.use_eigenvector(basis, part(found, 0))
        using, k = [basis.theorem, part(found, 0)], self.witnesses[term].args[1]
        own = self.line(part(self.by(spectra.unit_eigenvector, *basis.values, k, using=using), 1))
        self.chosen[k] = self.witnesses[term], basis.values[0], apply(basis.values[2], k), term
        self.eigenvalues[term] = apply(basis.values[2], k)
        value = found.conclusion.args[1]
        self.attained.setdefault(term, []).append(
            Line(restate(found, value.args[0] if value.op == "and" else value), says)
        )
        self.attained[term].append(own)

    def _by_eigenvalue(self, term: Term, matrix: Term) -> Iterator[Positive | None]:
        if found := self.diagonalised(matrix):
            (basis, own), is_top = found, name_of(term) == "eigmax"
            lemma = spectra.eigmax_attained if is_top else spectra.eigmin_attained
            both = self.by(lemma, *own.conclusion.args[2:], term.args[3], using=[own])
            self._attain(term, basis, part(both, 1), "it is an eigenvalue")
            if sign := self.positive(matrix):
                forms = self.of_forms([Positive(sign)], [self.witnesses[term]])
                self._note_sign(term, [*self.attained[term], *forms])
            gap = minus(scalar(term), matrix) if is_top else minus(matrix, scalar(term))
            yield self.by_forms(
                gap, lambda x: rules.specialise(part(both, 0), x), "Rayleigh's bound"
            )

    def _by_norm(self, term: Term, matrix: Term) -> Iterator[Positive | None]:
        gram, says = self.times(transposed(matrix), matrix), "the operator norm"
        if not (found := self.diagonalised(gram, matrix)):
            return
        basis, own = found
        facts = self.by(spectra.opnorm_attained, matrix, *own.conclusion.args[3:], using=[own])
        self.attained.setdefault(term, []).append(Line(part(facts, 0)))
        self.known.learn(part(facts, 0))
        self._attain(term, basis, part(facts, 2), "the norm is attained")
        if name_of(matrix) == "outer":
            square = self.by(spectra.opnorm_of_outer, *matrix.args[1:])
            self.attained[term][1] = self.line(square, says)
        elif eigen := self.eigenvalue(matrix, self.witnesses[term]):
            using = [line.theorem for line in self.attained[term]]
            if size := conclude(self.known, spectra.size_by_square, term, eigen[0], using=using):
                self.attained[term][1] = Line(size, "the norm is attained at an eigenvalue")
        yield self.by_forms(
            minus(scalar(term**2), gram), lambda x: rules.specialise(part(facts, 1), x), says
        )

        def of_transpose(x: Term) -> Theorem:
            bound = part(self.by(spectra.below_opnorm, transposed(matrix), x), 1)
            small, size = bound.conclusion.args[0], self.dot(x, x)
            same = self.by(spectra.opnorm_transposed, matrix)
            return within(bound, lambda norm: make("le", small, norm**2 * size), same)

        if not self.symmetric(matrix):
            other = self.times(matrix, transposed(matrix))
            yield self.by_forms(minus(scalar(term**2), other), of_transpose, says)
        both = plus(matrix, transposed(matrix))

        def of_form(side: int, x: Term) -> Theorem:
            return part(self.by(spectra.form_below_opnorm, matrix, x), side)

        for side, sign in enumerate((ONE, num(-1))):
            yield self.by_forms(plus(scalar(2 * term), both, sign), partial(of_form, side), says)

    def by_forms(
        self, matrix: Term, bound: Callable[[Term], Theorem], says: str
    ) -> Positive | None:
        """It is semidefinite, as the bound at any x says the same as x' M x >= 0."""
        if not (symmetric := self.symmetric(matrix)):
            return None
        x = self.known.declare("x", VECTOR)
        forms = rules.generalise(self.restated(bound(x), make("ge", self.form(matrix, x), ZERO)), x)
        return Positive(self.by(laws.semidefinite_by_form, matrix, using=[symmetric, forms]), says)

    def of_norms(self, small: Sequence[Term], terms: Sequence[Term]) -> list[Line]:
        """Bound these operator norms by the others at hand, or else by those of their parts."""
        others = [x.args[2] for x in terms if name_of(x) == "opnorm" and x not in small]
        lines: list[Line] = []

        def ceiling(matrix: Term, is_own: bool = False) -> Theorem:
            norm, pieces = defined("opnorm", self.size, matrix), matrix.args[2:]
            lines.append(Line(part(self.by(spectra.below_opnorm, matrix, ANY), 0)))
            self.known.learn(lines[-1].theorem)
            if matrix in others:
                return rules.propagate([], make("le", norm, norm))
            may_add = is_own or name_of(matrix) not in ("matmul", "transpose")
            if may_add and (found := next(self._combinations(matrix, others, is_own), None)):
                lemma, pieces = spectra.opnorm_triangle, tuple(map(normal, found[2:]))
                values = *found[:2], *pieces
                total = plus(combined({pieces[0]: found[0]}), pieces[1], found[1])
                same = self.surely_same(matrix, total)
            elif name_of(matrix) == "matmul":
                lemma, values = spectra.opnorm_product, pieces
                same = self.surely_same(matrix, matrix)
            else:
                own = [*self.at_witness(norm)]
                if not is_own and (bound := self._by_parameters(norm, own)):
                    return bound
                lines.extend(own)
                return rules.propagate([], make("le", norm, norm))
            bounds = [ceiling(x) for x in pieces]
            return self.by(lemma, *values, matrix, *map(right, bounds), using=[same, *bounds])

        found = [ceiling(x.args[2], is_own=True) for x in small]
        return [
            *lines,
            *(self.line(x, "the triangle inequality and the norm of a product") for x in found),
        ]

    def _by_parameters(self, norm: Term, lines: Sequence[Line]) -> Theorem | None:
        """It is at most one of the stated bounds on the eigenvalues, or the reciprocal of one."""
        known, given = self.known.fork(), [x.matrix for x in self.stated if x.says == GIVEN]
        for line in lines:
            known.add(line, is_given=False)
        ends = [c for x in given if (c := self.canonical(x).get(IDENTITY))]
        named = atoms_of(*(line.theorem.conclusion for line in lines))
        bounds = (make("le", norm, x) for c in ends for x in (c, normal(ONE / normal(-c))))
        return next(filter(None, (shown(known, x, named) for x in bounds)), None)

    def _combinations(
        self, whole: Term, others: Sequence[Term], is_own: bool
    ) -> Iterator[tuple[Term, ...]]:
        """The a, b, X and Y with which it is aX + bY. Each may be a product around another."""
        letters = dict.fromkeys(x for word in self.canonical(whole) for x in letters_of(word))
        sides, signs = [[], *([x] for x in letters if is_own)], (ONE, num(-1))
        flips = [*others, *(transposed(x) for x in others if "transpose" in map(name_of, letters))]
        words = [self.times(*a, x, *b) for x, a, b in product(flips, sides, sides)]
        multiples = [(c, x) for x in words if normal(x) is not whole for c in signs]
        by_form = {self._key(combined({x: c})): (c, x) for c, x in multiples[::-1]}
        for b, y in [(ZERO, IDENTITY), *multiples]:
            if first := by_form.get(self._key(plus(whole, y, -b))):
                yield first[0], b, first[1], first[1] if b is ZERO else y
        parts = parts_of(whole)
        if not is_single(parts) and (len(parts) == 1 or len(self.generators(whole)) > 1):
            yield self._peeled(parts, IDENTITY)

    def at_witness(self, norm: Term) -> Iterator[Line]:
        """What the hypotheses say of the eigenvalue at which it is attained."""
        self.bounds_by(norm)
        if witness := self.witnesses.get(normal(norm)):
            yield from self.attained[normal(norm)]
            if name_of(norm.args[2]) == "transpose":
                yield Line(self.by(spectra.opnorm_transposed, norm.args[2].args[1]))
            yield from self.of_forms([x for x in self.stated if x.says == GIVEN], [witness])

    def _key(self, matrix: Term) -> tuple[tuple[Term, Term], ...]:
        return tuple(self.canonical(matrix).items())

    # What is at hand

    def pool(self, terms: Sequence[Term]) -> list[Positive]:
        """The semidefinite matrices that bear on these terms."""
        words = [self.times(*chain_of(x)[0]) for term in terms for x in factors(term) or ()]
        words += [x.args[2] for x in terms if name_of(x) in ("trace", "det")]
        words += [y for x in terms if x in self.witnesses for y in self.canonical(x.args[2])]
        letters = dict.fromkeys([IDENTITY, *(x for word in words for x in letters_of(word))])
        found = [Positive(theorem) for theorem in map(self.positive, letters) if theorem]
        inverted = [x.args[2] for x in letters if name_of(x) == "inverse"]
        pairs = [*permutations(inverted, 2), *((c, x) for x in inverted for c in self._floors(x))]
        orders = (self.remembered(("order", *x), partial(self._reversed, *x)) for x in pairs)
        found += filter(None, orders)
        traced = [letters_of(x.args[2]) for x in terms if name_of(x) == "trace"]
        sums = (x for x in self.arrays() if is_sum(x) and is_single(parts_of(x)))
        traced += [[x] for x in sums if not inverted]
        traced *= not any(name_of(x) == "det" for x in terms)
        for word in [*traced, *([x] for x in letters if name_of(x) == "outer")]:
            for matrix in dict.fromkeys(self.times(*word[k:], *word[:k]) for k in range(len(word))):
                bound = self.remembered(("trace", matrix), partial(self._below_trace, matrix))
                found += [bound] if bound else []
        unique = {self._key(x.matrix): x for x in (*found, *self.stated[::-1])}
        return [x for key, x in unique.items() if key]

    def _floors(self, matrix: Term) -> list[Term]:
        """The multiples of I that it may be above."""
        floors = [self.canonical(matrix).get(IDENTITY)]
        floors += [normal(-c) for x in self.stated if (c := self.canonical(x.matrix).get(IDENTITY))]
        return [normal(scalar(c)) for c in dict.fromkeys(floors) if c and self._weighs(c, "gt")]

    def _reversed(self, low: Term, high: Term) -> Positive | None:
        """With G the gap between their inverses, G = G'PG + Q^-1 (Q - P) Q^-1."""
        if not (self.definite(low) and self.semidefinite(excess := minus(high, low))):
            return None
        gap = minus(self.inverse(low), self.inverse(high))
        pairs = (low, gap), (excess, self.inverse(high))
        signs = (self._congruent(self.times(transposed(x), m, x), m, x) for m, x in pairs)
        found = self._added_up(gap, [(ONE, sign) for sign in signs if sign])
        return Positive(found, "inverting reverses the order") if found else None

    def _below_trace(self, matrix: Term) -> Positive | None:
        if not (sign := self.semidefinite(matrix)):
            return None
        gap = minus(scalar(self.trace(matrix)), matrix)
        return self.by_forms(
            gap,
            lambda x: self.by(spectra.below_trace, matrix, x, using=[sign]),
            "no eigenvalue exceeds the trace",
        )

    def points(self, terms: Sequence[Term]) -> list[Term]:
        """The vectors in these inner products, and each part of their chains."""
        found: dict[Term, int] = {}
        for pair in (factors(x) for x in terms if x.op == "sum" and x.args[2] is self.size):
            for p, q in (pair, pair[::-1]) if pair else ():
                own, (letters, y) = chain_of(p)[0], chain_of(q)
                word = [*map(transposed, own[::-1]), *letters]
                has_inverse = "inverse" in map(name_of, word)  # which the next factor may undo
                for length in range(min((len(word) + 1) // 2 + has_inverse, len(word)) + 1):
                    for point in parts_of(self.vector(self.chain(word[len(word) - length :], y))):
                        found[point] = len(chain_of(point)[0])
        return sorted(found, key=found.__getitem__)[:_MOST_POINTS]

    def written_points(self) -> list[Term]:
        """The combinations that the claim itself has in a form or a norm."""
        calls = (x for x in subterms(*self.written()) if not x.loose and x.args)
        vectors = (x.args[-1] for x in calls if name_of(x) in ("matvec", "lp"))
        return [*dict.fromkeys(self.vector(x) for x in vectors if x.type == VECTOR and x.args)]

    def witness_points(self, terms: Sequence[Term]) -> list[Term]:
        """Where these are attained, and where the factors of their matrices take that."""
        forms = []
        for term, x in ((term, self.witnesses[term]) for term in terms if term in self.witnesses):
            images = [self.chain(letters_of(word), x) for word in self.canonical(term.args[2])]
            forms += [self.dot(y if name_of(term) == "opnorm" else x, y) for y in (x, *images)]
        return self.points(atoms_of(*forms))

    # Rows

    def of_roots(self, terms: Iterable[Term]) -> Iterator[Line]:
        for root in filter(is_root, subterms(*terms)):
            if root.loose:
                continue
            if is_euclidean(root):
                yield Line(self.by(lp_nonnegative, num(2), root.args[-1]))
                yield self.of_square(self.by(l2_squared, root.args[-1]))
            elif root.op != "sqrt" and (both := self.squared(root)):
                yield from (Line(part(both, 0)), self.of_square(part(both, 1)))

    def of_square(self, equation: Theorem) -> Line:
        return Line(chained(equation, self.reduced(equation.conclusion.args[1])))

    def nonnegative(self, one: Positive, x: Term) -> Theorem:
        if one.matrix is IDENTITY:
            return self.by(square_nonnegative, x)
        return self.by(laws.form_nonnegative, one.matrix, x, using=[self.weakened(one.theorem)])

    def of_forms(self, pool: Sequence[Positive], points: Sequence[Term]) -> Iterator[Line]:
        for one, x in product(pool, points):
            theorem = self.nonnegative(one, x)
            if is_strict(one.theorem) and (long := self._is_long(x)):
                theorem = self.by(laws.form_positive, one.matrix, x, using=[one.theorem, long])
            yield self.line(theorem, one.says or "a semidefinite form")
        for line, x in product(self.known.universals.values(), points):
            (predicate,) = line.theorem.conclusion.args
            if predicate.type[0] == VECTOR and apply(predicate, x).op in ("le", "ge"):
                yield self.line(rules.specialise(line.theorem, x), line.says)

    def _is_long(self, x: Term) -> Theorem | None:
        long, known = make("gt", self.dot(x, x), ZERO), self.known
        if unit := self.units.get(x):
            return within(
                rules.propagate([], make("gt", ONE, ZERO)),
                lambda y: make("gt", y, ZERO),
                backward(unit),
            )
        if sign := known.stated(make("gt", defined("lp", self.size, num(2), x), ZERO)):
            return self.by(laws.long_by_norm, x, using=[sign])
        return known.stated(long)

    def gram(self, pool: Sequence[Positive], points: Sequence[Term]) -> Iterator[Line]:
        """Each semidefinite matrix is some R'R, and its form an inner product of the R x."""
        for one in pool:
            factor = None
            if one.matrix is not IDENTITY:
                using = [self.weakened(one.theorem)]
                factor = self.obtain(self.by(spectra.factorised, one.matrix, using=using))
                self.factored.append((self.obtained[-1][1], one.matrix))
            for p, q in combinations_with_replacement(points, 2):
                if factor:
                    yield self.of_square(rules.specialise(factor, p, q))
                else:
                    yield Line(self.reduced(self.dot(p, q)))

    def _cauchy_schwarz(
        self, sign: Callable[[Term], Theorem], x: Term, y: Term, inner: Callable[[Term, Term], Term]
    ) -> Line:
        """`sign` shows that `inner` of an array with itself is not negative."""
        c = self.known.declare("c")
        values = inner(x, x), inner(y, y), inner(x, y)
        above = make("le", 2 * c * values[2] - c**2 * values[0], values[1])
        every = rules.generalise(self.restated(sign(plus(y, x, -c)), above), c)
        first = self.restated(sign(x), make("ge", values[0], ZERO))
        return self.line(
            cite(self.known, discriminant, *values, using=[first, every]), _CAUCHY_SCHWARZ
        )

    def of_pairs(
        self,
        pool: Sequence[Positive],
        points: Sequence[Term],
        own: Sequence[Term],
        seen: Sequence[Term],
    ) -> Iterator[Line]:
        """Cauchy-Schwarz in each form, where it speaks of nothing new."""
        for one, (x, y) in product(pool, combinations(points, 2)):
            inner = partial(self.form, one.matrix)
            squares = own if one.matrix is not IDENTITY else seen
            if self._is_among(own, inner(x, y)) and self._is_among(
                squares, inner(x, x), inner(y, y)
            ):
                yield self._cauchy_schwarz(partial(self.nonnegative, one), x, y, inner)

    def between_roots(
        self, pool: Sequence[Positive], points: Sequence[Term], roots: Sequence[Term]
    ) -> Iterator[Line]:
        """Cauchy-Schwarz in each form, between the norms that the claim has."""
        squares = {self.value(x**2) if x.op != "sqrt" else x.args[0]: x for x in roots}
        for one in pool:
            inner, sign = partial(self.form, one.matrix), partial(self.nonnegative, one)
            norms = {x: root for x in points if (root := squares.get(self.value(inner(x))))}
            for (x, p), (y, q) in combinations(norms.items(), 2):
                known = self.known.fork()
                for z in (x, y):
                    known.learn(self.simplified(sign(z)))
                lines = [*self.of_roots([p, q]), self._cauchy_schwarz(sign, x, y, inner)]
                own = [cite(known, root_squared, r.args[0]) for r in (p, q) if r.op == "sqrt"]
                for theorem in (*own, *(line.theorem for line in lines)):
                    known.learn(theorem)
                forms = (self.value(inner(*pair)) for pair in ((x, x), (y, y), (x, y)))
                both = cite(known, spectra.between_roots, p, q, *forms)
                yield from (Line(part(both, k), _CAUCHY_SCHWARZ * (k < 2)) for k in range(4))

    def _is_among(self, seen: Sequence[Term], *terms: Term) -> bool:
        return all({*atoms_of(self.value(x))} <= {*seen, self.size} for x in terms)

    def _trace_sign(self, first: Theorem, second: Theorem) -> Theorem:
        using = [self.weakened(first), self.weakened(second)]
        matrices = (x.conclusion.args[2] for x in (first, second))
        return self.by(spectra.trace_of_semidefinites, *matrices, using=using)

    def of_traces(self, pool: Sequence[Positive], terms: Sequence[Term]) -> Iterator[Line]:
        """The product of two semidefinite matrices has no negative trace."""
        words = [letters_of(x.args[2]) for x in terms if name_of(x) == "trace"]
        if not words:
            return
        halves = [(x, transposed(x)) for x in self._halves(words)]
        squares = [self.times(*pair[::way]) for pair in halves for way in (1, -1)]
        squares += [self.times(*[*x, *x][k + 2 : k + len(x)]) for x in words for k in range(len(x))]
        pool = [*pool, *(Positive(sign) for sign in map(self.positive, squares) if sign)]
        pool = list({self._key(x.matrix): x for x in pool[::-1]}.values())
        longest, seen = max(map(len, words)), {_content(word) for word in words}
        for first, second in combinations_with_replacement(pool, 2):
            pairs = product(self.canonical(first.matrix), self.canonical(second.matrix))
            found = {_content([*letters_of(x), *letters_of(y)]) for x, y in pairs}
            new = [x for x in found - seen if not any(map(_may_cancel, x))]
            is_short = all(len(x) <= longest + (x not in new) for x in found)
            if is_short and len(new) < max(len(found), 2):
                says = " and ".join(dict.fromkeys(filter(None, [first.says, second.says])))
                theorem = self._trace_sign(first.theorem, second.theorem)
                yield self.line(
                    theorem, f"{says}, in a trace" if says else "a trace of semidefinite matrices"
                )

    def _halves(self, words: Sequence[Sequence[Term]]) -> list[Term]:
        turns = (([*word, *word][k:], len(word)) for word in words for k in range(len(word)))
        halves = (self.times(*turn[: max(size // 2, 1)]) for turn, size in turns)
        return list(dict.fromkeys([IDENTITY, *halves]))

    def of_trace_pairs(self, pool: Sequence[Positive], terms: Sequence[Term]) -> Iterator[Line]:
        """Cauchy-Schwarz in the inner product tr(X'MY), and the squares of X ± Y."""
        halves = self._halves([letters_of(x.args[2]) for x in terms if name_of(x) == "trace"])
        halves += [x.args[2] for x in terms if name_of(x) == "frobenius"]
        halves += map(transposed, list(halves))
        arrays = {self._key(x): x for x in halves[::-1]}.values()
        weights = [x for x in pool if is_single(parts_of(x.matrix))]
        for one, (x, y) in product(weights, combinations(arrays, 2)):

            def inner(p: Term, q: Term) -> Term:
                return self.trace(self.times(transposed(p), one.matrix, q))  # noqa: B023

            def sign(z: Term) -> Theorem:
                using = [self.weakened(one.theorem)]  # noqa: B023
                whole = self.by(dets.congruent_semidefinite, one.matrix, z, using=using)  # noqa: B023
                return self._trace_sign(whole, self.by(laws.identity_definite))

            if self._is_among(terms, inner(x, x), inner(y, y), inner(x, y)):
                yield self._cauchy_schwarz(sign, x, y, inner)
                yield from (self.line(sign(plus(x, y, c)), "a square") for c in (ONE, num(-1)))

    def of_signs(self, terms: Sequence[Term]) -> Iterator[Line]:
        signs = (self.det_positive(x.args[2]) for x in terms if name_of(x) == "det")
        yield from map(Line, filter(None, signs))
        for trace in (x for x in terms if name_of(x) == "trace"):
            if sign := self.definite(trace.args[2]):
                both = self.by(spectra.determinant_trace, trace.args[2], trace, using=[sign])
                yield Line(part(both, 0), "a definite matrix")

    def of_means(self, terms: Sequence[Term]) -> Iterator[Line]:
        for matrix in (x.args[2] for x in terms if name_of(x) == "det"):
            if sign := self.definite(matrix):
                trace = self.reduced(self.trace(matrix))
                self.known.learn(trace)
                bound = substitute(right(trace), self.ceilings)
                bound = bound if met(self.known, make("le", right(trace), bound)) else right(trace)
                both = self.by(spectra.determinant_trace, matrix, bound, using=[sign])
                yield self.line(part(both, 0))
                yield self.line(part(both, 1), "the means of the eigenvalues")

    def of_tangents(self, terms: Sequence[Term]) -> Iterator[Line]:
        """log det is concave, so it lies below its tangent at any definite matrix."""
        matrices = [*(x.args[2] for x in terms if name_of(x) == "det"), IDENTITY]
        signs = {x: sign for x in matrices if (sign := self.definite(x))}
        for (first, one), (second, two) in product(signs.items(), repeat=2):
            if first is not second:
                bound = self.by(spectra.log_det_concave, first, second, using=[one, two])
                yield self.line(bound, "the concavity of log det")
