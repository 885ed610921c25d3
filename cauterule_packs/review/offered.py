"""The branches that background learning has made. To delete one unmerged is to turn its rule down."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from cauterule_packs.files import write_atomically
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.review.branches import rule_path, rules_in, rules_on_branches
from cauterule_packs.review.deliver import Delivery
from cauterule_packs.rules.candidates import Candidates


def note_offered(project: Project, deliveries: Iterable[Delivery]) -> None:
    if new := {each.id: each.commit for each in deliveries if each.branch and each.commit}:
        _save(project, _offered(project) | new)


def reject_deleted(project: Project) -> Iterator[str]:
    """Says so of each, as a branch may have gone with many others."""
    if not (offered := _offered(project)):
        return
    git, waiting = Git(project.root), {rule.id for rule in rules_on_branches(project)}
    for rule in rules_in(git, [(commit, rule_path(name)) for name, commit in offered.items() if name not in waiting]):
        if not git.run("rev-list", "-1", "--all", "--", rule_path(rule.id)):  # or it was merged
            Candidates(project).reject(rule.document, "Its branch was deleted.")
            file = project.shown(project.rejected_folder / f"{rule.id}.yaml")
            yield f"rejected the rule {rule.id}, as its branch was deleted. To be offered it again, delete {file}"
    _save(project, {name: commit for name, commit in offered.items() if name in waiting})


def _offered(project: Project) -> dict[str, str]:
    """The commit of each rule's branch."""
    words = _file(project).read_text().split() if _file(project).exists() else []
    return dict(zip(words[::2], words[1::2], strict=False))


def _save(project: Project, offered: dict[str, str]) -> None:
    write_atomically(_file(project), "".join(f"{name} {commit}\n" for name, commit in offered.items()))


def _file(project: Project) -> Path:
    return project.rejected_folder / ".offered"
