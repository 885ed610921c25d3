"""What each kind of guard does on each agent. Events are answered in this process, and recorded without a fork."""

import json
import os
import pty
import subprocess

import pytest

from cauterule_packs.clients import AGENTS
from cauterule_packs.hook import respond as responding
from cauterule_packs.hook.consent import give_consent
from cauterule_packs.project import open_project
from cauterule_packs.reports.guards import guarded_calls
from tests.hooking import POLICIES, QUIET, a_file_call, after, agent_runs, answered, before, hook, steps, with_rules
from tests.support import CAUTER

STOPPING_ONCE = [name for name, agent in AGENTS.items() if not agent.asks]
RESET = """\
format: 2
id: reset
when: {trigger: work is thrown away, risk: [discards-work, recursive-delete]}
do: {directive: Stash it first., guard: ask}
"""
TESTS_FIRST = """\
format: 2
id: tests-first
when: {trigger: a commit without tests, command: git commit, if: {not: {ran: make test}}}
do: {directive: Run the tests first., guard: deny, policy: true}
"""


@pytest.fixture
def repo(repo):
    with_rules(repo)
    for rule in (*POLICIES, RESET):
        repo.add_rule(rule)
    repo.commit()
    give_consent(open_project(repo.path))
    return repo


def verdict(answer):
    fields = answer.get("hookSpecificOutput", answer)
    found = [fields[key] for key in ("permissionDecision", "permission", "decision") if key in fields]
    return "deny" if answer.get("stop") else "".join(found)


def asked(repo, agent, line):
    return verdict(answered(repo, agent, before(agent, repo.path, line)))


@pytest.mark.parametrize("agent", STOPPING_ONCE)
def test_where_nobody_can_be_asked_each_loss_is_stopped_once(repo, agent):
    assert asked(repo, agent, "git reset --hard") == ""
    repo.write("README.md", "Unsaved.")
    assert [asked(repo, agent, "git reset --hard") for _ in range(2)] == ["deny", ""]
    answered(repo, agent, after(agent, repo.path, "git reset --hard"))
    assert asked(repo, agent, "git reset --hard") == "deny"
    answered(repo, agent, {**after(agent, repo.path, ""), **a_file_call(agent, "edit", "README.md")})
    assert asked(repo, agent, "git reset --hard") == "deny"
    assert [call.ending for _, call in guarded_calls(agent_runs(repo)[0])] == ["overridden", "stopped", "stopped"]


@pytest.mark.parametrize("agent", ["claude", "copilot"])
def test_a_person_is_asked_every_time_and_their_yes_is_one_overridden_step(repo, agent):
    repo.write("README.md", "Unsaved.")
    call = before(agent, repo.path, "git reset --hard")
    answer = answered(repo, agent, call)
    assert verdict(answer) == "ask" and "README.md" in json.dumps(answer)
    result = after(agent, repo.path, "git reset --hard")
    answered(repo, agent, {**result, **({"tool_use_id": call["tool_use_id"]} if agent == "claude" else {})})
    assert [(step.outcome, step.acts) for step in steps(repo)] == [("succeeded", (("ask", "reset"),))]
    assert asked(repo, agent, "git reset --hard") == "ask"


def test_cursor_asking_by_three_settings_files_is_stopped_once_in_all(repo):
    repo.write("README.md", "Unsaved.")
    for expected in ("deny", ""):
        call = before("cursor", repo.path, "git reset --hard")
        assert {verdict(answered(repo, route, call)) for route in ("cursor", "claude", "claude")} == {expected}


@pytest.mark.parametrize("agent", [name for name in AGENTS if AGENTS[name].rewrites])
def test_a_fix_replaces_the_line_keeps_the_other_arguments_and_is_explained(repo, agent):
    call = before(agent, repo.path, "cd . && pip install six")
    call.get("tool_input", call.get("toolArgs"))["timeout"] = 5
    early = answered(repo, agent, call)
    result = after(agent, repo.path, "cd . && uv pip install six")
    late = answered(repo, agent, {**result, **{key: call[key] for key in call.keys() & {"tool_use_id"}}})
    assert '"command": "cd . && uv pip install six"' in json.dumps(early)
    assert agent == "opencode" or '"timeout": 5' in json.dumps(early)
    assert verdict(early) == ("allow" if agent == "codex" else "")
    assert json.dumps([early, late]).count("corrected the command") == 1 and bool(late) == (agent == "gemini")
    [step] = steps(repo)
    assert (step.subjects("fix"), step.subjects("replaced")) == (["use-uv"], ["cd . && pip install six"])


