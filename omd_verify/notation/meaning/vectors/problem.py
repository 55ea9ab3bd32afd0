"""A whole typed claim: its declarations, its dimension, its norm and the ranges of its indices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ....errors import InputError
from ....kernel.binders import abstract, apply, substitute
from ....kernel.claim import Claim
from ....kernel.numeric.indices import literal
from ....kernel.terms import ONE, REAL, TRUE, ZERO, Term, conjunction, conjuncts, num, subterms, var
from ....kernel.terms import VECTOR as VEC
from ...syntax.properties import NORMS
from .building import EVERYWHERE, Builder, between, for_all
from .classes import GRADED
from .declarations import norm_kind
from .distributions import plain_distributions
from .doubts import Doubts
from .indices import Entry, entries
from .marks import (
    BARE,
    DUAL,
    EXTREMA,
    OPTIMISERS,
    Sketched,
    below_and_above,
    is_free,
    mark,
    marked,
    parts_of,
    symbol_of,
    written,
)
from .omissions import omissions
from .optima import require_finite
from .quantifiers import Quantifiers
from .ranges import Ranges
from .shapes import FUNCTION, NUMBER, SET, VECTOR
from .sketches import MAX_PARTS, Sketches
from .slopes import Unknown, gradient_of

_COUNTS = ("j", "k", "l", "ell", "r", "s", "t")  # as of the first k coordinates
_OF_PRODUCTS = ("dot", "gradient", "subgradient", "argmin")


class Assembly:
    builder_type, quantifiers_type, ranges_type = Builder, Quantifiers, Ranges

    def __init__(self, read: Sketches, constants: Mapping[str, Term]) -> None:
        self.read, self.constants = read, constants
        self.sketches, self.shapes, self.starts = read.sketches, read.shapes, read.starts
        self.size, self.has_dimension = self._size()
        self.quantifiers = self.quantifiers_type(read, self.size)
        self.doubts = tuple(dict.fromkeys(self._doubts()))
        self._require_a_reading()

    def _doubts(self) -> Iterator[str]:
        yield from self.quantifiers.doubts
        yield from Doubts(self.read, self.quantifiers.conditions).all_of_them(self.has_dimension)
        yield from omissions(self.read, self.quantifiers.conditions)

    def _require_a_reading(self) -> None:
        require_finite(self.read)
        self._require_ranges()
        self._require_convex_subgradients()
        self._require_closed_sets()
        self._require_one_size()

    def _require_one_size(self) -> None:
        """Given x_n in R^n, each other entry of x has a size of its own."""
        for x, size, *_ in marked(self.sketches, "in space", "matrix"):
            if parts_of(x)[0] == "entry" and x.args[2].variables & size.variables:
                for other in (y for y in subterms(*self.sketches) if y.args[:2] == x.args[:2]):
                    if other is not x:
                        raise self.shapes.error(other, "this may have another size: rename it")

    def _require_closed_sets(self) -> None:
        """A distance is read as attained, which would put a point at distance 0 in the set."""
        closed = {x for x, y in marked(self.sketches, "set is") if y.value in ("closed", "compact")}
        links = map(parts_of, conjuncts(self.read.goal))
        claimed = {args[1] for kind, args in links if kind == "member" and is_free(args[1])}
        gaps = [x for x, _ in marked(self.sketches, "norm")]
        for _, body, guard in marked(gaps, "argmin"):
            is_distance = any(which is BARE for _, which in marked([body], "norm"))
            for where in (claimed - closed) & guard.variables if is_distance else ():
                raise self.shapes.error(
                    where, "a distance may not be attained: say that it is closed"
                )

    def _require_convex_subgradients(self) -> None:
        """Of other functions, ∂f is a superdifferential or a local one."""
        classes = [(symbol_of(a[0]), a[1].value) for a in marked(self.sketches, "function is")]
        for function, *_ in marked(self.sketches, "subgradient"):
            said = {name for f, name in classes if f is symbol_of(function)}
            is_other = any(x.endswith(("concave", "weakly convex", "smooth", "pl")) for x in said)
            if is_other and said.isdisjoint(("convex", "strongly convex", "uniformly convex")):
                raise self.shapes.error(function, "∂ is read only of a convex function")

    def claims(self, has_dual: bool = False, is_named: bool = False) -> list[Claim]:
        """A dual norm, or a modulus that names the bare norm, may stand in a comment nearby."""
        kinds = {args[1] for args in marked(self.sketches, "norm")}
        kinds |= {args[2] for args in marked(self.sketches, "ball")}
        kinds |= {a[3] for a in marked(self.sketches, "function is") if a[1].value in GRADED}
        declared = self._declared_norm()
        if declared in (None, BARE):
            self._refuse_defined_norm()
        if declared or DUAL in kinds or (has_dual and BARE in kinds):
            return [self._claim(declared or BARE)]
        graded = (x for x in self.read.said if x.name in GRADED and x.norm)
        is_named &= BARE in kinds
        if is_named or any(norm_kind(self.read.sketcher, x, x.norm) is BARE for x in graded):
            claim = self._claim(BARE)  # only a norm that may be any is worth naming
            doubt = r"\|\cdot\| is read as any norm: declare that, or that it is the l2 norm"
            return [replace(claim, doubts=(*claim.doubts, doubt))]
        has_maps = any(
            isinstance(x, tuple) and x[1] == "gives" and sort == VECTOR
            for x, sort in self.shapes.sorts.items()
        )
        has_products = has_maps or any(marked(self.sketches, *_OF_PRODUCTS))
        is_open = kinds == {BARE} and not (self.shapes.declared or has_products)
        return [*([self._claim(BARE)] if is_open else []), self._claim(num(2), BARE in kinds)]

    def _refuse_defined_norm(self) -> None:
        """`\\|x\\| = \\|x\\|_1` means to name the norm, and would only constrain x."""
        links = (x for one in self.read.given for x in conjuncts(one.body) if x.op == "eq")
        for name, value in (pair for x in links for pair in (x.args, x.args[::-1])):
            kind, args = parts_of(name.args[0] if name.op == "pow" else name)
            if kind != "norm" or args[1] not in (BARE, DUAL):
                continue
            named = [x for x, which in marked([value], "norm") if which not in (BARE, DUAL)]
            named *= args[1] is DUAL or value is not mark("norm", args[0], num(2))
            if args[0] in (*named, *(x for x, _ in marked([value], "coordinate"))):
                raise self.shapes.error(name, r"declare the norm, as in \|\cdot\| = \|\cdot\|_1")

    def _declared_norm(self) -> Term | None:
        named = set()
        for one in (one for one in self.read.said if one.name in NORMS):
            subject, norm = (norm_kind(self.read.sketcher, one, x) for x in (one.subject, one.norm))
            if subject is norm is not BARE:  # as in `\|\cdot\|_2 is the Euclidean norm`
                continue
            expected = (DUAL, BARE) if one.name == "dual" else (BARE, norm)
            dual = norm_kind(self.read.sketcher, one, one.dual) if one.dual else DUAL
            if (subject, norm, dual) != (*expected, DUAL):
                reason = r"only \|\cdot\| can be declared, and \|\cdot\|_* is its dual"
                raise one.source.error(0, reason)
            named |= {norm} if one.name != "dual" else set()
            if len(named) > 1:
                raise one.source.error(0, "the norm is declared twice")
        has_dual = any(one.name == "dual" for one in self.read.said)
        return next(iter(named), BARE if has_dual else None)

    def _size(self) -> tuple[Term, bool]:
        """The dimension, and whether the author names it."""
        sizes = {args[1] for args in marked(self.sketches, "in space")}
        sizes |= {args[0] for args in marked(self.sketches, "simplex")} - {ZERO}
        sums = marked(self.sketches, "sum")
        ends = {args[3] for args in sums if Entry(None, args[0], 0) in entries(args[1])}
        links = [link for one in self.read.given for link in conjuncts(one.body)]
        for low, high in below_and_above(links):
            if low in ends - sizes and high.op == "var":  # as in a sum of k <= d coordinates
                raise InputError(f"a sum of coordinates must run to the dimension: not to {low}")
        for end in (x for x in ends - sizes if not sizes and written(x) in _COUNTS):
            fix = rf"If it is, add a condition such as `x \in \mathbb{{R}}^{written(end)}`"
            raise InputError(f"{written(end)} may not be the dimension. {fix}")
        sizes |= ends
        self._require_own_space()
        sizes |= {ONE for _ in marked(self.sketches, "point")}
        if len(sizes) > 1 or any(x.op != "var" and (literal(x) or 0) < 1 for x in sizes):
            names = " and ".join(sorted(str(size) for size in sizes))
            reason = "all vectors must have one dimension, a letter or a number"
            raise InputError(f"{reason}: not {names}")
        taken = {written(x) for x in self.shapes.sorts if isinstance(x, Term)}
        unnamed = next(name for name in ("d", "dim", "d'", "d''", "dim'") if name not in taken)
        return (next(iter(sizes)), True) if sizes else (var(unnamed), False)

    def _require_own_space(self) -> None:
        """The n coefficients of a sum of n vectors do not say that those lie in R^n."""
        placed = {symbol_of(args[0]) for args in marked(self.sketches, "in space", "member")}
        for index, body, *_ in marked(self.sketches, "sum", "total"):
            factors = {symbol_of(x) for x, i in marked([body], "coordinate") if i is index}
            terms = (x for x, i in marked([body], "entry") if i is index)
            if factors and placed <= factors and any(self.shapes.sorts[x] != NUMBER for x in terms):
                raise self.shapes.error(body, r"declare these vectors' space, as \mathbb{R}^d")

    def _domains(self, *classes: str) -> dict[Term, Term]:
        """Of the functions that are of such a class only on a set."""
        said = [a for a in marked(self.sketches, "function is") if a[1].value.endswith(classes)]
        everywhere = {symbol_of(args[0]) for args in said if args[5] is TRUE}
        return {symbol_of(a[0]): a[5].args[2] for a in said if symbol_of(a[0]) not in everywhere}

    def _require_ranges(self) -> None:
        """Beside a set on which a function is described, its optimum may be meant over that."""
        kinds = (("",), ("convex", "concave"), ("function", "map"))
        partial = {f for classes in kinds for f in self._domains(*classes)}
        for args in marked(self.sketches, *EXTREMA, *OPTIMISERS):
            is_of_points = self.shapes.sorts.get(args[0]) == VECTOR
            if is_of_points and args[2] is TRUE and args[1].variables & partial:
                raise self.shapes.error(args[1], "say which set this optimum is over")

    def _claim(self, kind: Term, is_told: bool = True) -> Claim:
        size, conditions = self.size, self.quantifiers.conditions
        domains = self._domains("convex", "concave")
        builder = self.builder_type(self.shapes, self.constants, size, domains)
        builder.supports = self._domains("function", "map")
        builder.guesses, builder.distributions = self.read.guesses, plain_distributions(self.read)
        links = (parts_of(x) for one in conditions if not one.bound for x in conjuncts(one.body))
        members = (args for said, args in links if said == "member" and is_free(args[0]))
        builder.homes = {builder.vector(x): where for x, where in members}
        given = [between(size, ONE)] if size.op == "var" else []
        if kind is BARE:
            builder.norm = builder.fresh("N M", (VEC, REAL))
            given.append(builder.defined("Norm", size, builder.norm))
            builder.conventions[f"‖·‖ is {builder.norm.value}, any norm"] = None
        else:
            builder.norm = builder.norm_of(kind)
            builder.conventions |= {"‖·‖ is Euclidean": None} if is_told and kind is num(2) else {}
        if (goal := builder.formula(self.read.goal)) is TRUE:
            raise self.shapes.error(self.read.goal, "this only declares a vector")
        stated = [builder.named(x) for x in self.quantifiers.hypotheses(builder) if x is not TRUE]
        ranges = self.ranges_type(builder, [Sketched(self.read.goal), *conditions], stated)
        usual = [*ranges.of_indices(self.starts), *ranges.of_limits(), *ranges.of_moduli()]
        usual += [*ranges.of_ranges(), *ranges.of_exponents()]
        divisors = ranges.of_divisors([x for part in (*given, *usual) for x in conjuncts(part)])
        parts = [conjunction(*builder.owed, goal), *stated, *usual, *divisors, *builder.implied]
        goal, *others = _spelt_out(parts, builder)
        given += [*self._of_symbols(builder, [goal, *others]), *others]
        problem = Claim(goal, tuple(dict.fromkeys(given)))
        variables = sorted(problem.variables, key=lambda x: x is not size)
        names = {x.value for x in variables if "#" not in x.value}
        if len(names) < len(variables):
            raise InputError("one letter stands for two things here: rename one of them")
        return replace(
            problem,
            declared=tuple((x, None) for x in variables),
            conventions=tuple(builder.conventions),
            doubts=self.doubts,
        )

    def _of_symbols(self, builder: Builder, parts: Sequence[Term]) -> Iterator[Term]:
        """That each function and set is one on R^d, and what a gradient is."""
        used = frozenset[Term]().union(*(part.variables for part in parts))
        for symbol, sort in self.shapes.sorts.items():
            if sort not in (FUNCTION, SET) or not isinstance(symbol, Term):
                continue
            head, t = builder.variable(symbol), var("t#")
            index = [t] * (symbol in self.starts)
            said = []
            if sort == SET:
                said.append(builder.defined("Subset", builder.size, head))
                builder.conventions[f"{head.value} is not empty"] = None
            elif (built := apply(head, *index)).type == (VEC, REAL):
                said.append(builder.defined("Local", builder.size, built))
            elif built.type == (VEC, VEC):
                x, i = var("x#", VEC), var("i#")
                each = builder.defined("Local", builder.size, abstract(x, apply(built, x, i), "x"))
                said.append(for_all(i, TRUE, each))
            if head in builder.gradients:
                slope = apply(builder.gradients[head], *index)
                said.append(
                    builder.defined("Differentiable", builder.size, built, EVERYWHERE, slope)
                )
                used |= {head}
            for part in said if head in used else ():
                yield for_all(t, between(t, num(self.starts[symbol])), part) if index else part


def _spelt_out(parts: list[Term], builder: Builder) -> list[Term]:
    """With each function that a formula defines everywhere replaced by that formula."""
    x = var("x#", VEC)
    for place, part in enumerate(parts[1:], 1):
        if part.op != "forall" or part.args[0].type[0] != VEC:
            continue
        rule = apply(part.args[0], x)
        if rule.op == "eq" and rule.args[0].op == "apply" and rule.args[0].args[1:] == (x,):
            name, value = rule.args[0].args[0], rule.args[1]
            if name.op != "var" or name in builder.gradients.values() or name in subterms(value):
                continue
            meaning = {name: abstract(x, value, "x")}
            if name in builder.gradients:
                try:
                    slope = gradient_of(value, x, builder.size)
                except Unknown:
                    continue
                meaning[builder.gradients[name]] = abstract(x, slope, "x")
                meaning[builder.constants["bregman"]] = builder.divergence_in_full()
            rest = [substitute(t, meaning) for t in (*parts[:place], *parts[place + 1 :])]
            if sum(1 for _ in subterms(*rest)) < 10 * MAX_PARTS:
                if builder.gradients.pop(name, None):
                    builder.conventions.pop(f"{name.value} is differentiable everywhere")
                builder.conventions[f"{name.value} is written out"] = None
                return _spelt_out(rest, builder)
    return parts
