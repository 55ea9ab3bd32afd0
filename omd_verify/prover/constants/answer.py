"""What `best_constant` returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from flint import fmpq

from ...kernel.certificate import Certificate, Judgement, check
from ...kernel.constant import BestConstant
from ...kernel.numeric.point import Point, value_at
from ...kernel.terms import Term, make
from ...notation import to_latex, to_text
from .. import display
from ..deadline import deadline_after, within
from ..refuter.numbers import to_digits
from ..refuter.space import Space
from ..sampling import rational


@dataclass(frozen=True, repr=False)
class Constant:
    """The certified facts are those of `statement`. A bound that was not certified is None."""

    statement: BestConstant
    certificate: Certificate | None = None
    point: Point | None = None  # where the claim fails with worse values
    digits: int = 8
    estimate: float | None = field(default=None, compare=False)  # numerical, and not certified
    suggested: Term | None = None  # a closed form that fits the digits but was not confirmed

    @classmethod
    def from_certificate(
        cls, certificate: Certificate, judgement: Judgement | None = None, digits: int = 8
    ) -> Constant:
        """The kernel is asked, unless it already was."""
        found = judgement or check(certificate)
        return cls(found.statement, certificate, found.details.get("point"), digits)

    @property
    def name(self) -> str:
        return self.statement.constant.value

    @property
    def direction(self) -> str:
        return self.statement.direction

    @property
    def read_as(self) -> str:
        return to_text(self.statement.problem)

    @property
    def no_finite_constant(self) -> bool:
        return self.statement.extent == "all"

    @cached_property
    def _proved_side(self) -> fmpq | None:
        if not self.statement.holds:
            return None
        up = self.direction == "min"
        bits = 64 + 4 * self.digits
        value = value_at(self.statement.holds[0], {}, bits)
        end = value if isinstance(value, fmpq) else rational(value.hi if up else value.lo)
        return end if end is None or end.q == 1 else to_digits(end, self.digits + 4, up)

    @cached_property
    def _failing_side(self) -> fmpq | None:
        best, up = self.statement, self.direction == "min"
        if best.fails is not None and best.extent == "alone":
            return None
        if best.fails is None:
            span = Space([best.constant], best.own_conditions(), {}).span(0, ())
            end = span.lo if up else span.hi
            return end if best.holds and end == self._proved_side else None
        if make("integer", best.constant) in best.own_conditions():
            return fmpq(best.fails.floor() + 1 if up else best.fails.ceil() - 1)
        return best.fails

    def _bounds(self) -> tuple[fmpq | None, fmpq | None]:
        sides = self._failing_side, self._proved_side
        return sides if self.direction == "min" else sides[::-1]

    @property
    def lower(self) -> Fraction | None:
        return None if (x := self._bounds()[0]) is None else display.fraction(x)

    @property
    def upper(self) -> Fraction | None:
        return None if (x := self._bounds()[1]) is None else display.fraction(x)

    @property
    def is_sharp(self) -> bool:
        """Are both bounds certified, to about the digits asked for?"""
        low, high = self._bounds()
        if low is None or high is None:
            return False
        return (high - low) * 10**self.digits <= (max(abs(low), abs(high)) if low * high else 1)

    @property
    def safe(self) -> str | None:
        """A decimal with which the claim is proved."""
        last = self.statement.holds[-1] if self.statement.holds else None
        return display.decimal(last.value) if last and display.is_decimal(last) else None

    @property
    def closed_form(self) -> str | None:
        """A short exact value with which the claim is proved, and which lies in the enclosure."""
        first = self.statement.holds[0] if self.is_sharp else None
        if first is None:
            return None
        digits = display.decimal(first.value).strip("-0.") if display.is_decimal(first) else ""
        return display.number_text(first) if len(digits) <= max(self.digits - 2, 4) else None

    @property
    def verdict(self) -> str:
        return "refuted" if self.no_finite_constant else "proved" if self.is_sharp else "undecided"

    @property
    def witness(self) -> dict[str, Any] | None:
        return None if self.point is None else display.python_values(self.point)

    @cached_property
    def second_opinion(self) -> str | None:
        """The threshold at the witness, found afresh with mpmath."""
        from .opinion import threshold_at

        if self.point is None or self.statement.fails is None or not self.is_sharp:
            return None
        work = partial(
            threshold_at, self.statement, self.statement.fails, self.point, self.digits + 4
        )
        return within(deadline_after(1), work)

    def lines(self) -> list[str]:
        best, name = self.statement, self.name
        place = f" at {display.point_text(self.point)}" if self.point else ""
        own = ", ".join(to_text(c) for c in best.own_conditions() if c.op != "integer")
        among = f" (among {own})" if own else ""
        if self.no_finite_constant:
            return [f"no finite constant{among}: for every {name} the claim fails{place}"]
        word, worse = ("least", "<=") if self.direction == "min" else ("greatest", ">=")
        low, high = (None if x is None else _text(x) for x in self._bounds())
        enclosure = f"[{low or 'not certified'}, {high or 'not certified'}]"
        lines = [
            f"the {word} {name}{among} "
            + (f"is {low}" if low and low == high else f"is in {enclosure}")
        ]
        if self.closed_form and low != high:
            lines.append(f"closed form: {self.closed_form}, with which the claim is proved")
        elif self.suggested:
            lines.append(
                f"the digits suggest {display.number_text(self.suggested)} (not confirmed)"
            )
        if self.safe:
            lines.append(f"safe to cite: {name} = {self.safe}")
        if best.fails is not None:
            values = f"every {name} {worse}" if best.extent == "worse" else f"{name} ="
            lines.append(f"fails for {values} {_text(best.fails)}{place}")
            if best.extent == "alone":
                lines.append(f"it is not known whether some far worse {name} also works")
        if not self.is_sharp and self.estimate is not None:
            lines.append(f"numerical estimate, not certified: {self.estimate:.10g}")
        return lines

    def to_json(self) -> dict[str, Any]:
        low, high = (None if x is None else _text(x) for x in self._bounds())
        return {
            "read_as": self.read_as,
            "constant": self.name,
            "direction": self.direction,
            "lower": low,
            "upper": high,
            "safe": self.safe,
            "closed_form": self.closed_form,
            "no_finite_constant": self.no_finite_constant,
            "witness": None if self.point is None else display.json_values(self.point),
            "summary": self.lines(),
        }

    def __repr__(self) -> str:
        return f"<{self.read_as}: {'; '.join(self.lines()[:2])}>"

    def _repr_latex_(self) -> str:
        low, high = (r"?" if x is None else _text(x) for x in self._bounds())
        name = to_latex(self.statement.constant)
        found = rf"{name}_{{\{self.direction}}} \in [{low},\ {high}]"
        found = (
            r"\text{no finite constant}"
            if self.no_finite_constant
            else found.replace(name, f"{{{name}}}", 1)
        )
        return rf"$\displaystyle {to_latex(self.statement.problem)} \qquad {found}$"


def _text(x: fmpq) -> str:
    return display.decimal(x) if (x * 10 ** x.q.bit_length()).q == 1 else str(x)
