import random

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


def test_what_is_kept_is_what_would_be_worked_out_afresh(repo):
    chance, project = random.Random(1), open_project(repo.path)
    for number in range(30):
        name = f"run-{chance.randrange(5)}"
        with History.open(project) as history:
            if chance.random() < 0.25:
                history.remove(name)
            else:
                history.record(name, chance.choice([missing_build, missing_yarn])(number), "test")
        asked = chance.sample(RULES, chance.randrange(3))
        with Analysis.open(project) as kept:
            afresh = Analysis.of(kept.agent_runs())
            if chance.random() < 0.5:  # what was asked of only some runs must not pass for all
                some = [name for name in kept.projects if chance.random() < 0.5]
                kept, afresh = kept.within(some), Analysis.of(map(kept.get, some))
            assert (kept.records(asked), kept.failures()) == (afresh.records(asked), afresh.failures())


def test_a_run_that_leaves_history_leaves_the_cache(repo):
    project = open_project(repo.path)
    record(repo, [*runs(missing_build, 1), AgentRun("old", [failed("make", "error: hush-hush")])])
    for is_there in (True, False):
        with Analysis.open(project) as analysis:
            analysis.failures()
        assert (b"hush-hush" in project.analysis_cache.read_bytes()) == is_there
        with History.open(project) as history:
            history.remove("old")
