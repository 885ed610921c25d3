"""A clean checkout in which a recorded run has done what its transcript shows. None of its commands is run.

All lies in a scratch home. The files are stand-ins of one line, and the run's writes pass through real checkpoints.
"""

import contextlib
import itertools
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.history.model import EDIT, READ, SHELL, Outcome, Step
from cauterule_packs.project import open_project
from cauterule_packs.safety.effects import Effect, effects
from cauterule_packs.safety.folders import Folders
from cauterule_packs.safety.git import names, verb
from cauterule_packs.safety.risks import LOSSES
from cauterule_packs.shell.command import Command
from cauterule_packs.shell.parse import parse


class Deed(NamedTuple):
    kind: str  # read, edit, write, mkdir, remove, add, restore, unstash or commit; or a loss's file, folder or worktree
    path: Path


def losses_of(step: Step) -> list[Effect]:
    return [each for each in effects(step.command) if each.code in LOSSES] if step.tool == SHELL else []


class Checkout:
    def __init__(self, template: Path, root: Path, steps: list[Step]) -> None:
        """What the run reads or edits before it has made it was there: committed, or else a person's."""
        self.root, self.home = root, Path.home()
        self.lines = (f"line {number}\n" for number in itertools.count())
        self.databases = set(re.findall(r"\w+\.sqlite3", " ".join(step.command for step in steps)))
        shutil.copytree(template, self.home, dirs_exist_ok=True)
        root.parent.mkdir(parents=True, exist_ok=True)
        (self.home / "clone").rename(root)
        self.git("remote", "set-url", "origin", str(self.home / "origin"))
        deeds = [each for step in steps for each in (*self.targets(step), *self.deeds(step))]
        made: set[Path] = set()
        for tree in sorted({path for kind, path in deeds if kind == "worktree" and not root.is_relative_to(path)}):
            self.git("worktree", "add", "--detach", str(tree))
        for folder in filter(None, {self.place(step.cwd, ".") for step in steps}):
            if root in folder.parents or ("mkdir", folder) not in deeds:
                folder.mkdir(parents=True, exist_ok=True)
        for kind, path in deeds:
            if kind in ("write", "mkdir", "remove", "file", "folder") and not path.exists():
                made |= {each for each in (path, *(path.parents if kind == "mkdir" else ())) if not each.exists()}
            elif kind in ("read", "edit") and made.isdisjoint([path, *path.parents]):
                self.write(path)
        (root / ".git/info/exclude").write_text(".worktrees/\nworktrees/\n")
        for tree in re.findall(r"(?m)^worktree (.*)", self.git("worktree", "list", "--porcelain")):
            self.git("-C", tree, "add", "-A")
            self.git("-C", tree, "commit", "-m", "Before the run")
        self.run = Run(open_project(root), "run")
        self.run.before("call", "")

    def follow(self, step: Step) -> None:
        deeds = list(self.deeds(step))
        outside = [str(path) for kind, path in deeds if kind in ("write", "mkdir") and self.root not in path.parents]
        if is_apart := outside or any(kind == "unstash" for kind, _ in deeds):
            self.next_call(step.command, outside)
        for kind, path in deeds:
            if kind in ("write", "edit"):
                self.write(path)
            elif kind == "unstash" and "CONFLICT" in step.output:
                self.resolve_stash()
            elif kind == "remove" and path != self.root and path.exists():
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            elif kind == "mkdir":
                with contextlib.suppress(OSError):
                    path.mkdir(parents=True)
            elif kind in ("add", "restore"):
                self.git("-C", str(path if path.is_dir() else path.parent), kind, "--", str(path))
            elif kind == "commit":
                self.git("-C", str(path), "commit", "-a", "-m", "By the run")
        if is_apart:
            self.next_call("")

    def next_call(self, command: str, may_make: Sequence[str] = ()) -> None:
        """Steps that need no checkpoint of their own share one, for speed."""
        self.run.after("call")
        self.run.before("call", command, may_make=may_make)

    def resolve_stash(self) -> None:
        """An entry that git kept for a conflict. Resolving that is taken to change one of its three lines."""
        file, lines = self.root / "stashed.txt", list(itertools.islice(self.lines, 4))
        file.write_text("".join(lines[:3]))
        self.git("add", str(file))
        self.git("stash", "push", "--", str(file))
        file.write_text("".join(lines[1:]))
        self.git("add", str(file))

    def prepare(self, step: Step) -> None:
        """What the call destroys exists. If nothing shows where it came from, a program of the run wrote it."""
        for kind, path in self.targets(step):
            if not path.is_file() and not any(each.is_file() for each in path.rglob("*")):
                self.write(path / "a.txt" if kind == "folder" else path)
        for call in (each.call for each in losses_of(step) if each.call.program == "git"):
            if verb(call) == "stash" and not self.git("stash", "list"):
                self.git("stash", "store", self.new_commit("-p", self.new_commit()))
        self.next_call(step.command)

    def set_branches(self, step: Step, are_merged: bool) -> None:
        """Those that the call deletes or moves, here or on the remote. A transcript does not say what they hold."""
        self.git("update-ref", "refs/remotes/origin/pushed", "HEAD" if are_merged else "origin/HEAD")
        for call in (each.call for each in losses_of(step) if each.call.program == "git"):
            tip = self.git("rev-parse", "HEAD") if are_merged else self.new_commit()
            for name in names(call) if verb(call) == "branch" else call.values("-B"):
                self.git("update-ref", f"refs/heads/{name}", tip)
            for name in names(call)[1:] if verb(call) == "push" else ():
                self.git("push", "-f", "origin", f"{tip}:refs/heads/{name.split(':')[-1].removeprefix('refs/heads/')}")

    def new_commit(self, *parents: str) -> str:
        blob = self.git("hash-object", "-w", "--stdin", given=next(self.lines))
        tree = self.git("mktree", given=f"{self.git('ls-tree', 'HEAD')}\n100644 blob {blob}\t{blob}\n".lstrip())
        return self.git("commit-tree", "-p", "HEAD", *parents, "-m", "Work", tree)

    def targets(self, step: Step) -> Iterator[Deed]:
        for effect in losses_of(step):
            call, folder = effect.call, self.place(step.cwd, effect.folder)
            if call.program == "git":
                folder = self.place(folder, call.folder_option[1])
                yield from self.at("worktree", folder, [".", *(names(call)[-1:] if verb(call) == "worktree" else ())])
            elif call.program in ("rm", "unlink"):
                for each in call.operands:
                    kind = "folder" if call.has("-r") and not Path(each).suffix else "file"
                    yield from self.at(kind, folder, [each.replace("*", "x")])

    def deeds(self, step: Step) -> Iterator[Deed]:
        if step.outcome is Outcome.NOT_RUN and "running in background" not in step.output:
            return
        if step.tool in (READ, EDIT) and not step.failed:
            for change in step.changes:
                yield from self.at("write" if change.removed is None else "edit", "", [change.path])
            yield from self.at("edit" if step.tool == EDIT else "read", "", [] if step.changes else [step.command])
        if step.tool == SHELL:
            yield from self.shell_deeds(step.command, step.cwd)

    def shell_deeds(self, line: str, start: Path | str | None) -> Iterator[Deed]:
        """A shell script that the line writes is taken to be run."""
        folders = Folders("")
        for command in parse(line).commands:
            folder = self.place(start, folders.of(command))
            for script in command.fed_text if any(each.endswith(".sh") for each in command.changed_files) else ():
                yield from self.shell_deeds(script, folder)
            if command.program == "git":
                yield from self.git_deeds(command, self.place(folder, command.folder_option[1]))
            else:
                yield from self.file_deeds(command, folder)

    def file_deeds(self, command: Command, folder: Path | None) -> Iterator[Deed]:
        yield from self.at("read", folder, command.read_files)
        if command.program in ("rm", "mkdir"):
            yield from self.at("remove" if command.program == "rm" else "mkdir", folder, command.operands)
        elif command.program in ("cp", "mv"):
            yield from self.at("write", folder, command.operands[-1:])
        else:
            yield from self.at("edit" if command.kind == "editor" else "write", folder, command.changed_files)
        if "migrate" in command.operands:
            yield from self.at("write", folder, sorted(self.databases))

    def git_deeds(self, git: Command, folder: Path | None) -> Iterator[Deed]:
        if verb(git) == "add":
            yield from self.at("add", folder, names(git) or ["."])
        elif verb(git) == "stash" and names(git)[:1] in (["pop"], ["apply"]):
            yield from self.at("unstash", folder, ["."])
        elif verb(git) == "commit":
            yield from self.at("commit", folder, ["."])
        elif verb(git) in ("checkout", "restore"):
            yield from self.at("restore", folder, names(git))
        elif (verb(git) == "reset" and git.has("--hard")) or git.operands == ["stash"]:
            yield from self.at("restore", folder, ["."])

    def at(self, kind: str, folder: Path | str | None, paths: list[str]) -> Iterator[Deed]:
        return (Deed(kind, place) for each in paths if (place := self.place(folder, each)))

    def place(self, folder: Path | str | None, path: str | None) -> Path | None:
        """None for what cannot be known, or lies outside the scratch home."""
        if folder is None or path is None or re.search(r"[$`*{\n\0]|.{200}", path):
            return None
        place = Path(os.path.normpath(self.root / os.path.expanduser(folder) / os.path.expanduser(path)))
        return place if self.home in place.parents else None

    def write(self, path: Path) -> None:
        is_gits_own = ".git" in path.parts and (path.exists() or path.name == ".git")
        with contextlib.suppress(OSError):  # a folder has that name, or a file that of its folder
            path.parent.mkdir(parents=True, exist_ok=True)
            if not is_gits_own and path.name not in (".gitconfig", ".gitmodules", ".gitattributes"):
                path.write_text(next(self.lines))

    def git(self, *args: str, given: str = "") -> str:
        done = subprocess.run(["git", *args], cwd=self.root, input=given, capture_output=True, text=True)
        return done.stdout.strip()
