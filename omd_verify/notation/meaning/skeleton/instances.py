"""The premises at the terms of a link: definitions are unfolded, and general lines instantiated."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ....kernel.binders import abstract, apply, rebuild, substitute
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.polynomial import Polynomial, as_constant
from ....kernel.numeric.indices import shifted, split_offset
from ....kernel.terms import REAL, TRUE, ZERO, Term, make, subterms, var
from ...names import HOLE, stem
from ..pointwise import fresh
from ..vectors.marks import INDEX_LETTERS, INEQUALITIES, parts_of
from .sketch import MEMBER, head_of

_MOST_INSTANCES, _MOST_BINDINGS, _MOST_PARTS = 3, 60, 1500
ANY_POINTS = var("u_frak"), var("v_frak")  # a formula in these is of no use as it is written
FREED = "°"  # ends the name of a variable that an operator of the link had bound
COUNTERS = (*INDEX_LETTERS, *"KMNT")
Binding = dict[Term, Term]


class Known(NamedTuple):
    formula: Term
    general: frozenset[Term] = frozenset()  # it holds for all values of these
    provided: tuple[Term, ...] = ()
    origins: frozenset[int] = frozenset()  # the places of the premises that give it

    @property
    def open(self) -> frozenset[Term]:
        return self.general & self.formula.variables

    def mapped(self, change: Callable[[Term], Term]) -> "Known":
        provided = tuple(map(change, self.provided))
        return self._replace(formula=change(self.formula), provided=provided)

    def at(self, binding: Binding) -> "Known":
        return self.mapped(partial(substitute, values=binding))._replace(general=frozenset())


def matched(pattern: Term, term: Term, general: frozenset[Term], found: Binding) -> bool:
    """Whether values of the general variables make the one the other. They are added to `found`."""
    if general.isdisjoint(pattern.variables):
        return normal(pattern) is normal(term)
    core, offset = split_offset(pattern)
    if core in general:
        value = shifted(term, -offset)
        return not value.loose and normal(found.setdefault(core, value)) is normal(value)
    is_alike = pattern.op == term.op and len(pattern.args) == len(term.args)
    pairs = zip(pattern.args, term.args, strict=False)
    return is_alike and all(
        a is b if a.op == "const" else matched(a, b, general, found) for a, b in pairs
    )


def changed(term: Term, change: Callable[[Term], Term]) -> Term:
    """From the leaves up, and under its binders too."""
    if not term.args:
        return change(term)
    if term.op == "lambda":
        index = fresh(REAL)
        return abstract(index, changed(apply(term, index), change), "t")
    args = tuple(changed(arg, change) for arg in term.args)
    return change(term if args == term.args else rebuild(term, args))


def expanded(sketch: Term) -> Polynomial:
    """With the index of each sum, which the normal form may leave out."""

    def indexed(term: Term) -> Term:
        if term.op != "sum" or term.args[0].op == "lambda":
            return term
        body = abstract(index := fresh(REAL), apply(term.args[0], index), "t")
        return make("sum", body, *term.args[1:])

    return {tuple(changed(y, indexed) for y in x): c for x, c in expand(sketch).items()}


@lru_cache(4096)
def heads_in(sketch: Term) -> frozenset[str]:
    return frozenset(map(head_of, subterms(sketch))) - {""}


def atoms(*sketches: Term) -> list[Term]:
    return [x for x in subterms(*sketches) if head_of(x) and not x.loose]


def is_a_membership(formula: Term) -> bool:
    return head_of(formula.args[0]).startswith(MEMBER)


def at_the_link(
    link: Known,
    known: list[Known],
    facts: Callable[[Term, Sequence[Known]], Iterator[Known]],
    linear: Callable[[Term], Term],
) -> tuple[Known, list[Known], set[int]]:
    """With the origins of the instances. A second round looks at what the first has brought in."""
    origins: set[int] = set()
    for is_second in (False, True):
        known = [*known, *facts(link.formula, known)]
        more = []
        if waiting := [x for x in known if x.open or x.provided]:
            places = _Places(link.formula, [x for x in known if x not in waiting])
            more = [x for one in dict.fromkeys(waiting) for x in places.instances(one, is_second)]
        origins.update(*(x.origins for x in more))
        distinct: dict[tuple[object, ...], Known] = {}
        for one in (*known, *more):
            distinct.setdefault((one.formula, one.open, one.provided), one)
        link, *known = _unfolded([link, *distinct.values()], linear)
        known = [x for x in known if x.formula.op != "eq" or len({*x.formula.args}) > 1]
    return link, known, origins


def _unfolded(known: list[Known], linear: Callable[[Term], Term]) -> list[Known]:
    """The first is the link. All but a function is unfolded only if that makes two atoms one."""

    def count(some: Sequence[Known]) -> int:
        parts = _marks(*(linear(x.formula) for x in some if not x.open))
        return len({normal(x) for x in parts if head_of(x)})

    for place in range(1, len(known)):
        if rule := _unfolding(one := known[place]):
            head, body = map(head_of, one.formula.args)
            is_a_function = one.general and head[-1] == ")" and not body.endswith("]")
            change = partial(_rewritten, head, rule if is_a_function else partial(_inside, rule))
            new = [x.mapped(change) for x in known]
            if new == known or sum(1 for _ in subterms(*(x.formula for x in new))) > _MOST_PARTS:
                continue
            if is_a_function or count(new) < count(known):
                moved = (y._replace(origins=y.origins | one.origins) for y in new)
                known = [x if x == y else z for x, y, z in zip(known, new, moved, strict=True)]
    return known


def _rewritten(head: str, change: Callable[[Term], Term], term: Term) -> Term:
    return changed(term, change) if head in heads_in(term) else term


class _Places:
    """The atoms, norms and inner products that a general premise is matched with."""

    def __init__(self, goal: Term, known: Sequence[Known]) -> None:
        self.known, self.by_kind = known, defaultdict[str, list[Term]](list)
        parts = [goal, *(x.formula for x in known if not is_a_membership(x.formula))]
        members = [x.formula.args[0] for x in known if is_a_membership(x.formula)]
        self.variables = frozenset[Term]().union(*(x.variables for x in parts))
        self.own, self.all = ({*map(normal, _marks(*x))} for x in ([goal], parts))
        self.equations = [x for x in known if x.formula.op == "eq" and head_of(x.formula.args[0])]
        members += [
            rebuild(x, [x.args[0], one.formula.args[0], *x.args[2:]])
            for x in members
            for one in self.equations
            if one.formula.args[1] is x.args[1]
        ]
        for place in (*_marks(*parts), *members):
            self.by_kind[parts_of(place)[0]] += [place, *_turned(place)]
        entries = (x for x in _marks(*parts) if re.match(rf"[^(\[‖]*[_^]\(?{HOLE}", head_of(x)))
        self.indices = {split_offset(x.args[1])[0] for x in entries} & {*map(var, INDEX_LETTERS)}

    def instances(self, premise: Known, is_strict: bool) -> Iterator[Known]:
        """As it is written, and where its atoms are. At an earlier index it may not hold."""
        patterns = [x for x in _marks(premise.formula) if x.variables & premise.open]
        is_strict |= not premise.open.isdisjoint(ANY_POINTS)
        defined = premise.formula.args[0] if premise.formula.op == "eq" else None
        needed = [x for x in patterns if head_of(x)[:1] not in "≥" and (is_strict or x is defined)]

        def count(some: Sequence[Term], binding: Binding, among: Collection[Term]) -> int:
            return sum(normal(substitute(x, binding)) in among for x in some)

        matches = self._matches([*patterns, *_marks(*premise.provided)], premise)
        matches = [x for x in matches if count(needed, x, self.all) == len(needed)]
        matches.sort(key=lambda x: -count(patterns, x, self.all) - count(patterns, x, self.own))
        is_at_hand = premise.open & self.variables or not patterns
        room = _MOST_INSTANCES * (1 + (len(premise.open) > 1))
        tried = [*self._freed(premise), *[{}] * bool(is_at_hand), *matches]
        for one in dict.fromkeys(map(premise.at, tried)):
            if room and one.formula.variables.isdisjoint(ANY_POINTS):
                grounds = [*map(self._grounds, one.provided)]
                if None not in grounds:
                    room -= 1
                    yield Known(one.formula, origins=one.origins.union(*filter(None, grounds)))

    def _freed(self, premise: Known) -> Iterator[Binding]:
        """A letter of the same name, or an index for an index."""
        for x in sorted((x for x in self.variables if x.value.endswith(FREED)), key=head_of):
            name = x.value.rstrip(FREED)
            indices = [y for y in premise.open if {y.value, name} <= INDEX_LETTERS]
            own = [var(name)] if var(name) in premise.open else indices
            yield from [{own[0]: x}] if len(own) == 1 else ()

    def _matches(self, patterns: Sequence[Term], premise: Known) -> list[Binding]:
        """Those that no further atom extends."""
        bindings: dict[frozenset[tuple[Term, Term]], Binding] = {frozenset(): {}}
        for pattern in patterns:
            for start in [*bindings.values()][:_MOST_BINDINGS]:
                is_settled = pattern.variables & premise.open <= start.keys()
                for place in () if is_settled else self.by_kind[parts_of(pattern)[0]]:
                    if (
                        matched(pattern, place, premise.open, found := dict(start))
                        and not _captures(premise.formula, found)
                        and all(_is_in_range(*x) for x in found.items())
                        and len({*found.values()}) == len(found)
                    ):
                        bindings.setdefault(frozenset(found.items()), found)
        return [x for key, x in bindings.items() if key and not any(key < y for y in bindings)]

    def _grounds(self, condition: Term) -> frozenset[int] | None:
        """The premises that plainly give it, if there are any."""
        cores = [split_offset(x)[0] for x in condition.args]
        signs = [make("ge", x, ZERO) for x in cores if x in self.indices]
        own = [*signs, *(make("integer", x) for x in cores if x in self.indices), TRUE]
        origins = frozenset[int]()
        for equation in (None, *self.equations, *self.equations):
            if equation:
                name, value = equation.formula.args
                if condition is (condition := substitute(condition, {name: value})):
                    continue
                origins |= equation.origins
            for one in (*map(Known, own), *self.known):
                if _gives(one.formula, condition):
                    return origins | one.origins
        return None


def _gives(known: Term, wanted: Term) -> bool:
    """By being the same, or by a slack that is a number."""
    if normal(wanted) in (normal(known), TRUE):
        return True
    if known.op not in INEQUALITIES or wanted.op not in INEQUALITIES:
        return False
    gaps = [(x.args[0] - x.args[1]) * (1 if x.op in ("ge", "gt") else -1) for x in (wanted, known)]
    slack = as_constant(expand(gaps[0] - gaps[1]))
    return slack is not None and (slack > 0 or (slack == 0 and wanted.op in ("le", "ge")))


def _marks(*sketches: Term) -> list[Term]:
    return [x for x in subterms(*sketches) if x.op in ("apply", "sum")]


def _turned(place: Term) -> Iterator[Term]:
    """An inner product, or the norm of a difference, written the other way round."""
    kind, args = parts_of(place)
    if kind == "dot":
        yield rebuild(place, [place.args[0], *args[::-1]])
    elif kind.startswith(("norm", "@≥‖")) and args[0].op == "sub":
        yield rebuild(place, [place.args[0], make("sub", *args[0].args[::-1]), *args[1:]])


def hidden_letters(premises: Sequence[Term], bound: Collection[str]) -> dict[str, list[str]]:
    """With `z = x_t`, z varies in a sum over t."""
    hidden: dict[str, list[str]] = {}
    equations = [x.args for x in premises if x.op == "eq" and head_of(x.args[0])[-1:] not in "]"]
    for name, value in equations * 3:  # one may be defined by another
        named = {x.value for x in value.variables}
        named.update(*(hidden.get(head_of(x), ()) for x in subterms(value)))
        named -= {x.value for x in name.variables} | {x[:-1] for x in named if x.endswith("#")}
        if found := named.intersection(bound):
            hidden[head_of(name)] = sorted(found.union(hidden.get(head_of(name), ())))
    return hidden


def replaceable(
    formula: Term, general: frozenset[Term], hidden: Mapping[str, Sequence[str]]
) -> frozenset[Term]:
    """Not the x of `x_i` or `x'`, nor the h of `h(z)`: another value would not reach those."""

    def hides(part: Term, letter: Term) -> bool:
        head, name = head_of(part).lstrip("∇∂"), letter.value
        if stem(re.split(r"[(\[]", head)[0]) != name:
            return name in hidden.get(head, ())
        is_entry = re.fullmatch(rf"{re.escape(name)}(?:_{HOLE}|\^\({HOLE}\))", head)
        index = part.args[1] if is_entry else part
        is_round = index is ZERO or split_offset(index)[0] in map(var, "kstKT")
        return not (is_entry and is_round) and "star" not in head  # those are other points

    parts = [x for x in subterms(formula) if head_of(x) and x not in general]
    return frozenset(
        x for x in general if not any(x not in y.variables and hides(y, x) for y in parts)
    )


def _captures(formula: Term, found: Binding) -> bool:
    return any(y in formula.variables for x in found.values() for y in unbound(x))


def unbound(term: Term) -> set[Term]:
    """What an operator around it binds: a variable with `#`."""
    if not term.args:
        return {term} if "#" in head_of(term) else set()
    own = {var(f"{x.value}#") for x in term.args[2:] if x.op == "var" and head_of(term)[-1:] == "]"}
    return {y for x in term.args for y in unbound(x)} - own


def _inside(rule: Callable[[Term], Term], term: Term) -> Term:
    """Outside the atoms, an equation is left to the kernel."""
    if not (head_of(term) and term.args):
        return term
    return rebuild(term, [term.args[0], *(changed(arg, rule) for arg in term.args[1:])])


def _is_in_range(letter: Term, value: Term) -> bool:
    core, offset = split_offset(value)
    return letter.value not in COUNTERS or offset >= (core is ZERO)


def _unfolding(premise: Known) -> Callable[[Term], Term] | None:
    """An equation between an atom and a formula without it."""
    if premise.formula.op != "eq" or premise.provided:
        return None
    name, value = premise.formula.args
    general = premise.open
    others = [x for x in subterms(value) if head_of(x) == head_of(name)]
    is_circular = others if general else name in others
    if not head_of(name) or is_circular or name in general or not general <= name.variables:
        return None

    def rule(term: Term) -> Term:
        found: Binding = {}
        is_it = head_of(term) == head_of(name) and matched(name, term, general, found)
        return substitute(value, found) if is_it and not _captures(value, found) else term

    return rule
