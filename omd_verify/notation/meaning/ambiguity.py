"""Refusing a symbol that has two readings. Each message names the declaration that settles it."""

import re

from ..names import GREEK, stem
from ..syntax.expressions import suggestion
from ..syntax.items import Item, has_terms, inside, letters
from ..syntax.source import FormulaError
from ..syntax.spelling import spell
from ..syntax.symbols import FUNCTION_NAMES
from ..syntax.tree import Node
from .constants import CONSTANTS
from .sorts import ORDERS, Sorts, is_doubtful

_PIECE = re.compile(r"[A-Za-z](?:_[A-Za-z0-9])?")
_BARE_CALL = re.compile(r"(ln|log|exp|sqrt|sin|cos|tan)(\d+|[A-Za-z])")
_OF_A_NUMBER = {"real", "in an interval", "number"}
_WORD = re.compile(r"(?=.*[aeiou])[A-Za-z][a-z]{2,}|(?=.*[AEIOU])[A-Z]{3,}")


def _either(place: Item, readings: str, *declarations: str) -> FormulaError:
    fix = " or ".join(f"`{declaration}`" for declaration in declarations)
    return place.error(f"this is ambiguous: it may mean {readings}. Add the condition {fix}")


def _written(symbol: Node) -> str:
    return symbol.first.written(symbol.last)


def is_call(symbol: Node, sorts: Sorts) -> bool:
    """Whether the bracket after a symbol is its argument. Otherwise it is a factor."""
    assert symbol.bracket
    name, group, found = symbol.name, symbol.bracket.first, sorts.is_call(symbol)
    letter, number = stem(name.front), sorts.is_number(symbol)
    if sorts.is_a(symbol, "function", "number"):
        return bool(found)
    if letter in ORDERS and not name.subscript and not number:
        reason = "big-O notation hides a constant, so it cannot be checked: state the constant"
        raise name.item.unsupported(reason)
    if (
        (found or not number)
        and name.item.kind == "letter"
        and len(letter) > 1
        and letter not in GREEK
    ):
        advice = (
            suggestion(letter, list(FUNCTION_NAMES)) or f". For a product, write {letter}*(...)"
        )
        raise name.item.error(f"unknown function `{letter}`{advice}")
    if found is None:
        head = name.item.source.text[name.item.at : group.at].strip()
        times = " \\cdot " if group.source.tex else "*"
        product = f"the product {head}{times}{group.written()}"
        readings = f'{product} or the value of a function, "{head}{group.written()}"'
        raise _either(
            group, readings, *(f"{_written(symbol)} is a {s}" for s in ("number", "function"))
        )
    return found


def check_function(item: Item, sorts: Sorts) -> None:
    """Beside a number a, `asin(x)` may be a product."""
    word = item.written()
    if word[:4] in ("asin", "acos") and "a" in sorts.factors and not item.source.plain:
        raise item.ambiguous(f"arc{word[1:]}", f"a*{word[1:]}")


def check_number(symbol: Node, following: Node | None, sorts: Sorts) -> None:
    """Refuse a symbol that stands where a number should, and may be something else."""
    name, item, written = symbol.name, symbol.first, _written(symbol)
    if item.kind == "quoted":
        return
    if {"bold", "vec"} & set(item.text.split("_")[1:]) and not sorts.is_a(symbol, "number"):
        raise item.unsupported("a vector may stand only inside a norm or an inner product")
    # A declared vector's subscript may be a coordinate, or may number more vectors.
    for sort in (
        () if sorts.declared[name.full] & _OF_A_NUMBER else ("vector", "matrix", "function")
    ):
        if sorts.is_a(symbol, sort):
            raise item.unsupported(f"`{written}` is declared a {sort}, and stands as a number here")
    if sorts.is_a(symbol, "member"):
        reason = "expected an interval, \\mathbb{R}, \\mathbb{N}, \\mathbb{Z} or \\{1, \\dots, n\\}"
        raise item.error(f"`{written}` is a number here, so its set must be known: {reason}")
    check_reading(symbol, following, sorts)


