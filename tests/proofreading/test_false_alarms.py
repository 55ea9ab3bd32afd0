"""True links that fail as they are read, and slips that must be found."""

from pathlib import Path

import pytest

from omd_verify.audit.load import load
from omd_verify.audit.settle import Settler

EXAMPLE = Path(__file__).parents[2] / "examples" / "paper.tex"


@pytest.mark.parametrize(
    ("words", "link"),
    [
        (
            r"Let $\bar x$ be the average of the $x_i$.",
            r"\sum_{i=1}^n (x_i - \bar x)^2 = \sum_{i=1}^n x_i^2 - n \bar x^2",
        ),
        ("Let $x, y$ be orthogonal.", r"\|x + y\|^2 = \|x\|^2 + \|y\|^2"),
        (
            "Let $C$ denote a constant that may change from line to line.",
            r"C a + C b^2 + C a \le C a + C b^2",
        ),
        ("We work with logarithms to base two.", r"\log(2n) = 1 + \log n"),
        ("Let $a$ and $b$ be real.", "(a + ib)(a - ib) = a^2 + b^2"),
        ("Let $I$ be the indicator of $A$.", "I^2 = I"),
        ("Let $X$ be random.", r"\mathbb{E}[X - \mu]^2 = (\mathbb{E}[X] - \mu)^2"),
    ],
)
def test_what_may_be_meant_otherwise_is_not_accused(write, words, link):
    paper = write("a.tex", rf"\begin{{proof}} {words} Then \[ {link}. \] \end{{proof}}")
    claim = load([paper])[0].claims[-1]
    assert Settler(None).settle_claim(claim)[0].verdict != "suspect"


@pytest.mark.parametrize("line", [42, 57, 72])
def test_each_slip_of_the_example_paper_is_suspect(line):
    (claim,) = (x for x in load([EXAMPLE])[0].claims if x.source.line == line)
    assert Settler(None).settle_claim(claim)[0].verdict == "suspect"
