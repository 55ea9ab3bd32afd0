"""Unpack the sources of a paper, as arXiv serves them."""

import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from ...errors import InputError

MAX_MEMBERS, MAX_UNPACKED = 20_000, 500_000_000  # with the figures
MAX_KEPT = 50_000_000

_DAMAGE: tuple[type[Exception], ...] = OSError, EOFError, RuntimeError, ValueError
_DAMAGE += lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile
_FIGURES = (".pdf", ".png", ".jpg", ".jpeg", ".eps", ".ps", ".svg", ".gif")


def unpack(archive: Path, folder: Path) -> None:
    """Only plain files are written, and only below `folder`."""
    unpacked = kept = 0
    try:
        for count, (name, size, content) in enumerate(_members(archive)):
            path, unpacked = PurePosixPath(name.replace("\\", "/")), unpacked + size
            if path.is_absolute() or ".." in path.parts or ":" in name:
                raise InputError(f"{archive}: `{name}` would be unpacked outside its folder")
            if content and path.suffix.lower() not in _FIGURES and "__MACOSX" not in path.parts:
                kept += len(data := content.read(MAX_KEPT - kept + 1))
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(data)
            if count >= MAX_MEMBERS or unpacked > MAX_UNPACKED or kept > MAX_KEPT:
                limits = f"{MAX_MEMBERS:,} files, {MAX_UNPACKED:,} bytes"
                limits += f" and {MAX_KEPT:,} bytes of text"
                raise InputError(f"{archive}: an archive may hold at most {limits}")
    except _DAMAGE as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{archive}: cannot unpack this archive: {error}") from None


def _members(archive: Path) -> Iterator[tuple[str, int, IO[bytes] | gzip.GzipFile | None]]:
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # zipfile inflates the other kinds whole, before any limit can apply.
                    raise ValueError(f"`{entry.filename}` is neither stored nor deflated")
                with zipped.open(entry) as content:
                    yield entry.filename, entry.file_size, None if entry.is_dir() else content
    elif tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            for member in tar:
                yield member.name, member.size, tar.extractfile(member) if member.isfile() else None
    else:  # a paper of one file is only compressed
        with gzip.open(archive) as only:
            yield "main.tex", 0, only
