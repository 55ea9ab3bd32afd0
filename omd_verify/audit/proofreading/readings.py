"""A link and some of its premises as a claim: by its skeleton, or in full as a marked one is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import filterfalse
from string import ascii_lowercase
from typing import Literal, NamedTuple

from ...errors import InputError
from ...facts import constants
from ...kernel.binders import abstract, apply, close
from ...kernel.claim import Claim
from ...kernel.errors import Rejected
from ...kernel.logic.normal import normal
from ...kernel.numeric.indices import entries_at, literal
from ...kernel.terms import ONE, REAL, TRUE, ZERO, Term, make, needs, subterms, var
from ...notation.meaning.displays import letters_in
from ...notation.meaning.skeleton.claims import Prepared, Setting, Skeletons, Stated
from ...notation.meaning.subjects import read_typed
from ...notation.meaning.vectors.building import between, for_all
from ...notation.names import HOLE, stem
from ...notation.readings import as_written
from ...notation.syntax.source import FormulaError, sources
from .properties import convex_in, implied, projections_in
from .spelling import respelt
from .steps import Premise, Step

_MOST_PREMISES = 24
INDICES = frozenset("ijkmnst")
_BARS = r"(?:\\\||Vert|‖|\|\|)"
_ANOTHER_NORM = re.compile(
    rf"\bnorm(?:ed)?\b|Banach|{_BARS}\s*\\cdot\s*\S*{_BARS}\s*=|"
    rf"{_BARS}\s*(?:\^\{{?\w\}}?)?_\{{?\s*(?:\*|\\star|\\ast)"
)
_EUCLIDEAN = re.compile(r"Euclidean|(?:\\ell|l)_?\{?2\}?[\s-]+norm")
_OF_MATRICES = re.compile(r"matri[xc]|\\times\s*\w\s*\}|\\succ|\\prec|symmetric|definite")
_A_SIZE = re.compile(r"[^=<>]*\\in\s*\\\w+\s*\{?R\}?\^\{[^{}]*\}\s*")
_OF_VECTORS = re.compile(
    r"\\in\s*(?:\\\w+\s*\{?[RS]\}?|\\\{.*\\\}|\[.*\])(?:_\S+)?"
    r"\^(?:\w|\{\w[-+\w ]*\})\s*$|\bvectors?$"
)
_OF_OTHERS = re.compile(
    r"\\in\s*\\mathbb\s*\{?(?:[CFH]\b|Z\}?[_/])|\bcomplex\b|\\subset|\b(?:is|are) (?:a )?sets?$"
)
_A_SORT = re.compile(
    r"(?:\\in|\\to|\\rightarrow)\s*\\(?!math(?:cal|scr|frak))\w+\s*\{?[RZE]\}?"
    r"(?:\^(?:\w|\{(?!\\[lg]e)[^-+{}<>*]*\}))?\s*$|(?:vector|matrix|random)$"
)
_BY_CHANCE = re.compile(
    r"describes (\S+) in words:.*(?:(?:stopping|hitting|first) time|noise|drawn)"
)
_AN_ERROR = re.compile(r"\s*e\^\{?\(?[kn]\b[^=<>]*=")
_BOUND = re.compile(r"\\(?:sum|prod|max|min|sup|inf)(?:\\limits)?_\{?\s*\\?([A-Za-z]+)")
_DIFFERENTIAL = re.compile(r"d\}?\s*\\?([A-Za-z]+)")
_STOPPED = re.compile(r"E.*\\sum_\S+\^\{?\\tau")
_WEAKER_READING = re.compile(r"`([^`]+ is a function|superscripts of [^`]+ are indices)`")
_OF_CHANCE = re.compile(r"\brandom\b|\bevents?\b|^[^=<>(\[{]*(?:\{[^{}]*\}[^=<>(\[{]*)*\\sim\b")


# A coarse skeleton has no vectors: a norm is an atom. A termwise one is peeled of its sums too.
Way = Literal["coarse", "skeleton", "peeled", "termwise", "full"]


class Reading(NamedTuple):
    claim: Claim
    premises: tuple[Premise, ...]  # those that it could read
    way: Way


class Reader:
    """Leaving a premise out weakens a claim, but for one that says what a symbol may be."""

    def __init__(self, step: Step) -> None:
        self.premises, texts = bearing(step), [step.text, *(x.text for x in step.premises)]
        matrices = [x for x in texts[1:] if _OF_MATRICES.search(x)]
        kinds = _OF_VECTORS, _OF_OTHERS, _OF_CHANCE
        vectors, others, random = ([*filter(x.search, texts[1:])] for x in kinds)
        random += (f"{x[1]} random" for x in map(_BY_CHANCE.search, step.gaps) if x)
        is_any_norm = any(_ANOTHER_NORM.search(x) and not _EUCLIDEAN.search(x) for x in texts)
        heads = (y for x in vectors if x not in matrices for y in _declared(x))
        setting = Setting(
            not is_any_norm, _stems(matrices), frozenset(heads), _stems(others), _stems(random)
        )
        link = respelt(step.text)
        self.is_euclidean = not is_any_norm
        self.named = projections_in([*texts, *step.gaps]), convex_in(texts)
        self.has_errors = any(map(_AN_ERROR.match, texts[1:]))
        self.met = _met(step.premises)
        self.stated = cache(self._stated)
        written = (Stated(respelt(x.text), x.general) for x in step.premises)
        said = (y for x in self.premises for y in self.stated(x) if y.is_implied)
        self.skeletons = Skeletons(link, [*written, *said], setting)
        acting = sorted(self.skeletons.matrices_in(link) - setting.matrices)
        # Only the sort is always given. What else they say counts if they are chosen.
        self.sorts = [x if _A_SIZE.fullmatch(x) else f"{_subject(x)} is a matrix" for x in matrices]
        self.sorts += (f"{_as_latex(x)} is a matrix" for x in acting)
        self.sorts += (f"{_subject(x)} {_kind_of_chance(x)}" for x in random)
        self.sorts += [r"\tau random"] * bool(_STOPPED.search(link))
        self.sorts += [r"\|\cdot\| any norm"] * is_any_norm

    def _stated(self, premise: Premise) -> list[Stated]:
        """As it is written if the link has its conditions, and wherever else they hold."""
        text, general = respelt(premise.text), premise.general
        own = general.difference(*map(letters_of, premise.provided))
        found = [Stated(text, own)] * self._is_met(premise)
        if premise.provided and (own != general or not found):
            found.append(Stated(text, general, tuple(map(respelt, premise.provided))))
        return [
            *found,
            *(y for x in found for y in implied(x, self.is_euclidean, *self.named)),
        ]

    def _is_met(self, premise: Premise) -> bool:
        return self.met.issuperset(map(_squeezed, premise.provided))

    def read(self, link: str, premises: Sequence[Premise], way: Way) -> Reading:
        """Raises InputError if the link itself cannot be read in this way."""
        if self.has_errors and "e^" in link:
            raise InputError("e may be a sequence here")
        if way == "full":
            claim, premises = self._in_full(link, premises)
            if not claim.declared and any(x.op == "const" for x in subterms(claim.goal)):
                raise InputError("it has no symbol to try")
        else:
            prepared = self.prepared(link, premises, way)
            claim = prepared.claim(constants(), way == "coarse")
            premises = [premises[place] for place in prepared.places]
        return Reading(_where_defined(claim), tuple(premises), way)

    def prepared(self, link: str, premises: Sequence[Premise], way: Way) -> Prepared:
        stated = tuple(tuple(self.stated(x)) for x in premises)
        return self.skeletons.prepared(respelt(link), stated, way.replace("coarse", "skeleton"))

    def _in_full(self, link: str, premises: Sequence[Premise]) -> tuple[Claim, list[Premise]]:
        """A premise that the reader points at is left out."""
        own = {*map(stem, letters_of(link))}
        if odd := self.skeletons.setting.others & own & {*ascii_lowercase}:
            raise InputError(f"{min(odd)} is no real number, vector or matrix")
        if re.search(r"e\^\{\s*-?\s*i\s*[\\A-Za-z]", link):
            raise InputError("i may be the imaginary unit")
        if projections_in([link]) and not self.named[0]:
            raise InputError("its projection may not be Euclidean")
        bound = [*_BOUND.findall(link), *(_DIFFERENTIAL.findall(link) if "int" in link else ())]
        if hidden := self.skeletons.context.hidden_in(own).intersection(bound):
            raise InputError(f"a symbol depends on {min(hidden)} by its definition alone")
        if "int" in link and "x" in bound and re.search(r"\b[uvw]\b(?!\(|\\left)", link):
            raise InputError("a letter under its integral may be a function")
        if any(re.search(rf"\b{x}(?:\\left)?\(", link) for x in {*_BOUND.findall(link)} - INDICES):
            raise InputError("a function is bound")
        usable = (x for x in premises if self._is_met(x) and not self._is_another_slope(x))
        kept = {self._quantified(x): x for x in usable}
        named = letters_of(link).union(*(letters_of(x.text) for x in premises))
        settled = [f"{x} is fixed" for x in sorted(INDICES & named)]
        while True:
            named = letters_of(link).union(*(letters_of(x.text) for x in kept.values()))
            sorts = [x for x in self.sorts if _stems([x]) & {*map(stem, named)} or "norm" in x]
            texts = [respelt(link), *dict.fromkeys([*kept, *map(respelt, sorts), *settled])]
            try:
                readings = read_typed(sources(texts, from_tex=True), constants())
                return as_written(readings), [*kept.values()]
            except Rejected as error:
                raise InputError("its terms are not of the sorts that they need") from error
            except FormulaError as error:
                weaker = _WEAKER_READING.search(error.reason)
                if weaker and weaker[1] not in settled:
                    settled.append(weaker[1])
                elif not kept.pop(_like(error.text, [*kept]), None):
                    raise

    def _is_another_slope(self, premise: Premise) -> bool:
        """A subgradient of a function that is not said to be convex."""
        found = re.search(r"\\in\s*\\partial\s*([^(]+?)(?:\\left)?\(", premise.text)
        return found is not None and re.sub(r"[\s{}]", "", found[1]) not in self.named[1]

    def _quantified(self, premise: Premise) -> str:
        known = self.skeletons.known(own := self.stated(premise)[0])
        free = ({y.value for y in x.general} for x in known)
        general = own.general.intersection(letters_of(premise.text), *free)
        names = ", ".join(map(_as_latex, sorted(general)))
        return respelt(premise.text) + (rf" \quad \forall {names}" if general else "")


def _as_latex(letter: str) -> str:
    return letter if len(letter) == 1 else f"\\{letter}"


def bearing(step: Step) -> list[Premise]:
    """Those that share a letter with the link, or with what is cited, which comes first."""
    premises = [replace(x, provided=(*filterfalse(_is_idle, x.provided),)) for x in step.premises]
    stated = _met(premises)
    usable = [
        x
        for x in sorted(premises, key=lambda x: not x.is_cited)
        if all(_squeezed(y) in stated or _is_checked(y) for y in x.provided)
    ]
    named = letters_of(step.text).union(*(letters_of(x.text) for x in usable if x.is_cited))
    for one in (x for x in usable if x.kind != "line" and letters_of(x.text) & named - INDICES):
        named |= letters_of(one.text)
    found = (x for x in usable if letters_of(x.text) & named - INDICES or _is_a_range(x))
    return [*dict.fromkeys(found)][:_MOST_PREMISES]


def _subject(declaration: str) -> str:
    verbs = r"\\in\b|\\sim\b|\\su|\\prec|[(=:]|\\colon|\b(?:is|are|random|event)\b"
    return re.split(verbs, declaration)[0].strip()


def _kind_of_chance(declaration: str) -> str:
    return next((x for x in ("event", "random vector") if x in declaration), "random")


def _declared(declaration: str) -> Iterator[str]:
    """The heads of the A and B_t of `A, B_t \\in R^{d \\times d}`, or of `A(x) is a matrix`."""
    for part in re.sub(r"([_^])(?:\{[^{}]*\}|\\[a-z]+|\w)", r"\1", _subject(declaration)).split(
        ","
    ):
        if len(own := letters_of(re.sub("[_^]", "", part) or "0")) == 1:
            yield min(own) + f"_{HOLE}" * ("_" in part)


def _stems(declarations: Sequence[str]) -> frozenset[str]:
    return frozenset(stem(y) for x in declarations for y in _declared(x))


def is_a_sort(text: str) -> bool:
    """Whether it only says that a symbol is a number, a vector, a matrix or a function."""
    return bool(_A_SORT.search(text))


def _is_idle(condition: str) -> bool:
    """That a number is an integer says something of it, unless it is an index."""
    is_integral = re.search(r"Z\}?(?:\^\S+)?\s*$", condition)
    return is_a_sort(condition) and (not is_integral or letters_of(condition) <= INDICES)


def _met(premises: Sequence[Premise]) -> set[str]:
    """What is drawn from a family is one of it."""
    found = {_squeezed(x.text) for x in premises if not x.provided}
    return found | {x.replace(r"\sim", r"\in") for x in found}


def _is_checked(condition: str) -> bool:
    """Whether it may be seen to hold at an instance."""
    return bool(re.search(r"[<>]|\\(?:[lg]eq?(?:slant)?|in)(?![a-z])", condition)) and (
        "forall" not in condition
    )


def _is_a_range(premise: Premise) -> bool:
    return letters_of(premise.text) <= INDICES


def _squeezed(text: str) -> str:
    return re.sub(r"[\s{}$]|(?<=\\[lg]e)q", "", text)


@lru_cache(4096)
def letters_of(text: str) -> frozenset[str]:
    try:
        return frozenset(letters_in(respelt(text)))
    except InputError:
        return frozenset(re.findall(r"(?<![\\A-Za-z])[A-Za-z](?![A-Za-z])", text))


def _like(text: str, others: Sequence[str]) -> str:
    """The reader respells some signs in place, and blanks out the declarations."""

    def likeness(other: str) -> int:
        return sum(a == b for a, b in zip(text, other, strict=True))

    return max((x for x in others if len(x) == len(text)), key=likeness, default="")


def _where_defined(claim: Claim) -> Claim:
    """An author does not divide by 0. Whether they might is not what a link claims."""
    found = (x for part in (claim.goal, *claim.given) for x in _needs(part, bool(claim.declared)))
    more = [x for x in dict.fromkeys(found) if x not in claim.given]
    told = ("its terms are taken to be defined",) * bool(more)
    return replace(claim.assuming(*more), conventions=(*claim.conventions, *told))


def _needs(whole: Term, is_typed: bool) -> Iterator[Term]:
    """What an entry of a sequence needs under a sum, each entry is taken to have."""
    t = var("t#")
    for term in subterms(whole):
        wanted = needs(term)
        if term.op == "pow" and (term.args[1].op == "div" or (literal(term.args[1]) or 0) < 0):
            wanted = [make("ge" if term.args[1].op == "div" else "ne", term.args[0], ZERO)]
        for need in (x for x in wanted if x.variables and x.loose in ((), (REAL,))):
            each = apply(close("t", REAL, need), t) if need.loose else need
            if each is need and normal(need) is not TRUE:
                yield need
            elif entries_at(each, t) and not any(x.op in ("sum", "dot") for x in subterms(each)):
                always = make("forall", abstract(t, each, "t"))
                yield for_all(t, between(t, ONE), each) if is_typed else always
