"""From an agent's payload to its answer."""

import json
import os
import re
import sys

from cauterule_packs.checkpoints.place import folder_of, without_git
from cauterule_packs.checkpoints.run import Run
from cauterule_packs.clients import AGENTS, read_event, write_answer
from cauterule_packs.clients.client import Answer
from cauterule_packs.errors import CauterError, require_posix
from cauterule_packs.hook.background import Work
from cauterule_packs.hook.client import MAX_PAYLOAD
from cauterule_packs.hook.log import faults_logged
from cauterule_packs.hook.memory import call_key, came_by_other_level
from cauterule_packs.hook.notices import take_notices
from cauterule_packs.hook.respond import respond
from cauterule_packs.project import Project, User, find_project
from cauterule_packs.rules.event import AFTER, BEFORE, EDIT, Event

_END_BYTES = 1 << 16
_SHORT_FIELD = re.compile(rb'[{,]\s*"(\w{1,40})"\s*:\s*("(?:[^"\\]|\\.){0,1000}")')


def answer(arguments: list[str], folder: str, time: float, data: bytes) -> tuple[bytes, list[Work]]:
    """For `cauter hook AGENT [EVENT] [--user]`: what to print, and the work that follows."""
    route, name, *_ = (*(word for word in arguments if word != "--user"), "", "")
    home = None
    with faults_logged(None, "finding the repository"):
        home = _watched((route in AGENTS and os.environ.get(AGENTS[route].root_variable)) or folder)
    with faults_logged(home, f"hook {route}"):
        event = _event(route, name, folder, data)
        if event and event.moment == AFTER and (told := _tell_of_lost_git(event)):
            return told, []
        if event and event.tool == EDIT and (here := find_project(event.cwd)):
            _follow_into_worktree(event, here)
        if event and (project := _project_of(event, home)):
            event.time, is_whole = time, len(data) <= MAX_PAYLOAD
            with faults_logged(project, f"hook {route}"):
                if not _is_taken(project, event, "--user" in arguments):
                    return _handle(project, event, is_whole)
    return b"", []


def _event(route: str, name: str, folder: str, data: bytes) -> Event | None:
    try:
        require_posix("An agent's hook")
        if route not in AGENTS or os.isatty(0):
            raise CauterError(f"give one of {', '.join(AGENTS)}, and that agent's JSON payload on stdin.")
    except CauterError as error:
        print(f"cauter hook: {error}", file=sys.stderr, flush=True)
        raise
    try:
        payload = _outline(data) if len(data) > MAX_PAYLOAD else json.loads(data.decode("utf-8-sig", "replace"))
    except ValueError:
        payload = None
    if not isinstance(payload, dict):
        raise CauterError("the payload on stdin is not a JSON object, and was ignored. Check the agent's settings.")
    return read_event(route, name, payload, folder, os.environ)


def _outline(data: bytes) -> dict[str, object]:
    """Of a payload that is too large to read: enough to know whose call it is, and to ask about it."""
    found = _SHORT_FIELD.findall(data[:_END_BYTES] + b"\n" + data[-_END_BYTES:])
    fields = {name.decode(): json.loads(text.decode(errors="replace")) for name, text in reversed(found)}
    arguments = {"command": "(too large to read)", **fields}
    return {**fields, "tool_input": arguments, **({"toolArgs": arguments} if "toolName" in fields else {})}


def _tell_of_lost_git(event: Event) -> bytes:
    """After a call that removed `.git`, there is no repository to find, and only its checkpoints are left."""
    project = without_git(event.cwd)
    loss = Run(project, event.session).after(call_key(event)) if project else ""
    answer = Answer(text=loss, for_person=loss if AGENTS[event.agent].tells_the_person else "")
    return f"{json.dumps(write_answer(event, answer))}\n".encode() if loss else b""


def _watched(folder: str) -> Project | None:
    project = find_project(folder)
    if project and not (project.folder.is_dir() or project.shared_state.is_dir() or project.user.folder.is_dir()):
        return project if folder_of(project).is_dir() else None
    return project


def _follow_into_worktree(event: Event, here: Project) -> None:
    """An edit in another worktree of the clone is judged there, like a command that ran there."""
    places = [find_project(os.path.dirname(name)) if os.path.isabs(name) else None for name in event.files]
    roots = {each.root if each and each.common_dir == here.common_dir else here.root for each in places}
    if len(roots) == 1 and here.root not in roots:
        event.cwd = str(roots.pop())


def _project_of(event: Event, home: Project | None) -> Project | None:
    """The worktree that the command ran in. Another repository has a say only if someone set cauter up in it.

    Outside all repositories, the personal guards still hold.
    """
    if home and event.cwd == str(home.root):
        return home
    here = _watched(event.cwd)
    if here and (home is None or here.common_dir == home.common_dir or here.has_consent):
        return here
    return home or (user if event.moment == BEFORE and (user := User()).folder.is_dir() else None)


def _is_taken(project: Project, event: Event, for_user: bool) -> bool:
    """By our hook in the agent's other settings, the user's or the project's."""
    try:
        project.user.note_visit(project)
        return came_by_other_level(project, event, for_user)
    except OSError:  # twice is better than never
        return False


def _handle(project: Project, event: Event, is_whole: bool) -> tuple[bytes, list[Work]]:
    agent = AGENTS[event.agent]
    reply = respond(project, event, agent, is_whole=is_whole)
    lines = []
    if agent.tells_the_person:  # with the others, notices wait for the next commit
        lines = [*reply.for_person, *(take_notices(project) if event.moment == AFTER else ())]
    fields = write_answer(event, Answer(reply.verdict, reply.text, reply.corrected, "\n".join(lines)))
    return (f"{json.dumps(fields)}\n".encode() if fields else b""), reply.later
