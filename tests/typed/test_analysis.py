"""Optima over reals, integrals, derivatives and limits, from the text to the verdict."""

import pytest

from omd_verify import InputError, best_constant, check
from omd_verify.certificates.opening import judged

PLENTY = 60


def verdict(row):
    statement, *given = row.split(" ; ")
    return check(statement, given, timeout=PLENTY).verdict


@pytest.mark.parametrize(
    ("row", "old", "new"),
    [
        (r"\inf_{\eta>0}(D/\eta + \eta G^2 T) = 2G\sqrt{DT} ; D, G, T > 0", "2G", "G"),
        (r"\min_{0<x\le 1/L}(A/x + Bx) \le 2\sqrt{AB} + LA ; A, B, L > 0", " + LA", ""),
        (r"\max_{s \in [l, u]} s > l ; l < u", "> l", r"\ge l + 1"),
        (r"\sup_{0<x<1} (x) \cdot c = c ; c > 0", "= c", "= 1"),
        (r"\sup_{0<x<1} x \le 1", r"\le", "<"),
        (r"\sup_{x>0} \frac{\log(1+x)}{\sqrt x} \le 0.81", "0.81", "0.8"),
        (r"\max_{x\in[0,1]} x\cos x \le 0.57", "0.57", "0.56"),
        (r"\max_{k \in [n]} k(n-k) \le n^2/4 ; n \in \mathbb{N}_+", r"\le n", "= n"),
        (r"\inf\{x > 0 : x^2 \ge 2\} = \sqrt 2", r"\sqrt 2", "1"),
        (r"\arg\max_{x \in [-1,1]} -x^2 = 0", "= 0", "= 1"),
        (r"\arg\min_{x>0}(\frac{\log n}{x} + x) = \sqrt{\log n} ; n \ge 2", r"\sqrt", ""),
        (r"R \le 2\sqrt{AB} ; R \le \inf_{x>0}(A/x + Bx) ; A, B \ge 0", "2", ""),
        (r"\int_a^\infty e^{-x^2/2}\,\mathrm{d}x \le \frac1a e^{-a^2/2} ; a > 0", r"\le", r"\ge"),
        (r"\int_a^\infty e^{-x^3}\,dx \le \frac{e^{-a^3}}{3a^2} ; a > 0", "{3a", "{9a"),
        (
            r"\int_0^1 \sqrt{n\log\frac3\epsilon}\,d\epsilon \le \frac32\sqrt n ; n \ge 1",
            "32",
            "43",
        ),
        (r"\int_0^\infty \min(1, n e^{-t})\,dt = 1 + \log n ; n \ge 1", r"\ge 1", "> 0"),
        (r"\int_0^\infty x^{s-1} e^{-x}\,dx = \Gamma(s) ; s > 0", "(s)", "(s+1)"),
        (r"\int_0^1 x^a (1-x)^a\,dx = \frac{\Gamma(a+1)^2}{\Gamma(2a+2)} ; a > 0", "2a+2", "2a+1"),
        (r"\int_1^x \frac{dt}{t} = \log x ; x > 0", r"\log x", r"|\log x|"),
        (r"\int_1^2 dx/x = \log 2", r"\log 2", "1"),
        (r"\int_0^1\int_0^y x + y\,dx\,dy = 1/2", "1/2", "1/3"),
        (r"\sum_{t=1}^T 1/t \le 1 + \int_1^T \frac{dx}{x} ; T \in \mathbb{N}_+", "1 + ", ""),
        (r"\sum_{t=2}^\infty 1/t^2 \le \int_1^\infty \frac{dx}{x^2}", "t=2", "t=1"),
        (r"\frac{\partial}{\partial q}(p\log\frac pq) = -p/q ; p, q > 0", "-p", "p"),
        (r"f''(x) \le 1/4 ; f(x) = \log(1 + e^x)", "1/4", "1/5"),
        (r"f''(1/4) \ge 4 ; f(p) = p\log p + (1-p)\log(1-p)", "ge 4", "ge 6"),
        (r"\frac{d}{da} a^2 b + \frac{d}{db} ab = 2ab + a", "+ a", "+ b"),
        (r"\frac{d}{dx}\int_0^x e^{-t^2}\,dt = e^{-x^2}", "= e", "= 2e"),
        (r"\lim_{n\to\infty}(1 + x/n)^n = e^x", "e^x", "1 + x"),
        (r"\lim_{x\to0} x\log x = 0", "= 0", "= -1"),
        (r"\lim_{t\to\infty}\frac1t\log(e^{at} + e^{bt}) = \max(a, b)", "max", "min"),
    ],
)
def test_it_is_derived_and_its_twin_is_refuted(row, old, new):
    assert (verdict(row), verdict(row.replace(old, new))) == ("derived", "refuted")


