"""Counterexamples to claims about sums: a length and, if there are sequences, their entries."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from flint import arb, fmpq

from ...kernel.binders import abstract, apply, rebuild, substitute
from ...kernel.certificate import Certificate, seal
from ...kernel.codec import encode
from ...kernel.errors import Rejected
from ...kernel.numeric.indices import conditions_of, entries_at, first_index, literal
from ...kernel.numeric.point import Entries, Point, denial
from ...kernel.numeric.witness import encode_point
from ...kernel.problem import Problem
from ...kernel.sums.judge import at_point
from ...kernel.sums.rules import INFINITY, divergence
from ...kernel.terms import FALSE, ONE, REAL, ZERO, Term, conjuncts, make, num, subterms, var
from ..deadline import share, within
from ..refuter.landscape import Landscape
from ..refuter.search import Effort, Refuter
from ..refuter.solve import tidy
from ..refuter.witnesses import Trial, try_point
from .prove import SumProver, fresh
from .steps import sums_in

_T = var("#t")
_LENGTHS = ((), (10, 100), (1000, 10_000))
# The shapes of long sequences, from the index and the length. Each is tried at several scales.
_SHAPES: list[Callable[[Term, Term], Term]] = [
    lambda t, n: ONE,
    lambda t, n: t,
    lambda t, n: t**3,
    lambda t, n: 1 / t,
    lambda t, n: (t / n) ** 3,
    lambda t, n: 1 / n,
    lambda t, n: 1 / t**2,
    lambda t, n: num(-1) ** t,
    lambda t, n: make("max", 1 / n**2, t - n + 1),
    lambda t, n: make("max", 1 / n**2, 2 - t),
    lambda t, n: num(2) ** make("min", t, num(1000)),
    lambda t, n: num(2) ** -make("min", t, num(1000)),
]


@dataclass(frozen=True)
class Argued:
    """A point at which the claim's failure needs a proof."""

    point: Point
    sealed: Certificate
    verdict: str

    def certificate(self) -> Certificate:
        return self.sealed


