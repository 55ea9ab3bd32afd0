"""The author's macros. They are only ever replaced by their text: nothing is run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .stream import Stream, written
from .tokens import Mistake, Token

MAX_EXPANSION = 100_000  # tokens that macros may yield in one display

_NEW = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DEF = (r"\def", r"\gdef", r"\edef", r"\xdef")
_DOCUMENT = tuple(rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare"))
DEFINING = (*_NEW, *_DEF, *_DOCUMENT, r"\let", r"\DeclareMathOperator", r"\DeclarePairedDelimiter")
_SIZES = re.compile(r"\\[bB]igg?")


class Macro(NamedTuple):
    body: list[Token]
    arguments: int = 0
    default: list[Token] | None = None  # of an optional first argument
    sized: bool = False  # it may take a star or a size, as a paired delimiter does
    trouble: str = ""  # why it cannot be expanded


class Macros:
    def __init__(self) -> None:
        self.known: dict[str, Macro] = {}
        self.undo: list[dict[str, Macro | None]] = []  # for each open group

    def open_group(self) -> None:
        self.undo.append({})

    def close_group(self) -> None:
        for name, macro in (self.undo.pop() if self.undo else {}).items():
            if macro is None:
                self.known.pop(name, None)
            else:
                self.known[name] = macro

    def define(self, command: Token, stream: Stream, conditional: bool) -> None:
        """Read the definition that `command` begins."""
        stream.accept("*")
        name = written(stream.argument(command))
        macro = self._macro(command, stream)
        earlier = self.known.get(name)
        if earlier and command.text.lower().startswith(r"\provide"):
            return
        if conditional and earlier and written(earlier.body) != written(macro.body):
            macro = macro._replace(trouble="has several definitions, chosen by an \\if")
        if self.undo and command.text not in (r"\gdef", r"\xdef"):
            self.undo[-1].setdefault(name, earlier)
        self.known[name] = macro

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
        first = stream.argument(command)

        def made(kind: str, text: str) -> Token:
            return command._replace(kind=kind, text=text)

        if command.text == r"\DeclarePairedDelimiter":
            opening = [made("frozen", r"\left"), *first, made("#", "#"), made("text", "1")]
            closing = [made("frozen", r"\right"), *stream.argument(command)]
            return Macro(opening + closing, 1, sized=True)
        word = re.sub(r"\\[,;!]|\s", "", written(first))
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
        tokens = []
        for token in _filled(_at(use, macro.body), values):
            tokens.append(token)
            if len(tokens) > MAX_EXPANSION:
                break
        stream.put_back(tokens)
        return 1 + sum(1 + len(token.text) // 4 for token in tokens)

    def expand(self, tokens: list[Token]) -> list[Token]:
        stream, result, spent = Stream(tokens), [], 0
        while token := stream.take():
            if token.kind != "command" or token.text not in self.known:
                result.append(token)
            elif (spent := spent + self.replace(token, stream)) > MAX_EXPANSION:
                raise Mistake("this macro expands without end, or too far: write it out", token)
        return result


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
