"""What several commands do before they start, or once they are done."""

import re
from pathlib import Path

import click

from cauterule_packs.cli.output import note, warn
from cauterule_packs.errors import CauterError
from cauterule_packs.project import Project, User, find_project, open_project
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.ruleset import RuleSet
from cauterule_packs.text import listed

_FOR_USER = "cauter.for_user"


def _note_user(context: click.Context, _: click.Parameter, given: bool) -> None:
    if given:
        context.meta[_FOR_USER] = True


# Kept in the context, so that it may stand before a subcommand or after it.
user_option = click.option(
    "--user", is_flag=True, expose_value=False, callback=_note_user, help="Your personal rules, not this project's."
)


def for_user() -> bool:
    return _FOR_USER in click.get_current_context().meta


def addressed(message: str) -> str:
    """The library names a project's files and commands. With --user, its remedies must lead to the personal ones."""
    if not for_user():
        return message
    message = re.sub(r"`cauter (pack (?!publish)\w+|validate)\b(?! --user)", r"\g<0> --user", message)
    return re.sub(r"(?<![\w/])\.cauterule/", lambda _: f"{User().folder}/", message)


def chosen_project() -> Project:
    return User() if for_user() else open_project()


def chosen_project_if_any() -> Project | None:
    return User() if for_user() else find_project()


def readable_rules(project: Project, personal: bool = False) -> RuleSet:
    """The project's rules, with a warning for each file that had to be left out."""
    rules = load_rules(project, personal or project.is_user)
    for problem in rules.problems:
        warn(f"left out {problem._replace(path=project.shown(problem.path))}")
    return rules


def note_no_rules(remark: str = "") -> None:
    if for_user():
        note(f"No personal rules{remark}. Try `cauter pack install --user git` or `cauter new --user ID`.")
    else:
        note(f"No rules here{remark}. Try `cauter init`, `cauter pack install git` or `cauter new --help`.")


def at_most_one(**flags: bool) -> None:
    if sum(flags.values()) > 1:
        raise click.UsageError(f"Give only one of {listed(f'--{name}' for name in flags)}.")


def refuse_to_overwrite(path: Path, mark: str) -> None:
    """Unless the file is missing, empty, or an earlier result of ours, which has `mark` near its start."""
    if not path.exists():
        return
    if not path.is_file():
        raise CauterError(f"{path}: not a regular file. Name a file.")
    with path.open("rb") as file:
        start = file.read(1024)
    if start and mark.encode() not in start:
        raise CauterError(f"{path} was not written by this command, so it was left alone. Move it, or name another.")


def refresh_exported(project: Project) -> None:
    """The change is made by now, so an export that cannot follow it is no failure of the command."""
    try:
        if not project.is_user and read_config(project).items("exports"):
            from cauterule_packs.instructions.export import refresh_exports

            for path in refresh_exports(project):
                note(f"Updated {project.relative(path)}.")
    except CauterError as error:
        warn(f"the exports are out of date: {error}")
