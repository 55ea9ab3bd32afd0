"""Take a certificate of any kind to the kernel, and put its judgement into words. No search."""

import json
from pathlib import Path
from typing import Any

from ..kernel.certificate import Certificate, Judgement, check
from ..kernel.constant import BestConstant
from ..kernel.errors import Rejected, require
from ..kernel.problem import Problem
from ..kernel.terms import Term
from ..kernel.theory import Theory
from ..kernel.worstcase.bounds import number_text
from ..notation import to_text
from ..prover.constants.answer import Constant
from ..prover.result import Result

MAX_CERTIFICATE_BYTES = 2**29


def read_certificate(file: Path) -> Any:
    require(file.stat().st_size <= MAX_CERTIFICATE_BYTES, "a certificate has at most 512 MB")
    try:
        return json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise Rejected(f"the file is damaged, or is not JSON ({error})") from error


def _theory() -> Theory:
    from ..facts import theory

    return theory()


def judged(certificate: Any) -> Judgement:
    return check(certificate, _theory)


def described(certificate: Certificate, judgement: Judgement) -> list[str]:
    """The statement that was checked, and then whatever else the kernel established."""
    statement = judgement.statement
    if isinstance(statement, Problem):
        result = Result.from_certificate(certificate, judgement)
        return [result.read_as, *([] if result else [result.summary])]
    if isinstance(statement, Term):
        facts = [f"given the facts {', '.join(judgement.facts)}"] if judgement.facts else []
        return [to_text(statement), *facts]
    if isinstance(statement, BestConstant):
        best = Constant.from_certificate(certificate, judgement)
        return [f"the best {best.name} in {best.read_as}", *best.lines()]
    bounds = {end: judgement.details.get(end) for end in ("lower", "upper")}
    known = [f"the {end} bound is {number_text(x)}" for end, x in bounds.items() if x is not None]
    return [str(statement), *known]
