"""From the evidence on a link to its finding. The link is read again, and the kernel is asked."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...kernel.errors import require
from ...notation.meaning.skeleton.claims import legend_of
from ...notation.names import stem
from ...notation.readings import Readings
from ..findings import Finding
from ..proofreading.doubts import in_words, unknown_in
from ..proofreading.edits import KINDS, Edit
from ..proofreading.oddities import oddities
from ..proofreading.readings import Reader, bearing
from ..proofreading.steps import Step
from ..search import sentence
from ..subjects import Scalar, Subject, Typed

_APART = "Its two sides have the same symbols, and no premise that was found makes them equal."
Assess = Callable[[Subject, dict[str, Any]], Finding]


def finding_of(step: Step, evidence: dict[str, Any], assess: Assess) -> Finding:
    if step.is_assumed:
        return Finding("assumed", step.text)
    if why := step.unread or evidence.get("unread"):
        return Finding("unread", step.text, reasons=[said := sentence(str(why))], remarks=[said])
    if "used" in evidence:
        found = _checked(step, step.text, evidence, assess)
        require(found.verdict in ("proved", "derived"), "it does not show that the link holds")
        return found
    if "suspect" not in evidence:
        reasons, wanted = [*_needs(step, evidence)], [*map(str, evidence.get("wanted", ()))]
        open_ = Finding("undecided", step.text, reasons=reasons, remarks=reasons[:1], wanted=wanted)
        return replace(open_, error=evidence.get("error", ""))
    return _suspect(step, evidence, assess)


def _suspect(step: Step, evidence: dict[str, Any], assess: Assess) -> Finding:
    require(evidence["suspect"]["way"] in ("skeleton", "full"), "that reading refutes nothing")
    found = _checked(step, step.text, evidence["suspect"], assess)
    require(found.verdict == "refuted", "it is no counterexample")
    edit = Edit(*evidence["edit"]) if "edit" in evidence else None
    why, part = [*oddities(step.text), _APART][0], step.text
    if edit:
        mended = _checked(step, edit.of(step.text), evidence["mended"], assess)
        require(edit.kind in KINDS and mended.verdict in ("proved", "derived"), "no near miss")
        found.certificates["mended"] = mended.certificates[""]
        why = f"It follows with {edit.in_words(step.text)}."
        part = step.text[slice(*next(edit.terms(step.text), (0, len(step.text))))]
    place = ", ".join(_values(found, evidence["suspect"]["values"]))
    reasons = [why, f"As it stands, it fails{f' at {place}' if place else ''}."]
    reasons += in_words(step, part, found.premises)
    return replace(found, verdict="suspect", edit=edit, reasons=reasons, remarks=[why], plot=None)


def _needs(step: Step, evidence: dict[str, Any]) -> Iterator[str]:
    yield from map(str, evidence["left"])
    if wanted := evidence.get("wanted"):
        yield f"It follows if {_listed(wanted, 'and')}."
    elif "read" in evidence:
        premises = bearing(step)
        needs = [*in_words(step, step.text, [premises[x] for x in evidence["read"]])]
        if opaque := evidence["opaque"][:2]:
            needs.insert(0, f"It needs a fact about {_listed(opaque, 'or')}.")
        if unknown := unknown_in(step)[:3]:
            needs.insert(bool(opaque), f"Nothing is known about {_listed(unknown, 'or')}.")
        yield from needs or ["It does not follow from the premises found, nor by one small change."]
    elif not evidence["left"]:
        yield "Neither a proof nor a counterexample was found. A longer --timeout may help."


def _listed(formulas: Sequence[str], word: str) -> str:
    return f" {word} ".join(f"`{x}`" for x in formulas)


def _values(found: Finding, values: dict[str, str]) -> Iterator[str]:
    """Of the link's own symbols. The certificate has those of the premises too."""
    assert found.reading
    legend = legend_of(found.reading)
    own = {x.value for x in found.reading.goal.variables} - {"dim", "d"}
    own |= {x.removesuffix("_seq") for x in own}

    def written(name: re.Match[str]) -> str:
        """An entry of a sequence has its index for the t of its atom."""
        atom = legend.get(name[1], name[1])
        return (
            re.sub(r"\bt\b|(?<=_)t\b", name[2] or name[3] or "t", atom)
            if atom != name[1]
            else name[0]
        )

    for name, value in (found.witness or values).items():
        if own & {
            *re.findall(r"\w+", name)[: 1 + name.startswith("each ")],
            stem(name.lstrip("(")),
        }:
            text = re.sub(r"\b(u\d+)(?:_(\w+)|\[(-?\d+)\])?", written, name)
            text = text.replace("_star", "*").replace("_seq", "").replace("^{next}", "^+")
            yield f"{text} = {value}"


def _checked(step: Step, text: str, evidence: dict[str, Any], assess: Assess) -> Finding:
    reader = Reader(step)
    used = [reader.premises[place] for place in evidence["used"]]
    reading = reader.read(text, used, evidence["way"])
    claim = replace(reading.claim, doubts=())
    found = assess(Typed(Readings(None, [claim])) if claim.declared else Scalar(claim), evidence)
    return replace(found, premises=reading.premises, reading=claim)
