"""One git repository that holds packs, asked through the user's own git."""

import contextlib
import functools
import tempfile
from collections import Counter
from pathlib import Path

from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git, GitError, is_attended
from cauterule_packs.git.settings import transport_settings
from cauterule_packs.packs import cache
from cauterule_packs.text import head_and_tail

LIST_SECONDS = 120
FETCH_SECONDS = 900

_ONE_BY_ONE = 2  # releases of one pack; past that the resolver is backtracking, and all are fetched at once
_EVERYTHING = ("+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")


class UnreachableSourceError(CauterError):
    """A pack's repository gave no answer, or offline is not in the cache."""


class PackRemote:
    """Each fetch goes into a repository of its own under `scratch`, so a failed one leaves nothing behind."""

    def __init__(self, url: str, scratch: Path, offline: bool, root: Path) -> None:
        self.url = url
        self.offline = offline
        self._scratch = scratch
        self._root = root
        self._failure: UnreachableSourceError | None = None
        self._refs: dict[str, str] | None = None
        self._fetched: dict[str, Git] = {}
        self._unlisted: dict[str, str] = {}  # the commit of a tag that was fetched by its name alone
        self._asked: Counter[str] = Counter()  # by the prefix of a pack's tags
        self._families: dict[str, Git] = {}
        self._whole: Git | None = None

    def refs(self) -> dict[str, str]:
        """The commit of HEAD and of each branch and tag, by full name. Offline, as they were last seen."""
        if self._refs is None:
            self._refs = cache.cached_refs(self.url) if self.offline else self._listed()
        if self.offline and not self._refs:
            raise self._not_cached()
        return self._refs

    def tags(self) -> dict[str, str]:
        prefix = "refs/tags/"
        return {name.removeprefix(prefix): commit for name, commit in self.refs().items() if name.startswith(prefix)}

    def tagged(self, tag: str) -> str | None:
        return self._unlisted.get(tag) or self.tags().get(tag)

    def fetch_new_tag(self, tag: str) -> str | None:
        """Its commit, in one connection and not two. None leaves it to the list of refs to say what is wrong."""
        ref, known = f"refs/tags/{tag}", cache.cached_refs(self.url)
        if not (self.offline or self._failure or self._refs or self._fetched or ref in known):
            with contextlib.suppress(GitError):
                git = self._fetch(["--depth=1"], [f"{ref}:{ref}"], LIST_SECONDS)
                if commit := git.commit_of(ref):
                    self._unlisted[tag], self._fetched[commit] = commit, git
                    cache.keep_refs(self.url, known | {ref: commit})
        return self._unlisted.get(tag)

    def full_commit(self, short: str) -> str:
        known = {commit for commit in self.refs().values() if commit.startswith(short)}
        if len(known) == 1:
            return known.pop()
        git = self.holding(short) if len(short) in (40, 64) else self._everything()
        return git.commit_of(short) or self.holding(short).run("rev-parse", short)

    def holding(self, commit: str) -> Git:
        """A repository that has the commit. History is fetched only where the server gives no less."""
        if commit not in self._fetched:
            git = self._whole or self._shallow(commit) or self._everything()
            if git is self._whole and git.commit_of(commit) is None:
                raise CauterError(
                    f"{self.url} has no commit {commit}, or more than one that starts so. "
                    "Check it; if the history was rewritten, choose a version that exists."
                )
            self._fetched[commit] = git
        return self._fetched[commit]

    def tag_object(self, tag: str) -> bytes:
        """Empty for a tag that is only a name for a commit."""
        ref = f"refs/tags/{tag}"
        git = self.holding(str(self.tagged(tag)))
        if not git.refs(ref):  # another ref has the same commit
            git = self._everything()
        return git.attempt("cat-file", "tag", ref).stdout

    def _listed(self) -> dict[str, str]:
        if self._failure:  # a host that does not answer is waited for once
            raise self._failure
        try:
            listing = self._git(self._scratch).run(
                "ls-remote", "--", self.url, "HEAD", "refs/heads/*", "refs/tags/*", timeout=LIST_SECONDS
            )
        except GitError as error:
            self._failure = self._unreachable(error)
            raise self._failure from error
        rows = [line.split("\t") for line in listing.split("\n") if line]
        refs = {name: commit for commit, name in rows if not name.endswith("^{}")}
        refs |= {name.removesuffix("^{}"): commit for commit, name in rows if name.endswith("^{}")}
        cache.keep_refs(self.url, refs)
        return refs

    def _shallow(self, commit: str) -> Git | None:
        ref = next((name for name, each in reversed(self.refs().items()) if each == commit), commit)
        family = ref.rpartition("/")[0]
        self._asked[family] += ref.startswith("refs/tags/")
        is_backtracking = self._asked[family] > _ONE_BY_ONE
        try:
            git = self._families.get(family) or self._fetch(
                ["--depth=1"], [f"{family}/*:{family}/*" if is_backtracking else ref]
            )
        except GitError as error:
            if error.__cause__:  # no answer in time: asking for more would not help
                raise self._unreachable(error) from error
            return None  # a plain file server knows no depth, and an old git serves no bare commit
        if is_backtracking:
            self._families[family] = git
        return git if git.commit_of(commit) else None

    def _everything(self) -> Git:
        if self._whole is None:
            self.refs()  # which tell the kind of object ids
            try:
                self._whole = self._fetch([], list(_EVERYTHING))
            except GitError as error:
                raise self._unreachable(error) from error
        return self._whole

    def _fetch(self, options: list[str], refspecs: list[str], timeout: float | None = None) -> Git:
        if self.offline:
            raise self._not_cached()
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        git = self._git(folder, GIT_DIR=str(folder))
        algorithm = "sha256" if any(len(commit) == 64 for commit in (self._refs or {}).values()) else "sha1"
        git.run("init", "--quiet", "--bare", "--template=", f"--object-format={algorithm}")
        quick = ("--quiet", "--keep", "--no-tags", "--no-auto-gc", "--no-recurse-submodules", "--update-shallow")
        git.run("fetch", *quick, *options, "--", self.url, *refspecs, timeout=timeout or FETCH_SECONDS)
        return git

    def _git(self, folder: Path, **env: str) -> Git:
        quiet = {} if is_attended() else {"GCM_INTERACTIVE": "never", "SSH_ASKPASS_REQUIRE": "never"}
        plain = {"GIT_LITERAL_PATHSPECS": "1", "GIT_NO_REPLACE_OBJECTS": "1"}
        return Git(folder, {**plain, **quiet, **self._settings, **env})

    @functools.cached_property
    def _settings(self) -> dict[str, str]:
        return transport_settings(Git(self._root), Git(self._scratch))

    def _unreachable(self, error: GitError) -> UnreachableSourceError:
        return UnreachableSourceError(
            f"cannot fetch {self.url}. Check the URL, and that `git ls-remote {self.url}` works for you; "
            f"--offline uses the cache. Git said:\n{head_and_tail(error.detail, 2000)}"
        )

    def _not_cached(self) -> UnreachableSourceError:
        return UnreachableSourceError(
            f"what is needed from {self.url} is not in the cache. Run again without --offline."
        )
