"""From what the rules found to what happens, given what this agent can do and what its run has been told."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.clients.client import ASK, STOP
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.known import KnownFailure
from cauterule_packs.hook import wording
from cauterule_packs.hook.advice import Findings
from cauterule_packs.hook.allowance import take_allowance
from cauterule_packs.hook.checkpoint import may_write
from cauterule_packs.hook.commits import reflog_size
from cauterule_packs.hook.context import Context, Reply
from cauterule_packs.hook.memory import ANY_CALL, Memory, OpenCall, call_key
from cauterule_packs.hook.notices import leave_notice
from cauterule_packs.rules.event import AFTER, BEFORE, COMMIT, EDIT, SHELL, START, Event
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.safety.redaction import redact
from cauterule_packs.safety.stakes import is_undoable
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import fold_case, head_and_tail, one_line, squeezed

_MOST_ROUNDS = 2  # in which one rule sends the agent back in a turn
_BLOCK = "block"  # the act of sending an agent back
RESTATES, OBVIOUS = "restates-error", "obvious-fix"  # tags
_LONGEST_LINE = 20_000
_HEADINGS = {BEFORE: (wording.DENIED, wording.STOPPED), COMMIT: (wording.COMMIT_DENIED, wording.COMMIT_STOPPED)}


def before_call(context: Context, found: Findings) -> None:
    event, agent, memory, reply = context.event, context.agent, context.memory, context.reply
    if found.denials or found.questions:
        _stop(context, found)
    if reply.verdict == STOP:
        return
    if found.corrected:
        reply.corrected = found.corrected
        memory.note_correction(found.corrected)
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
    allowed, key = (
        [name for act, name in reply.acts if act in ("ask", "allow", "insist")],
        call_key(event, found.corrected),
    )
    if allowed or (event.tool == SHELL and context.rules.policies_at[COMMIT] and may_write(context)):
        earlier = memory.open_call(key) if event.call_id else None  # it may come by several settings files
        allowed += earlier.allowed if earlier else []
        line, process = redact(head_and_tail(found.corrected or event.command, _LONGEST_LINE)), os.getpid()
        run = event.agent, event.session, 0 if agent.hooks else process
        memory.keep_open(OpenCall(event.time, key, line, allowed, *run, reflog_size(context.project)))


def after_call(context: Context, advice: Sequence[Firing], found: Findings, known: KnownFailure | None) -> None:
    event, memory, reply = context.event, context.memory, context.reply
    for text in memory.due():
        reply.add(text)
    if memory.lost_correction():
        reply.add(f"{wording.NOT_CORRECTED} {one_line(event.command, 600)}")
    _send_back(reply, found.denials, wording.BREACHED, wording.TO_TAKE_BACK)
    if event.tool == SHELL and event.ran and not event.exit and not advice:
        memory.note_success(each.text for each in parse(event.command).reached)
    waiting = list(filter(waits, advice))
    failed = {each.match.command.text for each in waiting if each.match}
    if not memory.is_stuck(_error_of(event, waiting), failed, _has_changed_files(event)):
        advice = [each for each in advice if not waits(each)]
    _add_news(reply, memory, advice, wording.failure_heading(event.tool, event.exit or event.refused))
    _add_news(reply, memory, found.warnings, wording.WARNED, "warn")
    if known and known.repair and memory.is_first_notice(known.key):
        reply.add(wording.known_failure_text(known))
        reply.acts.append(("notice", known.key))


def at_commit(context: Context, found: Findings) -> None:
    if call := context.memory.open_call(context.event.call_id):
        context.memory.keep_open(call._replace(is_checked=True))
    found, reply = _not_allowed(found, call), context.reply
    if found.denials or found.questions:
        _stop(context, found)
    _add_news(reply, context.memory, found.warnings, wording.WARNED, "warn")
    # The call that tried the commit has run, and is no call that a person let through.
    context.memory.hold(
        ANY_CALL, reply.shown, [(_BLOCK if a in ("ask", "deny") else a, name) for a, name in reply.acts]
    )


def after_commit(context: Context, found: Findings, call: OpenCall | None) -> None:
    found = _not_allowed(found, call)
    _send_back(context.reply, [*found.denials, *found.questions], wording.COMMITTED, wording.TO_AMEND)
    _add_news(context.reply, context.memory, found.warnings, wording.WARNED, "warn")


def at_finish(context: Context, found: Findings) -> None:
    """Some agents would go on for ever, so we count the rounds, and start none that we cannot count."""
    memory, most = context.memory, _MOST_ROUNDS if context.agent.sends_back else 0
    stoppers = [each for each in found.denials if memory.rounds(each.rule.id) in range(most)][: wording.MAX_RULES]
    unmet = [each for each in found.denials if memory.rounds(each.rule.id) == most]
    warnings = [each for each in found.warnings if memory.rounds(each.rule.id) == 0]
    if all((memory.rounds(each.rule.id) or 0) >= most for each in found.denials):
        memory.end_turn()
    for each in (*stoppers, *unmet, *warnings):
        memory.count_round(each.rule.id)
    if stoppers and not memory.save():
        stoppers, unmet = [], [*stoppers, *unmet]
    _send_back(context.reply, stoppers, wording.UNFINISHED)
    memory.hold(ANY_CALL, context.reply.shown, context.reply.acts)
    if unmet:
        _tell_person(context, wording.unmet_text(unmet))
    if warnings:
        _tell_person(context, wording.advice_text(warnings, wording.WARNED_AT_FINISH))


def _send_back(reply: Reply, firings: Sequence[Firing], heading: str, remedy: str = "") -> None:
    if firings:
        reply.verdict = STOP
        reply.breaches += firings
        reply.add(f"{wording.advice_text(firings, heading)}\n{remedy}".strip(), firings[: wording.MAX_RULES], _BLOCK)


def _not_allowed(found: Findings, call: OpenCall | None) -> Findings:
    """What a person has allowed before the call is not asked again."""
    denials, questions = ([e for e in group if not (call and e.rule.id in call.allowed)] for group in found[:2])
    return found._replace(denials=denials, questions=questions)


def waits(firing: Firing) -> bool:
    """Until the agent is stuck: it can read an error as well as a rule that puts it in other words."""
    tags = firing.rule.tags
    return firing.rule.fallback or OBVIOUS in tags or (RESTATES in tags and not firing.next_call)


def _error_of(event: Event, firings: Sequence[Firing]) -> str:
    """The whole lines that they matched, since two files that are not found are two errors. Empty with no firings."""
    if not firings:
        return ""
    errors = [each.error for each in firings if each.error]
    printed = map(squeezed, fold_case(head_and_tail(event.output, _LONGEST_LINE)).splitlines())
    lines = [line for line in printed if any(each in line for each in errors)]
    return "\n".join([*errors, *dict.fromkeys(lines), "" if errors and event.tool == SHELL else event.command])


def _has_changed_files(event: Event) -> bool:
    """A check that fails again after an edit is the usual round of work."""
    if event.exit or not event.ran:
        return False
    return (
        any(each.changes_files for each in parse(event.command).reached) if event.tool == SHELL else event.tool == EDIT
    )


def _tell_person(context: Context, text: str) -> None:
    """An agent that shows them nothing is asked to pass it on."""
    if context.agent.tells_the_person:
        context.reply.for_person.append(text)
    elif context.event.moment in (START, AFTER):
        context.reply.add(f"{wording.PASS_ON} {text}")
    else:
        context.memory.say_later(ANY_CALL, redact(f"{wording.PASS_ON} {text}"))
        with contextlib.suppress(CauterError):  # the next commit shows it too
            leave_notice(context.project, text.removeprefix("cauter: "))


def unchecked(context: Context, why: str) -> None:
    """For a call that the guards could not be checked on."""
    if not take_allowance(context.project, context.event):
        _ask(context, why)


def tell_of_broken_files(context: Context) -> None:
    if problems := context.rules.problems:
        first = str(problems[0]).removeprefix(f"{context.project.root}/")
        tell_once(context, wording.broken_text(first, len({each.path for each in problems})))


def tell_once(context: Context, text: str) -> None:
    """To the person, in each run."""
    if context.memory.is_first_notice(redact(text)):
        _tell_person(context, text)


def _stop(context: Context, found: Findings) -> None:
    agent, reply = context.agent, context.reply
    stoppers = found.denials or found.questions
    shown = stoppers[: wording.MAX_RULES]
    denied, stopped = _HEADINGS[context.event.moment]
    # Only a person answers a question. But where none can be asked, a loss that can be undone may be insisted on.
    may_insist = not found.denials and not agent.asks and all(_is_undoable(context, each) for each in stoppers)
    reasons = " ".join(f"{each.rule.id} {each.at_stake}" for each in stoppers)
    if take_allowance(context.project, context.event):
        reply.acts += [("allow", each.rule.id) for each in stoppers]
    elif may_insist and context.memory.was_stopped(reasons):
        reply.acts += [("insist", each.rule.id) for each in stoppers]
    elif found.denials:
        reply.verdict = STOP
        reply.add(wording.advice_text(stoppers, denied), shown, "deny")
        reply.for_person.append(f"cauter: {', '.join(reply.shown)} stopped a call. {wording.TO_ALLOW}")
    elif may_insist:
        reply.verdict = STOP
        reply.add(f"{wording.advice_text(stoppers, stopped)}\n{wording.TO_GO_ON}", shown, "ask")
    else:
        _ask(context, wording.advice_text(stoppers, wording.ASKED if agent.asks else stopped), shown)


def _ask(context: Context, text: str, firings: Sequence[Firing] = ()) -> None:
    reply = context.reply
    reply.verdict = ASK if context.agent.asks else STOP
    reply.add(text, firings, "ask")
    if not context.agent.asks:
        reply.add(wording.TO_ASK)
        reply.for_person.append(f"cauter: {', '.join(reply.shown) or 'a guard'} stopped a call. {wording.TO_ALLOW}")


def _is_undoable(context: Context, firing: Firing) -> bool:
    """Whether it guards against a loss, and a checkpoint holds all that is at stake."""
    event, run = context.event, context.run
    return bool(run and firing.loss and is_undoable(event.command, Path(event.cwd), run))


def _add_news(reply: Reply, memory: Memory, firings: Sequence[Firing], heading: str, act: str = "") -> None:
    """Of the leading few only: a failure that repeats should not work its way down the list."""
    news: list[Firing] = []
    for firing in firings[: max(wording.MAX_RULES - len(reply.shown), 0)]:
        # An edited rule is news again, and so is a warning that has something else to lose.
        topic = f"{act} {firing.rule.id} {firing.rule.directive} {firing.at_stake}"
        (news if memory.is_news(topic, firing.fix or "") else reply.repeats).append(firing)
    reply.add(wording.advice_text(news, heading, event=memory.event), news)
    reply.acts += [(act, each.rule.id) for each in firings if act]
