"""The two kinds of trusted text."""

from dataclasses import dataclass
from functools import cached_property

from ..kernel.terms import Term


@dataclass
class Entry:
    name: str
    text: str

    @cached_property
    def term(self) -> Term:
        from . import theory

        known = theory()
        return known.facts.get(self.name) or known.definitions[known.constants[self.name]]


@dataclass
class Definition(Entry):
    meaning: str


@dataclass
class Fact(Entry):
    source: str
