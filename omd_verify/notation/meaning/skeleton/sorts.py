"""Which atoms of a sketch are vectors, which superscripts are indices, and what may be a matrix."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import mul

from ....kernel.numeric.indices import literal
from ....kernel.terms import RELATIONS, Term, make, subterms, var
from ...names import FONT, HOLE, stem
from ...writing.printing import to_text
from ..vectors.marks import INEQUALITIES, mark, marked, parts_of
from .instances import changed
from .sketch import atom, head_of

_SCALARS = frozenset((*"hLGDRTCKN", "alpha", "beta", "gamma", "eta", "lambda", "rho", "tau", "mu"))
_ITERATES = frozenset((*"uvwxyz", "theta"))
_OF_MATRICES = "▦"  # before the name of an atom
_MATRIX = re.compile(rf"^{_OF_MATRICES}|^∇(?:_\w+)?\^2|^[^≥∈\[]*(?:⊗|\^⊤$)")
_A_DETERMINANT = re.compile(r"(?:Sigma|Lambda|[A-Z]_bold)(?![a-z])")
_RUN = re.compile(rf"{_OF_MATRICES}?{HOLE}(?: {HOLE})+$")


def factors(sketch: Term) -> list[Term]:
    return [x for arg in sketch.args for x in factors(arg)] if sketch.op == "mul" else [sketch]


def _terms(sketch: Term) -> Iterator[Term]:
    """The parts that have its own sort."""
    if sketch.op in ("add", "sub", "neg", "eq", "ne"):
        for arg in sketch.args:
            yield from _terms(arg)
    elif sketch.op in ("div", "sum", "lambda"):
        yield from _terms(sketch.args[0])
    else:
        yield sketch


def _key(sketch: Term) -> str:
    """A raised symbol has the sort of its base."""
    return _key(sketch.args[0]) if sketch.op == "pow" else head_of(sketch).removesuffix(f"^{HOLE}")


def _letter(sketch: Term) -> str:
    return stem(re.split(r"[(\[]", _key(sketch))[0])


def _is_capital(sketch: Term, beside_a_vector: bool = False) -> bool:
    """Some are numbers by custom, unless they may act on a vector or have a font."""
    letter = _letter(sketch)
    is_mean = letter in ("E", "P", "Pr", "Var") and _key(sketch).endswith((")", "]"))
    is_usual = letter in _SCALARS and not (beside_a_vector or FONT.match(_key(sketch), 1))
    return letter[:1].isupper() and not (is_usual or is_mean)


def _is_applied(sketch: Term) -> bool:
    return _key(sketch).endswith((")", "]"))


class Sorts:
    def __init__(
        self,
        sketches: Sequence[Term],
        matrices: Collection[str],
        vectors: Collection[str],
        numbers: Collection[str] = (),
    ) -> None:
        """The last three are the letters that the paper says to be so."""
        self.matrices, self.declared = matrices, vectors
        self.vectors, self.numbers = set[str](), {*numbers}
        self.learn(sketches)

    def learn(self, sketches: Sequence[Term]) -> None:
        self.numbers |= numbers_in(sketches)
        inside = [x for args in marked(sketches, "norm", "bare norm", "dot") for x in args]

        def is_declared(sketch: Term) -> bool:
            keys = (_key(y) for x in _terms(sketch) for y in factors(x))
            return any(x in self.declared for x in keys)

        for part in (x for x in subterms(*sketches) if x.op in ("abs", "mul")):
            own = [*filter(is_declared, part.args if part.op == "abs" else factors(part))]
            inside += own if len(own) > (part.op == "mul") else []
        known = -1
        while known < (known := len(self.vectors)):
            for part in (*inside, *(x for x in sketches if x.op == "eq" and self.is_vector(x))):
                self._note(part, may_guess=False)
            for part in inside if known == len(self.vectors) else ():
                self._note(part, may_guess=True)

    def is_vector(self, sketch: Term) -> bool:
        return any(
            sum(map(self.is_vector, factors(x))) == 1 if x.op == "mul" else _key(x) in self.vectors
            for x in _terms(sketch)
        )

    def _note(self, sketch: Term, may_guess: bool) -> None:
        for term in _terms(sketch):
            if term.op != "mul":
                self.vectors |= {_key(term)} - {""}
            elif (factor := self.vector_factor(term, may_guess)) is not None:
                self._note(factor, may_guess)

    def vector_factor(self, product: Term, may_guess: bool = True) -> Term | None:
        """Unless another use shows it, it is the last that is no number by custom."""
        if known := [x for x in factors(product) if self.is_vector(x)]:
            return known[-1]
        open_ = [x for x in factors(product) if x.variables and _key(x) not in self.numbers]
        likely = [x for x in open_ if not all(stem(_key(y)) in _SCALARS for y in _terms(x))]
        return (likely or open_)[-1] if open_ and (may_guess or len(open_) == 1) else None

    def is_a_matrix(self, sketch: Term) -> bool:
        """By the paper's word, or by its form."""
        return any(_letter(x) in self.matrices or _MATRIX.search(_key(x)) for x in _parts(sketch))

    def may_be_a_matrix(self, sketch: Term, beside_a_vector: bool = False) -> bool:
        """`H(x) v` may apply a matrix, and `F(x) G(x)` is a product of numbers."""
        own = (x for x in _parts(sketch) if beside_a_vector or not _is_applied(x))
        return self.is_a_matrix(sketch) or any(
            _is_capital(x, beside_a_vector) and _key(x) not in self.numbers for x in own
        )

    def acting(self, sketches: Sequence[Term]) -> set[str]:
        products = (factors(x) for x in subterms(*sketches) if x.op == "mul")
        others = (y for x in products if any(map(self.is_vector, x)) for y in x if _key(y))
        found = (x for x in others if not self.is_vector(x) and self.may_be_a_matrix(x, True))
        return {_letter(x) for x in found if _is_capital(x, True)}

    def settled(self, sketch: Term, alone: Collection[str]) -> Term:
        """With each index in a superscript, and all that numbers would do otherwise, as an atom."""

        def change(term: Term) -> Term:
            if term.op == "pow" and self._is_an_index(term, alone):
                base, exponent = term.args
                may_be_raised = not base.args and head_of(base) not in self.vectors
                own = [*base.args[1:], exponent, *[base] * may_be_raised]
                return atom(f"{head_of(base)}^{HOLE}", *own)
            if term.op == "mul":
                return self._product(factors(term)) or term
            if term.op == "abs" and self.is_vector(term.args[0]):
                return mark("bare norm", *term.args)
            is_linear = term.op in (*RELATIONS, "add", "sub", "neg", "sum", "apply", "lambda")
            own = [*term.args[term.op == "div" :]]
            is_odd = any(_key(y) in self.declared for x in own for y in _parts(x))  # by coordinate
            is_odd |= term.op == "abs" and any(
                _A_DETERMINANT.match(_key(x)) for x in _parts(own[0])
            )
            if not is_linear and (is_odd or any(map(self.is_a_matrix, own))):
                name = to_text(make(term.op, *(var(f"u{n}") for n in range(len(term.args)))))
                return atom(_OF_MATRICES + re.sub(r"u\d", HOLE, name), *term.args)
            return term

        return changed(sketch, change)

    def _is_an_index(self, power: Term, alone: Collection[str]) -> bool:
        base, exponent = power.args
        head = head_of(base)
        if not head or head[0] in f"#{_OF_MATRICES}":
            return False
        is_power = exponent.op in ("num", "div", "neg", "mul") and literal(exponent) not in (0, 1)
        is_iterate = stem(head) in _ITERATES and not head.endswith(f"^{HOLE}")
        is_power |= (head in alone and not is_iterate) or head[0] in "≥∈" or _is_applied(base)
        return head in self.vectors or not is_power

    def _product(self, parts: Sequence[Term]) -> Term | None:
        vectors = [*filter(self.is_vector, parts)]
        ordered = [x for x in parts if x in vectors or self.may_be_a_matrix(x, bool(vectors))]
        operators = (x for x in ordered if _key(x)[1:5] == "_cal" and not _is_applied(x))
        if operator := next(operators, None):  # it need not be linear
            after = [x for x in parts[parts.index(operator) :] if x.variables or x is operator]
            ordered = [x for x in parts if x in (*ordered, *after)]
        if not ordered[1:]:
            return None
        if len(ordered) == len(vectors) == 2 and not any(map(self.may_be_a_matrix, vectors)):
            whole = mark("dot", *vectors)
        else:
            run = [y for x in ordered for y in (x.args[1:] if _RUN.match(head_of(x)) else [x])]
            is_vector = ordered[-1] in vectors and not self.is_a_matrix(ordered[-1])
            whole = atom(f"{'' if is_vector else _OF_MATRICES}{' '.join(HOLE * len(run))}", *run)
            self.vectors |= {_key(whole)} if is_vector else set()
        return reduce(mul, [*(x for x in parts if x not in ordered), whole])


def _parts(sketch: Term) -> Iterator[Term]:
    """The atoms that it is a polynomial in."""
    for x in (y for term in _terms(sketch) for y in factors(term)):
        if _key(x):
            yield x
        elif x is not sketch or x.op == "pow":
            yield from _parts(x.args[0] if x.op == "pow" else x)


def numbers_in(sketches: Sequence[Term]) -> set[str]:
    return {_key(x) for part in subterms(*sketches) for x in _surely_numbers(part)}


def _surely_numbers(sketch: Term) -> Iterator[Term]:
    kind, args = parts_of(sketch)
    whole = args if kind in INEQUALITIES or kind in ("sqrt", "log") else ()
    whole = args[1:] if kind in ("div", "pow", "sum") else whole
    waiting = [*whole]
    while waiting:
        for term in _terms(waiting.pop()):
            if term.op == "mul" or (term.op == "pow" and not _key(term)):
                waiting += factors(term) if term.op == "mul" else term.args[:1]
            elif _key(term):
                yield term
