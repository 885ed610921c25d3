"""Each repeated failure, with why it has no rule yet and the next step."""

import functools
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs import cache
from cauterule_packs.failures.clusters import Cluster
from cauterule_packs.failures.signatures import Kind
from cauterule_packs.learn.extraction import Extraction
from cauterule_packs.learn.matching import RuleFinder, matching
from cauterule_packs.packs.installed import is_installed
from cauterule_packs.parallel import mapped
from cauterule_packs.project import Project
from cauterule_packs.replay.verdict import HistoryCounts
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import without_tests
from cauterule_packs.safety.harmless import doubts
from cauterule_packs.text import counted, one_line

NO_LESSON = {
    "code-bug": "a fault in the code, which an edit fixes and no command does",
    "exploration": "a look at something that is not there, or a slip with a tool",
    "no-error": "its output names no error that a rule could match",
}
_TOLD = {  # by state: why, and the next step
    "has-rule": ("{rule.id} matches it", ""),
    "on-branch": ("its rule waits for review", "Merge the branch cauter/{rule.id}."),
    "in-pack": ("{rule.id} would match it", "Run `cauter pack install {rule.pack}`."),
    "declined": ("{rule.id} was turned down", "Write a better one: `cauter new ID`."),
}
_CLUSTERS_A_SHARE = 50


class Repeat(NamedTuple):
    cluster: Cluster
    state: str  # has-rule, on-branch, candidate, in-pack, declined, no-rule, or one of NO_LESSON
    why: str
    remedy: str | None = None
    rule: Rule | None = None

    def as_json(self) -> dict[str, Any]:
        cluster = self.cluster
        return {
            "key": cluster.key,
            "tool": cluster.tool,
            "project": cluster.project or None,
            "command": cluster.head,
            "error": cluster.signature,
            "runs": cluster.runs,
            "steps": len(cluster.failures),
            "cost": cluster.cost,
            "known": cluster.is_known and self.state != "has-rule",
            "state": self.state,
            "why": self.why,
            "remedy": self.remedy,
            "rule": self.rule and self.rule.id,
        }


def repeats(project: Project, extraction: Extraction) -> list[Repeat]:
    """By runs hit."""
    active, waiting, declined = extraction.settled
    finders = {  # by state, of which the first that has a rule holds
        "has-rule": RuleFinder([each for each in active if not each.fallback], project.root),
        "on-branch": RuleFinder(waiting),
        "candidate": RuleFinder([judgement.rule for judgement in extraction.judgements]),
        "in-pack": RuleFinder(_uninstalled(project, extraction), project.root),
        "declined": RuleFinder(declined),
    }

    def explained(cluster: Cluster) -> Repeat:
        for state, finder in finders.items():
            if rule := finder.rule_for(cluster):
                return _with_rule(cluster, state, rule, extraction)
        return _without_rule(cluster, project.root)

    return [explained(cluster) for cluster in extraction.clusters if cluster.runs > 1]


def packs_that_would_help(project: Project, extraction: Extraction) -> list[tuple[str, int]]:
    """Each pack with the number of recorded failures that it would have matched, and that no active rule does."""
    uninstalled, active = _uninstalled(project, extraction), extraction.settled.active
    in_packs, in_force = RuleFinder(uninstalled), RuleFinder(active)

    def helped(cluster: Cluster) -> dict[str, int]:
        if (rule := in_packs.rule_for(cluster)) and not in_force.rule_for(cluster):
            return {rule.pack: sum(bool(matching([rule], failure)) for failure in cluster.failures)}
        return {}

    rules = [(each.id, without_tests(each.document), each.exceptions) for each in uninstalled + active]
    known = cache.load(project.pack_matches_cache, rules) or {}
    clusters = {each.stamp: each for each in extraction.clusters}
    if new := [stamp for stamp in clusters if stamp not in known]:
        found = mapped(helped, [clusters[stamp] for stamp in new], [1 / _CLUSTERS_A_SHARE] * len(new))
        known.update(zip(new, found, strict=True))
        cache.save(project.pack_matches_cache, {stamp: known[stamp] for stamp in clusters}, rules)
    met = Counter[str]()
    for stamp in clusters:
        met.update(known[stamp])
    return met.most_common()


