"""Damaged formulas give an InputError, or a problem that prints and reads back."""

import random
import re

import pytest
from test_notation_reading import table

from omd_verify import InputError
from omd_verify.notation import describe_domains, read_problem, to_latex, to_text, to_typst

ROWS = [row for name in ("readings.txt", "refusals.txt") for row, _ in table(name)]
PIECE = re.compile(r"\\[A-Za-z]+|\\.|[a-z]{3,}|.")
PIECES = sorted({piece for row in ROWS for piece in PIECE.findall(row)} | set('\0\n\t#@"٣😀\u0302'))


def damaged(rng):
    pieces = PIECE.findall(rng.choice(ROWS))
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(pieces) + 1)
        donor = PIECE.findall(rng.choice(ROWS))
        cut = rng.randrange(len(donor))
        new = rng.choice([[], [rng.choice(PIECES)], donor[cut : cut + rng.randint(1, 6)]])
        pieces[start : start + rng.choice([0, 1, 1, 2, 30])] = new
    return "".join(pieces).split(" ;; ")


@pytest.mark.parametrize("seed", range(4))
def test_only_input_errors_escape(seed):
    rng, accepted = random.Random(seed), 0
    for _ in range(2000):
        statement, *given = damaged(rng)
        try:
            problem = read_problem(statement, given)
        except InputError:
            continue
        accepted += 1
        for show in (to_text, to_latex, to_typst, describe_domains):
            assert show(problem) or not problem.variables
        assert not any("#" in x.value for x in problem.variables if '"' not in to_text(x))
    assert 100 < accepted < 1500
