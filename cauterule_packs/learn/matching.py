"""Which rules match recorded failures."""

from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.failures.clusters import Cluster, Failure
from cauterule_packs.history.model import Step
from cauterule_packs.replay.matches import learned_in
from cauterule_packs.replay.near import ByOutput
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import Firing, folder_of, step_firings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import Situation

_SAMPLE = 5  # the latest failures of a cluster stand for it


class RuleFinder:
    """Many rules against many clusters. With `root`, as in `firings_here`."""

    def __init__(self, rules: Sequence[Rule], root: Path | None = None) -> None:
        self._rules, self._root = rules, root
        self._by_output = ByOutput(rules)

    def near(self, failures: Sequence[Failure]) -> list[Rule]:
        """Those that could fire."""
        found = self._by_output.near(each.step for each in failures) if self._rules and failures else ()
        return [self._rules[position] for position in sorted(found)]

    def rule_for(self, cluster: Cluster) -> Rule | None:
        """The rule that matches most of the cluster. One learned in another project does not count."""
        sample = cluster.failures[-_SAMPLE:]
        own = [rule for rule in self.near(sample) if learned_in(rule) in (None, cluster.project)]
        root = None if cluster.project else self._root
        found = [each.rule for failure in sample for each in firings_here(own, failure.step, root)] if own else []
        return next((rule for rule in found if sum(each is rule for each in found) * 2 > len(sample)), None)


def matching(rules: Sequence[Rule], failure: Failure) -> list[Rule]:
    return [firing.rule for firing in step_firings(rules, failure.step)] if rules else []


def firings_here(rules: Sequence[Rule], step: Step, root: Path | None) -> list[Firing]:
    """History does not record conditions. A rule that needs a file which the project lacks counts only where shown."""
    found = step_firings(rules, step)
    if root is None or all(each.is_sure or each.rule.id in step.shown for each in found):
        return found
    possible = step_firings(rules, step, _absent_files(root, folder_of(step) or ""))
    shown = [each for each in found if each.rule.id in step.shown]
    return shown + [each for each in possible if each.rule.id not in step.shown]


def _absent_files(root: Path, cwd: str) -> Situation:
    """A file that is there now may have come since, as `node_modules` does. One that is not was hardly there then."""
    now = live(root / cwd if (root / cwd).is_dir() else root, root)
    return Situation({"file": lambda *args: False if now.fact("file", *args) is False else None})
