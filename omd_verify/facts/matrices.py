"""Norms of matrices."""

from .entries import Entry

ENTRIES: list[Entry] = []
