"""Our entries in each agent's settings: put in beside whatever is there, and taken out without a trace."""

import contextlib
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.clients import AGENTS
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.setup import mcp as mcp_registration
from cauterule_packs.setup import opencode
from cauterule_packs.setup.entries import PERSONAL, SETTINGS, for_user, renewed
from cauterule_packs.setup.places import folders_of, mentions_us, place, remove_empty_folders

_OURS = r"(?:\{ +)?(?:\S*/)?(?:cauter|cauterule-packs) hook (?:claude|codex|gemini|copilot|cursor)\b"
_EXCLUSION = f"# Added by `cauter hooks install`.\n/{PERSONAL}\n"


class _Before(NamedTuple):
    """What a settings file had before we came, which its text cannot show afterwards. The default is nothing."""

    keys: tuple[str, ...] = ()  # of `version`, `hooks` and the events
    blank_text: str | None = None  # the whole of a file that held no object
    existed: bool = False
    folders: tuple[str, ...] = ()


def check(project: Project, agent: str, mcp: bool) -> None:
    """Raise if the agent's settings cannot be merged into."""
    if agent not in SETTINGS:
        opencode.check(project)
    for name in _files(project, agent):
        _opened(project, name)
    if mcp:
        mcp_registration.check(project, agent)


def install(project: Project, agent: str, mcp: bool = False) -> list[Path]:
    """Returns the files that changed."""
    changed = [] if agent in SETTINGS else opencode.install(project)
    opened = {name: _opened(project, name) for name in _files(project, agent)}
    for name, settings in opened.items():
        if not _has_ours(settings):
            write_atomically(_note_path(project, name), json.dumps(_before(project, name, settings)))
    for settings in opened.values():
        if SETTINGS[agent].versioned:
            settings.document.setdefault("version", 1)
        settings.document["hooks"] = _with_ours(project, settings, agent)
        if settings.save():
            changed.append(settings.path)
    if PERSONAL in opened and not Git(project.root).succeeds("check-ignore", "--quiet", "--no-index", PERSONAL):
        _set_exclusion(project, _EXCLUSION)
    return changed + _register_server(project, agent) if mcp else changed


def uninstall(project: Project, agent: str) -> list[Path]:
    """Returns the files that changed."""
    changed = _unregister_server(project, agent) + ([] if agent in SETTINGS else opencode.uninstall(project))
    for name in _files(project, agent):
        if mentions_us(place(project, name)) and _has_ours(settings := _opened(project, name)):
            _take_out(project, name, settings, SETTINGS[agent].versioned)
            changed.append(settings.path)
        _note_path(project, name).unlink(missing_ok=True)
    if PERSONAL in _files(project, agent):
        _set_exclusion(project, "")
    return changed


def installed_agents(project: Project) -> list[str]:
    """Those with an entry of ours in settings that can be read."""
    return [name for name in AGENTS if (_ours(project, name) if name in SETTINGS else opencode.is_installed(project))]


def files_with_ours(project: Project) -> list[Path]:
    """Raises for one that mentions us and cannot be read."""
    names = [name for agent in SETTINGS for name in _files(project, agent) if mentions_us(place(project, name))]
    names = [name for name in names if _has_ours(_opened(project, name))]
    paths = [place(project, name) for name in names + [opencode.FILE] * opencode.is_installed(project)]
    exclusions = _exclusions_file(project)
    return paths + [exclusions] * (exclusions.is_file() and _EXCLUSION.encode() in exclusions.read_bytes())


def agents_with_hooks(project: Project) -> list[str]:
    """In the project's settings or the user's."""
    return list(dict.fromkeys(installed_agents(project) + installed_agents(project.user)))


def outdated_agents(project: Project) -> list[str]:
    """Those whose hooks an earlier release installed, with fewer events and tools."""
    return [
        name
        for name in SETTINGS
        if any(_with_ours(project, settings, name) != settings.document["hooks"] for settings in _ours(project, name))
    ]


def _files(project: Project, agent: str) -> tuple[str, ...]:
    names = SETTINGS[agent].files if agent in SETTINGS else ()
    return names[:1] if project.is_user else names


def _ours(project: Project, agent: str) -> list[SettingsFile]:
    found = []
    for name in _files(project, agent):
        with contextlib.suppress(CauterError):
            if _has_ours(settings := _opened(project, name)):
                found.append(settings)
    return found


