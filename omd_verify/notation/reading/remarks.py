"""Text that justifies a step and claims nothing, such as `(by Jensen)`."""

import re

from .symbols import WORDS

_ROW_END = re.compile(r"\\\\|\\end\b|\Z")
_CITATION = re.compile(r"[\s(\[]*(by|using|from|see)\b", re.IGNORECASE)
_REASON = re.compile(r"[\s(\[]*(since|because)\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(if|for|when|whenever|provided|assume|assuming|suppose|unless|eventually|asymptotically)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"[\s(]*([A-Z][^<>=$]{2,}|[a-z]{5,}[^<>=$]*)")
_UNSEEN = re.compile(r"\\(label|tag)\{[^}]*\}|\\nonumber|\\notag|\\text\{\)\}|[\s.,]")


def remark_end(content: str, text: str, end: int, set_apart: bool, in_paper: bool) -> int | None:
    """Where to go on reading `text`, if the `content` that ends at `end` is a remark."""
    if _CONDITION.search(content):
        return None
    row_end = next(_ROW_END.finditer(text, end)).start()
    if _REASON.match(content):
        # A paper's conditions are in its comments. Elsewhere, the reason may be one of them.
        return row_end if in_paper else None
    rest = _UNSEEN.sub("", text[end:row_end])
    if _CITATION.match(content):
        return end
    words = set(re.findall(r"[a-z]+", content.lower()))
    is_name = _NAME.fullmatch(content) and not words & WORDS.keys() - {"and", "is", "in"}
    return end if is_name and not rest and (set_apart or content.strip()[0] == "(") else None
