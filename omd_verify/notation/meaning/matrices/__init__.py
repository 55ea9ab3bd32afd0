"""The reader of claims about matrices. Each class extends a stage of the vector reader."""

from .building import Builder
from .problem import Assembly, Sketches
from .shapes import Shapes
from .sketch import Sketcher

__all__ = ["Assembly", "Builder", "Shapes", "Sketcher", "Sketches"]
