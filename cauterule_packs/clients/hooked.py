"""What a repository's committed settings let our guards see. For reviews, where a look-alike must not pass."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.errors import CauterError
from cauterule_packs.history.tools import kind_of
from cauterule_packs.rules.event import BEFORE, EDIT, READ, SHELL

_ALL_TOOLS = frozenset((SHELL, EDIT, READ))


def hook_files() -> list[str]:
    """From the root. An agent's further files are personal."""
    return list(dict.fromkeys(hooks_of(agent).settings.files[0] for agent in AGENTS))


def reach_of(root: Path, agent: str) -> frozenset[str]:
    """The tools whose calls the agent shows us first, and the other moments that it reports."""
    hooks = hooks_of(agent)
    path, route = root / hooks.settings.files[0], hooks.settings.route or agent
    try:
        if hooks.settings.plugin:
            return (
                _ALL_TOOLS if re.search(rf"(?s)cauter.*\b{route}\b", path.read_text(errors="replace")) else frozenset()
            )
        settings = SettingsFile(path).document
    except (CauterError, OSError):
        return frozenset()
    listed = settings.get("hooks")
    if settings.get("disableAllHooks") or not isinstance(listed, dict):
        return frozenset()
    reach: set[str] = set()
    for name, moment in hooks.events.items():
        for matcher in _matchers(listed.get(name), route):
            tools = _ALL_TOOLS if matcher in ("", "*", ".*") else _ALL_TOOLS & set(map(kind_of, matcher.split("|")))
            reach |= tools if moment == BEFORE else {moment}
    return frozenset(reach)


def is_guarded(root: Path, agent: str) -> bool:
    return SHELL in reach_of(root, agent)


def _matchers(entries: Any, route: str, matcher: str = "") -> Iterator[str]:
    """Of the entries that run our hook, and whose answer the agent waits for."""
    call = rf"(?:[^\s;&|#]*/)?(?:cauter|cauterule-packs)[ -]hook {route}(?: [a-z][a-z-]*)?(?: 2>/dev/null)?"
    line = rf"(?:\{{ +)?{call}(?: \|\| {call})?(?: \|\| (?:true|echo '.*'))?(?:; \}})?"
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict) and not entry.get("async"):
            own = str(entry.get("matcher") or matcher)
            yield from _matchers(entry.get("hooks"), route, own)
            if re.fullmatch(line, str(entry.get("command") or entry.get("bash"))):
                yield own
