"""Our entries in each agent's settings: put in beside whatever is there, and taken out without a trace."""

import contextlib
import json
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.errors import CauterError, require_posix
from cauterule_packs.files import write_atomically
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.setup import mcp as server
from cauterule_packs.setup import plugin_file
from cauterule_packs.setup.entries import Entry, entries, is_ours, without_ours
from cauterule_packs.setup.places import folders_of, mentions_us, note_path, place, remove_empty_folders

_EXCLUDED = "# Added by `cauter hooks install`.\n"


class _Before(NamedTuple):
    """What a settings file had before we came, which its text cannot show afterwards. The default is nothing."""

    keys: tuple[str, ...] = ()  # of `version`, `hooks` and the events
    blank_text: str | None = None  # the whole of a file that held no object
    existed: bool = False
    folders: tuple[str, ...] = ()


def check(project: Project, agent: str, mcp: bool) -> None:
    """Raise if the agent's settings cannot be merged into."""
    require_posix("An agent's hook")
    plugin_file.check(project, agent)
    for name in _files(project, agent):
        _opened(project, agent, name)
    if mcp and server.file_of(project, agent):
        server.opened(project, agent)


def install(project: Project, agent: str, mcp: bool = False) -> list[Path]:
    """Returns the files that changed."""
    changed = plugin_file.install(project, agent)
    opened = {name: _opened(project, agent, name) for name in _files(project, agent)}
    for name, settings in opened.items():
        if not _has_ours(settings):
            write_atomically(note_path(project, name), json.dumps(_before(project, agent, name, settings)))
    for settings in opened.values():
        if hooks_of(agent).settings.versioned:
            settings.document.setdefault("version", 1)
        settings.document["hooks"] = _with_ours(project, settings, agent)
        if settings.save():
            changed.append(settings.path)
    for personal in list(opened)[1:]:
        if not Git(project.root).succeeds("check-ignore", "--quiet", "--no-index", personal):
            _set_exclusion(project, personal, True)
    return changed + server.register(project, agent) if mcp and server.file_of(project, agent) else changed


def uninstall(project: Project, agent: str) -> list[Path]:
    """Returns the files that changed."""
    is_shared = server.file_of(project, agent) in (
        server.file_of(project, other) for other in installed_agents(project) if other != agent
    )
    changed = [] if is_shared else server.unregister_ours(project, agent)
    changed += plugin_file.uninstall(project, agent)
    for name in _files(project, agent):
        if mentions_us(place(project, agent, name)) and _has_ours(settings := _opened(project, agent, name)):
            _take_out(project, agent, name, settings)
            changed.append(settings.path)
        note_path(project, name).unlink(missing_ok=True)
    for personal in _files(project, agent)[1:]:
        _set_exclusion(project, personal, False)
    return changed


def installed_agents(project: Project) -> list[str]:
    """Those with an entry of ours in settings that can be read."""
    return [name for name in AGENTS if plugin_file.installed(project, name) or _ours(project, name)]


def files_with_ours(project: Project) -> list[Path]:
    """Raises for one that mentions us and cannot be read."""
    paths = [
        path
        for agent in AGENTS
        for name in _files(project, agent)
        if mentions_us(path := place(project, agent, name)) and _has_ours(_opened(project, agent, name))
    ]
    paths += [plugin for agent in AGENTS if (plugin := plugin_file.installed(project, agent))]
    exclusions = _exclusions_file(project)
    return paths + [exclusions] * (exclusions.is_file() and _EXCLUDED.encode() in exclusions.read_bytes())


def agents_with_hooks(project: Project) -> list[str]:
    """In the project's settings or the user's."""
    return list(dict.fromkeys(installed_agents(project) + installed_agents(project.user)))


def outdated_agents(project: Project) -> list[str]:
    """Those whose hooks are not as this release installs them."""

    def is_outdated(agent: str) -> bool:
        differing = (_with_ours(project, each, agent) != each.document["hooks"] for each in _ours(project, agent))
        return plugin_file.is_outdated(project, agent) or any(differing)

    return [agent for agent in filter(is_outdated, AGENTS) if not hooks_of(agent).settings.route]


