"""The checkpoints around an event, and telling of a loss."""

import contextlib
import os
import re
import threading
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.checkpoints.approval import THREAD, keep_looking
from cauterule_packs.checkpoints.place import folder_of
from cauterule_packs.checkpoints.run import Run
from cauterule_packs.checkpoints.sentry import sentry_of
from cauterule_packs.checkpoints.upkeep import catch_up
from cauterule_packs.clients.client import ASK, STOP
from cauterule_packs.errors import CauterError
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.log import faults_logged, logging_faults
from cauterule_packs.hook.memory import ANY_CALL, call_key
from cauterule_packs.hook.notices import leave_notice
from cauterule_packs.rules.event import AFTER, BEFORE, EDIT, FINISH, PROMPT, READ, SHELL, START, Event
from cauterule_packs.safety.redaction import redact
from cauterule_packs.safety.work import Site, named_elsewhere
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import head_and_tail

_RUNNING = "running"  # in the run's memory: a command of this turn went on in the background
_SAVING = "saving"  # there too: when each edit was reported whose file may not be written yet
_SAVE_SECONDS = 10
_COMMAND_CHARACTERS = 20_000
_LEAVES_RUNNING = re.compile(r"(?m)(?<![&>|])&[ \t]*(?:$|[ )])|\b(?:nohup|setsid)\b")
_COPIES_ARE_GUARDED = (
    "cauter: this call was stopped, as the checkpoints hold copies of files that a rule keeps you from reading. "
    "To get a file back, see `cauter undo --list`."
)
_REPLACES_WHOLE = ("*** Add File:", "*** Delete File:", "*** Move to:")


@contextlib.contextmanager
def around(context: Context) -> Iterator[None]:
    """Rules are matched inside, so they see the tree as it is now, and what the call changed."""
    event, reply, limits = context.event, context.reply, context.rules.config.checkpoints
    if event.moment == BEFORE and _reads_the_copies(context):
        reply.verdict = STOP
        reply.add(_COPIES_ARE_GUARDED)
        yield
        reply.verdict, reply.corrected = STOP, ""
        return
    if limits is None:
        yield
        return
    context.run = run = Run(context.project, event.session, limits)
    loss = ""
    with _faults_told(context):
        loss = "\n".join(filter(None, (*_end_saved_edits(context, run), _take(context, run))))
    yield
    if context.run is None:
        return
    with _faults_told(context):
        if event.moment == BEFORE and (reply.verdict == STOP or reply.corrected) and may_write(context):
            run.cancel(call_key(event))
        if event.moment == BEFORE and reply.corrected and reply.verdict != STOP:
            run.before(call_key(event, reply.corrected), _shown(context, reply.corrected))
        if event.moment == BEFORE and reply.verdict != STOP and event.tool in (SHELL, EDIT) and may_write(context):
            _look_while_it_waits(context, run)
        if run.gaps and event.moment in (START, BEFORE) and context.memory.is_first_notice("no copy"):
            _tell(context, f"cauter: {run.gaps}")
    if loss:
        reply.loss = loss
        _tell(context, loss, may_wait=False)
    if event.moment == PROMPT and context.is_command:
        context.afterwards("taking a checkpoint", run.prepare_turn)
    if timer := sentry_of(context.project).second_opinion():
        context.afterwards("asking git", timer.start)
    if run.needs_upkeep or (run.gaps and event.moment == START):  # there may be room by now
        _keep_copies(context)


def refresh(context: Context) -> None:
    """For a call that is only asked about, and may never run."""
    if (limits := context.rules.config.checkpoints) and may_write(context):
        with _faults_told(context):
            context.run = run = Run(context.project, context.event.session, limits)
            run.look()
            if run.needs_upkeep:
                _keep_copies(context)


def may_write(context: Context) -> bool:
    """An agent's other tools, such as a list of tasks or a sub-agent, write nothing themselves."""
    event = context.event
    if event.tool == SHELL:
        return not parse(event.command).only_looks
    return event.tool == EDIT or (event.tool != READ and (event.tool.startswith("mcp__") or not context.is_command))


def _reads_the_copies(context: Context) -> bool:
    """Any copy may be of a file that a guard keeps the agent from reading."""
    event = context.event
    if not any(rule.tool == READ for rule in context.rules.guards_for(event)):
        return False
    commands = parse(event.command).reached if event.tool == SHELL else ()
    words = [word for command in commands for word in command.read_files if "\0" not in word]
    paths = (os.path.realpath(os.path.join(event.cwd, each)) for each in ("", *event.files, *words))
    folder = os.path.realpath(folder_of(context.project))
    return "cauterule-packs/checkpoints" in event.command or any(f"{each}/".startswith(f"{folder}/") for each in paths)


