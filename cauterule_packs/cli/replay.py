import contextlib
import os
import tempfile
from pathlib import Path

import click

from cauterule_packs.cli.common import refuse_to_overwrite
from cauterule_packs.cli.output import json_option, note, progress, say_json, warn
from cauterule_packs.cli.sandbox_required import refuse_without_sandbox, require_sandbox_option
from cauterule_packs.cli.verdicts import print_judgements
from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.files import write_atomically
from cauterule_packs.packs.authored import packs_written_in
from cauterule_packs.project import find_project, open_project
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.verdict import FAIL, INCONCLUSIVE
from cauterule_packs.reports.junit import junit_xml
from cauterule_packs.review.branches import rules_on_branches
from cauterule_packs.review.select import select_rules
from cauterule_packs.review.update_examples import is_written_here, update_examples
from cauterule_packs.rules.rule import Rule
from cauterule_packs.sandbox.limits import Limits
from cauterule_packs.sandbox.shell import Setting

_FAILING: dict[str, tuple[str, ...]] = {"inconclusive": (FAIL, INCONCLUSIVE), "fail": (FAIL,)}


@click.command("replay")
@click.argument("names", nargs=-1, metavar="[RULE]...")
@click.option("-v", "--verbose", is_flag=True, help="Show all evidence, and each run's commands and output.")
@click.option("--live", is_flag=True, help="Also try the fix on snapshots of recorded failures.")
@click.option(
    "--update-examples", "updates", is_flag=True, help="First write what each scenario prints as its example."
)
@click.option("--keep", is_flag=True, help="Leave each run's files in a temporary folder.")
@click.option(
    "--fail-on",
    type=click.Choice(list(_FAILING)),
    default="inconclusive",
    show_default=True,
    help="The mildest verdict that makes the exit code 1.",
)
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write JUnit XML to this file.")
@click.option(
    "--timeout",
    type=click.IntRange(min=1, max=86_400),
    default=Limits().seconds,
    show_default=True,
    metavar="SECONDS",
    help="The time that each run of a scenario may take.",
)
@click.option("--no-sandbox", is_flag=True, help="Run scenarios with your own rights. Read them first.")
@require_sandbox_option
@json_option
def command(
    names: tuple[str, ...],
    verbose: bool,
    live: bool,
    updates: bool,
    keep: bool,
    fail_on: str,
    junit: Path | None,
    timeout: int,
    no_sandbox: bool,
    require_sandbox: bool,
    as_json: bool,
) -> int:
    """Test rules: by the safety lint, their examples, recorded runs, and scenarios in a sandbox.

    A RULE is the id of a rule, candidate or installed pack, or a file or folder. The default is all active rules,
    or with none, the packs that are written here.
    """
    if junit:
        refuse_to_overwrite(junit, '<testsuite name="cauter replay"')
    project = find_project() if names and not live else open_project()
    rules, problems = select_rules(names, project, rules_on_branches)
    if project and not (names or rules or problems):
        names = tuple(map(str, packs_written_in(project.root)))
        rules, problems = select_rules(names, project)
    for problem in problems:
        warn(f"not judged: {problem}")
    kept = Path(tempfile.mkdtemp(prefix="cauter-kept-")) if keep else None
    setting = Setting(Limits(seconds=timeout), confined=not no_sandbox, keep=kept)
    if updates:
        _update_examples(rules, setting._replace(keep=None))
        rules, _ = select_rules(names, project, rules_on_branches)
    with progress("Replaying", len(rules)) as advance:
        judgements = judge_rules(rules, project, live=live, advance=advance, setting=setting)
    if as_json:
        say_json({"results": [each.as_json() for each in judgements]})
    elif judgements:
        print_judgements(judgements, verbose)
    elif not problems:
        note("No rules are active. Try `cauter pack install git`, or name a rule file.")
    if live and judgements and not any(each.evidence["live"] for each in judgements):
        note("No snapshot is of a failure that these rules fix. The agent hooks and `cauter run` take snapshots.")
    unproven = [each.rule.provenance for each in judgements if each.verdict == INCONCLUSIVE]
    if not live and any(each.source == "live" for each in unproven):
        note("A rule that was learned from a snapshot needs --live to pass again, for as long as the snapshot is kept.")
    if kept:
        note(f"Each run's files are in {kept}")
    if junit:
        write_atomically(junit, junit_xml(judgements, problems, _FAILING[fail_on]))
    if require_sandbox:
        refuse_without_sandbox(judgements)
    return int(bool(problems) or any(each.verdict in _FAILING[fail_on] for each in judgements))


def _update_examples(rules: list[Rule], setting: Setting) -> None:
    paths = [rule.path for rule in rules if rule.path and is_written_here(rule)]
    if len(paths) < len(rules):
        note("The examples of an installed pack's rules are left as they are: name the files in its own repository.")
    with progress("Recording", len(paths)) as advance:
        for path in paths:
            with contextlib.suppress(InvalidDocumentError):  # its verdict names the fault
                if changed := update_examples(path, setting):
                    note(f"Updated the examples in {os.path.relpath(changed)}.")
            advance()
