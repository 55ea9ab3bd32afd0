"""Theorem 4, which the paper quotes: the value and the sequential Rademacher complexity."""

from omd_verify.derive import Quoted

from ..regret_attacks import against_rademacher
from . import paper

paper["theorem-4"].states(
    Quoted("value-and-rademacher"),
    reading="Each side is compared by its upper bounds c. W and X are the unit balls of norms.",
    attack=against_rademacher,
)
