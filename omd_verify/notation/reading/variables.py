"""Whether a name is a number, a sequence, a function or something defined."""

import re
from collections.abc import Callable
from itertools import pairwise

from ...kernel.binders import apply
from ...kernel.terms import VECTOR, Term, make, var
from ..names import FACTOR_LETTERS, FUNCTION_LETTERS, GREEK, stem
from . import uninterpreted
from .context import Context, Definition, Scope
from .cursor import Cursor
from .decorations import Name, take_name
from .functions import unknown_function
from .items import Item, Items, has_terms, is_name, letters, split, walk
from .spelling import OFFSET, mentions, spell
from .symbols import FUNCTION_NAMES

Read = Callable[[Items, Scope], Term]

_ORDERS = ("O", "o", "Omega", "omega", "Theta")
_PIECE = re.compile(r"[A-Za-z](?:_[A-Za-z0-9])?")
_BARE_CALL = re.compile(r"(ln|log|exp|sqrt|sin|cos|tan)(\d+|[A-Za-z])")
_WORD = re.compile(r"(?=.*[aeiou])[A-Za-z][a-z]{2,}|(?=.*[AEIOU])[A-Z]{3,}")


class Variables:
    def __init__(self, context: Context, scope: Scope, read: Read) -> None:
        self.context, self.scope, self.read = context, scope, read

    @property
    def bound_letters(self) -> set[str]:
        names = [*self.scope.indices, *self.scope.parameters]
        return {*names, *map(stem, names)}

    def opaque(self, items: Items) -> Term:
        return uninterpreted.variable(
            items, self.context, self.scope, lambda index: self.read(index, self.scope)
        )

    def take(self, cursor: Cursor) -> Term:
        """The name at the cursor, with the bracket after it if that is its argument."""
        name = take_name(cursor)
        self._check_letters(name, cursor)
        definition = self._definition(name)
        if definition and definition.parameters:
            return self._expand(definition, name, cursor)
        group = cursor.bracket("([")
        if group and not definition and not self.scope.value(name.full):
            if group.text == "[" and self._is_entry(name, group):
                varies = letters(cursor.items[name.start + 1 : cursor.index]) & self.bound_letters
                cursor.take()
                if varies:  # w_t[i] under a sum over t
                    return self.opaque(cursor.items[name.start : cursor.index])
                return self._bracketed_entry(name, group)
            if self._is_call(name, group):
                cursor.take()
                if name.full == "Gamma" and group.items:
                    return make("gamma", self.read(group.items, self.scope))
                return self.opaque(cursor.items[name.start : cursor.index])
        if definition:
            return self._expand(definition, name, cursor)
        if name.item.kind == "word" and cursor.sees("letter", "word", "operator", "unknown"):
            word, factor = name.item.written(cursor.previous), cursor.take().written()
            raise name.item.ambiguous(f"{word}({factor})", f"{word} \\cdot {factor}")
        return self._value(name, cursor)

    def _value(self, name: Name, cursor: Cursor) -> Term:
        context, full = self.context, name.full
        if bound := self.scope.value(full):
            return bound
        if name.item.kind == "quoted":
            if any(mentions(full, index) for index in self.scope.indices):
                raise name.item.error("a quoted name cannot depend on an index: write it as a[t]")
            return var(full)
        if full in ("e", "pi"):
            return make(full)
        if "_" in name.item.text and {"bold", "vec"} & set(name.item.text.split("_")):
            raise name.item.unsupported("a vector may stand only inside a norm or an inner product")
        bound_letters = self.bound_letters
        if bound_letters and name.back.startswith("^"):
            items = cursor.items[name.start : cursor.index]
            if letters(items[1:]) & bound_letters:
                return self.opaque(items)
        self._check_raised_label(name)
        if name.subscript:
            varies = letters(name.subscript) & bound_letters
            if varies and not _is_index(name.subscript):
                return self.opaque(cursor.items[name.start : cursor.index])
            if varies or (name.family in context.sequences and _is_index(name.subscript)):
                index = self.read(name.subscript, self.scope)
                return self._entry(name.family, context.count(index))
        if context.sequences and (name.subscript or name.back):
            # x_{1,i} or w^{(1)}, where the same form is summed over elsewhere.
            entry = self.opaque(cursor.items[name.start : cursor.index])
            if entry.op == "apply":
                return entry
        context.factors.add(full)
        if not cursor.bracket("(["):
            context.numbers.add(full)
        return var(full)

    def _check_raised_label(self, name: Name) -> None:
        """`x^{(t-1)}` may well be a power when `x` and `t` are both numbers elsewhere."""
        raised = re.fullmatch(r"\^\{\((.*)\)\}", name.back)
        if raised and self.context.settled():
            base = name.full.removesuffix(name.back)
            if {base, *re.findall("[A-Za-z]+", raised[1])} <= self.context.numbers:
                power, entry = f"the power {base}^{{{raised[1]}}}", f"{base}_{{{raised[1]}}}"
                raise name.item.ambiguous(power, entry)

    def _entry(self, family: str, index: Term) -> Term:
        self.context.sequences.add(family)
        # In eta_t = eta/t, the sequence and the number need two names.
        name = f"{family}_seq" if family in self.context.factors else family
        return apply(var(name, VECTOR), index)

    def _bracketed_entry(self, name: Name, group: Item) -> Term:
        if name.full in self.context.numbers and self.context.settled():
            raise name.item.error(f"`{name.full}` is used both as a number and as a sequence")
        if not group.items or group.close != "]":
            raise group.error("expected an index, as in a[t]")
        return self._entry(name.full, self.read(group.items, self.scope))

    def _is_entry(self, name: Name, group: Item) -> bool:
        if _has_separator(group):
            return False
        if name.front in ("E", "P") and not letters(group.items) <= set("ijkmnst"):
            return False
        if not group.source.letters or name.item.kind == "quoted":
            return True
        indexed = letters(group.items) & set(self.scope.indices) and OFFSET.fullmatch(
            spell(group.items)
        )
        return len(group.items) == 1 or bool(indexed and name.full not in self.context.numbers)

    def _is_call(self, name: Name, group: Item) -> bool:
        """Whether `name(...)` applies a function. Otherwise it is a product."""
        context, full, letter = self.context, name.full, stem(name.front)
        last = context.settled()
        is_number = full in context.numbers or full in ("e", "pi") or _recurs(name, group)
        if letter in _ORDERS and not name.subscript and not is_number and last:
            reason = "big-O notation hides a constant, so it cannot be checked: state the constant"
            raise name.item.unsupported(reason)
        single = is_name(group.items) or [item.kind for item in group.items] == ["number"]
        if not group.items or _has_separator(group) or (single and (not is_number or full == "pi")):
            self._check_function_name(name, last)
            context.functions.add(name.family)
            return True
        known_function = name.family in context.functions or full == "Gamma"
        if is_number:
            if (single or known_function) and full not in ("e", "pi") and last:
                raise self._product_or_call(name, group)
            return False
        self._check_function_name(name, last)
        if known_function or letter in FUNCTION_LETTERS or name.item.kind == "word":
            return True
        if letter in _ORDERS or (name.front in ("E", "P") and group.text == "["):
            return True
        compound = has_terms(group.items) or any(item.text == "frac" for item in group.items)
        if not (letter in FACTOR_LETTERS and compound) and last:
            raise self._product_or_call(name, group)
        return False

    def _check_function_name(self, name: Name, last: bool) -> None:
        letter = stem(name.front)
        if last and name.item.kind == "letter" and len(letter) > 1 and letter not in GREEK:
            raise unknown_function(name.item, letter)

    def _product_or_call(self, name: Name, group: Item) -> Exception:
        written = name.item.source.text[name.item.at : group.at].strip()
        times = " \\cdot " if group.source.tex else "*"
        function = f'the value of a function, "{written}{group.written()}"'
        return group.ambiguous(f"the product {written}{times}{group.written()}", function)

    def _check_letters(self, name: Name, cursor: Cursor) -> None:
        """Refuse a product that looks like a word, and a word that looks like a product."""
        context, item = self.context, name.item
        if item.text == "epsilon" and item.source.tex and "psilon" in item.written():
            context.epsilons.add(item.written())
            if len(context.epsilons) > 1:
                raise item.error(r"both \epsilon and \varepsilon appear: use one, or rename one")
        context.words.setdefault(item.text, set()).add(item.word)
        if item.source.letters:
            word = item.word
            if word and _is_wordlike(word, cursor) and context.settled():
                seen = [context.words.get(letter, set()) - {word} for letter in word]
                if not all(seen):
                    product = " \\cdot ".join(word)
                    raise item.ambiguous(f"the name \\mathrm{{{word}}}", f"the product {product}")
        elif len(full := name.full) > 1 and item.kind == "letter" and item.text not in GREEK:
            call = _BARE_CALL.fullmatch(full)
            if call and context.settled() and (call[2].isdigit() or call[2] in context.factors):
                raise item.ambiguous(f'the variable "{full}"', f"{call[1]}({call[2]})")
            pieces = _PIECE.findall(full)
            if len(set(pieces)) > 1 and "".join(pieces) == full and context.settled():
                known = [piece in context.factors for piece in pieces]
                # Where nothing shows that the notation is plain, one known letter is doubt enough.
                pair = len(pieces) == 2 and (pieces[1] == "e" or not item.source.plain)
                if all(known) or (pair and any(known)):
                    raise item.ambiguous(f'the variable "{full}"', "*".join(pieces))

    def _definition(self, name: Name) -> Definition | None:
        definitions = self.context.definitions
        if not definitions or self.scope.value(name.full):
            return None
        if name.subscript and _is_index(name.subscript) and f"{name.family}_" in definitions:
            return definitions.get(name.full) or definitions[f"{name.family}_"]
        return definitions.get(name.full)

    def _expand(self, definition: Definition, name: Name, cursor: Cursor) -> Term:
        scope = self.scope
        if definition.name in scope.expanding:
            raise name.item.error(f"`{name.full}` is defined in terms of itself")
        self.context.expanded[definition.name] = None
        arguments: list[list[Item]] = []
        if definition.parameters:
            if group := cursor.bracket("("):
                arguments = split(cursor.take().items, lambda item: item.kind == ",")[0]
            if len(arguments) != len(definition.parameters) or not all(arguments):
                expected = f"{name.full}({', '.join(definition.parameters)})"
                raise (group or name.item).error(f"this function is defined as {expected}")
        values = [self.read(argument, scope) for argument in arguments]
        parameters = dict(zip(definition.parameters, values, strict=True))
        inner = Scope(scope.indices, parameters, (*scope.expanding, definition.name))
        if definition.index:
            inner = inner.with_index(definition.index, self.read(name.subscript, scope))
        return self.read(definition.body, inner)


