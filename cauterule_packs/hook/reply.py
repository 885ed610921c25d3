"""From what the rules found to what happens, given what this agent can do and what its run has been told."""

from __future__ import annotations

from collections.abc import Sequence

from cauterule_packs.clients.client import ASK, STOP, Client
from cauterule_packs.failures.known import KnownFailure
from cauterule_packs.history.model import Act
from cauterule_packs.hook.advice import Findings
from cauterule_packs.hook.memory import Memory
from cauterule_packs.project import Project
from cauterule_packs.rules.event import Event
from cauterule_packs.rules.matcher import Firing


class Reply:
    def __init__(self, text: str = "") -> None:
        self.verdict = ""  # `stop` or `ask`; otherwise the call goes ahead
        self.corrected = ""  # the line to run in its place
        self.text = text  # for the model
        self.for_person = ""
        self.shown: list[str] = []  # the ids of the rules in `text`
        self.acts: list[Act] = []
        self.repeats: list[Firing] = []  # left out, as this run has had them

    def add(self, text: str, firings: Sequence[Firing] = (), act: str = "") -> None:
        self.text = "\n".join(filter(None, (self.text, text)))
        self.shown += [each.rule.id for each in firings]
        self.acts += [(act, each.rule.id) for each in firings if act]


def before_call(project: Project, event: Event, found: Findings, agent: Client) -> Reply:
    from cauterule_packs.hook import wording
    from cauterule_packs.hook.memory import Memory

    reply = Reply()
    with Memory(project, event) as memory:
        if found.denials or found.questions:
            _stop(project, event, found, agent, memory, reply)
        if reply.verdict == STOP:
            return reply
        reply.corrected = found.corrected
        later = Reply()
        told = reply if "fix" in agent.hears_before else later
        told.add(wording.rewrite_text(found.rewrites, found.corrected), found.rewrites, "fix")
        told = reply if "warn" in agent.hears_before else later
        _add_news(told, memory, found.warnings, wording.WARNED, "warn")
        reply.shown, reply.acts = reply.shown + later.shown, reply.acts + later.acts
        if later.text:
            from cauterule_packs.safety.redaction import redact

            memory.say_later(found.corrected or event.command, redact(later.text))
        if not reply.verdict and not reply.corrected:  # or else the call is recorded now
            memory.hold(event.command, reply.shown, reply.acts)
    return reply


def after_call(project: Project, event: Event, found: Findings | None, known: KnownFailure | None) -> Reply:
    from cauterule_packs.hook import wording
    from cauterule_packs.hook.memory import Memory

    reply = Reply()
    with Memory(project, event) as memory:
        for text in memory.due():
            reply.add(text)
        if found:
            _add_news(reply, memory, found.advice, wording.failure_heading(event.tool, event.exit or event.refused))
            _add_news(reply, memory, found.warnings, wording.WARNED, "warn")
        if known and memory.is_first_notice(known.key):
            reply.add(wording.known_failure_text(known))
            reply.acts.append(("notice", known.key))
        memory.hold(event.command, reply.shown, reply.acts)
    return reply


def too_slow(project: Project, event: Event, agent: Client) -> Reply:
    """For a call that the guards could not be checked on in time."""
    from cauterule_packs.hook import wording
    from cauterule_packs.hook.memory import Memory

    with Memory(project, event) as memory:
        if not agent.asks and memory.was_stopped("too slow"):
            return Reply()
    reply = Reply(wording.TOO_SLOW if agent.asks else f"{wording.TOO_SLOW} {wording.TO_GO_ON}")
    reply.verdict = ASK if agent.asks else STOP
    return reply


def _stop(project: Project, event: Event, found: Findings, agent: Client, memory: Memory, reply: Reply) -> None:
    from cauterule_packs.hook import wording
    from cauterule_packs.hook.allowance import take_allowance

    stoppers = found.denials or found.questions
    reasons = " ".join(f"{each.rule.id} {each.at_stake}" for each in stoppers)
    if take_allowance(project, event) or (not found.denials and not agent.asks and memory.was_stopped(reasons)):
        reply.acts += [("allow", each.rule.id) for each in stoppers]
    elif found.denials:
        reply.verdict = STOP
        reply.add(wording.advice_text(stoppers, wording.DENIED), stoppers[: wording.MAX_RULES], "deny")
        reply.for_person = f"cauter: {', '.join(reply.shown)} stopped a call. {wording.TO_ALLOW}"
    elif agent.asks:
        reply.verdict = ASK
        reply.add(wording.advice_text(stoppers, wording.ASKED), stoppers[: wording.MAX_RULES], "ask")
    else:
        reply.verdict = STOP
        reply.add(wording.advice_text(stoppers, wording.STOPPED_ONCE), stoppers[: wording.MAX_RULES], "ask")
        reply.add(wording.TO_GO_ON)


def _add_news(reply: Reply, memory: Memory, firings: Sequence[Firing], heading: str, act: str = "") -> None:
    """Of the leading few only: a failure that repeats should not work its way down the list."""
    from cauterule_packs.hook import wording

    news: list[Firing] = []
    for firing in firings[: max(wording.MAX_RULES - len(reply.shown), 0)]:
        # An edited rule is news again, and so is a warning that has something else to lose.
        topic = f"{act} {firing.rule.id} {firing.rule.directive} {firing.at_stake}"
        (news if memory.is_news(topic, firing.fix or "") else reply.repeats).append(firing)
    reply.add(wording.advice_text(news, heading), news)
    reply.acts += [(act, each.rule.id) for each in firings if act]
