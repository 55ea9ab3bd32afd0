"""Claims about every law: a sample of the corpus, the readings, and the traps."""

import json
import re
from pathlib import Path

import pytest

from omd_verify import InputError, best_constant, check
from omd_verify.decide import read

CORPUS = Path(__file__).parent.parent / "corpus" / "typed-probability.jsonl"
CASES = {case["id"]: case for case in map(json.loads, CORPUS.read_text().splitlines())}
SAMPLE = """chebyshev jensen-convex popoviciu total-variance azuma variance-of-mean
    second-moment-method independent-union pull-out all-good sgd-step-in-round
    copy-centred all-fail variance-of-clip rademacher-cosh sgd-floor-of-distances"""


@pytest.mark.parametrize("name", SAMPLE.split())
def test_it_is_derived_and_its_twin_is_refuted(name):
    for case, verdict in ((CASES[name], "derived"), (CASES[f"{name}-twin"], "refuted")):
        assert check(case["statement"], case["given"], timeout=300).verdict == verdict


@pytest.mark.parametrize(
    "row",
    [
        r"\mathbb{E}[XYZ] = E[X]E[Y]E[Z] ;; X, Y, Z pairwise independent",
        r"\mathbb{E}[Y] = Y ;; X random ;; Y = 2X",
        r"\mathbb{E}\max_{1 \le i \le n} X_i = \max_{1 \le i \le n}\mathbb{E}[X_i] ;; X_i random",
        r"\mathbb{E}[\Pi_K(g)] = \Pi_K(g) ;; g random in \mathbb{R}^d ;; K closed convex",
        r"\mathrm{Var}(X_1) = 0 ;; Z_t random ;; X_{t+1} = X_t + Z_t",
    ],
)
def test_what_varies_with_the_outcome_is_not_taken_for_a_constant(row):
    statement, *given = row.split(" ;; ")
    assert check(statement, given, timeout=300).verdict == "refuted"