def installed_entries(project: Project, agent: str, moment: str) -> list[Entry]:
    """Ours for that moment, in the project's settings and the user's."""
    events = [name for name, each in hooks_of(agent).events.items() if each == moment]
    found = (each.document["hooks"] for level in (project, project.user) for each in _ours(level, agent))
    return [entry for hooks in found for name in events for entry in hooks.get(name, ()) if is_ours(entry)]


def _files(project: Project, agent: str) -> tuple[str, ...]:
    settings = hooks_of(agent).settings
    names = () if settings.plugin else settings.files
    return names[:1] if project.is_user else names


def _ours(project: Project, agent: str) -> list[SettingsFile]:
    found = []
    for name in _files(project, agent):
        with contextlib.suppress(CauterError):
            if _has_ours(settings := _opened(project, agent, name)):
                found.append(settings)
    return found


def _with_ours(project: Project, settings: SettingsFile, agent: str) -> dict[str, Any]:
    """Ours keeps its place in each list, as an agent may know an approved hook by that."""
    hooks = dict(settings.document.get("hooks", {}))
    for event, wanted in entries(agent, project.is_user).items():
        listed = hooks.get(event, [])
        end = next((number + 1 for number, entry in enumerate(listed) if is_ours(entry)), len(listed))
        hooks[event] = [*without_ours(listed[:end]), wanted, *without_ours(listed[end:])]
    return hooks


def _take_out(project: Project, agent: str, name: str, settings: SettingsFile) -> None:
    before, document, versioned = _noted(project, name), settings.document, hooks_of(agent).settings.versioned
    for event, listed in list(document["hooks"].items()):
        if isinstance(listed, list) and (others := without_ours(listed)) != listed:
            document["hooks"][event] = others
            if not others and event not in before.keys:
                del document["hooks"][event]
    if not document["hooks"] and "hooks" not in before.keys:
        del document["hooks"]
    if versioned and "version" not in before.keys and (before.existed or list(document) == ["version"]):
        document.pop("version", None)
    settings.save()
    if not document and before.blank_text is not None:
        settings.write(before.blank_text)
    elif settings.text.strip() == "{}" and not before.existed and not settings.path.is_symlink():
        settings.path.unlink()
        remove_empty_folders(project, agent, name, before.folders)


def _opened(project: Project, agent: str, name: str) -> SettingsFile:
    settings = SettingsFile(place(project, agent, name))
    hooks = settings.document.get("hooks", {})
    events = hooks_of(agent).events
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(event, []), list) for event in events):
        raise CauterError(f"{settings.path}: `hooks` must map each event to a list, so it was left alone. Fix it.")
    return settings


def _has_ours(settings: SettingsFile) -> bool:
    lists = [each for each in settings.document.get("hooks", {}).values() if isinstance(each, list)]
    return any(is_ours(entry) for each in lists for entry in each)


def _before(project: Project, agent: str, name: str, settings: SettingsFile) -> _Before:
    existed = settings.path.exists()
    return _Before(
        keys=(*({"version", "hooks"} & settings.document.keys()), *settings.document.get("hooks", ())),
        blank_text=settings.text if existed and settings.is_blank else None,
        existed=existed,
        folders=tuple(label for label, folder in folders_of(project, agent, name).items() if folder.is_dir()),
    )


def _noted(project: Project, name: str) -> _Before:
    try:
        return _Before(*json.loads(note_path(project, name).read_bytes()))
    except (OSError, ValueError, TypeError):  # a teammate installed the hooks
        return _Before()


def _exclusions_file(project: Project) -> Path:
    return project.common_dir / "info" / "exclude"


def _set_exclusion(project: Project, personal: str, is_wanted: bool) -> None:
    """Keep the personal file out of commits. Our lines go first, where a missing final newline cannot matter."""
    path = _exclusions_file(project)
    text = path.read_bytes() if path.exists() else b""
    lines = f"{_EXCLUDED}/{personal}\n".encode()
    wanted = lines * is_wanted + text.replace(lines, b"")
    if wanted != text:
        write_atomically(path, wanted)
