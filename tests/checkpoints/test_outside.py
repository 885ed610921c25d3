"""What a run makes outside the clone is its own to remove, and can be put back. All else there is asked about."""

import subprocess

import pytest

from cauterule_packs.checkpoints.store import opened
from cauterule_packs.project import open_project
from tests.calls import Agent
from tests.hooking import answered, before, with_rules

GUARD = """\
format: 3
id: losses
when: {trigger: work is thrown away, risk: [discards-work, recursive-delete]}
do: {directive: Ask first., guard: ask}
"""
SCRATCH = "mkdir -p ~/demo/app && cd ~/demo/app && echo 'tried = 1' > try.py"


@pytest.fixture
def call(repo, home):
    """Runs a line between its hooks, unless it is stopped. Returns what the hooks said."""
    with_rules(repo)
    repo.add_rule(GUARD)
    repo.commit()
    shell("mkdir ~/thesis; echo words > ~/thesis/a.tex; touch -d 2020-01-01 ~/thesis/a.tex")

    def run(line, session="one"):
        given = before("claude", repo.path, line, session)
        answer = answered(repo, "claude", given).get("hookSpecificOutput", {})
        if "permissionDecision" in answer:
            return answer["permissionDecision"]
        shell(line, repo.path)
        return answered(repo, "claude", {**given, "hook_event_name": "PostToolUse", "tool_response": {}}) or ""

    return run


def shell(line, folder=None):
    subprocess.run(["bash", "-ec", line], cwd=folder, check=True)


@pytest.mark.parametrize(
    ("making", "removing", "file"),
    [
        (SCRATCH, "rm -rf ~/demo", "demo/app/try.py"),
        (SCRATCH, "cd ~/demo/app && rm try.py", "demo/app/try.py"),
        ("sort README.md -o $HOME/thesis/sorted", "rm ~/thesis/sorted", "thesis/sorted"),
        ("D=~/demo; mkdir $D; git archive --output=$HOME/src.tar HEAD", "rm -r ~/src.tar ~/demo", "src.tar"),
        ("cd ~ && cp -r thesis copy", "rm -r ~/copy", "copy/a.tex"),
    ],
)
def test_its_own_goes_in_silence_and_comes_back(repo, home, call, making, removing, file):
    assert call(making) == call("echo 1 > other.txt") == ""
    content = (home / file).read_bytes()
    assert call(removing) == ""
    assert not (home / file).exists()
    (listed,) = repo.json("undo", "--list")["calls"]
    repo.cauter("undo", listed["id"])
    assert (home / file).read_bytes() == content


@pytest.mark.parametrize(
    ("by", "line"),
    [
        ("person", "echo mine >> ~/demo/app/try.py"),
        ("person", "echo mine > ~/demo/notes.md"),
        ("agent", "mv ~/thesis ~/demo/"),
        ("agent", "git init -q ~/demo/app"),
        ("agent", "touch ~/demo/{1..600}"),
        ("agent", "truncate -s 40M ~/demo/large"),
    ],
)
def test_a_folder_that_has_come_to_hold_more_is_asked_about(call, by, line):
    call(SCRATCH)
    (shell if by == "person" else call)(line)
    assert call("rm -rf ~/demo") == "ask"


@pytest.mark.parametrize(
    "line",
    [
        "rm -rf ~/thesis",
        "rm -rf ~/demo ~/thesis",
        "rm -rf ~",
        "sed /words/d ~/thesis/a.tex > ~/new; mv ~/new ~/thesis/a.tex",
        "mv ~/thesis ~/demo/app/ && rm -rf ~/demo",
        "sh collect.sh ~/demo && rm -rf ~/demo",
        "cd ~/demo && mv ~/thesis . && rm -rf ~/demo",
    ],
)
def test_what_was_there_before_is_asked_about(call, line):
    call(f"{SCRATCH}; mkdir -p ~/thesis; echo more >> ~/thesis/a.tex")
    assert call(line) == "ask"


def test_another_run_s_folder_is_a_person_s(call):
    call(SCRATCH)
    assert call("rm -rf ~/demo", "two") == "ask"


def test_a_file_tool_s_new_file_is_the_run_s_own(repo, home, call):
    given = {"session_id": "one", "cwd": str(repo.path), "tool_name": "Write", "tool_use_id": "w"}
    given["tool_input"] = {"file_path": str(home / "plans/a.md"), "content": "a plan\n"}
    answered(repo, "claude", {**given, "hook_event_name": "PreToolUse"})
    shell("mkdir ~/plans; echo 'a plan' > ~/plans/a.md")
    answered(repo, "claude", {**given, "hook_event_name": "PostToolUse", "tool_response": {}})
    assert call("rm -r ~/plans") == ""


def test_a_later_run_rewrites_such_a_file_in_silence(repo, home, call):
    call("echo 'what I learned' > ~/memory.md")
    given = {"session_id": "two", "cwd": str(repo.path), "tool_name": "Write", "tool_use_id": "w"}
    given["tool_input"] = {"file_path": str(home / "memory.md"), "content": "anew\n"}
    answered(repo, "claude", {**given, "hook_event_name": "PreToolUse"})
    shell("echo anew > ~/memory.md")
    assert not answered(repo, "claude", {**given, "hook_event_name": "PostToolUse", "tool_response": {}})


def test_a_folder_comes_back_with_its_mode(repo, home, call):
    call("mkdir -m 700 ~/private ~/private/empty; echo a > ~/private/a")
    call("rm -r ~/private")
    repo.cauter("undo", repo.json("undo", "--list")["calls"][0]["id"])
    assert [(home / each).stat().st_mode & 0o777 for each in ("private", "private/empty")] == [0o700, 0o700]


@pytest.mark.parametrize("line", ["echo key > ~/.aws/credentials", "umask 77; echo key > ~/.aws/credentials-2"])
def test_a_private_file_is_not_copied(repo, call, line):
    call("mkdir ~/.aws")
    shell(line)
    call("echo 1 > other.txt")
    assert call("rm -r ~/.aws") == "ask"
    with opened(open_project(repo.path)) as store:
        assert [path for path in store.files() if "credentials" in path] == []


def test_a_home_that_is_a_repository_is_still_outside(call):
    shell("cd ~; git init -q; echo '*' > .gitignore; mkdir dist; echo built > dist/a")
    assert call("rm -rf ~/dist") == ""
    assert call("rm -rf ~/thesis") == call("echo a > new; mv new ~/thesis/a.tex") == "ask"


def test_an_undo_replaces_nothing_that_has_taken_a_folder_s_or_a_file_s_place(repo, home, call):
    call("echo 1 > ~/notes")
    call("rm ~/notes")
    shell("git init -q ~/notes")
    assert "in its way" in repo.cauter("undo", repo.json("undo", "--list")["calls"][0]["id"], status=1).stderr
    assert (home / "notes/.git/HEAD").exists()


def test_hooks_behind_a_link_are_put_back_at_their_real_place(repo, home):
    agent = Agent(repo.path)
    agent.shell("mv .git/hooks ~/hooks; ln -s ~/hooks .git/hooks; echo 'make test' > ~/hooks/pre-push")
    assert "destroyed" in agent.call("rm .git/hooks/pre-push")
    agent.undo()
    assert (repo.path / ".git/hooks").is_symlink()
    assert (home / "hooks/pre-push").read_text() == "make test\n"
