"""Claims as pytest items, on one machine and on several."""

import json
from pathlib import Path

import pytest

CLAIMS = """
    import os, pathlib
    from omd_verify import Paper
    from omd_verify.audit.exhibits import Instance

    def die_once():
        if pathlib.Path("die").exists():
            os.remove("die")
            os._exit(1)
        return Instance("none")

    paper = Paper("mine")
    paper.result("lemma-1").states("x^2 >= 0")
    paper.result("lemma-2").states("exp(x) >= 1 + x", attack=die_once)
    paper.result("lemma-3").states("x^2 >= x", expect="refuted")
"""


@pytest.fixture
def run_pytest(python):
    return lambda *args: python("-m", "pytest", "-p", "pytest_omd_verify", *args)


def test_claim_files_and_tex_files_are_items(run_pytest, write, appendix):
    write("claims.py", CLAIMS + '    paper.result("lemma-4").states("x <= 2", given="x <= 3")')
    result = run_pytest("-v")
    assert "claims.py::mine/lemma-1 PASSED" in result.stdout
    assert "appendix.tex::appendix/eq:exp PASSED" in result.stdout
    assert "1 failed, 7 passed" in result.stdout and "at x = 3" in result.stdout
    assert "1 passed, 3 deselected" in run_pytest("claims.py", "-k", "lemma-3").stdout


def test_a_mistake_or_a_skipped_link_does_not_pass(run_pytest, write):
    write("a.tex", "% omd: givn x > 0\n\\[ x \\ge 0 \\]")
    write("b.tex", "% omd: given x > 0\n\\[ 0 \\le x \\le O(x) \\]")
    result = run_pytest("--continue-on-collection-errors")
    assert "did you mean `given`" in result.stdout
    assert "1 failed, 1 passed, 1 error" in result.stdout


def test_another_project_pays_nothing(run_pytest, write):
    write("proofs/script.py", "raise SystemExit")
    write("test_it.py", "import sys\ndef test_it(): assert 'omd_verify' not in sys.modules")
    assert "1 passed" in run_pytest().stdout


def test_shards_merge_only_when_every_claim_is_there_and_rechecks(run_pytest, omd, write):
    write("claims.py", CLAIMS)
    write("die", "")
    result = run_pytest("-n", 2, "--omd-out", "first")
    assert "crashed" in result.stdout and "1 failed, 2 passed" in result.stdout
    merged = omd("merge", "first", "--claims", "claims.py")
    assert merged.exit_code == 1 and "no shard has evidence for mine/lemma-2" in merged.stderr
    assert not Path("reports").exists()

    run_pytest("-k", "lemma-2", "--omd-out", "second")
    merged = omd("merge", "first", "second", "--claims", "claims.py", "--json")
    verdicts = [claim["verdict"] for claim in json.loads(merged.stdout)["claims"]]
    assert (merged.exit_code, verdicts) == (0, ["proved", "proved", "refuted"])

    (evidence,) = Path("second").iterdir()
    evidence.write_text(next(Path("first").iterdir()).read_text())
    merged = omd("merge", "first", "second", "--claims", "claims.py")
    assert merged.exit_code == 1 and "mine/lemma-2" in merged.stderr
