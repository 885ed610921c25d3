import contextlib
import shutil
import sqlite3

import pytest

from cauterule_packs.history.store import History
from cauterule_packs.learn.ingest import ingest
from cauterule_packs.project import open_project
from tests.history import transcripts as t
from tests.support import CHECKOUT

SECRET = "tq81vnd04hwkz7"
LINE = f"mongosh -u app -p {SECRET}"


@pytest.fixture
def project(repo):
    """As the first format left it, with a secret that it did not know in each place."""
    shutil.copytree(CHECKOUT / "tests/released/format-1/local", repo.path / ".git/cauterule")
    project = open_project(repo.path)
    steps = [
        ("shell", LINE, 1, "failed", "toolu_0", f"DB_PW={SECRET}"),
        ("read", "mcp__db__tables", 0, "succeeded", "b", "two"),
        ("shell", "sleep 9", None, "not-run", "c", "<tool_use_error>Blocked: sleep 9</tool_use_error>"),
        ("shell", "serve", None, "not-run", "d", "listening"),
    ]
    with contextlib.closing(sqlite3.connect(project.history_file)) as database, database:
        database.execute("INSERT INTO trajectories VALUES (9, 's1', '', 'claude', 'a', 1, ?, 1, NULL)", (LINE,))
        for position, step in enumerate(steps):
            row = ((9 << 32) + position, *step[:4], 1772359200.0 + position, *step[4:])
            database.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, '', ?, ?, '', '', '', 1, NULL, ?)", row)
    for name in ("digest.pickle", "hook.log"):
        (project.shared_state / name).write_text(LINE)
    for path in project.shared_state.glob("*/*.yaml"):
        path.write_text(f"{path.read_text()}# {LINE}\n")
    return project


def test_what_an_earlier_release_stored_is_cleaned_and_whole(project):
    with History.open(project) as history:
        assert len(history.revisions()) == 5
        assert [(step.command, step.stop) for step in history.get("s1").steps] == [
            ("mongosh -u app -p [REDACTED]", ""),
            ("mcp__db__tables", ""),
            ("sleep 9", "refused"),
            ("serve", "cancelled"),
        ]
    files = [path for path in project.shared_state.rglob("*") if path.is_file()]
    assert len(files) == 4 and [path.name for path in files if SECRET.encode() in path.read_bytes()] == []
    assert project.shared_state.stat().st_mode & 0o077 == 0


def test_its_transcript_read_again_adds_only_the_tools_that_it_passed_over(project, tmp_path):
    rows = [
        *t.claude([(LINE, f"DB_PW={SECRET}", 1)]),
        *t.claude_call("b", "mcp__db__tables", {}, "two", second=1),
        *t.claude_call("e", "Skill", {"skill": "ship"}, "Unknown skill", second=9, error=True),
    ]
    (tmp_path / "a").write_text(t.lines(rows))
    assert ingest(project, [tmp_path / "a"])[:3] == (0, 0, 0)
    with History.open(project) as history:
        assert [step.tool for step in history.get("s1").steps] == [
            "shell",
            "mcp__db__tables",
            "shell",
            "shell",
            "Skill",
        ]
