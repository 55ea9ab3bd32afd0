"""What becomes of one link, from its premises and gaps."""

from dataclasses import replace

import pytest
from small_steps import step

from omd_verify.audit.assess import assess_claim
from omd_verify.audit.load import load
from omd_verify.audit.proofreading.edits import edits
from omd_verify.audit.proofreading.judging import Proofreader
from omd_verify.kernel.errors import Rejected

UNRESOLVED = "nothing was read from `lem:far`, which it cites"
VAGUE = "paper.tex:3 says more of a in words"


@pytest.fixture
def judge(write):
    (claim,) = load([write("a.tex", r"Then \[ 1 + 1 \le 2. \]")])[0].claims

    def finding(*texts, forged=None, **others):
        link = step(*texts, **others)
        evidence = Proofreader(link, 10).evidence() | (forged or {})
        return assess_claim(replace(claim, subject=link), evidence)

    return finding


def test_only_the_premises_that_are_used_are_listed(judge):
    found = judge(r"a \le c", r"line: a \le b", r"a \le 7", r"b \le c")
    assert found.verdict == "proved"
    assert [x.text for x in found.premises] == [r"a \le b", r"b \le c"]


def test_nothing_follows_from_premises_that_contradict_each_other(judge):
    assert judge(r"a + b \le b^2", "a = 1", "a = 2").verdict != "proved"


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ([r"(a - b)^2 = a^2 + 2ab + b^2"], "`- 2ab` in place of `+ 2ab`"),
        ([r"\frac{a}{2} + \frac{a}{2} + b = b + \frac{a}{2}"], "in place of"),
        (["y_{t+1} - y_t = -h g_{t+1}", "for t: y_{t+1} = y_t - h g_t"], "`h g_t` in place of"),
        ([r"(\eta a)^2 = \eta a^2"], r"`\eta^2 a^2` in place of"),
        ([r"2 a \le 3 b - c", r"line: 2 a + c \le 4 b"], "`4 b` in place of `3 b`"),
        ([r"a = \frac{c}{b}", "line: a c = b", "b > 0", "c > 0"], r"`\frac{b}{c}` in place of"),
        ([r"\frac{a}{7} + \frac{a}{3} = \frac{13 a}{21}"], r"`\frac{{10} a}{21}` in place of"),
        ([r"\sqrt{8 a} + b = 4 \sqrt{a} + b", "a > 0"], "in place of"),
        ([r"\frac{a + b}{m} - c = \frac{a}{m} + b - c"], r"`\frac{1}{m} \cdot b` in place of"),
        (
            [r"a_{k+1} + b \le a_k + c_t", r"line: a_{t+1} - c_t \le a_t - b"],
            "`a_{t+1} + b \\le a_t`",
        ),
        ([r"2 (u_i - v_i) = 2 u_i - 2 w_i"], "`2 (u_i - w_i)` in place of"),
        ([r"\frac{(n)}{3} + \mathbf{0} = \frac{n + 1}{3} + \mathbf{0}"], "in place of"),
        ([r"\frac12 a + \frac14 a = \frac35 a"], "in place of"),
    ],
)
def test_a_suspect_has_its_edit(judge, texts, words):
    found = judge(*texts)
    assert found.verdict == "suspect" and words in found.reasons[0]
    assert set(found.certificates) == {"", "mended"}


@pytest.mark.parametrize(
    ("wrong", "right", "words"),
    [
        (r"\sum_{i=1}^T a_t \le b", r"\sum_{t=1}^T a_t \le b", "does not depend on i, but on t"),
        (r"\sup_h g(\hat{h}) \le b", r"\sup_h g(h) \le b", "does not depend on h"),
        (r"b \le c (g(x) - g(x))", r"b \le c (g(x) - g(y))", "subtracts a term from itself"),
        (
            r"(a + 2b)^3 - a^3 = (a + b)^2 b + a b^2",
            r"(a + 2b)^3 - a^3 = (a + b)^2 b + a c^2",
            "have the same symbols",
        ),
    ],
)
def test_a_slip_may_be_plain_without_an_edit(judge, wrong, right, words):
    found = judge(wrong)
    assert found.verdict == "suspect" and words in found.reasons[0]
    assert found.edit is None and set(found.certificates) == {""}
    assert judge(right).verdict == "undecided"


