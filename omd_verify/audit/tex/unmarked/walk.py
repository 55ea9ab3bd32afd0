"""Go through a paper's parts, keeping apart what holds in each theorem, proof and case."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from ...sources import Source
from ..tokens import Token
from . import words
from .declarations import ANY_NORM
from .names import INDICES, defined_by, subjects_of, symbols_of
from .scope import Entry, Part, Scope
from .sentences import Mood, parsed, prose_of, sentences
from .statements import Sentence
from .transcript import Piece

MOST_SECTIONS = 15  # of one paper

_A_BASE_CASE = re.compile(r"[kntT] = \d")


@dataclass
class _Frame:
    kind: str  # as in a transcript, or `text` or `case`
    part: Part
    scope: Scope
    role: str = ""  # of a formula that no word introduces
    is_open_ended: bool = False  # no environment closes it
    is_headed: bool = False  # as a case, so that the next one surely ends it


class Walk:
    def __init__(self, pieces: list[Piece], source: Callable[[Token], Source]) -> None:
        self.pieces, self.source = pieces, source
        self.parts: list[Part] = []
        self.labelled: dict[str, tuple[Part, list[Entry]]] = {}
        self.defined: list[Entry] = []  # outside theorems and proofs
        self.frames = [_Frame("text", self._part("text", pieces[0].token), Scope())]
        self.results: list[Part] = []  # of this section
        self.last_sentence: list[Piece] = []
        self.level, self.levels = -1, dict[Entry, int]()  # of this section, and of each comment's
        self.item: list[Entry] | None = None
        self.last_side, self.is_a_setting, self.in_a_branch = "", False, False
        # In a course or a book, what one section says in its text lasts through the next only.
        self.is_long = sum(x.kind == "section" and x.level == 2 for x in pieces) > MOST_SECTIONS
        self.older, start = set[int](), 0
        for at, piece in enumerate([*pieces, pieces[0]._replace(kind="section", level=0)]):
            is_break = piece.kind == "break" and piece.text != "paragraph"
            if is_break or piece.kind in ("section", "begin", "end", "heading", "assume", "let"):
                if start and pieces[start - 1].kind in ("section", "begin"):
                    self._begin(pieces[start - 1], pieces[start:at], at)
                else:
                    self._read(pieces[start:at])
                self._edge(piece)
                start = at + 1
        while self.frames[1:]:
            self._close()

    @property
    def _top(self) -> _Frame:
        return self.frames[-1]

    @property
    def _kind(self) -> str:
        return next(x.kind for x in reversed(self.frames) if x.kind not in ("case", "list"))

    def part_of(self, label: str) -> Part | None:
        return self.labelled[label][0] if label in self.labelled else None

    def _part(self, kind: str, token: Token, title: str = "") -> Part:
        self.parts.append(Part(kind, self.source(token), len(self.parts), title))
        return self.parts[-1]

    def _gap(self, why: str, token: Token, subjects: frozenset[str] = frozenset()) -> None:
        source = self.source(token)
        gap = Entry("gap", f"{source} {why}", source, self._top.part, subjects)
        self._top.scope.add(replace(gap, is_in_a_case=self._top.kind == "case"))

    def _edge(self, piece: Piece) -> None:
        if piece.kind in ("assume", "let"):
            if piece.text:
                entry = declaration(piece, self.source(piece.token), self._top.part)
                self._top.scope.add(entry)
                self.levels[entry] = self.level
            else:
                self._top.scope.without(x for x, own in self.levels.items() if own >= self.level)
        elif piece.kind == "end":
            kinds = [x.kind for x in self.frames if x.is_open_ended or piece.level >= 0]
            while piece.text in kinds and self._close().kind != piece.text:
                pass
        elif piece.kind == "heading":
            self.item = [] if piece.text == "item" else None
            self._end_cases("")
        self.in_a_branch &= piece.text not in ("endif", "endfor", "endwhile", "algorithm")

    def _begin(self, edge: Piece, title: list[Piece], at: int) -> None:
        text, cited, self.last_side = prose_of(title), _references(title), ""
        while any(x.is_open_ended for x in self.frames) and edge.text not in ("list", "algorithm"):
            self._close()
        while edge.text == "proof" and self._kind == "result":  # it stands inside its theorem
            self._close()
        if edge.text == self._kind == "algorithm":
            self.frames.append(replace(self._top, role="let"))
        elif edge.text == "list":
            (mood := Mood()).hear(lead := prose_of(self.last_sentence))
            role = "suppose" * (mood.role in ("suppose", "if"))
            is_supposed = role or "equiv" in lead or self._kind == "assumption"
            role = "goal" if is_supposed and words.ALTERNATIVES.search(lead) else role
            self.frames.append(_Frame("list", self._top.part, self._top.scope, role))
        elif edge.text == "proof":
            self._begin_proof(edge.token, title, at, edge.level < 0)
        elif edge.kind == "begin":
            self._end_cases("" if self._kind == "text" else None)
            name = edge.token.text.rstrip("*").capitalize()
            part = self._part(edge.text, edge.token, f"{name} ({text})" if text else name)
            part.borrows, self.item = cited, None  # a theorem that is restated cites the first
            scope = self._top.scope.inside(self._kind == "proof")
            self.frames.append(_Frame(edge.text, part, scope))
        elif self._kind == "proof" and edge.level > 2:
            self._end_cases("")
        else:
            while self.frames[1:]:
                self._close()
            self._top.part = self._part("text", edge.token, text)
            self._top.scope.end_section(edge.level < 3)
            is_an_appendix = re.search(r"(?i)proof|append|supp", edge.token.text + text)
            is_chapter = edge.level < 2 and not is_an_appendix
            self.level, outer = edge.level, self._top.scope
            outer.without(x for x, level in self.levels.items() if level >= edge.level)
            outer.without(x for x in outer.entries if is_chapter and not x.is_declared)
            if edge.level < 3 and self.is_long and not is_an_appendix:
                outer.without(x for x in outer.entries if x.is_stale and x.serial in self.older)
                self.older = {x.serial for x in outer.entries}
            self.is_a_setting &= edge.level > 2
            self.is_a_setting |= bool(words.A_SETTING.search(text))
            self.results, self.last_sentence = self.results * (edge.level > 2), title
            if cited and words.OF_A_PROOF.search(text):
                self._begin_proof(edge.token, title, at, True)
                self.last_sentence = title

    def _begin_proof(self, token: Token, title: list[Piece], at: int, is_open_ended: bool) -> None:
        opening = self.pieces[at : at + 12] * (not title)
        if words.A_TITLE.match(prose_of(opening)):  # as in `Proof. (Theorem 2)`
            title = [x for x in opening if x.kind == "reference"][:1]
        cited = _to_be_proved(title, True) or _to_be_proved(self.last_sentence, False)
        named = [x for x in map(self.part_of, cited) if x and x.kind == "result"]
        is_unknown = any(x not in self.labelled for x in cited)
        part = named[0] if named else None if is_unknown else self._unproved(at)
        if not named and (number := words.A_NAMED_RESULT.search(prose_of(title))):
            # We do not know the numbers, so it must be the only one of its kind that waits.
            kind = number[1].lower().replace("thm", "the")
            waiting = [x for x in self.parts if x.kind == "result" and not x.is_proved]
            waiting = [x for x in waiting if x.title.lower().replace("thm", "the")[:3] == kind]
            part = waiting[0] if len(waiting) == 1 else None
        self._end_cases("" if self._kind == "text" else None)
        scope = self._top.scope.inside(self._kind == "proof")
        if part and part.scope:
            keys = {"", *(x.key for x in part.scope.entries)}
            later = [x for x in scope.entries if x.part.position > part.position]
            later = [x for x in later if x.key not in keys or x.is_declared]
            scope = Scope([*part.setting, *later])
        own = part or self._part("proof", token, "Proof")
        self.frames.append(_Frame("proof", own, scope, "", is_open_ended))
        own.is_proved, self.last_sentence = True, []
        if not part:
            self._gap("begins a proof, and it is not clear of what", token)

    def _unproved(self, at: int) -> Part | None:
        """The latest, unless the proof cites it, or it is a corollary that is never met."""
        body = list(takewhile(lambda x: x[:2] != ("end", "proof"), self.pieces[at : at + 2000]))
        text = re.sub(r"\s", "", "".join(x.maths.text for x in body if x.maths))
        waiting = [x for x in self.results[-9:] if not x.is_proved]
        if not waiting[1:]:
            return waiting[0] if waiting else None
        *_, other, last = waiting
        met = [
            x for x in waiting for y in x.conclusions[:1] if y.text.replace(" ", "")[:12] in text
        ]
        is_never_met = last.title[:3] == "Cor" and other in met and last not in met
        if is_never_met or {*last.labels} & {*_references(body)}:
            return other
        return last if last is self.results[-1] else None

    def _close(self) -> _Frame:
        frame, self.item = self.frames.pop(), None
        part, outer = frame.part, self._top.scope
        if frame.kind == "case" and self._kind == "proof":
            outer.entries = frame.scope.entries if self._top.kind != "list" else outer.entries
        elif frame.kind == "result":
            self.results.append(part)
            part.scope = _scope_of_proof(part, frame.scope)
        elif frame.kind == "proof" and part.scope:
            _conclude(part, frame.scope)
        elif frame.kind in ("algorithm", "assumption", "definition") and self._top.part is not part:
            own = (x for x in frame.scope.entries if x.part is part)
            part.stated[:] = [
                x for x in own if x.kind == "definition" or frame.kind != "definition"
            ]
            if frame.kind == "algorithm" and any(x.key for x in part.stated):
                outer.without(x for x in outer.entries if x.part.kind == "algorithm")
            for entry in part.stated:
                outer.add(entry)
        return frame

    def _end_cases(self, why: str | None) -> None:
        """With a reason, what they supposed leaves a gap."""
        while self._top.kind == "case" and why is not None:
            case, outer = self.frames.pop(), self._top.scope
            own = [x for x in case.scope.entries if x.kind != "line" and x not in outer.entries]
            outer.entries += [x.as_gap(why) for x in own if why and x.text]

    def _read(self, run: list[Piece]) -> None:
        for sentence in sentences(run):
            if prose := prose_of(sentence):
                self._sentence(sentence, prose)
                self.last_sentence = sentence
            part, is_item = self._top.part, self.item is not None and self._kind != "proof"
            for label in (x.text for x in sentence if x.kind == "label"):
                meant = self.item if is_item and self.item is not None else part.stated
                self.labelled[label] = part, meant
                part.labels += [label] * (self._kind != "proof" and not is_item)
            if self._kind == "text" and any(x.kind == "break" for x in sentence):
                self._end_cases("")  # an example ends with its paragraph

    def _sentence(self, pieces: list[Piece], prose: str) -> None:
        token, cited = pieces[0].token, _references(pieces)
        if self._kind == "text" and words.A_PROOF.match(prose):
            self._begin_proof(token, pieces, len(self.pieces), True)
        kind, saids = self._kind, parsed(pieces, self._top.role)
        supposes = any(x.role == "suppose" and x.maths for x in saids)
        opens = kind == "text" and self._top.kind != "case" and bool(words.AN_EXAMPLE.search(prose))
        opens |= kind == "result" and self._top.kind == "list" and self._top.role != "suppose"
        in_a_case = bool(words.IN_A_CASE.search(prose))
        if (kind == "result" and words.AN_ITEM.match(prose)) or (kind != "proof" and in_a_case):
            self._end_cases("" if self._top.part.conclusions else "may still be supposed")
            opens = kind in ("result", "text", "aside")
        is_case = kind == "proof" and bool(words.NEW_CASE.search(prose) or in_a_case)
        if kind == "proof":
            latest = self._top.scope.entries[-1:]
            has_lines = any(x.kind == "line" or (x.kind == "gap" and x.links) for x in latest)
            if is_case or words.END_OF_A_CASE.search(prose) or (supposes and has_lines):
                is_over = is_case and self._top.is_headed
                self._end_cases("" if is_over else "may still be supposed, or its opposite")
            is_a_heading = {x.role for x in saids} in ({"if"}, {"for"})
            opens = is_case or supposes or is_a_heading or bool(words.FOR_A_CASE.match(prose))
            opens |= bool(words.IF_IN_WORDS.match(prose))
        if (opens or words.MAY_NOT_EXIST.search(prose)) and len(self.frames) < 50:
            top = self._top
            case = _Frame("case", top.part, Scope(top.scope.entries), top.role, is_headed=is_case)
            self.frames.append(case)
        top = self._top
        top.part.particular |= {*words.ONE_INDEX.findall(prose * (kind != "proof"))}
        is_unwritten = words.UNWRITTEN.search(prose) or words.IF_IN_WORDS.match(prose)
        if kind == "proof" and (supposes or is_unwritten):
            top.scope.withdraw([x for x in top.scope.entries if _A_BASE_CASE.fullmatch(x.text)])
        if kind == "proof" and not supposes and is_unwritten:
            self._gap("supposes something in words", token)
            # This one keeps lines from being general.
            self._gap("supposes something in words", token, INDICES | {"n"})
        earlier = [x for x in self.results[-2:] if x is not top.part]
        if earlier and words.EARLIER_RESULT.search(prose):
            cited.append(f"the result at {earlier[-1].source}")
            self.labelled[cited[-1]] = earlier[-1], earlier[-1].stated
        is_generic = kind in ("text", "aside") and words.A_CONCEPT.search(prose)
        scope, count = Scope(top.scope.entries) if is_generic else top.scope, len(top.part.drafts)
        formulas = [x for x in pieces if x.maths]
        for term, display in pairwise(formulas):  # a left side may stand in the text before
            if display.is_display and term.maths and not (term.is_display or term.maths.links):
                self.last_side = term.maths.text
        sentence = Sentence(kind, top.part, scope, self.source, prose, cited, self.last_side)
        sentence.take(saids)
        if words.ANOTHER_NORM.search(prose):
            scope.add(Entry("hypothesis", ANY_NORM, self.source(token), top.part, key="norm"))
        self._keep(sentence, count)
        self._note_references(pieces)
        sides = [y.right for x in pieces if x.maths and x.is_display for y in x.maths.links]
        self.last_side = sides[-1] if sides else self.last_side
        if kind == "proof" and words.SETTLES_A_CASE.search(prose):
            self._end_cases("may be false from here on")

    def _keep(self, sentence: Sentence, first_draft: int) -> None:
        kind, part, scope = sentence.kind, sentence.part, self._top.scope
        stated = [x for x in sentence.stated if x not in sentence.conditions]
        self.in_a_branch |= "<branch>" in sentence.prose
        unsure = [x for x in sentence.conditions if kind == "proof" and not x.is_range]
        unsure += stated * (kind == "algorithm" and self.in_a_branch)
        for entry in (*unsure, *stated * (kind == "proof" and self._top.kind == "case")):
            entry.is_in_a_case = not entry.is_range
        scope.without([*sentence.conditions, *unsure])
        scope.entries += [x.as_gap("holds in one case") for x in dict.fromkeys(unsure) if x.text]
        is_lasting, is_firm = (x.search(sentence.prose) for x in (words.FOR_GOOD, words.FIRMLY))
        is_a_choice = words.A_CHOICE.search(sentence.prose) or words.A_TRIAL.search(sentence.prose)
        for entry in stated:
            if kind == "text" and not is_lasting:
                is_sure = is_firm or (entry.key and entry.general) or entry.is_lasting
                is_a_value = entry.key and (is_a_choice or len(entry.stems) < 2)
                entry.is_local |= not is_sure
                entry.span = "chapter" if self.is_a_setting else "section"
                is_kept = is_sure or ((entry.key or self.is_a_setting) and not is_a_value)
                if entry.kind != "line" and (not is_kept or words.A_DIGRESSION.search(part.title)):
                    entry.span = "text"
            is_standing = kind == "text" and entry.kind == "hypothesis" and not entry.is_range
            if (kind == "assumption" or is_standing) and not entry.provided:
                entry.general |= symbols_of(entry.text).indices & INDICES - part.particular
        part.stated += stated * (kind not in ("proof", "text"))
        self.defined += [x for x in stated if x.key and kind not in ("proof", "result", "aside")]
        if self.item is not None:
            self.item += stated
        for draft in part.drafts[first_draft:]:
            for label in draft.labels:
                rows = [x for x in draft.chain if label in x.labels or not x.labels]
                self.labelled[label] = part, [x for x in stated if x.links and x.links[-1] in rows]

    def _note_references(self, pieces: list[Piece]) -> None:
        part, earlier = self._top.part, None
        for at, label in ((at, x.text) for at, x in enumerate(pieces) if x.kind == "reference"):
            before, later = prose_of(pieces[max(at - 1, 0) : at]), self.part_of(label)
            own = part.borrows if words.BORROWS.search(before) else part.cites
            (part.uses if self._kind == "proof" else own).append(label)
            if earlier and later and re.fullmatch(r"\W*(-+|–|to|through)\W*", before):
                between = self.parts[earlier.position : later.position]
                own += [x.labels[0] for x in between if x.labels and x.kind == "assumption"]
            earlier = later


def _references(pieces: list[Piece]) -> list[str]:
    return [x.text for x in pieces if x.kind == "reference"]


def _to_be_proved(pieces: list[Piece], is_a_title: bool) -> list[str]:
    """Not the lemma of `we use Lemma 2 to prove Theorem 1`."""
    found, is_meant = [], is_a_title
    for piece in pieces:
        cues = words.PROVES_OR_USES.findall(piece.text)
        is_meant = bool(cues[-1]) if cues and piece.kind == "words" else is_meant
        found += [piece.text] * (is_meant and piece.kind == "reference")
    return found


def _scope_of_proof(part: Part, scope: Scope) -> Scope:
    """Only what is supposed for each of its conclusions is in force."""
    if not (conclusions := part.conclusions):
        # Then its last display may be what it concludes, whatever the words before it.
        unsure = [x for x in scope.entries if not x.key and {*x.links} & {*part.drafts[-1:]}]
        for draft in (x.links[0] for x in unsure):
            draft.is_assumed = False
            draft.unread = "it may be a hypothesis: say `then` before it if not"
        return Scope(x.as_gap("may be a hypothesis") if x in unsure else x for x in scope.entries)
    texts = set.intersection(*({x.text for x in draft.entries} for draft in conclusions))
    if any(re.search(r"iff\b|only if", x.reason) for x in conclusions):
        texts &= {x.text for x in scope.entries}
    shared = [x for x in conclusions[0].entries if x.text in texts]
    others = {
        x.text: x for draft in conclusions for x in draft.entries if x.text not in {"", *texts}
    }
    # An index that no conclusion has cannot be meant as one round.
    free = frozenset[str]().union(*(symbols_of(x.text).indices for x in conclusions))
    for entry in (x for x in shared if x.part is part and x.kind == "hypothesis"):
        indices = symbols_of(entry.text * (not entry.is_range)).indices & INDICES
        entry.general |= indices - free - part.particular
    first = symbols_of(conclusions[0].text).free
    for x in others.values():  # a value for one of the first's symbols is a special case
        is_a_name = x.key and (x in conclusions[0].entries or not x.subjects & first)
        shared.append(x if is_a_name else x.as_gap("is for a part of the result"))
    return Scope(shared)


def _conclude(part: Part, scope: Scope) -> None:
    """A conclusion may use the lines of its proof, each under what was supposed by then."""
    assert part.scope
    own = [x for x in scope.entries if x not in part.scope.entries]
    for draft in part.conclusions:
        stated = (x.free for x in draft.entries if x.part is part)
        named = symbols_of(draft.text).free.union(*stated)
        unfolded = [x.free - x.general for x in draft.entries if x.key and x.subjects & named]
        named = named.union(*unfolded)
        known, supposed = {x.text for x in draft.entries}, list[str]()
        for entry in (x for x in own if x.text not in known):
            if entry.kind == "line":
                draft.proof += (entry.under(supposed),)
            elif entry.kind == "gap" or entry.is_declared or _says_nothing_of(entry, named):
                draft.proof += (entry,)
            elif entry.text:
                supposed.append(entry.as_a_condition)
        draft.mentioned = part.uses[-6:]


def _says_nothing_of(entry: Entry, named: frozenset[str]) -> bool:
    """A range such as `u \\in [0, x]` supposes something of x."""
    is_an_interval = re.search(r"[<>]|\\[lg]e|\\in ?[\[(].*,", entry.text)
    is_bounded = is_an_interval and entry.free & named and not entry.subjects <= INDICES
    is_a_sort = re.search(r"\\to\b|\\in \\mathbb ?\{?R|is a (vector|matrix)$", entry.text)
    is_free = entry.key or (entry.is_range and not is_bounded) or (is_a_sort and entry.subjects)
    return bool(is_free) and not entry.subjects & named


def declaration(comment: Piece, source: Source, part: Part) -> Entry:
    """What `% omd: assume` or `% omd: let` says, word for word."""
    text = comment.text.replace(":=", "=")
    entry = Entry("hypothesis", text, source, part, subjects_of(text), is_declared=True)
    entry.general = symbols_of(text).indices & INDICES
    if comment.kind == "let" and (named := defined_by(text.partition("=")[0].strip())):
        entry.kind, (entry.key, entry.general) = "definition", named
    return entry
