"""Puts back commits, stash entries, tags and notes, or a whole repository. No commit is lost by it."""

import contextlib
import re
import shutil
from collections.abc import Sequence

from cauterule_packs.checkpoints.commits import Repository
from cauterule_packs.checkpoints.copies import NoCopyError
from cauterule_packs.checkpoints.losses import in_words, shown
from cauterule_packs.checkpoints.model import CONFIG, MADE, NOTES, STASH, Move
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.git.process import Git, GitError

_BRANCHES = "refs/heads/"
_SWITCH = ("switch", "--quiet", "--no-overwrite-ignore", "--no-recurse-submodules")
_MAKING_A_COMMIT = r"(?:commit|revert|cherry-pick|am)\b|(?:merge|pull).*: Merge made"  # in a reflog
_UPDATE = ("update-ref", "-m", "cauter undo")


def begin_anew(store: Store) -> None:
    """An empty repository in the place of a removed one, or the one that has taken its place, made ready."""
    repository = Repository(store, store.name(store.project.common_dir))
    if not (repository.git_dir / "HEAD").exists():
        store.git("").run("init", "-q", f"--object-format={store.state['hash']}")
    if (repository.kept / "shallow").exists():
        shutil.copyfile(repository.kept / "shallow", repository.git_dir / "shallow")


def is_damaged(store: Store) -> bool:
    """Whether a worktree that git could read at the last look is still there, and git no longer can."""
    is_there = store.tree in store.trees and (store.project.git_dir / "HEAD").exists()
    return is_there and not store.git(store.tree).succeeds("status", "--porcelain", "--untracked-files=no")


def mend(store: Store) -> bool:
    """Returns whether the index was begun anew. A damaged index or config stays beside the new one."""
    git, git_dir = store.git(store.tree), store.project.git_dir
    head, branch, _, repository = store.trees[store.tree]
    restore_objects(store, repository)
    (store.project.common_dir / "refs").mkdir(exist_ok=True)
    if not re.match(rb"ref: refs/|[0-9a-f]{40}", (git_dir / "HEAD").read_bytes()):
        (git_dir / "HEAD").write_text(f"ref: {_BRANCHES}{branch}\n" if branch else f"{head}\n")
    config, kept = store.project.common_dir / "config", store.files().get(CONFIG)
    if kept and kept.work and not Git(store.folder).succeeds("config", "--list", "--file", str(config)):
        content = store.copies.read(kept.work)
        shutil.copyfile(config, config.with_suffix(".damaged"))
        write_atomically(config, content)
    if git.succeeds("ls-files") or not git.succeeds("rev-parse", "--git-dir"):
        return False
    (git_dir / "index").replace(git_dir / "index.damaged")
    git.run("read-tree", head or "--empty")
    return True


def restore_objects(store: Store, name: str) -> None:
    """All that we have, as it is: git cannot be asked what it lacks."""
    repository = Repository(store, name)
    (packs := repository.git_dir / "objects/pack").mkdir(parents=True, exist_ok=True)
    for file in sorted(repository.kept.glob("pack/pack-*"), key=lambda each: each.suffix == ".idx"):
        shutil.copyfile(file, temporary := packs / "tmp_cauter")
        temporary.replace(packs / file.name)


def switch_back(store: Store, removal: Move) -> None:
    """HEAD and the index, once the refs of a removed repository are back."""
    git = store.git(store.tree)
    _fetched(Repository(store, removal.repository), removal.commit)
    if removal.ref:
        git.run("symbolic-ref", "HEAD", _BRANCHES + removal.ref)
    else:
        git.run(*_UPDATE, "--no-deref", "HEAD", removal.commit)
    git.run("read-tree", "HEAD")


def restore_names(store: Store, moves: Sequence[Move], is_whole: bool) -> list[str]:
    """Of one repository. In one that was begun anew, a branch of the same name gives way, and gets another."""
    repository, said = Repository(store, moves[0].repository), []
    git, now = repository.own, repository.refs()
    wanted = [move for move in moves if now.get(move.ref) != move.commit and not move.ref.endswith("/HEAD")]
    wanted = [move for move in wanted if is_whole or move.ref not in now or move.ref.startswith((NOTES, "refs/tags/"))]
    _fetched(repository, *(move.commit for move in wanted))
    lines = []
    for move in wanted:
        target, taken = move.commit, now.get(move.ref)
        if taken and move.ref.startswith(NOTES):
            target = git.run("commit-tree", "-p", taken, "-m", "Notes put back", f"{move.commit}^{{tree}}")
        elif taken and move.ref.startswith(_BRANCHES):
            said.append(_set_aside(git, move.ref, taken))
        lines.append(f"update {move.ref} {target}\n")
        said += [] if is_whole or move.ref.startswith("refs/remotes/") else [in_words(store, move)]
    git.run(*_UPDATE, "--stdin", stdin="".join(lines).encode(errors="surrogateescape"))
    for head in (move for move in moves if move.ref.endswith("/HEAD") and move.ref not in now):
        siblings = [each.ref for each in wanted if each.ref.startswith(head.ref[:-4]) and each.commit == head.commit]
        if siblings:  # a remote's default branch
            git.run("symbolic-ref", head.ref, min(siblings, key=lambda ref: not ref.endswith(("/main", "/master"))))
    return said


