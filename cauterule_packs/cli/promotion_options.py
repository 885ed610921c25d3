"""`--commit`, `--branch` and `--pr`."""

from collections.abc import Callable
from typing import Any

import click


def mode_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--pr", is_flag=True, help="Put each rule on a branch, and open a pull request.")(command)
    command = click.option("--branch", is_flag=True, help="Put each rule on a branch of its own.")(command)
    return click.option("--commit", is_flag=True, help="Commit each rule on the current branch.")(command)


def chosen_mode(**flags: bool) -> str | None:
    given = [name for name, is_set in flags.items() if is_set]
    if len(given) > 1:
        raise click.UsageError("Give only one of --commit, --branch and --pr.")
    return given[0] if given else None
