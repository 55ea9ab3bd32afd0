"""A marked link may follow from the lines before it, but never from one that is false."""

import pytest

from omd_verify.audit.load import load
from omd_verify.audit.run import run
from omd_verify.audit.settle import Merger, Settler
from omd_verify.audit.store import Store, key_of

LAST = "\n% omd: check\n" + r"\[ a + 1 \le b + 2 \]"
LINE = r"\[ a \le b + 1 \]"


@pytest.fixture
def loaded(tmp_path):
    def loaded(text):
        (tmp_path / "paper.tex").write_text(text, encoding="utf-8")
        return load([tmp_path / "paper.tex"])

    return loaded


def last_of(selections):
    return Settler(None, 60).settle_claim(selections[0].claims[-1])[0]


def test_it_lists_the_lines_that_it_uses(loaded):
    found = last_of(loaded(r"\[ a \le 3b^2 \]" + "\n" + LINE + LAST))
    assert found.verdict == "proved" and "given a <= b + 1" in found.text
    assert [(x.text, x.source.line) for x in found.premises] == [(r"a \le b + 1", 2)]
    assert "unchecked" in found.remarks[0]


@pytest.mark.parametrize(
    "before",
    [
        r"\[ a \le b + 3 \]",
        "% omd: check\n" + LINE,
        "% omd: expect refuted\n" + LINE,
        "% omd: given a \\le b\n" + LINE,
        r"We want to show " + LINE,
        r"With probability $1/2$, " + LINE + " Also,",
        r"\[ a \le b + 1 \quad \text{for } b > 1 \]",
        r"\begin{proof} " + LINE + r" \end{proof}",
        r"\[ a + 1 \le b + 2 \]",
        LINE + "\n% omd: expect refuted",
    ],
)
def test_what_does_not_help(loaded, before):
    found = last_of(loaded(before + LAST))
    assert found.verdict == "refuted" and not found.premises


def test_a_run_one_test_and_a_merge_agree(loaded, tmp_path):
    text = "% omd: skip 1: by convexity\n" + r"\[ a \le b \le 1 + a \]" + LAST
    audited = run(loaded(text), Settler(None, 60), 1).findings
    assert [x.verdict for x in audited.values()] == ["refuted", "proved"]
    store = Store(tmp_path / "evidence")
    for claim in loaded(text)[0].claims[::-1]:
        store.write(key_of(claim), Settler(None, 60).settle_claim(claim)[1])
    merged = run(loaded(text), Merger([store]), 1).findings
    assert [(x.verdict, x.premises) for x in merged.values()] == [
        (x.verdict, x.premises) for x in audited.values()
    ]


@pytest.mark.parametrize(
    ("false", "then"),
    [
        (r"e^x \le 1 + x", r"e^x \le 1 + x + x^4"),
        (r"2ab \le a^2 + b^2/8", r"2ab \le a^2 + b^2/4"),
        (r"x(1-x) \le 1/5", r"x(1-x) \le 2/9"),
    ],
)
def test_a_claim_for_all_values_is_not_taken_on_trust(loaded, false, then):
    assert last_of(loaded(f"\\[ {false} \\]\n% omd: check\n\\[ {then} \\]")).verdict == "refuted"


def test_a_definition_before_it_helps(loaded):
    found = last_of(loaded("Let $a = b + 1$." + LAST))
    assert (found.verdict, found.premises[0].kind, found.remarks) == ("proved", "definition", [])
    assert last_of(loaded("Let $a = b + 2$." + LAST)).verdict == "undecided"


@pytest.mark.parametrize(
    ("words", "link", "alone"),
    [
        (r"For $x > 0$, with probability $1 - \delta$,", r"x \le 1 + \delta", "refuted"),
        (r"With probability at least $1-\delta$,", r"x \le 1 + \delta", "refuted"),
        (r"Let $A, B \in \mathbb{R}^{d \times d}$.", "(A+B)^2 = A^2 + 2AB + B^2", "proved"),
        ("Let $q = 1 - p$.", r"\frac{d}{dp} (p q) = q", "derived"),
        ("Let $r := 1/n$ and $p := 2r$.", r"\lim_{n\to\infty} (1-p)^n = 0", "derived"),
        (r"Let $A = x x^\top$.", "(A+B)^2 = A^2 + 2AB + B^2", "proved"),
        ("Let $y := x^2$.", r"\int_0^1 x y \,dx = \frac{y}{2}", "derived"),
    ],
)
def test_the_text_may_give_a_marked_link_another_meaning(loaded, words, link, alone):
    marked = f"\n% omd: given 0 < p < 1\n\\[ {link} \\]"
    assert last_of(loaded(marked)).verdict == alone
    assert last_of(loaded(words + marked)).verdict == "undecided"
