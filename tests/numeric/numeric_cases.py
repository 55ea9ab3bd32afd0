"""The corpus, as test parameters."""

import json
from pathlib import Path

import pytest

from omd_verify.kernel.certificate import seal

CORPUS = Path(__file__).parent.parent / "corpus"
PATIENCE = 120  # seconds; only a very busy machine needs more than a few


def cases(*names, keep=lambda case: True):
    lines = [line for name in names for line in (CORPUS / f"{name}.jsonl").read_text().splitlines()]
    return [pytest.param(case, id=case["id"]) for case in map(json.loads, lines) if keep(case)]


def expected(case):
    return case.get("allowed") or ["proved" if case["truth"] else "refuted"]


def resealed(certificate, **changes):
    """An altered certificate with a valid digest, so that only the mathematics can reject it."""
    parts = {key: certificate[key] for key in ("kind", "statement", "verdict", "evidence")}
    return seal(**parts | changes)
