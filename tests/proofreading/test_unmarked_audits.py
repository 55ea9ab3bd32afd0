"""A paper with no markup, through the command line, Python and pytest."""

import json
from pathlib import Path

import pytest

from omd_verify import run_audit
from omd_verify.audit.baseline import is_worse

PAPER = r"""\begin{lemma} Let $a > 0$ and define $c = a + b$. Then $c^2 \ge 2ab$. \end{lemma}
\begin{proof} We have
\begin{align*}
c^2 &= (a + b)^2 \\
&= a^2 + 2ab + b^2 \\
&\ge 2ab.
\end{align*}
\end{proof}
"""
WRONG = PAPER.replace("a^2 + 2ab", "a^2 + 3ab").replace(r"&\ge 2ab", r"&\ge 3ab")
OPEN = r"""
Hence \[ p - \gamma q^2 \le p. \]
Hence \[ r \le 1 + O(r). \]
"""


def links(folder="reports"):
    claims = json.loads(Path(folder, "audit.json").read_text(encoding="utf-8"))["claims"]
    return {x["line"]: x for x in claims}


def test_a_sound_paper_passes(write, omd):
    assert omd("audit", write("paper.tex", PAPER), "-j1").exit_code == 0
    found = links()
    assert [found[line]["verdict"] for line in (4, 5, 6)] == ["proved"] * 3
    assert [(x["text"], x["kind"], x["line"]) for x in found[4]["premises"]] == [
        ("c = a + b", "definition", 1)
    ]
    assert "Its conclusion follows" in Path("reports/audit.md").read_text(encoding="utf-8")


def test_each_outcome_is_reported_and_rechecked(write, omd):
    result = omd("audit", write("a,b.tex", WRONG + OPEN), "-j1", "--annotations")
    assert result.exit_code == 1
    assert "a,b.tex:5: suspect: (a + b)^2 = a^2 + 3ab + b^2\n" in result.stdout
    assert "::error file=a%2Cb.tex,line=5,title=suspect::It follows with `2ab`" in result.stdout
    assert result.stdout.count("::error") == 1 and r"% omd: assume \gamma > 0" in result.stdout
    found = links()
    assert found[5]["edited"] == "(a + b)^2 = a^2 + 2ab + b^2"
    assert (found[10]["verdict"], found[10]["wanted"]) == ("undecided", [r"\gamma > 0"])
    assert found[11]["verdict"] == "unread" and "order of growth" in found[11]["reasons"][0]
    assert omd("recheck", "reports").exit_code == 0

    record = Path("reports/audit.json")
    text = record.read_text(encoding="utf-8")
    record.write_text(text.replace('"verdict": "suspect"', '"verdict": "proved"'), encoding="utf-8")
    doctored = omd("recheck", "reports")
    assert doctored.exit_code and "its certificate shows refuted" in doctored.output
    record.write_text(text, encoding="utf-8")
    next(Path("reports").rglob("*.mended.json")).unlink()
    assert "holds once it is changed" in omd("recheck", "reports").output


def test_an_open_link_is_settled_by_what_it_wants(write, omd):
    paper = write("paper.tex", OPEN.splitlines()[1])
    assert omd("audit", paper, "-j1").exit_code == 3
    notes = write("notes.txt", r"% omd: assume \gamma > 0")
    assert omd("audit", paper, "-j1", "--declarations", notes).exit_code == 0


def test_a_fault_is_reported_once(write):
    text = r"""Let $x > 0$ and $y = x + 1$. Then \[ y^2 = x^2 + 3x + 1. \]
    Hence \[ y^2 - 1 = x^2 + 3x. \]"""
    *_, first, second = run_audit(write("paper.tex", text)).data["claims"]
    assert (first["verdict"], second["verdict"]) == ("suspect", "undecided")
    assert "suspect line at paper.tex:1" in second["reasons"][0]


