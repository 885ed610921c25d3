"""Our MCP server in an agent's settings. The rest of the file stays as it is."""

import re
import tomllib
from pathlib import Path
from typing import Any

from cauterule_packs.clients import hooks_of
from cauterule_packs.documents.edit_json import MAX_BYTES, SettingsFile
from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_bytes, write_atomically
from cauterule_packs.project import Project
from cauterule_packs.setup.places import mentions_us, place, remove_empty_folders

NAME = "cauter"
_TABLE = f'[mcp_servers.{NAME}]\ncommand = "cauter"\nargs = ["mcp"]\n'
_OUR_TABLE = rf"(?m)(?:\r?\n)?^\[mcp_servers\.{NAME}\][^\n]*\n(?:[\w\"][^\n]*(?:\n|\Z))*"


def file_of(project: Project, agent: str) -> str:
    servers = hooks_of(agent).settings.servers
    return (project.is_user and servers.user_file) or servers.file


def path_of(project: Project, agent: str) -> Path:
    return place(project, agent, file_of(project, agent))


def check(project: Project, agent: str) -> None:
    """Raise if the agent's list of servers cannot be read."""
    _listed(path_of(project, agent), agent)


def is_registered(project: Project, agent: str) -> bool:
    path = path_of(project, agent)
    return mentions_us(path) and NAME in _listed(path, agent)


def register(project: Project, agent: str) -> Path:
    """An entry of our name that is there already may be the user's own variant, and is kept."""
    path, entry = path_of(project, agent), hooks_of(agent).settings.servers.entry
    if path.suffix == ".toml":
        text = _toml_text(path)
        before = _parsed(path, text)
        if NAME not in _servers(path, before, "mcp_servers"):
            newline = "\r\n" if "\r\n" in text else "\n"
            _save_toml(path, text + (newline if text else "") + _TABLE.replace("\n", newline), before, entry)
        return path
    settings = SettingsFile(path)
    settings.document[_key(agent)] = servers = _servers(path, settings.document, _key(agent))
    servers.setdefault(NAME, entry)
    settings.save()
    return path


def unregister(project: Project, agent: str) -> Path | None:
    """None if the server was not registered."""
    path = path_of(project, agent)
    if path.suffix == ".toml":
        text = _toml_text(path)
        if NAME not in _servers(path, before := _parsed(path, text), "mcp_servers"):
            return None
        _save_toml(path, re.sub(_OUR_TABLE, "", text), before, None)
        return path
    settings = SettingsFile(path)
    servers = _servers(path, settings.document, _key(agent))
    if servers.pop(NAME, None) is None:
        return None
    if not servers:
        del settings.document[_key(agent)]
    settings.save()
    if "".join(settings.text.split()) == "{}" and not path.is_symlink():
        path.unlink()
        if path.parent != place(project, agent, hooks_of(agent).settings.files[0]).parent and not project.is_user:
            remove_empty_folders(project, agent, file_of(project, agent))
    return path


def _listed(path: Path, agent: str) -> dict[str, Any]:
    document = _parsed(path, _toml_text(path)) if path.suffix == ".toml" else SettingsFile(path).document
    return _servers(path, document, _key(agent))


def _key(agent: str) -> str:
    return hooks_of(agent).settings.servers.key


def _servers(path: Path, document: dict[str, Any], key: str) -> dict[str, Any]:
    servers = document.get(key, {})
    if not isinstance(servers, dict):
        raise CauterError(f"{path}: `{key}` is not a mapping of names to servers, so it was left alone. Fix it first.")
    return servers


def _toml_text(path: Path) -> str:
    return read_bytes(path, MAX_BYTES).decode(errors="surrogateescape") if path.exists() else ""


def _parsed(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise CauterError(f"{path}: not valid TOML ({error}), so it was left alone. Fix it first.") from error


def _save_toml(path: Path, text: str, before: dict[str, Any], entry: object) -> None:
    """The edit is made on the text, so it is kept only if it reads back as that one change."""
    servers = {name: each for name, each in {**before.get("mcp_servers", {}), NAME: entry}.items() if each is not None}
    try:
        as_meant = {"mcp_servers": {}, **_parsed(path, text)} == {**before, "mcp_servers": servers}
    except CauterError:
        as_meant = False
    if not as_meant:
        verb = "Add" if entry else "Remove"
        raise CauterError(f"{path}: cannot be edited safely, so it was left alone. {verb} this by hand:\n{_TABLE}")
    if text or path.is_symlink():
        write_atomically(path, text.encode(errors="surrogateescape"))
    else:
        path.unlink()
