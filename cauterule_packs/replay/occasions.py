"""A policy on a recorded run: the moments at which it applied, with all that the transcript tells of each."""

import contextlib
import dataclasses
import functools
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from cauterule_packs.history.model import USER, AgentRun, Change, Outcome, Step, Stop
from cauterule_packs.replay.near import Steps, only_looks
from cauterule_packs.rules import git_commands
from cauterule_packs.rules.call import Call, is_outside
from cauterule_packs.rules.event import BEFORE, COMMIT, EDIT, FINISH, READ, SHELL, Event
from cauterule_packs.rules.firing import Firing
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.matcher import match
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import NO_FILE, UNKNOWN, Content, Done, Facts, Situation, UnknownError
from cauterule_packs.rules.targets import covers, may_match, named_files, target_of
from cauterule_packs.rules.tasks import Tasks
from cauterule_packs.rules.texts import encoded
from cauterule_packs.shell.parse import Command, parse

_ENDS_A_MERGE = r"--(continue|abort|skip|quit)\b|git (reset|stash drop)"
_COMMIT_MADE = r"(?m)^\[\S+ [0-9a-f]{7,}\] "


class Occasion(NamedTuple):
    index_of_step: int
    subject: str  # the line, or the files
    breach: Firing | None
    is_decided: bool


class _Moment(NamedTuple):
    index_of_step: int
    event: Event
    facts: Facts
    is_known: bool = True


def is_policy(rule: Rule) -> bool:
    """A guard that is a team's decision, and neither a danger nor the repair of a failure."""
    return bool(rule.guard and (rule.policy or rule.files)) and not rule.risks and not rule.is_text_only


class RecordedRun:
    def __init__(self, agent_run: AgentRun, tasks: Tasks) -> None:
        self.steps = agent_run.steps
        self.tasks = tasks  # as the project has them today

    def occasions(self, rule: Rule, near: Steps) -> Iterator[Occasion]:
        applying = rule.occasion
        for index, event, facts, is_known in self._moments(rule, near):
            steps = functools.partial(self._done_before, index, event.moment)
            situation = Situation({"steps": steps, "tasks": lambda _: self.tasks, **facts})
            if _firing(applying, event, situation):
                firing = _firing(rule, event, situation) if is_known else None
                is_known &= firing is None or (firing.is_sure and not firing.unread)
                yield Occasion(index, _subject(event) if firing else "", firing if is_known else None, is_known)

    def _moments(self, rule: Rule, near: Steps) -> Iterator[_Moment]:
        if rule.at:
            yield from self._commits if COMMIT in rule.at else ()
            yield from self._finishes if FINISH in rule.at else ()
        elif rule.watches_files:
            for index in self._tried:
                yield from self._edits(rule, index)
        else:
            for index in sorted(near.naming(rule)):
                step = self.steps[index]
                if step.tool != USER and (not rule.commands or may_match(rule, step.command)):
                    event = _call(step)
                    yield _Moment(index, event, {}, is_known=not rule.input or bool(event.arguments))

    def _edits(self, rule: Rule, index: int) -> Iterator[_Moment]:
        """The lines that an edit took out and put in stand for the file before it and after."""
        step, changes = self.steps[index], [each for each in self._tried[index] if covers(rule, each.path)]
        facts: Facts = {"committed": lambda path: not self._is_new(path, index)}
        if changes and step.tool == SHELL:
            yield _Moment(index, _call(step), facts, is_known=not rule.reads_content)
        for change in changes if step.tool != SHELL else ():
            event = Event(BEFORE, command=change.path, tool=EDIT)
            before = self._before(change, index)
            if not rule.reads_content or change.added is None or before is None:
                yield _Moment(index, event, facts, is_known=not rule.reads_content)
            else:
                old = {change.path: before}.get
                event.content = {change.path: change.added}
                yield _Moment(index, event, {**facts, "text": old, "before": old})

    def _before(self, change: Change, index: int) -> Content | None:
        if change.removed is not None:
            return encoded(change.removed)
        return NO_FILE if self._created.get(change.path) == index else None

    def _is_new(self, path: str, index: int) -> bool:
        created = self._created.get(path, index + 1)
        return created <= index and not any(at < index and path in event.changed for at, event, *_ in self._commits)

    def _done_before(self, index: int, moment: str) -> list[Done]:
        return [each for each in self._done[: index + (moment == FINISH)] if each]

    @functools.cached_property
    def _changes(self) -> list[list[Change]]:
        """For each step, of files in the repository."""
        return [[each for each in _changes_of(step) if not is_outside(each.path)] for step in self.steps]

    @functools.cached_property
    def _tried(self) -> dict[int, list[Change]]:
        """By step, what it changed, or would have if a guard had not stopped it."""
        tried = (
            _changes_of(step._replace(outcome=Outcome.UNKNOWN)) if step.stop is Stop.GUARDED else changes
            for step, changes in zip(self.steps, self._changes, strict=True)
        )
        return {index: changes for index, changes in enumerate(tried) if changes}

    @functools.cached_property
    def _done(self) -> list[Done | None]:
        return [
            _as_done(step, changes) if step.outcome is not Outcome.NOT_RUN and step.tool != USER else None
            for step, changes in zip(self.steps, self._changes, strict=True)
        ]

    @functools.cached_property
    def _created(self) -> dict[str, int]:
        """An agent reads a file before it writes over it, so one that it writes whole and unseen is new."""
        seen, created = set[str](), dict[str, int]()
        for index, (step, changes) in enumerate(zip(self.steps, self._changes, strict=True)):
            whole = (each.path for each in changes if each.added is not None and each.removed is None)
            created |= {path: index for path in whole if path not in seen}
            seen.update([each.path for each in changes], _read_by(step))
        return created

    @functools.cached_property
    def _commits(self) -> list[_Moment]:
        """Each with the run's changes that it took in. A commit that failed is tried again, and counts once."""
        found, pending, added = [], dict[str, None](), list[str]()
        is_merging = False  # the commit that ends a merge is left alone
        for index, step in enumerate(self.steps):
            pending |= dict.fromkeys(each.path for each in self._changes[index])
            has_conflict = step.failed and "CONFLICT (" in step.output and "stash" not in step.command
            is_merging = has_conflict or (is_merging and not re.search(_ENDS_A_MERGE, step.command))
            if step.tool != SHELL or "git" not in step.command or not _got_through(step):
                continue
            for command in parse(step.command).reached:
                added += _staged_by(step, command)
                if git_commands.is_commit(command) and _is_here(step, command):
                    files = [path for path in pending if not added or is_under(path, added)]
                    event = dataclasses.replace(_call(step), moment=COMMIT, changed=files)
                    if not (is_merging or (command.has("--no-edit") and not command.has("--amend"))):
                        found.append(_Moment(index, event, self._files_at(index)))
                    if step.outcome is not Outcome.NOT_RUN:
                        pending, added, is_merging = {path: None for path in pending if path not in files}, [], False
                    break
        return found

    @functools.cached_property
    def _finishes(self) -> list[_Moment]:
        found, changed = [], dict[str, None]()
        for index, step in enumerate(self.steps):
            changed |= dict.fromkeys(each.path for each in self._changes[index])
            is_last = index + 1 == len(self.steps) or self.steps[index + 1].tool == USER
            if is_last and changed and step.outcome is not Outcome.NOT_RUN:  # or a person broke in
                found.append(_Moment(index, Event(FINISH, changed=list(changed)), self._files_at(index)))
            changed = {} if is_last else changed
        return found

    def _files_at(self, index: int) -> Facts:
        return {
            "committed": lambda path: not self._is_new(path, index),
            "before": lambda path: NO_FILE if self._created.get(path, index + 1) <= index else b"",
        }


