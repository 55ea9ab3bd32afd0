"""Claims about every law as their authors write them: with no outcomes, and E for the mean.

The reader names each outcome ω, and a second one ω'. That is how the random variables are found.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...kernel.binders import abstract, apply, rebuild
from ...kernel.claim import Claim
from ...kernel.logic.normal import normal
from ...kernel.terms import (
    BOOL,
    ONE,
    REAL,
    TRUE,
    VECTOR,
    ZERO,
    Term,
    Type,
    const,
    var,
)
from .vocabulary import Wording

OUTCOME, OTHER = var("ω"), var("ω'")
_OUTCOMES = (OUTCOME.value, OTHER.value)
_E, _P = r"\mathbb{E}", r"\mathbb{P}"
WORDINGS = {
    "the mean": Wording(rf"${_E}\left[ @X:bare \right]$"),
    "the mean given": Wording(rf"${_E}\left[ @X:bare \mid @F:bare \right]$"),
    "the chance": Wording(rf"${_P}\left( @X:bare \right)$"),
    "the chance given": Wording(rf"${_P}\left( @X:bare \mid @F:bare \right)$"),
    "the indicator": Wording(r"$\mathbf{1}\left\{ @X:bare \right\}$"),
    "the event": Wording("$@X$"),
    "the list": Wording("$@X:bare, @F:bare$"),
    "the run": Wording(r"$@X:bare, \dots, @F:bare$"),
    "is random": Wording("$@X$ is a random variable", ("random variable", "random variables")),
    "is a random vector": Wording("$@X$ is a random vector", ("random vector", "random vectors")),
    "is an event": Wording("$@X$ is an event", ("event", "events")),
    "is a process": Wording("$@X$ is a random sequence", ("random sequence", "random sequences")),
    "is a field": Wording("$@X$ is a σ-algebra", ("σ-algebra", "σ-algebras")),
    "is a filtration": Wording("$@X$ is a filtration", ("filtration", "filtrations")),
    "is sure": Wording("$@X$ almost surely"),
    "is independent": Wording("$@F$ is independent of $@X$"),
    "is measurable": Wording("$@X$ is determined by $@F$"),
    "is alike": Wording("$@X$ has the law of $@F$"),
    "is SubGaussian": Wording("$@X$ is sub-Gaussian with variance proxy $@F$"),
    "is Gaussian": Wording(r"$@X \sim \mathcal{N}(@F:bare, @G:bare)$"),
    "is Uniform": Wording("$@X$ is uniform on $[@F:bare, @G:bare]$"),
    "is given": Wording("$@X$ given $@F$"),
}
PARAMETERS = {name: tuple(sorted({*x.slots}, key="XFG".index)) for name, x in WORDINGS.items()}


def _said(name: str, result: Type, *args: Term) -> Term:
    for arg in reversed(args):
        result = (arg.type, result)
    return apply(const(name, result), *args)


def _name(term: Term) -> str:
    return term.args[0].value if term.op == "apply" and term.args[0].op == "const" else ""


class Surface:
    """Rewrites the terms of a claim with these hypotheses. Other claims stay as they are."""

    def __init__(self, given: Sequence[Term], *others: Term) -> None:
        laws = [x.args[1] for x in given if _name(x) == "Expectation"]
        self.law = next((x for x in laws if str(x.value).startswith("EE")), None)
        self.places: dict[Term, int] = {}  # which argument of a random variable is the outcome
        self.fields: dict[Term, tuple[Sequence[Term], Term]] = {}  # of a conditional mean
        for part in (*given, *others) if self.law else ():
            self._note(part, 0)

    def _note(self, term: Term, depth: int) -> None:
        if term.op == "lambda":
            name = term.value if term.value in _OUTCOMES else f"#{depth}"
            return self._note(apply(term, var(name, term.type[0])), depth + 1)
        if _name(term) == "Conditional":
            head, *index = term.args[3].args or term.args[3:]
            self.fields.setdefault(head, (index, term.args[2]))
            self.places |= {
                x: len(index) for x in term.args[2].args[:1] or term.args[2:3] if x.op == "var"
            }
        if term.op == "apply" and term.args[0].op == "var" and OUTCOME in term.args:
            self.places[term.args[0]] = term.args.index(OUTCOME) - 1
        for arg in term.args:
            self._note(arg, depth)

    def claim(self, claim: Claim) -> Claim:
        if not self.law:
            return claim
        hidden = {self.law, *self.fields}
        variables = [x for x in claim.variables if x not in hidden]
        sorts = [self._sort(x) for x in variables if x in self.places]
        given = [x for x in map(self, claim.given) if x is not TRUE]
        declared = [(self._plain(x), None) for x, _ in claim.declared if x not in hidden]
        return replace(
            claim, goal=self(claim.goal), given=(*sorts, *given), declared=tuple(declared)
        )

    def _plain(self, x: Term) -> Term:
        """Without its outcome. A σ-algebra prints as a number does."""
        if x not in self.places:
            return x
        types, rest = list[Type](), x.type
        for _ in range(self.places[x]):
            types, rest = [*types, rest[0]], rest[1]
        rest = REAL if rest[1] in (BOOL, (REAL, BOOL)) else rest[1]
        for type_ in reversed(types):
            rest = (type_, rest)
        return var(x.value, rest)

    def _sort(self, x: Term) -> Term:
        value = x.type[1][1] if self.places[x] else x.type[1]
        name = {BOOL: "is an event", VECTOR: "is a random vector"}.get(value, "is random")
        name = "is a process" if self.places[x] else name
        if value == (REAL, BOOL):
            name = "is a filtration" if self.places[x] else "is a field"
        return _said(name, BOOL, self._plain(x))

    def __call__(self, term: Term, depth: int = 0) -> Term:
        if not self.law or not term.args:
            return term
        if term.op == "lambda":
            x = var(f"#{depth}", term.type[0])
            return abstract(x, self(apply(term, x), depth + 1), term.value)
        if found := self._own(term, depth):
            return found
        parts = [self(arg, depth) for arg in term.args]
        if term.op == "if" and term.args[1:] == (ONE, ZERO):
            return _said("the indicator", REAL, parts[0])
        if term.op == "mul" and parts[0] is parts[1]:
            return parts[0] ** 2
        is_idle = term.op == "implies" and parts[1] is TRUE
        return (
            TRUE
            if is_idle or (term.op == "forall" and parts[0].args[:1] == (TRUE,))
            else rebuild(term, parts)
        )

    def _own(self, term: Term, depth: int) -> Term | None:
        head, *args = term.args
        name = _name(term)
        if name in ("Expectation", "Conditional", "Integrable", "Faithful"):
            return TRUE
        if name == "Independent":
            return _said("is independent", BOOL, *(self._information(x, depth) for x in args[1:]))
        if name in ("SubGaussian", "Gaussian", "Uniform"):
            said = _said(
                f"is {name}",
                BOOL,
                self(apply(args[1], OUTCOME), depth),
                *(self(x, depth) for x in args[2:]),
            )
            given = self._given(args[0], depth)
            return _said("is given", BOOL, said, *given) if given else said
        if name == "centre":
            return apply(self._mean(args[0], args[1], depth), *(self(x, depth) for x in args[2:]))
        if term.op == "apply" and (head is self.law or head in self.fields) and term.type == REAL:
            return self._mean(apply(head, *args[:-1]), args[-1], depth)
        if term.op == "apply" and head in self.places and len(args) > self.places[head]:
            del args[self.places[head]]
            value = apply(self._plain(head), *(self(x, depth) for x in args))
            return value if term.type != BOOL else _said("the event", BOOL, value)
        if term.op == "eq" and head.args[:1] == (self.law,) and args[0] is ZERO:
            body = apply(head.args[1], OUTCOME)
            if body.op == "if" and body.args[1:] == (ZERO, ONE):
                return _said("is sure", BOOL, self(body.args[0], depth))
        return self._quantified(head, depth) if term.op == "forall" else None

    def _quantified(self, predicate: Term, depth: int) -> Term | None:
        if predicate.value != OUTCOME.value:
            h = var("#h", predicate.type[0])
            body = apply(predicate, h)
            if (
                isinstance(h.type, str)
                or body.op != "eq"
                or any(x.args[:1] != (self.law,) for x in body.args)
            ):
                return None
            calls = [apply(x.args[1], OUTCOME) for x in body.args]
            if any(x.args[:1] != (h,) for x in calls):
                return None
            return _said("is alike", BOOL, *(self(x.args[1], depth) for x in calls))
        body = apply(predicate, OUTCOME)
        if body.op != "forall" or body.args[0].value != OTHER.value:
            return self(body, depth)
        known, same = apply(body.args[0], OTHER).args
        if same.op != "eq":  # that a filtration grows
            return TRUE
        field = self._information(abstract(OUTCOME, abstract(OTHER, known)), depth)
        return _said("is measurable", BOOL, self(same.args[1], depth), field)

    def _mean(self, law: Term, variable: Term, depth: int) -> Term:
        body, given = apply(variable, OUTCOME), self._given(law, depth)
        is_chance = body.op == "if" and body.args[1:] == (ONE, ZERO)
        name = ("the chance" if is_chance else "the mean") + " given" * len(given)
        return _said(name, body.type, self(body.args[0] if is_chance else body, depth), *given)

    def _given(self, law: Term, depth: int) -> list[Term]:
        if law is self.law:
            return []
        (index, known), own = self.fields[law.args[0]], law.args[1:-1]
        for old, new in zip(index, own, strict=True):
            for x in old.variables if old is not new else ():
                known = apply(abstract(x, known), normal(new - old + x))
        return [self._information(known, depth)]

    def _information(self, known: Term, depth: int) -> Term:
        body = apply(known, OUTCOME, OTHER)
        if body.op == "apply":
            return apply(self._plain(body.args[0]), *body.args[1:-2])
        if body.op == "eq":
            return self(body.args[1], depth)
        if body.op == "and":
            first, *rest = (
                self._information(abstract(OUTCOME, abstract(OTHER, x)), depth) for x in body.args
            )
            for part in rest:
                first = _said("the list", REAL, first, part)
            return first
        guard = apply(body.args[0], var("#s")).args[0]
        ends = guard.args[1].args[0], guard.args[2].args[1]
        return _said(
            "the run", REAL, *(self(apply(body.args[0], x).args[1].args[1], depth) for x in ends)
        )
