"""Papers, their results and their claims. Declaring one proves nothing and reads no formula."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, Unpack

from ..errors import InputError
from ..kernel.claim import Claim
from ..kernel.terms import Term
from ..worstcase.models.hints import Hints
from .exhibits import Display, Instance
from .proofreading.steps import Step
from .sources import Source
from .subjects import Scalar, Subject, with_vectors

TRUE_VERDICTS = ("proved", "derived", "cited")
FALSE_VERDICTS = ("refuted", "ill-posed")
VERDICTS = (*TRUE_VERDICTS, *FALSE_VERDICTS, "undecided")
LINK_VERDICTS = ("suspect", "proved", "derived", "assumed", "undecided", "unread")
SEVERITIES = ("result", "proof", "typo", "reading")

Stated: TypeAlias = str | Claim | Subject
Attack: TypeAlias = Callable[[], Instance] | Hints

# Every paper made so far. Loading a file is how its papers get here.
declared: list[Paper] = []


class Options(TypedDict, total=False):
    """What any claim may say about itself. Text is plain text, but for `as_printed`."""

    summary: str  # the claim in a few words
    as_printed: str  # the printed formula, as LaTeX for maths mode
    reading: str  # how the checked statement differs from the printed one
    outline: str  # why it holds, in place of the prover's own account
    expect: str  # a verdict; by default the claim expects to be true
    severity: str  # of the fault, if the audit finds one
    fault: str  # what is wrong, in a few words, if the audit finds that something is
    same_slip_as: str  # the claim under which the errata list this fault
    mended_by: str  # for a false step: the line that lets the printed proof go on
    replaces: str  # the claim that this one repairs or sharpens
    by_printed_proof: bool  # for a variant: it is derived from its result's steps
    uses: Sequence[str]  # the claims that the printed argument relies on
    attack: Attack
    timeout: float
    source: Source
    # Only for a formula:
    given: str | Sequence[str]
    where: Mapping[str, str]  # abbreviations
    printed: Mapping[str, int | str]  # constants whose best value the audit should find


@dataclass(frozen=True)
class Unchecked:
    link: int
    place: Source  # with the label that the link leads up to
    why: str


@dataclass(eq=False)
class AuditedClaim:
    id: str
    result: Result = field(repr=False)
    role: str
    subject: Subject
    source: Source
    summary: str = ""
    reading: str = ""
    outline: str = ""
    expect: str | None = None
    severity: str | None = None
    replaces: str | None = None
    uses: Sequence[str] = ()
    attack: Attack | None = None
    timeout: float | None = None
    printed_conditions: Sequence[Term] = ()  # those that its display states
    unchecked: Sequence[Unchecked] = ()  # the links of its display that are no claims
    as_printed: str = ""
    fault: str = ""
    same_slip_as: str | None = None
    mended_by: str | None = None
    by_printed_proof: bool = False
    earlier: Any = field(default=None, repr=False)  # for a marked link, a tex.earlier.Earlier

    def __post_init__(self) -> None:
        for value, allowed in ((self.expect, VERDICTS), (self.severity, SEVERITIES)):
            if value not in (None, *allowed):
                raise InputError(f"{self.id}: `{value}` is not one of {', '.join(allowed)}")
        qualify = self.result.paper.qualify
        self.uses = [qualify(name) for name in _listed(self.uses)]
        self.replaces = self.replaces and qualify(self.replaces)
        self.same_slip_as = self.same_slip_as and qualify(self.same_slip_as)
        self.mended_by = self.mended_by and qualify(self.mended_by)

    def validate(self) -> None:
        """Read the formula and look up the names, so that a mistake shows before any search."""
        paper = self.result.paper
        if not isinstance(self.subject, Subject):
            raise InputError("a claim is a formula, a lemma or a search")
        self.subject = with_vectors(self.subject)
        self.subject.statement  # noqa: B018
        related = self.replaces, self.same_slip_as, self.mended_by
        for name in filter(None, (*self.result.uses, *self.uses, *related)):
            if paper.result_of(name) is None:
                raise InputError(f"there is no result `{name}`")

    @property
    def is_inferred(self) -> bool:
        """Whether it is a link that nobody marked, whose premises may be incomplete."""
        return isinstance(self.subject, Step)

    @property
    def is_slip(self) -> bool:
        """If it is false, then only as it is written, so that no repair or picture is wanted."""
        return self.severity in ("typo", "reading")

    def expects(self, verdict: str) -> bool:
        return verdict == self.expect if self.expect else verdict in (*TRUE_VERDICTS, "assumed")


@dataclass(eq=False)
class Result:
    """A lemma, theorem or formula of a paper, with the claims that check it."""

    paper: Paper = field(repr=False)
    id: str
    position: int
    title: str
    summary: str = ""
    uses: Sequence[str] = ()
    stages: Sequence[str] = ()  # those of `uses` that are stated only to be part of its proof
    _claims: list[AuditedClaim] = field(default_factory=list, repr=False)

    def states(self, statement: Stated, **options: Unpack[Options]) -> AuditedClaim:
        """The result itself, as printed. The claim takes the result's id."""
        return self._add(self.id, "statement", statement, {"summary": self.summary, **options})

    def part(self, name: str, statement: Stated, **options: Unpack[Options]) -> AuditedClaim:
        """One of several things that the printed result asserts."""
        return self._add(f"{self.id}/{name}", "part", statement, {**options})

    def step(self, name: str, statement: Stated, **options: Unpack[Options]) -> AuditedClaim:
        """A step of the printed proof. If it is refuted and not mended, that proof is broken."""
        return self._add(f"{self.id}/{name}", "step", statement, {**options})

    def variant(self, name: str, statement: Stated, **options: Unpack[Options]) -> AuditedClaim:
        """Anything that is not printed: a repair, a sharper form, a case, another reading."""
        return self._add(f"{self.id}/{name}", "variant", statement, {**options})

    @property
    def claims(self) -> list[AuditedClaim]:
        """In an order that does not depend on which file was imported first."""
        stating = {c.source.file for c in self._claims if c.role in ("statement", "part")}

        def place(claim: AuditedClaim) -> tuple[bool, bool, Path]:
            return claim.role != "statement", claim.source.file not in stating, claim.source.file

        return sorted(self._claims, key=place)

    def _add(self, id_: str, role: str, statement: Stated, options: dict[str, Any]) -> AuditedClaim:
        if id_ in self.paper.claim_ids:
            raise InputError(f"the claim {id_} is declared twice")
        subject: Subject
        if isinstance(statement, str | Claim):
            extras = {key: options.pop(key) for key in ("where", "printed") if key in options}
            subject = Scalar(statement, _listed(options.pop("given", ())), **extras)
        else:
            subject = statement
        for option, table in self.paper.tables.items():
            if id_ in table:
                options.setdefault(option, table[id_])
        source = options.pop("source", None) or Source.of_caller()
        claim = AuditedClaim(id_, self, role, subject, source, **options)
        self._claims.append(claim)
        self.paper.claim_ids.add(id_)
        return claim