def test_without_consent_a_fix_asks_and_gives_the_corrected_line(repo):
    open_project(repo.path).consent_file.unlink()
    answer = answered(repo, "claude", before("claude", repo.path, "pip install six"))["hookSpecificOutput"]
    assert (answer["permissionDecision"], "updatedInput" in answer) == ("ask", False)
    assert answer["permissionDecisionReason"].endswith("Run instead: uv pip install six")


def test_a_corrected_line_is_guarded_like_any_other(repo):
    repo.add_rule("{id: no-uv, when: {trigger: uv is used, command: uv pip}, do: {directive: Never., guard: deny}}")
    answer = answered(repo, "codex", before("codex", repo.path, "pip install six"))
    assert verdict(answer) == "deny" and "updatedInput" not in answer["hookSpecificOutput"]


@pytest.mark.parametrize("agent", AGENTS)
def test_file_guards_see_tools_the_shell_subfolders_and_links(repo, agent):
    def on_file(tool, path, folder=repo.path):
        return verdict(answered(repo, agent, {**before(agent, folder, ""), **a_file_call(agent, tool, path)}))

    folder = repo.write("web/app.js", "").parent
    (repo.path / "shortcut").symlink_to("gen")
    (repo.path / ".env").symlink_to(repo.path.parent / "vault")
    assert on_file("edit", repo.path / "gen/api.py") == on_file("edit", "../gen/api.py", folder) == "deny"
    assert on_file("edit", "shortcut/api.py") == asked(repo, agent, "cat ./.env") == "deny"
    assert on_file("edit", "gen/api.py", folder) == on_file("edit", ".env") == ""
    if "read" in AGENTS[agent].file_tools:
        assert (on_file("read", repo.path / ".env"), on_file("read", "gen/api.py")) == ("deny", "")


def test_file_guards_see_wildcards_a_searchs_glob_and_formatters(repo):
    search = {**before("claude", repo.path, ""), "tool_name": "Grep", "tool_input": {"pattern": "K", "glob": ".env"}}
    assert verdict(answered(repo, "claude", search)) == "deny"
    stopped = ["cat .en*", "cat *", "uv run ruff format gen/api.py", "npx prettier --write gen"]
    spared = ["cat *env", "ruff format --check gen/api.py", "ruff check gen", "black src"]
    assert [line for line in stopped + spared if asked(repo, "claude", line)] == stopped


def test_every_file_of_a_patch_is_guarded(repo):
    patch = "*** Begin Patch\n*** Add File: a.txt\n+x\n*** Update File: gen/api.py\n+x\n*** End Patch"
    call = {**before("codex", repo.path, patch), "tool_name": "apply_patch"}
    assert verdict(answered(repo, "codex", call)) == "deny"


def test_what_ran_since_the_last_edit_counts(repo):
    def commit_after(*results):
        for result in results:
            answered(repo, "claude", result)
        return asked(repo, "claude", "git commit -m x")

    repo.add_rule(TESTS_FIRST)
    passed = after("claude", repo.path, "make test 2>&1 | tail", "3 passed")
    edit = {**after("claude", repo.path, ""), **a_file_call("claude", "edit", repo.path / "a.py")}
    assert commit_after() == commit_after(after("claude", repo.path, "make test", "1 failed", 2)) == "deny"
    assert (commit_after(passed), commit_after(edit), commit_after(passed)) == ("", "deny", "")
    assert commit_after(after("claude", repo.path, "sed -i s/a/b/ a.py")) == "deny"
    assert commit_after(after("claude", repo.path, "sed -i s/a/b/ a.py && make test")) == ""


