"""Neither reading of a link, from any of its premises, lets a false one through."""

import pytest
from small_steps import rows, step

from omd_verify.audit.proofreading.judging import Proofreader


def follows(link, premises, seconds, *ways):
    return any(Proofreader(step(link, *premises), 10).proof(link, x, seconds) for x in ways)


@pytest.mark.parametrize("row", rows("skeletons.txt"), ids=lambda row: row[1])
def test_a_link_follows_and_its_twin_does_not(row):
    true, false, *premises = row
    assert follows(true, premises, 5, "skeleton", "peeled", "termwise")
    assert not follows(false, premises, 0.1, "skeleton", "peeled", "termwise", "full")


@pytest.mark.parametrize(
    ("link", "premises", "said"),
    [
        (r"\mathbb{E}[T X] = T \mathbb{E}[X]", [], "T in words: a stopping time"),
        (
            r"\|\Pi_K(y) - u\|^2 \le \|y - u\|^2",
            ["K is convex", r"u \in K"],
            r"\Pi_K in words: the Bregman projection",
        ),
    ],
)
def test_words_about_a_symbol_undo_its_convention(link, premises, said):
    assert Proofreader(step(link, *premises), 100).proved()
    assert not Proofreader(step(link, *premises, gaps=(f"line 1 describes {said}",)), 5).proved()


def test_an_order_of_matrices_is_a_premise_like_any_other():
    link = r"x^\top A x \ge 0"
    assert Proofreader(step(link, r"A \succeq 0"), 100).proved()["used"] == [0]
    assert not Proofreader(step(link, r"for c if c \ge 1: A \succeq 0"), 5).proved()