def _end_saved_edits(context: Context, run: Run) -> list[str]:
    """Until then such an edit is open, or what it writes would be taken for a person's work."""
    saving = context.memory.state.get(_SAVING, {})
    saved = [key for key, time in saving.items() if context.event.time - time > _SAVE_SECONDS]
    for key in saved:
        del saving[key]
    return [run.after(key) for key in saved]


def _take(context: Context, run: Run) -> str:
    event = context.event
    key = call_key(event)
    if event.moment in (START, PROMPT, FINISH):
        context.memory.state.pop(_RUNNING, None)
        loss = run.end_calls()
        if event.moment == START:  # so that large files are copied before the first call
            run.look()
        return loss
    if event.moment == BEFORE and may_write(context):
        files = [os.path.join(event.cwd, each) for each in event.files] if event.tool == EDIT else None
        written = [os.path.abspath(each) for each in files or () if not Site(context.project.root, "").is_scratch(each)]
        named = named_elsewhere(event.command, Path(event.cwd)) if event.tool == SHELL else written
        return run.before(key, _shown(context, event.command), files or None, _names_old_text(event), named)
    if event.moment != AFTER:
        return ""
    if event.tool == EDIT and context.agent.saves_late:
        context.memory.state.setdefault(_SAVING, {})[key] = event.time
        return ""
    if context.is_command and not may_write(context):
        return run.meanwhile() if context.memory.state.get(_RUNNING) else ""
    if event.job and event.ran:
        return run.after(key) or run.meanwhile(_shown(context, event.command))
    if not context.is_command and may_write(context):  # a program may tell us only of the result
        run.unforeseen(key, _shown(context, event.command))
    goes_on = event.job or (event.tool == SHELL and _LEAVES_RUNNING.search(event.command))
    if goes_on:
        context.memory.state[_RUNNING] = True
    return run.after(key, bool(goes_on), event.time)


def _shown(context: Context, line: str) -> str:
    event = context.event
    if event.tool != SHELL:
        deletes = event.content and all(text is None for text in event.content.values())
        line = f"{event.tool_name or ('delete' if deletes else event.tool)} {event.subject(context.project)}".strip()
    return as_kept(line)


def as_kept(line: str) -> str:
    return redact(head_and_tail(line, _COMMAND_CHARACTERS))


def _names_old_text(event: Event) -> bool:
    """An empty old text names nothing: with it, a tool writes the whole file."""
    if event.tool != EDIT:
        return False
    texts = [value for value in event.arguments.values() if isinstance(value, str)]
    if patch := next((text for text in texts if text.lstrip().startswith("*** Begin Patch")), None):
        return not any(mark in patch for mark in _REPLACES_WHOLE)
    return any(
        value for name, value in event.arguments.items() if name.startswith("old") or name in ("edits", "replacements")
    )


def _tell(context: Context, text: str, may_wait: bool = True) -> None:
    """The agent and the person. Words at the end of a turn would start another, so those wait for the next call."""
    event, agent = context.event, context.agent
    if event.moment in (AFTER, START) or (event.moment == BEFORE and "warn" in agent.hears_before):
        context.reply.add(text)
    else:
        context.memory.say_later(ANY_CALL, text)
    if agent.tells_the_person:
        context.reply.for_person.append(text)
    elif not may_wait:
        leave_notice(context.project, text.removeprefix("cauter: "))


@contextlib.contextmanager
def _faults_told(context: Context) -> Iterator[None]:
    with faults_logged(context.project, "taking a checkpoint"):
        try:
            yield
        except Exception as fault:
            context.run = None  # its answers would be of an earlier moment
            cause = fault if isinstance(fault, CauterError) else f"see {context.project.hook_log}."
            if context.memory.is_first_notice("no checkpoint"):
                _tell(context, f"cauter: no checkpoint could be taken, so a loss could not be undone: {cause}")
            raise


def _look_while_it_waits(context: Context, run: Run) -> None:
    event, line = context.event, context.reply.corrected or context.event.command
    commands = parse(line).reached if event.tool == SHELL else ()
    words = [[word.value for word in each.words if word.literal] for each in commands]
    key = call_key(event, line) if context.reply.corrected else call_key(event)

    def look() -> None:
        with contextlib.suppress(CauterError):  # the next hook meets the same fault, and tells of it
            keep_looking(run, key, words, event.time, is_asked=context.reply.verdict == ASK)

    if context.is_command:
        context.afterwards(THREAD, threading.Thread(target=look, name=THREAD, daemon=True).start)


def _keep_copies(context: Context) -> None:
    work = logging_faults(context.project, "keeping copies", lambda: catch_up(context.project))
    # A program that uses the API waits for all other work that follows an answer.
    context.reply.later.append(work if context.is_command else threading.Thread(target=work, daemon=True).start)
