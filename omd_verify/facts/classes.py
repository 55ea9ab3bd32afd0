"""Classes of real functions, evaluated along sign trees."""

from .entries import Entry

ENTRIES: list[Entry] = []
