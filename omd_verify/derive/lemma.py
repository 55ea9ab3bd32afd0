"""A statement, apart from its proof, and the certificate that joins it to the lemmas it uses."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..facts import theory
from ..kernel.certificate import Certificate, seal
from ..kernel.codec import encode
from ..kernel.logic import rules
from ..kernel.logic.normal import normal
from ..kernel.logic.rules import Theorem
from ..kernel.terms import Term, make
from ..notation.logic import read_logic
from .known import Assumed, StepFailed, fact
from .proof import Proof
from .section import steps_of, write_section

Script = Callable[[Proof], None]
_stands_for: dict[Theorem, Lemma] = {}


class Lemma(Assumed):
    """For all `variables`, the hypotheses `given` imply `show`. `where` holds abbreviations.

    Citing a lemma does not run its proof. A certificate needs the proofs of all that it cites.
    """

    def __init__(
        self,
        variables: str = "",
        given: Sequence[str] = (),
        *,
        show: str,
        where: Mapping[str, str] | None = None,
        name: str = "",
    ) -> None:
        self.name, self.where, self.verdict = name, dict(where or {}), "derived"
        self._script: Script | None = None
        hypotheses = [given] if isinstance(given, str) else given
        self._text = "".join(
            [
                f"forall {variables}: " if variables else "",
                *(f"let {label} = ({value}): " for label, value in self.where.items()),
                *(f"({hypothesis}) implies " for hypothesis in hypotheses),
                f"({show})",
            ]
        )

    def proof(self, script: Script) -> Lemma:
        """Decorate the function that derives the statement."""
        self._script, self.name = script, self.name or script.__name__
        return self

    def disproof(self, script: Script) -> Lemma:
        """Decorate a function that derives `false`, with the statement as its one hypothesis."""
        self.verdict = "refuted"
        return self.proof(script)

    @property
    def outline(self) -> str:
        """The idea of the proof, in the words of its script's docstring."""
        return " ".join((self._script.__doc__ or "").split()) if self._script else ""

    def altered(self, old: str, new: str) -> Lemma:
        """The same script for a changed statement. A false one must fail: a check on both."""
        if old not in self._text:
            raise InputError(f"`{old}` is not in the statement of `{self.name}`")
        twin = Lemma(show=self._text.replace(old, new), name=self.name)
        twin.where, twin.verdict, twin._script = self.where, self.verdict, self._script
        return twin

    @cached_property
    def statement(self) -> Term:
        return read_logic(self._text, theory().constants)

    @cached_property
    def theorem(self) -> Theorem:
        refuted = self.verdict == "refuted"
        theorem = rules.assume(make("not", self.statement) if refuted else self.statement)
        _stands_for[theorem] = self
        return theorem

    @cached_property
    def derivation(self) -> Theorem:
        """Run the proof. The lemmas that it cites are its hypotheses."""
        if self._script is None:
            raise StepFailed(f"`{self.name}` has no proof")
        proof = Proof()
        with proof.claim(self.theorem.conclusion) as block:
            if self.verdict == "refuted":
                proof.given.append(proof.contradiction())
            else:
                proof.let(**self.where)
            self._script(proof)
        return block.theorem

    @cached_property
    def uses(self) -> list[Lemma]:
        cited = (_stands_for.get(step) for step in steps_of(self.derivation))
        left = self.derivation.hypotheses
        return [lemma for lemma in cited if lemma and normal(lemma.theorem.conclusion) in left]

    @cached_property
    def _section(self) -> dict[str, Any]:
        return write_section(self.derivation)

    def _collect(self, order: dict[Lemma, None], path: tuple[Lemma, ...]) -> None:
        if self in path:
            raise StepFailed(f"the proof of `{self.name}` is circular")
        if self not in order:
            for lemma in self.uses:
                lemma._collect(order, (*path, self))
            order[self] = None

    def certificate(self) -> Certificate | None:
        if self._script is None:
            return None
        order: dict[Lemma, None] = {}
        self._collect(order, ())
        sections = [lemma._section for lemma in order]
        return seal("derivation", encode(self.statement), self.verdict, sections)


def lemma(
    variables: str = "",
    given: Sequence[str] = (),
    *,
    show: str,
    where: Mapping[str, str] | None = None,
) -> Callable[[Script], Lemma]:
    """State a lemma above the function that proves it."""
    return Lemma(variables, given, show=show, where=where).proof


class Quoted(Lemma):
    """A claim that is itself one of the facts."""

    def __init__(self, name: str) -> None:
        super().__init__(show="true", name=name)
        self.verdict = "cited"
        self.proof(lambda _: None)

    @cached_property
    def statement(self) -> Term:
        return self.derivation.conclusion

    @cached_property
    def derivation(self) -> Theorem:
        return fact(self.name).theorem
