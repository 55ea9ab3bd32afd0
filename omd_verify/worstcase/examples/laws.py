"""A finite law, as a few independent coins, and which of them each random variable depends on."""

from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

from ...facts import constants, term_of
from ...kernel.binders import abstract, apply, substitute
from ...kernel.terms import BOOL, ONE, TRUE, VECTOR, ZERO, Term, conjunction, make, num, var
from .axes import signature
from .outline import INDEX, OUTCOME, Outline, guarded_body, is_endless, limits
from .scalars import mul, sub, table

# Around a test of two outcomes. A draft takes them to differ unless they cannot.
ALIKE = var("#alike", (BOOL, BOOL))
_X = var("#X", VECTOR)
# Where a moment generating function is looked at, and the share of its bound that it may use.
SLOPES = [Fraction(sign * k, 4) for k in (1, 2, 4, 6, 8, 12, 16, 24) for sign in (1, -1)]
_ROOM = Fraction(19, 20)


class Coins(NamedTuple):
    faces: int = 1
    number: int = 0
    lag: int = 0  # how many rounds a filtration is behind
    is_parity: bool = False  # whether they are fair, and a variable with none has their parity
    is_additive: bool = False  # whether they are fair, and each adds noise of the same size
    is_skewed: bool = False  # whether a sub-Gaussian variable may range over more than 2 sigma


def function(*parts: Term) -> Term:
    """Of the first parts, with the last as its value."""
    return reduce(lambda body, x: abstract(x, body, ""), reversed(parts[:-1]), parts[-1])


def arguments(x: Term) -> list[Term]:
    return [var(f"#a{k}", type_) for k, type_ in enumerate(signature(x.type)[:-1])]


def mean(weights: Sequence[Term], mass: Term = ONE) -> Term:
    terms = (w * apply(_X, num(k)) for k, w in enumerate(weights, 1))
    return abstract(_X, reduce(Term.__add__, terms) / mass, "X")


def weights_of(expectation: Term) -> tuple[list[Term], Term]:
    """What `mean` was given."""
    (total, mass), later = apply(expectation, _X).args, list[Term]()
    while total.op == "add":
        total, later = total.args[0], [total.args[1], *later]
    return [term.args[0] for term in (total, *later)], mass


