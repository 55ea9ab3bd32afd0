"""Membership of intervals and of the usual sets, as inequalities."""

from itertools import pairwise

from ...kernel.numeric.indices import literal
from ...kernel.terms import ONE, ZERO, Term, conjunction, make
from ..names import stem
from .atoms import expression
from .context import Context, Scope, is_whole_in_form
from .items import Item, Items, inside, is_name, split
from .spelling import spell

# What a mark on R or Z adds. Authors differ on R_+ and R^+; this is the commoner use of each.
_MARKS = {"_+": "ge", "^+": "gt", "_++": "gt", "^*": "ne", "_-": "le", "^-": "lt"}
_MARKS |= {"_+^*": "gt", "^*_+": "gt", "_0^+": "ge", "^+_0": "ge"}
_EXPECTED = "expected an interval, \\mathbb{R}, \\mathbb{N}, \\mathbb{Z} or \\{1, \\dots, n\\}"


def membership(members: list[Items], where: Items, context: Context, scope: Scope) -> list[Term]:
    """That each of `members` lies in the set `where`."""
    if len(members) == 1 and len(members[0]) == 1 and members[0][0].is_group("("):
        listed = _entries(members[0][0])
        if len(listed) > 1 and spell(where[-2:]) == f"^{len(listed)}":
            members, where = list(listed), where[:-2]
    (where, *holes), marks = split(where, lambda item: item.text == "∖")
    if not where:
        raise marks[0].error(_EXPECTED)
    if spell(where) == "N_bb∪{0}":
        where = where[:1]
    if _is_abstract(where):
        return _abstract(members, where, context)
    terms = []
    for member in members:
        value = _value(member, context, scope)
        terms += _within(value, where, context, scope)
        for hole, mark in zip(holes, marks, strict=True):
            if len(hole) != 1 or not hole[0].is_group("⦃"):
                raise mark.error("only a list of points, such as \\{0\\}, can be left out")
            terms += [make("ne", value, expression(p, context, scope)) for p in _entries(hole[0])]
    return terms


def _value(member: Items, context: Context, scope: Scope) -> Term:
    value = expression(member, context, scope)
    if value.op in ("e", "pi"):
        raise member[0].error(f"`{value.op}` is the constant: give this variable another name")
    return value


def _entries(group: Item) -> list[list[Item]]:
    parts, _ = split(group.items, lambda item: item.kind == ",")
    if not all(parts):
        raise group.error("something is missing in these brackets")
    return parts


def _is_abstract(where: Items) -> bool:
    """Whether this is a set of vectors, or one that only has a name."""
    if where[0].kind in ("letter", "word"):
        return not (where[0].text in "RNZ" and not where[0].source.tex)
    powers = [inside(b) for a, b in pairwise(where) if a.kind == "^"]
    return any(power and power[0].kind in ("letter", "number") for power in powers)


def _abstract(members: list[Items], where: Items, context: Context) -> list[Term]:
    """Such a condition is of no use, and harmless while its variables are not used as numbers."""
    for member in members:
        used = spell(member) in context.numbers or member[0].text in context.sequences
        if context.settled() and (used or not is_name(member)):
            raise where[0].error(_EXPECTED)
    return []


def _within(value: Term, where: Items, context: Context, scope: Scope) -> list[Term]:
    head = where[0]
    if head.kind in ("set", "letter"):
        return _in_number_set(value, where, context, scope)
    if len(where) > 1 or not head.is_group("([⦃"):
        raise where[-1 if head.kind != "group" else 1 % len(where)].error(_EXPECTED)
    entries = _entries(head)
    if head.text == "⦃":
        return _listed(value, entries, head, context, scope)
    if len(entries) == 1 and head.text + head.close == "[]":
        return _integers_between(value, ONE, expression(entries[0], context, scope))
    if len(entries) != 2:
        raise head.error(_EXPECTED)
    context.reals.add(value)
    low, high = entries
    links = []
    if spell(low) != "-∞":
        links.append(
            make("le" if head.text == "[" else "lt", expression(low, context, scope), value)
        )
    if spell(high) not in ("∞", "+∞"):
        links.append(
            make("le" if head.close == "]" else "lt", value, expression(high, context, scope))
        )
    return [conjunction(*links)] if links else []


