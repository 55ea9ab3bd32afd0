"""Each lemma on expectations is derived, and fails with one change that makes it false."""

import pytest

from omd_verify.derive import Lemma, StepFailed
from omd_verify.derive.library import concentration, conditioning, expectations

LEMMAS = {
    name: lemma
    for module in (expectations, conditioning, concentration)
    for name, lemma in vars(module).items()
    if isinstance(lemma, Lemma) and lemma.file == module.__file__ and name[0] != "_"
}
TWINS = {
    "same_mean": ("X(o) = Y(o)", "X(o) <= Y(o)"),
    "everywhere": ("fun o: true", "fun o: o > 0"),
    "constant": ("c) = c", "c) = 1"),
    "linear": ("+ b*P(Y)", "+ P(Y)"),
    "alike": ("S(o) implies X(o) = Y(o)) implies", "S(o) implies X(o) > Y(o)) implies"),
    "finite_if_signed": ("P(X) >= 0", "P(X) >= 1"),
    "absolute": ("finite(fun o: abs(X(o)))", "finite(fun o: abs(X(o))^2)"),
    "dominated": ("abs(X(o)) <= Y(o)", "X(o) <= Y(o)"),
    "nonnegative": ("P(X) >= 0", "P(X) > 0"),
    "vanishes": ("P(X) <= 0", "P(X) <= 1"),
    "positive": ("Faithful(P, Y)", "true"),
    "below_finite": ("abs(X(o)) <= Y(o)", "X(o) <= Y(o)"),
    "monotone": ("P(X) <= P(Y)", "P(X) < P(Y)"),
    "affine": ("a*P(X) + b", "a*P(X)"),
    "bounded": ("a <= P(X)", "a < P(X)"),
    "probability": ("Pr(A) <= 1", "Pr(A) < 1"),
    "term_by_term": ("H(a - 1, fun o: 0)", "H(a - 1, fun o: 1)"),
    "mean_of_sum": ("P(Z) = sum", "P(Z) < sum"),
    "product_finite": ("finite(XX) and finite(YY)", "finite(XX) and finite(Y)"),
    "discriminant": ("B^2 <= A*C", "B^2 < A*C"),
    "quadratic_in_mean": ("P(B)^2 <=", "P(B) <="),
    "schwarz": ("P(XY)^2 <=", "P(XY)^2 <"),
    "schwarz_for_vectors": ("P(xy)^2 <=", "P(xy)^2 <"),
    "coordinate_finite": ("i in 1..d", "i in 1..d + 1"),
    "mean_of_dot": ("= dot(d, centre(P, g), w)", "= 2*dot(d, centre(P, g), w)"),
    "jensen": ("Convex(F)", "Convex(-F)"),
    "paley_zygmund": ("(P(X) - u)^2", "P(X)^2"),
    "cantelli": ("u > P(X)", "u > P(X) - 1"),
    "some_below_count": (") <= sum", ") >= sum"),
    "none_by_product": ("not A(t)", "A(t)"),
    "term_below": ("f(t) >= 0", "f(t) >= -1"),
    "square_of_sum": ("- M(t)^2", "+ M(t)^2"),
    "norm_of_sum": ("- dot(d, M(t), M(t))", ""),
    "square_of_sum_finite": ("finite(Y(t)*Y(t))", "finite(Y(t))"),
    "potential_in_mean": ("+ sum(c(t), t, a, m)", ""),
    "plus": ("u + c*v", "u + v"),
    "carried": ("P(X) = v", "P(X) = v and X(0) = 0"),
    "bounded_factor": ("abs(X(o)) <= c", "X(o) <= c"),
    "schwarz_by_points": ("P(B)^2 <=", "P(B)^2 <"),
    "small_size": ("0 <= a <= b", "-1 <= a <= b"),
    "exp_of_sum": ("exp(a)*exp(b)", "exp(a) + exp(b)"),
    "norm_of_mean": (") <= P(", ") >= P("),
    "local_negated": ("Local(d, -F)", "Local(d - 1, -F)"),
    "weighted": ("0 <= a*b", "0 < a*b"),
    "conditional_law": ("Conditional(P, F, K)", "true"),
    "conditional_support": ("F(o, r) implies", "F(r, r) implies"),
    "conditional_known": ("F(o, r)", "true"),
    "tower_signed": ("P(given(X)) = P(X)", "P(given(X)) < P(X)"),
    "tower": ("P(given(X)) = P(X)", "P(given(X)) = 0"),
    "tower_below": ("P(X) <= P(Y)", "P(X) >= P(Y)"),
    "above_centred": ("P(H) >= 0", "P(H) > 0"),
    "independent_product": ("Independent(P, F, G)", "true"),
    "shifted": ("c + k)", "c)"),
    "weaker": ("c <= k", "c <= k + 1"),
    "hoeffding": ("/8", "/9"),
    "bounded_is_sub_gaussian": ("4*v", "5*v"),
    "exp_of_negative": ("y <= 0", "y <= 1"),
    "exp_below_one": ("y <= 1", "y <= 2"),
    "exp_for_bennett": ("- 1 - k)", "- 1 - 2*k)"),
    "exp_for_bernstein": ("k/3", "k/4"),
    "bernstein": ("c*b/3", "c*b/4"),
    "independent_step": ("Independent(P, F, G)", "true"),
    "conditional_step": ("c + k", "c"),
    "chain": ("k + c(t)", "k + c(t) + 1"),
    "chernoff": ("U(o) >= 0", "U(o) >= -1"),
    "maximal": (" + log(b - a + 1)", ""),
    "larger_of_two": (" + log(2)", ""),
    "best_scale": ("sqrt(2*v*L)", "sqrt(v*L)"),
    "scaled_sign": ("c >= 0", "c >= -1"),
    "dependent_step": ("(c + k)/2)", "(c + k)/4)"),
    "entropy_duality": ("exp(x)/M - z", "exp(x)/M - 2*z"),
    "variance_below_proxy": ("P(Y*Y) <= v", "P(Y*Y) < v"),
}


@pytest.mark.parametrize("name", LEMMAS)
def test_it_is_derived_and_its_twin_is_not(name):
    assert LEMMAS[name].derivation
    with pytest.raises(StepFailed):
        LEMMAS[name].altered(*TWINS[name]).derivation  # noqa: B018
