"""Cut a formula into chains of links, and the words that stand between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise

from ....notation.syntax import symbols
from ..tokens import Token
from .atoms import GAPS, SPACES, Atom, atoms_of, depths, notes, plain, written
from .names import NAME, NAMES, is_bound

_LAYOUT = re.compile(r"\\(begin|end)\{(aligned|alignedat|split|gathered|multlined)\*?\}")
_TABLE = re.compile(r"\\(begin|end)\{(array|d?cases)\*?\}")
_OPERATORS = ("+", "-", r"\cdot", r"\times", "/", r"\pm", r"\cup", r"\cap")
_DOTS = [sign for sign, (kind, _) in symbols.SIGNS.items() if kind == "dots"]
_AS_WORDS = {r"\forall": "for all", r"\exists": "there exists", r"\therefore": "so", ";": ";"}
_AS_WORDS |= {x: f"<{y[1]}>" for x, y in symbols.SIGNS.items() if y[1] in ("implies", "iff")}
_AS_WORDS |= dict.fromkeys((r"\Leftarrow", r"\Longleftarrow", r"\impliedby"), "<if>")
_AS_WORDS |= {r"\because": "since", r"\land": "and", r"\lor": "or"}
_CONNECTS = re.compile(
    r"\W*(for|if|iff|when|whenever|where|with|and|or|provided|assum\w+|then|so|thus|hence|such|s\.t"
    r"|subject|therefore|otherwise|w\.[ph]|i\.e|which|there|a\.s|almost|whereas|while|since"
    r"|let|define|set|find|m..imi[sz]e|because|as$|implies|gives|yields)\b|<\w+>|;|\W*$",
    re.IGNORECASE,
)
_A_FACTOR = re.compile(r"[(\[A-Za-z]|\\(?!q+uad|hfill)[A-Za-z]")
_IN_A_RANGE = re.compile(rf"(?:{NAME}|\\\w?dots) ?(?:$|\\in\b|(?:[<>]|\\[lg]eq?) ?\w$)")
_TAG = re.compile(r"[(\[]\s*(\d+|[ivx]+|[a-z]|(\*|\\star|\\ast|\\dagger)+)\s*[)\]]")


@dataclass
class Link:
    left: str
    relation: Atom
    right: str
    notes: list[Atom] = field(default_factory=list)  # of its rows
    defines: bool = False  # as with `:=`. Its relation is then `=`, and the name is on the left
    is_listed: bool = False

    def __post_init__(self) -> None:
        if self.relation.text in ("=:", r"\eqqcolon"):
            self.left, self.right = self.right, self.left
        if self.relation.text in (*symbols.DEFINING, r"\gets", r"\leftarrow", r"\longleftarrow"):
            self.relation, self.defines = self.relation._replace(text="="), True

    def noted(self, kind: str) -> list[str]:
        return [x.text for x in self.notes if x.kind == kind]

    @property
    def text(self) -> str:
        return f"{self.left} {self.relation.text} {self.right}".strip()


@dataclass(eq=False)
class Maths:
    """A chain of relations, or a term that has none."""

    atoms: list[Atom]
    is_display: bool
    is_aside: bool = False  # it follows another formula on its row
    is_given: bool = False  # in a mark, whose bounds leave a definition in force
    is_ambiguous: bool = False  # a row may continue it or begin another
    rows: list[tuple[int, list[Atom]]] = field(default_factory=list)  # each one's end and notes

    @cached_property
    def text(self) -> str:
        return written(self.atoms)

    @property
    def is_small(self) -> bool:
        return all(is_bound(x.left, x.right) for x in self.links)

    @cached_property
    def links(self) -> list[Link]:
        top = [at for at, depth in enumerate(depths(self.atoms)) if not depth]
        places = [at for at in top if self.atoms[at].is_relation]
        is_unclosed = depths([*self.atoms, self.atoms[0]._replace(text="")])[-1]
        if self.is_display and is_unclosed and not places:
            self.is_ambiguous = True
            places = [at for at, x in enumerate(self.atoms) if x.is_relation][:1]
        if any(self.atoms[at].text in (":", r"\colon", r"\mapsto") for at in top):
            signs = {symbols.SIGNS.get(self.atoms[at].text, ("", ""))[1] for at in places}
            self.is_ambiguous = self.is_display and bool(signs & {"le", "lt", "ge", "gt", "eq"})
            if not self.is_ambiguous:  # it only says what a function maps
                return []
        ends = [-1, *places, len(self.atoms)]
        sides = [written(self.atoms[a + 1 : b]) for a, b in pairwise(ends)]
        for k in range(len(places) - 1, 0, -1):  # `a < \dots < b` says no more than `a < b`
            if sides[k] in _DOTS and len({self.atoms[x].text for x in places[k - 1 : k + 1]}) == 1:
                del sides[k], places[k - 1]
        links = [Link(sides[k], self.atoms[at], sides[k + 1]) for k, at in enumerate(places)]
        for end, found in self.rows if links else ():
            links[max(sum(at < end for at in places) - 1, 0)].notes += found
        return links


def cut(tokens: list[Token], is_display: bool) -> list[Maths | Atom]:
    """The atoms among them are words, and references that belong to no link."""
    found: list[Maths | Atom] = []
    main: Maths | None = None
    is_closed = False  # by a comma or a full stop
    for row in _rows(_without_layout(atoms_of(tokens))):
        remarks, current, is_first, start = list(notes(row)), None, True, len(found)
        row += [x for note in remarks for x in note.inside]
        row = [x for x in row if x.kind in ("sign", "group", "words")]
        is_a_name = row[2:] and row[0].kind == "words" and row[0].text.count(" ") < 4
        if not found and is_a_name and row[1].text == "&":
            del row[1]  # the words are the first side, and no remark on it
        cells = list(_cells(row, remarks))
        cells *= any(written(x) not in (*_DOTS, r"\vdots") for _, x in cells)  # rows left out
        for place, (before, cell) in enumerate(cells):
            if cell[0].kind == "words":
                found.append(cell[0])
                current, is_first = None, is_first and cell[0].text.startswith("<")
                is_closed |= is_first
                main = main if main and _has_relation(main.atoms) else None  # as before `s.t.`
                continue
            if is_first and main and _continues_row(main, cell, is_closed):
                current = main
                main.is_ambiguous |= cell[0].text == "-" and _has_relation(cell)
            elif current and _continues(current, before, [x for _, x in cells[place:]], found[-2:]):
                comma = cell[0]._replace(kind="sign", text=",", spaced=False)
                current.atoms += [comma] * (before == ",")
            else:
                found.append(current := Maths([], is_display, not is_first and before != "column"))
                main = current if is_first or main is None else main
            current.atoms += [cell[0]._replace(spaced=True), *cell[1:]]
            is_first = False
        for maths in dict.fromkeys([main, *found[start:]] if main else ()):
            if isinstance(maths, Maths):
                maths.rows.append((len(maths.atoms), remarks))
        if not main:
            found += [x for x in remarks if x.kind == "reference"]
        ending = next((x for x in reversed(row) if x.kind == "group" or _is_seen(x)), None)
        is_closed = ending is not None and ending.text in (",", ".", ";")
    last = next((x for x in reversed(tokens) if x.kind == "text" and x.text.strip()), None)
    if last and (mark := last.text.strip()[-1]) in ",." and is_closed:
        found.append(Atom("words", f"{mark} ", last))
    return found


def _is_seen(atom: Atom) -> bool:
    return atom.kind == "sign" and atom.text not in (*GAPS, *SPACES)


def _without_layout(atoms: list[Atom]) -> list[Atom]:
    """A table that is the whole display, with or without a brace, only sets its rows."""
    seen = [at for at, atom in enumerate(atoms) if _is_seen(atom)]
    braced = [atoms[at].text for at in seen[:2]] == [r"\left", r"\{"]
    first = seen[2 * braced] if len(seen) > 2 * braced else 0
    is_table = bool(atoms) and any(x.match(atoms[first].text) for x in (_TABLE, _LAYOUT))
    kept, level, skip = list(notes(atoms[: first * is_table])), 0, ""
    for atom in atoms[first * is_table :]:
        layout = _LAYOUT.match(atom.text) or (_TABLE.match(atom.text) if is_table else None)
        level += atom.text.startswith(r"\begin{")
        if layout and (level == 1 or _LAYOUT.match(atom.text)):
            skip = "{" if layout[1] == "begin" and layout[2] in ("array", "alignedat") else "["
        elif skip == "[" and atom.text == "[" and not atom.spaced:
            skip = "]"
        elif atom.text == r"\right" and braced and is_table and not level:
            skip = "."
        elif skip == "]" or (skip and skip != "[" and atom.text == skip):
            skip = "" if atom.text == skip else skip
        else:
            kept.append(atom)
            skip = ""
        level -= atom.text.startswith(r"\end{")
    return kept


def _rows(atoms: list[Atom]) -> Iterator[list[Atom]]:
    """A row that ends inside brackets runs on, unless they are never closed."""
    row, level, deep = list[Atom](), 0, depths([*atoms, *atoms[:1]])
    is_balanced = not atoms or deep[-1] == deep[0]
    for atom, depth in zip(atoms, deep, strict=False):
        level += atom.text.startswith(r"\begin{") - atom.text.startswith(r"\end{")
        if atom.text == "\\\\" and not level and not (depth and is_balanced):
            yield row
            row = []
        elif level or not depth or atom.text not in ("\\\\", *GAPS):
            row.append(atom)
    yield row


def _cells(row: list[Atom], remarks: list[Atom]) -> Iterator[tuple[str, list[Atom]]]:
    """Words and stretches of maths, each with the comma or gap before it. Remarks are set apart."""
    row = _without_brackets(row, remarks)
    cell, before, quantified, in_remark = list[Atom](), "", False, False
    seen = [x for x in row if x.text not in SPACES]
    aligning = {id(x) for pair in pairwise(seen) if any(y.is_relation for y in pair) for x in pair}
    for at, (atom, depth) in enumerate(zip(row, depths(row), strict=True)):
        text = atom.text if not depth and atom.kind == "sign" else ""
        words = atom.text if atom.kind == "words" and not depth else _AS_WORDS.get(text)
        if words and atom.kind == "words" and not re.match(r"\W*(\(|by\b)", words):
            around = [*cell[-1:], *row[at + 1 : at + 2] * (not _CONNECTS.match(words))]
            if any(x.is_relation or x.text in _OPERATORS for x in around):  # they name a term
                words, atom = "", atom._replace(kind="sign", text=written([atom]))
        if in_remark and not (atom.is_relation and not _has_relation(row[:at]) and not depth):
            remarks[-1] = remarks[-1]._replace(text=f"{remarks[-1].text} {plain([atom])}")
            continue
        in_remark = False
        ends_range = quantified and text in (*SPACES, ":") and bool(cell)
        ends_range = ends_range and not cell[-1].is_relation
        ends_range &= text == ":" or (_has_relation(cell) and at + 1 < len(row))
        following = row[at + 1] if text == "." and row[at + 1 :] else None
        is_stop = text == "." and not (following and following.text.isdigit())
        if cell and following and _A_FACTOR.match(following.text) and not following.spaced:
            atom, is_stop = atom._replace(text=r"\cdot"), following.kind != "sign"
        if text in GAPS and id(atom) in aligning:
            before = "column" if text == "&" and before == "gap" else before
            continue
        if words or text in (*GAPS, ",") or ends_range or is_stop:
            is_a_tag = (words or (text in GAPS[:2] and at < 6)) and _TAG.fullmatch(written(cell))
            yield from [(before, cell)] * bool(cell and not is_a_tag)
            before = "," if text == "," or (before == "," and not cell) else "gap"
            cell, quantified = [], text == r"\forall" or (quantified and not ends_range)
            if words and _CONNECTS.match(words):
                yield "", [atom._replace(kind="words", text=words)]
            elif words:
                remarks.append(atom._replace(kind="remark"))
                in_remark = True
        elif cell or text not in SPACES:
            cell.append(atom)
    if before and _TAG.fullmatch(written(cell)) and _has_relation(row[: -len(cell) - 1]):
        remarks.append(Atom("remark", written(cell), cell[0].token))
    elif cell:
        yield before, cell


def _without_brackets(row: list[Atom], remarks: list[Atom]) -> list[Atom]:
    """Brackets at either end of a row may hold a remark, or a condition."""
    grouped = groupby(zip(row, depths(row), strict=True), key=lambda x: bool(x[1]))
    runs = [(inner, [x for x, _ in run]) for inner, run in grouped]
    kept: list[Atom] = []
    for place, (inner, run) in enumerate(runs):
        after = [x for _, xs in runs[place + 1 :] for x in xs if _is_seen(x) or x.kind != "sign"]
        ends = all(x.text in ",." for x in after)
        leads = not any(map(_is_seen, kept)) and bool(after) and after[0].is_relation
        inside = [x for x in run if x.text not in (r"\left", r"\right")][1:-1] * (ends or leads)
        apart = bool(kept) and kept[-1].text in (*GAPS, *SPACES, ",") and _has_relation(kept)
        apart = apart and not [*filter(_is_seen, kept)][-1].is_relation
        words = [x for x in inside if x.kind == "words"]
        opens = inner and re.match(r"(\\left)?[(\[]", written(run[:2]))
        is_operand = not apart and bool(kept) and inside[:1] != words[:1]
        if not opens or is_operand or not (words or (ends and apart and _has_relation(inside))):
            kept += run
        elif ends and (not words or _CONNECTS.match(words[0].text)):
            kept += [run[0]._replace(kind="sign", text=r"\quad"), *inside]
        else:
            remarks.append(Atom("remark", plain(inside), run[0].token))
    return kept


def _has_relation(atoms: list[Atom]) -> bool:
    return any(x.is_relation and not d for x, d in zip(atoms, depths(atoms), strict=True))


def _is_open(maths: Maths) -> bool:
    last = next((x for x in reversed(maths.atoms) if x.text not in SPACES), maths.atoms[-1])
    return last.is_relation or last.text in _OPERATORS


def _continues_row(main: Maths, cell: list[Atom], is_closed: bool) -> bool:
    if cell[0].is_relation or _is_open(main) or cell[0].text in {*_OPERATORS} - {"-"}:
        return True
    return not is_closed and not (_has_relation(cell) and _has_relation(main.atoms))


def _continues(
    current: Maths, before: str, cells: list[list[Atom]], latest: list[Maths | Atom]
) -> bool:
    cell = cells[0]
    is_quantified = isinstance(latest[0], Atom) and latest[0].text == "for all"
    if is_quantified and NAMES.fullmatch(written(current.atoms)) and not cell[0].is_relation:
        return before == "," and bool(_IN_A_RANGE.match(written(cell)))
    if cell[0].is_relation or _is_open(current) or not _has_relation(current.atoms):
        return True
    if before != ",":
        return cell[0].text in _OPERATORS or not _has_relation(cell)
    listed = any(x.text in _DOTS for x in (current.atoms[-1], *(x[0] for x in cells[:3])))
    return not _has_relation(cell) and (listed or not any(map(_has_relation, cells)))
