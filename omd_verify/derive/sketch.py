"""The lines of a lemma's script, for a reader. Each step is granted, so this proves nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from ..kernel.binders import abstract, apply
from ..kernel.logic import rules
from ..kernel.logic.rules import Theorem
from ..kernel.terms import FALSE, Term, conjunction, make, var
from ..notation.writing.ordinary import parts_of
from .context import Context
from .goal import Goal
from .lemma import Lemma
from .names import plain
from .proof import Block, Part, Proof, Recursion
from .reasons import Assumed, Instance, Known, Reason
from .solver.cases import Pattern


@dataclass
class Line:
    """`kind` is the call that made it. Its terms are what it states, names or chooses."""

    kind: str
    terms: Sequence[Term]
    cites: list[Lemma | str] = field(default_factory=list)  # lemmas, and the names of facts
    lines: list[Line] = field(default_factory=list)  # of its own proof

    @property
    def all_cited(self) -> list[Lemma | str]:
        inner = (cited for line in self.lines for cited in line.all_cited)
        return list(dict.fromkeys([*self.cites, *inner]))

    @property
    def length(self) -> int:
        return 1 + sum(line.length for line in self.lines)


@dataclass
class _Granting(Context):
    """It takes each goal from `false`, and notes what was cited for it."""

    cited: list[Lemma | str] = field(default_factory=list)
    goals: list[Term] = field(default_factory=list)

    def fork(self) -> Context:
        return _Granting(**vars(super().fork()), cited=self.cited, goals=self.goals)

    def learn(self, theorem: Theorem) -> Theorem:
        return theorem

    def pattern(self, instance: Instance, keep_names: bool = False) -> Pattern:
        self._cite([instance] if keep_names else [])
        return super().pattern(instance, keep_names)

    def prove(self, goal: Term, reasons: Sequence[Reason], depth: int = 0) -> Theorem:
        self._cite(reasons)
        self.goals.append(plain(goal))
        return rules.propagate([rules.assume(FALSE)], plain(goal))

    def _cite(self, reasons: Sequence[Reason]) -> None:
        for reason in reasons:
            source = reason.source if isinstance(reason, Instance) else reason
            if isinstance(source, Lemma):
                self.cited.append(source)
            elif type(source) is Known and source.theorem.rule == "fact":
                self.cited.append(str(source.theorem.arguments[0]))


class _Sketch(Proof):
    def __init__(self) -> None:
        super().__init__()
        self.root = _Granting({})
        self.lines: dict[Block | None, list[Line]] = defaultdict(list)
        self.headings: dict[Block, tuple[str, Sequence[Term]]] = {}
        self.is_quiet = False
        self.latest = FALSE  # what the last line stated

    def _outermost(self) -> Context:
        return self.root

    def _add(self, kind: str, *terms: Term, to: int = 1, lines: Sequence[Line] = ()) -> None:
        self.latest = plain(terms[0]) if terms else self.latest
        if not self.is_quiet:
            block = self.blocks[-to] if len(self.blocks) >= to else None
            line = Line(kind, list(map(plain, terms)), self.root.cited[:], list(lines))
            self.lines[block].append(line)
            self.root.cited.clear()

    @contextmanager
    def _as_one_line(self) -> Iterator[None]:
        before, self.is_quiet = self.is_quiet, True
        yield
        self.is_quiet = before

    def _stated(self, kind: str, known: Known) -> Known:
        self._add(kind, known.theorem.conclusion)
        return known

    def _headed(self, part: Part, kind: str, *terms: Term) -> Part:
        self.headings[part] = kind, terms
        return part

    def _remains(self, goal: Goal, variables: int, hypotheses: int) -> None:
        """The goal, with what it has fixed and assumed since it had so many of each."""
        assumed = goal.hypotheses[hypotheses:]
        term = make("implies", conjunction(*assumed), goal.formula) if assumed else goal.formula
        for x in reversed(goal.variables[variables:]):
            term = make("forall", abstract(x, term))
        self._add("suffices", term)

    def let(self, **values: str) -> None:
        super().let(**values)
        for name in values:
            value = self._context.scope[name]
            self._add("let", var(name, value.type), value)

    def calc(self, first: str, *lines: Reason | tuple[Reason, ...]) -> Known:
        before = len(self.root.goals)
        known = super().calc(first, *lines)
        self._add("calc", conjunction(*self.root.goals[before:-1]))
        return known

    def apply(self, source: Assumed | Instance, *reasons: Reason) -> Known:
        return self._stated("apply", super().apply(source, *reasons))

    def define(self, name: str, value: str) -> Known:
        known = super().define(name, value)
        self._add("define", *known.theorem.conclusion.args)
        return known

    def recursion(self, name: str, start: str, step: str) -> Recursion:
        both = super().recursion(name, start, step)
        self._add("recursion", conjunction(*(part.theorem.conclusion for part in both)))
        return both

    def obtain(self, names: str, source: Assumed | Instance | str, *reasons: Reason) -> Known:
        with self._as_one_line():
            known = super().obtain(names, source, *reasons)
        witnesses = [self._context.scope[name] for name in names.split()]
        parts = [self.latest]
        for witness in witnesses:
            *others, last = sorted(
                (x for part in parts for x in parts_of(part)), key=lambda part: part.op == "exists"
            )
            parts = [*others, apply(last.args[0], witness)] if last.op == "exists" else parts
        term = conjunction(*(part for part in parts if not part.variables.isdisjoint(witnesses)))
        for witness in reversed(witnesses):
            term = make("exists", abstract(witness, term))
        self._add("obtain", term)
        return known

    def witness(self, *values: str) -> None:
        chosen = [self._context.read(value) for value in values]
        super().witness(*values)
        self._add("witness", *chosen)

    def unfold(self, name: str) -> Known:
        before = len(self._goal.variables), len(self._goal.hypotheses)
        known = super().unfold(name)
        self._remains(self._goal, *before)
        return known

    def suffices(self, statement: str, *reasons: Reason) -> Known:
        before = len(self._goal.variables), len(self._goal.hypotheses)
        known = super().suffices(statement, *reasons)
        self._remains(self._goal, *before)
        return known

    def last_part(self, *reasons: Reason) -> Known:
        before = len(self._goal.variables), len(self._goal.hypotheses)
        with self._as_one_line():
            known = super().last_part(*reasons)
        self._remains(self._goal, *before)
        return known

    def contradiction(self) -> Known:
        return self._stated("contradiction", super().contradiction())

    def case(self, condition: str) -> Part:
        return self._headed(super().case(condition), "case", self._context.read(condition))

    def induction(self, name: str) -> tuple[Part, Part, Known]:
        n = self._context.scope[name]
        base, step, hypothesis = super().induction(name)
        return self._headed(base, "base", n), self._headed(step, "step", n), hypothesis

    def qed(self, *reasons: Reason) -> None:
        block = self.blocks[-1]
        block.result = self.root.prove(block.goal.statement, reasons)
        block.result = rules.propagate([block.result], block.goal.statement)
        kind = "part" if isinstance(block, Part) else "claim"
        kind, terms = self.headings.get(block, (kind, [block.goal.statement]))
        self._add(kind, *terms, to=2, lines=self.lines[block])


@cache
def sketch(lemma: Lemma) -> Line:
    """The whole proof as one line, which states the lemma."""
    proof = _Sketch()
    lemma.follow(proof)
    return proof.lines[None][0]
