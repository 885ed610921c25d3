"""The official corrections, as an agent meets them."""

import pytest

from cauterule_packs.project import open_project
from cauterule_packs.rules.grants import give_consent
from tests.hooking import answered, before, with_rules


@pytest.fixture
def repo(repo, tmp_path):
    with_rules(repo)
    repo.cauter("pack", "install", "git")
    repo.commit()
    repo.git("init", "-q", "--bare", tmp_path / "origin.git")
    repo.git("remote", "add", "origin", tmp_path / "origin.git")
    repo.git("switch", "-qc", "topic")
    give_consent(open_project(repo.path))
    return repo


def test_a_push_with_no_upstream_is_corrected_with_no_question(repo):
    answer = answered(repo, "claude", before("claude", repo.path, "git commit -am A && git push | tail"))
    assert "permissionDecision" not in answer["hookSpecificOutput"]
    assert (
        answer["hookSpecificOutput"]["updatedInput"]["command"] == "git commit -am A && git push -u origin HEAD | tail"
    )


def test_without_consent_it_runs_as_typed(repo):
    open_project(repo.path).consent_file.unlink()
    assert not answered(repo, "claude", before("claude", repo.path, "git push"))


def test_the_config_switches_it_off_whatever_was_consented_to(repo):
    with open_project(repo.path).config_file.open("a") as config:
        config.write("\nrewrite: false\n")
    assert repo.json("validate")["problems"] == []
    assert not answered(repo, "claude", before("claude", repo.path, "git push"))
