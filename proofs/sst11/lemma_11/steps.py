"""The closing step in the proof of Lemma 11."""

from .. import paper

paper["lemma-11"].step(
    "conjugate",
    "w^q <= w*x - x^p",
    given=["w > 0", "1 < p <= 2"],
    where={"q": "p/(p-1)", "x": "(w/p)^(1/(p-1))"},
    expect="refuted",
    summary="The conjugate of the p-th power of a norm is at least the q-th power of its dual",
    reading="On the real line, where the supremum of wx − x^p is attained at x = (w/p)^(1/(p−1)).",
)
