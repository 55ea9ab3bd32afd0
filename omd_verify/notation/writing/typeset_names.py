"""Names as LaTeX and Typst. A name is the user's text, so only known pieces become markup."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from ..names import ACCENTS, GREEK

_PIECE = re.compile(
    r"(?P<script>[_^])(?:\{(?P<braced>(?:[^{}]|\{[^{}]*\})*)\}|(?P<bare>[A-Za-z0-9]+|.))"
    r"|(?P<word>[A-Za-z]+)(?P<numbered>[0-9]*)|(?P<digits>[0-9]+)|(?P<sign>\S)"
)
_LATEX_SIGNS = {
    **{"‖": r"\Vert", "|": r"\vert", "⟨": r"\langle", "⟩": r"\rangle", "∇": r"\nabla"},
    **{"∂": r"\partial", "∞": r"\infty", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "∈": r"\in"},
    **{"∑": r"\sum", "√": r"\surd", "⊤": r"\top", "∼": r"\sim", "·": r"\cdot", "*": r"\ast"},
    **{"{": r"\lbrace", "}": r"\rbrace", "∧": r"\wedge", "∨": r"\vee", "†": r"\dagger"},
    **{"∏": r"\prod", "•": r"\bullet", "±": r"\pm", "∓": r"\mp", "∖": r"\setminus"},
    **{"⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil", "<": r"\lt", ">": r"\gt"},
    **{sign: sign for sign in "+-/=()[],.;:!"},
}


@dataclass
class _Symbol:
    base: str
    primes: str = ""
    below: list[str] = field(default_factory=list)
    above: list[str] = field(default_factory=list)


class _Latex:
    script = "{}{{{}}}"

    def word(self, word: str) -> str:
        if word in GREEK:
            return r"\varepsilon" if word == "epsilon" else f"\\{word}"
        return word if len(word) == 1 else rf"\mathrm{{{word}}}"

    def sign(self, sign: str) -> str:
        return _LATEX_SIGNS.get(sign, "?")

    def accent(self, accent: str, base: str) -> str:
        return f"\\{ACCENTS[accent][0]}{{{base}}}"


class _Typst(_Latex):
    script = "{}({})"

    def word(self, word: str) -> str:
        return GREEK.get(word) or (word if len(word) == 1 else f'class("normal", "{word}")')

    def sign(self, sign: str) -> str:
        return {"-": "-", "*": "ast", "‖": 'class("normal", ‖)'}.get(
            sign
        ) or f"\\u{{{ord(sign):x}}}"

    def accent(self, accent: str, base: str) -> str:
        return f"{ACCENTS[accent][1]}({base})"


def _symbols(name: str, marks: _Latex) -> list[_Symbol]:
    symbols: list[_Symbol] = []
    for piece in _PIECE.finditer(name):
        script = piece["braced"] or piece["bare"] or ""
        if piece["word"]:
            symbols.append(_Symbol(marks.word(piece["word"])))
            symbols[-1].below += filter(None, [piece["numbered"]])
        elif not symbols or not (piece["script"] or piece["sign"] == "'"):
            symbols.append(_Symbol(piece["digits"] or marks.sign(piece[0][0])))
        elif piece["sign"]:
            symbols[-1].primes += "'"
        elif piece["script"] == "_" and piece["bare"] in ACCENTS:
            symbols[-1].base = marks.accent(script, symbols[-1].base)
        elif piece["script"] == "_" and piece["bare"] == "star":
            symbols[-1].above.append(marks.sign("*"))
        elif script.strip():
            scripts = symbols[-1].below if piece["script"] == "_" else symbols[-1].above
            scripts.append(_typeset(script, marks))
    return symbols


def _typeset(name: str, marks: _Latex) -> str:
    def written(symbol: _Symbol) -> str:
        above = marks.script.format("^", " ".join(symbol.above)) if symbol.above else ""
        below = marks.script.format("_", ", ".join(symbol.below)) if symbol.below else ""
        return symbol.base + symbol.primes + above + below

    return " ".join(map(written, _symbols(name, marks))) or marks.sign("?")


@lru_cache(maxsize=1024)
def latex_name(name: str) -> str:
    return _typeset(name, _Latex())


@lru_cache(maxsize=1024)
def typst_name(name: str) -> str:
    return _typeset(name, _Typst())


def takes_script(name: str, script: str) -> bool:
    """Whether `_` or `^` can go straight onto this name, with no brackets around it."""
    symbols = _symbols(name, _Latex()) or [_Symbol("")]
    last = symbols[-1]
    enclosed = len(symbols) == 1 or name[0] in "‖⟨|" or (name[-1] == ")" and name[1:2] in "(_")
    return enclosed and not (last.below if script == "_" else last.above or last.primes)
