import json
import time

import pytest

from cauterule_packs.clients.shared.transcript import call_of
from cauterule_packs.history.edits import changes_in, unified_edit
from cauterule_packs.history.model import AgentRun, Stop, agent_run_mark
from cauterule_packs.history.steps import Call, placed
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.history import history_evidence
from cauterule_packs.rules.config import Gates
from tests.runs import A_REMARK, failed, ok, record, runs
from tests.support import rule_from


def tool(name, **arguments):
    return call_of(name, arguments, "", None, "").finished("done", 0)


def edit(path, old="a", new="b"):
    return tool("Edit", file_path=path, old_string=old, new_string=new)


def write(path, text="a\n"):
    return tool("Write", file_path=path, content=text)


def changed(diff):
    return Call("edit", "a.ts", changes=changes_in([unified_edit("a.ts", diff)])).finished("", 0)


def policy(when, name="policy", **more):
    do = {"directive": "Keep to it.", "guard": "deny"}
    return json.dumps({"format": 3, "id": name, "when": {"trigger": "it is broken", **when}, "do": do, **more})


TESTED = {"at": "commit", "if": {"changed": ["*.py"], "not": {"ran": "pytest"}}}
AT_THE_END = {**TESTED, "at": "finish"}
NO_ANY = {"file": "*.ts", "adds": ["as any"]}
CONVENTIONAL = {"at": "commit", "if": {"not": {"message": {"regex": "^(feat|fix): "}}}}
COMMIT, PYTEST = ok("git commit -am 'fix: it'"), ok("pytest -q")
PATCH = (
    "*** Begin Patch\n*** Update File: a.md\n@@\n-a\n+b\n*** Update File: b.ts\n@@\n x as any\n+y as any\n*** End Patch"
)

CASES = {
    "tested": (TESTED, [edit("a.py"), PYTEST, COMMIT], (1, 0)),
    "on the same line": (TESTED, [edit("a.py"), ok("pytest && git commit -am x")], (1, 0)),
    "not tested": (TESTED, [edit("a.py"), COMMIT], (1, 1)),
    "edited since": (TESTED, [edit("a.py"), PYTEST, ok("sed -i s/a/b/ a.py"), COMMIT], (1, 1)),
    "only prose since": (TESTED, [edit("a.py"), PYTEST, edit("a.md"), COMMIT], (1, 0)),
    "the tests failed": (TESTED, [edit("a.py"), failed("pytest", "1 failed"), COMMIT], (1, 1)),
    "a dry run": (TESTED, [edit("a.py"), ok("pytest --collect-only"), COMMIT], (1, 1)),
    "no such change": (TESTED, [edit("a.py"), PYTEST, COMMIT, edit("a.md"), COMMIT], (1, 0)),
    "another file staged": (TESTED, [edit("a.py"), edit("a.md"), ok("git add a.md && git commit -m x")], (0, 0)),
    "a commit tried twice": (TESTED, [edit("a.py"), failed("git commit -am x", "error: hook"), COMMIT], (1, 1)),
    "its push failed": (TESTED, [edit("a.py"), failed("git commit -am x && git push", "[a 1a2b3c4] x\n!")], (1, 1)),
    "the end of a merge": (
        TESTED,
        [failed("git merge main", "CONFLICT (content): a.py"), edit("a.py"), COMMIT],
        (0, 0),
    ),
    "a scratch repository": (TESTED, [edit("a.py"), ok("cd /tmp/try && git commit -am x")], (0, 0)),
    "each turn": (AT_THE_END, [edit("a.py"), A_REMARK, ok("ls"), A_REMARK, edit("a.py"), PYTEST], (2, 1)),
    "a message": (CONVENTIONAL, [COMMIT, ok("git commit -m \"$(cat <<'E'\nWork\n\nfix: it\nE\n)\"")], (2, 1)),
    "a message in a file": (CONVENTIONAL, [ok("git commit -F notes")], None),
    "added": (NO_ANY, [edit("a.ts", "x", "x as any"), edit("a.ts"), edit("a.md", "x", "as any")], (2, 1)),
    "an old use": (NO_ANY, [edit("a.ts", "f(x as any)", "g(x as any)")], (1, 0)),
    "a new file": (NO_ANY, [write("a.ts", "x as any")], (1, 1)),
    "written over": (NO_ANY, [tool("Read", file_path="a.ts"), write("a.ts", "x as any")], None),
    "the second file of a patch": (NO_ANY, [tool("apply_patch", input=PATCH)], (1, 1)),
    "a unified diff": (NO_ANY, [changed("--- a.ts\n+++ a.ts\n@@ -1,2 +1,2 @@\n x as any\n-y\n+y as any\n")], (1, 1)),
    "a header": ({"file": "*.c", "lacks": ["SPDX"]}, [write("a.c"), write("b.c", "SPDX"), edit("c.c")], (3, 1)),
    "a path": ({"file": "gen/"}, [edit("gen/a"), ok("cd gen && echo > b"), edit("src/a")], (2, 2)),
    "only old files": ({"file": "db/", "new": False}, [write("db/2.sql"), edit("db/2.sql"), edit("db/1.sql")], (3, 1)),
    "read first": (
        {"file": "api/", "if": {"not": {"read": ["API.md"]}}},
        [edit("api/a"), ok("cat API.md"), edit("api/a")],
        (2, 1),
    ),
    "a file that must not be read, however the line names it": (
        {"tool": "read", "file": ["*.pem", "keys/"]},
        [ok(line) for line in ("cat a.p'e'm", "cat *.pe*", "cat a.p{e,x}m", "X=pe; cat a.${X}m", "cat a.txt")]
        + [ok("cat a")._replace(cwd="keys")],
        (5, 5),
    ),
    "a question mark in its name": ({"tool": "read", "file": "site.pem"}, [ok("cat s?te.pem")], (1, 1)),
    "a ban": ({"command": "yarn"}, [ok("yarn add x"), Call("shell", "yarn").stopped("", Stop.GUARDED)], (2, 2)),
    "a branch's name": (
        {"command": "git", "if": {"creates_branch": "*", "not": {"creates_branch": "feat/*"}}},
        [ok("git switch -c feat/a"), ok("git checkout -b b"), ok("git status")],
        (2, 1),
    ),
    "the branch is not recorded": ({"command": "git push", "if": {"branch": "main"}}, [ok("git push")], None),
}


