"""OpenCode has no hook settings. It loads a plugin, which is a file of ours alone."""

from pathlib import Path

from cauterule_packs import bundled
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.setup.places import place, remove_empty_folders

FILE = ".opencode/plugins/cauter.js"
_MARK = b"`cauter hooks install --agent opencode`"


def check(project: Project) -> None:
    if place(project, FILE).exists() and not is_installed(project):
        raise CauterError(f"{place(project, FILE)}: cauter did not write this file, so it was left alone. Rename it.")


def install(project: Project) -> list[Path]:
    return [place(project, FILE)] if write_atomically(place(project, FILE), _plugin(project)) else []


def uninstall(project: Project) -> list[Path]:
    if not is_installed(project):
        return []
    place(project, FILE).unlink()
    remove_empty_folders(project, FILE)
    return [place(project, FILE)]


def is_installed(project: Project) -> bool:
    return place(project, FILE).is_file() and _MARK in place(project, FILE).read_bytes()


def _plugin(project: Project) -> bytes:
    code = (bundled.HOOKS / "opencode.js").read_bytes()
    return code.replace(b'"hook", "opencode"', b'"hook", "opencode", "--user"') if project.is_user else code