def _in_number_set(value: Term, where: Items, context: Context, scope: Scope) -> list[Term]:
    name, scripts = where[0].text, where[1:]
    if len(scripts) % 2 or any(mark.kind not in ("_", "^") for mark in scripts[::2]):
        raise scripts[0].error(_EXPECTED)
    script = inside(scripts[1]) if len(scripts) == 2 else []
    terms = [] if name == "R" else [make("integer", value)]
    if name == "R":
        context.reals.add(value)
    if name == "N" and spell(script) in ("+", "*", ">0"):
        return [*terms, make("ge", value, ONE)]
    if name == "N" and (not scripts or spell(script) == "0"):
        return [*terms, make("ge", value, ZERO)]
    if len(script) > 1 and script[0].text in ("le", "lt", "ge", "gt"):
        limit = expression(script[1:], context, scope)
        settles_sign = script[0].text in ("ge", "gt") and limit.op == "num"
        natural = [make("ge", value, ZERO)] if name == "N" and not settles_sign else []
        return [*terms, *natural, make(script[0].text, value, limit)]
    op = _MARKS.get(spell(scripts).replace("{", "").replace("}", ""))
    if scripts and (op is None or name == "N"):
        raise scripts[0].error("cannot read this set: state its bounds as an inequality")
    return [*terms, make(op, value, ZERO)] if op else terms


def enumerated(
    members: list[Items], entries: list[Items], where: Item, context: Context, scope: Scope
) -> list[Term]:
    """`t = 1, ..., n`."""
    values = [_value(member, context, scope) for member in members]
    return [term for value in values for term in _listed(value, entries, where, context, scope)]


def _listed(
    value: Term,
    entries: list[list[Item]] | list[Items],
    where: Item,
    context: Context,
    scope: Scope,
) -> list[Term]:
    spelled = [spell(entry) for entry in entries]
    if sorted(spelled) in (["±1"], ["-1", "1"], ["+1", "-1"]):
        return [*_integers_between(value, -ONE, ONE), make("ne", value, ZERO)]
    dots = spelled.index("...") if "..." in spelled else len(entries)
    start, end = spelled[:dots], entries[dots + 1 :]
    whole = all(text.removeprefix("-").isdigit() and len(text) < 10 for text in start)
    counts = whole and all(int(b) == int(a) + 1 for a, b in pairwise(start))
    if not start or len(end) > 1 or not (counts or len(start) == 1 < len(entries)):
        raise where.unsupported("a listed set must be consecutive integers, or \\{-1, 1\\}")
    low = expression(entries[0], context, scope)
    high = expression(entries[-1], context, scope) if end or dots == len(entries) else None
    if not _rises_by_ones(low, high):
        raise where.unsupported("a listed set must be consecutive integers, in rising order")
    if high is None:
        return [make("integer", value), make("ge", value, low)]
    return _integers_between(value, low, high)


def _rises_by_ones(low: Term, high: Term | None) -> bool:
    """`-n, ..., 0` does; `n, ..., 1`, `-1, ..., -n` and `x_1, ..., x_n` do not."""
    if high is None or not is_whole_in_form(low):
        return is_whole_in_form(low)
    first, last = literal(low), literal(high)
    if first is not None:
        return high.op != "neg" if last is None else first <= last
    if low.op == "neg":
        return True
    one_family = low.op == high.op == "var" and stem(low.value) == stem(high.value)
    labelled = one_family and "_" in low.value and "_" in high.value
    return bool(high.variables) and not labelled


def _integers_between(value: Term, low: Term, high: Term) -> list[Term]:
    return [make("integer", value), make("and", make("le", low, value), make("le", value, high))]
