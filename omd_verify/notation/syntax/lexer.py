"""Cut a formula into items, dropping what only affects its looks. Remarks are kept apart."""

import re
from collections.abc import Sequence

from ...kernel.names import is_printable
from ..limits import MAX_LENGTH
from ..names import GREEK
from . import symbols
from .glyphs import respell
from .items import Item
from .nesting import nest
from .remarks import ROW_END, changes_the_relation, remark_end
from .source import FormulaError, Source

# `a starts at 0`, `Q is a function`, `superscripts of x are indices`
_DECLARING = (
    r"(?P<starts>starts\s+at\b) | (?P<superscripts>(?:the\s+)?[Ss]uperscripts?\s+(?:of|on)\b)"
    r" | (?P<ncdf>is\s+the\s+(?:standard\s+)?(?:[Nn]ormal|Gaussian)\s+"
    r"(?:cdf|CDF|(?:cumulative\s+)?distribution\s+function)\b)"
    rf" | (?:is|are)\s+(?:an?\s+|the\s+)?(?P<real>real\s+)?(?P<sort>{'|'.join(symbols.SORTS)})s?\b"
)
_DECLARED = re.compile(_DECLARING, re.VERBOSE)
_TOKEN = re.compile(
    r"""[^\S\v]*(?:
      (?P<number>\d{1,3}(?:(?:\\,|\{,\})\d{3})+(?!\d)(?:\.\d+)?
                | \d+(?:\.\d+|\.(?=\s*[-+*/)^]))? | \.\d+)
    | (?P<extremum>(?:\\(?:operatorname\*?|mathrm|text|mathop)\s*\{\s*
                    \\?arg(?:\\[,;!]|\s)*\\?m(?:in|ax)\s*\}
                  | \\?arg(?:\\[,;!]|\s)*\\?m(?:in|ax)(?![A-Za-z])))
    | (?P<letters>[A-Za-z]+)
    | (?P<quoted>"[^"\n]+")
    | (?P<gap>(?:(?:~|\\[ ;]|\\enspace\b)\s*){3,})
    | (?P<defines>(?:\\vcentcolon|\\mathrel\s*\{\s*\\mathop\s*\{?:\}?\s*\})\s*=)
    | (?P<sign>\\\\(?:\*?\[-?[\d.]+\s*[a-z]{2}\])? | \\[A-Za-z]+ | \\. | <==?> | ==> | [<>=!:]= | =:
              | \*\* | \.\.\.? | \S | \v)
    )""",
    re.VERBOSE | re.ASCII | re.DOTALL,
)
_ALPHANUMERIC = re.compile(r"[A-Za-z0-9]+")
_POWER_OF_TEN = re.compile(r"[eE][-+]?\d+", re.ASCII)
_LOOKS_LIKE_A_LABEL = re.compile(r"[a-z]{3}|[ijk]{2}")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_LOST_EXPONENT = re.compile(r"e−[^\s\d]")  # what a PDF leaves of e^{-x}
_OPTIONAL_STAR = re.compile(r"\*?\s*")
_OPTION = re.compile(r"\s*\[[A-Za-z]*\]")
_NUMBER_OPTION = re.compile(r"\s*\[[-\d.]+\]")
_PLACEMENT = re.compile(r"\s*\[[tbc]\]")
_NARROW = re.compile(
    r"\s*(-.*|0?\.[0-4]\d*\s*em|0?\.[01]\d*\s*cm|[0-4](\.\d*)?\s*(pt|mu)|[01]\s*(mm|ex))\s*"
)
_PROSE = re.compile(
    r"\$([^$]*)\$|\\\((.*?)\\\)|s\.t\.|(?:non-)?[A-Za-z]+|\\[ ,;]|[^\s~]", re.DOTALL
)
_ACCENTABLE = ("letter", "word", "set", "operator")
_SCRIPT = r"\s*(?:(?:\\[A-Za-z]+)?\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+|[^\s{}])"
_ONE_NAME = re.compile(
    rf"(\\[A-Za-z]+\s*\{{?\s*)*(\\[A-Za-z]+|[A-Za-z1])([\s}}']|[_^]{_SCRIPT})*", re.DOTALL
)
_POWER = re.compile(r"\^(?!\s*\{?\s*(\*|\(|\\(star|ast|prime)))")
_BY_DEFINITION = re.compile(r"(\\[a-z]+|\W)*(de?fn?|\\Delta|\\(var)?triangle)\W*", re.IGNORECASE)
# Otherwise a bold 1 is an indicator, and a ∇ with a subscript is a partial gradient.
_ENDS_A_VECTOR = re.compile(
    r"\}?\s*(?:$|[-+,/)=<>]|\^\{?(?:\\top|T)|\\(?:\||r[a-zV]+t|rangle|[lg]eq?\b|in\b))"
)
_STEP = re.compile(r"_(?:[tks]|\{[tks](?:[-+]1)?\})")
_FONTS = ("cal", "bold", "bb", "frak")


