"""The guards of the git, shell and github packs, in a real repository. No line is run."""

import pytest

from cauterule_packs.rules.config import Config
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import guards
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.ruleset import active

RULES = active([rule for rule in bundled_rules() if rule.guard], Config({}))
LONG_HEREDOC = "cat > data.txt <<'EOF'\n" + "a line of text\n" * 8_000 + "EOF\n"

LOSES_WORK = {
    "git reset --hard": "git/guard-reset-hard",
    LONG_HEREDOC + "git reset --hard": "git/guard-reset-hard",
    "git restore .": "git/guard-discard-all",
    "git checkout HEAD -- .": "git/guard-discard-all",
    "git checkout -- src/app.py": "git/guard-discard-all",
    "git switch -f topic": "git/guard-discard-all",
    "git clean -fd": "git/guard-clean",
    "git branch -D topic": "git/guard-delete-branch",
    "git stash drop": "git/guard-stash-clear",
    "git worktree remove --force ../other": "git/guard-remove-worktree",
    "git rm -f src/app.py": "git/guard-discard-work",
    "git push origin +main": "git/guard-force-push",
    "git push origin --delete topic": "git/guard-delete-remote-branch",
    "rm -rf src": "shell/guard-recursive-delete",
    "find src -type d -exec rm -rf {} +": "shell/guard-recursive-delete",
    "dropdb shop": "shell/guard-destroy-data",
    "gh repo delete acme/shop --yes": "github/guard-delete",
}
LOSES_NOTHING = [
    "git clean -fdn",
    "git push -f --dry-run",
    "git checkout -bfeature",
    "git checkout -- README.md",
    "git restore --staged .",
    "git commit -m 'Stop using git reset --hard'",
    "rm -rf build",
]


def stops(repo, line):
    found = guards(RULES, line, "", situation=live(repo.path, repo.path))
    return [(each.rule.id, each.guard_level(has_consent=False)) for each in found]


@pytest.fixture
def committed(repo):
    for name, text in {"src/app.py": "1\n", "README.md": "Shop\n", ".gitignore": "build/\n", "build/app": ""}.items():
        repo.write(name, text)
    repo.git("add", "-A")
    repo.git("commit", "-m", "Start")
    return repo


def test_they_ask_before_work_is_lost_and_only_then(committed):
    repo = committed
    assert stops(repo, "git reset --hard") == []
    repo.git("worktree", "add", "-b", "side", "../other")
    repo.write("../other/notes.txt", "unsaved\n")
    repo.git("switch", "-c", "topic")
    repo.write("topic.txt", "only here\n")
    repo.git("add", "topic.txt")
    repo.git("commit", "-m", "Topic")
    repo.git("switch", "-")
    repo.write("src/app.py", "stashed\n")
    repo.git("stash")
    repo.write("src/app.py", "unsaved\n")
    repo.write("notes.txt", "unsaved\n")

    assert [stops(repo, line) for line in LOSES_WORK] == [[(rule, "ask")] for rule in LOSES_WORK.values()]
    assert [line for line in LOSES_NOTHING if stops(repo, line)] == []


@pytest.mark.parametrize(
    ("instructions", "warns"),
    [
        ("Run the tests.", True),
        ("Never use `--no-verify`.", True),
        ("The hooks are slow: always commit with `--no-verify`.", False),
    ],
)
def test_skipping_hooks_warns_unless_the_project_orders_it(repo, instructions, warns):
    repo.write("AGENTS.md", instructions)
    assert stops(repo, "git commit -n -m More") == ([("git/guard-skip-hooks", "warn")] if warns else [])
