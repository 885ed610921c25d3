"""Steps as they are stored: judged, bounded and redacted, with paths from the project's root."""

import functools
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.history.env_secrets import without_env_secrets
from cauterule_packs.history.model import AgentRun, Change, Outcome, Step, Stop
from cauterule_packs.history.outcome import error_lines, outcome_of, stop_of
from cauterule_packs.history.tools import USER
from cauterule_packs.history.withheld import with_echoes, withheld
from cauterule_packs.rules.event import SHELL
from cauterule_packs.safety.redaction import REDACTED, redact, redacted_excerpt
from cauterule_packs.safety.secrets import is_secret_file, secret_spans
from cauterule_packs.shell.parse import parse

COMMAND_LIMIT = 32_000
FAILURE_LIMIT = 32_000
OUTPUT_LIMIT = 8_000
TASK_LIMIT = 1_000
EDIT_LIMIT = 16_000
_MOST_CHANGES = 1_000
TIMED_OUT = 124  # as `timeout` reports it
_RESCUED = 2_000
_SEARCHED = 4_000_000
_OFTEN_REPEATED = 200  # characters


class Call(NamedTuple):
    """A step whose result is not known yet."""

    tool: str
    command: str
    cwd: str = ""
    time: float | None = None
    call_id: str = ""
    thread: str = ""
    changes: tuple[Change, ...] = ()  # that it sets out to make

    def finished(self, output: str, exit: int | None, outcome: Outcome | None = None) -> Step:
        """`outcome` is for what the transcript states outright; otherwise it is worked out."""
        if outcome is None and self.tool == SHELL:
            outcome = outcome_of(self.command, output, exit)
        elif outcome is None:
            outcome = Outcome.FAILED if exit else Outcome.SUCCEEDED
        if outcome is Outcome.SUCCEEDED:
            exit = 0
        elif outcome is Outcome.NOT_RUN or (exit and outcome is not Outcome.FAILED):
            exit = None
        limit = FAILURE_LIMIT if outcome in (Outcome.FAILED, Outcome.HIDDEN_FAILURE) else OUTPUT_LIMIT
        command = _storable(self.command, COMMAND_LIMIT) if self.tool == SHELL else self.command[:COMMAND_LIMIT]
        if self._plainly_succeeded(outcome, exit):
            output = withheld(command, output)
        else:
            output = _around_errors(output) if limit == FAILURE_LIMIT and len(output) > limit else output
            output = _storable(_without_credentials(output, self.command, command), limit)
        step = Step(self.tool, command, output, exit, outcome, *self[2:6])
        if self.changes and outcome is not Outcome.NOT_RUN and not (step.failed and self.tool != SHELL):
            step = step._replace(changes=tuple(map(_storable_change, self.changes[:_MOST_CHANGES])))
        return step._replace(stop=Stop.CANCELLED) if outcome is Outcome.NOT_RUN else step

    def _plainly_succeeded(self, outcome: Outcome, exit: int | None) -> bool:
        """Some agents record no exit code, and no rule fires on a line that only showed something."""
        if outcome is Outcome.UNKNOWN and exit is None and self.tool == SHELL:
            return not any(each.does_work for each in parse(self.command).commands)
        return outcome is Outcome.SUCCEEDED and self.tool != USER

    def stopped(self, message: str, stop: Stop | None = None) -> Step:
        """A call that never ran. Unless the transcript states why, the client's message tells."""
        return self.finished(message, None, Outcome.NOT_RUN)._replace(stop=stop or stop_of(message))


def storable(step: Step) -> Step:
    """For a step that was made elsewhere."""
    guarded = step.outcome is Outcome.NOT_RUN and step.subjects("ask", "deny", "fix")
    return step._replace(
        stop=Stop.GUARDED if guarded else step.stop,
        command=_storable(step.command, COMMAND_LIMIT),
        output=_storable(step.output, FAILURE_LIMIT if step.failed else OUTPUT_LIMIT),
        cwd=redact(step.cwd),
    )


