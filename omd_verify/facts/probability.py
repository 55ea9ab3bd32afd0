"""Finitely supported laws and martingale differences."""

from .entries import Entry

ENTRIES: list[Entry] = []
