"""Our MCP server in an agent's settings. The rest of the file stays as it is."""

import contextlib
import re
from pathlib import Path
from typing import Any

from cauterule_packs.clients import hooks_of
from cauterule_packs.documents.edit_json import MAX_BYTES, SettingsFile
from cauterule_packs.documents.toml import parse_toml
from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_bytes, write_atomically
from cauterule_packs.project import Project
from cauterule_packs.setup.places import mentions_us, note_path, place, remove_empty_folders

NAME = "cauter"
_TABLE = f'[mcp_servers.{NAME}]\ncommand = "cauter"\nargs = ["mcp"]\n'
_NO_SERVERS: dict[str, Any] = {"mcp_servers": {}}
_OUR_TABLE = rf"(?m)(?:\r?\n)?^\[mcp_servers\.{NAME}\][^\n]*\n(?:[\w\"][^\n]*(?:\n|\Z))*"


def file_of(project: Project, agent: str) -> str:
    servers = hooks_of(agent).settings.servers
    return (project.is_user and servers.user_file) or servers.file


def path_of(project: Project, agent: str) -> Path:
    return place(project, agent, file_of(project, agent))


def is_registered(project: Project, agent: str) -> bool:
    return mentions_us(path_of(project, agent)) and NAME in opened(project, agent)[1]


def register(project: Project, agent: str) -> list[Path]:
    """An entry of our name that is there already may be the user's own variant, and is kept."""
    (settings, servers), wanted = opened(project, agent), hooks_of(agent).settings.servers
    if NAME in servers:
        return []
    settings.document[wanted.key] = {**servers, NAME: wanted.entry}
    settings.save()
    write_atomically(_note(project, agent), "")
    return [settings.path]


def unregister_ours(project: Project, agent: str) -> list[Path]:
    """Only if we registered it."""
    changed = unregister(project, agent) if _note(project, agent).exists() else []
    _note(project, agent).unlink(missing_ok=True)
    return changed


def unregister(project: Project, agent: str) -> list[Path]:
    (settings, servers), ours = opened(project, agent), hooks_of(agent).settings
    if servers.pop(NAME, None) is None:
        return []
    if not servers:
        del settings.document[ours.servers.key]
    settings.save()
    if "".join(settings.text.split()) in ("", "{}") and not settings.path.is_symlink():
        settings.path.unlink()
        if settings.path.parent != place(project, agent, ours.files[0]).parent and not project.is_user:
            remove_empty_folders(project, agent, file_of(project, agent))
    return [settings.path]


def _note(project: Project, agent: str) -> Path:
    return note_path(project, f"{file_of(project, agent)}.server")


class _TomlFile:
    """Like `SettingsFile`, for the one change that we make: our table comes or goes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.text = read_bytes(path, MAX_BYTES).decode() if path.exists() else ""
            self.document = parse_toml(self.text)
        except UnicodeDecodeError as error:  # the agent cannot read it either
            raise CauterError(f"{path}: not UTF-8 text, so it was left alone. Save it as UTF-8.") from error
        except ValueError as error:
            raise CauterError(f"{path}: not valid TOML ({error}), so it was left alone. Fix it first.") from error

    def save(self) -> None:
        """The edit is made on the text, so it is kept only if it reads back as that one change."""
        verb, text = "Remove", re.sub(_OUR_TABLE, "", self.text)
        if NAME in self.document.get("mcp_servers", {}):
            newline = "\r\n" if "\r\n" in self.text else "\n"
            verb, text = "Add", self.text + newline * bool(self.text) + _TABLE.replace("\n", newline)
        with contextlib.suppress(ValueError, RecursionError):
            if _NO_SERVERS | parse_toml(text) == _NO_SERVERS | self.document:
                self.text = text
                write_atomically(self.path, text)
                return
        raise CauterError(f"{self.path}: cannot be edited safely, so it was left alone. {verb} this by hand:\n{_TABLE}")


def opened(project: Project, agent: str) -> tuple[SettingsFile | _TomlFile, dict[str, Any]]:
    """With the servers that it lists. Raises if they cannot be read."""
    form = hooks_of(agent).settings.servers
    path, key = path_of(project, agent), form.key
    settings = _TomlFile(path) if path.suffix == ".toml" else SettingsFile(path, form.trailing_commas)
    servers = settings.document.get(key, {})
    if not isinstance(servers, dict):
        raise CauterError(f"{path}: `{key}` is not a mapping of names to servers, so it was left alone. Fix it first.")
    return settings, servers
