"""From a file, a folder or an archive to papers, marked or not."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ...errors import InputError
from ..files import archive_name
from ..paper import Coverage, Paper
from ..sources import Source, digest_of, name_of
from .archives import unpack
from .claims import listed, read_marked
from .roots import has_marks, main_files, parts_of, whole_of
from .tokens import Token, source_of


@dataclass(frozen=True)
class Reading:
    everything: bool = False  # the unmarked links too, where some displays are marked
    declarations: Path | None = None


def read_tex(path: Path, how: Reading = Reading()) -> Paper:
    """The paper, or the chapter of one, in the file `path`."""
    path = path.resolve()
    paper = _read(path, path.stem, how)
    if not paper.results:
        seen = paper.coverage or Coverage()
        notes = [f"{source}: {text}" for source, text in (*seen.skipped, *seen.warnings)]
        counts = f"{seen.displays} displays seen, {seen.marked} marked"
        raise InputError("\n".join([*notes, f"{name_of(path)} has no claims to check ({counts})"]))
    return paper


def read_folder(folder: Path, how: Reading, but: list[Path]) -> list[Paper]:
    """Each of its main files that has a link."""
    roots = [x for x in main_files(folder) if x not in but]
    names = Counter(x.stem for x in (*roots, *but))
    ids = (
        x.stem if names[x.stem] == 1 else "-".join(x.relative_to(folder).with_suffix("").parts)
        for x in roots
    )
    papers = (_read(root, id_, how) for root, id_ in zip(roots, ids, strict=True))
    return [x for x in papers if x.results]


def read_archive(archive: Path, how: Reading) -> list[Paper]:
    """A place in it is named as if it were a folder. Its marks count as conditions only."""
    with TemporaryDirectory() as temporary:
        unpack(archive, folder := Path(temporary).resolve())

        def source(token: Token) -> Source:
            inner = token.file.path.relative_to(folder)
            return Source(archive / inner, token.file.line(token.offset))

        roots, name = main_files(folder), archive_name(archive)
        papers = []
        for root in roots:
            inner = root.relative_to(folder).with_suffix("").parts
            paper = Paper("-".join([name, *inner * (len(roots) > 1)]))
            _gather(paper, root, how, source, folder)
            paper.sources = {archive: digest_of(archive)} | {
                file: digest for file, digest in paper.sources.items() if file == how.declarations
            }
            papers += [paper] * bool(paper.results)
    if not papers:
        raise InputError(f"{archive} has no claims to check: it holds no .tex file with a relation")
    return papers


def _read(path: Path, id_: str, how: Reading) -> Paper:
    paper, marked = Paper(id_), list[tuple[Source, Source]]()
    is_marked = has_marks(path) or not _gather(paper, path, how, source_of, None, [])
    if is_marked:
        marked = read_marked(paper, path, how.declarations)
    if is_marked and (how.everything or not marked):
        _gather(paper, path, how, source_of, None, marked)
    return paper


def _gather(
    paper: Paper,
    path: Path,
    how: Reading,
    source: Callable[[Token], Source],
    confined: Path | None,
    marked: list[tuple[Source, Source]] | None = None,
) -> bool:
    """Add the links outside the displays `marked`. False if a mark is met that was not expected."""
    from .unmarked.results import add_links
    from .unmarked.transcript import Transcript

    root = path if confined else whole_of(path)
    transcript = Transcript(root, confined)
    if path not in transcript.inputs.digests:
        transcript = Transcript(root := path, confined)
    own = None if root == path else parts_of(root, path)
    is_marked = any(own is None or x.file.path in own for x in transcript.marks)
    if is_marked and marked == [] and not paper.coverage:
        return False
    taken = {(a.file, line) for a, b in marked or () for line in range(a.line, b.line + 1)}

    def is_wanted(place: Source) -> bool:
        return (own is None or place.file in own) and (place.file, place.line) not in taken

    paper.title = transcript.title or paper.title
    paper.sources = {path: transcript.inputs.digests[path]} | transcript.inputs.digests
    paper.sources |= {how.declarations: digest_of(how.declarations)} if how.declarations else {}
    add_links(paper, transcript, source, is_wanted, how.declarations)
    if transcript.mistakes:
        raise InputError(listed(transcript.mistakes))
    return True
