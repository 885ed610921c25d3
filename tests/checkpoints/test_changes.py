"""What a call and a run changed, and whose work a file is."""

import pytest

from tests.calls import Agent

THEIRS = "git switch -qc theirs; echo theirs > brought; git add brought; git commit -qm Theirs; git switch -q main"


@pytest.fixture
def agent(repo):
    return Agent(repo.path)


@pytest.mark.parametrize(
    ("setup", "line", "changed"),
    [
        (
            "true",
            "mkdir d; echo x > d/new; rm README.md",
            {"d/new": (None, b"x\n"), "README.md": (b"A project.\n", None)},
        ),
        ("true", "echo x > README.md; git commit -qam X", {"README.md": (b"A project.\n", b"x\n")}),
        ("echo mine > notes", "git add -A; git commit -qm Notes", {}),
        ("echo mine > notes", "touch notes README.md; git rm -q --cached README.md", {}),
        (THEIRS, "git switch -q theirs", {}),
        (THEIRS, "git merge -q --no-ff --no-commit theirs", {}),
        (THEIRS, "git merge -q theirs; echo x >> brought", {"brought": (b"theirs\n", b"theirs\nx\n")}),
        (f"{THEIRS}; git switch -q theirs", "git reset -q HEAD~", {}),
    ],
)
def test_what_a_call_changed(agent, setup, line, changed):
    agent.shell(setup)
    agent.call(line)
    assert {each.path: (each.before(), each.after()) for each in agent.run.calls()[0].changes} == changed


def test_what_others_changed_between_calls_is_told_apart(agent):
    agent.call("echo one > a")
    agent.shell("echo mine >> a")
    agent.call("echo two >> a; git add a; git commit -qm A")
    agent.shell("rm README.md")
    agent.run.look()
    told = [([each.path for each in call.outside], [each.path for each in call.changes]) for call in agent.run.calls()]
    assert told == [([], ["a"]), (["a"], ["a"]), (["README.md"], [])]


def test_work_stays_a_persons_when_the_agent_edits_or_moves_it(agent):
    agent.shell("echo mine > a; echo also > b")
    agent.call("echo more >> a; mv b c; echo own > d; echo own >> README.md")
    assert sorted(agent.run.persons_work([agent.folder])) == ["a", "c"]
    assert len(Agent(agent.folder, "a later run").run.persons_work([agent.folder])) == 4
