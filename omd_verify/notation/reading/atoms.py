"""Read each number, name, bracket, function and sum, and hand them to the grammar."""

import re
from dataclasses import replace
from fractions import Fraction

from ...kernel.binders import abstract
from ...kernel.terms import ONE, ZERO, Term, make, num, var
from . import uninterpreted
from .context import Context, Scope
from .cursor import Cursor
from .decorations import take_name
from .functions import Head, unknown
from .grammar import Piece, checked, combine
from .items import Item, Items, has_terms, inside, is_name, scripts_end, split, term_end
from .limits import MAX_DEPTH, MAX_DIGITS, MAX_NESTING, MAX_SIZE, TOO_DEEP
from .nesting import pair_bars
from .spelling import spell
from .variables import Variables, check_transpose

_OPERATORS = {
    **{"+": "SIGN", "-": "SIGN", "*": "TIMES", "·": "TIMES", "/": "SLASH"},
    **{"^": "POWER", "!": "BANG", "lattice": "LATTICE"},
}
_FENCES = {"|": "abs", "⌊": "floor", "⌈": "ceil"}
_TOP = Scope()


def expression(items: Items, context: Context, scope: Scope = _TOP) -> Term:
    """`items`, which is not empty, as a real number."""
    context.steps += len(items)
    if context.nesting > MAX_NESTING + 1:
        raise items[0].error(f"a formula may be nested at most {MAX_NESTING} deep")
    if context.steps > MAX_SIZE:
        raise items[0].error(f"a formula may have at most {MAX_SIZE:,} parts, with its definitions")
    if len(items) > 12 * MAX_DEPTH:  # known without the work of reading it
        raise items[12 * MAX_DEPTH].error(TOO_DEEP)
    context.nesting += 1
    try:
        return _Atoms(items, context, scope).term()
    finally:
        context.nesting -= 1


def number(item: Item) -> Term:
    digits, _, power = item.text.lower().partition("e")
    if len(item.text) > MAX_DIGITS or abs(int(power or 0)) > MAX_DIGITS:
        raise item.error(f"a number may have at most {MAX_DIGITS:,} digits")
    if len(digits) == 3 and digits[:1] == "0" and digits.isdigit():
        raise item.error("write a number without commas or leading zeros")
    return num(int(digits) if item.text.isdigit() else Fraction(item.text))


