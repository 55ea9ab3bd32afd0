"""What the prose says of a symbol, as declarations that a comment could have."""

import re
from contextlib import suppress

from ....notation.syntax.properties import take_properties
from ....notation.syntax.source import FormulaError, sources
from ....notation.syntax.words.parts import LISTED
from .words import phrases

ANY_NORM = r"\|\cdot\| is any norm"

_M = r"\$([^$]+)\$"
_GRADED = r"(strongly[ -](?:convex|concave)|(?:Lipschitz[ -]|strongly[ -])?smooth|Lipschitz)"
_GRADED += r"(?:[ -]continuous)?(?: functions?)?"
_CONSTANT = r",? with (?:a |the )?(?:\w+ )?(?:constant|parameter|modulus) \$([^$>]+)[^$]*\$"
_NORM = r"(?: (?:with respect to|w\.r\.t\.?|in|under) (?:the |a |some )?(?:norm )?"
_NORM += r"(\$[^$]*\\cdot[^$]*\$|\$\\ell_[^$]+\$[ -]norm))?"
_GRADIENT = r"(?:Lipschitz(?:[ -]continuous)? gradients?|gradient[ -]Lipschitz)"
_ON = rf"(?: (?:on|over) (?:[a-z]+ ){{0,3}}{_M})?"
_LEAST = r"(?:minimi[sz](?:es|ers? of|ing)|(?:optimi[sz]er|minimum point) of)"
# What follows is about something else, as in `a matrix with positive entries`.
_ANOTHER = r"(?<!sequence )(?<!family )(?<!pair )\b(?:of|with|between|whose|from|at)\b"
# Each with what it declares of the subject, `@`. `@+` is its next entry.
_STOCK = {
    r"^\$([^$=<>]+)\$$": r"@ = \1",
    rf"{_M}[ -]{_GRADIENT}": r"@ is \1-smooth",
    rf"{_GRADIENT}{_CONSTANT}": r"@ is \1-smooth",
    rf"{_M}[ -]*{_GRADED}{_NORM}{_ON}": r"@ is \1-\2 with respect to \3 on \4",
    rf"{_GRADED}{_CONSTANT}{_NORM}": r"@ is \2-\1 with respect to \3",
    rf"(?:global )?{_LEAST} (?:the function )?{_M}{_ON}": r"@ minimises \1 on \2",
    r"attains its minimum at (?:\w+ ){0,2}\$([^$]+?) ?(?:\\in\b[^$]*)?\$": r"\1 minimises @",
    rf"^(?:bounded above by|at most) (?:a constant )?{_M}$": r"@ \\le \1",
    rf"^(?:bounded below by|at least) (?:a constant )?{_M}$": r"@ \\ge \1",
    rf"upper bound (?:on|for|of) (?:[a-z]+ ){{0,2}}{_M}": r"\1 \\le @",
    rf"subgradients? of {_M} at {_M}": r"@ \\in \\partial \1(\2)",
    r"(?:symmetric,? )?(?:and )?positive[ -]definite": r"@ \\succ 0",
    r"(?:symmetric,? )?(?:and )?(?:positive[ -]semi-?definite|PSD)": r"@ \\succeq 0",
    r"positive integers?|natural numbers?": r"@ \\in \\mathbb{Z}; @ \\ge 1",
    r"(?:sample|batch) size|horizon": r"@ \\in \\mathbb{Z}; @ \\ge 1",
    r"non-?negative|number(?= of)|radius|diameter|Lipschitz constant": r"@ \\ge 0",
    r"(?:strictly )?positive|step[ -]?sizes?|learning rates?": "@ > 0",
    rf"following (?:an?|the) {_M} distribution": r"@ \\sim \1",
    r"non-?increasing|decreasing": r"@+ \\le @",
    r"non-?decreasing|increasing": r"@+ \\ge @",
    r"integers?": r"@ \\in \\mathbb{Z}",
    r"probability vectors?": "@ is a probability vector",
    rf"(convex|concave)(?: functions?| sets?)?{_ON}": r"@ is \1 on \2",
    r"(?:twice )?(?:continuously )?(differentiable)": r"@ is \1",
    r"(compact|bounded(?=.*\bset)|closed(?=.*\bset)|symmetric|non-?expansive)": r"@ is \1",
    r"random(?: variables?)?": "@ random",
    rf"(?:vectors?|points?|elements?|numbers?|(?:taking )?values) in {_M}": r"@ \\in \1",
    r"vectors?": "@ is a vector",
    r"complex": r"@ \\in \\mathbb{C}",
    r"^(?:two |any |finite |arbitrary )*(?:sub)?sets": "@ are sets",
    r"\$(\w ?\\times \w)\$ matri(?:x|ces)": r"@ \\in \\mathbb{R}^{\1}",
    r"matri(?:x|ces)|^(?:the )?Hessian": "@ is a matrix",
}
_IDLE = phrases(
    r"""\b(an?|the|any|some|all|each|every|and|both|also|be|is|are|has|have|that|which|of|our|two|by
    |given|fixed|arbitrary|real|valued|functions?|numbers?|points?|constants?|parameters?|(sub)?sets?
    |scalars?|sequences?|step[ -]?sizes?|learning rates?|proper|closed|initial|starting|loss(es)?|as
    |objective|cost|domain|dimension|horizon|iterations?|rounds?|steps?|time|index|indices|non-?empty
    |variables?|lower[ -]semi-?continuous|now|here|above|below|follow(s|ing)|with|regulari[sz]er
    |one|constraint|feasible|absolute|universal|radius|sum|value|quantity|term|iterates?|adaptive
    |tuning|known|different|new|corresponding|norm|define|quantities|element|item|pair|arm|player
    |vertex|policy|chosen|unique|general|ground|decision|at time|guess|realization|model)\b|\W"""
)
_EUCLIDEAN = phrases(r"(Euclidean|standard|usual|(ell|l)_?\{?2\}?\$?)[ -]norm")
_STRONG = "minimises|convex|concave|smooth|Lipschitz|partial"
_WEAKENS = phrases(
    r"""\b(local|approx|inexact|relative|restrict|weak|star|geodesic|coordinate|block|sided|piecewise
    |expectation|average|respect|w\.r\.t|along|near|around|outside|first|second|separate|on\b|over\b)"""
)
_DENIAL = phrases(
    r"\b(not|non(?!-?(neg|emp|exp|[id]\w+ing))\w*|neither|or|quasi|log|locally|almost)\b"
)


