"""Claims about matrices, from the text to the verdict."""

import json
from pathlib import Path

import pytest

from omd_verify import InputError, best_constant, check
from omd_verify.decide import read
from omd_verify.derive.search import derive
from omd_verify.kernel.terms import make, var
from omd_verify.prover.work import deadline_after

PLENTY = 60
_CORPUS = Path(__file__).parents[1] / "corpus" / "typed-matrices.jsonl"
CASES = {x["id"]: x for x in map(json.loads, _CORPUS.read_text().splitlines())}
SQUARE = r"A, B \in \mathbb{R}^{d \times d}"


def parts(row):
    row = row.replace("SQUARE", SQUARE).replace("OBLONG", r"X \in \mathbb{R}^{n \times d}")
    statement, *given = row.split(" ; ")
    return statement, given


def answer(row):
    return check(*parts(row), timeout=PLENTY)


@pytest.mark.parametrize(
    "name",
    [
        *("sherman-morrison", "resolvent-identity", "push-through", "inverse-order", "congruence"),
        *("weighted-cauchy-schwarz", "weighted-young", "quadratic-cocoercive", "root-monotone"),
        *("weyl", "operator-triangle", "trace-of-product", "trace-square-lower", "log-det-concave"),
        *("determinant-lower", "orthogonal-invariance", "elliptical-potential", "crude-potential"),
    ],
)
def test_it_is_derived_and_its_twin_is_refuted(name):
    cases = CASES[name], CASES[f"{name}-twin"]
    verdicts = [check(x["statement"], x["given"], timeout=PLENTY).verdict for x in cases]
    assert verdicts == ["derived", "refuted"]


@pytest.mark.parametrize(
    ("row", "old", "new"),
    [
        (r"\det A \le \lambda_{\max}(A)^d ; A \succeq 0 ; SQUARE", ")^d", ")"),
        (r"\det(I + XX^\top) = \det(I + X^\top X) ; OBLONG", r"X^\top X", r"2X^\top X"),
        (r"\det(AB) \ge 0 ; A, B \succeq 0", r"\ge", ">"),
        (r"\det(I - A) \ne 0 ; \|A\| < 1 ; SQUARE", "<", r"\le"),
        (r"\|A^2 - B^2\| \le (\|A\| + \|B\|)\|A - B\| ; SQUARE", r" + \|B\|", ""),
        (r"\|A^{-1/2} B A^{-1/2}\| \le 1 ; 0 \preceq B \preceq A ; A \succ 0", "le 1", "le 1/2"),
        (r"\|A\|_F \le \|B\|_F ; 0 \preceq A \preceq B", r"0 \preceq ", ""),
        (r"\lambda_{\max}(\sum_{t=1}^T x_t x_t^\top) \le T ; \|x_t\| \le 1", r"\le T", r"\le 1"),
        (r"\log\det A \le d\log L ; 0 \prec A \preceq LI ; SQUARE", r"d\log L", r"\log L"),
        (r"A^{-1} \preceq I ; A \succeq I", r"\succeq I", r"\succ 0"),
    ],
)
def test_one_change_makes_it_false(row, old, new):
    assert [answer(x).verdict for x in (row, row.replace(old, new))] == ["derived", "refuted"]


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        (r"AB = BA ; SQUARE ; A, B symmetric", "refuted"),
        (r"(AB)^T = B^T A^T ; SQUARE", "derived"),
        (r"tr(A*B) = tr(B*A) ; A, B are matrices", "derived"),
        (r"xᵀA⁻¹x ≥ 0 ; A ≻ 0", "derived"),
        (r"AB \succeq 0 ; A, B \succeq 0", "refuted"),
        (r"\|A\| \le 1 ; 0 \preceq A \preceq I", "derived"),
        (r"\langle A, B\rangle \ge 0 ; A, B \in \mathbb{S}^n_+", "derived"),
        (r"\|A^k\| \le 1 ; 0 \preceq A \preceq I ; k \in \mathbb{N}", "derived"),
        (r"A^{-1} A = I ; A is invertible", "derived"),
        (r"A^{-1} A = I ; A \succeq 0", "ill-posed"),
        (r"\|x\|_A^2 = x^\top A x ; A symmetric", "derived"),
        (r"x^\top A x \le x^\top B x ; A - B is positive definite ; B \succ 0", "refuted"),
        (r"\|Ax\| \ge \sigma_{\min}(A)\|x\| ; A is a square matrix", "derived"),
        # The sum ends at the plus sign.
        (r"\sum_{t=1}^T x_t x_t^\top + I \succeq T I ; x_t \in \mathbb{R}^d", "refuted"),
        # Nothing follows from the coordinates beyond the dimension.
        (r"x = 0 ; x = Iy ; x = y ; y = c\mathbf{1} ; x, y \in \mathbb{R}^d ; SQUARE", "refuted"),
    ],
)
def test_its_verdict(row, verdict):
    assert answer(row).verdict == verdict


@pytest.mark.parametrize(
    "row",
    [
        r"\|A\| I \succeq A ; SQUARE",
        r"\lambda_{\max}(AB) \le \lambda_{\max}(A) ; A, B \succeq 0",
        r"\|x + y\|_A \le \|x\|_A + \|y\|_A ; SQUARE",
        r"\|x\|_A^2 \ge 0 ; A symmetric",
        r"\lambda_{\max}(A) \ge \lambda_{\max}(B) ; A - B \succeq 0",
        r"x^\top A y = y^\top A x ; A + B \succeq 0",
        r"\|A\|^2 = \langle A, A\rangle ; SQUARE",
        r"x^\top A x \le \lambda_1 \|x\|^2 ; A \succeq 0",
    ],
)
def test_a_counterexample_is_withheld_where_more_may_be_meant(row):
    assert read(*parts(row)).typed[-1].doubts


