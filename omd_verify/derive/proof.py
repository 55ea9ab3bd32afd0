"""The language of proofs. Each call states something and names its reasons."""

from __future__ import annotations

import re
from functools import partial
from types import TracebackType

from ..errors import InputError
from ..facts import theory
from ..kernel.binders import apply
from ..kernel.logic import rules
from ..kernel.logic.rules import Theorem
from ..kernel.terms import FALSE, TRUE, Term, make
from ..notation import to_text
from . import constructions
from .goal import Goal
from .known import Assumed, Instance, Known, Reason, StepFailed, unfold
from .line import Context
from .solver.equality import rewriting
from .solver.formulas import for_all, negation, restate, universal

_LINK = re.compile(r"\s*(<=|>=|<|>|=)(.*)", re.DOTALL)
_RELATIONS = {"<=": "le", ">=": "ge", "<": "lt", ">": "gt", "=": "eq"}


class Block(Assumed):
    """A statement proved in a `with` block, or in one line by `.by`. Cite it afterwards."""

    def __init__(self, proof: Proof, goal: Goal) -> None:
        self._proof, self.goal = proof, goal
        self.closing: list[Assumed] = []  # what the goal follows from, unless `qed` is called
        self.latest: list[Assumed] = []
        self.result: Theorem | None = None

    @property
    def theorem(self) -> Theorem:
        if self.result is None:
            raise StepFailed(f"this is used before it is proved: {to_text(self.goal.statement)}")
        return self.result

    def __enter__(self) -> Block:
        self._proof.blocks.append(self)
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if error is None and self.result is None:
            self._proof.qed(*self.latest, *(self.goal.given if not self.latest else ()))
        blocks = self._proof.blocks
        blocks.pop()
        if blocks and self.result and self not in blocks[-1].closing:
            self._proof.note(self.result)

    def by(self, *reasons: Reason) -> Block:
        with self:
            self._proof.qed(*reasons)
        return self


