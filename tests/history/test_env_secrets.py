import json
import os

import pytest

from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from tests.hooking import QUIET

SECRET = "tulip7harbour"
ENV = f'DB_NAME=shop2024x\nexport DB_PASSWORD="{SECRET}"\nPOSTGRES_PASSWORD=postgres\n'


def stored(repo):
    with History.open(open_project(repo.path)) as history:
        return [(step.command, step.output.strip()) for each in history.agent_runs() for step in each.steps]


@pytest.mark.parametrize("saved", [ENV.encode(), ENV.replace("\n", "\r\n").encode("utf-16")])
def test_a_transcript_loses_the_secrets_of_env_and_keeps_its_other_values(repo, tmp_path, saved):
    repo.write(".env", saved)
    row = {"command": f"./load shop2024x {SECRET}", "output": f"postgres: cannot use {SECRET}", "exit": 1}
    (tmp_path / "run.jsonl").write_text(json.dumps(row))
    repo.cauter("ingest", tmp_path / "run.jsonl")
    assert stored(repo) == [("./load shop2024x [REDACTED]", "postgres: cannot use [REDACTED]")]


def test_so_does_a_live_call_and_a_pipe_is_left_unread(repo):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.write(".env.local", ENV)
    os.mkfifo(repo.path / ".env")
    repo.cauter("run", "--", "ls", SECRET, status=2)
    assert [("[REDACTED]" in command, SECRET in output) for command, output in stored(repo)] == [(True, False)]


def test_so_do_values_that_nothing_marks_unless_the_repository_has_published_them(repo, tmp_path):
    repo.write(".env.example", "ZONE=north-7a\nADMIN_PASSWORD=changeme\n")
    repo.commit()
    repo.write(".env.production", "ZONE=north-7a\nMAILER=blue7heron\nADMIN_PASSWORD=changeme\nMODE=verbose\n")
    repo.write("api/.env", "SMTP_PASSWORD=sunflower\n")
    row = {"command": "cd api && ./load blue7heron", "output": "north-7a changeme verbose sunflower", "exit": 1}
    (tmp_path / "run.jsonl").write_text(json.dumps(row))
    repo.cauter("ingest", tmp_path / "run.jsonl")
    assert stored(repo) == [("cd api && ./load [REDACTED]", "north-7a changeme verbose [REDACTED]")]
