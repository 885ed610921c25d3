"""What the evidence of other clones counts for, and what it never does alone."""

import json
import os
import subprocess
import time

import pytest

from cauterule_packs.history.model import AgentRun
from cauterule_packs.project import open_project
from cauterule_packs.sync import exchange
from cauterule_packs.sync.pooled import DAY
from tests.review.host_servers import running_gitea
from tests.review.test_templates import template
from tests.runs import failed, missing_build, missing_yarn, ok, record, runs, tool_error
from tests.sync.team import Team, everything_in, pooled_runs

BUILD_RULE = """
id: build-first
when: {trigger: nothing is built, command: npm start, output: Cannot find module 'dist/server'}
do: {directive: Build first., run: npm run build}
"""


def pooling(team, script, times=2):
    """Two clones that each saw it so many times, and have synced."""
    clones = team.clone("one"), team.clone("two")
    for number, clone in enumerate(clones):
        record(clone, runs(script, times, start=number * times))
    for clone in (*clones, clones[0]):
        exchange.sync(open_project(clone.path))
    return clones


def test_through_a_real_gitea_two_clones_prove_a_repair_together_and_open_one_pull_request(tmp_path, home, monkeypatch):
    def script(n):
        log = f"> app@1.0.0 start\nloading the tenant ledger\n    at {home}/app/index.js:{n}\n"
        return [failed("npm start", f"{log}Error: Cannot find module 'dist/server'"), *missing_build(n)[1:]]

    with running_gitea() as gitea:
        gitea.api("POST", "user/repos", {"name": "app", "private": True, "default_branch": "main"})
        (home / ".git-credentials").write_text(gitea.url.replace("//", f"//team:{gitea.token}@") + "\n")
        (home / ".gitconfig").write_text("[credential]\nhelper = store\n")
        monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file:http")
        team = Team(tmp_path, f"{gitea.url}/team/app.git")
        while gitea.api("GET", "repos/team/app")["empty"]:
            time.sleep(0.1)
        one, two = team.clone("one"), team.clone("two")
        for number, clone in enumerate((one, two)):
            record(clone, [each._replace(task="Ship the ledger") for each in runs(script, 2, start=number * 2)])
            assert clone.json("learn", "--pr")["promotions"] == []
        for clone in (one, two, one):
            clone.cauter("sync")

        opened = [clone.json("learn", "--pr")["promotions"] for clone in (one, two)]
        (pull,) = gitea.api("GET", "repos/team/app/pulls?state=all")
        assert [each["url"] for (each,) in opened] == [pull["html_url"]] * 2
        assert "2 in other clones" in pull["body"]

        three = team.clone("three")
        three.git("fetch", "-q", "origin", "refs/cauter/*:refs/cauter/*")
        assert [each for each in ("ledger", str(home), "test@example", "run-") if each in everything_in(three)] == []


def test_alone_it_reaches_a_flagged_branch_and_no_commit_or_guard(team):
    one, _ = pooling(team, missing_yarn)
    head = one.git("rev-parse", "HEAD")
    learned = one.json("learn", "--commit")
    (result,), (promotion,) = learned["results"], learned["promotions"]
    assert (result["verdict"], result["evidence"]["history"]["pooled"]) == ("pass", 2)
    assert "guard" not in result["rule"]["do"]
    assert "its proof rests on what other clones shared" in promotion["flags"]
    assert one.git("rev-parse", "HEAD") == head


def test_a_rule_that_this_clone_proves_by_itself_is_still_committed(team):
    one, _ = pooling(team, missing_build, times=4)
    (promotion,) = one.json("learn", "--commit")["promotions"]
    assert (promotion["flags"], promotion["commit"]) == ([], one.git("rev-parse", "HEAD"))


def test_it_counts_for_known_failures_and_the_brief(team):
    error = "upstream rate limit exceeded for the search index"
    one, _ = pooling(team, lambda n: [tool_error("mcp__docs__search", "", error), *missing_build(n)])
    one.add_rule(BUILD_RULE)
    one.cauter("learn")

    call = ("--tool", "mcp__docs__search", "--command", "query", "--exit", "1")
    assert one.json("match", *call, stdin=error, status=None)["known"]["runs"] == 4
    start = {"hook_event_name": "SessionStart", "session_id": "new", "cwd": str(one.path), "source": "startup"}
    assert "Build first." in one.cauter("hook", "claude", stdin=json.dumps(start)).stdout


def test_audit_sees_a_fix_that_fails_in_other_clones(team):
    first = team.clone("author")
    first.add_rule(BUILD_RULE)
    first.commit()
    first.git("push", "-q")
    two = team.clone("two")
    record(two, runs(lambda n: [missing_build(n)[0], ok("npm run build"), missing_build(n)[0]], 6))
    for clone in (two, first):
        clone.cauter("sync")
    assert "stopped-working build-first" in first.cauter("audit").stdout


