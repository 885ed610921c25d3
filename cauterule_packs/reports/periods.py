"""Counts, summed over days, weeks, months or years."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

_MOST_PERIODS = 26


class Period(NamedTuple):
    label: str
    counts: Counter[str]


def periods_of(rows: Sequence[tuple[float | None, Counter[str]]]) -> list[Period]:
    """Days, weeks, months or years, whichever fit. Where some have no time, the rows are runs, in equal groups."""
    days = [datetime.fromtimestamp(time, UTC).date() for time, _ in rows if time]
    if len(days) < len(rows) or not days:
        size = max(1, math.ceil(len(rows) / _MOST_PERIODS))
        spans = [(start + 1, min(start + size, len(rows))) for start in range(0, len(rows), size)]
        labels = [
            f"run {one}" if one == last else f"run {one}-{last}" for one, last in spans for _ in range(one, last + 1)
        ]
        by_label = {label: Counter[str]() for label in labels}
    else:
        every_day = [min(days) + timedelta(offset) for offset in range((max(days) - min(days)).days + 1)]
        fitting = (
            unit for unit in ("day", "week", "month") if len({_label(day, unit) for day in every_day}) <= _MOST_PERIODS
        )
        unit = next(fitting, "year")
        labels, by_label = [_label(day, unit) for day in days], {_label(day, unit): Counter() for day in every_day}
    for label, (_, counts) in zip(labels, rows, strict=True):
        by_label[label].update(counts)
    return [Period(*each) for each in by_label.items()]


def _label(day: date, unit: str) -> str:
    """A week goes by its Monday."""
    start = day - timedelta(day.weekday()) if unit == "week" else day
    return start.isoformat()[: {"month": 7, "year": 4}.get(unit)]
