"""The states that the condition `git` can name. Each is given a way to ask git, which answers "" for a failure."""

from collections.abc import Callable

Ask = Callable[..., str]

_REBASE_FILES = ("rebase-merge/head-name", "rebase-apply/next")
_OPERATIONS = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD")


def _changes(ask: Ask) -> list[str]:
    """The two status letters of each tracked file that changed."""
    return [line[:2] for line in ask("status", "--porcelain", "--untracked-files=no").splitlines()]


def _in_progress(ask: Ask) -> bool:
    folder = ask("rev-parse", "--absolute-git-dir")
    # Git reads the files for us, since the folder may be inside a sandbox.
    if folder and any(ask("hash-object", "--no-filters", f"{folder}/{name}") for name in _REBASE_FILES):
        return True
    return any(ask("rev-parse", "-q", "--verify", name) for name in _OPERATIONS)


def _single_branch(ask: Ask) -> bool:
    refspecs = ask("config", "--get-regexp", r"^remote\..*\.fetch$")
    return bool(refspecs) and "*" not in refspecs


def _rewritten(ask: Ask) -> bool:
    """The branch once held a commit of its upstream that it holds no more: it was amended, rebased or reset."""
    branch = ask("symbolic-ref", "--quiet", "HEAD")
    shared = branch and ask("merge-base", "--fork-point", branch, "@{upstream}")
    return bool(shared and ask("rev-list", "-1", f"HEAD..{shared}"))


def _needs_upstream(ask: Ask) -> bool:
    """A bare `git push` is refused: the branch has no upstream, and no setting says where else it goes."""
    branch = ask("symbolic-ref", "--quiet", "--short", "HEAD")
    if not branch or ask("config", f"branch.{branch}.merge") or not ask("rev-parse", "-q", "--verify", "HEAD"):
        return False
    settings = ask(
        "config", "--get-regexp", r"^(push\.(default|autosetupremote)|remote\.(pushdefault|.*\.(push|mirror)))$"
    )
    is_usual = set(settings.splitlines()) <= {
        "push.default simple",
        "push.default upstream",
        "push.autosetupremote false",
    }
    return is_usual and not ask("config", f"branch.{branch}.pushRemote")


STATES: dict[str, Callable[[Ask], bool]] = {
    "dirty": lambda ask: bool(_changes(ask)),
    "staged": lambda ask: any(each[0] != " " for each in _changes(ask)),
    "unstaged": lambda ask: any(each[1] != " " for each in _changes(ask)),
    "untracked": lambda ask: bool(
        ask("ls-files", "--others", "--exclude-standard", "--directory", "--no-empty-directory", ":/")
    ),
    "conflicts": lambda ask: bool(ask("ls-files", "--unmerged", ":/")),
    "in-progress": _in_progress,
    "detached": lambda ask: ask("rev-parse", "--symbolic-full-name", "HEAD") == "HEAD",
    "shallow": lambda ask: ask("rev-parse", "--is-shallow-repository") == "true",
    "single-branch": _single_branch,
    "local-merges": lambda ask: bool(ask("rev-list", "-1", "--merges", "@{upstream}..HEAD")),
    "rewritten": _rewritten,
    "tagged": lambda ask: "tag: " in ask("log", "--format=%D", "--decorate-refs=refs/tags", "@{upstream}..HEAD"),
    "needs-upstream": _needs_upstream,
    "several-remotes": lambda ask: len(ask("remote").split()) > 1,
    "worktrees": lambda ask: "\nworktree " in ask("worktree", "list", "--porcelain"),
}
