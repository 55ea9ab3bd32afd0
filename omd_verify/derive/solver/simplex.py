"""Farkas multipliers, by the simplex method in exact arithmetic."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from flint import fmpq

Form = Mapping[Any, fmpq]
Tableau = dict[int, dict[int, fmpq]]  # a row's index is at least 0; a monomial's is negative
_MOST_PIVOTS = 500


def _relevant(rows: Sequence[tuple[Form, str]]) -> list[int]:
    """The rows left once those with a monomial that nothing can cancel are dropped."""
    alive = list(range(len(rows)))
    while True:
        counts = Counter(chain.from_iterable([rows[index][0] for index in alive]))
        lonely = {monomial for monomial, count in counts.items() if count == 1}
        if not lonely:
            signs = {
                (monomial, sign)
                for form, relation in (rows[index] for index in alive)
                for monomial, c in form.items()
                for sign in ((True, False) if relation == "=" else (c > 0,))
            }
            lonely = {monomial for monomial, sign in signs if (monomial, not sign) not in signs}
        if not lonely:
            return alive
        alive = [index for index in alive if lonely.isdisjoint(rows[index][0])]


def _pivot(tableau: Tableau, leaving: int, entering: int) -> None:
    row = tableau.pop(leaving)
    scale = -1 / row.pop(entering)
    solved = {key: c * scale for key, c in row.items()}
    solved[leaving] = -scale
    for other in tableau.values():
        if (weight := other.pop(entering, None)) is not None:
            for key, c in solved.items():
                if total := other[key] + weight * c if key in other else weight * c:
                    other[key] = total
                else:
                    del other[key]
    if entering >= 0:
        tableau[entering] = solved


def farkas(rows: Sequence[tuple[Form, str]]) -> dict[int, fmpq] | None:
    """Weights under which the rows sum to 0 although a strict one takes part, if there are any.

    A row compares a linear form with 0. All are homogeneous, so a strict row may be put at 1.
    """
    columns: dict[Any, int] = {}
    tableau = {
        index: {columns.setdefault(m, ~len(columns)): c for m, c in rows[index][0].items()}
        for index in _relevant(rows)
    }
    strict = {index for index in tableau if rows[index][1] == ">"}
    equations = [index for index in tableau if rows[index][1] == "="]
    if not strict:
        return None
    for index in sorted(equations, key=lambda index: len(tableau[index])):
        if (entering := min(tableau[index], default=0)) < 0:
            _pivot(tableau, index, entering)
        else:
            del tableau[index]
    for _ in range(_MOST_PIVOTS):
        violated = [
            index
            for index, row in tableau.items()
            if sum([row[key] for key in strict.intersection(row)]) < int(index in strict)
        ]
        if not violated:
            return None
        leaving = min(violated)  # Bland's rule
        row = tableau[leaving]
        movable = [key for key, c in row.items() if key < 0 or (c > 0 and rows[key][1] != "=")]
        if not movable:
            return {leaving: fmpq(1), **{key: -c for key, c in row.items()}}
        _pivot(tableau, leaving, min(movable))
    return None
