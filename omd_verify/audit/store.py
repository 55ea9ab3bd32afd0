"""Evidence kept from earlier runs. Whatever is read from here goes through the kernel again."""

import json
import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias

from .files import PACKAGE, packages_around
from .paper import Claim, Exhibit
from .subjects import Scalar

Evidence: TypeAlias = dict[str, Any]
_SUFFIX = ".evidence"


def write_atomically(file: Path, content: bytes) -> None:
    if file.is_file() and file.read_bytes() == content:
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


@dataclass(frozen=True)
class Store:
    folder: Path

    def __contains__(self, key: str) -> bool:
        return (self.folder / f"{key}{_SUFFIX}").is_file()

    def read(self, key: str) -> Evidence | None:
        try:
            evidence = json.loads((self.folder / f"{key}{_SUFFIX}").read_bytes())
        except (OSError, ValueError, RecursionError):
            return None
        return evidence if isinstance(evidence, dict) else None

    def write(self, key: str, evidence: Evidence) -> None:
        write_atomically(self.folder / f"{key}{_SUFFIX}", json.dumps(evidence).encode())

    def keep_only(self, keys: Collection[str]) -> None:
        for file in self.folder.glob(f"*{_SUFFIX}"):
            if file.stem not in keys:
                file.unlink(missing_ok=True)

    @classmethod
    def all_under(cls, folder: Path) -> list["Store"]:
        return [
            cls(found) for found in sorted({file.parent for file in folder.rglob(f"*{_SUFFIX}")})
        ]


def key_of(job: Claim | Exhibit) -> str:
    """Changes whenever a new search could end differently. It is the same on every machine."""
    parts: list[Any] = [_code_in(PACKAGE)]
    formula = job.subject if isinstance(job, Claim) and isinstance(job.subject, Scalar) else None
    if formula:
        opened = [formula.leaving_open(name).to_json() for name in formula.printed]
        parts += [formula.statement.to_json(), opened, isinstance(job, Claim) and job.is_slip]
    if not formula or (isinstance(job, Claim) and job.attack):
        packages = packages_around(job.source.file)
        parts += [
            job.id,
            _code_in(packages[-1]) if packages else _code_beside(job.source.file.parent),
        ]
    return sha256(json.dumps(parts).encode()).hexdigest()[:32]


@cache
def _code_in(package: Path) -> str:
    return _digest(package.rglob("*.py"))


@cache
def _code_beside(folder: Path) -> str:
    return _digest(folder.glob("*.py"))


def _digest(files: Iterable[Path]) -> str:
    return sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()
