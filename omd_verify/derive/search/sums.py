"""The signs of sums, and sums that differ by their last terms."""

from collections.abc import Iterator
from itertools import product

from ...facts import modules_of
from ...kernel.binders import abstract, apply
from ...kernel.logic import polynomial as poly
from ...kernel.logic import rules
from ...kernel.logic.normal import body_of, expand, normal
from ...kernel.terms import ONE, REAL, VECTOR, Term, make, subterms, var
from ..library.averages import counting, dot_of_sum, first_below_sum, positive_by_first
from ..library.positivity import sum_nonnegative, sum_positive
from ..library.simplex import mean_positive
from ..solver.formulas import BEYOND_NUMBERS, restate
from ..solver.matching import ground_terms
from .instances import conclude
from .knowledge import Knowledge, Line
from .numbers import symbols
from .schemas import schema
from .shapes import coefficient, difference, factors, is_vector_sum, offset_of

_SHORT, _ANY = 6, var("#f", VECTOR)


def is_about_numbers(*formulas: Term) -> bool:
    """Whether they speak only of reals and their sequences, sums, products and tables."""
    for part in subterms(*formulas):
        is_other = part.op == "const" and not modules_of(part) <= {"growth", "series"}
        is_other |= part.op == "var" and part.type not in (REAL, VECTOR, (REAL, VECTOR))
        is_other |= part.op == "eq" and part.args[0].type != REAL
        if is_other or part.op in BEYOND_NUMBERS:
            return False
    return True


def sums_in(known: Knowledge) -> Iterator[Term]:
    """The closed sums in the rows, in normal form, other than inner products."""
    for term in subterms(*known.rows):
        is_closed = term.op == "sum" and not term.loose
        if is_closed and not (factors(term) and term.args[2] is known.size):
            yield term


def sign_sums(known: Knowledge) -> None:
    """Of each sum that stands inside a function, by the signs of its terms."""
    functions = [t for t in subterms(*known.rows) if t.op in ("sqrt", "div", "log", "pow")]
    inside = {symbol for term in functions if not term.loose for symbol in symbols(term)}
    for total in [x for x in subterms(*known.rows) if x in inside and x.op == "sum"]:
        if ("sign", total) not in known.done:
            known.done.add(("sign", total))
            _sign(known, total)


def _sign(known: Knowledge, total: Term) -> None:
    summand, low, high = total.args
    i = known.unused("i")
    for p in [formula.args[2] for formula in known.facts("Simplex") if high is known.size]:
        if weight := expand(coefficient(expand(apply(summand, i)), normal(apply(p, i)), 1)):
            values = high, p, abstract(i, poly.to_term(weight))
            if theorem := conclude(known, mean_positive, *values):
                known.add(Line(theorem, "a mean of positive terms"))
    if not (theorem := conclude(known, sum_nonnegative, summand, low, high)):
        return
    known.add(Line(theorem, "the signs of the terms"))
    lemmas = [sum_positive]
    if known.indexed.keys() >= {*map(normal, ground_terms(apply(summand, low)))}:
        lemmas += [first_below_sum, positive_by_first]
    for lemma in lemmas:
        if theorem := conclude(known, lemma, summand, low, high):
            known.add(Line(theorem, "the signs of the terms"))


def step_sums(known: Knowledge) -> None:
    """Take the last term off a sum that is short, or that is also there with fewer terms."""
    for term in [term for term in sums_in(known) if body_of(term.args[0]) is ONE]:
        if same := conclude(known, counting, *term.args[1:]):
            known.equate(restate(same, make("eq", term, same.conclusion.args[1])))
    sums = [*sums_in(known), *_under_binders(known)]
    ends = {(term.args[1], *offset_of(term.args[2])) for term in sums}
    for term in sums:
        summand, low, high = term.args
        summand = _ANY if term.loose else summand
        whole = make("sum", summand, low, high)
        (core, offset), length = offset_of(high), difference(high, low)
        is_longer = any((low, core, offset - k) in ends for k in (1, 2))
        is_short = length is not None and length < _SHORT
        if ("step", whole) in known.done or not (is_longer or is_short):
            continue
        known.done.add(("step", whole))
        is_empty = length is not None and length < 0
        rule = rules.axiom("sum_empty" if is_empty else "sum_last", summand, low, high)
        condition, split = rule.conclusion.args
        if met := known.evident(condition):
            for alike in [] if is_empty else sums if term.loose else [term]:
                if alike.args[1:] == (low, high):
                    known.mention(apply(alike.args[0], high))
            theorem = rules.propagate([rule, met], split)
            if term.loose:
                known.equate(schema(theorem, _ANY))
            else:
                equation = make("eq", term, normal(split.args[1]))
                known.equate(known.rewritten(restate(theorem, equation)))


def exchange_sums(known: Knowledge) -> None:
    """An inner product with a sum of vectors, where the sum of the products also occurs."""
    t, i, present = var("#t"), var("#i"), dict.fromkeys(subterms(*known.rows))
    basis = dict.fromkeys(x for term in present if not term.loose for x in factors(term) or ())
    for vector, w in product(filter(is_vector_sum, basis), basis):
        summand, *limits = apply(vector, i).args
        each = abstract(i, apply(summand, t), "i")
        if normal(make("sum", abstract(t, make("dot", known.size, each, w)), *limits)) in present:
            same = conclude(known, dot_of_sum, *limits, known.size, abstract(t, each), w)
            if same:
                known.add(Line(same), is_given=False)


def _under_binders(known: Knowledge) -> Iterator[Term]:
    """The sums over time that are a part of a vector or of another sum."""
    for term in subterms(*known.rows):
        is_open = term.op == "sum" and term.loose and not any(x.loose for x in term.args[1:])
        if is_open and term.args[2] is not known.size:
            yield term
