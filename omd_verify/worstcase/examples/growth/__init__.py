"""Counterexamples to orders of growth. Other claims with products take the usual small examples."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ....derive.search.growth import links_of, scene_of
from ....derive.search.growth.proposals import LATEST_BLIND
from ....derive.search.growth.scene import is_named
from ....derive.search.growth.statements import Order, hides_a_constant, order_of
from ....derive.search.sums import is_about_numbers
from ....facts import modules_of
from ....kernel.binders import rebuild
from ....kernel.claim import Claim
from ....kernel.errors import Rejected
from ....kernel.terms import FALSE, ONE, Term, make, num
from ....prover.work import deadline_after
from .. import Example
from .. import counterexample as small_example
from ..analysis import counterexample as at_numbers
from .disproof import Disproof
from .paths import paths

_SECONDS = 2, 2, 6


def counterexample(claim: Claim, effort: int) -> Example | None:
    has_series = any(is_named(x, "Summable") for x in claim.conditions)
    if not (hides_a_constant(claim.goal) or (has_series and claim.goal is FALSE)):
        is_explicit = modules_of(claim.goal, *claim.given) <= {"series", "analysis"}
        return (at_numbers if is_explicit else small_example)(claim, effort)
    scene = scene_of(
        Claim(claim.goal, (), declared=claim.declared), deadline_after(_SECONDS[effort])
    )
    for link in links_of(claim.goal):
        order = (
            Order(ONE, False, None, None, [], [], [], [])
            if link is FALSE
            else order_of(scene.fork(), link)
        )
        for path in paths(claim, order, effort):
            with suppress(Rejected):
                if found := Disproof(scene, claim, link, order, path).run(effort):
                    return found
    return None


def domains(claim: Claim) -> Iterator[Claim]:
    """An example against one of these shows that the conditions can be met near the limit."""
    if not hides_a_constant(claim.goal):
        yield claim.domain
        return
    link = links_of(claim.goal)[0]
    order = order_of(scene_of(claim, 0), link)
    growing = [x for x, size in order.sizes.items() if size is x]
    ties = [x for x in order.given if not x.variables.isdisjoint(order.sizes)]
    rules = [] if is_about_numbers(claim.formula) else [x for x in ties if _is_a_rule(x, growing)]
    is_open = all(x in rules or _is_lower_bound(x, growing) for x in ties)
    if is_open and len(growing) == len(order.sizes):
        declared = (*claim.declared, *((x, None) for x in order.varying))
        late = [make("ge", x, num(LATEST_BLIND)) for x in growing if rules]
        yield replace(claim.assuming(*order.given, *late).domain, declared=declared)
    yield replace(claim, goal=_never(link))


def _is_a_rule(condition: Term, growing: list[Term]) -> bool:
    """An update whose step is tuned to the horizon, or what holds in each round up to it."""
    body = condition.args[0].args[0] if condition.op == "forall" else FALSE
    body = body.args[1] if body.op == "implies" else body
    is_update = body.op == "eq" and body.args[0].variables.isdisjoint(growing)
    return condition.op == "forall" and (is_update or body.variables.isdisjoint(growing))


def _is_lower_bound(condition: Term, growing: list[Term]) -> bool:
    if condition.op not in ("le", "lt", "ge", "gt"):
        return condition.op == "integer" and condition.args[0] in growing
    low, high = condition.args[:: 1 if condition.op in ("le", "lt") else -1]
    return high in growing and low.variables.isdisjoint(growing)


def _never(link: Term) -> Term:
    """With `false` for its comparisons."""
    is_outer = link.op in ("forall", "exists", "lambda", "implies") or hides_a_constant(link)
    if not is_outer:
        return FALSE
    return rebuild(link, [*link.args[:-1], _never(link.args[-1])])
