"""Steps as they are stored: judged, bounded and redacted, with paths from the project's root."""

import functools
import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.history.outcome import outcome_of
from cauterule_packs.history.redaction import redact, redacted_excerpt
from cauterule_packs.history.trajectory import SHELL, USER, Outcome, Step, Trajectory

COMMAND_LIMIT = 32_000
FAILURE_LIMIT = 32_000
OUTPUT_LIMIT = 8_000
TASK_LIMIT = 1_000


class Call(NamedTuple):
    """A step whose result is not known yet."""

    tool: str
    command: str
    cwd: str = ""
    time: float | None = None
    call_id: str = ""
    thread: str = ""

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
        return Step(self.tool, command, _storable(output, limit), exit, outcome, *self[2:])


def storable(step: Step) -> Step:
    """For a step that was made elsewhere."""
    return step._replace(
        command=_storable(step.command, COMMAND_LIMIT),
        output=_storable(step.output, FAILURE_LIMIT if step.failed else OUTPUT_LIMIT),
        cwd=redact(step.cwd),
    )


def said(words: str, time: float | None = None) -> Step:
    return Call(USER, "", time=time).finished(words, 0)


def placed(trajectory: Trajectory, roots: Sequence[str] = ()) -> Trajectory:
    """With folders and files named from the root: one of `roots`, or else the folder in which the run began."""
    began = next((step.cwd for step in trajectory.steps if step.cwd), "").replace("\\", "/").rstrip("/")
    known = sorted(roots, key=len, reverse=True)  # a worktree may lie inside the main one

    @functools.cache
    def relative(path: str) -> str:
        plain = path.replace("\\", "/")
        for root in (*known, began) if began.startswith("/") or began[1:2] == ":" else known:
            if plain == root or plain.startswith(root + "/"):
                plain = posixpath.normpath(plain[len(root) + 1 :] or ".")
                return _storable("" if plain == "." else plain, COMMAND_LIMIT)
        return _storable(path, COMMAND_LIMIT)

    steps = [
        Step(
            step.tool,
            step.command if step.tool == SHELL else relative(step.command),
            *step[2:5],
            relative(step.cwd),
            *step[6:],
        )
        if step.cwd or step.tool != SHELL
        else step
        for step in trajectory.steps
    ]
    started = trajectory.started or next((step.time for step in steps if step.time), None)
    task = _storable(trajectory.task, TASK_LIMIT)
    return trajectory._replace(steps=steps, started=started, task=task, source=redact(trajectory.source))


def _storable(text: str, limit: int) -> str:
    if not text:
        return text
    text = redacted_excerpt(text, limit)
    if not text.isascii():  # JSON can hold half a surrogate pair, and UTF-8 cannot
        text = text.encode(errors="replace").decode()
    return text.replace("\r\n", "\n") if "\r" in text else text
