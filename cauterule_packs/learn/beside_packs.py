"""Where this project's repairs and the installed packs match one failure. What worked here comes first."""

from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.failures.clusters import Cluster, Failure
from cauterule_packs.failures.known import KNOWN_AFTER
from cauterule_packs.learn.matching import RuleFinder
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.verdict import HistoryCounts
from cauterule_packs.rules.conflicts import set_findings
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import folder_of, step_firings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import Situation

_SAMPLE = 5
_LEAST_SUCCESS = 0.25  # a right fix often ends in another failure, such as a failing test


def adds_to_packs(rule: Rule, analysis: Analysis, failures: list[Failure], packs: Sequence[Rule], root: Path) -> bool:
    """Unless they give its very fix here. As a guard it comes before the failure, which their advice does not."""

    def is_given(failure: Failure) -> bool:
        # The files that a project has say what it is built with. The rest of a past situation is unknown.
        situation = Situation({"file": live(root / (folder_of(failure.step) or ""), root).facts["file"]})
        ours = {each.assumed_fix for each in step_firings([rule], failure.step)} - {None}
        return any(each.assumed_fix in ours for each in step_firings(packs, failure.step, situation))

    steps = {each.place for each in analysis.records([rule])[0].matches if each.advised}
    sample = [each for each in failures if each.repairs and each.place in steps][-_SAMPLE:]
    return bool(rule.guard) or sum(map(is_given, sample)) * 2 <= len(sample)


def superseding(rule: Rule, packs: Sequence[Rule]) -> Rule:
    """Two fixes for one pattern would not validate, so the rule says which it replaces. It never replaces a guard."""
    rivals = [each for each in packs if not each.guard and rule.fix]
    names = [
        other.id for one, other, found in set_findings([*rivals, rule]) if one is rule and found.code == "conflict"
    ]
    return Rule.from_document({**rule.document, "supersedes": [*rule.supersedes, *names]}) if names else rule


def often_matching(clusters: Sequence[Cluster], packs: Sequence[Rule]) -> list[Rule]:
    found = map(RuleFinder(packs).rule_for, (cluster for cluster in clusters if cluster.runs >= KNOWN_AFTER))
    return list({rule.id: rule for rule in found if rule}.values())


def keeps_failing(counts: HistoryCounts) -> bool:
    tried = counts.tried or 0
    return tried >= KNOWN_AFTER and (counts.succeeded or 0) < tried * _LEAST_SUCCESS
