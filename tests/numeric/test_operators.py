"""What the table says of an operator agrees with mpmath, and is enough to decide claims."""

import random
from fractions import Fraction
from itertools import product

import mpmath
import pytest
from numeric_oracle import OPERATORS as ORACLE
from numeric_oracle import reference

from omd_verify import InputError, best_constant, check
from omd_verify.kernel.operators import OPERATORS
from omd_verify.kernel.terms import as_term, make, var

X, Y = var("x"), var("y")
NORMAL = r"\Phi is the standard normal distribution function"


def spelt_out(formula, arity):
    return formula(lambda op, *args: make(op, *map(as_term, args)), *(X, Y)[:arity])


def points(name):
    rng = random.Random(name)
    values = [Fraction(k, 2) for k in range(-4, 5)]
    values += [Fraction(rng.randint(-4000, 4000), 997) for _ in range(60)]
    return [{X: x, Y: rng.choice(values)} for x in values]


@pytest.mark.parametrize("name", [name for name, entry in OPERATORS.items() if entry.means])
def test_what_an_operator_means_has_its_domain_and_its_values(name):
    entry = OPERATORS[name]
    for point in points(name):
        value = reference(make(name, *(X, Y)[: entry.arity]), point)
        meant = reference(spelt_out(entry.means, entry.arity), point)
        assert meant is None if value is None else abs(meant - value) < 1e-80, point


@pytest.mark.parametrize("name", [name for name, entry in OPERATORS.items() if not entry.jumps])
def test_an_operator_that_jumps_says_so(name):
    term, tiny = make(name, *(X, Y)[: OPERATORS[name].arity]), Fraction(1, 10**30)
    grid = [Fraction(k, 2) for k in range(-2, 3)]
    for x, y, dx, dy in product(grid, grid, (-tiny, 0, tiny), (0, tiny)):
        here, near = reference(term, {X: x, Y: y}), reference(term, {X: x + dx, Y: y + dy})
        assert None in (here, near) or abs(here - near) < 1e-9


@pytest.mark.parametrize("name", [name for name, entry in OPERATORS.items() if entry.derivative])
def test_a_derivative_is_that_of_its_function(name):
    slope = spelt_out(OPERATORS[name].derivative, 1)
    for x in (abs(point[X]) + Fraction(1, 9) for point in points(name)):
        with mpmath.workprec(200):
            expected = mpmath.diff(ORACLE[name][1], mpmath.mpf(x.numerator) / x.denominator)
            assert abs(reference(slope, {X: x}) - expected) < 1e-30, x


@pytest.mark.parametrize(
    ("statement", "twin", "given"),
    [
        ("asin(x) <= pi*x/2", "asin(x) <= 1.57*x", ["0 <= x <= 1"]),
        ("sin(asin(x)) = x", "sin(asin(x)) = abs(x)", ["-1 <= x <= 1"]),
        (r"\arccos x \ge \sqrt{2(1-x)}", r"\arccos x \ge \sqrt{2.01(1-x)}", ["-1 <= x <= 1"]),
        ("asin(x) + acos(x) = pi/2", "asin(x) - acos(x) = pi/2", ["-1 <= x <= 1"]),
        (r"\sin^{-1} x \le 1.58", r"\sin^{-1} x \le 1.57", ["|x| <= 1"]),
        ("abs(asinh(x)) <= abs(x)", "asinh(x) <= x", []),
        ("arccosh(1 + x) <= sqrt(2*x)", "arccosh(1 + x) <= sqrt(1.99*x)", ["x >= 0"]),
        (r"\tanh^{-1} x \ge x + x^3/3", r"\operatorname{artanh} x \ge x + x^3/2", ["0 <= x < 1"]),
        (r"\Phi(-x) \le e^{-x^2/2}/2", r"\Phi(-x) \le e^{-x^2}/2", ["x >= 0", NORMAL]),
        ("ncdf(1.96) >= 0.975", "ncdf(1.95) >= 0.975", []),
    ],
)
def test_inverse_functions_and_the_normal_law_are_decided(statement, twin, given):
    assert check(statement, given).verdict == "proved"
    assert check(twin, given).verdict == "refuted"


@pytest.mark.parametrize(
    ("statement", "where"),
    [
        ("asin(x) <= 2", "-1 <= x <= 1"),
        ("acosh(x) >= 0", "x >= 1"),
        ("x*atanh(x) >= 0", "-1 < x < 1"),
    ],
)
def test_outside_its_domain_a_function_makes_a_claim_ill_posed(statement, where):
    result = check(statement)
    assert (result.verdict, str(result.narrowed)) == ("ill-posed", f"proved for {where}")


def test_a_constant_is_found_through_an_inverse_function():
    best = best_constant("asin(x) <= C*x", "C", "0 < x <= 1")
    assert best.closed_form == "pi/2"
    assert best.second_opinion.startswith("1.570796")


@pytest.mark.parametrize(
    ("statement", "given"),
    [(r"\Phi(x) \le 1", []), *((rf"\Phi{mark}(x) \le 1", NORMAL) for mark in ("^{-1}", "'", "_t"))],
)
def test_only_the_declared_symbol_is_the_normal_distribution_function(statement, given):
    assert check(statement, given).verdict == "undecided"


def test_asin_beside_a_number_a_may_be_a_product():
    with pytest.raises(InputError, match=r"a\*sin"):
        check(r"asin(x) \le a", r"a \ge 0")