class Proof:
    def __init__(self) -> None:
        self.blocks: list[Block] = []

    @property
    def _goal(self) -> Goal:
        return self.blocks[-1].goal

    @property
    def _context(self) -> Context:
        return self._goal.context if self.blocks else Context(dict(theory().constants))

    @property
    def given(self) -> list[Known]:
        """The hypotheses of the innermost block, in order, without the ranges of its variables."""
        return self._goal.given

    def note(self, theorem: Theorem) -> Known:
        known = Known(self._context.learn(theorem))
        self.blocks[-1].latest = [known]
        return known

    def let(self, **values: str) -> None:
        """Abbreviations, which are written out wherever they are used."""
        for name, text in values.items():
            self._context.scope[name] = self._context.read(text)

    def use(self, *theorems: Assumed | Instance) -> None:
        """Try these on every later line of the block, where their hypotheses are evident."""
        context = self._context
        for source in theorems:
            if isinstance(source, Assumed):
                context.background.append((universal(source.theorem), {}))
            else:
                context.background.append(context.pattern(source))

    def have(self, statement: str, *reasons: Reason) -> Known:
        block = self.claim(statement)
        return Known(block.by(*reasons, *block.goal.given).theorem)

    def calc(self, first: str, *lines: Reason) -> Known:
        """A chain: after the first term, each `"<= term"` is followed by its reasons."""
        links: list[tuple[str, Term, list[Reason]]] = []
        for line in lines:
            if isinstance(line, str) and (found := _LINK.match(line)):
                links.append((_RELATIONS[found[1]], self._context.read(found[2]), []))
            elif not links:
                raise InputError("a calculation goes on with a relation, such as `<= x`")
            else:
                links[-1][2].append(line)
        start = left = self._context.read(first)
        steps = []
        for relation, right, reasons in links:
            steps.append(Known(self._context.prove(make(relation, left, right), reasons)))
            left = right
        used = {relation for relation, _, _ in links}
        overall = next(r for r in ("lt", "gt", "le", "ge", "eq") if r in used)
        return self.note(self._context.prove(make(overall, start, left), steps))

    def apply(self, source: Assumed | Instance, *reasons: Reason) -> Known:
        """A theorem's conclusion. The reasons prove its hypotheses about the variables given."""
        context = self._context
        general, binding = context.pattern(source() if isinstance(source, Assumed) else source)
        inner, pairs = context.fork(), zip(general.names, general.variables, strict=True)
        values = [binding.get(v) or inner.declare(name, v.type) for name, v in pairs]
        left = [
            value for value, v in zip(values, general.variables, strict=True) if v not in binding
        ]
        theorem, kept = general.at(values), []
        for _ in general.hypotheses:
            hypothesis, rest = theorem.conclusion.args
            if hypothesis.variables.isdisjoint(left):
                theorem = rules.propagate([theorem, context.prove(hypothesis, reasons)], rest)
            else:
                kept.append(hypothesis)
                theorem = rules.propagate([theorem, rules.assume(hypothesis)], rest)
        for hypothesis in reversed(kept):
            theorem = rules.discharge(theorem, hypothesis)
        return self.note(for_all(left, theorem))

    def claim(self, statement: str | Term) -> Block:
        """Open a statement: its variables are fixed, and its hypotheses are `given`."""
        goal = Goal(self._context, self._context.read(statement))
        goal.introduce()
        return Block(self, goal)

    def _part(self, block: Block) -> Block:
        self.blocks[-1].closing.append(block)
        return block

    def case(self, condition: str) -> Block:
        """Prove the goal under a condition. The cases together close the enclosing block."""
        hypothesis = self._context.read(condition)
        goal = Goal(self._context, make("implies", hypothesis, self._goal.formula))
        goal.given.append(goal.assume(hypothesis, self._goal.formula))
        return self._part(Block(self, goal))

    def split(self) -> list[Block]:
        """One block for each part of a goal that is a conjunction."""
        formula = self._goal.formula
        return [
            self._part(self.claim(part))
            for part in (formula.args if formula.op == "and" else [formula])
        ]

    def induction(self, name: str) -> tuple[Block, Block, Known]:
        """The base, the step from `name` to `name + 1`, and the hypothesis for use in the step.

        The induction is on a natural variable of the block's statement; its others stay general.
        """
        goal = self._goal
        outer = self.blocks[-2].goal.context if len(self.blocks) > 1 else Proof()._context
        base, step, hypothesis, conclude = constructions.induction(
            outer, goal, goal.context.scope[name]
        )
        blocks = self._part(Block(self, base)), self._part(Block(self, step))
        goal.reduce(TRUE, lambda _: conclude(*(block.theorem for block in blocks)))
        return *blocks, Known(hypothesis)

    def obtain(self, names: str, source: Assumed | Instance | str, *reasons: Reason) -> Known:
        """Name what an existence statement provides; the result says what is known of it."""
        known = (
            self.have(source, *reasons) if isinstance(source, str) else self.apply(source, *reasons)
        )
        theorem = known.theorem
        for name in names.split():
            if theorem.conclusion.op == "and" and theorem.conclusion.args[-1].op == "exists":
                self._context.learn(theorem)
                theorem = restate(theorem, theorem.conclusion.args[-1])
            if theorem.conclusion.op != "exists":
                raise StepFailed(f"nothing is said to exist in {to_text(theorem.conclusion)}")
            theorem = self._goal.obtain(theorem, name)
        return self.note(theorem)

    def define(self, name: str, value: str) -> Known:
        """A new variable and the equation that defines it. It hides the value until cited."""
        existence = constructions.equal_exists(self._context.read(value))
        return self.note(self._goal.obtain(existence, name))

    def recursion(self, name: str, start: str, step: str) -> tuple[Known, Known]:
        """The equations name(0) = start and name(k + 1) = step(k + 1, name(k))."""
        existence = constructions.recursion_exists(
            self._context.read(start), self._context.read(step)
        )
        both = Known(self._context.learn(self._goal.obtain(existence, name)))
        return both[0], both[1]

    def supremum(
        self, sup: str, member: str, ceiling: str, *reasons: Reason
    ) -> tuple[Known, Known]:
        """That a `sup` is an upper bound, and the least, given a member and a bound."""
        context = self._context
        read = context.read
        upper, least = constructions.supremum(
            context, read(sup), read(member), read(ceiling), reasons
        )
        return Known(context.learn(upper)), Known(context.learn(least))

    def infimum(self, inf: str, member: str, floor: str, *reasons: Reason) -> tuple[Known, Known]:
        """That an `inf` is a lower bound, and the greatest, given a member and a bound."""
        lower, least = self.supremum(f"-({inf})", member, f"-({floor})", *reasons)
        return lower, Known(self._context.learn(constructions.negate_variable(least.theorem)))

    def choice(self, chosen: str, *reasons: Reason) -> Known:
        """A `choose` term meets its condition, as the reasons show that something does."""
        (predicate,) = self._context.read(chosen).args
        rule = rules.axiom("choice", predicate)
        existence, conclusion = rule.conclusion.args
        return self.note(
            rules.propagate([rule, self._context.prove(existence, reasons)], conclusion)
        )

    def witness(self, *values: str) -> None:
        """Choose what the goal says exists."""
        for value in values:
            goal = self._goal
            if goal.formula.op == "and" and goal.formula.args[-1].op == "exists":
                in_range, rest = goal.formula.args
                goal.follows_from(rest, goal.context.prove(in_range, []))
            if goal.formula.op != "exists":
                raise StepFailed(f"the goal is not an existence: {to_text(goal.formula)}")
            term = goal.context.read(value)
            back = partial(constructions.exists_by, goal.formula, term)
            goal.reduce(apply(goal.formula.args[0], term), back)

    def unfold(self, name: str) -> None:
        """Replace a defined name in the goal by its meaning, and open it as `claim` does."""
        goal = self._goal
        same = rewriting(goal.formula, unfold(name).theorem)
        if same is None:
            raise StepFailed(f"`{name}` is not in the goal: {to_text(goal.formula)}")
        goal.follows_from(same.conclusion.args[1], same)
        goal.introduce()

    def suffices(self, statement: str, *reasons: Reason) -> None:
        """Go on with a statement from which the goal follows, opened as `claim` does."""
        goal, stronger = self._goal, self._context.read(statement)
        inner = goal.context.fork()
        assumed = Known(inner.learn(rules.assume(stronger)))
        step = rules.discharge(inner.prove(goal.formula, [*reasons, assumed]), stronger)
        goal.follows_from(stronger, step)
        goal.introduce()

    def contradiction(self) -> Known:
        """Assume that the goal fails; what is left to prove is `false`."""
        goal, before = self._goal, self._goal.formula
        goal.follows_from(make("implies", negation(before), FALSE))
        return goal.assume(negation(before), FALSE)

    def qed(self, *reasons: Reason) -> None:
        """Prove the block's goal. Without this call, it must follow from the block's last line."""
        block = self.blocks[-1]
        goal = block.goal
        proved = [Known(part.theorem) for part in block.closing]
        context = goal.context.fork()
        for part in proved:
            context.learn(part.theorem)
        block.result = goal.finish(context.prove(goal.formula, [*reasons, *proved]))
