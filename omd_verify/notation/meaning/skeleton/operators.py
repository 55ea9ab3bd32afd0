"""What a skeleton knows of means, extrema, probabilities, sums over a set and other norms."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import add, mul

from ....kernel.binders import abstract, apply, rebuild, substitute
from ....kernel.logic import polynomial
from ....kernel.logic.normal import normal
from ....kernel.terms import ONE, REAL, ZERO, Term, make, num, subterms, var
from ...names import HOLE, stem
from ...writing.printing import to_text
from ..pointwise import fresh
from ..vectors.marks import parts_of
from .instances import (
    ANY_POINTS,
    FREED,
    Known,
    atoms,
    changed,
    expanded,
    heads_in,
    is_a_membership,
    unbound,
)
from .sketch import Binder, head_of
from .sorts import Sorts, factors

_BODY = rf"(?!.*\^[\d{{]).*\[{HOLE}"  # not of a power, as in E^2
_KINDS = {
    "mean": f"E(?:_b(?:b|old)|(?=[_\\[])(?!_cal)){_BODY}",
    "total": f"[∑∫]_{_BODY}",
    "product": rf"∏_.*\[{HOLE}",
    "sup": rf"(?:sup|max)_(?:{_BODY}|.*\^\w\[{HOLE})",
    "inf": rf"(?:inf|min)_(?:{_BODY}|.*\^\w\[{HOLE})",
    "limit": f"lim(?:sup|inf)?_{_BODY}",
    "event": f"∈.*{HOLE} [≥>] 0",
    "argmax": f"argmax_{_BODY}",
    "argmin": f"argmin_{_BODY}",
}
RISING = ("mean", "total", "sup", "inf", "limit")
WHOLE_MEAN = re.compile(rf"E(_bb|_bold)?\[{HOLE}\]")
_GIVEN_THE_PAST = re.compile(rf"E(_bb|_bold)?(_[kt]|_\{{[kt][-+]1\}})?\[{HOLE}(\|{HOLE})?\]")
_A_NORM = re.compile(rf"≥‖{HOLE}‖(?:_(?:[*1∞pqF]|star))?$")
_STAR = r"_(?:star|\{\*\})"
_VALUE = rf"[fF]\(•\)\([xw](?:{_STAR}|\S?\(?•\)?\(0\))\)"
_GIVEN = rf"[fF]{_STAR}|{_VALUE}|norm\(([xw])\S?\(?•\)?\(0\)-\1{_STAR}\)"
_A_DUMMY = re.compile(rf"#\d+|(?:[ikst]|theta|lambda)(?:#|{FREED}+)")
_STEPS = ("alpha", "beta", "gamma", "eta", "lambda")
_SHAPES = {"exp": "le", "abs": "le", "square": "le", "sqrt": "ge", "log": "ge"}  # φ(𝔼X) to 𝔼φ(X)


@lru_cache(1 << 14)
def kind_of(term: Term) -> str:
    head = head_of(term) if head_of(term).endswith("]") else ""
    return next((x for x, form in _KINDS.items() if re.match(form, head)), "")


def function_of(term: Term) -> tuple[str, Term]:
    """Its outermost function of one number, if it has one, and the argument."""
    if term.op == "pow" and term.args[0].op == "e":
        return "exp", term.args[1]
    if term.op == "pow" and term.args[1] is num(2):
        return "square", term.args[0]
    return (term.op, term.args[0]) if term.op in _SHAPES and not term.args[1:] else ("", term)


def is_an_average(term: Term) -> bool:
    return kind_of(term) == "mean" or head_of(term).startswith("∫_")


def with_body(term: Term, body: Term) -> Term:
    return rebuild(term, [term.args[0], body, *term.args[2:]])


def is_positive(term: Term) -> bool:
    """At least 0 by its form, as the mean of a square is."""
    if kind_of(term) in RISING:
        return is_positive(term.args[1])
    if term.op in ("sum", "lambda"):
        return is_positive(term.args[0])
    if term.op in ("mul", "add", "div"):
        return all(map(is_positive, term.args))
    is_signed = function_of(term)[0] in ("exp", "square", "abs", "sqrt")
    is_signed |= term.op == "num" and term.value >= 0
    return is_signed or parts_of(term)[0].startswith(("@≥", "@∈", "norm"))


def homogeneous(term: Term, sorts: Sorts) -> Term:
    """A norm, with its sign and its step sizes taken out."""
    inner = expanded(term.args[1]) if _A_NORM.match(head_of(term)) else {}
    if not inner or any(sorts.may_be_a_matrix(y) for x in inner if x[1:] for y in x):
        return term

    def is_a_step(x: Term) -> bool:
        return all(stem(y) in _STEPS and y not in sorts.vectors for y in outer_heads(x))

    steps = [x for x in next(iter(inner)) if is_a_step(x) and all(y.count(x) == 1 for y in inner)]
    rest = {tuple(y for y in x if y not in steps): c for x, c in inner.items()}
    if () in rest:
        return term
    lead = rest[min(rest, key=lambda x: sorted(re.sub(r"#\d+", "", to_text(y)) for y in x))]
    unit = with_body(term, polynomial.to_term(polynomial.scale(rest, 1 / lead)))
    scale = [num(abs(lead))] * (abs(lead) != 1) + [make("abs", x) for x in steps]
    return reduce(mul, [*scale, unit])


def outer_heads(term: Term) -> set[str]:
    """Of the atoms that are inside no other, but for an extremum."""
    if kind_of(term) in ("sup", "inf"):
        return outer_heads(term.args[1])
    return {head_of(term)} if head_of(term) else {y for x in term.args for y in outer_heads(x)}


def _is_given(part: Term) -> bool:
    """The first or the optimal value, or the distance of the first iterate from the optimum."""
    is_whole = part.op in ("var", "apply") and not part.loose
    return is_whole and bool(re.fullmatch(_GIVEN, re.sub(r'[\s"@]', "", to_text(part))))


@dataclass
class Operators:
    binders: Mapping[str, Binder]
    fixed: Collection[str]  # the letters that are not random
    random: frozenset[str]  # those that are said to be
    settled: Callable[[Term], Term]  # by the sorts, which a range is not yet

    def bound_by(self, term: Term) -> Sequence[Term]:
        return self.binders[head_of(term)].bound if head_of(term) in self.binders else ()

    def opened(self, term: Term, values: Mapping[Term, Term]) -> tuple[Term, list[Term]] | None:
        """Its body and its range at those values, unless an operator inside binds the same."""
        if any(x in values for part in subterms(term.args[1]) for x in self.bound_by(part)):
            return None
        binder = self.binders[head_of(term)]
        is_named = any(var(f"{stem(x)}#") in binder.bound for x in heads_in(term.args[1]))
        if is_named and term.args[1].variables.isdisjoint(binder.bound):
            return None  # it may bind more than was seen, as in `max_x x_k`
        own = dict(zip(binder.letters[::-1], term.args[::-1], strict=False)) | dict(values)
        range_ = [substitute(self.settled(x), own) for x in binder.range or ()]
        return substitute(term.args[1], values), range_

    def is_fixed(self, part: Term, under: Term) -> bool:
        """Whether it can be taken out of that mean or sum."""
        is_mean = kind_of(under) == "mean"
        if is_mean and head_of(part) == head_of(under) and part.args[2:] == under.args[2:]:
            return not self.bound_by(under)
        if is_mean and _is_given(part) and not self.bound_by(under):
            return self.random.isdisjoint(x[0] for x in heads_in(part))
        if not head_of(part):
            return all(self.is_fixed(x, under) for x in part.args if x.op != "const")
        bound = {stem(x.value).rstrip("#") for x in self.bound_by(under)}
        is_free = bound.isdisjoint(stem(x.partition("(")[0]).rstrip("#") for x in heads_in(part))
        random = (x for x in heads_in(part) if x not in self.fixed and not _A_DUMMY.fullmatch(x))
        return is_free and not (is_mean and any(random))

    def spread(self, term: Term) -> Term:
        """By linearity, and the tower rule."""
        if (kind := kind_of(term)) == "product":
            return self._exponential(term)
        if kind not in ("mean", "total"):
            return term

        def is_fixed(part: Term) -> bool:
            return self.is_fixed(part, term)

        def of(body: Term) -> Term:
            if is_an_average(term) and is_fixed(body):
                return body
            is_inner = _GIVEN_THE_PAST.fullmatch(head_of(body))
            if is_inner and WHOLE_MEAN.match(head_of(term)) and not self.bound_by(body):
                return of(body.args[1])
            if body.op in ("add", "sub", "neg"):
                return make(body.op, *map(of, body.args))
            for at in (1, 2) if parts_of(body)[0] == "dot" else ():
                if (side := body.args[at]).op in ("add", "sub", "neg"):
                    each = (
                        rebuild(body, [*body.args[:at], x, *body.args[at + 1 :]]) for x in side.args
                    )
                    return make(side.op, *map(of, each))
            if body.op == "div" and is_fixed(body.args[1]):
                return of(body.args[0]) / body.args[1]
            parts = [y for x in factors(body) for y in self._split(x, term)]
            if parts[1:] and (own := [*filter(is_fixed, parts)]):
                rest = [x for x in parts if x not in own]
                return reduce(mul, own) * of(reduce(mul, rest or [ONE]))
            if body.op == "sum" and all(map(is_fixed, body.args[1:])):
                inner = of(apply(body.args[0], index := fresh(REAL)))
                return make("sum", abstract(index, inner, "t"), *body.args[1:])
            return with_body(term, reduce(mul, parts))

        return of(term.args[1])

    def _exponential(self, product: Term) -> Term:
        """Of a sum, for a product of exponentials."""
        index, bound = fresh(REAL), self.bound_by(product)
        body, range_ = self.opened(product, dict.fromkeys(bound, index)) or (ONE, [])
        name, exponent = function_of(body)
        if name != "exp" or [x.op for x in range_] != ["integer", "le", "le"]:
            return product
        limits = range_[1].args[0], range_[2].args[1]
        return make("exp", make("sum", abstract(index, exponent, "t"), *limits))

    def _split(self, factor: Term, under: Term) -> list[Term]:
        """An exponential, into what is fixed and what is not."""
        name, exponent = function_of(factor)
        if name != "exp" or self.is_fixed(factor, under):
            return [factor]
        parts: dict[bool, list[Term]] = {}
        for monomial, c in expanded(exponent).items():
            term = polynomial.to_term({monomial: c})
            parts.setdefault(self.is_fixed(term, under), []).append(term)
        return [make("exp", reduce(add, x)) for x in parts.values()]

    def extremal(self, goal: Term, known: Sequence[Known]) -> Iterator[Known]:
        """An extremum bounds its body at each point of its range, and an optimiser attains it."""
        given = (x.formula for x in known if not (x.open or is_a_membership(x.formula)))
        for term in (x for x in atoms(goal, *given) if head_of(x) in self.binders):
            kind, (_, bound, range_) = kind_of(term), self.binders[head_of(term)]
            if kind not in ("sup", "inf", "argmax", "argmin") or range_ is None or unbound(term):
                continue
            at_any, at_best = (self.opened(term, {bound[0]: x}) for x in (ANY_POINTS[0], term))
            if not (at_any and at_best):
                continue
            best = at_best[0] if kind.startswith("arg") else term
            relation = "le" if kind in ("sup", "argmax") else "ge"
            fact = Known(make(relation, at_any[0], best), frozenset(ANY_POINTS), tuple(at_any[1]))
            name = bound[0].value.rstrip("#")
            yield from [fact] if range_ or name not in "ijkmnst" else ()
            alike = (x for x in atoms(goal) if stem(head_of(x)).rstrip(FREED) == name)
            points = [x for x in alike if not unbound(x)]
            yield from (fact.at({ANY_POINTS[0]: x}) for x in points[:2])
            yield from map(Known, at_best[1] if kind.startswith("arg") else ())

    def averaged(self, goal: Term, known: Sequence[Known]) -> Iterator[Known]:
        """The means of the premises that have a mean of the link."""
        means = [x for x in subterms(goal) if kind_of(x) == "mean" and not self.bound_by(x)]
        wanted = {heads_in(x.args[1]) for x in means}
        frames = (with_body(x, ZERO) for x in means if not any(y.loose for y in x.args[2:]))
        always = [x for x in known if not any(FREED in y for y in heads_in(x.formula))]
        for mean in dict.fromkeys(frames):
            for one in (x for x in always if x.formula.op in ("le", "lt", "ge", "gt", "eq")):
                sides = [self.spread(with_body(mean, x)) for x in one.formula.args]
                own = (x for x in subterms(*sides) if kind_of(x) == "mean")
                is_bound = one.open & mean.variables
                if not is_bound and any(heads_in(x.args[1]) in wanted for x in own):
                    relation = {"lt": "le", "gt": "ge"}.get(one.formula.op, one.formula.op)
                    yield one._replace(formula=make(relation, *sides))

    def inequalities(self, goal: Term, known: Sequence[Known]) -> Iterator[Term]:
        """Jensen's, Markov's and the triangle's, and a rising function of an extremum."""
        given = [x.formula for x in known if not (x.open or x.provided)]
        own = [x for x in atoms(goal, *given) if kind_of(x)]
        places, signs = {*map(normal, own)}, {*map(normal, given)}
        for mean in [x for x in subterms(goal) if WHOLE_MEAN.match(head_of(x))][:1]:
            for x in (x for x in subterms(goal) if x.args and _is_given(function_of(x)[1])):
                if self.is_fixed(x, mean):  # a premise about each round may have its mean
                    yield make("eq", with_body(mean, x), x)
        sums = [x for x in subterms(goal) if x.op == "sum" and not x.loose]
        for total in (x for x in sums if x.args[0].args[0].op == "abs"):
            body = rebuild(total.args[0], total.args[0].args[0].args)
            if normal(inner := make("sum", body, *total.args[1:])) in map(normal, sums):
                yield make("le", make("abs", inner), total)
        for term in own:
            kind, (name, inner) = kind_of(term), function_of(body := term.args[1])
            found = []
            is_kept = kind in ("sup", "inf") and name in ("exp", "sqrt")
            if name and (is_kept or kind == "mean" or (kind, name) == ("total", "abs")):
                outer = make(body.op, *(with_body(term, x) if x is inner else x for x in body.args))
                found = [make("eq" if is_kept else _SHAPES[name], outer, term)]
            elif re.match(rf"∈Pr?(_bb|_bold)?\[{HOLE} . 0\]", head_of(term)) and body.op == "sub":
                large, level = body.args
                is_signed = is_positive(large) or normal(make("ge", large, ZERO)) in signs
                means = [x for x in own if WHOLE_MEAN.match(head_of(x))][:1]
                if is_signed and means and self.is_fixed(level, means[0]):
                    found = [make("le", level * term, with_body(means[0], large))]
            for fact in (changed(x, self.spread) for x in found):
                if places.issuperset(normal(x) for x in atoms(fact) if kind_of(x)):
                    yield fact
