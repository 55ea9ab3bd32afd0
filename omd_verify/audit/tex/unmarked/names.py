"""The symbols of a formula, told from its text alone, since much of a paper cannot be parsed."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ....notation.names import FONT, GREEK
from ....notation.syntax.symbols import ACCENT_COMMANDS
from ....notation.syntax.words.parts import BRACED, DOTS

INDICES = frozenset("ijkt")

_SCRIPT = rf"(?:{BRACED}|\\[A-Za-z]+(?:\s*{BRACED})?|[^\s{{}}])"
_SCRIPTS = rf"(?:\s*[_^]\s*{_SCRIPT}|')*"
_LETTER = rf"\\(?:{'|'.join(GREEK)}|varepsilon|nabla(?=_))(?![A-Za-z])|[A-Z][a-z]{{2,}}|[A-Za-z]"
_WORD = r"\\(?:operatorname|text[a-z]{0,6}|math(?:rm|sf|tt))\*?\s*\{[^{}]*\}"
_ACCENT = rf"(?:{'|'.join(map(re.escape, ACCENT_COMMANDS))})(?![A-Za-z])"
_SYMBOL = re.compile(
    rf"(?:(?P<word>{_WORD})|(?P<accents>(?:{_ACCENT}[\s{{]*)*)(?P<letter>{_LETTER}))"
    rf"(?=(?(accents)\}}*)(?P<scripts>{_SCRIPTS}))|\\(?:begin|end)\{{\w+\}}|\\[A-Za-z]+"
)
NAME = rf"\{{?(?:{_WORD}|{_ACCENT}\s*{_SCRIPT}|{_LETTER}){_SCRIPTS}(?:\}}{_SCRIPTS})?"
_HEAD = re.compile(rf"({NAME})\s*(?:\(((?:{NAME}|\\cdot|\\mid|{DOTS}|[\s,;|])*+)\))?")
NAMES = re.compile(rf"{NAME}(?:\s*,\s*(?:{NAME}|{DOTS}))*")
_BINDER = re.compile(
    r"(?:sum|prod|max|min|sup|inf|lim|bigc[au]p)\}?\s*_\s*"
    rf"(?:\{{\s*(?:\w\s*(?:\\leq?|<)\s*(?=\w\s*(?:\\leq?|<)))?)?({NAMES.pattern})"
)
_WORDS = re.compile(r" (?:is|are) |(?<![\\\w{])(?:[A-Za-z]{3,}|an?|to|on|of|be)(?=[\s,-]|$)")
_A_LETTER = re.compile(r"(?<![A-Za-z\\])[a-z](?![A-Za-z_])")
_VARIED = re.compile(rf"(?:d\}}?|\\partial) ?({_LETTER})")
_KNOWN = re.compile(r"([RNZEP]_bb|[EP]_bold|arg\w+|Var|Cov|Tr|tr|KL|prox|dom|diag|sign)_?")


class Symbols(NamedTuple):
    """A symbol is a letter with its accents. `x*` has a star, and `x_` an index."""

    free: frozenset[str]  # with the letters in indices
    stems: frozenset[str]  # of all of them, bound or not, without fonts
    indices: frozenset[str]


def _symbols(text: str) -> Iterator[tuple[str, str]]:
    """Each with its index."""
    for match in (x for x in _SYMBOL.finditer(text) if x["word"] or x["letter"]):
        accents = [ACCENT_COMMANDS[x] for x in re.findall(_ACCENT, match["accents"] or "")]
        letter = re.sub(r".*\{|[}\\]|var(?=eps)", "", match["word"] or match["letter"])
        scripts = re.findall(rf"[_^]\s*{_SCRIPT}", match["scripts"])
        scripts = [re.sub(r"[\s{}]", "", x) for x in scripts]
        counting = " ".join(x for x in scripts if re.match(r"_|\^(\([^)]*\)|[kt]([-+]1)?)$", x))
        is_starred = {x[1:] for x in scripts} & {"*", "+", r"\star", r"\ast"}
        mark = "*" if is_starred else "_" * bool(counting)
        name = "_".join([letter, *reversed(accents)]) + mark
        if " " not in name and not _KNOWN.fullmatch(name):
            yield name, counting


@lru_cache(maxsize=8192)
def symbols_of(text: str) -> Symbols:
    is_in_words = re.search(r" (is|are|random|minimises)\b|[a-z]-[a-zL]{4}| convex", text)
    found = list(_symbols(text := _WORDS.sub(" ", text) if is_in_words else text))
    bound = {x for names in _BINDER.findall(text) for x in subjects_of(names)}
    indices = frozenset(x for _, index in found for x in _A_LETTER.findall(index)) - bound
    names = frozenset(name for name, _ in found)
    return Symbols(names - bound, frozenset(map(stem_of, names)), indices)


def bound_in(text: str) -> frozenset[str]:
    """By a sum, an extremum, a limit, a derivative or an integral."""
    varied = _VARIED.findall(text * bool(re.search(r"\\int|\\frac\{\W*(d|partial|mathrm)", text)))
    return frozenset(x for names in (*_BINDER.findall(text), *varied) for x in subjects_of(names))


def is_about_a_quantity(text: str) -> bool:
    """As `a < b + 1` is. `e^x < 1 + x` and `2ab < a^2 + b^2` read as claims for all values."""
    free = symbols_of(text).free - {"e", "pi"} - symbols_of(text).indices
    counts = Counter(x for x in _symbols(text) if x[0] in free)
    return len(counts) > 1 and 1 in counts.values()


def stem_of(symbol: str) -> str:
    return FONT.sub("", symbol).rstrip("_") if "_cal" not in symbol else symbol.rstrip("_")


def subjects_of(text: str) -> frozenset[str]:
    """The symbols that a list of names is about, without their indices and arguments."""
    names = NAMES.search(re.sub(rf"\\nabla(?!_)|{DOTS},?|\\cdot|\\[lr]?Vert", "", text))
    heads = (next(_symbols(x), None) for x in re.findall(NAME, names[0] if names else ""))
    return frozenset(head[0] for head in heads if head)


def defined_by(side: str) -> tuple[str, frozenset[str]] | None:
    """If it is a name, a key that its redefinitions share, and its arguments and indices."""
    if not (head := _HEAD.fullmatch(side)) or not subjects_of(side):
        return None
    indices = symbols_of(head[1]).indices & (INDICES | set("nms"))
    key = re.sub(r"[\s{}()]", "", re.sub(r"\\(star|ast)\b", "*", head[1]))
    key = re.sub(rf"(?<=[_^,])[{''.join(indices) or ' '}]([-+]1)?(?![A-Za-z/+])", "•", key)
    arguments = [x for x in re.split(r"[,;|]|\\mid", head[2] or "") if x.strip()]
    letters = {x for argument in arguments for x in subjects_of(argument)}
    # `f(x^*) = 0` is about one value.
    is_at_a_point = any(x[-1] in "*_" for x in letters) and not re.search(DOTS, side)
    return None if is_at_a_point else (key, indices | {x for x in letters if x[-1] not in "*_"})


def is_bound(left: str, right: str) -> bool:
    """Whether two sides only give the range of some names, as in `0 < x` or `x \\in K`."""
    are_names = [bool(NAMES.fullmatch(x)) for x in (left, right)]
    return any(are_names) and len(symbols_of(right if are_names[0] else left).stems) <= 2
