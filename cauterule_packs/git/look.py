"""A question to git that changes nothing, and must be answered soon."""

import os
from pathlib import Path

from cauterule_packs.git.process import Git
from cauterule_packs.project import base_folder, find_project
from cauterule_packs.stamps import remembered

# Their answers rest on git's settings and on the name of the branch, and most conditions of rules ask one of them.
_OF_SETTINGS = (("remote",), ("symbolic-ref", "--quiet", "HEAD"), ("branch", "--show-current"))
_SETTINGS_VARIABLES = ("GIT_CONFIG_COUNT", "GIT_CONFIG_PARAMETERS", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM")


class NoAnswerError(Exception):
    """Git could not be started, or took too long."""


def look(folder: str | os.PathLike[str], *args: str, timeout: float = 2) -> str | None:
    """What git prints, or None if it exits non-zero, as it does outside a repository or for an unknown name."""
    project = args in _OF_SETTINGS and os.path.isdir(folder) and find_project(os.fspath(folder))
    if not project:
        return _asked(folder, args, timeout)
    variables = [os.environ.get(name, "") for name in _SETTINGS_VARIABLES]
    own = [f"{project.git_dir}/{name}" for name in ("HEAD", "reftable", "config.worktree")]
    users = [os.path.expanduser("~/.gitconfig"), f"{base_folder('XDG_CONFIG_HOME', '.config')}/git/config"]
    files = _with_included(project.root, (*own, f"{project.common_dir}/config", *users, *variables[2:]))
    question = os.fspath(folder), args, files, tuple(variables)
    return remembered(question, files, lambda: _asked(folder, args, timeout), follow=True)


def _with_included(root: os.PathLike[str], files: tuple[str, ...]) -> tuple[str, ...]:
    """And the other files that git takes settings from, or would if they were there."""

    def others() -> list[str]:
        fields = (_asked(root, ("config", "--list", "--show-origin", "-z"), 2) or "").split("\0")
        found = set()
        for origin, setting in zip(fields[::2], fields[1::2], strict=False):
            file, (key, _, value) = os.path.join(root, origin.removeprefix("file:")), setting.partition("\n")
            found.add(file)
            if key.startswith("include"):
                found.add(os.path.join(os.path.dirname(file), os.path.expanduser(value)))
        return sorted(found.difference(files))

    more = remembered(("settings", files), files, others, follow=True)
    return _with_included(root, (*files, *more)) if more else files


def _asked(folder: str | os.PathLike[str], args: tuple[str, ...], timeout: float) -> str | None:
    try:
        return Git(Path(folder), prompts=False).glance(*args, timeout=timeout)
    except TimeoutError as error:
        raise NoAnswerError(f"git gave no answer in {timeout:g} seconds") from error
    except (OSError, ValueError) as error:
        raise NoAnswerError(f"git could not be started: {error}") from error
