import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from cauterule_packs.files import locked
from cauterule_packs.history import spool
from cauterule_packs.history.steps import Call
from cauterule_packs.hook.notices import take_notices
from cauterule_packs.hook.start_learner import is_paused, start_learning
from cauterule_packs.project import open_project
from cauterule_packs.rules.grants import give_consent
from tests.hooking import after, eventually, hook, learned_branches, learner_is_idle, steps, with_failing_build
from tests.review.host_servers import StandIn
from tests.support import Repo

LONGER_THAN_THE_LEARNER_SETTLES = 2.5


def with_history(repo, mode=None, runs=4):
    repo.write(".cauterule/config.yaml", f"learn: {mode}\n" if mode else "")
    episode, project = with_failing_build(repo), open_project(repo.path)
    for run in range(runs):
        for number, (command, output, exit) in enumerate(episode):
            step = Call("shell", command, time=time.time() - 1000 + 100 * run + number).finished(output, exit)
            spool.add(project, f"run-{run}", "claude", step)
    return project


def test_a_rule_that_waits_for_a_person_is_told_of_and_is_no_fault(repo):
    repo.write(".cauterule/config.yaml", "")
    project = open_project(repo.path)
    episode = [("make bundle-x", "error: the tables are out of date", 2), ("make tables-x", "", 0)]
    for run in range(4):
        for number, (command, output, exit) in enumerate([*episode, ("make bundle-x", "", 0)]):
            step = Call("shell", command, time=time.time() - 1000 + 100 * run + number).finished(output, exit)
            spool.add(project, f"run-{run}", "claude", step)
    start_learning(project)
    finished(repo)
    assert any("stays local" in each for each in take_notices(project)) and not learned_branches(repo)
    assert not project.hook_log.exists() and not project.learner_pause_file.exists()


def finished(repo):
    eventually(lambda: learner_is_idle(repo), "the learner")


def waiting_requests(project):
    return list(project.learning_requests_folder.glob("*.json"))


def test_a_failure_starts_learning_which_makes_a_local_branch_and_tells_the_user_once(repo, tmp_path):
    origin = Repo.create(tmp_path / "origin", "--bare", commit=False)
    repo.git("remote", "add", "origin", origin.path)
    with_history(repo)
    head = repo.git("rev-parse", "HEAD")
    hook(repo, "claude", after("claude", repo.path, "./build.sh", "error: generated schema is missing", 2))
    [branch] = eventually(lambda: learned_branches(repo), "the branch")
    finished(repo)
    assert (repo.git("rev-parse", "HEAD"), repo.git("status", "--porcelain")) == (head, "")
    assert origin.git("for-each-ref") == ""
    assert branch in hook(repo, "claude", after("claude", repo.path, "ls", session="later"))["systemMessage"]
    assert not hook(repo, "claude", after("claude", repo.path, "ls", session="later"))


@pytest.mark.parametrize("is_merged", [False, True])
def test_a_rule_whose_branch_was_deleted_does_not_come_back(repo, is_merged):
    project = with_history(repo)
    start_learning(project)
    finished(repo)
    [branch] = learned_branches(repo)
    if is_merged:
        repo.git("merge", "-q", branch)
    repo.git("branch", "-D", branch)
    start_learning(project)
    finished(repo)
    assert not learned_branches(repo) and bool(list(project.rejected_folder.glob("*.yaml"))) != is_merged
    if not is_merged:
        told = hook(repo, "claude", after("claude", repo.path, "ls", session="later"))["systemMessage"]
        (repo.path / told.partition("To be offered it again, delete ")[2].split()[0]).unlink()
        start_learning(project)
        finished(repo)
        assert learned_branches(repo) == [branch]


def test_the_user_is_told_when_another_tool_has_replaced_our_git_hook(repo):
    def news():
        start_learning(open_project(repo.path))
        finished(repo)
        return "".join(take_notices(open_project(repo.path)))

    repo.cauter("hooks", "install")
    assert not news()
    repo.write(".git/hooks/pre-commit", "#!/bin/sh\n")
    assert "Run `cauter hooks install`" in news()


def test_off_records_and_learns_nothing(repo):
    project = with_history(repo, "off")
    start_learning(project)
    finished(repo)
    assert (learned_branches(repo), take_notices(project)) == ([], [])
    assert not project.candidates_folder.exists()
    assert len(steps(repo)) == 12


