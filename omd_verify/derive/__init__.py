"""State a lemma about vectors, functions or trees, and derive it. See docs/derivations.md."""

from .known import StepFailed, definition, fact, unfold
from .lemma import Lemma, Quoted, lemma
from .methods import algebra, termwise
from .proof import Proof

__all__ = [
    "Lemma",
    "Proof",
    "Quoted",
    "StepFailed",
    "algebra",
    "definition",
    "fact",
    "lemma",
    "termwise",
    "unfold",
]
