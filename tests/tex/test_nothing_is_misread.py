"""Inputs as authors type them: no false one passes, no true one is accused, and nothing is lost."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from omd_verify import InputError, check, run_audit
from omd_verify.audit.tex import read_tex
from omd_verify.notation import to_text

CORPUS = Path(__file__).parents[1] / "corpus"


def cases(name):
    rows = map(json.loads, (CORPUS / name).read_text(encoding="utf-8").splitlines())
    return [pytest.param(row, id=row["id"]) for row in rows]


@pytest.mark.parametrize("case", cases("misread-formulas.jsonl"))
def test_a_formula(case):
    try:
        verdict = check(
            case["statement"], case["given"], 120 if len(case["allowed"]) < 2 else 1
        ).verdict
    except InputError:
        verdict = "refused"
    assert verdict in case["allowed"]


@pytest.mark.parametrize("case", cases("misread-tex.jsonl"))
def test_a_paper(omd, write, case):
    for name, text in {**case.get("files", {}), "main.tex": case["tex"]}.items():
        write(name, text)
    result = omd("audit", "main.tex", "--json", "--timeout", 1, "-j", 1)
    assert result.exit_code < 4
    for verdict in case.get("allowed", ()):
        assert json.loads(result.stdout)["counts"][verdict]
    if case["truth"]:
        assert not (result.stdout and json.loads(result.stdout)["counts"]["refuted"])
    else:
        assert result.exit_code


@pytest.fixture
def claims(write):
    return lambda text: [claim.subject.statement for claim in read_tex(write("p.tex", text)).claims]


def align(rows, comment="check"):
    return f"% omd: {comment}\n\\begin{{align}}\n{rows}\n\\end{{align}}\n"


@pytest.mark.parametrize(
    ("rows", "comment", "read"),
    [
        (r"x^2 \le x, \quad x \le 1", "check", ["x^2 <= x given x <= 1"]),
        (
            r"x^2 \le x, \quad x \le 1",
            "given x > 0",
            ["x^2 <= x given x > 0", "x <= 1 given x > 0"],
        ),
        (r"x^2 \le x \quad \text{if } x \le 1", "given x > 0", ["x^2 <= x given x <= 1, x > 0"]),
        (r"a &\le b & c &\le d^2", "check", ["a <= b", "c <= d^2"]),
        (r"a &\le x && (x \le 1) \\ &\le b", "check", ["a <= x given x <= 1", "x <= b"]),
        (
            r"x &\le 2x \\ &\le 2 && \text{if } x \le 1",
            "check",
            ["x <= 2*x", "2*x <= 2 given x <= 1"],
        ),
        (
            r"x &\le 2x \\ &\le 3x \quad \forall x > 0",
            "check",
            ["x <= 2*x given x > 0", "2*x <= 3*x given x > 0"],
        ),
        (r"a &\le b \quad \text{since } c > 0 \\ &\le d", "check", ["a <= b", "b <= d"]),
        (
            r"a \le b \quad \text{since $c > 0$, hence} \quad b \le d^2",
            "check",
            ["a <= b", "b <= d^2"],
        ),
        (r"a &\le b \\ &\quad - c \le d", "check", ["a <= b - c", "b - c <= d"]),
        (r"x + 1 \overset{\text{def}}{=} f \le 2", "check", ["f <= 2 given x + 1 = f"]),
    ],
)
def test_what_stands_beside_a_row(claims, rows, comment, read):
    assert list(map(to_text, claims(align(rows, comment)))) == read


C = "\n% omd: check\n\\[ \\C \\le 2 \\]\n% omd: check\n\\[ 0 < 1 \\]"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r"\def\C{1}{\def\C{3}}", "1"),
        (r"\def\C{1}{\def\C{2}{\global\def\C{3}}}", "3"),
        (r"\def\C{1}\def\D{3}{\global\let\C\D}", "3"),
        (r"\def\C{1}\newcommand\set[1]{\def\C{#1}}\def\big{\set{3}}\big", "3"),
        (r"\def\C{1}\newcommand\drop[1]{}\drop{\gdef\C{3}}", "1"),
        (r"\newif\ifa\atrue\ifa\def\C{1}\else\def\C{3}\fi", "1"),
        (r"\newif\ifa{\atrue}\ifa\def\C{1}\else\def\C{3}\fi", "3"),
        (r"\documentclass{a}\AtBeginDocument{\def\C{3}}\def\C{1}\begin{document}", "3"),
        (r"\def\C{1}\expandafter\def\csname C\endcsname{3}", "3"),
        (r"\def\C{1}\(\def\C{3}\) \href{a%20b}{c} \def\C{4}", "4"),
        (r"\def\C{1}\InputIfFileExists{three}{}{}", "3"),
        (r"\def\C{1}\InputIfFileExists{absent}{\def\C{3}}{\def\C{4}}", "4"),
        (r"\def\C{1}\ifx\a\b\def\C{3}\fi", None),
        (r"\def\C{1}\iftoggle{a}{\def\C{3}}{}", None),
        (r"\def\C{1}\@ifpackageloaded{a}{}{\def\C{3}}", None),
        (r"\def\C{1}\pgfmathsetmacro{\C}{3}", None),
        (r"\def\C{1}\csdef{C}{3}", None),
        (r"\def\C{1}\newenvironment{a}{\gdef\C{3}}{}", None),
        (r"\def\C{1}\[ \gdef\C{3} x \]", None),
    ],
)
def test_a_macro_has_its_value_or_is_refused(write, claims, text, value):
    write("three.tex", r"\def\C{3}")
    assert list(map(to_text, claims(text + C))) == [f"{value} <= 2"] * bool(value) + ["0 < 1"]


def test_one_unreadable_link_stops_no_other(omd, write):
    write("p.tex", r"\def\C{1}\ifx\a\b\def\C{3}\fi" + "\n" + align(r"1/2x \le 1 \le 2 \le \C"))
    result = omd("audit", "p.tex")
    assert result.exit_code == 2 and "p: 1 proved" in result.stdout
    assert "ambiguous" in result.stderr and r"\C has several definitions" in result.stderr


def test_a_file_in_utf_16_is_reported(omd, write):
    write("p.tex", "\\input{wide}\n" + align("0 < 1"))
    Path("wide.tex").write_text(align("1 < 0"), encoding="utf-16")
    assert "UTF-16" in omd("audit", ".").stderr


@pytest.mark.parametrize(
    ("before", "comment", "after", "verdict"),
    [
        ("", "given x > 0", "", "refuted"),
        ("Let $c = 4x$.", "given x > 0", "", "undecided"),
        ("", "given x > 0", "where $c = 4x$.", "undecided"),
        ("Let $c = 2x$.", "given x > 0", "", "proved"),
        ("Let $c = 2x$.", "given x > 0, c = 1", "", "refuted"),
        ("Recall $c := 2$.", "given x > 0", "", "undecided"),
        ("It is tight at $c = 0$.", "given x > 0", "", "refuted"),
        ("Let $c = 2x$.", "given x > 0, c is arbitrary", "", "refuted"),
        ("Let $c = 2x$.", "given x > 0, c = 4x", "", "refuted"),
        ("Let $c = 2x$.\n% omd: let c = 2x", "given x > 0", "", "proved"),
        ("\\begin{lemma}\n% omd: assume c < x\n\\end{lemma}", "given x > 0", "", "undecided"),
        ("\\begin{proof}\n% omd: assume c < x\n\\end{proof}", "given x > 0", "", "refuted"),
    ],
)
def test_a_symbol_that_the_paper_describes_is_not_taken_for_any_number(
    write, before, comment, after, verdict
):
    paper = write("p.tex", f"{before}\n{align('c < 3x', comment)}{after}")
    assert list(run_audit(paper, workers=1).verdicts.values()) == [verdict]


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        (r"r_{k+2} \le r_k", [r"r_{k+1} \le r_k"], "undecided"),
        (r"r_{k+1} \le r_k - 1", [r"r_{k+1} \le r_k"], "refuted"),
        (r"r_{k+1} \le r_k + 1", [r"r_{k+1} \le r_k"], "proved"),
        (r"r_k \le 1 \ \forall k \implies r_{k+1} \le 1", [r"r_{k+1} \ge 0"], "undecided"),
        (r"r_k \le 1 \implies r_{k+1} \le 1", [r"r_{k+1} \ge 0"], "refuted"),
        (r"r_n - r_0 \le n", [r"n = 0"], "undecided"),
    ],
)
def test_entries_are_not_refuted_as_unrelated_numbers(claim, given, verdict):
    assert check(claim, given, 60).verdict == verdict


SIDES = [
    "# x",
    r"\frac{#}{y}",
    r"\log(# + x)",
    r"\|# g\|",
    r"\sum_{t=#}^n a_t",
    r"\underbrace{x}_{#}",
]
JOINS = [r"\le", r"\\ &\le", r"\overset{(#)}{\le}", r"\\ \intertext{so if $x < #$,} &\le"]
ASIDES = [
    *[
        "",
        "",
        r", \quad x \le #",
        r"&& (z \le #)",
        r"&& (x^2 \le # y)",
        r"\quad \text{(by Lemma #)}",
    ],
    *[r"\quad \text{since } x > #", r"\quad \text{for } x > #", r"\tag{#}", r"\qquad y &\le # x"],
    r"\quad \text{(since $x < #$)}",
]


def test_each_token_ends_in_a_claim_a_condition_or_a_remark(write):
    """Each number is different, so each can be looked for in what the report lists."""
    generator, whole = Random(0), 0
    for _ in range(400):
        parts = [generator.choice(SIDES)]
        for _ in range(generator.randint(1, 3)):
            parts += [generator.choice(part) for part in (JOINS, SIDES, ASIDES)]
        numbers = iter(range(101, 200))
        rows = re.sub("#", lambda _, numbers=numbers: str(next(numbers)), " ".join(parts))
        text = align(rows, generator.choice(["check", "given x > 0"])) + align("0 < 1")
        paper = read_tex(write("p.tex", text))
        if not paper.coverage.skipped:
            whole += 1
            listed = " ".join(to_text(c.subject.statement) + c.reading for c in paper.claims)
            assert set(re.findall(r"1\d\d", rows)) <= set(re.findall(r"1\d\d", listed)), rows
    assert whole > 150
