"""A formula as nested atoms, without what only affects its looks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....notation.syntax import symbols
from ..tokens import Token


def commands(names: str) -> set[str]:
    return {f"\\{name}" for name in names.split()}


REFERENCE = re.compile(r"\\(?!href|hyperref|page)[A-Za-z]*ref(range)?")
CITATION = re.compile(r"\\[A-Za-z]*[cC]ite[a-z]*")
GAPS = (r"\quad", r"\qquad", "&", r"\hfill")
SPACES = (r"\;", r"\ ", "~", r"\enspace", r"\:")

_SHORT = r"\b(?:w\.(?:h\.)?p|s\.t|a\.s|i\.e)\."
_ATOM = re.compile(rf"(\s*)({_SHORT}|:=|=:|<=|>=|\.\.\.|\\operatorname\{{\w+\}}|\S|$)")
_UNSEEN = symbols.IGNORED - {*SPACES, "$", r"\(", r"\)", r"\rm", r"\square"} | commands(
    """MoveEqLeft xspace protect relax scriptsize tiny smash normalsize scriptscriptstyle delimsize
    allowdisplaybreaks hfil centering / IEEEnonumber IEEEyesnumber numberthis nolinebreak mathord
    eqno negthinspace negmedspace negthickspace medspace thickspace mathopen mathclose bgroup
    egroup aftergroup scriptstyle"""
)
_UNWRAPPED = commands("ensuremath boxed lefteqn mathrel mathbin mathop smash shoveleft shoveright")
_UNWRAPPED |= commands("mathclap mathrlap mathllap")
_WRAPPERS = {r"\textcolor": 2, r"\raisebox": 2, r"\mathchoice": 4}  # of their last argument
_DROPPED = symbols.DROPPED - {r"\label"} | commands("addtocounter stepcounter index")
_TEXT = commands("text textrm textnormal textup textit textmd textbf textsf emph mathrm mbox hbox")
_TEXT |= commands("intertext shortintertext")
_CUES = re.compile(
    r"and|or|if|iff|for|where|with|when|since|as|by|then|so|thus|hence|otherwise|implies|gives|yields|unless"
)
_OF_PROSE = re.compile(r"[a-z]{2}\W* |^\(|quad|hspace|s\.t\.|\$|ref|\.[a-z]")
_RESPELT = {r"\dfrac": r"\frac", r"\tfrac": r"\frac", r"\mleft": r"\left", r"\mright": r"\right"}
_RESPELT |= {r"\cal": r"\mathcal", r"\bf": r"\mathbf", r"\lbrace": r"\{", r"\rbrace": r"\}"}
_RESPELT |= dict.fromkeys((r"\defeq", r"\eqdef", r"\colonequals", r"\Coloneqq", "≔"), ":=")
_RESPELT |= {rf"\sym{font}": rf"\math{font}" for font in ("bb", "bf", "cal", "rm")}
_RESPELT |= {"≤": r"\le", "≥": r"\ge", "∈": r"\in", "≠": r"\ne", r"\newline": "\\\\"}
_RESPELT[r"\gls"] = r"\operatorname"
_A_CONDITION = re.compile(r"\W*?(?:(for|if|when|since|because) \$|\$ ?[ijktn] ?(\\ge|>))")
_BY_DEFINITION = re.compile(r"(\\[a-z]+|\W)*(de?fn?|\\Delta|\\(var)?triangle)\W*", re.IGNORECASE)
_RELATIONS = {sign for sign, (kind, _) in symbols.SIGNS.items() if kind == "relation"}
_RELATIONS |= commands("ni supset supseteq subsetneq cong perp preccurlyeq succcurlyeq")
_RELATIONS |= commands("longrightarrow longleftarrow nleq ngeq nless ngtr npreceq nsucceq")
_BARS = {"|": (r"\lvert", r"\rvert"), r"\|": (r"\lVert", r"\rVert")}
_OPENING = {"(", "["} | commands("{ langle lfloor lceil lVert lvert lbrack")
_CLOSING = {")", "]"} | commands("} rangle rfloor rceil rVert rvert rbrack")


class Atom(NamedTuple):
    """`kind` is sign, group, words, remark, label, or reference (to the label `text`)."""

    kind: str
    text: str
    token: Token
    spaced: bool = False  # from what is before it
    inside: tuple["Atom", ...] = ()

    @property
    def is_relation(self) -> bool:
        return self.kind == "sign" and self.text in _RELATIONS


def atoms_of(tokens: Iterable[Token]) -> list[Atom]:
    return _cleaned(_nested(tokens), True)


def _nested(tokens: Iterable[Token]) -> list[Atom]:
    groups: list[list[Atom]] = [[]]
    spaced = False
    for token in tokens:
        if token.kind == "text":
            for found in _ATOM.finditer(token.text):
                spaced |= bool(found[1])
                if found[2]:
                    kind = "words" if len(groups) == 1 and re.match(_SHORT, found[2]) else "sign"
                    groups[-1].append(Atom(kind, found[2], token.after(found.end(1)), spaced))
                    spaced = False
        elif token.kind == "}" and len(groups) > 1:
            inside = (*groups.pop(), *[Atom("sign", "", token, True)] * spaced)
            groups[-1][-1], spaced = groups[-1][-1]._replace(inside=inside), False
        elif token.kind not in ("comment", "}"):
            text = token.latex.strip() if token.latex.strip() != "\\" else r"\ "
            kind = "group" if token.kind == "{" else "sign"
            groups[-1].append(Atom(kind, _RESPELT.get(text, text), token, spaced))
            groups += [[]] * (kind == "group")
            spaced = False
    return groups[0]


def written(atoms: Iterable[Atom]) -> str:
    parts: list[str] = []
    for atom in atoms:
        text = atom.text if atom.kind == "sign" else ""
        if atom.kind == "group":
            text = f"{{{written(atom.inside)}}}"
        elif atom.kind == "words":
            text = rf"\text{{ {atom.text} }}"
        after_command = bool(parts) and parts[-1][0] == "\\" and parts[-1][-1].isalpha()
        if text in SPACES:
            parts.append(" ")
        elif text:
            parts += [" "] * (atom.spaced or (after_command and text[0].isalnum())) + [text]
    return " ".join("".join(parts).split())


def _cleaned(atoms: Iterable[Atom], outermost: bool = False) -> list[Atom]:
    rest, kept = list(atoms)[::-1], list[Atom]()
    counts = Counter(x.text for x in rest)
    for bar, (left, right) in _BARS.items():  # one that stands alone is no bracket
        lone = (left, right) if counts[left] != counts[right] else ()
        rest = [x._replace(text=bar) if x.text in lone else x for x in rest]
    is_paired = not any(x.text == r"\right" and y.text == "." for y, x in pairwise(rest))

    def argument() -> tuple[Atom, ...]:
        if rest and rest[-1].text == "*":
            rest.pop()
        option()
        taken = rest.pop() if rest else None
        return () if taken is None else taken.inside if taken.kind == "group" else (taken,)

    def option() -> None:
        if rest and rest[-1].text == "[" and not rest[-1].spaced:
            while rest and rest.pop().text != "]":
                pass

    while rest:
        atom = rest.pop()
        text, following = atom.text, rest[-1].text if rest else ""
        if atom.kind == "group":
            inside = _cleaned(atom.inside)
            is_script = bool(kept) and kept[-1].text in ("^", "_")
            seen = [x for x in inside if x.kind in ("sign", "group")]
            alone = len(seen) == 1 and (seen[0].is_relation or "Vert" in seen[0].text)
            whole = outermost and not kept and all(x.text in (",", ".") for x in rest)
            if whole or (not is_script and (alone or not (seen or following in ("^", "_")))):
                kept += inside
            else:
                kept.append(atom._replace(inside=tuple(inside)))
        elif atom.kind != "sign":
            kept.append(atom)
        elif following == "{" and (text in _UNWRAPPED or _is_a_font_only(atom, rest[-1])):
            rest += argument()[::-1]
        elif text in _WRAPPERS:
            *_, shown = (argument() for _ in range(_WRAPPERS[text]))
            rest += [x for x in shown[::-1] if x.text != "$"]
        elif text in _DROPPED or text == r"\hspace":
            wide = re.match(r"[1-9][\d.]* ?[ec]m|\d\d", written(argument()))
            kept += [atom._replace(text=r"\quad")] * bool(wide and text == r"\hspace")
        elif text in (r"\label", r"\zlabel"):
            kept.append(Atom("label", written(argument()), atom.token))
        elif REFERENCE.fullmatch(text):
            labels = written(argument())
            around = [x for x in kept[-2:] if x.text != "("][-1:]
            around += [x for x in rest[-2:] if x.text != ")"][-1:]
            is_a_term = any(x.is_relation or x.text in ("+", "-", r"\cdot", r"\{") for x in around)
            kept += [atom._replace(text=rf"\eqref{{{labels}}}")] * is_a_term
            kept += [Atom("reference", x.strip(), atom.token) for x in labels.split(",")]
        elif text in (r"\tag", r"\footnote") or CITATION.fullmatch(text):
            kept += _remark(argument(), atom)
        elif text in symbols.STACKING:
            note, base = argument(), _cleaned(argument())
            if len(base) == 1 and (base[0].is_relation or "arrow" in base[0].text):
                defines = base[0].text == "=" and _BY_DEFINITION.fullmatch(written(note))
                sign = base[0]._replace(text=":=" if defines else base[0].text, spaced=True)
                kept += [sign, *([] if defines else _remark(note, atom))]
            else:
                script = atom._replace(text="_" if text == r"\underset" else "^", spaced=False)
                rest += [Atom("group", "{", atom.token, False, note), script, *base[::-1]]
        elif text in (r"\underbrace", r"\overbrace"):
            term = _cleaned(argument())
            if rest and rest[-1].text in ("^", "_"):
                kept += _under_a_brace(term, (rest.pop(), *argument())[1:], atom)
            rest += _bracketed(term, kept, rest)[::-1]
        elif text in _TEXT and following == "{" and _is_prose(atom, rest, kept):
            kept += [*[atom._replace(text="\\\\")] * ("inter" in text), *_prose(argument(), atom)]
        elif text in (r"\left", r"\right") and following in _OPENING | _CLOSING and is_paired:
            rest[-1] = rest[-1]._replace(spaced=atom.spaced)
        elif text == r"\xrightarrow":
            kept += [atom._replace(text=r"\to"), *_remark(argument(), atom)]
        elif text == "\\\\":
            rest = rest[: len(rest) - (following == "*")]
            if re.match(r"\[ ?-?[\d.]+ ?[a-z\\]", written(rest[:-9:-1])):
                option()
            kept.append(atom)
        elif text in (":", r"\vcentcolon", r"\colon", r"\not") and following == "=":
            kept.append(rest.pop()._replace(text=r"\ne" if text == r"\not" else ":=", spaced=True))
        elif text in _UNSEEN or not text:
            if text == r"\MoveEqLeft" and re.match(r"\[[-\d.]+\]", written(rest[:-7:-1])):
                option()
        else:
            kept.append(atom)
    return kept


def _under_a_brace(term: list[Atom], script: tuple[Atom, ...], command: Atom) -> list[Atom]:
    """A relation there is a reason, and a capital is a name for the term."""
    said = _cleaned(script)
    if re.fullmatch(r"[A-HJ-Z](_\{?\d\}?)?", written(said)):
        said.insert(0, command._replace(text="=:"))
    if not (term and said[1:] and said[0].is_relation) or any(x.kind == "words" for x in said):
        return _remark(script, command)
    sign = said[0]._replace(text="=:" if said[0].text in symbols.DEFINING else said[0].text)
    own = (x for x in term if x.kind in ("sign", "group"))
    inside = (Atom("words", "since", command.token, True), *own, sign, *said[1:])
    return [Atom("remark", "", command.token, False, inside)]


def _bracketed(term: list[Atom], before: list[Atom], rest: list[Atom]) -> list[Atom]:
    """A brace under a sum makes one term of it, unless it stands between signs that add."""
    left = next((x for x in reversed(before) if x.kind in ("sign", "group")), None)
    right = rest[-1] if rest else None
    free = (
        x is None or x.is_relation or x.text in (*signs, *GAPS, "\\\\", ",", ".", r"\tag")
        for x, signs in ((left, ("+", *_OPENING)), (right, ("+", "-", *_CLOSING)))
    )
    outer = (x.text for x, depth in zip(term, depths(term), strict=True) if not depth)
    if all(free) or {"+", "-"}.isdisjoint(outer):
        return term
    return [term[0]._replace(kind="sign", text="("), *term, term[0]._replace(kind="sign", text=")")]


def _is_a_font_only(command: Atom, group: Atom) -> bool:
    return command.text == r"\mathit" and bool(re.fullmatch(r"\w|\\\w+", written(group.inside)))


def _is_prose(command: Atom, rest: list[Atom], before: list[Atom]) -> bool:
    """Otherwise it is a name, such as that of an operator."""
    inside, word = rest[-1].inside, written(rest[-1].inside)
    if before and before[-1].text in ("^", "_"):
        return False
    if _CUES.fullmatch(word) or _OF_PROSE.search(word):
        return not re.match(r"arg\W*m", word)
    last = len(rest) == 1 or rest[-2].text in ("\\\\", ")")
    apart = bool(before) and before[-1].text in (*GAPS, "(") and last and len(word) > 3
    spaced = any(x.spaced or x.text in SPACES for x in inside) and len(word) > 1
    return command.text != r"\mathrm" and (apart or spaced or not word or "inter" in command.text)


def _prose(inside: Sequence[Atom], command: Atom) -> list[Atom]:
    """Words, and the formulas between them."""
    runs: list[list[Atom]] = [[]]
    for atom in inside:
        if atom.text in ("$", r"\(", r"\)"):
            runs.append([])
        else:
            runs[-1].append(atom)
    has_relation = any(x.is_relation for run in runs[1::2] for x in run)
    is_described = runs[2:] and not (has_relation or plain(runs[0])) and " " in plain(runs[2])
    is_between = "inter" in command.text and not _CUES.match(plain(runs[0]))
    if is_described or (is_between and has_relation):  # the first as in `$f$ is convex`
        return _remark(inside, command)
    found: list[Atom] = []
    for place, run in enumerate(runs):
        cleaned = _cleaned(run)
        if place % 2:
            found += cleaned
        elif words := plain(x for x in cleaned if x.text not in GAPS):
            found.append(Atom("words", words, command.token, True))
        else:
            found += [x for x in cleaned if x.text in GAPS]
        found += [] if place % 2 else list(notes(cleaned))
    return found


def plain(atoms: Iterable[Atom]) -> str:
    text = written(x._replace(kind="sign") if x.kind == "words" else x for x in atoms)
    return " ".join(re.sub(r"\\text\w*|\\rm\b|[{}$]", "", text).split())


def _remark(inside: Iterable[Atom], command: Atom) -> list[Atom]:
    cleaned = _cleaned(inside)
    if command.text == r"\tag" and (found := _A_CONDITION.match(written(cleaned))):
        word = [Atom("words", "for", command.token, True)] * (not found[1])
        return [Atom("remark", "", command.token, False, (*word, *_prose(cleaned, command)))]
    text = "a citation" if CITATION.fullmatch(command.text) else plain(cleaned)
    return [Atom("remark", text, command.token), *notes(cleaned)]


def notes(atoms: Iterable[Atom]) -> Iterator[Atom]:
    """The remarks, labels and references, however deep."""
    for atom in atoms:
        yield from [atom] if atom.kind in ("remark", "label", "reference") else notes(atom.inside)


def depths(atoms: list[Atom]) -> list[int]:
    """How many brackets are around each atom. A bracket counts as inside itself."""
    found, depth, previous = [], 0, ""
    for atom in atoms:
        text = atom.text if atom.kind == "sign" else ""
        sized = previous in (r"\left", r"\right")
        depth += text == r"\left" or text.startswith(r"\begin{") or (text in _OPENING and not sized)
        found.append(depth)
        closes = previous == r"\right" or text.startswith(r"\end{")
        closes |= text in _CLOSING and not sized
        depth, previous = max(depth - closes, 0), text
    return found
