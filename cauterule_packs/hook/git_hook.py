"""The work of `cauter hooks run`. Most commits touch no rule, so all that checks rules is imported late."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.git.variables import OWN_COMMIT_VARIABLE
from cauterule_packs.hook.commit import news
from cauterule_packs.hook.start_learner import start_learning
from cauterule_packs.project import FOLDER, Project

if TYPE_CHECKING:
    from cauterule_packs.review.commit_check import CommitCheck


class GitHookReport:
    def __init__(self) -> None:
        self.staged: list[str] = []
        self.check: CommitCheck | None = None
        self.refreshed: list[Path] = []
        self.news: list[str] = []
        self.warnings: list[str] = []

    @property
    def refuses(self) -> bool:
        return self.check is not None and self.check.refuses

    @contextlib.contextmanager
    def only_warning(self) -> Iterator[None]:
        """For what is not worth stopping a commit."""
        try:
            yield
        except (CauterError, OSError) as error:
            self.warnings.append(str(error))


def before_commit(project: Project) -> GitHookReport:
    report = GitHookReport()
    report.staged = Git(project.root, keep_index=True).paths("diff", "--cached", "--name-only", "--no-renames", "-z")
    touches_rules = any(path.startswith(f"{FOLDER}/") for path in report.staged)
    # `pre-commit run --all-files` stages nothing, and means everything.
    checks_all = not report.staged and bool(os.environ.get("PRE_COMMIT"))
    is_a_persons_commit = not checks_all and not os.environ.get(OWN_COMMIT_VARIABLE)
    if is_a_persons_commit:
        with report.only_warning():
            start_learning(project)  # first, as this also tells a running learner that a commit is under way
    if touches_rules or checks_all:
        from cauterule_packs.review.commit_check import check_commit

        report.check = check_commit(project)
    if is_a_persons_commit and not report.refuses:
        with report.only_warning():
            report.refreshed = _refreshed_exports(project) if touches_rules else []
            report.news = news(project, touches_rules)
    return report


def after_merge(project: Project) -> GitHookReport:
    report = GitHookReport()
    if not os.environ.get(OWN_COMMIT_VARIABLE):
        with report.only_warning():
            report.refreshed = _refreshed_exports(project)
    return report


def _refreshed_exports(project: Project) -> list[Path]:
    from cauterule_packs.instructions.export import refresh_exports

    return refresh_exports(project)
