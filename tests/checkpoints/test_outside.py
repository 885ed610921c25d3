"""What a run makes outside the clone is its own to remove, and can be put back. All else there is asked about."""

import subprocess

import pytest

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
        "mv ~/thesis ~/demo/app/ && rm -rf ~/demo",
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
