"""A rule that was learned in several of one's projects is offered as a personal one."""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.files import write_atomically
from cauterule_packs.git.process import Git
from cauterule_packs.learn.settled import is_among
from cauterule_packs.project import PERSONAL_PREFIX, Project, User
from cauterule_packs.replay.from_rule import lint_evidence
from cauterule_packs.review.evidence import current_evidence
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.files import claim_hash, rule_files, rule_text
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.ruleset import find_rule


class Offer(NamedTuple):
    id: str
    projects: list[str]  # their folders' names

    @property
    def text(self) -> str:
        return (
            f"{self.id} was learned in {len(self.projects)} of your projects ({', '.join(self.projects)}). "
            f"To have it in every repository: `cauter promote --user {self.id}`"
        )


class _Lessons(NamedTuple):
    """What passed in one clone."""

    project: str  # the same for its other clones
    name: str
    rules: list[Rule]


def lessons_file(project: Project) -> Path:
    return project.user.learned_folder / f"{hashlib.sha256(os.fsencode(project.common_dir)).hexdigest()[:16]}.json"


def offers_after(project: Project, passed: Sequence[Rule]) -> list[Offer]:
    """Takes note of the rules that have just passed here. One that was turned down since no longer counts."""
    path = lessons_file(project)
    earlier = _read(path)
    if not passed and not earlier.rules:
        return []
    known = load_rules(project, personal=True)
    declined = {rule.id for rule in (*Candidates(project).rejected(), *known.all) if rule.status != "active"}
    rules = {rule.id: rule for rule in (*earlier.rules, *passed) if rule.id not in declined and not rule.paths}
    here = _Lessons(_identity(project), project.root.name, list(rules.values()))
    with contextlib.suppress(CauterError):  # a read-only home only costs the offer
        write_atomically(path, json.dumps([*here[:2], [rule.document for rule in here.rules]]), mode=0o600)
    elsewhere = _all_lessons(project.user)
    personal = [rule for rule in known.all if rule.is_personal]
    offers = []
    for rule in here.rules:
        names = {each.project: each.name for each in elsewhere if is_among(rule, each.rules)}
        if len(names) > 1 and not is_among(rule, personal) and all(each.name != rule.id for each in personal):
            offers.append(Offer(rule.id, sorted(names.values())))
    return offers


def make_personal(project: Project | None, name: str) -> tuple[Path, str]:
    """Copy one of the project's rules, or one that passed in any of one's projects. Returns the file and a remark."""
    own = [rule for rule in load_rules(project).active if not rule.pack] if project else []
    learned = [rule for each in _all_lessons(User()) for rule in each.rules]
    rule = find_rule(name, own + learned, "rule of this project, and none that you have learned,", "cauter list")
    for objection in lint_evidence(rule._replace(allowed=())).objections:
        raise FindingError(f"{rule.id} is not fit for every repository: {objection.reason_and_remedy}")
    document, remark = {key: value for key, value in rule.document.items() if key != "supersedes"}, ""
    if rule.guard == Guard.FIX and rule.outputs:  # that the old command never works was seen only in those projects
        document["do"] = {key: value for key, value in document["do"].items() if key != "guard"}
        remark = "It advises after the failure. To rewrite the command everywhere, add `guard: fix` under `do`."
        if evidence := current_evidence(rule):
            evidence = evidence._replace(hash=claim_hash(document))
            document = Rule.from_document(document).with_provenance(evidence=evidence).document
    return add_personal(Rule.from_document(document)), remark


def add_personal(rule: Rule) -> Path:
    folder = User().rules_folder
    if taken := next((each for each in rule_files(folder) if each.stem.lower() == rule.id.lower()), None):
        raise CauterError(f"{PERSONAL_PREFIX}{rule.id} exists already (case is ignored). Edit or delete {taken}.")
    write_atomically(folder / f"{rule.id}.yaml", rule_text(rule.document, (folder.parent / "schemas").is_dir()))
    return folder / f"{rule.id}.yaml"


def _all_lessons(user: User) -> list[_Lessons]:
    return [_read(path) for path in sorted(user.learned_folder.glob("*.json"))]


def _read(path: Path) -> _Lessons:
    try:
        project, name, documents = json.loads(path.read_bytes())
        return _Lessons(str(project), str(name), [Rule.from_document(each) for each in documents])
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return _Lessons("", "", [])


def _identity(project: Project) -> str:
    """By the end of its remote's address, which SSH and HTTPS share. It is hashed, as an address may hold a token."""
    address = Git(project.root).config("remote.origin.url") or str(project.common_dir)
    words = re.split(r"[/:]", address.rstrip("/").lower().removesuffix(".git"))
    return hashlib.sha256(os.fsencode("/".join(words[-2:]) if ":" in address else address)).hexdigest()[:16]
