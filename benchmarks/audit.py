"""The audit of the two documents: from nothing, again with nothing changed, and rechecked."""

import json
import tempfile
from pathlib import Path

from audit_tools import OMD, ROOT, show


def run(name: str, paths: list[Path], folder: Path) -> None:
    out = folder / name.replace(" ", "-")
    show(f"{name}: audit from nothing", *OMD, "audit", *paths, "--out", out, cwd=folder)
    show(f"{name}: rerun", *OMD, "audit", *paths, "--out", out, cwd=folder)
    show(f"{name}: recheck", *OMD, "recheck", out, cwd=folder)
    counts = json.loads((out / "audit.json").read_bytes())["counts"]
    sizes = [file.stat().st_size for file in (out / "certificates").rglob("*.json")]
    print(f"    {counts}; {len(sizes)} certificates, {sum(sizes) / 2**20:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run("scalar chain", sorted(ROOT.glob("proofs/sst11/*/steps.py")), Path(scratch))
        run("both documents", [], Path(scratch))
    print("Memory is that of the largest process. An audit has one for each core, and one more.")
