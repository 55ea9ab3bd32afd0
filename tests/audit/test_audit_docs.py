import re
from pathlib import Path


def test_the_manuals_example_does_what_it_says():
    page = (Path(__file__).parents[2] / "docs/audit.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    lemma, step, theorem = names["report"].data["claims"]
    assert (lemma["verdict"], lemma["printed_proof"]) == ("proved", "broken")
    assert step["constants"][0]["safe"].startswith("0.7182818")
    assert theorem["verdict"] == "proved"
