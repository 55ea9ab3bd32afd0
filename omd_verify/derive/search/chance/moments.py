"""The rules for the mean of a product of random atoms: its value, and that it is finite."""

from collections.abc import Iterable, Iterator
from functools import partial

from ....kernel.binders import abstract, apply, substitute
from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.logic.polynomial import Monomial, monomial_term
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, VECTOR, ZERO, Term, make, num, subterms, var
from ....notation.meaning.pointwise import pointwise
from ...comparisons import sum_equal
from ...library import concentration, conditioning
from ...library import expectations as lemmas
from ...reasons import definition
from ...solver.equality import replaced
from ...solver.formulas import restate
from ..conditions import nonzero
from ..shapes import between, defined, factors, is_euclidean, is_vector_sum
from .means import Law, Mean
from .outcomes import unfolded
from .steps import (
    attempted,
    by_monomials,
    cite,
    flipped,
    leaves,
    on_the_right,
    ordered,
    part_of,
    required,
    together,
    transported,
)


def solved(law: Law, monomial: Monomial, source: Mean) -> Mean | None:
    """From a mean in which it stands beside simpler products."""
    parts = by_monomials(source.of, law.o)
    scale, constant = parts.pop(monomial), parts.pop((), ZERO)
    if scale.op != "num" and not nonzero(law.fixed, scale):
        return None
    others = [(-c / scale, required(law.moment(m))) for m, c in parts.items()]
    found = law.combined([(ONE / scale, source), *others], normal(-constant / scale))  # type: ignore[list-item]
    return law.carried(required(law.surely(make("eq", monomial_term(monomial), found.of))), found)


def _holding(law: Law, monomial: Monomial, sources: Iterable[Term]) -> Iterator[Mean]:
    """Those of these written integrands that have the product. The simplest are tried first,
    since the others may have its mean inside them.
    """
    own = monomial_term(monomial).variables - {law.o}
    for source in sorted(sources, key=lambda x: (law.speaks(x), x.depth)):
        if own & source.variables or law.point.equations:
            listed = law.listed(source)
            if listed and monomial in by_monomials(listed.of, law.o):
                yield listed


def _by_equation(law: Law, monomial: Monomial) -> Mean | None:
    """An equation gives the product of the highest degree that it has."""
    given = [law.at(equation.conclusion.args[0].args[-1]) for equation in law.equations]
    for body in (x for x in given if x.op == "if" and x not in law.written):
        law.written[body] = law.cite(lemmas.probability, [law.over(body.args[0])])
    sources = [x for x in law.written if normal(x) in map(normal, given)]
    for one in _holding(law, monomial, sources):
        is_highest = max(by_monomials(one.of, law.o), key=_degree) == monomial
        if is_highest and (known := law.stated(one)):
            return solved(law, monomial, known)
    return None


def _degree(monomial: Monomial) -> tuple[int, int]:
    leaves_ = sum(len([x for x in factors(a) or () if len(x.variables) > 1]) or 1 for a in monomial)
    return leaves_, sum(atom.depth for atom in monomial)


def _by_independence(law: Law, monomial: Monomial) -> Mean | None:
    for fact in law.stating("Independent") if len(monomial) > 1 else ():
        if not law.owns(fact):
            continue
        first, second = fact.conclusion.args[2:]
        late = tuple(x for x in monomial if law.determined(second, x))
        early = tuple(x for x in monomial if x not in late)
        x, y = map(monomial_term, (early, late))
        if early and late and (known := law.determined(first, x)):
            means = [required(law.moment(m)) for m in (early, late)]
            values = [law.law, first, second, law.over(x), law.over(y)]
            premises = fact, known, required(law.determined(second, y)), *(m.theorem for m in means)
            product = cite(law.fixed, conditioning.independent_product, values, *premises)
            return law.valued(x * y, product, part_of(product, 1))
    return None


def by_conditioning(law: Law, fact: Theorem, term: Term, local: Mean, finite: Theorem) -> Mean:
    """The tower rule: the conditional mean of the term, worked out, has the term's mean."""
    inner = law.given(fact)
    each = restate(local.theorem, inner.finiteness(local.of))
    values = [*fact.conclusion.args[2:], law.over(term)]
    tower = law.cite(conditioning.tower, values, fact, rules.generalise(each, law.o), finite)
    given = Mean(inner.raw(local.of), law.raw(term), tower)
    return law.carried(flipped(inner.equation(local)), given)


