"""audit.json, held against the certificates that it points to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ..errors import InputError
from ..kernel.certificate import MALFORMED, Judgement
from ..kernel.claim import Claim
from ..kernel.constant import BestConstant
from ..kernel.errors import Rejected
from ..kernel.terms import Term
from ..notation import read_problem, read_term, to_text
from .answer import Answer
from .best import Best
from .describe import plain, reads_as
from .seals import FIRST_PAGE, FURTHER_FILE, is_edited, linked_files, stamped_tags

Record: TypeAlias = Mapping[str, Any]
_UNCERTIFIED = ("undecided", "assumed", "unread")
_REMEDIES = ("repair", "repair-2")
_TRUE = ("proved", "derived", "cited")


class Checked(NamedTuple):
    """What is kept of a certificate that the kernel accepted."""

    judgement: Judgement
    format: int
    sha256: str

    @property
    def verdict(self) -> str:
        """In format 1, a derivation speaks of whatever value an undefined term may take."""
        is_total = self.format == 1 and isinstance(self.judgement.statement, Term)
        words = {"conditional": "derived", "undecided": "refuted"} if is_total else {}
        return words.get(self.judgement.verdict, self.judgement.verdict)


def disagreements(folder: Path, data: Any, checked: Mapping[str, Checked | None]) -> list[str]:
    """`checked` has each file of certificates/ by its path from `folder`. None is rejected."""
    try:
        return list(dict.fromkeys(_disagreements(folder, data, checked)))
    except (*MALFORMED, Rejected) as error:
        return [f"it is not the audit.json of an audit ({type(error).__name__}: {error})"]


def _disagreements(
    folder: Path, data: Record, checked: Mapping[str, Checked | None]
) -> Iterator[str]:
    if data["format"] != 1:
        yield "this release reads only format 1"
        return
    claims = {claim["id"]: claim for claim in data["claims"]}
    own = [checked.get(claim["certificate"]) for claim in claims.values()]
    if is_edited(folder / "audit.json", data, any(c and c.format > 1 for c in own)):
        yield "it has been edited since the audit wrote it"
    for name in (FIRST_PAGE, "audit.pdf", *filter(FURTHER_FILE.fullmatch, linked_files(folder))):
        file = folder / name
        if "sha256" in data and file.is_file() and stamped_tags(file.read_bytes()) is None:
            yield f"{name} has been edited since the audit wrote it"
    for path, digest in data.get("certificates", {}).items():
        if path not in checked:
            yield f"{path} is missing"
        elif (found := checked[path]) and found.sha256 != digest:
            yield f"{path} is not the certificate that the audit wrote"
    if +Counter(data["counts"]) != Counter(claim["verdict"] for claim in data["claims"]):
        yield "its counts are not those of its claims"
    for id_, claim in claims.items():
        for fault in (*_of_references(claim, claims), *_of_evidence(claim, checked)):
            yield f"{id_}: {fault}"


def _of_references(claim: Record, claims: Mapping[str, Record]) -> Iterator[str]:
    allowed = (*_TRUE, "assumed") if claim["expected"] == "true" else (claim["expected"],)
    if claim["as_expected"] != (claim["verdict"] in allowed):
        yield "`as_expected` does not follow from its verdict"
    if any(claims[id_]["verdict"] not in _TRUE for id_ in claim["instead"]):
        yield "what is offered instead is not established"
    broken = claim["printed_proof"] == "broken"
    if [claims[id_]["verdict"] for id_ in claim["broken_at"]] != ["refuted"] * len(
        claim["broken_at"]
    ) or broken != bool(claim["broken_at"]):
        yield "what is said of its printed proof does not follow from the verdicts"


def _of_evidence(claim: Record, checked: Mapping[str, Checked | None]) -> Iterator[str]:
    path = claim["certificate"]
    if path is None:
        if claim["verdict"] not in _UNCERTIFIED or claim["repairs"] or claim["witness"]:
            yield "it has no certificate"
        return
    if not (found := checked.get(path)):
        yield f"its certificate is {'rejected' if path in checked else 'missing'}"
        return
    judgement, statement = found.judgement, found.judgement.statement
    if claim["verdict"] == "suspect" and claim["edited"]:
        mended = checked.get(f"{path.removesuffix('.json')}.mended.json")
        if not mended or _verdict(mended) not in _TRUE:
            yield "no certificate shows that it holds once it is changed"
    if _verdict(found) != claim["verdict"].replace("suspect", "refuted"):
        yield f"it is said to be {claim['verdict']}, and its certificate shows {judgement.verdict}"
    if not _states(claim["statement"], statement, found.format) or (
        not isinstance(statement, Term) and claim["lines"] != [claim["statement"]]
    ):
        yield "its certificate is about another statement"
    theorems = list(judgement.theorems)
    if list(judgement.facts) != claim["facts"] or theorems != claim.get("theorems", theorems):
        yield "its certificate rests on other facts"
    if isinstance(statement, Term) and judgement.verdict == "refuted" and not claim["constants"]:
        extras = (checked.get(f"{path.removesuffix('.json')}.{x}.json") for x in _REMEDIES)
        derived = [x.judgement for x in extras if x and x.verdict == "derived"]
        for repair in claim["repairs"]:
            shown = (repair["statement"], repair["facts"])
            if shown not in [(to_text(x.statement), list(x.facts)) for x in derived]:
                yield f"no certificate shows that it holds {repair['change']}"
        return
    if not isinstance(statement, Claim):
        if claim["repairs"] or claim["constants"] or claim["witness"]:
            yield "only a scalar claim has a witness, repairs or constants"
        return
    if Answer.from_certificate({}, judgement).to_json()["witness"] != claim["witness"]:
        yield "its certificate has another witness"

    def beside(name: str) -> Checked | None:
        extra = checked.get(f"{path.removesuffix('.json')}.{name}.json")
        return extra if extra and _verdict(extra) == "proved" else None

    bests = [beside(f"best-{n}") for n, _ in enumerate(claim["constants"], 1)]
    for constant, best in zip(claim["constants"], bests, strict=True):
        if constant["direction"] and not (best and _bounds(constant, statement, best.judgement)):
            yield f"no certificate gives these bounds on {constant['name']}"
    proved = [_proved(c.judgement) for c in (*bests, beside("repair"), beside("narrowed")) if c]
    for repair in claim["repairs"]:
        if not any(problem and _follows(repair["statement"], problem) for problem in proved):
            yield f"no certificate shows that it holds {repair['change']}"
    if (claim["tightest"] or {}).get("certified") and not checked.get(
        f"{path.removesuffix('.json')}.tightest.json"
    ):
        yield "its tightest instance has no certificate"


def _verdict(found: Checked) -> str:
    """The audit's word for it. Format 1 could not hold the point of the domain that it found."""
    return "proved" if found.format == 1 and found.verdict == "conditional" else found.verdict