def test_an_agent_may_remove_what_it_made_in_this_run_and_not_what_was_there(repo):
    os.utime(repo.write("notes/mine.txt", "The user's."), (1, 1))
    answered(repo, "claude", {"hook_event_name": "SessionStart", "session_id": "one", "cwd": str(repo.path)})
    made = repo.write("probe/out.txt", "The agent's.")
    os.utime(made, (made.stat().st_mtime + 1,) * 2)  # a file system's clock may lag by a tick
    assert (asked(repo, "claude", "rm -rf probe"), asked(repo, "claude", "rm -rf notes")) == ("", "ask")


def test_the_config_makes_exceptions_and_permits_a_packs_guards(repo):
    repo.write(".cauterule/packs/team/pack.yaml", "{name: team, version: 1.0.0, description: Ours.}")
    repo.git("mv", ".cauterule/rules", ".cauterule/packs/team/rules")
    repo.write("README.md", "Unsaved.")
    lines = ("git reset --hard", "yarn add x", "pip install six")
    assert [asked(repo, "claude", line) for line in lines] == ["ask", "", ""]
    assert [asked(repo, "codex", line) for line in lines[1:]] == ["", ""]
    exception = "exceptions: [{rule: team/no-yarn, command: yarn add x, reason: It needs yarn.}]"
    repo.write(".cauterule/config.yaml", f"format: 2\n{QUIET}deny: [team]\nrewrite: [team]\n{exception}")
    assert [asked(repo, "codex", line) for line in (*lines, "yarn add y")] == ["deny", "", "allow", "deny"]


def test_a_line_that_cannot_be_read_or_not_in_time_is_asked_about(repo, monkeypatch):
    assert asked(repo, "claude", "echo " + "$(" * 5000 + "yarn add x" + ")" * 5000) in ("ask", "deny")
    monkeypatch.setattr(responding, "GUARD_SECONDS", 0.0001)
    assert asked(repo, "claude", "true; " * 300 + "git reset --hard") == "ask"
    assert asked(repo, "codex", "true; " * 400 + "git reset --hard") == "deny"


def test_a_guard_is_no_advice_on_an_unrelated_error(repo):
    assert not answered(repo, "claude", after("claude", repo.path, "git reset --hard x", "fatal: bad revision", 128))


def at_a_terminal(repo, typed, *arguments):
    ours, theirs = pty.openpty()
    with open(ours, "wb", buffering=0) as keyboard, open(theirs) as terminal:
        keyboard.write(typed)
        return subprocess.run([CAUTER, *arguments], cwd=repo.path, stdin=terminal, stderr=terminal).returncode


def test_a_person_at_a_terminal_allows_one_call(repo):
    assert "nothing to allow" in repo.cauter("hooks", "allow", status=2).stderr
    assert "cauter hooks allow" in hook(repo, "claude", before("claude", repo.path, "yarn add x"))["systemMessage"]
    assert steps(repo)
    assert "terminal" in repo.cauter("hooks", "allow", stdin="y\n", status=2).stderr
    assert at_a_terminal(repo, b"y\n", "hooks", "allow") == 0
    assert [asked(repo, "claude", f"yarn add {name}") for name in "yxx"] == ["deny", "", "deny"]


def test_cauter_run_asks_at_a_terminal_stops_elsewhere_and_corrects(repo):
    repo.add_rule("""{format: 2, id: new, when: {trigger: old is made, command: touch old},
        do: {directive: It was renamed., instead: touch new, guard: fix, policy: true}}""")
    reset = ("run", "git", "reset", "--hard")
    for typed, status, text in ((b"n\n", 126, "Unsaved."), (b"y\n", 0, "A project.\n")):
        readme = repo.write("README.md", "Unsaved.")
        assert (at_a_terminal(repo, typed, *reset), readme.read_text()) == (status, text)
    repo.write("README.md", "Unsaved.")
    assert "Stash it first." in repo.cauter(*reset, status=126).stderr and readme.read_text() == "Unsaved."
    assert "corrected the command" in repo.cauter("run", "touch", "old").stderr
    assert ((repo.path / "new").exists(), (repo.path / "old").exists()) == (True, False)
    assert [[kind for kind, _ in sorted(step.acts)] for step in steps(repo) if step.acts] == [
        ["ask"],
        ["ask"],
        ["ask"],
        ["fix", "replaced"],
    ]
