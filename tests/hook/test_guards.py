"""What each kind of guard does on each agent. Events are answered in this process, and recorded without a fork."""

import json
import pty
import shutil
import subprocess

import pytest

from cauterule_packs.clients import AGENTS
from cauterule_packs.hook import respond as responding
from cauterule_packs.hook.allowance import allow, last_stopped
from cauterule_packs.hook.client import MAX_PAYLOAD
from cauterule_packs.project import open_project
from cauterule_packs.rules.grants import give_consent
from tests.hooking import POLICIES, QUIET, a_file_call, after, answered, before, hook, steps, with_rules
from tests.support import CAUTER

DEPLOY = "{id: deploy, when: {trigger: a deploy, command: make deploy}, do: {directive: Ask first., guard: ask}}"
NOT_ASKING = [name for name, agent in AGENTS.items() if not agent.asks]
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


@pytest.mark.parametrize("agent", NOT_ASKING)
def test_where_nobody_can_be_asked_only_a_person_lets_the_call_through(repo, agent):
    repo.add_rule(DEPLOY)
    assert [asked(repo, agent, "make deploy") for _ in range(3)] == ["deny"] * 3
    project = open_project(repo.path)
    allow(project, last_stopped(project))
    assert asked(repo, agent, "make deploy") == ""


@pytest.mark.parametrize("agent", NOT_ASKING)
def test_a_loss_that_can_be_undone_passes_the_second_time(repo, agent):
    assert asked(repo, agent, "git reset --hard") == ""
    repo.write("README.md", "Unsaved.")
    assert [asked(repo, agent, "git reset --hard") for _ in range(2)] == ["deny", ""]
    assert [asked(repo, agent, "rm -rf .git") for _ in range(2)] == ["deny", "deny"]
    repo.write(".cauterule/config.yaml", f"format: 2\n{QUIET}checkpoints: {{enabled: false}}\n")
    assert [asked(repo, agent, "git reset --hard") for _ in range(2)] == ["deny", "deny"]


def test_cursor_asking_by_three_settings_files_is_stopped_once_in_all(repo):
    repo.write("README.md", "Unsaved.")
    for expected in ("deny", ""):
        call = before("cursor", repo.path, "git reset --hard")
        assert {verdict(answered(repo, route, call)) for route in ("cursor", "claude", "claude")} == {expected}


def test_a_question_still_stops_the_call_where_nothing_can_be_written(repo):
    repo.add_rule(DEPLOY)
    shutil.rmtree(state := open_project(repo.path).shared_state)
    state.write_text("a file in the folder's place")
    assert [asked(repo, "codex", "make deploy") for _ in range(2)] == ["deny"] * 2


def test_a_payload_too_large_to_read_is_asked_about(repo):
    call = {**before("claude", repo.path, ""), **a_file_call("claude", "edit", repo.path / "gen/api.py")}
    call["tool_input"]["content"] = "x" * (MAX_PAYLOAD + 1)
    answer = hook(repo, "claude", call)
    assert verdict(answer) == "ask" and "too large" in json.dumps(answer)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cd web && pip install six", ""),
        ("tools/.venv/bin/pip install six", "ask"),
        ("pip3.11 install six", "ask"),
        ("python -m pip install six", "ask"),
        (". other/bin/activate && pip install six", "ask"),
        ("cd / && pip install six", "ask"),
    ],
)
def test_a_rewrite_keeps_the_target(repo, line, expected):
    answer = answered(repo, "claude", before("claude", repo.path, line))
    assert (verdict(answer), "uv pip install" in json.dumps(answer)) == (expected, not expected)


