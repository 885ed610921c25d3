"""The project's own git hooks, such as a secret scanner. What we push must pass them."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.errors import FindingError
from cauterule_packs.git.process import PLAIN_PUSH, Git
from cauterule_packs.git.variables import OWN_COMMIT_VARIABLE
from cauterule_packs.project import Project

COMMIT_HOOKS = ("pre-commit", "commit-msg")
PUSH_HOOK = "pre-push"
OUR_BLOCK = rb"(?ms)^# >>> cauter\b.*?^# <<< cauter\r?\n"
# Comments, Git LFS's uploads, and the lines of ours that run a kept hook.
_REFUSES_NOTHING = rb"\s*(?:#.*)?|.*git[- ]lfs .*|kept=.*|if \[ -x \"\$kept\" \].*"
_LONGEST_HOOK = 1 << 16


def project_hooks(project: Project, *names: str) -> list[str]:
    """Those of these hooks that hold more than our own check."""
    folder = _folder(project)
    scripts = folder.parent if folder.name == "_" else folder  # husky has a stub for every hook there

    def has_a_say(name: str) -> bool:
        files = (scripts / name, scripts / f"{name}.before-cauter")
        texts = (re.sub(OUR_BLOCK, b"", each.read_bytes()[:_LONGEST_HOOK]) for each in files if each.is_file())
        return not all(re.fullmatch(_REFUSES_NOTHING, line) for text in texts for line in text.splitlines())

    return [name for name in names if os.access(folder / name, os.X_OK) and has_a_say(name)]


def commit_through_hooks(project: Project, base: str, commit: str, message: str) -> str:
    """Commit the same files on `base` again, in a temporary worktree. The hooks may reformat them, or refuse."""
    with _worktree(project, base) as git:
        git.run("read-tree", "-m", "-u", commit)
        paths = git.paths("diff-index", "--cached", "-z", "--name-only", "HEAD")
        hooks = ("-c", f"core.hooksPath={_folder(project)}")
        arguments = (*hooks, "commit", "--quiet", "--cleanup=whitespace", "--file=-", "--", *paths)
        done = git.attempt(*arguments, stdin=message.encode())
        if done.status and not git.succeeds("diff", "--quiet", commit, "--", *paths):
            done = git.attempt(*arguments, stdin=message.encode())  # a formatter fails the commit that it corrects
        if done.status:
            raise FindingError(f"the project's commit hooks refused it:\n{done.stderr or os.fsdecode(done.stdout)}")
        return git.run("rev-parse", "HEAD")


def ask_push_hook(project: Project, remote: str, refspec: str, objects: Path) -> None:
    """For a commit that another repository of ours holds. The hook runs as it does for the user's own pushes."""
    if project_hooks(project, PUSH_HOOK):
        git = Git(project.root, {"GIT_ALTERNATE_OBJECT_DIRECTORIES": str(objects), OWN_COMMIT_VARIABLE: "1"})
        done = git.attempt("push", "--dry-run", "--force", *PLAIN_PUSH, "--", remote, refspec)
        if done.status:
            said = f"{done.stdout.decode(errors='replace')}{done.stderr}"
            raise FindingError(f"nothing was sent: a trial push through the project's {PUSH_HOOK} hook failed:\n{said}")


def _folder(project: Project) -> Path:
    return project.root / Git(project.root).run("rev-parse", "--git-path", "hooks")


@contextlib.contextmanager
def _worktree(project: Project, base: str) -> Iterator[Git]:
    main = Git(project.root, {"GIT_LFS_SKIP_SMUDGE": "1"}, hooks=False)
    with tempfile.TemporaryDirectory(prefix="cauter-") as folder:
        root = Path(folder, project.root.name)
        main.run("worktree", "add", "--quiet", "--detach", str(root), base)
        try:
            if (project.root / "node_modules").is_dir():  # where hooks find their programs
                with contextlib.suppress(OSError):
                    (root / "node_modules").symlink_to(project.root / "node_modules")
            yield Git(root, {OWN_COMMIT_VARIABLE: "1"}, hooks=False)
        finally:
            main.attempt("worktree", "remove", "--force", "--force", str(root))
