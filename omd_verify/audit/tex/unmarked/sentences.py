"""What each formula of a sentence is there for, by the words before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from ..tokens import Token
from . import words
from .cutting import Maths
from .declarations import declared
from .names import NAMES, defined_by, symbols_of
from .transcript import Piece

CONDITIONS = ("all", "for", "if")
INTRODUCING = ("let", "where", "suppose", *CONDITIONS)

_MAPS = re.compile(r".*?(?::|\\colon) ?(\\?[A-Za-z]+?) ?(?:\\in\b[^,]*?)?\\mapsto ?(.+)")
_THEN_COMES = re.compile(r"(?:[ ,]|and\b|\$[^$]*\$)*then\b")
_OPENS_A_CLAUSE = re.compile(r"^\W*(and |then |finally,? |by )*\w+ing\W*$")


@dataclass(eq=False)
class Said:
    """A formula with relations, or else a description of the symbols `subject`."""

    role: str  # one of `INTRODUCING`, goal, since, then, or nothing
    token: Token
    maths: Maths | None = None
    subject: str = ""
    declarations: tuple[str, ...] = ()
    unknown: str = ""  # a description that is not wholly understood
    joint: str = ""  # `implies`, `iff` or in words `entails`, if one leads to it
    is_trailing: bool = False  # it qualifies what is before it
    ranges: list["Said"] = field(default_factory=list)  # of an `if`, as in `if x_t > 0 for all t`
    is_unsure: bool = False  # it is denied, or one of some alternatives
    is_a_noun: bool = False  # as in `then $z = x + y$ is`


def prose_of(pieces: list[Piece]) -> str:
    def shown(x: Piece) -> str:
        if x.maths:
            return "$…$" if x.is_display and x.maths.links else f"${x.maths.text}$"
        others = {"reference": " (ref) ", "citation": " [citation] ", "words": x.text}
        return others.get(x.kind, " ")

    return " ".join("".join(map(shown, pieces)).split())


def sentences(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """One that says why the steps of a display hold stays with that display."""
    sentence: list[Piece] = []
    is_over = False  # unless a small letter or a display follows
    for key, run in groupby(pieces, key=lambda piece: piece.kind == "words" or id(piece)):
        piece, *others = run
        text = "".join(x.text for x in (piece, *others))
        text = words.AFTER_A_CONTRADICTION.sub(r"\1. So", text)
        parts = words.FULL_STOP.split(text) if key is True else [text]
        for place, part in enumerate(parts):
            is_new = not any(x.is_display for x in (piece, *sentence[-1:]))
            is_new |= piece.is_display and bool(words.SUPPOSES.match(prose_of(sentence)))
            is_new = bool(re.match(r"\W*(\w+\) )?[A-Z]", part)) if key is True else is_new
            if (is_over := is_over or place > 0) and is_new and not words.EXPLAINS.match(part):
                yield sentence
                sentence = []
            is_over &= key is True and not re.search(r"\w", part)
            is_over |= piece.kind == "break" or piece.is_display
            sentence.append(piece._replace(text=part + ". " * (place < len(parts) - 1)))
    yield sentence


@dataclass
class Mood:
    role: str = ""
    main: str = ""  # the role of the main clause
    is_open: bool = True  # the latest verb or `if` still waits for its formula
    follows: bool = False  # a formula of this clause is there to be qualified
    is_trailing: bool = False
    is_promised: bool = False  # something is said to exist, and `such that` is then a claim
    is_denied: bool = False  # the goal is what is not supposed
    has_with: bool = False  # the latest cue, which does not go on to the verb
    resumes: str = ""  # after the range, as in `if for all x,`

    @property
    def _is_given(self) -> bool:
        return self.main in ("suppose", "let")

    def hear(self, text: str) -> str | None:
        """Gives the words after the last cue, if there is one."""
        end = None
        for found in words.CUE.finditer(text):
            cue, lead = found.lastgroup or "", text[end or 0 : found.start()]
            if cue == "denied":
                cue, self.is_denied = "goal", True
            if cue == "such" and (self.is_promised or (found[0] == "so that" and not self.is_open)):
                cue = "then"
            self.is_promised |= cue == "exists" and not self._is_given and self.role != "if"
            if words.NEW_CLAUSE.search(lead) or (self.role == "since" and end and cue == "if"):
                self.follows, self.is_open = False, self.main == "suppose"
            elif "," in lead and re.search(r"\w", lead) and self.role not in CONDITIONS:
                self.is_open = False  # as after `assuming that (3) holds,`
            if self.role == "goal" and "," in lead and cue in ("then", "have", "since"):
                cue = "so"  # as after `to prove this,`
            self.resumes = "if" * (cue == "all" and self.role == "if" and "," not in lead)
            self.role, end = self._after(cue, "," in lead), found.end()
            self.has_with = cue == "with"
            if self.role in ("then", "let", "suppose", "goal"):
                self.main, self.follows = self.role, False
            self.is_open |= cue in ("suppose", "if", "let")
            self.is_trailing = self.follows
        return None if end is None else text[end:]

    def _after(self, cue: str, has_comma: bool) -> str:
        role, concluding = self.role, "goal" if self.main == "goal" else "then"
        is_supposed = self.is_open and (self.main == "suppose" or role == "if")
        if cue == "satisfies" and self.has_with and not self._is_given:
            return role if role == "if" else concluding
        if cue == "by" and role in ("all", "for") and not self.is_trailing:
            return concluding  # as after `for all t it can be written as`
        if cue in ("such", "with", "by") and role in (*INTRODUCING, "goal"):
            return role
        if cue in ("satisfies", "same") and role in ("if", "suppose", "let", "where"):
            return role if cue == "same" or not has_comma else concluding
        if cue in ("have", "satisfies", "since") and is_supposed:
            return "if" if role == "if" else "suppose"
        if cue == "exists":
            return role if role == "if" else self.main if self._is_given else "where"
        others = dict.fromkeys(("such", "satisfies", "same", "have", "then"), concluding)
        others |= {"so": "then", "done": "then", "with": "where", "by": "since"}
        return others.get(cue, cue)

    def begin_main_clause(self) -> None:
        self.role = self.resumes or self.main.replace("let", "")
        self.is_trailing, self.resumes = False, ""


def parsed(sentence: list[Piece], role: str = "") -> list[Said]:
    found: list[Said] = []
    mood, start = Mood(role, role, is_denied=role == "goal"), 0
    has_rivals = set[str]()  # the roles that an `or` joins
    for at, piece in enumerate(sentence):
        if not (maths := piece.maths):
            continue
        before, start = prose_of(sentence[start:at]), at + 1
        tail = mood.hear(before)
        if tail is None and maths.is_aside and mood.follows and _is_range(maths, found):
            mood.role, mood.is_trailing = "for", True
        elif _stands_alone(mood, maths, before) and found:
            mood.role, mood.main = "then", "then"
        elif _ends_clause(mood, maths, before, tail, sentence[at + 1 :]):
            mood.begin_main_clause()
        if tail is not None and mood.role == "where" and _OPENS_A_CLAUSE.search(before):
            mood.is_trailing &= not re.search(r", we\b", prose_of(sentence[at:]))
        saids = list(_described(sentence, at, mood.role, before if tail is None else tail))
        if (
            maths.links
            and (maths.links[0].left or maths.is_display)
            and not _is_a_limit(maths, before)
        ):
            joint = re.search(r"<(implies|iff)>|\b(?:if and only if|iff)\W*$", before)
            saids.insert(0, Said(mood.role, piece.token, maths))
            saids[0].joint = (joint[1] or "iff") if joint else ""
            if re.fullmatch(r"\W*((holds )?only if|implies( that)?)\W*", before):
                saids[0].joint = "entails"
            following = prose_of(sentence[at + 1 : at + 2]) + " "
            saids[0].is_a_noun = bool(words.IS.match(following) or words.IS_A_NOUN.match(following))
        after = prose_of(list(takewhile(lambda x: not x.maths, sentence[at + 1 : at + 9])))
        if found and saids and found[-1].role == saids[0].role and words.OR.search(before):
            has_rivals.add(saids[0].role)
        so_far = prose_of(sentence[max(at - 30, 0) : at]) * (r"= \{" not in maths.text)
        is_idle = saids and (words.IS_DENIED.match(after) or words.MENTIONS.search(so_far))
        for said in saids:
            said.role = "goal" if is_idle else said.role
            said.is_unsure = bool(
                (said.role == "goal" and (mood.is_denied or is_idle))
                or (re.search(r"min|max|inf(?!ty)|sup", maths.text) and words.LIMITS.match(after))
                or (said.maths and words.IS_QUALIFIED.match(after) and not _is_sure(sentence[at:]))
                or (said.role == "let" and re.search(r"(?i)(?<!unless )otherwise", before))
            )
            said.is_trailing = mood.is_trailing
            is_empty = not (said.maths or said.declarations or said.unknown)
            mood.is_open &= said.role in ("all", "for") or is_empty
            mood.follows |= said.role in ("", "then", "let", "suppose")
            mood.follows |= piece.is_display and said.role != "all"
        follows_an_if = found and found[-1].maths and found[-1].role == "if"
        if mood.resumes and follows_an_if and tail is not None:
            found[-1].ranges, mood.resumes, mood.role = saids, "", "if"
        else:
            found += saids
    is_left_out = words.IS_LEFT_OUT.search(prose := prose_of(sentence))
    for said in found:
        said.role = "goal" if is_left_out and said.role in ("", *INTRODUCING) else said.role
        said.is_unsure |= said.role in has_rivals or bool(words.IN_A_CASE.findall(prose)[1:])
    return found


def _stands_alone(mood: Mood, maths: Maths, before: str) -> bool:
    """As the display after `setting $c = 1$,` or `assume $c > 1$;`."""
    marks = {"where": (",", ";"), "let": (";",), "suppose": (";",)}.get(mood.role, ())
    return maths.is_display and not (maths.is_aside or mood.is_trailing) and before in marks


def _is_a_limit(maths: Maths, before: str) -> bool:
    """As in `as $n \\to 0$`, `from $t = 1$` and `over all $x > 0$`."""
    if re.search(r"[Oo]ver( all| any)?$", before):
        return maths.is_small
    is_short = re.match(r"\w ?(\\to|\\rightarrow|=(?=.{1,5}$))", maths.text)
    return bool(is_short and ("=" not in maths.text or re.search(r"(from|to)$", before)))


def _is_sure(rest: list[Piece]) -> bool:
    return bool(re.search(r"probability \$?1\$?(\W*$|[ ,])", prose_of(rest[:6])))


def _is_range(maths: Maths, earlier: list[Said]) -> bool:
    """Of a letter that the formulas before it have. Otherwise it is one more claim."""
    met = symbols_of(" ".join(x.maths.text for x in earlier if x.maths)).stems
    if met.isdisjoint(symbols_of(maths.text).stems):
        return False
    is_a_value = any(x.relation.text == "=" and "," not in x.right for x in maths.links)
    return any("_" not in x.left for x in maths.links[:1]) and maths.is_small and not is_a_value


def _ends_clause(
    mood: Mood, maths: Maths, before: str, tail: str | None, rest: list[Piece]
) -> bool:
    """Whether the main clause begins or goes on here, as after `for all x > 0,`."""
    role, after = mood.role, prose_of(rest)
    is_set_apart = maths.is_display and not maths.is_aside
    is_told = is_set_apart or before.endswith(" is")
    if role == "let" and is_told and maths.links and not re.search("such|satisf|so that", before):
        first = maths.links[0]
        names = first.relation.text in ("=", r"\in") and defined_by(first.left)
        return not (maths.is_small or first.defines or names)
    if role not in (*CONDITIONS, "where", "since"):
        return False
    if not maths.links:  # `for all t, and f is convex`
        return tail is None and mood.is_trailing and "and" in before and bool(words.IS.match(after))
    if role == "if" and not mood.is_trailing and _THEN_COMES.match(after):
        return False
    is_simple = maths.is_small or (role == "where" and bool(defined_by(maths.links[0].left)))
    if tail is not None:
        return "," in tail and (is_set_apart or not is_simple)
    if is_set_apart and mood.is_trailing and role != "where":
        return True
    if re.search(r"\band\W*$", before) and (is_simple or role not in ("all", "for")):
        return False
    if not is_simple or not words.ONLY_JOINS.fullmatch(before):
        return not is_simple or "," in before or maths.is_display
    # One more condition, if a main clause is still to come.
    later = [x.maths for x in rest if x.maths and x.maths.links]
    is_to_come = re.search(r"\b(then|we)\b", after) or (later and role != "if")
    return not (mood.is_trailing or is_to_come or any(x.is_display for x in later))


def _described(sentence: list[Piece], at: int, role: str, lead: str) -> Iterator[Said]:
    maths, token = sentence[at].maths, sentence[at].token
    assert maths
    text = re.sub(r"^(?:\\\{|\()(.*?)(?:\\\}|\))(?:[_^].*)?$", r"\1", maths.text).strip()
    name, *kind = re.split(r"\s*(?::|\\colon)\s*", maths.links[0].left if maths.links else text)
    name = re.sub(r"\(\\cdot ?\)$", "", name)
    is_name = NAMES.fullmatch(name.removeprefix(r"\nabla ")) or defined_by(name)
    is_a_norm = re.match(r"\W*(left)?\W*(l?Vert)?\W*cdot", name)
    if maths.links[1:] or (maths.is_display and maths.links) or not (is_name or is_a_norm):
        return
    before = prose_of(sentence[max(at - 8, 0) : at]) + " "
    after = prose_of(list(takewhile(lambda x: not x.is_display, sentence[at + 1 : at + 24]))) + " "
    descriptions, is_introduced = [], role in INTRODUCING
    if (verb := words.IS.match(after)) and not words.PREPOSITION.search(before):
        name = rf"\nabla {name}" if before.endswith("gradient of ") else name
        phrase = after[verb.end() :]
        ends = (x.start() for x in words.END_OF_A_PHRASE.finditer(phrase))
        end = next((x for x in ends if phrase[:x].count("$") % 2 == 0), None)
        is_constrained = re.match(r"[^,.;]*(minimi|optimi)[^.;]*?(such that|satisfying)", phrase)
        descriptions.append((is_constrained[0] if is_constrained else phrase[:end]).strip(" ,"))
    elif (
        verb
        and is_introduced
        and re.search(r"\w", after[verb.end() :])
        and (names := re.findall(r"\$([^$]+)\$", before))
    ):
        yield Said(role, token, None, names[-1], (), after[verb.end() :])  # it is about that one
    if (noun := words.NOUN.search(before)) and is_introduced:
        descriptions.append(noun[1].strip())
    elif (quality := words.QUALITY.search(before)) and role != "goal":
        descriptions, role = [re.sub("ity|ness", "", quality[0].replace("ng ", "ngly "))], "since"
    if not is_introduced and after.startswith("such that"):
        yield Said("where", token, None, name, (), "something such that")
    is_bare = role in ("all", "let") and not (maths.links or descriptions) and len(lead.split()) < 4
    if is_introduced and (rule := _MAPS.fullmatch(maths.text)):
        yield Said(role, token, None, name, (f"{name}({rule[1]}) = {rule[2]}",))
    elif is_introduced and (kind or (is_bare and not words.PREPOSITION.search(before))):
        yield Said(role, token, None, name, (maths.text.replace(r"\mapsto", r"\to"),) * bool(kind))
    for description in filter(None, descriptions):
        found, is_whole = declared(name, description)
        yield Said(role, token, None, name, found, "" if is_whole else description)