def test_the_report_shows_a_rules_failure_before_its_merge_and_after(team, monkeypatch):
    one, two, now = team.clone("one"), team.clone("two"), time.time()
    days = {f"run-{n}": (missing_build(n) if n in (9, 8, 7, 3) else [ok("ls")], n) for n in (9, 8, 7, 6, 3, 2, 1)}
    record(two, [AgentRun(name, steps, started=now - ago * DAY) for name, (steps, ago) in days.items()])
    one.git("switch", "-qc", "rule")
    one.add_rule(BUILD_RULE)
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{now - 20 * DAY:.0f} +0000")
    one.commit()
    one.git("switch", "-q", "main")
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{now - 5 * DAY:.0f} +0000")
    one.git("merge", "-q", "--no-ff", "rule", "-m", "Merge")
    for clone in (two, one):
        clone.cauter("sync")

    report = one.json("report", "--html", "../report.html")
    (merge,) = report["merges"]
    assert report["pooled"] == 7
    assert merge["before"] == {"runs": 4, "hit": 3, "estimated_steps": 6}
    assert merge["after"] == {"runs": 3, "hit": 1, "estimated_steps": 2}
    assert "before its merge" in (team.folder / "report.html").read_text()
    assert "7 came from other clones" in one.cauter("report").stdout


@pytest.mark.parametrize("merged", [False, True])
def test_a_rule_that_another_clone_proposed_in_other_words_is_not_proposed_again(team, merged):
    one, two = pooling(team, missing_build)
    one.add_rule(BUILD_RULE + "examples: {fires: [{command: npm start, output: \"Cannot find module 'dist/server'\"}]}")
    one.commit()
    one.git("push", "-q", "origin", "HEAD:main" if merged else "HEAD:refs/heads/cauter/build-first")

    (promotion,) = two.json("learn", "--pr")["promotions"]
    assert ("merged already" if merged else "cauter/build-first") in promotion["message"]
    assert two.git("branch", "--list", "cauter/*") == ""


def test_the_scheduled_jobs_learn_for_the_team_and_share_nothing(team):
    pooling(team, missing_build)
    github = template("github-actions-learn.yml")["jobs"]["learn"]["steps"][-2]["run"]
    gitlab = "\n".join(template("gitlab-ci.yml")["agent-learning"]["script"])
    for name, script in (("github", github), ("gitlab", gitlab)):
        runner = team.clone(name)
        runner.git("switch", "-q", "--detach")
        subprocess.run(["bash", "-ec", script], cwd=runner.path, env={**os.environ, "RUNNER_TEMP": "."}, check=True)
        assert "npm run build" in runner.git("log", "-1", "--branches=cauter/*")
        assert (runner.path / "agent-report.html").exists()
    assert len(team.refs()) == 2


def test_after_one_sync_by_hand_the_background_round_goes_on(team):
    one, two = team.clone("one"), team.clone("two")
    one.cauter("sync")
    project = open_project(one.path)
    os.utime(project.sync_file, (0, 0))
    event = {"hook_event_name": "PostToolUseFailure", "session_id": "s", "cwd": str(one.path), "tool_name": "Bash"}
    event |= {"tool_input": {"command": "yarn build"}, "error": "Exit code 127\nbash: yarn: command not found"}
    one.cauter("hook", "claude", stdin=json.dumps(event))
    deadline = time.monotonic() + 120
    while not team.refs() and time.monotonic() < deadline:
        time.sleep(0.2)
    two.cauter("sync", "--fetch-only")
    assert len(pooled_runs(two)) == 1


@pytest.mark.parametrize(
    "error",
    [
        "cat: build/api.txt: No such file or directory",
        "cat: /srv/app/build/api.txt: No such file or directory",
        "Error: ENOENT: no such file or directory, open '/srv/app/build/api.json'",
        "zsh:1: command not found: apigen",
        "ModuleNotFoundError: No module named 'apigen.core'",
    ],
)
def test_a_rule_learned_from_other_clones_alone_fires_on_the_real_error(team, error):
    two = team.clone("two")
    two.write("Makefile", "docs:\n\tapigen\n")
    two.commit()
    two.git("push", "-q")
    ci = team.clone("ci")
    record(two, runs(lambda _: [failed("make docs", error), ok("npm run build"), ok("make docs")], 3))
    for clone in (two, ci):
        exchange.sync(open_project(clone.path))
    assert "/srv" not in everything_in(team.server)
    (promotion,) = ci.json("learn", "--branch")["promotions"]
    ci.git("merge", "-q", promotion["branch"])
    assert "npm run build" in ci.cauter("match", "--command", "make docs", "--exit", "1", stdin=error).stdout


@pytest.mark.usefixtures("sandbox")
def test_a_fix_that_only_other_clones_told_of_is_not_run_on_this_clones_snapshot(team):
    one, two = team.clone("one"), team.clone("two")
    error = "error: the fixtures are not loaded"
    one.write("serve.sh", f"test -e fixtures || {{ echo '{error}' >&2; exit 1; }}\n")
    one.commit()
    one.cauter("run", "--", "sh", "serve.sh", status=1)
    two.write("serve.sh", "test -e fixtures\n")
    two.commit()
    record(two, runs(lambda _: [failed("sh serve.sh", error), ok("touch fixtures"), ok("sh serve.sh")], 6))
    for clone in (two, one):
        exchange.sync(open_project(clone.path))

    learned = one.json("learn", "--live", "--commit")
    (result,), (promotion,) = learned["results"], learned["promotions"]
    assert not result["evidence"].get("live")
    assert "its proof rests on what other clones shared" in promotion["flags"]
