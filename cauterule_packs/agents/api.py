"""The Python API. `cauterule_packs` exports its names; docs/reference/api.md describes them."""

import contextlib
import os
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from cauterule_packs.agents.tool_calls import DeniedError, watched
from cauterule_packs.clients.client import Client
from cauterule_packs.errors import CauterError
from cauterule_packs.history.store import History
from cauterule_packs.history.tools import kind_of
from cauterule_packs.hook import wording
from cauterule_packs.hook.advice import Findings
from cauterule_packs.hook.consult import findings, known_failure_of
from cauterule_packs.hook.memory import Memory
from cauterule_packs.hook.record import remembered_step
from cauterule_packs.hook.reply import Reply, before_call
from cauterule_packs.project import open_project
from cauterule_packs.rules import index
from cauterule_packs.rules.event import AFTER, BEFORE, EDIT, READ, SHELL, Event
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.render import rule_line
from cauterule_packs.rules.rule import Guard
from cauterule_packs.rules.search import TASK_BUDGET, rules_for_task

__all__ = ["Advice", "CauterError", "DeniedError", "Match", "Session"]

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Folder = str | os.PathLike[str]

_MATCHING = threading.Lock()  # frameworks run tools in threads, and there is one shell parser
_WATCHED = Client("A watched tool")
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
        self._sees_run = agent != "mcp"  # an MCP client reports only its failures

    def check(self, command: str, *, tool: str = SHELL, cwd: _Folder = ".") -> Advice:
        """The guards for a call that has not run yet. For a file tool, `command` is the path. Nothing is stored."""
        with _MATCHING:
            found = self._findings(self._event(BEFORE, command, tool, cwd), rewrites=True)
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

    def prompt(self, task: str, *, budget: int = TASK_BUDGET) -> str:
        """The rules for a task described in words, as Markdown of at most `budget` characters."""
        rules = index.load_rules(self._project, personal=True).active
        return "\n".join(map(rule_line, rules_for_task(rules, task, budget).kept))

    def watch(self, tool: Callable[_P, _R]) -> Callable[_P, _R]:
        """Decorate a tool, plain or async: check guards, record each call, and add advice to its result or error."""
        return watched(self, tool)

    def _event(self, moment: str, command: str, tool: str, cwd: _Folder) -> Event:
        folder = os.path.abspath(os.path.join(self._folder, cwd))
        event = Event(moment, self._agent, self.id, folder, command, kind_of(tool))
        event.files = [command] if event.tool in (EDIT, READ) and command and "://" not in command else []
        event.name, event.call_id = tool, uuid.uuid4().hex
        return event

    def _findings(self, event: Event, rewrites: bool = False) -> Findings:
        def question(compiled: index.Index) -> Findings | None:
            guarded = event.moment == BEFORE
            return findings(self._project, compiled, event, guarded=guarded, rewrites=rewrites, sees_run=self._sees_run)

        return index.consult(self._project, question) or Findings()

    def _guard(self, event: Event) -> Reply:
        """For a watched tool, which can neither ask a person nor run another command."""
        with _MATCHING:
            found = self._findings(event)
            reply = before_call(self._project, event, found, _WATCHED) if found.guards else Reply()
            reply.add(wording.advice_text(reply.repeats, wording.WARNED))
        if reply.verdict:
            with contextlib.suppress(CauterError, OSError):  # the call stays stopped, even if that cannot be kept
                self._store(event, reply)
        return reply

    def _advice(self, event: Event, output: str, exit_code: int | None) -> Advice:
        event.moment, event.time, event.output, event.exit = AFTER, time.time(), output, exit_code
        with _MATCHING:
            found = self._findings(event).advice
            if not found and event.tool == READ:  # a rule may name the tool itself, as in `tool: fetch`
                event.tool = event.name
                found = self._findings(event).advice
                event.tool = event.name if found else READ
            text = wording.advice_text(found, wording.failure_heading(event.tool, exit_code))
            known = known_failure_of(self._project, event, found)
            matches = tuple(_match(each, each.rule.guard) for each in found)
            return Advice(matches=matches, text=text, known=known.as_json() if known else None)

    def _record(self, event: Event, output: str, exit_code: int | None) -> Advice:
        advice, reply = self._advice(event, output, exit_code), Reply()
        reply.shown = [each.id for each in advice.matches[: wording.MAX_RULES]]
        self._store(event, reply)
        return advice

    def _store(self, event: Event, reply: Reply) -> None:
        with _MATCHING, Memory(self._project, event) as memory:
            step = remembered_step(self._project, event, reply, memory)
        with History.open(self._project) as history:
            history.record(self.id, [step], self._agent)


def _match(firing: Firing, guard: Guard) -> Match:
    fields: dict[str, Any] = {**firing.as_json(), "guard": str(guard) or None, "retry": firing.retry}
    return Match(**fields)
