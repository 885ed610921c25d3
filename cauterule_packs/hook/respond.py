"""The answer to one event, for the hooks, `cauter run` and the Python API alike."""

import contextlib
import dataclasses
import signal
from collections.abc import Callable, Iterator

from cauterule_packs.clients.client import Client
from cauterule_packs.documents.load import Problem
from cauterule_packs.hook import checkpoint, long_calls, reply, wording
from cauterule_packs.hook.active import ActiveRules, active_rules
from cauterule_packs.hook.advice import Findings
from cauterule_packs.hook.allowance import is_allowed
from cauterule_packs.hook.brief import brief
from cauterule_packs.hook.commits import staged_facts, unchecked_commits
from cauterule_packs.hook.consult import advice_on, findings, known_failure_of, plain_denials, stops_despite_a_fault
from cauterule_packs.hook.context import Context, Reply
from cauterule_packs.hook.log import faults_logged, log
from cauterule_packs.hook.memory import Memory, call_key
from cauterule_packs.hook.record import record
from cauterule_packs.hook.run_facts import note_call
from cauterule_packs.project import Project
from cauterule_packs.rules.event import (
    AFTER,
    BEFORE,
    COMMIT,
    COMPACTED,
    COMPACTING,
    FINISH,
    PROMPT,
    SHELL,
    START,
    Event,
)
from cauterule_packs.rules.ruleset import NO_RULES
from cauterule_packs.rules.situation import Facts

# Reading the rules and checking a call each get this long. After the time-out that we install, the call would run.
GUARD_SECONDS = 8.0


class _TooSlow(BaseException):
    """No handler on the way may take it for a fault."""


def respond(project: Project, event: Event, agent: Client, is_command: bool = True, is_whole: bool = True) -> Reply:
    """The step is on its way into history when this returns. A fault of ours is told of, and stops no call."""
    rules = _rules(project, is_command)
    with Memory(project, event) as memory:
        if not long_calls.complete(event, memory):
            return Reply()
        context = Context(project, event, agent, rules or ActiveRules(), memory, is_command)
        unread = "" if is_whole or not any(rule.guard for rule in context.rules.rules) else wording.TOO_LARGE
        with _faults_told(context):
            _handle(context, wording.TOO_SLOW if rules is None else unread)
        # A call that is stopped, asked about or replaced may never be heard of again.
        if event.moment == AFTER or context.reply.verdict or context.reply.corrected:
            with faults_logged(project, "recording a step"):
                record(context)
        reply.tell_of_broken_files(context)
    return context.reply


def _handle(context: Context, why_unchecked: str) -> None:
    project, event = context.project, context.event
    if (denials := plain_denials(context)) and not is_allowed(project, event):  # it needs no checkpoint
        reply.before_call(context, Findings(denials))
        return
    with contextlib.nullcontext() if project.is_user else checkpoint.around(context), _faults_told(context):
        if event.moment == BEFORE and why_unchecked:
            reply.unchecked(context, why_unchecked)
        else:
            _HANDLERS[event.moment](context)


def _prompt(context: Context) -> None:
    context.memory.begin_turn()


def _before(context: Context) -> None:
    try:
        with _deadline(context.is_command):
            found = findings(context)
    except _TooSlow:
        reply.unchecked(context, wording.TOO_SLOW)
    except Exception:
        reply.before_call(context, stops_despite_a_fault(context))
        raise
    else:
        reply.before_call(context, found)


def _after(context: Context) -> None:
    project, event, agent = context.project, context.event, context.agent
    # One that goes on in the background is still open.
    call = None if event.job and not event.ran else context.memory.end_call(call_key(event))
    note_call(context, call.allowed if call else [])
    if event.tool != SHELL and event.exit and not agent.other_failures:
        return
    advice, known, found = advice_on(context), None, Findings()
    with faults_logged(project, "looking for a known failure"):
        known = known_failure_of(context, advice)
    if checkpoint.may_write(context):
        found = _policies(context)
    reply.after_call(context, advice, found, known)
    for commit, facts in unchecked_commits(context, call) if call and context.rules.policies_at[COMMIT] else ():
        reply.after_commit(context, _policies(dataclasses.replace(context, event=commit), facts), call)


def _commit(context: Context) -> None:
    reply.at_commit(context, _policies(context, staged_facts(context)))


def _finish(context: Context) -> None:
    context.memory.end_calls()
    reply.at_finish(context, _policies(context))


_HANDLERS: dict[str, Callable[[Context], None]] = {
    START: brief,
    COMPACTING: brief,
    COMPACTED: brief,
    PROMPT: _prompt,
    BEFORE: _before,
    AFTER: _after,
    COMMIT: _commit,
    FINISH: _finish,
}


def _policies(context: Context, more: Facts | None = None) -> Findings:
    if context.run and context.event.moment != AFTER and context.rules.guards_for(context.event):
        context.run.look()
    try:
        with _deadline(context.is_command and bool(context.agent.hooks)):  # nobody else sets a time-out
            return findings(context, more)
    except _TooSlow:
        reply.tell_once(context, wording.POLICIES_TOO_SLOW)
        return Findings()


@contextlib.contextmanager
def _faults_told(context: Context) -> Iterator[None]:
    with faults_logged(context.project, "matching rules"):
        try:
            yield
        except Exception:
            reply.tell_once(context, wording.FAULT)
            raise


def _rules(project: Project, is_command: bool) -> ActiveRules | None:
    """None if they could not be read in time."""
    try:
        with faults_logged(project, "reading the rules"), _deadline(is_command):
            return active_rules(project)
    except _TooSlow:
        log(project, "the rules took too long to read. The next call goes on with them.")
        return None
    fault = Problem(str(project.folder), 1, f"it could not be read. See {project.hook_log}.")
    return ActiveRules(NO_RULES._replace(problems=[fault]))


@contextlib.contextmanager
def _deadline(may_use_signals: bool) -> Iterator[None]:
    def expire(*_: object) -> None:
        raise _TooSlow

    if not may_use_signals:
        yield
        return
    earlier = signal.signal(signal.SIGALRM, expire)
    try:
        signal.setitimer(signal.ITIMER_REAL, GUARD_SECONDS, 1)  # again, as a finalizer swallows what is raised in it
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
