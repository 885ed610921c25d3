"""Cursor's hook runner, from its SDK, with the hooks as `cauter hooks install` writes them."""

import json
import os
import shlex
import subprocess

import pytest

from cauterule_packs import cache
from cauterule_packs.project import open_project
from tests.hooking import POLICIES, UPSTREAM_FIX, steps, with_rules
from tests.support import CHECKOUT, TOOLS, Repo, missing, program

RENAMED = """{format: 2, id: renamed, when: {trigger: the old file is made, command: touch old},
    do: {directive: It has a new name., instead: touch new, guard: fix, policy: true}}"""


def told_by_cursor(repo, home, calls, **options):
    sdk = TOOLS / "agents/node_modules/@cursor/sdk"
    if not sdk.exists():
        missing("Cursor's SDK (.ci/tools)")
    (home / ".profile").write_text(f"PATH={shlex.quote(os.environ['PATH'])}\n")  # it runs hooks in a login shell
    done = subprocess.run(
        [program("unshare"), "-Urn", program("node"), CHECKOUT / "tests/cursor_runner.js"],
        cwd=repo.path,
        env={**os.environ, "SHELL": "/bin/sh"},
        input=json.dumps({"sdk": str(sdk), "calls": calls, **options}),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


@pytest.mark.parametrize(("stdin", "streams"), [(False, True), (True, False)], ids=["heredoc", "stdin"])
def test_guards_advice_and_the_brief_under_each_transport_and_shell(repo, tmp_path, home, stdin, streams):
    with_rules(repo).git("remote", "add", "origin", Repo.create(tmp_path / "origin", "--bare", commit=False).path)
    repo.git("switch", "-q", "-c", "topic")
    for rule in (*POLICIES, RENAMED):
        repo.add_rule(rule)
    repo.write("gen/old.py", "")
    repo.cauter("hooks", "install", "--agent=cursor", "--agent=claude")  # it runs Claude Code's hooks too
    cache.save(open_project(repo.path).brief_cache, ["upstream"])
    script = {
        "git push": UPSTREAM_FIX,
        "touch ran && yarn add x": "npm install x",
        "make clean": "A full build takes an hour.",
        "touch old": "It now reads: touch new",
    }
    edits = [{"path": str(repo.path / name), "fileText": "x"} for name in ("gen/api.py", "a.txt")]
    told = told_by_cursor(repo, home, [*({"command": line} for line in script), *edits], stdin=stdin, streams=streams)

    for text, words in zip(told, ["Name the upstream", *script.values(), "Change the schema instead."], strict=False):
        assert words in text, text
    assert told[1].count(UPSTREAM_FIX) == 1
    made = [name for name in ("ran", "old", "new", "gen/api.py", "a.txt") if (repo.path / name).exists()]
    assert made == ["new", "a.txt"]
    assert [(step.command, step.outcome) for step in steps(repo)] == [
        ("git push", "failed"),
        ("touch ran && yarn add x", "not-run"),
        ("make clean", "failed"),
        ("touch new", "succeeded"),
        ("gen/api.py", "not-run"),
        ("a.txt", "succeeded"),
    ]
