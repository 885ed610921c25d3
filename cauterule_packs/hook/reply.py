"""From what the rules found to what happens, given what this agent can do and what its run has been told."""

from collections.abc import Sequence

from cauterule_packs.clients.client import ASK, STOP
from cauterule_packs.failures.known import KnownFailure
from cauterule_packs.hook import wording
from cauterule_packs.hook.advice import Findings
from cauterule_packs.hook.allowance import take_allowance
from cauterule_packs.hook.context import Context, Reply
from cauterule_packs.hook.memory import Memory
from cauterule_packs.rules.event import AFTER, START
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.safety.redaction import redact


def before_call(context: Context, found: Findings) -> None:
    event, agent, memory, reply = context.event, context.agent, context.memory, context.reply
    if found.denials or found.questions:
        _stop(context, found)
    if reply.verdict == STOP:
        return
    reply.corrected = found.corrected
    later = Reply()
    told = reply if "fix" in agent.hears_before else later
    told.add(wording.rewrite_text(found.rewrites, found.corrected), found.rewrites, "fix")
    told = reply if "warn" in agent.hears_before else later
    _add_news(told, memory, found.warnings, wording.WARNED, "warn")
    reply.shown, reply.acts = reply.shown + later.shown, reply.acts + later.acts
    if later.text:
        memory.say_later(found.corrected or event.command, redact(later.text))
    if not reply.verdict and not reply.corrected:  # or else the call is recorded now
        memory.hold(event.command, reply.shown, reply.acts)


def after_call(context: Context, found: Findings, known: KnownFailure | None) -> None:
    event, memory, reply = context.event, context.memory, context.reply
    for text in memory.due():
        reply.add(text)
    _add_news(reply, memory, found.advice, wording.failure_heading(event.tool, event.exit or event.refused))
    _add_news(reply, memory, found.warnings, wording.WARNED, "warn")
    if known and memory.is_first_notice(known.key):
        reply.add(wording.known_failure_text(known))
        reply.acts.append(("notice", known.key))


def too_slow(context: Context) -> None:
    """For a call that the guards could not be checked on in time."""
    if context.agent.asks or not context.memory.was_stopped("too slow"):
        context.reply.add(wording.TOO_SLOW if context.agent.asks else f"{wording.TOO_SLOW} {wording.TO_GO_ON}")
        context.reply.verdict = ASK if context.agent.asks else STOP


def tell_of_broken_files(context: Context) -> None:
    """Once in each run. An agent that shows the person nothing is asked to pass it on."""
    is_shown = context.agent.tells_the_person
    if not context.rules.problems or not (is_shown or context.event.moment in (START, AFTER)):
        return
    files = sorted({each.path for each in context.rules.problems})
    if context.memory.is_first_notice(" ".join(files)):
        text = wording.broken_text(str(context.rules.problems[0]).removeprefix(f"{context.project.root}/"), len(files))
        context.reply.for_person.append(text)
        context.reply.add("" if is_shown else f"{wording.PASS_ON} {text}")


def _stop(context: Context, found: Findings) -> None:
    project, event, agent, memory, reply = context.project, context.event, context.agent, context.memory, context.reply
    stoppers = found.denials or found.questions
    reasons = " ".join(f"{each.rule.id} {each.at_stake}" for each in stoppers)
    if take_allowance(project, event) or (not found.denials and not agent.asks and memory.was_stopped(reasons)):
        reply.acts += [("allow", each.rule.id) for each in stoppers]
    elif found.denials:
        reply.verdict = STOP
        reply.add(wording.advice_text(stoppers, wording.DENIED), stoppers[: wording.MAX_RULES], "deny")
        reply.for_person.append(f"cauter: {', '.join(reply.shown)} stopped a call. {wording.TO_ALLOW}")
    elif agent.asks:
        reply.verdict = ASK
        reply.add(wording.advice_text(stoppers, wording.ASKED), stoppers[: wording.MAX_RULES], "ask")
    else:
        reply.verdict = STOP
        reply.add(wording.advice_text(stoppers, wording.STOPPED_ONCE), stoppers[: wording.MAX_RULES], "ask")
        reply.add(wording.TO_GO_ON)


def _add_news(reply: Reply, memory: Memory, firings: Sequence[Firing], heading: str, act: str = "") -> None:
    """Of the leading few only: a failure that repeats should not work its way down the list."""
    news: list[Firing] = []
    for firing in firings[: max(wording.MAX_RULES - len(reply.shown), 0)]:
        # An edited rule is news again, and so is a warning that has something else to lose.
        topic = f"{act} {firing.rule.id} {firing.rule.directive} {firing.at_stake}"
        (news if memory.is_news(topic, firing.fix or "") else reply.repeats).append(firing)
    reply.add(wording.advice_text(news, heading), news)
    reply.acts += [(act, each.rule.id) for each in firings if act]
