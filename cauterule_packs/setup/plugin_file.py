"""For an agent with no hook settings. It loads a plugin, which is a file of ours alone."""

from pathlib import Path

from cauterule_packs import bundled
from cauterule_packs.clients import hooks_of
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.setup.places import place, remove_empty_folders


def check(project: Project, agent: str) -> None:
    if (path := _path(project, agent)) and path.exists() and not installed(project, agent):
        raise CauterError(f"{path}: cauter did not write this file, so it was left alone. Rename it.")


def install(project: Project, agent: str) -> list[Path]:
    path = _path(project, agent)
    return [path] if path and write_atomically(path, _code(project, agent)) else []


def uninstall(project: Project, agent: str) -> list[Path]:
    if not (path := installed(project, agent)):
        return []
    path.unlink()
    remove_empty_folders(project, agent, hooks_of(agent).settings.files[0])
    return [path]


def installed(project: Project, agent: str) -> Path | None:
    path, mark = _path(project, agent), f"`cauter hooks install --agent {agent}`".encode()
    return path if path and path.is_file() and mark in path.read_bytes() else None


def is_outdated(project: Project, agent: str) -> bool:
    """A formatter or git may have changed its white space."""
    path = installed(project, agent)
    return path is not None and path.read_bytes().split() != _code(project, agent).split()


def _path(project: Project, agent: str) -> Path | None:
    """None for an agent that has hook settings."""
    settings = hooks_of(agent).settings
    return place(project, agent, settings.files[0]) if settings.plugin else None


def _code(project: Project, agent: str) -> bytes:
    code, words = (bundled.HOOKS / hooks_of(agent).settings.plugin).read_bytes(), f'"hook", "{agent}"'.encode()
    return code.replace(words, words + b', "--user"') if project.is_user else code
