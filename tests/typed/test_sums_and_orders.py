"""Products, double sums, sets and orders of growth, from the text to the verdict."""

import pytest

from omd_verify import InputError, check
from omd_verify.certificates.opening import judged

FAR = r" ; T \to \infty"


def checked(row):
    statement, *given = row.split(" ; ")
    return check(statement, given, timeout=60)


@pytest.mark.parametrize(
    ("row", "old", "new"),
    [
        (r"\prod_{t=2}^T (1 - 1/t) = 1/T ; T \ge 2", "1/t", "1/t^2"),
        (r"\prod_{t=1}^T (1-a_t) \le \exp(-\sum_{t=1}^T a_t) ; 0 \le a_t \le 1", r" \le 1", ""),
        (r"\sum_{t=1}^T\sum_{s=1}^t w_{st} = \sum_{s=1}^T\sum_{t=s}^T w_{st}", "t=s", "t=1"),
        (r"(\sum_{i \in S} a_i)^2 \le |S| \sum_{i \in S} a_i^2", "|S|", ""),
        (r"\sum_{i \in S} a_i \le \sum_{i=1}^n a_i ; S \subseteq [n] ; a_i \ge 0", "0", "-1"),
        (r"\sum_{t=1}^T 1/\sqrt{t} = \Theta(\sqrt{T})" + FAR, r"\sqrt{T}", "T"),
        (r"\sqrt{T}\log^2 T = \tilde O(\sqrt{T})" + FAR, r"\sqrt{T}\log^2 T", "T^{2/3}"),
        (r"\sqrt{T\log T} = o(T)" + FAR, "o(T)", r"o(\sqrt{T\log T})"),
        (r"\sum_{t=1}^T \sqrt{\frac{\log T}{t}} \lesssim \sqrt{T\log T}" + FAR, r"T\log T", "T"),
        (r"\int_{1/T}^1 \frac{dx}{x} \lesssim \log T" + FAR, "{x}", "{x^2}"),
        (r"x^2 \lesssim -x ; x \to -0", "-0", "+0"),
        (r"\log(1+x) = x + O(x^2) ; x \to 0", "x^2", "x^3"),
        (r"(1 - 1/\sqrt{T})^T \le e^{-\Omega(\sqrt{T})}" + FAR, r"1/\sqrt{T}", "1/T"),
        (r"1/\eta + \eta T = O(\sqrt T) ; \eta = 1/\sqrt{T}" + FAR, r"1/\sqrt{T}", "1/T"),
        (r"x \lesssim x ; x > 0 ; the constant is absolute", r"x \lesssim", r"x^2 \lesssim"),
    ],
)
def test_it_is_derived_and_its_twin_is_refuted(row, old, new):
    true, false = checked(row), checked(row.replace(old, new))
    assert (true.verdict, false.verdict) == ("derived", "refuted")
    assert [judged(x.certificate).verdict for x in (true, false)] == ["derived", "refuted"]


@pytest.mark.parametrize("left", [(1, 0), (1, 1), (2, 0)])
@pytest.mark.parametrize("right", [(1, 0), (1, 1), (2, 0)])
def test_powers_and_logarithms_are_ordered(left, right):
    f, g = (rf"T^{{{a}/2}}" + r"\log T" * b for a, b in (left, right))
    assert checked(f"{f} = O({g}){FAR}").verdict == ("derived" if left <= right else "refuted")


@pytest.mark.parametrize(
    ("row", "asked"),
    [
        ("c T = O(T) ; c > 0" + FAR, "the constant may depend on c"),
        (r"x^2 \lesssim x ; x > 0", "the constant is absolute"),
        (r"T = O(1) ; T^2 \le 10" + FAR, "no example"),
        (r"2^{-T} = O(e^{-cT}) ; c > 0" + FAR, "c may be some constant"),
        (r"2^{-T} = O(c^T) ; 0 < c < 1" + FAR, "c may be some constant"),
        (r"-T = \Omega(T)" + FAR, "absolute value"),
        (r"\prod_{t=1}^T a_t b = b\prod_{t=1}^T a_t", ""),
        (r"\sum_{i \in S} i \le |S|^2", ""),
        (r"\sum_{i \in S} a_i \le \sum_{i \in A} a_i ; |S| \le |A| ; a_i \ge 0", ""),
        (r"(1-p)^2 \lesssim 1-p ; p \to 1", "one side"),
        (r"x_1 = O(1) ; x \in \mathbb{R}^d ; d \to \infty", "may depend on x"),
        (r"\sum_{i \in S} 1 = n_S", ""),
        (r"2 \le q^{O(T)} ; 0 < q \le 1/2" + FAR, ""),
        (r"\prod_{t=T}^1 a_t = \prod_{t=1}^T a_t", ""),
        (r"a_T = O(1) ; 0 \le a_{t+1} \le a_t ; a_1 = R_T ; 0 \le R_T \le T" + FAR, ""),
    ],
)
def test_what_may_mean_something_else_stays_open(row, asked):
    result = checked(row)
    assert result.verdict not in ("proved", "derived", "refuted")
    assert asked in result.summary


@pytest.mark.parametrize(
    "row",
    [
        "x^2 = O(x)",
        "O(T) = O(T^2)" + FAR,
        r"\sum_{t=1}^T O(1/t) = O(\log T)" + FAR,
        r"\log T \ge O(T)" + FAR,
        "T = O_p(T)" + FAR,
    ],
)
def test_refusal(row):
    with pytest.raises(InputError):
        checked(row)


def test_a_series_of_a_sequence_is_refuted_at_an_explicit_one():
    given = r" ; 0 \le r_t \le 1 ; 0 < q < 1"
    rows = (rf"\sum_{{t=1}}^\infty q^t r_t \le \frac{{{x}}}{{1-q}}" + given for x in ("q", "q^2"))
    true, false = map(checked, rows)
    assert true and false.verdict == judged(false.certificate).verdict == "refuted"


def test_the_constant_and_the_threshold_are_named():
    assert checked(r"T + 1 \asymp T" + FAR).summary == "derived with C = 2 and T_0 = 1"


def test_a_dimension_that_the_statement_does_not_name_does_not_grow():
    assert checked(r"\|x+y\|^2 \lesssim \|x\|^2 + \|y\|^2").summary == "derived with C = 4"
