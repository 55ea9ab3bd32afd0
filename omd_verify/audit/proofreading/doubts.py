"""Why a link that fails at an example of its premises may be true all the same."""

import re
from collections.abc import Iterator, Sequence

from ...notation.meaning.skeleton.claims import legend_of
from ...notation.names import stem
from .edits import plainly, symbols_in
from .readings import INDICES, Reading, is_a_sort, letters_of
from .steps import Premise, Step

_OF_THE_REASON = re.compile(r"^(?:nothing was read from|its reason|no premise was found)")
_QUOTED = re.compile(r"`([^`]+)`")
_CHANGING = re.compile(r"constant.*\b(?:chang|var[yi]|differ)")
_A_RAISED_MEAN = re.compile(r"E\}?\s*\[[^\]]*[-+][^\]]*\]\s*\^")
_OPERATOR = re.compile(r"[\[{∫∑∏…]|\.\.\.|\b(?:sup|inf|max|min|lim|int|Pr|P_bb|E_bb)")


def lacks_its_reason(step: Step) -> bool:
    return any(map(_OF_THE_REASON.search, step.gaps))


def gaps_on(step: Step, part: str) -> list[str]:
    """All but those that quote a formula about other letters. The author's reason comes first."""
    own = letters_of(part) - INDICES

    def bears(gap: str) -> bool:
        quoted = _QUOTED.match(gap)
        return not quoted or not own.isdisjoint(letters_of(quoted[1]))

    return sorted(filter(bears, step.gaps), key=lambda x: not _OF_THE_REASON.search(x))


def quoted_in(gaps: Sequence[str]) -> list[str]:
    return [found[1] for x in gaps if (found := _QUOTED.match(x))]


def unread_on(step: Step, part: str, read: Sequence[Premise]) -> list[Premise]:
    own, texts = letters_of(part) - INDICES, {x.text for x in read}
    others = (x for x in step.premises if x.text not in texts and not is_a_sort(x.text))
    return [x for x in others if x.is_cited or own & letters_of(x.text)]


def described_in(step: Step) -> list[str]:
    """What the text says of the link's symbols in words that were not read."""
    return [x for x in step.gaps if " in words" in x]


def may_mean_otherwise(step: Step) -> bool:
    """By an imaginary unit, a constant that changes, or a power that may stand outside a mean."""
    has_an_index = re.search(r"_\{?i\b", step.text) or any(
        "i" in letters_of(x.text) and "=" in x.text for x in step.premises
    )
    is_imaginary = "i" in map(plainly, symbols_in(step.text)) and not has_an_index
    may_change = any(map(_CHANGING.search, described_in(step)))
    return is_imaginary or may_change or bool(_A_RAISED_MEAN.search(plainly(step.text)))


def may_be_defined(step: Step, unread: Sequence[Premise]) -> bool:
    """Whether an equation that was not used may tie the link's letters together."""
    own, gaps = letters_of(step.text) | INDICES, gaps_on(step, step.text)
    equations = (x for x in (*quoted_in(gaps), *(x.text for x in unread)) if "=" in x)
    is_undefined = any(x.startswith("nothing defines") for x in gaps)
    return is_undefined or any(letters_of(x.partition("=")[0]) <= own for x in equations)


def opaque_in(reading: Reading) -> list[str]:
    """The expectations, suprema and the like of the link, which its skeleton does not look into."""
    legend = legend_of(reading.claim)
    own = sorted(legend.get(x.value, "") for x in reading.claim.goal.variables)
    return [x for x in own if _OPERATOR.search(re.sub(r"[_^]\{[^{}]*\}", "", x))]


def unknown_in(step: Step) -> list[str]:
    """The symbols that no premise names."""
    known = INDICES.union(
        {"e"},
        {"T"} & {*re.findall(r"\^\{?(T)", step.text)},
        *(letters_of(x.text) for x in step.premises),
    )
    bare = (x for x in symbols_in(step.text) if not x.endswith(")"))
    named = {re.split(r"_(?=[{\\\w])", x)[0]: None for x in bare}
    return [x for x in named if not {*map(stem, letters_of(x))} & {*map(stem, known)}]


def in_words(step: Step, part: str, read: Sequence[Premise]) -> Iterator[str]:
    for one in unread_on(step, part, read)[:1]:
        yield f"`{plainly(one.text)}`, at {one.source}, could not be used."
    for gap in gaps_on(step, part)[:1]:
        yield f"A premise may be missing: {gap}."
