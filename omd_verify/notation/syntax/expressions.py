"""From the tokens of an expression to its tree."""

import re
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction

from ...kernel.terms import ONE, ZERO, make, num
from ..limits import MAX_DEPTH, MAX_DIGITS, MAX_NESTING, TOO_DEEP
from . import calculus, reach
from .cursor import Cursor
from .items import (
    Item,
    Items,
    has_terms,
    inside,
    is_name,
    scripts_end,
    split,
    starts_operand,
    term_end,
)
from .nesting import pair_bars
from .scripts import take_name
from .source import FormulaError
from .spelling import spell
from .symbols import ADVICE, BINDING_WORDS, INVERSES, SIGNS
from .tree import Node, unread, value

_SIGNS = ("+", "-", "*", "·", "/", "^", "!", "lattice")
_FENCES = {"|": "abs", "⌊": "floor", "⌈": "ceil"}


def unknown(item: Item) -> FormulaError:
    """Why `item` cannot stand in an expression."""
    written = item.written()
    if item.text in ADVICE:
        return item.unsupported(ADVICE[item.text])
    if item.kind == ",":
        return item.error("a comma cannot stand here; decimals take a point, as in 0.5")
    if item.kind != "unknown" or not written.startswith("\\"):
        return item.error(f"`{written}` cannot stand here")
    commands = [sign for sign in SIGNS if sign.startswith("\\") and sign != written]
    return item.error(f"cannot read `{written}`{suggestion(written, commands)}")


def suggestion(word: str, known: list[str]) -> str:
    jumbled = [name for name in known if sorted(name) == sorted(word)]
    close = jumbled or get_close_matches(word, known, n=1, cutoff=0.65)
    return f". Did you mean `{close[0]}`?" if close else ""


def _number(item: Item) -> Node:
    digits, _, power = item.text.lower().partition("e")
    if len(item.text) > MAX_DIGITS or abs(int(power or 0)) > MAX_DIGITS:
        raise item.error(f"a number may have at most {MAX_DIGITS:,} digits")
    if len(digits) == 3 and digits[:1] == "0" and digits.isdigit():
        return unread(item.error("write a number without commas or leading zeros"), item)
    exact = num(int(digits) if item.text.isdigit() else Fraction(item.text))
    return Node("number", [item], shape="number", term=exact)


def _operation(op: str, *parts: Node, shape: str = "closed") -> Node:
    return Node("operation", parts[0].items, list(parts), op, shape)


