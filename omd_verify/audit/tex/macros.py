"""The author's macros. They are only ever replaced by their text: nothing is run."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from ...notation.syntax.symbols import is_standard
from .stream import Stream, written
from .tokens import Mistake, Token

MAX_EXPANSION = 100_000  # tokens that macros may yield in one display

_NEW = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DEF = (r"\def", r"\gdef", r"\edef", r"\xdef")
_DOCUMENT = tuple(rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare"))
_PAIRED = (r"\DeclarePairedDelimiter", r"\DeclarePairedDelimiterX")
DEFINING = (*_NEW, *_DEF, *_DOCUMENT, r"\let", r"\DeclareMathOperator", *_PAIRED)
_FONT = re.compile(r"\\(?:text|math)(?:up|rm|normal|sf|it|tt)?\b|\\rm\b|\\[,;!]|[\s{}]")
_UNDEFINED = (r"\relax", r"\undefined", r"\@undefined")
_UNFOLLOWED = "may have been redefined in a way that we cannot follow"
_SIZES = re.compile(r"\\[bB]igg?")


class Macro(NamedTuple):
    body: list[Token]
    arguments: int = 0
    default: list[Token] | None = None  # of an optional first argument
    sized: bool = False  # it may take a star or a size, as a paired delimiter does
    trouble: str = ""  # why it cannot be expanded
    conditional: bool = False  # TeX may not have defined it

    @property
    def ignored(self) -> list[int]:
        """The places of the arguments that its body does not use."""
        used = {after.text[0] for sign, after in pairwise(self.body) if sign.kind == "#"}
        return [place for place in range(self.arguments) if str(place + 1) not in used]


class Macros:
    def __init__(self) -> None:
        self.known: dict[str, Macro] = {}
        self.undo: list[dict[str, Macro | None]] = []  # for each open group
        self.dropped: list[Token] = []  # arguments that a macro has thrown away
        self.unstable: set[str] = set()  # redefined by code that runs at times that we do not know

    def open_group(self) -> None:
        self.undo.append({})

    def close_group(self) -> None:
        for name, macro in (self.undo.pop() if self.undo else {}).items():
            if macro is None:
                self.known.pop(name, None)
            else:
                self.known[name] = macro

    def define(self, command: Token, stream: Stream, conditional: bool, global_: bool) -> None:
        """Read the definition that `command` begins. TeX may not reach a `conditional` one."""
        stream.accept("*")
        name = _name(command, stream)
        macro, earlier = self._macro(command, stream), self.known.get(name)
        taken = earlier and written(earlier.body) not in _UNDEFINED
        if command.text.lower().startswith(r"\provide") and (taken or is_standard(name)):
            if not (earlier and earlier.conditional):
                return
            conditional = True
        if taken and command.text in (r"\newcommand", r"\NewDocumentCommand"):
            conditional = True  # LaTeX would refuse, so we have missed something
        self.assign(name, macro, conditional, global_ or command.text in (r"\gdef", r"\xdef"))

    def assign(self, name: str, macro: Macro, conditional: bool, global_: bool = False) -> None:
        earlier = self.known.get(name)
        differs = earlier and (earlier.trouble or written(earlier.body) != written(macro.body))
        if conditional and (differs or (not earlier and is_standard(name))):
            macro = macro._replace(trouble="has several definitions, chosen by an \\if or the like")
        if name in self.unstable:
            macro = macro._replace(trouble=_UNFOLLOWED)
        macro = macro._replace(conditional=conditional and (not earlier or earlier.conditional))
        for group in self.undo if global_ else ():
            group.pop(name, None)
        if self.undo and not global_:
            self.undo[-1].setdefault(name, earlier)
        self.known[name] = macro

    def distrust(self, name: str) -> None:
        """Something that we do not follow may have changed it."""
        if name in self.known:
            self.assign(name, self.known[name]._replace(trouble=_UNFOLLOWED), False, True)

    def distrust_redefined(self, tokens: list[Token], for_good: bool = False) -> None:
        """For text that is not followed, such as the code of an environment."""
        commands = [token.text for token in self.reached_by(tokens)]
        names = [name for command, name in pairwise(commands) if command in DEFINING]
        names += [flag[0] for command in commands if (flag := self.flag(command))]
        for name in names:
            self.distrust(name)
        self.unstable.update(names if for_good else ())

    def flag(self, command: str) -> tuple[str, str] | None:
        """For `\\longtrue`, the test `\\iflong` and `true`."""
        found = re.fullmatch(r"\\(.+)(true|false)", command)
        return (rf"\if{found[1]}", found[2]) if found and rf"\if{found[1]}" in self.known else None

    def reached_by(self, tokens: list[Token]) -> Iterator[Token]:
        """The commands among `tokens`, and in the macros that those lead to."""
        bodies, seen = [tokens], set()
        for body in bodies:
            for token in (token for token in body if token.kind in ("command", "frozen")):
                yield token
                if token.text in self.known and token.text not in seen:
                    seen.add(token.text)
                    bodies.append(self.known[token.text].body)

    def _macro(self, command: Token, stream: Stream) -> Macro:
        if command.text in _NEW:
            count = written(stream.optional_argument(command) or []) or "0"
            default = stream.optional_argument(command)
            known = count in list("0123456789")
            trouble = "" if known else "has an argument count that we cannot read"
            return Macro(
                stream.argument(command), int(count) if known else 0, default, False, trouble
            )
        if command.text in _DEF:
            return _plain_definition(command, stream)
        if command.text in _DOCUMENT:
            kinds = written(stream.argument(command)).replace(" ", "")
            trouble = "has kinds of argument that we cannot read" if kinds.strip("m") else ""
            return Macro(stream.argument(command), len(kinds), trouble=trouble)
        if command.text == r"\let":
            stream.accept("=")
            target = stream.argument(command)
            return self.known.get(written(target)) or Macro([_frozen(token) for token in target])
        count = written(stream.optional_argument(command) or []) if command.text in _PAIRED else ""
        first = stream.argument(command)

        def made(kind: str, text: str) -> Token:
            return command._replace(kind=kind, text=text)

        if command.text in _PAIRED:
            closing = [made("frozen", r"\right"), *stream.argument(command)]
            has_body = command.text.endswith("X")
            body = stream.argument(command) if has_body else [made("#", "#"), made("text", "1")]
            arguments = int(count) if count in list("123456789") else 1
            return Macro([made("frozen", r"\left"), *first, *body, *closing], arguments, sized=True)
        word = _FONT.sub("", written(first))
        return Macro([made("text", rf"\operatorname{{{word}}}")] if word.isalnum() else first)

    def replace(self, use: Token, stream: Stream) -> int:
        """Put the meaning of `use` in its place, and say how many tokens that is."""
        macro = self.known[use.text]
        if macro.trouble:
            raise Mistake(f"{use.text} {macro.trouble}: write it out here", use)
        if macro.sized and not stream.accept("*"):
            size = stream.optional_argument(use)
            if size is not None and not _SIZES.fullmatch(written(size)):
                raise Mistake(f"expected a size such as \\big after {use.text}", use)
        values = []
        if macro.default is not None:
            given = stream.optional_argument(use)
            values.append(_at(use, macro.default) if given is None else given)
        values += [stream.argument(use) for _ in range(macro.arguments - len(values))]
        self.dropped += [token for k in macro.ignored for token in values[k]]
        tokens = []
        for token in _filled(_at(use, macro.body), values):
            tokens.append(token)
            if len(tokens) > MAX_EXPANSION:
                break
        stream.put_back(tokens)
        return 1 + sum(1 + len(token.text) // 4 for token in tokens)

    def expand(self, tokens: list[Token], mistakes: list[Mistake] | None = None) -> list[Token]:
        """With `mistakes`, a macro that we cannot know is noted there, and left unreadable."""
        stream, result, spent = Stream(tokens), [], 0
        while token := stream.take():
            if token.text == r"\mathpalette":  # it calls the next macro with a style
                empty = token._replace(kind="{", text="{"), token._replace(kind="}", text="}")
                stream.put_back([*stream.argument(token), *empty])
            elif token.kind != "command" or token.text not in self.known:
                result.append(token)
            elif mistakes is not None and (trouble := self.known[token.text].trouble):
                result.append(token._replace(kind="frozen", text=r"\unreadable"))
                mistakes.append(Mistake(f"{token.text} {trouble}: write it out here", result[-1]))
            elif (spent := spent + self.replace(token, stream)) > MAX_EXPANSION:
                raise Mistake("this macro expands without end, or too far: write it out", token)
        return result


def _name(command: Token, stream: Stream) -> str:
    while (name := written(stream.argument(command))) == r"\expandafter":
        pass
    if name != r"\csname":
        return name
    spelt = takewhile(lambda token: token.text != r"\endcsname", iter(stream.take, None))
    return "\\" + written(spelt)


def _plain_definition(command: Token, stream: Stream) -> Macro:
    pattern = []
    while (token := stream.take()) and token.kind != "{":
        pattern.append(token)
    stream.put_back([token] if token else [])
    count = sum(part.kind == "#" for part in pattern)
    simple = written(pattern) == "".join(f"#{number + 1}" for number in range(count))
    body = stream.argument(command)
    expands_now = command.text in (r"\edef", r"\xdef") and any(t.kind == "command" for t in body)
    trouble = "" if simple and not expands_now else "is defined in a way that we cannot follow"
    return Macro(body, count, trouble=trouble)


def _frozen(token: Token) -> Token:
    return token._replace(kind="frozen") if token.kind == "command" else token


def _at(use: Token, tokens: list[Token]) -> list[Token]:
    visible = (token for token in tokens if token.kind != "comment")
    return [Token(token.kind, token.text, use.file, use.offset, True) for token in visible]


def _filled(body: list[Token], values: list[list[Token]]) -> Iterator[Token]:
    after_sign = False
    for token in body:
        if after_sign and token.text[0] in "123456789"[: len(values)]:
            yield from values[int(token.text[0]) - 1]
            yield from [token.after(1)] * (len(token.text) > 1)
        elif token.kind != "#":
            yield token
        after_sign = token.kind == "#"
