"""The words for random variables and events.

A declaration is a list of names and then some of `SAID`. In each of those, a group is one of its
parameters.
"""

import re

from .parts import BRACED, DOTS, LINE, MODULUS, NAME, SPACE, Words

_ROUND = r"(?:[^()]|\((?:[^()]|\([^()]*\))*\))"
_VALUE = rf"({MODULUS})(?:\s*>\s*0(?![\w.]))?(?=[\s,]|$)"


def _called(*names: str) -> str:
    """A law's name, in any font."""
    either = "|".join(names)
    return rf"(?:(?:\\(?:math\w+|operatorname)\s*)?\{{\s*(?:{either})\s*\}}|\\?(?:{either}))\s*"


_NORMAL = _called("Normal", "Gaussian", "N")
_UNIFORM = _called("Uniform", "Unif", "U") + r"(?:on\s+|over\s+)?"
_SIGNS = r"\(?\s*\\?\{\s*(?:-\s*1\s*,\s*\+?\s*1|\+?\s*1\s*,\s*-\s*1|(?:\\pm|±)\s*1)\s*\\?\}\s*\)?"
_SUB_GAUSSIAN = r"sub-?\s?Gaussian"
_PAIR = r"\s*([^,()\[\]]+),([^,()\[\]]+)"
_MEMBER = rf"(?:{NAME}|{DOTS})"
_NAMES = rf"{_MEMBER}(?:\s*(?:,|\band\b)\s*{_MEMBER}(?![\w(-]))*"
_KNOWN = rf"(?:the\s+filtration\s+)?((?:\\sigma\s*)?\({_NAMES}\)(?:_\S+)?|{_NAMES})"
_RESPECT = r"(?:with\s+respect\s+to|w\.?r\.?t\.?|adapted\s+to|for)"

SAID = {
    "vector": r"random\s+vectors?",
    "random": r"random(?!\s+signs?)|r\.v\.?s?",
    "event": r"events?",
    "disjoint": r"(?:(?:pairwise\s+)?disjoint|mutually\s+exclusive)",
    "copy": rf"independent\s+copy\s+of\s+({NAME})",
    "independent of": rf"independent\s+of\s+{_KNOWN}",
    "pairwise": r"pairwise\s+independent",
    "uncorrelated": r"(?:pairwise\s+)?uncorrelated",
    "independent": r"(?:(?:mutually|jointly)\s+)?independent",
    "iid": r"i\.?\s?i\.?\s?d\.?",
    "alike": r"identically\s+distributed",
    "differences": rf"""martingale\s+differences?(?:\s+sequence)?
        (?:\s+{_RESPECT}\s+{_KNOWN})?""",
    "measurable": rf"({NAME})\s*-\s*measurable",
    "adapted": rf"adapted\s+to\s+{_KNOWN}|adapted",
    "predictable": rf"predictable(?:\s+{_RESPECT}\s+{_KNOWN})?",
    "filtration": r"(filtration)|(?:\\sigma|σ|sigma)\s*-\s*(?:algebra|field)s?",
    "fixed": r"deterministic|non-?random|not\s+random",
    "proxy": rf"""{_SUB_GAUSSIAN}\s+with\s+variance\s+(?:proxy|factor)\s+{_VALUE}
        | ({MODULUS}\^\{{?2\}}?)\s*-\s*{_SUB_GAUSSIAN}""",
    "scale": rf"{_SUB_GAUSSIAN}\s+with\s+parameter\s+{_VALUE}|({MODULUS})\s*-\s*{_SUB_GAUSSIAN}",
    "conditionally": r"conditionally",
    "given": rf"(?:given|conditioned\s+on)\s+{_KNOWN}",
    "signs": rf"{_called('Rademacher', 'Rad')}(?:signs?)?|random\s+signs?|{_UNIFORM}{_SIGNS}",
    "Bernoulli": rf"""{_called("Bernoulli", "Bern", "Ber")}
        (?:\(({_ROUND}+)\)|with\s+(?:parameter|mean)\s+{_VALUE})""",
    "standard": r"standard\s+(?:normal|Gaussian)s?",
    "Gaussian": rf"{_NORMAL}\(([^,()]+),({_ROUND}+)\)",
    "Uniform": rf"{_UNIFORM}(?:\(\s*\[{_PAIR}\]\s*\)|[(\[]{_PAIR}[)\]])",
    "centred": r"(?:mean[\s-]+zero|zero[\s-]+mean|cent(?:e?red))",
    "mean": rf"mean\s+{_VALUE}",
    "variance": rf"variance\s+{_VALUE}",
    "square integrable": r"square[\s-]+integrable|finite\s+(?:variance|second\s+moment)s?",
    "integrable": r"integrable|finite\s+means?",
    "space": rf"(?:taking\s+values\s+)?(?:\\in\b|∈|in\b)\s*({SPACE})",
    "within": rf"""(?:(?:taking\s+)?values\s+)?(?:\\in\b|∈|in\b)\s*
        (\[[^][]+\]|\\\{{[^{{}}]+\\\}}|{LINE})""",
    "sign": r"(non-?negative|positive)",
    "idle": r"""is|are|be|an?|and|with|has|have|variables?|real(?:-valued)?|sequence(?:\s+of)?
        |\\sim|[~∼]""",
    "scope": r"((?:for\b|\\forall|∀).*)",
}
_UNGROUPED = {name: re.sub(r"(?<![\\\[^(])\((?!\?)", "(?:", text) for name, text in SAID.items()}
_KEYWORDS = r"""(?<![\\\w])(?:random|events?|independent|i\.?i\.?d|martingale|measurable|adapted
    |predictable|filtration|deterministic|Rademacher|Bernoulli|Gaussian|subGaussian|uncorrelated
    |standard\s+normal|identically|disjoint)\b | \\sim\b | ∼ | (?:\\sigma|σ)\s*-\s*(?:algebra|field)
    | \buniform\s+(?:on|over)\s*(?:\[[^][,]*,|\\\{\s*(?:-|\+|\\pm))
    | \b(?:mean[\s-]+zero|zero[\s-]+mean|square[\s-]+integrable)\b"""
