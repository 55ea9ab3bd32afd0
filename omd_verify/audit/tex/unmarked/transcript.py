"""A whole paper as a list of words, formulas and the edges of its parts. Nothing stops it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ....notation.meaning.displays import check_condition, defined_name
from ....notation.syntax.source import FormulaError, Unsupported
from ....notation.syntax.symbols import SIGNS
from ..directives import directive, is_a_mark, is_commented_out, is_ours
from ..document import Display, Document, Event, content
from ..formulas import Formula
from ..macros import Macro, Macros
from ..stream import written
from ..tokens import Mistake, Token
from .atoms import CITATION, REFERENCE, Atom, commands
from .cutting import Maths, cut

_DISPLAYS = re.compile(r"(IEEEeqnarray|dmath|empheq|x?xalignat)\*?")
_UNREAD = re.compile(r"(tikzpicture|tabular[xy]?|longtable|thebibliography|picture|pgfpicture)\*?")
_NEW_ENVIRONMENT = commands("newenvironment renewenvironment NewEnviron")
_NEW_THEOREM = re.compile(r"\\(sp)?new(md)?theorem(env)?|\\declaretheorem")
_NO_PROSE = commands("footnote footnotetext thanks index caption todo marginpar includegraphics")
_NO_PROSE |= commands("hspace color textcolor href Comment COMMENT tcp tcc theoremstyle")
_AS_WORDS = {r"\ ": " ", r"\,": " ", "\\\\": " ", "\\\n": " ", r"\ie": "i.e. ", r"\iid": "i.i.d. "}
_ENDS_A_PROOF = commands("qed QED blacksquare square Box")
# In an algorithm, each of these begins a statement, with these words.
_STATEMENT = re.compile(r"\\(statex?|require|ensure|kwin|kwdata|end[a-z]+|;)", re.IGNORECASE)
_CONTROL = {"for": "for", "forall": "for all", "foreach": "for all", "while": "", "return": ""}
_CONTROL |= dict.fromkeys(("if", "elsif", "elseif", "eif", "uif", "lif", "else"), "<branch>")
# What an environment is, by its name or its printed title.
_KINDS = {
    "proof": "proof|^pf|^prf|^dem$|^solution",
    "assumption": "assum|^as[sm]|^hyp|^condition",
    "definition": "^def|^dfn|notation",
    "algorithm": "^algo|^protocol|^figure",
    "result": "theo|thm|^lem|lemma|^prop|^prp|^cor|claim|^clm|^fact|^observ|restatable",
    "aside": "^rem|^rmk|^ex[aemr]|^problem|^note|^question|^conj|abstract|^frame$",
}


class Piece(NamedTuple):
    """`kind` is words, maths, reference, citation, label, assume, let, break, heading or section.

    Or it is begin or end, with one of `_KINDS` or `list` as `text`. A title runs up to a break.
    """

    kind: str
    text: str
    token: Token
    maths: Maths | None = None
    level: int = 0

    @property
    def is_display(self) -> bool:
        return bool(self.maths and self.maths.is_display)


class Transcript(Document):
    def __init__(self, root: Path, confined: Path | None) -> None:
        super().__init__(root)
        self.inputs.confined = confined
        self.pieces: list[Piece] = []
        self.warnings: list[tuple[Token, str]] = []
        self.title = ""
        self.marks: list[Token] = []
        self.mistakes: list[Mistake] = []  # in our comments
        self._given: list[Token] = []
        self.displays: list[tuple[Token, Token]] = []
        self._titles: dict[str, str] = {}  # of the author's theorem-like environments
        self._restating: set[str] = set()  # the commands that print a theorem again
        self._algorithms = 0
        for event in self.events():
            if isinstance(event, Mistake):
                self.warnings += [(event.token, event.reason)] * (not self.in_preamble)
            elif isinstance(event, Display):
                self._add_display(event)
            elif event.kind == "warning":
                self.warnings.append((event.token, event.text))
            elif event.kind == "title":
                self.title = event.text
            elif event.kind == "section":
                self.stream.accept("*")
                self.stream.optional_argument(event.token)
                self._add("section", "", event.token, level=event.level)
                self._title(event.token, event.token.text != r"\appendix")

    @cached_property
    def labelled_relations(self) -> dict[str, list[str]]:
        """For each label, its links, and the conditions that stand beside them."""
        found: dict[str, list[str]] = {}
        formulas = (x for x in self.pieces if x.is_display)
        for _, run in groupby(formulas, key=lambda x: x.token):
            links = [x for y in run if y.maths for x in y.maths.links]
            for label in {x for link in links for x in link.noted("label")}:
                found[label] = [x.text for x in links if label in (x.noted("label") or [label])]
        return found

    def _add(
        self, kind: str, text: str, token: Token, maths: Maths | None = None, level: int = 0
    ) -> None:
        if not self.in_preamble:
            self.pieces.append(Piece(kind, text, token, maths, level))

    def _title(self, command: Token, is_there: bool = True) -> None:
        with suppress(Mistake):
            title = self.stream.argument(command) if is_there else []
            self.stream.put_back([*title, command._replace(kind="frozen", text=r"\par")])

    def _add_display(self, display: Display) -> None:
        self.displays.append((display.opening, display.closing))
        tokens = content(display)
        if re.match("x*alignat|empheq|IEEE", display.opening.text):
            tokens = tokens[next((k + 1 for k, x in enumerate(tokens) if x.kind == "}"), 0) :]
        # Its conditions are for no formula before it in its sentence.
        for at in range(len(self.pieces) * bool(self._given), 0, -1):
            piece = self.pieces[at - 1]
            if re.search(r"\.\s+[A-Z]", piece.text):
                break
            if (piece.maths and piece.maths.links) or re.search(r"(?<!\.[ph])\.\s*$", piece.text):
                self.pieces.insert(at, Piece("break", "mark", display.opening))
                break
        self._add_maths(tokens, display.opening, True)
        if self._given:
            self._add("words", " for ", display.closing)
            start = len(self.pieces)
            self._add_maths(self._given, display.closing, False)
            for maths in filter(None, (x.maths for x in self.pieces[start:])):
                maths.is_given = True
            self._given = []

    def _comment(self, comment: Token) -> None:
        self.marks += [comment] * is_a_mark(comment)
        try:
            if is_a_mark(comment):
                word, rest, _ = directive(comment)
                given = Formula.in_comment(rest, self.macros).tokens if word == "given" else []
                self._given += [*given, comment._replace(kind="text", text=",")] if given else []
            elif piece := declared_by(comment, self.macros):
                self.pieces.append(piece)
        except Mistake as mistake:
            self.mistakes.append(mistake)

    def _add_maths(self, tokens: list[Token], opening: Token, is_display: bool) -> None:
        try:
            unknown: list[Mistake] = []
            tokens = self.macros.expand(tokens, unknown)
            # A macro that we cannot know is an unknown symbol, unless LaTeX gives it a meaning.
            names = {id(x.token): x.reason.split()[0] for x in unknown}
            names = {k: x for k, x in names.items() if x not in SIGNS}
            found = cut([x._replace(text=names.get(id(x), x.text)) for x in tokens], is_display)
        except (Mistake, RecursionError) as error:
            reason = error.reason if isinstance(error, Mistake) else "this is nested too deeply"
            self.warnings += [(opening, f"not read: {reason}")] * is_display
            found = [Atom("words", "<unread>", opening)]
        self.macros.dropped.clear()
        for x in found:
            if isinstance(x, Maths):
                self._add("maths", "", opening, x)
            else:
                self._add(x.kind, f" {x.text} " if x.kind == "words" else x.text, x.token)

    def _events(self, token: Token) -> Iterator[Display | Event]:
        if token.kind == "comment" and is_ours(token) and not is_commented_out(token):
            self._comment(token)
        elif token.kind == "text":
            is_empty_line = token.text.isspace() and token.text.endswith("\n")
            if is_empty_line and not token.from_macro and token.file.text[token.offset - 1] == "\n":
                self._add("break", "paragraph", token)
            else:
                self._add("words", token.text.replace("~", " "), token)
            self.after_command &= token.is_blank
        elif token.kind == "$" or token.text == r"\(":
            self._inline(token)
        elif token.kind in ("begin", "end") and not self._closing(token):
            yield from self._environment(token)
        elif token.kind == "label":
            self._add("label", token.text, token)
        elif token[:2] == ("frozen", r"\par"):
            self._add("break", "title", token)
        elif token.kind == "frozen" and re.fullmatch(r"\\((sub)*section|chapter)", token.text):
            yield from super()._events(token._replace(kind="command"))
        elif token.kind == "frozen":  # its name may be a macro's by now
            self._own_command(token)
        elif not (token.kind == "command" and self._own_command(token)):
            yield from super()._events(token)

    def _inline(self, opening: Token) -> None:
        tokens: list[Token] = []
        depth, self.after_command = 0, False
        while token := self.stream.take():
            depth += (token.kind == "{") - (token.kind == "}")
            if depth == 0 and token.text in ("$", "$$", r"\)"):
                self.stream.put_back([token._replace(kind="$", text="$")] * (token.text == "$$"))
                return self._add_maths(tokens, opening, False)
            if depth < 0 or (token.text == "\n" and token.file.text[token.offset - 1] == "\n"):
                return self.stream.put_back([token])
            tokens.append(token)

    def _own_command(self, token: Token) -> bool:
        """Whether it is one that bears on the prose, and has now been read."""
        name, stream = token.text, self.stream
        macro = self.macros.known.get(name)
        is_followed = macro and not macro.trouble and len(name) >= 7
        if REFERENCE.fullmatch(name) and not (self.in_preamble or is_followed):
            stream.accept("*")
            stream.optional_argument(token)
            for label in written(stream.argument(token)).split(","):
                self._add("reference", label.strip(), token)
        elif name in _NEW_ENVIRONMENT:
            self._define_environment(token)
        elif _NEW_THEOREM.fullmatch(name):
            stream.accept("*")
            options = written(stream.optional_argument(token) or [])
            environment = written(stream.argument(token))
            options += written(stream.optional_argument(token) or [])
            printed = written(stream.argument(token)) if "declare" not in name else options
            printed = re.sub(r"\\protect|\\|.*(name|title) ?= ?", "", printed)
            self._titles[environment] = printed.strip()
        elif self.in_preamble:
            return False
        elif name in (r"\label", r"\zlabel"):
            self._add("label", written(stream.argument(token)), token)
        elif name in _NO_PROSE or CITATION.fullmatch(name):
            stream.accept("*")
            while stream.optional_argument(token) is not None:
                pass
            for part in _labels(stream.argument(token)):
                self._add("label", part, token)
            if name not in _NO_PROSE:
                self._add("citation", "", token)
        elif name in self._restating:
            self._add("words", " . We prove ", token)
            self._add("reference", name, token)
        elif name == r"\hyperref":
            self._add("reference", written(stream.optional_argument(token) or []), token)
        elif name == r"\ensuremath":
            self._add_maths(stream.argument(token), token, False)
        elif name in (r"\item", r"\paragraph", r"\subparagraph"):
            self._add("heading", name[1:], token)
            if name != r"\item":
                stream.accept("*")
                self._title(token)
            elif title := stream.optional_argument(token):
                stream.put_back([*title, token._replace(kind="text", text=": ")])
        elif name in (r"\proof", r"\endproof", *_ENDS_A_PROOF):
            self._add("begin" if name == r"\proof" else "end", "proof", token, level=-1)
            self._add("break", "title", token)
        elif self._algorithms and (name[1:].lower() in _CONTROL or _STATEMENT.fullmatch(name)):
            self._add("break", name[1:].lower(), token)
            self._add("words", f" {_CONTROL.get(name[1:].lower(), '')} ", token)
            if name[1:].lower() in _CONTROL and stream.sees(r"\{"):
                self._title(token)
        elif name in _AS_WORDS and name not in self.macros.known:
            self._add("words", _AS_WORDS[name], token)
        else:
            return False
        return True

    def _acts(self, token: Token) -> bool:
        """In the text, each macro that can be followed is, since it may stand for words."""
        macro = self.macros.known.get(token.text)
        acts = super()._acts(token)
        if acts or self.in_preamble or macro is None or macro.trouble or "section" in token.text:
            return acts
        names = {part.text for part in self.macros.reached_by(macro.body)}
        return token.text not in names and not any("@" in name for name in names)

    def _kind(self, environment: str) -> str:
        names = self._titles.get(environment, "").lower(), environment.lower().rstrip("*")
        kinds = (kind for x in names for kind, pattern in _KINDS.items() if re.search(pattern, x))
        is_list = re.match("enum|itemize|description|compact|inparaenum", environment)
        return next(kinds, "list" if is_list else "result" * (environment in self._titles))

    def _environment(self, token: Token) -> Iterator[Display | Event]:
        kind = self._kind(token.text)
        if token.kind == "begin" and _UNREAD.fullmatch(token.text):
            self._skip_to("end", token.text)
        elif not kind and _key(token) in self.macros.known and token.text not in self.versions:
            self._replace(token)
        else:
            is_dropped = token.kind == "begin" and self._is_dropped(token.text)
            yield from super()._events(token)
            if not kind and token.kind == "begin" and self.stream.sees(r"\["):
                self.stream.optional_argument(token)
            if kind and not is_dropped:
                self._algorithms += (kind == "algorithm") * (1 if token.kind == "begin" else -1)
                self._add(token.kind, kind, token)
            if kind and not is_dropped and token.kind == "begin":
                title = self.stream.optional_argument(token) or []
                if token.text.startswith("restatable"):
                    name = "\\" + [written(self.stream.argument(token)) for _ in range(2)][1]
                    self._restating.add(name)
                    self.stream.put_back([token._replace(kind="label", text=name)])
                if re.search("(proof|pf).?of", token.text) and self.stream.sees(r"\{"):
                    title = self.stream.argument(token)
                    self._add("reference", written(title), token)
                self.stream.put_back([*title, token._replace(kind="frozen", text=r"\par")])

    def _define_environment(self, command: Token) -> None:
        stream = self.stream
        stream.accept("*")
        name = written(stream.argument(command))
        count = written(stream.optional_argument(command) or [])
        default, opening = stream.optional_argument(command), stream.argument(command)
        if command.text == r"\NewEnviron":
            at = next((k for k, x in enumerate(opening) if x.text == r"\BODY"), None)
            self.versions |= {name: False} if at is None else {}
            opening, closing = opening[:at], opening[(at or 0) + 1 :]
        else:
            closing = stream.argument(command)
        self.macros.distrust_redefined([*opening, *closing], True)
        for kind, code in (("begin", opening), ("end", closing)):
            # Only the edges of what it is made of matter. `\align` is the code of that environment.
            code = [_as_an_edge(x) for x in code]
            if any(x.kind in (kind, "$$") or x.text in (r"\[", r"\]") for x in code):
                arguments = int(count) if kind == "begin" and count in list("123456789") else 0
                macro = Macro(code, arguments, default if arguments else None)
                self.macros.known[f"{kind} {name}"] = macro

    def _closing(self, token: Token) -> tuple[str, str] | None:
        if token.kind == "begin" and _DISPLAYS.fullmatch(token.text):
            return "end", token.text
        return super()._closing(token)

    def _is_structural(self, token: Token) -> bool:
        is_own = token.kind in ("begin", "end") and _key(token) in self.macros.known
        return is_own or super()._is_structural(token)

    def _replace(self, token: Token) -> None:
        super()._replace(token._replace(text=_key(token) or token.text))


def declared_by(comment: Token, macros: Macros) -> Piece | None:
    """An `assume` or `let` comment. That for `reset` is empty."""
    word, rest, _ = directive(comment)
    if word not in ("assume", "let"):
        return Piece("assume", "", comment) if word == "reset" else None
    formula = Formula.in_comment(rest, macros)
    try:
        (defined_name if word == "let" else check_condition)(formula.text)
    except FormulaError as error:
        if not isinstance(error, Unsupported):
            raise formula.mistake(error) from None
    return Piece(word, " ".join(formula.text.split()), comment)


def _key(token: Token) -> str:
    """The name under which an edge of the author's own environment is a macro."""
    return f"{token.kind} {token.text}" if token.kind in ("begin", "end") else ""


def _as_an_edge(token: Token) -> Token:
    found = re.fullmatch(r"\\(end)?(equation|align|gather|multline|eqnarray)", token.text)
    return token._replace(kind=found[1] or "begin", text=found[2]) if found else token


def _labels(tokens: list[Token]) -> list[str]:
    return re.findall(r"\\z?label *\{([^{}]*)\}", written(tokens))
