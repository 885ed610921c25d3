"""`learn --live` as a whole: its time, its order, and how widely it claims a fix."""

import os

import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.learn.live_check import LiveOptions
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.review.deliver import Mode
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.matcher import firings
from tests.live_runs import NEEDS_OUT, SH, project_with, record
from tests.support import TOOLS, missing

pytestmark = pytest.mark.usefixtures("sandbox", "system_programs")

# Slow only in the sandbox, so that recording the failure is quick.
SLOW = SH + "test $USER != sandbox || sleep 100\ntest -f stamp || { echo 'error: the stamp is absent'; exit 1; }\n"


def learned_live(project, mode=None, **options):
    told = []
    learned = learn(project, Options(mode=mode, live=LiveOptions(tell=told.append, **options)))
    return learned, told


def test_the_costliest_goes_first_the_budget_stops_it_and_one_failure_can_be_named(repo, monkeypatch):
    monkeypatch.setenv("USER", "someone")
    project = project_with(repo, {"report": NEEDS_OUT, "slow": SLOW, ".gitignore": "stamp\n"})
    for _ in range(3):
        record(project, "./slow", "touch stamp", "./slow")
        (repo.path / "stamp").unlink()
    record(project, "./report", "mkdir out", "./report")

    learned, told = learned_live(project, Mode.COMMIT, seconds=1)
    slow, report = (each.key for each in sorted(learned.extraction.clusters, key=lambda each: -each.runs))
    assert told[0].startswith(f"Replaying 1 of 2: {slow}")
    assert told[1] == "The budget of 1 s is spent, with 2 failures not finished:"
    assert report in told[3] and f"--failure {slow}" in told[4]
    assert [each.cause for each in learned.extraction.judgements] == ["timed-out"]
    assert not learned.promotions

    learned, told = learned_live(project, failure=report.upper())
    assert [line.partition("  ")[0] for line in told] == [f"Replaying 1 of 1: {report}"]
    (proven,) = (each.rule for each in learned.extraction.judgements if each.evidence.get("live"))
    proof = Candidates(project).get(proven.id).provenance.evidence.proof("live")
    assert (proven.run, proof.verdict, proof.tried, proof.worked) == ("mkdir out", "pass", 1, 1)
    assert "Linux" in proof.where

    with pytest.raises(CauterError, match="no failure has the key `nothing`"):
        learned_live(project, failure="nothing")


def test_one_repaired_module_says_nothing_of_another(repo):
    project = project_with(repo, {"runner": SH + 'PYTHONPATH=tools exec python3 -m "$@"\n', "tools/checker.py": ""})
    record(project, "python3 -m checker tests", "./runner checker tests")
    record(project, "python3 -m checker tests", "PYTHONPATH=tools python3 -m checker tests")
    rules = [each.rule for each in learned_live(project)[0].extraction.judgements if each.verdict == "pass"]
    assert firings(rules, "python3 -m checker other", "/usr/bin/python3: No module named checker", 1)
    assert not firings(rules, "python3 -m linter tests", "/usr/bin/python3: No module named linter", 1)


def test_a_formatter_is_followed_by_its_check_and_no_source_is_the_trigger(repo, monkeypatch):
    if not (TOOLS / "official/bin/cargo-fmt").exists():
        missing("cargo fmt")
    monkeypatch.setenv("PATH", str(TOOLS.resolve() / "official/bin"), prepend=os.pathsep)
    monkeypatch.setattr("cauterule_packs.replay.live._MOST_RETRIES", 2)
    files = {"Cargo.toml": '[package]\nname = "a"\nedition = "2021"\n', "src/main.rs": "fn main() {}\n"}
    project = project_with(repo, files, {"src/main.rs": 'fn main() {panic!("error: cannot open the shop");}\n'})
    record(project, "cargo fmt --check", "cargo fmt", "cargo fmt --check")
    (judgement,) = learned_live(project)[0].extraction.judgements
    assert (judgement.verdict, judgement.rule.run) == ("pass", "cargo fmt")
    (firing,) = firings([judgement.rule], "cargo fmt --check", "Diff in /app/src/lib.rs:7:\n-a( )\n+a()\n", 1)
    assert firing.next_call == "cargo fmt && cargo fmt --check"
    assert "`cargo fmt` again" not in judgement.rule.directive
