"""A fault is reported once. What only follows from it is open, and names it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..findings import Finding
from ..paper import TRUE_VERDICTS, AuditedClaim
from ..proofreading.steps import Premise, Step

_MOST_NAMED = 5


def without_suspects(
    claims: Sequence[AuditedClaim], findings: Mapping[str, Finding]
) -> Iterator[AuditedClaim]:
    """Each link that was shown from a suspect line, to be tried again with no such line."""
    for claim in claims:
        step, found = claim.subject, findings[claim.id]
        if isinstance(step, Step) and any(_faults(x, findings) for x in found.premises):
            kept = tuple(x for x in step.premises if not _faults(x, findings))
            yield replace(claim, subject=replace(step, premises=kept))


def reported_once(
    claims: Sequence[AuditedClaim], first: Mapping[str, Finding], again: Mapping[str, Finding]
) -> dict[str, Finding]:
    findings, last, places = dict(first), None, {x.id: x.source for x in claims}
    beneath: dict[str, list[str]] = {}  # the unchecked lines that a link rests on
    for claim in claims:
        step, found = claim.subject, first[claim.id]
        if not isinstance(step, Step):
            continue
        if claim.id in again and again[claim.id].verdict in TRUE_VERDICTS:
            found = again[claim.id]
        elif claim.id in again and found.verdict in TRUE_VERDICTS:
            id_ = next(id_ for x in found.premises for id_ in _faults(x, first))
            what = "the suspect line" if first[id_].verdict == "suspect" else "its unchecked reason"
            found = _open(step, f"It follows only from {what} at {places[id_]}.")
        elif found.verdict == "suspect" and last and step.chain and last[0] == step.chain:
            found = _open(step, f"It fails too, perhaps by the slip at {last[1]}.")
        last = (step.chain, claim.source) if found.verdict == "suspect" else None
        open_ = (x for x in _used(found, first) if findings[x].verdict in ("undecided", "unread"))
        lines = (x for x in found.premises if x.kind in ("line", "result"))
        unchecked = [str(places[x]) for x in open_]
        unchecked += [str(x.source) for x in lines if x.claim not in first]
        unchecked += [place for x in _used(found, first) for place in beneath.get(x, ())]
        if unchecked and found.verdict in TRUE_VERDICTS:
            beneath[claim.id] = [*dict.fromkeys(unchecked)][:_MOST_NAMED]
            said = f"It rests on what is unchecked, at {', '.join(beneath[claim.id])}."
            found = replace(found, reasons=[*found.reasons, said], remarks=[said])
        findings[claim.id] = found
    return findings


def _used(found: Finding, findings: Mapping[str, Finding]) -> list[str]:
    return [id_ for x in found.premises for id_ in (*x.through, x.claim) if id_ in findings]


def _faults(premise: Premise, findings: Mapping[str, Finding]) -> list[str]:
    """Its links that are suspect. A reason that may only say its link again has to hold."""
    bad = ("suspect", "undecided", "unread") if premise.must_hold else ("suspect",)
    return [
        x for x in (*premise.through, premise.claim) if x in findings and findings[x].verdict in bad
    ]


def _open(step: Step, why: str) -> Finding:
    return Finding("undecided", step.text, reasons=[why], remarks=[why])
