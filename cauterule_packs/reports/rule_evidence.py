"""The agent runs that must stay in history, however old."""

from collections import Counter
from collections.abc import Iterable

from cauterule_packs.history.model import AgentRun, agent_run_mark
from cauterule_packs.project import Project
from cauterule_packs.replay.matches import matches
from cauterule_packs.review.promote import rules_on_branches
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.loading import load_rules

KEPT_FOR_A_RULE = 50


def runs_that_rules_need(project: Project, newest_first: Iterable[AgentRun]) -> set[str]:
    """For each rule of the project, on a branch or waiting: those it was written from, and the latest it matches."""
    rule_set = load_rules(project)
    own = [rule for rule in rule_set.active if not rule.pack]
    rules = [*own, *rules_on_branches(project), *Candidates(project).waiting()]
    cited = {mark for rule in rules for mark in rule.provenance.written_from or ()}
    matched: Counter[str] = Counter()
    kept = set()
    for agent_run in newest_first if rules else ():
        wanting = [rule for rule in rules if matched[rule.id] < KEPT_FOR_A_RULE]
        found = {each.rule.id for each in matches(wanting, agent_run, rule_set.config.gates.window) if each.matches}
        matched.update(found)
        if found or agent_run_mark(agent_run.id) in cited:
            kept.add(agent_run.id)
    return kept
