"""From evidence to a finding. Each verdict is the kernel's, about the claim's own statement."""

import json
from dataclasses import replace
from hashlib import sha256

from ..kernel.certificate import Certificate, Judgement
from ..kernel.errors import require
from ..kernel.problem import Problem
from ..kernel.terms import Term, subterms
from ..notation import read_term, to_text
from ..prover.constants.answer import Constant
from ..prover.result import Result
from .exhibits import display_from
from .findings import Finding, Formula, PrintedConstant, Shown, Tightest
from .judgements import described, judged
from .paper import Claim, Exhibit
from .picture import picture
from .search import sentence
from .store import Evidence
from .subjects import Scalar, Subject


def assess_claim(claim: Claim, evidence: Evidence) -> Finding:
    """Raises Rejected if the kernel does not accept all of the evidence."""
    subject = claim.subject
    finding = Finding("undecided", _printed(subject), error=evidence.get("error", ""))
    if isinstance(subject.statement, Term):
        finding.definitions = [t.value for t in subterms(subject.statement) if t.op == "const"]
    if certificate := evidence.get("certificate"):
        judgement = judged(certificate)
        require(judgement.statement == subject.statement, "it is about another statement")
        _record_verdict(finding, certificate, judgement)
    else:
        finding.reasons = [str(line) for line in evidence["left"]]
    if isinstance(subject, Scalar):
        for name in subject.printed:
            _record_constant(finding, subject, name, evidence.get("constants", {}).get(name))
    if tightest := evidence.get("tightest"):
        if backing := tightest["certificate"]:
            judged(backing)
            finding.certificates["tightest"] = _as_text(backing)
        finding.tightest = Tightest(tightest["text"], tightest["ratio"], bool(backing))
    return finding


def assess_exhibit(exhibit: Exhibit, evidence: Evidence) -> Shown:
    if "error" in evidence:
        return Shown(None, error=evidence["error"])
    display = display_from(evidence["kind"], evidence["display"])
    for certificate in display.certificates:
        judged(certificate)
    texts = {str(n): _as_text(found) for n, found in enumerate(display.certificates, 1)}
    return Shown(replace(display, certificates=()), texts)


def _printed(subject: Subject) -> Formula | str:
    if isinstance(subject, Scalar):
        return _scalar_formula(subject)
    statement = subject.statement
    return Formula.of(statement) if isinstance(statement, Term | Problem) else str(statement)


def _scalar_formula(scalar: Scalar) -> Formula:
    """Typeset with its abbreviations. The text is the checked term itself."""
    return replace(Formula.of(scalar.abbreviated), text=to_text(scalar.statement))


def _as_text(certificate: Certificate) -> str:
    return json.dumps(certificate, separators=(",", ":")) + "\n"


def _record_verdict(finding: Finding, certificate: Certificate, judgement: Judgement) -> None:
    finding.verdict, finding.facts = judgement.verdict, judgement.facts
    finding.certificates[""] = _as_text(certificate)
    if isinstance(judgement.statement, Problem):
        result = Result.from_certificate(certificate, judgement)
        finding.witness = result.to_json()["witness"]
        finding.reasons = result.explanation if result else [sentence(result.summary)]
        if result.verdict == "refuted":
            finding.plot = picture(result.problem, result.witness)
    elif certificate["kind"] == "derivation":
        sections = certificate["evidence"]
        finding.lemmas = [sha256(json.dumps(section).encode()).hexdigest() for section in sections]
        steps = sum(len(section["steps"]) for section in sections)
        what = "Its negation is derived" if judgement.verdict == "refuted" else "It is derived"
        through = f", through {len(sections)} lemmas" if len(sections) > 1 else ""
        if judgement.verdict != "cited":
            finding.reasons = [f"{what} in {steps:,} steps of the kernel{through}."]
    else:
        finding.reasons = [sentence(line) for line in described(certificate, judgement)[1:]]


def _record_constant(
    finding: Finding, formula: Scalar, name: str, certificate: Certificate | None
) -> None:
    constant = PrintedConstant(name, str(formula.printed[name]))
    if certificate:
        judgement = judged(certificate)
        require(certificate["kind"] == "constant", "it does not bound a constant")
        best = Constant.from_certificate(certificate, judgement)
        about = (best.name, best.statement.problem.goal, set(best.statement.others().given))
        asked = replace(best.statement, problem=formula.leaving_open(name))
        require(
            about == (name, asked.problem.goal, set(asked.others().given)),
            "it is about another statement",
        )
        finding.certificates[f"best-{name}"] = _as_text(certificate)
        data = best.to_json()
        constant = replace(
            constant,
            **{
                key: data[key]
                for key in ("direction", "lower", "upper", "safe", "no_finite_constant")
            },
            sharp=best.is_sharp,
            closed_form=Formula.of(read_term(best.closed_form), False)
            if best.closed_form
            else None,
        )
        if finding.verdict == "refuted" and best.safe and not finding.repair:
            finding.repair = _scalar_formula(
                replace(formula, printed={**formula.printed, name: best.safe})
            )
    finding.constants.append(constant)
