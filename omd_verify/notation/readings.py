"""A problem as a claim about reals, where a norm is only a name, and as one about vectors."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..errors import InputError
from ..kernel.claim import Claim
from ..kernel.terms import Term
from .meaning.claims import read_problem, texts_of
from .meaning.non_numbers import as_numbers, matrices_in, misread, vectors_in
from .syntax.clauses import formula_items, statement_parts
from .syntax.properties import is_about_vectors
from .syntax.statements import links_of, stated

_MAY_HAVE_MATRICES = re.compile(r"\^\{?T|(?<![A-Za-z])I(?![a-z])")


class Readings(NamedTuple):
    """There is at least one. Of the typed ones, each implies the next."""

    scalar: Claim | None
    typed: Sequence[Claim] = ()
    why_not_typed: str = ""
    in_the_logic: Callable[[], Sequence[Claim]] = tuple  # for sums that the scalar one leaves open

    def doubting(self, more: Callable[[Claim], Iterable[str]]) -> "Readings":
        def doubted(claim: Claim) -> Claim:
            return replace(claim, doubts=(*claim.doubts, *more(claim)))

        scalar = self.scalar and doubted(self.scalar)
        return self._replace(scalar=scalar, typed=tuple(map(doubted, self.typed)))


def as_written(typed: Sequence[Claim]) -> Claim:
    """The last of them that rests on no guess."""
    return next((claim for claim in typed[::-1] if not claim.guesses), typed[-1])


def withheld(claim: Claim, by_example: bool) -> Sequence[str]:
    """Why an example, or else a derivation, of this reading settles nothing for its author."""
    return claim.doubts if by_example else claim.guesses


def read_both(
    statement: str, given: Sequence[str], constants: Callable[[], Mapping[str, Term]]
) -> Readings:
    scalar, refusal, unsure = None, None, list[Term]()
    try:
        scalar = read_problem(statement, given)
        has_namesakes = any(x.value.endswith("_seq") for x in scalar.variables)
        if any(map(_MAY_HAVE_MATRICES.search, [statement, *given])) and not scalar.uninterpreted:
            unsure = _no_numbers(scalar, statement, given)
        if not (scalar.uninterpreted or scalar.doubts or has_namesakes or unsure):
            return Readings(scalar, in_the_logic=partial(_again, [statement, *given], constants))
    except InputError as error:
        refusal = error
    texts = texts_of([statement, *given])
    from .meaning.subjects import read_typed
    from .meaning.vectors.sketches import NoVectors

    try:
        typed = read_typed(texts, constants())
    except InputError as error:
        is_apt = not isinstance(error, NoVectors)
        if scalar is None:
            raise (error if is_apt and is_about_vectors(texts) else refusal or error) from None
        for x in _no_numbers(scalar, statement, given):
            is_apt &= x.value[0].islower() or is_about_vectors(texts)
            raise error if is_apt else _unknown_sort(x.value) from None
        return Readings(scalar, (), getattr(error, "reason", str(error)) * is_apt)
    for x in (x for x in unsure if x.value[0].isupper() and x in typed[-1].variables):
        raise _unknown_sort(x.value)
    return Readings(scalar and as_numbers(scalar, typed[-1]), typed)


def _unknown_sort(name: str) -> InputError:
    sort = "matrix" if name[0].isupper() else "vector"
    fix = f"Add the condition `{name} is a {sort}` or `{name} is a number`"
    return InputError(f"cannot tell what {name} is. {fix}")


def _no_numbers(scalar: Claim, statement: str, conditions: Sequence[str]) -> list[Term]:
    """Its variables that some use shows to be vectors or matrices."""
    texts = texts_of([statement, *conditions])
    claims, own = statement_parts(formula_items(texts[0], []))
    given = stated(own, in_statement=True) + stated(formula_items(x, []) for x in texts[1:])
    trees = [*(link for claim in claims for link in links_of(claim)), *(x.node for x in given)]
    return misread(scalar, {*vectors_in(trees), *matrices_in(trees)})


def _again(texts: list[str], constants: Callable[[], Mapping[str, Term]]) -> Sequence[Claim]:
    from .meaning.subjects import read_typed

    try:
        return read_typed(texts_of(texts), constants())
    except InputError:
        return ()