@pytest.mark.parametrize(("when", "steps", "expected"), CASES.values(), ids=CASES)
def test_occasions_and_breaches_in_a_run(when, steps, expected):
    [found] = Analysis.of([placed(AgentRun("run", steps))]).records([rule_from(policy(when))])
    counts = history_evidence(found, Gates()).breaches
    assert (counts and counts[:2]) == expected


def test_history_keeps_only_the_lines_that_differ_and_no_secret(repo):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"
    steps = [edit("a.py", "same\nold", f"same\nkey = '{token}'"), write(".env", "COLOUR=plum")]
    record(repo, [AgentRun("run", steps)])
    assert [each.changes for each in steps] == [(("a.py", "key = '[REDACTED]'", "old"),), ((".env", None, None),)]
    stored = (repo.path / ".git/cauterule/history.sqlite").read_bytes()
    assert b"key = " in stored and not any(each in stored for each in (token.encode(), b"plum", b"same"))


def merge(repo, *messages):
    for message in messages:
        repo.git("commit", "-q", "--allow-empty", "-m", message)


def conventional(repo, folder=".cauterule/rules", **more):
    examples = {"fires": [{"at": "commit", "message": "Work"}]}
    repo.write(f"{folder}/policy.yaml", policy(CONVENTIONAL, examples=examples, **more))


def verdict(repo):
    [result] = repo.json("replay", "policy", status=None)["results"]
    return result["cause"] or result["verdict"]


def test_commits_from_before_a_rule_are_counted_but_not_against_it(repo):
    merge(repo, *["Work"] * 4, *["fix: it"] * 6)
    conventional(repo)
    [found] = repo.json("backtest")["policies"]
    assert (found["runs"], found["commits"]["occasions"], found["commits"]["breaches"]) == (None, 10, 4)
    assert found["commits"]["examples"][0] == repo.git("rev-parse", "HEAD~6")[:10]
    assert verdict(repo) == "pass"
    repo.git("add", "-A")
    merge(repo, "feat: a rule", *["Work"] * 2, *["fix: it"] * 8)
    assert verdict(repo) == "pass"
    merge(repo, "Work")
    assert verdict(repo) == "noisy"


def test_only_the_default_branch_counts(repo):
    conventional(repo)
    repo.git("switch", "-q", "-c", "topic")
    merge(repo, "Work")
    assert repo.json("backtest")["policies"][0]["commits"] is None


