"""For an agent with no hook settings. It loads a plugin, which is a file of ours alone."""

from pathlib import Path

from cauterule_packs import bundled
from cauterule_packs.clients import hooks_of
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.setup.places import place, remove_empty_folders


def path_of(project: Project, agent: str) -> Path:
    return place(project, agent, hooks_of(agent).settings.files[0])


def check(project: Project, agent: str) -> None:
    if path_of(project, agent).exists() and not is_installed(project, agent):
        raise CauterError(
            f"{path_of(project, agent)}: cauter did not write this file, so it was left alone. Rename it."
        )


def install(project: Project, agent: str) -> list[Path]:
    path = path_of(project, agent)
    return [path] if write_atomically(path, _code(project, agent)) else []


def uninstall(project: Project, agent: str) -> list[Path]:
    if not is_installed(project, agent):
        return []
    path_of(project, agent).unlink()
    remove_empty_folders(project, agent, hooks_of(agent).settings.files[0])
    return [path_of(project, agent)]


def is_installed(project: Project, agent: str) -> bool:
    path = path_of(project, agent)
    return path.is_file() and f"`cauter hooks install --agent {agent}`".encode() in path.read_bytes()


def is_outdated(project: Project, agent: str) -> bool:
    """A formatter or git may have changed its white space."""
    return (
        is_installed(project, agent) and path_of(project, agent).read_bytes().split() != _code(project, agent).split()
    )


def _code(project: Project, agent: str) -> bytes:
    code, words = (bundled.HOOKS / hooks_of(agent).settings.plugin).read_bytes(), f'"hook", "{agent}"'.encode()
    return code.replace(words, words + b', "--user"') if project.is_user else code
