"""Comparing sums and products term by term, and changing their ranges."""

from itertools import permutations

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import polynomial as poly
from ....kernel.logic import rules
from ....kernel.logic.normal import expand, normal
from ....kernel.terms import ZERO, Term, make
from ...comparisons import sum_equal, sum_monotone
from ...library.products import geometric_below_arithmetic, prod_monotone
from ...library.reindexing import sum_reversed, sum_split
from ...solver.formulas import binder_name, restate
from ..cases import Refutation
from ..shapes import difference, gap_of
from .induction import by_induction, inductive
from .leaves import every_term, leaf
from .scene import Scene, for_each, is_product, like, parts, sides_of, totals
from .unfolding import replacing


def termwise(scene: Scene, goal: Term, depth: int, deepest: int = 2) -> Refutation | None:
    """What stands beside the sums is shared out among their terms."""
    sums = [x for x in totals(goal) if x.op == "sum"]
    lead = next((x for x in sums if any(a.op == "sum" for m in expand(x) for a in m)), None)
    if lead is None or goal.op not in ("le", "ge", "eq"):
        return None
    _, low, high = parts(lead)
    inner, t, guard = scene.within(lead)
    limits, count = (normal(low), normal(high)), normal(high - low + 1)
    each, rest = list[poly.Polynomial](), list[poly.Polynomial]()
    for monomial, c in expand(gap_of(goal)).items():
        own = [k for k, a in enumerate(monomial) if a.op == "sum" and a.args[1:] == limits]
        if len(own) > 1:
            return None
        others = {tuple(a for k, a in enumerate(monomial) if k not in own): c}
        each += [poly.multiply(others, expand(apply(monomial[k].args[0], t))) for k in own]
        rest += [] if own else [others]
    if not each:
        return None
    term, beside = poly.to_term(poly.add(*each)), poly.to_term(poly.add(*rest))
    for share in dict.fromkeys([ZERO, ZERO if beside is ZERO else -beside / count]):
        relation = "eq" if goal.op == "eq" else "le"
        inside = min(depth, deepest if share is ZERO else 1) - 1
        if not (found := inner.show(make(relation, share, term), inside)):
            continue
        lemma, functions = sum_equal if relation == "eq" else sum_monotone, (share, term)
        using = [for_each(found.theorem, t, guard)]
        summed = scene.cite(lemma, low, high, *(abstract(t, x) for x in functions), using=using)
        if summed and (theorem := leaf(scene.knowing(summed), goal)):
            return found.under(theorem, "Compare the terms for {} from {} to {}:", t, low, high)
    return None


def factorwise(scene: Scene, goal: Term, depth: int) -> Refutation | None:
    small, large = sides_of(goal)
    if goal.op not in ("le", "ge") or not (is_product(small) and is_product(large)):
        return None
    inner, t, guard = scene.within(small)
    (f, low, high), g = parts(small), parts(large)[0]
    each = make("and", make("le", ZERO, apply(f, t)), make("le", apply(f, t), apply(g, t)))
    if parts(large)[1:] != (low, high) or not (found := inner.show(each, depth - 1)):
        return None
    whole = scene.cite(prod_monotone, f, low, high, g, using=[for_each(found.theorem, t, guard)])
    said = "Compare the factors for {} from {} to {}:"
    return found.under(restate(whole, goal), said, t, low, high) if whole else None


def by_means(scene: Scene, goal: Term, depth: int) -> Refutation | None:
    for total in filter(is_product, totals(goal)):
        terms = every_term(scene, total, "ge", ZERO)
        if means := terms and scene.cite(geometric_below_arithmetic, *parts(total), using=[terms]):
            sign = leaf(scene, make("ge", make("sum", *parts(total)), ZERO))
            if sign and (theorem := leaf(scene.knowing(means, sign), goal)):
                return Refutation(
                    theorem, "By the inequality of the means, {}.", [means.conclusion]
                )
    return None


def reversed_range(scene: Scene, goal: Term, depth: int) -> Refutation | None:
    """A sum whose terms depend on n - t is taken in the other order."""
    for total in (x for x in totals(goal) if x.op == "sum"):
        function, low, high = parts(total)
        t = scene.fork().declare("t")
        for k in (high, high + 1):
            turned = normal(apply(function, k - t))
            if high.variables & function.variables and high.variables.isdisjoint(turned.variables):
                other = make("sum", abstract(t, turned), normal(k - high), normal(k - low))
                if not (same := scene.cite(sum_reversed, low, high, function, k)):
                    continue
                step = replacing(goal, restate(same, make("eq", total, other)))
                if found := scene.show(step.conclusion.args[1], depth):
                    theorem = rules.propagate([found.theorem, step], goal)
                    return found.under(theorem, "In reverse order, {} is {}.", total, other)
    return None


def split_range(scene: Scene, goal: Term, depth: int) -> Refutation | None:
    """Two sums of the same terms differ by a third."""
    for long, short in permutations([x for x in totals(goal) if x.op == "sum"], 2):
        function, low, high = parts(long)
        if normal(like(short, function, low, parts(short)[2])) is not normal(short):
            continue
        if same := scene.cite(sum_split, function, low, parts(short)[2], high):
            rest = same.conclusion.args[1].args[1]
            step = replacing(goal, restate(same, make("eq", long, short + rest)))
            plain = substitute(step.conclusion.args[1], {short: ZERO})
            cancels = normal(plain) is normal(step.conclusion.args[1])
            if cancels and (found := scene.show(plain, depth)):
                theorem = rules.propagate([found.theorem, step], goal)
                return found.under(theorem, "Split the range: {}.", same.conclusion)
    return None


def exchanged(scene: Scene, goal: Term, depth: int) -> Refutation | None:
    """Two sums change places, over a rectangle or a triangle. Induction shows that they may."""
    for total in (x for x in totals(goal) if x.op == "sum"):
        if (other := _in_other_order(scene.fork(), total)) is None:
            continue
        same = make("eq", total, other)
        rest = termwise(scene, substitute(goal, {total: other}), depth)
        for claim in inductive(scene, same, is_plain=True) if rest else ():
            if rest and (found := by_induction(scene, same, depth, claim)):
                theorem = rules.propagate([rest.theorem, replacing(goal, found.theorem)], goal)
                return rest.under(theorem, "Exchange the sums: {}.", same)
    return None


def _in_other_order(scene: Scene, total: Term) -> Term | None:
    function, a, b = parts(total)
    t = scene.declare(binder_name(function))
    term = apply(function, t)
    inner = [x for x in totals(term) if x.op == "sum"]
    if len(inner) != 1:
        return None
    (g, c, d), s = parts(inner[0]), scene.declare(binder_name(inner[0].args[0]))
    each = substitute(term, {inner[0]: apply(g, s)})
    if (k := difference(d, t)) is not None:
        a, d = normal(s - k), normal(b + k)
    elif (k := difference(c, t)) is not None:
        b, c = normal(s - k), normal(a + k)
    other = make("sum", abstract(s, make("sum", abstract(t, each), a, b)), c, d)
    return None if t in other.variables else other
