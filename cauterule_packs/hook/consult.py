"""What the rules say of an event. Nothing is stored."""

import os
from collections.abc import Sequence

from cauterule_packs.failures.known import KnownFailure, known_failure
from cauterule_packs.hook.advice import Findings, Question, advise
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.memory import ran_since_last_edit
from cauterule_packs.hook.record import step_of
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, EDIT, READ, SHELL, Event
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import Done, Situation
from cauterule_packs.text import head_and_tail

MATCHED_OUTPUT = 2 << 20  # characters, half from each end
MCP = "mcp"  # as an agent's name; such a client reports only its failures


def findings(context: Context, *, guarded: bool) -> Findings:
    project, event, rewrites = context.project, context.event, context.agent.rewrites and context.event.moment != AFTER
    guarded = guarded and event.tool in (SHELL, EDIT, READ)
    subjects = event.subjects(project) if guarded else [event.subject(project)]
    relative = project.relative(event.cwd)
    cwd = None if os.path.isabs(relative) else relative
    output, exit = head_and_tail(event.output, MATCHED_OUTPUT), 1 if event.refused else event.exit
    has_result = event.moment == AFTER and (event.ran or event.refused) and (event.tool == SHELL or exit != 0)
    rules = context.rules.advice_for(subjects[0], event.tool, output) if has_result else []
    if event.refused:  # it never ran, so only the words of the refusal can match
        rules = [rule for rule in rules if rule.outputs]

    def guards_for(subject: str) -> list[Rule]:
        return context.rules.guards_for(subject, event.tool) if guarded else []

    may_rewrite = rewrites and project.has_consent
    question = Question(event.tool, subjects, cwd, guards_for, may_rewrite, rules, output, exit, rewrites)
    return advise(question, _situation(context))


def known_failure_of(project: Project, event: Event, advice: Sequence[Firing]) -> KnownFailure | None:
    """Only where no specific rule matches."""
    may_hide_failure = event.tool == SHELL and (event.exit is None or any(map(event.command.__contains__, "|;\n")))
    if not (event.exit or event.refused or may_hide_failure) or not all(each.rule.fallback for each in advice):
        return None
    return known_failure(project, step_of(project, event), event.session)


def _situation(context: Context) -> Situation:
    project, event = context.project, context.event
    situation = live(event.cwd, project.root, event.env, since=lambda: context.memory.state.get("began"))
    if event.agent != MCP:
        situation.facts["steps"] = lambda: [Done(line) for line in ran_since_last_edit(project, event)]
    return situation