@pytest.mark.parametrize(
    ("row", "old", "new"),
    [
        (r"\frac1n\|Xw\|^2 = \frac1n w^\top X^\top X w ; OBLONG", r"= \frac1n", "="),
        (r"\lambda_{\max}(X^\top X) = \|X\|^2 ; OBLONG", r"\|^2", r"\|_F^2"),
        (r"X^\top W X \succeq 0 ; W \succ 0 ; OBLONG", r"\succeq", r"\succ"),
        (r"V \succeq c I ; V = c I + X^\top X ; OBLONG", r"\succeq", r"\preceq"),
    ],
)
def test_a_claim_about_an_oblong_matrix_is_padded(row, old, new):
    assert [answer(x).verdict for x in (row, row.replace(old, new))] == ["derived", "refuted"]


@pytest.mark.parametrize(
    "row",
    [
        r"\|Xw\| \ge \sigma_{\min}(X)\|w\|",
        r"XX^\top = I ; X^\top X = I",
        r"XX^\top \succ 0 ; X^\top X \succ 0",
        r"XX^\top \succeq I ; X^\top X \succeq I",
        r"XX^\top \succ 0 ; V = X^\top X ; V \succ 0",
        r"\det(X^\top X) = \det(XX^\top)",
        r"\det(2I + X^\top X) = \det(2I + XX^\top)",
        r"\operatorname{tr}(I + X^\top X) = \operatorname{tr}(I + XX^\top)",
        r"\lambda_{\max}(-X^\top X) = \lambda_{\max}(-XX^\top)",
        r"\|I - X^\top X\| = \|I - XX^\top\|",
        r"\|(X^\top X)^k\|_F = \|(XX^\top)^k\|_F ; k \in \mathbb{N}",
        r"y = Xw ; w = (X^\top X)^{-1}X^\top y ; w \in \mathbb{R}^d",
        r"\|X^\top y\| \ge \|y\| ; \|Xw\| \ge \|w\| \text{ for all } w",
    ],
)
def test_what_holds_only_of_a_square_matrix_is_not_derived(row):
    written, square = read(*parts(f"{row} ; OBLONG")).typed
    assert square.guesses and make("eq", var("n"), written.declared[0][0]) in written.goal.args


def test_a_bound_at_one_step_is_not_assumed_at_the_next():
    given = [r"V_t \succeq I", r"V_{t+1} = V_t - x_t x_t^\top", r"x_t \in \mathbb{R}^d"]
    written, guessed = read(r"V_{t+1} \succeq I", given).typed
    assert guessed.guesses and derive(guessed, deadline_after(PLENTY))
    assert not written.guesses and not derive(written, deadline_after(1))


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (r"\|Ax\| \ge \sigma_{\min}(A)\|x\| ; B \succeq 0", "say that it is square"),
        (r"UU^\top = I ; U^\top U = I ; U is a matrix ; SQUARE", "say that it is square"),
        (r"\operatorname{tr}(K) \le d\lambda_{\max}(K) ; K \succeq 0 ; SQUARE", "of which size"),
        (r"XX^\top = X^\top X ; OBLONG", "sizes d and n do not fit"),
        (r"X^\top X w = w ; OBLONG ; w \in \mathbb{R}^n", "sizes d and n do not fit"),
        (r"(AB)^t = B^t A^t ; SQUARE", "a transpose or a power"),
        (r"K_{t+1} \preceq t I ; K_t \in \mathbb{R}^{t \times t}", "another size"),
        (r"A \ge 0 ; A \succeq 0", "a number"),
        (r"A + 1 \succ 0 ; A \succeq 0", "stands as a matrix"),
        (r"x \succeq 0 ; x \in \mathbb{R}^d", "stands as a matrix"),
        (r"A_{11} \ge 0 ; A \succeq 0", "a part"),
        (r"\lambda_2(A) \ge 0 ; A \succeq 0", "function of a matrix"),
        (r"H(x) \preceq L I ; L > 0", "to a matrix"),
        (r"\|A\|_1 \le 1 ; A \preceq I", "operator norm"),
        (r"\|A^p\| \le 1 ; A \preceq I", "count"),
        (r"A^T \succeq 0 ; A \succeq 0 ; T \in \mathbb{N}", "power or a transpose"),
        (r"\log\det A/\det B \ge 0 ; A \succeq B", "ambiguous"),
        (r"\operatorname{tr}(AB)^2 \ge 1 ; A \succeq B", "ambiguous"),
        (r"\min_x (\|x\|^2 - x^\top A x) \ge 0 ; A symmetric", "may not exist"),
        (r"A^\top B \succeq 0 ; SQUARE ; A, B orthogonal", "orthogonal matrix"),
    ],
)
def test_it_is_refused(row, reason):
    with pytest.raises(InputError, match=reason):
        answer(row)


def test_the_reading_and_the_explanation_are_in_the_notation_of_papers():
    found = answer(r"\|I - A\| \le 1 ; 0 \preceq A \preceq 2I")
    assert "A ∈ ℝ^(d × d)" in str(found) and "of a matrix is the operator norm" in str(found)
    assert any("unit eigenvector" in line for line in found.explain())


def test_the_best_constant():
    found = best_constant(
        r"\operatorname{tr}(AB) \le C",
        "C",
        [r"0 \preceq A \preceq I", r"B \succeq 0", r"\operatorname{tr}(B) = 2"],
        timeout=PLENTY,
    )
    assert float(found.safe) == pytest.approx(2)
