"""What rules have done, for `audit`, `backtest`, `report` and `log`."""

import textwrap
from collections.abc import Iterable, Sequence

from cauterule_packs.cli.output import say, say_table
from cauterule_packs.failures.clusters import Failure
from cauterule_packs.reports.outcomes import RECORD_COLUMNS, Outcomes, busiest
from cauterule_packs.reports.value import HELP_NOTE, Help, Value
from cauterule_packs.text import counted, one_line

_MOST_REPEATS = 10


def print_records(records: Sequence[Outcomes]) -> None:
    busy = busiest(records)
    if busy:
        say_table([(each.rule.id, *numbers(each.cells)) for each in busy], RECORD_COLUMNS, "  ")
    if idle := len(records) - len(busy):
        say(f"  {counted(idle, 'other rule' if busy else 'rule')} matched nothing in this clone's history.")


def print_value(value: Value) -> None:
    rows = [(str(kind), *numbers(count)) for kind, count in value.counts().items()]
    say_table(rows, ("help", "repeats", "steps (estimate)", "next call worked"), "  ")
    say(textwrap.fill(HELP_NOTE, 110, initial_indent="  ", subsequent_indent="  "))
    repeats = value.costliest()[:_MOST_REPEATS]
    kinds = [kind for kind in Help if any(each.by_help[kind] for each in repeats)]
    rows = [
        (*numbers([each.estimated_steps, *(each.by_help[kind] for kind in kinds)]), failure_line(each.latest, 70))
        for each in repeats
    ]
    if rows:
        say()
        say_table(rows, ("steps", *kinds, "the costliest repeats"), "  ")


def failure_line(failure: Failure, width: int) -> str:
    where = f" ({failure.project})" if failure.project else ""
    return one_line(f"{failure.head}{where}: {failure.error_line}", width)


def numbers(counts: Iterable[int | None]) -> list[str]:
    return ["-" if count is None else f"{count:,}" for count in counts]


def heading(text: str) -> None:
    say()
    say(text, bold=True)
