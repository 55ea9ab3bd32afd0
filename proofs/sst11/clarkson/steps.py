"""Clarkson's inequality in one coordinate."""

from .. import paper

paper["clarkson"].part(
    "two-point",
    "abs((a+b)/2)^r + abs((a-b)/2)^r <= (abs(a)^r + abs(b)^r)/2",
    given="r >= 2",
    summary="Clarkson's inequality for two reals, for every r ≥ 2",
)