def check_transpose(cursor: Cursor, context: Context) -> None:
    """At `^T`: before another factor, it is a power only if T is a number elsewhere."""
    mark, following = cursor.items[cursor.index], cursor.items[cursor.index + 2]
    vector = following.kind in ("letter", "group") or following.text == "∇"
    if vector and context.settled() and context.words.get("T", set()) <= {"^"}:
        raise mark.ambiguous(r"the transpose ^\top", r"the power ^{T} \cdot")


def _is_index(subscript: Items) -> bool:
    """Whether a subscript is arithmetic, and not a label such as `max` or `i,j`."""
    kinds = {item.kind for item in subscript}
    if not kinds <= {"letter", "number", "+", "-", "'", "group"} or subscript[-1].kind in "+-":
        return False
    named = [item for item in subscript if item.kind == "letter"]
    return all(not item.word and (len(item.text) == 1 or item.text in GREEK) for item in named)


def _is_wordlike(word: str, cursor: Cursor) -> bool:
    if word in GREEK or _WORD.fullmatch(word) or any(name in word for name in FUNCTION_NAMES):
        return True
    group = cursor.bracket("([")
    return group is not None and not has_terms(group.items) and word.isupper()


def _has_separator(group: Item) -> bool:
    bars = sum(item.kind == "bar" for item in group.items)
    marks = any(item.kind in (",", "relation", "link") or item.text == "∇" for item in group.items)
    given = any(item.kind == "unknown" and item.text == "|" for item in group.items)
    return marks or given or bars % 2 == 1


def _recurs(name: Name, group: Item) -> bool:
    """Whether the bracket uses the same letter as a number, as in `h(1-h)`."""
    if name.subscript or name.back:
        return False
    return any(
        item.kind == "letter"
        and item.text == name.front
        and (after is group or not _decorates(after))
        for item, after in pairwise([*walk(group.items), group])
    )


def _decorates(item: Item) -> bool:
    return item.kind in ("_", "'") or item.is_group("(")
