"""Each lemma on limits, derivatives, integrals and optima is derived, and a false twin is not."""

import pytest

from omd_verify.derive import Lemma
from omd_verify.derive.library import calculus

TWINS = {
    "between_is_interval": ("a < x", "a <= x"),
    "above_is_interval": ("a < x", "a <= x"),
    "below_is_interval": ("x < b", "x <= b"),
    "line_is_interval": ("true", "x != 0"),
    "limit_at_most": ("v <= m", "v < m"),
    "limit_value": ("= v", "= -v"),
    "two_sided_value": ("a < x, -1, f, v", "a < x, -1, f, -v"),
    "both_sides_agree": (") = the", ") = -the"),
    "no_finite_limit": ("Escapes(W, s", "Escapes(W, -s"),
    "derivative_value": ("= v", "= 2*v"),
    "integral_monotone": ("u <= v", "u < v"),
    "integral_value": ("= v", "= -v"),
    "integral_exists": ("f, theIntegral", "f, -theIntegral"),
    "integral_of_nothing": ("b <= a", "b <= a + 1"),
    "fundamental_theorem": ("B - A", "A - B"),
    "integral_additive": ("u + v", "u - v"),
    "integral_between": ("(u <=", "(u <"),
    "same_integrand": ("f(x) = g(x)", "f(x) <= g(x)"),
    "continuous_is_bounded": ("f(x) <= theSup", "f(x) < theSup"),
    "gamma_integral": ("/(k*c", "/(c"),
    "beta_integral": ("a + b", "a*b"),
    "diverges": ("s*k*g(x) <=", "s*k*g(x) >="),
    "sup_between": ("<= theSup", "< theSup"),
    "below_sup": ("<= theSup", "< theSup"),
    "value_at_best": ("f(p) = m", "f(p) <= m"),
    "value_at_end": ("s, f, m", "s, f, m - 1"),
    "unbounded": ("f, 1)", "f, -1)"),
    "attained_at": ("<= f(p)", "<= f(p) + 1"),
    "max_is_finite": ("hasSup(W, f)", "hasSup(W, -f)"),
    "not_attained": ("f(x) < v", "f(x) <= v"),
    "attained_within": ("b < x", "b + 1 < x"),
    "attained_on_integers": ("integer(x)", "x > 0"),
    "only_maximiser": ("f(p + h) <", "f(p + h) <="),
    "maximiser_attains": ("hasMax(W, f)", "hasMax(W, -f)"),
}


@pytest.mark.parametrize("name", TWINS)
def test_it_is_derived_and_its_twin_is_not(name, only_the_original):
    only_the_original(getattr(calculus, name), *TWINS[name])


def test_each_public_lemma_has_a_twin():
    lemmas = {name for name, x in vars(calculus).items() if isinstance(x, Lemma) and name[0] != "_"}
    assert lemmas == TWINS.keys()
