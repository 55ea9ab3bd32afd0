"""Runs of mirror descent."""

from .entries import Entry

ENTRIES: list[Entry] = []
