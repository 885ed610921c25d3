"""A project's proven rules go into a pack, with their evidence, so that other repositories can install them."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs import authoring, overrides
from cauterule_packs.packs.changes import changed_fields
from cauterule_packs.packs.graph import names_of, origins_of
from cauterule_packs.packs.install import install
from cauterule_packs.packs.installed import installed_packs
from cauterule_packs.packs.pack import Pack
from cauterule_packs.packs.sources import FOLDER, Origin
from cauterule_packs.project import Project, find_project
from cauterule_packs.replay.verdict import FAIL, KIND_WORDS, PASS, Judgement
from cauterule_packs.review.evidence import current_evidence, recorded
from cauterule_packs.review.lint_cache import Checker
from cauterule_packs.review.privacy import is_learned, refuse_private
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import TEST_KEYS, file_beside, with_tests_beside
from cauterule_packs.rules.ruleset import RuleSet, find_rule, load_rules, superseded_ids


class MoveResult(NamedTuple):
    name: str
    version: str
    added: dict[str, str]  # by id, what speaks for each rule that is new in the pack
    kept: dict[str, str]  # why each of these is not moved
    removed: list[str]  # the local files that are gone, as the project has these rules from the pack
    waiting: list[str]  # in the pack, and local too until the project installs that version
    notes: list[str]


def move_rules(
    project: Project,
    names: Sequence[str],
    folder: Path,
    judge: Callable[[list[Rule]], list[Judgement]],
    *,
    pack_name: str = "",
    force: bool = False,
    dry_run: bool = False,
) -> MoveResult:
    """With no names, every rule of the project's own that is fit. `force` takes inconclusive ones too."""
    if Path(os.path.realpath(folder)).is_relative_to(project.folder):
        raise CauterError(f"{folder} lies in .cauterule, where packs are installed and not written. Name another.")
    rule_set, before = load_rules(project), authoring.pack_in(folder, pack_name)
    name, chosen = before.manifest().name, _chosen(rule_set, names)
    taken = {rule.name.lower(): before.tested(rule) for rule in before.rules(name)[0]}
    kept = {rule.id: why for rule in chosen if (why := _obstacle(rule, rule_set, taken.get(rule.name.lower())))}
    files, added = {}, {}
    for judgement in judge([rule for rule in chosen if rule.id not in kept and rule.name.lower() not in taken]):
        rule = next(each for each in chosen if each.id == judgement.rule.id)  # as written, with no derived pattern
        try:
            support = _support(judgement._replace(rule=rule), force)
            files[f"rules/{rule.name}.yaml"] = _with_evidence(judgement._replace(rule=rule))
            files |= authoring.files_of_tests(rule)
            added[rule.id] = support
        except CauterError as error:
            kept[rule.id] = str(error).removeprefix(f"{rule.id} stays local: ")
    after = authoring.add_rules(folder, before, files, dry_run) if files else before
    moved = [rule for rule in chosen if rule.id not in kept]
    notes = [f"{rule.id} applies only in {', '.join(rule.paths)}, in every repository." for rule in moved if rule.paths]
    removed = _hand_over(project, moved, folder, after, notes) if moved and not dry_run else []
    waiting = [rule.id for rule in moved if rule.id not in removed]
    return MoveResult(name, after.manifest().version, added, kept, removed, waiting, notes)


def _chosen(rule_set: RuleSet, names: Sequence[str]) -> list[Rule]:
    own = [rule for rule in rule_set.active if not rule.pack]
    found = [find_rule(name, own, "active rule of this project's own", "cauter list") for name in names] or own
    if not found:
        raise CauterError("this project has no rules of its own. `cauter learn` and `cauter new ID` make some.")
    return list({rule.id: rule for rule in found}.values())


