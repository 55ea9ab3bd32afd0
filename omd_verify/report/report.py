"""Run an audit and write its report."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..audit.files import BUNDLED
from ..audit.findings import Finding, Shown, certificate_path
from ..audit.load import load
from ..audit.model import Audit
from ..audit.paper import Paper
from ..audit.run import jobs_of, run
from ..audit.settle import Settler
from ..audit.store import Store, key_of, write_atomically
from . import claims, closing
from .data import to_citations, to_data
from .document import Block, Contents, Figure
from .markdown import to_markdown
from .pdf import to_pdf
from .summary import summary

_OWN_FOLDER = ".omd-verify"


def store_of(out: Path) -> Store:
    """Where the report in `out` keeps evidence for the next run."""
    return Store(out / _OWN_FOLDER)


def run_audit(
    *sources: str | Path | Paper,
    out: str | Path | None = None,
    timeout: float | None = None,
    workers: int | None = None,
) -> "Report":
    """Audit papers, files or folders; by default the two documents that ship with the package."""
    settler = Settler(None if out is None else store_of(Path(out)), timeout)
    report = Report(run(load(sources or [BUNDLED]), settler, workers))
    if out is not None:
        report.write(out)
    return report


@dataclass(frozen=True, repr=False)
class Report:
    audit: Audit

    @property
    def verdicts(self) -> dict[str, str]:
        return {id_: finding.verdict for id_, finding in self.audit.findings.items()}

    @cached_property
    def data(self) -> dict[str, Any]:
        """The content of audit.json."""
        return to_data(self.audit)

    @property
    def json(self) -> str:
        return _as_json(self.data)

    @cached_property
    def _blocks(self) -> list[Block]:
        audit = self.audit
        blocks = list(summary(audit))
        if any(selection.paper.entries for selection in audit.selections):
            blocks.append(Contents())
        blocks += closing.errata(audit)
        for selection in audit.selections:
            blocks += claims.paper(audit, selection)
        blocks += closing.appendix(audit)
        for selection in audit.selections:
            blocks += closing.accounting(audit, selection)
        return blocks

    @property
    def markdown(self) -> str:
        return to_markdown(self._blocks)

    def write(self, out: str | Path) -> None:
        """Nothing is written until all is rendered, and each file is replaced in one step."""
        outcomes: dict[str, Finding | Shown] = {**self.audit.findings, **self.audit.shown}
        files = {
            certificate_path(id_, name): text.encode()
            for id_, outcome in outcomes.items()
            for name, text in outcome.certificates.items()
        }
        files |= {b.path: b.svg.encode() for b in self._blocks if isinstance(b, Figure)}
        files["audit.pdf"] = to_pdf(self._blocks)
        files["audit.md"] = self.markdown.encode()
        files["audit.json"] = self.json.encode()
        _replace_files(Path(out), files)
        store_of(Path(out)).keep_only({key_of(job) for job in jobs_of(self.audit.selections)})

    def write_citations(self, file: Path) -> None:
        write_atomically(file, _as_json(to_citations(self.audit)).encode())

    def __repr__(self) -> str:
        counts = ", ".join(f"{n} {verdict}" for verdict, n in self.data["counts"].items() if n)
        return f"Report({counts})"

    def _repr_markdown_(self) -> str:
        return to_markdown(self._blocks, notebook=True)


def _as_json(data: Any) -> str:
    return json.dumps(data, indent=1) + "\n"


def _replace_files(out: Path, files: Mapping[str, bytes]) -> None:
    """Of the other files in `out`, remove only what an earlier report wrote and nobody changed."""
    (out / "certificates").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_atomically(out / name, content)
    manifest = out / _OWN_FOLDER / "written.txt"
    earlier = set(manifest.read_bytes().splitlines()) if manifest.exists() else set()
    for file in [*out.glob("certificates/**/*.json"), *out.glob("figures/*.svg")]:
        name = file.relative_to(out).as_posix()
        if name not in files and file.is_file() and _record(name, file.read_bytes()) in earlier:
            file.unlink()
    write_atomically(manifest, b"\n".join(_record(*entry) for entry in files.items()))
    write_atomically(out / _OWN_FOLDER / ".gitignore", b"*\n")


def _record(name: str, content: bytes) -> bytes:
    return f"{sha256(content).hexdigest()} {name!a}".encode()
