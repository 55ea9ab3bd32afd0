"""The little SVG that the pictures need."""

import re
from collections.abc import Iterable
from html import escape

INK, GREY, HOLDS, FAILS, OPEN = "#1c1c1c", "#777777", "#d5ead9", "#f3c4bd", "#fbeec1"
_SIZE = 12
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, content: str = "", /, **attributes: str | float) -> str:
    shown = {
        key.replace("_", "-"): f"{round(value, 2):g}" if isinstance(value, float) else str(value)
        for key, value in attributes.items()
    }
    opening = " ".join([name, *(f'{key}="{escape(value)}"' for key, value in shown.items())])
    return f"<{opening}>{content}</{name}>" if content else f"<{opening}/>"


def text(x: float, y: float, label: str, anchor: str = "middle", **attributes: str | float) -> str:
    content = escape(_NOT_XML.sub(" ", label))
    return tag("text", content, x=x, y=y, text_anchor=anchor, **attributes)


def text_width(label: str) -> float:
    """An estimate, since the reader's fonts are not known."""
    return len(label) * _SIZE * 0.47


def document(width: float, height: float, parts: Iterable[str]) -> str:
    background = tag("rect", width="100%", height="100%", fill="white")
    return tag(
        "svg",
        "\n".join(["", background, *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        font_family="Libertinus Serif, Times New Roman, serif",
        font_size=_SIZE,
        fill=INK,
    )
