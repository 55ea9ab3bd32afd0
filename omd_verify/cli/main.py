"""The `omd-verify` command. It imports a subcommand only to run it."""

from importlib import import_module
from typing import Any

import click

from ..errors import InputError
from . import status

_COMMANDS = ("audit", "check", "constant", "cite", "recheck", "merge", "mtype", "value", "regret")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f"{__package__}.{name}").command if name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on this one
        except (InputError, OSError) as error:
            click.echo(f"error: {error}", err=True)
            ctx.exit(status.BAD_INPUT)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="omd-verify")
def main() -> None:
    """May I cite this inequality, with this constant?

    Exit status: 0 true, or all as expected; 1 refuted, rejected or not as expected;
    2 bad input or ill-posed; 3 undecided.
    """
