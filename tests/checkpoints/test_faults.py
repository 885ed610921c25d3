"""A full disk, a huge file, a damaged store or a killed process never harms a file, nor passes for a kept copy."""

import os
import signal
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cauterule_packs.checkpoints import look, upkeep
from cauterule_packs.checkpoints.model import Limits
from cauterule_packs.checkpoints.place import folder_of
from cauterule_packs.checkpoints.store import opened
from cauterule_packs.errors import CauterError
from tests.calls import Agent, files_in
from tests.support import CHECKOUT, Repo, program

WORK = "echo mine >> README.md; git add -u; echo more >> README.md; mkdir notes; echo idea > notes/a; ln -s a notes/b"
LOSS = "git reset -q --hard; rm -r notes; echo theirs > notes"


@pytest.fixture
def agent(repo):
    return Agent(repo.path)


def copies(agent):
    return list(folder_of(agent.project).glob("copies/*"))


def is_killed(step, work):
    """Runs it in a copy of this process, which dies at that step: a file or database call, or the start of git."""
    if not (process := os.fork()):
        left = [step]

        def count(_, event, called):
            owner = type(getattr(called, "__self__", None)).__name__
            is_write = event == "c_call" and (
                called.__name__ in ("replace", "unlink", "mkdir", "chmod", "symlink", "fork_exec", "write", "commit")
                and owner not in ("str", "bytes", "BytesIO")
            )
            left[0] -= is_write
            if left[0] < 0:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.setprofile(count)
        try:
            work()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(process, 0)[1])


@pytest.mark.parametrize("victim", ["before", "after", "undo"])
def test_a_kill_at_any_step_loses_nothing(agent, victim):
    for step in range(200):
        agent.shell(f"git reset -q --hard; git clean -qfd; {WORK}; echo {step} >> notes/a")
        mine = files_in(agent.folder), agent.shell("git ls-files --stage")
        if victim == "before":
            killed = is_killed(step, lambda: agent.run.before("killed", "make"))
            assert files_in(agent.folder) == mine[0]
            agent.run.end_calls()
        agent.run.before("call", "make")
        agent.shell(LOSS)
        if victim == "after":
            killed = is_killed(step, lambda: agent.run.after("call"))
        else:
            assert agent.run.after("call")
        if victim == "undo":
            killed = is_killed(step, agent.undo)
        if killed or victim != "undo":
            assert not agent.undo().failures
        assert (files_in(agent.folder), agent.shell("git ls-files --stage")) == mine, step
        agent.run.end_calls()
        if not killed:
            break
    assert 2 < step < 199


def test_a_checkpoint_touches_nothing_of_the_users_and_is_private(agent):
    agent.shell(f"git stash list; {WORK}; git commit -qm Mine; git stash -q")
    everything = "find . -path ./.git/cauterule -prune -o -type f -printf '%p %T@ %s\\n' | sort"
    before = agent.shell(everything)
    agent.call("true")
    assert agent.shell(everything) == before
    assert not folder_of(agent.project).stat().st_mode & 0o077
    assert copies(agent) and all(stat.S_IMODE(each.stat().st_mode) == 0o600 for each in copies(agent))
    assert agent.shell("grep -rlx idea . ~") == "./notes/a\n"


def test_a_file_over_the_bound_is_named_and_never_passes_for_kept(repo):
    agent = Agent(repo.path, limits=Limits(max_megabytes=1))
    agent.shell("head -c 2000000 /dev/urandom > scan.raw; echo idea > notes")
    agent.run.look()
    assert "scan.raw (over checkpoints.max_megabytes)" in agent.run.gaps
    assert agent.run.uncopied([repo.path]) == ["scan.raw"]
    assert agent.run.holds([repo.path / "notes"]) and not agent.run.holds([repo.path / "scan.raw"])
    assert not agent.call("mv scan.raw moved.raw")
    assert "A copy of all but moved.raw was kept" in agent.call("rm moved.raw notes")
    outcome = agent.undo()
    assert outcome.restored == ["notes"] and "moved.raw: it has no copy" in outcome.failures[0]


def test_undo_does_not_replace_what_it_cannot_keep(repo):
    agent = Agent(repo.path, limits=Limits(max_megabytes=1))
    agent.shell("echo idea > notes")
    assert agent.call("head -c 2000000 /dev/zero > notes")
    assert "Move it away first" in agent.undo().failures[0]
    agent.shell("test $(wc -c < notes) = 2000000; mv notes ..")
    assert agent.undo().restored == ["notes"]


def test_copying_goes_on_in_the_background_and_a_file_that_changes_meanwhile_has_no_copy(agent):
    agent.shell("echo one > a; echo two > b")
    time.sleep(0.05)
    with opened(agent.project) as store:
        look.look(store, seconds=0)
        assert upkeep.is_due(store)
    assert {"a", "b"} <= set(agent.run.uncopied([agent.folder]))
    agent.shell("echo changed > b")
    upkeep.catch_up(agent.project)
    assert agent.run.uncopied([agent.folder]) == ["b"]


def test_old_copies_give_way_to_present_files_and_to_announced_losses(repo, monkeypatch):
    agent = Agent(repo.path, limits=Limits(max_megabytes=1))
    agent.shell("echo idea > notes")
    assert agent.call("rm notes")
    for _ in range(6):
        agent.call("head -c 300000 /dev/urandom > output")
        upkeep.catch_up(agent.project)
        assert sum(each.stat().st_size for each in copies(agent)) <= 2**20
    assert not agent.run.uncopied([repo.path]) and agent.undo().restored == ["notes"]

    later = time.time() + 8 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    agent.run.look()
    assert agent.run.needs_upkeep
    upkeep.catch_up(agent.project)
    assert not agent.listed() and len(copies(agent)) == 4  # with .git/config and info/exclude


