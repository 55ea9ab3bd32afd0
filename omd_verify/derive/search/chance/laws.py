"""The means that the normal and uniform laws give."""

from collections.abc import Iterator

from ....kernel.logic import rules
from ....kernel.logic.normal import normal
from ....kernel.logic.polynomial import Monomial, monomial_term
from ....kernel.logic.rules import Theorem
from ....kernel.terms import ONE, ZERO, Term, make, num
from ...library.expectations import finite_if_signed
from ...solver.formulas import restate
from ..instances import met
from ..shapes import gap_of
from .means import Law, Mean
from .moments import solved
from .outcomes import unfolded
from .steps import by_monomials, flipped, name_of, part_of, required


def by_law(law: Law, monomial: Monomial) -> Mean | None:
    for fact in (x for x in (*law.stating("Gaussian"), *law.stating("Uniform")) if law.owns(x)):
        x = normal(law.at(fact.conclusion.args[2]))
        if not all(x.variables <= atom.variables for atom in monomial):
            continue
        parts, is_normal = unfolded(fact), name_of(fact.conclusion) == "Gaussian"
        if monomial[0].op == "if" and len(monomial) == 1:
            return _tail(law, monomial[0], x, parts[-1])
        for one in (_normal if is_normal else _uniform)(law, monomial, x, parts):
            found = law.carried(flipped(law.canonical(one.of)), one)
            if monomial in by_monomials(found.of, law.o):
                return solved(law, monomial, found)
    return None


def _at(law: Law, theorem: Theorem, value: Term) -> Theorem:
    one = rules.specialise(theorem, value)
    while one.conclusion.op == "implies":
        guard, rest = one.conclusion.args
        one = rules.propagate([one, required(met(law.fixed, guard))], rest)
    return one


def _signed(law: Law, equation: Theorem) -> Mean:
    """The mean of what is not negative is finite if it is not negative."""
    term, value = law.at(equation.conclusion.args[0].args[-1]), equation.conclusion.args[1]
    sign = rules.generalise(required(law.surely(make("ge", term, ZERO))), law.o)
    known = law.fixed.fork()
    known.learn(equation), known.learn(required(met(known, make("ge", value, ZERO))))
    above = required(known.evident(make("ge", law.raw(term), ZERO)))
    same = law.cite(finite_if_signed, [law.over(term)], sign)
    return law.valued(term, rules.propagate([same, above], same.conclusion.args[0]), equation)


def _normal(law: Law, monomial: Monomial, x: Term, parts: list[Theorem]) -> Iterator[Mean]:
    _, centre, generating, moments, size, of_square, _ = parts
    law.note(parts[0])
    (atom, *others), m = monomial, centre.conclusion.args[1]
    if set(monomial) == {x}:
        finite = _at(law, moments, num(len(monomial) - 1))
        if not others:
            shifted = law.combined([(ONE, law.whole(x - m, finite))], m)
            yield law.valued(x, shifted.theorem, centre)
            return
        step = _at(law, moments, num(len(monomial) - 2))
        yield law.valued((x - m) ** len(monomial), finite, part_of(step, 1))
    elif atom.op == "abs" and not others:
        yield _signed(law, size)
    elif all(one.op == "exp" for one in monomial):
        scales = by_monomials(sum((one.args[0] for one in monomial), ZERO), law.o)
        if c := scales.get((x, x)):
            yield _signed(law, _at(law, of_square, c))
        elif c := scales.get((x,)):
            yield _signed(law, _at(law, generating, c))


def _uniform(law: Law, monomial: Monomial, x: Term, parts: list[Theorem]) -> Iterator[Mean]:
    law.note(parts[0])
    if set(monomial) == {x}:
        finite = required(law.bounded(monomial))
        yield law.valued(monomial_term(monomial), finite, _at(law, parts[2], num(len(monomial))))
    elif len(monomial) == 1 and monomial[0].op == "exp":
        yield _signed(
            law, _at(law, parts[3], required(by_monomials(monomial[0].args[0], law.o).get((x,))))
        )


def _tail(law: Law, atom: Term, x: Term, tails: Theorem) -> Mean | None:
    gap = by_monomials(gap_of(atom.args[0]), law.o) if atom.args[0].op in ("le", "eq") else {}
    if gap.keys() - {()} != {(x,)}:
        return None
    both = _at(law, tails, normal(-gap.get((), ZERO) / gap[(x,)]))
    means = []
    for part in both.conclusion.args:
        term = law.at(part.args[0].args[-1])
        means.append(law.valued(term, required(law.bounded((normal(term),))), restate(both, part)))
    point, above = means
    for found in (above, point, law.combined([(-ONE, above), (ONE, point)], ONE)):
        if same := law.surely(make("eq", atom, found.of)):
            return law.carried(same, found)
    return None
