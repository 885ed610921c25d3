"""The work of a hook and of `cauter run` on one event. A fault of ours is logged, and the call goes ahead."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cauterule_packs.clients.client import Client
from cauterule_packs.errors import CauterError
from cauterule_packs.hook.advice import Findings
from cauterule_packs.hook.consult import findings, known_failure_of
from cauterule_packs.hook.log import faults_logged, log
from cauterule_packs.hook.memory import has_words_due
from cauterule_packs.hook.reply import Reply, after_call, before_call, too_slow
from cauterule_packs.project import Project
from cauterule_packs.rules import index
from cauterule_packs.rules.event import AFTER, BEFORE, SHELL, Event

# Seconds. Together they stay within the time-out that we install, after which an agent lets the call run.
_COMPILE_SECONDS = 10
GUARD_SECONDS = 10.0


class _TooSlow(BaseException):
    """No handler on the way may take it for a fault."""


def respond(project: Project, event: Event, agent: Client) -> Reply:
    with faults_logged(project, "matching rules"):
        if event.moment == BEFORE:
            return _before(project, event, agent)
        if event.moment == AFTER:
            return _after(project, event, agent)
        from cauterule_packs.hook.brief import brief

        return brief(project, event, agent, lambda question: _ask_index(project, question))
    return Reply()


def _before(project: Project, event: Event, agent: Client) -> Reply:
    def guards(compiled: index.Index) -> Findings | None:
        with _Deadline():
            return findings(project, compiled, event, guarded=True, rewrites=agent.rewrites)

    try:
        found = _ask_index(project, guards)
    except _TooSlow:
        return too_slow(project, event, agent)
    return before_call(project, event, found, agent) if found and found.guards else Reply()


def _after(project: Project, event: Event, agent: Client) -> Reply:
    if event.tool != SHELL and event.exit and not agent.other_failures:
        return Reply()
    guarded = "warn" not in agent.hears_before
    found = _ask_index(project, lambda compiled: findings(project, compiled, event, guarded=guarded))
    known = None
    with faults_logged(project, "looking for a known failure"):
        known = known_failure_of(project, event, found.advice if found else ())
    if (found and (found.advice or found.warnings)) or known or has_words_due(project, event):
        return after_call(project, event, found, known)
    return Reply()


def _ask_index(project: Project, question: Callable[[index.Index], Any]) -> Any:
    def asked(compiled: index.Index) -> Any:
        for problem in compiled.contents["problems"] if compiled.is_new else ():
            log(project, f"left out {problem}")
        if unread := compiled.contents["unread"]:
            log(project, f"{unread:,} rule files are not compiled yet. The next call goes on with them.")
        return question(compiled)

    try:
        return index.consult(project, asked, _COMPILE_SECONDS)
    except CauterError as error:  # a broken config, as in the middle of a merge, should not drop the guards
        last_good = index.stored_index(project)
        if last_good is None and project.user.folder.is_dir():
            log(project, f"using only the personal rules: {error}")
            return index.consult(project.user, asked, _COMPILE_SECONDS)
        if last_good is None:
            raise
        log(project, f"using the rules as they last compiled: {error}")
        with last_good.file:
            return asked(last_good)


class _Deadline:
    def __enter__(self) -> None:
        import _signal  # type: ignore[import-not-found]  # `signal` spends a millisecond on its enums

        self.signals = _signal
        self.earlier = _signal.signal(_signal.SIGALRM, self._expire)
        _signal.setitimer(_signal.ITIMER_REAL, GUARD_SECONDS)

    def __exit__(self, *_: object) -> None:
        self.signals.setitimer(self.signals.ITIMER_REAL, 0)
        self.signals.signal(self.signals.SIGALRM, self.earlier)

    def _expire(self, *_: object) -> None:
        raise _TooSlow
