"""Run an audit and write its report."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import Any

from ..audit.files import BUNDLED
from ..audit.load import load
from ..audit.model import Audit
from ..audit.paper import Paper
from ..audit.run import jobs_of, run
from ..audit.settle import Settler
from ..audit.store import key_of, write_atomically
from ..certificates.seals import APPENDIX_PDF, blank_stamp, stamped
from .contents import index, parts_of
from .data import to_citations, to_data
from .document import Block, Figure
from .folder import Folder, store_of
from .markdown import to_markdown
from .pages import to_pages
from .pdf import to_pdf


def run_audit(
    *sources: str | Path | Paper,
    out: str | Path | None = None,
    timeout: float | None = None,
    workers: int | None = None,
    force: bool = False,
) -> "Report":
    """Audit papers, files or folders; by default the two documents that ship with the package."""
    selections = load(sources or [BUNDLED])
    if out is not None and not force:
        Folder(Path(out), selections).require_own()
    settler = Settler(None if out is None else store_of(Path(out)), timeout)
    report = Report(run(selections, settler, workers), Path(out or "."))
    if out is not None:
        report.write(out, force)
    return report


@dataclass(frozen=True, repr=False)
class Report:
    audit: Audit
    folder: Path = Path()  # from which its sources are named

    @property
    def verdicts(self) -> dict[str, str]:
        return {id_: finding.verdict for id_, finding in self.audit.findings.items()}

    @cached_property
    def data(self) -> dict[str, Any]:
        """The content of audit.json."""
        return to_data(self.audit, self.folder)

    @property
    def json(self) -> str:
        return _as_json(self.data)

    @cached_property
    def _parts(self) -> dict[str, list[Block]]:
        return parts_of(self.audit)

    @property
    def has_appendix(self) -> bool:
        return len(self._parts) > 1

    @property
    def _blocks(self) -> list[Block]:
        return [block for part in self._parts.values() for block in part]

    @property
    def markdown(self) -> str:
        """All of it, on one page."""
        return to_markdown(self._blocks)

    @property
    def pages(self) -> dict[str, str]:
        """The Markdown as it is written, by the path of each page."""
        return to_pages(self._parts, list(index(self.audit)))

    def write(self, out: str | Path, force: bool = False) -> None:
        """`force` also replaces files that no audit wrote, and a report about other papers."""
        stamp = blank_stamp(selection.paper.id for selection in self.audit.selections)
        texts = {block.path: block.svg for block in self._blocks if isinstance(block, Figure)}
        texts |= self.pages
        files = {path: text.encode() for path, text in self.audit.certificates.items()}
        files |= {
            path: stamped(f"{text}\n<!-- {stamp} -->\n".encode()) for path, text in texts.items()
        }
        names = "audit.pdf", APPENDIX_PDF
        with ThreadPoolExecutor() as threads:
            pdfs = threads.map(to_pdf, self._parts.values(), repeat(stamp), reversed(names))
            files |= zip(names, map(stamped, pdfs), strict=False)
        here = self if Path(out) == self.folder else replace(self, folder=Path(out))
        files["audit.json"] = here.json.encode()
        folder = Folder(Path(out), self.audit.selections)
        if not force:
            folder.require_own()
        folder.replace_with(files)
        jobs = *jobs_of(self.audit.selections), *self.audit.retried
        store_of(Path(out)).keep_only({*map(key_of, jobs)})

    def write_citations(self, file: Path) -> None:
        write_atomically(file, _as_json(to_citations(to_data(self.audit, file.parent))).encode())

    def __repr__(self) -> str:
        counts = ", ".join(f"{n} {verdict}" for verdict, n in self.data["counts"].items() if n)
        return f"Report({counts})"

    def _repr_markdown_(self) -> str:
        return to_markdown(self._blocks, notebook=True)


def _as_json(data: Any) -> str:
    return json.dumps(data, indent=1) + "\n"
