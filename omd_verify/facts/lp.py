"""The l_p norms."""

from .entries import Entry

ENTRIES: list[Entry] = []
