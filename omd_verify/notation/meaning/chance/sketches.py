"""Sketches of means and events.

| Mark | Arguments |
|---|---|
| mean | What it is of, and its information, which is `PLAIN` or one of the next two |
| field | The name of a σ-algebra, and its round if it has one |
| knowing | Variables, events and runs. `before` is the run from an index to just before an entry |
| indicator, occurs | A formula; the name of an event |
| some, every | The sum of the indicators |
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations

from ....kernel.binders import substitute
from ....kernel.logic.normal import normal
from ....kernel.numeric.indices import literal, split_offset
from ....kernel.terms import (
    BOOL,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    const,
    make,
    num,
    subterms,
)
from ...names import stem
from ...syntax.clauses import formula_items
from ...syntax.defining import Defined
from ...syntax.items import Item, Items, has_terms, letters, split
from ...syntax.properties import NORMS, Property
from ...syntax.reach import is_event
from ...syntax.source import Source
from ...syntax.tree import Node, nodes
from ...syntax.words.chance import QUALIFIED, WORDS
from ...writing.printing import to_text
from ..vectors import shapes, sketch, sketches
from ..vectors.conditions import Condition, part_of
from ..vectors.indices import entries
from ..vectors.marks import (
    EXTREMA,
    INDEX_LETTERS,
    Sketched,
    below_and_above,
    is_free,
    mark,
    marked,
    parts_of,
    saying,
    symbol_of,
    written,
)
from ..vectors.shapes import NUMBER
from ..vectors.symbols import Sketching
from .declarations import PLAIN, Declaration, Declarer, guessed, knowing, mean, shifted
from .parsing import MEANS, event, is_field, kind_of, parsed, reparsed
from .randomness import HISTORY, Randomness, adaptedness

_OF_NUMBERS = ("indicator", "occurs", "some", "every", "law", "guessed")
_OF_ANYTHING = ("field", "knowing", "before", "declared", "independent", "measurable", "partial")
_SCALES = ("lambda", "eta", "theta")
_INCLUSION = re.compile(
    r"(?:[^=<>\[]|\{[^{}]*\})*(?:\\subset|[⊂⊆])(?:(?!B\(|Delta|\\mathbb|\\R|[ℝ\[]).)*"
)


class Sketcher(sketch.Sketcher):
    def of(self, items: Items, place: Item) -> Term:
        return self.term(parsed(items)) if items else super().of(items, place)

    def read(self, node: Node) -> Term:
        if not (kind := kind_of(node)):
            return super().read(node)
        found = self._mean(node, kind) if kind in MEANS else self._part(node, kind)
        self.context.places.setdefault(found, replace(node.first, end=node.last.end))
        return found

    def _part(self, node: Node, kind: str) -> Term:
        if kind == "given":
            return self._information(node)
        parts = [self.term(part) for part in node.parts]
        match kind:
            case "and":
                return conjunction(*parts)
            case "or" | "not":
                return make(kind, *parts)
            case "indicator":
                return mark(kind, *parts)
            case "listed":
                return self._run(node, parts)
            case "some" | "every" if parts_of(parts[0])[0] != "sum":
                raise node.first.unsupported("give this index a first and a last value")
        return saying(kind, *parts)

    def _run(self, node: Node, members: Sequence[Term]) -> Term:
        """X_1, ..., X_{t-1} is what comes before X_t."""
        found = [parts_of(x)[1] for x in members if parts_of(x)[0] == "entry"]
        firsts = [literal(index) for _, index in found[:-1]]
        is_run = firsts in ([0], [1], [0, 1], [1, 2]) and len({x for x, _ in found}) == 1
        if len(found) < len(members) or not is_run:
            raise node.first.unsupported(r"write a run of variables as X_1, \dots, X_{t-1}")
        (family, low), (core, offset) = found[0], split_offset(found[-1][1])
        after = shifted(core, offset + 1)
        return mark("before", mark("entry", family, after), low)

    def _information(self, node: Node) -> Term:
        if kind_of(node.parts[0]) not in ("", "listed"):
            return mark("indicator", self.term(node.parts[0]))
        declared = {x for x, said in self.context.sorts.declared.items() if "field" in said}
        fields = [x.symbol for x in node.parts if x.symbol and is_field(x.symbol, declared)]
        if not fields:
            return knowing(*map(self.term, node.parts))
        if node.parts[1:] or fields[0].name.back:
            raise node.first.unsupported("a σ-algebra must stand alone in a condition")
        name, below = fields[0].name, fields[0].scripts.get("_")
        return mark("field", const(name.family, REAL), *([self.term(below)] if below else []))

    def _mean(self, node: Node, kind: str) -> Term:
        parts = [self.term(part) for part in node.parts]
        given = parts.pop() if kind_of(node.parts[-1]) == "given" else PLAIN
        if below := node.scripts.get("_"):
            named = letters(below.items)
            if given is not PLAIN:
                raise node.first.unsupported(
                    "a mean takes a subscript or a condition, and not both"
                )
            if named and named <= {*"tk"} and all(x.kind != "relation" for x in below.items):
                given = mark("field", HISTORY, self.term(below))
            else:
                names = split(below.items, lambda item: item.kind == ",")[0]
                parts[0] = self._over_all(node, parts[0], [*map(parsed, filter(None, names))])
        if kind == "probability":
            return mean(mark("indicator", parts[0]), given)
        if kind == "mean":
            return mean(parts[0], given)
        x, *y = (part - mean(part, given) for part in parts)
        return mean(x * y[0] if y else x**2, given)

    def _over_all(self, node: Node, body: Term, names: Sequence[Node]) -> Term:
        """`Randomness` checks that nothing else is random."""
        if body.type == BOOL or not names or not all(x.symbol for x in names):
            raise node.first.unsupported("leave out this subscript, and declare what is random")
        return mark("partial", body, *map(self.term, names))


class Shapes(shapes.Shapes):
    def _sort(self, sketch: Term, wanted: str | None) -> str | None:
        kind, args = parts_of(sketch)
        if kind in ("mean", "partial"):
            for arg in args[1:]:
                self._infer(arg, None)
            return self._infer(args[0], wanted)
        if kind == "alike":
            return self._infer(make("eq", *args), None)
        if kind not in (*_OF_NUMBERS, *_OF_ANYTHING):
            return super()._sort(sketch, wanted)
        for arg in (arg for arg in args if arg.op != "const"):
            is_number = kind in (*_OF_NUMBERS, "field") and parts_of(arg)[0] not in _OF_ANYTHING
            self._infer(arg, NUMBER if is_number and arg.type == REAL else None)
        return NUMBER if kind == "indicator" else None

    def _guess(self, parts: Sequence[Term]) -> bool:
        """What has a mean, and is used as nothing else, is a number."""
        if super()._guess(parts):
            return True
        own = (x for x in parts if parts_of(x)[0] in ("mean", *_OF_ANYTHING))
        unsorted = (x for x in subterms(*own) if x.op == "var" and x not in self.sorts)
        if symbol := next(unsorted, None):
            self.sorts[symbol] = NUMBER
        return bool(symbol)


class Sketches(sketches.Sketches):
    def __init__(
        self,
        links: Sequence[Node],
        given: Sequence[Condition],
        texts: Sequence[Source],
        remarks: list[Item],
        elsewhere: Collection[Defined] = (),
    ) -> None:
        self.in_paper = links[0].first.source.in_paper
        self._is_declared = any(re.search(WORDS.keywords, x.text, re.VERBOSE | re.I) for x in texts)
        self._is_qualified = any(QUALIFIED.search(x.text) for x in texts)
        links = [*map(self._reparsed, links)]
        has_events = any(kind_of(x) == "occurs" for x in nodes(*links))
        inclusions = [x for x in texts if has_events and _INCLUSION.fullmatch(x.text)]
        self._inclusions = [_inclusion(x) for x in inclusions]
        self._trees: dict[Node, Node] = {}
        super().__init__(
            links, given, [x for x in texts if x not in inclusions], remarks, elsewhere
        )

    def _reparsed(self, tree: Node) -> Node:
        """Unless something is declared random, a plain E(x) or P(x) may be any function."""
        new = reparsed(tree)
        own = (x for x in nodes(new) if kind_of(x) in MEANS and x.first.kind == "letter")
        is_unclear = any(x.last.text != "[" and not is_event(x.items) for x in own)
        return tree if is_unclear and not self._is_declared else new

    def _context(
        self, links: Sequence[Node], trees: Sequence[Node], elsewhere: Collection[Defined]
    ) -> Sketching:
        self._declarations = {x: Declaration.of(x) for x in self.said if x.topic == "chance"}
        self._trees = {tree: self._reparsed(tree) for tree in trees}
        parts = [*nodes(*links, *self._trees.values())]
        has_vectors = any(
            x.kind in ("norm", "inner") or x.text in ("vector", "member") for x in parts
        )
        has_vectors |= any(not x.topic for x in self.said)
        own = [tree for one in self._declarations.values() for tree in one.trees(has_vectors)]
        own += _scales(parts, self.said)
        inner = [x for pair in self._inclusions for x in pair]
        context = super()._context(links, [*self._trees.values(), *own, *inner], elsewhere)
        for one in self._declarations.values():
            for x in one.subjects if "filtration" in one.words else ():
                context.sorts.declared[x.parts[0].name.family].add("field")
        self._letters = {
            x.first.text: x.first
            for x in nodes(*links, *self._trees.values())
            if kind_of(x) in (*MEANS, "indicator") and x.first.text in ("E", "P", "I")
        }
        return context

    def _sketched(self, condition: Condition) -> Iterator[Sketched]:
        trees = [self._trees.get(tree, tree) for tree in condition.trees]
        return super()._sketched(replace(condition, trees=trees))

    def _declared(self, sketcher: sketch.Sketcher, said: Property) -> Iterator[Sketched]:
        if said.topic != "chance":
            return super()._declared(sketcher, said)
        declarer = Declarer(self._declarations[said], sketcher, self._horizons())
        return chain(declarer.sketches(), self._within_the_run(declarer))

    def _within_the_run(self, declarer: Declarer) -> Iterator[Sketched]:
        """Beside X_1, ..., X_n, the statement's X_i is hardly meant to come after them."""
        family, last = symbol_of(declarer.subjects[0]), declarer.last
        for name, index in marked([self.goal], "entry") if last else ():
            is_open = all(map(is_free, index.variables)) and split_offset(index)[0] is not last
            if last and name is family and is_open and index is not ONE:
                within = make("le", index, last)
                yield Sketched(guessed(to_text(within), within))

    def _horizons(self) -> list[Term]:
        """The last indices of the claim: of its sums, its optima, and its own entries."""
        ends = []
        for args in (parts_of(x)[1] for x in subterms(*self.sketches) if x.op == "apply"):
            if (
                len(args) == 4 and args[0].op == "var" and not is_free(args[0])
            ):  # a sum or a product
                ahead = max((e.offset for e in entries(args[1]) if e.core is args[0]), default=0)
                ends += [args[3] + ahead if ahead > 0 else args[3]] if args[3].type == REAL else []
        for x, _, guard in marked(self.sketches, *EXTREMA):
            ends += [high for low, high in below_and_above([*subterms(guard)]) if low is x]
        ends += [
            index
            for _, index in marked(self.sketches, "entry")
            if index in subterms(self.goal) or literal(index)
        ]
        ends = [x for x in ends if all(map(is_free, x.variables))]
        numbers = [x for x in map(literal, ends) if x is not None and x > 1]
        return [*dict.fromkeys(x for x in ends if x.variables), *map(num, sorted(numbers)[-1:])]

    def _sorted(self) -> shapes.Shapes:
        for smaller, larger in self._inclusions:
            sides = map(self.sketcher.term, (smaller, larger))
            self.given.append(Sketched(make("or", make("not", next(sides)), next(sides))))
        self.has_means = any(marked(self.sketches, "mean", "declared"))
        for name in self._letters.keys() & {
            written(x) for x in subterms(*self.sketches) if x.op == "var"
        }:
            raise self._letters[name].unsupported(
                rf"{name} stands for two things: write \mathbb{{E}} or \Pr for the operator"
            )
        found = super()._sorted()
        if not self.has_means:
            return found
        self.randomness = Randomness(self, found, self.in_paper)
        events = marked([one.body for one in self.given], "indicator") if self._is_qualified else ()
        if any(is_free(x) for (y,) in events for e in entries(y) for x in e.core.variables):
            self.randomness.doubts.append(
                r"if the event is of all rounds, write \Pr(\forall t ...)"
            )
        self._replace(self.randomness.resolved(self.sketches))
        self.given = [one for one in self.given if parts_of(one.body)[0] != "declared"]
        self._replace(dict(self._common_means()))
        self.given = [*map(self._up_to_the_horizon, self.given)]
        self.given += [*self._two_values(), *self._apart(found), *self._centring()]
        self.given += [*self._spreads(), *adaptedness(self, self.randomness)]
        return found

    def _up_to_the_horizon(self, one: Sketched) -> Sketched:
        """Signs that stay fair for ever have no finite law. The later rounds do not matter."""
        links, ends = self.randomness.links, self._horizons()
        signs = {symbol_of(x.args[0]) for x in links if x.op == "ne" and x.args[1] is ZERO}
        for link in conjuncts(one.body):
            kind, args = parts_of(link.args[0]) if link.op == "eq" else ("", ())
            if kind == "mean" and args[1] is not PLAIN and symbol_of(args[0]) in signs:
                t = parts_of(args[0])[1][-1] if args[0].args else ONE
                is_open = t.op == "var" and t not in self.goal.variables and one.ranges is TRUE
                if is_open and len(ends) == 1 and t.value.partition("#")[0] in INDEX_LETTERS:
                    return replace(one, bound=[t], ranges=make("le", t, ends[0]))
        return one

    def _common_means(self) -> Iterator[tuple[Term, Term]]:
        """In `E[g_i] = μ`, the one vector μ is the mean of every entry. It names no step."""
        for link in (x for x in self.randomness.links if x.op == "eq" and is_free(x.args[1])):
            rounds = {e.core for e in entries(link)}
            if (
                parts_of(link.args[0])[0] == "mean"
                and rounds
                and rounds.isdisjoint(self.goal.variables)
            ):
                yield link, make("eq", link.args[0], mark("partial", link.args[1]))

    def _two_values(self) -> Iterator[Sketched]:
        """Two values whose chances add up to 1 are the only ones, but on a null set."""
        chances: dict[Term, tuple[Sketched, Term]] = {}
        for one in self.given:
            links = [x for x in conjuncts(one.body) if x.op == "eq"]
            chances |= {x.args[0]: (one, x.args[1]) for x in links if _value_in(x.args[0])}
        for (first, (one, p)), (second, (other, q)) in combinations(chances.items(), 2):
            (x, a), (y, b) = (_value_in(z) for z in (first, second))
            total = normal((q if p is second else p) + q)
            # Another entry, such as p_{t-1}, may narrow the rounds that they are stated for.
            lags = {(e.core, e.offset) for z in (one, other) for e in entries(z.body)}
            is_level = {z for z in lags if z[0].variables} <= {
                (e.core, e.offset) for e in entries(x)
            }
            if x is y and a is not b and total is ONE and one.ranges is other.ranges and is_level:
                yield replace(one, body=make("or", make("eq", x, a), make("eq", x, b)))

    def _apart(self, found: shapes.Shapes) -> Iterator[Sketched]:
        """If a sum of two independent variables has a mean, so has each, by Fubini's theorem."""
        bodies = {body for body, given in marked(self.sketches, "mean") if given is PLAIN}
        for known in marked([x.body for x in self.given if not x.bound], "independent"):
            (*_, x), (*_, y) = (side.args for side in known)
            if {x + y, y + x, x - y, y - x} & bodies and found.of(x) == NUMBER:
                yield from (Sketched(make("le", mean(z), mean(z))) for z in (x, y))

    def _spreads(self) -> Iterator[Sketched]:
        """The σ of a variance or a scale is positive, as a rule, where nothing bounds it."""
        links = self.randomness.links
        laws = (x for x in links if parts_of(x)[0] == "law" or any(marked([x], "mean")))
        bases = (x.args[0] for x in subterms(*laws) if x.op == "pow" and x.args[1] is num(2))
        for x in dict.fromkeys(x for x in bases if x.op == "var" and stem(x.value) == "sigma"):
            matters = x in substitute(self.goal, {x**2: ONE}).variables - self.randomness.symbols
            if matters and not any(x in link.args for link in links):
                yield Sketched(guessed(f"{written(x)} > 0", make("gt", x, ZERO)))

    def _centring(self) -> Iterator[Sketched]:
        """Some authors count a mean of 0 as a part of being sub-Gaussian."""
        links = (x for x in self.randomness.links if x.op == "eq")
        sides = (x for link in links for x in link.args)
        gaps = [x for x in sides if parts_of(x)[0] == "mean" or not self.randomness.is_random(x)]
        terms = (parts_of(y) for x in gaps for y in (x.args if x.op in ("add", "sub") else [x]))
        stated = {(symbol_of(x[0]), x[1] is PLAIN) for kind, x in terms if kind == "mean"}
        for one in list(self.given):
            kind, args = parts_of(one.body)
            is_light = kind == "law" and args[0].value == "SubGaussian"
            if is_light and (symbol_of(args[2]), args[1] is PLAIN) not in stated:
                words = f"{written(symbol_of(args[2]))} has the mean 0"
                yield replace(one, body=guessed(words, make("eq", mean(args[2], args[1]), ZERO)))

    def _is_typed(self) -> bool:
        return super()._is_typed() or self.has_means


