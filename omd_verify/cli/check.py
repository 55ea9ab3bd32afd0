"""`omd-verify check`"""

import json
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from ..errors import InputError
from ..prover.check import check
from ..prover.result import Result
from . import status
from .formula import FormulaCommand, certificate_option, given_option, save, timeout_option


@click.command(cls=FormulaCommand)
@click.argument("statement")
@given_option
@timeout_option
@certificate_option
@click.option("--explain", is_flag=True, help="Give the proof in a few lines.")
@click.option("--plot", type=Path, metavar="FILE", help="Draw the claim: .svg, .png or .pdf.")
@click.option("--no-advice", is_flag=True, help="Seek no range or constant that would work.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_context
def command(
    ctx: click.Context,
    statement: str,
    given: tuple[str, ...],
    timeout: float,
    certificate: Path | None,
    explain: bool,
    plot: Path | None,
    no_advice: bool,
    as_json: bool,
) -> None:
    """Prove or refute an inequality, in plain notation or LaTeX.

    \b
    Example:
      omd-verify check "log(1+x) >= x - x^2" --given "x >= -1/2"
    """
    started = time.monotonic()
    result = check(statement, given, timeout)
    # The two searches for advice share what is left of the time.
    spare = min(result.advice_timeout, (timeout - (time.monotonic() - started)) / 2)
    advise = not no_advice and spare > 0
    result = replace(result, advice_timeout=spare)
    if as_json:
        click.echo(json.dumps(_data(result, explain, advise), indent=2, ensure_ascii=False))
    else:
        for line in _lines(result, explain, advise):
            click.echo(line)
    save(result.certificate, certificate)
    if plot:
        _draw(result, plot)
    ctx.exit(status.of_verdict(result.verdict))


def _data(result: Result, explain: bool, advise: bool) -> dict[str, object]:
    data = result.to_json()
    if explain:
        data["explanation"] = result.explanation
    if advise:
        data["narrowed"] = result.narrowed and str(result.narrowed)
        data["repair"] = result.repair and str(result.repair)
    return data


def _lines(result: Result, explain: bool, advise: bool) -> Iterator[str]:
    yield f"read as: {result.read_as}"
    yield from (f"  {name}: {domain}" for name, domain in result.domains.items())
    for warning in result.warnings:
        click.echo(f"warning: {warning}", err=True)
    yield result.summary
    if result.left:
        yield f"left to prove: {result.left}"
        yield f"more time {'could' if result.more_time_could_help else 'would not'} help"
    if explain:
        yield from (f"  {line}" for line in result.explanation)
    if advise and result.narrowed:
        yield str(result.narrowed)
    if advise and result.repair:
        yield str(result.repair)


def _draw(result: Result, path: Path) -> None:
    from ..audit.picture import picture
    from ..report import plot

    drawing = picture(result.problem, result.witness)
    if drawing is None:
        raise InputError(
            "nothing to plot: that needs a variable, no series or sequence, and moderate values"
        )
    plot.save(drawing, path)
