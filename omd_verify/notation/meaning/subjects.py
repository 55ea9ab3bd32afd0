"""The reader of typed claims: that of vectors, extended by each subject that a claim may be about.

The package of a subject has a subclass, under the same name, of each stage that it adds to.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any

from ...kernel.claim import Claim
from ...kernel.terms import Term
from ..syntax.clauses import formula_items, is_link, is_relation, statement_parts
from ..syntax.conditions import conditions as condition_trees
from ..syntax.items import Item, Items
from ..syntax.properties import take_properties
from ..syntax.source import Source
from ..syntax.statements import defines, links_of
from ..syntax.tree import Node
from ..syntax.words import subjects_of
from ..syntax.words.chance import QUALIFIED
from .vectors.conditions import Condition, read_condition, respelt
from .vectors.problem import Assembly
from .vectors.sketches import Sketches


@cache
def readers(subjects: tuple[str, ...]) -> tuple[type[Sketches], type[Assembly]]:
    packages = [import_module(f"{__package__}.{name}") for name in subjects]

    def extended(stage: type) -> Any:
        """With the stages that it names as `..._type` extended too."""
        own = [getattr(x, stage.__name__) for x in packages if hasattr(x, stage.__name__)]
        parts = {name: extended(x) for name, x in vars(stage).items() if name.endswith("_type")}
        return type(stage.__name__, (*own, stage), parts)

    return extended(Sketches), extended(Assembly)


def claims_of(
    read: Sketches, assembly_type: type[Assembly], constants: Mapping[str, Term], *nearby: bool
) -> list[Claim]:
    """Each implies the next. Only the last can be refuted, and one with guesses is not derived."""
    generous = assembly_type(read, constants).claims(*nearby)
    if not (guesses := tuple(read.guesses.met)):
        return generous
    read.guesses.are_made = False
    plain, last = assembly_type(read, constants).claims(*nearby), generous[-1]
    doubts = [f"it may be meant that {words}: if so, say it" for words in guesses]
    told = (*last.conventions, *(f"it is assumed that {words}" for words in guesses))
    return [
        *(replace(x, doubts=(*doubts, *x.doubts)) for x in plain),
        replace(last, guesses=guesses, conventions=told),
    ]


def read_typed(texts: Sequence[Source], constants: Mapping[str, Term]) -> list[Claim]:
    """Where no norm is declared, the claim for any norm comes before the Euclidean one."""
    remarks: list[Item] = []
    first, *others = respelt([_as_a_formula(texts[0]), *texts[1:]])
    claims, own = statement_parts(formula_items(first, remarks))
    links = [link for claim in claims for link in _claimed(claim)]
    given = [_own_condition(items) for items in own]
    given += [Condition([link]) for link in links if defines(link)]
    claimed = [link for link in links if not defines(link)]
    if not claimed:
        raise links[0].first.unsupported("a definition is not a claim: state it as a condition")
    sketches_type, assembly_type = readers(subjects_of(texts))
    found = claims_of(sketches_type(claimed, given, others, remarks), assembly_type, constants)
    is_primed = any("'" in x.text for x in (first, *others)) > any("'" in x.text for x in texts)
    renamed = ["x' stands for x^+, and x'_t for x_{t+1/2}"] * is_primed
    notes = tuple(x.written() for x in remarks)
    return [replace(x, remarks=notes, conventions=(*x.conventions, *renamed)) for x in found]


def _as_a_formula(statement: Source) -> Source:
    """`X < 1 with probability at least p` is `Pr(X < 1) >= p`, as it is in a condition."""
    said, rest = take_properties(statement) if QUALIFIED.search(statement.text) else ([], None)
    return rest if rest and not said else statement


def _claimed(claim: Items) -> list[Node]:
    is_membership = [item.text for item in claim if is_relation(item)] == ["in"]
    return condition_trees(claim) if is_membership else links_of(claim)


def _own_condition(items: Items) -> Condition:
    """A `for all` at the end of a premise binds in it. One after the claim is the claim's."""
    binds = any(is_link(item, "for") for item in items[1:])
    if binds and items[0].kind != "link":
        return read_condition(items)
    return Condition(condition_trees(items))
