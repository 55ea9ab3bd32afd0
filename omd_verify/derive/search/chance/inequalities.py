"""Inequalities between means. Each is guessed at one outcome, shown there, and integrated."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import constraint
from ....kernel.logic.normal import normal
from ....kernel.logic.polynomial import monomial_term
from ....kernel.logic.rules import Theorem
from ....kernel.operators import OPERATORS
from ....kernel.terms import ONE, REAL, TRUE, VECTOR, ZERO, Term, as_term, make, num, subterms, var
from ...library import concentration
from ...library import expectations as lemmas
from ...solver.equality import replaced
from ...solver.formulas import negation
from ..instances import met
from ..knowledge import Line
from ..shapes import defined, factors, gap_of, is_euclidean
from .means import Law
from .moments import below_its_sum, chosen_round, squared
from .outcomes import atomic_conditions
from .steps import (
    attempted,
    by_monomials,
    cite,
    indicator,
    leaves,
    outermost,
    over_rounds,
    required,
    together,
)

_Y, _MOST = var("#y"), 4


def _rows(law: Law, says: str, *relations: Term) -> Iterator[Line]:
    """The first of them that holds."""
    found = (attempted(law.integrated, x) for x in relations)
    if (row := next(filter(None, found), None)) and normal(row.conclusion) is not TRUE:
        yield Line(row, says)


def _integrated(law: Law, says: str, sure: Theorem | None) -> Iterator[Line]:
    if row := sure and law.in_the_mean(sure):
        yield Line(row, says)


def _is_scalar(law: Law, term: Term) -> bool:
    return all(x.type != VECTOR for x in leaves(term, law.o))


def _is_signed(law: Law, term: Term) -> bool:
    return _is_scalar(law, term) and bool(law.surely(make("ge", term, ZERO)))


def signs(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """The range of each integrand, and the hypotheses on every outcome."""
    for term in integrands:
        low, high = (ZERO, ONE) if term.op == "if" else law.ends(term)
        pair = factors(normal(term)) if term.args[2:] == (law.fixed.size,) else None
        if pair and pair[0] is pair[1]:
            radius = law.ends(defined("lp", law.fixed.size, num(2), pair[0]))[1]
            high = radius and radius**2
        if term.op == "if" or squared(term):
            yield from _rows(law, "its sign", make("ge", term, ZERO))
        elif _is_signed(law, term):
            yield from _rows(law, "its sign", make("gt", term, ZERO), make("ge", term, ZERO))
        for bound in [make("ge", term, low)] if low and low is not ZERO else ():
            yield from _rows(law, "its range", bound)
        yield from _rows(law, "its range", make("le", term, high)) if high else ()


def pointwise(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """The hypotheses at each outcome, and the products of two bounds."""
    gaps, rounds = [], [*filter(None, (chosen_round(law, x) for x in integrands))]
    for line in list(law.point.rows.values()):
        formula = line.theorem.conclusion
        is_index = any(k in subterms(formula) for k, _, _ in rounds)
        is_bound = constraint(formula) and formula.op != "eq"
        if is_bound and law.o in formula.variables and not is_index:
            yield from _rows(law, "the hypothesis, in the mean", formula)
            gaps.append(gap_of(formula))
    linear = [x for x in gaps if all(len(m) < 2 for m in by_monomials(x, law.o))][:4]
    for first, second in combinations(linear, 2):
        yield from _rows(law, "the product of two bounds", make("ge", first * second, ZERO))
    for gap in linear:
        for weight in _factors_beside(law, integrands, gap):
            yield from _rows(law, "the hypothesis, in the mean", make("ge", weight * gap, ZERO))
    for fact in law.conditionals():
        inner = law.given(fact)
        for row in (x for x in inner.hypotheses if x.conclusion.op != "eq"):
            gap = gap_of(inner.rewritten(row).conclusion)
            law.point.add(Line(inner.rewritten(row)), is_given=False)
            law.point.learn(inner.rewritten(row))
            for weight in (ONE, *_factors_beside(law, integrands, gap)):
                yield from _rows(law, "the hypothesis, in the mean", make("ge", weight * gap, ZERO))


def _factors_beside(law: Law, integrands: Sequence[Term], gap: Term) -> list[Term]:
    """What multiplies an atom of the gap in one of their products."""
    products = [m for x in integrands for m in by_monomials(x, law.o) if len(m) > 1]
    atoms = [m[0] for m in by_monomials(gap, law.o) if len(m) == 1]
    places = ((m, m.index(atom)) for m in products for atom in atoms if atom in m)
    return [*dict.fromkeys(monomial_term(m[:k] + m[k + 1 :]) for m, k in places)]


def events(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """Each way in which the conditions can fall has a chance, which is 0 if they cannot."""
    formulas = [*integrands, *(x.conclusion for x in law.logical)]
    every = dict.fromkeys(x for term in formulas for x in atomic_conditions(normal(term)))
    tests = [x for x in every if law.o in x.variables]
    for values in product((True, False), repeat=len(tests)) if 1 < len(tests) <= _MOST else ():
        case = indicator(
            make("and", *(x if v else negation(x) for x, v in zip(tests, values, strict=True)))
        )
        yield from _rows(law, "this cannot happen", make("le", case, ZERO))
        yield from _rows(law, "a probability", make("ge", case, ZERO))


def unions(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    for term in integrands:
        found = over_rounds(term)
        union = found and cite(law.fixed, lemmas.some_below_count, found)
        sure = union or attempted(below_its_sum, law, term)
        yield from _integrated(law, "the union bound", sure)


def _level(law: Law, term: Term, event: Term) -> Iterator[Term]:
    """The values of the term at the edge of the event."""
    for sides in (event.args, event.args[::-1]) if constraint(event) and event.op != "not" else ():
        inner, edge = sides
        if law.o in edge.variables:
            continue
        options = [(inner, edge), *([(inner.args[0], edge)] if inner.op == "abs" else [])]
        parts = by_monomials(inner - edge, law.o)
        for (x,) in [m for m in parts if len(m) == 1] if len(parts.keys() - {()}) == 1 else ():
            root = -parts.get((), ZERO) / parts[(x,)]
            options += [(x, root), *([(x.args[0], root)] if x.op == "abs" else [])]
            options += [(-x.args[0], root)] if x.op == "abs" else []
        for old, new in options:
            if law.o not in (level := replaced(term, old, new)).variables:
                yield normal(level)


def markov(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """An integrand against a step at the edge of an event."""
    chances = [x for x in integrands if x.op == "if"]
    sizes = (y for x in chances for y in outermost(x, lambda y: y.op == "abs" or is_euclidean(y)))
    squares = [*map(_square_of, sizes)]
    for chance, term in product(chances, [*integrands, *filter(law.finite, squares)]):
        if term.op == "if":
            continue
        event, (low, high) = chance.args[0], law.ends(term)
        floor, levels = low or ZERO, dict.fromkeys(_level(law, term, event))
        for level, side in product(levels, (chance, ONE - chance)):
            below = make("ge", term, floor + (level - floor) * side)
            yield from _rows(law, "Markov's inequality", below)
            if high:
                above = make("le", term, high + (level - high) * side)
                yield from _rows(law, "the bound outside the event", above)


def second_moments(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """One-sided bounds on an event from the first two moments."""
    for chance in (x for x in integrands if x.op == "if" and constraint(x.args[0])):
        event, gap = chance.args[0], gap_of(chance.args[0])
        edge = -by_monomials(gap, law.o).get((), ZERO)
        x = normal(gap + edge)
        plain = substitute(x, {y: y.args[0] for y in outermost(x, lambda y: y.op == "abs")})
        if plain is not x and law.finite(plain**4):  # a small ball is an event of the square
            x, edge = normal(plain**2), edge**2
        moments, centre = [law.finite(y) for y in (x, x * x)], law.raw(x)
        if not all(moments):
            continue
        for says, lemma, guard, op in (
            ("Cantelli's inequality", lemmas.cantelli, event, "ge"),
            ("the Paley-Zygmund inequality", lemmas.paley_zygmund, negation(event), "le"),
        ):
            relation, side = make(op, x, edge), make("gt" if op == "ge" else "le", edge, centre)
            same = law.simplified(side)
            sure = law.surely(make("implies", guard, relation))
            met_ = met(law.fixed, same.conclusion.args[1])
            if sure and met_:
                premises = [
                    *map(required, moments),
                    rules.generalise(sure, law.o),
                    rules.propagate([met_, same], side),
                ]
                premises += filter(None, [met(law.fixed, make("le", ZERO, edge))])
                values = law.over(x), law.over(event), edge
                if row := attempted(law.cite, lemma, values, *premises):
                    yield Line(law.rewritten(row), says)


def _square_of(root: Term) -> Term:
    if root.op == "sqrt":
        return root.args[0]
    return (root.args[0] if root.op == "abs" else root) ** 2


def schwarz(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """The square of a mean against a product of two."""
    bases = [x for x in map(squared, integrands) if x and x.type == REAL]
    bases += [x for x in integrands if x.op == "if" and bases]
    integrands = [*(x * y for x, y in combinations(bases[:3], 2)), *integrands]
    roots = [x for x in integrands if x.op in ("abs", "sqrt") or is_euclidean(x)]
    integrands = [*integrands, *map(_square_of, roots)]
    squares = [ONE, *(x for x in integrands if squared(x) or _is_signed(law, x))]
    for (first, second), middle in product(combinations(squares[:6], 2), integrands[:8]):
        shared = middle.variables & (first.variables | second.variables)
        if middle in (first, second) or all(x.type == REAL for x in shared):
            continue
        is_paired = middle.op == "dot" or any(map(is_euclidean, middle.args))
        if not (_is_scalar(law, middle) or first is ONE or is_paired):
            continue
        if not (small := law.surely(make("le", middle**2, first * second))):
            continue
        parts = [*(law.surely(make("ge", x, ZERO)) for x in (first, second)), small]
        finite = [law.finite(x) for x in (first, middle, second)]
        if all(parts) and all(finite):
            each = law.everywhere(together(*map(required, parts)))
            values = map(law.over, (first, middle, second))
            row = law.cite_here(lemmas.schwarz_by_points, values, each, *map(required, finite))
            yield Line(law.rewritten(row), "Cauchy-Schwarz")


def entropies(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """The change of measure, with a density whose logarithm is at hand."""
    densities = dict.fromkeys(
        x.args[0] for x in subterms(*integrands) if x.op == "log" and not x.loose
    )
    for z, term in product(densities, [x for x in integrands if x.op == "exp"]):
        values = z, required(law.mean(term)).value, term.args[0]
        sure = attempted(cite, law.point, concentration.entropy_duality, values)
        yield from _integrated(law, "the change of measure", sure)


def slope(term: Term, y: Term) -> Term | None:
    """Its derivative, or at a corner one of its slopes."""
    if y not in term.variables or term is y:
        return ONE if term is y else ZERO
    inner = [slope(arg, y) for arg in term.args] if term.op in OPERATORS else [None]
    if None in inner:
        return None
    (a, *rest), (da, *others) = term.args, [x for x in inner if x]
    match term.op:
        case "add" | "sub" | "neg":
            return make(term.op, da, *others)
        case "mul":
            return da * rest[0] + a * others[0]
        case "div":
            return (
                da / rest[0]
                if y not in rest[0].variables
                else (da * rest[0] - a * others[0]) / rest[0] ** 2
            )
        case "pow" if y not in rest[0].variables:
            return rest[0] * a ** (rest[0] - 1) * da
        case "pow":
            return term * (
                others[0] * make("log", a) + (rest[0] * da / a if y in a.variables else ZERO)
            )
        case "abs":
            return make("if", make("ge", a, ZERO), da, -da)
        case "max" | "min":
            return make("if", make("ge" if term.op == "max" else "le", a, rest[0]), da, others[0])
    rule = OPERATORS[term.op].derivative
    return rule and rule(lambda op, *args: make(op, *map(as_term, args)), a) * da


def _arguments(law: Law, term: Term) -> Iterator[tuple[Term, Term]]:
    """Each way to write it as a function of one random real, which `_Y` stands for."""
    own = leaves(term, law.o)
    for u in (x for x in subterms(term) if x.type == REAL and law.o in x.variables):
        if not u.loose and u not in (term, law.o):
            shape = replaced(term, u, _Y)
            is_apart = law.o not in shape.variables or (u in own and law.stating("Independent"))
            if is_apart and _Y in normal(slope(shape, _Y) or ZERO).variables:
                yield u, shape


def jensen(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """A convex or a concave function against its tangent at the mean."""
    for term in (x for x in integrands if x.op != "if"):
        for u, shape in _arguments(law, term):
            if mean := law.mean(u):
                at, rise = (
                    substitute(x, {_Y: mean.value}) for x in (shape, required(slope(shape, _Y)))
                )
                tangent = at + rise * (u - mean.value)
                yield from _rows(
                    law, "Jensen's inequality", *(make(op, term, tangent) for op in ("ge", "le"))
                )
        for piece in [term] if term.op in ("max", "min") else ():
            for side in piece.args:
                yield from _rows(
                    law, "one of the two", make("ge" if term.op == "max" else "le", term, side)
                )
        if row := attempted(_jensen_for_vectors, law, term):
            yield Line(law.rewritten(row), "Jensen's inequality")


def _jensen_for_vectors(law: Law, term: Term) -> Theorem | None:
    """Of a convex function or a norm."""
    calls = outermost(term, lambda x: x.op == "apply" and x.args[-1].type == VECTOR)
    value = next((x for x in calls if law.o in x.args[-1].variables), None)
    if value is None or value.type != REAL:
        return None
    function, x, size = apply(*value.args[:-1]), value.args[-1], law.fixed.size
    inner, i, back = law.inside(make("sum", x, ONE, size))
    each = law.moved(apply(x, i), inner)
    coordinates = back(inner.shown_finite(each))
    premises = coordinates, required(law.finite(value))
    if law.fixed.stated(defined("Norm", size, function)):
        return law.cite(lemmas.norm_of_mean, [size, function, law.over(x)], *premises)
    if law.fixed.stated(defined("Convex", function)):
        return law.cite(lemmas.jensen, [size, function, law.over(x)], *premises)
    negated = abstract(v := var("#v", VECTOR), -apply(function, v))
    premises = coordinates, required(law.finite(-value))
    local = cite(law.fixed, lemmas.local_negated, [size, function])
    return law.cite(lemmas.jensen, [size, negated, law.over(x)], local, *premises)


def majorants(law: Law, integrands: Sequence[Term]) -> Iterator[Line]:
    """A chord over the range, and the usual quadratics about 0."""
    for term in (x for x in integrands if x.op != "if"):
        for u, shape in _arguments(law, term):
            low, high = law.ends(u)
            if low and high and law.o not in shape.variables:
                first, last = (substitute(shape, {_Y: x}) for x in (low, high))
                chord = (high - low) * term, first * (high - u) + last * (u - low)
                yield from _rows(law, "the chord", *(make(op, *chord) for op in ("le", "ge")))
        if term.op == "exp":
            high = law.ends(y := term.args[0])[1]
            rules_ = [(concentration.exp_of_negative, [y]), (concentration.exp_below_one, [y])]
            rules_ += [
                (x, [y, high])
                for x in (concentration.exp_for_bernstein, concentration.exp_for_bennett)
                if high
            ]
            for lemma, values in rules_:
                sure = attempted(cite, law.point, lemma, values)
                yield from _integrated(law, "a quadratic bound on exp", sure)
