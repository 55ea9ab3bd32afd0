"""Gather evidence, as JSON data. Nothing here is trusted: `assess` takes it to the kernel."""

import time
import traceback
from dataclasses import asdict, replace
from typing import Any

from ..errors import InputError
from ..kernel.codec import encode
from .attack import tightest
from .paper import Claim, Exhibit
from .store import Evidence
from .subjects import Certifiable, Scalar

_DIGITS = 8
_ADVICE_SECONDS = 3


def search_claim(claim: Claim, timeout: float) -> Evidence:
    subject = claim.subject
    try:
        evidence = (
            _decide(subject, timeout, claim.is_slip)
            if isinstance(subject, Scalar)
            else _certify(subject)
        )
    except Exception as error:  # one faulty script must not cost the whole audit
        evidence = {"left": ["The search failed."], "error": _described(error)}
    try:
        if found := tightest(claim):
            ratio = None if found.ratio is None else float(found.ratio)
            evidence["tightest"] = {**vars(found), "ratio": ratio}
    except Exception as error:
        evidence["error"] = f"the attack failed: {_described(error)}"
    return evidence


def search_exhibit(exhibit: Exhibit) -> Evidence:
    try:
        display = exhibit.compute()
        return {"kind": type(display).__name__, "display": asdict(display)}
    except Exception as error:
        return {"error": _described(error)}


def _certify(subject: Certifiable) -> Evidence:
    from ..derive import StepFailed

    try:
        certificate = subject.certificate()
    except (StepFailed, InputError) as failure:
        return {"left": [str(failure)], "seconds": 0}
    if certificate is None:
        return {"left": ["No proof has been given."]}
    idea = getattr(subject, "outline", "")
    return {"certificate": certificate, "outline": [idea] if idea else []}


def _decide(formula: Scalar, timeout: float, is_slip: bool) -> Evidence:
    from ..prover.check import decide

    wall, cpu = time.monotonic(), time.process_time()
    result = decide(formula.statement, timeout)
    evidence: dict[str, Any] = {"certificate": result.certificate, "outline": result.explanation}
    cut_short = result.more_time_could_help
    if result.certificate is None:
        evidence["left"] = [sentence(result.summary.removeprefix("undecided: "))]
        evidence["left"] += [f"Still to be shown: {result.left}."] if result.left else []
        evidence["left"] += ["More time could help."] if cut_short else []
    elif result.witness is not None and not is_slip:
        advised = replace(result, advice_timeout=min(timeout / 10, _ADVICE_SECONDS))
        # With abbreviations spelt out, a number is no longer one that the author wrote once.
        if not formula.printed and not formula.where and (repair := advised.repair):
            found = repair.constant.certificate
            evidence["new_number"] = {"certificate": found, "printed": encode(repair.printed)}
        if advised.narrowed:
            evidence["narrowed"] = advised.narrowed.result.certificate
    evidence["constants"] = {}
    for name in formula.printed:
        from ..prover.constant import find_constant

        best = find_constant(formula.leaving_open(name), name, _DIGITS, timeout)
        evidence["constants"][name] = best.certificate
        cut_short |= best.lower is None or best.upper is None
    if cut_short:
        # What it had of the processor, so that a run on a busy machine is not the last word.
        share = (time.process_time() - cpu) / (time.monotonic() - wall)
        evidence["seconds"] = timeout if share > 0.7 else timeout * share
    return evidence


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('.') else '.'}"


def _described(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} (in {frame.name}, line {frame.lineno})"
