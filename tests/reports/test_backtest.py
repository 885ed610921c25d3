import pytest

from cauterule_packs.learn.ingest import ingest
from cauterule_packs.project import open_project
from cauterule_packs.reports import backtest as walk
from cauterule_packs.reports.backtest import backtest
from tests.runs import failed, missing_build, missing_yarn, ok, record, runs
from tests.support import SHARED, needs_shared


def walked(repo):
    return {each.project: each for each in backtest(open_project(repo.path)).projects}


def test_only_later_failures_count_and_nothing_is_made(repo):
    def gives_up(n):
        return missing_build(n)[:1]

    record(repo, runs(missing_build, 6) + runs(gives_up, 1, start=6) + runs(missing_build, 2, project="other"))
    result = repo.json("backtest")
    own, other = result["projects"]
    assert [(each["learned_after"], each["rule"]["do"]["run"]) for each in own["rules"]] == [(3, "npm run build")]
    assert (result["met"], result["agreed"], result["agreement"], result["wrong_firings"]) == (4, 3, 0.75, 0)
    assert (other["project"], other["met"], other["agreement"]) == ("other", 0, None)
    assert "3 (75%)" in repo.cauter("backtest").stdout
    assert repo.git("status", "--porcelain") == "" and repo.git("branch", "--list", "cauter/*") == ""


def test_a_guard_that_would_have_met_a_later_success_fired_wrongly(repo):
    record(repo, runs(missing_yarn, 4) + runs(lambda n: [ok("yarn build")], 2, start=4))
    assert walked(repo)[""].score.wrong_firings == 2


def test_each_kind_of_help_is_counted_apart_and_repeats_are_ranked_by_cost(repo):
    def run(n):
        detour = [failed("deploy", "error: the registry is not reachable"), ok("ls"), ok("pwd"), ok("ls"), ok("deploy")]
        harmless = [failed(f"ruff check a{n}", "bash: ruff: command not found", 127), ok(f"uv run ruff check a{n}")]
        return [*harmless, *missing_build(n), *detour]

    record(repo, runs(run, 5))
    [result] = repo.json("backtest")["projects"]
    counts = {kind: tuple(count.values()) for kind, count in result["help"].items()}
    assert (counts["briefed"], counts["noticed"], counts["prevented"]) == ((2, 4, 2), (2, 8, 0), (2, 2, 2))
    assert [(each["command"], each["estimated_steps"]) for each in result["repeats"]][:2] == [
        ("deploy", 16),
        ("npm start", 8),
    ]
    repo.write(".cauterule/config.yaml", "format: 2\nbrief: 0\n")
    assert repo.json("backtest")["projects"][0]["help"]["advised"]["repeats"] == 2


def test_an_error_whose_name_varies_is_noticed_from_the_fourth_name(repo):
    record(repo, runs(lambda n: [failed("psql -f a.sql", f'ERROR: relation "{"abcde"[n]}" does not exist')], 5))
    assert repo.json("backtest")["projects"][0]["help"]["noticed"]["repeats"] == 2


def test_what_a_new_guard_would_have_stopped(repo):
    record(repo, runs(lambda n: [ok("make docs"), ok(f"make clean DIR={n}")], 2))
    repo.add_rule("{id: slow, when: {trigger: a clean, command: make clean}, do: {directive: No., guard: deny}}")
    [guard] = repo.json("backtest")["guards"]
    assert (guard["id"], guard["calls"], guard["examples"]) == ("slow", 2, ["make clean DIR=1", "make clean DIR=0"])
    assert "slow (deny): 2 calls in 2 runs" in repo.cauter("backtest").stdout


def test_failures_with_no_repair_teach_nothing(repo):
    record(repo, runs(lambda n: [failed("make", "error: no")], 5))
    assert (walked(repo)[""].failures, walked(repo)[""].learned) == (5, [])


def test_a_long_history_is_not_gone_through_again_for_each_run(repo, monkeypatch):
    looks, by_error = [], walk.by_error
    monkeypatch.setattr(walk, "by_error", lambda failures: looks.append(1) or by_error(failures))
    record(repo, runs(lambda n: [failed("deploy", "error: the registry is not reachable")], 400))
    assert walked(repo)[""].value.counts()["noticed"].repeats == 397
    assert len(looks) < 300


@needs_shared
@pytest.mark.parametrize(("files", "project"), [("bun-app/*", ""), ("swebench/sympy*", "sympy__sympy")])
def test_the_corpus(repo, files, project):
    ingest(open_project(repo.path), sorted((SHARED / "corpus").glob(files)))
    score = walked(repo)[project].score
    assert score.matched >= 20 and score.agreed >= 0.8 * score.matched and score.wrong_firings == 0
