from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cauterule_packs.cli.common import (
    addressed,
    at_most_one,
    chosen_project,
    chosen_project_if_any,
    for_user,
    note_no_rules,
    user_option,
)
from cauterule_packs.cli.output import json_option, note, say, say_json, warn
from cauterule_packs.cli.problems import print_annotations, print_problems
from cauterule_packs.packs.outdated import update_notice
from cauterule_packs.project import User, open_project
from cauterule_packs.review.validate import validate_here, validate_personal, validate_staged
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted, one_line

if TYPE_CHECKING:
    from cauterule_packs.setup.enforcement import Gap


@click.command(
    "validate",
    epilog="""\b
Examples:
  cauter validate                 this repository's rules, config and packs
  cauter validate --staged        the same, as the next commit would have them
  cauter validate ../our-pack     a pack, a rule file or a folder of either""",
)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--staged", is_flag=True, help="Check what is staged, not the working tree.")
@click.option("--baseline", metavar="FILE|URL//PATH", help="Also check the packs, guards and hooks that it asks for.")
@click.option("--github", is_flag=True, help="Print the findings as GitHub Actions annotations.")
@user_option
@json_option
def command(paths: tuple[Path, ...], staged: bool, baseline: str | None, github: bool, as_json: bool) -> int:
    """Check the rule files, their examples, the config and the packs. It runs no command. Warnings do not fail it."""
    if staged and paths:
        raise click.UsageError("--staged checks the whole index. Leave out the paths.")
    at_most_one(github=github, json=as_json)
    if for_user() and (staged or paths):
        raise click.UsageError("--user checks the whole personal folder. Leave out the paths and --staged.")
    if baseline is not None and (paths or for_user()):
        raise click.UsageError("--baseline checks a whole repository. Leave out the paths and --user.")
    if for_user():
        report = validate_personal(User())
        report = report._replace(found=[each._replace(message=addressed(each.message)) for each in report.found])
    else:
        report = validate_staged(open_project()) if staged else validate_here(paths)
    if baseline is not None:
        from cauterule_packs.fleet.compliance import shortfalls  # slow to import

        report = report._replace(found=[*report.found, *shortfalls(open_project(), baseline, staged)])
    unenforced = [] if staged else _unenforced(report.active)
    problems, warnings = report.problems, report.warnings
    if as_json:
        found = {"problems": [each._asdict() for each in problems], "warnings": [each._asdict() for each in warnings]}
        reasons = [{"id": gap.rule.id, "reason": gap.reason} for gap in unenforced]
        say_json({**found, "rules": len(report.rules), "unenforced": reasons})
    elif report.rules or report.found:
        (print_annotations if github else print_problems)(report.found)
        summary = [counted(len(problems), "problem") if problems else "no problems"]
        summary += [counted(len(warnings), "warning")] if warnings else []
        say(f"{counted(len(report.rules), 'rule')} read: {', '.join(summary)}.", None if problems else "green")
    else:
        note_no_rules(", and no problems")
    for reason in dict.fromkeys(gap.reason for gap in unenforced if gap.has_remedy):
        ids = [gap.rule.id for gap in unenforced if gap.reason == reason]
        warn(f"{'the rule' if len(ids) == 1 else 'the rules'} {one_line(', '.join(ids), 200)}: {reason}")
    if not paths and (project := chosen_project_if_any()) and (news := update_notice(project)):
        note(addressed(news))
    return 1 if problems else 0


def _unenforced(rules: Sequence[Rule]) -> "list[Gap]":
    """Kept apart from the findings in files: which agents are installed differs from one clone to the next."""
    if not any(rule.guard for rule in rules):
        return []
    from cauterule_packs.setup.enforcement import gaps  # slow to import

    return gaps(chosen_project(), rules)
