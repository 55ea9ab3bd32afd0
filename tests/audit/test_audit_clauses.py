"""Long statements are printed with the names that their authors gave."""

from omd_verify.audit.clauses import statement_clauses
from omd_verify.derive import Lemma

WHERE = {"V": "fun k, s in vec: sum(abs(s(t) - 1)^2*exp(-s(t)), t, 1, k)"}


def printed(show):
    lemma = Lemma("n in nat, x y in vec", show=show, where=WHERE)
    clauses = statement_clauses(lemma.statement, lemma.where)
    return {clause.word: [formula.text for formula in clause.formulas] for clause in clauses}


def test_a_repeated_function_keeps_its_name():
    clauses = printed("V(n, x) <= V(n + 1, y)")
    assert clauses["we have"] == ["V(n, x) <= V(n + 1, y)"]
    assert clauses["with"][0].startswith("V = ")


def test_a_similar_term_does_not_get_the_name():
    (conclusion,) = printed("V(n, x) + V(n, y) <= sum(abs(x(t) - 1)^2*exp(-y(t)), t, 1, n)")[
        "we have"
    ]
    assert conclusion.startswith("V(n, x) + V(n, y) <= sum(")
