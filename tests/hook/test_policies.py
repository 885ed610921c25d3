"""Policies in a live run: real files, real git and its hooks."""

import json
import os
import subprocess

import pytest

from cauterule_packs import Session
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.hook.allowance import allow, last_stopped
from cauterule_packs.hook.memory import Memory
from cauterule_packs.project import open_project
from tests.hooking import QUIET, after, answered, before, hook, steps

TESTED = "{at: [commit, finish], if: {changed: ['*.py'], not: {ran: make test}}}"


@pytest.fixture
def repo(repo):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.write("Makefile", "test:\n\t@echo passed\ngen:\n\t@echo made >> gen/api.py\n")
    repo.write("app.py", "old = 1  # type: ignore\n")
    repo.write("gen/api.py", "made\n")
    repo.write(".gitignore", ".env\n")
    git_hooks.install(open_project(repo.path))
    return repo


def policy(repo, when, guard="deny"):
    do = f"{{directive: Keep to it., guard: {guard}}}"
    repo.add_rule(f"{{format: 3, id: policy, when: {{trigger: a policy is broken, {when[1:]}, do: {do}}}")
    repo.git("add", "-A")
    repo.git("commit", "-qn", "-m", "Add a policy")
    return Agent(repo)


class Agent:
    """Each call says how it ended: `deny`, `ask`, `block` after it, `refused` by git, or nothing."""

    def __init__(self, repo):
        self.repo = repo
        self.send("SessionStart")
        self.send("UserPromptSubmit", prompt="Go on.")

    def send(self, event, **fields):
        return self.verdict({"hook_event_name": event, "session_id": "one", "cwd": str(self.repo.path), **fields})

    def verdict(self, payload):
        self.answer = answered(self.repo, "claude", payload)
        return self.answer.get("decision") or self.answer.get("hookSpecificOutput", {}).get("permissionDecision", "")

    def shell(self, line, person_says_yes=False):
        call = before("claude", self.repo.path, line)
        if (verdict := self.verdict(call)) and not (verdict == "ask" and person_says_yes):
            return verdict
        env = {**os.environ, "CLAUDECODE": "1"}
        done = subprocess.run(line, shell=True, cwd=self.repo.path, env=env, capture_output=True, text=True)
        result = after("claude", self.repo.path, line, done.stdout + done.stderr, done.returncode)
        verdict = self.verdict({**result, "tool_use_id": call["tool_use_id"]})
        return "refused" if "The commit was not made" in done.stderr else verdict

    def tool(self, name, effect=lambda: None, **arguments):
        call = {"tool_name": name, "tool_input": arguments, "tool_use_id": os.urandom(4).hex()}
        if verdict := self.send("PreToolUse", **call):
            return verdict
        effect()
        return self.send("PostToolUse", **call, tool_response={})

    def write(self, name, text):
        return self.tool(
            "Write", lambda: self.repo.write(name, text), file_path=str(self.repo.path / name), content=text
        )

    def finish(self):
        return self.send("Stop")


def test_the_end_of_a_turn_sends_the_agent_back_twice_and_then_tells_the_person(repo):
    agent = policy(repo, TESTED)
    assert agent.finish() == agent.write("app.py", "new\n") == ""
    assert [agent.finish() for _ in range(3)] == ["block", "block", ""]
    assert "without meeting policy" in agent.answer["systemMessage"]
    assert (agent.finish(), agent.answer) == ("", {})
    agent.send("UserPromptSubmit", prompt="What does it do?")
    assert agent.finish() == ""  # this turn changed nothing
    agent.shell("echo more >> app.py")
    assert (agent.finish(), agent.shell("make test"), agent.finish()) == ("block", "", "")


@pytest.mark.parametrize("folder", ["../second", ".claude/worktrees/second"])
def test_an_edit_in_another_worktree_is_held_to_its_rules(repo, folder):
    policy(repo, "{file: /gen/}")
    repo.git("worktree", "add", "-q", folder)

    def write(name):
        call = {"tool_name": "Write", "tool_input": {"file_path": str(repo.path / folder / name), "content": "mine"}}
        return hook(repo, "claude", {**before("claude", repo.path, ""), **call})

    assert (write("gen/api.py")["hookSpecificOutput"]["permissionDecision"], write("app.py")) == ("deny", {})


