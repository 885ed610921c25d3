from collections import Counter
from typing import TYPE_CHECKING

import click

from cauterule_packs.cli.output import note, warn
from cauterule_packs.hook.git_hook import after_merge, before_commit
from cauterule_packs.project import open_project

if TYPE_CHECKING:
    from cauterule_packs.review.commit_check import CommitCheck

_MOST_RULES_NAMED = 10


@click.command("run")
@click.argument("event", type=click.Choice(["pre-commit", "post-merge"]))
def command(event: str) -> int:
    """Do a git hook's work. Git calls this, and so can any hook manager."""
    project = open_project()
    report = before_commit(project) if event == "pre-commit" else after_merge(project)
    if report.check:
        _print_check(report.check, report.staged)
    if names := " ".join(map(project.relative, report.refreshed)):
        note(f"cauter: the exports were refreshed, and not staged. To commit them: git add {names}")
    for line in report.news:
        note(line)
    for warning in report.warnings:
        warn(f"cauter: {warning}")
    return int(report.refuses)


def _print_check(check: "CommitCheck", staged: list[str]) -> None:
    from cauterule_packs.cli.problems import print_problems

    print_problems(check.report.problems + [each for each in check.report.warnings if each.path in staged])
    if check.weaker:
        warn(f"cauter: {check.weaker}. `cauter diff HEAD` says how.")
    if check.not_replayed:
        warn(f"the changed rules were not replayed: {check.not_replayed}")
    for change in check.changes:
        if change.after and change.new_failings:
            objection = change.after.objections[0]
            note(f"cauter: {change.id} fails ({objection.cause}): {objection.reason_and_remedy}")
    fine = [each for each in check.changes if not each.new_failings]
    if len(fine) > _MOST_RULES_NAMED:  # as when packs are installed
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in Counter(each.kind for each in fine).items())
        note(f"cauter: this commit's rules are checked: {kinds}.")
    for change in fine if len(fine) <= _MOST_RULES_NAMED else ():
        history = change.after and change.after.evidence.get("history")
        note(f"cauter: {change.id} {change.kind}" + (f"; {history.summary}" if history else ""))
    if check.refuses:
        note("cauter: the commit is refused. Fix the above, and stage the result.")
