"""Model-labelled cases on which a careless reader or prover gives a wrong verdict."""

import json
from pathlib import Path

import pytest

from omd_verify import check

LINES = (Path(__file__).parent.parent / "corpus" / "more-traps.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda case: case["id"])
def test_the_verdict_is_one_of_those_allowed(case):
    timeout = 0.5 if "undecided" in case["allowed"] else 120
    assert check(case["statement"], case["given"], timeout).verdict in case["allowed"]