@dataclass(frozen=True, eq=False)
class Exhibit:
    id: str
    title: str
    caption: str
    front: bool
    compute: Callable[[], Display]
    source: Source


@dataclass(frozen=True)
class Entry:
    """A numbered statement or displayed formula, and its claims or why it has none."""

    place: str
    what: str
    claims: Sequence[str] = ()
    reason: str = ""


@dataclass
class Coverage:
    """How much of a .tex file is checked. Each skipped link is (where, why)."""

    displays: int = 0
    marked: int = 0
    skipped: list[tuple[Source, str]] = field(default_factory=list)
    warnings: list[tuple[Source, str]] = field(default_factory=list)
    unread: str = ""  # the skipped links that are mistyped or ambiguous, each with a caret


class Paper:
    """A document under audit. Its results are reported in the order of their declaration."""

    def __init__(
        self,
        id: str,
        title: str = "",
        *,
        authors: str = "",
        note: str = "",
        timeout: float = 10,
        scripts: bool = False,
        attacks: Mapping[str, Attack] | None = None,
        as_printed: Mapping[str, str] | None = None,
        faults: Mapping[str, str] | None = None,
    ) -> None:
        """`timeout` is for each formula. With `scripts`, the PDF typesets D_p and n^2 in prose.

        Each table gives one option, by a claim's id, to the claims that do not give it themselves.
        """
        self.id, self.title, self.authors, self.note = id, title or id, authors, note
        self.timeout, self.scripts = timeout, scripts
        self.attacks = self._by_id(attacks)
        self.tables = {
            "attack": self.attacks,
            "as_printed": self._by_id(as_printed),
            "fault": self._by_id(faults),
        }
        self.results: dict[str, Result] = {}
        self.claim_ids: set[str] = set()
        self.exhibits: list[Exhibit] = []
        self.headlines: dict[str, str] = {}
        self.entries: list[Entry] = []
        self.open_questions: list[str] = []
        self.coverage: Coverage | None = None
        self.sources: dict[Path, str] = {}  # the digest of each file as it was read, the main first
        declared.append(self)

    def qualify(self, name: str) -> str:
        """The full id of something that is named with or without this paper's id."""
        return name if name.startswith(f"{self.id}/") else f"{self.id}/{name}"

    def _by_id(self, table: Mapping[str, Any] | None) -> dict[str, Any]:
        return {self.qualify(name): value for name, value in (table or {}).items()}

    def result(
        self,
        name: str,
        title: str = "",
        summary: str = "",
        *,
        uses: Sequence[str] = (),
        stages: Sequence[str] = (),
    ) -> Result:
        """Declare a result. `uses` names the results or claims that its printed proof relies on.

        `stages` names the lemmas into which that proof is split: a gap in one is a gap in it.
        """
        if name in self.results:
            raise InputError(f'{self.id}/{name} is declared twice: look it up as paper["{name}"]')
        used, within = ([self.qualify(id_) for id_ in _listed(ids)] for ids in (uses, stages))
        self.results[name] = Result(
            self,
            f"{self.id}/{name}",
            len(self.results),
            title or name,
            summary,
            used + within,
            within,
        )
        return self.results[name]

    def __getitem__(self, name: str) -> Result:
        if name not in self.results:
            raise InputError(f"{self.id} has no result `{name}`: declare it with paper.result")
        return self.results[name]

    def result_of(self, id_: str) -> Result | None:
        """The result with this full id, or the one that a claim with this id belongs to."""
        name = id_.removeprefix(f"{self.id}/")
        return self.results.get(name) or self.results.get(name.rpartition("/")[0])

    @property
    def claims(self) -> Iterator[AuditedClaim]:
        return (claim for result in self.results.values() for claim in result.claims)

    def exhibit(
        self, name: str, title: str, caption: str = "", *, front: bool = False
    ) -> Callable[[Callable[[], Display]], Callable[[], Display]]:
        """Decorate a function that computes a table or picture for the report."""

        def register(compute: Callable[[], Display]) -> Callable[[], Display]:
            id_ = f"{self.id}/exhibits/{name}"
            if any(other.id == id_ for other in self.exhibits):
                raise InputError(f"the exhibit {id_} is declared twice")
            self.exhibits.append(Exhibit(id_, title, caption, front, compute, Source.of_caller()))
            return compute

        return register

    def headline(self, label: str, claim: str) -> None:
        """Have the first page say whether `claim` may be cited."""
        self.headlines[label] = self.qualify(claim)

    def entry(self, place: str, what: str, *claims: str, reason: str = "") -> None:
        """Add a row to the closing table, which accounts for everything in the paper."""
        self.entries.append(Entry(place, what, [self.qualify(name) for name in claims], reason))

    def open_question(self, text: str) -> None:
        self.open_questions.append(text)


def _listed(items: str | Sequence[str]) -> Sequence[str]:
    return [items] if isinstance(items, str) else items