_SEQUENCE = rf"(?:\(|\\\{{)\s*{NAME}\s*(?:\)|\\\}})(?:_(?:{BRACED}|\w)(?:\^(?:{BRACED}|\w))?)?"
_MEAN = r"(?:\\mathbb\s*\{?E|\\E\b|𝔼|(?-i:Var|\bE[\[(]))"
_LIKELY = r"(?:with\s+probability|w\.\s?p\.)\s*"
_SURELY = r"(?:\ba\.\s?s\b\.?|almost\s+surely|with\s+probability\s+(?:1|one))"
QUALIFIED = re.compile(rf"{_LIKELY}|{_SURELY}", re.IGNORECASE)  # a formula that holds so often
# A `for all` or a second clause may lie in the event or outside it, and so is not read.
_CLAUSE = (
    rf"(?:(?!\b(?:for|if)\b|\\forall|∀|\\implies|\\Right)[^,:(){{}}]|{BRACED}|\({_ROUND}*\))+?"
)
_AT_LEAST = r"(?:at\s+least\b|\\geq?\b|>=|≥)"
_AT_MOST = r"(?:at\s+most\b|\\leq?\b|<=|≤)"
_OF_A_BOUND = r"(?=.*(?:[<>≤≥]|\\[lg]e))"  # which holds "with probability 1 - δ" at least
_CHANCES = {
    start + phrase: rf"\\Pr(\g<x>) \\{relation} \g<p>"
    for start, words, relation in (
        ("", _AT_LEAST, "ge"),
        ("", _AT_MOST, "le"),
        (_OF_A_BOUND, r"(?=1\s*-)", "ge"),
    )
    for phrase in (
        rf"(?P<x>{_CLAUSE})[\s,]+(?:holds\s+)?{_LIKELY}{words}(?P<p>{_CLAUSE})",
        rf"{_LIKELY}{words}(?P<p>{_CLAUSE})[,:]\s*(?P<x>(?:\\forall[^:,]+:)?{_CLAUSE})",
    )
}

WORDS = Words(
    sign=rf"""{_KEYWORDS} | {_LIKELY}
        | \\(?:math\w+|operatorname|text|bm)\s*\{{?\s*(?-i:[EPVI1]|Var|Cov|Pr)\b
        | (?-i:\\E\b|\b(?:Pr|Prob|Var|Cov|[EP])\s*(?:\\left\s*)?[\[(]) | [𝔼ℙ𝟙]""",
    keywords=_KEYWORDS,
    phrases={
        "chance": rf"""(?=[\s\S]*(?:{_KEYWORDS}))(?:(?:let|each|every)\s+)?
            (?=(?:\(|\\\{{)?\s*(?P<subject>{NAME}))(?P<of>{_SEQUENCE}|{_NAMES})
            (?P<words>(?:[\s,]*(?<![A-Za-z])(?:{"|".join(_UNGROUPED.values())})(?![A-Za-z]))+)
        """
    },
    paraphrases={
        rf"(?P<x>.+?)[\s,]+\(?{_SURELY}\)?": r"\g<x>",
        **_CHANCES,
        rf"(?P<x>[^<=>]*{_MEAN}[^<=>]*)<\s*\+?(?:\\infty|∞)": r"\g<x> \\le \g<x>",
        rf"(?P<x>{NAME})\s*\\(?:perp\s*(?:\\!\s*)*\\perp|indep)\s*(?P<y>{NAME})": (
            r"\g<x>, \g<y> independent"
        ),
    },
)
