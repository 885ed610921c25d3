"""What the real clients write, read back. Where a hook saw a step too, it counts once."""

import contextlib
import json
import os
import sqlite3
import subprocess

from cauterule_packs.history import spool
from cauterule_packs.history.steps import Call
from cauterule_packs.history.store import History
from cauterule_packs.learn.ingest import ingest, read_agent_runs
from cauterule_packs.project import open_project
from tests.history import transcripts as t
from tests.real_clients import in_code_mode, run_client
from tests.support import TOOLS, program

QUIET = "learn: 'off'\nsnapshots: {enabled: false}\n"


def steps_of(repo):
    ingest(project := open_project(repo.path))
    with History.open(project) as history:
        [agent_run] = history.agent_runs()
    return agent_run.steps


def outline(steps):
    return [(step.tool, step.command, step.exit, step.stop) for step in steps]


def patch(body):
    return "exec", f"await tools.apply_patch({json.dumps(f'*** Begin Patch{chr(10)}{body}{chr(10)}*** End Patch')})"


def test_codex_on_its_default_model(repo, home):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.add_rule("{id: slow, when: {trigger: a clean, command: make clean}, do: {directive: No., guard: deny}}")
    repo.cauter("hooks", "install", "--agent", "codex")
    script = [
        in_code_mode("echo boom; exit 3"),
        patch("*** Add File: new.txt\n+one"),
        patch("*** Update File: README.md\n@@\n-absent\n+two"),
        in_code_mode("make clean"),
        "echo direct",
    ]
    run_client("codex", repo.path, home, script)
    expected = [
        ("shell", "echo boom; exit 3", 3, ""),
        ("edit", "new.txt", 0, ""),
        ("edit", "README.md", 1, ""),
        ("shell", "make clean", None, "guarded"),
        ("shell", "echo direct", 0, ""),
    ]
    assert outline(steps_of(repo)) == expected
    open_project(repo.path).history_file.unlink()
    assert outline(steps := steps_of(repo)) == expected
    assert steps[0].output == "boom\n" and "Failed to find expected lines" in steps[2].output


def test_opencode(repo, home):
    script = [
        "echo boom; exit 3",
        ("read", {"filePath": str(repo.path / "absent.md")}),
        ("bash", {"command": "sleep 9", "timeout": 100, "description": "wait"}),
        ("no_such_tool", {}),
        ("task", {"description": "help", "prompt": "look", "subagent_type": "general"}),
        "echo below",
    ]
    run_client("opencode", repo.path, home, script)
    assert outline(steps := steps_of(repo)) == [
        ("shell", "echo boom; exit 3", 3, ""),
        ("read", "absent.md", 1, ""),
        ("shell", "sleep 9", 124, ""),
        ("no_such_tool", "", None, "refused"),
        ("task", "general", 0, ""),
        ("shell", "echo below", 0, ""),
    ]
    assert steps[-1].thread and steps[2].output.startswith("shell tool terminated") and steps_of(repo) == steps

    with History.open(project := open_project(repo.path)) as history:
        [name] = history.revisions()
    export = [program("unshare"), "-Urn", TOOLS / "agents/node_modules/.bin/opencode", "export", name]
    with (home / "export.json").open("w") as file:
        variables = {"PATH": os.environ["PATH"], "HOME": str(home), "OPENCODE_DISABLE_MODELS_FETCH": "1"}
        subprocess.run(export, cwd=repo.path, env=variables, stdout=file, check=True, timeout=120)
    assert ingest(project, [home / "export.json"])[:2] == (0, 0)
    assert next(read_agent_runs(home / "export.json")).steps == steps[:-1]  # a sub-agent is exported apart


def save_database(path, *exports):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE session (id, parent_id, directory, time_created)")
        database.execute("CREATE TABLE message (id, session_id, time_created, data)")
        database.execute("CREATE TABLE part (id, message_id, session_id, time_updated, data)")
        for order, [export] in enumerate(exports):
            info = export["info"]
            row = (info["id"], info.get("parentID"), info["directory"], order)
            database.execute("INSERT INTO session VALUES (?, ?, ?, ?)", row)
            for n, message in enumerate(export["messages"]):
                name, part = f"{info['id']}-{n}", json.dumps(message["parts"][0])
                database.execute("INSERT INTO message VALUES (?, ?, ?, '{}')", (name, info["id"], n))
                database.execute("INSERT INTO part VALUES (?, ?, ?, 0, ?)", (name, name, info["id"], part))


def test_of_opencodes_database_only_this_repository_and_only_what_is_new(repo, home):
    project, here, path = open_project(repo.path), str(repo.path), home / ".local/share/opencode/opencode.db"
    stranger = t.opencode(session="other", cwd="/srv/other")
    save_database(path, t.opencode(t.RUN[:1], cwd=here), stranger)
    assert ingest(project)[:2] == (1, 1) and ingest(project, [path])[:2] == (0, 0)
    below = Call("shell", "ls", call_id="below-0").finished("a", 0)
    spool.add(project, "below", "opencode", below._replace(shown=("a-rule",)))
    save_database(path, t.opencode(cwd=here), stranger, t.opencode([("ls", "a", 0)], "below", here, parentID="s1"))
    assert [(step.command, step.thread, step.shown) for step in steps_of(repo)][1:] == [
        ("make all", "", ()),
        ("ls", "below", ("a-rule",)),
    ]


def test_a_named_database_may_be_a_teammates_or_no_transcript_at_all(repo, tmp_path):
    save_database(tmp_path / "theirs.db", t.opencode())
    assert repo.json("ingest", tmp_path / "theirs.db")["steps"] == 2
    assert "an agent's database" in repo.cauter("ingest", ".git/cauterule/history.sqlite", status=2).stderr
