import time

import pytest

from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from cauterule_packs.reports import retention
from cauterule_packs.reports.retention import expire_history
from tests.history import transcripts as t
from tests.runs import failed, missing_build, record, runs

DAY, NOW = 86_400, 1_800_000_000 // (30 * 86_400) * (30 * 86_400)
LIMIT = "format: 2\nhistory: {max_days: 180}\n"
RULE = """\
id: build-first
when: {trigger: the server is not built, command: npm start, output: Cannot find module}
do: {directive: Build it., run: npm run build}
"""


def aged(agent_runs, days):
    return [
        run._replace(steps=[step._replace(time=NOW - days * DAY + n) for step in run.steps])
        for n, run in enumerate(agent_runs)
    ]


@pytest.fixture
def day(repo):
    """Lets a day pass. Returns what the user was told, and the runs that are left."""
    repo.write(".cauterule/config.yaml", LIMIT)
    record(repo, aged(runs(missing_build, 3), 300))
    record(repo, aged(runs(lambda n: [failed("make", "error: no")], 1, start=3), 300))
    record(repo, aged(runs(missing_build, 1, start=4), 175))

    def day(number, heard=True):
        told, project = [], open_project(repo.path)
        expire_history(project, lambda text: told.append(text) or heard, NOW + number * DAY)
        with History.open(project) as history:
            return "".join(told), [int(name[-1]) for name in sorted(history.revisions())]

    return day


def test_a_run_goes_only_a_week_after_it_was_announced(day):
    told, left = day(0)
    assert "4 agent runs older than 180 days" in told and "history.max_days" in told and len(left) == 5
    assert day(1) == ("", [0, 1, 2, 3, 4])
    told, left = day(30)
    assert "1 agent run older" in told and left == [4]
    assert day(37) == ("", [])


def test_nothing_goes_while_the_notice_has_not_reached_the_user(day):
    told, _ = day(0, heard=False)
    assert day(20, heard=False) == (told, [0, 1, 2, 3, 4])
    assert day(21) == (told, [0, 1, 2, 3, 4])
    assert day(28) == ("", [4])


def test_the_latest_evidence_of_a_rule_stays(repo, day, monkeypatch):
    monkeypatch.setattr(retention, "KEPT_FOR_A_RULE", 2)
    repo.add_rule(RULE)
    day(0)
    repo.write(".cauterule/config.yaml", "format: 2\nhistory: {max_days: 200}\n")
    assert day(7) == ("", [1, 2, 4])


def test_a_reprieve_needs_a_new_announcement(repo, day):
    day(0)
    for days, number in ((0, 8), (1000, 9)):
        repo.write(".cauterule/config.yaml", f"format: 2\nhistory: {{max_days: {days}}}\n")
        assert day(number) == ("", [0, 1, 2, 3, 4])
    repo.write(".cauterule/config.yaml", LIMIT)
    told, left = day(10)
    assert "4 agent runs" in told and len(left) == 5


def test_nothing_expires_until_a_limit_is_set(repo, day):
    repo.write(".cauterule/config.yaml", "")
    assert day(0) == day(900) == ("", [0, 1, 2, 3, 4])


@pytest.mark.parametrize("config", [LIMIT, ""])
def test_ingest_tells_the_user_and_brings_expired_runs_back(repo, config):
    repo.write(".cauterule/config.yaml", LIMIT)
    repo.write("old.jsonl", t.lines(t.plain(time="2020-01-01")))
    assert "1 agent run older than 180 days" in repo.cauter("ingest", "old.jsonl").stderr
    expire_history(open_project(repo.path), lambda _: True, time.time() + 8 * DAY)
    repo.write(".cauterule/config.yaml", config)
    assert repo.json("ingest", "old.jsonl")["trajectories"] == 1
