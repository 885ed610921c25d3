"""The branch into which the team merges its work."""

from collections.abc import Iterator, Mapping

from cauterule_packs.git.process import Git


def default_branches(git: Git, forge: Mapping[str, str]) -> Iterator[list[str]]:
    """The likeliest first, each as its tips here and on the remote: either may be missing or behind the other."""
    remote = f"refs/remotes/{forge.get('remote', 'origin')}/"
    default = (git.lookup("symbolic-ref", "--quiet", f"{remote}HEAD") or "").removeprefix(remote)
    for name in filter(None, (forge.get("base"), default, "main", "master", git.config("init.defaultBranch"))):
        names = (f"refs/heads/{name}", remote + name)
        if tips := [commit for ref, commit in git.refs(*names).items() if ref in names]:
            yield tips
