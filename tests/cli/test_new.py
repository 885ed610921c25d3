import pytest

from tests.hooking import before, hook
from tests.support import program

SCRIPTS = '{"scripts": {"test": "%s"}}'


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"package.json": SCRIPTS % "vitest run", "pnpm-lock.yaml": ""}, "pnpm run test"),
        ({"package.json": SCRIPTS % "echo Error: no test specified && exit 1", "go.mod": ""}, "go test ./..."),
        ({"justfile": "test:\n  cargo test\n", "Cargo.toml": ""}, "just test"),
        ({"gradlew": "", "build.gradle.kts": ""}, "./gradlew test"),
        ({"script/test": "#!/bin/sh\nbats t\n"}, "./script/test"),
        ({"tests/test_a.py": ""}, "pytest"),
        ({".rspec": ""}, "bundle exec rspec"),
        ({"App.sln": ""}, "dotnet test"),
    ],
)
def test_the_policy_on_tests_names_the_projects_own_command(repo, files, command):
    for name, text in files.items():
        repo.write(name, text)
    assert f"only after `{command}`" in repo.cauter("new", "tested", "--policy", "run-before").stderr
    repo.cauter("validate")
    assert f"Run the tests with `{command}`" in repo.cauter("run", "git", "commit", "-m", "A", status=126).stderr


def test_it_lets_the_commit_through_once_that_command_has_passed(repo):
    program("make")
    repo.write("Makefile", "tests:\n\ttrue\n")
    assert "No agent is set up" in repo.cauter("new", "tested", "--policy", "run-before").stderr
    commit = ("run", "git", "commit", "--allow-empty", "-m", "A")
    repo.cauter(*commit, status=126)
    repo.cauter("run", "make", "tests")
    repo.cauter(*commit)


def test_it_asks_for_the_command_where_it_finds_none(repo):
    assert "Put your test command in its list" in repo.cauter("new", "tested", "--policy", "run-before").stderr
    repo.cauter("validate")


def test_it_binds_an_agent_with_no_edit_and_no_commit(repo):
    repo.write("go.mod", "")
    repo.cauter("hooks", "install", "--agent", "claude")
    assert "in force now" in repo.cauter("new", "tested", "--policy", "run-before").stderr
    answer = hook(repo, "claude", before("claude", repo.path, "git commit -m A"))["hookSpecificOutput"]
    assert answer["permissionDecision"] == "deny" and "`go test ./...`" in answer["permissionDecisionReason"]


def test_a_policy_is_in_force_in_a_project_and_not_in_a_pack(repo, tmp_path):
    assert "binds only `cauter run`" in repo.cauter("new", "ours", "--policy", "never-read").stderr
    repo.cauter("pack", "new", tmp_path / "acme")
    assert "cauter run" not in repo.cauter("new", "theirs", "--policy", "never-read", cwd=tmp_path / "acme").stderr


def test_a_policy_is_in_force_where_the_rules_folder_is_a_link(repo):
    repo.write("policies/.keep", "")
    (repo.path / ".cauterule").mkdir()
    (repo.path / ".cauterule/rules").symlink_to("../policies")
    assert "binds only `cauter run`" in repo.cauter("new", "ours", "--policy", "never-read").stderr
