"""The scripts about products, ranges, series and orders of growth fail on false twins."""

import pytest

from omd_verify.derive.library import orders, products, reindexing, series

TWINS = {
    "empty product": (products.prod_empty, "= 1", "= 0"),
    "last factor": (products.prod_last, "a <= b", "a <= b + 1"),
    "positive factors": (products.prod_positive, "f(t) > 0", "f(t) >= 0"),
    "larger factors": (products.prod_monotone, "0 <= f(t)", "f(t)"),
    "means": (products.geometric_below_arithmetic, "f(t) >= 0", "f(t) >= -1"),
    "split": (reindexing.sum_split, "k + 1, b)", "k, b)"),
    "reversed": (reindexing.sum_reversed, "k - b, k - a", "k - a, k - b"),
    "one term": (reindexing.any_term_below_sum, "a <= k <= b", "a <= k"),
    "limit": (series.limit_of_bounds, "0 <= c*series", "0 < c*series"),
    "same terms": (series.series_alike, "g(t) = f(t)", "g(t) <= f(t)"),
    "outgrown": (orders.outgrown, "K*C <= r", "K*C >= r"),
    "outgrows": (orders.outgrows, "K/C <= r", "K/C >= r"),
}


@pytest.mark.parametrize("name", TWINS)
def test_a_lemma_is_derived_and_its_twin_fails(name, only_the_original):
    only_the_original(*TWINS[name])