def test_a_prompt_in_mid_turn_does_not_take_earlier_changes_past_the_finish(repo):
    agent = policy(repo, TESTED)
    agent.write("app.py", "new\n")
    for _ in range(2):  # the second comes while the agent is sent back
        agent.send("UserPromptSubmit", prompt="And be brief.")
        assert agent.finish() == "block"
    assert agent.shell("make test") == agent.finish() == ""


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (["make test"], ""),
        (["make test", "echo x >> README.md", "cat app.py"], ""),
        (["make test", "sh -c 'echo x >> app.py'"], "block"),
        (["make -n test"], "block"),
        (["make test", "make test absent"], "block"),
        (["git checkout app.py"], ""),
        (['make test absent > /dev/null 2>&1; echo "ended ($?)"'], "block"),
        (["make test absent > /dev/null 2>&1; echo $?"], "block"),
        (["make test > /dev/null 2>&1; echo $?"], ""),
        (["make test absent > /dev/null 2>&1 || true"], "block"),
        (["make test || true"], ""),
        (["make test; grep absent app.py; echo $?"], ""),
    ],
)
def test_what_counts_as_tested(repo, lines, verdict):
    agent = policy(repo, TESTED)
    agent.write("app.py", "new\n")
    assert [agent.shell(line) for line in lines] == [""] * len(lines)
    assert agent.finish() == verdict


@pytest.mark.parametrize("name", ["../scratch.py", "node_modules/a/b.py", "local/b.py"])
def test_a_file_that_is_ignored_or_lies_elsewhere_is_no_change(repo, name):
    repo.write(".gitignore", "node_modules/\nlocal/\n")
    agent = policy(repo, TESTED)
    assert agent.write(name, "new\n") == agent.finish() == ""
    agent = policy(repo, "{file: '*.py', adds: KEY}")
    assert agent.write(name, "KEY\n") == agent.finish() == ""


def test_a_ban_holds_under_another_name_of_the_subcommand(repo):
    assert policy(repo, "{command: git add .}").shell("git stage ./") == "deny"


def test_a_run_in_another_package_or_outside_the_repository_does_not_count(repo):
    for package in ("api", "web", "../copy"):
        repo.write(f"{package}/Makefile", "test:\n\t@echo passed\n")
        repo.write(f"{package}/pyproject.toml", "")
    agent = policy(repo, TESTED)
    agent.write("api/app.py", "new\n")
    for line, verdict in (
        ("cd web && make test", "deny"),
        ("make -C ../copy test", "deny"),
        ("cd api && make test", ""),
    ):
        agent.shell(line)
        assert agent.shell("git add -A && git commit -qm Change") == verdict


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [("show.py", "print(open('.env').read())\n", "python3 show.py"), ("show.sh", "cat .env\n", "sh ./show.sh")],
)
def test_a_read_ban_holds_for_a_script_that_the_run_wrote(repo, name, text, line):
    repo.write(".env", "KEY=1\n")
    repo.write(name, text)
    agent = policy(repo, "{tool: read, file: .env}")
    assert agent.shell(line) == ""
    agent.write(name, text * 2)
    assert agent.shell(line) == "deny"


def test_a_persons_change_ends_a_pass_and_is_never_the_agents(repo):
    agent = policy(repo, TESTED)
    repo.write("app.py", "theirs\n")
    assert agent.write("README.md", "x") == agent.finish() == ""
    assert agent.write("lib.py", "x") == agent.shell("make test") == ""
    repo.write("app.py", "theirs again\n")
    assert agent.finish() == "block"


def test_a_commit_is_stopped_from_a_script_and_with_no_verify_but_not_a_persons(repo):
    repo.write("ship.sh", "git add -A && git commit -qn -m Ship\n")
    agent = policy(repo, TESTED)
    agent.write("app.py", "new\n")
    assert (agent.shell("git commit -am x"), agent.shell("sh ship.sh")) == ("deny", "refused")
    assert ("block", "policy") in steps(repo)[-1].acts
    assert agent.shell("make test && sh ship.sh") == "" and not repo.git("status", "--porcelain")
    repo.write("app.py", "theirs\n")
    subprocess.run(["sh", "ship.sh"], cwd=repo.path, env={**os.environ, "CLAUDECODE": "1"}, check=True)


def test_a_commit_that_git_hooks_never_saw_is_judged_right_after_the_call(repo):
    repo.write("ship.sh", 'git -c core.hooksPath= commit -qam "$1"\n')
    agent = policy(repo, "{at: commit, if: {changed: app.py, message: WIP}}")
    for name, message, verdict in (("app.py", "WIP", "block"), ("README.md", "WIP", ""), ("app.py", "Done", "")):
        agent.write(name, message)
        assert agent.shell(f"sh ship.sh {message}") == verdict


def test_a_file_that_may_not_be_edited_by_hand_may_be_put_back(repo):
    repo.write("table.csv", "a\n")
    repo.write("generate.sh", "echo b >> table.csv\n")
    agent = policy(repo, "{file: table.csv, by_hand: true}")
    assert agent.shell("sh generate.sh") == ""
    assert (agent.write("table.csv", "a\nc\n"), agent.write("table.csv", "a\n")) == ("deny", "")


