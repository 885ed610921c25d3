import math
from pathlib import Path

import click

from cauterule_packs.cli.common import readable_rules, refuse_to_overwrite
from cauterule_packs.cli.outcomes import failure_line, heading, numbers, print_records, print_value
from cauterule_packs.cli.output import json_option, note, progress, say, say_json, say_table
from cauterule_packs.files import write_atomically
from cauterule_packs.project import open_project
from cauterule_packs.reports.before_after import BEFORE_AFTER_COLUMNS
from cauterule_packs.reports.guards import ENDINGS, GuardRecord
from cauterule_packs.reports.report import OVERRIDDEN_REMEDY, Report, recording_line, report
from cauterule_packs.reports.value import COST_NOTE
from cauterule_packs.text import counted, one_line

_BAR_WIDTH = 40


@click.command("report")
@click.option("--html", "page_file", type=click.Path(path_type=Path, dir_okay=False), help="Write it as one HTML page.")
@click.option("--scenarios", is_flag=True, help="Also run the scenarios of the active rules, to count their verdicts.")
@json_option
def command(page_file: Path | None, scenarios: bool, as_json: bool) -> None:
    """Show what repeated failures cost, what each rule and guard has done, and which failures still need a fix."""
    if page_file:
        refuse_to_overwrite(page_file, "<title>Agent failures in ")
    project = open_project()
    readable_rules(project)
    result = report(project, scenarios, progress)
    if not result.agent_runs:
        note("History is empty. Run `cauter ingest` first.")
    if page_file:
        from cauterule_packs.reports.html import page  # Jinja is slow to import

        write_atomically(page_file, page(result))
        note(f"Wrote {page_file}.")
    if as_json:
        say_json(result.as_json())
    elif not page_file and result.agent_runs:
        _print(result)


def _print(result: Report) -> None:
    _print_periods(result)
    if result.value.costliest():
        heading("The help that repeats got from the hooks, for every tool")
        print_value(result.value)
        say(f"  {COST_NOTE}")
    heading("What each rule has done")
    print_records(result.records)
    if not result.records:
        say("  No rules are active. Try `cauter learn`.")
    if result.merges:
        heading("Each rule's failure before its merge, and after")
        say_table([(each.id, *numbers(each.cells)) for each in result.merges], BEFORE_AFTER_COLUMNS, "  ")
    if result.guards:
        _print_guards(result.guards)
    _print_costliest(result)
    heading("Inconclusive verdicts by cause")
    say(f"  {result.verdict_line}")
    say_table([(each.cause, f"{each.rules:,}", each.kind) for each in result.causes], indent="  ")


def _print_periods(result: Report) -> None:
    say(
        f"{counted(result.agent_runs, 'run')}, {counted(result.total('steps'), 'shell step')}, "
        f"{counted(result.failures, 'failure')}. Code bugs aside, an earlier run also had {result.repeats:,} of them, "
        f"and a rule matches {result.total('repeats_with_rule'):,} of those."
    )
    if result.pooled_line:
        say(result.pooled_line)
    heading("Repeated shell failures over time (█ a rule matches it, ▒ no rule)")
    most = max(_BAR_WIDTH, *(each.repeats_with_rule + each.repeats_without_rule for each in result.periods))
    rows = []
    for label, steps, with_rule, without_rule, _ in result.periods:
        bar = "█" * math.ceil(with_rule * _BAR_WIDTH / most) + "▒" * math.ceil(without_rule * _BAR_WIDTH / most)
        rows.append((label, f"{steps:,}", f"{with_rule + without_rule:,}", bar))
    say_table(rows, ("from", "steps", "repeats", ""), "  ")


def _print_guards(guards: list[GuardRecord]) -> None:
    heading("What each guard has done")
    for guard in guards:
        say(f"  {guard.id}: " + ", ".join(f"{guard.counts[each]:,} {each}" for each in ENDINGS if guard.counts[each]))
        for line in (*guard.examples, *[OVERRIDDEN_REMEDY] * guard.often_overridden):
            say(f"      {line}")


def _print_costliest(result: Report) -> None:
    heading("The costliest failures with no rule, by estimated steps")
    for repeat in result.costliest:
        cluster = repeat.cluster
        failure = failure_line(cluster.failures[-1], 90)
        say(f"  {counted(cluster.cost, 'step')} in {counted(cluster.runs, 'run')}  {failure}")
        for line in (f"{one_line(repeat.why, 160).rstrip('.')}. {repeat.remedy or ''}", recording_line(repeat)):
            if line:
                say(f"      {line}")
    if more := sum(each not in result.costliest for each in result.known):
        say(f"  And {counted(more, 'more known failure')}, which --json lists.")
    if not result.costliest:
        say("  None: what repeats has a rule, or is a code bug.")
