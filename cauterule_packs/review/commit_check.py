"""What the pre-commit hook asks of a commit that touches the rules."""

from typing import NamedTuple

from cauterule_packs.clients.hooked import hook_files
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.git.trees import project_at
from cauterule_packs.project import Project
from cauterule_packs.review.diff import RuleChange, compare_projects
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
    checker, git = Checker(project), Git(project.root)
    base = git.commit_of("HEAD") or git.run("hash-object", "-t", "tree", "--stdin")  # a first commit has the empty tree
    with project_at(project, None, hook_files()) as staged:
        report = validate_project(staged, checker)
        if report.problems:
            return CommitCheck(report, [])
        try:
            with project_at(project, base, hook_files()) as committed:
                diff = compare_projects(committed, staged, checker, scenarios=False)
            return CommitCheck(report, diff.changes, weaker=what_got_weaker(diff))
        except CauterError as error:  # a locked or damaged history is no fault of this commit
            return CommitCheck(report, [], str(error))
