"""A `Paper` whose claims are the links of a source with no markup."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from ...paper import Coverage, Paper
from ...sources import Source
from ..directives import is_ours
from ..tokens import Mistake, TexFile, Token, source_of, tokenize
from .premises import Premises
from .scope import Draft, Part
from .transcript import Piece, Transcript, declared_by
from .walk import Walk, declaration


def add_links(
    paper: Paper,
    transcript: Transcript,
    source: Callable[[Token], Source],
    is_wanted: Callable[[Source], bool],
    side_file: Path | None,
) -> None:
    coverage = paper.coverage = paper.coverage or Coverage()
    coverage.displays = sum(is_wanted(source(x)) for x, _ in transcript.displays) + coverage.marked
    warnings = [(source(token), text) for token, text in transcript.warnings]
    warnings = [*coverage.warnings, *(x for x in warnings if is_wanted(x[0]))]
    coverage.warnings = [*dict.fromkeys(warnings)]
    if not transcript.pieces:
        return
    walk = Walk(transcript.pieces, source)
    pieces = _declared(side_file, transcript) if side_file else ()
    declared = [declaration(x, source_of(x.token), walk.parts[0]) for x in pieces]
    names = _name(walk.parts, paper)
    premises = Premises(walk, declared)
    for part, name in names.items():
        if not (drafts := [x for x in part.drafts if is_wanted(x.source)]):
            continue
        place = f"{part.source.file.name}, line {part.source.line}"
        result = paper.result(name, f"{part.title}, {place}" if part.title else place)
        files = [x.source.file for x in drafts]
        for draft in sorted(drafts, key=lambda x: (files.index(x.source.file), x.offset)):
            step, own = premises.step(draft), draft.id.removeprefix(f"{result.id}/")
            where = replace(draft.source, label=draft.labels[0] if draft.labels else "")
            if draft.id == result.id:
                result.states(step, source=where)
            else:
                (result.part if draft.is_conclusion else result.step)(own, step, source=where)


def _digest(text: str) -> str:
    return sha256(re.sub(r"\s", "", text).encode()).hexdigest()[:8]


def _name(parts: list[Part], paper: Paper) -> dict[Part, str]:
    """Give each link its id. A part is named after its label, its title or its first link."""
    names: dict[Part, str] = {}
    copies = Counter([*paper.results, *(x.removeprefix(f"{paper.id}/") for x in paper.claim_ids)])
    for part in (x for x in parts if x.drafts):
        conclusions, labels = part.conclusions, [x for x in part.labels if x[:1] != "\\"]
        title = "-".join(re.findall(r"[a-z0-9]+", part.title.lower())[:6])
        if part.kind != "text":
            title = f"{title.partition('-')[0]}-{_digest((conclusions or part.drafts)[0].text)}"
        names[part] = _unique(_plain(labels[0]) if labels else title or "text", copies)
        for draft in part.drafts:
            own = f"{names[part]}/{_own_name(draft)}"
            name = names[part] if conclusions == [draft] else _unique(own, copies)
            draft.id = f"{paper.id}/{name}"
    return names


def _own_name(draft: Draft) -> str:
    is_alone = draft.labels and sum(x.labels == draft.labels for x in draft.chain) == 1
    return _plain(draft.labels[0]) if is_alone else _digest(draft.text)


def _plain(label: str) -> str:
    return re.sub(r"[\s/]+", "-", label) or "unnamed"


def _unique(name: str, copies: Counter[str]) -> str:
    found = name
    while copies[found]:
        copies[name] += 1
        found = f"{name}-{copies[name]}"
    copies[found] += 1
    return found


def _declared(path: Path, transcript: Transcript) -> Iterator[Piece]:
    """The comments of a side file, which hold for the whole paper."""
    for comment in filter(is_ours, tokenize(TexFile(path))):
        try:
            if not (piece := declared_by(comment, transcript.macros)) or not piece.text:
                raise Mistake("a side file holds only `assume` and `let` comments", comment)
            yield piece
        except Mistake as mistake:
            transcript.mistakes.append(mistake)
