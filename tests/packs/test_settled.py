"""A repeated `pack install` is answered from a note, which no change may outlive."""

import pytest

from cauterule_packs.packs.settled import NOTHING_TO_INSTALL, is_settled


@pytest.fixture
def packs(repo, monkeypatch):
    repo.cauter("pack", "install", "git")
    monkeypatch.chdir(repo.path)
    assert is_settled()
    return repo.path / ".cauterule/packs"


def test_it_says_what_the_whole_command_says(repo, packs):
    quick, whole = repo.cauter("pack", "install"), repo.cauter("pack", "install", "--offline")
    assert (quick.stdout, quick.stderr) == (whole.stdout, whole.stderr) == (f"{NOTHING_TO_INSTALL}\n", "")


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("git.rules.lock", lambda path: path.unlink(), "restored git"),
        ("git.rules.lock", lambda path: path.write_text(path.read_text().replace("push", "pull")), "edited by hand"),
        ("shell.yaml", lambda path: path.write_text("source: shell\n"), "installed shell"),
    ],
)
def test_any_change_is_seen(repo, packs, name, change, said):
    change(packs / name)
    done = repo.cauter("pack", "install", status=None)
    assert said in done.stdout + done.stderr


def test_a_warning_is_given_each_time(repo, packs):
    repo.write(".cauterule/packs/stray.rules.lock", (packs / "git.rules.lock").read_text())
    assert all("has no pin" in repo.cauter("pack", "install").stderr for _ in range(2))
