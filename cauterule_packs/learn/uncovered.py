"""Each repeated failure, with why it has no rule yet and the next step."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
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

NO_LESSON = ("code-bug", "exploration", "no-error")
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


class _Finders(NamedTuple):
    active: RuleFinder
    waiting: RuleFinder
    candidates: RuleFinder
    uninstalled: RuleFinder
    declined: RuleFinder


def uninstalled_rules(project: Project, extraction: Extraction) -> list[Rule]:
    """Of the official packs. They are read only if there is a failure for them to match."""
    if not extraction.clusters:
        return []
    return [rule for rule in bundled_rules() if not is_installed(project, rule.pack)]


def repeats(project: Project, extraction: Extraction, uninstalled: Sequence[Rule]) -> list[Repeat]:
    """By runs hit. `uninstalled` are the rules of bundled packs that this repository lacks."""
    finders = _Finders(
        active=RuleFinder([each for each in extraction.active if not each.fallback], project.root),
        waiting=RuleFinder(extraction.waiting),
        candidates=RuleFinder([judgement.rule for judgement in extraction.judgements]),
        uninstalled=RuleFinder(uninstalled, project.root),
        declined=RuleFinder(extraction.settled.declined),
    )
    return [
        _explained(cluster, extraction, finders, project.root) for cluster in extraction.clusters if cluster.runs > 1
    ]


def packs_that_would_help(
    project: Project, extraction: Extraction, uninstalled: Sequence[Rule]
) -> list[tuple[str, int]]:
    """Each pack with the number of recorded failures that it would have matched, and that no active rule does."""
    in_packs, active = RuleFinder(uninstalled), RuleFinder(extraction.active)

    def helped(cluster: Cluster) -> dict[str, int]:
        if (rule := in_packs.rule_for(cluster)) and not active.rule_for(cluster):
            return {rule.pack: sum(bool(matching([rule], failure)) for failure in cluster.failures)}
        return {}

    rules = [(each.id, without_tests(each.document), each.exceptions) for each in (*uninstalled, *extraction.active)]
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


def _explained(cluster: Cluster, extraction: Extraction, finders: _Finders, root: Path) -> Repeat:
    if rule := finders.active.rule_for(cluster):
        if rule.id in extraction.failing_fixes:
            return _with_failing_fix(cluster, rule, extraction.failing_fixes[rule.id])
        return Repeat(cluster, "has-rule", f"{rule.id} matches it", rule=rule)
    if rule := finders.waiting.rule_for(cluster):
        return Repeat(cluster, "on-branch", "its rule waits for review", f"Merge the branch cauter/{rule.id}.", rule)
    if rule := finders.candidates.rule_for(cluster):
        objections = next(each.objections for each in extraction.judgements if each.rule is rule)
        if not objections:
            return Repeat(cluster, "has-rule", f"{rule.id} passes", rule=rule)
        return Repeat(
            cluster,
            "candidate",
            f"`{one_line(rule.fix or rule.id, 60)}` is not proven: {objections[0].reason}",
            objections[0].remedy,
            rule,
        )
    if rule := finders.uninstalled.rule_for(cluster):
        return Repeat(cluster, "in-pack", f"{rule.id} would match it", f"Run `cauter pack install {rule.pack}`.", rule)
    if rule := finders.declined.rule_for(cluster):
        return Repeat(cluster, "declined", f"{rule.id} was turned down", "Write a better one: `cauter new ID`.", rule)
    if cluster.kind == Kind.CODE_BUG:
        return Repeat(cluster, "code-bug", "a fault in the code, which an edit fixes and no command does")
    if cluster.kind == Kind.EXPLORATION:
        return Repeat(cluster, "exploration", "a look at something that is not there, or a slip with a tool")
    if not any(failure.can_be_known for failure in cluster.failures):
        return Repeat(cluster, "no-error", "its output names no error that a rule could match")
    return _without_rule(cluster, root)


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
