"""The scalar steps in the proof of Lemma 13. A is the expected p-variation."""

from .. import paper

lemma_13 = paper["lemma-13"]
positive = ["p >= 1", "alpha > 0", "c > 0"]

lemma_13.step(
    "stopped-variation",
    "alpha/c*(a^p)^(1/p) = alpha*a/c",
    given=[*positive, "a > 0"],
    summary="The stopped tree has variation at most a",
)
lemma_13.step(
    "choice-of-a",
    "A/a^p + alpha*a/c = 2*(alpha/c)^(p/(p+1))*A^(1/(p+1))",
    given=[*positive, "A > 0"],
    where={"a": "(c*A/alpha)^(1/(p+1))"},
    summary="The choice of the stopping level a gives the factor 2",
    reading="A is the expected p-variation. If it is 0 the lemma is trivial.",
)
