import math
from pathlib import Path

import click

from cauterule_packs.cli.common import readable_rules, refuse_to_overwrite
from cauterule_packs.cli.outcomes import failure_line, numbers, print_records, print_value
from cauterule_packs.cli.output import json_option, note, say, say_json, say_table
from cauterule_packs.files import write_atomically
from cauterule_packs.project import open_project
from cauterule_packs.reports.before_after import BEFORE_AFTER_COLUMNS
from cauterule_packs.reports.guards import ENDINGS
from cauterule_packs.reports.html import TITLE, page
from cauterule_packs.reports.report import OVERRIDDEN_REMEDY, Report, recording_line, report
from cauterule_packs.reports.summary import FIGURES, Summary, moment_of
from cauterule_packs.text import counted, one_line

_BAR_WIDTH = 40


@click.command("report")
@click.option("--since", metavar="WHEN", help="Only from this date on, or the last 30d or 12w.")
@click.option("--html", "page_file", type=click.Path(path_type=Path, dir_okay=False), help="Write it as one HTML page.")
@click.option("--scenarios", is_flag=True, help="Also test the active rules in a sandbox, to count those that pass.")
@json_option
def command(since: str | None, page_file: Path | None, scenarios: bool, as_json: bool) -> None:
    """Show what the rules stopped and corrected, what was let through anyway, and which failures keep coming back."""
    if page_file:
        refuse_to_overwrite(page_file, TITLE)
    project = open_project()
    readable_rules(project)
    result = report(project, moment_of(since), scenarios)
    if not result.summary.agent_runs:
        note(f"History is empty{result.summary.span}. `cauter ingest` reads your agents' earlier logs.")
    if page_file:
        write_atomically(page_file, page([result.summary], result))
        note(f"Wrote {page_file}.")
    if as_json:
        say_json(result.as_json())
    elif not page_file and (result.summary.agent_runs or result.summary.calls):
        print_summary(result.summary)
        _print(result)


def print_summary(summary: Summary) -> None:
    say(f"In {counted(summary.agent_runs, 'session')}{summary.span} of an agent or of `cauter run`:", bold=True)
    for name, count in summary.totals.items():
        say(f"  {counted(count, *FIGURES[name])}")
    if guards := summary.guards:
        say("\nWhere rules stepped in", bold=True)
    for guard in guards:
        say(f"  {guard.id}: " + ", ".join(f"{guard.counts[each]:,} {each}" for each in ENDINGS if guard.counts[each]))
        for line in (*guard.examples, *[OVERRIDDEN_REMEDY] * guard.often_overridden):
            say(f"      {line}")


def _print(result: Report) -> None:
    _print_periods(result)
    if result.value.repeats:
        say("\nThe help that agents got at a repeated failure, of any tool", bold=True)
        print_value(result.value)
    if any(each.matched or each.false_alarms or each.trial for each in result.records):
        say("\nWhat each rule has done", bold=True)
        print_records(result.records)
    if result.merges:
        say("\nEach rule's failure before its merge, and after", bold=True)
        say_table([(each.id, *numbers(each.cells)) for each in result.merges], BEFORE_AFTER_COLUMNS, "  ")
    if result.failures:
        _print_costliest(result)
    if result.unproven:
        say("\nRules that are not proven yet, by cause", bold=True)
        say_table([(each.cause.words, f"{each.rules:,}", each.kind) for each in result.unproven], indent="  ")


def _print_periods(result: Report) -> None:
    say("\nFailed commands" + ", and repeats over time (█ has a rule, ▒ has none)" * bool(result.repeats), bold=True)
    for line in filter(None, (result.failures_line, result.pooled_line)):
        say(f"  {line}")
    repeats = [(each.counts["repeats_with_rule"], each.counts["repeats_without_rule"]) for each in result.periods]
    scale = _BAR_WIDTH / max([_BAR_WIDTH, *map(sum, repeats)])
    rows = []
    for (label, counts), (ruled, others) in zip(result.periods, repeats, strict=True):
        bar = "█" * math.ceil(ruled * scale) + "▒" * math.ceil(others * scale)
        rows.append((label, *numbers([counts["steps"], ruled + others]), bar))
    if result.repeats:
        say_table(rows, ("from", "commands", "repeats", ""), "  ")


def _print_costliest(result: Report) -> None:
    say("\nThe costliest failures with no rule", bold=True)
    for repeat in result.costliest:
        cluster = repeat.cluster
        failure = failure_line(cluster.failures[-1], 90)
        say(f"  {counted(cluster.cost, 'call')} in {counted(cluster.runs, 'run')}  {failure}")
        for line in (f"{one_line(repeat.why, 160).rstrip('.')}. {repeat.remedy or ''}", recording_line(repeat)):
            if line:
                say(f"      {line}")
    if more := sum(each not in result.costliest for each in result.known):
        say(f"  And {counted(more, 'more known failure')}, which --json lists.")
    if not result.costliest:
        say("  None: what repeats has a rule, or is a code bug.")
