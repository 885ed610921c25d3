"""The rules that wait on branches."""

import contextlib
from collections.abc import Iterable, Iterator

from cauterule_packs.documents.load import InvalidDocumentError, Source
from cauterule_packs.git.process import Git
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.files import parse_rule
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import find_rule

BRANCH_PREFIX = "cauter/"


def rule_or_candidate(project: Project, rules: list[Rule], name: str) -> Rule:
    """Among these rules, or else among those that wait, here or on a branch."""
    if not project.is_user and not any(rule.id == name for rule in rules):
        candidates = Candidates(project)
        named = candidates.get(name)  # which says what is wrong with one that an edit has spoilt
        rules = [named] if named else rules + candidates.waiting() + rules_on_branches(project)
    return find_rule(name, rules, "rule or candidate")


def rules_on_branches(project: Project) -> list[Rule]:
    """Those that wait for review here or on a remote, or whose branch was left after a merge."""
    git = Git(project.root)
    tips = git.refs(f"refs/heads/{BRANCH_PREFIX}", f"refs/remotes/*/{BRANCH_PREFIX}*")
    rules: dict[str, Rule] = {}
    for rule in rules_in(git, [(commit, rule_path(ref.rpartition(BRANCH_PREFIX)[2])) for ref, commit in tips.items()]):
        rules.setdefault(rule.id, rule)
    return list(rules.values())


def rules_in(git: Git, places: Iterable[tuple[str, str]]) -> Iterator[Rule]:
    """For each commit and path that holds a valid rule."""
    for place, data in git.existing_blobs(f"{commit}:{path}" for commit, path in places if "\n" not in path).items():
        with contextlib.suppress(InvalidDocumentError):
            yield parse_rule(Source.decode(place.partition(":")[2], data))


def rule_path(rule_id: str) -> str:
    return f"{FOLDER}/rules/{rule_id}.yaml"
