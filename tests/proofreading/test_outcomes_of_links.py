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
    ],
)
def test_a_suspect_has_its_edit(judge, texts, words):
    found = judge(*texts)
    assert found.verdict == "suspect" and words in found.reasons[0]
    assert set(found.certificates) == {"", "mended"}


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