def _by_tower(law: Law, monomial: Monomial) -> Mean | None:
    term = monomial_term(monomial)
    for fact in law.conditionals():
        local = law.given(fact).mean(law.moved(term, law.given(fact)))
        inner = law.given(fact)
        # A conditional mean that nothing speaks of is of no use.
        own = next(iter(by_monomials(law.moved(term, inner), inner.o)))
        is_new = (
            local and inner.is_mean(local.value) and not any(_holding(inner, own, inner.written))
        )
        if local and not is_new and normal(local.value) is not normal(term):
            finite = required(law.bounded(monomial))
            found = by_conditioning(law, fact, term, local, finite)
            law.written.setdefault(found.of, found.theorem)
            return law.valued(term, finite, flipped(law.equation(found)))
    return None


def _by_terms(law: Law, monomial: Monomial) -> Mean | None:
    """The mean of a sum. An inner product is kept whole unless its coordinates' means are known."""
    (total, *others), size = monomial, law.fixed.size
    if others or total.op != "sum" or (len(pair := factors(total) or ()) > len({*pair})):
        return None
    inner, t, back = law.inside(total)
    term = law.moved(apply(total.args[0], t), inner)
    found: Mean = required(inner.mean(term))
    if total.args[2] is size and any(t in x.variables for x in inner.means_in(found.value)):
        return None
    terms = abstract(t, inner.over(term))
    finite = back(inner.shown_finite(term))
    summed = law.cite(lemmas.mean_of_sum, [*total.args[1:], terms], finite)
    means = summed.conclusion.args[1].args[1]
    values = [*total.args[1:], means.args[0], abstract(t, found.value, "t")]
    same = cite(law.fixed, sum_equal, values, back(inner.equation(found)))
    return _worked_out(law, total, summed, same)


def _worked_out(law: Law, term: Term, both: Theorem, *equations: Theorem) -> Mean:
    """From a lemma which says that the mean is finite and gives it."""
    equation = restate(both, make("eq", law.raw(term), both.conclusion.args[1].args[1]))
    return law.valued(term, both, on_the_right(equation, equations))


def _by_coordinate(law: Law, monomial: Monomial) -> Mean | None:
    (atom, *others) = monomial
    if others or atom.op != "apply" or atom.args[-1] not in law.coordinates or len(atom.args) < 3:
        return None
    vector, i = apply(*atom.args[:-1]), atom.args[-1]
    if vector.type != VECTOR or law.o not in vector.variables:
        return None
    meaning = rules.specialise(definition("centre").theorem, law.law, law.over(vector), i)
    finite = restate(required(law.bounded(monomial)), law.finiteness(atom))
    return Mean(atom, meaning.conclusion.args[0], together(finite, flipped(meaning)))


def _square_of_sum(law: Law, monomial: Monomial) -> Mean | None:
    """Where each term is uncorrelated with the sum before it."""
    pair = factors(monomial[0]) if len(monomial) == 1 else None
    if pair and pair[0] is pair[1] and is_vector_sum(pair[0]):
        outer, i, to_vectors = law.inside(monomial[0])
        total = normal(law.moved(apply(pair[0], i), outer))
    elif (
        len(monomial) == 2
        and monomial[0] is monomial[1]
        and monomial[0].op == "sum"
        and not factors(monomial[0])
    ):
        outer, total, pair = law, monomial[0], None
    else:
        return None
    inner, t, back = outer.inside(total)
    (summand, low, high), term = (
        outer.moved(total, inner).args,
        outer.moved(apply(total.args[0], t), inner),
    )
    before = make("sum", summand, low, t - 1)
    own, square, cross = (required(inner.mean(x)) for x in (term, term * term, before * term))
    centres = abstract(t, own.value, "t")
    expected = inner.evaluated(make("sum", centres, low, t - 1) * own.value)
    if normal(expected.conclusion.args[1]) is not normal(cross.value):
        return None
    same = restate(expected, make("eq", cross.value, expected.conclusion.args[0]))
    same = transported(partial(make, "eq", inner.raw(cross.of)), same, inner.equation(cross))
    each = back(together(*(inner.shown_finite(x.of) for x in (square, cross)), same))
    if pair is None:
        both = law.cite(
            lemmas.square_of_sum, [low, high, abstract(t, inner.over(term)), centres], each
        )
    else:
        vectors = abstract(t, inner.over(abstract(i, term)))
        values = [law.fixed.size, low, high, vectors, abstract(t, abstract(i, own.value))]
        both = law.cite(lemmas.norm_of_sum, values, to_vectors(each))
    return _worked_out(law, monomial_term(monomial), both)


