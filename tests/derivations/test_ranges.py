"""Proofs about sums as theorems of the logic, and the lemmas that they are built from."""

import json

import pytest

from omd_verify.derive import Lemma
from omd_verify.derive.found import Found
from omd_verify.derive.library import ranges
from omd_verify.derive.sums import stored_lemmas, sum_theorem
from omd_verify.facts import theory
from omd_verify.kernel.certificate import check
from omd_verify.kernel.codec import decode
from omd_verify.kernel.logic.judge import conclusions
from omd_verify.kernel.logic.normal import normal
from omd_verify.prover.work import deadline_after
from omd_verify.summation.evidence import STORE

TWINS = {
    "next_integer": ("a <= b - 1", "a <= b - 2"),
    "whole_extremes": ("min(a, b))", "min(a, b)/2)"),
    "not_zero": ("x > 0", "x >= 0"),
    "empty_range": ("b < a", "b <= a"),
    "last_of_range": ("k >= 0", "k >= -1"),
    "induction_between": ("a..b - 1", "a..b - 2"),
    "head_and_tail": ("b <= m", "b < m"),
    "cauchy_schwarz": ("z^2 <= x*y", "z <= x*y + 1"),
    "inverse_squares_exist": ("1..n", "0..n"),
    "harmonic_divergence": ("1/m <=", "1/m^2 <="),
}


@pytest.mark.parametrize("name", TWINS)
def test_a_lemma_about_ranges_is_derived_and_its_twin_is_not(name, only_the_original):
    only_the_original(getattr(ranges, name), *TWINS[name])


def test_the_stored_lemmas_are_those_of_the_library():
    """If not, run `python -m omd_verify.derive.sums`."""
    stored, fresh = json.loads(STORE.read_bytes()), stored_lemmas()
    assert stored["lemmas"].keys() == fresh["lemmas"].keys() >= TWINS.keys()
    for name, entry in stored["lemmas"].items():
        assert entry["statement"] == fresh["lemmas"][name]["statement"]
        shown = conclusions([stored["sections"][k] for k in entry["sections"]], theory())
        assert normal(decode(entry["statement"])) in shown


POSITIVE = "forall t in 1..n: a(t) > 0"


@pytest.mark.parametrize(
    ("variables", "given", "show", "old", "new", "facts"),
    [
        ("n in nat", [], "sum(1/sqrt(t), t, 1, n) <= 2*sqrt(n)", "2*", "0.9*", ()),
        (
            "n in nat, a in vec",
            [POSITIVE],
            "sum(log(1 + a(t)), t, 1, n) <= sum(a(t), t, 1, n)",
            "in 1..n",
            "in 2..n",
            (),
        ),
        (
            "n in nat, a in vec",
            ["forall t: a(t) >= 0", "Convex(fun x in vec: x(1))"],
            "sum(a(t), t, 1, n)^2 <= n*sum(a(t)^2, t, 1, n)",
            "n*",
            "",
            (),
        ),
        (
            "q",
            ["0 < q < 1"],
            "Summable(fun t: q^t, 0) and series(fun t: q^t, 0) = 1/(1 - q)",
            "< 1",
            "<= 1",
            ("geometric-series",),
        ),
    ],
)
def test_the_prover_for_sums_gives_a_theorem(variables, given, show, old, new, facts):
    claim = Lemma(variables, given, show=show)
    theorem = sum_theorem(claim.statement, deadline_after(60))
    found = check(Found(claim.statement, theorem, "derived").certificate(), theory)
    assert (found.verdict, found.facts) == ("derived", facts)
    assert sum_theorem(claim.altered(old, new).statement, deadline_after(0.5)) is None
