"""The rules that other clones have proposed or merged, which this one must not propose again."""

import contextlib

from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import QUIET_FETCH, Git
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.review.branches import BRANCH_PREFIX, rules_in, rules_on_branches
from cauterule_packs.review.hosts import outgoing
from cauterule_packs.review.hosts.remote import chosen_remote
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.rule import Rule


def rules_elsewhere(project: Project) -> tuple[list[Rule], list[Rule]]:
    """Those on rule branches, and those that the remote's base has gained. Only the former's tracking refs move."""
    git, settings = Git(project.root, hooks=False), read_config(project).section("forge")
    merged: list[Rule] = []
    with contextlib.suppress(CauterError):  # the pull request will meet the same trouble, and explain it
        if remote := chosen_remote(git, settings):
            ours = f"+refs/heads/{BRANCH_PREFIX}*:refs/remotes/{remote.name}/{BRANCH_PREFIX}*"
            git.run("fetch", *QUIET_FETCH, "--no-prune", "--", remote.name, ours, timeout=outgoing.NETWORK_TIMEOUT)
            base = outgoing.fetch_upstream(git, remote, BRANCH_PREFIX, settings.get("base")).base_commit
            added = ("diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", "HEAD", base, "--", f"{FOLDER}/rules")
            merged = list(rules_in(git, [(base, path) for path in git.paths(*added)]))
    return rules_on_branches(project), merged
