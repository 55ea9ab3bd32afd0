"""What the built-in operators mean. Each function gives a true formula for any closed terms."""

from collections.abc import Callable

from ..binders import apply, close
from ..terms import ONE, REAL, VECTOR, ZERO, Term, bound, conjunction, make, num

AXIOMS: dict[str, Callable[..., Term]] = {}


def _axiom(schema: Callable[..., Term]) -> Callable[..., Term]:
    AXIOMS[schema.__name__] = schema
    return schema


def _when(*formulas: Term) -> Term:
    return make("implies", conjunction(*formulas[:-1]), formulas[-1])


def natural(n: Term) -> Term:
    return make("and", make("integer", n), make("le", ZERO, n))


@_axiom
def congruence(context: Term, a: Term, b: Term) -> Term:
    return _when(make("eq", a, b), make("eq", apply(context, a), apply(context, b)))


@_axiom
def choice(predicate: Term) -> Term:
    return _when(make("exists", predicate), apply(predicate, make("choose", predicate)))


@_axiom
def induction(predicate: Term) -> Term:
    n = bound(0, REAL)
    here, after = apply(predicate, n), apply(predicate, n + 1)
    step = make("forall", close("n", REAL, _when(natural(n), here, after)))
    always = make("forall", close("n", REAL, _when(natural(n), here)))
    return _when(apply(predicate, ZERO), step, always)


@_axiom
def antisymmetry(a: Term, b: Term) -> Term:
    return _when(make("le", a, b), make("le", b, a), make("eq", a, b))


@_axiom
def square(a: Term) -> Term:
    return make("le", ZERO, a * a)


@_axiom
def integers_closed(a: Term, b: Term) -> Term:
    closed = make("and", make("integer", a + b), make("integer", a * b))
    return _when(make("integer", a), make("integer", b), closed)


@_axiom
def integers_discrete(a: Term) -> Term:
    return _when(make("integer", a), make("lt", ZERO, a), make("le", ONE, a))


@_axiom
def rounding(a: Term) -> Term:
    floor = make("floor", a)
    return make("and", make("integer", floor), make("le", floor, a), make("lt", a, floor + 1))


@_axiom
def indicator(condition: Term) -> Term:
    value = make("if", condition, ONE, ZERO)
    off = _when(make("not", condition), make("eq", value, ZERO))
    return make("and", _when(condition, make("eq", value, ONE)), off)


@_axiom
def absolute(a: Term) -> Term:
    return make("eq", make("abs", a), make("if", make("le", ZERO, a), a, -a))


@_axiom
def maximum(a: Term, b: Term) -> Term:
    return make("eq", make("max", a, b), make("if", make("le", a, b), b, a))


@_axiom
def minimum(a: Term, b: Term) -> Term:
    return make("eq", make("min", a, b), make("if", make("le", a, b), a, b))


@_axiom
def sum_empty(summand: Term, first: Term, last: Term) -> Term:
    return _when(make("lt", last, first), make("eq", make("sum", summand, first, last), ZERO))


@_axiom
def sum_last(summand: Term, first: Term, last: Term) -> Term:
    rest = make("sum", summand, first, last - 1)
    split = make("eq", make("sum", summand, first, last), rest + apply(summand, last))
    return _when(make("integer", first), make("integer", last), make("le", first, last), split)


@_axiom
def expect_none(function: Term) -> Term:
    """The signs that are not drawn are +1."""
    return make("eq", make("expect", function, ZERO), apply(function, close("t", REAL, ONE)))


@_axiom
def expect_last(function: Term, n: Term) -> Term:
    """The mean over n + 1 signs averages the last one out first."""
    t, signs = bound(0, REAL), bound(1, VECTOR)
    plus, minus = (
        apply(function, close("t", REAL, make("if", make("eq", t, n + 1), sign, apply(signs, t))))
        for sign in (ONE, num(-1))
    )
    shorter = make("expect", close("s", VECTOR, (plus + minus) / 2), n)
    return _when(natural(n), make("eq", make("expect", function, n + 1), shorter))


@_axiom
def iterate_none(start: Term, step: Term) -> Term:
    return make("eq", make("iterate", ZERO, start, step), start)


@_axiom
def iterate_last(start: Term, step: Term, n: Term) -> Term:
    following = apply(step, n + 1, make("iterate", n, start, step))
    return _when(natural(n), make("eq", make("iterate", n + 1, start, step), following))


@_axiom
def supremum(domain: Term, function: Term, member: Term, ceiling: Term) -> Term:
    """On a set with a member and a ceiling, `sup` lies between the two."""
    x, sup = bound(0, member.type), make("sup", domain, function)
    below = _when(apply(domain, x), make("le", apply(function, x), ceiling))
    between = make("and", make("le", apply(function, member), sup), make("le", sup, ceiling))
    return _when(apply(domain, member), make("forall", close("x", x.type, below)), between)