def _by_same_law(law: Law, monomial: Monomial) -> Mean | None:
    term = monomial_term(monomial)
    for fact in law.facts:
        kind = fact.conclusion.args[0].type[0] if fact.conclusion.op == "forall" else None
        if kind not in (VECTOR, (VECTOR, REAL)):
            continue
        h = var("#h", fact.conclusion.args[0].type[0])
        body = apply(fact.conclusion.args[0], h)
        if body.op != "eq" or not all(map(law.is_mean, body.args)):
            continue
        x, y = (law.at(side.args[-1]).args[-1] for side in body.args)
        hole = var("#value", x.type)
        shape = replaced(term, normal(x), hole)
        if law.o in shape.variables or normal(x) is normal(y):
            continue
        other = substitute(shape, {hole: y})
        wider = required(law.remembered(("beside", y), partial(law.assuming, [], y)))
        same, sizes = (
            rules.specialise(fact, abstract(hole, z)) for z in (shape, make("abs", shape))
        )
        if found := wider.mean(law.moved(other, wider)):
            meaning = partial(rules.specialise, definition("Integrable").theorem, law.law)
            own, others = (meaning(law.over(z)) for z in (term, other))
            size = rules.propagate([others, found.theorem], others.conclusion.args[1])
            size = transported(lambda z: make("ge", z, ZERO), flipped(sizes), size)
            finite = rules.propagate([own, size], law.finiteness(term))
            same = on_the_right(same, [wider.equation(found)])
        else:
            finite = restate(required(law.bounded(monomial)), law.finiteness(term))
        return Mean(term, same.conclusion.args[1], together(finite, same))
    return None


# That a mean is finite


def _as_written(law: Law, monomial: Monomial) -> Theorem | None:
    alone = (
        x
        for x in _holding(law, monomial, law.written)
        if len([m for m in by_monomials(x.of, law.o) if m]) == 1
    )
    return next((found.theorem for x in alone if (found := solved(law, monomial, x))), None)


def _as_a_rest(law: Law, monomial: Monomial) -> Theorem | None:
    found = (attempted(solved, law, monomial, x) for x in _holding(law, monomial, law.written))
    return next((x.theorem for x in found if x), None)


def _with_bounded_factor(law: Law, monomial: Monomial) -> Theorem | None:
    for place, atom in enumerate(monomial):
        low, high = law.ends(atom)
        rest = monomial[:place] + monomial[place + 1 :]
        if low and high and (other := law.moment(rest) if rest else law.combined([], ONE)):
            size = ONE if atom.op == "if" else make("abs", low) + make("abs", high)
            small = law.everywhere(required(law.surely(make("le", make("abs", atom), size))))
            values = law.over(atom), law.over(other.of), size
            return law.cite_here(lemmas.bounded_factor, values, small, other.theorem)
    return None


def _pair(law: Law, x: Term, y: Term) -> Term:
    return x * y if x.type == REAL else make("dot", law.fixed.size, x, y)


def _paired(law: Law, x: Term, y: Term, *squares: Theorem) -> Theorem:
    if x.type == REAL:
        return law.cite(lemmas.product_finite, [law.over(x), law.over(y)], *squares)
    return law.cite(
        lemmas.schwarz_for_vectors, [law.fixed.size, law.over(x), law.over(y)], *squares
    )


def squared(term: Term) -> Term | None:
    """The number or the vector whose square this is written as."""
    if term.op == "pow" and term.args[1] is num(2):
        base = term.args[0]
        return base.args[-1] if is_euclidean(base) else base
    return term.args[0] if term.op == "mul" and term.args[0] is term.args[1] else None


def square(law: Law, x: Term) -> Theorem | None:
    """That the square of a product of atoms, or of an atomic vector, has a finite mean."""
    if law.o not in x.variables:
        return law.combined([], _pair(law, x, x)).theorem
    return law.remembered(("square", normal(x)), lambda: _square(law, x))


