"""The policies that `learn` finds, and which of them deserve a rule: those that agents have broken."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from cauterule_packs.documents.problems import Document
from cauterule_packs.git.process import Git
from cauterule_packs.instructions import policies as instructed
from cauterule_packs.instructions.checks import is_left_to_a_hook
from cauterule_packs.instructions.policies import policy_id
from cauterule_packs.learn import red_ci
from cauterule_packs.learn.settled import Settled
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import PASS, Judgement
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.conditions import written
from cauterule_packs.rules.event import COMMIT
from cauterule_packs.rules.examples import fires_on
from cauterule_packs.rules.rule import Example, Guard, Rule, several
from cauterule_packs.rules.silence import first_firing
from cauterule_packs.rules.story import moments_of

SOURCES = (instructed.SOURCE, red_ci.SOURCE)  # whose drafts are made afresh each time
_AFTER_A_COMMIT = {"git push", "gh pr create"}


def policy_drafts(project: Project, analysis: Analysis, settled: Settled) -> list[Rule]:
    """A check that is demanded already is not demanded again before a push."""
    candidates = Candidates(project)
    drafted = (each for each in candidates.waiting() if each.policy and each.provenance.model)
    stated = _of_one_file(instructed.drafts(project)) + [each for each in drafted if not candidates.is_edited(each.id)]
    demanded = {check for rule in stated + settled.all for check in demands(rule)}
    drafts = stated + [rule for rule in red_ci.drafts(analysis) if rule.run not in demanded]
    known = {policy_id("", rule.document["when"]) for rule in settled.all if rule.policy and not rule.pack}
    return [rule for rule in drafts if not settled.has(rule) and policy_id("", rule.document["when"]) not in known]


def _of_one_file(rules: list[Rule]) -> list[Rule]:
    """Several agents' files often list the same steps, and drift apart. The fullest of those at the root speaks."""
    lists: dict[tuple[str, str], set[str]] = defaultdict(set)  # by occasion and file

    def key(rule: Rule) -> tuple[str, str]:
        folders = [each for each in several(rule.scope.get("changed")) if "/" in each]
        return repr((rule.at, rule.commands, folders)), rule.provenance.origin.rpartition(":")[0]

    ranked = sorted(rules, key=lambda rule: ("/" in key(rule)[1], -rule.run.count("&&")))
    for rule in ranked:
        lists[key(rule)] |= demands(rule)
    order = list(lists)
    repeating = {
        later
        for at, later in enumerate(order)
        if any(first[0] == later[0] and lists[first] & lists[later] for first in order[:at])
    }
    return [rule for rule in rules if not (demands(rule) and key(rule) in repeating)]


def demands(rule: Rule) -> set[str]:
    return {value for _, key, value in written(rule.when_if) if key == "ran"}


def is_met_by(rule: Rule, command: str) -> bool:
    """Whether none of its examples of a breach is one, once that has run."""
    return not any(
        fires_on(rule, each._replace(fields={**(each.fields or {}), "steps": [*_steps(each), {"command": command}]}))
        for each in rule.examples("fires")
    )


def _steps(example: Example) -> list[Document]:
    return list((example.fields or {}).get("steps", ()))


def repeats(project: Project, judgements: list[Judgement], active: list[Rule]) -> set[str]:
    """A model's policies that add nothing to a commit hook, an active rule, or a passing one broken as often."""
    others, found = list(active), set[str]()
    for each in sorted(judgements, key=lambda it: (-times_broken(it), it.verdict != PASS, it.rule.provenance.model)):
        rule = each.rule
        is_a_draft = rule.policy and rule.provenance.model
        is_hooked = is_a_draft and is_left_to_a_hook(Git(project.root), rule.at, rule.run)
        if is_hooked or (is_a_draft and any(_does_the_same(other, rule) for other in others)):
            found.add(rule.id)
        elif each.verdict == PASS:
            others.append(rule)
    return found


def _does_the_same(other: Rule, rule: Rule) -> bool:
    """A rule with another demand may stop the same examples by chance, so its `if` must be the same, or absent."""

    def stops(example: Example) -> bool:
        firing = first_firing(other, moments_of(rule, example))
        return bool(firing and firing.is_sure)

    if other.id == rule.id or not (is_policy(other) and other.guard in (rule.guard, Guard.DENY)):
        return False
    follows_a_commit = rule.commands and not rule.at and {*rule.commands} <= _AFTER_A_COMMIT
    if follows_a_commit and COMMIT in other.at and other.run and demands(rule):
        return is_met_by(rule, other.run) and all(stops(_as_commit(each)) for each in rule.examples("fires"))
    if other.when_if and other.when_if != rule.when_if:
        return False
    return all(map(stops, rule.examples("fires"))) and not any(map(stops, rule.examples("silent")))


def _as_commit(example: Example) -> Example:
    """Of the same edits."""
    edits = [step for step in _steps(example) if "command" not in step]
    return example._replace(command="", fields={"steps": edits, "at": COMMIT})


def times_broken(judgement: Judgement, kind: str = "history") -> int:
    found = judgement.breaches(kind)
    return found.breaches if found else 0


def is_forecast(judgement: Judgement, kind: str = "history") -> bool:
    found = judgement.breaches(kind)
    return bool(found and found.is_forecast)


def most_broken_first(policies: Iterable[Judgement]) -> list[Judgement]:
    return sorted(policies, key=lambda each: (is_forecast(each), -times_broken(each), -times_broken(each, "commits")))


def policy_json(judgement: Judgement) -> dict[str, Any]:
    runs, commits = (each and each.as_json() for each in map(judgement.breaches, ("history", "commits")))
    return {"id": judgement.rule.id, "runs": runs, "commits": commits}
