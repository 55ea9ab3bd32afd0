"""From a syntax tree to a sketch, in which every symbol is still a real.

An atom is a variable, or a mark whose name is its spelling with a hole for each argument.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ....errors import InputError
from ....kernel.binders import abstract
from ....kernel.terms import ONE, ZERO, Term, conjuncts, make, subterms, var
from ...names import FUNCTION_LETTERS, HOLE, stem
from ...syntax.clauses import is_relation
from ...syntax.conditions import conditions
from ...syntax.expressions import expression
from ...syntax.items import (
    Item,
    Items,
    inside,
    is_name,
    letters,
    scripts_end,
    split,
    term_end,
    walk,
)
from ...syntax.nesting import pair_bars
from ...syntax.reach import bound_letters, free_letters
from ...syntax.source import FormulaError
from ...syntax.spelling import spell
from ...syntax.tree import Node
from ..context import Context, Scope
from ..precedence import Piece
from ..sorts import ORDERS
from ..terms import Terms
from ..uninterpreted import bounds
from ..vectors.marks import mark, parts_of

_LOOSER_THAN_PLUS = ("±", "∓", "∪", "∖", "mapsto", "mod", "pmod", "...", "int", "lattice")
_REACHING = ("sum", "max", "min", "sup", "inf")
_INTEGRATED = (*"rstuxyz", "alpha", "lambda", "tau", "theta")  # and no measure
_ROUNDS = frozenset(map(var, "kstKT"))
_EVENTS = {"ge": (1, " ≥ 0"), "gt": (1, " > 0"), "le": (-1, " ≥ 0"), "lt": (-1, " > 0")}
_NEEDS_NO_SIGN, _SIGNED = var("#atom"), ("≥", "∈")  # before the name: it is ≥ 0, or in [0, 1]
_IMPLIED = ("", "in an interval", "vector", "real", "number")  # by the rest, or by the sorts
_THE_PAST = re.compile(
    r"(?:(?:F_cal|H_cal(?!_[01])|F(?=_)|[wxzXYZ]|xi|\.\.\.)(?:[_^](?:\w|\{[^{}=]*\}))?,? ?)+"
)
ON_AN_EVENT = "|?"  # before any other condition of a mean
MEMBER = f"{HOLE} in "  # before a set: the name of an atom that is 1 on it, and 0 elsewhere


def atom(head: str, *args: Term) -> Term:
    return mark(f"@{head}", *args) if args else var(head)


@lru_cache(1 << 14)
def head_of(sketch: Term) -> str:
    """The name of an atom, and otherwise nothing."""
    kind = parts_of(sketch)[0]
    return sketch.value if sketch.op == "var" else kind[1:] if kind.startswith("@") else ""


def with_plain_letters(items: Items) -> list[Item]:
    """`∇f` and an unknown macro are letters like any other, and `x^T y` has a transpose."""
    found: list[Item] = []
    for place, item in enumerate(items):
        item, after = replace(item, items=with_plain_letters(item.items)), items[place + 1 :]
        before = [x.kind for x in found[-1:]]
        if found and found[-1].text in ("∇", "∂") and item.kind in ("letter", "word"):
            found[-1] = replace(found[-1], text=found[-1].text + item.text, end=item.end)
        elif before == ["^"] and spell(inside(item)) == "T" and _is_transposed(found, after):
            found.append(replace(inside(item)[0], kind="unknown", text="⊤"))
        elif item.kind == "unknown" and item.text in ("∇", "∂"):
            is_operator = any(x.is_group("(") for x in items[scripts_end(items, place + 1) :][:1])
            is_alone = scripts_end(items, place + 1) > place + 1 and item.text == "∇"
            is_before_a_letter = [x.kind for x in after[:1]] == ["letter"]
            is_plain = is_before_a_letter or (is_alone and not is_operator and _ends(items, place))
            found.append(replace(item, kind="letter") if is_plain else item)
        else:
            found.append(item)
    return found


def _ends(items: Items, place: int) -> bool:
    """Whether no letter follows the scripts of this item, as one does in `∇_x f`."""
    return [x.kind for x in items[scripts_end(items, place + 1) :][:1]] != ["letter"]


def _is_transposed(before: Items, after: Items) -> bool:
    base = before[-2:-1]
    is_limit = any(x.text in ("sum", "prod", "int") for x in before[-4:])
    is_number = any(
        x.kind == "number" for group in base if group.is_group("([") for x in group.items
    )
    is_followed = any(x.kind in ("letter", "group") or x.text == "∇" for x in after[:1])
    is_rate = any(x.text in ("gamma", "rho", "q", "e") for x in base)
    return is_followed and not (is_limit or is_number or is_rate)


class Binder(NamedTuple):
    """What the subscript of an operator says."""

    letters: Sequence[Term]  # in it, which are the atom's arguments after its body
    bound: Sequence[Term]
    range: Sequence[Term] | None  # of its one bound variable, if all of it was read


@dataclass
class Atoms(Context):
    binders: dict[str, Binder] = field(default_factory=dict)  # by head
    hidden: dict[str, list[str]] = field(default_factory=dict)  # the t of `z = x_t`, by head
    free: set[str] = field(default_factory=set)  # in the formula that is being read
    bound: set[str] = field(default_factory=set)  # the letters that something binds

    def hidden_in(self, letters: Container[str]) -> set[str]:
        return {y for head, x in self.hidden.items() if stem(head) in letters for y in x}


class Skeleton(Terms):
    context: Atoms

    def at(self, scope: Scope) -> "Skeleton":
        self.context.bound |= scope.bound
        return Skeleton(self.context, scope)

    def of(self, items: Items) -> Term:
        """Each term that cannot be read is an atom, and so is a sum that cannot be taken apart."""
        with suppress(FormulaError):
            items = pair_bars(items) if _has_bars(items) else items
        if not items or any(x.kind in ("relation", "link", ",") for x in items):
            return self.spelt(items)
        try:
            return self.term(expression(items))
        except _Order:
            raise
        except FormulaError:
            if any({x.text, x.kind} & {*_LOOSER_THAN_PLUS} for x in items):
                return self.spelt(items)
        cut = term_end(items, 0)
        if cut < len(items) and not _has_bars(items):
            if not _shared(items[:cut], items[cut:]):
                return self.of(items[:cut]) + self.of(items[cut:])
            if whole := _reaching(items, cut, self.context.free):
                return self.of(whole)
        if items[0].kind in ("+", "-") and items[1:] and cut == len(items):
            return (-1 if items[0].kind == "-" else 1) * self.of(items[1:])
        return self.spelt(items)

    def relation(self, op: str, left: Items, right: Items) -> Term:
        self.context.free = free_letters(left) | free_letters(right)
        return make(op, self.of(left), self.of(right))

    def conditions(self, items: Items) -> tuple[list[Term], bool]:
        """Those that can be read, and whether they are all that it says."""
        if not items or any(x.kind == "link" and x.text != "and" for x in items):
            return [], False
        try:
            trees, (sides, marks) = conditions(items), split(items, is_relation)
            if [x.text for x in marks] == ["in"] and "member" in (x.text for x in trees):
                head, named = MEMBER + spell(sides[1]), sorted(letters(sides[1]))
                members = map(self.of, split(sides[0], lambda x: x.kind == ",")[0])
                found = (atom(head, x, *map(self._letter, named)) for x in members)
                return [make("ge", x, ONE) for x in found], True
            own = [x for x in trees if x.kind in ("chain", "link", "integer")]
            is_whole = all(x in own or (x.text in _IMPLIED and not x.error) for x in trees)
            return [y for x in own for y in conjuncts(self.term(x))], is_whole
        except InputError:
            return [], False

    def spelt(self, items: Items) -> Term:
        """An atom by its spelling, which depends on each of its letters."""
        for item, after in pairwise(walk(items)):
            _refuse_an_order(item, after)
        named = letters(items)
        named.update(self._bound(self.context.hidden_in(named)))
        return atom(f"{_sign_of(items)}{spell(items)}", *map(self._letter, sorted(named)))

    def _atom(self, head: str, *args: Term) -> Term:
        """With the bound letters that are in its definition, or its name, as in `sup_f f(x)`."""
        own = stem(re.split(r"[(\[]", head.lstrip("∇∂"))[0])
        is_apart = "star" in head or (head == f"{own}_{HOLE}" and args[0].variables & _ROUNDS)
        named = [*self.context.hidden.get(head, ()), *([] if is_apart else [own])]
        return atom(head, *args, *map(self._letter, self._bound(named)))

    def _bound(self, names: Iterable[str]) -> list[str]:
        return sorted({*map(stem, self.scope.indices)}.intersection(names))

    def _letter(self, name: str) -> Term:
        own = [x for key, x in self.scope.indices.items() if stem(key) == name]
        return atom("of", *own, var(name)) if own[1:] else own[0] if own else var(name)

    def term(self, node: Node) -> Term:
        """An integral from 0 to 1 is an operator, and any other is an atom."""
        if node.kind != "calculus":
            return super().term(node)
        self.context.bound.add(name := spell(node.parts[1].items))
        limits = spell(node.items[: scripts_end(node.items, 1)])
        if limits not in ("int_0^1", f"int_{{{name}=0}}^1") or name not in _INTEGRATED:
            return super().term(node)
        index, head = var(f"{name}#"), f"∫_{{0≤{name}≤1}}[{HOLE}]"
        range_ = [make("le", ZERO, index), make("le", index, ONE)]
        self.context.binders[head] = Binder([var(name)], [index], range_)
        body = self.at(self.scope.with_index(name, index))._part(node.parts[0])
        bare = {stem(x.value) for x in body.variables}  # `f` may stand for `f(t)`
        functions = FUNCTION_LETTERS.union("puvwy" if name in "xyz" else "")
        is_constant = index not in body.variables and not any(map(_is_a_call, subterms(body)))
        if bare & functions or is_constant:
            return super().term(node)
        return atom(head, body, self._letter(name))

    def read(self, node: Node) -> Term:
        match node.kind:
            case "bracket" if re.fullmatch(r"\[\d\]", spell(node.items)):  # it names a term
                return self.spelt(node.items)
            case "norm":
                return self._norm(node)
            case "inner" if len(node.parts) == 2 and not node.scripts:
                return mark("dot", *map(self._part, node.parts))
            case "operator" if len(node.parts) == 1:
                return self._operator(node)
            case "operator" if scripts_end(node.items, 1) == len(node.items) and not _sign_of(
                node.items
            ):
                raise node.first.error("it applies to what follows, as in `sup_x -f(x)`")
            case "inner" | "operator":
                return self.spelt(node.items)
            case "bracket" if node.first.text != "{" and node.parts[0].kind == "unread":
                return self.of(node.first.items)
            case "bracket" if node.first.text != "{":
                return self._part(node.parts[0])
        return super().read(node)

    def _part(self, node: Node) -> Term:
        """What brackets hold together."""
        if node.kind != "row":
            return self.term(node)
        return self.of(node.items)

    def _norm(self, node: Node) -> Term:
        if len(node.parts) != 1 or not node.first.is_group("‖"):
            return self.spelt(node.items)
        which, inner = spell(node.items[1:]), self._part(node.parts[0])
        if which in ("", "_2", "_{}"):
            return mark("norm" if which == "_2" else "bare norm", inner)
        return atom(f"≥‖{HOLE}‖{which}", inner, *map(self._letter, sorted(letters(node.items[1:]))))

    def _operator(self, node: Node) -> Term:
        """Its body counts, so that two ways to write that give one atom."""
        end = scripts_end(node.items, 1)
        body, scope = [*node.items[end:]], self.scope
        while len(body) == 1 and body[0].is_group("([{⦃"):
            body = body[0].items
        given = [x for x in body if x.kind == "bar" or x.text == "|"]
        is_conditional = len(given) == 1 and stem(node.text) in ("E", "P", "Pr")
        body, given = (
            (body[: (at := body.index(given[0]))], body[at:]) if is_conditional else (body, [])
        )
        sides, marks = split(body, lambda x: x.kind in ("relation", "link", ","))
        is_event = _sign_of(node.items) == "∈" and [x.text in _EVENTS for x in marks] == [True]
        is_starred = any("*" in x or "star" in x for x in node.bound)
        if (marks and not is_event) or not all(sides) or is_starred:
            return self.spelt(node.items)
        named, range_ = sorted(letters(node.items[1:end])), self._range(node, end)
        is_of_chance = stem(node.text) in ("E", "P", "Pr")
        unclear = [] if range_ is not None else named
        bound = sorted(node.bound - {*"kt"} if is_of_chance else {*node.bound, *unclear})
        for name in bound:
            scope = scope.with_index(name, var(f"{name}#"))
        parts, sign = [*map(self.at(scope).of, sides)], ""
        if is_event:  # as the event that one term is positive
            step, sign = _EVENTS[marks[0].text]
            parts = [parts[::step][0] - parts[::step][1]]
        past = [self.at(scope).of(given[1:])] if given else []
        bar = "|" if _THE_PAST.fullmatch(spell(given[1:])) else ON_AN_EVENT
        inner = f"{HOLE}{sign}{(bar + HOLE) * len(past)}"
        head = f"{_sign_of(node.items)}{spell(node.items[:end])}[{inner}]"
        own = [var(f"{x}#") for x in bound]
        self.context.binders[head] = Binder([*map(var, named)], own, range_)
        return atom(head, parts[0], *past, *map(self._letter, named))

    def _range(self, node: Node, end: int) -> list[Term] | None:
        """In `i < j`, both letters may be bound."""
        scripts = {x.kind: inside(y) for x, y in pairwise(node.items[1:end]) if x.kind in "_^"}
        if len(node.bound) != 1 or not scripts.get("_"):
            return None
        (name,), (sides, marks) = node.bound, split(scripts["_"], is_relation)
        reader = Skeleton(self.context, Scope().with_index(name, index := var(f"{name}#")))
        is_first = [x.text for x in marks] == ["eq"] and not any(x.kind == "dots" for x in sides[1])
        if is_first or "^" in scripts:
            if not (is_first and scripts.get("^") and spell(sides[0]) == name):
                return None
            low, high = reader.of(sides[1]), reader.of(scripts["^"])
            return [make("integer", index), make("le", low, index), make("le", index, high)]
        if not marks:
            return [] if spell(sides[0]) == name else None
        is_a_pair = len(sides) == 2 and all(map(is_name, sides)) and marks[0].text != "in"
        found, is_whole = reader.conditions(scripts["_"])
        is_clear = is_whole and not (is_a_pair and letters(sides[1]) & letters(node.items[end:]))
        return found if is_clear else None

    def _piece(self, waiting: list[Node], before: Piece | None) -> Piece:
        if waiting[-1].kind != "symbol":
            return super()._piece(waiting, before)
        symbol = waiting.pop()
        sketch, last = self._symbol(symbol, waiting)
        while last is not symbol and waiting.pop() is not last:
            pass
        shape = "closed" if last is symbol.bracket else "name"
        return Piece("operand", symbol.first, last.last, sketch, shape)

    def _symbol(self, symbol: Node, waiting: Sequence[Node]) -> tuple[Term, Node]:
        """Its sketch, and the last of its neighbours that is a part of it."""
        sorts, name, bracket = self.context.sorts, symbol.name, symbol.bracket
        if symbol.first.word[2:] and not symbol.first.word.isupper():
            raise symbol.first.error("this may be a word")
        value = self.scope.value(name.full)
        if value and not (
            bracket and value.value.endswith("#") and sorts.is_call(symbol) is not False
        ):
            return value, symbol
        if sorts.is_constant(symbol) and not (name.full == "pi" and "pi" in sorts.doubtful):
            return make(name.full), symbol
        head, args = self._name(symbol)
        is_call = bracket and (name.front[0] in "∇∂" or sorts.is_call(symbol))
        if not bracket or is_call is False:
            if symbol.shape == "before a factor" and name.full not in sorts.numbers:
                raise symbol.first.error("this may be an operator")
            return self._atom(head, *args), symbol
        _refuse_an_order(symbol.first, bracket.first)
        after = waiting[: waiting.index(bracket)][-1:]
        if is_call is None and [x.first.text for x in after] == ["^"]:
            raise symbol.first.error("the power may be that of the bracket alone")
        if symbol.raised:
            head, args = f"{head}^{HOLE}", [*args, self.term(symbol.raised)]
        group = bracket.first
        parts, marks = split(group.items, lambda x: x.kind == "," or x.text in ("break", "|"))
        holes = "".join(f"{HOLE}{x.written()} " for x in marks) + HOLE
        if any("..." in (x.text, x.kind) for x in group.items):  # it has more arguments than these
            holes, parts = HOLE, [[group]]
        own = [self.spelt(x) if x == [group] else self.of(x) for x in parts]
        return self._atom(f"{head}{group.text}{holes}{group.close}", *args, *own), bracket

    def _name(self, symbol: Node) -> tuple[str, list[Term]]:
        name = symbol.name
        below = [*self._indices(name.subscript)] if name.subscript else []
        head = name.front + ("_" + ",".join(HOLE * len(below)) if below else "")
        head = head if below else name.full.removesuffix(name.back)
        varying = {*map(stem, self.scope.indices), *self.context.bound}
        below = below or [*map(self._letter, sorted(letters(name.subscript) & varying))]
        if not name.back.endswith(")}"):
            return head + name.back, below
        above = next(at for at, item in enumerate(symbol.items) if item.kind == "^")
        count = self.of(inside(symbol.items[above + 1])[0].items)
        return f"{head}^({HOLE})" + "'" * name.back.count("'"), [*below, count]

    def _indices(self, subscript: Items) -> Iterator[Term]:
        """None for a label. The two letters of `w_{kl}` are two indices."""
        words = (x.kind in ("word", "function", "operator", "*") or x.word[2:] for x in subscript)
        for part in () if any(words) else split(subscript, lambda x: x.kind == ",")[0]:
            is_run = all(x.kind == "letter" for x in part)
            yield from (self.of([x]) for x in part) if is_run else [self.of(part)]

    def _sum(self, node: Node) -> Term:
        low, high = (self.term(limit) for limit in node.parts[1:])
        index = var(f"{node.name.full}#{self.context.nesting}")
        body = self.at(self.scope.with_index(node.name.full, index))._part(node.parts[0])
        return make("sum", abstract(index, body, "t"), low, high)


class _Order(FormulaError):
    """An order of growth is no function of its argument, so it cannot be an atom."""


def _refuse_an_order(item: Item, after: Item) -> None:
    if stem(item.text) in {*ORDERS} - {"omega"} and after.is_group("("):
        raise item.source.error(item.at, "an order of growth hides a constant", _Order)


def _sign_of(items: Items) -> str:
    known = [*bounds(items, _NEEDS_NO_SIGN)] if items else []
    return _SIGNED[known[0].op == "and"] if known else ""


def _shared(term: Items, rest: Items) -> set[str]:
    """What an operator of a term may bind in the rest. `x_t` and `x^*` are other points."""
    scripts = [
        y
        for at, x in enumerate(term)
        if x.kind == "operator" or x.text in ("sum", "max", "min")
        if [z.kind for z in term[at + 1 : at + 2]] == ["_"]
        for y in term[at + 2 : at + 3]
    ]
    free: set[str] = set()
    while scripts and rest:
        free, rest = free | free_letters(rest[: (cut := term_end(rest, 0))], _is_apart), rest[cut:]
    return letters(scripts) & free


def _is_apart(items: Items) -> bool:
    return bool(re.match(r"\w+?(?:\^\{?\*|_\{?[kstKT]\b)", spell(items[:3])))


def _reaching(items: Items, cut: int, free: set[str]) -> Items:
    """With brackets around all that has the index, as in `\\sum_t a_t - b_t`, if that is clear."""
    at = next((n for n, x in enumerate(items[:cut]) if x.text in _REACHING), cut)
    body, bound, end = scripts_end(items, at + 1), bound_letters(items[at:]), cut
    head = items[at:body]
    while end < len(items) and bound & _shared(head, items[end:]):
        end = term_end(items, end)
    is_closed = body >= cut or (items[body].is_group("([⦃") and body + 1 == cut)
    is_elsewhere = bound & (free | letters(head[3:]))
    is_a_gap = spell(items[body:cut]) == spell(items[cut + 1 : end])  # max_a Q(a) - Q(a)
    if end == cut or items[0].kind == "-" or is_closed or is_elsewhere or is_a_gap:
        return []
    group = replace(items[body], kind="group", text="(", close=")", items=[*items[body:end]])
    return [*items[:body], group, *items[end:]]


def _is_a_call(sketch: Term) -> bool:
    return head_of(sketch).endswith(")")


def _has_bars(items: Items) -> bool:
    return any(x.kind == "bar" for x in items)
