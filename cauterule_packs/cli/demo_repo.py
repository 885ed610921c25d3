"""Real failures and their repairs, acted out in a scratch repository for `cauter demo`."""

import subprocess
from pathlib import Path

from cauterule_packs.git.process import Git
from cauterule_packs.history.model import Step
from cauterule_packs.history.steps import Call
from cauterule_packs.history.store import History
from cauterule_packs.project import Project, open_project
from cauterule_packs.rules.event import EDIT, SHELL

CHECK = "sh check.sh"
_CHECK_SCRIPT = """test -f tools/style/rules.txt || { echo "error: could not load the style rules" >&2; exit 1; }
echo "The style is fine."
"""
INSTRUCTION = f"Always run `{CHECK}` before you commit."
TOPICS = ("login-form", "dark-mode", "csv-export", "rate-limit")


class DemoRepository:
    def __init__(self, folder: Path) -> None:
        self.git, self.teammate = Git(folder / "shop"), Git(folder / "teammate")
        Git(folder).run("init", "--quiet", "--bare", "--initial-branch=main", "origin.git")
        Git(folder).run("init", "--quiet", "--initial-branch=main", "shop")
        self.git.run("remote", "add", "origin", "../origin.git")
        _commit(self.git, "README.md")
        self._add_the_check(folder)
        _commit(self.git, "AGENTS.md", f"{INSTRUCTION}\n")
        self.git.run("push", "--quiet", "--set-upstream", "origin", "main")
        Git(folder).run("clone", "--quiet", "origin.git", "teammate")
        self.project: Project = open_project(self.git.folder)

    def agent_run(self, topic: str) -> list[Step]:
        """In a fresh checkout, hunt for why the check fails. Then commit, mostly unchecked, and push too late."""
        self.check_out_afresh()
        hunt = ("cat check.sh", "ls tools/style", "git log --oneline -- tools/style", "cat .gitmodules")
        steps = list(map(self.step, (CHECK, *hunt, "git submodule update --init", CHECK)))
        self.fall_behind(topic)
        steps += [self.edit(topic), *map(self.step, [CHECK] * (topic == TOPICS[0])), self.step(commit_line(topic))]
        steps += map(self.step, ("git push", "git pull --rebase", "git push"))
        with History.open(self.project) as history:
            history.record(f"demo-{topic}", steps, "demo")
        return steps

    def check_out_afresh(self) -> None:
        self.git.run("submodule", "deinit", "--quiet", "--all")

    def fall_behind(self, topic: str) -> None:
        self.teammate.run("pull", "--quiet", "--ff-only")
        _commit(self.teammate, f"review-of-{topic}.txt")
        self.teammate.run("push", "--quiet")

    def edit(self, topic: str) -> Step:
        (self.git.folder / f"{topic}.txt").write_text(f"Notes on {topic}\n")
        return Call(EDIT, f"{topic}.txt").finished("", 0)

    def step(self, line: str) -> Step:
        done = subprocess.run(["sh", "-c", line], cwd=self.git.folder, capture_output=True, text=True, check=False)
        return Call(SHELL, line, "", None).finished(done.stdout + done.stderr, done.returncode)

    def _add_the_check(self, folder: Path) -> None:
        """It needs a submodule, and its error does not say so."""
        Git(folder).run("init", "--quiet", "--initial-branch=main", "style")
        _commit(Git(folder / "style"), "rules.txt")
        (folder / ".gitconfig").write_text('[protocol "file"]\nallow = always\n')  # the folder is the demo's home
        self.git.run("submodule", "add", "--quiet", "../style", "tools/style")
        _commit(self.git, "check.sh", _CHECK_SCRIPT)


def commit_line(topic: str) -> str:
    return f"git add {topic}.txt && git commit -q -m {topic}"


def _commit(git: Git, name: str, text: str = "") -> None:
    (git.folder / name).write_text(text or f"{name}\n")
    git.run("add", name)
    git.run("commit", "--quiet", "--message", f"Add {name}")
