"""A process that watches the tree finds what one that asks git each time would find."""

import mmap
import os
import random
import shutil
import sys
from pathlib import Path

import pytest

from cauterule_packs.checkpoints import sentry, watch
from cauterule_packs.checkpoints.store import opened
from cauterule_packs.checkpoints.trees import Listing
from tests.calls import Agent, files_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs inotify")

FILES = ["a", "new", "d/a", "d/new", "d/x.pyc", ".env", "data/x", "empty/x", "logs/x", "run.log", "'* é'"]
ON_FILES = [
    *("echo {n} > {p}", "echo {n} >> {p}", "rm {p}", "touch {p}", "chmod +x {p}", "mv {p} {q}", "ln -f {p} {q}"),
    *("ln -sf {q} {p}", "sed -i s/1/2/ {p}", "ln -f {p} ../link", "echo {n} >> ../link"),
]
OTHERS = [
    *("git add -f {p}", "git rm --cached {p}", "git commit -am {n}", "git stash -u", "git checkout -- ."),
    *("rm -rf {p}; mkdir -p {p}; echo {n} > {p}/a", "rm -rf d; echo {n} > d", "mv d e", "mv e d", "git init d"),
    *("echo {p} >> .gitignore", "echo > .gitignore", "git worktree add ../other", "echo {n} > ../other/{p}"),
]
MAP = f"{sys.executable} -c \"import mmap; f = open('a', 'r+b'); mmap.mmap(f.fileno(), 0)[:1] = b'X'\""


@pytest.fixture
def agent(repo):
    agent = Agent(repo.path)
    agent.shell(
        "mkdir d data empty logs; echo a | tee a d/a data/x;"
        "printf '.env\\n*.pyc\\ndata/\\nlogs/\\n*.log\\n' > .gitignore; git add .; git commit -m A"
    )
    return agent


def changed_by(agent, line):
    """Once the watch is up."""
    for _ in range(3):
        agent.call("true")
    agent.call(line)
    return sorted(change.path for change in agent.run.call(agent.last).changes)


@pytest.mark.parametrize("seed", range(3))
def test_what_it_lists_is_what_git_would_list(agent, seed):
    chance, lines = random.Random(seed), []
    for _ in range(40):
        forms = chance.choices(OTHERS if chance.random() < 0.15 else ON_FILES, k=chance.randint(1, 2))
        lines += [form.format(p=chance.choice(FILES), q=chance.choice(FILES), n=chance.random()) for form in forms]
        agent.shell("; ".join(lines[-len(forms) :]), must=False)
        with opened(agent.project) as store:
            watched, _ = sentry.sentry_of(agent.project).listing(store, after_a_call=True)
            sentry.sentry_of(agent.project).note(store)
            (asked := Listing(store)).add_clone()
        # A modified file that is written back stays listed, and its copy then shows that it is as committed.
        back = {path for path in watched.files.keys() - asked.files.keys() if watched.files[path].head}
        assert {path: file for path, file in watched.files.items() if path not in back} == asked.files, "\n".join(lines)
        assert (watched.deleted, watched.trees) == (asked.deleted, asked.trees), "\n".join(lines)


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("ln a ../link; echo more >> ../link", ["a"]),
        ("cp -al . ../copy; echo more >> ../copy/d/a", ["d/a"]),
        (MAP, ["a"]),
        ("mkdir -p x/y; echo new > x/y/z", ["x/y/z"]),
        ("touch a; cp d/a d/b; mv d/b d/a", []),
    ],
)
def test_a_change_by_any_way_is_the_calls(agent, line, changed):
    assert changed_by(agent, line) == changed


def test_a_call_that_changes_only_unsaved_files_starts_no_git(agent, tmp_path, monkeypatch):
    agent.shell("echo mine | tee -a a new")
    assert changed_by(agent, "true") == []
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert changed_by(agent, "echo more | tee -a a new data/x") == ["a", "data/x", "new"]
    assert not (tmp_path / "trace").exists()


def test_the_first_call_of_a_prepared_turn_starts_no_git_and_permissions_are_followed(agent, tmp_path, monkeypatch):
    agent.shell("echo mine > new")
    agent.run.prepare_turn()
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert not agent.call("echo more >> new") and not (tmp_path / "trace").exists()
    agent.shell("echo 'chmod 600 d/a' > ../lock.sh")
    agent.call("sh ../lock.sh")
    assert agent.listed()[0].command == "sh ../lock.sh"


def test_more_news_than_the_kernel_queues(agent):
    changed_by(agent, "true")
    agent.run.before("flood", "make")
    for number in range(int(Path("/proc/sys/fs/inotify/max_queued_events").read_text()) + 1):
        os.utime(agent.folder / ("README.md", "data/x")[number % 2])
    agent.shell("echo more >> a; mkdir later")
    agent.run.after("flood")
    assert [change.path for change in agent.run.call("flood").changes] == ["a"]
    assert changed_by(agent, "echo new > later/x") == ["later/x"]


@pytest.mark.parametrize("share", [10**9, None], ids=["no watch", "no watch for each file"])
def test_without_room_for_watches_git_is_asked(agent, monkeypatch, share):
    most = int(Path("/proc/sys/fs/inotify/max_user_watches").read_text())
    monkeypatch.setattr(watch, "_SHARE", share or most // 40)
    agent.shell("seq 50 | split -l1; git add .; git commit -m Many")
    assert changed_by(agent, "ln a ../link; echo more >> ../link") == ["a"]


def test_a_write_through_a_map_that_stays_open_gets_its_copy(agent):
    with open(agent.folder / "a", "r+b") as file, mmap.mmap(file.fileno(), 0) as mapped:
        changed_by(agent, "true")
        mapped[:1] = b"X"
        agent.call("true")
        timer = sentry.sentry_of(agent.project).second_opinion()
        timer.start()
        timer.join()
        assert agent.call("git checkout a")
    agent.undo()
    assert agent.shell("cat a") == "X\n"


def test_a_folder_above_the_worktree_is_replaced(repo, tmp_path):
    shutil.copytree(repo.path, tmp_path / "above/clone")
    agent = Agent(tmp_path / "above/clone")
    changed_by(agent, "true")
    agent.shell(f"cd {tmp_path}; mv above old; cp -a old above; echo mine >> above/clone/README.md")
    mine = files_in(agent.folder)
    assert agent.call("git checkout .")
    agent.undo()
    assert files_in(agent.folder) == mine


def test_file_tools_and_guards_are_told_what_git_would_tell(agent):
    def edit(name, text):
        agent.call(f"echo {text} > {name}", files=[str(agent.folder / name)])
        return [(change.path, change.ignored) for change in agent.run.call(agent.last).changes]

    changed_by(agent, "true")
    assert edit("a", "b") == edit("a", "c") == [("a", False)]
    assert edit("data/x", "b") + edit("d/new", "b") == [("data/x", True), ("d/new", False)]
    assert agent.run.changed_files() == [("a", " M")]
    assert edit("a", "a") == [("a", False)] and not agent.run.changed_files()
    agent.shell("echo mine > d/a; git add d/a; rm a")
    changed_by(agent, "true")
    assert agent.run.changed_files() == [("a", " D"), ("d/a", "M ")]
