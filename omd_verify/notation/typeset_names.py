"""Names as LaTeX and Typst. A name is the user's text, so only known pieces become markup."""

import re
from functools import lru_cache

from .names import ACCENTS, GREEK, is_plain

_PIECE = re.compile(
    r"(?P<script>[_^])(?:\{(?P<braced>(?:[^{}]|\{[^{}]*\})*)\}|(?P<bare>[A-Za-z0-9]+|.))"
    r"|(?P<word>[A-Za-z]+)|(?P<digits>[0-9]+)|(?P<sign>\S)"
)
_LATEX_ACCENTS = dict(
    zip(
        ACCENTS,
        "hat bar tilde dot check vec underline mathcal boldsymbol mathbb mathfrak".split(),
        strict=True,
    )
)
_TYPST_ACCENTS = dict(
    zip(ACCENTS, "hat macron tilde dot caron arrow underline cal bold bb frak".split(), strict=True)
)
LATEX_SIGNS = {
    **{"‖": r"\Vert", "|": r"\vert", "⟨": r"\langle", "⟩": r"\rangle", "∇": r"\nabla"},
    **{"∂": r"\partial", "∞": r"\infty", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "∈": r"\in"},
    **{"∑": r"\sum", "√": r"\surd", "⊤": r"\top", "∼": r"\sim", "·": r"\cdot", "*": r"\ast"},
    **{"{": r"\lbrace", "}": r"\rbrace", "∧": r"\wedge", "∨": r"\vee", "†": r"\dagger"},
    **{"∩": r"\cap", "∪": r"\cup", "∘": r"\circ", "⊗": r"\otimes", "⊙": r"\odot"},
    **{sign: sign for sign in "+-/=<>()[],.;:!"},
}


class _Latex:
    script = "{}{{{}}}"
    group = "{{{}}}"
    star = r"\ast"

    def word(self, word: str) -> str:
        if word in GREEK:
            return r"\varepsilon" if word == "epsilon" else f"\\{word}"
        return word if len(word) == 1 else rf"\mathrm{{{word}}}"

    def sign(self, sign: str) -> str:
        return LATEX_SIGNS.get(sign, "?")

    def accent(self, accent: str, base: str) -> str:
        return f"\\{_LATEX_ACCENTS[accent]}{{{base}}}"


class _Typst(_Latex):
    script = "{}({})"
    group = "attach({})"
    star = "ast"

    def word(self, word: str) -> str:
        return GREEK.get(word) or (word if len(word) == 1 else f'upright("{word}")')

    def sign(self, sign: str) -> str:
        return f"\\u{{{ord(sign):x}}}" if sign != "-" else "-"

    def accent(self, accent: str, base: str) -> str:
        return f"{_TYPST_ACCENTS[accent]}({base})"


def _typeset(name: str, marks: _Latex) -> str:
    # Each symbol is [base, primes, subscripts, superscripts].
    symbols: list[tuple[list[str], list[str], list[str], list[str]]] = []
    after_letter = False
    for piece in _PIECE.finditer(name):
        script = piece["braced"] or piece["bare"] or ""
        if symbols and (piece["script"] or piece["sign"] == "'"):
            base, primes, below, above = symbols[-1]
            if piece["sign"]:
                primes.append("'")
            elif piece["script"] == "_" and piece["bare"] in ACCENTS:
                base[0] = marks.accent(script, base[0])
            elif piece["script"] == "_" and piece["bare"] == "star":
                above.append(marks.star)
            elif script:
                (below if piece["script"] == "_" else above).append(_typeset(script, marks))
        elif piece["digits"] and after_letter and name[piece.start() - 1].isalpha():
            symbols[-1][2].append(piece["digits"])
        elif piece["word"]:
            symbols.append(([marks.word(piece["word"])], [], [], []))
        else:
            symbols.append(([piece["digits"] or marks.sign(piece[0][0])], [], [], []))
        after_letter = bool(piece["word"])
    return " ".join(
        "".join(base + primes)
        + (marks.script.format("_", ", ".join(below)) if below else "")
        + (marks.script.format("^", " ".join(above)) if above else "")
        for base, primes, below, above in symbols
    )


@lru_cache(maxsize=1024)
def latex_name(name: str) -> str:
    return _typeset(name, _Latex())


@lru_cache(maxsize=1024)
def typst_name(name: str) -> str:
    return _typeset(name, _Typst())


def has_script(name: str, script: str) -> bool:
    """Whether a further `_` or `^` on this name would be a second one."""
    tail = latex_name(name) if is_plain(name) else latex_name(name).rpartition(" )")[2]
    return script in tail or (script == "^" and tail.endswith("'"))
