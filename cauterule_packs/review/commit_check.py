"""What the pre-commit hook asks of a commit that touches the rules."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.clients.hooked import hook_files
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.git.trees import project_at
from cauterule_packs.project import Project
from cauterule_packs.review.diff import Diff, RuleChange, compare_projects
from cauterule_packs.review.diff_text import what_got_weaker
from cauterule_packs.review.lint_cache import Checker
from cauterule_packs.review.validate import Validation, validate_project


class CommitCheck(NamedTuple):
    report: Validation
    changes: list[RuleChange]
    not_replayed: str = ""  # why
    weaker: str = ""  # what the commit weakens

    @property
    def refuses(self) -> bool:
        return bool(self.report.problems) or any(change.new_failings for change in self.changes)


def check_commit(project: Project) -> CommitCheck:
    """Validate what is staged, and judge the rules that it changes against history. No scenario is run."""
    checker = Checker(project)
    head = Git(project.root).commit_of("HEAD")
    with project_at(project, None, hook_files()) as staged:
        report = validate_project(staged, checker)
        if report.problems:
            return CommitCheck(report, [])
        try:
            diff = _compared(project, head, staged, checker)
            return CommitCheck(report, diff.changes, weaker=what_got_weaker(diff))
        except CauterError as error:  # a locked or damaged history is no fault of this commit
            return CommitCheck(report, [], str(error))


def _compared(project: Project, head: str | None, staged: Project, checker: Checker) -> Diff:
    if head is not None:
        with project_at(project, head, hook_files()) as committed:
            return compare_projects(committed, staged, checker, scenarios=False)
    with tempfile.TemporaryDirectory(prefix="cauter-") as empty:
        nothing = Project(Path(empty), project.git_dir, project.common_dir)
        return compare_projects(nothing, staged, checker, scenarios=False)
