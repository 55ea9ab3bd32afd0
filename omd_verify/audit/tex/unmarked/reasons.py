"""Which link of a chain each reason is for, as in `where the second inequality is by (3)`."""

import re

from .cutting import Link
from .words import phrases

_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "penultimate": -2}
_A_PLACE = phrases(
    rf"""\b({"|".join(_PLACES)}|last|final)\b( two)?
    (?![ -](?:\w+ )?(?:term|sum|part|factor|order|moment|deriv|condition|claim|round|iter))"""
)
_A_TAG = re.compile(r"\((?:[a-h]|[ivx]+|\*+)\)")
_CLAUSE = re.compile(r"(?<=[,;.]) (?![^$]*\$(?:[^$]*\$[^$]*\$)*[^$]*$)| (?=and (?:the|in|\())")


def reasons_of(links: list[Link], prose: str, cited: list[str]) -> list[list[str]]:
    """For each link, the words that are about it, and then the labels that they cite."""
    found = [[""] for _ in links]
    labels, meant = iter(cited), list[int]()
    is_cut_short = False  # as the first clause of `the second and the third follow`
    for clause in _CLAUSE.split(prose):
        named = _named(clause, links)
        meant = [*named, *meant * is_cut_short] if named else meant
        is_cut_short = len(clause.split()) < 5
        own = [next(labels, "") for _ in range(clause.count("(ref)"))]
        for at in dict.fromkeys(meant or range(len(links))):
            found[at] = [f"{found[at][0]} {clause}".strip(), *found[at][1:], *own]
    rest = list(labels)  # such as `the previous lemma`
    return [[*x, *rest] for x in found]


def _named(clause: str, links: list[Link]) -> list[int]:
    """`The second inequality` may be counted among all links, or among the inequalities."""
    everything, tags = range(len(links)), _A_TAG.findall(re.sub(r"\$.*?\$", "", clause))
    kind = re.search(r"(in)?equalit", clause)
    alike = [x for x in everything if not kind or (links[x].relation.text != "=") == bool(kind[1])]
    found = [x for x in everything if any(note.text in tags for note in links[x].notes)]
    for word, is_a_pair in _A_PLACE.findall(clause):
        place = _PLACES.get(word.lower(), -1)
        for at in {place, place + bool(is_a_pair) * (1 if place >= 0 else -1)}:
            counted = (some[at] for some in (alike, everything) if -len(some) <= at < len(some))
            found += [x for x in counted if x in alike]
    return found
