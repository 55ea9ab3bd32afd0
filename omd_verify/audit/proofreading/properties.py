"""What a premise in words says at any two points. A skeleton takes each row of this on trust."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...notation.meaning.skeleton.claims import Stated

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_STYLE = r"\\(?:math[a-z]+|boldsymbol|bar|(?:wide)?(?:hat|tilde))\s*"
_LETTER = rf"(?:{_STYLE})?(?:[A-Za-z]|\\[A-Za-z]+|{_BRACED})"
_NAME = rf"{_LETTER}(?:\s*[_^](?:{_BRACED}|\\[a-z]+|[\w*]))*"
_PARTS = {
    "f": rf"(?P<f>{_NAME})",
    "c": r"(?!C\^|\\ell|[a-z]{3})(?P<c>[^ ,]+(?: [A-Za-z])?)-",
    "x": rf"(?P<x>{_NAME})",
    "K": rf"(?P<K>{_NAME})",
}
_GAP = r"<f>(<v>) - <f>(<u>) - \langle \nabla <f>(<u>), <v> - <u> \rangle"
_SQUARE = r"\frac{<c>}{2} \|<v> - <u>\|^2"
_SMOOTH = (
    rf"{_GAP} \le {_SQUARE}",
    r"\|\nabla <f>(<u>) - \nabla <f>(<v>)\|<dual> \le (<c>) \cdot \|<u> - <v>\|",
    r"<c> \ge 0",
)
_LEAST = (r"<f>(<x>) \le <f>(<u>) if <u> \in <K>", r"<x> \in <K>")
_IDLE = re.compile(r" on \\mathbb\s*\{?R\}?\^\{?\w\}?$| with respect to \\\|\\cdot\\\|$")
# What follows `if` is a condition on the points.
_CONSEQUENCES = {
    "<f> is convex": (rf"{_GAP} \ge 0",),
    "<f> is concave": (rf"{_GAP} \le 0",),
    "<f> is <c>strongly[ -]convex": (rf"{_GAP} \ge {_SQUARE}", r"<c> \ge 0"),
    "<f> is <c>(?:strongly |Lipschitz )?smooth": _SMOOTH,
    r"\\nabla\s*<f> is <c>Lipschitz(?: continuous)?": _SMOOTH,
    r"(?!\\nabla)<f> is <c>Lipschitz(?: continuous)?": (
        r"|<f>(<u>) - <f>(<v>)| \le (<c>) \cdot \|<u> - <v>\|",
        r"\|\nabla <f>(<u>)\|<dual> \le <c>",
        r"<c> \ge 0",
    ),
    "<x> minimises <f>": (r"<f>(<x>) \le <f>(<u>)",),
    "<x> minimises <f> on <K>": _LEAST,
    r"<x>\s*\\in\s*\\arg\\min_\{(?P<y>\w)\s*\\in\s*<K>\}\s*<f>\((?P=y)\)": _LEAST,
    r"<x>\s*\\in\s*\\partial\s*<f>\s*\((?P<at>[^()]*(?:\([^()]*\)[^()]*)*)\)": (
        r"<f>(<u>) \ge <f>(<at>) + \langle <x>, <u> - (<at>) \rangle",
    ),
    r"<f>\s*=\s*<x>\s*\+\s*<K>": (
        r"<f>(<u>) = <x>(<u>) + <K>(<u>)",
        r"\nabla <f>(<u>) = \nabla <x>(<u>) + \nabla <K>(<u>)",
    ),
}
_PROJECTED = (
    r"\|<P>(<u>) - <v>\|_2^2 + \|<P>(<u>) - <u>\|_2^2 \le \|<u> - <v>\|_2^2 if <v> \in <K>",
    r"<P>(<u>) \in <K>",
)
_A_DISTANCE = re.compile(r"(?:\||Vert)\s*(?:[_^]\{?2\}?)*\s*$")
_POINTS = {"u": r"\mathfrak{u}", "v": r"\mathfrak{v}"}
_PATTERNS = {
    re.compile(re.sub(r"(?<!P)<(\w)>", lambda x: _PARTS[x[1]], key)): formulas
    for key, formulas in _CONSEQUENCES.items()
}


@lru_cache(4096)
def implied(
    premise: Stated, is_euclidean: bool, projections: tuple[str, ...], convex: frozenset[str]
) -> list[Stated]:
    found = []
    for text in _apart(premise.text):
        rows = [(y.groupdict(), x) for key, x in _PATTERNS.items() if (y := key.fullmatch(text))]
        rows = [x for x in rows if "at" not in x[0] or _bare(x[0]["f"]) in convex]
        if is_euclidean and (name := text.removesuffix(" is convex")) != text:
            onto = (x for x in projections if _bare(x.partition("_")[2]) == _bare(name))
            rows += [({"P": x, "K": name}, _PROJECTED) for x in onto]
        for parts, formulas in rows:
            parts |= _POINTS | {"dual": "" if is_euclidean else "_*"}
            for formula in formulas:
                own, *provided = (_filled(x, parts) for x in formula.split(" if "))
                general = premise.general | {"u_frak", "v_frak"}
                found.append(Stated(own, general, (*premise.provided, *provided), True))
    return found


def convex_in(texts: Sequence[str]) -> frozenset[str]:
    """Only of these functions is a subgradient known to lie below."""
    said = (
        re.fullmatch(r"(.*) is (?:\S+strongly[ -])?convex", y) for x in texts for y in _apart(x)
    )
    return frozenset(_bare(x[1]) for x in said if x)


def projections_in(texts: Sequence[str]) -> tuple[str, ...]:
    """The symbols that look like one, unless they are defined by another distance."""
    head = r"(?:\\Pi|\\pi|\\(?:operatorname|mathrm|text)\s*\{[Pp]roj\})"
    found = {y for x in texts for y in re.findall(rf"{head}_(?:{_BRACED}|\\[A-Za-z]+|\w)", x)}
    if any(re.search(r"Bregman|KL|generali[sz]ed|weighted|oblique", x) for x in texts):
        return ()
    odd = [x for x in texts if "arg" in x and not _A_DISTANCE.search(x)]
    return tuple(sorted(x for x in found if not any(y.startswith(x) for y in odd)))


def _filled(formula: str, parts: dict[str, str]) -> str:
    return re.sub(
        r"<(\w+)>", lambda x: f" {parts[x[1]]}".removeprefix(" " * (x[1] == "dual")), formula
    )


def _bare(name: str) -> str:
    return re.sub(r"[\s{}]", "", name)


def _apart(text: str) -> Iterator[str]:
    """`f, g is convex and L-smooth` says four things. Nothing may qualify them."""
    subjects, verb, said = _IDLE.sub("", text.strip()).partition(" is ")
    if not verb:
        yield subjects
    elif not re.search(r"\b(?:on|over|in|with|w\.?r\.?t|at|for|or)\b", said):
        names = re.split(r",\s*(?![^{(]*[})])", subjects)
        yield from (f"{x} is {y}" for x in names for y in re.split(r",? and |, ", said))