def test_pr_opens_a_request_and_the_notice_gives_its_address(repo, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file:http")
    project = with_history(repo, "pr\nforge: {kind: gitlab}")
    give_consent(project)
    # The stand-in has a socket in its folder, whose path must be short.
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(StandIn("gitlab", Path(folder))) as forge:
        forge.take_push_options()
        repo.git("remote", "add", "origin", f"{forge.url}/team/app.git")
        repo.git("push", "-q", "-u", "origin", "main")
        start_learning(project)
        finished(repo)
        assert [pull["head"] for pull in forge.pulls] == learned_branches(repo) != []
    [notice] = take_notices(project)
    assert notice.endswith("/merge_requests/1")


@pytest.mark.parametrize("mode", ["pr", "commit"])
def test_a_clone_in_which_nobody_consented_gets_a_local_branch_at_most(repo, tmp_path, mode):
    origin = Repo.create(tmp_path / "origin", "--bare", commit=False)
    repo.git("remote", "add", "origin", origin.path)
    project = with_history(repo, mode)
    head = repo.git("rev-parse", "HEAD")
    start_learning(project)
    finished(repo)
    assert (len(learned_branches(repo)), repo.git("rev-parse", "HEAD"), origin.git("for-each-ref")) == (1, head, "")
    assert "To consent: `cauter init`." in "".join(take_notices(project))
    assert f"(`learn: {mode}`)" in repo.cauter("init").stdout and project.has_consent
    repo.cauter("hooks", "uninstall")
    assert not project.has_consent


def test_learning_goes_on_when_the_worktree_that_asked_is_removed(repo, tmp_path):
    with_history(repo)
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    start_learning(open_project(tmp_path / "linked"))
    repo.git("worktree", "remove", tmp_path / "linked")
    finished(repo)
    assert len(learned_branches(repo)) == 1


def test_an_error_that_repeats_starts_a_pause_which_a_good_round_ends(repo):
    project = with_history(repo)
    repo.write(".cauterule/config.yaml", "lern: pr")
    for expected in (False, True):
        start_learning(project)
        finished(repo)
        assert is_paused(project) == expected
    start_learning(project)
    assert not waiting_requests(project) and "paused" in repo.cauter("doctor", status=1).stdout
    repo.write(".cauterule/config.yaml", "")
    os.utime(project.learner_pause_file, (0, 0))
    start_learning(project)
    finished(repo)
    assert learned_branches(repo) and not project.learner_pause_file.exists()


def test_the_pre_commit_hook_starts_learning_which_waits_for_the_users_commit(repo):
    project = with_history(repo)
    repo.cauter("hooks", "install")
    editor = repo.write(".git/editor", '#!/bin/sh\nuntil [ -e .git/saved ]; do sleep 0.05; done\necho Mine >"$1"\n')
    editor.chmod(0o755)
    repo.write("README.md", "Changed.")
    repo.git("add", "README.md")
    commit = subprocess.Popen(["git", "commit", "-q"], cwd=repo.path, env={**os.environ, "GIT_EDITOR": str(editor)})
    try:
        eventually(lambda: waiting_requests(project), "the request")
        time.sleep(LONGER_THAN_THE_LEARNER_SETTLES)
        assert waiting_requests(project)
    finally:
        repo.write(".git/saved", "")
    assert commit.wait() == 0
    finished(repo)
    assert repo.git("log", "-1", "--format=%s") == "Mine" and learned_branches(repo)
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize("marker", ["MERGE_HEAD", "index.lock"])
def test_learning_waits_for_a_git_operation_and_runs_one_at_a_time(repo, marker):
    project = with_history(repo)
    repo.write(f".git/{marker}", "")
    for _ in range(4):
        start_learning(project)
    time.sleep(LONGER_THAN_THE_LEARNER_SETTLES)
    assert len(waiting_requests(project)) == 4 and not learned_branches(repo)
    (repo.path / ".git" / marker).unlink()
    finished(repo)
    assert len(learned_branches(repo)) == len(take_notices(project)) == 1


def test_our_own_commits_ask_for_nothing_and_a_busy_learner_gets_no_twin(repo, monkeypatch):
    project = open_project(repo.path)
    with locked(project.learner_lock):
        start_learning(project)
        monkeypatch.setenv("CAUTER_OWN_COMMIT", "1")
        start_learning(project)
    assert len(waiting_requests(project)) == 1
    assert not learner_is_idle(repo)
