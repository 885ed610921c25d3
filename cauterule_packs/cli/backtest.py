import click

from cauterule_packs.cli.outcomes import heading, print_value
from cauterule_packs.cli.output import json_option, note, progress, say, say_json, say_table
from cauterule_packs.project import open_project
from cauterule_packs.reports.backtest import Agreement, GuardForecast, ProjectBacktest, backtest
from cauterule_packs.reports.value import COST_NOTE
from cauterule_packs.text import counted, one_line


@click.command("backtest")
@json_option
def command(as_json: bool) -> None:
    """Walk history in time order, learning only from earlier runs, and count the help that each repeat would have got.

    Also shows what each guard would have stopped, be it active, a candidate or on a branch. Run `cauter ingest` first.
    No rule, candidate or branch is made.
    """
    result = backtest(open_project(), progress)
    if not result.projects:
        note("History is empty. Run `cauter ingest` first.")
    if as_json:
        say_json(result.as_json())
    elif result.projects:
        for each in result.projects:
            _print(each)
        say(COST_NOTE)
        _print_guards(result.guards)


def _print(result: ProjectBacktest) -> None:
    size = f"{counted(result.agent_runs, 'run')}, {counted(result.failures, 'shell failure')}"
    say(f"{result.project or 'This repository'}: {size}", bold=True)
    rows = [
        (each.rule.id, f"run {each.after_runs:,}", *_cells(each.score), one_line(each.rule.fix, 40))
        for each in result.learned
    ]
    total = [("together", "", *_cells(result.score), "")] if len(rows) > 1 else []
    header = ("rule", "learned after", "later failures matched", "agent agreed", "wrong firings", "fix")
    if rows:
        say_table(rows + total, header, "  ")
    else:
        say("  No rule would have passed, so none would have fired.")
    if result.value.costliest():
        say()
        print_value(result.value)
    say()


def _cells(score: Agreement) -> tuple[str, str, str]:
    agreed = f"{score.agreed:,} ({score.agreed / score.matched:.0%})" if score.matched else "-"
    return f"{score.matched:,}", agreed, f"{score.wrong_firings:,}"


def _print_guards(guards: list[GuardForecast]) -> None:
    if guards:
        heading("What each guard would have stopped, corrected or warned of")
    for each in map(GuardForecast.as_json, guards):
        calls = (
            f"{counted(each['calls'], 'call')} in {counted(each['runs'], 'run')}, of which {each['failed']:,} failed"
        )
        say(f"  {each['id']} ({each['guard']}): {calls if each['calls'] else 'nothing'}")
        for example in each["examples"]:
            say(f"      {example}")
