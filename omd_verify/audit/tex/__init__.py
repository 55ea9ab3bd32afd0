"""A paper's claims, read from the `% omd:` comments in its LaTeX."""

from .claims import read_tex
from .roots import is_root

__all__ = ["is_root", "read_tex"]
