"""Proves claims about sums with no hints: it guesses invariants, and keeps those that hold."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, permutations

from ...kernel.binders import abstract, apply, substitute
from ...kernel.certificate import seal
from ...kernel.numeric.indices import first_index, literal, shifted, split_offset
from ...kernel.problem import Problem
from ...kernel.sums.forms import opaque_parts, problem_of, relations, replace_parts
from ...kernel.sums.rules import INFINITY
from ...kernel.terms import FALSE, ONE, REAL, ZERO, Term, conjunction, conjuncts, make, num, var
from ...notation import to_text
from ..deadline import OutOfTime
from ..prove import Attempt
from . import guesses
from .induction import Induction, first_term, is_later
from .steps import Proof, Solver, Steps, sums_in, unknown_sums, whole_bound

_HEAD_STARTS = (0, 1, 2, 4, 8, 16, 32)  # how many terms are added up exactly
Tactic = Callable[[Induction], Proof | None]


def fresh(claim: Problem, letter: str = "m") -> Term:
    taken = {variable.value for variable in claim.variables}
    return var(
        next(name for k in count() if (name := f"{letter}_{k}" if k else letter) not in taken)
    )


class SumProver:
    """It remembers its scalar proofs, so a second call takes up where the first left off."""

    def __init__(self, problem: Problem) -> None:
        self.steps = Steps(first_index(problem))
        self._nesting = 0

    def prove(self, problem: Problem, deadline: float) -> Attempt:
        claim, steps = problem_of(problem.goal, *problem.given), self.steps
        steps.deadline = deadline
        verdict = "ill-posed" if problem.goal is FALSE else "proved"
        try:
            # Another invariant is often easier than the one whose leaf is hard.
            while True:
                steps.cut_short = False
                if (proof := self.proof(claim)) or not steps.cut_short:
                    break
                steps.patience *= 4
        except OutOfTime:
            proof, steps.cut_short = None, True
        if proof:
            return Attempt(
                seal("sum", problem.to_json(), verdict, {"shows": verdict, "proof": proof})
            )
        left = to_text(steps.stuck) if steps.stuck else "the whole claim: no invariant was found"
        return Attempt(None, left, steps.cut_short)

    def proof(self, claim: Problem) -> Proof | None:
        if claim.goal is FALSE:  # the conditions on one entry may already clash
            heads = [v for v in claim.variables if v.type != REAL]
            entries = [apply(v, num(self.steps.first + k)) for v in heads for k in (0, 1)]
            named = conjunction(*(make("eq", entry, entry) for entry in entries))
            return (
                self.steps.by(("have", [named]), claim, self._light)
                if heads
                else self._light(claim)
            )
        for condition in claim.given:
            # From 0 <= a[t] <= G, that 0 <= G.
            links = conjuncts(apply(condition.args[0], ONE)) if condition.op == "forall" else []
            if len(links) == 2 and all(link.op in ("le", "lt") for link in links):
                op = "le" if links[0].op == links[1].op == "le" else "lt"
                fact = make(op, links[0].args[0], links[1].args[1])
                if fact.variables and not any(opaque_parts(fact)) and fact not in claim.given:
                    first = partial(
                        self.steps.by, ("instance", [condition, ONE]), solver=self.steps.leaf
                    )
                    if self.steps.screen(first, Problem(fact, claim.given)):
                        return self.steps.by(("have", [fact]), claim, first, self.proof)
        return self.steps.routine(claim, self._full)

    def _light(self, claim: Problem) -> Proof | None:
        """For subgoals. A sum that is not yet known gets a simple induction of its own."""
        return self.steps.routine(claim, self._leaf_or_simple)

    def _leaf_or_simple(self, claim: Problem) -> Proof | None:
        unknown = unknown_sums(claim)
        if not unknown:
            return self.steps.leaf(claim)
        if self._nesting > 1:
            return None
        self._nesting += 1
        try:
            return self._induct(claim, unknown, (0, 1), self._simple)
        finally:
            self._nesting -= 1

    def _with_signs(self, claim: Problem) -> Proof | None:
        return self._light(claim) or self._induct(
            claim, sums_in(claim.goal), (0, 1), Induction.using
        )

    def _full(self, claim: Problem) -> Proof | None:
        unknown = unknown_sums(claim)
        if not unknown and (proof := self.steps.leaf(claim)):
            return proof
        if endless := [total for total in unknown if total.args[2] is INFINITY]:
            return self._series(claim, endless[0])
        parts = [s for s in sums_in(claim.goal, *relations(claim)) if s.args[2] is not INFINITY]
        parts = parts or [e for e in opaque_parts(claim.goal) if e.args[-1].variables]

        explicit = len(parts) == 1 and all(v.type == REAL for v in claim.variables)

        def elementary(induction: Induction) -> Proof | None:
            return induction.with_one_of(induction.elementary())

        def telescoping(induction: Induction) -> Proof | None:
            return induction.with_one_of(list(induction.telescoping()))

        def combined(induction: Induction) -> Proof | None:
            return induction.with_some_of([*induction.elementary(), *induction.telescoping()])

        def then_the_rest(induction: Induction) -> Proof | None:
            """Bound the sums that end here, and go on to those that end elsewhere."""
            facts = [
                f for f in induction.telescoping() if induction.is_invariant(*induction.signs, f)
            ]
            others = len(induction.moved) < len(unknown)
            return induction.using(*facts[:2], last=self.proof) if others else None

        return (
            self._cauchy(claim, parts)
            or self._induct(claim, parts, (1, 0, 2), self._simple)
            or self._induct(claim, parts, (1,), elementary)
            or self._induct(claim, parts, (0, 1), telescoping)
            or self._jensen(claim, parts)
            or self._induct(claim, parts, _HEAD_STARTS if explicit else (), telescoping)
            or self._induct(claim, parts, (0, 1), combined)
            or self._induct(claim, parts, (3, 4, 6, 10) if explicit else (), self._simple)
            or self._induct(claim, parts, (1,), then_the_rest)
        )

    @staticmethod
    def _simple(induction: Induction) -> Proof | None:
        signs = [make("ge", total, ZERO) for total in induction.outer[:1]]
        return induction.using() or induction.with_one_of([*induction.own_claims(), *signs])

    def _induct(
        self, claim: Problem, parts: list[Term], heads: tuple[int, ...], tactic: Tactic
    ) -> Proof | None:
        """Try `tactic` from each of several starts, given as how many terms come before."""
        if not parts or parts[0].args[-1] is INFINITY:
            return None
        core, _ = split_offset(parts[0].args[-1])
        end = parts[0].args[-1] if core is ZERO else core
        one, least = first_term(parts[0], end, self.steps.first), whole_bound(end, claim)
        starts = [shifted(one, head - 1) for head in heads]
        if starts and end.op == "var" and least is not None and literal(one) is not None:
            starts.append(num(least))
        for start in dict.fromkeys(starts):

            def run(goal: Problem, start: Term = start) -> Proof | None:
                return tactic(
                    Induction(self.steps, goal, parts, fresh(goal), start, end, self._light)
                )

            if end.op == "var" and is_later(start, least):
                low = min(start.value, one.value - 1) if least is None else least
                move = "cases", [end, num(low), num(start.value - low)]
                attempt = partial(self.steps.by, move, solver=self._early_case, last=run)
                proof = attempt(claim) if self.steps.screen(attempt, claim) else None
            else:
                proof = run(claim)
            if proof:
                return proof
        return None

    def _early_case(self, claim: Problem) -> Proof | None:
        if proof := self.steps.vacuous(claim):
            return proof
        for total in unknown_sums(claim):
            if total.args[2].variables:
                return self.steps.by(("empty", [total]), claim, self.steps.leaf, self._early_case)
        return self._light(claim)

    def _cauchy(self, claim: Problem, parts: list[Term]) -> Proof | None:
        sums = [part for part in parts if part.op == "sum" and part.args[1:] == parts[0].args[1:]]
        if not 2 <= len(sums) <= 4 or any(sums_in(guesses.term_at(s, ONE)) for s in sums):
            return None
        t = fresh(claim, "t")
        ones = make("sum", abstract(t, ONE), *sums[0].args[1:])
        for triple in permutations([*sums, ones], 3):
            if (
                sums.index(triple[1]) < [*sums, ones].index(triple[2])
                if triple[1] in sums
                else False
            ):
                direct = partial(
                    self.steps.by,
                    ("cauchy", [t, *triple]),
                    solver=self._light,
                    last=self._with_signs,
                )
                counted = "have", [make("eq", ones, guesses.length(ones))]
                left = self.steps.subgoals("cauchy", claim, [t, *triple])
                if not left or not self.steps.screen(self._light, left[1]):
                    continue
                proof = (
                    self.steps.by(counted, claim, self._light, direct)
                    if ones in triple
                    else direct(claim)
                )
                if proof:
                    return proof
        return None

    def _jensen(self, claim: Problem, parts: list[Term]) -> Proof | None:
        mean = fresh(claim, "mean")
        for total, plain in permutations([part for part in parts if part.op == "sum"], 2):
            entry = guesses.term_at(plain, ONE)
            if total.args[1:] != plain.args[1:] or entry.op != "apply":
                continue
            size = guesses.length(plain)
            bounds = guesses.entry_bounds(entry, claim.given)
            scaled = [
                make(b.op, *(plain if s is entry else size * s for s in b.args)) for b in bounds
            ]
            averaged = [replace_parts(bound, {entry: mean}) for bound in bounds]

            def tangent(
                induction: Induction, pair: tuple[Term, Term] = (total, plain)
            ) -> Proof | None:
                return induction.with_one_of(
                    guesses.tangents(*map(induction.moved.__getitem__, pair), mean)
                )

            def last(goal: Problem, tactic: Tactic = tangent) -> Proof | None:
                return self._induct(goal, parts, (0,), tactic)

            moves = [
                ("have", [conjunction(make("eq", plain, plain), *scaled)]),
                ("name", [mean, plain / size]),
            ]
            moves += [("have", [conjunction(*averaged)])] if averaged else []
            solver = last
            for move in reversed(moves):
                solver = partial(self.steps.by, move, solver=self._light, last=solver)
            if proof := solver(claim):
                return proof
        return None

    def _series(self, claim: Problem, total: Term) -> Proof | None:
        m = fresh(claim)
        tails = guesses.tails(total, m, claim.given)
        for head in _HEAD_STARTS:
            start = shifted(total.args[1], head - 1)
            for bounds in self._tail_bounds(claim, total, [m, start], tails):
                move = "series", [total, m, start, *bounds]
                if proof := self.steps.by(move, claim, self._light, self._after_series):
                    return proof
        return None

    def _after_series(self, claim: Problem) -> Proof | None:
        return self.proof(claim) if unknown_sums(claim) else self._light(claim)

    def _tail_bounds(
        self, claim: Problem, total: Term, where: list[Term], tails: list[Term]
    ) -> Iterator[list[Term]]:
        def seems(part: int, solver: Solver, *bounds: Term) -> bool:
            left = self.steps.subgoals("series", claim, [total, *where, *bounds])
            return left is not None and self.steps.screen(solver, left[part])

        aboves = []
        for tail in tails:
            if seems(1, self._light, tail, ZERO, ZERO, ZERO):
                aboves.append(tail)
                yield [tail, ZERO, ZERO, ZERO]
        for tail in tails if aboves else ():
            above = tail if tail in aboves else aboves[0]
            following = guesses.term_at(total, where[0] + 1) + substitute(
                tail, {where[0]: where[0] + 1}
            )
            later = make("integer", where[0]), make("ge", *where)
            under = problem_of(make("le", tail, following), *claim.given, *later)
            if self.steps.screen(self._light, under) and seems(
                3, self._after_series, above, tail, ZERO, ZERO
            ):
                yield from ([above, tail, *decay] for decay in guesses.decays(total, tail, *where))