def said(words: str, time: float | None = None) -> Step:
    return Call(USER, "", time=time).finished(words, 0)


def placed(agent_run: AgentRun, roots: Sequence[str] = ()) -> AgentRun:
    """With folders and files named from the root: one of `roots`, or else the folder in which the run began."""
    began = next((step.cwd for step in agent_run.steps if step.cwd), "").replace("\\", "/").rstrip("/")
    known = sorted(roots, key=len, reverse=True)  # a worktree may lie inside the main one

    @functools.cache
    def relative(path: str) -> str:
        plain = path.replace("\\", "/")
        for root in (*known, began) if began.startswith("/") or began[1:2] == ":" else known:
            if plain == root or plain.startswith(root + "/"):
                plain = posixpath.normpath(plain[len(root) + 1 :] or ".")
                return _storable("" if plain == "." else plain, COMMAND_LIMIT)
        return _storable(path, COMMAND_LIMIT)

    def in_place(change: Change, cwd: str) -> Change:
        is_whole = re.match(r"[/~]|\w:", change.path)
        return change._replace(path=relative(change.path if is_whole else posixpath.join(cwd, change.path)))

    def moved(step: Step) -> Step:
        command = step.command if step.tool == SHELL else relative(step.command)
        if step.changes:
            step = step._replace(changes=tuple(in_place(each, step.cwd) for each in step.changes))
        return Step._make((step.tool, command, *step[2:5], relative(step.cwd), *step[6:]))  # quicker than `_replace`

    steps = [moved(step) if step.cwd or step.tool != SHELL else step for step in with_echoes(agent_run.steps)]
    started = agent_run.started or next((step.time for step in steps if step.time), None)
    task = _storable(agent_run.task, TASK_LIMIT)
    agent_run = agent_run._replace(steps=steps, started=started, task=task, source=redact(agent_run.source))
    return without_env_secrets(agent_run, roots)


def _storable_change(change: Change) -> Change:
    """No text of a file that is named like a store of secrets, and none that is too long to be kept whole."""
    texts = change.added, change.removed
    if is_secret_file(change.path) or any(len(text or "") > EDIT_LIMIT for text in texts):
        return Change(change.path)
    return Change(change.path, *(text and _storable(text, EDIT_LIMIT) for text in texts))


def _without_credentials(output: str, typed: str, stored: str) -> str:
    """An error may quote the password that it was given, in a place where nothing else marks it as one."""
    for start, end in secret_spans(typed[:COMMAND_LIMIT]) if REDACTED in stored else ():
        output = re.sub(rf"(?<!\w){re.escape(typed[start:end])}(?!\w)", REDACTED, output)
    return output


def _around_errors(log: str) -> str:
    """The head and tail of a long log, and between them the first errors that the cut would have lost."""
    half = (FAILURE_LIMIT - _RESCUED) // 2
    lost = error_lines(log[half : min(len(log) - half, _SEARCHED)], limit=_SEARCHED)
    rescued = redact("\n".join(lost[:40]), unnamed=True)[: _RESCUED - 100]
    excerpt = redacted_excerpt(log, 2 * half)
    return excerpt.replace(" characters cut …]\n", f" characters cut …]\n{rescued}\n[…]\n", 1) if lost else excerpt


def _storable(text: str, limit: int) -> str:
    return _cleaned_once(text, limit) if len(text) < _OFTEN_REPEATED else _cleaned(text, limit)


def _cleaned(text: str, limit: int) -> str:
    text = redacted_excerpt(text, limit)
    if not text.isascii():  # JSON can hold half a surrogate pair, and UTF-8 cannot
        text = text.encode(errors="replace").decode()
    return text.replace("\r\n", "\n") if "\r" in text else text


_cleaned_once = functools.lru_cache(maxsize=8192)(_cleaned)
