"""Once `history.max_days` is set, old runs that no rule depends on leave history, a week after the user was told."""

import time
from collections.abc import Callable, Container

from cauterule_packs.history.model import agent_run_mark
from cauterule_packs.history.store import REMOVED_ON, History
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.review.branches import rules_on_branches
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.text import counted

NOTICE_DAYS = 7
KEPT_FOR_A_RULE = 50
_DAY = 86_400
_BATCHES, _LONGEST_BATCH_DAYS = 6, 30


def expire_history(project: Project, tell: Callable[[str], bool], now: float | None = None) -> None:
    """`tell` returns whether its text has reached the user. Until it has, the same text is given again."""
    now = now or time.time()
    days = read_config(project).history_days
    limit = _limit(days, now)
    with History.open(project) as history:
        old = history.ended_before(limit)
        history.withdraw_announcements(limit)
        new = [name for name, told in old.items() if not told]
        if new and tell(_announcement(len(new), days, limit)):
            history.note_announced(new, now)
        due = [name for name, told in old.items() if told and told <= now - NOTICE_DAYS * _DAY]
        today = {REMOVED_ON: f"{now // _DAY:.0f}"}
        if due and history.file_states(REMOVED_ON) != today:  # those that rules need stay due
            needed = _runs_that_rules_need(project, old)
            with history.writing():
                for name in set(due) - needed:
                    history.remove(name)
                history.remember_files(today)
            history.shrink()


def _limit(days: int, now: float) -> float:
    """It moves in steps, so that the user hears of one batch a month and not of a few runs each day."""
    step = min(max(days // _BATCHES, 1), _LONGEST_BATCH_DAYS) * _DAY
    return now // step * step - days * _DAY if days else 0


def _announcement(runs: int, days: int, limit: float) -> str:
    date = time.strftime("%Y-%m-%d", time.gmtime(limit))
    return (
        f"History has {counted(runs, 'agent run')} older than {counted(days, 'day')}, from before {date}. In a week, "
        "those that no rule depends on are removed. To keep all, remove `history.max_days` from the config."
    )


def _runs_that_rules_need(project: Project, old: Container[str]) -> set[str]:
    """For each rule of the project, on a branch or waiting: those it was written from, and the latest it matches."""
    own = [rule for rule in load_rules(project).active if not rule.pack]
    rules = [*own, *rules_on_branches(project), *Candidates(project).waiting()]
    cited = {mark for rule in rules for mark in rule.provenance.written_from or ()}
    with Analysis.open(project) as analysis:
        kept = {name for name in analysis.projects if agent_run_mark(name) in cited}
        for record in analysis.records(rules):
            matched = dict.fromkeys(each.agent_run for each in record.matches if each.agent_run in old)
            kept.update(list(matched)[-KEPT_FOR_A_RULE:])
    return kept
