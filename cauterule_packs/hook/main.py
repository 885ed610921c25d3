"""`cauter hook AGENT [EVENT]`: a payload on stdin, the agent's answer on stdout, and always exit 0.

It runs on every command. The answer needs only the compiled index; redacting and recording follow in the background.
"""

from __future__ import annotations

import json
import os
import sys
from typing import NoReturn

from cauterule_packs.clients import AGENTS, read_event, write_answer
from cauterule_packs.clients.client import Answer
from cauterule_packs.errors import CauterError, require_posix
from cauterule_packs.hook.log import faults_logged
from cauterule_packs.hook.memory import came_by_other_level
from cauterule_packs.hook.notices import take_notices
from cauterule_packs.hook.reply import Reply
from cauterule_packs.hook.respond import respond
from cauterule_packs.project import Project, find_project
from cauterule_packs.rules.event import AFTER, Event

MAX_PAYLOAD = 64 << 20


def serve(route: str, name: str = "", *, for_user: bool = False) -> NoReturn:
    try:
        os.closerange(3, 256)  # or the background copy would hold the agent's pipes open
        home = None
        with faults_logged(None, "finding the repository"):
            home = _watched((route in AGENTS and os.environ.get(AGENTS[route].root_variable)) or ".")
        with faults_logged(home, f"hook {route}"):
            event = _event(route, name)
            if event and (project := _project_of(event, home)):
                with faults_logged(project, f"hook {route}"):
                    if not _is_taken(project, event, for_user):
                        _handle(project, event)
    finally:
        os._exit(0)  # any other code would deny the command on some agent


def _event(route: str, name: str) -> Event | None:
    try:
        require_posix("An agent's hook")
        if route not in AGENTS or sys.stdin.isatty():
            raise CauterError(f"give one of {', '.join(AGENTS)}, and that agent's JSON payload on stdin.")
    except CauterError as error:
        print(f"cauter hook: {error}", file=sys.stderr, flush=True)
        raise
    data = sys.stdin.buffer.read(MAX_PAYLOAD + 1)
    if len(data) > MAX_PAYLOAD:
        raise CauterError(f"the payload is larger than the limit of {MAX_PAYLOAD >> 20} MiB, and was ignored.")
    try:
        payload = json.loads(data.decode("utf-8-sig" if data[:1] == b"\xef" else "utf-8", "replace"))
    except ValueError:
        payload = None
    if not isinstance(payload, dict):
        raise CauterError("the payload on stdin is not a JSON object, and was ignored. Check the agent's settings.")
    return read_event(route, name, payload, os.getcwd())


def _watched(folder: str) -> Project | None:
    project = find_project(folder)
    is_watched = project and (project.folder.is_dir() or project.shared_state.is_dir() or project.user.folder.is_dir())
    return project if is_watched else None


def _project_of(event: Event, home: Project | None) -> Project | None:
    """The worktree that the command ran in. Another repository that the agent walks into has no say over it."""
    here = _watched(event.cwd)
    return here if home is None or (here and str(here.common_dir) == str(home.common_dir)) else home


def _is_taken(project: Project, event: Event, for_user: bool) -> bool:
    """By our hook in the agent's other settings, the user's or the project's."""
    if not project.user.folder.is_dir():
        return False
    try:
        project.user.note_visit(project)
        return came_by_other_level(project, event, for_user)
    except OSError:  # twice is better than never
        return False


def _handle(project: Project, event: Event) -> None:
    if os.path.lexists(f"{project.folder}/.installing"):  # a pack installation was killed
        from cauterule_packs.packs.recovery import recover

        recover(project)
    agent = AGENTS[event.agent]
    reply = respond(project, event, agent)
    for_person = ""
    if agent.tells_the_person:  # with the others, notices wait for the next commit
        for_person = "\n".join(take_notices(project)) if event.moment == AFTER else reply.for_person
    if reply.text or reply.corrected or for_person:
        answer = Answer(reply.verdict, reply.text, reply.corrected, for_person)
        print(json.dumps(write_answer(event, answer)), flush=True)
    if is_recorded(event, reply):
        _record(project, event, reply)


def is_recorded(event: Event, reply: Reply) -> bool:
    """A call that is stopped, asked about or replaced may never be heard of again."""
    return event.moment == AFTER or bool(reply.verdict or reply.corrected)


def _record(project: Project, event: Event, reply: Reply) -> None:
    from cauterule_packs.history import spool
    from cauterule_packs.hook.background import in_background, record

    announcement = spool.announce(project)

    def keep() -> None:
        follow_up = record(project, event, reply)
        os.close(announcement)
        follow_up()

    in_background(project, keep)
