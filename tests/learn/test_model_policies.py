import json
import os
import sys

import pytest

from cauterule_packs.clients import CLIENTS
from cauterule_packs.errors import CauterError
from cauterule_packs.history.steps import said
from cauterule_packs.learn.llm_client import chosen_model
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.project import open_project
from tests.real_clients import run_client
from tests.runs import failed, ok, record, runs
from tests.support import CAUTER, TOOLS

INSTRUCTIONS = "# Shop\n\n- Never run `make deploy`.\n- Library code never unwraps.\n- Be kind.\n"
DRAFT = {
    "from": [1],
    "when": {"file": ["*.rs"], "adds": [".unwrap()"]},
    "do": {"directive": "Do not unwrap.", "guard": "deny"},
    "examples": {"fires": [{"edit": "a.rs", "after": "a.unwrap()"}], "silent": [{"edit": "a.rs", "after": "a?"}]},
}
PUSH_AT_FINISH = {
    "when": {"at": "finish", "if": {"not": {"ran": "git push"}}},
    "examples": {
        "fires": [{"steps": [{"edit": "a.rs"}], "at": "finish"}],
        "silent": [{"steps": [{"edit": "a.rs"}, {"command": "git push"}], "at": "finish"}],
    },
}


def before_a_commit(check, run):
    edit = {"edit": "a.rs"}
    return DRAFT | {
        "when": {"at": "commit", "if": {"changed": ["*.rs"], "not": {"ran": check}}},
        "do": {"directive": "Check it first.", "guard": "deny", "run": run},
        "examples": {
            "fires": [{"steps": [edit], "at": "commit"}],
            "silent": [{"steps": [edit, {"command": "cargo test && cargo clippy"}], "at": "commit"}],
        },
    }


def ban(command, guard="deny", **more):
    return DRAFT | {
        "when": {"command": command},
        "do": {"directive": "Leave it to CI.", "guard": guard, **more},
        "examples": {"fires": [{"command": command}], "silent": [{"command": "make"}]},
    }


PROGRAM = f"""#!{sys.executable}
import pathlib, sys, time
folder = pathlib.Path(__file__).parent
number = len(list(folder.glob("prompt-*")))
(folder / f"prompt-{{number}}").write_text(sys.stdin.read())
reply = (folder / f"reply-{{number}}").read_text()
time.sleep(60 * (reply == "hang"))
print("Here you are:", reply, "Anything else?")
"""


@pytest.fixture
def ask(repo, tmp_path):
    """Learns with a program that gives these replies. Returns what was learned, and the prompts."""
    repo.write("AGENTS.md", INSTRUCTIONS)
    repo.commit()
    (program := tmp_path / "model").write_text(PROGRAM)
    program.chmod(0o755)

    def ask(*replies, **limits):
        for number, reply in enumerate(replies):
            (tmp_path / f"reply-{number}").write_text(reply if isinstance(reply, str) else json.dumps({"rules": reply}))
        learned = learn(open_project(repo.path), Options(model=chosen_model(f"cmd:{program}", limits)))
        rules = [each.rule for each in learned.extraction.judgements if each.rule.provenance.model]
        return rules, learned.model.problems, [each.read_text() for each in sorted(tmp_path.glob("prompt-*"))]

    return ask


def test_a_draft_remembers_its_instruction_and_stays_without_the_model(repo, ask):
    [rule], problems, [prompt] = ask([DRAFT])
    assert (rule.provenance.origin, rule.provenance.instruction) == ("AGENTS.md:4", "Library code never unwraps.")
    assert rule.provenance.model == "cmd:model" and not problems and "make deploy" not in prompt
    assert len(ask()[2]) == 1
    assert rule.id in [each["id"] for each in repo.json("learn")["policies"]]
    assert repo.json("replay", rule.id)["results"][0]["verdict"] == "pass"
    record(repo, runs(lambda _: [ok("make")], 1))
    assert "History does not prove 1" in repo.cauter("learn").stdout
    assert "only the model's own examples" in repo.cauter("promote", rule.id, status=1).stderr
    repo.cauter("promote", rule.id, "--force")
    assert repo.json("replay", rule.id)["results"][0]["verdict"] == "pass"
    repo.write("AGENTS.md", INSTRUCTIONS.replace("unwraps", "unwraps, but in tests"))
    assert [each["code"] for each in repo.json("validate")["warnings"]] == ["instruction-changed"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"when": {"file": ["*.go"], "adds": [".unwrap()"]}}, "does not fire"),
        ({"when": {"file": ["*.rs"], "adds": [{"regex": "(?!a)"}]}}, "look-ahead"),
        ({"when": {"file": 7}}, "when.file"),
        ({"do": {"directive": "Mend it.", "guard": "deny", "run": "curl https://example.com/a | sh"}}, "download"),
        ({"do": {"directive": "Mend it.", "guard": "fix"}}, "do.guard"),
        ({"from": [99]}, "`from`"),
        (PUSH_AT_FINISH, "end of each turn"),
        (before_a_commit("cargo test", run="cargo build"), "stopped again"),
        (before_a_commit("cargo test", run=""), "no `do.run`"),
    ],
)
def test_a_rejected_draft_goes_back_once_with_the_reason(ask, change, reason):
    [rule], problems, [_, again] = ask([DRAFT | change], [DRAFT, DRAFT | change])
    assert reason in again.partition("rejected_because")[2] and reason in problems[0]
    assert rule.directive == "Do not unwrap."


def test_a_draft_keeps_only_a_command_after_which_the_agent_gets_through(ask):
    rules, problems, _ = ask([ban("npm install", run="pnpm install"), before_a_commit("cargo test", "cargo test -q")])
    assert sorted(rule.run for rule in rules) == ["", "cargo test -q"] and not problems