class Lexer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.origin: Sequence[int] = range(len(self.text) + 1)
        if not self.text.isascii():
            self.text, self.origin = respell(self.text)
        self.items: list[Item] = []
        self.remarks: list[Item] = []
        self.position = self.row = 0
        self.accents: list[tuple[str, int]] = []  # waiting for their letter
        self.unseen: set[int] = set()  # closing braces whose opening one was dropped
        self.skips: dict[int, int] = {}
        self.defining = -1  # the place of a relation that has `def` above it

    def emit(self, kind: str, text: str, at: int, end: int, word: str = "", note: str = "") -> None:
        if self.accents:
            kind, text, at = self._accented(kind, text, at)
            end += end in self.unseen
        at, end = self.origin[at], self.origin[end - 1] + 1
        self.items.append(
            Item(kind, text, self.source, at, end, word=word, note=note, row=self.row)
        )
        self.row += kind == "row"

    def remark(self, at: int, end: int) -> None:
        at, end = self.origin[at], self.origin[end - 1] + 1
        self.remarks.append(Item("remark", "", self.source, at, end, row=self.row))

    def declaration(self, at: int, stop: int) -> int | None:
        """Where the words that declare something end, if they begin here."""
        if not (found := _DECLARED.match(self.text, at, stop)) or self.text[at - 1 : at].isalpha():
            return None
        word = symbols.SORTS[found["sort"]] if found["sort"] else found.lastgroup or ""
        if found["real"] and word == "number":
            self.emit("adjective", "real", *found.span())
        self.emit("relation" if word == "starts" else "adjective", word, *found.span())
        return found.end()

    def _accented(self, kind: str, text: str, at: int) -> tuple[str, str, int]:
        accents, self.accents = self.accents, []
        text = "_".join([text, *(accent for accent, _ in reversed(accents))])
        kind, text = symbols.SPECIAL_LETTERS.get(text, (kind, text))
        kind = "operator" if text.startswith(("E_bb_", "P_bb_")) else kind
        return "unknown" if kind not in _ACCENTABLE else kind, text, accents[0][1]

    def error(self, at: int, reason: str) -> FormulaError:
        return self.source.error(self.origin[at], reason)

    def scan(self, start: int, stop: int) -> None:
        self.position = start
        while found := _TOKEN.match(self.text, self.position, stop):
            kind = found.lastgroup or ""
            at, self.position = found.span(kind)
            if at in self.skips:
                self.position = self.skips[at]
            elif kind == "sign" and found[kind] == ROW_END:
                self.emit("gap", "pause", at, self.position)
            elif kind == "sign":
                self.sign(found[kind], at)
            elif kind == "gap":
                self.emit("gap", "break", at, self.position)
            elif kind == "defines":
                self.emit("relation", "eq", at, self.position, note="defines")
            elif kind == "extremum":
                word = "argmin" if "min" in found[kind] else "argmax"
                self.emit("word", word, at, self.position)
            elif kind == "number":
                self._number(found[kind], at)
            elif kind == "letters":
                self.position = self.declaration(at, stop) or self.position
                if self.position == at + len(found[kind]):
                    self.letters(found[kind], at)
            elif not is_printable(found[kind][1:-1]):
                raise self.error(at, "a name cannot hold a control code or a quotation mark")
            else:
                self.emit("quoted", found[kind][1:-1], at, self.position)

    def after(self, *kinds: str) -> bool:
        return bool(self.items) and self.items[-1].kind in kinds

    def _number(self, text: str, at: int) -> None:
        if self.after("_") and not self.source.letters:
            return self.label(at)
        power = _POWER_OF_TEN.match(self.text, self.position)
        if power and not self.after("_") and self._is_scientific(text, power[0], at):
            text, self.position = text + power[0], power.end()
        self.emit("number", text.replace(r"\,", "").replace("{,}", ""), at, self.position)

    def _is_scientific(self, digits: str, power: str, at: int) -> bool:
        could_be_euler = digits != "1" and digits.isdigit() and re.fullmatch(r"e[-+][1-9]", power)
        # Nobody writes 30 as 3e+1, or 0.2 as 2e-1, but 3e-4 is common.
        common = self.source.plain and not re.fullmatch(r"e\+[1-9]|e-1", power)
        if common or not (could_be_euler or self.source.tex):
            return True
        if self.source.tex and (could_be_euler or self.after("^", "command")):
            return False
        readings = f"{digits}*10^({power[1:]}) or {digits}*{power[0]} {power[1:]}"
        raise self.error(at, f"this is ambiguous: it may mean {readings}. Write one of them")

    def label(self, at: int) -> None:
        """A whole subscript in the plain notation."""
        found = _ALPHANUMERIC.match(self.text, at)
        text, self.position = (found[0], found.end()) if found else (".", at + 1)
        self.emit("number" if text.isdigit() else "letter", text, at, self.position)

    def letters(self, run: str, at: int) -> None:
        source = self.source
        whole = next(_ALPHANUMERIC.finditer(self.text, at))[0]
        if self.after("_"):
            if not source.letters or (not source.tex and _is_label(run)):
                return self.label(at)
            if _is_label(run):
                readings = f"_{{{run}}} or _{{{run[0]}}} {run[1:]}"
                raise self.error(
                    at, f"this is ambiguous: it may mean {readings}. Write one of them"
                )
            self.position = at + 1
            return self.emit("letter", run[0], at, at + 1)
        if run in ("a", "an") and self.after("filler") and self.items[-1].text == "is":
            return None
        if not source.letters or whole in symbols.FUNCTION_NAMES:
            run, self.position = whole, at + len(whole)
        if symbol := self._known(run, at):
            return self.emit(*symbol, at, self.position)
        if not source.letters or len(run) == 1:
            return self.emit("letter", run, at, self.position)
        for index, letter in enumerate(run, at):
            self.emit("letter", letter, index, index + 1, word=run)

    def _known(self, run: str, at: int) -> symbols.Symbol | None:
        following = self.text[self.position : self.position + 20].lstrip()[:1]
        if run in symbols.FUNCTION_NAMES and (following == "(" or run not in ("gamma", "sum")):
            named = following in ("_", "'") and not self.source.letters and run != "log"
            return None if named else ("function", symbols.FUNCTION_NAMES[run])
        if run in GREEK and (len(run) > 2 or not self.source.tex):
            return "letter", run
        if run in ("Pr", "Var") and following in ("(", "["):
            return "operator", run
        symbol = symbols.WORDS.get(run)
        if symbol is None or following in ("_", "'", "^"):
            return None
        if symbol[0] == "filler" and run != "is" and not self.after("link"):
            return None
        spaced = at == 0 or self.text[at - 1].isspace()
        return symbol if len(run) > 2 or spaced or not self.source.letters else None

    def sign(self, sign: str, at: int) -> None:
        if sign.startswith("\\\\"):
            sign = "\\\\"
        if sign == "!=" and self.source.tex and not self.text[at - 1].isspace():
            raise self.error(at, r"this is ambiguous: it may mean `! =` or \ne. Write one of them")
        if sign == "-" and _LOST_EXPONENT.match(self.source.text, max(self.origin[at] - 1, 0)):
            raise self.error(
                at, "this is ambiguous: it may mean e^{-...} or e - ... Write one of them"
            )
        if sign == "~" and not (self.source.tex or self.source.in_paper):
            raise self.error(at, "`~` is only spacing in LaTeX, and cannot be read here")
        if sign == "*":
            return self._star(at)
        step = sign == r"\nabla" and _STEP.match(self.text, self.position)
        if step and _ENDS_A_VECTOR.match(self.text, step.end()):
            return self.emit("letter", "nabla", at, self.position)
        if symbol := symbols.SIGNS.get(sign):
            if at not in self.unseen:
                defines = sign in symbols.DEFINING or (at == self.defining and sign == "=")
                self.emit(*symbol, at, self.position, note="defines" * defines)
        elif sign not in symbols.IGNORED and not sign[1:].isspace():
            self._command(sign, at)

    def _star(self, at: int) -> None:
        """A PDF loses the raising of the star in x^*."""
        attached = self.after("letter") and self.items[-1].end == self.origin[at]
        rest = self.text[at + 1 : at + 20]
        raised = self.source.text[self.origin[at]] != "*"
        if attached and raised and not rest[:1].isalnum() and rest[:1] not in ("\\", "("):
            self.emit("^", "^", at, at + 1)
        elif attached and (raised or re.match(r"\s+[-+]", rest)):
            reason = "this star may be a label or a product: write ^* or \\cdot"
            raise self.error(at, reason)
        self.emit("*", "*", at, at + 1)

    def _command(self, command: str, at: int) -> None:
        if command == r"\not" and self.text.startswith("=", self.position):
            self.position += 1
            self.emit("relation", "ne", at, self.position)
        elif command in symbols.OPENING_SIZES or command in symbols.CLOSING_SIZES:
            self._delimiter("open" if command in symbols.OPENING_SIZES else "close", at)
        elif command == r"\smash":
            self._skip_option()
        elif command == r"\MoveEqLeft":
            self._skip_option(_NUMBER_OPTION)
        elif command == r"\hspace":
            if not _NARROW.fullmatch(self.text, *self._argument()):
                self.emit("gap", "break", at, self.position)
        elif command in symbols.REFERENCES and not self._follows_an_operand():
            self._argument()
            self.emit("unknown", "reference", at, self.position)
        elif command in symbols.STACKING:
            self._stacked(command, at)
        elif command in symbols.DROPPED:
            self._skip_option()
            self._argument()
            if command.endswith("phantom") and self.after("gap", "row"):  # it indents its row
                self.emit("gap", "break", at, self.position)
        elif command in symbols.REMARKS:
            self._argument()
            self.remark(at, self.position)
        elif command in symbols.ACCENT_COMMANDS:
            self._accent(command, at)
        elif command in symbols.TEXT_COMMANDS:
            self._text(command, at)
        elif command in (r"\begin", r"\end"):
            self._environment(command, at)
        elif command in (r"\underbrace", r"\overbrace"):
            self._skip_brace_label()
        else:
            self.emit("unknown", command.lstrip("\\") or command, at, self.position)

    def _follows_an_operand(self) -> bool:
        """Otherwise a reference stands for a term."""
        before = [x for x in self.items if x.row == self.row and x.kind not in ("gap", "open")]
        return bool(before) and before[-1].kind not in ("relation", "+", "-", "·", "*", "/")

    def _skip_option(self, pattern: re.Pattern[str] = _OPTION) -> None:
        if option := pattern.match(self.text, self.position):
            self.position = option.end()

    def _argument(self) -> tuple[int, int]:
        """Step over a TeX argument, and give the span inside its braces."""
        start = next(_OPTIONAL_STAR.finditer(self.text, self.position)).end()
        if self.text[start : start + 1] != "{":
            found = re.compile(r"\\[A-Za-z]+|.", re.DOTALL).match(self.text, start)
            if not found:
                raise self.error(start, "an argument is missing here")
            self.position = found.end()
            return found.span()
        depth = 0
        for brace in _BRACE.finditer(self.text, start):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth == 0:
                self.position = brace.end()
                return start + 1, brace.start()
        raise self.error(start, "this brace is never closed")

    def _unwrap(self) -> str:
        """Go on inside the next argument, as if it had no braces."""
        start, stop = self._argument()
        if stop < self.position:
            self.unseen.add(stop)
        self.position = start
        return self.text[start:stop].strip()

    def _stacked(self, command: str, at: int) -> None:
        """A note on a relation, or the subscript of an operator."""
        note, end = self._argument(), self.position
        base = self._unwrap()
        if symbols.SIGNS.get(base, ("",))[0] in ("relation", "link"):
            if changes_the_relation(self.text[slice(*note)], base, self.text, self.source.in_paper):
                raise self.error(at, "this note changes the meaning of the relation: spell it out")
            self.remark(at, end)
            self.defining = self.position if _BY_DEFINITION.fullmatch(self.text, *note) else -1
        elif command == r"\underset" and (sign := _extremum(base)):
            self.position = self.text.index(base, self.position) + len(base)
            after = self.position
            for kind, text in (sign, ("_", "_"), ("open", "{")):
                self.emit(kind, text, at, note[0])
            self.scan(*note)
            self.emit("close", "}", note[1], after)
            self.position = after
        else:
            raise self.error(at, "only a relation may carry a note above or below it")

    def _accent(self, command: str, at: int) -> None:
        accent, content = symbols.ACCENT_COMMANDS[command], self._unwrap()
        after = self.position + len(content)
        if accent in ("bold", "vec") and (
            content == "0" or (content == "1" and _ENDS_A_VECTOR.match(self.text, after))
        ):
            self.position = self.text.index(content, self.position) + 1
            kind, text = ("number", "0") if content == "0" else ("letter", symbols.ONES)
            return self.emit(kind, text, at, self.position + (self.position in self.unseen))
        if content.isalpha() and len(content) > 1 and accent in ("cal", "bold", "bb"):
            self.position = self.text.index(content, self.position) + len(content)
            return self.emit("word", content, at, self.position)
        # The mean of a square is not the square of a mean.
        if not _ONE_NAME.fullmatch(content) or (accent not in _FONTS and _POWER.search(content)):
            self.emit("unknown", accent, at, self.position)
            self.unseen.discard(self.text.find("}", self.position + len(content)))
            self.position -= self.text[self.position - 1] == "{"
            return
        self.accents.append((accent, at))

    def _delimiter(self, side: str, at: int) -> None:
        found = _TOKEN.match(self.text, self.position)
        sign = found["sign"] if found else None
        if self.text[self.position :].lstrip().startswith("."):
            self.position = self.text.index(".", self.position) + 1
        elif found and sign in symbols.SIGNS:
            kind, text = symbols.SIGNS[sign]
            if sign in ("<", ">"):
                kind, text = side, "⟨" if side == "open" else "⟩"
            self.position = found.end()
            self.emit(side if kind == "bar" else kind, text, at, self.position)

    def _environment(self, command: str, at: int) -> None:
        name = self.text[slice(*self._argument())].rstrip("*")
        if name not in symbols.DISPLAYS:
            bracket = "open" if command == r"\begin" else "close"
            if bracket == "open":
                self.emit("unknown", name, at, self.position)
            self.emit(bracket, "{" if bracket == "open" else "}", at, self.position)
        elif command == r"\begin":
            if name.endswith(("ed", "edat")):
                self._skip_option(_PLACEMENT)
            if name.endswith("at"):
                self._argument()

    def _skip_brace_label(self) -> None:
        start = self.position
        self._argument()
        if script := re.compile(r"\s*([_^])").match(self.text, self.position):
            self.position = script.end()
            self._argument()
            self.skips[script.start(1)] = self.position
            self.remark(script.start(1), self.position)
        self.position = start

    def _text(self, command: str, at: int) -> None:
        start, stop = self._argument()
        content, end = self.text[start:stop], self.position
        word = content.strip()
        script = next((x.kind for x in self.items[:-3:-1] if x.kind != "open"), "")
        set_apart = self.after("gap") and self.items[0] is not self.items[-1]
        if script == "^" and word == "T":
            self.emit("unknown", "⊤", at, end)
        elif word in symbols.FUNCTION_NAMES:
            self.emit("function", symbols.FUNCTION_NAMES[word], at, end)
        elif script in ("_", "^") and word.isalnum() and not word.isdigit() and word != "e":
            self.emit("word", word, at, end)
        elif not _DECLARED.search(content) and (
            after := remark_end(content, self.text, end, set_apart, self.source.in_paper)
        ):
            self.position = after
            self.remark(at, after)
            self.emit("gap", "pause", at, after)
        elif word in symbols.WORDS or not _ALPHANUMERIC.fullmatch(content):
            self._prose(start, stop)
            self.position = end
        elif word.isdigit():
            self.emit("number", word, at, end)
        elif word in ("E", "P", "Pr", "Var"):
            self.emit("operator", word, at, end)
        else:
            note = "operator" * (command == r"\operatorname")
            self.emit("letter" if len(word) == 1 else "word", word, at, end, note=note)

    def _prose(self, start: int, stop: int) -> None:
        while found := _PROSE.search(self.text, start, stop):
            piece, start = found[0], self.declaration(found.start(), stop) or found.end()
            if start != found.end():
                continue
            if found.lastindex:
                if any(command in piece for command in symbols.TEXT_COMMANDS):
                    raise self.error(found.start(), "text inside a formula inside text")
                self.scan(*found.span(found.lastindex))
            elif piece in ("a", "an") and self.after("filler"):
                pass
            elif piece == "s.t.":
                self.emit("link", "where", *found.span())
            elif symbol := symbols.WORDS.get(
                piece.lower().replace("non-", "non")
            ) or symbols.SIGNS.get(piece):
                self.emit(*symbol, *found.span())
            elif not piece.startswith("\\") or len(piece) == 1:
                self.emit("prose", piece, *found.span())


def _extremum(text: str) -> symbols.Symbol | None:
    if (found := _TOKEN.fullmatch(text)) and found["extremum"]:
        return "word", "argmin" if "min" in text else "argmax"
    return symbols.SIGNS[text] if text in (r"\min", r"\max", r"\sup", r"\inf") else None


def _is_label(run: str) -> bool:
    return run in GREEK or bool(_LOOKS_LIKE_A_LABEL.match(run))


def lex(source: Source, kind: type[Lexer] = Lexer) -> tuple[list[Item], list[Item]]:
    """The items, and the remarks among them."""
    if len(source.text) > MAX_LENGTH:
        raise source.error(MAX_LENGTH, f"a formula may have at most {MAX_LENGTH:,} characters")
    lexer = kind(source)
    lexer.scan(0, len(lexer.text))
    return nest(lexer.items), lexer.remarks
