"""From a declaration of random variables or events to the sketches of what it says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from ....kernel.terms import ONE, REAL, TRUE, ZERO, Term, conjunction, const, make, num, subterms
from ...names import stem
from ...syntax.clauses import formula_items
from ...syntax.conditions import conditions
from ...syntax.items import Items, letters
from ...syntax.properties import Property
from ...syntax.tree import Node
from ...syntax.words.chance import SAID
from ..vectors.conditions import part_of, scope_of
from ..vectors.marks import INDEX_LETTERS, Sketched, mark, parts_of, saying, written
from ..vectors.sketch import Sketcher
from .parsing import information

_FLAGS = re.VERBOSE | re.IGNORECASE
_BRACKETED = re.compile(r"(?:\(|\\\{)(.*?)(?:\)|\\\})(?:_\{?(?:(\w)\s*=\s*1\}\^\{?(\w+)|.*?)\}?)?")
_EVERY_ROUND = re.compile(
    r"(?:\)|\\\})(?:_\{?\w\s*(?:(?:\\geq?|≥)\s*[01]|>\s*0|\\in\s*\\\w+\W*N\W*|=\s*[01]\W+infty)?\}?)?"
)
_OF_ALL = ("independent", "iid", "alike", "pairwise", "uncorrelated", "disjoint")
_OF_NO_LAW = {"fixed", "idle", "scope", "space", "within", "sign"}
PLAIN = ZERO  # the information of a mean that is given nothing


@dataclass
class Declaration:
    """A run such as X_1, ..., X_n has the one subject X_i, and `last` is the text of its n."""

    said: Property
    subjects: list[Node]
    words: dict[str, list[str]]
    last: str = ""

    @classmethod
    def of(cls, said: Property) -> "Declaration":
        words, at, before = dict[str, list[str]](), 0, list[tuple[str, str]]()
        while said.words[at:].strip(" ,"):
            patterns = {x: rf"[\s,]*(?:{text})(?![A-Za-z])" for x, text in SAID.items()}
            matches = (
                (x, re.compile(text, _FLAGS).match(said.words, at)) for x, text in patterns.items()
            )
            name, found = next(((x, found) for x, found in matches if found), ("", None))
            if not found or (name in words and name != "idle" and any(found.groups())):
                raise said.source.error(0, "cannot read this declaration: state it in parts")
            if _may_be_of_another(before, name, found[0]):
                raise said.source.error(0, "it is not clear what this is said of: state it apart")
            words[name], at = [x for x in found.groups() if x], found.end()
            before.append((name, found[0]))
            if name != "scope" and re.search(r">\s*0$", found[0]):
                words["positive"] = [*words.get("positive", ()), *words[name]]
        text, last = said.of, ""
        if whole := _BRACKETED.fullmatch(text):
            if not (whole[3] or _EVERY_ROUND.fullmatch(text[whole.end(1) :])):
                raise said.source.error(0, r"write this range as (X_t)_{t=1}^T, or leave it out")
            text, last = whole[1], whole[3] or ""
        names = [x for x in re.split(r"\s*(?:,|\band\b)+\s*(?![^{]*\})", text) if x]
        if any(re.fullmatch(r"\\[lc]?dots.?|\.\.\.|…", x) for x in names):
            names, last = _run(names, said)
        subjects = [part_of(said, name) for name in names]
        if not all(x.symbol for x in subjects):
            raise said.source.error(0, "expected the names of random variables")
        if words.get("filtration") == [] and any("_" in name for name in names):
            raise said.source.error(0, "σ-algebras with an index are read only as a `filtration`")
        if "event" in words and any(x.first.text.endswith("_bar") for x in subjects):
            raise said.source.error(0, "a bar makes the complement of an event: rename this one")
        return cls(said, subjects, words, last)

    def trees(self, has_vectors: bool) -> Iterator[Node]:
        """For the sorts of its symbols."""
        is_vector = "vector" in self.words or "space" in self.words
        sorts = ["vector"] if is_vector else ["random"] if has_vectors else ["number", "powers"]
        for subject in self.subjects if "filtration" not in self.words else ():
            yield from (Node("declaration", subject.items, [subject], sort) for sort in sorts)

    def items(self, text: str) -> Items:
        source = self.said.source
        return formula_items(replace(source, text=text, letters=source.letters or "\\" in text))


def _may_be_of_another(earlier: Sequence[tuple[str, str]], name: str, text: str) -> bool:
    """As in `mean μ in [0, 1]`, `with positive variance` and `independent of Y ~ N(0, 1)`.

    Each earlier word comes with its text.
    """
    last, said = earlier[-1] if earlier else ("", "")
    is_joined = not re.match(r"\s*(?:,|and\b)", text)
    if last in ("independent of", "given") and name != "scope":
        return is_joined or bool(re.match(r"[^(]*(?:,|\band\b)", said.lstrip(" ,")))
    if name == "sign" and any(x.strip(" ,") in ("with", "has", "have") for _, x in earlier):
        return True
    of_a_value = last in (*_WITH_VALUES, "integrable", "square integrable")
    if name in ("within", "sign"):
        return is_joined and of_a_value
    return is_joined and last == "sign" and name in ("mean", "variance")


def _run(names: list[str], said: Property) -> tuple[list[str], str]:
    """The general term of X_1, ..., X_n, and its n if it has one."""
    entries = [re.fullmatch(r"(.+?)_\{?([^{}]+)\}?", x) for x in names if "_" in x]
    is_endless = "_" not in names[-1]
    firsts = [x and x[2] for x in (entries if is_endless else entries[:-1])]
    families = {x and x[1] for x in entries}
    if len(families) > 1 or firsts not in (["1"], ["1", "2"]) or len(entries) + 1 != len(names):
        raise said.source.error(0, r"write a run of variables as X_1, \dots, X_n")
    last = "" if is_endless or not entries[-1] else entries[-1][2]
    index = next(x for x in ("ts" if "T" in last else "ij") if x not in last)
    return [f"{families.pop()}_{index}"], last


def mean(body: Term, given: Term = PLAIN) -> Term:
    return mark("mean", body, given)


def shifted(index: Term, by: int) -> Term:
    """As an author writes it."""
    if index is ZERO or not by:
        return index if not by else num(by)
    return index + by if by > 0 else index - (-by)


def guessed(words: str, formula: Term) -> Term:
    return saying("guessed", const(words, REAL), formula)


def knowing(*parts: Term) -> Term:
    return mark("knowing", *parts)


class Declarer:
    """`horizons` are the last indices of the claim, up to which a sequence is independent."""

    def __init__(self, one: Declaration, sketcher: Sketcher, horizons: Sequence[Term]) -> None:
        self.one, self.words, self.horizons = one, one.words, horizons
        indices = sorted({x for s in one.subjects for x in letters(s.items[1:])} & INDEX_LETTERS)
        scope = scope_of(
            replace(one.said, subject=_text(one.subjects[0]), scope=self._word("scope"))
        )
        if scope.bound not in ([], indices) or indices[1:] or (scope.ranges and one.last):
            raise self._error("give these variables one index, with one range")
        self.sketcher, self.bound = sketcher.binding(*indices)
        ranges = [self.sketcher.term(x) for x in scope.ranges if x.kind != "rising"]
        self.last = self._term(one.last) if one.last else None
        if self.last and self.bound:
            ranges = [make("le", ONE, self.bound[0]), make("le", self.bound[0], self.last)]
        self.ranges = conjunction(*ranges)
        self.subjects = [self.sketcher.term(x) for x in one.subjects]

    def _error(self, reason: str) -> Exception:
        return self.one.said.source.error(0, reason)

    def _word(self, name: str) -> str:
        return next(iter(self.words.get(name, ())), "")

    def _term(self, text: str) -> Term:
        return self.sketcher.of(items := self.one.items(text), items[0])

    def _known(self, name: str, shift: int = 0) -> Term | None:
        """What follows `given` or the like. A filtration is taken at this round plus `shift`."""
        if not (text := self._word(name)):
            return None
        whole = _BRACKETED.fullmatch(text)
        known = self.sketcher.term(information(self.one.items(whole[1] if whole else text)))
        kind, args = parts_of(known)
        if name in ("differences", "adapted", "predictable"):
            if kind != "field" or not self.bound or args[1:] != (self.bound[0],):
                raise self._error(r"name the filtration with the same index, as \mathcal{F}_t")
            return mark("field", args[0], shifted(args[1], shift))
        if kind not in ("field", "knowing"):
            raise self._error("expected random variables or a σ-algebra here")
        return known

    def sketches(self) -> Iterator[Sketched]:
        words = self.words
        if "filtration" in words:
            return
        if "fixed" in words and words.keys() - _OF_NO_LAW:
            raise self._error("what is deterministic has no law")
        for x in self.subjects:
            kind = next((x for x in ("fixed", "event", "signs") if x in words), "random")
            kind = "sequence" if kind == "random" and words.keys() & _OF_ALL else kind
            yield Sketched(saying("declared", const(kind, REAL), x))
            yield from (Sketched(y, self.bound, self.ranges) for y in self._of_each(x))
        if words.keys() & _OF_ALL:
            yield from self._of_sequence() if self.bound else map(Sketched, self._of_list())
        elif "signs" in words and (self.bound or self.subjects[1:]):
            self.words = {"independent": []}
            for one in self._of_sequence() if self.bound else map(Sketched, self._of_list()):
                yield replace(one, body=guessed("the signs are independent", one.body))

    def _of_each(self, x: Term) -> Iterator[Term]:
        words, given = self.words, self._known("given") or PLAIN
        if "differences" in words:
            if not self.bound:
                raise self._error("martingale differences have an index, as X_t has")
            given = self._known("differences", -1) or knowing(mark("before", x, ONE))
            yield make("eq", mean(x, given), ZERO)
            yield make("eq", mean(x), ZERO)  # which says that it is finite
            if field := self._known("differences"):
                yield saying("measurable", x, field)
        elif ("conditionally" in words) > ("given" in words):
            raise self._error(r"say on what it is conditioned, as in `given \mathcal{F}_{t-1}`")
        if "given" in words and words.keys() & {*_OF_ALL, "independent of", "copy"}:
            raise self._error("conditional independence is not read")
        yield from self._sort(x)
        yield from self._law(x, given)
        if known := self._known("measurable"):
            yield saying("measurable", x, known)
        for name, shift in (("adapted", 0), ("predictable", -1)):
            if name in words:
                if not self.bound:
                    raise self._error(f"what is {name} has an index, as X_t has")
                usual = mark("field", const("the filtration", REAL), shifted(self.bound[0], shift))
                yield saying("measurable", x, self._known(name, shift) or usual)
        if known := self._known("independent of"):
            parts = parts_of(known)[1] if parts_of(known)[0] == "knowing" else ()
            apart = [knowing(y) for y in parts] if parts[1:] else [known]
            yield from (saying("independent", y, knowing(x)) for y in apart)
            if parts[1:]:
                jointly = saying("independent", known, knowing(x))
                yield guessed(f"{_name(x)} is independent of those variables jointly", jointly)
        if "copy" in words:
            if self.bound or self.subjects[1:]:
                raise self._error("declare several copies as `i.i.d.`")
            original = self._term(self._word("copy"))
            yield saying("independent", knowing(original), knowing(x))
            yield saying("alike", x, original)

    def _sort(self, x: Term) -> Iterator[Term]:
        if size := re.search(r"\^\{?(.*?)\}?$|([ᵈⁿ])$", self._word("space")):
            (i,) = self.sketcher.binding("#coordinate")[1]
            yield saying("in space", x, self._term(size[1] or "dn"["ᵈⁿ".index(size[2])]), i, TRUE)
        elif "vector" in self.words:
            yield saying("vector", x)
        if within := self._word("within"):
            text = _text(self.one.subjects[self.subjects.index(x)])
            trees = conditions(self.one.items(rf"{text} \in {within}"))
            yield from (self.sketcher.term(tree) for tree in trees if tree.kind != "rising")
        if sign := self._word("sign"):
            yield make("gt" if sign.lower() == "positive" else "ge", x, ZERO)

    def _law(self, x: Term, given: Term) -> Iterator[Term]:
        words = self.words
        values = {name: [*map(self._term, words[name])] for name in _WITH_VALUES if name in words}
        centre = mean(x, given)
        if "standard" in words:
            values["Gaussian"] = [ZERO, ONE]
        for scale in values.get("scale", ()):
            if _looks_like(scale) == "variance":
                raise self._error("say `with variance proxy v`, if this is no scale")
            values["proxy"] = [scale**2]
        for spread in values.get("Gaussian", [])[1:]:
            if _looks_like(spread) == "matrix":
                raise self._error("only a normal law of one real is read")
            if _looks_like(spread) == "deviation":
                raise self._error(r"this may be a variance or a deviation: write N(m, \sigma^2)")
        yield from (make("gt", self._term(text), ZERO) for text in words.get("positive", ()))
        if "centred" in words or "signs" in words:
            yield make("eq", centre, ZERO)
        if "signs" in words:
            yield make("or", make("eq", x, ONE), make("eq", x, num(-1)))
        if "Bernoulli" in words:
            yield make("or", make("eq", x, ZERO), make("eq", x, ONE))
        for value in (*values.get("mean", ()), *values.get("Bernoulli", ())):
            yield make("eq", centre, value)
        for value in values.get("variance", ()):
            yield make("eq", mean((x - centre) ** 2, given), value)
        for power in [1] * ("integrable" in words) + [2] * ("square integrable" in words):
            yield make("le", *[mean(x if power == 1 else x**2)] * 2)
        for name, law in _LAWS.items():
            if name in values:
                yield saying("law", const(law, REAL), given, x, *values[name])

    def _names_a_law(self) -> bool:
        """Then it goes without saying that the variables are identically distributed."""
        laws = self.words.keys() & {"signs", "standard", "Gaussian", "Uniform", "Bernoulli"}
        values = (self._term(text) for name in laws for text in self.words[name])
        return bool(laws) and not any(x.variables & {*self.bound} for x in values)

    def _of_list(self) -> Iterator[Term]:
        words, subjects = self.words, self.subjects
        if len(subjects) < 2:
            raise self._error("name two or more variables, or a sequence")
        for place, x in enumerate(subjects[1:], 1):
            if words.keys() & {"independent", "iid"}:
                yield saying("independent", knowing(*subjects[:place]), knowing(x))
            if words.keys() & {"alike", "iid"} and not self._names_a_law():
                yield saying("alike", x, subjects[0])
        for x, y in combinations(subjects, 2):
            if "pairwise" in words:
                yield saying("independent", knowing(x), knowing(y))
            if "uncorrelated" in words:
                yield make("eq", mean((x - mean(x)) * (y - mean(y))), ZERO)
            if "disjoint" in words:
                yield make("not", make("and", saying("occurs", x), saying("occurs", y)))

    def _of_sequence(self) -> Iterator[Sketched]:
        (x, *others), (t,) = self.subjects, self.bound
        kind, args = parts_of(x)
        if others or kind != "entry" or args[1] is not t:
            raise self._error("declare one sequence at a time, and say how the sequences relate")
        if self.words.keys() & {"pairwise", "uncorrelated", "disjoint"}:
            raise self._error("of a sequence, only `independent` and `i.i.d.` are read")
        parts = [saying("independent", knowing(mark("before", x, ONE)), knowing(x))]
        parts *= bool(self.words.keys() & {"independent", "iid"})
        if self.words.keys() & {"alike", "iid"} and not self._names_a_law():
            parts.append(saying("alike", x, mark("entry", args[0], ONE)))
        ranges = [conjunction(make("le", ONE, t), make("le", t, end)) for end in self.horizons]
        for within in ranges if self.ranges is TRUE else [self.ranges]:
            yield from (Sketched(part, [t], within) for part in parts)


_WITH_VALUES = ("proxy", "scale", "Bernoulli", "Gaussian", "Uniform", "mean", "variance")
_LAWS = {"proxy": "SubGaussian", "Gaussian": "Gaussian", "Uniform": "Uniform"}


def _looks_like(spread: Term) -> str:
    """What its form and its letters suggest that a parameter of a law is."""
    if any(stem(written(x)) in ("I", "Sigma") for x in spread.variables):
        return "matrix"
    if any(x.op == "sqrt" for x in subterms(spread)):
        return "deviation"
    if any(x.op == "pow" and x.args[1] is num(2) for x in subterms(spread)):
        return "variance"
    return "deviation" * any(stem(written(x)) == "sigma" for x in spread.variables)


def _text(row: Node) -> str:
    return row.first.written(row.last)


def _name(x: Term) -> str:
    return written(x.args[1] if x.args else x)