@pytest.mark.parametrize(
    "row",
    [
        r"\int_{-1}^1 \frac{dx}{x^2} = -2",
        r"\int_{-\infty}^\infty \frac{x}{1+x^2}\,dx = 0",
        r"\int_1^\infty x^{-p}\,dx = \frac{1}{p-1} ; 0 < p < 1",
        r"\int_0^1 \frac{dx}{x} - \int_0^1 \frac{dx}{x} = 0",
        r"\sup_{x>0} x < \sup_{x>0} x + 1",
        r"\min_{x>0} e^{-x} \ge 0",
        r"\arg\max_{0<x<1} x = 1",
        r"\lim_{x\to0} |x|/x = 1",
        r"\lim_{x\to\infty} \log x = 0",
        r"\int_1^\infty \frac{dx}{x} \le 5",
        r"-2\sup_{x>0} x \ge 0",
    ],
)
def test_a_term_that_does_not_exist_is_ill_posed(row):
    assert verdict(row) == "ill-posed"


@pytest.mark.parametrize(
    "row",
    [
        r"\int_{-1}^{1} \frac{\sin x}{x}\,dx \le 2",  # its hole is harmless
        r"\int_{-1}^{0} (\log x - \log x)\,dx = 0",
        r"\frac{d}{dx}|x| \le 1",
        r"\arg\min_x (x^2-1)^2 = 1",
        r"\lim_{x\to1} \lfloor x \rfloor = 1",
        r"\lim_{x\to0} |x|/x = 1 ; x > 0",
        r"\lim_{T\to\infty} \frac{\log K}{T} = 0 ; K \ge e^T",
        r"\inf_\eta (1/\eta + \eta) = 2 ; \eta > 0",
        r"\sup_{\tau \le 2} (-\tau^2) = -1",
        r"\inf_{ax \ge 1} (x^2 + a^2) \le 2",
        r"\sup_{0<x<1} x \cdot \inf_{-1<y<0} y = -1",
        r"\sup_{0<x<1} (x) \cdot c = c",
        r"\sup_{0<x<1} (x) \cdot c = \max(c, 0)",
        r"\sup_{n \in \mathbb{N}} 2^{-n} = 1/2",
        r"\sup_{n \in \mathbb{N}} 2^{-n} = 1",
        r"\lim_{T \to \infty} \frac{\mathrm{Reg}}{T} = 0",
        r"\lim_{n \to \infty} \hat\theta/n = 0",
        r"\sup\{2^{-n} : n \in \mathbb{N}\} = 1/2",
        r"\sup_{0 \le t < T} t^2 \le (T - 1)^2 ; T > 0",
        r"\max_{0 \le h \le H} h(H-h) = H^2/4 ; H \in \mathbb{N}",
        r"\min\{t > 0 : t\epsilon \ge 1\} \le 1/\epsilon ; \epsilon > 0",
        r"\lim_{t \to \infty} e^{-t}\|x\|^2 = 0",
        r"\min_{0 \le s < t + 1} \frac{1}{s+1} = \frac{1}{t+1} ; t \ge 1",
        r"\min\{m > 0 : m\epsilon \ge 1\} \le 1/\epsilon ; \epsilon > 0",
        r"\max_{1\le t\le 3} t(3-t) \le 2",
        r"\lim_{n\to\infty} 1/n + p = 0 ; p = 1/n",
        r"\sup_{0<x<1} x \log \sup_{0<y<1/2} y = \log(1/2)",
        r"\lim_{\epsilon\to0} e^{-1/\epsilon} = 0",
        r"\max_p p^2(1-p) = 4/27",
        r"a = b ; a = \arg\min_x (x^2-1)^2 ; b = \arg\min_x (x^2-1)^2",
        r"\inf_y f(y) = 0 ; f(x) = x^2 ; x \ge 1",
        r"\sup_{\lambda \ge 0}(\lambda t - \lambda^2 v/2) \ge 0 ; v \ge 0",
        r"\int_1^\infty \frac{dx}{x} \ge 5",
        r"\int_0^1 \frac{\log x}{x}\,dx \le 0",
        r"\inf_{x>0} \log x \le 0",
        r"\lim_{x\to\infty} \log x \ge 0",
    ],
)
def test_what_may_mean_something_else_stays_open(row):
    assert verdict(row) == "undecided"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (r"\int_0^1 dx\, x = 1", "a further factor"),
        (r"\int_0^1 dx \cdot x = 1", "a further factor"),
        (r"\int_0^1 x\,dF(x) = 1", "a further factor"),
        (r"\int_0^\infty d\mu = 1", "a measure"),
        (r"\int_0^1 d\mathcal{Q} = 1", "a measure"),
        (r"\int_0^T X_t\,dX_t = T^2/2", "a process"),
        (r"\int_0^T e^{-t} x\,dt = x(1 - e^{-T})", "x may depend on t"),
        (r"\int_0^1 x = 1", "its differential"),
        (r"\int x\,dx = 1", "both limits"),
        (r"\int_0^1 f g\,dx = f g", "f may depend on x"),
        (r"\frac{d}{dx}(xy) = y ; y = x^2", "y may depend on x"),
        (r"\frac{d \log k}{d k} = 1/k ; d, k > 0", "a factor"),
        (r"\frac{dy}{dx} = 0", "before a formula in x"),
        (r"\frac{d}{dx} x^2 + x = 3x", "ambiguous"),
        (r"\frac{d}{dx}(x^2) \cdot x = 2x^2", "ambiguous"),
        (r"\frac{d}{dx}(xy) = y + x y'", "y may depend on x"),
        (r"\frac{d}{dt}(e^t U) \le 0 ; U \ge 0 ; \dot U \le -U", "U may depend on t"),
        (r"\frac{d}{dt}(e^t V) = e^t V", "V may depend on t"),
        (r"\frac{\partial}{\partial x_1}(x_1 + \sum_{j=1}^n x_j) = 1", "may depend on x_1"),
        (r"\frac{\partial}{\partial x_1}(x_1 + \|x\|^2) = 1", "may depend on x_1"),
        (r"\frac{\partial}{\partial x_i}(x_i x_j) = x_j", "may depend on x_i"),
        (r"\frac{\partial}{\partial p_i}(p_i S) = S ; S = \sum_{j=1}^n p_j", "may depend on p_i"),
        (r"\frac{d}{dx} x^2 + 1 = 2x", "ambiguous"),
        (r"\arg\min_x (x-1)^2 + 1 = 1", "ambiguous"),
        (r"\int_0^1 x h\,dx \le 1/3 ; h \le x", "h may depend on x"),
    ],
)
def test_refusal(row, cause):
    with pytest.raises(InputError, match=cause):
        verdict(row)


