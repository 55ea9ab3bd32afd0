"""From a link and its premises to a claim, with a variable or a sequence for each atom."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from ....errors import InputError
from ....kernel.binders import abstract, apply, substitute
from ....kernel.claim import Claim
from ....kernel.errors import Rejected
from ....kernel.logic.normal import normal
from ....kernel.names import is_plain
from ....kernel.numeric.indices import entries_at, literal, shifted, split_offset
from ....kernel.terms import (
    INFINITY,
    ONE,
    REAL,
    RELATIONS,
    TRUE,
    VECTOR,
    ZERO,
    Term,
    Type,
    conjunction,
    conjuncts,
    make,
    num,
    subterms,
    var,
)
from ...names import HOLE, stem
from ...starts import with_starts
from ...syntax.clauses import formula_items, is_relation
from ...syntax.expressions import expression
from ...syntax.items import Items, split
from ...syntax.source import Source
from ...syntax.tree import Node
from ...writing.printing import to_text
from ..context import Scope
from ..pointwise import fresh, lifted, pointwise
from ..vectors.building import ORIGIN, between, for_all
from ..vectors.marks import INDEX_LETTERS, below_and_above, mark, marked, parts_of
from ..vectors.symbols import Symbols
from .instances import (
    ANY_POINTS,
    COUNTERS,
    FREED,
    Binding,
    Known,
    at_the_link,
    changed,
    heads_in,
    hidden_letters,
    is_a_membership,
    matched,
    replaceable,
    unbound,
)
from .operators import WHOLE_MEAN, Operators, homogeneous, is_positive, kind_of, outer_heads
from .peeling import Peeling
from .sketch import ON_AN_EVENT, Atoms, Skeleton, atom, head_of, with_plain_letters
from .sorts import Sorts, factors, numbers_in

_STANDS_FOR = " stands for "
_FIXED = frozenset((*"dmnLNT", "alpha", "beta", "eta", "gamma", "lambda", "mu", "rho"))
_BOUNDS = frozenset((*"chCDGK", "delta", "sigma"))  # fixed if they are said to bound something
_HOLE, _SIZE, _N = var("#hole"), var("dim"), var("#n")
_SERIES = make("sum", abstract(_N, _HOLE**_N / make("factorial", _N), "t"), ZERO, INFINITY)
_OPEN = frozenset([_HOLE])


class Setting(NamedTuple):
    """What the paper says its symbols are."""

    is_euclidean: bool = True  # a norm with no subscript
    matrices: frozenset[str] = frozenset()
    vectors: frozenset[str] = frozenset()  # as heads
    others: frozenset[str] = frozenset()  # complex numbers, sets and the like
    random: frozenset[str] = frozenset()


@lru_cache(4096)
def _items(text: str) -> Items:
    try:
        return with_plain_letters(formula_items(Source(text, True, True, False, True)))
    except InputError:
        return []


@lru_cache(4096)
def _trees(text: str) -> list[Node]:
    return [expression(x) for _, *sides in _relations(_items(text)) for x in sides]


def _relations(items: Items) -> list[tuple[str, Items, Items]]:
    """Of a chain, or of a condition such as `a, b > 0` or `x \\in [0, 1]`."""
    sides, marks = split(items, is_relation)
    is_chain = marks and all(x.text in RELATIONS for x in marks) and all(sides)
    if not is_chain or any(x.kind in (",", "link") for x in items):
        return []
    return [(x.text, left, right) for x, left, right in zip(marks, sides, sides[1:], strict=False)]


class Stated(NamedTuple):
    """A formula that a premise states, or that is `implied` by what it says in words."""

    text: str
    general: frozenset[str] = frozenset()  # the letters that it holds for all values of
    provided: tuple[str, ...] = ()
    is_implied: bool = False


class Prepared(NamedTuple):
    """A link, and what its premises and its operators give at its terms."""

    link: Known  # its origins are the definitions that were unfolded in it
    known: list[Known]
    sorts: Sorts
    places: list[int]  # of the premises that count

    def claim(self, constants: Mapping[str, Term], is_coarse: bool) -> Claim:
        try:
            return _Builder(self.sorts, constants, is_coarse).claim(self.link.formula, self.known)
        except (Rejected, _Entangled) as error:
            raise InputError("its terms cannot be told apart") from error


class Skeletons:
    """Every premise has a say in what the symbols are, whichever of them a claim has."""

    def __init__(self, link: str, premises: Sequence[Stated], setting: Setting) -> None:
        self.setting, self.known, self.prepared = setting, cache(self._known), cache(self._prepared)
        stated = [Stated(link), *(x for x in premises if not x.is_implied)]
        self.context = Atoms(Symbols([x for one in stated for x in _trees(one.text)]))
        self.context.bound.update(*(x.general for x in stated))
        before = {*self.context.bound}
        own = [x.formula for x in self.known(stated[0])]  # which notes what it binds
        formulas = [x.formula for one in stated[1:] for x in self.known(one)]
        self.context.hidden = hidden_letters(formulas, self.context.bound)
        if self.context.hidden or self.context.bound != before:
            self.known.cache_clear()
        formulas += (x.formula for one in premises if one.is_implied for x in self.known(one))
        self.random = setting.random | _drawn([*own, *formulas])
        self.fixed = _fixed(own, formulas, self.random)
        self.numbers = {x for x in numbers_in(formulas) if x[0].isupper()}
        self.in_short = _abbreviations(own, formulas)

    def _known(self, premise: Stated) -> list[Known]:
        self.context.steps = 0
        reader, general = Skeleton(self.context, Scope()), frozenset(map(var, premise.general))
        conditions = [reader.conditions(_items(x)) for x in premise.provided]
        if not all(is_whole for _, is_whole in conditions):
            return []
        provided = tuple(x for found, _ in conditions for x in found)
        return [
            Known(x, replaceable(conjunction(x, *provided), general, self.context.hidden), provided)
            for x in _sketches(reader, _items(premise.text))
        ]

    def matrices_in(self, link: str) -> set[str]:
        """The letters that may act on a vector."""
        sketches = [x.formula for x in self.known(Stated(link))]
        return self._sorts(sketches).acting(sketches)

    def _sorts(self, sketches: Sequence[Term]) -> Sorts:
        return Sorts(sketches, self.setting.matrices, self.setting.vectors, self.numbers)

    def _prepared(self, link: str, premises: Sequence[Sequence[Stated]], way: str) -> Prepared:
        if len(sides := _relations(_items(link))) != 1:
            raise InputError("it is no equation or inequality")
        self.context.steps = 0
        goal = Skeleton(self.context, Scope()).relation(*sides[0])
        known, plain = [], []
        for place, one in ((n, x) for n, forms in enumerate(premises) for x in forms):
            for x in (x._replace(origins=frozenset([place])) for x in self.known(one)):
                known.append(x)
                is_plain = not (one.is_implied or x.provided or is_a_membership(x.formula))
                plain += [x] * is_plain
        sorts = self._sorts([goal, *(x.formula for x in plain)])
        powers = (x for x in subterms(goal) if x.op == "pow" and x.args[1].op in ("mul", "div"))
        alone = {*self.context.sorts.alone, *(head_of(x.args[0]) for x in powers)} - sorts.vectors

        def settled(sketch: Term) -> Term:
            own = changed(sorts.settled(substitute(sketch, self.in_short), alone), self._normed)
            has_series = way != "termwise" and INFINITY in subterms(own)
            return changed(own, _summed) if has_series else own

        goal, known = settled(goal), [x.mapped(settled) for x in known]
        operators = Operators(self.context.binders, self.fixed, self.random, settled)
        if way in ("peeled", "termwise"):
            goal, ranges = _peeled(goal, operators, way == "termwise")
            known += map(Known, ranges)
        _require_reals(goal, self.setting.others)

        @cache
        def linear(sketch: Term) -> Term:
            if not any(x[0] in "≥E∑∫∏" for x in heads_in(sketch)):
                return sketch
            return changed(sketch, lambda x: homogeneous(operators.spread(x), sorts))

        own, known, origins = at_the_link(Known(goal), known, operators.extremal, linear)
        origins.update(*(x.origins for x in plain))
        named = heads_in(goal).union(*(heads_in(x.formula) for x in plain))
        signs = (x for x in known if not (x.open or x.provided or is_a_membership(x.formula)))
        origins.update(*(x.origins for x in signs if heads_in(x.formula) <= named))

        known = [x for x in known if x.origins <= origins and not is_a_membership(x.formula)]
        goal = linear(own.formula)
        known = [x.mapped(linear) for x in (*known, *operators.averaged(goal, known))]
        known += map(Known, [*operators.inequalities(goal, known)])
        sorts.learn([goal, *(x.formula for x in known if not x.open)])
        return Prepared(own._replace(formula=goal), known, sorts, sorted(origins))

    def _normed(self, term: Term) -> Term:
        kind, args = parts_of(term)
        if kind != "bare norm":
            return term
        return mark("norm", *args) if self.setting.is_euclidean else atom(f"≥‖{HOLE}‖", *args)


def _summed(term: Term) -> Term:
    found: Binding = {}
    is_exp = term.op == "sum" and matched(_SERIES, term, _OPEN, found)
    return make("exp", found[_HOLE]) if is_exp else term


def _peeled(goal: Term, operators: Operators, is_termwise: bool) -> tuple[Term, list[Term]]:
    goals = (peeling := Peeling(operators, is_termwise)).of(goal)
    if goals == (Peeling(operators, False).of(goal) if is_termwise else [goal]):
        raise InputError("its sides have no operator in common")
    sums = (x for x in subterms(goal) if x.op == "sum" and not any(y.loose for y in x.args[1:]))
    counts = (_extent(*x.args[1:]) for x in sums if x.args[2] is not INFINITY)
    return conjunction(*goals), [*peeling.ranges, *(x for x in counts if not unbound(x))]


def _extent(low: Term, high: Term) -> Term:
    """A horizon is at least 1, and another range may be empty."""
    core, offset = split_offset(high)
    if literal(low) == 0 and offset >= 0 and head_of(core) not in ("T", "N"):
        return make("le", ZERO, core)
    return make("le", ONE, core) if literal(low) in (0, 1) else make("le", low, high + 1)


def _abbreviations(link: Sequence[Term], premises: Sequence[Term]) -> dict[Term, Term]:
    """In an inner product, `G` is `G(x)`, if that is a vector and G has no other argument."""

    def vectors(*sketches: Term) -> set[Term]:
        return {x for args in marked(sketches, "dot") for x in args if not x.loose}

    calls = [x for x in subterms(*link, *premises) if head_of(x).endswith(f"({HOLE})")]
    lone = (x for x in calls if [*map(head_of, calls)].count(head_of(x)) == 1)
    pairs = (
        (atom(head_of(x)[:-3], *x.args[1:-1]), x) for x in lone if not _is_an_index(x.args[-1])
    )
    anywhere, sides = vectors(*link, *premises), [vectors(y) for x in link for y in x.args]
    return {x: y for x, y in pairs if {x, y} <= anywhere and not any({x, y} <= z for z in sides)}


def _drawn(formulas: Sequence[Term]) -> set[str]:
    """The letters of a first or an optimal point whose mean is taken, or that a sum defines."""
    bodies = [x.args[1] for x in subterms(*formulas) if kind_of(x) in ("mean", "event")]
    given = (x for x in bodies if all("star" in y.value for y in x.variables))
    found = {y[0] for x in given for y in heads_in(x) if y[0] in "fFxw" and "star" not in y}
    for name, value in (x.args for x in formulas if x.op == "eq" and "star" in head_of(x.args[0])):
        if any(x.op == "sum" or kind_of(x) == "total" for x in subterms(value)):
            found.add(head_of(name)[0])
    return found


def _fixed(
    link: Sequence[Term], premises: Sequence[Term], random: frozenset[str]
) -> frozenset[str]:
    """The letters that are not random."""
    pairs = below_and_above([x for x in premises if x.op != "eq"])
    bounded = [y for x, y in pairs if is_positive(x) or kind_of(x) == "mean"]
    moments = (x.args for x in premises if x.op == "eq" and outer_heads(x.args[1]))
    bounded += (x for x, y in moments if all(map(WHOLE_MEAN.match, outer_heads(y))))
    found = _FIXED | _BOUNDS & {head_of(x.args[0] if x.op == "pow" else x) for x in bounded}
    if any(head_of(x).startswith("∈P") for x in subterms(*link)):  # a bound on it is a number
        heads = frozenset[str]().union(*map(heads_in, link))
        outside = (x for side in link for x in outer_heads(side) if re.fullmatch("[a-z]+", x))
        found |= {x for x in outside if x not in (*"xyz", "xi") or x.upper() in heads}
    equations = [x.args for x in premises if x.op == "eq"]
    for name, value in equations:  # a schedule, as 1/t is
        if re.fullmatch(f"[a-z]{{3,}}_{HOLE}", head_of(name)) and name.args[1] in value.variables:
            is_direct = head_of(name) not in heads_in(value)  # a recurrence may start at random
            found |= heads_in(name) if is_direct and head_of(name.args[1]) in ("k", "t") else set()
    bodies = (x.args[1] for x in subterms(*link, *premises) if kind_of(x) in ("mean", "event"))
    found -= random.union(*(x for x in map(heads_in, bodies) if x <= found))  # the N of 𝔼[N]
    for name, value in equations * 3:  # one may be defined by another
        found -= {head_of(name)} if (heads_in(name) | heads_in(value)) - found else set()
    return found


def legend_of(claim: Claim) -> dict[str, str]:
    """The atom of each variable that is not named as it is written."""
    return dict(x.split(_STANDS_FOR, 1) for x in claim.conventions if _STANDS_FOR in x)


def _require_reals(sketch: Term, others: frozenset[str]) -> None:
    """An atom may take them as its arguments."""
    if stem(head_of(sketch)) in others:
        raise InputError(f"{stem(head_of(sketch))} is no real number, vector or matrix")
    is_exponential = sketch.op == "exp" or (sketch.op == "pow" and sketch.args[0].op == "e")
    if is_exponential and var("i") in factors(sketch.args[-1]):
        raise InputError("i may be the imaginary unit")
    for part in sketch.args:
        _require_reals(part, frozenset() if head_of(sketch) else others)


def _sketches(reader: Skeleton, items: Items) -> list[Term]:
    """None where the premise is of another kind, such as a declaration in words."""
    if not (found := _relations(items)):
        return reader.conditions(items)[0]
    try:
        return [reader.relation(*x) for x in found]
    except InputError:
        return []


class _Entangled(Exception):
    """An atom depends on two indices, or a number stands where a vector must."""


class _Builder:
    """If it is coarse, a norm is an atom too, and a vector stands for any one coordinate.

    So is a sum, unless a premise is about each of its terms.
    """

    def __init__(self, sorts: Sorts, constants: Mapping[str, Term], is_coarse: bool) -> None:
        self.sorts, self.constants, self.is_coarse = sorts, constants, is_coarse
        self.has_sums = not is_coarse
        self.open: list[Term] = []  # the indices that are bound here
        self.templates: dict[Term, Term] = {}  # of the sequences, by normal form
        self.variables: dict[tuple[Term, Type], Term] = {}
        self.legend: dict[str, str] = {}
        self.implied: dict[Term, None] = {}

    def claim(self, goal: Term, known: Sequence[Known]) -> Claim:
        has_sum = any(x.op == "sum" for x in subterms(goal))
        known = [x for x in known if (has_sum and x.open) or not (x.open or x.provided)]
        self.has_sums |= any(x.open for x in known)
        for _ in range(2):  # the first time finds the sequences
            self.variables, self.legend, self.implied = {}, {}, {}
            built = self._relation(goal, is_goal=True)
            given = [x for one in known for x in self._premise(one)]
            if not self.templates:
                break
        given = [x for x in dict.fromkeys((*given, *self.implied)) if normal(x) is not TRUE]
        legend = tuple(f"{name}{_STANDS_FOR}{text}" for name, text in self.legend.items())
        problem = Claim(built, tuple(given), conventions=legend)
        equated = (x.args[0].type for x in subterms(*given) if x.op == "eq")
        if _SIZE not in problem.variables and VECTOR in equated:
            self.is_coarse, self.templates = True, {}  # none has a norm
            return self.claim(goal, known)
        is_a_horizon = any(x.open for x in known)
        if _SIZE not in problem.variables and not is_a_horizon:
            return with_starts(problem, {})
        lows = (literal(x.args[1]) for x in subterms(goal) if x.op == "sum")
        first = num(min([1, *(x for x in lows if x is not None)]))
        given = [
            *[between(_SIZE, ONE)] * (_SIZE in problem.variables),
            *(_ranged(x, first) for x in given),
        ]
        variables = Claim(built, tuple(given)).variables
        return replace(problem, given=tuple(given), declared=tuple((x, None) for x in variables))

    def _premise(self, premise: Known) -> Iterator[Term]:
        """A general one is stated for each value of its index."""
        general = [x for x in premise.open if x.value in INDEX_LETTERS] or [*premise.open]
        is_ranged = all(x.variables >= {*general} and x.op != "eq" for x in premise.provided)
        if general[1:] or premise.open & {*ANY_POINTS} or not is_ranged:
            return
        if any(map(is_a_membership, premise.provided)):
            return
        self.open = [fresh(REAL) for _ in general]
        premise = premise.at(dict(zip(general, self.open, strict=True)))
        try:
            built, *range_ = map(self._relation, (premise.formula, *premise.provided))
        except _Entangled:
            return
        finally:
            indices, self.open = self.open, []
        if not indices:
            yield built
        elif _steps_plainly(built, indices[0]):
            body = make("implies", conjunction(*range_), built) if range_ else built
            yield make("forall", abstract(indices[0], body, "t"))

    def _relation(self, sketch: Term, is_goal: bool = False) -> Term:
        if sketch.op == "and":
            return conjunction(*(self._relation(x, is_goal) for x in sketch.args))
        if self.is_coarse or sketch.op != "eq" or not self.sorts.is_vector(sketch):
            return make(sketch.op, *map(self.number, sketch.args))
        left, right = map(self.vector, sketch.args)
        gap = pointwise("sub", left, right)
        return (
            make("le", make("dot", _SIZE, gap, gap), ZERO) if is_goal else make("eq", left, right)
        )

    def number(self, sketch: Term) -> Term:
        kind, args = parts_of(sketch)
        if head_of(sketch):
            return self._atom(sketch, REAL)
        try:
            if kind == "norm" and not self.sorts.may_be_a_matrix(args[0]):
                return apply(self.constants["lp"], _SIZE, num(2), self.vector(args[0]))
            if kind == "dot":
                return make("dot", _SIZE, *map(self.vector, args))
            if kind == "sum" and self.has_sums:
                return self._sum(sketch, REAL)
        except _Entangled:
            pass
        if kind in ("norm", "dot", "sum"):
            name = {"norm": f"≥‖{HOLE}‖_2", "dot": f"⟨{HOLE}, {HOLE}⟩", "sum": HOLE}[kind]
            return self._atom(atom(name, *([sketch] if kind == "sum" else args)), REAL)
        return make(sketch.op, *map(self.number, args)) if args else sketch

    def vector(self, sketch: Term) -> Term:
        if self.is_coarse:
            raise _Entangled
        if head_of(sketch):
            return self._atom(sketch, VECTOR)
        if sketch.op in ("add", "sub", "neg"):
            return pointwise(sketch.op, *map(self.vector, sketch.args))
        if sketch.op == "div":
            return pointwise("div", self.vector(sketch.args[0]), self.number(sketch.args[1]))
        if sketch.op == "sum":
            return self._sum(sketch, VECTOR)
        if sketch.op == "mul" and (own := self.sorts.vector_factor(sketch)):
            scale = ONE
            for x in (parts := factors(sketch))[: parts.index(own)] + parts[parts.index(own) + 1 :]:
                if self.sorts.is_vector(x):
                    raise _Entangled
                scale = self.number(x) if scale is ONE else scale * self.number(x)
            return pointwise("mul", scale, self.vector(own))
        if sketch is ZERO:
            return ORIGIN
        raise _Entangled

    def _sum(self, sketch: Term, type_: Type) -> Term:
        low, high = map(self.number, sketch.args[1:])
        self.open.append(index := fresh(REAL))
        try:
            body = (self.number if type_ == REAL else self.vector)(apply(sketch.args[0], index))
        finally:
            self.open.pop()
        for end in (split_offset(x)[0] for x in (low, high) if x is not INFINITY):
            is_a_gap = end.op == "sub" and all(x.op == "var" for x in end.args)
            for part in end.args if is_a_gap else [end]:
                self._imply(make("integer", part))
        if high is not INFINITY:
            self._imply(_extent(low, high))
        return lifted(lambda part: make("sum", abstract(index, part, "t"), low, high), body)

    def _imply(self, formula: Term) -> None:
        if formula.variables and formula.variables.isdisjoint(self.open):
            self.implied[formula] = None

    def _atom(self, sketch: Term, type_: Type) -> Term:
        if sketch in self.open and type_ == REAL:
            return sketch
        if (
            len(indices := [x for x in self.open if x in sketch.variables]) > 1
            or sketch in self.open
        ):
            raise _Entangled
        for index in indices:
            cores = map(split_offset, subterms(sketch))
            offset = next((k for core, k in cores if core is index), 0)
            template = substitute(sketch, {index: shifted(_HOLE, -offset)})
            self.templates.setdefault(normal(template), template)
            return self._entry(template, shifted(index, offset), type_)
        for template in self.templates.values():
            found: Binding = {}
            if matched(template, sketch, _OPEN, found) and _is_an_index(found[_HOLE]):
                index = self.number(found[_HOLE])
                self._imply(make("integer", split_offset(index)[0]))
                self._imply(make("le", ZERO, index))
                return self._entry(template, index, type_)
        self.implied |= dict.fromkeys(_bounds(sketch, x := self._variable(sketch, type_)))
        return x

    def _entry(self, template: Term, index: Term, type_: Type) -> Term:
        sequence, t = self._variable(template, (REAL, type_)), var("#t")
        for bound in _bounds(template, apply(sequence, t)):
            self.implied[make("forall", abstract(t, bound, "t"))] = None
        return apply(sequence, index)

    def _variable(self, sketch: Term, type_: Type) -> Term:
        if (key := (normal(sketch), type_)) not in self.variables:
            name, taken = head_of(sketch), {x.value for x in self.variables.values()}
            if (
                sketch.args
                or not is_plain(name)
                or name in (*taken, "dim")
                or re.match(r"u\d", name)
            ):
                name = f"u{len(self.legend) + 1}"
                self.legend[name] = _shown(sketch)
            self.variables[key] = var(name, type_)
        return self.variables[key]


def _bounds(sketch: Term, x: Term) -> list[Term]:
    is_signed = is_positive(sketch.args[1] if head_of(sketch) == HOLE else sketch)
    sides = [("ge", ZERO)] * is_signed + [("le", ONE)] * head_of(sketch).startswith("∈")
    return [make(op, x, end) for op, end in sides if x.type == REAL]


def _is_an_index(sketch: Term) -> bool:
    core = split_offset(sketch)[0]
    return core is ZERO or (core.op == "var" and core.value.rstrip(FREED) in COUNTERS)


def _steps_plainly(formula: Term, index: Term) -> bool:
    """Whether it is about entries at that index plus a number."""
    is_scalar = _SIZE not in formula.variables and formula.args[0].type == REAL
    return entries_at(formula, index) is not None if is_scalar else index in formula.variables


def _ranged(condition: Term, first: Term) -> Term:
    if condition.op != "forall":
        return condition
    t = var("t#")
    body = apply(condition.args[0], t)
    *range_, body = body.args if body.op == "implies" else [body]
    return for_all(t, conjunction(*conjuncts(conjunction(between(t, first), *range_))), body)


@lru_cache(4096)
def _shown(sketch: Term) -> str:
    """An atom as its author wrote it, but for spacing."""
    names: dict[Term, Term] = {_HOLE: var("t")}

    def named(term: Term) -> Term:
        kind, args = parts_of(term)
        shape = {"norm": f"‖{HOLE}‖", "dot": f"⟨{HOLE}, {HOLE}⟩"}.get(kind) or head_of(term)
        if not (shape and args):
            return names.get(term, term)
        text = shape.lstrip("≥∈▦").replace(ON_AN_EVENT, "|")
        for arg in args:
            own = to_text(shifted(arg, 0)).replace('"', "")
            is_script = re.search(f"[_^]{HOLE}", text[: text.find(HOLE) + 1]) and not own.isalnum()
            text = text.replace(HOLE, f"{{{own}}}" if is_script else own, 1)
        return var(text)

    text = re.sub(r"#\d+", "t", to_text(changed(sketch, named)))
    return re.sub(f'["#{FREED}]', "", text)
