"""Work out the known failures and the brief, so that the hook only has to look them up."""

import functools
import re
from collections import Counter
from collections.abc import Sequence

from cauterule_packs import cache
from cauterule_packs.failures.clusters import Cluster
from cauterule_packs.failures.known import RECENT_RUNS, KnownFailure, costliest, save_known_failures
from cauterule_packs.failures.signatures import key_words
from cauterule_packs.history.model import Step
from cauterule_packs.learn.matching import RuleFinder
from cauterule_packs.learn.uncovered import likely_repairs
from cauterule_packs.project import Project
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import step_firings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import Situation
from cauterule_packs.safety.private import masked, private_values
from cauterule_packs.text import one_line

_MOST_KNOWN, _LONGEST_ERROR, _LATEST_RUNS = 200, 160, 8
_OPTIONAL_WORDS = ("command", "module", "directory")


def leave_known_failures(project: Project, clusters: Sequence[Cluster]) -> None:
    known = [each for each in clusters if not each.project and each.is_known][:_MOST_KNOWN]
    found = []
    for cluster in known:
        error = one_line(masked(cluster.signature), _LONGEST_ERROR)
        failure = KnownFailure(cluster.key, cluster.runs, error, cluster.tool, _repair(project, cluster))
        runs = list(dict.fromkeys(each.agent_run for each in cluster.failures))
        found.append((_cues(cluster), failure, runs[-_LATEST_RUNS:]))
    save_known_failures(project, found)


def leave_brief(project: Project, clusters: Sequence[Cluster], own_runs: Sequence[str], active: Sequence[Rule]) -> None:
    """`own_runs` are this repository's, oldest first. General advice is no use before the failure."""
    costs: dict[str, Counter[str]] = {name: Counter() for name in own_runs[-RECENT_RUNS:]}
    situation_in = functools.cache(lambda cwd: live(project.root / cwd, project.root))
    specific = [rule for rule in active if not rule.fallback]
    finder = RuleFinder(specific)
    for cluster in clusters if specific else ():
        recent = [each for each in cluster.failures if each.agent_run in costs]
        rules = finder.near(recent)
        for failure in recent:
            fitting = _fitting(rules, failure.step, situation_in(failure.step.cwd))
            costs[failure.agent_run].update(dict.fromkeys(fitting, failure.cost))
    cache.save(project.brief_cache, costliest(list(costs.values())))


def _fitting(rules: Sequence[Rule], step: Step, now: Situation) -> list[str]:
    """History does not record a rule's conditions. They count if a hook saw them hold, or if they hold now."""
    shown = [rule.id for rule in rules if rule.id in step.shown]
    return shown + [each.rule.id for each in step_firings(rules, step, now) if each.is_sure]


def _cues(cluster: Cluster) -> list[str]:
    """The words of its key that every output had, but for those that another shell or program would leave out."""
    lines = {failure.error_line.lower() for failure in cluster.failures}
    words = dict.fromkeys(re.findall(r"[a-z]+", " ".join(key_words(cluster.signature))))
    return [word for word in words if word not in _OPTIONAL_WORDS and all(word in line for line in lines)]


def _repair(project: Project, cluster: Cluster) -> str:
    """The harmless one that worked most often, as the agent would type it."""
    fixes = (fix for fix, _, is_harmless in likely_repairs(cluster, project.root) if is_harmless)
    return one_line(next((fix for fix in fixes if not private_values(fix)), ""), _LONGEST_ERROR)
