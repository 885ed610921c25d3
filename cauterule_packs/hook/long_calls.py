"""What an agent leaves out at an end: the line of a command that outlasted its call, or the folder it began in."""

import os
import re
import shlex

from cauterule_packs.hook.memory import Memory
from cauterule_packs.rules.event import AFTER, BEFORE, SHELL, Event
from cauterule_packs.safety.redaction import redact

_MOST_KEPT = 50


def complete(event: Event, memory: Memory) -> bool:
    """Fill that in. False for news of a command that still runs, or that we never saw begin."""
    if event.tool != SHELL or event.moment not in (BEFORE, AFTER):
        return True
    if event.moment == BEFORE:
        if event.call_id and re.search(r"\b(?:cd|pushd|popd)\b", event.command):
            _keep(memory, "folders", event.call_id, event.cwd)
        return True
    if (began := memory.state.get("folders", {}).pop(event.call_id, event.cwd)) != event.cwd:
        event.cwd, event.shell_folder = began, event.cwd
    if event.job and event.command:
        _keep(memory, "jobs", event.job, [redact(event.command), event.cwd])
    elif event.job:
        if not event.ran or event.job not in memory.state.get("jobs", {}):
            return False
        event.command, began = memory.state["jobs"].pop(event.job)
        event.cwd, event.shell_folder = began, event.cwd * (began != event.cwd)
    return True


def from_the_shell(event: Event, line: str) -> str:
    """A line for the folder that the call began in, made to work from where the agent's shell now is."""
    if not event.shell_folder:
        return line
    way_there = f"cd {shlex.quote(os.path.relpath(event.shell_folder, event.cwd))} && "
    if line.startswith(way_there):
        return line.removeprefix(way_there)
    return f"cd {shlex.quote(os.path.relpath(event.cwd, event.shell_folder))} && {line}"


def _keep(memory: Memory, kind: str, name: str, value: object) -> None:
    memory.state[kind] = dict([*memory.state.get(kind, {}).items(), (name, value)][-_MOST_KEPT:])
