import contextlib
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from cauterule_packs.clients import AGENTS
from cauterule_packs.history.model import Outcome
from tests.hooking import (
    NO_YARN,
    UPSTREAM,
    UPSTREAM_ERROR,
    UPSTREAM_FIX,
    a_file_call,
    after,
    answered,
    before,
    eventually,
    hook,
    steps,
    with_rules,
)
from tests.support import Repo


@pytest.fixture
def repo(repo):
    return with_rules(repo)


def failed_push(folder, agent="claude", session="one", error=UPSTREAM_ERROR):
    return after(agent, folder, "git push", error, 128, session)


def log_of(repo):
    return (repo.path / ".git/cauterule/hook.log").read_text()


@pytest.mark.parametrize("agent", AGENTS)
def test_a_failure_gets_its_rule_in_the_agents_protocol_and_is_recorded(repo, agent):
    payload = failed_push(repo.path, agent)
    answer = hook(repo, agent, payload)
    if agent in ("opencode", "pi"):
        assert (answer.pop("stop"), answer.pop("command")) == (False, "")
    elif agent in ("copilot", "cursor"):
        assert list(answer) == [{"copilot": "additionalContext", "cursor": "additional_context"}[agent]]
    else:
        assert list(answer) == ["hookSpecificOutput"]
        answer = answer["hookSpecificOutput"]
        assert answer.pop("hookEventName") == payload["hook_event_name"]
        assert list(answer) == ["additionalContext"]
    [text] = answer.values()
    assert "fail" in text.splitlines()[0] and text.endswith(UPSTREAM_FIX)
    [step] = steps(repo)
    assert (step.command, step.output, step.failed, step.shown) == ("git push", UPSTREAM_ERROR, True, ("upstream",))


@pytest.mark.parametrize("agent", AGENTS)
def test_a_guard_denies_and_gives_the_corrected_line_every_time(repo, agent):
    payload = before(agent, repo.path, "cd web && yarn add left-pad")
    answer = hook(repo, agent, payload)
    assert hook(repo, agent, payload) == answer
    fields = answer.get("hookSpecificOutput", answer)
    decision, reason = {
        "gemini": ("decision", "reason"),
        "cursor": ("permission", "user_message"),
        "opencode": ("stop", "text"),
        "pi": ("stop", "text"),
    }.get(agent, ("permissionDecision", "permissionDecisionReason"))
    assert ("hookSpecificOutput" in answer) == (agent in ("claude", "codex", "qwen", "vscode"))
    assert fields[decision] in ("deny", True)
    assert fields[reason].endswith("Run instead: cd web && npm install left-pad")
    assert {(step.outcome, step.shown) for step in steps(repo)} == {(Outcome.NOT_RUN, ("no-yarn",))}


@pytest.mark.parametrize("agent", AGENTS)
def test_a_warning_reaches_the_model_once_and_never_approves(repo, agent):
    early = json.dumps(hook(repo, agent, before(agent, repo.path, "make clean")))
    late = json.dumps(hook(repo, agent, after(agent, repo.path, "make clean")))
    told, silent = (late, early) if agent in ("gemini", "cursor", "qwen") else (early, late)
    assert "A full build takes an hour." in told and silent == "{}"
    assert "permission" not in told and "decision" not in told
    assert [step.shown for step in steps(repo)] == [("careful",)]


def test_a_rule_is_not_given_again_and_again_in_one_run(repo):
    def told(session, branch):
        return bool(
            hook(repo, "claude", failed_push(repo.path, "claude", session, UPSTREAM_ERROR.replace("topic", branch)))
        )

    assert [told("one", branch) for branch in ("a", "a", "b", "c")] == [True, False, True, False]
    assert told("two", "a")
    assert hook(repo, "claude", {**failed_push(repo.path), "agent_id": "a-sub-agent"})