def _obstacle(rule: Rule, rule_set: RuleSet, namesake: Rule | None) -> str:
    """What the project would lose, or the pack."""
    if namesake and (not _is_copy(namesake, rule) or _lacks_tests(namesake, rule)):
        return "the pack has another rule of that name. Rename one, or edit the pack's."
    if rule.allowed or rule.exceptions or rule.id in rule_set.config.section("overrides"):
        return "the config has an override, allowance or exception for it, which a pack cannot hold. Edit the rule."
    if held_back := [each.id for each in rule_set.all if each.id in superseded_ids(rule) and each.status == "active"]:
        return f"{held_back[0]} would be active again. Run `cauter retire {held_back[0]}` first."
    return ""


def _is_copy(theirs: Rule, ours: Rule) -> bool:
    return not changed_fields(ours._replace(supersedes=()), theirs)


def _lacks_tests(theirs: Rule, ours: Rule) -> bool:
    """The local files are deleted in the end, and no test may go with them."""
    ours = with_tests_beside(ours)
    return any(key in ours.document and ours.document[key] != theirs.document.get(key) for key in TEST_KEYS)


def _support(judgement: Judgement, force: bool) -> str:
    """A teammate's proof cannot be repeated here. It moves as what it is: a record, which is never a pass."""
    if judgement.verdict == PASS:
        kinds = (kind for kind, each in judgement.evidence.items() if each and each.proves)
        return "passed by " + " and ".join(KIND_WORDS.get(kind, kind) for kind in kinds)
    why = f"replay says {judgement.label}: {judgement.objections[0].reason_and_remedy}"
    if judgement.verdict == FAIL:
        raise FindingError(why)
    if _has_recorded_pass(judgement.rule):
        return "recorded as passed, and nothing here is against it"
    if not force:
        raise FindingError(f"{why} To move it without proof, add --force.")
    return "unproven"


def _has_recorded_pass(rule: Rule) -> bool:
    evidence = current_evidence(rule)
    return evidence is not None and evidence.verdict == PASS


def _with_evidence(judgement: Judgement) -> bytes:
    """The file with its comments. A recorded pass gives way only to a pass on as many agent runs."""
    rule = judgement.rule
    editor = Editor(rule.id, authoring.as_written(rule))
    earlier, fresh = current_evidence(rule), recorded(judgement).provenance.evidence
    assert fresh is not None
    is_stronger = fresh.verdict == PASS and (fresh.seen or 0) >= ((earlier and earlier.seen) or 0)
    if is_stronger or not _has_recorded_pass(rule):
        editor.put(("provenance", "evidence"), fresh.as_json())
    editor.remove(("supersedes",))  # in the pack, those ids would mean other rules
    if is_learned(rule.provenance):
        refuse_private(rule.id, None, editor.data, "Put a capture or a placeholder there.")
    return editor.data


def _hand_over(project: Project, rules: list[Rule], folder: Path, pack: Pack, notes: list[str]) -> list[str]:
    """Delete the local file of each rule that the project now has from the pack."""
    if _is_to_install(project, folder, pack):
        install(project, [os.path.abspath(folder)])
    checker = Checker(None)
    installed = [rule for rule in load_rules(project, checker.read).active if rule.pack]
    removed = []
    for rule in rules:
        copies = (each for each in installed if each.name == rule.name)
        if copy := next((each for each in copies if _is_copy(checker.as_published(each), rule)), None):
            if copy.guard != rule.guard:  # a pack's `fix` asks, until the project lets it rewrite
                overrides.override(project, copy.id, "do.guard", [str(rule.guard)])
                notes.append(f"{copy.id} keeps `guard: {rule.guard}` here, by an override in the config.")
            assert rule.path is not None
            for path in filter(None, (rule.path, file_beside(rule.path))):
                path.unlink()
            removed.append(rule.id)
    return removed


def _is_to_install(project: Project, folder: Path, pack: Pack) -> bool:
    """A path into another checkout would mean nothing to a teammate, so such a pack waits to be published."""
    known = origins_of(installed_packs(project))
    if names_of(Origin(FOLDER, os.path.abspath(folder)), known, project.root):
        return True
    holder = find_project(folder)
    return holder is not None and holder.root == project.root and pack.manifest().name not in known
