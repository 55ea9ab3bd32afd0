"""From a goal to refutations, by each method in turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np

from ...kernel.binders import abstract, apply
from ...kernel.errors import Rejected
from ...kernel.logic import rules
from ...kernel.logic.arithmetic import constraint
from ...kernel.logic.normal import normal
from ...kernel.logic.rules import Theorem
from ...kernel.terms import ONE, REAL, TRUE, VECTOR, ZERO, Term, make, subterms
from ...prover.work import in_time, is_past, share, step, until
from ..library.euclidean import equal_by_distance
from ..offers import Stage
from ..reasons import definition
from ..solver.formulas import binder_name, negation, restate
from .averaging import by_averaging, ranges
from .cases import Refutation, Refuter
from .core import as_reals, refute
from .denials import at_largest_coordinate, by_denial, largest_coordinates
from .gram import is_nested, multiplied_out
from .induction import by_induction, horizon, strengthened
from .instances import conclude, met
from .jensen import by_jensen, means
from .knowledge import Knowledge, Line
from .numbers import symbols
from .saturation import saturated
from .shapes import between, factors, head_of, is_euclidean, is_plain, squared_distance, updated
from .subjects import Attempt, attempts

_SHARE = 0.3  # of the work that is left, for one attempt before the others have had their turn
_FIRST = [Stage.FIRST]
_USUAL = [*_FIRST, Stage.USUAL]
_WIDER = [*_USUAL, Stage.WIDER]


def prove(known: Knowledge, goal: Term) -> Refutation | None:
    """Here the theorem is the goal."""
    if normal(goal) is TRUE:
        return Refutation(rules.propagate([], goal), "The two sides are the same.")
    if known.subjects and goal.op not in ("implies", "and"):
        return in_turns(chain(attempts(known, goal, prove), [_plainly(known, goal)]), known)
    if goal.op == "forall":
        return _for_any(known, goal)
    if goal.op == "implies":
        found = prove(known.assuming(goal.args[0], "the hypothesis"), goal.args[1])
        return found and replace(found, theorem=rules.discharge(found.theorem, goal.args[0]))
    if goal.op in ("and", "eq"):
        parts = goal.args if goal.op == "and" else [make(op, *goal.args) for op in ("le", "ge")]
        steps = []
        for part in parts:
            if not (found := prove(known, part)):
                return None
            steps.append(found.under(found.theorem, "For {}:", part))
            if not constraint(part):  # such as that a term has a meaning, which the rest needs
                known = known.fork()
                known.add(Line(found.theorem))
        premises = [one.theorem for one in steps]
        premises += [rules.axiom("antisymmetry", *goal.args)] if goal.op == "eq" else []
        return Refutation(rules.propagate(premises, goal), steps=steps)
    for value, mean in list(means(goal))[:1] if _has_rules(known) else ():
        if found := _tried(partial(by_jensen, known, goal, value, mean, prove)):
            return found
    if not constraint(goal):
        return _tried(partial(_stated, known, goal)) or _unfolded(known, goal)
    return in_turns(_attempts(known, goal), known)


def _plainly(known: Knowledge, goal: Term) -> Attempt:
    """With the terms of every other subject as mere names."""
    known = known.fork()
    known.subjects = []
    return partial(prove, known, goal)


def in_turns(ways: Iterator[Attempt], known: Knowledge) -> Refutation | None:
    unfinished = []
    for attempt in ways:
        with until(limit := share(known.deadline, _SHARE)):
            if found := in_time(partial(_tried, attempt)):
                return found
        step(0)
        unfinished += [attempt] * is_past(limit)
    return next(filter(None, map(_tried, unfinished)), None)


def _stated(known: Knowledge, goal: Term) -> Refutation | None:
    """A goal that is no inequality, such as that a point is in a set."""
    known = known.fork()
    known.wanted.append(goal)
    known.mention(goal)
    if not (theorem := met(saturated(known, _USUAL), goal)):
        return None
    return Refutation(restate(theorem, goal), "It is one of the hypotheses or lemmas.")


def _unfolded(known: Knowledge, goal: Term) -> Refutation | None:
    """A predicate, such as that a vector is a subgradient, by its definition."""
    if head_of(goal).op != "const":
        return None
    meaning = rules.specialise(definition(goal.args[0].value).theorem, *goal.args[1:])
    if not (found := prove(known, meaning.conclusion.args[1])):
        return None
    theorem = rules.propagate([meaning, found.theorem], goal)
    return found.under(theorem, "By definition, the claim is: {}.", meaning.conclusion.args[1])


def signs_of_arguments(known: Knowledge, goal: Term) -> Iterator[Theorem]:
    """That its roots, logarithms and quotients are defined, where that takes a derivation."""
    if "matrices" in known.subjects:  # their own search shows each, once the claim is derived
        return
    for term in sorted((t for t in subterms(goal) if not t.loose), key=lambda term: term.depth):
        is_inverse = term.op == "pow" and bool(known.evident(make("lt", term.args[1], ZERO)))
        is_root = is_inverse or (
            term.op == "pow" and normal(make("integer", term.args[1])) is not TRUE
        )
        if term.op not in ("sqrt", "log", "div") and not (is_root and "chance" in known.subjects):
            continue
        argument = term.args[0 if is_root else -1]
        is_by_means = "chance" in known.subjects and any(
            _has_a_mean(row) and not argument.variables.isdisjoint(row.variables)
            for row in known.rows
        )
        if all(map(is_plain, symbols(argument))) and (term.op == "div" or not is_by_means):
            continue
        sign = make("gt" if is_inverse or term.op in ("log", "div") else "ge", argument, ZERO)
        ways: list[Refuter] = [partial(refute, stages=_USUAL)]
        if term.op == "log" and _has_coordinates(known.assuming(sign)):
            each = [*_USUAL, Stage.COORDINATES]
            ways.append(partial(by_averaging, limits=(ONE, known.size), stages=each))
        results = (_tried(partial(by_denial, known, sign, way)) for way in ways)
        # The sign of a mean.
        if "chance" in known.subjects and (is_by_means or _has_a_mean(sign)):
            results = (_briefly(known, x) for x in islice(attempts(known, sign, prove), 8))
        if not known.evident(sign) and (found := next(filter(None, results), None)):
            known.add(Line(found.theorem))
            yield found.theorem
    for total in (x for x in subterms(goal) if x.op == "sum" and not x.loose):
        inner = known.fork()
        t = inner.declare("t")
        guard, term = between(t, *total.args[1:]), apply(total.args[0], t)
        inside = [x for x in subterms(term) if x.op in ("sqrt", "log") and t in x.variables]
        if any(x.op == "sum" and t in x.args[2].variables for x in subterms(*inside)):
            for one in signs_of_arguments(inner.assuming(guard), term):
                yield rules.generalise(rules.discharge(one, guard), t)


def _has_a_mean(formula: Term) -> bool:
    return any(x.type == (VECTOR, REAL) for x in formula.variables)


def _briefly(known: Knowledge, attempt: Attempt) -> Refutation | None:
    with until(share(known.deadline, _SHARE / 5)):
        return in_time(partial(_tried, attempt))


def _attempts(known: Knowledge, goal: Term) -> Iterator[Attempt]:
    """The cheapest first."""
    denied = known.assuming(negation(goal), is_goal=True)

    def denying(go_on: Refuter) -> Attempt:
        return partial(by_denial, known, goal, go_on)

    for stages in (_FIRST, _USUAL, _WIDER):
        directly = partial(refute, stages=stages)
        yield denying(directly)
        averaged = [partial(by_averaging, limits=x, stages=stages) for x in ranges(denied)[:2]]
        yield from map(denying, averaged)
        for go_on in [directly, *averaged[:1]] if is_nested(denied) else ():
            yield denying(partial(multiplied_out, go_on=go_on))
        if horizon(known, goal):
            for claim in (goal, *strengthened(known, goal)):
                yield partial(by_induction, known, goal, claim, partial(by_denial, go_on=directly))
        if stages is _FIRST:
            continue
        for norm in largest_coordinates(goal):
            yield denying(partial(at_largest_coordinate, norm=norm, go_on=directly))
        if _has_coordinates(denied) and not ranges(denied):
            each = [*stages, Stage.COORDINATES]
            yield from [denying(partial(refute, stages=each))] * (stages is _WIDER)
            yield denying(partial(by_averaging, limits=(ONE, known.size), stages=each))
    yield denying(partial(refute, stages=[*_WIDER, Stage.NEW_POINTS]))
    yield denying(partial(as_reals, stages=_USUAL))


def _tried(attempt: Attempt) -> Refutation | None:
    """A step that the kernel rejects, or a number or a term too large, fails only its attempt."""
    try:
        with np.errstate(all="ignore"):  # a weight may be infinite at a sample
            return attempt()
    except (Rejected, ArithmeticError, RecursionError):
        return None


def _has_rules(known: Knowledge) -> bool:
    return any(map(updated, known.rules_at(known.unused("t"))))


def _has_coordinates(known: Knowledge) -> bool:
    """Whether more is said than inner products can tell."""
    for term in subterms(*known.rows, *known.predicates):
        name = head_of(term).value if term.op == "apply" else ""
        is_lp = name == "lp" and len(term.args) == 4 and not is_euclidean(term)
        if is_lp or name in ("linf", "KL", "Simplex"):
            return True
        if term.op == "sum" and term.args[2] is known.size and not term.loose and not factors(term):
            return True
    return False


def _for_any(known: Knowledge, goal: Term) -> Refutation | None:
    known, (predicate,) = known.fork(), goal.args
    x = known.declare(binder_name(predicate), predicate.type[0])
    body, found = apply(predicate, x), None
    if x.type == REAL and body.op == "implies" and body.args[1].op == "eq":
        found = _by_distance(known, body.args[0], body.args[1], x)
    if not (found := found or prove(known, body)):
        return None
    return replace(found, theorem=restate(rules.generalise(found.theorem, x), goal))


def _by_distance(known: Knowledge, within: Term, equation: Term, i: Term) -> Refutation | None:
    """Two vectors agree in each coordinate."""
    inner = known.assuming(within)
    if not inner.evident(between(i, ONE, known.size)):
        return None
    x, y = (abstract(i, side, "i") for side in equation.args)
    if not (found := prove(known, make("le", squared_distance(known.size, x, y), ZERO))):
        return None
    same = conclude(inner, equal_by_distance, known.size, x, y, i, using=[found.theorem])
    return (
        found.under(rules.discharge(same, within), "The distance between the two is 0.")
        if same
        else None
    )
