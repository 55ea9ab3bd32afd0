"""The dependency graph and the sign tree, as SVG."""

from collections.abc import Sequence

from ..audit.exhibits import SignTree
from ..audit.model import Audit
from ..audit.paper import FALSE_VERDICTS, TRUE_VERDICTS, Result
from . import svg

_WIDTH, _GUTTER, _NODE, _LINE = 660, 64, 172, 21
_RED = "#a82a1a"
_DEEPEST = 6


def _chip(
    x: float, y: float, width: float, label: str, verdict: str | None, **style: str | float
) -> str:
    false, true = verdict in FALSE_VERDICTS, verdict in TRUE_VERDICTS
    fill = svg.FAILS if false else svg.HOLDS if true else svg.OPEN if verdict else "white"
    box = svg.tag("rect", x=x, y=y, width=width, height=17, rx=3, fill=fill, **style)
    return box + svg.text(x + width / 2, y + 12.5, f"× {label}" if false else label)


def dependency_graph(audit: Audit, results: Sequence[Result]) -> str | None:
    """A row for each result, below those that it uses. Arrows on the left, steps on the right."""
    uses = {result: [r for r in audit.results_used(result) if r in results] for result in results}
    used = {other for others in uses.values() for other in others}
    rows: dict[Result, float] = {}
    visited: set[Result] = set()
    parts, bottom, right = [], 8.0, _GUTTER + _NODE + 4.0

    def place(result: Result) -> None:
        nonlocal bottom, right
        if result in visited:
            return
        visited.add(result)
        for other in uses[result]:
            place(other)
        rows[result] = top = bottom
        edge = (
            {"stroke": _RED, "stroke_dasharray": "4 2"}
            if audit.is_broken(result)
            else {"stroke": svg.GREY}
        )
        parts.append(_chip(_GUTTER, top, _NODE, result.title, audit.verdict(result.id), **edge))
        left = start = _GUTTER + _NODE + 14.0
        for step in audit.steps(result):
            name = step.id.removeprefix(f"{result.id}/")
            width = svg.text_width(name) + 18
            if left > start and left + width > _WIDTH:
                left, top = start, top + _LINE
            parts.append(_chip(left, top, width, name, audit.verdict(step.id)))
            left += width + 4
            right = max(right, left)
        bottom = top + _LINE + 6

    for result in results:
        if uses[result] or result in used or audit.steps(result):
            place(result)
    for result in rows:
        for other in uses[result]:
            colour = _RED if audit.verdict(other.id) == "refuted" else svg.GREY
            parts.append(_arrow(rows[other] + 12, rows[result] + 6, colour))
    return svg.document(right, bottom, parts) if rows else None


def _arrow(start: float, end: float, colour: str) -> str:
    bend = _GUTTER - min(78.0, 4.2 * abs(end - start) ** 0.5)
    curve = f"M{_GUTTER} {start}C{bend:.0f} {start} {bend:.0f} {end} {_GUTTER - 4} {end}"
    line = svg.tag("path", d=curve, fill="none", stroke=colour)
    return line + svg.tag("path", d=f"M{_GUTTER} {end}l-6 -3v6z", fill=colour)


def sign_tree(tree: SignTree) -> str:
    """The root on the left. Of a node's two children, the upper one follows the sign −1."""
    levels = tree.levels[:_DEEPEST]
    height = max(map(len, levels), default=1) * 24 + 8
    parts, left = [], 6.0
    for depth, labels in enumerate(levels):
        width = max(map(svg.text_width, labels)) + 14
        for index, label in enumerate(labels):
            y = height * (index + 0.5) / len(labels)
            parts.append(_chip(left, y - 8.5, width, label, None, stroke=svg.GREY))
            if depth:
                parent = height * (index // 2 + 0.5) / len(levels[depth - 1])
                edge = f"M{left - 30:.1f} {parent:.1f}L{left:.1f} {y:.1f}"
                parts.append(svg.tag("path", d=edge, stroke=svg.GREY))
            if depth > 1:
                parts.append(svg.text(left - 9, y + (11 if index % 2 else -3), "−+"[index % 2]))
        left += width + 30
    return svg.document(left - 24, height, parts)
