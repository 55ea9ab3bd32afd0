"""A finished audit, and all that follows from its verdicts. Every report is made from this."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from .findings import Finding, Shown, certificate_path
from .load import Selection
from .paper import FALSE_VERDICTS, TRUE_VERDICTS, AuditedClaim, Result

_SEVERITY_OF_ROLE = {"statement": "result", "part": "result", "step": "proof"}


@dataclass(frozen=True)
class Audit:
    selections: Sequence[Selection]
    findings: Mapping[str, Finding]
    shown: Mapping[str, Shown]
    retried: Sequence[AuditedClaim] = ()  # links without their suspect premises

    @cached_property
    def claims(self) -> dict[str, AuditedClaim]:
        return {claim.id: claim for selection in self.selections for claim in selection.claims}

    def verdict(self, id_: str) -> str | None:
        """None for a claim that is not part of this audit."""
        return self.findings[id_].verdict if id_ in self.findings else None

    @property
    def digest(self) -> str:
        """Of the verdicts, so that a stale PDF can be told from its metadata."""
        return sha256(ascii([(id_, self.verdict(id_)) for id_ in self.claims]).encode()).hexdigest()

    @cached_property
    def certificates(self) -> dict[str, str]:
        """The text of each, by its path in a report."""
        outcomes: dict[str, Finding | Shown] = {**self.findings, **self.shown}
        return {
            certificate_path(id_, name): text
            for id_, outcome in outcomes.items()
            for name, text in outcome.certificates.items()
        }

    def is_false_on_purpose(self, claim: AuditedClaim) -> bool:
        """A variant that is there to be false, and accuses the paper of nothing."""
        verdict = self.findings[claim.id].verdict
        as_meant = verdict in FALSE_VERDICTS and claim.expects(verdict)
        return as_meant and claim.role == "variant" and not claim.severity

    def counts(self, of: Selection | Sequence[AuditedClaim]) -> Counter[str]:
        """A paper's verdicts, without the variants that are false on purpose.

        Given a list of claims instead, it counts each of them, as audit.json must.
        """
        if isinstance(of, Selection):
            of = [claim for claim in of.claims if not self.is_false_on_purpose(claim)]
        return Counter(self.findings[claim.id].verdict for claim in of)

    @property
    def unexpected(self) -> list[AuditedClaim]:
        return [c for c in self.claims.values() if not c.expects(self.findings[c.id].verdict)]

    @property
    def errors(self) -> list[str]:
        """The searches, attacks and exhibits that ended in an exception."""
        outcomes: dict[str, Finding | Shown] = {**self.findings, **self.shown}
        return [f"{id_}: {outcome.error}" for id_, outcome in outcomes.items() if outcome.error]

    def claims_of(self, result: Result) -> list[AuditedClaim]:
        return [claim for claim in result.claims if claim.id in self.findings]

    def steps(self, result: Result) -> list[AuditedClaim]:
        return [claim for claim in self.claims_of(result) if claim.role == "step"]

    def uses(self, result: Result) -> list[str]:
        """The ids of what the printed proof relies on."""
        printed = [claim for claim in self.claims_of(result) if claim.role != "variant"]
        return list(
            dict.fromkeys([*result.uses, *(id_ for claim in printed for id_ in claim.uses)])
        )

    def results_used(self, result: Result) -> list[Result]:
        found = dict.fromkeys(map(result.paper.result_of, self.uses(result)))
        return [other for other in found if other and other is not result]

    def harm(self, claim: AuditedClaim) -> str | None:
        """What a fault costs, or None where the claim shows none.

        `result`: the printed result is false. `gap`: its proof needs a new argument. `slip`: a
        line repairs it. A claim that is said to mend a step counts only if it is established.
        """
        if self.verdict(claim.id) not in FALSE_VERDICTS:
            return None
        if claim.role == "variant" and not claim.severity:
            return None
        if claim.is_slip or self.verdict(claim.mended_by or "") in TRUE_VERDICTS:
            return "slip"
        return "result" if (claim.severity or _SEVERITY_OF_ROLE[claim.role]) == "result" else "gap"

    def breaks(self, result: Result) -> list[AuditedClaim]:
        """What the printed proof or a stage of it states or uses, is refuted, and is no slip."""
        stages = filter(None, map(result.paper.result_of, result.stages))
        ids = [
            id_
            for part in (result, *stages)
            for id_ in (*(step.id for step in self.steps(part)), *self.uses(part))
        ]
        false = [self.claims[id_] for id_ in dict.fromkeys(ids) if self.verdict(id_) == "refuted"]
        return [claim for claim in false if self.harm(claim) != "slip"]

    def is_broken(self, result: Result) -> bool:
        return bool(self.breaks(result))

    def _beneath(self, result: Result) -> list[Result]:
        """The results whose printed proofs this one needs. A variant has a proof of its own."""
        reached = [result]
        for current in reached:
            for id_ in self.uses(current):
                other = current.paper.result_of(id_)
                is_variant = id_ in self.claims and self.claims[id_].role == "variant"
                if other and other not in reached and not is_variant:
                    reached.append(other)
        return sorted(reached[1:], key=lambda other: other.position)

    def broken_beneath(self, result: Result) -> list[Result]:
        """The results with a broken proof that this one rests on, however indirectly."""
        return [other for other in self._beneath(result) if self.is_broken(other)]

    def gaps_beneath(self, result: Result) -> list[AuditedClaim]:
        """The breaks in the printed proof and in those beneath it: the first of each slip."""
        proofs = result, *self._beneath(result)
        found = {claim for proof in proofs for claim in self.breaks(proof)}
        by_slip: dict[AuditedClaim, AuditedClaim] = {}
        for claim in filter(found.__contains__, self.claims.values()):
            by_slip.setdefault(self._listed_as(claim), claim)
        return list(by_slip.values())

    def printed_proof(self, claim: AuditedClaim) -> str | None:
        """`broken`, `sound`, or None where it is not assessed."""
        if claim.role == "statement" and self.is_broken(claim.result):
            return "broken"
        if claim.role != "statement" and not claim.by_printed_proof:
            return None
        whole, steps = self.findings[claim.id], self.steps(claim.result)

        def within(other: AuditedClaim) -> bool:
            lemmas = self.findings[other.id].lemmas
            is_true = self.verdict(other.id) in TRUE_VERDICTS
            return is_true and other is not claim and bool(lemmas) and lemmas[-1] in whole.lemmas

        def is_followed(step: AuditedClaim) -> bool:
            """A formula is no lemma, so it counts through a step that applies it. A variant's
            further hypothesis may be just what a false step lacks.
            """
            if self.verdict(step.id) == "proved":
                return any(step.id in other.uses and within(other) for other in steps)
            repairs = self.instead(step) if claim.role == "variant" else ()
            return any(map(within, (step, *repairs)))

        assembled = whole.verdict == "derived" and steps and all(map(is_followed, steps))
        rests_on_faults = self.broken_beneath(claim.result) or any(
            self.verdict(id_) in FALSE_VERDICTS for id_ in self.uses(claim.result)
        )
        return "sound" if assembled and not rests_on_faults else None

    def severity(self, claim: AuditedClaim) -> str | None:
        """None unless the audit found a fault, whatever the claim declares."""
        verdict = self.verdict(claim.id)
        if verdict == "refuted":
            return claim.severity or _SEVERITY_OF_ROLE.get(claim.role)
        if verdict == "ill-posed":
            return claim.severity
        if self.printed_proof(claim) == "broken":
            return "proof"
        inherits = claim.severity == "proof" and self.broken_beneath(claim.result)
        return "proof" if inherits else None

    @cached_property
    def errata(self) -> list[AuditedClaim]:
        """What is printed and false, each slip once."""
        return [c for c in self.claims.values() if self.harm(c) and self._listed_as(c) is c]

    def repeats(self, claim: AuditedClaim) -> list[AuditedClaim]:
        """The other claims that are false by the same slip."""
        first = self._listed_as(claim)
        return [c for c in self.claims.values() if c is not claim and self._listed_as(c) is first]

    def _listed_as(self, claim: AuditedClaim) -> AuditedClaim:
        """Only an erratum that is listed itself can stand for another, so none is ever lost."""
        other = self.claims.get(claim.same_slip_as or "")
        if other and not other.same_slip_as and self.harm(claim) and self.harm(other):
            return other
        return claim

    @cached_property
    def _replacements(self) -> dict[str | None, list[AuditedClaim]]:
        found: dict[str | None, list[AuditedClaim]] = {}
        for claim in self.claims.values():
            if self.verdict(claim.id) in TRUE_VERDICTS:
                found.setdefault(claim.replaces, []).append(claim)
        return found

    def instead(self, claim: AuditedClaim) -> list[AuditedClaim]:
        """The established claims that repair or sharpen this one."""
        return self._replacements.get(claim.id, [])