def check_reading(symbol: Node, following: Node | None, sorts: Sorts) -> None:
    """Refuse a symbol that may be an operator or a constant, or whose superscript is in doubt."""
    name, item, written = symbol.name, symbol.first, _written(symbol)
    real = sorts.declared[name.full] & _OF_A_NUMBER
    if following and not sorts.is_a(symbol, "number"):
        operand = following.first.kind in ("letter", "word", "operator", "unknown")
        operand &= item.kind == "word"
        if operand or (symbol.shape == "before a factor" and name.full not in sorts.numbers):
            factor = following.first.written()
            readings = f"{written}({factor}) or {written} \\cdot {factor}"
            raise _either(item, readings, f"{written} is a number")
    if following and following.shape == "transpose or power" and sorts.words["T"] <= {"^"}:
        return  # the sign is refused
    if name.full in CONSTANTS:
        _check_constant(symbol, sorts)
    elif symbol.raised and is_doubtful(symbol.raised) and not sorts.is_a(symbol, "powers"):
        policy = spell(inside(symbol.raised.first)) == "pi" and (
            item.text[0].isupper() or item.text in GREEK
        )
        if (policy and not real) or name.family not in sorts.alone:
            family = item.written()
            choices = (f"superscripts of {family} are {s}" for s in ("powers", "indices", "labels"))
            raise _either(symbol.raised.first, "a power, an index or a label", *choices)
    # x^{(t-1)} may well be a power when x and t are both numbers elsewhere.
    raised = re.fullmatch(r"\^\{\((.*)\)\}", name.back)
    if raised and not (sorts.is_a(symbol, "indices", "labels") or sorts.is_bracketed_power(symbol)):
        base = name.full.removesuffix(name.back)
        power = sorts.declared[name.front] & {"powers"}
        if power or {base, *re.findall("[A-Za-z]+", raised[1])} <= sorts.numbers:
            raise item.ambiguous(f"the power {base}^{{{raised[1]}}}", f"{base}_{{{raised[1]}}}")


def _check_constant(symbol: Node, sorts: Sorts) -> None:
    full, item = symbol.name.full, symbol.first
    if sorts.is_a(symbol, "number", "constant"):
        return
    exponential = full == "e" and symbol.raised is not None and bool(letters(symbol.raised.items))
    after_a_digit = item.source.text[: item.at].rstrip()[-1:].isdigit()
    usual = exponential or (full == "pi" and after_a_digit)
    if exponential if full in sorts.shadowed else full in sorts.doubtful and not usual:
        choices = (f"{item.written()} is a {sort}" for sort in ("constant", "variable"))
        raise _either(item, "the constant or a variable", *choices)


def check_letters(symbol: Node, sorts: Sorts) -> None:
    """Refuse a product that looks like a word, and a word that looks like a product."""
    item, full = symbol.first, symbol.name.full
    if item.text == "epsilon" and len(sorts.epsilons) > 1:
        raise item.error(r"both \epsilon and \varepsilon appear: use one, or rename one")
    if item.source.letters:
        word = item.word
        if word and _is_wordlike(word, symbol) and not all(sorts.words[x] - {word} for x in word):
            product = " \\cdot ".join(word)
            raise item.ambiguous(f"the name \\mathrm{{{word}}}", f"the product {product}")
    elif len(full) > 1 and item.kind == "letter" and item.text not in GREEK:
        call = _BARE_CALL.fullmatch(full)
        if call and (call[2].isdigit() or call[2] in sorts.factors):
            raise item.ambiguous(f'the variable "{full}"', f"{call[1]}({call[2]})")
        pieces = _PIECE.findall(full)
        if len(set(pieces)) > 1 and "".join(pieces) == full:
            known = [x in sorts.factors or "matrix" in sorts.declared[x] for x in pieces]
            # Where nothing shows that the notation is plain, one known letter is doubt enough.
            pair = len(pieces) == 2 and (pieces[1] == "e" or not item.source.plain)
            if all(known) or (pair and any(known)):
                raise item.ambiguous(f'the variable "{full}"', "*".join(pieces))


def _is_wordlike(word: str, symbol: Node) -> bool:
    if word in GREEK or _WORD.fullmatch(word) or any(name in word for name in FUNCTION_NAMES):
        return True
    applied = symbol.bracket and not symbol.raised and not has_terms(symbol.bracket.first.items)
    return bool(applied) and word.isupper()
