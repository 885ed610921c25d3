"""Where a repository keeps its rules and our local state. Found without starting git."""

from __future__ import annotations

import functools
import os
from pathlib import Path

from cauterule_packs.errors import CauterError

FOLDER = ".cauterule"
PERSONAL_PREFIX = "user:"  # of the ids of personal rules


class Project:
    is_user = False

    def __init__(self, root: Path | str, git_dir: Path | str, common_dir: Path | str) -> None:
        self.root, self.git_dir, self.common_dir = Path(root), Path(git_dir), Path(common_dir)
        self._lay_out(self.root / FOLDER, self.common_dir / "cauterule", self.git_dir / "cauterule")

    def _lay_out(self, folder: Path, shared: Path, own: Path) -> None:
        self.folder, self.shared_state, self.worktree_state = folder, shared, own
        self.config_file = folder / "config.yaml"
        self.rules_folder = folder / "rules"
        self.packs_folder = folder / "packs"
        self.drafts_folder = folder / "drafts"  # for an agent whose sandbox keeps it out of `.git`
        # Shared by all worktrees.
        self.history_file = shared / "history.sqlite"
        self.spool_folder = shared / "spool"
        self.snapshots_folder = shared / "snapshots"
        self.checkpoints_pointer = shared / "checkpoints-at"
        self.candidates_folder = shared / "candidates"
        self.rejected_folder = shared / "rejected"
        self.mentioned_file = shared / "mentioned"
        self.runs_folder = shared / "runs"
        self.notices_folder = shared / "notices"
        self.told_folder = shared / "told"
        self.hook_log = shared / "hook.log"
        self.program_file = shared / "program"
        self.hook_folders_file = shared / "hook-folders"
        self.hook_scripts_folder = shared / "git-hooks"
        self.learning_requests_folder = shared / "learning"
        self.learner_lock = shared / "learner.lock"
        self.learner_rest_file = shared / "learner.rest"
        self.learner_pause_file = shared / "learner.pause"
        self.learn_lock = shared / "learn.lock"
        self.model_cache = shared / "model"
        self.pull_requests_folder = shared / "requests"
        self.pull_requests_lock = shared / "requests.lock"
        self.analysis_cache = shared / "analysis"
        self.earlier_analysis_cache = shared / "analysis-earlier"
        self.pack_matches_cache = shared / "pack-matches"
        self.merged_cache = shared / "merged"
        self.consent_file = shared / "consent"
        self.known_failures_cache = shared / "known"
        self.brief_cache = shared / "brief"
        self.stopped_file = shared / "stopped"
        self.allowed_file = shared / "allowed"
        self.sync_mirror = shared / "sync.git"
        self.sync_file = shared / "sync.json"
        self.idle_sync_cache = shared / "sync.idle"
        self.sync_lock = shared / "sync.lock"
        # Of this worktree alone.
        self.index_file = own / "index"
        self.index_lock = own / "index.lock"
        self.lint_cache = own / "checked"
        self.config_cache = own / "config"
        self.settled_packs_cache = own / "settled"
        self.commit_lock = own / "commit.lock"
        self.commit_journal = own / "commit.json"
        self.packs_lock = own / "packs.lock"
        self.installed_folder = own / "installed"
        self.run_file = own / "run.json"
        self.run_lock = own / "run.lock"

    @property
    def has_consent(self) -> bool:
        """Whether someone set cauter up in this clone. Earlier releases left only their git hooks' program file."""
        return self.consent_file.exists() or self.program_file.exists()

    @property
    def user(self) -> User:
        return _user_at(_user_folders())

    @property
    def is_visited(self) -> bool:
        """Nobody set cauter up here, and only personal rules bring us. We then make no branch and no snapshot."""
        return not self.folder.is_dir() and not self.has_consent and self.user.folder.is_dir()

    def relative(self, path: Path | str) -> str:
        """The path from the root with forward slashes: empty for the root, unchanged if it lies outside."""
        if path == str(self.root):
            return ""
        real, root = (os.path.join(each, "") for each in (os.path.realpath(path), self.root))
        if not os.path.normcase(real).startswith(os.path.normcase(root)):
            return str(path)
        return real[len(root) : -1].replace(os.sep, "/")

    def shown(self, path: Path | str) -> str:
        """For a message. A personal file is named in full, even where this repository holds it."""
        return str(path) if Path(path).is_relative_to(self.user.folder) else self.relative(path)


class User(Project):
    """The personal folder, laid out like `.cauterule/`. It may lie in a dotfiles repository, so its state is apart."""

    is_user = True

    def __init__(self) -> None:
        folder, state = _user_folders()
        super().__init__(folder, state, state)
        self._lay_out(self.root, self.git_dir, self.git_dir)
        self.visited_file = self.shared_state / "visited"
        self.learned_folder = self.shared_state / "learned"

    def shown(self, path: Path | str) -> str:
        return str(self.root / path)

    def note_visit(self, project: Project) -> None:
        """Before a repository that was not set up gets state, so that `cauter uninstall --user` can find that."""
        if project.shared_state.is_dir() or not project.is_visited:
            return
        project.shared_state.mkdir(exist_ok=True)
        self.shared_state.mkdir(parents=True, exist_ok=True)
        with self.visited_file.open("ab") as file:
            file.write(os.fsencode(project.root) + b"\0")


def _user_folders() -> tuple[str, str]:
    """Of the personal rules, and of their state."""
    folder = os.path.realpath(f"{base_folder('XDG_CONFIG_HOME', '.config')}/cauterule")
    return folder, os.path.join(base_folder("XDG_STATE_HOME", ".local/state"), "cauterule-packs")


# Both hold only paths, and making those anew would take a third of a hook's answer.
_project_at = functools.lru_cache(maxsize=16)(Project)
_user_at = functools.lru_cache(maxsize=1)(lambda _folders: User())


def base_folder(variable: str, in_home: str) -> str:
    """By the XDG rule, which ignores a relative path."""
    configured = os.environ.get(variable, "")
    folder = configured if os.path.isabs(configured) else os.path.expanduser(f"~/{in_home}")
    return folder if os.path.isabs(folder) else os.devnull  # with no home, a repository's own `~` must not stand in


def cache_folder() -> Path:
    return Path(base_folder("XDG_CACHE_HOME", ".cache")) / "cauterule-packs"


def find_project(start: Path | str | None = None) -> Project | None:
    root = os.path.realpath(start or ".")
    while True:
        git_dir = os.path.join(root, ".git")
        if os.path.isfile(git_dir):  # a linked worktree or a submodule
            git_dir = _pointed_to(git_dir)
        if os.path.exists(os.path.join(git_dir, "HEAD")):
            pointer = os.path.join(git_dir, "commondir")
            return _project_at(root, git_dir, _pointed_to(pointer) if os.path.exists(pointer) else git_dir)
        if os.path.dirname(root) == root:
            return None
        root = os.path.dirname(root)


def open_project(start: Path | None = None) -> Project:
    project = find_project(start)
    if project is None:
        raise CauterError(
            f"{os.path.abspath(start or '.')} is not in a git repository (looked there and in every folder above). "
            "Change to your repository, or run `git init`."
        )
    return project


def _pointed_to(pointer: str) -> str:
    with open(pointer, "rb") as file:
        target = os.fsdecode(file.read()).removeprefix("gitdir:").strip()
    return os.path.realpath(os.path.join(os.path.dirname(pointer), target))
