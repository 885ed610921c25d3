"""What is shared of an agent run: its failures, their repairs, and what the rules did. schemas/ has the format."""

import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from cauterule_packs.documents.problems import Document
from cauterule_packs.documents.schema import fits
from cauterule_packs.failures.clusters import Failure, failures_of
from cauterule_packs.failures.episodes import LaterCommand, commands_after, failed_command
from cauterule_packs.failures.signatures import MASK, Kind
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.reports.guards import guarded_calls
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.matcher import Firing, step_firings
from cauterule_packs.rules.ruleset import RuleSet
from cauterule_packs.safety.vocabulary import PLACEHOLDER
from cauterule_packs.shell import commands
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.sync.pooled import FORMAT, HOUR, as_agent_run, mark_of
from cauterule_packs.sync.words import Words, as_printed

_MOST_FAILURES, _MOST_ATTEMPTS, _LONGEST_TEXT, _MOST_IDS = 50, 12, 600, 20
_MOST_GUARDS, _MOST_TIMES = 50, 1_000
_EDIT = {"edit": True}


class Sharer:
    def __init__(self, rules: RuleSet, words: Words, window: int) -> None:
        """`rules` are the project's, with no personal one."""
        self.rules = rules.active
        self.ids = {rule.id for rule in rules.all}  # what a guard did still counts once it is switched off
        self.words = words
        self.window = window

    def evidence(self, agent_run: AgentRun) -> Document:
        found = (self._failure(agent_run, each) for each in failures_of(agent_run, self.window))
        acts = [act for step in agent_run.steps for act in step.acts]
        return _without_empty(
            run=mark_of(agent_run.id),
            hour=int(min(agent_run.started or time.time(), time.time()) // HOUR),
            briefed=self._known([name for kind, name in acts if kind == "brief"]),
            guards=self._guards(agent_run),
            failures=[each for each in found if each][:_MOST_FAILURES],
        )

    def _guards(self, agent_run: AgentRun) -> list[Document]:
        """Counts alone, and none of a personal rule."""
        shared = (each for each in guarded_calls(agent_run) if not each.guard or each.guard in self.ids)
        counts = Counter((each.guard, each.ending) for each in shared)
        most = counts.most_common(_MOST_GUARDS)
        return [
            _without_empty(rule=rule, ending=ending, times=min(times, _MOST_TIMES)) for (rule, ending), times in most
        ]

    def _known(self, ids: Sequence[str]) -> list[str]:
        return [each for each in dict.fromkeys(ids) if each in self.ids][:_MOST_IDS]

    def _failure(self, agent_run: AgentRun, failure: Failure) -> Document | None:
        """None for the work in hand, and where what may be shared would read as another failure."""
        step = agent_run.steps[failure.index_of_step]
        firings = step_firings(self.rules, step) if failure.kind == Kind.REPAIRABLE or step.shown else []
        if not (firings or failure.repairs or failure.can_be_known):
            return None
        failed = failed_command(step, failure.error_line) if step.tool == SHELL else None
        is_needed = failed and (firings or failure.repairs)
        command = _typed(failed) if failed and is_needed else failure.head if failed else step.command
        fixes = " ".join(f"{each.fix} {each.captured}" for each in failure.repairs)
        lines = [self.words.error(failure.error_line, f"{failure.signature} {fixes}")]
        lines += [self.words.error(each.error, " ".join([*each.rule.outputs, fixes])) for each in firings]
        unknown = [each.text for each in self.words.vocabulary.unknown(_typed(failed))] if failed else []
        command = self.words.command(_without(unknown, command)) if failed else self.words.path(command) or MASK
        shared = _without_empty(
            key=failure.key,
            tool=step.tool if self.words.is_plain(step.tool) else MASK,
            command=command[:_LONGEST_TEXT],
            folder=self.words.path(step.cwd),
            error=_without(unknown, _joined(lines), MASK),
            exit=step.exit or 1,
            refused=step.refused,
            cost=failure.cost,
            shown=self._known(step.shown),
            noticed=bool(step.subjects("notice")),
        )
        if failed and not step.refused:
            later = commands_after(agent_run, failure.index_of_step, failed.program, self.window)
            shared |= _without_empty(then=list(self._then(failure, failed, firings, later, unknown))[:_MOST_ATTEMPTS])
        key = self._key_on_arrival(shared)
        if key == failure.key or (key and firings):
            return shared
        reworded = self.words.error(failure.signature, failure.signature)
        shared["error"] = _without(unknown, as_printed(reworded, failure.error_line), MASK)[:_LONGEST_TEXT]
        return shared if self._key_on_arrival(shared) == failure.key else None

    def _key_on_arrival(self, failure: Document) -> str | None:
        alone = {"run": mark_of(""), "hour": 0, "failures": [failure]}
        if not fits({"format": FORMAT, "runs": [alone]}, "evidence"):  # the others would skip all that we send
            return None
        return next((each.key for each in failures_of(as_agent_run(alone, ""), self.window)), None)

    def _then(
        self, failure: Failure, failed: Command, firings: list[Firing], later: list[LaterCommand], unknown: list[str]
    ) -> Iterator[Document]:
        """Repairs and retries. Any other change stands as an edit, after which no command gets the credit."""
        repairs = " && ".join(f"{each.fix} && {each.success}" for each in failure.repairs)
        programs = {
            each.program for line in (repairs, *(each.rule.fix for each in firings)) for each in parse(line).commands
        }
        edited = False
        for each in later:
            is_retry, text = commands.is_retry(failed, each.command), _without(unknown, _typed(each.command))
            if not each.ran or each.command.wraps:
                continue
            is_shared = not edited and each.command.program in programs and self.words.command(text) == text
            is_unexplained = (
                each.after_edit or each.after_person or (each.changes_something and not is_shared and not is_retry)
            )
            if is_unexplained and not edited:
                edited = True
                yield _EDIT
            if is_retry or (is_shared and not edited):
                yield _without_empty(
                    command="" if is_retry else text[:_LONGEST_TEXT],
                    ended=_ending(each.step, failure.error_line),
                )
            if is_retry and each.succeeded:
                return


def _ending(step: Step, error_line: str) -> str:
    if step.failed:
        return "same error" if error_line in step.output else "other error"
    return "worked" if step.output.strip() else "worked in silence"


def _typed(command: Command) -> str:
    return command.prefix + command.text


def _without(arguments: list[str], line: str, placeholder: str = PLACEHOLDER) -> str:
    """Any of them may be a password. The same word stands for it in the failed command and in its repair."""
    for argument in arguments:
        line = re.sub(rf"(?<!\w){re.escape(argument)}(?!\w)", placeholder, line)
    return line


def _joined(lines: list[str]) -> str:
    new = (line for line in dict.fromkeys(lines[1:]) if line.lower() not in lines[0].lower())
    return "\n".join([*new, lines[0]])[-_LONGEST_TEXT:]


def _without_empty(**fields: Any) -> Document:
    return {key: value for key, value in fields.items() if value}