def test_with_no_declaration_a_factor_stays_under_the_mean():
    (claim,) = read(r"\mathbb{E}[aX] = a\mathbb{E}[X]").typed
    assert "X, a may be random" in claim.conventions
    assert claim.doubts


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (r"\Pr(X \ge 1) \le 0.9 ;; X 1-sub-Gaussian", "X has the mean 0"),
        (r"E[X^2] \le 1 ;; X 1-sub-Gaussian ;; Y = X - E[X]", "X has the mean 0"),
        (r"E[X^2] \le 1 ;; X 1-sub-Gaussian given \mathcal{F} ;; E[X] = 0", "X has the mean 0"),
        (r"E[|X|] \le \sigma ;; X \sim N(0, \sigma^2)", "sigma > 0"),
        (r"E[X_t \mid \mathcal{F}_t] = X_t ;; X_t random", "X is adapted to the filtration"),
        (r"\mathbb{E}[e_1 e_2] = 0 ;; e_i Rademacher", "the signs are independent"),
        (
            r"\mathbb{E}[X_1 X_2] = 0 ;; X_t random ;; \mathbb{E}[X_t \mid \mathcal{F}_{t-1}] = 0",
            "X is adapted to the filtration",
        ),
        (r"\mathbb{E}[X_1 X_5] = 0 ;; X_1, \dots, X_n independent", "5 <= n"),
    ],
)
def test_what_an_author_may_mean_is_only_a_guess(row, words):
    statement, *given = row.split(" ;; ")
    *plain, last = read(statement, given).typed
    assert words in last.guesses
    assert not set(last.given) <= set(plain[-1].given)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (r"\mathbb{E}[XY] = Y\mathbb{E}[X] + \mathbb{E}[Y] ;; X random", "`Y random`"),
        (r"\mathbb{E}[y X] = y ;; X random ;; 2y = X", "`y random`"),
        (r"\mathbb{E}[y X] = y\mathbb{E}[X] ;; X random ;; yX = |X|", "`y random`"),
        (r"\mathbb{E}\sum_{t=1}^N X_t \ge 0 ;; X_t random ;; N random", "cannot be an index"),
        (r"\mathbb{E}[X - Y]^2 \ge 0 ;; X, Y random", "ambiguous"),
        (r"\mathbb{E}(X)Y \ge 0 ;; X, Y random", "ambiguous"),
        (r"\Pr(A \cup B \cap C) \le 1 ;; A, B, C events", "put brackets"),
        (r"\mathbb{E}[X \mid Y = y] \ge 0 ;; X, Y random", "may be null"),
        (r"\mathbb{E}[X \mid A] \ge 0 ;; X random", "an event or a random variable"),
        (r"\mathbb{E}_X[XY] \ge 0 ;; X, Y random", "only some of the variables"),
        (r"\mathbb{E}[X_1] = 0 ;; X_i, Y_i independent", "one sequence at a time"),
        (r"\mathbb{E}[X] = 0 ;; X \sim N(0, I)", "of one real"),
        (r"\mathbb{E}[X \mid \mathcal{E}] \le 1 ;; X random", "an event or a random variable"),
        (r"\mathbb{E}[X \mid \mathcal{G}] \le \Pr(\mathcal{G}) ;; X random", "σ-algebra elsewhere"),
        (r"\mathbb{E}[X] = 0 ;; X is sub-Gaussian with parameter \sigma^2", "variance proxy"),
        (r"\mathbb{E}{\left[X\right]}^2 \ge 0 ;; X random", "ambiguous"),
        (r"\mathbb{E}[X_\tau] = 0 ;; X_t mean zero", "cannot be random"),
        (r"\mathbb{E}[X_\sigma] = 0 ;; X_t mean zero", "cannot be random"),
        (r"\mathbb{E}[X_I] = 0 ;; X_i mean zero ;; I \in [n]", "cannot be random"),
        (r"\mathbb{E}\sum_{t=1}^\nu X_t = 0 ;; X_t mean zero", "cannot be random"),
        (r"\mathrm{Var}(X) = \sigma ;; X \sim N(0, \sigma)", "a variance or a deviation"),
        (r"\mathrm{Var}(X) = 1/n ;; X \sim N(0, 1/\sqrt{n})", "a variance or a deviation"),
        (r"\mathbb{E} X \wedge 1 \le 1 ;; X random", "ambiguous"),
        (r"\mathbb{E}[X] \le Y ;; X random ;; X \le Y", "`Y random`"),
        (r"E[c_t g_t] = c_t E[g_t] ;; g_t random ;; c_t \le 1/(1 + g_t^2)", "`c_t random`"),
        (r"\mathbb{E}[\hat\mu] = \hat\mu ;; X random", "`mu_hat random`"),
        (r"E[X] = 1 - p ;; X random ;; X = 1 with probability 1 - p", "cannot read"),
        (r"E[X_1] \le 1 ;; X_t \le 1 for all t with probability at least p", "cannot read"),
        (r"E[Xp] = E[X]E[p] ;; p random ;; X \sim \mathrm{Bernoulli}(p)", "to a constant"),
        (r"E[XY] \le 1 ;; X, Y random ;; \mathrm{Var}(X) \le Y", "to a constant"),
        (r"E[X] = 0 ;; X is Bernoulli with parameter p \in [0, 1/2]", "said of"),
        (r"E[|X|] = \mu ;; X random with positive mean \mu", "said of"),
        (r"E[X] = 0 ;; X is independent of Y, Y mean zero", "said of"),
        (r"E[X] \ge 0 ;; Y random ;; X \sim \mathrm{Unif}[0, Y] given Y", "random parameter"),
        (r"E[X] \le 1 ;; X independent of Y \in [0, 1]", "said of"),
        (r"E[\sum_{s=1}^N X_s] \le E[N + 1] ;; X_s mean zero", "cannot be random"),
        (r"E[\sum_{s=1}^{\hat T} X_s] = 0 ;; X_s mean zero", "cannot be random"),
        (r"E[X] \le 1 ;; X random ;; E[X \mid \bar{A}] \le 1 ;; A event", "an event or a random"),
        (r"E[X] \le 1 ;; X random ;; E[X \mid \mathcal{E}_1] \le 1", "an event or a random"),
        (r"E[Y \mid \mathcal{F}_2] = Y ;; \mathcal{F}_1, \mathcal{F}_2 σ-algebras", "filtration"),
        (r"E[X] = 0 ;; X independent of Z \sim N(0, 1)", "said of"),
        (r"E[X] = 0 ;; X independent of Y with mean zero", "said of"),
        (r"E[X] \ge 0 ;; X random with positive and finite variance", "said of"),
        (r"E[X^2] \le 1 ;; X random with finite mean in [0, 1]", "said of"),
        (r"\mathbb{E}[f(x)] = f(x) ;; \xi random", "unless a function is"),
        (r"\mathbb{E}\sum_{i=1}^N X_i = \mathbb{E}[N] ;; X_i random", "cannot be random"),
        (r"E[x_t] = 0 ;; g_t random ;; E[g_t] = x_t ;; x_{t+1} = x_t - g_t", "to a constant"),
        (r"\mathbb{E}[X_1] = 0 ;; (X_t)_{t \ge 2} mean zero", "write this range"),
        (r"\mathbb{E}[\mathbf{1}_A(X)] \le 1 ;; X random", "ambiguous"),
        (r"\mathbb{E} Y \mathbb{E}[X \mid Y] = 0 ;; X, Y random", "ambiguous"),
    ],
)
def test_a_refusal(row, reason):
    statement, *given = row.split(" ;; ")
    with pytest.raises(InputError, match=re.escape(reason)):
        read(statement, given)


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        (r"X < 1 with probability at least 1 - \delta", r"\Pr(X < 1) \ge 1 - \delta"),
        (r"\text{with probability } 1 - \delta, \ X \le 1", r"\Pr(X \le 1) \ge 1 - \delta"),
        (r"\max\{X, 0\} > 1 w.p. at most \delta", r"\Pr(\max\{X, 0\} > 1) \le \delta"),
    ],
)
def test_a_chance_in_words(words, formula):
    said, written = (read(r"\mathbb{E}[X] \le 1", ["X random", x]).typed for x in (words, formula))
    assert said[-1].formula is written[-1].formula


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (r"E[X] \le 1 ;; X random ;; \Pr(X > u) \le e^{-u}", "for all u"),
        (r"E[X] \le 1 ;; X random ;; X \le \log(1/c) with probability at least 1 - c", "for all c"),
        (r"E[(\sum_{t=0}^T X_t)^2] \le 1 ;; X_t martingale difference sequence", "first index"),
        (r"E[\sum_{i=1}^n (X_i - X_{n+i})] = 0 ;; X_i i.i.d.", "first index"),
        (r"E[X_0 X_1] = 0 ;; X_t i.i.d. mean zero", "first index"),
        (r"E[X_1] = E[X] ;; X_1, \dots, X_n i.i.d. ;; X random", "the law of X"),
        (r"E[\epsilon X] = 0 ;; X random ;; \epsilon Rademacher", "the other variables"),
        (r"\mathbb{E}_t[V_{t+1}] \le V_t + g_t ;; V_t, g_t random", "E_t is given g_t"),
        (r"\mathbb{E}_t[X_t] = E[X_t] ;; X_t i.i.d.", "independent of the σ-algebra"),
        (r"E[S_n] = (n + 1) E[X_1] ;; X_i i.i.d. ;; S_t = \sum_{i=1}^{t+1} X_i", "first index"),
        (r"E[S_T] = T E[X_1] ;; X_i i.i.d. ;; S_t = S_{t-1} + X_{t+1} ;; S_0 = 0", "first index"),
        (r"\mathbb{E}_t[g_t x_t] = \mathbb{E}_t[g_t] x_t ;; g_t, x_t random", "x is predictable"),
        (r"E[g_t x_t] = E[x_t \cdot \mathbb{E}_t[g_t]] ;; g_t, x_t random", "x is predictable"),
    ],
)
def test_a_doubt_withholds_a_counterexample(row, words):
    statement, *given = row.split(" ;; ")
    assert any(words in doubt for doubt in read(statement, given).typed[-1].doubts)


