import os
import pty
import subprocess

from tests.support import CAUTER


def test_off_a_terminal_it_installs_nothing_and_a_second_run_changes_nothing(repo):
    repo.write("docs/a.md", "")
    repo.cauter("init", cwd="docs")
    config = repo.path / ".cauterule/config.yaml"
    config.write_text(config.read_text() + "learn: off\n")
    repo.commit()
    repo.cauter("init")
    repo.cauter("validate")
    assert repo.git("status", "--porcelain") == ""
    assert repo.json("list") == {"rules": []}


def test_on_a_terminal_it_offers_the_packs_that_fit(repo):
    repo.write("pyproject.toml", "")
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")
    subprocess.run([CAUTER, "init"], cwd=repo.path, stdin=theirs, stdout=theirs, check=True, timeout=120)
    assert {rule["pack"] for rule in repo.json("list")["rules"]} >= {"git", "python"}
    assert not (repo.path / ".cauterule/packs/node").exists()
