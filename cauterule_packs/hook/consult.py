"""What the rules say of an event. Nothing is stored."""

import contextlib
import dataclasses
import os
from collections.abc import Sequence
from functools import partial

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.failures.known import KnownFailure, known_failure
from cauterule_packs.hook.advice import Findings, judge_call
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.own_guard import own_guards
from cauterule_packs.hook.own_shell import meaning_of
from cauterule_packs.hook.run_facts import RunFacts
from cauterule_packs.rules.event import AFTER, BEFORE, FINISH, SHELL, Event
from cauterule_packs.rules.grants import may_rewrite
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import Firing, match
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.situation import Facts, Situation
from cauterule_packs.text import head_and_tail

MATCHED_OUTPUT = 2 << 20  # characters, half from each end
MCP = "mcp"  # as an agent's name; such a client reports only its failures


def findings(context: Context, more: Facts | None = None) -> Findings:
    """Of the guards that act at this moment."""
    event, rules, run = context.event, context.rules, RunFacts(context)
    own = own_guards(context.project, rules.rules, event)
    if not (own or rules.guards_for(event)):
        return Findings()
    if event.moment in (AFTER, FINISH):
        changed = run.changed_by_call() if event.moment == AFTER else run.changed_since(context.memory.turn_began)
        if not changed:
            return Findings()
        event = dataclasses.replace(event, changed=changed)

    def rewrites(rule: Rule) -> bool:
        return context.agent.rewrites and may_rewrite(context.project, rule)

    def guards_for(tried: Event) -> list[Rule]:
        """A correction that may not act is left out, so that no shell is started for it."""
        return [rule for rule in rules.guards_for(tried) if not rule.is_correction or rewrites(rule)] + own

    shell: Facts = {"meaning": partial(meaning_of, event.cwd, event.env or os.environ)} if context.is_command else {}
    return judge_call(event, _situation(context, run, shell | (more or {})), guards_for, rewrites)


def plain_denials(context: Context) -> list[Firing]:
    """Those that the line's words alone decide."""
    found = context.rules.guards_for(context.event) if context.event.moment == BEFORE else []
    rules = [r for r in found if r.guard == Guard.DENY and r.commands and not (r.risks or r.files or r.at or r.when_if)]
    return _one_by_one(context, rules, Guard.DENY)


def stops_despite_a_fault(context: Context) -> Findings:
    """A fault over one guard must not take the others with it."""
    rules = context.rules.guards_for(context.event)
    return Findings(_one_by_one(context, rules, Guard.DENY), _one_by_one(context, rules, Guard.ASK))


def _one_by_one(context: Context, rules: Sequence[Rule], level: Guard) -> list[Firing]:
    firings = []
    for rule in rules:
        with contextlib.suppress(Exception):
            firings += match([rule], context.event, _situation(context, RunFacts(context), {})).guards
    return [each for each in firings if each.guard_level(False) == level]


def advice_on(context: Context) -> list[Firing]:
    """For a call that has ended, the most specific first."""
    event = context.event
    exit = 1 if event.refused else event.exit
    if not (event.ran or event.refused) or (event.tool != SHELL and exit == 0):
        return []
    event = dataclasses.replace(event, output=head_and_tail(event.output, MATCHED_OUTPUT), exit=exit)
    rules = context.rules.advice_for(event)
    return match(rules, event, _situation(context, RunFacts(context), {})).advice if rules else []


def known_failure_of(context: Context, advice: Sequence[Firing]) -> KnownFailure | None:
    """Only where no specific rule matches."""
    event = context.event
    may_hide_failure = event.tool == SHELL and (event.exit is None or any(map(event.command.__contains__, "|;\n")))
    if not (event.exit or event.refused or may_hide_failure) or not all(each.rule.fallback for each in advice):
        return None
    return known_failure(context.project, context.step, event.session)


def _situation(context: Context, run: RunFacts, more: Facts) -> Situation:
    project, event = context.project, context.event
    facts: Facts = {"run": lambda: context.run, **({} if event.agent == MCP else run.facts()), **more}
    facts["keeps_shell"] = lambda: event.agent in AGENTS and hooks_of(event.agent).keeps_shell
    return live(event.cwd, None if project.is_user else project.root, event.env, **facts)
