"""What the findings on a paper's own links come to: where to look, and what would help."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..model import Audit
from ..paper import LINK_VERDICTS, AuditedClaim
from ..proofreading.edits import KINDS

_MOST_WANTED = 5


def links_of(audit: Audit) -> list[AuditedClaim]:
    return [claim for claim in audit.claims.values() if claim.is_inferred]


def without_links(audit: Audit) -> Audit:
    """The claims that someone has marked or declared."""
    parts = [
        replace(x, claims=[c for c in x.claims if not c.is_inferred]) for x in audit.selections
    ]
    kept = [
        x for x, whole in zip(parts, audit.selections, strict=True) if x.claims or not whole.claims
    ]
    ids = {claim.id for x in kept for claim in x.claims}
    return Audit(kept, {id_: x for id_, x in audit.findings.items() if id_ in ids}, audit.shown)


def suspects(audit: Audit) -> list[AuditedClaim]:
    """The surest first: what has the fewest doubts beside it, and the plainest slip."""

    def doubt(claim: AuditedClaim) -> tuple[bool, int, int]:
        finding = audit.findings[claim.id]
        kind = finding.edit.kind if finding.edit else "relation"
        return kind == "relation", len(finding.reasons), KINDS.index(kind)

    return sorted((x for x in links_of(audit) if audit.verdict(x.id) == "suspect"), key=doubt)


def wanted(audit: Audit) -> list[tuple[str, int]]:
    """The declarations that the most links lack, as comments."""
    counts = Counter(x for claim in links_of(audit) for x in audit.findings[claim.id].wanted)
    return [(f"% omd: assume {text}", n) for text, n in counts.most_common(_MOST_WANTED)]


def tally(audit: Audit, links: Sequence[AuditedClaim]) -> str:
    counts = audit.counts(links)
    return ", ".join(f"{counts[x]} {x}" for x in LINK_VERDICTS if counts[x])
