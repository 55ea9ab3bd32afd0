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
    from ..audit.pool import in_parallel

    files = [file for path in paths for file in _certificates(path)]
    finished = in_parallel(_recheck, files, lambda file: _rejected(file, "the kernel died on it"))
    outcomes = [outcome for _, outcome in sorted(finished)]
    rejected = sum(outcome["verdict"] == "rejected" for outcome in outcomes)
    if as_json:
        single = outcomes[0] if len(outcomes) == 1 else {}
        click.echo(json.dumps({**single, "rejected": rejected, "certificates": outcomes}, indent=1))
    else:
        for outcome in outcomes:
            lines = [f"{outcome['verdict']}: {outcome['file']}", outcome["statement"]]
            click.echo("\n    ".join(filter(None, [*lines, *outcome["details"]])))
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
        return _rejected(file, str(error))
    statement, *details = described(certificate, judgement)
    return {
        "file": str(file),
        "verdict": judgement.verdict,
        "statement": statement,
        "details": details,
    }


def _rejected(file: Path, why: str) -> dict[str, Any]:
    return {"file": str(file), "verdict": "rejected", "statement": None, "details": [why]}
