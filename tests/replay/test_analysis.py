import random

import pytest

from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from cauterule_packs.replay.analysis import Analysis
from tests.runs import failed, missing_build, missing_yarn, record, runs
from tests.support import rule_from

RULES = [
    rule_from("{id: build, when: {trigger: x, command: npm start}, do: {directive: x, run: npm run build}}"),
    rule_from("{id: npm, when: {trigger: x, command: yarn}, do: {directive: x, guard: deny, policy: true}}"),
]


def test_what_is_kept_is_what_would_be_worked_out_afresh(repo, monkeypatch):
    monkeypatch.setattr("cauterule_packs.replay.answers._RECENT", 2)
    chance, project = random.Random(1), open_project(repo.path)
    for number in range(60):
        name = f"run-{chance.randrange(5)}"
        with History.open(project) as history:
            if chance.random() < 0.25:
                history.remove(name)
            else:
                history.record(name, chance.choice([missing_build, missing_yarn])(number), "test")
        if chance.random() < 0.2:
            chance.choice([project.analysis_cache, project.earlier_analysis_cache]).unlink(missing_ok=True)
        asked = chance.sample(RULES, chance.randrange(3))
        with Analysis.open(project) as kept:
            afresh = Analysis.of(kept.agent_runs())
            if chance.random() < 0.5:  # what was asked of only some runs must not pass for all
                some = [name for name in kept.projects if chance.random() < 0.5]
                kept, afresh = kept.within(some), Analysis.of(map(kept.get, some))
            assert (kept.records(asked), kept.failures()) == (afresh.records(asked), afresh.failures())


@pytest.mark.parametrize("later_runs", [0, 8])
def test_a_run_that_leaves_history_leaves_the_cache(repo, monkeypatch, later_runs):
    monkeypatch.setattr("cauterule_packs.replay.answers._RECENT", 2)
    project = open_project(repo.path)
    record(repo, [AgentRun("old", [failed("make", "error: hush-hush")]), *runs(missing_build, later_runs)])
    for is_there in (True, False):
        with Analysis.open(project) as analysis:
            analysis.failures()
        kept = project.analysis_cache.read_bytes() + project.earlier_analysis_cache.read_bytes()
        assert (b"hush-hush" in kept) == is_there
        with History.open(project) as history:
            history.remove("old")


def test_one_more_run_leaves_what_is_known_of_the_earlier_ones_unwritten(repo, monkeypatch):
    monkeypatch.setattr("cauterule_packs.replay.answers._RECENT", 4)
    project, written = open_project(repo.path), set()
    for count in (9, 10):
        record(repo, runs(missing_build, count))
        with Analysis.open(project) as analysis:
            assert len(analysis.failures()) == count
        written.add(project.earlier_analysis_cache.read_bytes())
    assert len(written) == 1
