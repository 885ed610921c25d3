"""The Python API. `cauterule_packs` exports its names; docs/reference/api.md describes them."""

import logging
import os
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from cauterule_packs.agents.tool_calls import DeniedError, watched
from cauterule_packs.clients.client import Client
from cauterule_packs.errors import CauterError
from cauterule_packs.git.variables import RUN_VARIABLE
from cauterule_packs.history.store import History
from cauterule_packs.history.tools import kind_of
from cauterule_packs.hook import checkpoint, wording
from cauterule_packs.hook.active import active_rules
from cauterule_packs.hook.background import do
from cauterule_packs.hook.consult import advice_on, findings, known_failure_of
from cauterule_packs.hook.context import Context, Reply
from cauterule_packs.hook.memory import Memory
from cauterule_packs.hook.respond import respond
from cauterule_packs.project import open_project
from cauterule_packs.rules.event import AFTER, BEFORE, EDIT, FINISH, PROMPT, READ, SHELL, Event
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.render import rule_line
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.search import TASK_BUDGET, rules_for_task

__all__ = ["Advice", "CauterError", "DeniedError", "Match", "Session"]

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Folder = str | os.PathLike[str]

_MATCHING = threading.Lock()  # frameworks run tools in threads, and there is one shell parser
_WATCHED = Client("A watched tool", tells_the_person=True)  # through `logging`
_CHECKING = Client("A program that checks a call", rewrites=True)
_HEADINGS = {Guard.DENY: wording.DENIED, Guard.ASK: wording.ASKED, Guard.WARN: wording.WARNED}


@dataclass(frozen=True, kw_only=True)
class Match:
    """A rule that matches a step, with its captures filled in."""

    id: str
    directive: str
    fix: str | None
    fix_kind: str | None  # "instead" replaces the command; "run" comes before trying it again
    because: str | None
    guard: str | None  # "warn", "ask", "deny" or "fix"
    retry: str | None = None  # the line to try again after a `run` fix


@dataclass(frozen=True, kw_only=True)
class Advice:
    """False when no rule matches."""

    matches: tuple[Match, ...] = ()  # in order of precedence
    text: str = ""  # the first few, in words for a model
    denied: bool = False
    action: str | None = None  # before a call, the strongest guard: "deny", "ask", "fix" or "warn"
    command: str | None = None  # the line as `fix` guards correct it
    known: dict[str, object] | None = None  # `key`, `runs` and `error` of a known failure that no specific rule matches

    def __bool__(self) -> bool:
        return bool(self.matches)