def test_an_equation_that_was_not_read_may_make_two_sides_equal(judge):
    link = r"(a + 2b)^3 - a^3 = (a + b)^2 b + a b^2"
    assert judge(link, gaps=("`b = g(a)` at paper.tex:3 may be meant",)).verdict == "undecided"


def test_a_suspect_shows_only_its_own_values(judge):
    found = judge(r"\|u + v\|^2 = \|u\|^2 - 2 \langle u, v \rangle + \|v\|^2", r"\|u\| \le w")
    assert found.verdict == "suspect"
    assert "u = " in found.reasons[1] and "w" not in found.reasons[1]
    assert "dim" not in found.reasons[1]


@pytest.mark.parametrize(
    "texts",
    [
        [r"\Pr[X \ge b] \le e^{a - b}", "a > 0", "b > 0"],  # any probability is at most 1
        [r"\Pr[X \ge 1] + \Pr[Y \ge 1] \le 1", "X random", r"X \in S(Y)"],
        [r"f(x_{t+1}) \le f(x_t)"],
        [r"\mathbb{E}[X_{t+1}] - \mathbb{E}[X_t] = 0"],
        [r"\|u_n\| \le 1 + \|u_N\|"],
        [r"c + s_k^2 b^2 \le c + s_k b^2"],  # the step itself is no slip
        [r"\sum_{j=1}^n \sum_{i=1}^n p_i \le b"],
        [r"\sup_x f(x) \le 2 \sup_x f(x)"],
    ],
)
def test_an_edit_that_says_nothing_is_no_reason(judge, texts):
    assert judge(*texts).verdict == "undecided"


def test_what_may_be_missing_counts_against_a_suspicion(judge):
    tight = [r"4 a b \le \frac{(a + b)^2}{2}"]
    assert judge(*tight).verdict == "suspect"
    assert judge(*tight, gaps=(VAGUE,)).verdict == "undecided"
    assert judge(*tight, r"a \in S(b)").verdict == "undecided"
    exact = [r"2 a \le 3 b - c", r"line: 2 a + c \le 4 b"]
    assert VAGUE in judge(*exact, gaps=(VAGUE,)).reasons[2]
    assert judge(*exact, gaps=(UNRESOLVED,)).verdict == "undecided"


def test_far_premises_that_contradict_each_other_hide_no_slip(judge):
    far = [f"line: a \\le b + {n}" for n in (1, 2, 3)] + ["line: a > 1", "line: a < 0"]
    found = judge("(a - b)^2 = a^2 + 2ab + b^2", *far)
    assert found.verdict == "suspect" and "could not be used" in found.reasons[2]


def test_an_open_link_says_what_it_needs(judge):
    assert judge(r"a \le \gamma", r"a \le 1").reasons == [r"Nothing is known about `\gamma`."]
    assert "needs a fact about" in judge(r"\sup_x f(x) \le 1").reasons[0]
    assert "could not be used" in judge(r"a \le 5", r"a \in S").reasons[0]
    assert judge(r"a - s_k b^2 \le a").wanted == ["s_k > 0"]
    elsewhere = r"`\eta = 1/L` at paper.tex:3 may be meant"
    assert judge(r"\eta L^2 = L", gaps=(elsewhere,)).wanted == [r"\eta = 1/L"]


def test_evidence_is_held_against_the_link(judge):
    with pytest.raises(Rejected):
        judge(r"a \le c", r"a \le b", r"b \le c", forged={"used": [0]})
    wrong = "(a - b)^2 = a^2 + 2ab + b^2"
    with pytest.raises(Rejected):
        judge(wrong, forged={"edit": [*[*edits(wrong)][-1]]})


def test_a_condition_is_not_met_by_what_is_itself_conditional(judge):
    chain = ["for u if z > 0: x > 1", "for u if x > 1: y > 1"]
    assert judge("y > 0", *chain).verdict != "proved"
    assert judge("y > 0", *chain, "x > 1").verdict == "proved"


def test_what_holds_of_integers_is_not_used_of_a_real(judge):
    assert judge(r"2x^2 \ge 2x", r"for u if x \in \mathbb{Z}: x^2 \ge x").verdict != "proved"
    assert judge(r"2x^2 \ge 2x", r"for u if x \in \mathbb{R}: x^2 \ge x").verdict == "proved"