def _square(law: Law, x: Term) -> Theorem | None:
    i = var("#i")
    (own,) = by_monomials(x if x.type == REAL else apply(x, i), law.o)
    for source in list(law.written):
        base, listed = squared(source), law.listed(source)
        if not base or not listed or base.type != x.type:
            continue
        same = law.canonical(base) if x.type == REAL else law.by_equations(base)
        base = same.conclusion.args[1]
        scale = by_monomials(base if x.type == REAL else apply(base, i), law.o).get(own)
        is_plain = normal(_pair(law, base, base)) is normal(listed.of)
        if not (scale and scale.op == "num" and is_plain):
            continue
        rest = pointwise("sub", base, pointwise("mul", scale, x))
        if other := law.mean(_pair(law, rest, rest)):
            cross = law.whole(
                _pair(law, base, rest), _paired(law, base, rest, listed.theorem, other.theorem)
            )
            weight = ONE / scale**2
            return law.combined([(weight, listed), (-2 * weight, cross), (weight, other)]).theorem
    if x.type == VECTOR:
        _, high = law.ends(defined("lp", law.fixed.size, num(2), x))
        return _dominated(law, _pair(law, x, x), [], required(high) ** 2)
    if x.op == "apply" and x.args[-1] in law.coordinates and apply(*x.args[:-1]).type == VECTOR:
        vector = apply(*x.args[:-1])
        if law.o in vector.variables and (whole := square(law, vector)):
            return law.cite(
                lemmas.coordinate_finite, [law.fixed.size, law.over(vector), x.args[-1]], whole
            )
    if x.op == "sum" and not factors(x):
        inner, t, back = law.inside(x)
        term = law.moved(apply(x.args[0], t), inner)
        each = back(inner.shown_finite(term * term))
        return law.cite(
            lemmas.square_of_sum_finite, [*x.args[1:], abstract(t, inner.over(term))], each
        )
    return law.bounded(next(iter(by_monomials(x * x, law.o))))


def _by_squares(law: Law, monomial: Monomial) -> Theorem | None:
    half = (len(monomial) + 1) // 2
    pair = factors(monomial[0]) if len(monomial) == 1 else None
    is_square = len(monomial) % 2 == 0 and monomial[::2] == monomial[1::2]
    x, y = pair or map(
        monomial_term,
        (monomial[::2], monomial[1::2]) if is_square else (monomial[:half], monomial[half:]),
    )
    if len(monomial) > 4 or not (first := square(law, x)):
        return None
    return first if x is y else (second := square(law, y)) and _paired(law, x, y, first, second)


def _dominated(law: Law, term: Term, others: list[Term], constant: Term) -> Theorem | None:
    """By the constant and the sizes of other terms with finite means."""
    sizes = [make("abs", x) for x in others]
    if not (small := law.surely(make("le", make("abs", term), sum(sizes, constant)))):
        return None
    finite = (law.cite(lemmas.absolute, [law.over(x)], required(law.finite(x))) for x in others)
    bound = law.combined(
        [(ONE, law.whole(*pair)) for pair in zip(sizes, finite, strict=True)], constant
    )
    return law.dominated(term, bound, small)


def _by_pieces(law: Law, monomial: Monomial) -> Theorem | None:
    (atom, *others) = monomial
    if (
        others
        or atom.op not in ("abs", "max", "min", "sqrt")
        or not all(map(law.finite, atom.args))
    ):
        return None
    return _dominated(law, atom, list(atom.args), ONE)


def _below_a_written_one(law: Law, monomial: Monomial) -> Theorem | None:
    """Such as |X|^p, |X - c| or max(X, 0) beside a bound."""
    term = monomial_term(monomial)
    own = leaves(term, law.o)
    if len(own) != 1 or own[0].type != REAL or len(monomial) > 3:
        return None
    for source in (x for x in list(law.written) if leaves(x, law.o) == own and x.op != "if"):
        inside = by_monomials(source.args[0], law.o) if source.op == "abs" else {}
        constant = ONE + make("abs", inside.get((), ZERO))
        if normal(source) is not normal(term) and (
            found := _dominated(law, term, [source], constant)
        ):
            return found
    return None


