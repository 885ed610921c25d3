"""A policy on the commits that the team merged. One that the team does not hold to would only be in the agents' way."""

import hashlib
import math
import re
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs import cache
from cauterule_packs.git.default_branch import default_branches
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import Breaches, Cause, Evidence, Objection
from cauterule_packs.rules.check import check_commits, for_a_diff
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.text import counted

_MOST_COMMITS = 500
_ENOUGH_OCCASIONS, _NOISY_SHARE = 10, 1 / 5
_EXAMPLES = 3

_Found = dict[str, bool | None]  # by commit, newest first, where the rule applied: if it was broken, None if undecided


def merged_evidence(rules: Sequence[Rule], project: Project) -> list[Evidence | None]:
    """None for a rule that the commits cannot decide."""
    keys = [_key(rule) if is_policy(rule) and for_a_diff(rule) else "" for rule in rules]
    git = Git(_repository(project))
    tips = next(default_branches(git, read_config(project).section("forge")), ["HEAD"]) if any(keys) else []
    listed = git.lookup("rev-list", "--no-merges", "--parents", f"-{_MOST_COMMITS}", *tips, "--") if tips else None
    # The first commit, and the oldest of a shallow clone, seem to add every file.
    commits = [row.split()[0] for row in (listed or "").splitlines() if " " in row]
    if not commits:
        return [None] * len(rules)
    known: dict[str, _Found] = cache.load(project.merged_cache, commits) or {}
    if new := {key: rule._replace(id=key) for key, rule in zip(keys, rules, strict=True) if key and key not in known}:
        known |= _replayed(list(new.values()), project, commits)
        if project.shared_state.exists():
            cache.save(project.merged_cache, known, commits)
    return [_evidence(rule, known[key], project, tips) if key else None for key, rule in zip(keys, rules, strict=True)]


def instruction_commit(rule: Rule, project: Project) -> tuple[str, float] | None:
    """The commit that wrote the rule's instruction, and its time. Empty and endless if no commit has that line yet."""
    file, _, line = rule.provenance.origin.rpartition(":")
    if not line.isdigit():
        return None
    blamed = Git(_repository(project)).lookup("blame", "--porcelain", "-w", "-M", f"-L{line},{line}", "--", file) or ""
    found = re.match(r"(?s)(?!0+ )(\w+) .*?\ncommitter-time (\d+)", blamed)
    if not found:
        return "", math.inf
    return found[1], 0 if "\nboundary\n" in blamed else int(found[2])  # it may be older than the first commit here


def is_candidate(rule: Rule, project: Project) -> bool:
    return not rule.path or rule.path.is_relative_to(project.shared_state)


def doubt_of_draft(rule: Rule, history: Evidence | None, merged: Evidence | None) -> Objection | None:
    """A model wrote both the policy and its examples, so only the project's history can show that it read right."""
    commits, held = (merged.breaches, merged.held) if merged else (None, None)
    runs = history.breaches if history else None
    if history and not any(each and each.breaches for each in (runs, commits)):  # with no runs yet, none could have
        reason = "no run and no merged commit has broken it, so only the model's own examples show that it can fire"
        return Objection(Cause.TOO_FEW_CASES, reason, "Read it, and see that it fits the project.")
    if not (commits and held) or (merged and merged.objections):
        return None
    remedy = f"Look at {', '.join(held.examples or commits.examples)}: were those lapses, or is it misread?"
    is_a_habit = commits.breaches * 2 > commits.occasions
    if held.occasions < _ENOUGH_OCCASIONS and (is_a_habit or held.breaches > held.occasions * _NOISY_SHARE):
        share = (commits if is_a_habit else held).share
        reason = f"{share} that the team merged break it, and too few show that the team now keeps it"
        return Objection(Cause.TOO_FEW_CASES, reason, remedy)
    if rule.guard == Guard.DENY and runs and held.breaches >= max(runs.runs, 1):
        caught = counted(runs.runs, "run")
        reason = f"it would have refused {counted(held.breaches, 'commit')} that the team merged, and stopped {caught}"
        return Objection(Cause.TOO_FEW_CASES, reason, remedy)
    return None


def _repository(project: Project) -> Path:
    """A review's project is only a copy of the rules."""
    if (project.root / ".git").exists():
        return project.root
    return project.git_dir.parent if project.git_dir.name == ".git" else project.git_dir


def _key(rule: Rule) -> str:
    """Two versions of a rule share an id."""
    return hashlib.sha256(repr((rule.document["when"], rule.format, rule.exceptions)).encode()).hexdigest()


def _replayed(rules: list[Rule], project: Project, commits: list[str]) -> dict[str, _Found]:
    found: dict[str, _Found] = {rule.id: {} for rule in rules}
    for commit, checked in check_commits(rules, _repository(project), commits):
        results = dict.fromkeys(checked.undecided, None) | dict.fromkeys(checked.applied, False)
        for name, is_broken in (results | {each.firing.rule.id: True for each in checked.broken}).items():
            found[name][commit.id] = is_broken
    return found


def _evidence(rule: Rule, found: _Found, project: Project, tips: list[str]) -> Evidence | None:
    if None in found.values():  # the rest would be no fair sample
        return None
    counts, objections = _counts(found), []
    later = _since_it_was_written(rule, project, tips) if counts.breaches else None
    held = counts if later is None else _counts({name: each for name, each in found.items() if name in later})
    if held.occasions >= _ENOUGH_OCCASIONS and held.breaches > held.occasions * _NOISY_SHARE:
        since = "" if held == counts else " since it was written"
        reason = f"{held.share} that the team merged{since} break it: nobody holds to it, or it was misread"
        remedy = "Narrow it. To adopt a candidate from now on all the same, `cauter promote ID --force`."
        objections.append(Objection(Cause.NOISY, reason, remedy))
    such_as = f", such as {', '.join(counts.examples)}" if counts.examples else ""
    summary = f"{counts.share} that the team merged break it{such_as}" if found else "it applies to no merged commit"
    return Evidence(summary, counts.as_json(), tuple(objections), breaches=counts, held=held)


def _counts(found: _Found) -> Breaches:
    broken = [name[:10] for name, is_broken in found.items() if is_broken]
    return Breaches(len(found), len(broken), "commit", broken[:_EXAMPLES])


def _since_it_was_written(rule: Rule, project: Project, tips: list[str]) -> set[str] | None:
    """The commits that came after the rule, or else after its instruction. None for a draft that has neither."""
    git = Git(_repository(project))
    if rule.path and not is_candidate(rule, project):
        path = project.relative(rule.path)
        first = git.lookup("rev-list", "-1", *tips, "--", f":(literal){path}")
        if first and (git.file_at(first, path) or b"").split() != rule.path.read_bytes().split():
            first = None  # it was edited since
    elif written := instruction_commit(rule, project):
        first = written[0]
    else:
        return None
    return set(((first and git.lookup("rev-list", "--ancestry-path", *tips, f"^{first}", "--")) or "").split())
