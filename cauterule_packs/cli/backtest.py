import click

from cauterule_packs.cli.outcomes import print_value
from cauterule_packs.cli.output import json_option, note, say, say_json, say_table
from cauterule_packs.project import open_project
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import Judgement
from cauterule_packs.reports.backtest import Agreement, GuardForecast, ProjectBacktest, backtest
from cauterule_packs.text import counted, one_line


@click.command("backtest")
@json_option
def command(as_json: bool) -> None:
    """Walk history in time order, learning only from earlier runs, and count the help that each repeat would have got.

    Also shows how often each policy was broken, by agents and in merged commits, and what each other guard would have
    stopped, be it active, a candidate or on a branch. Run `cauter ingest` first. No rule, candidate or branch is made.
    """
    result = backtest(open_project())
    if not result.projects:
        note("History is empty. Run `cauter ingest` first.")
    if as_json:
        say_json(result.as_json())
        return
    for each in result.projects:
        _print(each)
    _print_policies(result.policies)
    _print_guards([each for each in result.guards if result.projects and not is_policy(each.rule)])


def _print_policies(policies: list[Judgement]) -> None:
    """A pack's policy that never applied is left out."""
    counts = {each.rule.id: (each.breaches("history"), each.breaches("commits")) for each in policies}
    shown = [
        each.rule for each in policies if not each.rule.pack or any(c and c.occasions for c in counts[each.rule.id])
    ]
    if shown:
        say("\nHow often each policy was broken", bold=True)
    for rule in shown:
        runs, commits = (
            each.share if each and each.occasions else "it never applied" if each else "cannot tell"
            for each in counts[rule.id]
        )
        say(f"  {rule.id} ({rule.guard}): by agents, {runs}; in merged work, {commits}")
        by_agents, merged = (each.examples if each else [] for each in counts[rule.id])
        for line in by_agents + [f"commits {', '.join(merged)}"] * bool(merged):
            say(f"      {line}")


def _print(result: ProjectBacktest) -> None:
    size = f"{counted(result.agent_runs, 'run')}, {counted(result.failures, 'shell failure')}"
    say(f"{result.project or 'This repository'}: {size}", bold=True)
    rows = [
        (each.rule.id, f"run {each.after_runs:,}", *_cells(each.score), one_line(each.rule.fix, 40))
        for each in result.learned
    ]
    total = [("together", "", *_cells(result.score), "")] if len(rows) > 1 else []
    header = ("rule", "learned after", "later failures matched", "agent agreed", "wrong matches", "fix")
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
        say("\nWhat each guard would have stopped, corrected or warned of", bold=True)
    for each in map(GuardForecast.as_json, guards):
        calls = (
            f"{counted(each['calls'], 'call')} in {counted(each['runs'], 'run')}, of which {each['failed']:,} failed"
        )
        say(f"  {each['id']} ({each['guard']}): {calls if each['calls'] else 'nothing'}")
        for example in each["examples"]:
            say(f"      {example}")
