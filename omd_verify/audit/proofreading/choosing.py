"""Which premises to try together: those whose terms cancel the link's and each other's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...kernel.logic.normal import expand, normal
from ...kernel.terms import Term, conjuncts, subterms
from ...notation.meaning.skeleton.instances import Known, heads_in
from ...notation.meaning.skeleton.operators import WHOLE_MEAN
from ...notation.meaning.skeleton.sketch import head_of
from ...notation.meaning.vectors.marks import INDEX_LETTERS

_WIDTH, _DEPTH, _MOST_TRIES = 8, 4, 3
Places = frozenset[int]


def choices(goal: Term, known: Sequence[Known], needed: Places) -> list[Places]:
    """The likeliest first. Each has the `needed` ones, and what bounds its numbers."""
    has_sum = any(x.op == "sum" for x in subterms(goal))
    usable = [x for x in known if (has_sum and x.open) or not (x.open or x.provided)]
    own, terms = _terms(goal, has_sum), {x: _terms(x.formula, has_sum) for x in usable}
    small = [x for x in usable if _is_small(x.formula, terms[x])]
    bounds = [x for x in usable if x.formula.op != "eq" and len(terms[x]) <= 2]

    sides, earlier = {goal.args[0]}, set()  # the links of its own chain only look alike
    for one in (
        x for x in usable if x.formula.args[-1] in sides and not head_of(x.formula.args[-1])
    ):
        sides.add(one.formula.args[0])
        earlier.add(one)
    useful = [x for x in usable if goal.op != "eq" or x.formula.op == "eq"]

    def cost(some: tuple[Known, ...]) -> float:
        counts = Counter(y for x in (own, *map(terms.get, some)) for y in x or ())
        distance = sum(min(x.origins, default=0) + 100 * (x in earlier) for x in some)
        return [*counts.values()].count(1) + len(some) / 3 + distance / 50

    def places(some: Sequence[Known], among: Sequence[Known]) -> Places:
        for _ in range(2):
            named = own.union(*(terms[x] for x in some))
            near = (
                x for x in among if terms[x] & named and (among is not bounds or terms[x] <= named)
            )
            some = [*some, *near]
        return needed.union(*(x.origins for x in some))

    found: list[tuple[Known, ...]] = []
    best: list[tuple[Known, ...]] = [()]
    for _ in range(_DEPTH):
        longer = {
            frozenset((*some, x)): (*some, x)
            for some in best
            for named in [own.union(*(terms[y] for y in some))]
            for x in useful
            if x not in some and terms[x] & named and not (x in bounds and terms[x] <= named)
        }
        found += (best := sorted(longer.values(), key=cost)[:_WIDTH])
    ranked = [*{places(x, bounds): x for x in sorted(found, key=cost)}.values()]
    first, others = ranked[:1], tuple(x for some in ranked[:_WIDTH] for x in some)
    lines = [x for x in useful if x not in (*small, *bounds, *earlier) and terms[x] & own]
    nearest = sorted((x for x in lines if x.origins), key=lambda x: min(x.origins))[:1]
    tries = [(x, bounds) for x in ((), tuple(nearest), *ranked[:_MOST_TRIES])]
    more = [*small, *(x for x in bounds if terms[x] <= own)]
    tries += [((), more), *((x, more) for x in first), (others, more)]
    return [*dict.fromkeys(places(*x) for x in tries)]


def _is_small(formula: Term, terms: frozenset[object]) -> bool:
    """About a few numbers, and no norm, mean or value of a function."""
    heads = map(head_of, _outermost(formula))
    return len(terms) <= 4 and all(x[:1].isalpha() and x[-1] not in ")]" for x in heads)


@lru_cache(4096)
def _terms(formula: Term, has_sum: bool) -> frozenset[object]:
    """Its atoms, norms and inner products that do not cancel. Under a sum, indices do not count."""
    gaps = (x.args[0] - x.args[1] if x.args[1:] else x.args[0] for x in conjuncts(formula))
    left = (z for x in gaps for y in expand(x) for z in y)
    return frozenset(y for x in left for part in _outermost(x) for y in _keys(part, has_sum))


def _keys(term: Term, has_sum: bool) -> Iterator[object]:
    if has_sum:
        yield frozenset(x for x in heads_in(term) - INDEX_LETTERS if not WHOLE_MEAN.match(x))
    elif head_of(term):
        yield normal(term)
    elif term.op == "apply":
        inside = [z for x in term.args[1:] for y in _outermost(x) for z in _keys(y, has_sum)]
        yield from (*inside, frozenset(inside))


def _outermost(term: Term) -> Iterator[Term]:
    if term.op in ("var", "apply"):
        yield term
    else:
        yield from (y for x in term.args for y in _outermost(x))