class Parser:
    def __init__(self, items: Items, depth: int) -> None:
        self.depth = depth
        kinds = {item.kind for item in items}
        listed = pair_bars(items) if "bar" in kinds else list(items)
        if "^" in kinds and items[0].source.letters:
            listed = reach.inner_products(listed)
        self.cursor = Cursor(listed)

    def inner(self, item: Item, items: Items | None = None) -> Node:
        """The content of `item`, or `items` if given. `item` takes the blame for an empty one."""
        content = inside(item) if items is None else items
        if not content:
            return unread(item.error("something is missing here"), item)
        return expression(content, self.depth, type(self))

    def listed(self, group: Item) -> list[Node]:
        return [self.inner(group, part) for part in split(group.items, lambda i: i.kind == ",")[0]]

    def parse(self) -> Node:
        items, cursor = self.cursor.items, self.cursor
        sides, marks = split(items, lambda item: item.kind in ("relation", "link"))
        if marks:
            parts = [self.inner(marks[0], side) for side in sides]
            return Node("relation", marks, parts, error=unknown(marks[0]))
        sides, marks = split(items, lambda item: item.kind == "infix")
        if len(marks) > 1:
            raise marks[1].ambiguous("one grouping", "the other, with braces")
        if marks:
            op = "div" if marks[0].text == "over" else "binomial"
            return _operation(op, *(self.inner(marks[0], side) for side in sides))
        row: list[Node] = []
        while item := cursor.peek():
            row += self._sign(item) if item.kind in _SIGNS else [self.operand(item)]
        for place, node in enumerate(row):
            if node.kind == "symbol":
                _note_neighbours(node, row[place + 1 : place + 4])
        return Node("row", cursor.items, row)

    def _sign(self, item: Item) -> list[Node]:
        cursor, sign = self.cursor, Node("sign", [item], text=item.kind)
        exponent = cursor.peek(1) if item.kind == "^" else None
        following = cursor.peek(2)
        if exponent and following and item.source.letters and spell(inside(exponent)) == "T":
            inside(exponent)[0].word = "^"  # so that it does not show T to be a number
            if following.kind in ("letter", "group") or following.text == "∇":
                sign.shape = "transpose or power"
        in_tex = item.source.tex and item.text == "^"
        if exponent and (
            exponent.is_group("{") or (in_tex and exponent.kind in ("letter", "number"))
        ):
            cursor.script()
            return [sign, Node("script", [exponent], [self.inner(exponent)], shape="script")]
        cursor.take()
        return [sign]

    def operand(self, item: Item) -> Node:
        cursor, start = self.cursor, self.cursor.index
        if item.kind in ("letter", "word", "quoted") and not self._sees_operator_name(item):
            return self._symbol()
        cursor.take()
        match item.kind, item.text:
            case "number", _:
                return _number(item)
            case "function", _:
                node = self._function(item)
            case "group", _:
                node = self._group(item)
            case "command", "frac" | "binom":
                node = self._fraction(item)
            case "command", "norm":
                (vector,) = cursor.arguments(item, 1)
                norm = replace(vector, kind="group", text="‖", close="‖", items=inside(vector))
                return self._norm(norm)
            case "command", "sum":
                node = self._sum(item)
            case "command", _:
                node = self._root(item)
            case (("operator" | "word" | "letter"), _):
                node = self._operator()
            case "product", _:
                return Node("inner", item.items, [self.inner(item, s) for s in reach.vectors(item)])
            case "unknown", "int" if scripts_end(cursor.items, cursor.index) < len(cursor.items):
                limits = cursor.items[cursor.index : scripts_end(cursor.items, cursor.index)]
                node = self._bound(item, "int", calculus.integral(cursor.items, start))
                node.scripts = self._scripts(limits)
            case _:
                return unread(unknown(item), item)
        if node.kind != "symbol":
            node.items = cursor.items[start : cursor.index]
        return node

    def _sees_operator_name(self, item: Item) -> bool:
        """As in `\\operatorname{tr} A`. Before a bracket, it is a function like any other."""
        if item.text == "E" and item.source.letters and (mean := self.cursor.peek(1)):
            return mean.is_group("[") and has_terms(mean.items) and self.cursor.sees("^", ahead=2)
        if item.kind != "word" or not (item.note == "operator" or item.text in BINDING_WORDS):
            return False
        rest = self.cursor.items[scripts_end(self.cursor.items, self.cursor.index + 1) :]
        if item.text in BINDING_WORDS and self.cursor.sees("_", "-", "+", ahead=1):
            return True  # never a variable, though a sign follows
        applied = bool(rest) and starts_operand(rest[0])
        return applied and (item.text in BINDING_WORDS or not rest[0].is_group("(["))

    def _symbol(self) -> Node:
        cursor, start = self.cursor, self.cursor.index
        name = take_name(cursor)
        scripts = {"_": self.inner(name.item, name.subscript)} if name.subscript else {}
        return Node("symbol", cursor.items[start : cursor.index], [], "", "name", scripts, name)

    def _scripts(self, items: Items) -> dict[str, Node]:
        pairs = zip(items[::2], items[1::2], strict=False)
        return {mark.kind: self.inner(script) for mark, script in pairs if mark.kind in "_^"}

    def _operator(self) -> Node:
        cursor = self.cursor
        items, start = cursor.items, cursor.index - 1
        body, cursor.index = scripts_end(items, start + 1), reach.operator_end(cursor)
        parts = [self.inner(items[start], items[body : cursor.index])] * (body < cursor.index)
        node = Node("operator", [], parts, items[start].text, "call")
        node.scripts = self._scripts(items[start + 1 : body])
        node.bound = frozenset(reach.bound_letters(items[start:]))
        return node

    def _bound(self, item: Item, sign: str, reached: calculus.Reached) -> Node:
        """An integral or a derivative. Only a typed claim can have one."""
        node = self.inner(item, reached.body) if reached.body else value(ONE, item)
        self.cursor.index, error = reached.end, item.unsupported(ADVICE[sign])
        for name in reversed(reached.variables):
            node = Node("calculus", [item], [node, self.inner(item, name)], sign, error=error)
        return node

    def _norm(self, group: Item) -> Node:
        cursor = self.cursor
        if cursor.sees("^") and cursor.sees("_", ahead=2):
            items, at = cursor.items, cursor.index
            items[at : at + 4] = [*items[at + 2 : at + 4], *items[at : at + 2]]
        marks = [cursor.items[cursor.index], cursor.script()] if cursor.sees("_") else []
        if cursor.sees("^") and (raised := cursor.peek(1)) and spell(inside(raised)) == "*":
            marks += [cursor.take(), cursor.take()]
        kind, scripts = "inner" if group.text == "⟨" else "norm", self._scripts(marks)
        return Node(kind, [group, *marks], self.listed(group), "", "fenced", scripts)

    def _group(self, group: Item) -> Node:
        cursor = self.cursor
        counts_a_set = group.text == "|" and is_name(group.items) and "_cal" in group.items[0].text
        if group.text == "|" and len(group.items) == 1 and group.items[0].is_group("‖"):
            raise group.unsupported("three bars may be another norm: give it a name")
        if group.text in "‖⟨" or counts_a_set:
            return self._norm(group)
        if group.text == "{" and is_name(group.items) and cursor.sees("_", "'"):
            cursor.index -= 1
            cursor.items[cursor.index : cursor.index + 1] = group.items
            return self._symbol()
        if group.text in _FENCES:
            return _operation(_FENCES[group.text], self.inner(group, group.items), shape="fenced")
        node = Node("bracket", [group], self.listed(group), shape=_unseen_shape(group))
        node.error = _not_a_number(group)
        if not self._sees_positive_part():
            return node
        cursor.index += 2
        return _operation("max", node, value(ZERO, group))

    def _sees_positive_part(self) -> bool:
        cursor, script = self.cursor, self.cursor.peek(1)
        if not cursor.sees("_", "^") or script is None or spell(inside(script)) != "+":
            return False
        return cursor.sees("_") or script.source.tex or not cursor.peek(2)  # not (x)^+2

    def _fraction(self, command: Item) -> Node:
        if option := self.cursor.bracket("["):
            raise option.error("a fraction takes no option: put its two parts in braces")
        top, bottom = self.cursor.arguments(command, 2)
        if command.text == "frac" and (found := calculus.differentials(top, bottom)):
            reached = calculus.derivative(self.cursor.items, self.cursor.index - 3, *found)
            return self._bound(command, "∂", reached)
        parts = self.inner(top), self.inner(bottom)
        if command.text == "binom":
            return _operation("binomial", *parts, shape="binomial")
        above, below = inside(top), inside(bottom)
        numeric = [item.kind for item in (*above, *below)] == ["number", "number"]
        return _operation("div", *parts, shape="numeric fraction" if numeric else "closed")

    def _root(self, command: Item) -> Node:
        cursor = self.cursor
        degree = cursor.take() if cursor.bracket("[") and cursor.peek(1) else None
        if command.text == "sqrt":
            (argument,) = cursor.arguments(command, 1)
            if argument.kind != "group" and cursor.sees("_", "^"):
                raise argument.error("put what is under the root in braces")
            radicand = self.inner(argument)
        else:
            radicand = self._under_root_sign(command)
        if degree is None:
            return _operation("sqrt", radicand)
        exponent = _operation("div", value(ONE, degree), self.inner(degree, degree.items))
        return _operation("pow", radicand, exponent)

    def _under_root_sign(self, sign: Item) -> Node:
        """A PDF loses the bar that shows how far √ reaches."""
        cursor = self.cursor
        if not cursor.sees("letter", "number", "group"):
            raise sign.source.error(sign.end, "something must follow the root sign")
        first = cursor.items[cursor.index]
        node = self.operand(first)
        if first.kind != "group" and cursor.sees("letter", "number", "group", "function", "^"):
            written, end = first.written(node.last), term_end(cursor.items, cursor.index)
            rest = cursor.items[cursor.index].written(cursor.items[end - 1])
            raise sign.ambiguous(f"√({written} {rest})", f"√({written}) {rest}")
        return Node("row", node.items, [node])

    def _function(self, item: Item) -> Node:
        cursor = self.cursor
        if item.text in ("min", "max") and cursor.sees("_"):
            return replace(self._operator(), shape="series")
        node = self._head(item)
        group = cursor.bracket("([⦃{")
        if group is None:
            _check_braced_letter(item, cursor)
            return node
        cursor.take()
        while group.text == "{" and len(group.items) == 1 and group.items[0].is_group("([⦃"):
            group = group.items[0]
        if error := _mismatch(group):
            raise error
        arguments, _ = split(group.items, lambda part: part.kind == ",")
        if node.text == "sum" and len(arguments) == 4 and all(arguments) and not node.scripts:
            return replace(self._series(*arguments), shape="call")
        node.kind, node.shape, node.parts = "call", "call", self.listed(group)
        if node.text in ("min", "max") and any(p.kind in ("dots", "link") for p in group.items):
            node.kind = "operator"
        single = is_name(group.items) or [part.kind for part in group.items] == ["number"]
        doubtful = item.text == "log" and item.source.tex and not single
        if (doubtful or group.text == "{") and cursor.sees("^"):
            node.shape = "doubtful call"
        return node

    def _head(self, item: Item) -> Node:
        """A function with its scripts, such as `\\log_2^3`."""
        cursor, node = self.cursor, Node("head", [item], text=item.text)
        while cursor.sees("_", "^"):
            mark = cursor.items[cursor.index]
            script = inside(cursor.script())
            if item.text == "log" and spell(script) == "+":
                node.text = "log+"
            elif mark.kind == "_" and (item.text != "log" or "_" in node.scripts):
                raise mark.error(f"`{item.written()}` takes no subscript")
            elif mark.kind == "_":
                node.scripts["_"] = self.inner(mark, script)
            elif "^" in node.scripts or not script:
                raise mark.error("expected one exponent")
            elif spell(script) == "-1" and node.text in INVERSES:
                node.text = INVERSES[node.text]
            elif spell(script) in ("-1", "-"):
                name = item.written()
                raise mark.ambiguous(f"the inverse function of {name}", f"1/{name}")
            elif script[0].is_group("(") and len(script) == 1:
                raise mark.ambiguous("a power", "the function applied several times")
            else:
                node.scripts["^"] = self.inner(mark, script)
        return node

    def _sum(self, command: Item) -> Node:
        cursor = self.cursor
        items, start = cursor.items, cursor.index - 1
        body = scripts_end(items, cursor.index)
        if pair := _two_indices(items[cursor.index : body]):
            items[start:body] = [command, *pair[0], command, *pair[1]]
            return self._sum(command)
        limits = _summation_range(items[cursor.index : body])
        if limits is None:
            return replace(self._operator(), shape="series")
        while cursor.index < body:
            cursor.script()
        if body == len(items):
            raise command.source.error(items[-1].end, "this sum has no term")
        index = limits[0]
        cursor.index = reach.body_end(items, body, {spell(index)})
        reach.check_reach(items, start, cursor.index, {index[0].text})
        signs = [item for item in items[body : cursor.index] if item.kind in ("/", "·", "*")]
        if signs and start and items[start - 1].kind == "/":
            raise signs[0].ambiguous("a part of the sum in the denominator", "a further factor")
        return self._series(items[body : cursor.index], *limits)

    def _series(self, body: Items, index: Items, low: Items, high: Items) -> Node:
        if not is_name(index) or spell(index) in ("e", "pi"):
            raise index[0].error("expected the name of the summation index")
        if spell(high) in ("0", "1") and low[0].kind == "letter":
            raise low[0].unsupported("write these limits in rising order")
        endless = [item.kind for item in high] in (["infinity"], ["+", "infinity"])
        upper = value(make("infinity"), high[0]) if endless else self.inner(high[0], high)
        parts = [self.inner(body[0], body), self.inner(low[0], low), upper]
        return Node("sum", [], parts, shape="series", name=take_name(Cursor(index)))


