"""Terms and problems as text, LaTeX and Typst."""

from ...kernel.problem import Problem
from ...kernel.terms import Term
from .statements import Statements
from .styles import LATEX, TEXT, TYPST, Style


def to_text(item: Term | Problem, *, multiline: bool = False) -> str:
    """With `multiline`: the variables, then one hypothesis a line, then the conclusion."""
    return _print(item, TEXT, multiline)


def to_latex(item: Term | Problem, *, multiline: bool = False) -> str:
    """The inside of a formula, without dollar signs, in the subset that GitHub renders."""
    return _print(item, LATEX, multiline)


def to_typst(item: Term | Problem, *, multiline: bool = False) -> str:
    """The inside of a formula, without dollar signs."""
    return _print(item, TYPST, multiline)


def condition_text(condition: Term) -> str:
    return Statements(TEXT, scalar=True).condition(condition)


def _print(item: Term | Problem, style: Style, multiline: bool) -> str:
    layout = Statements.suited_to(item, style)
    return layout.lines(item) if multiline else layout.line(item)