@pytest.mark.parametrize(
    ("reason", "verdict"), [("Hence", "suspect"), (r"By \cite{x},", "undecided")]
)
def test_a_reason_that_is_not_found_withholds_a_suspicion(write, reason, verdict):
    text = rf"Suppose that $2a + c \le 4b$ and $a \in S(b)$. {reason} \[ 2a \le 3b - c. \]"
    assert run_audit(write("paper.tex", text)).data["claims"][-1]["verdict"] == verdict


def test_a_baseline_fails_only_what_is_worse(write, omd, python):
    paper = write("paper.tex", PAPER + OPEN)
    assert omd("audit", paper, "-j1", "--save-baseline", "base.json").exit_code == 3
    write("paper.tex", "A new first line.\n\n" + PAPER + OPEN)
    moved = omd("audit", paper, "-j1", "--baseline", "base.json")
    assert moved.exit_code == 0
    write("paper.tex", WRONG + OPEN)
    assert omd("audit", paper, "-j1", "--baseline", "base.json").exit_code == 1
    assert "is not a baseline" in omd("audit", paper, "--baseline", paper).output
    assert omd("audit", paper, "--save-baseline", paper).exit_code == 2

    def run_pytest(*options):
        return python("-m", "pytest", "-p", "pytest_omd_verify", paper, *options).stdout

    assert "add --omd-all" in run_pytest()
    tested = run_pytest("--omd-baseline", "base.json")
    assert "1 failed" in tested and "2 skipped" in tested and "`2ab` in place of" in tested


@pytest.mark.parametrize(
    ("before", "now", "fails"),
    [
        (None, "suspect", True),
        ("suspect", "suspect", False),
        (None, "undecided", False),
        ("derived", "undecided", True),
        ("derived", "proved", False),
    ],
)
def test_what_is_worse(before, now, fails):
    assert is_worse(now, before) == fails


def test_an_author_s_text_stays_text(write, omd):
    title = r"<script> \#read(x) [a](b) *c*"
    paper = write("paper.tex", WRONG.replace(r"\begin{lemma}", rf"\begin{{lemma}}[{{{title}}}]"))
    write("paper.tex", paper.read_text() + r"Hence \[ \text{<img> ` | \#panic()} \le \gamma. \]")
    assert omd("audit", paper, "-j1").exit_code == 1
    assert Path("reports/audit.pdf").read_bytes().startswith(b"%PDF")
    markdown = Path("reports/audit.md").read_text(encoding="utf-8")
    assert "script" in markdown and "<script>" not in markdown.replace(r"\<", "")
    assert "[a](b)" not in markdown


def test_a_line_that_nothing_checks_is_named_by_all_that_rests_on_it(write):
    paper = write("a.tex", "It is claimed that $x > y + 1$.\nHence \\[ x > y. \\]")
    findings = run_audit(paper, workers=1, timeout=60).audit.findings.values()
    (found,) = (x for x in findings if x.verdict == "proved")
    assert "unchecked" in found.remarks[0] and found.remarks[0].endswith("a.tex:1.")


def test_a_report_names_places_from_the_paper_and_not_from_this_machine(write, monkeypatch):
    paper = write("thesis/a.tex", WRONG).resolve()
    monkeypatch.chdir(write("elsewhere/notes.txt", "").parent)
    markdown = run_audit(paper, workers=1).markdown
    assert "**a.tex:5**" in markdown and "from line 1" in markdown
    assert "thesis" not in markdown


def test_a_rerun_searches_for_nothing(write, monkeypatch):
    text = r"""Let $x > 0$ and $y = x + 1$. Then \[ y^2 = x^2 + 3x + 1. \]
    Hence \[ y^2 - 1 = x^2 + 3x. \]"""
    first = run_audit(write("paper.tex", text), out="reports", workers=1)
    monkeypatch.delattr("omd_verify.audit.settle.search_claim")
    assert run_audit("paper.tex", out="reports", workers=1).verdicts == first.verdicts
