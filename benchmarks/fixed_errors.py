"""Count the errors that people really fixed which are suspect before the fix, and not after it.

    python benchmarks/fixed_errors.py FOLDER [TABLE.tsv] [--set NAME] [--list]

FOLDER holds a git clone of each repository as OWNER+NAME. A row of the table names the commit of a
fix, and a line that it changed, as numbered before it. Only the links near that line are audited.
"""

import argparse
import csv
import re
import subprocess
import tarfile
from collections import Counter
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from omd_verify import InputError
from omd_verify.audit.load import load
from omd_verify.audit.run import run
from omd_verify.audit.settle import Settler

NEAR = 2  # lines; a slip in one side spoils the next link of its chain too
SOURCES = (".tex", ".sty", ".cls")


def git(clone, *arguments):
    return subprocess.run(["git", "-C", clone, *arguments], capture_output=True, check=True).stdout


def links_near(clone, commit, path, line, folder):
    """The selection of those links, from the sources as they were at that commit."""
    names = git(clone, "ls-tree", "-rz", "--name-only", commit).decode().split("\0")
    archive = git(clone, "archive", commit, "--", *(x for x in names if x.endswith(SOURCES)))
    with tarfile.open(fileobj=BytesIO(archive)) as sources:
        sources.extractall(folder, filter="data")
    (selection,) = load([file := (folder / path).resolve()])
    near = (x for x in selection.claims if abs(x.source.line - line) <= NEAR)
    return replace(selection, claims=[x for x in near if x.source.file == file])


def versions(clone, row):
    """The commit and the line, before the fix and after it."""
    commit, line = row["commit"], int(row["line"])
    diff = git(clone, "diff", "-U0", f"{commit}^", commit, "--", row["path"]).decode("latin-1")
    hunks = re.findall(r"^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@", diff, re.MULTILINE)
    moved = sum(int(new or 1) - int(old or 1) for start, old, new in hunks if int(start) < line)
    return (f"{commit}^", line), (commit, line + moved)


def verdicts(clone, commit, path, line):
    with TemporaryDirectory() as folder:
        try:
            selection = links_near(clone, commit, path, line, Path(folder))
        except InputError:
            return Counter(["abort"])
        findings = run([selection], Settler(None, None), 1).findings
        return Counter(x.verdict for x in findings.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("table", type=Path, nargs="?", default=Path(__file__).with_suffix(".tsv"))
    parser.add_argument("--set", default="", help="only the rows that have this in the column set")
    parser.add_argument("--list", action="store_true", help="print the verdicts of each row")
    options = parser.parse_args()
    with options.table.open(encoding="utf-8", newline="") as table:
        rows = [x for x in csv.DictReader(table, delimiter="\t") if options.set in x.get("set", "")]
    flagged = still = 0
    for row in rows:
        clone = options.folder / row["repository"].replace("/", "+")
        before, after = (verdicts(clone, x, row["path"], y) for x, y in versions(clone, row))
        flagged += bool(before["suspect"] and not after["suspect"])
        still += bool(after["suspect"])
        if options.list:
            place = f"{row['commit']} {row['path']}:{row['line']}"
            print(f"{place}: {dict(before)}, then {dict(after)}", flush=True)
    print(f"flagged before the fix and not after it: {flagged} of {len(rows)}")
    print(f"flagged after it: {still}")


if __name__ == "__main__":
    main()
