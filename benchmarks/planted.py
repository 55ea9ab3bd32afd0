"""Plant one slip in each link of real papers that holds, and count how many become suspect.

    python benchmarks/planted.py PAPER.tex ... [--seed N] [--list]

The slips are made on the text, apart from the edits that the search tries. One that leaves the link
provable is drawn again. One that leaves it true and open counts as missed.
"""

import argparse
import re
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from omd_verify.audit.load import load
from omd_verify.audit.settle import Settler

HOLDING = ("proved", "derived")
SLIPS = {
    "sign": [(r"(?<![_^{])\+(?!\s*1\s*[})])", "-"), (r"(?<![_^{])-(?!\s*1\s*[})])", "+")],
    "number": [(r"(?<![_^\d])(?<![_^]\{)2(?!\d)", "4"), (r"(?<![_^\d])(?<![_^]\{)4(?!\d)", "2")],
    "lost factor": [(r"(?<![_^\d])(?<![_^]\{)2(?=\s*[\\a-zA-Z])(?!\s*\\right)", "")],
    "added factor": [(r"(?<=[-+=])\s*(?=\\(?:frac|eta|lambda|alpha|sum|langle|sqrt)\b)", " 3 ")],
    "lost constant": [(r"(?<=[^{_^(]) ?\\(?:eta|alpha|beta|gamma|lambda|mu)\b(?!\s*[_^(])", " ")],
    "lost square": [(r"\^(?:2|\{2\})", "")],
    "index": [(r"(?<=[{(][ktnT])\s*[-+]\s*1(?=[})])", ""), (r"_([kt])(?![a-z])", r"_{\1+1}")],
    "relation": [(r"\\leq?\b", r"\\ge"), (r"\\geq?\b", r"\\le"), (r"\\[lg]eq?\b", "=")],
}


def slips(text, random):
    """One of each kind that the text has a place for, in a random order."""
    for kind in random.sample(sorted(SLIPS), len(SLIPS)):
        places = [(x, new) for old, new in SLIPS[kind] for x in re.finditer(old, text)]
        if places:
            found, new = random.choice(places)
            yield kind, text[: found.start()] + found.expand(new) + text[found.end() :]


def verdict(claim, text):
    changed = replace(claim, subject=replace(claim.subject, text=text))
    return Settler(None).settle_claim(changed)[0].verdict


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("papers", nargs="+", type=Path)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--list", action="store_true", help="print each slip that is missed")
    options = parser.parse_args()
    planted, flagged, plain, spent = Counter(), Counter(), Counter(), 0.0
    for claim in (x for file in options.papers for x in load([file])[0].claims if x.is_inferred):
        start = time.process_time()
        plain[printed := verdict(claim, claim.subject.text)] += 1
        spent += time.process_time() - start
        if printed == "suspect":
            print(f"{claim.source}: suspect as printed", flush=True)
        random = Random(options.seed + claim.subject.text)
        for kind, text in slips(claim.subject.text, random) if printed in HOLDING else ():
            if (found := verdict(claim, text)) not in HOLDING:
                planted[kind] += 1
                flagged[kind] += found == "suspect"
                if options.list and found != "suspect":
                    print(f"{claim.source}: {kind}, {found}: {' '.join(text.split())}", flush=True)
                break
    print(f"as printed: {dict(plain)}, in {spent:.0f} s of one processor")
    for kind in sorted(planted):
        print(f"{kind}: {flagged[kind]} of {planted[kind]}")
    print(f"flagged: {flagged.total()} of {planted.total()}")


if __name__ == "__main__":
    main()