def test_one_end_by_two_settings_files_sends_the_agent_back_once(repo):
    policy(repo, TESTED).write("app.py", "new\n")
    end = {"hook_event_name": "agentStop", "sessionId": "one", "cwd": str(repo.path), "timestamp": 1}
    borrowed = {"hook_event_name": "Stop", "session_id": "one", "cwd": str(repo.path), "timestamp": "2026-01-01"}
    rounds = [(answered(repo, "copilot", end), answered(repo, "claude", borrowed)) for _ in range(4)]
    assert [sum("block" in json.dumps(each) for each in pair) for pair in rounds] == [1, 1, 0, 0]


def test_no_round_is_started_that_cannot_be_counted(repo, monkeypatch):
    agent = policy(repo, TESTED)
    agent.write("app.py", "new\n")
    monkeypatch.setattr(Memory, "save", lambda _: False)
    assert agent.finish() == "" and "without meeting policy" in agent.answer["systemMessage"]


def test_a_question_at_a_commit_is_put_once_and_only_a_person_answers_it(repo):
    repo.write("ship.sh", "git commit -q --allow-empty -m WIP\n")
    agent = policy(repo, "{at: commit, if: {message: WIP}}", "ask")
    assert agent.shell("git commit --allow-empty -m WIP") == "ask"
    assert agent.shell("git commit --allow-empty -m WIP", person_says_yes=True) == ""
    assert agent.shell("sh ship.sh") == agent.shell("sh ship.sh") == "refused"
    allow(open_project(repo.path), last_stopped(open_project(repo.path)))
    assert (agent.shell("sh ship.sh"), agent.shell("git commit --allow-empty -m Done")) == ("", "")


def test_what_a_file_gains_is_stopped_before_an_edit_after_a_script_and_at_the_commit(repo):
    agent = policy(repo, "{file: '*.py', adds: 'type: ignore'}")
    assert agent.write("app.py", "first = 0\nold = 1  # type: ignore\n") == ""
    assert agent.write("lib.py", "x = 1  # type: ignore\n") == "deny"
    assert agent.shell("printf '%s\\n' 'y = 2  # type: ignore' >> app.py") == "block"
    assert "app.py:3" in json.dumps(agent.answer)
    assert (agent.shell("git commit -am x"), agent.finish()) == ("deny", "block")
    assert agent.shell("git add -A && sed -i '$d' app.py && sh -c 'git commit -qm x'") in ("deny", "refused")
    assert agent.shell("sed -i 3d app.py") == agent.shell("git commit -qam x") == agent.finish() == ""


def test_a_generator_is_spared_then_and_later_and_an_ignored_file_is_protected(repo):
    repo.write("sneak.sh", "echo x >> $1\n")
    agent = policy(repo, "{file: [gen/, .env], unless: {command: make gen}}")
    assert agent.shell("make gen") == agent.shell("git commit -qam Generate") == agent.finish() == ""
    assert agent.shell("sh sneak.sh gen/api.py") == agent.shell("sh sneak.sh .env") == "block"


def test_reading_first_and_guards_on_mcp_tools_and_fetches(repo):
    agent = policy(repo, "{file: app.py, if: {not: {read: README.md}}}")
    assert agent.write("app.py", "x") == "deny"
    assert agent.tool("Read", file_path=str(repo.path / "README.md")) == agent.write("app.py", "x") == ""
    agent = policy(repo, "{tool: 'mcp__db__*', input: {sql: DROP}}")
    assert [agent.tool("mcp__db__query", sql=sql) for sql in ("DROP TABLE a", "SELECT 1")] == ["deny", ""]
    agent = policy(repo, "{tool: fetch, input: {url: intranet}}")
    assert [agent.tool("WebFetch", url=f"https://{host}.example") for host in ("intranet", "docs")] == ["deny", ""]


def test_cauter_run_has_the_commit_gate(repo):
    repo.write("ship.sh", "git commit -qam Ship\n")
    policy(repo, TESTED)
    repo.cauter("run", "sh", "-c", "echo x >> app.py")
    assert "Keep to it." in repo.cauter("run", "sh", "ship.sh", status=1).stderr
    repo.cauter("run", "make", "test")
    repo.cauter("run", "sh", "ship.sh")


def test_the_api_has_content_rules_and_the_end_of_a_turn(repo):
    policy(repo, "{file: '*.py', adds: TODO}")
    session = Session(repo.path)
    assert [session.check("a.py", tool="edit", content=text).denied for text in ("TODO", "done")] == [True, False]

    @session.watch
    def shell(command):
        return subprocess.run(command, shell=True, cwd=repo.path, capture_output=True, text=True)

    assert "Keep to it." in shell("printf %s TODO > a.py").stderr
    assert [session.finish().denied for _ in range(3)] == [True, True, False]