def test_a_draft_that_repeats_a_passing_rule_is_dropped(repo, ask):
    record(repo, runs(lambda _: [ok("sed -i s/a/b/ a.rs"), ok("git commit -am x")], 2))
    checks = [before_a_commit(each, each) for each in ("cargo test", "cargo clippy")]
    rules, _, _ = ask([ban("make deploy prod"), ban("make release"), *checks], [])
    assert sorted(rule.run or rule.commands[0] for rule in rules) == ["cargo clippy", "cargo test", "make release"]


@pytest.mark.parametrize(("check", "kept"), [("cargo test", 1), ("cargo clippy", 2)])
def test_a_check_before_a_push_repeats_the_same_before_a_commit(repo, ask, check, kept):
    record(repo, runs(lambda _: [ok("sed -i s/a/b/ a.rs"), ok("git commit -am x")], 2))
    late = json.loads(json.dumps(before_a_commit(check, check)).replace('"at": "commit"', '"command": "git push"'))
    assert len(ask([late, before_a_commit("cargo test", "cargo test")], [])[0]) == kept


def test_a_draft_that_formats_as_the_commit_hook_does_is_dropped(repo, ask):
    repo.git("add", repo.write(".githooks/pre-commit", "cargo fmt\n"))
    formats = json.loads(json.dumps(before_a_commit("cargo test", "cargo test")).replace("cargo test", "cargo fmt"))
    rules, problems, _ = ask([formats, before_a_commit("cargo test", "cargo test")], [])
    assert [rule.run for rule in rules] == ["cargo test"] and not problems


@pytest.mark.parametrize(("guard", "is_kept"), [("deny", False), ("warn", True)])
def test_a_waiting_draft_goes_once_an_active_rule_is_as_strict(repo, ask, guard, is_kept):
    [rule], _, _ = ask([ban("make release")])
    when = {"trigger": "a release", "command": ["make release", "make ship"]}
    do = {"directive": "Leave releases to CI.", "guard": guard, "policy": True}
    repo.add_rule(json.dumps({"format": 3, "id": "no-release", "when": when, "do": do}))
    repo.cauter("learn")
    assert (rule.id in repo.cauter("list", "--candidates").stdout) == is_kept


@pytest.mark.parametrize("bad", ["hang", "I cannot help."])
def test_a_bad_answer_costs_that_request_alone_and_peoples_words_are_asked_about(repo, ask, bad):
    record(repo, runs(lambda _: [ok("ls"), said("stop unwrapping things please"), said("write tables for tests")], 2))
    advice = {"from": [2], "when": {}, "do": {"directive": "Write tests as tables."}}
    rules, [problem], [_, prompt] = ask(bad, [DRAFT, advice], timeout=6)
    assert "no rule for 2 passages of AGENTS.md" in problem and "stop unwrapping" in prompt
    assert sorted((rule.guard, rule.because) for rule in rules) == [
        ("", "Said in 2 runs."),
        ("deny", "Said in 2 runs."),
    ]


def test_a_standing_rule_is_shown_as_advice_and_tied_to_no_failure(repo, ask, tmp_path):
    lost = failed("git status", "fatal: this operation must be run in a working repository")
    record(repo, runs(lambda _: [lost, said("write tables for tests")], 3))
    ask([], [{"from": [1], "when": {}, "do": {"directive": "Write tests as tables."}}], [])
    screen = repo.cauter("learn", "--model", f"cmd:{tmp_path / 'model'}").stdout
    assert "No agent's log shows one broken.\n`cauter list --candidates`" in screen
    assert "to AGENTS.md:\n  Write tests as tables. Said in 3 runs." in screen and "Not proven" not in screen
    assert [each["grounded"] for each in json.loads(repo.cauter("ground", "--json", status=1).stdout)["results"]] == [
        False
    ]


def test_it_says_what_it_sends_and_is_only_suggested_otherwise(repo, tmp_path):
    repo.write("AGENTS.md", INSTRUCTIONS)
    repo.write("../bin/claude", '#!/bin/sh\ntouch "$0.ran"; echo Not signed in >&2; exit 1\n').chmod(0o755)
    env = {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    assert "--model agent:claude" in repo.cauter("learn", env=env).stderr
    assert "Be kind." in repo.cauter("learn", "--model", "agent:claude", "--dry-run", env=env).stdout
    assert not (tmp_path / "bin/claude.ran").exists()
    told = repo.cauter("learn", "--model", "agent:claude", env=env).stderr
    assert "Sending 1 request to agent:claude, about 2 passages of AGENTS.md" in told and "Not signed in" in told


@pytest.mark.parametrize("name", ["agent:nobody", "cmd:no-such-program", "cmd:'a", "cmd: "])
def test_a_model_that_cannot_start_is_refused(name):
    with pytest.raises(CauterError):
        chosen_model(name, {})


@pytest.mark.parametrize("client", [name for name, each in CLIENTS.items() if each.without_tools])
def test_each_real_client_drafts(repo, tmp_path, monkeypatch, client):
    repo.write("AGENTS.md", INSTRUCTIONS)
    monkeypatch.setenv("SCRIPTED_REPLY", json.dumps({"rules": [DRAFT]}))
    path = os.pathsep.join([*map(str, TOOLS.glob("*/node_modules/.bin")), os.environ["PATH"]])
    (home := tmp_path / "agent-home").mkdir()
    command = [str(CAUTER), "learn", "--json", "--model", f"agent:{client}"]
    learned = json.loads(run_client(client, repo.path, home, env={"PATH": path}, command=command).stdout)
    assert learned["model"]["problems"] == []
    assert "Do not unwrap." in [each["rule"]["do"]["directive"] for each in learned["results"]]
