"""One line of a proof: a goal, its reasons, and what is known where it stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from types import EllipsisType, ModuleType

from ..errors import InputError
from ..kernel.logic import rules
from ..kernel.logic.rules import Theorem
from ..kernel.terms import Term, Type, num
from .diagnosis import diagnose
from .names import bare, plain, read, sole_part
from .reasons import Assumed, Instance, Known, Method, Reason, StepFailed
from .solver.branch import Branch
from .solver.cases import CaseSearch, Pattern
from .solver.equality import rewrite, rewriting
from .solver.formulas import fresh, is_function_equality, universal


@dataclass
class Context:
    """The names and theorems in force at some point of a proof."""

    scope: dict[str, Term]
    branch: Branch = field(default_factory=Branch)
    background: list[Pattern] = field(default_factory=list)
    named: dict[str, Known] = field(default_factory=dict)  # the hypotheses that have names

    def fork(self) -> Context:
        return Context(
            dict(self.scope), self.branch.fork(), list(self.background), dict(self.named)
        )

    def read(self, value: str | int | Term) -> Term:
        if isinstance(value, str):
            return read(value, self.scope)
        return num(value) if isinstance(value, int) else value

    def declare(self, name: str, type_: Type) -> Term:
        variable = self.scope[name] = fresh(name, type_, self.branch.names)
        self.branch.names.add(variable.value)
        return variable

    def learn(self, theorem: Theorem) -> Theorem:
        self.branch.add(bare(theorem), focus=False)
        return theorem

    def pattern(self, instance: Instance, keep_names: bool = False) -> Pattern:
        """The theorem, with the values that are given or that namesakes supply."""
        theorem = sole_part(instance.source.theorem, "forall")
        general = universal(theorem if keep_names else bare(theorem))
        unknown = instance.named.keys() - set(general.names)
        if unknown or len(instance.values) > len(general.names):
            raise InputError(f"the variables of this theorem are {', '.join(general.names)}")
        binding = {}
        for index, (name, variable) in enumerate(
            zip(general.names, general.variables, strict=True)
        ):
            given = (
                instance.values[index] if index < len(instance.values) else instance.named.get(name)
            )
            if given is None:
                if name in self.scope and self.scope[name].type == variable.type:
                    binding[variable] = self.scope[name]
            elif not isinstance(given, EllipsisType):
                binding[variable] = self.read(given)
                if binding[variable].type != variable.type:
                    raise InputError(f"the value for `{name}` has the wrong type")
        return general, binding

    def can_cite(self, reason: Reason) -> bool:
        """Whether the reason is a theorem, and all of its values can be read here."""
        try:
            if isinstance(reason, Instance):
                self.pattern(reason)
        except InputError:
            return False
        return not isinstance(reason, Method | ModuleType)

    def prove(self, goal: Term, reasons: Sequence[Reason], depth: int = 0) -> Theorem:
        goal = plain(goal)
        if methods := [reason for reason in reasons if isinstance(reason, Method | ModuleType)]:
            rest = list(reasons)
            rest.remove(methods[0])
            return methods[0].prove(self, goal, rest)
        branch, search, equations = self.prepare(reasons)
        steps = []
        for equation in equations:
            if same := rewriting(goal, equation):
                steps.append(same)
                goal = same.conclusion.args[1]
        theorem = search.prove(branch, goal, depth)
        if theorem is None:
            raise StepFailed(diagnose(goal, search.stuck))
        for same in reversed(steps):
            theorem = rules.propagate([theorem, same], same.conclusion.args[0])
        return theorem

    def prepare(self, reasons: Sequence[Reason]) -> tuple[Branch, CaseSearch, list[Theorem]]:
        """Put the reasons in focus. Equations between functions rewrite all the rest."""
        cited, patterns = [], []
        for reason in reasons:
            if isinstance(reason, str):
                cited.append(self.prove(self.read(reason), []))
            elif isinstance(reason, Assumed):
                cited.append(bare(reason.theorem))
            elif isinstance(reason, Instance):
                general, binding = self.pattern(reason)
                if len(binding) < len(general.variables):
                    patterns.append((general, binding))
                else:
                    cited.append(general.at([binding[v] for v in general.variables]))
            else:
                raise InputError(f"{reason!r} is not a reason")
        equations = [theorem for theorem in cited if is_function_equality(theorem.conclusion)]
        branch = self.branch.fork()
        if equations:
            for known in self.branch.known.values():
                if (new := rewrite(known, equations)) is not known:
                    branch.add(new, focus=known.conclusion.op == "apply")
        for theorem in cited:
            branch.add(theorem, focus=False)
            if theorem not in equations:
                branch.add(rewrite(theorem, equations))
        return branch, CaseSearch(self.scope, patterns, self.background), equations