@pytest.mark.parametrize("mark", ["fallback: true}", "}\ntags: [restates-error]", "}\ntags: [obvious-fix]"])
def test_a_rule_that_says_no_more_than_the_error_waits_for_its_second_time(repo, mark):
    repo.add_rule(
        f"format: 2\nid: hm\ndo: {{directive: Look.}}\nwhen: {{trigger: a file is missing, output: No such file, {mark}"
    )
    errors = [
        "cat: a: No such file or directory",
        "error: No such file in the index",
        "cat: a: No such file or directory",
    ]
    answers = [answered(repo, "claude", after("claude", repo.path, "cat a", error, 1)) for error in errors]
    assert [bool(each) for each in answers] == [False, False, True]


@pytest.mark.parametrize(
    ("calls", "told_at"),
    [("a ok ok ok ok a", [5]), ("a b", []), ("a ok ok ok ok ok a", []), ("a edit a", []), ("a edit a a", [3])],
)
def test_advice_that_waits_is_for_the_very_same_error_soon_after_with_nothing_changed(repo, calls, told_at):
    repo.add_rule(
        "format: 2\nid: hm\ntags: [restates-error]\ndo: {directive: Look.}\n"
        "when: {trigger: a target is missing, output: 'no target {name} here'}"
    )

    def call(number, name):
        output, exit = ("", 0) if name in ("ok", "edit") else (f"error: no target '{name}' here", 1)
        line = "echo x > targets" if name == "edit" else f"build {name}"
        payload = after("claude", repo.path, line, output, exit) | {"tool_use_id": f"call-{number}"}
        return answered(repo, "claude", payload)

    assert [number for number, name in enumerate(calls.split()) if call(number, name)] == told_at


@pytest.mark.parametrize(
    ("between", "is_told"), [("cd api && git log", False), ("cd api; git log 2>&1 | tail", False), ("git status", True)]
)
def test_an_agent_that_has_made_the_command_work_is_not_stuck_when_it_slips_again(repo, between, is_told):
    repo.add_rule(
        "{format: 2, id: hm, tags: [restates-error], do: {directive: Look.}, "
        "when: {trigger: git runs in the wrong folder, command: git, output: not a git repository}}"
    )
    failure = ("git log", "fatal: not a git repository", 128)
    calls = [after("claude", repo.path, *each) for each in (failure, (between, "", 0), failure)]
    answers = [answered(repo, "claude", each | {"tool_use_id": f"call-{n}"}) for n, each in enumerate(calls)]
    assert [bool(each) for each in answers] == [False, False, is_told]


def test_a_sub_agent_is_not_stuck_on_anothers_error_and_an_obvious_command_waits_too(repo):
    repo.add_rule(
        "{format: 2, id: hm, tags: [obvious-fix], do: {directive: Format., run: make fmt}, "
        "when: {trigger: code is not formatted, output: run make fmt}}"
    )
    calls = [after("claude", repo.path, "make lint", "error: run make fmt", 1) | {"agent_id": each} for each in "aba"]
    assert [bool(answered(repo, "claude", each)) for each in calls] == [False, False, True]


def test_a_file_tools_error_comes_again_only_in_the_same_file(repo):
    repo.add_rule(
        "{format: 2, id: hm, do: {directive: Look.}, when: {trigger: an edit misses, tool: edit, output: No match, "
        "fallback: true}}"
    )
    failure = after("claude", repo.path, "", "No match", 1)
    calls = [
        {**failure, **a_file_call("claude", "edit", name), "tool_use_id": name * n} for n, name in enumerate("aba", 1)
    ]
    assert [bool(answered(repo, "claude", each)) for each in calls] == [False, False, True]


def test_an_answer_has_three_rules_at_most_and_fits_every_agents_limit(repo):
    for number in range(5):
        long = UPSTREAM.replace("Name the upstream", "Name it. " * 900).replace("origin", "o" * 1200)
        repo.add_rule(long.replace("id: upstream", f"id: long-{number}") + f"  because: {'So. ' * 900}\n")
    text = hook(repo, "copilot", failed_push(repo.path, "copilot"))["additionalContext"]
    assert text.count("\nRule ") == 3 and len(text) < 8000