def _value_in(chance: Term) -> tuple[Term, ...]:
    """The X and the number a of Pr(X = a)."""
    kind, args = parts_of(chance)
    is_plain = kind == "mean" and args[1] is PLAIN and parts_of(args[0])[0] == "indicator"
    if not is_plain or (event_ := args[0].args[1]).op != "eq":
        return ()
    return (event_.args[0], value) if (value := normal(event_.args[1])).op == "num" else ()


def _scales(parts: Sequence[Node], said: Sequence[Property]) -> Iterator[Node]:
    """The λ of exp(λ(X - m)) is a number, unless something shows it to be a function."""
    symbols = [x for x in parts if x.name and x.name.full in _SCALES and x.bracket]
    functions = {x.name.full for x in symbols if x.bracket and not has_terms(x.bracket.first.items)}
    functions |= {x.parts[0].first.text for x in parts if x.text == "function"}
    functions |= {
        part_of(x, x.subject).first.text for x in said if not x.topic and x.name not in NORMS
    }
    for x in (x for x in symbols if x.name.full not in functions):
        yield Node("declaration", x.items, [parsed(x.items)], "number")


def _inclusion(source: Source) -> tuple[Node, Node]:
    items = formula_items(source)
    sides = split(items, lambda item: item.text in ("subset", "subseteq"))[0]
    if len(sides) != 2 or not all(sides):
        raise items[0].unsupported("state one inclusion of events at a time")
    return event(sides[0]), event(sides[1])
