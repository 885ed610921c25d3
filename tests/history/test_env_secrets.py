import json
import os

import pytest

from cauterule_packs.git.process import Git
from cauterule_packs.history.env_secrets import without_env_secrets
from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from tests.hooking import QUIET
from tests.runs import failed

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


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("  MAILER=blue7heron", "blue7heron"),
        ("export\tMAILER=blue7heron", "blue7heron"),
        ("# MAILER=blue7heron", "blue7heron"),
        ("mailer.relay=blue7heron", "blue7heron"),
        ('MAILER="ox7 heron lake"  # ours', "ox7 heron lake"),
        ("MAILER='a$Heron77x'", "a$Heron77x"),
    ],
)
def test_a_value_is_hidden_however_its_line_is_written(repo, line, secret):
    repo.write("README.md", "This is a shop.\n")
    repo.commit()
    repo.write(".env", f"{line}\n")
    agent_run = without_env_secrets(AgentRun("a", [failed("./load", f"no {secret} here")]), [str(repo.path)])
    assert agent_run.steps[0].output == "no [REDACTED] here"


def test_the_last_commit_is_read_once_for_all_values(repo, monkeypatch):
    repo.write(".env", "".join(f"V{number}=heron{number}x\n" for number in range(9)))
    asked, lookup = [], Git.lookup
    monkeypatch.setattr(Git, "lookup", lambda git, *words: asked.append(words) or lookup(git, *words))
    without_env_secrets(AgentRun("a", [failed("cat .env", (repo.path / ".env").read_text())]), [str(repo.path)])
    assert len(asked) == 1


def test_a_folder_that_cannot_exist_has_no_secrets(repo):
    agent_run = AgentRun("a", [failed("make", "error")._replace(cwd="a\0b")])
    assert without_env_secrets(agent_run, [str(repo.path)]) == agent_run