class Law:
    """Each variable that is independent or given has a coin. The others depend on all so far."""

    def __init__(self, outline: Outline, coins: Coins, rounds: int) -> None:
        self.outline, self.coins, self.rounds = outline, coins, rounds
        self.outcomes = list(product(range(coins.faces), repeat=coins.number))
        self.numbers = [num(k + 1) for k in range(len(self.outcomes))]
        is_shared = any(map(outline.equates_laws, outline.given))
        sticks = [
            [var(f"#chance {0 if is_shared else coin} {face}") for face in range(1, coins.faces)]
            for coin in range(coins.number)
        ]
        self.chances = [*dict.fromkeys(p for stick in sticks for p in stick)]
        odds = [
            [mul(*(sub(ONE, p) for p in stick[:k]), *stick[k : k + 1]) for k in range(coins.faces)]
            for stick in sticks
        ]
        self.weights = [mul(*map(list.__getitem__, odds, outcome)) for outcome in self.outcomes]
        given = [x for x in outline.observed if coins.number > 1 and not outline.has_rounds(x)]
        own = [*dict.fromkeys([*given, *outline.independent])]
        self._single = [x for x in own if not outline.has_rounds(x)]
        self._repeated = [x for x in own if outline.has_rounds(x)]
        ranges = (
            limits(guarded_body(x, INDEX)[0], INDEX)
            for x in outline.given
            if is_endless(x) and not x.variables.isdisjoint(outline.random - {*outline.fields})
        )
        self.first = min([1, *(ends[0] for ends in ranges if ends)])

    @property
    def last(self) -> int:
        """The last round that may have a coin."""
        return self.first + self.coins.number - 1

    def seen(self, x: Term, index: int | None, is_start: bool = False) -> Sequence[int]:
        every = range(self.coins.number)
        if x in self._single:
            return every[self._single.index(x) :][:1]
        if index is None or not (self._repeated or self.outline.conditionals):
            return every
        before = len(self._single) + (index - self.first) * (len(self._repeated) or 1)
        if x not in self._repeated:
            return every[: max(0, before + (0 if is_start else len(self._repeated) or 1))]
        coin = before + self._repeated.index(x)
        return [coin % len(every)] if every and index > self.rounds else every[coin : coin + 1]

    def first_like(self, outcome: int, seen: Container[int]) -> int:
        faces = self.outcomes[outcome]
        return self.outcomes.index(tuple(f * (coin in seen) for coin, f in enumerate(faces)))

    def conditions(self) -> list[Term]:
        found = [make("lt", *two) for p in self.chances for two in ((ZERO, p), (p, ONE))]
        is_fair = self.coins.is_parity or self.coins.is_additive
        return found + [make("eq", p, ONE / 2) for p in self.chances if is_fair]

    def atoms(self, field: Term) -> Term:
        """Numbers the atom of each outcome, in each round if it is a filtration."""

        def labels(seen: Sequence[int]) -> Term:
            firsts = [self.first_like(k, seen) for k in range(len(self.outcomes))]
            return table(OUTCOME, [num(sorted({*firsts}).index(k) + 1) for k in firsts])

        if not self.outline.has_rounds(field):
            fields = [x for x in self.outline.observed if x in self.outline.fields]
            place = fields[:: -1 if self.coins.lag else 1].index(field)
            return function(OUTCOME, labels(range(place + 1)))
        rounds = range(self.first - 1, self.last + 1)
        each = [labels(self.seen(field, t)) for t in rounds]
        return function(INDEX, OUTCOME, table(INDEX, each, rounds[0] + self.coins.lag))

    def field(self, x: Term) -> Term:
        *rounds, o, r = arguments(x)
        labels = (apply(self.atoms(x), *rounds, outcome) for outcome in (r, o))
        return function(*rounds, o, r, make("eq", *labels))

    def stand_ins(self, is_draft: bool) -> dict[Term, Term]:
        """The means and the information, for the search or for the proof."""
        found = {x: self.field(x) for x in self.outline.fields}
        found |= dict.fromkeys(self.outline.expectations, mean(self.weights))
        for x, known in self.outline.conditionals.items():
            *rounds, o, _ = arguments(x)
            tests = [apply(substitute(known, found), *rounds, o, k) for k in self.numbers]
            if is_draft and self.coins.number > 1:
                tests = [apply(ALIKE, test) for test in tests]
            weights = [make("if", *pair, ZERO) for pair in zip(tests, self.weights, strict=True)]
            given = mean(weights, reduce(Term.__add__, weights)) if weights[1:] else mean([ONE])
            is_sure = is_draft and not weights[1:]
            found[x] = function(*rounds, o, function(_X, apply(_X, ONE)) if is_sure else given)
        return found

    def sufficient(self, is_goal: bool) -> dict[Term, Term]:
        """For each definition, a condition that is enough for it. In a goal, one that it needs."""
        names = constants()
        found = {
            names[name]: function(*arguments(names[name]), TRUE)
            for name in ("Integrable", "Faithful", "Expectation", "Conditional", "Independent")
        }
        p, x, v = arguments(names["SubGaussian"])

        def grows_slowly(c: Term, proxy: Term) -> Term:
            growth = apply(p, function(OUTCOME, make("exp", c * apply(x, OUTCOME))))
            return make("le", growth, make("exp", c * apply(p, x) + c**2 * proxy / 2))

        scale, pairs = make("sqrt", v), combinations([apply(x, k) for k in self.numbers], 2)
        if is_goal:
            needs = [grows_slowly(ONE, v)]
        elif self.coins.is_skewed:
            needs = [grows_slowly(num(c) / scale, v * num(_ROOM)) for c in SLOPES]
        else:
            needs = [make("le", make("abs", a - b), 2 * scale) for a, b in pairs]
        found[names["SubGaussian"]] = function(p, x, v, conjunction(make("le", ZERO, v), *needs))
        return found | {names[name]: term_of(name) for name in ("Determined", "centre")}

    def noiseless(self, formula: Term, on_equal_faces: bool = False) -> Iterator[Term]:
        """Its case at each outcome, with every mean taken to be the value there."""
        for k, faces in zip(self.numbers, self.outcomes, strict=True):
            values = {}
            for x in self.outline.means:
                *others, last = arguments(x)
                values[x] = function(*others, last, apply(last, others[-1] if others else k))
            if not on_equal_faces or len({*faces}) <= 1:
                yield substitute(formula, values)