class _Atoms:
    def __init__(self, items: Items, context: Context, scope: Scope) -> None:
        self.context, self.scope = context, scope
        self.variables = Variables(context, scope, lambda part, at: expression(part, context, at))
        kinds = {item.kind for item in items}
        listed = pair_bars(items) if "bar" in kinds else list(items)
        if "^" in kinds and items[0].source.letters:
            listed = uninterpreted.inner_products(listed)
        self.cursor = Cursor(listed)
        self.infix = "infix" in kinds and any(item.kind == "infix" for item in listed)

    def read(self, item: Item, items: Items | None = None, scope: Scope | None = None) -> Term:
        """The content of `item`, or `items` if given. `item` takes the blame for an empty one."""
        content = inside(item) if items is None else items
        if not content:
            raise item.error("something is missing here")
        return expression(content, self.context, scope or self.scope)

    def term(self) -> Term:
        cursor = self.cursor
        if self.infix:
            return self._infix()
        pieces: list[Piece] = []
        while item := cursor.peek():
            if item.kind in _OPERATORS:
                self._operator(item, pieces)
            else:
                pieces.append(self._atom(item))
        return combine(pieces).term

    def _infix(self) -> Term:
        parts, marks = split(self.cursor.items, lambda item: item.kind == "infix")
        if len(marks) > 1:
            raise marks[1].ambiguous("one grouping", "the other, with braces")
        op = "div" if marks[0].text == "over" else "binomial"
        return make(op, *(self.read(marks[0], part) for part in parts))

    def _operator(self, item: Item, pieces: list[Piece]) -> None:
        cursor = self.cursor
        if item.kind == "!" and pieces and pieces[-1].term:
            self.context.count(pieces[-1].term)
        pieces.append(Piece(_OPERATORS[item.kind], item, item))
        exponent = cursor.peek(1) if item.kind == "^" else None
        if exponent and item.source.letters and cursor.peek(2) and spell(inside(exponent)) == "T":
            check_transpose(cursor, self.context)
            exponent.word = inside(exponent)[0].word = "^"
        in_tex = item.source.tex and item.text == "^"
        if exponent and (
            exponent.is_group("{") or (in_tex and exponent.kind in ("letter", "number"))
        ):
            cursor.script()
            pieces.append(Piece("ATOM", exponent, exponent, self.read(exponent), "script"))
        else:
            cursor.take()

    def _atom(self, item: Item) -> Piece:
        cursor = self.cursor
        if item.kind in ("letter", "word", "quoted"):
            term = self.variables.take(cursor)
            shape = "closed" if cursor.previous.is_group("([") else "name"
            return Piece("ATOM", item, cursor.previous, term, shape)
        cursor.take()
        if item.kind == "function":
            return self._function(item)
        match item.kind, item.text:
            case "number", _:
                term, shape = number(item), "number"
            case "group", _:
                term, shape = self._group(item)
            case "command", "frac" | "binom":
                term, shape = self._fraction(item)
            case "command", "norm":
                (vector,) = cursor.arguments(item, 1)
                norm = replace(vector, kind="group", text="‖", close="‖", items=inside(vector))
                term, shape = self._group(norm)
            case "command", "sum":
                term, shape = self._sum(item), "series"
            case "command", _:
                term, shape = self._root(item)
            case "operator", _:
                term, shape = self._opaque_operator(), "call"
            case "product", _:
                term, shape = self.variables.opaque(item.items), "closed"
            case _:
                raise unknown(item)
        return Piece("ATOM", item, cursor.previous, checked(term, item), shape)

    def _opaque_operator(self) -> Term:
        cursor = self.cursor
        start, cursor.index = cursor.index - 1, uninterpreted.operator_end(cursor)
        return self.variables.opaque(cursor.items[start : cursor.index])

    def _group(self, group: Item) -> tuple[Term, str]:
        cursor = self.cursor
        counts_a_set = group.text == "|" and is_name(group.items) and "_cal" in group.items[0].text
        if group.text in "‖⟨" or counts_a_set:
            if cursor.sees("^") and cursor.sees("_", ahead=2):
                items, at = cursor.items, cursor.index
                items[at : at + 4] = [*items[at + 2 : at + 4], *items[at : at + 2]]
            marks = [cursor.items[cursor.index], cursor.script()] if cursor.sees("_") else []
            if cursor.sees("^") and (raised := cursor.peek(1)) and spell(inside(raised)) == "*":
                marks += [cursor.take(), cursor.take()]
            return self.variables.opaque([group, *marks]), "fenced"
        if group.text + group.close in ("(]", "[)"):
            raise group.source.error(group.end - 1, "this bracket does not match its opening one")
        if group.text == "{" and is_name(group.items) and cursor.sees("_", "'"):
            cursor.index -= 1
            cursor.items[cursor.index : cursor.index + 1] = group.items
            return self.variables.take(cursor), "name"
        if group.text == "⦃" and is_name(group.items):
            name = group.items[0].written(group.items[-1])
            raise group.ambiguous(f"({name})", f"{name} - \\lfloor {name} \\rfloor")
        term = self.read(group, group.items)
        if group.text in _FENCES:
            return make(_FENCES[group.text], term), "fenced"
        if self._sees_positive_part():
            cursor.index += 2
            return make("max", term, ZERO), "closed"
        return term, _unseen_shape(group, term)

    def _sees_positive_part(self) -> bool:
        cursor, script = self.cursor, self.cursor.peek(1)
        if not cursor.sees("_", "^") or script is None or spell(inside(script)) != "+":
            return False
        return cursor.sees("_") or script.source.tex or not cursor.peek(2)  # not (x)^+2

    def _fraction(self, command: Item) -> tuple[Term, str]:
        if option := self.cursor.bracket("["):
            raise option.error("a fraction takes no option: put its two parts in braces")
        top, bottom = self.cursor.arguments(command, 2)
        if command.text == "binom":
            self.context.count(lower := self.read(bottom))
            return make("binomial", self.read(top), lower), "closed"
        above, below = inside(top), inside(bottom)
        differentials = [item.text for item in (*above[:1], *below[:1])] == ["d", "d"]
        if differentials and [item.kind for item in below[1:2]] == ["letter"]:
            raise command.unsupported(r"this looks like a derivative: if not, write d \cdot")
        term = self.read(top) / self.read(bottom)
        return term, "numeric fraction" if all(a.op == "num" for a in term.args) else "closed"

    def _root(self, command: Item) -> tuple[Term, str]:
        cursor = self.cursor
        degree = cursor.take() if cursor.bracket("[") and cursor.peek(1) else None
        if command.text == "sqrt":
            (argument,) = cursor.arguments(command, 1)
            if argument.kind != "group" and cursor.sees("_", "^"):
                raise argument.error("put what is under the root in braces")
            radicand = self.read(argument)
        else:
            radicand = self._under_root_sign(command)
        if degree is None:
            return make("sqrt", radicand), "closed"
        return radicand ** (ONE / self.read(degree, degree.items)), "closed"

    def _under_root_sign(self, sign: Item) -> Term:
        """A PDF loses the bar that shows how far √ reaches."""
        cursor = self.cursor
        if not cursor.sees("letter", "number", "group"):
            raise sign.source.error(sign.end, "something must follow the root sign")
        first = cursor.items[cursor.index]
        piece = self._atom(first)
        if first.kind != "group" and cursor.sees("letter", "number", "group", "function", "^"):
            rest = cursor.items[cursor.index].written(
                cursor.items[term_end(cursor.items, cursor.index) - 1]
            )
            raise sign.ambiguous(f"√({piece.written} {rest})", f"√({piece.written}) {rest}")
        return piece.term

    def _function(self, item: Item) -> Piece:
        cursor = self.cursor
        if item.text in ("min", "max") and cursor.sees("_"):
            term = self._opaque_operator()
            return Piece("ATOM", item, cursor.previous, term, "series")
        head = self._head(item)
        group = cursor.bracket("([⦃{")
        if group is None:
            _check_braced_letter(item, cursor)
            return Piece("FUNCTION", item, cursor.previous, head=head)
        cursor.take()
        while group.text == "{" and len(group.items) == 1 and group.items[0].is_group("([⦃"):
            group = group.items[0]
        if group.text + group.close in ("(]", "[)"):
            raise group.source.error(group.end - 1, "this bracket does not match its opening one")
        arguments, _ = split(group.items, lambda part: part.kind == ",")
        if head.name == "sum" and len(arguments) == 4 and all(arguments) and not head.power:
            body, index, low, high = arguments
            term = self._series(body, index, low, high)
        elif head.name in ("min", "max") and any(p.kind in ("dots", "link") for p in group.items):
            term = self.variables.opaque([item, group])
        else:
            term = head.applied([self.read(group, argument) for argument in arguments])
        piece = Piece("ATOM", item, cursor.previous, checked(term, item), "call")
        single = is_name(group.items) or (len(group.items) == 1 and group.items[0].kind == "number")
        doubtful = head.name == "log" and item.source.tex and cursor.sees("^")
        if (doubtful and not single) or (group.text == "{" and cursor.sees("^")):
            piece.shape, piece.argument = "doubtful call", Piece("", group, cursor.previous)
        return piece

    def _head(self, item: Item) -> Head:
        cursor = self.cursor
        head = Head(item, item.text)
        while cursor.sees("_", "^"):
            mark = cursor.items[cursor.index]
            script = inside(cursor.script())
            if head.name == "log" and spell(script) == "+":
                head.positive_part = True
                continue
            if mark.kind == "_" and (head.name != "log" or head.base):
                raise mark.error(f"`{item.written()}` takes no subscript")
            if mark.kind == "_":
                head.base = self.read(mark, script)
            elif head.power or not script:
                raise mark.error("expected one exponent")
            elif spell(script) == "-1" and head.name == "tan":
                head.name = "atan"
            elif spell(script) in ("-1", "-"):
                name = item.written()
                raise mark.ambiguous(f"the inverse function of {name}", f"1/{name}")
            elif script[0].is_group("(") and len(script) == 1:
                raise mark.ambiguous("a power", "the function applied several times")
            else:
                head.power = self.read(mark, script)
        return head

    def _sum(self, command: Item) -> Term:
        cursor = self.cursor
        items, start = cursor.items, cursor.index - 1
        body = scripts_end(items, cursor.index)
        limits = _summation_range(items[cursor.index : body])
        if limits is None:
            return self._opaque_operator()
        while cursor.index < body:
            cursor.script()
        if body == len(items):
            raise command.source.error(items[-1].end, "this sum has no term")
        index, low, high = limits
        cursor.index = uninterpreted.body_end(items, body, {spell(index)})
        uninterpreted.check_reach(items, start, cursor.index, {index[0].text})
        signs = [item for item in items[body : cursor.index] if item.kind in ("/", "·", "*")]
        if signs and start and items[start - 1].kind == "/":
            raise signs[0].ambiguous("a part of the sum in the denominator", "a further factor")
        term = self._series(items[body : cursor.index], index, low, high)
        for limit in term.args[1:]:
            self.context.count(limit)
        return term

    def _series(self, body: Items, index: Items, low: Items, high: Items) -> Term:
        name = take_name(Cursor(index)).full if is_name(index) else ""
        if name in ("", "e", "pi"):
            raise index[0].error("expected the name of the summation index")
        endless = [item.kind for item in high] in (["infinity"], ["+", "infinity"])
        upper = make("infinity") if endless else self.read(high[0], high)
        self.context.upper_limits |= upper.variables
        # Unique among the sums around it, so that a definition's argument is never captured.
        variable = var(f"{name}#{self.context.nesting}")
        summand = self.read(body[0], body, self.scope.with_index(name, variable))
        return make("sum", abstract(variable, summand, name), self.read(low[0], low), upper)


