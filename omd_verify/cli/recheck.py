"""omd-verify recheck"""

import json
import sys
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from . import status
from .audit import json_option


@click.command("recheck")
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    metavar="FILE_OR_DIR...",
    type=click.Path(exists=True, path_type=Path),
)
@json_option
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Run the kernel on saved certificates, with no search.

    Prints each statement as the kernel read it, and its verdict. The status is 0 if every
    certificate is accepted, whatever it shows, and 1 otherwise.
    """
    outcomes = []
    for file in [file for path in paths for file in _certificates(path)]:
        outcomes.append(outcome := _recheck(file))
        if not as_json:
            lines = [f"{outcome['verdict']}: {file}", outcome["statement"], *outcome["details"]]
            click.echo("\n    ".join(filter(None, lines)))
    rejected = sum(outcome["verdict"] == "rejected" for outcome in outcomes)
    if as_json:
        single = outcomes[0] if len(outcomes) == 1 else {}
        click.echo(json.dumps({**single, "rejected": rejected, "certificates": outcomes}, indent=1))
    else:
        click.echo(f"{len(outcomes) - rejected} accepted, {rejected} rejected")
    sys.exit(status.FAILED if rejected else status.OK)


def _certificates(path: Path) -> list[Path]:
    """A report's folder stands for its certificates."""
    if not path.is_dir():
        return [path]
    folder = path / "certificates" if (path / "audit.json").exists() else path
    files = sorted(file for file in folder.rglob("*.json") if file.is_file())
    if not files:
        raise InputError(f"{folder} holds no certificates")
    return files


def _recheck(file: Path) -> dict[str, Any]:
    from ..audit.judgements import described, judged, read_certificate
    from ..kernel.errors import Rejected

    try:
        certificate = read_certificate(file)
        judgement = judged(certificate)
    except Rejected as error:
        return {
            "file": str(file),
            "verdict": "rejected",
            "statement": None,
            "details": [str(error)],
        }
    statement, *details = described(certificate, judgement)
    return {
        "file": str(file),
        "verdict": judgement.verdict,
        "statement": statement,
        "details": details,
    }
