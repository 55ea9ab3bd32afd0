"""The report on a paper's own proofs: first where to look, and then each chain."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from ..audit.links.overview import links_of, suspects, tally, wanted
from ..audit.model import Audit
from ..audit.paper import TRUE_VERDICTS, AuditedClaim, Result
from ..audit.proofreading.edits import continuation
from ..audit.proofreading.steps import Step
from ..audit.sources import name_of
from ..errors import InputError
from ..notation.writing.passage import Display, display_of, formula_of
from .document import (
    Badge,
    Block,
    Bullets,
    Code,
    Grid,
    Heading,
    Inline,
    Line,
    Panel,
    Paragraph,
    Strong,
    joined,
)
from .phrases import counted
from .summary import title

_WIDE, _NARROW = 80, 50  # letters, on a line and in a cell
_WORDS = re.compile(r"(?:^|\s)(?:is|are|[a-z]{4,})\b")
_INDENT = "\u2003\u2003"
_LEGEND = (
    "A link holds if it follows from the premises that are listed beside it, which were found in "
    "the text. A suspect fails at an example of all the premises found, and most follow after a "
    "small change. It may still be true by a premise that was missed."
)


def first_page(audit: Audit) -> Iterator[Block]:
    links, found = links_of(audit), suspects(audit)
    counts = audit.counts(links)
    yield title(audit, "Where to look")
    yield Paragraph([f"{counted(len(links), 'link')}: {tally(audit, links)}."])
    yield Heading(1, ["Suspects" if found else "No suspect was found"])
    for claim in found:
        finding, text = audit.findings[claim.id], str(claim.subject.statement)
        place = _from_the_paper(str(claim.source), claim)
        yield Heading(3, [Badge("suspect"), " ", Strong(place), f" — {claim.result.title}"])
        rows = [("Printed", _typeset(text, _WIDE))]
        yield Panel(
            [*rows, ("Follows", _typeset(finding.edit.of(text), _WIDE))] if finding.edit else rows
        )
        yield Paragraph(_with_maths(_seen_from(claim, " ".join(finding.reasons))))
    yield Heading(1, ["What was not checked"])
    open_ = f"{counted(counts['undecided'], 'link')} could be read and not decided"
    unread = f"{counted(counts['unread'], 'link')} could not be read"
    yield Paragraph([f"{open_}, and {unread}. Any of those may be wrong. Prose is not checked."])
    if advice := wanted(audit):
        yield Paragraph(["These comments would settle the most:"], leads=True)
        yield Bullets([[Code(text), f" ({counted(n, 'link')})"] for text, n in advice])
    yield Paragraph([_LEGEND], small=True)


def proofs(audit: Audit) -> Iterator[Block]:
    yield Heading(1, ["The proofs"])
    by_result: dict[Result, list[AuditedClaim]] = {}
    for claim in links_of(audit):
        by_result.setdefault(claim.result, []).append(claim)
    for result, links in by_result.items():
        if all(audit.verdict(x.id) == "assumed" for x in links):
            continue
        yield Heading(2, [result.title])
        yield Paragraph([_extent(audit, links)], leads=True)
        rows = [row for _, chain in groupby(links, key=_chain) for row in _rows(audit, [*chain])]
        yield Grid(["Line", "Link", "Outcome"], rows, [0, 3, 2])


def _chain(claim: AuditedClaim) -> str:
    assert isinstance(claim.subject, Step)
    return claim.subject.chain or claim.id


def _extent(audit: Audit, links: Sequence[AuditedClaim]) -> str:
    steps = [x for x in links if x.role == "step" and audit.verdict(x.id) != "assumed"]
    held = sum(audit.verdict(x.id) in TRUE_VERDICTS for x in steps)
    words = f"Checked: {held} of {counted(len(steps), 'link')}." if steps else "It has no steps."
    stated = [x for x in links if x.role != "step" and audit.verdict(x.id) != "assumed"]
    if stated:
        follows = all(audit.verdict(x.id) in TRUE_VERDICTS for x in stated)
        words += f" Its conclusion {'follows' if follows else 'is not shown to follow'}."
    return words


def _rows(audit: Audit, chain: Sequence[AuditedClaim]) -> Iterator[list[Line]]:
    """After the first, each link begins with its relation."""
    for place, claim in enumerate(chain):
        finding, text = audit.findings[claim.id], str(claim.subject.statement)
        places = dict.fromkeys(str(x.source) for x in finding.premises[::-1])
        used = f" from {', '.join(places)}." if places and finding.verdict in TRUE_VERDICTS else ""
        remarks = _with_maths(_seen_from(claim, " ".join([used, *finding.remarks])))
        shown = _typeset(continuation(text) if place else text, _NARROW)
        if isinstance(shown[0], Display):  # flush left, so that the relations stand in a column
            shown = joined(shown[0].lines, " ")
        yield [
            [str(claim.source.line)],
            [_INDENT * bool(place), *shown],
            [Badge(finding.verdict), *remarks],
        ]


def _seen_from(claim: AuditedClaim, sentences: str) -> str:
    return _from_the_paper(sentences.replace(f" {claim.source.name}:", " line "), claim)


def _from_the_paper(sentences: str, claim: AuditedClaim) -> str:
    """A report is passed on, so it names a file from the paper's folder and not from this one."""
    files = claim.source.file, *claim.result.paper.sources
    folder = name_of(Path(os.path.commonpath([x.parent for x in files])))
    return re.sub(rf"(?<!\S){re.escape(folder)}/", "", sentences)


def _with_maths(sentences: str) -> Line:
    """What stands between backticks is the author's LaTeX, or a declaration in words."""
    parts: list[Inline] = []
    for place, part in enumerate(sentences.split("`")):
        try:
            shown = Code if _WORDS.search(part) else formula_of
            parts.append(shown(part) if place % 2 else part)
        except InputError:
            parts.append(Code(part))
    return parts


def _typeset(latex: str, width: int) -> Line:
    """LaTeX that we do not know is shown as it was given."""
    try:
        return [display_of(latex, width)]
    except InputError:
        return [Code(" ".join(latex.split()))]