def test_a_person_may_adopt_an_instruction_that_the_team_does_not_keep(repo):
    repo.write("AGENTS.md", "Write conventional commits.\n")
    repo.commit()
    merge(repo, *["Work"] * 3, *["fix: it"] * 7)
    conventional(repo, ".git/cauterule/candidates", provenance={"origin": "AGENTS.md:1"})
    assert "3 of 10 commits" in repo.cauter("promote", "policy", status=1).stderr
    repo.cauter("promote", "policy", "--force")
    assert verdict(repo) == "pass"


def test_runs_from_before_an_instruction_count_only_as_a_forecast(repo):
    def counted():
        found = repo.json("backtest")["policies"][0]["runs"]
        return found["breaches"], found["occasions"]

    repo.write("AGENTS.md", "Run pytest before you commit.\n")
    repo.commit()
    repo.add_rule(policy(TESTED, provenance={"origin": "AGENTS.md:1"}))
    record(repo, [each._replace(started=1e9) for each in runs(lambda n: [edit("a.py"), COMMIT], 3)])
    assert counted() == (3, 3) and "it would have stopped 3 commits" in repo.cauter("replay", "-v", status=1).stdout
    later = runs(lambda n: [edit("a.py"), *[PYTEST] * (n > 3), COMMIT], 2, start=3)
    record(repo, [each._replace(started=time.time() + 60) for each in later])
    assert counted() == (1, 2)


def test_learn_says_when_the_runs_are_older_than_the_instruction(repo):
    repo.write("AGENTS.md", "Keep it short.\n")
    repo.commit()
    record(repo, [each._replace(started=1e9) for each in runs(lambda n: [edit("a.py"), COMMIT], 3)])
    assert repo.cauter("learn").stdout.startswith("Found no instruction to start enforcing")
    repo.write("AGENTS.md", "Run `pytest` before you commit.\n")
    repo.commit()
    first, row, *_ = repo.cauter("learn").stdout.splitlines()
    assert "broke" not in first and row.startswith("  3 commits before you asked")
    [promotion] = repo.json("learn", "--branch")["promotions"]
    review = repo.cauter("diff", "HEAD", promotion["branch"]).stdout
    assert "From AGENTS.md:1: Run `pytest`" in review and "Recorded failures" not in review


def test_what_a_person_said_counts_from_the_next_run_on(repo):
    five = runs(lambda n: [edit("a.py"), COMMIT], 5)
    record(repo, [each._replace(started=1e9 + at) for at, each in enumerate(five)])
    repo.add_rule(policy(TESTED, provenance={"source": "correction", "written_from": [agent_run_mark(five[2].id)]}))
    assert repo.json("backtest")["policies"][0]["runs"]["breaches"] == 2


@pytest.mark.parametrize(("said_in", "later", "verdict"), [(1, 12, "inconclusive"), (2, 12, "pass"), (1, 3, "pass")])
def test_what_was_said_once_and_then_let_pass_is_no_standing_rule(repo, said_in, later, verdict):
    history = runs(lambda n: [edit("a.py"), COMMIT], 1 + later)
    record(repo, [each._replace(started=1e9 + at) for at, each in enumerate(history)])
    marks = [agent_run_mark(each.id) for each in history[:said_in]]
    examples = {"fires": [{"steps": [{"edit": "a.py"}], "at": "commit"}]}
    provenance = {"source": "correction", "written_from": marks, "model": "cmd:model"}
    repo.add_rule(policy(TESTED, provenance=provenance, examples=examples))
    assert repo.json("replay", status=None)["results"][0]["verdict"] == verdict


KEPT, BROKEN = ["fix: it"], ["Work"]


@pytest.mark.parametrize(
    ("before", "since", "broken_runs", "expected"),
    [
        ([], KEPT * 3, 0, "pass"),
        ([], KEPT * 2 + BROKEN, 3, "too-few-cases"),
        (BROKEN * 12, KEPT * 2, 3, "too-few-cases"),
        (BROKEN * 12, KEPT * 10, 3, "pass"),
        (BROKEN + KEPT * 2, KEPT * 2, 0, "pass"),
        ([], KEPT * 10 + BROKEN, 1, "too-few-cases"),
        ([], KEPT * 10 + BROKEN, 2, "pass"),
        ([], KEPT * 10 + BROKEN, 0, "pass"),  # with no runs there is nothing to weigh the commit against
    ],
)
def test_a_models_draft_needs_merged_work_on_its_side(repo, before, since, broken_runs, expected):
    merge(repo, *before)
    repo.write("AGENTS.md", "Write conventional commits.\n")
    repo.git("add", "-A")
    merge(repo, "feat: an instruction", *since)
    if history := runs(lambda n: [edit("a.py"), ok("git commit -am Work")], broken_runs):
        record(repo, [each._replace(started=time.time() + 60) for each in history])
    conventional(repo, ".git/cauterule/candidates", provenance={"origin": "AGENTS.md:1", "model": "cmd:model"})
    assert verdict(repo) == expected


