import csv
import json
import os
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.project import open_project
from cauterule_packs.review.select import select_rules
from cauterule_packs.rules.candidates import Candidates
from tests.support import CAUTER, SHARED, Repo, needs_shared, program, rule_from

pytestmark = pytest.mark.usefixtures("sandbox")


def rule_text(name, fix="mkdir out", check="test -f out/a"):
    return f"""
        id: {name}
        when: {{trigger: touch finds no out folder, command: touch, output: No such file}}
        do: {{directive: Create the folder., run: {fix}}}
        scenario: {{command: touch out/a, check: "{check}"}}
    """


def test_verdicts_totals_exit_codes_and_junit(repo):
    repo.add_rule(rule_text("right"))
    repo.add_rule(rule_text("unchecked", check=""))
    assert "inconclusive, problem in the rule: its fix cannot be checked (1)" in repo.cauter("replay", status=1).stdout
    repo.cauter("replay", "--fail-on", "fail")
    repo.add_rule(rule_text("wrong", fix="mkdir other"))
    repo.write(".cauterule/rules/broken.yaml", "id: [")
    done = repo.cauter("replay", "--fail-on", "fail", "--junit", "reports/rules.xml", status=1)
    assert "3 rules: 1 pass, 1 fail, 1 inconclusive" in done.stdout and "broken.yaml" in done.stderr
    suite = ElementTree.parse(repo.path / "reports/rules.xml").find("testsuite")
    assert [suite.get(total) for total in ("tests", "failures", "skipped", "errors")] == ["4", "1", "1", "1"]
    assert suite.find("testcase[@name='wrong']/failure").get("message").startswith("fix-fails: ")


def test_a_file_outside_a_repository_with_its_arms_shown_and_kept(tmp_path):
    outside = Repo(tmp_path)
    outside.write("right.yaml", rule_text("right"))
    done = outside.cauter("replay", "right.yaml", "-v", "--keep", env={"TMPDIR": str(tmp_path)})
    assert "fix     $ mkdir out" in done.stdout and "cannot touch 'out/a'" in done.stdout
    kept = Path(done.stderr.split()[-1]) / "right"
    assert (kept / "treatment/work/out/a").exists() and not list((kept / "control/work").iterdir())
    (result,) = outside.json("replay", "right.yaml", "--no-sandbox")["results"]
    assert (result["verdict"], result["cause"], result["evidence"]["scenario"]["sandboxed"]) == ("pass", None, False)
    assert "not in a git repository" in outside.cauter("replay", status=2).stderr


def test_ids_packs_files_and_folders(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    project = open_project()
    repo.add_rule(rule_text("own"))
    repo.write(".cauterule/config.yaml", "allow: [{rule: own, finding: force-push, reason: Tested.}]")
    repo.write(".cauterule/packs/web.yaml", "source: web")
    repo.write(".cauterule/packs/web/pack.yaml", "name: web")
    repo.write(".cauterule/packs/web/rules/theirs.yaml", rule_text("theirs"))
    repo.write("drafts/deep/own.yml", rule_text("own"))
    Candidates(project).add(rule_from(rule_text("waiting")).document)

    def selected(*names):
        rules, problems = select_rules(names, project)
        assert not problems
        return sorted(rule.id + "!" * len(rule.allowed) for rule in rules)

    assert selected() == selected(".") == selected(".cauterule") == ["own!", "web/theirs"]
    assert selected("web") == selected("theirs") == selected("web/theirs", ".cauterule/packs") == ["web/theirs"]
    assert selected("waiting", "drafts") == ["own", "waiting"]
    with pytest.raises(CauterError, match="Did you mean `waiting`"):
        selected("wating")
    (repo.path / "empty").mkdir()
    with pytest.raises(CauterError, match="holds no rule files"):
        selected("empty")


def sleepers(seconds):
    listing = subprocess.run(["bash", "-c", "cat /proc/[0-9]*/cmdline"], capture_output=True).stdout
    return listing.count(f"sleep\0{seconds}\0".encode())


def until(condition):
    for _ in range(300):
        if condition():
            return True
        time.sleep(0.1)
    return False


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_command(repo, stop):
    seconds = f"90.{os.getpid()}{stop:d}"
    repo.add_rule(rule_text("slow", fix=f"sleep {seconds}"))
    with subprocess.Popen(
        [CAUTER, "replay", "--timeout", "99"],
        cwd=repo.path,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert until(lambda: sleepers(seconds))
        process.send_signal(stop)
        assert process.wait(30) == (130 if stop == signal.SIGINT else -stop)
    assert until(lambda: not sleepers(seconds))


@needs_shared
def test_the_trials(repo):
    trials = SHARED / "trials"
    results = repo.json("replay", trials / "scenario", status=1, env={"PATH": "/usr/bin:/bin"})["results"]
    repo.cauter("ingest", SHARED / "corpus/bun-app")
    results += repo.json("replay", trials / "history", status=1)["results"]
    found = {each["id"]: (each["verdict"], each["cause"] or "-") for each in results}
    for row in csv.DictReader((trials / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        verdict, cause = found.pop(Path(row["rule"]).stem)
        assert verdict == row["verdict"] and cause in row["cause"].split("|"), (row, cause)
    assert not found


def test_ci_does_not_stay_green_without_a_sandbox(repo):
    rule = {
        "id": "r",
        "when": {"trigger": "x", "output": "no out"},
        "do": {"directive": "Make it.", "run": "mkdir out"},
    }
    repo.write(
        "r.yaml", json.dumps({**rule, "scenario": {"command": "ls out || ! echo no out", "check": "test -d out"}})
    )
    bare = repo.path / "bin"
    bare.mkdir()
    (bare / "git").symlink_to(program("git"))
    env = {"PATH": str(bare), "CAUTER_SANDBOX": "srt"}
    repo.cauter("replay", "r.yaml", "--fail-on", "fail", env=env)
    done = repo.cauter("replay", "r.yaml", "--fail-on", "fail", env={**env, "CI": "true"}, status=1)
    assert "the scenarios were not run" in done.stderr
