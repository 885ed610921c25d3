"""End to end: the real clients, with the hooks as `cauter hooks install` writes them."""

import json
import os
import shutil
from pathlib import Path

import pytest

from cauterule_packs import cache
from cauterule_packs.clients import AGENTS
from cauterule_packs.project import open_project
from tests.hooking import (
    POLICIES,
    QUIET,
    UPSTREAM_FIX,
    agent_runs,
    eventually,
    file_tool,
    learned_branches,
    learner_is_idle,
    steps,
    with_failing_build,
    with_rules,
)
from tests.real_clients import CLIENTS, run_client
from tests.support import CAUTER, Repo

RULES = (
    """{format: 2, id: renamed, when: {trigger: the old file is made, command: touch old},
        do: {directive: It has a new name., instead: touch new, guard: fix, policy: true}}""",
    """{format: 2, id: widened, when: {trigger: echo is misused, command: echo widen},
        do: {directive: Make the file., instead: touch widened, guard: fix, policy: true}}""",
    """{format: 2, id: think, when: {trigger: a risky file is made, command: touch risky},
        do: {directive: Think twice., guard: ask, policy: true}}""",
    """{id: absent, when: {trigger: a file to read is absent, tool: read, output: [not exist, not found, no such file]},
        do: {directive: List the folder first.}}""",
)


def a_file(client, tool, path):
    name, arguments = file_tool(client, tool, path)
    if client == "codex":
        return f"apply_patch <<'EOF'\n{arguments['command']}\nEOF" if tool == "edit" else f"cat {path}"
    return name, arguments


def with_unpushed_branch(repo, tmp_path, *clients):
    with_rules(repo).git("remote", "add", "origin", Repo.create(tmp_path / "origin", "--bare", commit=False).path)
    for rule in (*POLICIES, *RULES):
        repo.add_rule(rule)
    repo.git("switch", "-q", "-c", "topic")
    repo.cauter("hooks", "install", *(f"--agent={client}" for client in clients))


def copy_hooks_home(repo, home):
    """As docs/reference/agents.md advises for subfolders. In the root, the two copies must still make one call."""
    for name in (".gemini", ".qwen"):
        if (repo.path / name).exists():
            shutil.copytree(repo.path / name, home / name)
    if (repo.path / ".pi").exists():
        shutil.copytree(repo.path / ".pi", home / ".pi/agent")


def shell_steps(repo):
    return [
        (step.command, step.outcome, step.shown)
        for step in steps(repo)
        if step.tool == "shell" and "/" not in step.command
    ]


@pytest.mark.parametrize("client", CLIENTS)
def test_advice_guards_and_the_brief_reach_the_model_and_each_step_counts_once(repo, tmp_path, home, client):
    with_unpushed_branch(repo, tmp_path, *CLIENTS)  # Copilot also runs Claude Code's hooks
    copy_hooks_home(repo, home)
    cache.save(open_project(repo.path).brief_cache, ["upstream"])
    repo.write("keys.txt", "hidden-from-the-model")  # Gemini refuses `.env` by itself
    repo.write("gen/old.py", "")
    script = {
        "git push": UPSTREAM_FIX,
        "touch ran && yarn add x": "npm install x",
        "make clean": "A full build takes an hour.",
        "touch old": "It now reads: touch new" if AGENTS[client].rewrites else "Run instead: touch new",
        "touch risky": "Think twice.",
    }
    files = [("edit", "gen/api.py"), ("read", "keys.txt"), ("edit", "a.txt"), ("read", "absent.txt")]
    calls = [*script, *(a_file(client, tool, repo.path / name) for tool, name in files), "git push"]
    requests = run_client(client, repo.path, home, calls).requests
    assert requests[0].count("keep coming back") == 1 and "Name the upstream the first time." in requests[0]
    for number, told in enumerate([*script.values(), "Change the schema instead", "Read the sample file"]):
        assert told not in requests[number] and told in requests[number + 1], told
    assert ("List the folder first." in requests[-1]) == AGENTS[client].other_failures
    assert requests[-1].count(UPSTREAM_FIX) == 1 and "hidden-from-the-model" not in requests[-1]
    made = [name for name in ("ran", "old", "new", "risky", "gen/api.py", "a.txt") if (repo.path / name).exists()]
    assert made == [*["new"] * AGENTS[client].rewrites, "a.txt"]

    expected = [
        ("git push", "failed", ("upstream",)),
        ("touch ran && yarn add x", "not-run", ("no-yarn",)),
        ("make clean", "failed", ("careful",)),
        (*(("touch new", "succeeded") if AGENTS[client].rewrites else ("touch old", "not-run")), ("renamed",)),
        ("touch risky", "not-run", ("think",)),
        ("git push", "failed", ()),
    ]
    hooked = steps(repo)
    assert shell_steps(repo) == expected and ("brief", "upstream") in hooked[0].acts
    assert repo.json("ingest")["steps"] == 0
    [run] = agent_runs(repo)
    assert run.source != "hook" and shell_steps(repo) == expected
    assert [step[:2] for step in run.steps if step.tool != "user"] == [step[:2] for step in hooked]
    assert not any(UPSTREAM_FIX in step.output for step in run.steps)
    guards = {each["id"] for each in repo.json("report")["guards"]}
    assert guards == {"no-yarn", "careful", "renamed", "think", "generated", "secrets"}