def expression(items: Items, depth: int = 0, parser: type[Parser] = Parser) -> Node:
    """`items` is not empty. What cannot be parsed becomes an `unread` node, and is not raised."""
    try:
        if depth > MAX_NESTING + 1:
            raise items[0].error(f"a formula may be nested at most {MAX_NESTING} deep")
        if len(items) > 12 * MAX_DEPTH:  # known without the work of reading it
            raise items[12 * MAX_DEPTH].error(TOO_DEEP)
        return parser(items, depth + 1).parse()
    except FormulaError as error:
        return unread(error, items[0])


def _note_neighbours(symbol: Node, after: list[Node]) -> None:
    kinds = [node.kind for node in after]
    exponents = ("script", "number", "symbol") if symbol.first.source.letters else ("number",)
    if kinds[:1] == ["sign"] and after[0].first.text == "^" and kinds[1:] and kinds[1] in exponents:
        symbol.raised, after = after[1], after[2:]
    if after and after[0].first.is_group("(" if symbol.raised else "(["):
        symbol.bracket = after[0]
    elif _may_operate(symbol) and after and after[0].kind not in ("sign", "number"):
        symbol.shape = "before a factor"  # it may be an operator, so this shows no number


def _may_operate(symbol: Node) -> bool:
    """A word, an expectation set as a plain E, the mean P_n, or the increment Δ."""
    front, subscript = symbol.name.front, spell(symbol.name.subscript)
    letter = front == "E" or (front, subscript) in (("P", "n"), ("Delta", ""))
    return symbol.first.kind == "word" or (
        letter and symbol.first.source.letters and not symbol.raised
    )