def test_a_success_fires_nothing_and_a_failure_behind_a_pipe_does(repo):
    assert not hook(repo, "claude", after("claude", repo.path, "git push", UPSTREAM_ERROR))
    answer = hook(repo, "claude", after("claude", repo.path, "git push 2>&1 | tail", UPSTREAM_ERROR))
    assert f"{UPSTREAM_FIX} 2>&1 | tail" in json.dumps(answer)
    assert [step.outcome for step in steps(repo)] == [Outcome.SUCCEEDED, Outcome.HIDDEN_FAILURE]


def test_an_edited_rule_is_given_on_the_next_call(repo):
    hook(repo, "claude", failed_push(repo.path))
    repo.add_rule(UPSTREAM.replace("Name the upstream", "Give the upstream"))
    assert "Give the upstream" in json.dumps(hook(repo, "claude", failed_push(repo.path)))


def test_a_subfolder_of_a_worktree_gets_that_worktrees_rules_and_the_shared_history(repo, tmp_path):
    repo.commit()
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.add_rule(UPSTREAM.replace("origin", "fork"))
    folder = linked.write("web/app.js", "").parent
    assert "--set-upstream fork topic" in json.dumps(hook(repo, "claude", failed_push(folder)))
    assert [step.cwd for step in steps(repo)] == ["web"]


def test_another_repository_that_the_agent_enters_has_no_say(repo):
    other = Repo.create(repo.path / "vendor" / "other")
    other.add_rule(UPSTREAM.replace("origin", "elsewhere"))
    env = {"CLAUDE_PROJECT_DIR": str(repo.path)}
    assert UPSTREAM_FIX in json.dumps(hook(other, "claude", failed_push(other.path), env=env))
    assert not (other.path / ".git/cauterule").exists()


def test_another_repository_that_someone_set_up_has_its_own_guards(repo, tmp_path):
    other = Repo.create(tmp_path / "other")
    other.add_rule(NO_YARN.replace("yarn add", "bun add"))
    other.cauter("init")
    assert hook(other, "claude", before("claude", other.path, "bun add x"), env={"CLAUDE_PROJECT_DIR": str(repo.path)})


def test_a_repository_that_does_not_use_cauter_is_left_alone(tmp_path):
    plain = Repo.create(tmp_path / "plain")
    assert not hook(plain, "claude", failed_push(plain.path))
    assert not (plain.path / ".git/cauterule").exists()


def test_copilot_calling_by_both_settings_files_makes_one_step_and_one_piece_of_advice(repo):
    own = failed_push(repo.path, "copilot")
    borrowed = {
        "hook_event_name": "PostToolUse",
        "session_id": "one",
        "timestamp": "2026-01-01T00:00:00Z",
        "cwd": own["cwd"],
        "tool_name": "Bash",
        "tool_input": own["toolArgs"],
        "tool_result": {"text_result_for_llm": own["toolResult"]["textResultForLlm"]},
    }
    assert UPSTREAM_FIX in hook(repo, "claude", borrowed)["additionalContext"]
    assert not hook(repo, "copilot", own, "post")
    assert [step.shown for step in steps(repo)] == [("upstream",)]


def test_an_edit_is_recorded_and_a_rule_for_the_edit_tool_answers_its_failure(repo):
    repo.add_rule("""\
        id: stale-edit
        when: {trigger: an edit finds no match, tool: edit, output: No match found}
        do: {directive: Read the file again.}
    """)
    arguments = {"path": str(repo.path / "web/a.js")}
    payload = {"sessionId": "one", "cwd": str(repo.path), "toolName": "edit", "toolArgs": arguments}
    assert not hook(repo, "copilot", {**payload, "toolResult": {"textResultForLlm": "Done"}}, "post")
    assert "Read the file again." in json.dumps(hook(repo, "copilot", {**payload, "error": "No match found"}, "post"))
    assert [(*step[:2], step.failed) for step in steps(repo)] == [
        ("edit", "web/a.js", False),
        ("edit", "web/a.js", True),
    ]