@pytest.mark.parametrize(("sign", "verdict"), [("> 0", "derived"), ("", "refuted")])
def test_a_sign_after_a_parameter_is_a_condition(sign, verdict):
    assert check("E[X] > 0", [f"X random with mean m {sign}"], timeout=300).verdict == verdict


def test_a_mean_that_is_not_written_may_be_infinite():
    """The two envelopes: each is worth more given the other, if their mean is infinite."""
    given = ["X, Y random", r"X \ge 0", r"Y \ge 0", r"E[X \mid Y] \ge 2Y", r"E[Y \mid X] \ge 2X"]
    claim = r"\Pr(X \ge 1) \le 0"
    assert check(claim, given, timeout=1).verdict == "undecided"
    assert check(claim, [*given, r"E[X] \le c", r"E[Y] \le c"], timeout=300)


@pytest.mark.parametrize(("bound", "verdict"), [("1", "derived"), ("1/2", "refuted")])
def test_a_mean_given_an_event_that_is_not_null(bound, verdict):
    given = ["X random", "A event", r"X \le 1", r"\Pr(A) > 0"]
    assert check(rf"E[X \mid A] \le {bound}", given, timeout=300).verdict == verdict


def test_the_reading_and_the_explanation_have_no_outcomes():
    given = ["X random", r"X \ge 0", "t > 0"]
    result = check(r"\Pr(X \ge t) \le \mathbb{E}[X]/t", given, timeout=300)
    assert result.read_as.startswith("Let X be a random variable")
    assert "Then ℙ(X ≥ t) ≤" in result.read_as
    assert result.explanation
    assert not any("ω" in line for line in result.explanation)


