"""What needs countable additivity follows from the hypotheses on the claim's own terms."""

import pytest

from omd_verify import check
from omd_verify.decide import read
from omd_verify.facts import constants
from omd_verify.kernel.terms import subterms


@pytest.mark.parametrize(
    ("row", "old", "new"),
    [
        (r"E[X] > E[Y] ;; X, Y random ;; X > Y", "X > Y", r"X \ge Y"),
        (r"E[X^2] < E[X] ;; X random ;; 0 < X < 1", "X < 1", r"X \le 1"),
        (r"E[X] \le \log E[e^X] ;; X random", r"\le", r"\ge"),
        (r"E[X \mid Y] > 0 ;; X, Y random ;; X > 0", "X > 0", r"X \ge 0"),
        (r"E[X \mid Y] = E[X] ;; X, Y independent", "independent", "random"),
    ],
)
def test_it_is_derived_and_its_twin_is_refuted(row, old, new):
    for text, verdict in ((row, "derived"), (row.replace(old, new), "refuted")):
        statement, *given = text.split(" ;; ")
        assert check(statement, given, timeout=300).verdict == verdict


@pytest.mark.parametrize(("bound", "is_assumed"), [("c", True), ("1/c", False)])
def test_no_hypothesis_gives_the_goal_a_value(bound, is_assumed):
    (claim,) = read(f"E[X] < {bound}", ["X random"]).typed
    faithful = [x for x in claim.given if constants()["Faithful"] in subterms(x)]
    assert any(x.value == "c" for one in faithful for x in one.variables) == is_assumed
