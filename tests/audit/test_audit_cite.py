"""omd-verify cite."""

import json

from omd_verify import check


def test_a_false_step_is_cited_with_the_constant_that_it_needs(omd, write):
    citation = json.loads(omd("cite", "sst11/lemma-12/twelve", "--json").stdout)
    assert citation["verdict"] == "refuted"
    goal, _, given = citation["statement"].partition(" given ")
    assert check(goal, [given], timeout=60).verdict == "proved"


def test_latex_has_its_remarks_as_comments(omd, write):
    lines = omd("cite", "lemma-2/young", "--latex").stdout.splitlines()
    opening, formula, closing = (line for line in lines if not line.startswith("%"))
    assert (opening, closing) == (r"\[", r"\]") and r"\frac" in formula


def test_a_false_claim_with_no_repair_offers_nothing(omd, write):
    result = omd("cite", "sst11/lemma-15/alpha-monotone")
    assert result.exit_code == 1 and "Safe to cite" not in result.stdout


def test_an_unknown_id_gets_the_nearest(omd, write):
    result = omd("cite", "sst11/lemma-15/fourty-six")
    assert result.exit_code == 2 and "nearest are sst11/lemma-15/forty-six" in result.stderr


def test_a_users_own_labels(omd, appendix):
    assert omd("cite", "eq:log").exit_code == 2
    assert "log(1 + x) <= x" in omd("cite", "eq:log", "--from", appendix).stdout
    omd("audit", appendix, "--out", "elsewhere", "--timeout", 60)
    assert "log(1 + x) <= x" in omd("cite", "eq:log").stdout
    assert "in place of 1.5" in omd("cite", "eq:exp").stdout
    assert omd("cite", "eq:chain").stdout.count("Safe to cite") == 2


def test_a_foreign_file_is_bad_input(omd, write):
    assert omd("cite", "a", "--from", write("a.json", '{"claims": [{"id": "a"}]}')).exit_code == 2
