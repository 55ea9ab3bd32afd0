"""Symbols of real papers that the notation lacks, as ones that it has."""

import re
from functools import lru_cache

_STYLE = r"(?:\\(?:script)+style\s*)?"
_SUBSCRIPT = r"_(?:\{[^{}]*\}|\\?\w)"
_RESPELLINGS = {
    rf"\^(\{{)?\\(?:mathsf|mathrm|text\w*)\s*\{{{_STYLE}T\}}(?(1)\}})": r"^\\top ",
    r"(?<=[\w}])\^(?:\+|\{\+\})": r"^{\\mathrm{next}}",
    r"_\{\}": "",
    r"\\(?:boldsymbol|mathbf|bm)\s*\{\s*\\nabla\s*\}": r"\\nabla ",
    r"(?<![\\\w{^])([A-Z](?=[a-z]*[aeiou])[a-z]{2,})(?=[_(])": r"\\mathrm{\1}",
    r"\\gls\{([A-Za-z]+)\}": r"\\mathrm{\1}",
    r"\\(bar|hat|tilde|overline)\{(\\?[A-Za-z]+)(_\w)\}": r"\\\1{\2}\3",
    rf"\\nabla(?={_SUBSCRIPT}\s*(?:[-+,)|^=<>]|\\(?:[|,]|right|rangle|rVert|Vert|[lg]e)|$))": (
        r"\\mathfrak{g}"
    ),
}


@lru_cache(4096)
def respelt(text: str) -> str:
    for pattern, usual in _RESPELLINGS.items():
        text = re.sub(pattern, usual, text)
    return text