@pytest.mark.parametrize("client", [name for name in CLIENTS if name != "pi"])  # which allows every call
def test_from_a_subfolder_no_guard_widens_what_the_user_allowed(repo, tmp_path, home, client):
    with_unpushed_branch(repo, tmp_path, client)
    copy_hooks_home(repo, home)
    folder = repo.write("web/app.js", "").parent
    script = ["echo it-ran", "echo widen", "touch risky", "touch risky"]
    run_client(client, folder, home, script, allowed="echo")
    assert [path.name for path in folder.iterdir()] == ["app.js"]
    recorded = steps(repo)
    assert (recorded[0].outcome, recorded[0].cwd, recorded[1].subjects("fix", "ask")) == (
        "succeeded",
        "web",
        ["widened"],
    )


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_a_run_records_a_known_failures_fix_and_after_the_merge_the_next_gets_the_rule(repo, home, client):
    repo.write(".cauterule/config.yaml", "")
    repo.cauter("hooks", "install", "--agent", client)
    with_failing_build(repo)

    def run(*script):
        (repo.path / "schema.gen").unlink(missing_ok=True)
        requests = run_client(client, repo.path, home, script).requests
        assert steps(repo)
        eventually(lambda: learner_is_idle(repo), "the learner")
        return requests

    assert not any("(from cauter)" in run("./build.sh")[-1] for _ in range(3))
    [key] = [each["key"] for each in repo.json("learn")["repeated"]]
    # Codex runs a login shell, which sets the PATH anew.
    record = f"{CAUTER} new generate-first --from {key} --directive 'Generate the schema first.' --run ./generate.sh"
    requests = run("./build.sh", "./build.sh", "./generate.sh", "./build.sh", record)
    assert "(from cauter)" not in requests[1]  # nothing has worked before
    assert eventually(lambda: learned_branches(repo), "the branch") == ["cauter/generate-first"]
    eventually(lambda: learner_is_idle(repo), "the learner")
    repo.git("merge", "-q", "cauter/generate-first")
    first, second = run("./build.sh")
    assert "Generate the schema first." in first and "./generate.sh && ./build.sh" in json.dumps(json.loads(second))


@pytest.mark.parametrize("client", ["gemini", "copilot"])  # the two that take a failing hook for a denial
def test_a_missing_cauter_leaves_the_agent_working(repo, home, client):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.cauter("hooks", "install", "--agent", client)
    path = os.pathsep.join(folder for folder in os.get_exec_path() if not Path(folder, "cauter").exists())
    assert not shutil.which("cauter", path=path)
    run_client(client, repo.path, home, ["touch ran"], env={"PATH": path})
    assert (repo.path / "ran").exists()