def restore_stashes(store: Store, name: str, moves: Sequence[Move]) -> list[str]:
    """Of one repository, newest first, which is the order that they get again."""
    repository = Repository(store, name)
    git, listed = repository.own, repository.stashes()
    wanted = [move for move in moves if move.commit not in listed]
    commits = [move.commit for move in wanted]
    _fetched(repository, *commits)
    if not listed and (newest := git.commit_of(STASH)):  # an expired reflog no longer lists it
        commits.insert(0, newest)
        if not wanted:  # git logs no update to the same commit
            git.run("update-ref", "-d", STASH)
    for commit in reversed(commits):
        subject = git.run("log", "-1", "--no-show-signature", "--format=%s", commit)
        git.run("update-ref", "--create-reflog", "-m", subject, STASH, commit)
    names = {move: f"stash@{{{commits.index(move.commit)}}}" for move in wanted}
    return [f"{in_words(store, move)}; for its files: git stash pop --index {name}" for move, name in names.items()]


def restore_commit(store: Store, move: Move) -> list[str]:
    """On its own branch, unless work has gone on there since. Then on a new one."""
    repository = Repository(store, move.repository)
    _fetched(repository, move.commit)
    if not repository.unreached([move.commit]):
        return []
    git, said = repository.own, [in_words(store, move)]
    is_branch = move.ref.startswith(_BRANCHES)
    taken = git.commit_of(move.ref) if is_branch else None
    is_behind = not taken or git.succeeds("merge-base", "--is-ancestor", taken, move.commit)
    is_newer = any(each.fate == MADE and each.commit == taken for each in store.moves(move.look))
    if is_branch and (is_behind or not is_newer):
        aside = [] if is_behind or not taken else [_set_aside(git, move.ref, taken)]
        if _moved(store, move):
            return said + aside
    branch = f"recovered-{move.commit[:7]}"
    git.run(*_UPDATE, _BRANCHES + branch, move.commit, "")
    return [f"{in_words(store, move)}, on a new branch; for its files: git switch {branch}"]


def restore_head(store: Store, tree: str, move: Move) -> list[str]:
    """With its files. It stays where the call made commits, or where git would overwrite an unsaved file."""
    git, repository = store.git(tree), Repository(store, store.trees[tree].repository)
    head, branch = git.commit_of("HEAD"), git.current_branch() or ""
    if not head or (head, branch) == (move.commit, move.ref):
        return []
    with contextlib.suppress(GitError):  # `restore_commit` tells of one that has no copy
        repository.bring_back([] if move.ref else [move.commit])
    if repository.committed_since(git, move.commit, _MAKING_A_COMMIT):
        return []
    if move.ref and move.ref != branch:  # `switch -C` would reset it, and take it from another worktree
        is_taken = any((each.repository, each.branch) == (repository.name, move.ref) for each in store.trees.values())
        if is_taken or git.commit_of(_BRANCHES + move.ref) != move.commit:
            return []
    left = [*([] if branch else [head]), *([_BRANCHES + move.ref] if move.ref else [])]
    target = ("--no-track", "-C", move.ref) if move.ref else ("--detach",)
    if _would_lose(git, left, move.ref, move.commit) or not git.succeeds(*_SWITCH, *target, move.commit):
        return []
    return [f"HEAD{f' of {shown(store, tree)}' * (tree != store.tree)}, on {move.ref or move.commit[:7]}"]


def remove_branch(store: Store, move: Move) -> list[str]:
    """One that the call made, if it is only a name. Git refuses while it is checked out."""
    git, name = Repository(store, move.repository).own, move.ref.removeprefix(_BRANCHES)
    is_unused = git.commit_of(move.ref) == move.commit and not _would_lose(git, [move.commit], name)
    return [f"(the call's branch {name} is removed)"] if is_unused and git.succeeds("branch", "-D", name) else []


def _would_lose(git: Git, tips: Sequence[str], branch: str, *kept: str) -> bool:
    """Whether they reach a commit that no ref but that branch does."""
    others = (f"--exclude={_BRANCHES}{branch}", "--glob=refs/*", *kept)
    return bool(git.run("rev-list", "-1", "--ignore-missing", *tips, "--not", *others, "--"))


def _set_aside(git: Git, ref: str, commit: str) -> str:
    git.run(*_UPDATE, f"{_BRANCHES}replaced-{commit[:7]}", commit)
    return f"(the newer {ref.removeprefix(_BRANCHES)} is now the branch replaced-{commit[:7]})"


def _moved(store: Store, move: Move) -> bool:
    """With its files, where it is checked out. Git refuses if that would overwrite any that is unsaved."""
    for root, (_, branch, _, name) in store.trees.items():
        if (name, _BRANCHES + branch) == (move.repository, move.ref):
            return store.git(root).succeeds(*_SWITCH, "--no-track", "-C", branch, move.commit)
    return Repository(store, move.repository).own.succeeds(*_UPDATE, move.ref, move.commit)


def _fetched(repository: Repository, *objects: str) -> None:
    with contextlib.suppress(GitError):
        repository.bring_back(objects)
        return
    if repository.lacks_pushed and not repository.is_too_large:
        raise CauterError("the history that a remote has was too large to keep. Run `git fetch --all`, and undo again")
    raise NoCopyError("git has removed it, and it has no copy")