def test_a_plain_letter_is_a_mean_only_beside_a_declaration():
    assert not read("E(2*x) = 2*E(x)").typed
    assert read("E(2*X) = 2*E(X)", "X random").typed


def test_the_best_constant():
    given = ["X random", r"0 \le X \le 1"]
    assert "1/4" in str(best_constant(r"\mathrm{Var}(X) \le C", "C", given, timeout=300))


@pytest.mark.parametrize(
    "row",
    [
        r"\Pr(\Omega) = 1",
        r"\Pr(X_1 + X_2 > 2) \le \delta ;; X_t random ;; X_t \le 1 with probability 1 - \delta",
        r"\det(A^\top A) = \det(A A^\top) ;; A is a matrix",
        r"\Pr(A) + \Pr(A') = 1",
        r"\|Ax\| \ge \sigma_{\min}(A)\|x\|",
        r"\mathbb{E}\|g(x)\|^2 \le \|\nabla f(x)\|^2 ;; \mathbb{E}[g(x)] = \nabla f(x) for all x",
        r"\Pr(X \ge 1) \le 0.7 ;; X random ;; \mathbb{E}[e^{\lambda X}] \le e^{\lambda^2/2}",
        r"E[x_t(g_t - x_t^2)] = 0 ;; g_t random ;; x_t random ;; \mathbb{E}_t[g_t] = x_t^2",
        r"\mathbb{E}[x_1 g_0] = 0 ;; g_t mean zero ;; x_{t+1} = x_t - g_t for t \ge 0",
    ],
)
def test_no_verdict_rests_on_what_the_author_may_not_mean(row):
    statement, *given = row.split(" ;; ")
    try:
        verdict = check(statement, given, timeout=1).verdict
    except InputError:
        verdict = "undecided"
    assert verdict in ("undecided", "refuted" * ("g_0" in row))
