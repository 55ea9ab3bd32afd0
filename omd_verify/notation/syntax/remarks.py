"""Text that justifies a step and claims nothing, such as `(by Jensen)`."""

import re
from collections.abc import Iterable

from .symbols import WORDS

ROW_END = "\v"  # in place of `\\` where the rows are all one formula

ROW_BREAK = re.compile(rf"\\\\|\\end\b|{ROW_END}|\Z")
_GAP = re.compile(r"\\q?quad\b|&")
_CITATION = re.compile(r"[\s(\[]*(by|using|from|see)\b", re.IGNORECASE)
_REASON = re.compile(r"[\s(\[]*(since|because|as(?! long| soon))\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(if|for|when|whenever|provided|assume|assuming|suppose|unless|eventually|asymptotically)\b",
    re.IGNORECASE,
)
_RELATION = re.compile(r"[<>=≤≥]|\\(le|ge|leq|geq|ne|neq|in)(slant)?\b")
_NAME = re.compile(r"[\s(]*([A-Z][^<>=$]{2,}|[a-z]{5,}[^<>=$]*)")
_UNSEEN = re.compile(r"\\(label|tag)\{[^}]*\}|\\nonumber|\\notag|\\text\{\)\}|[\s.,]")
_PREMISE = re.compile(
    r"\b(otherwise|under|assumptions?|case|def\w*|independen\w+|symmetry)\b", re.IGNORECASE
)
_CONCLUSION = re.compile(
    r"\b((w?hence|so|thus|therefore|then|we (have|get|obtain))\W*|\))\s*$", re.IGNORECASE
)
_IN_A_REASON = re.compile(r"\\text\w*\{(?P<words>[^{}]*)\}|\\(implies|Rightarrow)\b|\\.|[][(){},]")
_LOOKS = re.compile(
    r"\\(text\w*|tag|q?quad|[ ,;])|\b(since|because|as)\b|[\s$(){}.]", re.IGNORECASE
)
_FONTS = re.compile(r"\\(text|math)\w*|[{}\s]")
_ANOTHER_SENSE = re.compile(
    r"^(\\[a-z]+\b|[\s{])*([delp?!]|st|cx|dist|\\log|\\sim|\+\s?c?)[\s.}]*$"
    r"|(^|[{(]|\bin )(law\b(?! of)|distri?\b|distributi?on)"
    r"|\bw\.?\s?(h\.?\s?)?p\b|(with|in) (high )?prob|\\(to|rightarrow)\b",
    re.IGNORECASE,
)


def changes_the_relation(note: str, relation: str, formula: str, in_paper: bool) -> bool:
    """As `in law` does above it. A `(d)` above `=` says so too, unless it follows a label `(c)`."""
    label, labels = (_FONTS.sub("", x) for x in (note, formula))
    is_in_law = "(d)" in label and relation == "=" and "(c)" not in labels
    is_a_condition = not in_paper and _RELATION.search(note)  # in a paper it makes a doubt
    return bool(is_in_law or is_a_condition or _ANOTHER_SENSE.search(note))


def remark_end(content: str, text: str, end: int, set_apart: bool, in_paper: bool) -> int | None:
    """Where to go on reading `text`, if the `content` that ends at `end` is a remark."""
    if _CONDITION.search(content):
        return None
    row_end = next(ROW_BREAK.finditer(text, end)).start()
    if _REASON.match(content):
        # A paper's conditions are in its comments. Elsewhere, the reason may be one of them.
        return _reason_end(content, text, end, row_end) if in_paper else None
    rest = _UNSEEN.sub("", text[end:row_end])
    if _CITATION.match(content):
        return end
    words = set(re.findall(r"[a-z]+", content.lower()))
    is_name = _NAME.fullmatch(content) and not words & WORDS.keys() - {"and", "is", "in"}
    return end if is_name and not rest and (set_apart or content.strip()[0] == "(") else None


def _reason_end(content: str, text: str, end: int, row_end: int) -> int:
    """A bare "since" runs on into one relation, or several that "and" joins."""
    if not _REASON.fullmatch(content.strip()):
        return end
    stop, depth = gap.start() if (gap := _GAP.search(text, end, row_end)) else row_end, 0
    for found in _IN_A_REASON.finditer(text, end, stop):
        words = found["words"]
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if found[2] or (words and _CONCLUSION.search(words)):
            return found.end()
        joins = words is not None and words.strip(" ,") == "and"
        if (words or (found[0] == "," and not depth)) and not joins:
            concluded = _CONCLUSION.search(_first_words(text[found.end() : stop]))
            said, follows = (
                _RELATION.search(text, *s) for s in ((end, found.start()), (found.end(), stop))
            )
            if said and follows and not concluded:
                return found.start()
    return stop


def _first_words(text: str) -> str:
    found = _IN_A_REASON.match(text.lstrip())
    return (found and found["words"]) or ""


def may_be_a_condition(remark: str, known: Iterable[str], in_its_row: bool) -> bool:
    """Whether a claim beside it might be made only where more than the conditions `known` holds."""
    stated = {_LOOKS.sub("", part) for text in known for part in text.split(",")}
    if remark.startswith(("_", "^")) or _LOOKS.sub("", _UNSEEN.sub("", remark)) in stated:
        return False
    patterns = (_CONDITION, _RELATION, *[_PREMISE] * in_its_row)
    return any(pattern.search(remark) for pattern in patterns)
