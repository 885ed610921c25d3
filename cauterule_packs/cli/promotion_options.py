"""`--commit`, `--branch` and `--pr`."""

from collections.abc import Callable
from typing import Any

import click

from cauterule_packs.review.deliver import Mode

_HELP = {
    Mode.PR: "Put each rule on a branch, and open a pull request.",
    Mode.BRANCH: "Put each rule on a branch of its own.",
    Mode.COMMIT: "Commit each rule on the current branch.",
}


def mode_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command gets them as one `mode`, which is None if none is given."""
    for mode, text in _HELP.items():
        command = click.option(f"--{mode}", is_flag=True, expose_value=False, callback=_choose, help=text)(command)
    return command


def _choose(context: click.Context, option: click.Parameter, given: bool) -> None:
    if context.params.setdefault("mode", None) and given:
        raise click.UsageError("Give only one of --commit, --branch and --pr.")
    if given:
        context.params["mode"] = Mode(str(option.name))
