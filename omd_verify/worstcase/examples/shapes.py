"""The shapes of example to try for a claim, the simplest first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from random import Random
from typing import Any

from ...kernel.binders import substitute
from ...kernel.logic.normal import normal
from ...kernel.terms import FALSE, ONE, Term, num, subterms
from .draft import Shape
from .laws import Coins
from .outline import NAMED_LAWS, Outline, name_of
from .pieces import TWO

# Each with how unlikely it is to be needed.
_SIZES = {1: 0, 2: 1.2, 3: 3.1, 4: 4.4, 8: 5, 16: 6, 40: 7, 100: 7.8}
_ROUNDS = {1: 0, 2: 0.5, 3: 1.8, 5: 2.4, 8: 2.8, 16: 3.8, 32: 5, 64: 6}
_CURVES = {"quadratic": 0, "kinked": 0.9, "huber": 1.1, "linear": 1.8, "bent": 2, "coupled": 1.3}
_REGIONS = {"everything": 0, "box": 0.2, "pair": 1, "segment": 1}
_NORMS = {ONE: 0, None: 0.3, TWO: 2}
_ONLY_IN = {"pair": 1, "segment": 2, "coupled": 2}  # these dimensions
_TRENDS = {0: 0, -1: 2, 1: 3}
_ONE_COIN = {Coins(): 0, Coins(2, 1): 0.2, Coins(3, 1): 1.6, Coins(4, 1): 3.6}
_MORE_COINS = {Coins(2, 2): 0.8, Coins(2, 3): 2.2, Coins(3, 2): 3.4, Coins(2, 4): 4.5}
_ROUGH_NODES = {Coins(): 0, Coins(2, 1): 1, Coins(2, 2): 1.5}
_NODES = {Coins(48, 1): 1.8, Coins(8, 2): 2.5}
_FULL, _DIAGONAL = range(1, 5), range(3, 17)  # the sizes of such matrices
_UNQUIET = 2.5
_MOST_TRIED, _LARGEST = 300, 130


def shapes(outline: Outline, random: Random) -> Iterator[tuple[float, Shape]]:
    is_smooth = {*outline.gradients.values()} >= {*outline.functions}
    curves = {k: c for k, c in _CURVES.items() if not (is_smooth and k == "kinked")}
    if _is_euclidean(outline):  # a quadratic can then be turned onto the axes
        del curves["coupled"]
    if not outline.functions:
        curves = {kind: curves[kind] for kind in ("quadratic", "linear")}
    has_pairs = not {*outline.convex_sets} >= {*outline.sets}
    regions = {k: c for k, c in _REGIONS.items() if has_pairs or k != "pair"}
    axes: list[Iterable[tuple[Any, float]]] = [
        _sizes(outline).items(),
        _ROUNDS.items() if outline.counts else [(1, 0)],
        curves.items() if outline.functions or outline.maps else [("quadratic", 0)],
        regions.items() if outline.sets else [("everything", 0)],
        _NORMS.items() if outline.norms else [(TWO, 0)],
        [(True, 0), (False, _UNQUIET)] if outline.drivers else [(True, 0)],
        _TRENDS.items() if outline.free_numbers else [(0, 0)],
        _laws(outline).items(),
        [(False, 0), (True, 0)] if outline.matrices else [(False, 0)],
    ]
    repeated = [x for x in {*outline.independent, *outline.observed} if outline.has_rounds(x)]
    ranked = []
    for some in product(*axes):
        ranks = [rank for _, rank in some]
        if repeated:  # each round needs its coin
            ranks[1], ranks[-2] = max(ranks[1], ranks[-2]), min(ranks[1], ranks[-2]) / 4
        ranked.append((_rank(ranks), [x for x, _ in some]))
    least = max((_least(outline, x) - 1 for x in outline.counts), default=0)
    for rank, (size, rounds, curve, region, norm, *tails) in sorted(ranked, key=lambda p: p[0]):
        is_needless = outline.norms and size == 1 and norm is not ONE
        fits = all(_ONLY_IN.get(x, size) == size for x in (region, curve))
        coins, is_diagonal = tails[2:]
        if repeated and outline.counts:
            fits = fits and coins.number <= (rounds + least) * len({*outline.independent} or [1])
        if outline.matrices:
            fits = fits and size in (_DIAGONAL if is_diagonal else _FULL)
        if is_needless or not fits or size * rounds * min(coins.faces**coins.number, 16) > _LARGEST:
            continue
        for place, counts in enumerate(islice(_counts(outline, size, rounds + least, random), 3)):
            kinds = {
                f: "huber" if curve == "kinked" and f in outline.gradients.values() else curve
                for f in (*outline.functions, *outline.maps)
            }
            if len(kinds) > 1 and (plain := random.choice([None, *kinds])) and rank > 1.5:
                kinds[plain] = "quadratic"
            yield rank + place / 2, Shape(size, counts, kinds, region, norm, *tails)


def _laws(outline: Outline) -> dict[Coins, float]:
    if not outline.random:
        return {Coins(): 0}
    if outline.calls(*NAMED_LAWS):
        return _ROUGH_NODES if outline.claim.goal is FALSE else _NODES
    found = _ONE_COIN | (_MORE_COINS if outline.independent or outline.observed else {})
    if outline.functions and any(map(outline.has_rounds, outline.observed)):  # a stochastic method
        found |= {Coins(2, 2, is_additive=True): 0.1, Coins(2, 3, is_additive=True): 2}
    if len(outline.independent) > 2:
        found[Coins(2, 2, is_parity=True)] = 2.5
    if outline.calls("SubGaussian"):
        found |= {Coins(2, 1, is_skewed=True): 1.9, Coins(3, 1, is_skewed=True): 2.6}
    if any(map(outline.has_rounds, outline.fields)) or len(outline.fields) > 1:
        found |= {x._replace(lag=1): rank + 0.1 for x, rank in found.items() if x.number}
    return found


def _is_euclidean(outline: Outline) -> bool:
    calls = (x for x in subterms(outline.claim.formula) if x.op == "apply")
    others = (name_of(x) == "linf" or (name_of(x) == "lp" and x.args[2] is not TWO) for x in calls)
    return not outline.norms and not any(others)


def _rank(ranks: Sequence[float]) -> float:
    """An example is seldom unusual in two ways at once."""
    *_, second, _ = sorted(ranks)
    return sum(ranks) + max(0, second - 1.1) * 3


def _is_allowed(outline: Outline, values: dict[Term, int]) -> bool:
    numbers = {x: num(value) for x, value in values.items() if x.op == "var"}
    own = (part for part in outline.given if part.variables <= numbers.keys())
    return all(normal(substitute(part, numbers)) is not FALSE for part in own)


def _sizes(outline: Outline) -> dict[int, float]:
    if outline.size.op == "num":
        return {int(outline.size.value.p): 0}
    least = _least(outline, outline.size)
    sizes = {size + least - 1: rank for size, rank in _SIZES.items()}
    return {k: rank for k, rank in sizes.items() if _is_allowed(outline, {outline.size: k})}


def _least(outline: Outline, x: Term) -> int:
    """The first positive value that the conditions allow a count."""
    named = {int(part.value.floor()) for part in subterms(*outline.given) if part.op == "num"}
    values = {*range(1, 40), *(k + more for k in named for more in (0, 1) if k > 0)}
    return next((k for k in sorted(values) if _is_allowed(outline, {x: k})), 1)


def _counts(outline: Outline, size: int, most: int, random: Random) -> Iterator[dict[Term, int]]:
    """Values for the integers, of which the largest is `most`."""
    choices = sorted({most, most - 1, (most + 1) // 2, min(2, most), 1, 0}, reverse=True)
    found = list(islice(product(choices, repeat=len(outline.counts)), _MOST_TRIED))
    later = found[1:]
    random.shuffle(later)
    for values in (found[0], *later):
        counts = dict(zip(outline.counts, values, strict=True))
        is_new = most == 1 or max(values, default=most) == most
        if is_new and _is_allowed(outline, counts | {outline.size: size}):
            yield counts
