import pytest

from cauterule_packs import stamps
from cauterule_packs.git.look import NoAnswerError, look


def test_an_answer_and_a_no(repo):
    assert look(repo.path, "branch", "--show-current") == "main"
    assert look(repo.path, "rev-parse", "--verify", "nowhere") is None


def test_a_git_hooks_variables_do_not_turn_it_to_another_repository(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "elsewhere"))
    assert look(repo.path, "branch", "--show-current") == "main"


def test_a_slow_git_is_given_up_on_with_what_it_started(repo):
    with pytest.raises(NoAnswerError, match="no answer"):
        look(repo.path, "-c", "alias.slow=!sleep 20; touch done", "slow", timeout=0.05)
    assert not (repo.path / "done").exists()


def test_a_missing_git_is_no_answer(repo, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(NoAnswerError, match="could not be started"):
        look(repo.path, "status")


def test_an_answer_is_kept_only_while_the_settings_and_the_branch_stay(repo, home, monkeypatch):
    def remotes():
        return look(repo.path, "remote").split()

    monkeypatch.setattr(stamps, "is_recent", lambda facts: False)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "linked"))
    (home / "linked").symlink_to(home / "real")
    assert remotes() == []
    repo.git("remote", "add", "one", "../one")
    assert remotes() == ["one"]
    (home / "real").write_text("[include]\npath = first\n")
    assert remotes() == ["one"]
    (home / "first").write_text('[includeIf "onbranch:topic"]\npath = second\n')
    (home / "second").write_text('[remote "two"]\nurl = ../two\n')
    assert remotes() == ["one"]
    repo.git("switch", "-c", "topic")
    assert remotes() == ["one", "two"]
    (home / "second").write_text("")
    assert remotes() == ["one"]