class SumRefuter:
    """Has the interface of `Refuter`."""

    def __init__(self, problem: Problem, deadline: float) -> None:
        self.problem, self.deadline, self.first = problem, deadline, first_index(problem)
        self.sequences = [v for v in problem.variables if v.type != REAL]
        self.scalars = [v for v in problem.variables if v.type == REAL]
        nodes = list(subterms(problem.goal, *problem.given))
        self.sums = [node for node in nodes if node.op == "sum"]
        indexed = [node for node in nodes if node.op in ("sum", "apply")]
        used = {v for node in indexed for index in node.args[1:] for v in index.variables}
        self.lengths = [v for v in self.scalars if v in used]
        self.plain = tuple(
            c for c in conditions_of(problem) if not any(n in indexed for n in subterms(c))
        )

    def run(self, effort: Effort) -> Trial | Argued | None:
        for point in self._candidates(self.problem, effort):
            trial = try_point(self.problem, point)
            if trial and trial.verdict:
                return trial
        return self._argue(effort) if effort and not self.sequences else None

    def finds_any(self, effort: Effort) -> bool:
        return self.run(effort) is not None

    def point_of_domain(self, effort: Effort) -> Point | None:
        # The claim's own entries decide where its sequences start.
        named = [apply(v, num(self.first)) for v in self.sequences]
        anywhere = Problem(FALSE, (*self.problem.given, *(make("eq", e, e) for e in named)))
        if not self.sequences and len(self.plain) == len(conditions_of(self.problem)):
            return Refuter(anywhere, self.deadline).point_of_domain(effort)
        return next((p for p in self._candidates(anywhere, effort) if try_point(anywhere, p)), None)

    def tightest(self) -> None:
        return None

    def _candidates(self, problem: Problem, effort: Effort) -> Iterator[Point]:
        if INFINITY in subterms(problem.goal, *problem.given):
            yield from self._simple_points(self.scalars, 8) if not self.sequences else ()
        elif self.sequences:
            searches = self._short_sequences, self._long_sequences
            for search in searches[::-1] if effort is Effort.SCOUR else searches:
                yield from search(problem, effort)
        elif found := self._explicit(problem, effort):
            yield found

    def _search(self, problem: Problem, effort: Effort) -> Point | None:
        refuter = Refuter(problem, self.deadline)
        found = next(filter(None, (refuter.run(e) for e in Effort if e <= effort)), None)
        return found and {**dict.fromkeys(self.scalars, ONE), **found.point}

    def _explicit(self, problem: Problem, effort: Effort) -> Point | None:
        """Sums with no parameter share their partial sums, so they can be followed much further."""
        shared = not any(total.args[0].variables or total.args[0].loose for total in self.sums)
        longest = ((1000, 30_000, 0) if shared else (20, 40, 400))[effort]
        caps = [
            make("le", s.args[2] - s.args[1], num(longest))
            for s in sums_in(problem.goal, *self.plain)
        ]
        capped = Problem(problem.goal, (*problem.given, *caps))
        return (
            self._search(capped, Effort.SEARCH if shared or effort else effort) if longest else None
        )

    def _simple_points(self, variables: list[Term], count: int) -> list[dict[Term, Term]]:
        given = tuple(part for part in self.plain if part.variables <= set(variables))
        points = []
        for space in Refuter(Problem(FALSE, given), self.deadline, variables=variables).spaces:
            flat = Landscape(space, lambda _: arb(1), self.deadline)
            inside = (
                p for p in islice(flat.simple_positions(), 40 * count) if flat.score(p).value == 1
            )
            points += filter(lambda p: p is not None, map(space.exact, islice(inside, count)))
        return points  # type: ignore[return-value]

    def _short_sequences(self, problem: Problem, effort: Effort) -> Iterator[Point]:
        """With the lengths fixed, each entry is a variable of a scalar claim."""
        for lengths in self._simple_points(self.lengths, (3, 4, 6)[effort]):
            try:
                scalar, last = self._written_out(problem, lengths)
            except Rejected:
                yield from self._completed(
                    {**dict.fromkeys(self.scalars, ONE), **lengths},
                    {v: [ONE] for v in self.sequences},
                )
                continue
            if found := self._search(scalar, min(effort, Effort.SEARCH)):
                indices = range(self.first, last + 1)
                lists = {v: [found.get(_entry(v, k), ONE) for k in indices] for v in self.sequences}
                yield from self._completed({**found, **lengths}, lists)  # type: ignore[arg-type]

    def _written_out(self, problem: Problem, lengths: dict[Term, Term]) -> tuple[Problem, int]:
        """The scalar claim, and the index of its last entry."""
        seen = [self.first]

        def whole(index: Term) -> int:
            value = literal(tidy(index))
            if value is None or abs(value) > 24:
                raise Rejected("not a small index")
            return value

        def write(term: Term) -> Term:
            if term.op == "apply":
                seen.append(whole(write(term.args[1])))
                return _entry(term.args[0], seen[-1])
            if term.op == "sum":
                indices = range(whole(term.args[1]), whole(term.args[2]) + 1)
                return sum((write(apply(term.args[0], num(k))) for k in indices), ZERO)
            return rebuild(term, [write(arg) for arg in term.args])

        goal, *given = (
            substitute(part, lengths) for part in (problem.goal, *conditions_of(problem))
        )
        goal, written = write(goal), [write(part) for part in given if part.op != "forall"]
        last = max(seen)
        written += [write(part) for part in _instances(given, self.first, last, ends_only=False)]
        return Problem(goal, tuple(written)), last

    def _long_sequences(self, problem: Problem, effort: Effort) -> Iterator[Point]:
        ends = [v for v in self.lengths if any(v in total.args[2].variables for total in self.sums)]
        least = max(
            [
                0,
                *(
                    int(x.value.ceil())
                    for p in self._simple_points(self.lengths, 1)
                    for x in p.values()
                    if x.op == "num"
                ),
            ]
        )
        literals = [literal(total.args[2]) or 0 for total in self.sums]
        needed = max([least, *literals])
        sizes = [n for n in _LENGTHS[effort] if n > needed and ends] + [needed] * (
            6 < needed <= 10**5
        )
        for size in sorted(sizes):
            for shape in _SHAPES[: 3 if size >= 1000 else None]:
                formula = shape(_T + (1 - self.first), num(size))
                values = {
                    v: abstract(_T, var(f"#{v.value}") * formula, "t") for v in self.sequences
                }
                fixed = dict.fromkeys(ends[-1:], num(size))
                given = [c for c in conditions_of(problem) if c.op != "forall"]
                given += _instances(conditions_of(problem), self.first, size, ends_only=True)
                goal, *given = (
                    substitute(part, {**values, **fixed}) for part in (problem.goal, *given)
                )
                if found := self._search(Problem(goal, tuple(given)), Effort.GLANCE):
                    scales = {
                        var(f"#{v.value}"): found.get(var(f"#{v.value}"), ONE)
                        for v in self.sequences
                    }
                    last = size + any(
                        node.op == "add" and node.loose for node in subterms(problem.goal)
                    )
                    indices = [num(k) for k in range(self.first, last + 1)]
                    lists = {
                        v: [tidy(apply(substitute(f, scales), k)) for k in indices]
                        for v, f in values.items()
                    }
                    yield from self._completed({**found, **fixed}, lists)

    def _completed(self, scalars: Point, lists: dict[Term, list[Term]]) -> Iterator[Point]:
        """The entries that the claim does not read must meet the conditions too."""
        numbers = {v: scalars[v] for v in self.scalars}
        bodies = [apply(c.args[0], _T) for c in conditions_of(self.problem) if c.op == "forall"]
        sides = [s for body in bodies for link in conjuncts(body) for s in link.args]
        bounds = [substitute(s, numbers) for s in sides if s.variables.isdisjoint(self.sequences)]  # type: ignore[arg-type]
        for rest in (None, *bounds):
            sequences = {
                v: Entries(self.first, tuple(values), abstract(_T, rest or values[-1], "t"))
                for v, values in lists.items()
            }
            yield {**numbers, **sequences}

    def _argue(self, effort: Effort) -> Argued | None:
        """Prove the opposite at a point, where the sum is a series or too long to add up."""
        points: list[Point] = list(
            self._simple_points(self.scalars, 2 if effort is Effort.SEARCH else 5)
        )
        if any(total.args[2] is INFINITY for total in self.sums):
            cut = Problem(substitute(self.problem.goal, {INFINITY: num(60)}), self.plain)
            points[:0] = filter(None, [self._search(cut, Effort.SEARCH)])
        elif self.lengths and not any(
            (literal(x) or 0) > 3000 for p in points[:1] for x in p.values()
        ):
            far = [{self.lengths[-1]: num(fmpq(10) ** k)} for k in (7, 20, 60, 500)]
            points = [{**p, **n} for p in points[:2] for n in far] if effort is Effort.SCOUR else []
        for point in points:
            if found := within(self.deadline, lambda: self._argue_at(point)):  # noqa: B023
                return found
        return None

    def _argue_at(self, point: Point) -> Argued | None:
        try:
            claim = at_point(self.problem, point)
        except Rejected:
            return None
        tasks = []
        for total in sums_in(claim.goal):
            for start, scale in (
                ((1, 1), (100, fmpq(1, 100)), (100, fmpq(-1, 100)))
                if total.args[2] is INFINITY
                else ()
            ):
                arguments = [total, fresh(claim), num(start), num(scale)]
                tasks.append(
                    (
                        "ill-posed",
                        divergence(claim, *arguments),
                        {"diverges": list(map(encode, arguments))},
                    )
                )
        tasks += [
            ("refuted", Problem(denial(link)), {"link": i})
            for i, link in enumerate(conjuncts(claim.goal))
        ]
        prover = SumProver(self.problem)
        prover.steps.deadline = share(self.deadline, 0.5)
        for verdict, task, evidence in tasks:
            if proof := prover.proof(task):
                evidence |= {"point": encode_point(point), "proof": proof}
                return Argued(
                    point, seal("sum", self.problem.to_json(), verdict, evidence), verdict
                )
        return None


def _entry(sequence: Term, index: int) -> Term:
    return var(f"{sequence.value}#{index}")


def _instances(conditions: list[Term], first: int, last: int, ends_only: bool) -> Iterator[Term]:
    for condition in conditions:
        offsets = condition.op == "forall" and entries_at(apply(condition.args[0], _T), _T)
        if offsets:
            indices = range(first - min(offsets.values()), last - max(offsets.values()) + 1)
            for index in (*indices[:2], *indices[2:][-2:]) if ends_only else indices:
                yield apply(condition.args[0], num(index))
