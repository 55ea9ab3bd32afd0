"""The rules for inverses, determinants, traces, roots and sums, and the signs that they need."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ....kernel.binders import abstract, apply
from ....kernel.logic import polynomial as poly
from ....kernel.logic import rules
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, ZERO, Term, make, num, subterms
from ...comparisons import sum_equal
from ...lemma import Lemma
from ...library import determinants as dets
from ...library import matrix_algebra as laws
from ...library import spectra
from ...library.lp_norms import l2_squared
from ...library.tangents import log_of_one, log_of_ratio, root_squared
from ...reasons import fact
from ...solver.formulas import restate
from ..conditions import nonzero, shown
from ..instances import cite, conclude, met
from ..knowledge import Knowledge, Line
from ..numbers import symbols
from ..shapes import defined, factors, is_euclidean
from .equations import chained, inside, right
from .reduction import Reduction
from .words import (
    ANY,
    IDENTITY,
    ROW,
    Parts,
    chain_of,
    combined,
    has_matrices,
    is_single,
    is_sum,
    letters_of,
    minus,
    name_of,
    parts_of,
    plus,
    scalar,
    summands_of,
    transposed,
    without,
)

_MOST_SUBTRACTED = 3


@dataclass(frozen=True)
class Positive:
    """A theorem that a matrix is semidefinite or definite, and its name in an explanation."""

    theorem: Theorem
    says: str = ""

    @property
    def matrix(self) -> Term:
        return self.theorem.conclusion.args[2]


def is_strict(theorem: Theorem) -> bool:
    return name_of(theorem.conclusion) == "Definite"


def part(theorem: Theorem, place: int) -> Theorem:
    return restate(theorem, theorem.conclusion.args[place])


class Algebra(Reduction):
    def __init__(self, known: Knowledge) -> None:
        super().__init__(known)
        self.stated: list[Positive] = []
        self.meanings: dict[Term, Term] = {}  # of the names that an equation defines
        self.inverses: dict[Term, Theorem] = {}  # that the hypotheses give
        self._inverted: set[Term] = set()

    def at_each(
        self, low: Term, high: Term, of: Term, ask: Callable[..., Theorem | None]
    ) -> Theorem | None:
        """What `ask(algebra, term)` shows of each term of a sequence."""
        raise NotImplementedError

    def symmetric_otherwise(self, matrix: Term) -> Theorem | None:
        return None

    def is_whole(self, term: Term) -> bool:
        if term.op == "log":
            is_power = term.args[0].op == "pow" and term.args[0].args[1] is self.size
            return (
                is_power or term.args[0] is ONE or any(name_of(x) == "det" for x in symbols(term))
            )
        return term.op == "pow" and term.args[1] is num(2) and is_root(term.args[0])

    def rule_for(self, atom: Term) -> Theorem | None:
        if atom is make("log", ONE):
            return log_of_one.theorem
        if self.is_whole(atom):
            return self._square(atom.args[0]) if atom.op == "pow" else self._logarithm(atom)
        is_total = atom.op == "sum" and atom.args[2] is not self.size
        if equation := (self._each_term(*atom.args) if is_total else None) or super().rule_for(
            atom
        ):
            return equation
        if name_of(atom) in ("det", "trace"):
            return (self._det if name_of(atom) == "det" else self._trace)(atom.args[2])
        if atom.op != "sum":
            return None
        if atom.args[2] is self.size and (pair := factors(atom)):
            return self._form_of_sum(*pair) or self._form_of_sum(*pair[::-1])
        return None if is_total else self._each_term(*atom.args)

    # Roots and logarithms of reals

    def squared(self, root: Term) -> Theorem | None:
        """That it is not negative, and its square."""
        if name_of(root) == "frobenius":
            return self.by(laws.frobenius_squared, root.args[2])
        inner = root.args[0]
        if inner.op == "dot" and name_of(inner.args[2]) == "matvec":
            matrix, x = inner.args[2].args[2:]
            if x is inner.args[1] and (sign := self.semidefinite(matrix)):
                form = self.by(laws.form_nonnegative, matrix, x, using=[sign])
                return cite(self.known, root_squared, inner, using=[form])
        return conclude(self.known, root_squared, inner)

    def _square(self, root: Term) -> Theorem | None:
        if is_euclidean(root):
            return self.by(l2_squared, root.args[-1])
        both = self.squared(root)
        return both and part(both, 1)

    def _logarithm(self, atom: Term) -> Theorem | None:
        """One determinant at a time leaves a product."""
        (whole,) = atom.args
        if (
            whole.op == "div"
            and whole.args[0] is not ONE
            and all(map(self.is_positive, whole.args))
        ):
            return conclude(self.known, log_of_ratio, *whole.args)
        if whole.op == "pow" and self.is_positive(whole.args[0]):
            return conclude(self.known, spectra.log_of_power, *whole.args)
        if right(inner := self.reduced(whole)) is not whole:
            return inside(lambda x: make("log", x), inner)
        terms = expand(whole)
        for factor in (x for x in next(iter(terms), ()) if all(x in m for m in terms)):
            rest = poly.to_term({without(m, factor): c for m, c in terms.items()})
            det = factor.args[1] if factor.op == "div" else factor
            if (
                name_of(det) == "det"
                and whole is not det
                and self.is_positive(det)
                and self.is_positive(rest)
            ):
                if factor is not det:
                    return conclude(self.known, log_of_ratio, rest, det)
                both = conclude(self.known, spectra.log_of_product, det, rest)
                return both and part(both, 1)
        return None

    def is_positive(self, term: Term) -> Theorem | None:
        for det in (x for x in symbols(term) if name_of(x) == "det"):
            if sign := self.det_positive(det.args[2]):
                self.known.learn(sign)
        return met(self.known, make("gt", term, ZERO))

    # Sums over a range

    def _each_term(self, each: Term, low: Term, high: Term) -> Theorem | None:
        if not has_matrices(each) and "lp" not in map(name_of, subterms(each)):
            return None
        if not (same := self.at_each(low, high, each, lambda inner, term: inner.reduced(term))):
            return None
        t = self.known.unused("t")
        tidy = abstract(t, apply(same.conclusion.args[0], t).args[1].args[1], "t")
        if normal(tidy) is normal(each):
            return None
        return conclude(self.known, sum_equal, low, high, each, tidy, using=[same])

    def _form_of_sum(self, x: Term, chain: Term) -> Theorem | None:
        letters, y = chain_of(chain)
        if len(letters) != 1 or not is_sum(letters[0]) or ANY in (x, y):
            return None
        return self.of_sum(laws.form_of_sum, letters[0], x, y)

    def of_sum(
        self, lemma: Lemma, total: Term, *more: Term, using: Sequence[Theorem] = ()
    ) -> Theorem | None:
        values = self.size, *summands_of(total), *more
        return conclude(self.known, lemma, *values, using=[*self._usual, *using])

    def _termwise(
        self, lemma: Lemma, total: Term, ask: Callable[..., Theorem | None]
    ) -> Theorem | None:
        terms, low, high = summands_of(total)
        each = self.at_each(low, high, terms, ask)
        return each and self.of_sum(lemma, total, using=[each])

    # Letters

    def letter_acts(self, letter: Term, vector: Term) -> Theorem | None:
        if same := self.remembered(("letter", letter), partial(self._spelt_out, letter)):
            return self.acts_as(same, vector)
        if vector in self.units and (equation := self._on_eigenvector(letter, vector)):
            return equation
        if name_of(letter) == "inverse" and letter not in self._inverted:
            self._cancel(letter)
        return super().letter_acts(letter, vector)

    def _spelt_out(self, letter: Term) -> Theorem | None:
        """That it is the same as a simpler matrix."""
        if name_of(letter) == "inverse":
            return self._inverse(letter.args[2]) if self._is_proper(letter) else None
        if name_of(letter) != "transpose":
            return None
        (original,) = letter.args[1:]
        if name_of(original) == "inverse" and self._is_proper(original):
            regular = self.surely_regular(original.args[2])
            return self._mirrored(
                self.by(dets.inverse_transposed, original.args[2], using=[regular])
            )
        if is_sum(original):
            symmetric = self._termwise(laws.sum_symmetric, original, Algebra.symmetric)
        else:
            symmetric = self.symmetric_otherwise(original)
        return symmetric and self._mirrored(self.as_equation(symmetric))

    def _mirrored(self, same: Theorem) -> Theorem:
        return self.by(laws.same_backward, *same.conclusion.args[2:], using=[same])

    def as_equation(self, symmetric: Theorem) -> Theorem:
        rule = self.by(laws.symmetric_by_transpose, symmetric.conclusion.args[2])
        return rules.propagate([rule, symmetric], right(rule))

    def symmetric(self, matrix: Term) -> Theorem | None:
        if not (same := self.same(matrix, transposed(matrix))):
            return None
        rule = self.by(laws.symmetric_by_transpose, matrix)
        return rules.propagate([rule, same], rule.conclusion.args[0])

    def eigenvalue(self, matrix: Term, vector: Term) -> tuple[Term, Theorem] | None:
        image, same = self._vector(self.act(matrix, vector))
        parts = parts_of(image)
        return (parts.get(vector, ZERO), same) if parts.keys() <= {vector} else None

    def _on_eigenvector(self, letter: Term, x: Term) -> Theorem | None:
        kind = name_of(letter)
        if kind not in ("inverse", "matpow") or not (found := self.eigenvalue(letter.args[2], x)):
            return None
        (c, eigen), matrix = found, letter.args[2]
        if kind == "matpow":
            values = letter.args[3], matrix, letter.args[4], c, x, ROW
            return self.by(spectra.power_on_eigenvector, *values, using=[eigen])
        if not self._is_proper(letter):
            return None
        using = [eigen, self.units[x], self.surely_regular(matrix)]
        at = partial(self.by, dets.inverse_on_eigenvector, matrix, c, x, using=using)
        self.known.learn(part(at(ONE), 0))  # which must not rest on the range of ROW
        return part(at(ROW), 1)

    # Inverses

    def _is_proper(self, inverse: Term) -> bool:
        matrix = inverse.args[2]
        return normal(inverse) is normal(self.inverse(matrix)) and bool(self.regular(matrix))

    def regular(self, matrix: Term) -> Theorem | None:
        """That its determinant is not 0."""

        def work_out() -> Theorem | None:
            goal = make("ne", self.det(matrix), ZERO)
            if sign := self.det_positive(matrix):
                self.known.learn(sign)
                return nonzero(self.known, self.det(matrix))
            same = self.equivalent(goal)
            found = self.known.stated(right(same)) or nonzero(self.known, right(same).args[0])
            if not found and (sign := self.definite(plus(matrix, transposed(matrix)))):
                return self.by(spectra.regular_by_form, matrix, using=[sign])
            return found and rules.propagate([found, same], goal)

        stated = self.known.stated(make("ne", self.det(matrix), ZERO))
        return stated or self.remembered(("regular", normal(matrix)), work_out)

    def surely_regular(self, matrix: Term) -> Theorem:
        regular = self.regular(matrix)
        assert regular
        return regular

    def det_positive(self, matrix: Term) -> Theorem | None:
        definite = self.definite(matrix)
        return definite and self.by(spectra.det_positive, matrix, using=[definite])

    def _inverse(self, matrix: Term) -> Theorem | None:
        if same := self.inverses.get(matrix):
            return same
        for guess in self._inverse_guesses(matrix):
            if undoes := self.same(self.times(matrix, guess), IDENTITY):
                return part(self.by(dets.inverse_unique, matrix, guess, using=[undoes]), 2)
        return None

    def _inverse_guesses(self, matrix: Term) -> Iterator[Term]:
        if name_of(matrix) == "inverse":
            yield matrix.args[2]
        if name_of(matrix) == "matmul" and all(map(self.regular, matrix.args[2:])):
            yield self.times(*map(self.inverse, matrix.args[:1:-1]))
        parts = self.canonical(matrix)
        if len(parts) == 1 and not is_single(parts):
            ((word, c),) = parts.items()
            yield combined({self.inverse(word): ONE / c})
        if list(parts) == [IDENTITY]:
            yield IDENTITY
        if update := self._rank_one(matrix):
            rest, c, x, y = update
            inverse, ratio = self.inverse(rest), self._det(normal(matrix))
            assert ratio
            factor = self.reduced(right(ratio).args[1])
            using = [ratio, self.surely_regular(matrix)]
            sign = cite(
                self.known, dets.factor_nonzero, self.det(matrix), *right(ratio).args, using=using
            )
            self.known.add(Line(self.simplified(sign)))
            left, other = self.act(inverse, x), self.act(transposed(inverse), y)
            yield plus(inverse, defined("outer", left, other), -c / right(factor))
        if (tidy := normal(combined(parts))) is not matrix:
            yield self.inverse(tidy)

    def spread(self, matrix: Term) -> Parts:
        """As it is written, with each name that is defined written out."""
        found: dict[Term, Term] = {}
        for word, c in parts_of(matrix).items():
            meaning = self.meanings.get(word)
            for x, weight in (self.spread(meaning) if meaning else {word: ONE}).items():
                found[x] = normal(found.get(x, ZERO) + c * weight)
        return {x: c for x, c in found.items() if c is not ZERO}

    def _rank_one(self, matrix: Term) -> tuple[Term, Term, Term, Term] | None:
        """An invertible matrix, and the c, x and y that it lacks c x y' of."""
        parts = self.spread(matrix)
        for word in (x for x in parts if name_of(x) == "outer"):
            rest = normal(combined({x: c for x, c in parts.items() if x is not word}))
            if len(parts) > 1 and self.regular(rest):
                return rest, parts[word], word.args[1], word.args[2]
        return None

    def _cancel(self, inverse: Term) -> None:
        """The rules by which it undoes its matrix, on either side."""
        if self._is_proper(inverse):
            self._inverted.add(inverse)
            for equation in self.cancellations(inverse.args[2]):
                self.relate(equation, self._is_dear)

    def cancellations(self, matrix: Term) -> list[Theorem]:
        both = self.by(dets.inverse_cancels, matrix, ANY, ROW, using=[self.surely_regular(matrix)])
        return [part(both, 0), part(both, 1)]

    def _is_dear(self, chain: Term) -> int:
        """A letter with an inverse of its own should stay, so that the two can cancel."""
        return sum(bool(self.definite(x)) for x in chain_of(chain)[0] if name_of(x) != "inverse")

    def equal_vectors(self, first: Term, second: Term) -> Theorem | None:
        """Of their coordinates at ROW. It is enough that an invertible matrix makes them equal."""
        if same := self.equal(first, second):
            return same
        x, y = (abstract(ROW, side) for side in (first, second))
        outermost = (chain_of(v)[0][:1] for v in parts_of(self.vector(minus(x, y))))
        for matrix in dict.fromkeys(
            v[0].args[2] for v in outermost if v and name_of(v[0]) == "inverse"
        ):
            images = (apply(self.act(matrix, v), ROW) for v in (x, y))
            if (regular := self.regular(matrix)) and (same := self.equal(*images)):
                using = [regular, self.everywhere(same)]
                return self.by(dets.cancelling, matrix, x, y, ROW, using=using)
        return None

    # Determinants

    def _det(self, matrix: Term) -> Theorem | None:
        match name_of(matrix), matrix.args[1:]:
            case "identity", _:
                return self.by(dets.det_identity)
            case "matmul", (_, first, second):
                return self.by(dets.det_product, first, second)
            case "transpose", (original,):
                return part(self._same_det(original, original), 1)
            case "inverse", (_, original, _) if self._is_proper(matrix):
                return self.by(dets.det_inverse, original, using=[self.surely_regular(original)])
        if update := self._rank_one(matrix):
            rest, c, x, y = update
            if x is y and (sign := self.semidefinite(self.inverse(rest))):
                form = self.by(laws.form_nonnegative, self.inverse(rest), x, using=[sign])
                self.known.add(Line(self.simplified(form), "a semidefinite form"))
            same = self.surely_same(matrix, plus(rest, defined("outer", x, y), c))
            using = [same, self.surely_regular(rest)]
            return self.by(dets.determinant_lemma, rest, c, x, y, matrix, using=using)
        parts = self.canonical(matrix)
        if len(parts) == 1 and not is_single(parts):
            ((word, c),) = parts.items()
            if matrix is normal(scalar(c)):
                return self.by(spectra.det_multiple, c)
            return part(self._same_det(matrix, self.times(scalar(c), word)), 0)
        if (tidy := normal(combined(parts))) is not matrix:
            return part(self._same_det(matrix, tidy), 0)
        if sign := self.det_positive(matrix):
            self.known.add(Line(sign))
        return self._det_turned(matrix, parts)

    def _det_turned(self, matrix: Term, parts: Parts) -> Theorem | None:
        """Of aI + bW, to that with the earliest rotation of the word W."""
        words = [x for x in parts if x is not IDENTITY]
        if len(words) != 1 or IDENTITY not in parts:
            return None
        letters = letters_of(words[0])
        turns = [(self.times(*letters[:k]), self.times(*letters[k:])) for k in range(len(letters))]
        first, second = min(turns, key=lambda x: self._order_of(self.times(*x[::-1]), len(turns)))
        if first is IDENTITY:
            return None
        values = parts[IDENTITY], parts[words[0]], first, second
        rule = self.by(fact("determinant-of-swapped-product"), *values)  # type: ignore[arg-type]
        return chained(part(self._same_det(matrix, rule.conclusion.args[0].args[2]), 0), rule)

    def _order_of(self, word: Term, length: int) -> tuple[int, int]:
        """One that no longer has this many letters comes first."""
        parts = self.canonical(word)
        sizes = [len(letters_of(x)) for x in parts]
        return (1, poly.rank(*parts)) if is_single(parts) and sizes == [length] else (0, sum(sizes))

    def _same_det(self, first: Term, second: Term) -> Theorem:
        return self.by(dets.same_det, first, second, using=[self.surely_same(first, second)])

    # Traces

    def _trace(self, matrix: Term) -> Theorem | None:
        parts = self.canonical(matrix)
        if (tidy := normal(combined(parts))) is not matrix:
            return self._same_trace(matrix, tidy)
        if not is_single(parts):
            return self.by(laws.trace_linear, *self._peeled(parts, IDENTITY))
        if matrix is IDENTITY:
            return self.by(laws.trace_identity)
        if name_of(matrix) == "outer":
            return self.by(laws.trace_outer, *matrix.args[1:])
        return self.of_sum(laws.trace_of_sum, matrix) if is_sum(matrix) else self._turned(matrix)

    def _same_trace(self, first: Term, second: Term) -> Theorem:
        return self.by(laws.same_trace, first, second, using=[self.surely_same(first, second)])

    def _turned(self, word: Term) -> Theorem | None:
        """To a rotation of it or its transpose that is shorter, or else comes earlier."""
        letters = letters_of(word)

        def order(turn: tuple[int, bool]) -> tuple[int, int]:
            turned = self.times(*letters[turn[0] :], *letters[: turn[0]])
            return self._order_of(transposed(turned) if turn[1] else turned, len(letters))

        cut, is_flipped = min(
            ((k, f) for k in range(len(letters)) for f in (False, True)), key=order
        )
        if not (cut or is_flipped):
            return None
        halves = self.times(*letters[:cut]), self.times(*letters[cut:])
        steps = [self._same_trace(word, self.times(*halves)), self.by(laws.trace_cyclic, *halves)]
        steps += [self.by(laws.trace_transposed, self.times(*halves[::-1]))] * is_flipped
        return chained(*steps)

    # The semidefinite order, by the way in which a matrix is made

    def definite(self, matrix: Term) -> Theorem | None:
        found = self.positive(matrix)
        return found if found and is_strict(found) else None

    def semidefinite(self, matrix: Term) -> Theorem | None:
        found = self.positive(matrix)
        return found and self.weakened(found)

    def weakened(self, theorem: Theorem) -> Theorem:
        if not is_strict(theorem):
            return theorem
        return self.by(laws.definite_semidefinite, theorem.conclusion.args[2], using=[theorem])

    def positive(self, matrix: Term) -> Theorem | None:
        """That it is definite, or else semidefinite."""
        matrix = normal(matrix)
        return self.remembered(("positive", matrix), partial(self._positive, matrix))

    def _positive(self, matrix: Term) -> Theorem | None:
        weak = None
        for found in filter(None, self._reasons(matrix)):
            if is_strict(found):
                return found
            weak = weak or found
        if weak and (regular := self.known.stated(make("ne", self.det(matrix), ZERO))):
            return self.by(dets.definite_if_regular, matrix, using=[regular, weak])
        return weak

    def _reasons(self, matrix: Term) -> Iterator[Theorem | None]:
        yield from (one.theorem for one in self.stated if normal(one.matrix) is matrix)
        if is_single(parts_of(matrix)):
            yield self._by_its_form(matrix)
        spread = self.spread(matrix)
        yield None if list(spread) == [matrix] else self._added_up(matrix, self._signed(spread))
        for terms in self._with_stated(self.canonical(matrix), self.stated, matrix):
            yield self._added_up(matrix, terms)

    def _by_its_form(self, matrix: Term) -> Theorem | None:
        match name_of(matrix), matrix.args[1:]:
            case "identity", _:
                return self.by(laws.identity_definite)
            case "outer", (x, y):
                return self.by(laws.outer_semidefinite, x) if x is y else None
            case "inverse", (_, original, _) if self.definite(original):
                return self._congruent(matrix, original, matrix)
            case "matmul", _:
                letters = letters_of(matrix)
                half = len(letters) // 2
                middle, outside = letters[half:-half], letters[-half:]
                return self._congruent(matrix, self.times(*middle), self.times(*outside))
        if is_sum(matrix):
            return self._termwise(laws.sum_semidefinite, matrix, Algebra.semidefinite)
        return None

    def _congruent(self, matrix: Term, middle: Term, outside: Term) -> Theorem | None:
        whole = self.times(transposed(outside), middle, outside)
        if not ((sign := self.semidefinite(middle)) and self.same(matrix, whole)):
            return None
        found = self.by(dets.congruent_semidefinite, middle, outside, using=[sign])
        if self.definite(middle):
            same = self.equivalent(goal := make("ne", self.det(whole), ZERO))
            if regular := nonzero(self.known, right(same).args[0]):
                using = [found, rules.propagate([regular, same], goal)]
                found = self.by(dets.definite_if_regular, whole, using=using)
        return self._added_up(matrix, [(ONE, found)])

    def _signed(self, parts: Parts) -> list[tuple[Term, Theorem]] | None:
        terms = []
        for word, c in parts.items():
            if not (self._weighs(c) and (found := self.positive(word))):
                return None
            terms.append((c, found))
        return terms

    def _weighs(self, c: Term, relation: str = "ge") -> Theorem | None:
        key = "weighs", c, relation
        return self.remembered(key, partial(shown, self.known, make(relation, c, ZERO)))

    def _with_stated(
        self, parts: Parts, stated: Sequence[Positive], whole: Term | None = None, depth: int = 0
    ) -> Iterator[list[tuple[Term, Theorem]]]:
        """Take off multiples of the stated matrices, until what is left has its sign."""
        if list(parts) != [whole] and (terms := self._signed(parts)) is not None:
            yield terms
        for place, one in enumerate(stated if depth < _MOST_SUBTRACTED else ()):
            own, others = self.canonical(one.matrix), [*stated[:place], *stated[place + 1 :]]
            for word in (x for x in own if x in parts and x is not IDENTITY and own[x].op == "num"):
                if self._weighs(c := normal(parts[word] / own[word])):
                    rest = parts_of(plus(combined(parts), combined(own), -c))
                    for terms in self._with_stated(rest, others, whole, depth + 1):
                        yield [(c, one.theorem), *terms]
                    break

    def _added_up(
        self, matrix: Term, terms: Sequence[tuple[Term, Theorem]] | None
    ) -> Theorem | None:
        if terms is None:
            return None
        unit = self.semidefinite(IDENTITY)
        assert unit
        terms = sorted(terms, key=lambda x: bool(is_strict(x[1]) and self._weighs(x[0], "gt")))
        total, b = unit, ZERO
        for place, (a, theorem) in enumerate(terms or [(ZERO, unit)], 1):
            first, second = theorem.conclusion.args[2], total.conclusion.args[2]
            both = plus(combined({first: a}), second, b)
            target = matrix if place >= len(terms) else both
            strict = self._weighs(a, "gt") if is_strict(theorem) else None
            if not (same := self.same(target, both)):
                return None
            lemma = laws.definite_combination if strict else laws.semidefinite_combination
            using = [same, self.weakened(total), theorem if strict else self.weakened(theorem)]
            using += filter(None, [strict, self._weighs(a)])
            total, b = self.by(lemma, a, b, first, second, target, using=using), ONE
        return total


def is_root(term: Term) -> bool:
    return term.op == "sqrt" or name_of(term) == "frobenius" or is_euclidean(term)
