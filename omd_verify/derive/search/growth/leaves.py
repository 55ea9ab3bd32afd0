"""Closing a goal with the scalar prover, from the conditions at the indices that it names."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, islice, product

from ....kernel.binders import apply, rebuild
from ....kernel.claim import Claim
from ....kernel.errors import Rejected
from ....kernel.logic import polynomial as poly
from ....kernel.logic import rules
from ....kernel.logic.arithmetic import constraint, guards_of
from ....kernel.logic.normal import expand, normal
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, REAL, RELATIONS, ZERO, Term, make, subterms
from ....prover.refuter.rounds import Refuter
from ....prover.work import seconds_to, step
from ...library.averages import counting
from ...library.positivity import sum_nonnegative, sum_positive
from ...library.products import prod_nonnegative, prod_positive, prod_within_one
from ...library.reindexing import any_term_below_sum, sum_split
from ...solver.formulas import conjuncts, disjuncts, restate, universal
from ...solver.scalar import Abstraction, scalar_attempt
from ..shapes import difference
from .scene import Scene, atoms, for_each, is_entry, is_relation, is_total, parts, totals

_OF_SUMS = sum_nonnegative, sum_positive
_OF_PRODUCTS = prod_nonnegative, prod_positive, prod_within_one
_SECONDS, _FOR_A_SIGN = 2.5, 0.1
_MOST_INSTANCES, _ROUNDS, _MOST_UNROLLED = 40, 2, 40


def leaf(scene: Scene, goal: Term, seconds: float = _SECONDS) -> Theorem | None:
    """First with sums and products as any numbers, and then with what their terms say of them."""
    if found := scene.evident(goal):
        return found
    scene = scene.fork()
    _instantiate(scene, goal)
    _relate(scene, goal)
    if found := _closed(scene, goal, seconds):
        return found
    named = totals(goal, *(x.conclusion for x in _near(scene, goal)[1]))
    if not named or not _may_follow(scene, goal, named):
        return None
    size = len(scene.facts)
    for total in named:
        _sign(scene, total, goal)
    scene.tried = {x for x in scene.tried if x[0] != "defined"}
    return _closed(scene, goal, seconds) if len(scene.facts) > size else None


def _may_follow(scene: Scene, goal: Term, named: Sequence[Term]) -> bool:
    """With the best that the signs of their terms could say of these sums and products."""
    if not is_relation(goal):
        return True
    hoped = [make("gt", x, ZERO) if x.op == "sum" else make("le", x, ONE) for x in named]
    hoped += [make("gt", x, ZERO) for x in named if x.op != "sum"]
    hoped += [make("le", x, total) for total in named for _, x in _own_terms(total, goal)]
    wanted, *given = _spread([goal, *hoped, *(x.conclusion for x in _near(scene, goal)[1])])
    return not _seems_false(wanted, _tightest(given, wanted), scene.deadline)


def _own_terms(total: Term, goal: Term) -> Iterator[tuple[Term, Term]]:
    """Those of a sum that the goal has too, each with its index."""
    for k in _indices([x for x in atoms(goal) if is_entry(x)]) if total.op == "sum" else ():
        if {*map(normal, atoms(term := apply(total.args[0], k)))} <= {*map(normal, atoms(goal))}:
            yield k, term


def _closed(scene: Scene, goal: Term, seconds: float) -> Theorem | None:
    if found := scene.evident(goal):
        return found
    for case in filter(is_relation, [goal] if is_relation(goal) else disjuncts(goal)):
        if found := scene.evident(case) or _by_scalars(scene, case, seconds):
            return restate(found, goal)
    return None


@lru_cache(1 << 12)
def _unknowns(formula: Term) -> set[Term]:
    abstraction = Abstraction()
    abstraction(formula)
    return {a for key in abstraction.variables for monomial in expand(key) for a in monomial}


def _near(scene: Scene, goal: Term) -> list[list[Theorem]]:
    """The relations on the goal's own unknowns, then on their neighbours', then on theirs."""
    usable = [x for x in scene.facts if is_relation(x.conclusion) or x.conclusion.op == "integer"]
    names, found = _unknowns(goal), []
    unknowns = {x: _unknowns(x.conclusion) for x in usable}
    for _ in range(3):
        found.append([x for x in usable if unknowns[x] <= names])
        names = names.union(*(own for own in unknowns.values() if own & names))
    return found


def _by_scalars(scene: Scene, goal: Term, seconds: float) -> Theorem | None:
    """With as few conditions as seem to be enough."""
    refuted = set[tuple[Term, ...]]()
    for chosen in dict.fromkeys(map(tuple, _near(scene, goal))):
        wanted, *given = _spread([goal, *(x.conclusion for x in chosen)])
        step(50 * len(given))
        guards = {x: _defined(scene, x, goal) for x in _tightest(given, wanted)}
        kept = [x for x, met in guards.items() if met is not None]
        if tuple(kept) in refuted or _seems_false(wanted, kept, scene.deadline):
            refuted.add(tuple(kept))
            continue
        met = [x for some in guards.values() for x in some or ()]
        for some in dict.fromkeys([_fewer(wanted, kept, scene.deadline), tuple(kept)]):
            with suppress(Rejected):
                if found := scalar_attempt(
                    wanted, some, min(seconds, 0.7 * seconds_to(scene.deadline))
                ):
                    return rules.propagate([found, *chosen, *met], goal)
        return None
    return None


def _fewer(goal: Term, given: Sequence[Term], deadline: float) -> tuple[Term, ...]:
    """Without what is said of each other unknown, for as long as the goal seems to follow."""
    others = dict.fromkeys(x for c in given for x in sorted(_unknowns(c), key=poly.rank))
    for x in [x for x in others if x not in _unknowns(goal)][::-1]:
        rest = [c for c in given if x not in _unknowns(c)]
        given = given if _seems_false(goal, rest, deadline) else rest
    return tuple(given)


def _tightest(given: Sequence[Term], goal: Term) -> list[Term]:
    """Without repeats, weaker bounds, and unknowns that are bounded on one side alone."""
    best: dict[object, tuple[object, Term]] = {}
    for x in given:
        form, relation = constraint(x) or ({}, "")
        slope = frozenset((m, c) for m, c in form.items() if m)
        rank = -form.get((), 0), relation == ">"
        key = slope if relation in (">", ">=") else normal(x)
        if key not in best or rank > best[key][0]:  # type: ignore[operator]
            best[key] = rank, x
    found = [x for _, x in best.values() if x.op != "integer" or x.args[0].op == "var"]
    for x in sorted({x for c in found for x in _unknowns(c)} - _unknowns(goal), key=poly.rank):
        uses = [constraint(c) for c in found if x in _unknowns(c) and c.op != "integer"]
        if {_side(x, *use) if use else 0 for use in uses} in ({1}, {-1}):
            found = [c for c in found if x not in _unknowns(c)]
    return found


def _side(x: Term, form: poly.Polynomial, relation: str) -> int:
    """1 if the relation is only a lower bound on x, and -1 if it is only an upper one."""
    is_alone = all(m == (x,) or x not in _unknowns(poly.monomial_term(m)) for m in form)
    return (1 if form[x,] > 0 else -1) if relation != "=" and is_alone and (x,) in form else 0


def _defined(scene: Scene, condition: Term, goal: Term) -> list[Theorem] | None:
    """What the scalar prover's theorem asks of a condition's terms."""
    abstraction, found = Abstraction(), []
    try:
        plain = abstraction(condition)
        needs = [need for part in subterms(plain) for need in guards_of(part)]
    except Rejected:
        return None
    for need in needs:
        stated = _restored(need, abstraction)
        if (key := ("defined", normal(stated))) in scene.tried:
            met = scene.evident(stated)
        else:
            scene.tried.add(key)
            met = (
                _closed(scene, stated, _FOR_A_SIGN) if normal(stated) is not normal(goal) else None
            )
        if not met:
            return None
        found.append(scene.learn(met))
    return found


def _restored(term: Term, abstraction: Abstraction) -> Term:
    if term.op == "var":
        return abstraction.meanings[term]
    return rebuild(term, [_restored(arg, abstraction) for arg in term.args])


def _seems_false(goal: Term, given: Sequence[Term], deadline: float) -> bool:
    abstraction = Abstraction()
    claims = [claim := Claim(abstraction(goal), tuple(map(abstraction, given)))]
    # A step of an induction fails, if at all, mostly where its hypothesis is tight.
    for bound in [x for x in given if x.op in ("le", "lt") and totals(x) and ZERO not in x.args][
        -1:
    ]:
        rest = (abstraction(make("eq", *x.args) if x is bound else x) for x in given)
        loose = make("le", *claim.goal.args) if goal.op == "lt" else claim.goal
        claims.append(Claim(loose, tuple(rest)))
    with suppress(Rejected):
        return bool(claim.variables) and any(
            Refuter(x, deadline).finds_by_sampling(30) for x in claims
        )
    return False


def _spread(formulas: Sequence[Term]) -> list[Term]:
    """Sums that share a part are written by their parts, which the scalar prover cannot see."""
    sums = {normal(x): x for x in atoms(*formulas) if x.op == "sum"}
    pieces = {key: {a for m in expand(key) for a in m if a.op == "sum"} for key in sums}
    shared = {
        x for pair in combinations(sums, 2) if pieces[pair[0]] & pieces[pair[1]] for x in pair
    }
    shared |= {key for key, own in pieces.items() if not own}

    def spread(term: Term) -> Term:
        if term.op in ("sum", "apply", "lambda"):
            return normal(term) if term.op == "sum" and normal(term) in shared else term
        return rebuild(term, [spread(arg) for arg in term.args])

    return [*map(spread, formulas)] if shared else [*formulas]


def _instantiate(scene: Scene, goal: Term) -> None:
    """Each condition on all indices, where its latest entry or its sum is one of those at hand."""
    general = [x for x in scene.facts if x.conclusion.op == "forall"]
    if not general:
        return
    near = [x.conclusion for x in _near(scene, goal)[1]]
    waiting, present = atoms(goal, *near), set[Term]()
    for count in range(_MOST_UNROLLED):
        present |= {a for x in waiting for m in expand(x) for a in m}
        if count >= _ROUNDS:  # only a recurrence that is unrolled down to its start goes on
            waiting = [x for x in waiting if is_entry(x) and normal(x.args[1]).op == "num"]
        found = [x for rule in general for x in _instances(scene, rule, waiting, present)]
        waiting = [x for x in atoms(*(y.conclusion for y in found)) if normal(x) not in present]
        if not waiting:
            return


def _indices(terms: Sequence[Term]) -> list[Term]:
    found = [x for t in subterms(*terms) if is_entry(t) or is_total(t) for x in t.args[1:]]
    return [*dict.fromkeys(normal(x) for x in found if x.type == REAL and not x.loose)]


def _instances(
    scene: Scene, rule: Theorem, terms: Sequence[Term], present: set[Term]
) -> Iterator[Theorem]:
    general = universal(rule)
    if not terms or any(x.type != REAL for x in general.variables):
        return
    body, seen, choices = general.parts[1], _indices(terms), []
    for x in general.variables:
        offsets = [k for index in _indices([body]) if (k := difference(index, x)) is not None]
        choices.append([normal(i - k) for i in seen for k in dict.fromkeys(offsets)])
    latest = _latest(body, general.variables[0])
    for values in islice(product(*map(dict.fromkeys, choices)), _MOST_INSTANCES):
        step(20)
        theorem = general.at(values)
        stated = theorem.conclusion
        for _ in range(general.hypothesis_count):
            stated = stated.args[1]
        named = [{a for m in expand(x) for a in m if a.args} for x in atoms(stated)]
        is_wanted = all(x & present for x in named)
        is_wanted |= any(named[k] & present for k in latest if k < len(named))
        if not is_wanted or normal(stated) in scene.branch.known:
            continue
        while theorem.conclusion is not stated and (
            met := _in_range(scene, theorem.conclusion.args[0])
        ):
            theorem = rules.propagate([theorem, met], theorem.conclusion.args[1])
        if theorem.conclusion is stated:
            yield scene.learn(theorem)


def _in_range(scene: Scene, guard: Term) -> Theorem | None:
    found = []
    for part in conjuncts(guard):
        is_curved = part.op in RELATIONS and any(
            x.op in ("pow", "floor", "ceil") for x in subterms(part)
        )
        if not (met := _closed(scene, part, _FOR_A_SIGN) if is_curved else scene.evident(part)):
            return None
        found.append(met)
    return rules.propagate(found, guard)


def _latest(body: Term, t: Term) -> list[int]:
    """The places, among its atoms, of those that look furthest ahead."""
    ahead = [
        max((k for i in _indices([x]) if (k := difference(i, t)) is not None), default=None)
        for x in atoms(body)
    ]
    most = max((k for k in ahead if k is not None), default=None)
    return [place for place, k in enumerate(ahead) if k == most]


def _relate(scene: Scene, goal: Term) -> None:
    """The number of terms, and a sum that is a part of another."""
    near = [x.conclusion for x in scene.facts if is_relation(x.conclusion)]
    sums = [
        *dict.fromkeys(a for x in atoms(goal, *near) for m in expand(x) for a in m if a.op == "sum")
    ]
    for total in sums:
        if apply(total.args[0], ZERO) is ONE and (found := scene.cite(counting, *total.args[1:])):
            scene.learn(found)
    for pair in combinations(sums, 2):
        for (f, a, b), (g, c, d) in (map(parts, x) for x in (pair, pair[::-1])):
            for k in [d] * (a is c) + [c - 1] * (b is d) if f is g else ():
                if found := scene.cite(sum_split, f, a, k, b):
                    scene.learn(found)
                    _single_terms(scene, found.conclusion)


def _single_terms(scene: Scene, split: Term) -> None:
    for total in totals(split):
        _, low, high = parts(total)
        if difference(high, low) == 0:
            steps = (
                rules.axiom("sum_last", *total.args),
                rules.axiom("sum_empty", total.args[0], low, high - 1),
            )
            for axiom in steps:
                if met := scene.evident(axiom.conclusion.args[0]):
                    scene.learn(rules.propagate([axiom, met], axiom.conclusion.args[1]))


def every_term(
    scene: Scene, total: Term, relation: str, bound: Term, op: str = ""
) -> Theorem | None:
    """That each term, or else `op` of it, stands in this relation."""
    (function, low, _), (inner, t, guard) = parts(total), scene.within(total)
    if (key := (relation, bound, function, low)) in scene.hopeless:
        return None
    value = make(op, apply(function, t)) if op else apply(function, t)
    if (
        not (found := leaf(inner, make(relation, value, bound), _FOR_A_SIGN))
        and not function.variables
    ):
        scene.hopeless.add(key)
    return found and for_each(found, t, guard)


def _sign(scene: Scene, total: Term, goal: Term) -> None:
    if (key := ("sign", normal(total))) in scene.tried or normal(total).op == "num":
        return
    scene.tried.add(key)
    (function, low, high), is_sum = parts(total), total.op == "sum"
    using = [*filter(None, [every_term(scene, total, "ge", ZERO)])]
    using += filter(None, [every_term(scene, total, "gt", ZERO) if using else None])
    using += filter(None, [None if is_sum else every_term(scene, total, "le", ONE, "abs")])
    lemmas = _OF_SUMS if is_sum else _OF_PRODUCTS
    found = [scene.cite(lemma, function, low, high, using=using) for lemma in lemmas]
    for k, _ in _own_terms(total, goal):
        found.append(scene.cite(any_term_below_sum, function, low, k, high, using=using))
    for theorem in filter(None, found):
        scene.learn(theorem)
