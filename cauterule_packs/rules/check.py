"""The policies, on a diff and its messages: for people, for CI, and for replay on what a team has merged."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.git import diffs
from cauterule_packs.git.diffs import ON_DISK, Commit, Diff, Sides
from cauterule_packs.git.process import Git
from cauterule_packs.rules.conditions import written
from cauterule_packs.rules.event import COMMIT, Event
from cauterule_packs.rules.firing import Breach, Firing
from cauterule_packs.rules.git_commands import is_gits_own
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.live import content_of, live
from cauterule_packs.rules.matcher import match
from cauterule_packs.rules.rule import Rule, several
from cauterule_packs.rules.situation import NO_FILE, Content, Done, Facts, Situation
from cauterule_packs.rules.texts import MAX_BYTES

_COMMITS_AT_ONCE = 50  # whose files are held in memory
NOT_IN_A_DIFF = "it is about a call"


class Broken(NamedTuple):
    firing: Firing
    breach: Breach | None  # None if it is about no file
    commit: str | None  # for a message

    def as_json(self) -> dict[str, str | int | None]:
        path, line, _ = self.breach or (None, None, None)
        rule = self.firing.rule
        return {"rule": rule.id, "level": str(rule.guard), "path": path, "line": line, "commit": self.commit}


class Checked(NamedTuple):
    broken: list[Broken]
    undecided: dict[str, str]  # by id, what a diff does not tell
    applied: list[str]  # the ids of the decided rules that had an occasion, if those were asked for


def check(rules: Iterable[Rule], git: Git, diff: Diff, message: str | None = None) -> Checked:
    """`message` is that of a commit which is about to be made."""
    rules = list(rules)
    facts = live(git.folder, git.folder).facts
    known = ("file",) if diff.commits else ("file", "branch", "upstream", "remotes", "ref", "git")
    situation = Situation({name: facts[name] for name in known} | _facts(git.folder, diff, _texts(git, [diff], rules)))
    return _checked(rules, diff, situation, message, with_occasions=False)


def check_commits(rules: Iterable[Rule], root: Path, ids: Sequence[str]) -> Iterator[tuple[Commit, Checked]]:
    """Each by itself, against its first parent."""
    rules, git = list(rules), Git(root)
    files = {"file": live(root, root).facts["file"]}
    for start in range(0, len(ids), _COMMITS_AT_ONCE):
        some = diffs.of_commits(git, ids[start : start + _COMMITS_AT_ONCE])
        texts = _texts(git, some, rules)
        for diff in some:
            situation = Situation(files | _facts(root, diff, texts))
            yield diff.commits[0], _checked(rules, diff, situation, None, with_occasions=True)


def as_a_run(root: Path, cwd: Path, later: Sequence[Done]) -> Situation:
    """To try rules by hand: a run whose first step made all the changes that are not committed."""
    git = Git(root)

    def steps() -> list[Done]:
        return [Done(changed=list(diffs.uncommitted(git, only_staged=False).files)), *later]

    def before(path: str) -> Content:
        data = git.file_at("HEAD", path)
        return NO_FILE if data is None else data

    return live(cwd, root, steps=steps, before=before)


def _checked(rules: list[Rule], diff: Diff, situation: Situation, message: str | None, with_occasions: bool) -> Checked:
    guards = {rule.id: for_a_diff(rule) for rule in rules if rule.guard}
    found = Checked([], {name: NOT_IN_A_DIFF for name, rule in guards.items() if rule is None}, [])
    policies = [rule for rule in guards.values() if rule]
    on_messages = [rule for rule in policies if "message" in _conditions(rule)]
    others = [rule for rule in policies if rule not in on_messages]
    messages: dict[str | None, str | None] = {
        each.id: each.message for each in diff.commits if len(each.parents) < 2 and not is_gits_own(each.message)
    }
    looks = [(on_messages, *each) for each in (messages or {None: message}).items()]
    for some, commit, text in [(others, None, None), *looks]:
        matches = match(some, Event(COMMIT, changed=list(diff.files), message=text), situation)
        found.undecided.update({each.rule.id: ", ".join(each.unknown) for each in matches.undecided})
        for firing in matches.guards:
            breaches = firing.breaches or [None if firing.rule in on_messages else _first_in_scope(firing.rule, diff)]
            found.broken.extend(Broken(firing, breach, commit) for breach in dict.fromkeys(breaches))
    if with_occasions:
        decided = [rule.occasion for rule in policies if rule.id not in found.undecided]
        applied = match(decided, Event(COMMIT, changed=list(diff.files)), situation).guards
        found.applied.extend(each.rule.id for each in applied)
    return found


def for_a_diff(rule: Rule) -> Rule | None:
    """As if the whole change were one commit."""
    names_a_commit = rule.commands == ("git commit",) and not any(rule.unless) and not rule.files
    is_about_a_commit = names_a_commit and _conditions(rule) & {"message", "changed", "added"}
    if rule.paths or not (rule.at or rule.watches_files or is_about_a_commit):
        return None
    return rule._replace(at=(COMMIT,), commands=(), fallback=False)


def _conditions(rule: Rule) -> set[str]:
    return {key for _, key, _ in written(rule.when_if)}


def _first_in_scope(rule: Rule, diff: Diff) -> Breach | None:
    added, changed = several(rule.scope.get("added")), several(rule.scope.get("changed"))
    paths = (path for path, sides in diff.files.items() if not (added and sides.old))
    return next((Breach(path) for path in paths if is_under(path, added or changed)), None)


def _texts(git: Git, some: Iterable[Diff], rules: Sequence[Rule]) -> dict[str, bytes]:
    """By object id, the files that a rule may read: its own, and those that theirs may be renamed from or to."""
    globs = {rule.files for rule in rules if rule.reads_content}
    removes = any(rule.removes for rule in rules)
    wanted = {
        each
        for diff in some
        for path, sides in diff.files.items()
        if (globs and not sides.new) or (removes and not sides.old) or any(is_under(path, each) for each in globs)
        for each in sides
    }
    sizes = diffs.sizes(git, wanted - {"", ON_DISK})
    too_large = {name: name.encode().ljust(MAX_BYTES + 1) for name, size in sizes.items() if size > MAX_BYTES}
    return git.blobs(sizes.keys() - too_large.keys()) | too_large


def _facts(root: Path, diff: Diff, texts: dict[str, bytes]) -> Facts:
    def content(path: str, side: int) -> Content | None:
        name = diff.files[path][side] if path in diff.files else None
        if name == ON_DISK:
            return content_of(root / path)
        # A file that no rule reads is only compared with its other side, and its id will do for that.
        return None if name is None else texts.get(name, name.encode()) if name else NO_FILE

    return {
        "before": lambda path: content(path, 0),
        "text": lambda path: content(path, 1),
        "committed": lambda path: bool(diff.files.get(path, Sides("?", "")).old),
    }