def _with_ours(project: Project, settings: SettingsFile, agent: str) -> dict[str, Any]:
    hooks = dict(settings.document.get("hooks", {}))
    for event, wanted in SETTINGS[agent].events.items():
        entries = hooks.get(event, [])
        hooks[event] = [new for entry in entries for new in _renewed(entry, agent, event)]
        if _without_ours(entries) == entries:
            hooks[event].append(for_user(wanted) if project.is_user else wanted)
    return hooks


def _renewed(entry: Any, agent: str, event: str) -> list[Any]:
    """A hook of the user's that shares an entry with ours keeps its matcher."""
    others = _without_ours([entry])
    if others == [entry] or renewed(entry, agent, event) == entry:
        return [entry]
    if others:
        entry = {**entry, "hooks": [each for each in entry["hooks"] if each not in others[0]["hooks"]]}
    return [*others, renewed(entry, agent, event)]


def _register_server(project: Project, agent: str) -> list[Path]:
    name = mcp_registration.file_of(project, agent)
    before = place(project, name).read_bytes() if place(project, name).is_file() else None
    path = mcp_registration.register(project, agent)
    if path.read_bytes() == before:
        return []
    write_atomically(_note_path(project, f"{name}.server"), "")
    return [path]


def _unregister_server(project: Project, agent: str) -> list[Path]:
    """Only one that we registered, and that no other agent with our hooks reads."""
    name = mcp_registration.file_of(project, agent)
    note = _note_path(project, f"{name}.server")
    if not note.exists():
        return []
    if any(other != agent and mcp_registration.file_of(project, other) == name for other in installed_agents(project)):
        return []
    path = mcp_registration.unregister(project, agent)
    note.unlink()
    return [path] if path else []


def _take_out(project: Project, name: str, settings: SettingsFile, versioned: bool) -> None:
    before, document = _noted(project, name), settings.document
    for event, entries in list(document["hooks"].items()):
        if isinstance(entries, list) and (others := _without_ours(entries)) != entries:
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
        remove_empty_folders(project, name, before.folders)


def _opened(project: Project, name: str) -> SettingsFile:
    settings = SettingsFile(place(project, name))
    hooks = settings.document.get("hooks", {})
    events = next(target.events for target in SETTINGS.values() if name in target.files)
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(event, []), list) for event in events):
        raise CauterError(
            f"{settings.path}: `hooks` must map each event to a list, so it was left alone. Fix it first."
        )
    return settings


def _has_ours(settings: SettingsFile) -> bool:
    lists = [entries for entries in settings.document.get("hooks", {}).values() if isinstance(entries, list)]
    return any(_without_ours(entries) != entries for entries in lists)


def _without_ours(entries: list[Any]) -> list[Any]:
    kept = []
    for entry in entries:
        inner = entry.get("hooks") if isinstance(entry, dict) else None
        if isinstance(inner, list) and (others := _without_ours(inner)) != inner:
            kept += [{**entry, "hooks": others}] if others else []
        elif not (isinstance(entry, dict) and re.match(_OURS, str(entry.get("command") or entry.get("bash")))):
            kept.append(entry)
    return kept


def _before(project: Project, name: str, settings: SettingsFile) -> _Before:
    existed = settings.path.exists()
    return _Before(
        keys=(*({"version", "hooks"} & settings.document.keys()), *settings.document.get("hooks", ())),
        blank_text=settings.text if existed and settings.is_blank else None,
        existed=existed,
        folders=tuple(label for label, folder in folders_of(project, name).items() if folder.is_dir()),
    )


def _noted(project: Project, name: str) -> _Before:
    try:
        return _Before(*json.loads(_note_path(project, name).read_bytes()))
    except (OSError, ValueError, TypeError):  # a teammate installed the hooks
        return _Before()


def _note_path(project: Project, name: str) -> Path:
    return project.installed_folder / name.lstrip(".").replace("/", "-")


def _exclusions_file(project: Project) -> Path:
    return project.common_dir / "info" / "exclude"


def _set_exclusion(project: Project, lines: str) -> None:
    """Keep the personal file out of commits. Our lines go first, where a missing final newline cannot matter."""
    path = _exclusions_file(project)
    text = path.read_bytes() if path.exists() else b""
    wanted = lines.encode() + text.replace(_EXCLUSION.encode(), b"")
    if wanted != text:
        write_atomically(path, wanted)
