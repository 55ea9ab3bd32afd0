"""Time the proofreading of real papers, a rerun after one edit, and how it grows with the length.

    python benchmarks/long_paper.py [FOLDER FILE.tex ...] [--copies N]

The files are named from FOLDER, and are audited together in a copy of it. The edit adds 0 to the
middle link of the first. For the growth, examples/paper.tex is repeated N and 10 N times.
"""

import argparse
import re
import shutil
import tempfile
from pathlib import Path

from audit_tools import OMD, ROOT, show

from omd_verify.audit.load import load

SOURCES = (".tex", ".sty", ".cls")


def audit(label, folder, *files):
    links = sum(len(x.claims) for x in load([folder / x for x in files]))
    return show(f"{label}, {links} links", *OMD, "audit", *files, "--out", "report", cwd=folder)


def others(folder, names):
    return [x for x in names if not (x.endswith(SOURCES) or Path(folder, x).is_dir())]


def edit(file):
    (selection,) = load([file])
    lines = file.read_bytes().split(b"\n")
    places = [x.source.line - 1 for x in selection.claims if x.source.file == file.resolve()]
    place = next(x for x in places[len(places) // 2 :] if re.search(rb"\\leq?\b", lines[x]))
    lines[place] = re.sub(rb"(\\leq?\b)", rb"\1 0 + ", lines[place], count=1)
    file.write_bytes(b"\n".join(lines))


def repeated(copies):
    """Each copy has its own labels and constants, so none reuses another."""
    paper = (ROOT / "examples/paper.tex").read_text(encoding="utf-8")
    head, body, tail = re.split(r"(?<=\\maketitle)|(?=\\end\{document\})", paper)
    for number in range(2, copies + 2):
        text = re.sub(r"(\\(?:label|eqref|ref)\{)", rf"\g<1>{number}:", body)
        head += re.sub(r"\b[GLu]\b|\\eta\b", rf"{{\g<0>_{{{number}}}}}", text)
    return head + tail


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("files", nargs="*")
    parser.add_argument("--copies", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if options.folder:
            copy = shutil.copytree(options.folder, Path(name, "real"), ignore=others)
            audit("Real papers", copy, *options.files)
            edit(copy / options.files[0])
            audit("After one edit", copy, *options.files)
        for copies in (options.copies, 10 * options.copies) if options.copies else ():
            (folder := Path(name, str(copies))).mkdir()
            (folder / "paper.tex").write_text(repeated(copies), encoding="utf-8")
            audit(f"The example {copies} times", folder, "paper.tex")


if __name__ == "__main__":
    main()
