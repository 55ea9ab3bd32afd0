"""Why a counterexample to a typed claim, as it was read, may be none to what its author means."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from ....kernel.numeric.indices import literal, split_offset
from ....kernel.terms import TRUE, ZERO, Term, conjuncts, num, var
from ...names import ACCENTS, FONT, GREEK, stem
from .classes import GRADED
from .declarations import is_closed
from .indices import Entry, defined_entry, entries, is_recurrence, numbered
from .marks import (
    BARE,
    DUAL,
    EXTREMA,
    INEQUALITIES,
    OPTIMISERS,
    Sketched,
    below_and_above,
    bounds_below,
    is_free,
    marked,
    parts_of,
    symbol_of,
    written,
)
from .shapes import FUNCTION, NUMBER, SET, VECTOR
from .sketches import Sketches

_DIMENSIONS = (*"dnmkDKNM", "dim")
_OPTIMAL = re.compile(r"star|_\{\*\}|[_{](?:opt|min|inf|best)\b|^(?:OPT|opt)")
# What follows x in x0, xT, x_out and x_{T/2}, and not in x_bar.
_LABEL = re.compile(rf"\d+|[A-Z]|_(?!(?:{'|'.join(ACCENTS)}|star)(?:\b|_)|\{{\*).*[^_]")
_POINT = re.compile(r"[^_]+(_bold|_vec)?(_2)?")  # an x_2 stands beside an x_1, as y does beside x
_TURNED = re.compile(r"'|_star|\^.*")  # as a transpose may be
_MERE_MARKS = re.compile(r"'|_(?:star|bold|vec|cal|\{?\d+\}?|[ijkmnst]\b|$)|\d+$")
_STEPPED = re.compile(r"([^_]+)_\{[a-z][-+]1\}")


class Doubts:
    def __init__(self, read: Sketches, conditions: Sequence[Sketched]) -> None:
        self.read, self.goal, self.conditions = read, read.goal, conditions
        self.given = [one.body for one in conditions]
        self.links = [link for body in self.given for link in conjuncts(body)]
        self.all = [self.goal, *self.given]
        self.sorts = {
            x: sort for x, sort in read.shapes.sorts.items() if isinstance(x, Term) and is_free(x)
        }

    def all_of_them(self, has_dimension: bool) -> Iterator[str]:
        yield from self._primes()
        for about in (self._meanings, self._points, self._names, self._indices, self._norms):
            yield from about()
        yield from () if has_dimension else self._dimension()

    def _meanings(self) -> Iterator[str]:
        """Symbols that have a usual one, which no condition gives."""
        described = {x for args in marked(self.given, "set is") for x in args[0].variables}
        for function, said, *_ in marked(self.given, "function is"):
            described |= function.variables if said.value not in ("function", "map") else set()
        rules = [x for x in self.conditions if VECTOR in map(self.read.shapes.sorts.get, x.bound)]
        described |= {x for one in rules for x in one.body.variables | one.ranges.variables}
        described |= {x for c in self.links if c.op == "eq" for x in c.args if x.op == "var"}
        placed = self._placed()
        for symbol, sort in self.sorts.items():
            name = written(symbol)
            if sort in (FUNCTION, SET) and symbol not in described:
                yield f"nothing says what {name} is: add a condition such as `{name} is convex`"
            elif sort == FUNCTION or symbol in placed:
                continue
            elif _OPTIMAL.search(name) and {FUNCTION, SET} & {*self.sorts.values()}:
                yield f"nothing says that {name} is optimal: add a condition with \\arg\\min"
            elif name.endswith("bar") or "_bar" in name:
                yield f"nothing says that {name} is an average: add its equation"
            elif name == "kappa" and FUNCTION in self.sorts.values() and self._is_untied(symbol):
                yield "nothing says that kappa is the condition number: add its equation"
            elif self._may_be_a_gradient(symbol):
                yield f"nothing says that {name} is a gradient: add its equation"
            elif stem(name) == "e" and sort == VECTOR and self._is_numbered(symbol):
                yield f"{name} is read as any vector, and not as one of a basis"
            elif self._is_only_named(symbol):
                yield f"nothing says what {name} is: add its equation"
        if any(x.name == "diameter" and not is_closed(x, self.read.said) for x in self.read.said):
            yield "a diameter is read only as an upper bound: say `at most`, or that it is closed"
        is_mirror = any(marked(self.all, "bregman", "argmin"))
        if is_mirror and any(x.name == "entropy" for x in self.read.said):
            yield "the entropy is read as concave: for the regulariser, say `negative entropy`"
        strong = {x.subject for x in self.read.said if x.name == "strongly convex"}
        for one in (x for x in self.read.said if x.more and x.of not in strong):
            yield f"`{one.more.strip()}` is not used in full: state it as a formula"
        for sides in marked([self.goal], "eq"):
            places = (
                self.read.context.places.get(x) for x in sides if parts_of(x)[0] in OPTIMISERS
            )
            if any(place and "arg" in place.written() for place in places):
                yield r"there may be several minimisers: to claim that it is one, write \in"

    def _primes(self) -> Iterator[str]:
        """A prime only makes a new name where it can be no derivative and no transpose."""
        classed = {symbol_of(args[0]) for args in marked(self.given, "function is")}
        factors = (left for left, _ in marked(self.all, "mul"))
        before = {symbol_of(x.args[-1] if x.op in ("mul", "neg") else x) for x in factors}
        ruled = {e.family for e in map(defined_entry, self.links) if e}
        bounds = [x.variables for x in self.links if not defined_entry(x)]
        for x in (x for x in self.read.starts if "'" in x.value and x not in ruled):
            whole = var(x.value.replace("'", ""))
            if any(whole in some for some in bounds) and not any(x in some for some in bounds):
                yield f"a condition on {written(whole)} is not read of {written(x)}: add one"
        for x in (x for x in self.sorts if _TURNED.search(x.value)):
            plain = self.sorts.get(var(_TURNED.sub("", x.value)))
            if self.sorts[x] == FUNCTION and "'" in x.value and x not in classed:
                yield rf"{written(x)} is read as a new function: write a gradient with \nabla"
            elif x in before and (plain == VECTOR or (plain is None and "'" in x.value)):
                yield rf"{written(x)} is read as a new symbol: write a transpose with ^\top"

    def _may_be_a_gradient(self, symbol: Term) -> bool:
        is_named = stem(symbol.value) == "g" and self.sorts[symbol] == VECTOR
        ties = marked(self.all, "gradient", "subgradient", "bregman", "sup", "argmax")
        is_open = is_named and not any(ties) and any(marked(self.given, "function is"))
        is_open &= not any(symbol in x.variables for x in self.given if any(marked([x], "call")))
        return is_open or (stem(symbol.value) == "nabla" and FUNCTION in self.sorts.values())

    def _is_only_named(self, symbol: Term) -> bool:
        """As x_S, R_T and L_max may be, by a label that says to their author what they are."""
        name = _MERE_MARKS.sub("", symbol.value)
        plain = [x for x in self.sorts if x is not symbol and stem(x.value) == stem(name)]
        is_accented = name.partition("_")[2] in ACCENTS
        has_label = bool(plain) if is_accented else len(name) > 1 and name not in GREEK
        uses = (x for x in self.links if parts_of(x)[0] not in ("in space", "vector", "real"))
        return has_label and not any(symbol in x.variables for x in uses)

    def _is_numbered(self, symbol: Term) -> bool:
        """As e_i and e_1 are, and the errors e and e_t are not."""
        cores = {e.core for part in self.all for e in entries(part) if e.family is symbol}
        return "_" in written(symbol) or (bool(cores) and var("t") not in cores)

    def _is_untied(self, symbol: Term) -> bool:
        return not any(symbol in c.variables and len(c.variables) > 1 for c in self.links)

    def _placed(self) -> set[Term]:
        """The symbols that a condition defines, or makes optimal."""
        ranged = [one.body for one in self.conditions if one.body.variables & {*one.bound}]
        placed = {x for body in ranged if any(marked([body], "call")) for x in body.variables}
        placed = {x for x in placed if not any(x in c.variables for c in ranged if c.op == "eq")}
        for kind, args in [*map(parts_of, self.links)] * 2:
            if kind == "subgradient":
                placed |= args[1].variables if args[2] is ZERO else args[2].variables
            if kind not in ("eq", "attains"):
                continue
            if any(marked(args, *OPTIMISERS, *EXTREMA)) or (
                ZERO in args and VECTOR in map(self.read.shapes.of, args)
            ):
                placed |= {
                    x for a in args for x in a.variables if not any(marked([a], *OPTIMISERS))
                }
            for name, value in (args, args[::-1]):
                stars = {x for x in value.variables if _OPTIMAL.search(x.value)} - placed
                is_fixed_point = parts_of(value)[0] == "call" and value.args[2] is name
                if symbol_of(name).op == "var" and (is_fixed_point or not stars):
                    placed.add(symbol_of(name))
        return placed

    def _points(self) -> Iterator[str]:
        """Conditions at one point, which may be meant at all."""
        ties = [c for c in self.links if parts_of(c)[0] in ("eq", "attains", "subgradient")]
        ties = [c for c in ties if parts_of(parts_of(c)[1][0])[0] not in ("call", "gradient")]
        tied = self._placed().union(*(c.variables for c in ties))
        for one in (one for one in self.conditions if one.body.op != "apply"):
            vectors = [x for x in self.sorts if self.sorts[x] == VECTOR and x in one.body.variables]
            loose = [x for x in vectors if x not in {*tied, *one.bound} and x.value[-1] != "_"]
            arguments = [args[1] for args in marked([one.body], "call", "gradient")]
            divergences = marked([one.body] * (one.body.op == "eq"), "bregman")
            arguments += [args[1] for args in divergences]
            strays = [x for x in loose if x not in self.goal.variables]
            points = [x for x in loose if x in arguments and _POINT.fullmatch(x.value)]
            points *= one.body.op != "eq" or len({*arguments}) == 1  # unlike a mirror step
            points *= not (self._is_a_gap(one.body) or self._is_pointwise(one.body))
            points *= not any(marked([one.body], "mean"))  # its random vector belongs to the point
            others = [x for x in self.links if x not in conjuncts(one.body) and x.op != "apply"]
            is_unused = any(all(x not in link.variables for link in others) for x in strays)
            is_unused &= not any(entries(one.body))
            is_alone = arguments or len(strays) == len(vectors) or is_unused
            for x in (strays * bool(is_alone) or points)[:1]:
                yield f"a condition is read at one {written(x)}: if it is for all of them, say so"

    def _is_a_gap(self, condition: Term) -> bool:
        """`f(x) - f(x^*) <= ε` says how good x is, where x^* is known to be best."""
        best = {args[0] for args in marked(self.links, "attains")}
        best |= {c.args[0] for c in self.links if c.op == "eq" and any(marked([c], *OPTIMISERS))}
        is_compared = any(x in best for _, x in marked([condition], "call"))
        return is_compared and not any(marked([condition], "norm", "dot", "gradient", "bregman"))

    def _is_pointwise(self, condition: Term) -> bool:
        """Whether nothing ties its functions to any point but its own."""

        def points(sketches: Sequence[Term]) -> set[Term]:
            return {x for a in marked(sketches, "call", "gradient", "bregman") for x in a[1:]}

        classes = {args[1].value for args in marked(self.given, "function is")}
        return classes <= {"differentiable"} and points(self.all) == points([condition])

    def _names(self) -> Iterator[str]:
        """A condition on x_r or x_T is on that vector alone, and may be meant for other indices."""
        used = {(e.family, e.core) for e in entries(self.goal)}
        for one in self.conditions:
            new = defined_entry(one.body)
            is_single = new and is_free(new.core) and new.core not in one.bound
            if new and is_single and not is_recurrence(one.body) and new.core.value.isupper():
                others = {core for family, core in used if family is new.family} - {new.core, ZERO}
                if others and not any(
                    new.family in x.body.variables and x.bound for x in self.conditions
                ):
                    yield f"a rule is read at one {new.core}: if it is for all {new.core}, say so"
        for x, family in product(self.sorts, self.read.starts):
            letter, name = written(family).removesuffix("_bold"), x.value.replace("_bold", "")
            label = name.removeprefix(letter) if name.startswith(letter) else ""
            is_tied = any({x, family} <= link.variables for link in self.links)
            if _LABEL.fullmatch(label) and not (
                is_tied or (_OPTIMAL.search(name) and x in self._placed())
            ):
                yield f"{written(x)} is not read as an entry of {written(family)}: relate them"
        for x, y in permutations(self.sorts, 2):
            yield from self._namesakes(x, y)
        for link in self.links:
            stepped = {m[1] for v in link.variables if (m := _STEPPED.fullmatch(v.value))}
            for x in self.goal.variables - link.variables:
                if (name := x.value.partition("_")[0]) in stepped and "_" in x.value:
                    yield f"{name} is not read as a sequence: count its steps by t or k"

    def _namesakes(self, x: Term, y: Term) -> Iterator[str]:
        """Two symbols with one letter are unrelated, unless a condition has both."""
        name, other = (re.sub(r"^([a-z])(?=\d)", r"\1_", FONT.sub("", z.value)) for z in (x, y))
        if stem(name) != stem(other) or any({x, y} <= c.variables for c in self.links):
            return
        letter, sorts = other.removesuffix("_"), (self.sorts[x], self.sorts[y])
        is_defined = any(c.op == "eq" and x in map(symbol_of, c.args) for c in self.links)
        if sorts == (NUMBER, VECTOR) and name.startswith(f"{letter}_"):
            yield f"{written(x)} is not read as a coordinate of {written(y)}: index it by i"
        elif (name == other and sorts[0] == sorts[1]) or (
            sorts[0] == sorts[1] != VECTOR and other == f"{name}_"
        ):
            one, two = (re.sub("_$", "_t", symbol.value) for symbol in (x, y))
            yield f"{one} is not read as {two}: write one of them throughout"
        elif other != letter and re.match(rf"{letter}_(hat|tilde)(_T)?$", name) and not is_defined:
            yield f"nothing says that {written(x)} is an average: add its equation"

    def _indices(self) -> Iterator[str]:
        for entry in entries(self.goal):
            if entry.family and entry.core.op not in ("var", "num"):
                yield f"an index of {written(entry.family)} may fall before its first entry"
        for *_, low, high in marked([self.goal], "sum"):
            ends = {*filter(is_free, low.variables | high.variables)}
            is_ordered = any(ends <= link.variables for link in self.links)
            if any(map(is_free, low.variables)) and len(ends) > 1 and not is_ordered:
                yield "the limits of a sum may be in either order: add a condition on them"
        for rule in (one.body for one in self.conditions if one.ranges is TRUE):
            yield from self._start_of(rule)
        for _, said, modulus, *_ in marked(self.given, "function is"):
            is_signed = any(modulus in link.args for link in self.links)
            if said.value in GRADED and any(entries(modulus)) and not is_signed:
                yield "a modulus that varies may be negative: state its sign"

    def _start_of(self, rule: Term) -> Iterator[str]:
        """A rule holds only where all of its entries exist."""
        new, starts = defined_entry(rule), self.read.starts
        if new is None or new.family is None or new.core is ZERO:
            return
        own = [(e.family, e.offset) for e in entries(rule) if e.family and e.core is new.core]
        named = numbered(self.all) | self.read.declared_starts.keys()
        is_one_step = all(e.core is new.core for e in entries(self.goal) if e.family)
        if is_one_step and not bounds_below(self.links, new.core):
            return
        for family, offset in own:
            name = written(family)
            is_unnamed = offset < 0 and family not in named and starts[family] > 0
            is_later = offset == new.offset == 0 and starts[family] > starts[new.family]
            if is_unnamed or (is_later and not is_recurrence(rule)):
                yield f"a rule may hold earlier: state its range, or `{name} starts at 0`"

    def _norms(self) -> Iterator[str]:
        kinds = {args[1] for args in marked(self.all, "norm")}
        named = {args[3] for args in marked(self.given, "function is")} - {BARE}
        is_declared = any(said.name in ("norm", "named norm") for said in self.read.said)
        is_mixed = kinds - {BARE, DUAL} and DUAL in kinds and BARE not in kinds
        if not is_declared and (is_mixed or (named - kinds and kinds & {BARE, DUAL})):
            yield r"\|\cdot\| is not known to be the norm with a subscript: declare it"
        graded = [a for a in marked(self.given, "function is") if a[1].value in GRADED]
        used = [args for args in graded if args[2].variables <= self.goal.variables]
        is_unsaid = not is_declared and any(args[3] is BARE for args in used)
        if is_unsaid and (kinds or named) and (kinds or named).isdisjoint((BARE, DUAL, num(2))):
            yield "a modulus is read in the Euclidean norm: say with respect to which it is"
        has_width = any(x.name.startswith("diameter") and not x.norm for x in self.read.said)
        claimed = {args[1] for args in marked([self.goal], "norm")} | named
        if has_width and not is_declared and claimed - {BARE, DUAL, num(2)}:
            yield r"a diameter is read in \|\cdot\|: declare that norm"
        exponents = sorted((x for x in kinds | named if x.op == "var"), key=written)
        for p in exponents:
            uses = [link for link in self.links if p in link.args and link.op in INEQUALITIES]
            is_related = any(p in c.variables and c not in uses for c in self.links)
            if uses and not is_related and all(high is not p for _, high in below_and_above(uses)):
                yield f"{p} may be below 1: state its least value"
        if len(exponents) > 1 and not any(len(c.variables & {*exponents}) > 1 for c in self.links):
            yield f"nothing relates {exponents[0]} and {exponents[1]}: if conjugate, say so"

    def _dimension(self) -> Iterator[str]:
        counts = {split_offset(end)[0] for args in marked(self.all, "sum") for end in args[2:]}
        counts |= {entry.core for part in self.all for entry in entries(part)}
        guards = [
            args[2] for args in marked(self.all, *EXTREMA) if self.read.shapes.of(args[0]) == NUMBER
        ]
        counts |= {
            x for c in (*guards, *(one.ranges for one in self.conditions)) for x in c.variables
        }
        for size in map(var, _DIMENSIONS):
            is_open = self.sorts.get(size) == NUMBER and size not in counts
            if is_open and (size.value in "dn" or self._is_untied(size)):
                yield f"{size} is not known to be the dimension: add `x \\in \\mathbb{{R}}^{size}`"
        runs = [(one.body, x, one.ranges) for one in self.conditions for x in one.bound]
        runs += [(body, x, guard) for x, body, guard in marked(self.all, *EXTREMA)]
        for body, x, guard in runs:
            ends = [high for low, high in below_and_above(conjuncts(guard)) if low is x]
            if ends and Entry(None, x, 0) in entries(body):
                yield f"{ends[0]} is not known to be the dimension: declare a vector's space"
        if any(literal(index) for _, index in marked(self.all, "coordinate")):
            yield r"the dimension is not known: add a condition such as `x \in \mathbb{R}^2`"
