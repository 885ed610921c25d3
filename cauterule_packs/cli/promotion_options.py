"""`--commit`, `--branch` and `--pr`."""

from collections.abc import Callable
from typing import Any

import click


def mode_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--pr", is_flag=True, help="Put each rule on a branch, and open a pull request.")(command)
    command = click.option("--branch", is_flag=True, help="Put each rule on a branch of its own.")(command)
    return click.option("--commit", is_flag=True, help="Commit each rule on the current branch.")(command)
