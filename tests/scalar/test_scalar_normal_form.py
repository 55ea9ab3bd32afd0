"""The normal form does not rest on a monomial being written in only one way."""

from flint import fmpq

from omd_verify.kernel.scalar.expr import collect, variable
from omd_verify.kernel.scalar.normal import Ring


def test_one_monomial_in_two_orders_keeps_both_coefficients():
    ((monomial, _),) = (variable("x") * variable("y")).terms
    twice = collect([(monomial, fmpq(1)), (monomial[::-1], fmpq(-3)), ((), fmpq(5))])
    assert len(twice.terms) == 3
    assert sorted(Ring(twice).coefficients(twice).values()) == [-2, 5]