def _firing(rule: Rule, event: Event, situation: Situation) -> Firing | None:
    found = match([rule], event, situation)
    return next(iter(found.guards + found.undecided), None)


def _subject(event: Event) -> str:
    """Of a line that commits, the commit alone, with the first line of its message."""
    for command in filter(git_commands.is_commit, parse(event.command).reached if event.moment == COMMIT else ()):
        with contextlib.suppress(UnknownError):
            title = git_commands.message(Call(event, UNKNOWN), target_of(event.command, command)).partition("\n")[0]
            return shlex.join(["git", "commit", "-m", title])
    return event.command or ", ".join(event.changed)


def _call(step: Step) -> Event:
    event = Event(BEFORE, cwd=step.cwd, command=step.command, tool=step.tool)
    if step.tool == READ and "://" in step.command:  # no other tool's arguments are stored
        event.tool_name, event.arguments = "fetch", {"url": step.command}
    return event


def _changes_of(step: Step) -> list[Change]:
    """Where no hook saw what a shell line changed, its words have to tell."""
    if step.outcome is Outcome.NOT_RUN or (step.tool == EDIT and step.failed):
        return []
    if step.changes or step.tool != SHELL:
        return list(step.changes) or ([Change(step.command)] if step.tool == EDIT and step.command else [])
    commands = () if only_looks(step.command) else parse(step.command).reached
    named = ((command, names) for command in commands if (names := command.changed_files))
    return [Change(path) for command, names in named for path in _placed(step, command, names)]


def _as_done(step: Step, changes: list[Change]) -> Done:
    line = step.command if step.tool == SHELL else ""
    return Done(line, not step.failed, [each.path for each in changes], _read_by(step), step.cwd)


def _read_by(step: Step) -> list[str]:
    return [step.command] if step.tool == READ and not step.failed else []


def _placed(step: Step, command: Command, names: list[str]) -> list[str]:
    return named_files(Call(_call(step), UNKNOWN), step.command, command, names)


def _got_through(step: Step) -> bool:
    """Or would have, had one of our guards not stopped it. A line may also fail after its commit, as at a push."""
    if step.failed and re.search(_COMMIT_MADE, step.output):
        return True
    return step.stop is Stop.GUARDED or not (step.failed or step.outcome is Outcome.NOT_RUN)


def _is_here(step: Step, command: Command) -> bool:
    """Agents try things out in scratch repositories."""
    return not any(path.startswith(("/tmp", "/var/folders", "/private")) for path in _placed(step, command, ["."]))


def _staged_by(step: Step, command: Command) -> list[str]:
    """As globs."""
    verb, *names = command.operands or [""]
    if command.program != "git" or verb not in ("add", "stage"):
        return []
    paths = _placed(step, command, names)
    return [f"/{path}" for path in paths] if paths and "." not in paths and not any(map(is_outside, paths)) else ["*"]
