"""A failed step and what followed it."""

import posixpath
import re
import shlex
from typing import NamedTuple

from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.tools import USER
from cauterule_packs.rules.blame import is_missing
from cauterule_packs.rules.event import EDIT, SHELL
from cauterule_packs.shell import commands
from cauterule_packs.shell.parse import Command, parse

_LONGEST_DETOUR = 12  # steps
_CHECK_OPTIONS = frozenset({"--check", "--check-only", "--verify-no-changes", "--list-different", "--diff"})
_MOST_COMMANDS = 300  # after one failure. Each is compared with the others


class LaterCommand(NamedTuple):
    """One simple command that the agent ran after the failure."""

    command: Command
    step: Step
    index_of_step: int
    after_edit: bool  # a file was edited since the failure, so this proves nothing about a shell repair
    after_person: bool = False  # a person spoke since the failure, and may have fixed it unseen

    @property
    def ran(self) -> bool:
        """In `a && b`, a failure may mean that `b` never started."""
        working = (each for each in parse(self.step.command).commands if each.does_work and not each.substituted)
        return not self.step.failed or next(working, self.command) == self.command

    @property
    def succeeded(self) -> bool:
        return not self.step.failed

    @property
    def changes_something(self) -> bool:
        if self.command.program == "cd":  # an absolute path is mostly the agent making sure of where it stands
            return _is_relative("".join(self.command.arguments))
        return not commands.is_lookup(self.command) and self.command.kind != "check"


def commands_after(agent_run: AgentRun, index: int, failed_program: str, window: int) -> list[LaterCommand]:
    """The commands of the same agent's next shell steps. An edit by any agent of the run counts.

    However the agent came to another folder, a relative `cd` stands before the failed program there.
    """
    steps = agent_run.steps
    afterwards: list[LaterCommand] = []
    edited, spoken, left = False, False, window
    for later in range(index + 1, len(steps)):
        step = steps[later]
        if step.outcome == Outcome.NOT_RUN:
            continue
        edited |= step.tool == EDIT and not step.failed
        spoken |= step.tool == USER
        if step.tool != SHELL or step.thread != steps[index].thread:
            continue
        for command in parse(step.command).commands:
            if len(afterwards) >= _MOST_COMMANDS:
                return afterwards
            edited = edited or commands.edits_files(command, failed_program)
            if command.program == failed_program and not any(
                each.command.program == "cd" and each.changes_something for each in afterwards
            ):
                for change in change_of_folder(agent_run, index, later, command):
                    afterwards.append(LaterCommand(parse(change).commands[0], step, later, edited, spoken))
            repeats_cd = command.program == "cd" and command.text in steps[index].command
            if not repeats_cd:
                afterwards.append(LaterCommand(command, step, later, edited, spoken))
        left -= 1
        if not left:
            break
    return afterwards


def failed_command(step: Step, error_line: str) -> Command | None:
    """The command in the line that most likely failed: one that the error names, or else the last that does work."""
    in_line = [each for each in parse(step.command).commands if not each.wraps and not each.substituted]
    working = [each for each in in_line if each.does_work]
    if step.outcome == Outcome.HIDDEN_FAILURE:
        working = [each for each in working if each.exit_hidden] or working
    for command in in_line:
        if f"{command.words[0].value}: " in error_line or is_missing(command, error_line):
            return command
    quoted = set(re.findall(r"['`\"]([\w./-]*[./][\w./-]+)['`\"]", error_line))
    named = [each for each in working if not quoted.isdisjoint(each.arguments)][:1]
    named = named or [each for each in working if each.head[-1] in step.output]
    unpiped = [each for each in in_line if not each.piped_from]
    suspects = named or working or unpiped or parse(step.command).commands
    return suspects[-1] if suspects else None


def steps_lost(agent_run: AgentRun, index: int, head: str) -> int:
    """The failed step and those until the same task was next tried. If it never was soon, the failed step alone."""
    failed = agent_run.steps[index]
    task = head.rpartition(" ")[2] if failed.tool == SHELL else ""
    own = (step for step in agent_run.steps[index + 1 : index + 1 + _LONGEST_DETOUR] if step.thread == failed.thread)
    for lost, step in enumerate(own, 1):
        if step.tool == failed.tool and task in step.command and step.outcome != Outcome.NOT_RUN:
            return lost  # if it failed again, that failure has a cost of its own
    return 1


def check_options(command: Command) -> list[str]:
    """Those with which a formatter only reports."""
    return [word for word in command.arguments if word in _CHECK_OPTIONS]


def writes_what_was_checked(failed: Command, later: Command) -> bool:
    """As `cargo fmt` does after `cargo fmt --check`. It is a fix, and no other try of the same task."""
    return bool(check_options(failed)) and not check_options(later) and commands.is_same_task(failed, later)


def change_of_folder(agent_run: AgentRun, index: int, later: int, command: Command) -> list[str]:
    """The `cd` from where the step at `index` failed to where this later command ran, if that is elsewhere."""
    steps = agent_run.steps
    if steps[index].cwd == steps[later].cwd and not any("cd " in steps[each].command for each in (index, later)):
        return []
    in_line = parse(steps[index].command).commands
    failed = next((each for each in in_line if each.program == command.program), in_line[-1] if in_line else command)
    start, end = _folder(agent_run, index, failed), _folder(agent_run, later, command)
    if start == end or not (_is_relative(start) and _is_relative(end)) or ".." in (start[:2], end[:2]):
        return []
    return [f"cd {shlex.quote(posixpath.relpath(f'/{end}', f'/{start}'))}"]


def _folder(agent_run: AgentRun, index: int, command: Command) -> str:
    """Where the command ran: the step's folder, and each `cd` before it in the line that is still in effect."""
    step = agent_run.steps[index]
    folder = step.cwd or "."
    for each in parse(step.command).commands:
        if each == command:
            break
        between = each.source[each.words[-1].end : command.start]
        if each.program == "cd" and between.count(")") <= between.count("("):
            target = "".join(each.operands[:1]) or "~"
            folder = posixpath.join(folder, target) if _is_relative(target) else _arrived_at(agent_run, index, target)
    return posixpath.normpath(folder)


def _arrived_at(agent_run: AgentRun, index: int, path: str) -> str:
    """An absolute path from the root, where the shell stayed there until the next step."""
    step = agent_run.steps[index]
    following = (each for each in agent_run.steps[index + 1 : index + _LONGEST_DETOUR] if each.thread == step.thread)
    cwd = next((each.cwd for each in following if each.tool == SHELL), step.cwd)
    is_there = path.rstrip("/").endswith(f"/{cwd}") if cwd else bool(step.cwd)
    return cwd or "." if is_there else "/"


def _is_relative(path: str) -> bool:
    return bool(path) and path[0] not in "/~$-"