def declared(subject: str, description: str) -> tuple[tuple[str, ...], bool]:
    """The declarations that it amounts to, and whether they are all that it says."""
    is_bare = re.search(r"cdot[^_]*(_\W*(\*|star|ast)\W*)?$", subject)
    if is_bare and re.search(r"(?<!spectral )(?<!operator )(?<!Frobenius )norm|dual", description):
        is_euclidean = _EUCLIDEAN.search(description) and not _DENIAL.search(description)
        return (r"\|\cdot\| is the Euclidean norm" if is_euclidean else ANY_NORM,), True
    if _DENIAL.search(re.sub(_M, "", description)):
        return (), False
    if re.search("conv|conc|smooth|Lipschitz|function|differentiable", description):
        subject = re.sub(r"\([a-z]\)$", "", subject)
    each = re.sub(LISTED, r"\g<family>_i", subject)
    following = re.sub(r"_\{?([ijkt])\}?$", r"_{\1+1}", each)
    found, rest = list[str](), description
    for pattern, declaration in _STOCK.items():
        match = re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", rest, re.IGNORECASE)
        is_own = match and ("gradient" in pattern or not re.search(_ANOTHER, rest[: match.start()]))
        if match and is_own and ("@+" not in declaration or following != each):
            text = match.expand(declaration.replace("; ", "\n"))
            text = text.replace("@+", following).replace("$", "")
            text = re.sub(r" with respect to (?= on |$)| on $", "", text)
            found += text.replace("@", each if "@+" in declaration else subject).split("\n")
            rest = rest.replace(match[0], " § " if re.search(_STRONG, text) else " ¶ ", 1)
    if not _IDLE.sub("", re.sub(_M, "formula", rest)):
        return (*found,), True
    with suppress(FormulaError):  # the notation may read the whole phrase
        text = f"{subject} is {description.replace('$', '')}"
        said, left = take_properties(sources(["", text], from_tex=True)[1])
        if (said and not left) or (left and not said and left.text != text):
            return (text,), True
    beside = " ".join(re.findall(r"\S+(?= +§)|(?<=§) +\S+", rest))  # as in `convex combination`
    weakened = _STRONG if _WEAKENS.search(rest) or _IDLE.sub("", beside) else "minimises"
    return (*(x for x in found if not re.search(weakened, x)),), False