def test_twenty_hooks_at_once_lose_no_step(repo):
    payloads = [after("claude", repo.path, f"git push origin b{number}", UPSTREAM_ERROR, 128) for number in range(20)]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda payload: hook(repo, "claude", payload), payloads))
    assert sorted(step.command for step in steps(repo)) == sorted(each["tool_input"]["command"] for each in payloads)
    assert any(answers)


def test_no_secret_is_stored_anywhere(repo):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    hook(repo, "claude", after("claude", repo.path, f"TOKEN={token} git push", f"{UPSTREAM_ERROR} {token}", 128))
    state = repo.path / ".git/cauterule"
    eventually(lambda: any((state / "spool").glob("*.json")) or (state / "history.sqlite").exists(), "the step")
    for path in state.rglob("*"):
        with contextlib.suppress(OSError):
            assert token.encode() not in path.read_bytes(), path
    assert steps(repo)[0].command == "TOKEN=[REDACTED] git push"


@pytest.mark.parametrize("junk", ["", "not json", "[1]", "\0\xff", "[" * 100_000])
def test_junk_on_stdin_is_logged_and_leaves_the_agent_working(repo, junk):
    done = repo.cauter("hook", "gemini", stdin=junk)
    assert (done.stdout, done.stderr) == ("", "")
    assert "hook gemini: " in log_of(repo)


@pytest.mark.parametrize("arguments", [(), ("emacs",), ("claude", "--new-flag", "x", "y"), ("--flag",)])
def test_bad_arguments_do_not_exit_2_which_would_deny_the_command(repo, arguments):
    assert repo.cauter("hook", *arguments, stdin="{}").stdout == ""


def test_a_locked_database_delays_neither_the_answer_nor_loses_the_step(repo):
    steps(repo)
    with contextlib.closing(sqlite3.connect(repo.path / ".git/cauterule/history.sqlite")) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert UPSTREAM_FIX in json.dumps(hook(repo, "claude", failed_push(repo.path)))
    assert len(steps(repo)) == 1


def test_with_a_damaged_database_the_step_waits_and_the_user_is_told_once(repo):
    database = repo.write(".git/cauterule/history.sqlite", b"not a database" * 100)
    assert UPSTREAM_FIX in json.dumps(hook(repo, "claude", failed_push(repo.path)))
    eventually(lambda: any((repo.path / ".git/cauterule/notices").glob("[!.]*")), "the learner's complaint")
    assert "history is damaged" in hook(repo, "claude", after("claude", repo.path, "ls"))["systemMessage"]
    assert not hook(repo, "claude", after("claude", repo.path, "ls"))
    database.unlink()
    assert len(steps(repo)) == 3


def test_a_broken_rule_or_config_is_logged_and_the_guards_stay(repo):
    repo.write(".cauterule/rules/broken.yaml", "id: [")
    assert hook(repo, "gemini", before("gemini", repo.path, "yarn add x"))["decision"] == "deny"
    repo.write(".cauterule/config.yaml", "<<<<<<< HEAD\nlearn: pr\n=======\n")
    assert hook(repo, "gemini", before("gemini", repo.path, "yarn add x"))["decision"] == "deny"
    assert "broken.yaml:" in log_of(repo) and "config.yaml:1" in log_of(repo)


def test_a_failure_leaves_a_snapshot_under_the_steps_name(repo):
    repo.write(".cauterule/config.yaml", "learn: 'off'\n")
    hook(repo, "claude", failed_push(repo.path))
    [step] = steps(repo)
    assert step.snapshot
    eventually(lambda: any((repo.path / ".git/cauterule/snapshots").glob(f"{step.snapshot}*")), "the snapshot")