def test_a_review_shows_both_counts(repo):
    merge(repo, "Work", "fix: it")
    record(repo, runs(lambda n: [ok(f"git commit -m '{'fix: ' * n}it'")], 3))
    conventional(repo)
    repo.git("switch", "-q", "-c", "topic")
    repo.commit()
    printed = repo.cauter("diff", "main", "topic").stdout
    assert "agents broke it in 1 of 3 commits" in printed and "1 of 2 commits that the team merged break it" in printed
    assert f"such as {repo.git('rev-parse', 'main~1')[:10]}" in printed


RED = failed("gh pr checks", "lint\tfail\t1m2s\thttps://example.com/1\nunit\tpass\t2m\thttps://example.com/2")
PUSH, LINT = ok("git push"), ok("npm run lint")


@pytest.mark.parametrize(
    ("steps", "learned"),
    [
        ([edit("a.ts"), PUSH, RED, edit("a.ts"), LINT, ok("npm test"), PUSH], ["npm run lint"]),
        ([edit("a.ts"), LINT, PUSH, RED, edit("a.ts"), LINT, PUSH], []),  # it passed here and failed there
        ([edit("a.ts"), PUSH, RED, ok("npx eslint src/a.ts"), PUSH], []),
        ([edit("a.ts"), PUSH, edit("a.ts"), LINT, PUSH], []),
    ],
)
def test_a_check_that_ci_failed_on_and_the_agent_then_ran_is_demanded_before_a_push(repo, steps, learned):
    record(repo, runs(lambda n: steps, 2))
    found = repo.json("learn", "--branch")
    assert [each["rule"]["do"]["run"] for each in found["results"]] == learned
    assert [(each["runs"]["breaches"], each["runs"]["occasions"]) for each in found["policies"]] == [(2, 4)] * len(
        learned
    )
    assert len(found["promotions"]) == len(learned)


def test_an_edit_that_a_hook_saw_is_replayed_by_its_text(repo):
    repo.add_rule(policy(NO_ANY))
    repo.write("web/a.ts", "x\n")
    edited = {"file_path": "a.ts", "old_string": "x", "new_string": "x as any"}
    payload = {"session_id": "s", "cwd": str(repo.path / "web"), "hook_event_name": "PostToolUse", "tool_name": "Edit"}
    repo.cauter("hook", "claude", stdin=json.dumps({**payload, "tool_input": edited, "tool_use_id": "1"}))
    assert repo.json("backtest")["policies"][0]["runs"] == {"occasions": 1, "breaches": 1, "examples": ["web/a.ts"]}


def test_learn_puts_first_and_promotes_only_what_agents_broke(repo):
    repo.write("CLAUDE.md", "- Never run `yarn`.\n- Before you commit, run `ruff check && pytest`.\n")
    repo.write("GEMINI.md", "- Always run `pytest` before committing.\n")
    repo.commit()
    assert "2 instructions that can be checked. No agent's log was found" in repo.cauter("learn").stdout
    record(repo, runs(lambda n: [edit("a.py"), *[ok("ruff check"), PYTEST][: n + 1], COMMIT], 3))
    first, row, *_ = repo.cauter("learn").stdout.splitlines()
    assert first == "CLAUDE.md has 2 instructions that can be checked. Your agents broke 1 of them:"
    assert row.startswith("  1 of 3 commits") and row.endswith("(CLAUDE.md:2)")
    [promotion] = repo.json("learn", "--branch")["promotions"]
    assert "agents broke it in 1 of 3 commits" in repo.git("log", "-1", "--format=%B", promotion["branch"]).replace(
        "\n", " "
    )


def test_a_models_draft_that_has_never_fired_is_not_proved_by_being_kept(repo):
    merge(repo, *KEPT * 12)
    record(repo, runs(lambda n: [edit("a.py"), ok("git commit -am 'fix: it'")], 3))
    conventional(repo, ".git/cauterule/candidates", provenance={"model": "cmd:model"})
    assert verdict(repo) == "too-few-cases"