def _mismatch(group: Item) -> FormulaError | None:
    if group.text + group.close not in ("(]", "[)"):
        return None
    return group.source.error(group.end - 1, "this bracket does not match its opening one")


def _not_a_number(group: Item) -> FormulaError | None:
    """Why this bracket can only hold arguments, if so."""
    if group.text == "⦃" and is_name(group.items):
        name = group.items[0].written(group.items[-1])
        return group.ambiguous(f"({name})", f"{name} - \\lfloor {name} \\rfloor")
    comma = next((item for item in group.items if item.kind == ","), None)
    return _mismatch(group) or (unknown(comma) if comma else None)


def _check_braced_letter(function: Item, cursor: Cursor) -> None:
    """The page shows `\\sin{x}^2` as the sine of a square, which its author may not mean."""
    letter, power = cursor.peek(), cursor.peek(2)
    if letter and power and letter.written().startswith("{") and cursor.sees("^", ahead=1):
        name, x, n = function.written(), letter.written()[1:-1], power.written()
        raise cursor.items[cursor.index + 1].ambiguous(f"({name} {x})^{n}", f"{name}({x}^{n})")


def _unseen_shape(group: Item) -> str:
    """What braces hold together that would fall apart on the page."""
    if group.text != "{" or not group.items or any(item.kind == "infix" for item in group.items):
        return "closed"
    items = pair_bars(group.items)
    if has_terms(items):
        return "unseen sum"
    if items[0].kind in ("+", "-"):
        return "unseen sign"
    if len(items) == 1 or (items[0].text == "frac" and len(items) <= 3):
        return "closed"
    open_call = items[0].kind == "function" and not items[-1].is_group("([")
    return "unseen product" if open_call else "unseen if a product"