def _uninstalled(project: Project, extraction: Extraction) -> list[Rule]:
    """The rules of the official packs that the project lacks. They are read only if there is a failure to match."""
    lacks = functools.cache(lambda pack: not is_installed(project, pack))
    return [rule for rule in bundled_rules() if lacks(rule.pack)] if extraction.clusters else []


def _with_rule(cluster: Cluster, state: str, rule: Rule, extraction: Extraction) -> Repeat:
    if state == "has-rule" and rule.id in extraction.failing_fixes:
        return _with_failing_fix(cluster, rule, extraction.failing_fixes[rule.id])
    if state != "candidate":
        why, remedy = (text.format(rule=rule) for text in _TOLD[state])
        return Repeat(cluster, state, why, remedy or None, rule)
    for _, reason, remedy in next(each.objections for each in extraction.judgements if each.rule is rule):
        return Repeat(cluster, state, f"`{one_line(rule.fix or rule.id, 60)}` is not proven: {reason}", remedy, rule)
    return Repeat(cluster, "has-rule", f"{rule.id} passes", rule=rule)


def _with_failing_fix(cluster: Cluster, rule: Rule, counts: HistoryCounts) -> Repeat:
    why = f"{rule.id} matches it, but its fix worked in {counts.succeeded} of the {counts.tried} runs that tried it"
    kind = "instead" if rule.instead else "run"
    repairs = (each for failure in cluster.failures for each in failure.repairs if not each.captured)
    usable = Counter(each.fix for each in repairs if each.kind == kind and each.fix != rule.fix and not each.by_chance)
    override = f"cauter pack override {rule.id} do.{kind}"
    for fix, _ in usable.most_common(1):
        remedy = f"If `{fix}`, which worked here, is right: `{override} {shlex.quote(fix)}`."
        return Repeat(cluster, "has-rule", why, remedy, rule)
    return Repeat(cluster, "has-rule", why, f"Give the right one with `{override} COMMAND`, or '' for none.", rule)


def _without_rule(cluster: Cluster, root: Path) -> Repeat:
    if (kind := cluster.kind) != Kind.REPAIRABLE:
        return Repeat(cluster, str(kind), NO_LESSON[kind])
    if not any(failure.can_be_known for failure in cluster.failures):
        return Repeat(cluster, "no-error", NO_LESSON["no-error"])
    by_hand = f"If you know the fix: `cauter new ID --from {cluster.key} --directive TEXT`."
    for fix, runs, is_harmless in likely_repairs(cluster, root):
        why = f"`{one_line(fix, 60)}` repaired it in {counted(runs, 'run')}"
        if runs > 1:
            return Repeat(cluster, "no-rule", f"{why}, but no line of the error was the same in them", by_hand)
        if is_harmless:
            return Repeat(cluster, "no-rule", why, "`cauter learn --live` can prove that, as would two more such runs.")
    edited = sum(failure.fixed_by_edit for failure in cluster.failures)
    why = f"only an edit fixed it ({counted(edited, 'time')})" if edited else "no run shows what repairs it"
    return Repeat(cluster, "no-rule", why, by_hand)


def likely_repairs(cluster: Cluster, root: Path) -> Iterator[tuple[str, int, bool]]:
    """The commonest, each with its number of runs and whether it is both harmless and related to the error."""
    found = [(repair, each) for each in cluster.failures for repair in each.repairs]
    found = [(repair, each) for repair, each in found if not repair.captured and not repair.by_chance]
    for fix, runs in Counter(fix for fix, _ in dict.fromkeys((r.fix, f.agent_run) for r, f in found)).most_common(3):
        repair, failure = next(each for each in reversed(found) if each[0].fix == fix)
        replaced, error = (
            ([failure.command], "") if repair.kind == "instead" else ([], f"{failure.command}\n{failure.error_line}")
        )
        yield placeholders.fill(fix, {"args": "…"}), runs, not doubts(fix, replaced, root / failure.step.cwd, error)
