"""Most commits touch no rule, so all that checks rules is imported late."""

import os
from collections import Counter

import click

from cauterule_packs.cli.output import note, warn
from cauterule_packs.git.process import Git
from cauterule_packs.git.variables import OWN_COMMIT_VARIABLE
from cauterule_packs.hook.commit import only_warning, tell_news
from cauterule_packs.hook.start_learner import start_learning
from cauterule_packs.project import FOLDER, Project, open_project

_MOST_RULES_NAMED = 10


@click.command("run")
@click.argument("event", type=click.Choice(["pre-commit", "post-merge"]))
def command(event: str) -> int:
    """Do a git hook's work. Git calls this, and so can any hook manager."""
    project, is_ours = open_project(), bool(os.environ.get(OWN_COMMIT_VARIABLE))
    if event == "pre-commit":
        return _before_commit(project, is_ours)
    if not is_ours:
        _refresh_exports(project)
    return 0


def _before_commit(project: Project, is_ours: bool) -> int:
    staged = Git(project.root, keep_index=True).paths("diff", "--cached", "--name-only", "--no-renames", "-z")
    touches_rules = any(path.startswith(f"{FOLDER}/") for path in staged)
    # `pre-commit run --all-files` stages nothing, and means everything.
    checks_all = not staged and bool(os.environ.get("PRE_COMMIT"))
    if is_ours or checks_all:
        return int((touches_rules or checks_all) and _refuses(project, staged))
    with only_warning():
        start_learning(project)  # first, as this also tells a running learner that a commit is under way
    if touches_rules:
        if _refuses(project, staged):
            return 1
        _refresh_exports(project)
    with only_warning():
        tell_news(project, touches_rules)
    return 0


def _refresh_exports(project: Project) -> None:
    from cauterule_packs.instructions.export import refresh_exports

    with only_warning():
        if names := " ".join(map(project.relative, refresh_exports(project))):
            note(f"cauter: the exports were refreshed, and not staged. To commit them: git add {names}")


def _refuses(project: Project, staged: list[str]) -> bool:
    from cauterule_packs.cli.problems import print_problems
    from cauterule_packs.review.commit_check import check_commit

    check = check_commit(project)
    print_problems(check.report.problems + [each for each in check.report.warnings if each.path in staged])
    if check.weaker:
        warn(f"cauter: {check.weaker}. `cauter diff HEAD` says how.")
    if check.not_replayed:
        warn(f"the changed rules were not replayed: {check.not_replayed}")
    for change in check.changes:
        if change.after and change.new_failings:
            objection = change.after.objections[0]
            note(f"cauter: {change.id} fails ({objection.cause.words}): {objection.reason_and_remedy}")
    fine = [each for each in check.changes if not each.new_failings]
    if len(fine) > _MOST_RULES_NAMED:  # as when packs are installed
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in Counter(each.kind for each in fine).items())
        note(f"cauter: this commit's rules are checked: {kinds}.")
    for change in fine if len(fine) <= _MOST_RULES_NAMED else ():
        history = change.after and change.after.evidence.get("history")
        note(f"cauter: {change.id} {change.kind}" + (f"; {history.summary}" if history else ""))
    if check.refuses:
        note("cauter: the commit is refused. Fix the above, and stage the result.")
    return check.refuses
