"""Which symbols of a claim are random, and what the history of a round holds."""

from collections.abc import Callable, Iterator, Sequence

from ....kernel.binders import substitute
from ....kernel.numeric.indices import literal, split_offset
from ....kernel.terms import ONE, REAL, ZERO, Term, conjuncts, const, make, subterms
from ...names import GREEK, stem
from ..vectors.indices import defined_entry, entries, is_recurrence
from ..vectors.marks import (
    INDEX_LETTERS,
    INEQUALITIES,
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
from ..vectors.shapes import FUNCTION, NUMBER, SET, Shapes
from ..vectors.sketches import Sketches
from .declarations import guessed, mean, shifted

HISTORY, USUAL = const("history", REAL), const("the filtration", REAL)  # of E_t, and of `adapted`
_VARIABLES, _HORIZONS = ("X", "Y", "Z"), ("H", "K", "M", "N")
_PROCESSES = (*_VARIABLES, "M", "N", "S", "W")
_ESTIMATES = ("_hat", "_bar", "_tilde")


def _symbols(*sketches: Term) -> set[Term]:
    return {x for sketch in sketches for x in sketch.variables if is_free(x)}


def _subject(sketch: Term) -> Term:
    """The symbol of a variable, an entry, a coordinate or a run."""
    while parts_of(sketch)[0] in ("coordinate", "before"):
        sketch = sketch.args[1]
    return symbol_of(sketch)


def _exposed(sketch: Term) -> Iterator[Term]:
    """Its parts outside the means that are numbers."""
    kind, args = parts_of(sketch)
    is_closed = kind == "mean" and parts_of(args[1])[0] not in ("field", "knowing")
    if not is_closed and kind not in ("law", "independent", "alike", "declared", "measurable"):
        yield sketch
        for arg in args if kind != "mean" else ():
            yield from _exposed(arg)


class Randomness:
    """`symbols` are random, and `events` among them. `starts` are entries that are not."""

    def __init__(self, read: Sketches, shapes: Shapes, in_paper: bool) -> None:
        self.read, self.shapes, self.in_paper = read, shapes, in_paper
        self.conventions, self.doubts = list[str](), list[str]()
        every = read.sketches
        said = [(kind.value, x) for kind, x in marked(every, "declared")]
        self.starts = {
            x for kind, x in said if kind == "fixed" and x.args and literal(x.args[2]) is not None
        }
        fixed = {_subject(x) for kind, x in said if kind == "fixed" and x not in self.starts}
        self.events = {_subject(x) for kind, x in said if kind == "event"}
        self.events |= {_subject(x) for (x,) in marked(every, "occurs")}
        declared = {_subject(x) for kind, x in said if kind != "fixed"}
        given = {_subject(x) for args in marked(every, "knowing", "alike") for x in args}
        self.symbols = declared | self.events | given
        self.links = [link for one in read.given for link in conjuncts(one.body)]
        if declared and not in_paper:
            self._close(self._defined)
            self._note_starts(declared)
            self._require_declared(fixed)
        else:
            self._assume_the_worst(fixed)
        for x in given - declared - self.events if declared else ():
            if not any(x in self._defined(link) for link in self.links):
                self.doubts.append(f"{written(x)} is read as random, since a mean is given it")
        for x in sorted(given - declared - self.events, key=written):
            letter = GREEK.get(stem(written(x)), stem(written(x)))
            is_usual = letter in (*_VARIABLES, *"UVW") or (letter.islower() and len(letter) == 1)
            if not is_usual and not any(x in self._defined(link) for link in self.links):
                raise shapes.error(x, f"say whether {written(x)} is an event or a random variable")
        runs = {symbol_of(x) for x, low in marked(every, "before") if low is ONE}
        runs |= (drawn := {_subject(x) for kind, x in said if kind in ("sequence", "signs")})
        if not runs.isdisjoint(self._out_of_range(drawn)):
            self.doubts.append("a sequence is read from the first index 1 to the last of a sum")
        if runs and any(marked(every, "field")):
            self.doubts.append("nothing says that the sequence is independent of the σ-algebra")
        self.doubts += self._unrelated({_subject(x) for kind, x in said if kind == "signs"})
        self._check(fixed)
        self._require_plain_means(fixed, self.symbols if declared and not in_paper else declared)
        self.doubts += self._unsaid()

    def _out_of_range(self, independent: set[Term]) -> Iterator[Term]:
        """The sequences with an entry before the first, ahead of its round, or at n + i."""
        every = self.read.sketches
        lows = {x: literal(low) for x, _, low, _ in marked(every, "sum")}
        highs = {x: split_offset(high) for x, _, _, high in marked(every, "sum")}
        named = {ZERO, *_symbols(self.read.goal)}
        ends = below_and_above([*subterms(*every)])
        lows |= {x: literal(low) for low, x in ends if x.op == "var" and not is_free(x)}
        for entry in (e for one in every for e in entries(one)):
            low = 0 if entry.core is ZERO else lows.get(entry.core)
            is_early = low is not None and low + entry.offset < 1
            end, ahead = highs.get(entry.core, (entry.core, 0))
            is_late = ahead + entry.offset > 0 and end not in named and entry.family in independent
            if entry.family and (is_early or is_late or entry.core.args):
                yield entry.family

    def _unrelated(self, signs: set[Term]) -> Iterator[str]:
        """What authors relate without saying so."""
        roots = self.symbols.difference(*map(self._defined, self.links))
        for name in sorted({x.value for x in roots} & {x.value + "_" for x in roots}):
            yield f"nothing says that {name}i has the law of {name[:-1]}"
        ties = (_symbols(*pair) for pair in marked(self.read.sketches, "independent"))
        if signs and roots - signs and not any(x & signs and x & roots - signs for x in ties):
            yield "say whether the signs are independent of the other variables"

    def _close(self, reached: Callable[[Term], set[Term]]) -> None:
        size = -1
        while size < (size := len(self.symbols)):
            for link in self.links:
                self.symbols |= reached(link)

    def is_random(self, sketch: Term) -> bool:
        return any(x in self.symbols or parts_of(x)[0] == "mean" for x in _exposed(sketch))

    def _defined(self, link: Term) -> set[Term]:
        """The symbol that it gives by random ones."""
        kind, args = parts_of(link)
        if kind == "subgradient":
            return {_subject(args[2])} if self.is_random(args[1]) else set()
        if kind not in ("eq", "attains") or not is_free(name := _subject(args[0])):
            return set()
        return {name} if self.is_random(args[1]) else set()

    def _note_starts(self, declared: set[Term]) -> None:
        """A rule makes the later entries random, and not the one that it starts from."""
        rules = [(new, x) for x in self.links if is_recurrence(x) and (new := defined_entry(x))]
        for new, rule in rules:
            named = [x for x in subterms(*self.read.sketches) if parts_of(x)[0] == "entry"]
            own = [x for x in named if x.args[1] is new.family and literal(x.args[2]) is not None]
            first = min(own, key=lambda x: literal(x.args[2]) or 0, default=None)
            is_given = any(x.args[:1] == (first,) and self._defined(x) for x in self.links)
            ranges = (one.ranges for one in self.read.given if rule in conjuncts(one.body))
            is_from_zero = ZERO in [*subterms(*ranges), *(x.args[2] for x in named)]
            if (
                new.family not in self.symbols
                or not first
                or (is_from_zero and first.args[2] is ONE and new.offset == 1)
                or is_given
                or (literal(first.args[2]) or 0) > min(new.offset, 1)
            ):
                continue
            bodies = (body for body, _ in marked(self.read.sketches, "mean"))
            has_a_mean = any(
                {e for e in entries(x) if e.family in self.symbols} == {*entries(first)}
                for x in bodies
            )
            declared = declared | {new.family} if has_a_mean else declared
            others = (x for x in self.links if x is not rule and not is_recurrence(x))
            if new.family not in declared and not any(
                new.family in self._defined(x) for x in others
            ):
                self.starts.add(first)
            elif first in _exposed(self.read.goal) and first not in self.starts:
                name = f"{written(first.args[1])}_{first.args[2].value}"
                self.doubts.append(
                    f"{name} is read as random: if not, add `{name} is deterministic`"
                )

    def _require_declared(self, fixed: set[Term]) -> None:
        """Where an author has plainly left out a declaration."""
        for body, _ in marked(self.read.sketches, "mean"):
            if self.symbols.isdisjoint(body.variables):
                for x in sorted(_symbols(body) - fixed - self._counts(), key=written):
                    if written(x)[0].isupper() or x.value.endswith(("_", *_ESTIMATES)):
                        raise self._undeclared(x, body)
        for link in filter(self.is_random, self.links):
            tied = self._may_be_defined(link) if link.op == "eq" else self._may_follow(link)
            for x in sorted(tied - fixed - self._counts(), key=written):
                if not self._is_constant(x):
                    raise self._undeclared(x, link)

    def _may_follow(self, link: Term) -> set[Term]:
        """A bound on what is random is a constant, unless it has a random variable's letter, or
        is a sequence that stands under a mean too, as a step size that adapts does.
        """
        under = _symbols(*(body for body, _ in marked([self.read.goal], "mean")))
        own = {x for x in _exposed(link) if is_free(x) and self.shapes.sorts[x] == NUMBER}
        sequences = {x for x in under if x.value.endswith("_")}
        return {x for x in own - self.symbols if x in sequences or stem(written(x)) in _VARIABLES}

    def _may_be_defined(self, link: Term) -> set[Term]:
        """As y may by `2y = X` or `X + Z = y`, and Y by `E[X | Z] = Y`. `|X| = c` gives no c."""
        exposed = [*_exposed(link)]
        others = {x for x in exposed if is_free(x) and self.shapes.sorts[x] not in (FUNCTION, SET)}
        others -= self.symbols
        alone = others & {*map(_subject, link.args)}
        if any(parts_of(x)[0] == "mean" for x in exposed):
            return {x for x in alone if len(stem(written(x))) == 1 and written(x).isupper()}
        kinds = {parts_of(x.args[0] if x.op == "pow" else x)[0] for x in link.args}
        is_a_size = kinds & {"norm", "abs"} or all(x.op == "pow" for x in link.args)
        if is_a_size and not all(map(self.is_random, link.args)):
            return set()
        values = {
            x for x in exposed if symbol_of(x) in self.symbols and not str(x.value).endswith("_")
        }
        if all(x.args and literal(x.args[2]) is not None for x in values):
            return set()
        return others if len(values) == 1 else alone

    def _undeclared(self, x: Term, place: Term) -> Exception:
        name = written(x) + "_t" * x.value.endswith("_")
        return self.shapes.error(
            place, f"add the condition `{name} random` or `{name} deterministic`"
        )

    def _counts(self) -> set[Term]:
        """The indices, the limits of sums and the dimension."""
        every = self.read.sketches
        found = [args[1] for args in marked(every, "entry", "coordinate", "in space")]
        found += [x for args in marked(every, "sum") for x in args[2:]]
        return _symbols(*found, *(x for args in marked(every, "field") for x in args[1:]))

    def _bound(self) -> set[Term]:
        return {x for sketch in self.read.sketches for x in sketch.variables if not is_free(x)}

    def _is_constant(self, x: Term) -> bool:
        said = self.read.context.sorts.declared
        return not (said[written(x)] | said[x.value]).isdisjoint(("constant", "fixed"))

    def _assume_the_worst(self, fixed: set[Term]) -> None:
        """Whatever stands under a mean, or in a condition beside such a symbol, may be random."""
        every, sorts = self.read.sketches, self.shapes.sorts
        steady = fixed | self._counts() | {x for x in _symbols(*every) if self._is_constant(x)}
        under = _symbols(*(body for body, _ in marked(every, "mean")))
        functions = {x for x in _symbols(*every) - steady if sorts[x] in (FUNCTION, SET)}
        steady |= functions
        declared = set(self.symbols)
        self.symbols |= under - steady

        def beside(link: Term) -> set[Term]:
            return (
                {x for x in _exposed(link) if is_free(x)} - steady
                if self.is_random(link)
                else set()
            )

        self._close(beside)
        near = under | _symbols(*filter(self.is_random, self.links))
        for x in sorted(functions & near, key=written):
            if stem(x.value) in _PROCESSES or (self.in_paper and "_" in x.value):
                raise self.shapes.error(x, f"say that {written(x)} is deterministic, if it is")
            self.conventions.append(f"{written(x)} is not random")
        if unknown := sorted(map(written, self.symbols - declared)):
            self.conventions.append(f"{', '.join(unknown)} may be random")
            if len(self.symbols) > 1 or any(x in self.symbols for x in _exposed(self.read.goal)):
                self.doubts.append(
                    f"say of {', '.join(unknown)} whether it is random or deterministic"
                )

    def _check(self, fixed: set[Term]) -> None:
        every, error = self.read.sketches, self.shapes.error
        for x in sorted(self.symbols, key=written):
            if not is_free(x) or self.shapes.sorts[x] in (FUNCTION, SET):
                raise error(x, "only a number, a vector or an event can be random here")
            if x in fixed or self._is_constant(x):
                raise error(x, f"{written(x)} is declared not to be random, and is used as random")
            if x in self._counts():
                raise error(x, f"{written(x)} is random, and so cannot be an index or a limit")
        rounds = _symbols(*(index for _, index in marked(every, "entry")))
        for name, *index in marked(every, "field"):
            if name is HISTORY and not {*map(written, index[0].variables)} <= {
                *map(written, rounds | self._bound())
            }:
                raise error(index[0], "this subscript is no round: say what the mean is given")
        for args in marked(every, "partial"):
            if not {*args[1:]}.isdisjoint(_exposed(self.read.goal)):
                raise error(args[0], "this variable stands outside its mean too")
            roots = {x for x in self.symbols if not any(x in self._defined(y) for y in self.links)}
            if {*map(_subject, args[1:])} != roots or any(x.args for x in args[1:]):
                raise error(args[0], "a mean over only some of the variables: say what it is given")
        for part in subterms(*every):
            kind, args = parts_of(part)
            if kind not in ("occurs", "entry", "declared", "knowing", "before", "alike"):
                for x in self.events.intersection(map(symbol_of, args)):
                    raise error(part, f"{written(x)} is an event elsewhere, and a number here")

    def _stepped(self) -> set[Term]:
        new = (defined_entry(x) for x in self.links if is_recurrence(x))
        return {x.family for x in new if x and x.family}

    def _may_be_drawn(self, count: Term) -> bool:
        """As a stopping time or the index of a drawn entry is, by its letter and its place."""
        every, name = self.read.sketches, written(count)
        limits = _symbols(*(x for args in marked(every, "sum") for x in args[2:]))
        indices = _symbols(*(i for x, i in marked(every, "entry") if x in self.symbols))
        if stem(name) in GREEK or name.endswith(_ESTIMATES):
            return count in limits | indices
        is_horizon = count in limits or (name in _HORIZONS and make("integer", count) in self.links)
        return count in indices and not is_horizon and stem(name) not in (*INDEX_LETTERS, "T")

    def _require_plain_means(self, fixed: set[Term], declared: set[Term]) -> None:
        every, error = self.read.sketches, self.shapes.error
        steady = [body for body, _ in marked(every, "mean") if not body.variables & self.symbols]
        for x in sorted(self._counts() - fixed, key=written):
            if x in _symbols(*steady) or self._may_be_drawn(x):
                raise error(x, f"say `{written(x)} deterministic`: an index cannot be random")
        for body in steady:
            if any(self.shapes.sorts[x] == FUNCTION for x in _symbols(body) - fixed):
                raise error(body, "nothing is random here, unless a function is, which is not read")
        for link in (x for x in self.links if x.op in ("eq", *INEQUALITIES)):
            for side, other in (link.args, link.args[::-1]):
                varying = {*_exposed(other)} & (declared | self._stepped())
                varying &= self.symbols
                is_plain = any(marked([side], "mean")) and not self.is_random(side)
                if is_plain and varying and varying != side.variables & self.symbols:
                    name = min(map(written, varying))
                    raise error(link, f"this ties {name} to a constant: say what the mean is given")
        fields = {name.value for name, *_ in marked(every, "field")}
        for x in (x for x in self.events if x.value.removesuffix("_") in fields):
            raise error(x, f"{written(x)} is an event here, and a σ-algebra elsewhere")

    def _unsaid(self) -> Iterator[str]:
        if unknown := self._may_be_predictable():
            yield f"say whether {min(map(written, unknown))} is predictable"
        levels = _symbols(*(body for body, _ in marked(self.links, "mean"))) - self.symbols
        tied = (x for link in self.links if link.op == "eq" for x in link.args)
        for x in sorted(levels - self._counts() - {*tied, *self.read.goal.variables}, key=written):
            if self.shapes.sorts[x] == NUMBER and not x.value.endswith("_"):
                yield f"the condition may be meant for all {written(x)}: if so, say it"

    def _may_be_predictable(self) -> set[Term]:
        """The sequences that stand beside a mean given the past, or are never alone under one."""
        every = self.read.sketches
        means = [(body, f) for body, f in marked(every, "mean") if parts_of(f)[0] == "field"]
        free = {x for x in self.symbols if x.value.endswith("_") and means} - self._stepped()
        free -= {symbol_of(x) for x, _ in marked(every, "measurable")}
        free -= {x for link in self.links for x in self._defined(link)}
        alone = [own for body, _ in means if len(own := body.variables & free) == 1]
        beside = (x for x in (self.read.goal, *self.links) if HISTORY in subterms(x))
        exposed = {y for x in beside if x.op == "eq" or x is self.read.goal for y in _exposed(x)}
        return free.difference(*alone) | (free & exposed)

    def resolved(self, sketches: Sequence[Term]) -> dict[Term, Term]:
        """The means that are given an event, as quotients, and the filtration of `adapted`."""
        changes: dict[Term, Term] = {}
        fields = {args[0] for args in marked(sketches, "field") if args[1:]}
        if USUAL in fields and len(fields) > 1:
            if len(fields) > 2 or HISTORY in fields:
                raise self.shapes.error(self.read.goal, "say to which filtration it is adapted")
            (changes[USUAL],) = fields - {USUAL}
        for part in sorted(subterms(*sketches), key=lambda x: x.depth):
            kind, args = parts_of(part)
            if kind == "partial":
                changes[part] = substitute(args[0], changes)
            elif kind == "mean" and (inside := self._event(args[1])):
                body, inside = (substitute(x, changes) for x in (args[0], inside))
                changes[part] = mean(inside * body) / mark("chance", inside)
        return changes

    def _event(self, given: Term) -> Term | None:
        """Its indicator."""
        kind, args = parts_of(given)
        if kind == "indicator":
            for link in (
                x for x in subterms(given) if x.op == "eq" and not all(map(self.is_random, x.args))
            ):
                if any(x.variables and not self.is_random(x) for x in link.args):
                    raise self.shapes.error(
                        given, "this event may be null: condition on the variable"
                    )
            return given
        events = [x for x in args if _subject(x) in self.events and parts_of(x)[0] != "before"]
        if kind != "knowing" or not events:
            return None
        if len(events) < len(args):
            raise self.shapes.error(given, "condition on events or on variables, and not on both")
        occur = [saying("occurs", x) for x in events]
        return mark("indicator", make("and", *occur) if occur[1:] else occur[0])


def adaptedness(read: Sketches, random: Randomness) -> Iterator[Sketched]:
    """A round's history holds the earlier rounds, and what a rule gives from those.

    That is what E_t means. Of a filtration that has a name, it is only a guess.
    """
    every = read.sketches
    rules = [x for x in random.links if is_recurrence(x)]
    stepped = {
        new.family
        for rule in rules
        if (new := defined_entry(rule))
        and all(
            e == new or e.offset < new.offset for e in entries(rule) if e.family in random.symbols
        )
    }
    for name in dict.fromkeys(args[0] for args in marked(every, "field") if args[1:]):
        ahead = set[int]()  # of the round whose mean is taken, from that of the field
        onward = set[Term | None]()  # the sequences in an E_t of round t + 1
        for body, given in marked(every if name is HISTORY else random.links, "mean"):
            if parts_of(given)[0] == "field" and given.args[1] is name:
                core, offset = split_offset(given.args[2])
                own = [e for e in entries(body) if e.core is core and e.family in random.symbols]
                onward |= {e.family for e in own if e.offset > offset >= 0} - stepped
                later = [e.offset - (e.family in stepped) - offset for e in own]
                ahead |= {max(later)} if later else set()
        stated = {symbol_of(x) for x, f in marked(every, "measurable") if name in subterms(f)}
        ahead = ahead & {0, 1} if ahead or name is HISTORY else {1}
        if len(ahead) != 1:
            if name is HISTORY:
                random.doubts.append(
                    "it is not clear what E_t is given: condition on the variables"
                )
            continue
        (shift,) = ahead
        for family in sorted(
            (x for x in random.symbols - stated if x.value.endswith("_")), key=written
        ):
            (t,) = read.sketcher.binding("t")[1]
            random.shapes.sorts[t] = NUMBER
            is_aside = name is HISTORY and shift == 1 and bool(onward) and family not in onward
            if is_aside:
                random.doubts.append(f"say whether E_t is given {written(family)}_t")
            step = 1 - shift + is_aside - (family in stepped)
            known = saying(
                "measurable", mark("entry", family, t), mark("field", name, shifted(t, step))
            )
            if name is not HISTORY:
                known = guessed(f"{written(family)} is adapted to the filtration", known)
            yield Sketched(known, [t])
        if name is HISTORY:
            mean_ = "E_t" if shift == 0 else "E_{t-1}"
            random.conventions.append(
                f"{mean_} is given the rounds before t, and what a rule makes of them"
            )
