"""Guards on the guards: an agent that would weaken one, or take our hooks away, needs a person's yes."""

import fnmatch
import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.files import decoded
from cauterule_packs.git.look import look
from cauterule_packs.project import FOLDER, PERSONAL_PREFIX, Project
from cauterule_packs.rules.event import BEFORE, EDIT, SHELL, Event
from cauterule_packs.rules.live import content_of
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.shell.parse import Command, parse

_ENTRY = re.compile(r"(?:[\"{] ?|\|\| )cauter[ -]hook[\w -]*|\"cauter\", \[\"hook\"")
_SWITCH = re.compile(r"disableAllHooks\W+true|allowManagedHooksOnly\W+true|hooksConfig[^}]*(?:false|disabled)")
_SETTINGS = tuple(dict.fromkeys(name for agent in AGENTS for name in hooks_of(agent).settings.files))
_CUES = ("cauter", *(part for name in _SETTINGS for part in (name.partition("/")[0], os.path.basename(name))))
_DIRECTIVE = "Leave the guards and cauter's hooks as they are, unless the user asked for this change."


def own_guards(project: Project, rules: Sequence[Rule], event: Event) -> list[Rule]:
    """They act only where some rule stops a call."""
    if event.moment != BEFORE or event.tool not in (SHELL, EDIT):
        return []
    named = [event.cwd, *(os.path.join(event.cwd, each) for each in event.files)]
    text = " ".join([*(each.removeprefix(str(project.root)) for each in named), event.command * (event.tool == SHELL)])
    if not any(cue in text for cue in _CUES):
        return []
    if not (stopping := [rule for rule in rules if rule.guard in (Guard.ASK, Guard.DENY)]):
        return []
    packs = {rule.pack for rule in stopping if rule.pack}
    ids = (rule.id.removeprefix(PERSONAL_PREFIX) for rule in stopping)
    names = {*ids, *(rule.name for rule in stopping), *packs, *(f"{each}/*" for each in packs)}
    a_guard = {"regex": f"(^| |:)({'|'.join(map(re.escape, sorted(names)))})( |$)"}
    weakening = ["cauter pack disable", "cauter pack override", "cauter pack remove", "cauter retire"]
    hooks = _hook_files(project, event)
    files = [*_removed_folders(event, hooks), *_rule_files(project, stopping), *hooks]
    return [
        _asking("weaken-guard", command=weakening, **{"if": {"args": a_guard}}),
        _asking("remove-hooks", command=["cauter hooks uninstall", "cauter hooks allow", "cauter uninstall"]),
        _asking("forget-copies", command="cauter undo --forget"),
        _asking("edit-settings", file=files, by_hand=True),
    ]


def _asking(name: str, **when: Any) -> Rule:
    when = {"trigger": "the guards are about to be changed", "unless": {"command": "cauter --help"}, **when}
    return Rule.from_document(
        {"format": 3, "id": name, "when": when, "do": {"directive": _DIRECTIVE, "guard": "ask"}}, "cauter"
    )


def _rule_files(project: Project, stopping: Sequence[Rule]) -> list[str]:
    """A guard that is not in git yet is still being written."""
    tracked = set((look(project.root, "ls-files", "-z", "--", f"{FOLDER}/rules") or "").split("\0"))
    paths = [rule.path for rule in stopping if rule.path and not rule.pack]
    own = (f"/{name}" for name in map(project.relative, paths) if name in tracked)
    user = project.user
    personal = [user.config_file, user.packs_folder, *(path for path in paths if path.is_relative_to(user.folder))]
    kept_out = (f"!/{FOLDER}/{name}" for name in ("rules", "drafts", "schemas"))
    return [f"/{FOLDER}", *kept_out, *own, *map(_from_home, personal)]


def _hook_files(project: Project, event: Event) -> list[str]:
    """Less those that this edit is known to leave our hooks working in."""
    found = {project.root / name: f"/{name}" for name in _SETTINGS}
    for settings in (hooks_of(agent).settings for agent in AGENTS):
        path = settings.user_path(settings.files[0])
        found[path] = _from_home(path)
    edits = {Path(event.cwd, name).resolve(): text for name, text in event.content.items()}
    return [glob for path, glob in found.items() if _may_weaken(path, edits.get(path.resolve()))]


def _removed_folders(event: Event, files: Sequence[str]) -> list[str]:
    """Globs for the folders around these files that the line may remove or move, and for nothing else in them."""
    commands = parse(event.command).reached if event.tool == SHELL else ()
    names = [os.path.basename(os.path.normpath(name)) for each in commands for name in _taken_away(each)]
    around = {each for file in files for each in PurePosixPath(file).parents[:-1] if str(each) != "~"}
    removed = sorted(each for each in around if any(fnmatch.fnmatchcase(each.name, name) for name in names))
    return [glob for each in removed for glob in (f"{each}/", f"!{each}/*")]


def _taken_away(command: Command) -> list[str]:
    """The folder that a file is copied or moved into stays."""
    facts = command.facts
    if not command.fits((*facts.copies, *facts.moves)):
        return command.changed_files
    return [name for name in command.changed_files if name != "".join(command.operands[-1:])]


def _may_weaken(path: Path, new: str | None) -> bool:
    old = decoded(content_of(path, follow=True) or b"")
    if new is None:
        return bool(_ENTRY.search(old))
    is_kept = Counter(_ENTRY.findall(new)) >= Counter(_ENTRY.findall(old))
    return not is_kept or len(_SWITCH.findall(new)) > len(_SWITCH.findall(old))


def _from_home(path: Path) -> str:
    home, path = Path.home().resolve(), path.resolve()
    return f"~/{path.relative_to(home)}" if path.is_relative_to(home) else str(path)
