"""An audit as JSON data."""

from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any

from ..audit.findings import Finding, Formula, Repair, certificate_path
from ..audit.model import Audit
from ..audit.paper import VERDICTS, AuditedClaim
from ..audit.sources import path_from
from ..certificates.seals import sealed
from ..kernel.claim import Claim
from ..kernel.terms import REAL, Term, subterms
from ..notation import to_text
from ..notation.writing.clauses import indented
from .fields import CITED_FIELDS, NEWER_FIELDS
from .statements import in_words
from .summary import coverage_figures

FORMAT = 1


def to_data(audit: Audit, folder: Path) -> dict[str, Any]:
    counts = audit.counts(list(audit.claims.values()))
    papers = []
    for selection in audit.selections:
        paper, coverage = selection.paper, selection.paper.coverage
        remarks = {"skipped": coverage.skipped, "warnings": coverage.warnings} if coverage else {}
        papers.append(
            {
                "id": paper.id,
                "title": paper.title,
                "authors": paper.authors,
                "scripts": paper.scripts,
                "coverage": coverage_figures(audit, selection) or None,
                **{
                    kind: [{"file": at.name, "line": at.line, "why": why} for at, why in found]
                    for kind, found in remarks.items()
                },
                "open_questions": paper.open_questions,
                "sources": {
                    path_from(folder, file): digest for file, digest in paper.sources.items()
                },
            }
        )
    data = {
        "format": FORMAT,
        "counts": {verdict: counts[verdict] for verdict in (*VERDICTS, *sorted(counts))},
        "papers": papers,
        "claims": [_claim(audit, claim) for claim in audit.claims.values()],
        "certificates": {path: _digest_in(text) for path, text in audit.certificates.items()},
    }
    return sealed(data)


def _digest_in(certificate: str) -> str:
    """Without parsing what may be megabytes. Those of the proofs inside it come earlier."""
    return certificate.rpartition('"sha256":"')[2][:64]


def to_citations(data: dict[str, Any]) -> dict[str, Any]:
    """The part of the data that `cite` reads."""
    kept = "id", "title", "authors", "scripts", "sources"
    papers = [{key: paper[key] for key in kept} for paper in data["papers"]]
    claims = [{key: c[key] for key in (*CITED_FIELDS, *NEWER_FIELDS)} for c in data["claims"]]
    return sealed({"format": FORMAT, "papers": papers, "claims": claims})


def _added(claim: AuditedClaim, finding: Finding) -> Iterator[str]:
    """What the checked statement has, or may have, that the printed one has not."""
    statement = finding.reading or claim.subject.statement
    if claim.role == "variant":
        yield "It is a variant, and is not printed."
    if finding.reading and finding.clauses:
        yield "The dimension is finite."
        if conventions := "; ".join(finding.reading.conventions):
            yield f"Conventions: {conventions}."
    elif isinstance(statement, Claim):
        yield from (f"Convention: {x}." for x in statement.conventions)
        added = [part for part in statement.given if part not in claim.printed_conditions]
        if conditions := [to_text(part, condition=True) for part in added]:
            yield f"It is checked given {'; '.join(conditions)}."
        for sequence in statement.sequences:
            yield f"The sequence {to_text(sequence)} starts at {statement.first(sequence)}."
        if statement.uninterpreted:
            names = ", ".join(map(to_text, statement.uninterpreted))
            yield f"Each of these is read as a real variable: {names}."
    elif isinstance(statement, Term) and any(
        part.op == "lambda" and part.type[0] != REAL for part in subterms(statement)
    ):
        yield "Any dimension, depth or law in it is finite."


def _claim(audit: Audit, claim: AuditedClaim) -> dict[str, Any]:
    finding = audit.findings[claim.id]
    is_statement, words = claim.role == "statement", in_words(claim, finding)
    return {
        "id": claim.id,
        "title": claim.result.title,
        "role": claim.role,
        "summary": claim.summary,
        "statement": finding.text,
        "latex": finding.statement.latex if isinstance(finding.statement, Formula) else None,
        "lines": indented(finding.clauses, attrgetter("text")) or [finding.text],
        "words": words and words.text,
        "theorem": words and words.latex,
        "as_printed": claim.as_printed or None,
        "reading": claim.reading,
        "added": list(_added(claim, finding)),
        "unchecked": [
            {"link": one.link, "line": one.place.line, "label": one.place.label, "why": one.why}
            for one in claim.unchecked
        ],
        "verdict": finding.verdict,
        "expected": claim.expect or "true",
        "as_expected": claim.expects(finding.verdict),
        "printed_proof": audit.printed_proof(claim),
        "broken_at": [other.id for other in audit.breaks(claim.result)] if is_statement else [],
        "severity": audit.severity(claim),
        "harm": audit.harm(claim),
        "fault": (audit.harm(claim) and claim.fault) or None,
        "second_opinion": finding.second_opinion,
        "facts": list(finding.facts),
        "theorems": list(finding.theorems),
        "glossary": _glossary(finding),
        "certificate": certificate_path(claim.id) if "" in finding.certificates else None,
        "witness": finding.witness,
        "reasons": list(finding.reasons),
        "outline": list(finding.outline),
        "constants": [
            {**vars(constant), "closed_form": constant.closed_form and constant.closed_form.text}
            for constant in finding.constants
        ],
        "repairs": [_repair(one) for one in finding.repairs],
        "tightest": finding.tightest and vars(finding.tightest),
        "uses": audit.uses(claim.result) if is_statement else list(claim.uses),
        "replaces": claim.replaces,
        "instead": [other.id for other in audit.instead(claim)],
        "file": claim.source.name,
        "line": claim.source.line,
        "label": claim.source.label or None,
        **(_of_a_link(claim, finding) if claim.is_inferred or finding.premises else {}),
    }


def _of_a_link(claim: AuditedClaim, finding: Finding) -> dict[str, Any]:
    premises = [
        {"text": x.text, "kind": x.kind, "file": x.source.name, "line": x.source.line}
        | {"claim": x.claim or None}
        for x in finding.premises
    ]
    if not claim.is_inferred:
        return {"premises": premises}
    text = str(claim.subject.statement)
    edited = finding.edit and finding.edit.of(text)
    return {"as_printed": text, "premises": premises, "edited": edited, "wanted": [*finding.wanted]}


def _repair(one: Repair) -> dict[str, Any]:
    found = {"change": one.change, "statement": one.statement.text, "latex": one.statement.latex}
    if one.reading is None:
        return found
    from ..facts import FACTS
    from ..facts.wording import as_theorem

    words = as_theorem(one.reading)
    glossary = {name: FACTS[name].source for name in one.facts}
    typed = {"words": words.text, "theorem": words.latex, "facts": list(one.facts)}
    return found | typed | {"verdict": "derived", "glossary": glossary}


def _glossary(finding: Finding) -> dict[str, str]:
    """The source of each fact that is used, and the meaning of each definition that is named."""
    if not finding.clauses:
        return {}
    from ..facts import DEFINITIONS, FACTS

    sources = {name: FACTS[name].source for name in finding.facts}
    return sources | {name: DEFINITIONS[name].meaning for name in finding.definitions}