class Session:
    """One run of an agent in the repository around `path`. It sees changes to the rules, and threads may share it.

    Evidence is counted by run, so make one for each. Sessions with the same `id` continue one run.
    """

    def __init__(self, path: _Folder = ".", *, agent: str = "python", id: str | None = None) -> None:
        if not os.path.isdir(path):
            raise CauterError(f"{os.fspath(path)}: no such folder. Name one in your repository.")
        self._project = open_project(Path(path))
        self._folder = os.path.realpath(path)
        self._agent = agent
        self.id = id or str(uuid.uuid4())

    def check(self, command: str, *, tool: str = SHELL, cwd: _Folder = ".", content: str | None = None) -> Advice:
        """The guards for a call that has not run. For a file tool, `command` is the path and `content` its new text.

        Nothing enters history. If the call may write, a checkpoint is taken, by which `record` tells of a loss.
        """
        with _MATCHING:
            context = self._context(self._event(BEFORE, command, tool, cwd), _CHECKING)
            context.event.content = {} if content is None else {command: content}
            checkpoint.refresh(context)
            do(context.reply.later)
            found = findings(context)
            if not found.guards:
                return Advice()
            groups = {level: [firing for each, firing in found.guards if each == level] for level, _ in found.guards}
            texts = [
                wording.rewrite_text(group, found.corrected)
                if level == Guard.FIX
                else wording.advice_text(group, _HEADINGS[level])
                for level, group in groups.items()
            ]
            return Advice(
                matches=tuple(_match(firing, level) for level, firing in found.guards),
                text="\n".join(texts),
                denied=bool(found.denials),
                action=str(found.guards[0][0]),
                command=found.corrected or None,
            )

    def match(
        self, command: str, output: str, exit_code: int | None = 1, *, tool: str = SHELL, cwd: _Folder = "."
    ) -> Advice:
        """The rules for a finished step. `exit_code` is None if it is not known. Nothing is stored."""
        return self._advice(self._event(AFTER, command, tool, cwd), output, exit_code)

    def record(
        self, command: str, output: str, exit_code: int | None = 1, *, tool: str = SHELL, cwd: _Folder = "."
    ) -> Advice:
        """As `match`, and add the step to history, redacted. Record successes too: they show what fixed a failure."""
        return self._record(self._event(AFTER, command, tool, cwd), output, exit_code)

    def finish(self) -> Advice:
        """Call it when the agent is about to end its turn. While it is `denied`, send the agent back with the text.

        One rule does so at most twice in a turn. What is then still unmet is logged as a warning.
        """
        reply = self._respond(self._event(FINISH, "", SHELL, "."))
        if not reply.verdict:
            self._respond(self._event(PROMPT, "", SHELL, "."))
        return _stopped(Advice(), reply)

    def prompt(self, task: str, *, budget: int = TASK_BUDGET) -> str:
        """The rules for a task described in words, as Markdown of at most `budget` characters."""
        return "\n".join(map(rule_line, rules_for_task(self._rules(), task, budget).kept))

    def watch(self, tool: Callable[_P, _R]) -> Callable[_P, _R]:
        """Decorate a tool, plain or async: check guards, record each call, and add advice to its result or error."""
        os.environ[RUN_VARIABLE] = "1"
        return watched(self, tool)

    def _rules(self) -> list[Rule]:
        """The active ones. Where a file is broken, its last good version holds only for guards."""
        with _MATCHING:
            kept = active_rules(self._project)
        return load_rules(self._project, personal=True).active if kept.problems else kept.rules

    def _event(self, moment: str, command: str, tool: str, cwd: _Folder) -> Event:
        folder = os.path.abspath(os.path.join(self._folder, cwd))
        event = Event(moment, self._agent, self.id, folder, command, kind_of(tool))
        event.files = [command] if event.tool in (EDIT, READ) and command and "://" not in command else []
        event.name, event.call_id = tool, uuid.uuid4().hex
        return event

    def _context(self, event: Event, agent: Client) -> Context:
        return Context(self._project, event, agent, active_rules(self._project), Memory(self._project, event).read())

    def _guard(self, event: Event) -> Reply:
        """For a watched tool, which can neither ask a person nor run another command."""
        reply = self._respond(event)
        reply.add(wording.advice_text(reply.repeats, wording.WARNED))
        return reply

    def _respond(self, event: Event) -> Reply:
        with _MATCHING:
            reply = respond(self._project, event, _WATCHED, is_command=False)
        do(reply.later)
        for line in reply.for_person:
            logging.getLogger("cauterule_packs").warning(line)
        return reply

    def _advice(self, event: Event, output: str, exit_code: int | None) -> Advice:
        event.moment, event.time, event.output, event.exit = AFTER, time.time(), output, exit_code
        with _MATCHING:
            context = self._context(event, _WATCHED)
            found = advice_on(context)
            if not found and event.tool == READ:  # a rule may name the tool itself, as in `tool: fetch`
                event.tool = event.name
                found = advice_on(context)
                event.tool = event.name if found else READ
            text = wording.advice_text(found, wording.failure_heading(event.tool, exit_code))
            known = known_failure_of(context, found)
            matches = tuple(_match(each, each.rule.guard) for each in found)
            return Advice(matches=matches, text=text, known=known.as_json() if known else None)

    def _record(self, event: Event, output: str, exit_code: int | None) -> Advice:
        advice = self._advice(event, output, exit_code)
        reply = self._respond(event)
        if reply.verdict:
            advice = _stopped(advice, reply)
        elif reply.loss:
            advice = replace(advice, text="\n".join(filter(None, (reply.loss, advice.text))))
        with History.open(self._project):  # which takes the step in, or says why it cannot
            return advice


def _stopped(advice: Advice, reply: Reply) -> Advice:
    """With what breaks a policy after a call, or at the end of a turn."""
    matches = (*(_match(each, Guard.DENY) for each in reply.breaches), *advice.matches)
    return replace(advice, matches=matches, text=reply.text, denied=True, action="deny") if reply.verdict else advice


def _match(firing: Firing, guard: Guard) -> Match:
    fields: dict[str, Any] = {**firing.as_json(), "guard": str(guard) or None, "retry": firing.retry}
    return Match(**fields)