def chosen_round(law: Law, term: Term) -> tuple[Term, Term, Theorem] | None:
    """A random index in it, the sum of the term over that index's range, and that it lies there."""
    for fact in law.here:
        formula = fact.conclusion
        if (
            formula.op == "integer"
            and law.o in formula.variables
            and (k := formula.args[0]) in subterms(term)
        ):
            bounds = [x.conclusion.args for x in law.here if x.conclusion.op == "le"]
            lows, highs = [a for a, b in bounds if b is k], [b for a, b in bounds if a is k]
            t = var("#round")
            if lows and highs and any(x.args[1:2] == (k,) for x in subterms(term)):
                each = abstract(t, substitute(term, {k: t}), "t")
                law.note(required(law.point.evident(make("le", lows[0], highs[0]))))
                within = make("and", formula, make("le", lows[0], k), make("le", k, highs[0]))
                return k, make("sum", each, lows[0], highs[0]), rules.propagate(law.here, within)
    return None


def below_its_sum(law: Law, term: Term) -> Theorem:
    """At the outcome, of a term at a random index."""
    (k, total, within), t = required(chosen_round(law, term)), law.fixed.unused("t")
    sign = required(law.surely(make("ge", apply(total.args[0], t), ZERO)))
    signs = rules.generalise(rules.discharge(sign, between(t, *total.args[1:])), t)
    return cite(law.point, lemmas.term_below, [*total.args[1:], total.args[0], k], within, signs)


def _by_its_sum(law: Law, monomial: Monomial) -> Theorem | None:
    below = below_its_sum(law, term := monomial_term(monomial))
    total, sign = below.conclusion.args[1], required(law.surely(make("ge", term, ZERO)))
    small = cite(law.point, lemmas.small_size, [term, total], sign, below)
    return law.dominated(term, law.whole(total, law.shown_finite(total)), small)


def _of_conditional(law: Law, monomial: Monomial) -> Theorem | None:
    """A conditional mean of what has a finite mean."""
    (atom, *others) = monomial
    for fact in () if others else law.conditionals():
        inner = law.given(fact)
        if inner.is_mean(atom):
            term = law.at(atom.args[-1])
            local = inner.shown_finite(inner.at(atom.args[-1]))
            (own,) = by_monomials(term, law.o)
            premises = fact, rules.generalise(local, law.o), required(law.bounded(own))
            return law.cite(
                conditioning.tower, [*fact.conclusion.args[2:], atom.args[-1]], *premises
            )
    return None


def from_proxies(law: Law) -> Iterator[Theorem]:
    """A sub-Gaussian variable has a variance, which is at most its proxy."""
    for fact in filter(law.owns, law.stating("SubGaussian")):
        both = law.cite(concentration.variance_below_proxy, fact.conclusion.args[2:], fact)
        law.written.setdefault(law.at(fact.conclusion.args[2]), unfolded(fact)[0])
        law.written.setdefault(law.at(both.conclusion.args[0].args[2]), both)
        yield part_of(both, 1)


def from_conditional_bounds(law: Law) -> Iterator[Theorem]:
    """What is not negative, and has a conditional mean below a finite one, has a smaller mean."""
    for fact in law.conditionals():
        inner = law.given(fact)
        for row in inner.hypotheses:
            for small, large in ordered(row.conclusion)[:1]:
                term = law.at(small.args[-1]) if inner.is_mean(small) else None
                if not term or not inner.finite(own := inner.at(small.args[-1])):
                    continue
                if (sign := law.surely(make("ge", term, ZERO))) and (bound := law.finite(large)):
                    local = sign, inner.shown_finite(own), law.surely(make("le", small, large))
                    each = [rules.generalise(required(x), law.o) for x in local]
                    values = [*fact.conclusion.args[2:], small.args[-1], law.over(large)]
                    both = law.cite(conditioning.tower_below, values, fact, bound, *each)
                    law.written.setdefault(term, both)
                    yield part_of(both, 1)


VALUES = (
    _by_equation,
    _by_independence,
    _by_terms,
    _square_of_sum,
    _by_tower,
    _by_same_law,
    _by_coordinate,
)
BOUNDS = (
    _as_written,
    _with_bounded_factor,
    _by_squares,
    _as_a_rest,
    _by_pieces,
    _of_conditional,
    _by_its_sum,
    _below_a_written_one,
)
