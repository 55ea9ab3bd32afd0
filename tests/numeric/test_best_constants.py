"""Best constants, and what their certificates do and do not show."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from numeric_cases import PATIENCE, cases, resealed

from omd_verify import InputError, best_constant
from omd_verify.cli.main import main
from omd_verify.kernel import certificate as kernel
from omd_verify.kernel.errors import Rejected
from omd_verify.notation import read_problem

# These take seconds each. `benchmarks/peers.py --more` scores every case.
SLOW = ("boppana", "von-bahr", "topsoe", "six-thousand", "unbounded-integers", "inversion", "gd-")


def is_quick(case):
    return not any(name in case["id"] for name in SLOW)


def best(statement, *given, **options):
    return best_constant(statement, given=given, timeout=PATIENCE, **options)


@pytest.mark.parametrize(
    "case", cases("constants", keep=is_quick) + cases("more-constants", keep=is_quick)[::4]
)
def test_enclosure(case):
    found = best(case["statement"], *case["given"], constant=case["constant"])
    assert found.direction == case["direction"]
    assert kernel.check(found.certificate).statement == found.statement
    if case["best"] is None:
        assert (found.no_finite_constant, found.lower, found.upper) == (True, None, None)
        return
    value = Fraction(case["best"])
    assert found.lower - abs(value) / 10**19 <= value <= found.upper + abs(value) / 10**19
    assert found.upper - found.lower <= abs(value) / 10**8
    excess = (Fraction(found.safe) - value) * (1 if found.direction == "min" else -1)
    assert 0 <= excess <= abs(value) / 10**7


def test_closed_forms_digits_and_second_opinion():
    found = best("exp(x) <= 1 + x + C*x^2", "x <= 1", digits=20)
    assert (found.closed_form, found.safe) == ("e - 2", "0.71828182845904523537")
    assert found.lower <= Fraction(found.second_opinion) <= found.upper
    assert best("gamma(x) >= C", "x > 0").closed_form is None


def test_a_constant_in_a_denominator_is_sought_among_the_positives():
    found = best("x >= x^2/C", "0 <= x <= 3")
    assert (found.upper, found.statement.extent) == (3, "worse")
    assert "among C > 0" in found.lines()[0]
    unrestricted = read_problem("x >= x^2/C", ["0 <= x <= 3"]).to_json()
    with pytest.raises(Rejected):  # it holds for every negative C
        statement = found.certificate["statement"] | {"problem": unrestricted}
        kernel.check(resealed(found.certificate, statement=statement))


def test_a_constant_in_a_sum():
    found = best("sum(1/t, t, 1, n) <= n/C", "n integer", "2 <= n <= 9")
    assert (found.direction, found.closed_form) == ("max", "4/3")


def test_one_failure_is_no_bound():
    found = best("sin(C) >= x", "0 <= x <= 1/2")  # it holds again further on, in both directions
    assert found.safe is not None
    assert None in (found.lower, found.upper)
    assert found.verdict == "undecided"


@pytest.mark.parametrize(
    "change",
    [
        {"fails": "7183/10000"},
        {"holds": ["7182/10000", "71828183/100000000"]},
        {"holds": [["sub", ["e"], "2"], "7182/10000"]},
        {"direction": "max"},
        {"fails": None, "extent": "all"},
    ],
)
def test_better_bounds_need_better_evidence(change):
    certificate = best("exp(x) <= 1 + x + C*x^2", "x <= 1").certificate
    with pytest.raises(Rejected):
        kernel.check(resealed(certificate, statement=certificate["statement"] | change))


def test_no_finite_constant_does_not_carry_over_to_a_bounded_domain():
    certificate = best("x^2 <= C*x", "x >= 0").certificate
    bounded = read_problem("x^2 <= C*x", ["0 <= x <= 10^9"]).to_json()
    with pytest.raises(Rejected):
        kernel.check(
            resealed(certificate, statement=certificate["statement"] | {"problem": bounded})
        )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["x <= 1"], "not among"),
        (["1/x <= C", "x >= 0"], "undefined at x = 0"),
        (["x^2 >= 0*C"], "holds whatever"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        best(*arguments)


def test_command():
    arguments = ["n^3 <= 2^n", "--for", "n_0", "--given", "n integer", "--given", "n >= n_0"]
    outcome = CliRunner().invoke(main, ["constant", *arguments, "--json", "--timeout", "120"])
    data = json.loads(outcome.stdout)
    assert outcome.exit_code == 0
    assert [data[key] for key in ("direction", "lower", "upper", "safe")] == ["min", *["10"] * 3]
