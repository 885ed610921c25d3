"""What a repository's committed settings let our guards see. For reviews, where a look-alike must not pass."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.clients.client import Hooks
from cauterule_packs.clients.shared.fields import mapping
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.history.tools import kind_of
from cauterule_packs.project import Project
from cauterule_packs.rules.event import BEFORE, EDIT, READ, SHELL

ABSENT, NARROWED = "has no hooks", "has hooks that miss some calls"  # installing them again mends these

_ALL_TOOLS = frozenset((SHELL, EDIT, READ, "any other"))
# Any other key, such as `async` or `if`, may keep a call from us or our answer from the agent.
_HARMLESS = {"matcher", "hooks", "type", "command", "bash", "name", "description", "statusMessage", "onFailure"}


def hook_files() -> list[str]:
    """From the root: those that hold our hooks, and those that can switch them off."""
    settings = [hooks_of(agent).settings for agent in AGENTS]
    return list(dict.fromkeys(path for each in settings for path in (each.files[0], *each.switches)))


def reach_of(root: Path, agent: str) -> frozenset[str]:
    """The tools whose calls the agent shows us first, and the other moments that it reports."""
    reach = _listed(root, agent)
    return frozenset() if reach and _switched_off(root, agent) else reach


def fault_of(root: Path, agent: str) -> str:
    """What follows the agent's name if its hooks see less than those that we install."""
    reach = _listed(root, agent)
    if SHELL not in reach:
        return ABSENT
    if words := _switched_off(root, agent):
        return f"does not run the hooks: {words}"
    return "" if reach >= _whole(hooks_of(agent)) else NARROWED


def sees(matcher: str, tool: str) -> bool:
    """Whether an entry with this matcher is shown that kind of tool. Earlier releases narrowed theirs."""
    kinds = map(kind_of, matcher.split("|"))
    return matcher in ("", "*", ".*") or tool in kinds or ("mcp__.*" in matcher and tool.startswith("mcp__"))


def _whole(hooks: Hooks) -> frozenset[str]:
    return _ALL_TOOLS | set(hooks.events.values()) - {BEFORE}


def _listed(root: Path, agent: str) -> frozenset[str]:
    hooks = hooks_of(agent)
    path, route = root / hooks.settings.files[0], hooks.settings.route or agent
    try:
        if not hooks.settings.entry:
            is_ours = re.search(rf"(?s)cauter.*\b{route}\b", path.read_text(errors="replace"))
            return _whole(hooks) if is_ours else frozenset()
        listed = mapping(SettingsFile(path).document.get("hooks"))
    except (CauterError, OSError):
        return frozenset()
    ours = hooks.settings.entry("")
    timeouts = {key: value for key, value in ours.get("hooks", [ours])[0].items() if isinstance(value, int)}
    reach: set[str] = set()
    for name, moment in hooks.events.items():
        for matcher in _matchers(listed.get(name), route, timeouts):
            reach |= {tool for tool in _ALL_TOOLS if sees(matcher, tool)} if moment == BEFORE else {moment}
    return frozenset(reach)


def _switched_off(root: Path, agent: str) -> str:
    """By a file of the repository. One that git ignores is somebody's own."""
    obstacle = hooks_of(agent).settings.obstacle(Project(root, root / ".git", root / ".git"), True)
    words = obstacle.removeprefix(f"{root}{os.sep}")
    path = words.partition(" ")[0].replace(os.sep, "/")
    is_own = path not in hook_files() or ((root / ".git").exists() and Git(root).succeeds("check-ignore", path))
    return "" if is_own else words


def _matchers(entries: Any, route: str, timeouts: dict[str, int], matcher: str = "") -> Iterator[str]:
    """Of the entries that run our hook, and whose answer the agent waits for."""
    call = rf"(?:[^\s;&|#]*/)?(?:cauter|cauterule-packs)[ -]hook {route}(?: [a-z][a-z-]*)?(?: 2>/dev/null)?"
    line = rf"(?:\{{ +)?{call}(?: \|\| {call})?(?: \|\| (?:true|echo '.*'))?(?:; \}})?"
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict) and all(_is_harmless(*each, timeouts) for each in entry.items()):
            own = str(entry.get("matcher") or matcher)
            yield from _matchers(entry.get("hooks"), route, timeouts, own)
            if re.fullmatch(line, str(entry.get("command") or entry.get("bash"))):
                yield own


def _is_harmless(key: str, value: object, timeouts: dict[str, int]) -> bool:
    """A call goes ahead when its hook times out. A tenth of our own time-out still does for a first answer."""
    if key in timeouts:
        return isinstance(value, int | float) and value >= timeouts[key] / 10
    return key in _HARMLESS or not value
