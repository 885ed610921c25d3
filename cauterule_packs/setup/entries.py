"""The entries that each agent's settings get."""

import json
import re
import shlex
from typing import Any

from cauterule_packs.clients import AGENTS, EVENT_WORDS, hooks_of, write_answer
from cauterule_packs.clients.client import Answer
from cauterule_packs.rules.event import START, Event

Entry = dict[str, Any]

_OURS = rf"(?:\{{ +)?(?:\S*/)?(?:cauter|cauterule-packs)[ -]hook (?:{'|'.join(AGENTS)})\b"
_MISSING = "cauter is not installed or cannot start, so its rules are not enforced here. Install cauterule-packs."


def entries(agent: str, for_user: bool) -> dict[str, Entry]:
    """By event. Empty for an agent that loads a plugin instead."""
    hooks = hooks_of(agent)
    entry = hooks.settings.entry
    return {name: entry(_command(agent, name, for_user)) for name in hooks.events} if entry else {}


def without_ours(entries: list[Any]) -> list[Any]:
    """A hook of the user's that shares an entry with ours keeps that entry."""
    kept = []
    for entry in entries:
        inner = entry.get("hooks") if isinstance(entry, dict) else None
        if isinstance(inner, list) and (others := without_ours(inner)) != inner:
            kept += [{**entry, "hooks": others}] if others else []
        elif not (isinstance(entry, dict) and re.match(_OURS, str(entry.get("command") or entry.get("bash")))):
            kept.append(entry)
    return kept


def is_ours(entry: Any) -> bool:
    return without_ours([entry]) != [entry]


def _command(agent: str, name: str, for_user: bool) -> str:
    """It exits 0 whatever happens, or a teammate who lacks cauter would have every call denied on some agents."""
    settings, moment = hooks_of(agent).settings, hooks_of(agent).events[name]
    route = settings.route or agent
    words = [route, *[EVENT_WORDS[moment]] * settings.names_events, *["--user"] * for_user]
    # The first is quicker, and is missing from earlier releases.
    ways = [f"cauter-hook {' '.join(words)} 2>/dev/null", f"cauter hook {' '.join(words)}"]
    line = " || ".join([*ways, _say_it_is_missing(route, name) if moment == START else "true"])
    return f"{{ {line}; }}" if settings.one_command else line


def _say_it_is_missing(agent: str, name: str) -> str:
    answer = (
        Answer(for_person=_MISSING) if AGENTS[agent].tells_the_person else Answer(text=f"Tell the user: {_MISSING}")
    )
    return f"echo {shlex.quote(json.dumps(write_answer(Event(START, agent, name=name), answer)))}"
