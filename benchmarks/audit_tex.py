"""How the audit of a .tex file grows with its claims, of which one in ten is false."""

import tempfile
from pathlib import Path

from audit_tools import OMD, show, write_paper

if __name__ == "__main__":
    cold = {}
    for claims in (200, 2000):
        with tempfile.TemporaryDirectory() as scratch:
            folder, audit = Path(scratch), (*OMD, "audit", "paper.tex")
            write_paper(folder / "paper.tex", claims)
            cold[claims] = show(f"{claims} claims: from nothing", *audit, cwd=folder).seconds
            write_paper(folder / "paper.tex", claims, first=claims + 5)
            show(f"{claims} claims: after one edit", *audit, cwd=folder)
    print(f"2000 claims cost {cold[2000] / cold[200]:.1f} times what 200 do")