def test_a_damaged_copy_is_refused_and_a_missing_one_is_made_again(agent):
    agent.shell("echo idea > notes")
    agent.run.look()
    for each in copies(agent):
        each.unlink()
    assert agent.call("echo theirs > notes")
    for each in copies(agent):
        each.write_bytes(b"x" * each.stat().st_size)
    assert agent.undo().failures == ["notes: its copy is damaged"]
    assert agent.shell("cat notes") == "theirs\n" and not agent.run.holds([agent.folder / "notes"])


def test_a_damaged_journal_is_told_of_and_the_next_call_is_covered(agent):
    agent.shell("echo idea > notes")
    for _ in range(5):
        agent.call("true")
    (folder_of(agent.project) / "journal.sqlite").write_bytes(b"damaged" * 1000)
    with pytest.raises(CauterError, match="was damaged"):
        agent.call("true")
    assert agent.call("rm notes") and agent.undo().restored == ["notes"]


def test_files_come_back_where_the_call_broke_git_too(agent):
    agent.shell("echo idea > notes")
    assert "damaged the repository" in agent.call("rm notes; echo damaged > .git/index")
    assert agent.undo().restored == ["the repository (.git)", "notes"]


def test_the_copies_are_found_from_another_home_and_after_a_move_but_not_from_a_copy(agent, tmp_path, monkeypatch):
    agent.shell("echo idea > notes")
    assert agent.call("rm notes")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "other"))
    agent.shell("cp -a . ../copy")
    assert not Agent(tmp_path / "copy").listed()
    assert Agent(agent.folder.rename(tmp_path / "moved")).undo().restored == ["notes"]


def test_the_copies_of_a_clone_that_is_no_longer_used_expire(agent, tmp_path):
    agent.call("true")
    os.utime(folder_of(agent.project) / "journal.sqlite", (0, 0))
    Agent(Repo.create(tmp_path / "next").path).call("true")
    assert not folder_of(agent.project).exists()


def test_without_a_home_to_write_in_the_copies_lie_in_the_clone(agent, monkeypatch):
    monkeypatch.setenv("HOME", os.devnull)
    agent.shell("echo idea > notes")
    assert agent.call("rm notes") and agent.undo().restored == ["notes"]


def test_of_a_history_over_the_bound_the_unpushed_commits_come_back_after_a_fetch(agent):
    agent.shell("head -c 400000 /dev/urandom > big; git add big; git commit -qm Big; git clone -q file://$PWD ../clone")
    agent = Agent(agent.folder.parent / "clone", limits=Limits(max_megabytes=1))
    agent.shell("echo mine >> README.md; git commit -qam Mine")
    assert agent.call("rm -rf .git")
    assert "git fetch --all" in agent.undo().failures[0]
    agent.shell("git fetch -q --all")
    assert not agent.undo().failures
    assert agent.shell("git status --short; git log -1 --format=%s") == "Mine\n"


def test_a_full_disk_is_told_of(repo):
    script = """
        mkdir -p ~/.local/state; mount -t tmpfs -o size=300k none ~/.local/state
        cauter init > /dev/null; head -c 400000 /dev/urandom > scan.raw; echo idea > notes
        cauter run -- rm scan.raw notes; cauter undo; cat notes
        cat /dev/zero > ~/.local/state/filler; echo more >> notes; cauter run -- touch ran; ls
    """
    done = subprocess.run(
        [program("unshare"), "-Urm", "sh", "-c", script], cwd=repo.path, capture_output=True, text=True
    )
    assert "No copy is kept of scan.raw (no space left on device)" in done.stderr
    assert "scan.raw: it has no copy" in done.stderr and "\nidea\n" in done.stdout
    assert "no checkpoint could be taken" in done.stderr and "\nran\n" in done.stdout


def test_processes_that_call_at_once_lose_nothing(agent):
    agent.shell("for n in 0 1 2 3; do echo mine $n > $n; done")
    code = "import sys, pathlib, tests.calls as c; _, root, n = sys.argv; "
    code += "c.Agent(pathlib.Path(root), n).call(f'rm {n}')"
    with ThreadPoolExecutor() as pool:
        runs = pool.map(lambda n: subprocess.run([sys.executable, "-c", code, agent.folder, n], cwd=CHECKOUT), "0123")
        assert [each.returncode for each in runs] == [0] * 4
    for call in agent.listed():
        agent.undo(call.id)
    assert agent.shell("cat 0 1 2 3") == "mine 0\nmine 1\nmine 2\nmine 3\n"


@pytest.mark.parametrize(
    "change",
    [
        "echo mine >> README.md",
        "echo mine > empty/new",
        "mkdir -p a/b; echo mine > a/b/c",
        "echo mine > data/7",
        "mv data old; mkdir data; cp old/* data; echo mine > data/7",
        "echo mine > dist/.env",
    ],
)
def test_a_process_that_watches_misses_no_change_between_calls(agent, change):
    agent.shell(
        "printf 'data/\\ndist/\\n' > .git/info/exclude; mkdir empty data dist; touch dist/a; "
        "cd data; seq 40 | split -l1; touch 7"
    )
    for _ in range(4):
        agent.call("true")
    agent.shell(change)
    mine = files_in(agent.folder)
    assert agent.call("git checkout -q .; git clean -qfdx")
    agent.undo()
    assert files_in(agent.folder) == mine
