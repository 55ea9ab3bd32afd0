"""A display in a paper, where each link of a chain is a claim of its own."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import compress

from ...errors import InputError
from ...kernel.claim import Claim
from ...kernel.names import is_plain
from ...kernel.terms import Term, subterms
from ..limits import MAX_SIZE, size
from ..names import FONT
from ..syntax.asides import take_asides
from ..syntax.clauses import formula_items, statement_parts
from ..syntax.defining import Defined, defined_in
from ..syntax.expressions import expression
from ..syntax.items import Item, Items, letters
from ..syntax.properties import (
    NORMS,
    is_about_vectors,
    letters_of_condition,
    letters_of_property,
    take_properties,
)
from ..syntax.remarks import may_be_a_condition
from ..syntax.source import FormulaError, Source, Unsupported, sources
from ..syntax.statements import (
    Definition,
    Stated,
    as_condition,
    defines,
    definition,
    links_of,
    stated,
)
from ..syntax.tree import Node, nodes
from ..syntax.words import subjects_of
from ..writing.printing import to_text
from .cases import require_room
from .claims import assembled, read_conditions
from .context import Context
from .non_numbers import as_numbers, matrices_in, misread, vectors_in
from .sequences import Condition, quantify
from .sorts import Sorts
from .terms import term_of

_WORD = re.compile("[A-Za-z]+")
_DUAL = re.compile(r"(?:\\\||Vert|‖|\|\|)\s*(?:\^\{?\w\}?)?_\{?\s*(?:\*|\\star|\\ast)")
_NAMED_NORM = re.compile(
    r"(?:respect\s+to|w\.?r\.?t\.?|\bin|\bunder)\s[^,]{0,30}?(?:\\cdot|[.·⋅])\s*"
    r"(?:\\\||\\r?Vert|‖|\|\|)(?!\s*_)"
)
_FOR_ALL_POINTS = re.compile(r"(?:forall|∀|for all)\W*[u-z]\b")
_TYING_NOTHING = frozenset("dijkst")
_OF_VECTORS = "this is not about numbers"
_IN_WORDS = "what is declared of {} in words is not used: state it as a formula"
_NOT_USED = "a condition on {} is not used"


@dataclass(frozen=True)
class Link:
    position: int  # of its relation, in the display
    claim: Claim | FormulaError | None  # None for a definition
    strays: frozenset[Term] = frozenset()  # in the display's own conditions, but not in this link
    definitions: tuple[str, ...] = ()  # the names of those that it uses
    stated: tuple[Term, ...] = ()  # the conditions that stand in the display
    arbitrary: frozenset[str] = frozenset()  # declared to be so, whatever the paper defines
    typed: tuple[Claim, ...] = ()  # its readings as a claim about vectors


@dataclass
class _Display:
    links: list[Node] = field(default_factory=list)
    conditions: list[tuple[Stated, int | None]] = field(default_factory=list)  # each with its row
    unsure: list[Node] = field(default_factory=list)  # links that may be meant as conditions
    remarks: list[Item] = field(default_factory=list)


def read_links(
    display: str,
    given: Sequence[str],
    background: Sequence[str],
    definitions: Sequence[str],
    elsewhere: Collection[Defined],
    constants: Callable[[], Mapping[str, Term]],
) -> list[Link]:
    """Each link takes those of the conditions that bear on its variables."""
    first, *others = sources([display, *given, *background, *definitions], from_tex=True)
    count = len(given) + len(background)
    comments, defined = others[:count], {x.name: x for x in map(definition, others[count:])}
    known = {*defined, *(found.name for found in defined_in(display) if found.explicit)}
    parsed = _parsed(first, known.union(*map(letters_of_condition, comments)))
    refusal = None
    try:
        links = _about_reals(
            parsed, comments[: len(given)], comments[len(given) :], defined, elsewhere
        )
    except FormulaError as error:
        refusal = error
        links = [Link(x.first.at, None if defines(x) else error) for x in parsed.links]
    texts = [*comments, *map(as_condition, others[count:])]
    trees = [*parsed.links, *(one.node for one, _ in parsed.conditions), *_trees(texts)]
    described = {x for text in texts for x in _described(text)}
    non_numbers = {*vectors_in(trees), *matrices_in(trees), *described}
    for place, (node, link) in enumerate(zip(parsed.links, links, strict=True)):
        scalar = link.claim if isinstance(link.claim, Claim) else None
        wrong = misread(scalar, non_numbers) if scalar else []
        if link.claim and (not scalar or scalar.uninterpreted or scalar.doubts or wrong):
            if wrong:
                reason = f"{wrong[0].value} stands as a number here, and is none elsewhere"
                link = replace(link, claim=node.first.unsupported(reason))
            link = _about_vectors(link, node, parsed, texts, len(given), elsewhere, constants)
            kept = as_numbers(scalar, link.typed[-1]) if scalar and link.typed else link.claim
            links[place] = replace(link, claim=kept or node.first.unsupported(_OF_VECTORS))
    if refusal and not any(link.typed for link in links):
        raise next((x.claim for x in links if isinstance(x.claim, FormulaError)), refusal)
    return links


def _trees(texts: Iterable[Source]) -> Iterator[Node]:
    for text in texts:
        with suppress(FormulaError):
            if rest := take_properties(text)[1]:
                yield from (one.node for one in stated([formula_items(rest)]))


def _letters_of(tree: Node) -> set[str]:
    return letters([x for part in nodes(tree) for x in part.items])


def _beside_unread(tree: Node) -> set[str]:
    """The letters on the sides of a relation such as ≻, which reals do not have."""
    return letters([x for part in nodes(tree) for side in part.sides for x in side])


def _inside_opaque(name: str) -> set[str]:
    """The X of a variable that stands for `E[X]`."""
    return set() if is_plain(name) else {*_WORD.findall(name)[1:]} - _TYING_NOTHING


def _described(text: Source) -> Iterator[str]:
    """The functions, maps, sets and the like that it declares in words."""
    for said in (x for x in take_properties(text)[0] if x.name not in NORMS and not x.topic):
        with suppress(FormulaError):
            subject = expression(formula_items(replace(text, text=said.subject)))
            yield from (x.name.full for x in subject.parts if x.kind == "symbol")


def _about_vectors(
    link: Link,
    node: Node,
    display: _Display,
    texts: Sequence[Source],
    own_count: int,
    elsewhere: Collection[Defined],
    constants: Callable[[], Mapping[str, Term]],
) -> Link:
    from .subjects import claims_of, readers
    from .vectors.conditions import Condition
    from .vectors.sketches import NoVectors

    beside = [one for one, row in display.conditions if row in (None, _row_of(node, display, row))]
    named = [_letters_of(n) | _beside_unread(n) for n in (node, *(one.node for one in beside))]
    named += [letters_of_condition(text) for text in texts[:own_count]]
    bearing = _sharing_letters(set().union(*named), texts)
    everything = [node.first.source, *texts]
    try:
        own = [Condition([one.node]) for one in beside]
        own += map(Condition, _shown_to_be_vectors(node, display))
        sketches_type, assembly_type = readers(subjects_of([node.first.source, *bearing]))
        read = sketches_type([node], own, bearing, [], elsewhere)
        nearby = (any(sign.search(x.text) for x in everything) for sign in (_DUAL, _NAMED_NORM))
        claims = claims_of(read, assembly_type, constants(), *nearby)
    except InputError as error:
        is_apt = not isinstance(error, NoVectors) and is_about_vectors(
            [node.first.source, *bearing]
        )
        is_placed = isinstance(error, FormulaError) and error.text in (
            x.text for x in (node.first.source, *texts)
        )
        if is_apt and isinstance(link.claim, FormulaError):
            return replace(link, claim=error if is_placed else node.first.unsupported(str(error)))  # type: ignore[arg-type]
        return link
    lacking = len(beside) < len(display.conditions)
    doubts = tuple(_doubts(node, display, bool(display.unsure), lacking, [x.text for x in texts]))
    remarks = tuple(remark.written() for remark in display.remarks)
    typed = tuple(replace(x, doubts=(*x.doubts, *doubts), remarks=remarks) for x in claims)
    arbitrary = frozenset(
        x for x, said in read.context.sorts.declared.items() if "arbitrary" in said
    )
    return replace(link, typed=typed, arbitrary=arbitrary, strays=frozenset())


def _shown_to_be_vectors(link: Node, display: _Display) -> Iterator[list[Node]]:
    """A declaration of each of its symbols that only another link shows to be a vector."""
    others = vectors_in(display.links).keys() - vectors_in([link]).keys()
    for x in {x.name.full: x for x in nodes(link) if x.kind == "symbol"}.values():
        if x.name.full in others and not x.bracket:
            where = [replace(x.first, kind="adjective")]
            yield [Node("declaration", where, [Node("row", x.items, [x])], "vector")]


def _sharing_letters(named: set[str], texts: Sequence[Source]) -> list[Source]:
    """However indirectly. As a subscript, an index or the dimension ties no conditions together."""
    own = [_without_fonts(letters_of_condition(text)) for text in texts]
    ties = [
        some - (_TYING_NOTHING - _without_fonts(letters_of_condition(text, _outside_scripts)))
        for text, some in zip(texts, own, strict=True)
    ]
    reached, pairs = _without_fonts(named), list(zip(own, ties, strict=True))
    while more := [some for some, tie in pairs if tie & reached and not some <= reached]:
        reached.update(*more)
    taken = (tie <= reached or some <= _TYING_NOTHING for some, tie in pairs)
    return list(compress(texts, taken))


def _outside_scripts(items: Items) -> set[str]:
    parts = [x for at, x in enumerate(items) if not at or items[at - 1].kind not in ("_", "^")]
    own = {x.text for x in parts if x.kind == "letter"}
    return own.union(*(_outside_scripts(x.items) for x in parts))


def _without_fonts(names: set[str]) -> set[str]:
    """A bold p has the coordinates p_i."""
    return {FONT.sub("", name) for name in names}


def _about_reals(
    parsed: _Display,
    given: Sequence[Source],
    background: Sequence[Source],
    defined: Mapping[str, Definition],
    elsewhere: Collection[Defined],
) -> list[Link]:
    """What is declared in words is left out, which can only cost a proof."""
    parted = [take_properties(source) for source in (*given, *background)]
    stretches = [formula_items(rest) if rest else [] for _, rest in parted]
    marked, shared = (
        stated(filter(None, x)) for x in (stretches[: len(given)], stretches[len(given) :])
    )
    described = set[str]().union(*(letters_of_property(x) for some, _ in parted for x in some))
    texts = [source.text for source in (*given, *background)]
    printed = [condition for condition, _ in parsed.conditions]
    context = Context(Sorts(parsed.links, [*printed, *marked, *shared], defined, elsewhere))
    rows = [(c, row) for one, row in parsed.conditions for c in read_conditions([one], context)]
    own, outer = read_conditions(marked, context), list[Condition]()
    unread, unused = [], set[str]()  # the former stop only the links that they bear on
    for one in shared:
        try:
            outer += read_conditions([one], context)
        except FormulaError as error:
            unread.append((_letters_of(one.node), error))
            unused |= _beside_unread(one.node) - _TYING_NOTHING
    # What one link implies, such as that n is an integer, holds for the others too.
    goals = [_goal(link, context) for link in parsed.links]
    asides = [goal for x, (goal, _) in zip(parsed.links, goals, strict=True) if x in parsed.unsure]
    links = []
    for link, (goal, used) in zip(parsed.links, goals, strict=True):
        beside = [c for c, row in rows if row in (None, _row_of(link, parsed, row))]
        found = _link(link, goal, [*beside, *own], outer, context)
        if isinstance(found.claim, Claim):
            names = {x for v in found.claim.variables for x in (v.value, *_WORD.findall(v.value))}
            errors = (error for named, error in unread if named & names)
            unsure = any(goal not in found.claim.conditions for goal in asides)
            doubts = _doubts(link, parsed, unsure, len(beside) < len(rows), texts)
            in_words = [_IN_WORDS.format(x) for x in sorted(described & names)]
            left_out = (c.term for c in (*own, *outer) if c.term not in found.claim.given)
            inside = {x for c in left_out for v in c.variables for x in _inside_opaque(v.value)}
            in_words += map(_NOT_USED.format, sorted((unused | inside) & names))
            claim = replace(found.claim, doubts=(*found.claim.doubts, *doubts, *in_words))
            found = replace(found, claim=next(errors, claim), definitions=used)
        links.append(found)
    # A condition that bears on no link is listed like a remark.
    claims = [link.claim for link in links if isinstance(link.claim, Claim)]
    taken = {part for claim in claims for part in claim.given}
    idle = [
        to_text(c.term, condition=True)
        for c, _ in rows
        if c.term not in taken and not any(part.op == "apply" for part in subterms(c.term))
    ]
    remarks = (*(remark.written() for remark in parsed.remarks), *idle)
    return [
        replace(x, claim=replace(x.claim, remarks=remarks)) if isinstance(x.claim, Claim) else x
        for x in links
    ]


def _parsed(source: Source, known: set[str]) -> _Display:
    display = _Display()
    items, asides = take_asides(formula_items(source, display.remarks), known)
    claims, trailing = statement_parts(items)
    display.links = [link for claim in claims for link in links_of(claim)]
    display.conditions = [(one, None) for one in stated(trailing, in_statement=True)]
    for role, aside, row in asides:
        if role == "condition":
            display.conditions += [(one, row) for one in stated([aside], in_statement=True)]
        else:
            links = links_of(aside)
            display.links += links
            display.unsure += links * (role == "either")
    display.conditions += [(Stated(x, x.first), None) for x in display.links if defines(x)]
    return display


def _row_of(link: Node, display: _Display, row: int | None) -> int | None:
    """`row`, if the link stands in it or runs on into it."""
    last = max(item.row for node in nodes(link) for item in node.items)
    return row if row is not None and link.first.row <= row <= last else link.first.row


def _goal(link: Node, context: Context) -> tuple[Term | FormulaError, tuple[str, ...]]:
    context.steps, context.expanded = 0, {}
    try:
        goal = term_of(link, context)
        if size(goal, {}) > MAX_SIZE:
            raise link.first.error(
                f"a formula may have at most {MAX_SIZE:,} parts, once written out"
            )
    except FormulaError as error:
        return error, ()
    return goal, tuple(context.expanded)


def _link(
    link: Node,
    goal: Term | FormulaError,
    own: list[Condition],
    shared: list[Condition],
    context: Context,
) -> Link:
    relation = link.first
    if defines(link) or not isinstance(goal, Term):
        return Link(relation.at, goal if isinstance(goal, FormulaError) else None)
    try:
        assumed = quantify(goal, own + shared, context)
        bearing = _bearing_on(goal, [c.term for c in assumed])
        latest_first = [*own[::-1], *shared[::-1]]
        require_room([c for c in latest_first if c.term in bearing])
        problem = assembled(goal, bearing, context)
    except InputError as error:
        return Link(
            relation.at, error if isinstance(error, FormulaError) else relation.error(str(error))
        )
    places = {condition.place for condition in own}
    named = frozenset[Term]().union(*(c.term.variables for c in assumed if c.place in places))
    printed = tuple(c.term for c in assumed if c.place.source is relation.source)
    arbitrary = frozenset(x for x, said in context.sorts.declared.items() if "arbitrary" in said)
    return Link(relation.at, problem, named - goal.variables, (), printed, arbitrary)


def _doubts(
    link: Node, display: _Display, unsure: bool, lacks_a_condition: bool, known: list[str]
) -> Iterator[str]:
    fix = "put it in a `% omd: given` comment"
    if unsure:
        beside = "this is" if link in display.unsure else "a relation beside it is"
        yield f"{beside} read as a claim: if it is a condition, {fix}"
    if lacks_a_condition:
        yield f"another row has a condition: if it holds here too, {fix}"
    for remark in display.remarks:
        later = "intertext" in remark.written() and remark.row > link.first.row
        own = _row_of(link, display, remark.row) == remark.row
        if not later and may_be_a_condition(remark.written(), known, own):
            yield f"`{remark.written()}` is not read: if it has a condition, {fix}"


def _bearing_on(goal: Term, given: list[Term]) -> list[Term]:
    reached = set(goal.variables)
    while more := [g for g in given if g.variables & reached and not g.variables <= reached]:
        reached.update(*(condition.variables for condition in more))
    return [condition for condition in dict.fromkeys(given) if condition.variables <= reached]


def check_condition(text: str) -> None:
    """Raise what is wrong with a condition, whatever it is a condition for."""
    rest = take_properties(_in_a_paper(text))[1]
    try:
        _require_readable(*(one.node for one in stated([formula_items(rest)] if rest else [])))
    except Unsupported:
        if not (rest and (is_about_vectors([rest]) or _FOR_ALL_POINTS.search(rest.text))):
            raise


def defined_name(text: str) -> str:
    """What a definition defines. Raises what is wrong with it, wherever it is used."""
    found = definition(source := _in_a_paper(text))
    try:
        _require_readable(found.body)
    except Unsupported:
        if not is_about_vectors([source]):
            raise
    return found.name


def _require_readable(*trees: Node) -> None:
    """What follows a symbol may be its argument, which is not read."""
    for tree in trees:
        if tree.error:
            raise tree.error
        if tree.kind not in ("norm", "inner", "operator"):
            arguments = [part.bracket for part in tree.parts]
            _require_readable(*(part for part in tree.parts if part not in arguments))


def letters_in(text: str) -> set[str]:
    return letters_of_condition(_in_a_paper(text))


def _in_a_paper(text: str) -> Source:
    return sources(["", text], from_tex=True)[1]
