"""What a git command would lose."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.git.look import look
from cauterule_packs.git.process import Git
from cauterule_packs.project import find_project
from cauterule_packs.safety.effects import Effect
from cauterule_packs.safety.folders import joined
from cauterule_packs.safety.git import names, verb
from cauterule_packs.safety.work import NOTHING, Site, Stake, together
from cauterule_packs.shell.command import Command
from cauterule_packs.text import counted

_SHARED_BRANCH = r"main|master|trunk|dev|develop|prod|production|staging|release"
_RELEASE_BRANCH = r"release.+"  # shared too, but it is usual to delete one once it is merged

_REMOTE_SECONDS = 3
_REPEATING = r"\b(?:done|xargs|parallel)\b"
_REWORDING = {"--msg-filter", "--env-filter", "-f", "--force", "--"}  # as in a rebase, the files and the reflog stay
_NAMING_COMMITS = ("rev-list", "rev-parse", "merge-base", "for-each-ref", "describe")  # what a variable then holds


def git_loss(effect: Effect, site: Site) -> Stake | None:
    """None where it cannot be known."""
    call = effect.call
    for option in (each for each in call.parsed.leading if each.name == "-C"):
        site = site._replace(folder=joined(site.folder, option.value))
    if site.is_scratch(".") and verb(call) != "push":
        return NOTHING
    if verb(call) == "worktree" and site.cwd is None and site.is_scratch(names(call)[-1]):
        return NOTHING
    folder = site.path(".")
    is_redirected = re.search(r"--git-dir|--work-tree|GIT_DIR=", " ".join([*call.arguments, *call.assignments]))
    if folder is None or is_redirected:
        return NOTHING if verb(call) == "push" and _is_leased(call) and _are_topics(_pushed(call, "topic")) else None
    if not os.path.isdir(folder):
        is_made_first = any(each.program == "git" and each.fits(["clone", "worktree add"]) for each in effect.before)
        return None if is_made_first else NOTHING
    return _Repository(site, folder, effect).loss(call)


def closing_loss(site: Site) -> Stake | None:
    """Of a pull request, with its branch. The host keeps the commits that it has, and can restore the branch."""
    return _unpushed(folder) if (folder := site.path(".")) else None


def _unpushed(folder: str, *kept: str) -> Stake | None:
    return NOTHING if look(folder, "rev-list", "-1", "--branches", "--not", *kept, "--remotes") == "" else None


class _Repository:
    def __init__(self, site: Site, folder: str, effect: Effect) -> None:
        self.site = site
        self.folder = folder
        self.effect = effect
        self.earlier = [each for each in effect.before if each.program == "git"]  # they have not run yet
        self.succeeded = [each for each in self.earlier if not each.exit_hidden]  # or the line ends there

    def loss(self, call: Command) -> Stake | None:
        name, operands = verb(call), names(call)
        if name == "push":
            return self.push(call)
        if name == "reset":
            changes = self.staged() if call.has("--merge") else self.changes()
            return together([changes, self.commits_left_by("HEAD", operands[0]) if operands else NOTHING])
        if name in ("checkout", "switch"):
            return self.checkout(call, operands)
        if name == "restore":
            from_index = not call.has("-s --source -S --staged")
            return self.changes(operands, from_index)
        if name in ("rm", "mv"):
            return self.changes(operands if name == "rm" else operands[-1:])
        if name == "clean":
            return self.clean(call, operands)
        if name == "branch":
            return self.branch(call, operands)
        if name == "update-ref":
            return self.commits_left_by(*operands[:2]) if operands else None
        if name in ("fetch", "pull"):
            moved = (each.rpartition(":")[2] for each in operands if ":" in each and "refs/remotes/" not in each)
            return together([self.commits_left_by(each) for each in moved])
        if name == "stash":
            return self.stash(call)
        if name == "worktree" and _named(operands[1:]):
            files = self.site.work(os.path.join(self.folder, operands[-1]), untracked=True)
            return self.site.stake(files or [], by_name=True)
        if name == "filter-branch":
            return NOTHING if {each for each in call.arguments if each[:1] == "-"} <= _REWORDING else None
        if name in ("checkout-index", "read-tree", "apply", "submodule") or call.has("--skip"):
            return self.changes()
        return None

    def changes(self, paths: Sequence[str] = (), unstaged_only: bool = False) -> Stake | None:
        stashes = [each for each in self.earlier if verb(each) == "stash"]
        if (stashes and _saves_changes(stashes[-1])) or self.commits_first(untracked=False):
            return NOTHING
        files = self.site.work(self.folder, _named(paths))
        if files is None and _named(paths) and self.exists("HEAD"):
            return NOTHING if look(self.folder, "ls-files", "--", *paths) is None else None  # git refuses those paths
        files = files and [each for each in files if each.state[1] != " " or not unstaged_only]
        are_files = bool(paths) and all(os.path.isfile(f"{self.folder}/{each}") for each in paths)
        return self.site.stake(files, by_name=are_files)

    def staged(self) -> Stake | None:
        """In a conflict, what is staged is the merge's own."""
        files = self.site.work(self.folder) or []
        is_merging = any("U" in each.state for each in files) or self.exists("MERGE_HEAD")
        return NOTHING if is_merging else self.site.stake([each for each in files if each.state[0] != " "])

    def commits_first(self, untracked: bool) -> bool:
        """Whether the line gets this far only once it has committed everything."""
        whole = ([], ["."]) if os.path.lexists(f"{self.folder}/.git") else ([],)
        is_added = False
        for each in self.succeeded:
            if verb(each) == "add" and names(each) in whole:
                is_added = not each.has("-p -N -n") and not (untracked and each.has("-u --update"))
            commits = verb(each) == "commit" and not names(each) and not each.is_dry_run
            if commits and (is_added or (each.has("-a --all") and not untracked)):
                return True
        return False

    def keeps_first(self, name: str) -> bool:
        """Whether the line first gives the branch's commits another name, pushes them or merges them."""
        current = look(self.folder, "branch", "--show-current")
        for each in self.succeeded:
            operands = names(each)
            if verb(each) in ("branch", "tag") and operands and not each.has("-d -D -l --delete --list --contains"):
                named = operands[1:] or [current or "HEAD"]
            elif verb(each) == "push" and not each.has("-d --delete") and not each.is_dry_run:
                named = operands[1:]
            else:
                named = operands if verb(each) == "merge" and not each.has("--squash") else []
            if name in named or (name == current and "HEAD" in named):
                return True
        return False

    def checkout(self, call: Command, operands: list[str]) -> Stake | None:
        reset = "".join(call.values("-B -C")[:1])
        lost = self.commits_left_by(reset, "".join(operands[:1]) or "HEAD") if reset else NOTHING
        if "--" in call.arguments and call.arguments[-1] != "--":
            paths = call.arguments[call.arguments.index("--") + 1 :]
            return self.changes(paths, unstaged_only=len(paths) == len(operands))
        if call.has("-f --force --discard-changes") or not (operands or reset):
            return together([lost, self.changes()])
        if reset:
            return lost
        signs = "*:" if any(verb(each) in _NAMING_COMMITS for each in self.earlier) else "*:$`{"
        first_is_file = any(char in operands[0] for char in signs) or os.path.lexists(f"{self.folder}/{operands[0]}")
        if first_is_file and not self.exists(operands[0]):
            return self.changes(operands, unstaged_only=True)
        return self.changes(operands[1:]) if operands[1:] else NOTHING

    def clean(self, call: Command, paths: list[str]) -> Stake | None:
        files = self.site.work(self.folder, _named(paths) or ["."], untracked=True)
        if files is None:
            return None
        states = ["!!"] if call.has("-X") else ["??", "!!"] if call.has("-x") else ["??"]
        stashes = any(verb(each) == "stash" and each.has("-u --include-untracked -a --all") for each in self.earlier)
        if stashes or self.commits_first(untracked=True):
            states = [each for each in states if each != "??"]
        return self.site.stake([each for each in files if each.state in states])

    def branch(self, call: Command, branches: list[str]) -> Stake | None:
        if call.has("-r --remotes"):
            return NOTHING
        if not branches or _named(branches) != branches:  # they may be any
            return _unpushed(self.folder, "HEAD")
        if call.has("-D -d --delete"):
            return together([self.commits_left_by(each, also_gone=branches) for each in branches])
        if call.has("-M -C -m -c --move --copy"):
            return self.commits_left_by(branches[-1], branches[0] if branches[1:] else "HEAD")
        return self.commits_left_by(branches[0], branches[1] if branches[1:] else "HEAD")

    def stash(self, call: Command) -> Stake | None:
        verbs = ["".join(names(each)[:1]) for each in self.earlier if verb(each) == "stash"]
        if "apply" in verbs or (names(call)[:1] == ["drop"] and self.is_applied("".join(names(call)[1:2]) or "0")):
            return NOTHING
        if {"", "push", "save"} & set(verbs) and (files := self.site.work(self.folder, untracked=True)):
            return self.site.stake(files)
        return self.of_commits("stashed work") if self.exists("refs/stash") else NOTHING

    def is_applied(self, entry: str) -> bool:
        """Whether the working tree has all that a stash entry has, and nothing earlier on the line may change that."""
        name, project = f"stash@{{{entry}}}" if entry.isdigit() else entry, find_project(self.folder)
        commits = (look(self.folder, "rev-list", "--parents", "-1", name, "--") or "").split()
        repeats = re.search(_REPEATING, f"{self.effect.command.source}\n{self.effect.call.source}")
        is_first = not repeats and all(each.only_looks for each in self.effect.before)
        if not (project and is_first and len(commits) == 3):  # a fourth has untracked files
            return False
        git, (stash, base, index) = Git(project.root), commits
        patch = git.raw("diff-tree", "--patch", "--binary", base, stash)
        is_there = git.attempt("apply", "--reverse", "--check", stdin=patch).status == 0
        is_there = is_there or self.is_merged_by_hand(git, base, stash)
        return is_there and self.versions("diff", base, index) <= self.versions("diff", base, stash)

    def is_merged_by_hand(self, git: Git, base: str, stash: str) -> bool:
        """Git keeps an entry that met a conflict. Once that is resolved, each file has most of the entry's lines."""
        if not (self.site.run and self.of_commits("").is_kept and self.site.run.has_unstashed()):
            return False
        paths = git.paths("diff-tree", "-r", "-z", "--name-only", "--diff-filter=d", base, stash)
        texts = git.existing_blobs(f"{commit}:{path}" for path in paths if "\n" not in path for commit in (stash, base))

        def is_there(path: str) -> bool:
            new, old = (set(texts.get(f"{commit}:{path}", b"").splitlines()) for commit in (stash, base))
            file = git.folder / path
            now = set(file.read_bytes().splitlines()) if file.is_file() else set()
            return 2 * len((new - old) & now) > len(new - old) if new - old else bool(old) and not (old - new) & now

        return bool(paths) and all(map(is_there, paths))

    def commits_left_by(self, name: str, new_place: str = "", also_gone: Sequence[str] = ()) -> Stake | None:
        """The commits that no other branch, tag or remote holds, once the branch is moved or deleted."""
        if name == "HEAD":
            switches = [names(each)[-1:] for each in self.earlier if verb(each) in ("checkout", "switch")]
            name = "".join(switches[-1]) if switches else look(self.folder, "branch", "--show-current") or name
            new_place = re.sub(r"^(?:HEAD|@)(?=$|[~^@])", name, new_place)
        if any(verb(each) == "commit" for each in self.earlier) and new_place not in ("", name):
            return None
        if not self.exists(name) or self.keeps_first(name):
            return NOTHING
        gone = [f"--exclude={each.removeprefix('refs/heads/')}" for each in (name, *also_gone)]
        kept = [*gone, "--branches", "--tags", "--remotes", *([new_place] if self.exists(new_place) else [])]
        count = look(self.folder, "rev-list", "--count", name, "--not", *kept, "--")
        if count is None:
            return None
        if count == "0" or (name in also_gone and self.is_squashed(name)):
            return NOTHING
        return self.of_commits(f"{counted(int(count), 'commit')} that only {name} holds")

    def is_squashed(self, name: str) -> bool:
        """Whether the remote's main branch has since had each file that this one changed, just as this one left it."""
        main = next(filter(self.exists, ("origin/HEAD", "origin/main", "origin/master")), None)
        own = self.versions("diff", f"{main}...{name}") if main else set()
        return bool(own) and own <= self.versions("log", "--format=", f"{name}..{main}")

    def versions(self, *question: str) -> set[tuple[str, str, str]]:
        """The mode, content and path of each file that a diff or a log leaves changed."""
        rows = look(self.folder, *question, "--raw", "--no-abbrev", "--no-renames", "--no-relative", "--") or ""
        return set(re.findall(r"(?m)^:\d+ (\d+) \w+ (\w+) \w\t(.*)", rows))

    def of_commits(self, words: str) -> Stake:
        """A checkpoint has the branches and stashes of each repository in which it would have a file."""
        return Stake(words, self.site.keeps([Path(self.folder, "HEAD")]))

    def push(self, call: Command) -> Stake | None:
        """The remote may have moved since the last fetch, so only a lease, or a deletion, can be shown harmless."""
        remote = "".join(names(call)[:1]) or "origin"
        branches = _pushed(call, look(self.folder, "branch", "--show-current") or "main")
        if _is_leased(call):
            return together(
                self.replaced(source, remote, target, bool(call.values("--force-with-lease")))
                for source, target in branches
            )
        deletes = call.has("--delete") or not any(source for source, _ in branches)
        if not deletes or any(re.fullmatch(_SHARED_BRANCH, target) for _, target in branches):
            return None
        targets = [target for _, target in branches]
        if (tips := self.remote_tips(remote, targets)) is None:
            return None
        kept = [*(f"--exclude={remote}/{each}" for each in targets), "--remotes"]
        own = (each for each in tips if look(self.folder, "rev-list", "-1", each, "--not", *kept, "--") != "")
        return NOTHING if all(map(self.is_squashed, own)) else None

    def remote_tips(self, remote: str, targets: list[str]) -> list[str] | None:
        """As the remote has them now: none for a branch that is gone already. Raises GitError if it does not say."""
        git = Git(Path(self.folder), prompts=False)
        repoints = any(verb(each) in ("remote", "config") for each in self.earlier)
        is_plain = not repoints and all(re.fullmatch(r"(?!heads/)\w[\w./+@-]*", each) for each in targets)
        # Only a remote that the clone has is asked, and no address that the line gives.
        urls = (git.lookup("remote", "get-url", "--push", "--all", "--", remote) or "").splitlines()
        if not is_plain or urls != [git.lookup("remote", "get-url", "--", remote)]:
            return None
        listed = git.run("ls-remote", "--heads", "--tags", "--", remote, *targets, timeout=_REMOTE_SECONDS)
        refs = {ref: commit for commit, ref in (row.split("\t") for row in listed.splitlines())}
        if any(ref.startswith("refs/tags/") for ref in refs):  # a tag is more than its commit
            return None
        return [commit for ref, commit in refs.items() if ref.removeprefix("refs/heads/") in targets]

    def replaced(self, source: str, remote: str, target: str, names_commit: bool) -> Stake | None:
        """By a push that replaces only what this clone has seen. On a topic branch one's own commits may go."""
        authors = look(self.folder, "log", "--format=<%ae>", f"{source}..{remote}/{target}", "--")
        if not _are_topics([(source, target)]):
            may_rewrite = names_commit or any(not each.only_looks and verb(each) != "add" for each in self.earlier)
            return NOTHING if source and authors == "" and not may_rewrite else None
        own = look(self.folder, "var", "GIT_AUTHOR_IDENT") or ""
        is_own = all(each in own for each in (authors or "").split())
        return NOTHING if is_own else Stake(f"other people's commits on {remote}/{target}")

    def exists(self, revision: str) -> bool:
        is_name = bool(revision) and not revision.startswith("-")
        return is_name and look(self.folder, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}") is not None


def _pushed(push: Command, current: str) -> list[tuple[str, str]]:
    """Each local name with the remote's branch. The first is empty for a deletion."""
    pairs = []
    for refspec in names(push)[1:] or [current]:
        source, colon, target = refspec.partition(":")
        target = (target if colon else source).removeprefix("refs/heads/")
        pairs.append((source, current if target == "HEAD" else target))
    return pairs


def _is_leased(push: Command) -> bool:
    does_more = push.has("--force --delete --mirror --prune --all --tags")
    return push.has("--force-with-lease") and not does_more and not any(each[:1] == "+" for each in names(push))


def _are_topics(branches: list[tuple[str, str]]) -> bool:
    return not any(re.fullmatch(f"{_SHARED_BRANCH}|{_RELEASE_BRANCH}", target) for _, target in branches)


def _saves_changes(call: Command) -> bool:
    return names(call) in ([], ["push"]) and not call.has("-k --keep-index -S --staged -p")


def _named(paths: Sequence[str]) -> list[str]:
    """None of them, which is the whole tree, if the line leaves any to be filled in."""
    return [] if any(re.search(r"[$`]|\{\}", each) for each in paths) else list(paths)
