"""What the comments above a display say, and what holds for the rest of a section."""

import re
from dataclasses import dataclass, field

from ...notation.reading.displays import check_condition, defined_name
from ...notation.reading.source import FormulaError
from .directives import Directive
from .formulas import Formula
from .macros import Macros
from .tokens import Mistake, Token

_EXPECTED = ("refuted", "undecided", "ill-posed", "proved")
_LINKS = r"(?:\s*(?:on |at |in )?(?:links? )?(?P<links>\d{1,6}(?:\s*,\s*\d{1,6})*))?"
_EXPECT = re.compile(rf"(?P<what>{'|'.join(_EXPECTED)}|refutation|false){_LINKS}\s*")
_SKIP = re.compile(rf"{_LINKS}\s*[:,]?\s*(?P<what>\S.*)")
_SECONDS = re.compile(r"(\d{1,5}(?:\.\d+)?)\s*s?\s*")


@dataclass
class Choice:
    """What one comment says of some links of a chain, or of the whole display if none are named."""

    what: str
    links: list[int]
    comment: Token


@dataclass
class Mark:
    comment: Token
    given: list[Formula] = field(default_factory=list)
    expected: list[Choice] = field(default_factory=list)
    skipped: list[Choice] = field(default_factory=list)
    timeout: float | None = None
    broken: bool = False  # one of its comments has a mistake

    def add(self, directive: Directive, macros: Macros) -> None:
        word, rest = directive.word, directive.rest
        if word in ("given", "check") and rest.text.strip():
            if word == "check":
                raise Mistake("`check` stands alone: state conditions with `given`", rest)
            self.given.append(_condition(rest, macros))
        elif word == "expect":
            verdicts = ", ".join(_EXPECTED)
            self.expected.append(
                _choice(_EXPECT, directive, f"one of {verdicts}, as in `expect refuted 2`")
            )
        elif word == "skip":
            self.skipped.append(_choice(_SKIP, directive, "a reason, as in `skip 2: by convexity`"))
        elif word == "timeout":
            found = _SECONDS.fullmatch(rest.text)
            if not found or float(found[1]) == 0:
                raise Mistake("expected a number of seconds, as in `timeout 30`", rest)
            self.timeout = float(found[1])


def _choice(pattern: re.Pattern[str], directive: Directive, expected: str) -> Choice:
    found = pattern.fullmatch(directive.rest.text.strip())
    if not found or found["what"].strip(" ,:").replace(",", "").isdigit():
        raise Mistake(f"expected {expected}", directive.rest)
    links = [int(number) for number in found["links"].split(",")] if found["links"] else []
    refuted = directive.word == "expect" and found["what"] not in _EXPECTED
    return Choice("refuted" if refuted else found["what"], links, directive.comment)


def _condition(rest: Token, macros: Macros) -> Formula:
    formula = Formula.in_comment(rest, macros)
    try:
        check_condition(formula.text)
    except FormulaError as error:
        raise formula.mistake(error) from None
    return formula


@dataclass
class _Section:
    level: int
    conditions: dict[str, Formula]
    definitions: dict[str, Formula]


class Setting:
    """The conditions and definitions in force. They last to the end of their section."""

    def __init__(self) -> None:
        self.sections = [_Section(-1, {}, {})]

    @property
    def conditions(self) -> dict[str, Formula]:
        return self.sections[-1].conditions

    @property
    def definitions(self) -> dict[str, Formula]:
        return self.sections[-1].definitions

    def begin_section(self, level: int) -> None:
        while self.sections[-1].level >= level:
            self.sections.pop()
        self.sections.append(_Section(level, dict(self.conditions), dict(self.definitions)))

    def add(self, directive: Directive, macros: Macros) -> None:
        if directive.word == "assume":
            formula = _condition(directive.rest, macros)
            self.conditions[formula.text] = formula
        elif directive.word == "let":
            formula = Formula.in_comment(directive.rest, macros)
            try:
                self.definitions[defined_name(formula.text)] = formula
            except FormulaError as error:
                raise formula.mistake(error) from None
        elif directive.rest.text.strip():
            raise Mistake("`reset` stands alone: remove the rest", directive.rest)
        else:
            level = self.sections.pop().level
            self.sections = self.sections or [_Section(-2, {}, {})]
            self.begin_section(level)
