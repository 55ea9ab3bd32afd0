"""The words for matrices."""

from .parts import BRACED, IN, IS, NAME, Words

_SEMI = r"[\s-]*semi[\s-]*definite"
_ADJECTIVES = {
    "semidefinite": rf"positive{_SEMI} | non-?negative[\s-]+definite | p\.?s\.?d\.?",
    "definite": r"(?:strictly\s+)?positive[\s-]+definite | (?-i:S?PD)",
    "negative semidefinite": rf"negative{_SEMI}",
    "negative definite": r"negative[\s-]+definite",
    "skew": r"(?:skew|anti)[\s-]*symmetric",
    "symmetric": r"(?:real\s+)?symmetric(?!\s+(?:random|about|around))",
    "invertible": r"invertible | non-?singular",
    "idempotent": r"idempotent",
    "projector": r"(?:orthogonal\s+)(?:projector|projection(?=\s+matri|\s*$))",
    "orthogonal": r"orthogonal",
    "square": r"(?:real\s+)?square\s+matri(?:x|ces)",
    "matrix": r"(?:real\s+)?matri(?:x|ces)",
}
_SQUARE = rf"(?:\\mathbb\s*\{{?\s*R\}}?|\\R|R|ℝ)\s*\^\s*(?=[{{(][^{{}}]*(?:\\times|×))(?:{BRACED})"
_NAMES = rf"(?P<x>{NAME}(?:\s*,\s*{NAME})*)"
_CAPITALS = r"(?=(?:\\[a-z]+\s*\{?)*\\?(?-i:[A-Z]))" + _NAMES
_CONE = rf"{_CAPITALS}{IN}(?:\\math(?:bb|bf|cal)\s*\{{?\s*S\}}?|(?-i:S))"
_SIZE = r"\^\{?(?P<d>\w)\}?"
# With no plus sign, S^d may be a sphere: so not for a letter that is usual for a random vector.
_ORDERS = {r"_\{\+\+\}": r"\\succ 0", r"_(?:\+|\{\+\})": r"\\succeq 0", "": "symmetric"}
_TERMS = r"(?-i:\\[a-z]+(?![a-z])|[a-z](?![a-z]{2})|[^a-z,;=<>])+?"  # with no word among them
_OF_A_FORMULA = {"invertible": r"\\det(\g<x>) \\ne 0", "definite": r"\g<x> \\succ 0"}
_OF_A_FORMULA |= {"semidefinite": r"\g<x> \\succeq 0"}

WORDS = Words(
    sign=r"""\\(?:succ|prec) | [⪰⪯≽≼≻≺] | (?<![a-z])(?:tr|trace|det|logdet)(?![a-z]) | matri[xc]
        | \^\s*[{(][^{}]{1,12}(?:\\times|×) | S\}?(?:\^\{?\w\}?_|_\{?\+) | (?-i:S)\}\^\{?\w\}?(?!.)
        | symmetric | definite | \b(?:psd|s?pd)\b | invertible | singular | idempotent | projector
        | (?-i:[A-Z])\}?\s+(?:is\s+)?orthogonal
        | (?:lambda|sigma|[λσ])\s*_\W*(?:[a-z]+\W+)?m(?:ax|in)
        | \\top\}?\s*(?:$|[-+=)/{\n]|\\(?:\||right|r?Vert|big)) | I_\{?[dn]""",
    keywords=r"""(?<![\\\w])(?:(?:skew|anti)?symmetric|(?:semi)?definite|p\.?s\.?d|(?-i:S?PD)
        |invertible|non-?singular|idempotent|projector|identity|(?:orthogonal|square)\s+matri(?:x|ces))\b""",
    adjectives=_ADJECTIVES,
    phrases={"identity": rf"(?P<subject>{NAME}){IS}the\s+identity(?:\s+matrix)?"},
    paraphrases={
        rf"{_NAMES}{IN}(?P<R>{_SQUARE})\s+(?P<words>(?!for\b|and\s+\S{{1,3}}\s)[a-z][a-z\s,-]+)": (
            r"\g<x> \\in \g<R>; \g<x> \g<words>"
        ),
        rf"{_CAPITALS}{IS}orthogonal": r"\g<x> is an orthogonal matrix",
        **{
            rf"(?P<x>{_TERMS}[-+]{_TERMS}){IS}(?:{_ADJECTIVES[name]})": meaning
            for name, meaning in _OF_A_FORMULA.items()
        },
        **{
            ("" if cone else "(?![UVXYZ])")
            + _CONE
            + form: rf"\g<x> \\in \\mathbb{{R}}^{{\g<d> \\times \g<d>}}; \g<x> {meaning}"
            for cone, meaning in _ORDERS.items()
            for form in (_SIZE + cone, cone + _SIZE)
        },
    },
)
