"""Show that a statement is defined wherever it speaks of a term.

The kernel's formula is the statement with a guard on each relation. So this follows the structure
of the two together, and proves each guard from what is known where it stands.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from importlib import import_module

from ..facts import modules_of
from ..kernel.binders import abstract, apply
from ..kernel.logic import rules
from ..kernel.logic.arithmetic import domain
from ..kernel.logic.normal import normal
from ..kernel.logic.rules import Theorem
from ..kernel.operators import OPERATORS
from ..kernel.terms import (
    FALSE,
    ONE,
    RELATIONS,
    VECTOR,
    ZERO,
    Term,
    make,
    subterms,
    var,
)
from ..notation import to_text
from .constructions import exists_by
from .context import Context
from .goal import Goal
from .library.positivity import OF_DEFINITIONS, OF_OPERATORS, signs_by_entries
from .methods import algebra
from .names import bare
from .proof import Proof
from .reasons import Known, MayBeUndefined, Reason, StepFailed
from .solver.cases import CaseSearch
from .solver.formulas import Universal, binder_name, conjuncts, deny, negation, restate, universal
from .solver.matching import match
from .solver.signs import signed

Leaf = Callable[[Context, Term], Theorem]  # proves a relation, or raises `_Open`


class _Open(Exception):
    """Its argument is a condition that is not shown."""


def derive_definedness(owed: Term, prepare: Callable[[Proof], None]) -> Theorem:
    """`prepare` may add lines, once the variables are fixed and the hypotheses assumed."""
    claim, meant = owed.args
    proof = Proof()
    block = proof.claim(meant)
    proof.blocks.append(block)
    goal, theorem = block.goal, rules.assume(claim)
    variables, hypotheses = iter(goal.variables), iter(goal.hypotheses)
    unguarded = []
    try:
        for _ in (*goal.variables, *goal.hypotheses):
            if theorem.conclusion.op == "forall":
                theorem = rules.specialise(theorem, next(variables))
            else:
                theorem = _detached(goal.context, theorem, next(hypotheses))
                unguarded.append(theorem.premises[-1])
        prepare(proof)
        shown = block.result or goal.finish(
            reduce(_resting_on, unguarded[::-1], _carry(goal.context, theorem, goal.formula))
        )
    except _Open as failure:
        raise MayBeUndefined(_why(claim, *failure.args)) from None
    return rules.discharge(shown, claim)


def _resting_on(theorem: Theorem, met: Theorem) -> Theorem:
    """A line that `prepare` added may assume a hypothesis as it is written, with no guard."""
    if normal(met.conclusion) not in theorem.hypotheses - met.hypotheses:
        return theorem
    return rules.propagate([rules.discharge(theorem, met.conclusion), met], theorem.conclusion)


def _detached(context: Context, implication: Theorem, assumed: Term) -> Theorem:
    hypothesis, conclusion = implication.conclusion.args
    met = context.learn(_carry(context, rules.assume(assumed), hypothesis))
    return rules.propagate([implication, met], conclusion)


def _carry(context: Context, theorem: Theorem, target: Term) -> Theorem:
    """From a formula to the same one with other guards."""
    source = theorem.conclusion
    if source is target:
        return theorem
    if source.op != target.op:  # one relation, as `guard implies it`, itself, or `guard and it`
        guards = [f.args[0] for f, op in ((source, "implies"), (target, "and")) if f.op == op]
        return rules.propagate([theorem, *(_show(context, g, _by_search) for g in guards)], target)
    goal = Goal(context, target)
    inner, pairs = goal.context, list(zip(source.args, target.args, strict=True))
    if target.op == "and":
        inner.learn(theorem)
        parts = [_carry(inner, restate(theorem, old), new) for old, new in pairs]
        return rules.propagate(parts, target)
    if target.op == "implies":
        goal.assume(*target.args)
        return goal.finish(_carry(inner, _detached(inner, theorem, target.args[0]), target.args[1]))
    if target.op == "forall":
        point = inner.declare(binder_name(target.args[0]), target.args[0].type[0])
        instance = _carry(inner, rules.specialise(theorem, point), apply(target.args[0], point))
        return restate(rules.generalise(instance, point), target)
    if target.op == "exists":
        name = binder_name(target.args[0])
        found = goal.obtain(theorem, name)
        instance = _carry(inner, found, apply(target.args[0], inner.scope[name]))
        return goal.finish(exists_by(target, inner.scope[name], instance))
    # For `not` and `or`, suppose that the target fails, and refute one case after another.
    denied = [theorem, inner.learn(rules.assume(negation(target)))]
    for old, new in pairs if target.op == "or" else [pairs[0][::-1]]:
        if target.op == "not":
            denied.append(_carry(inner, restate(denied[1], old), new))
        else:
            case = _carry(inner, rules.assume(old), new)
            denied.append(inner.learn(deny(rules.propagate([case, denied[1]], FALSE), old)))
    return restate(deny(rules.propagate(denied, FALSE), negation(target)), target)


def _show(context: Context, formula: Term, leaf: Leaf) -> Theorem:
    """A guard, or the hypothesis of a rule for signs."""
    if known := context.branch.known.get(normal(formula)):
        return known
    if formula.op == "and":  # a term's arguments come before it, and may help with it
        inner = context.fork()
        return rules.propagate([inner.learn(_show(inner, f, leaf)) for f in formula.args], formula)
    goal = Goal(context, formula)
    if formula.op == "or" and formula.args[1].op == "not":  # a condition is true, or else false
        true, unrefuted = formula.args[0], formula.args[1].args[0]
        decided = rules.discharge(_carry(context, rules.assume(unrefuted), true), unrefuted)
        return restate(decided, formula)
    if formula.op not in ("forall", "implies"):
        return leaf(context, formula)
    goal.introduce()
    for path in (variable for variable in goal.variables if variable.type == VECTOR):
        _learn_if_evident(goal.context, universal(signs_by_entries.theorem).at([path]))
    return goal.finish(_show(goal.context, goal.formula, leaf))


def _learn_if_evident(context: Context, rule: Theorem) -> None:
    if met := context.branch.known.get(normal(rule.conclusion.args[0])):
        context.learn(rules.propagate([rule, met], rule.conclusion.args[1]))


def _cases(condition: Term) -> Sequence[Term]:
    return condition.args if condition.op == "or" else [condition]


def _by_signs(context: Context, condition: Term) -> Theorem:
    """Linearly, once the sign of each of its terms is known."""
    for is_ready in (False, True):
        if is_ready:
            context = _with_signs(context, condition)
        for case in _cases(condition):
            if theorem := _evident(context, case):
                return restate(theorem, condition)
    raise _Open(condition)


def _evident(context: Context, relation: Term) -> Theorem | None:
    theorem = signed(context.branch, relation)
    return theorem and restate(theorem, relation)


def _with_signs(context: Context, condition: Term) -> Context:
    inner = context.fork()
    branch = inner.branch
    known = [t for t in branch.known.values() if t.conclusion.op == "forall"]
    sources = [*known, *(bare(lemma.theorem) for lemma in OF_DEFINITIONS)]
    background = [*inner.background, *((universal(source), {}) for source in sources)]
    branch.focus[condition] = rules.assume(condition)  # only to offer its terms for matching
    CaseSearch(inner.scope, [], background).use_background(branch)
    del branch.focus[condition]
    branch.signs.clear()
    _learn_signs(inner, condition)
    return inner


def _learn_signs(context: Context, term: Term) -> None:
    """Of the arguments first, and then the best that the rules for the operator give."""
    if term in context.branch.tried:
        return
    context.branch.tried.add(term)
    for arg in term.args if term.op in (*OPERATORS, *RELATIONS, "or") else ():
        _learn_signs(context, arg)
    for rule in _rules().get(term.op, ()):
        binding = match(rule.parts[1].args[0], term)
        if binding is None:
            continue
        theorem = rule.at([binding[variable] for variable in rule.variables])
        relation = make(rule.parts[1].op, term, ZERO)
        if not _evident(context, relation):
            with suppress(_Open):
                for _ in range(rule.hypothesis_count):
                    hypothesis, rest = theorem.conclusion.args
                    theorem = rules.propagate(
                        [theorem, _show(context, hypothesis, _by_signs)], rest
                    )
                context.learn(theorem)
                context.branch.signs.clear()


@cache
def _rules() -> dict[str, list[Universal]]:
    found: dict[str, list[Universal]] = {}
    for rule in (universal(lemma.theorem) for lemma in OF_OPERATORS):
        found.setdefault(rule.parts[1].args[0].op, []).append(rule)
    return found


def _by_search(context: Context, condition: Term) -> Theorem:
    """By signs, or else like any line, citing what speaks of its variables. `algebra` is last."""
    with suppress(_Open):
        return _by_signs(context, condition)
    guard = condition.args[0] if condition.op == "ne" and condition.args[1] is ZERO else ZERO
    if guard.op == "if" and guard.args[1:] == (ONE, ZERO):
        holds = _show(context, guard.args[0], _by_search)  # the guard of a partial operation
        is_not_null = abstract(hole := var("#hole"), make("ne", hole, ZERO))
        meaning = rules.axiom("indicator", guard.args[0])
        same = rules.axiom("congruence", is_not_null, guard, ONE)
        return rules.propagate([holds, meaning, same], condition)
    if modules_of(condition) & {"analysis", "linear_algebra"}:  # an integral or an inverse exists
        with suppress(StepFailed):
            return context.prove(condition, [import_module(f"{__package__}.search")])
    inner = _with_signs(context, condition)
    known = inner.branch.known.values()
    cited: list[Reason] = [Known(t) for t in known if _bears_on(inner, t.conclusion, condition)]
    for goal, reasons in [(condition, cited), *((c, [algebra, *cited]) for c in _cases(condition))]:
        with suppress(StepFailed):
            return restate(inner.prove(goal, reasons), condition)
    shown = import_module(f"{__package__}.search.analysis").shown  # it can use x <= 1/e too
    if theorem := shown([*known], condition):
        return theorem
    if "linear_algebra" in modules_of(*context.branch.known):  # aI ⪯ A ⪯ bI gives a <= b
        with suppress(StepFailed):
            return context.prove(condition, [import_module(f"{__package__}.search")])
    raise _Open(condition)


def _bears_on(context: Context, known: Term, condition: Term) -> bool:
    """`algebra` would have to show that what it cites is defined."""
    return not condition.variables.isdisjoint(known.variables) and all(
        part.op not in ("forall", "exists") and all(_is_plain(context, c) for c in domain(part))
        for part in subterms(known)
        if not part.loose
    )


def _is_plain(context: Context, condition: Term) -> bool:
    return any(map(context.branch.establish, (condition, *_cases(condition))))


def _why(claim: Term, condition: Term) -> str:
    def text(formula: Term) -> str:
        return to_text(formula).replace("'", "")  # a name that is taken gets primes

    needy = (t for t in _terms(claim) if text(condition) in map(text, _conditions(t)))
    term = next(map(to_text, needy), "a term")
    cases = [case for case in _cases(condition) if normal(case) is not FALSE] or [condition]
    return f"{term} may be undefined: cannot prove {' or '.join(map(to_text, cases))}"


def _conditions(term: Term) -> list[Term]:
    return [part for whole in domain(term) for part in (*conjuncts(whole), whole.args[-1])]


def _terms(term: Term) -> Iterator[Term]:
    """The subterms, with a variable of its name for each binder."""
    for part in subterms(term):
        if not part.loose:
            yield part
            if part.op == "lambda":
                yield from _terms(apply(part, var(binder_name(part), part.type[0])))