def test_a_program_of_an_activated_environment_is_not_rewritten(repo, monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", str(repo.path / "env"))
    assert asked(repo, "claude", "pip install six") == ""
    repo.write("env/bin/pip", "")
    assert asked(repo, "claude", "pip install six") == "ask"


@pytest.mark.parametrize(("ran", "is_told"), [("env pip install six", True), ("rtk uv pip install six", False)])
def test_the_model_hears_when_another_hook_undid_a_correction(repo, ran, is_told):
    call = before("claude", repo.path, "pip install six")
    answered(repo, "claude", call)
    result = answered(repo, "claude", {**after("claude", repo.path, ran), "tool_use_id": call["tool_use_id"]})
    assert ("did not run" in json.dumps(result)) == is_told


def test_a_fault_of_ours_is_told_of_and_takes_no_guard_away(repo, monkeypatch):
    monkeypatch.setattr("cauterule_packs.hook.consult.judge_call", None)
    answers = [answered(repo, "claude", before("claude", repo.path, line)) for line in ("ls", "cat .env")]
    assert [verdict(each) for each in answers] == ["", "deny"] and "a fault" in answers[0]["systemMessage"]


def test_consent_covers_only_the_rewrites_that_were_there(repo):
    repo.add_rule(POLICIES[2].replace("This project uses uv.", "We use uv."))
    assert asked(repo, "claude", "pip install six") == ""
    repo.add_rule(POLICIES[2].replace("uv pip install", "uv pip install --system"))
    assert asked(repo, "claude", "pip install six") == "ask"
    assert "uv pip install --system" in repo.cauter("init").stdout and asked(repo, "claude", "pip install six") == ""


def test_the_person_is_told_of_a_broken_rule_once_in_each_run(repo):
    repo.write(".cauterule/rules/no-yarn.yaml", "<<<<<<< HEAD\n")
    answers = [answered(repo, "claude", before("claude", repo.path, "yarn add x", run)) for run in "aab"]
    assert [verdict(each) for each in answers] == ["deny"] * 3
    assert ["no-yarn.yaml" in each["systemMessage"] for each in answers] == [True, False, True]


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


@pytest.mark.parametrize("agent", [name for name in AGENTS if AGENTS[name].rewrites])
def test_a_fix_replaces_the_line_keeps_the_other_arguments_and_is_explained(repo, agent):
    call = before(agent, repo.path, "cd . && pip install six")
    call.get("tool_input", call.get("toolArgs"))["timeout"] = 5
    early = answered(repo, agent, call)
    result = after(agent, repo.path, "cd . && uv pip install six")
    late = answered(repo, agent, {**result, **{key: call[key] for key in call.keys() & {"tool_use_id"}}})
    assert '"command": "cd . && uv pip install six"' in json.dumps(early)
    assert agent in ("opencode", "pi") or '"timeout": 5' in json.dumps(early)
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
    repo.write("keys.txt", "")
    stopped = ["cat .en*", "cat *", "uv run ruff format gen/api.py", "npx prettier --write gen"]
    spared = ["cat *env", "ruff format --check gen/api.py", "ruff check gen", "black src"]
    assert [line for line in stopped + spared if asked(repo, "claude", line)] == stopped


def test_a_read_guard_sees_what_a_wildcard_means_here(repo):
    rule = "{format: 3, id: pem, when: {trigger: a key, tool: read, file: '*.pem'}, do: {directive: No., guard: deny}}"
    repo.write(".cauterule/rules/pem.yaml", rule)
    for name in ("certs/site.pem", "certs/other.txt"):
        repo.write(name, "")
    stopped = ["cat certs/site.*", "cd certs && cat site.pe?"]
    spared = ["cat certs/other.*", "cat 'a[*'", "cat 'a*\\'", "cat 'a[z-a]*'", "cat ../x*"]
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
    repo.write("notes/mine.txt", "The user's.")
    call = before("claude", repo.path, "./probe.sh")
    answered(repo, "claude", call)
    repo.write("probe/out.txt", "The agent's.")
    answered(repo, "claude", {**after("claude", repo.path, "./probe.sh"), "tool_use_id": call["tool_use_id"]})
    assert (asked(repo, "claude", "rm -rf probe"), asked(repo, "claude", "rm -rf notes")) == ("", "ask")


def test_the_config_makes_exceptions_and_permits_a_packs_guards(repo):
    repo.write(".cauterule/packs/team/pack.yaml", "{name: team, version: 1.0.0, description: Ours.}")
    repo.git("mv", ".cauterule/rules", ".cauterule/packs/team/rules")
    repo.write("README.md", "Unsaved.")
    lines = ("git reset --hard", "yarn add x", "pip install six")
    assert [asked(repo, "claude", line) for line in lines] == ["ask", "deny", "ask"]
    exception = "exceptions: [{rule: team/no-yarn, command: yarn add x, reason: It needs yarn.}]"
    repo.write(".cauterule/config.yaml", f"format: 2\n{QUIET}deny: [team]\nrewrite: [team]\n{exception}")
    give_consent(open_project(repo.path))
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
    give_consent(open_project(repo.path))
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
