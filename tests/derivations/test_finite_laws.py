"""The lemmas behind explicit laws and matrices are derived, and their false twins are not."""

import pytest

from omd_verify.derive import StepFailed
from omd_verify.derive.library import finite_laws, small_matrices

TWINS = {
    "integrable/signed-weights": (finite_laws.finite_integrable, "w(k) >= 0", "w(k) >= -1"),
    "faithful/signed-weights": (finite_laws.finite_faithful, "w(k) >= 0", "w(k) >= -1"),
    "expectation/mass": (finite_laws.finite_expectation, "m) = c", "m) = 2*c"),
    "class/not-symmetric": (finite_laws.same_class, "implies F(r, o)", "implies F(o, o)"),
    "conditional/null-outcome": (finite_laws.finite_conditional, "w(k) > 0", "w(k) >= 0"),
    "coarser/finer": (
        finite_laws.coarser_independent,
        "G(o, r) implies B(o, r)",
        "B(o, r) implies G(o, r)",
    ),
    "binary/wide": (small_matrices.binary_form, "2*r*x*y", "3*r*x*y"),
    "rayleigh/zero-vector": (small_matrices.rayleigh, "v) > 0", "v) >= 0"),
}


@pytest.mark.parametrize(("original", "old", "new"), TWINS.values(), ids=TWINS)
def test_a_false_twin_is_not_derived(original, old, new):
    assert original.derivation
    with pytest.raises(StepFailed):
        _ = original.altered(old, new).derivation
