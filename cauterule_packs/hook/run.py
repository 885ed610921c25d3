"""`cauter run`: the hooks' work around one command, for agents, scripts and jobs that have no hooks."""

import contextlib
import dataclasses
import json
import os
import shlex
import shutil
import signal
import sys
import time
from collections.abc import Sequence
from typing import Any

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.clients.client import ASK, STOP, Client
from cauterule_packs.files import locked, write_atomically
from cauterule_packs.git.variables import RUN_VARIABLE
from cauterule_packs.hook.active import active_rules
from cauterule_packs.hook.background import in_background
from cauterule_packs.hook.checkpoint import as_kept
from cauterule_packs.hook.context import Reply
from cauterule_packs.hook.log import faults_logged
from cauterule_packs.hook.memory import call_key
from cauterule_packs.hook.notices import take_notices
from cauterule_packs.hook.process import run_through
from cauterule_packs.hook.respond import respond
from cauterule_packs.hook.wording import TO_ALLOW, TO_ASK, TO_GO_ON, TO_PERMIT, TO_RERUN, fix_line
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, BEFORE, EDIT, Event

TRAJECTORY_VARIABLE = "CAUTER_TRAJECTORY"
DENIED_STATUS = 126  # the shell's code for a command that was found and may not be run
SAME_RUN_WITHIN = 30 * 60
_AGENT = "run"
_LOCK_PATIENCE = 10
_ABILITIES = Client("cauter run", rewrites=True, tells_the_person=True)


def run(project: Project | None, arguments: Sequence[str]) -> int:
    """The command's exit code, negative for a signal. No fault of ours keeps it from running."""
    if project is None:
        return run_through(arguments)[0]
    agent_run = os.environ.get(TRAJECTORY_VARIABLE, "")
    with faults_logged(project, "run"):
        project.user.note_visit(project)
        agent_run = _begin(project, agent_run)
    event = Event(BEFORE, _AGENT, agent_run or _new_name(), os.getcwd(), shlex.join(arguments))
    event.call_id = os.urandom(8).hex()
    os.environ[RUN_VARIABLE] = "1"
    guarded = _guard(project, event)
    status, reply = DENIED_STATUS, guarded
    if not guarded.verdict:
        if guarded.corrected:
            event.command = guarded.corrected
            arguments = [shutil.which("bash") or "sh", "-c", event.command]
        status, event.output = run_through(arguments)
        stopped = -status in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGPIPE)
        event.moment, event.time, event.ran = AFTER, time.time(), not stopped
        event.exit = status if status >= 0 else 128 - status
        reply = respond(project, event, _ABILITIES)
        _tell(reply, [*reply.for_person, *take_notices(project)])
    with faults_logged(project, "run"):
        _finish(project, event, reply)
    return status


def _guard(project: Project, event: Event) -> Reply:
    """A question is put to the person at the terminal."""
    reply = respond(project, event, dataclasses.replace(_ABILITIES, asks=os.isatty(0) and os.isatty(2)))
    reply.text = reply.text.replace(TO_GO_ON, TO_RERUN).replace(f"\n{TO_ASK}", "")
    _tell(reply, [TO_PERMIT if each.endswith(TO_ALLOW) else each for each in reply.for_person])
    if reply.verdict == ASK:
        reply.verdict = "" if _is_approved(project, event, reply.corrected or event.command) else STOP
    return reply


def _is_approved(project: Project, event: Event, line: str) -> bool:
    """The call is not open meanwhile: we may be killed at the question, and it would be blamed for later losses."""
    limits = active_rules(project).config.checkpoints
    copies = limits and Run(project, event.session, limits)
    with faults_logged(project, "taking a checkpoint"):
        if copies:
            copies.cancel(call_key(event))
    print("cauter: run it? [y/N] ", end="", file=sys.stderr, flush=True)
    is_approved = os.read(0, 1024).strip().lower() in (b"y", b"yes")
    with faults_logged(project, "taking a checkpoint"):
        if copies and is_approved:
            _tell(Reply(), [copies.before(call_key(event), as_kept(line))])
    return is_approved


def _tell(reply: Reply, notices: Sequence[str] = ()) -> None:
    # We cannot know that the caller is the one who read the rule before, so a repeat is cut short and not left out.
    repeats = [f"cauter: rule {each.rule.told_id} applies again. {fix_line(each)}".strip() for each in reply.repeats]
    with contextlib.suppress(OSError):
        for text in filter(None, dict.fromkeys((reply.text, *repeats, *notices))):
            print(text, file=sys.stderr, flush=True)


def _begin(project: Project, named: str) -> str:
    """The agent run's id. Files that changed since its last call are recorded as an edit."""
    with locked(project.run_lock, patience=_LOCK_PATIENCE):
        state = _state(project)
        if not named and abs(time.time() - state.get("time", 0)) > SAME_RUN_WITHIN:
            state["id"] = _new_name()
        _save(project, state if named else {**state, "time": time.time()})
    agent_run = named or str(state["id"])
    limits = active_rules(project).config.checkpoints
    if state.get("watched") == agent_run and limits and (changes := Run(project, agent_run, limits).look()):
        edit = Event(AFTER, _AGENT, agent_run, str(project.root), min(change.path for change in changes), EDIT)
        edit.exit = 0
        respond(project, edit, _ABILITIES)
    return agent_run


def _finish(project: Project, event: Event, reply: Reply) -> None:
    with locked(project.run_lock, patience=_LOCK_PATIENCE):
        state = _state(project)
        if state.get("id") == event.session:
            state["time"] = time.time()
        # An edit matters only between a failure and its repair, where it may be the real cure.
        left = active_rules(project).config.gates.window if event.exit else state.get("steps_left", 0) - 1
        _save(project, {**state, "watched": event.session if left > 0 else None, "steps_left": max(left, 0)})
    in_background(reply.later)


def _state(project: Project) -> dict[str, Any]:
    try:
        return dict(json.loads(project.run_file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _save(project: Project, state: dict[str, Any]) -> None:
    write_atomically(project.run_file, json.dumps(state))


def _new_name() -> str:
    return f"run-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{os.urandom(3).hex()}"
