"""What rules have done, for `audit`, `backtest`, `report` and `log`."""

from collections.abc import Iterable, Sequence

from cauterule_packs.cli.output import say, say_table
from cauterule_packs.failures.clusters import Failure
from cauterule_packs.reports.outcomes import RECORD_COLUMNS, Outcomes, busiest
from cauterule_packs.reports.value import COST_NOTE, HELP_COLUMNS, Value
from cauterule_packs.text import counted, one_line


def print_records(records: Sequence[Outcomes]) -> None:
    busy = busiest(records)
    if busy:
        say_table([(each.rule.id, *numbers(each.cells)) for each in busy], RECORD_COLUMNS, "  ")
        say("  shown: the agent got the rule. followed: it ran the fix. found it alone: it did so without the rule.")
    if idle := len(records) - len(busy):
        say(f"  {counted(idle, 'other rule' if busy else 'rule')} matched nothing in this clone's history.")
    for each in records:
        if each.trial:
            say(f"  Trial of {each.rule.id}: {each.trial.summary}.")


def print_value(value: Value) -> None:
    say_table([(words, *numbers(count)) for words, count in value.rows()], HELP_COLUMNS, "  ")
    say(f"  {COST_NOTE}")


def failure_line(failure: Failure, width: int) -> str:
    where = f" ({failure.project})" if failure.project else ""
    return one_line(f"{failure.head}{where}: {failure.error_line}", width)


def numbers(counts: Iterable[int | None]) -> list[str]:
    return ["-" if count is None else f"{count:,}" for count in counts]
