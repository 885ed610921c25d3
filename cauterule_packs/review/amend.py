"""Edits to active rules: in the working tree, as a commit, or on a branch to review."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.errors import CauterError
from cauterule_packs.git.commits import FileChanges
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.review.branches import BRANCH_PREFIX
from cauterule_packs.review.deliver import Delivery, Mode, Proposal, ReadFile, commit_message, deliver
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import RuleSet, find_rule, superseded_ids
from cauterule_packs.safety.redaction import redact
from cauterule_packs.safety.vocabulary import Vocabulary

CONFIG = f"{FOLDER}/config.yaml"


class Amendment(NamedTuple):
    rule: Rule
    verb: str  # retire or narrow
    reason: str
    edits: Mapping[str, Callable[[Editor], None]]  # by path from the root
    from_logs: bool = True

    @property
    def branch(self) -> str:
        return branch_for(self.verb, self.rule.id)


def branch_for(verb: str, rule_id: str) -> str:
    """Git refuses some dots that an id may have."""
    return f"{BRANCH_PREFIX}{verb}-{rule_id.replace('/', '--').replace('.', '_')}"


def retirement(
    project: Project, rule: Rule, reason: str, successor: Rule | None = None, from_logs: bool = True
) -> Amendment:
    """The file stays, so that `learn` does not propose the rule again. A pack's files are never edited."""
    reason = redact(" ".join(filter(None, (successor and f"Superseded by {successor.id}.", reason))))
    reason = Vocabulary(project.root).prose(reason) if from_logs else reason

    def mark(editor: Editor) -> None:
        editor.put(("status",), "superseded" if successor else "retired")
        if reason:
            editor.put(("retirement_reason",), reason)

    def disable(editor: Editor) -> None:
        editor.add_item(("disable",), rule.id)

    def supersede(editor: Editor) -> None:
        if isinstance(one := editor.get(("supersedes",)), str):
            editor.put(("supersedes",), list(dict.fromkeys((one, rule.id))))
        else:
            editor.add_item(("supersedes",), rule.id)

    edits: dict[str, Callable[[Editor], None]] = {}
    if successor and not successor.pack:
        edits[path_of(project, successor)] = supersede
    if not rule.pack:
        edits[path_of(project, rule)] = mark
    elif not edits:
        edits[CONFIG] = disable
    return Amendment(rule, "retire", reason, edits, from_logs)


def retire(
    project: Project, rules: RuleSet, name: str, reason: str, successor_name: str | None, mode: Mode
) -> Delivery:
    """At a person's request, and in their words."""
    rule = rules.find(name)
    successor = find_rule(successor_name, rules.active, "active rule", "cauter list") if successor_name else None
    if successor and (successor.id == rule.id or successor.id in superseded_ids(rule)):
        raise CauterError(f"{rule.id} cannot be superseded by {successor.id}. Name another rule.")
    still_marked_active = rule.status == "active" and not rule.pack
    if not still_marked_active and all(each.id != rule.id for each in rules.active):
        return Delivery(rule.id, "inactive already")
    return amend(project, retirement(project, rule, reason, successor, from_logs=False), mode)


def path_of(project: Project, rule: Rule) -> str:
    assert rule.path is not None
    return rule.path.relative_to(project.root).as_posix()


def amend(project: Project, amendment: Amendment, mode: Mode | str) -> Delivery:
    def changes(read: ReadFile) -> FileChanges:
        edited = {}
        for path, edit in amendment.edits.items():
            data = read(path)
            if data is None and path != CONFIG:
                raise CauterError(f"{path} is not committed, so no branch can change it. Commit it first.")
            edit(editor := Editor(path, data or b""))
            edited[path] = editor.data
        return edited

    subject = f"{amendment.verb.capitalize()} rule {amendment.rule.id}"
    message = commit_message(subject, [amendment.reason], quoted=amendment.from_logs)
    proposal = Proposal(
        amendment.rule.id, amendment.branch, message, list(amendment.edits), changes, from_logs=amendment.from_logs
    )
    return deliver(project, proposal, Mode(mode))