def _states(text: str, statement: Any, format_: int) -> bool:
    if not isinstance(statement, Claim | Term):
        return text == str(statement)
    if text == to_text(statement) or reads_as(text, statement):
        return True
    if format_ > 1 or isinstance(statement, Term):
        return False
    # Format 1 did not print where sequences start.
    return to_text(statement).startswith(text) and _follows(text, statement)


def _follows(text: str, problem: Claim) -> bool:
    """Whether the text has the problem's goal, and at least its conditions."""
    if text == to_text(problem):
        return True
    try:
        stated = read_problem(text)
    except InputError:
        return False
    conditions = set(map(plain, stated.conditions))
    same = plain(stated.goal) is plain(problem.goal)
    return same and conditions.issuperset(map(plain, problem.conditions))


def _proved(judgement: Judgement) -> Claim | None:
    best = judgement.statement
    if isinstance(best, BestConstant):
        return best.to_prove(best.holds[-1]) if best.holds else None
    return best if isinstance(best, Claim) else None


def _bounds(constant: Record, problem: Claim, judgement: Judgement) -> bool:
    best = Best.from_certificate({}, judgement)
    printed = best.statement.to_prove(read_term(constant["printed"]))
    if printed.goal is not problem.goal:
        return False
    stated = [constant[end] and Fraction(constant[end]) for end in ("lower", "upper")]
    close = [best.lower, best.upper]
    # An audit may have rounded further outward.
    outside = all(
        end is None or (shown is not None and side * end <= side * shown)
        for end, shown, side in zip(stated, close, (1, -1), strict=True)
    )
    same = all(constant[key] == getattr(best, key) for key in _OF_A_CONSTANT)
    return outside and same and set(printed.conditions) <= set(problem.conditions)


_OF_A_CONSTANT = ("name", "direction", "safe", "no_finite_constant")
