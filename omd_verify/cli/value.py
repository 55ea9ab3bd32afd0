"""`omd-verify value`"""

from typing import Any

import click

from .worst_case import SPACES, bound_text, check_claim, finish, progress_bar, shared_options


@click.command(epilog=SPACES)
@shared_options
@click.option("--dim", required=True, metavar="D", help="The dimension.")
@click.option("--rounds", type=int, required=True, metavar="N")
def command(W: str, X: str, dim: str, rounds: int, seed: int, **output: Any) -> None:
    """Bound the minimax total regret. It is exact when W and X are polytopes.

    \b
    Example:
      omd-verify value --W l1 --X linf --dim 3 --rounds 6
    """
    from ..worstcase.value import game_value

    check_claim(output["at_most"])
    with progress_bar() as progress:
        found = game_value(W, X, dim, rounds, seed=seed, progress=progress)
    low, high = bound_text(found.rademacher_lower), bound_text(found.rademacher_upper)
    complexity = low if low == high else f"from {low} to {high}"
    finish(found, [f"sequential Rademacher complexity: {complexity}"], **output)
