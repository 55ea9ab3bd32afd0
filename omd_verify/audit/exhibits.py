"""What a paper may compute beside its verdicts: tight instances, tables and pictures.

All text here is plain text. None of it gives a verdict.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from ..kernel.certificate import Certificate


@dataclass(frozen=True)
class Instance:
    """The tightest instance that an attack found. `ratio` is left side over right side.

    It is shown as certified only if it has a certificate that the kernel accepts.
    """

    text: str
    ratio: Fraction | float | None = None
    certificate: Certificate | None = None


@dataclass(frozen=True)
class Table:
    """A float in a cell is marked as uncertified. Give a certified bound as text."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | int | float]]
    certificates: Sequence[Certificate] = ()


@dataclass(frozen=True)
class Series:
    """With `claim`, the legend adds that claim's verdict to the label."""

    label: str
    points: Sequence[tuple[float, float]]
    style: Literal["line", "dashed", "dots"] = "line"
    claim: str = ""


@dataclass(frozen=True)
class Region:
    """Shaded rectangles, each as (left, right, bottom, top)."""

    label: str
    boxes: Sequence[tuple[float, float, float, float]]
    holds: bool


@dataclass(frozen=True)
class Plot:
    x_label: str
    y_label: str
    series: Sequence[Series] = ()
    regions: Sequence[Region] = ()
    log_x: bool = False
    log_y: bool = False
    certificates: Sequence[Certificate] = ()


@dataclass(frozen=True)
class SignTree:
    """Node labels by level: [x0], [x1], then 2^(i-1) at level i, the sign -1 first."""

    levels: Sequence[Sequence[str]]
    certificates: Sequence[Certificate] = ()


Display: TypeAlias = Table | Plot | SignTree


def display_from(kind: str, fields: dict[str, Any]) -> Display:
    """The inverse of `dataclasses.asdict`."""
    if kind != "Plot":
        return Table(**fields) if kind == "Table" else SignTree(**fields)
    parts: dict[str, Any] = {
        "series": [Series(**series) for series in fields["series"]],
        "regions": [Region(**region) for region in fields["regions"]],
    }
    return Plot(**(fields | parts))