def _check_braced_letter(function: Item, cursor: Cursor) -> None:
    """The page shows `\\sin{x}^2` as the sine of a square, which its author may not mean."""
    letter, power = cursor.peek(), cursor.peek(2)
    if letter and power and letter.written().startswith("{") and cursor.sees("^", ahead=1):
        name, x, n = function.written(), letter.written()[1:-1], power.written()
        raise cursor.items[cursor.index + 1].ambiguous(f"({name} {x})^{n}", f"{name}({x}^{n})")


def _unseen_shape(group: Item, term: Term) -> str:
    """What braces hold together that would fall apart on the page."""
    if group.text != "{" or any(item.kind == "infix" for item in group.items):
        return "closed"
    items = pair_bars(group.items)
    if has_terms(items):
        return "unseen sum"
    if items[0].kind in ("+", "-"):
        return "unseen sign"
    if len(items) == 1 or (items[0].text == "frac" and len(items) <= 3):
        return "closed"
    open_call = items[0].kind == "function" and not items[-1].is_group("([")
    return "unseen product" if open_call or term.op in ("mul", "div") else "closed"


def _summation_range(scripts: Items) -> tuple[Items, Items, Items] | None:
    """The index and its limits, from t=1 to n, 1 ≤ t ≤ n, t ≥ 1 or t ∈ [n]."""
    marks = {mark.kind: inside(s) for mark, s in zip(scripts[::2], scripts[1::2], strict=False)}
    if "_" not in marks or len(scripts) != 2 * len(marks):
        return None
    sides, relations = split(marks["_"], lambda item: item.kind == "relation")
    if not all(sides) or any(item.kind == "," for item in marks["_"]):
        return None
    first, high = sides[0][0], marks.get("^")
    form = [relation.text for relation in relations]
    found: tuple[Items, Items, Items] | None = None
    if form == ["eq"] and high:
        found = sides[0], sides[1], high
    elif high is None and form == ["le", "le"]:
        found = sides[1], sides[0], sides[2]
    elif high is None and form == ["le", "lt"] and is_name(sides[2]):
        less_one = replace(first, kind="-", text="-"), replace(first, kind="number", text="1")
        found = sides[1], sides[0], [*sides[2], *less_one]
    elif high is None and form == ["ge"]:
        found = sides[0], sides[1], [replace(first, kind="infinity", text="∞")]
    elif high is None and form == ["in"] and re.fullmatch(r"\[\w+\]", spell(sides[1])):
        found = sides[0], [replace(first, kind="number", text="1")], sides[1][0].items
    return found if found and is_name(found[0]) else None
