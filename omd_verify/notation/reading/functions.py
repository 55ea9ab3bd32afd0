"""Named functions, with the scripts that they may carry."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import reduce

from ...kernel.terms import ONE, Term, make, num
from .items import Item
from .source import FormulaError
from .symbols import ADVICE, FUNCTION_NAMES, RECIPROCALS, SIGNS, TWO_ARGUMENTS


@dataclass
class Head:
    """A function before its arguments, such as `\\log_2^3`."""

    item: Item
    name: str
    base: Term | None = None
    power: Term | None = None
    positive_part: bool = False  # log^+ x, which is 0 for x <= 1

    def applied(self, args: list[Term]) -> Term:
        value = self._value(args)
        return make("pow", value, self.power) if self.power else value

    def _value(self, args: list[Term]) -> Term:
        name = self.name
        if name in ("min", "max"):
            if len(args) < 2:
                raise self.item.error(f"`{name}` takes two or more arguments, in brackets")
            return reduce(lambda rest, first: make(name, first, rest), reversed(args))
        if name == "sum":
            raise self.item.error("write a sum as sum(term, t, from, to)")
        if len(args) != 1 + (name in TWO_ARGUMENTS):
            count = "two arguments" if name in TWO_ARGUMENTS else "one argument"
            raise self.item.error(f"`{self.item.written()}` takes {count}")
        if name in RECIPROCALS:
            x = args[0]
            return (
                make("cos", x) / make("sin", x)
                if name == "cot"
                else ONE / make(RECIPROCALS[name], x)
            )
        if self.positive_part:
            args = [make("max", args[0], ONE)]
        base = num(int(name[3:])) if name in ("log2", "log10") else self.base
        return make("log", *args) / make("log", base) if base else make(name, *args)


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
    return item.error(f"cannot read `{written}`{_suggestion(written, commands)}")


def unknown_function(item: Item, name: str) -> FormulaError:
    advice = _suggestion(name, list(FUNCTION_NAMES)) or f". For a product, write {name}*(...)"
    return item.error(f"unknown function `{name}`{advice}")


def _suggestion(word: str, known: list[str]) -> str:
    jumbled = [name for name in known if sorted(name) == sorted(word)]
    close = jumbled or get_close_matches(word, known, n=1, cutoff=0.65)
    return f". Did you mean `{close[0]}`?" if close else ""
