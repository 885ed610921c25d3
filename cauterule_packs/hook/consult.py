"""From an event to `advise`: the index picks the rules that could match, and only then is the matcher loaded."""

from __future__ import annotations

import os
from collections.abc import Sequence

from cauterule_packs.failures.cues import may_be_known
from cauterule_packs.failures.known import KnownFailure
from cauterule_packs.hook.advice import Findings
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, EDIT, READ, SHELL, Event
from cauterule_packs.rules.index import Index
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import Situation
from cauterule_packs.text import head_and_tail

MATCHED_OUTPUT = 2 << 20  # characters, half from each end


def findings(
    project: Project, compiled: Index, event: Event, *, guarded: bool, rewrites: bool = False, sees_run: bool = True
) -> Findings | None:
    """None if no rule could match. `sees_run` says that every step of the agent run is recorded through us."""
    guarded = guarded and event.tool in (SHELL, EDIT, READ)
    subjects = event.subjects(project) if guarded else [event.subject(project)]
    relative = project.relative(event.cwd)
    cwd = None if os.path.isabs(relative) else relative
    near = {subject: compiled.guards(subject, event.tool, cwd) for subject in subjects} if guarded else {}
    output, exit = head_and_tail(event.output, MATCHED_OUTPUT), 1 if event.refused else event.exit
    has_result = event.moment == AFTER and (event.ran or event.refused) and (event.tool == SHELL or exit != 0)
    rules = compiled.candidates(subjects[0], output, exit) if has_result else []
    if event.refused:  # it never ran, so only the words of the refusal can match
        rules = [rule for rule in rules if rule.outputs]
    if not rules and not any(near.values()):
        return None
    from cauterule_packs.hook.advice import Question, advise

    def guards_for(subject: str) -> list[Rule]:
        return near[subject] if subject in near else compiled.guards(subject, event.tool, cwd) if guarded else []

    may_rewrite = rewrites and project.has_consent
    question = Question(event.tool, subjects, cwd, guards_for, may_rewrite, rules, output, exit, rewrites)
    by_effect = any(rule.risks for found in near.values() for rule in found)
    return advise(question, _situation(project, event, sees_run, by_effect))


def known_failure_of(project: Project, event: Event, advice: Sequence[Firing]) -> KnownFailure | None:
    """Only where no specific rule matches."""
    may_hide_failure = event.tool == SHELL and (event.exit is None or any(map(event.command.__contains__, "|;\n")))
    if not (event.exit or event.refused or may_hide_failure) or not all(each.rule.fallback for each in advice):
        return None
    if not may_be_known(project, event.output):
        return None
    from cauterule_packs.failures.known import known_failure
    from cauterule_packs.hook.record import step_of

    return known_failure(project, step_of(project, event), event.session)


def _situation(project: Project, event: Event, sees_run: bool, by_effect: bool) -> Situation:
    from cauterule_packs.hook import memory
    from cauterule_packs.rules.situation import LiveSituation

    ran = (lambda: memory.ran_since_last_edit(project, event)) if sees_run else None
    return LiveSituation(event.cwd, str(project.root), ran, memory.began(project, event) if by_effect else None)