def test_a_bound_letter_that_is_always_applied_may_be_a_function():
    assert verdict(r"\sup_f (f(x + y) - f(x) - f(y)) = 0") == "undecided"
    assert verdict(r"\sup_c (c(x + y) - c^2) = (x + y)^2/4") == "derived"


def test_the_answer_reads_explains_and_rechecks():
    result = check(r"\int_1^T \frac{dx}{x} \le \sqrt T", r"T > 1", timeout=PLENTY)
    assert "∫_1^T (1/x) d x ≤ sqrt(T)" in result.read_as
    assert "Where 1 < x < T, an antiderivative of 1/x is log(x)." in result.explanation
    assert judged(result.certificate).verdict == "derived"


def test_the_best_constant_and_a_repair():
    found = best_constant(r"\sup_{x>0}(xt - x^2) \le C t^2", "C", "t > 0", digits=4, timeout=30)
    assert "closed form: 1/4, with which the claim is derived" in found.lines()
    assert any(line.startswith("fails for every C <= 0.2499") for line in found.lines())
    refuted = check(r"\inf_{x>0}(a/x + x) \le \sqrt a", "a > 0", timeout=PLENTY)
    assert "the factor 2" in str(refuted.repair)


def test_the_sign_of_a_zero_is_the_side_of_its_limit():
    assert [verdict(rf"\lim_{{x \to {x}0}} |x|/x = 1") for x in "+-"] == ["derived", "refuted"]