def _two_indices(scripts: Items) -> list[list[Item]]:
    """Those of two sums, for `i, j = 1` to n or for `1 <= i < j <= n`."""
    below = scripts[1].items if len(scripts) in (2, 4) and scripts[0].kind == "_" else []
    if len(scripts) == 2 and re.fullmatch(r"\d≤[a-z]<[a-z]≤\w", spell(below)):
        outer, inner = [*below[:2], *below[4:]], below[:5]
        return [[scripts[0], replace(scripts[1], items=x)] for x in (outer, inner)]
    if (
        len(scripts) == 2
        or [x.kind for x in below[:3]] != ["letter", ",", "letter"]
        or spell(below[3:4]) != "="
    ):
        return []
    own = ([below[0], *below[3:]], below[2:])
    return [[scripts[0], replace(scripts[1], items=x), *scripts[2:]] for x in own]


def _summands(items: Items) -> list[list[Item]]:
    return split(items, lambda item: item.kind in ("+", "-"))[0]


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
    elif high is None and form == ["le", "lt"] and all(map(is_name, _summands(sides[2]))):
        less_one = replace(first, kind="-", text="-"), replace(first, kind="number", text="1")
        found = sides[1], sides[0], [*sides[2], *less_one]
    elif high is None and form == ["ge"]:
        found = sides[0], sides[1], [replace(first, kind="infinity", text="∞")]
    elif high is None and form == ["in"] and re.fullmatch(r"\[\w+\]", spell(sides[1])):
        found = sides[0], [replace(first, kind="number", text="1")], sides[1][0].items
    return found if found and is_name(found[0]) else None
