"""One question, asked in every way there is, gets one answer."""

import asyncio
import json

import pytest
from mcp import Client

from cauterule_packs import DeniedError, Session
from cauterule_packs.agents.mcp import build_server
from cauterule_packs.project import open_project
from cauterule_packs.rules.grants import give_consent
from tests.hooking import QUIET, a_file_call, after, answered, before, steps

RUNS = 3
# A rule's `when` and the failure that it is asked about: the folder, line, output, exit code, and whether it matches.
FAILURES = {
    "plain": ({"command": "make"}, "", "make a", "error: no toolchain", 2, True),
    "other-error": ({"command": "make"}, "", "make b", "error: quite another matter", 2, False),
    "in-its-folder": ({"paths": ["web"]}, "web", "make c", "error: the bundler is absent", 2, True),
    "in-another-folder": ({"paths": ["web"]}, "api", "make d", "error: the server is absent", 2, False),
    "after-cd": ({"paths": ["web"]}, "", "cd web && make e", "error: styles are stale", 2, True),
    "behind-a-runner": ({"command": "mypy"}, "", "uv run mypy", "error: stubs are missing", 2, True),
    "behind-a-pipe": ({"command": "make"}, "", "make f 2>&1 | tail", "fatal: the cache is locked", 0, True),
    "other-exit": ({"exit": 3}, "", "make g", "error: the quota is spent", 2, False),
    "unless": ({"unless": {"command": "make h"}}, "", "make h", "error: a licence is needed", 2, False),
}
GUARDS = {
    "no-yarn": ({"command": "yarn add"}, {"guard": "deny"}),
    "think": ({"command": "make deploy"}, {"guard": "ask"}),
    "use-uv": ({"command": "pip"}, {"guard": "fix", "instead": "uv pip {args}"}),
    "generated": ({"tool": "edit", "file": "gen/"}, {"guard": "deny"}),
    "reset": ({"risk": "discards-work"}, {"guard": "ask"}),
}
# A call's folder, tool and subject, and the guard that acts on it.
CALLS = [
    ("", "shell", "cd web && yarn add x", "no-yarn"),
    ("", "shell", "echo yarn add x", None),
    ("web", "shell", "make deploy", "think"),
    ("", "shell", "python -m pip list", "use-uv"),
    ("web", "edit", "../gen/api.py", "generated"),
    ("web", "edit", "gen/api.py", None),
    ("", "edit", "shortcut/api.py", "generated"),
    ("web", "shell", "echo x >> ../gen/api.py", "generated"),
    ("", "shell", "git reset --hard", "reset"),
]


def add_rule(repo, name, when, do):
    rule = {"format": 2, "id": name, "when": {"trigger": f"the case {name}", **when}, "do": {"directive": "Do.", **do}}
    repo.add_rule(json.dumps(rule))


@pytest.fixture
def repo(repo):
    repo.write(".cauterule/config.yaml", QUIET)
    for folder in ("web", "api", "gen"):
        repo.write(f"{folder}/file", "")
    give_consent(open_project(repo.path))
    return repo


def by_mcp(repo, questions):
    async def ask():
        async with Client(build_server(open_project(repo.path))) as client:
            return [(await client.call_tool("match_rules", each)).structured_content for each in questions]

    return [[rule["id"] for rule in each["rules"]] for each in asyncio.run(ask())]


def test_which_rule_matches_a_failure(repo):
    answers = {way: set() for way in ("match", "python")}
    for name, (when, _, _, output, _, _) in FAILURES.items():
        add_rule(repo, name, {"output": "error: no such thing" if name == "other-error" else output, **when}, {})
    questions = []
    for _, folder, line, output, exit, _ in FAILURES.values():
        rows = repo.json("match", "--command", line, "--exit", exit, stdin=output, cwd=folder)["rules"]
        answers["match"] |= {row["id"] for row in rows}
        answers["python"] |= {each.id for each in Session(repo.path).match(line, output, exit, cwd=folder).matches}
        questions.append({"command": line, "output": output, "exit_code": exit, "cwd": folder or "."})
        for run in range(RUNS):
            answered(repo, "claude", after("claude", repo.path / folder, line, output, exit, f"run-{run}"))
    answers["mcp"] = {name for names in by_mcp(repo, questions) for name in names}
    answers["hook"] = {name for step in steps(repo) for name in step.shown}
    replayed = repo.json("replay", *FAILURES, status=None)["results"]
    answers["replay"] = {each["id"] for each in replayed if (each["evidence"]["history"] or {}).get("seen") == RUNS}
    answers["learn"] = {each["rule"] for each in repo.json("learn")["repeated"]} - {None}
    answers["report"] = {each["id"] for each in repo.json("report")["rules"] if each["met"] == RUNS}

    expected = {name for name, case in FAILURES.items() if case[-1]}
    assert answers == dict.fromkeys(answers, expected)


def test_which_guard_acts_on_a_call(repo):
    for name, (when, do) in GUARDS.items():
        add_rule(repo, name, when, {**do, "policy": True})
    (repo.path / "shortcut").symlink_to("gen")
    repo.write("README.md", "Unsaved.")
    answers = {"match": [], "python": [], "hook": []}
    for folder, tool, subject, _ in CALLS:
        rows = repo.json("match", "--tool", tool, "--command", subject, cwd=folder)["rules"]
        answers["match"].append([row["id"] for row in rows])
        answers["python"].append([each.id for each in Session(repo.path).check(subject, tool=tool, cwd=folder).matches])
        call = before("claude", repo.path / folder, subject)
        said = answered(repo, "claude", call | (a_file_call("claude", tool, subject) if tool == "edit" else {}))
        answers["hook"].append([name for name in GUARDS if f"Rule {name}:" in json.dumps(said)])
    answers["mcp"] = by_mcp(repo, [{"command": s, "tool": tool, "cwd": folder or "."} for folder, tool, s, _ in CALLS])

    expected = [[name] if name else [] for *_, name in CALLS]
    assert answers == dict.fromkeys(answers, expected)
    counts = {name: expected.count([name]) for name in GUARDS}
    assert {each["id"]: each["stopped"] + each["rewritten"] for each in repo.json("report")["guards"]} == counts
    assert {each["id"]: each["calls"] for each in repo.json("backtest")["guards"]} == counts


def test_a_watched_function_is_guarded_whatever_its_name(repo):
    add_rule(repo, "no-yarn", *GUARDS["no-yarn"])

    @Session(repo.path).watch
    def dispatch(command):
        pytest.fail(f"{command} ran")

    with pytest.raises(DeniedError):
        dispatch("yarn add x")
