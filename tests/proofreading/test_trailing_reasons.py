"""A reason after a link may only say it again, so it helps only if it holds itself."""

import pytest

from omd_verify.audit.load import load
from omd_verify.audit.run import run
from omd_verify.audit.settle import Settler

PROOF = r"\begin{proof} We have \[ c + g(c) \le 1 + c, \] where we used $%s$. \end{proof}"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Let $g(u) = 2u - u^2$." + PROOF % r"g(c) \le 1", "proved"),
        (PROOF % r"g(c) - 1 \le 0", "undecided"),
    ],
)
def test_a_reason_must_hold(tmp_path, text, verdict):
    (path := tmp_path / "paper.tex").write_text(text)
    found = next(iter(run(load([path]), Settler(None, 30), 1).findings.values()))
    assert found.verdict.replace("derived", "proved") == verdict
    assert verdict == "proved" or "its unchecked reason" in found.reasons[0]
