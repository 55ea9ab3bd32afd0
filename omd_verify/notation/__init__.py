"""Plain text and LaTeX in; text, LaTeX and Typst out."""

from .domains import describe_domains, is_uninterpreted, stray_variables, uninterpreted
from .reading.reader import read_problem, read_term
from .writing.printing import to_latex, to_text, to_typst

__all__ = [
    "describe_domains",
    "is_uninterpreted",
    "read_problem",
    "read_term",
    "stray_variables",
    "to_latex",
    "to_text",
    "to_typst",
    "uninterpreted",
]
