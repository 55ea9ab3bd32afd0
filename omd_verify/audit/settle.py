"""Settle one claim or exhibit, from earlier evidence if the kernel still accepts it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from ..garbage import make_room
from ..kernel.errors import Rejected
from .assess import assess_claim, assess_exhibit
from .findings import Finding, Shown
from .paper import AuditedClaim, Exhibit
from .search import search_claim, search_exhibit
from .store import Evidence, LemmaShelf, Store, key_of, subject_key
from .veto import reviewed

_Job = TypeVar("_Job", AuditedClaim, Exhibit)
_Outcome = TypeVar("_Outcome", Finding, Shown)
_REJECTED = "The kernel rejected the evidence."


class Unsettled(Exception):
    """A merge lacks acceptable evidence for a claim."""


def _assessed(claim: AuditedClaim, evidence: Evidence) -> tuple[Finding, Evidence]:
    """What the kernel rejects is left out, so that a faulty extra does not cost the verdict."""
    try:
        return assess_claim(claim, evidence), evidence
    except Rejected as error:
        failure: Evidence = {"left": [_REJECTED], "error": f"the kernel rejected evidence: {error}"}
    with suppress(Rejected):
        bare = failure | {"certificate": evidence.get("certificate")}
        return assess_claim(claim, bare), bare
    return assess_claim(claim, failure), failure


def _reassessed(claim: AuditedClaim, evidence: Evidence) -> Finding:
    return reviewed(claim, assess_claim(claim, evidence), evidence)


class Settler:
    def __init__(
        self, store: Store | None, timeout: float | None = None, reuse: bool = True
    ) -> None:
        self.store, self.timeout, self.reuse = store, timeout, reuse
        self.shelf = LemmaShelf(store) if store else None

    def begin(self) -> None:
        if self.shelf and not self.reuse:
            self.shelf.clear()

    def settle(self, job: AuditedClaim | Exhibit) -> Finding | Shown:
        return (
            self.settle_claim(job)[0] if isinstance(job, AuditedClaim) else self.settle_exhibit(job)
        )

    def settle_claim(self, claim: AuditedClaim) -> tuple[Finding, Evidence]:
        """The evidence on a marked link with earlier lines is `beside` that on the link alone."""
        finding, evidence = self._settle_alone(claim)
        beside: dict[str, Evidence] = {}

        def settled(other: AuditedClaim) -> Finding:
            found, beside[subject_key(other)] = self._settle_alone(other)
            return found

        finding = claim.earlier.helped(finding, settled) if claim.earlier else finding
        return finding, evidence | {"beside": beside} if beside else evidence

    def _settle_alone(self, claim: AuditedClaim) -> tuple[Finding, Evidence]:
        make_room()
        timeout = self.timeout or claim.timeout or claim.result.paper.timeout
        if reused := self._reused(claim, _reassessed, timeout):
            return reused
        finding, evidence = _assessed(claim, search_claim(claim, timeout, self.shelf))
        if self.shelf and evidence.get("left") == [_REJECTED]:
            self.shelf.clear()  # a section on it may be forged
            finding, evidence = _assessed(claim, search_claim(claim, timeout))
        finding = reviewed(claim, finding, evidence)
        self._keep(claim, evidence, finding.certificates.get(""))
        return finding, evidence

    def settle_exhibit(self, exhibit: Exhibit) -> Shown:
        if reused := self._reused(exhibit, assess_exhibit):
            return reused[0]
        evidence = search_exhibit(exhibit)
        try:
            shown = assess_exhibit(exhibit, evidence)
        except Rejected as error:
            return Shown(None, error=f"the kernel rejected one of its certificates: {error}")
        self._keep(exhibit, evidence)
        return shown

    def give_up(self, job: AuditedClaim | Exhibit) -> Finding | Shown:
        why = "the process that worked on it died"
        if isinstance(job, Exhibit):
            return Shown(None, error=why)
        return assess_claim(job, {"left": ["The search failed."], "error": why})

    def _keep(
        self, job: AuditedClaim | Exhibit, evidence: Evidence, text: str | None = None
    ) -> None:
        if self.store and "error" not in evidence:
            self.store.write(key_of(job), evidence, text)

    def _stored(self, job: AuditedClaim | Exhibit) -> list[Evidence | None]:
        return [self.store.read(key_of(job))] if self.store and self.reuse else []

    def _reused(
        self, job: _Job, assess: Callable[[_Job, Evidence], _Outcome], timeout: float = 0
    ) -> tuple[_Outcome, Evidence] | None:
        """The best of the stored evidence. A search that had less time than now does not count."""
        stored = filter(None, self._stored(job))
        for evidence in sorted(stored, key=lambda found: not found.get("certificate")):
            with suppress(Rejected, LookupError, TypeError, ValueError, AttributeError):
                if evidence.get("seconds", timeout) >= timeout:
                    outcome = assess(job, evidence)
                    outcome.reused = True
                    return outcome, evidence
        return None


class Merger(Settler):
    """Takes each claim from evidence gathered elsewhere, and never searches for one."""

    def __init__(self, shards: Sequence[Store]) -> None:
        super().__init__(None)
        self._found: dict[str, list[tuple[Store, str]]] = {}
        self._beside: dict[str, Evidence] = {}
        for shard in shards:
            for key in shard.listing():
                self._found.setdefault(key.partition("-")[0], []).append((shard, key))

    def require_all(self, claims: Iterable[AuditedClaim]) -> None:
        if missing := [claim.id for claim in claims if subject_key(claim) not in self._found]:
            raise Unsettled(f"no shard has evidence for {', '.join(missing)}")

    def _stored(self, job: AuditedClaim | Exhibit) -> list[Evidence | None]:
        stored = [shard.read(key) for shard, key in self._found.get(subject_key(job), ())]
        return [*stored, self._beside.get(subject_key(job))]

    def _settle_alone(self, claim: AuditedClaim) -> tuple[Finding, Evidence]:
        if reused := self._reused(claim, _reassessed):
            beside = reused[1].get("beside")
            self._beside |= beside if isinstance(beside, dict) else {}
            return reused
        raise Unsettled(f"the evidence for {claim.id} is damaged, or the kernel rejects it")
