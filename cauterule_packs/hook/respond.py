"""The answer to one event, for the hooks, `cauter run` and the Python API alike."""

import contextlib
import signal
from collections.abc import Callable, Iterator

from cauterule_packs.clients.client import Client
from cauterule_packs.hook import checkpoint, reply
from cauterule_packs.hook.active import ActiveRules, active_rules
from cauterule_packs.hook.brief import brief
from cauterule_packs.hook.consult import findings, known_failure_of
from cauterule_packs.hook.context import Context, Reply
from cauterule_packs.hook.log import faults_logged, log
from cauterule_packs.hook.memory import Memory
from cauterule_packs.hook.record import record
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, BEFORE, COMPACTED, COMPACTING, SHELL, START, Event

# Reading the rules and checking a call each get this long. After the time-out that we install, the call would run.
GUARD_SECONDS = 8.0


class _TooSlow(BaseException):
    """No handler on the way may take it for a fault."""


def respond(project: Project, event: Event, agent: Client, is_command: bool = True) -> Reply:
    """The step is on its way into history when this returns. A fault of ours is logged, and stops no call."""
    rules = _rules(project, is_command)
    with Memory(project, event) as memory:
        context = Context(project, event, agent, rules or ActiveRules(), memory, is_command)
        with checkpoint.around(context):
            if rules is None and event.moment == BEFORE:
                reply.too_slow(context)
            elif handler := _HANDLERS.get(event.moment):
                with faults_logged(project, "matching rules"):
                    handler(context)
        # A call that is stopped, asked about or replaced may never be heard of again.
        if event.moment == AFTER or (event.moment == BEFORE and (context.reply.verdict or context.reply.corrected)):
            with faults_logged(project, "recording a step"):
                record(context)
        reply.tell_of_broken_files(context)
    return context.reply


def _before(context: Context) -> None:
    try:
        with _deadline(context.is_command):
            found = findings(context, guarded=True)
    except _TooSlow:
        reply.too_slow(context)
    else:
        reply.before_call(context, found)


def _after(context: Context) -> None:
    project, event, agent = context.project, context.event, context.agent
    if event.tool != SHELL and event.exit and not agent.other_failures:
        return
    found, known = findings(context, guarded="warn" not in agent.hears_before), None
    with faults_logged(project, "looking for a known failure"):
        known = known_failure_of(project, event, found.advice)
    reply.after_call(context, found, known)


_HANDLERS: dict[str, Callable[[Context], None]] = {
    START: brief,
    COMPACTING: brief,
    COMPACTED: brief,
    BEFORE: _before,
    AFTER: _after,
}


def _rules(project: Project, is_command: bool) -> ActiveRules | None:
    """None if they could not be read in time."""
    try:
        with faults_logged(project, "reading the rules"), _deadline(is_command):
            return active_rules(project)
    except _TooSlow:
        log(project, "the rules took too long to read. The next call goes on with them.")
        return None
    return ActiveRules()


@contextlib.contextmanager
def _deadline(may_use_signals: bool) -> Iterator[None]:
    def expire(*_: object) -> None:
        raise _TooSlow

    if not may_use_signals:
        yield
        return
    earlier = signal.signal(signal.SIGALRM, expire)
    try:
        signal.setitimer(signal.ITIMER_REAL, GUARD_SECONDS)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
