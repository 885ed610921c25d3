"""What the rules were worth, in one repository or in many: the figures that a report leads with."""

import re
import time
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.history.model import UNDONE
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.reports.guards import (
    OVERRIDDEN,
    REWRITTEN,
    STOPPED,
    GuardedCall,
    GuardRecord,
    guard_records,
    guarded_calls,
)
from cauterule_packs.reports.periods import Period, periods_of
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.commands import is_destructive
from cauterule_packs.safety.risks import LOSSES
from cauterule_packs.text import one_line

# By JSON key: the words for one, and for several.
FIGURES = {
    "losses_stopped": ("loss of work or data stopped", "losses of work or data stopped"),
    "losses_undone": ("loss undone", "losses undone"),
    "breaches_stopped": ("forbidden action stopped", "forbidden actions stopped"),
    "calls_corrected": ("command corrected before it ran", "commands corrected before they ran"),
    "overrides": ("stopped action let through anyway", "stopped actions let through anyway"),
}
_BY_ENDING = {
    UNDONE: "losses_undone",
    STOPPED: "breaches_stopped",
    REWRITTEN: "calls_corrected",
    OVERRIDDEN: "overrides",
}
_DAYS = {"d": 1, "w": 7}


class Summary(NamedTuple):
    name: str
    since: float  # 0 for all of history
    agent_runs: int
    calls: list[tuple[GuardedCall, str]]  # each with the figure that it counts for, if any

    @property
    def totals(self) -> dict[str, int]:
        counts = Counter(figure for _, figure in self.calls)
        return {figure: counts[figure] for figure in FIGURES}

    @property
    def periods(self) -> list[Period]:
        return periods_of([(call.time, Counter([figure])) for call, figure in self.calls if call.time and figure])

    @property
    def guards(self) -> list[GuardRecord]:
        return guard_records(call for call, _ in self.calls)

    @property
    def span(self) -> str:
        return time.strftime(" since %Y-%m-%d", time.localtime(self.since)) if self.since else ""

    def as_json(self) -> dict[str, Any]:
        over_time = [{"label": label, **{name: counts[name] for name in FIGURES}} for label, counts in self.periods]
        return {"since": self.since or None, **self.totals, "periods": over_time}


def summary(project: Project, since: float = 0, name: str = "") -> Summary:
    against_loss = {rule.id for rule in load_rules(project).all if _guards_against_loss(rule)}
    with Analysis.open(project) as analysis:
        found = (GuardedCall._make(row) for rows in analysis.of_each_run(guarded_calls) for row in rows)
        calls, runs = [call for call in found if (call.time or 0) >= since], len(analysis.since(since).projects)

    def figure(call: GuardedCall) -> str:
        is_loss = call.ending == STOPPED and call.guard in against_loss
        return "losses_stopped" if is_loss else _BY_ENDING.get(call.ending, "")

    return Summary(name or project.root.name, since, runs, [(call, figure(call)) for call in calls])


def together(summaries: Iterable[Summary], name: str) -> Summary:
    found = list(summaries)
    calls = [call for each in found for call in each.calls]
    return Summary(name, min((each.since for each in found), default=0), sum(each.agent_runs for each in found), calls)


def moment_of(text: str | None) -> float:
    """For `--since`: a date, or a number of days or weeks ago."""
    if not text:
        return 0
    if ago := re.fullmatch(r"([0-9]{1,4}) ?([dw])(?:ays?|eeks?)?(?: ago)?", text.strip().lower()):
        return max(time.time() - int(ago[1]) * _DAYS[ago[2]] * 86_400, 0)
    try:
        return max(datetime.fromisoformat(text.strip()).timestamp(), 0)
    except (ValueError, OverflowError) as error:
        raise CauterError(f"--since: `{one_line(text, 40)}` is no time. Write 2026-03-01, 30d or 12w.") from error


def _guards_against_loss(rule: Rule) -> bool:
    return bool(rule.guard) and (not set(rule.risks).isdisjoint(LOSSES) or any(map(is_destructive, rule.commands)))
