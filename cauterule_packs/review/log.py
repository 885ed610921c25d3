"""A rule's log, from the commits that touched its file, its place in the config, or a rule that supersedes it."""

import hashlib
import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.load import InvalidDocumentError, Source
from cauterule_packs.documents.problems import Document
from cauterule_packs.git.process import Git
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.review.amend import CONFIG, branch_for, path_of
from cauterule_packs.review.branches import BRANCH_PREFIX, rules_on_branches
from cauterule_packs.rules import pack_file
from cauterule_packs.rules.pack_file import PackFile
from cauterule_packs.rules.provenance import Provenance
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import without_tests
from cauterule_packs.rules.ruleset import find_rule, superseded_ids
from cauterule_packs.text import one_line

_FORMAT = "--format=%x01%H%x00%aI%x00%aN%x00%s"
_AS_WE_READ_IT = (
    *("--raw", "-z", "--no-abbrev", "--find-renames", "--topo-order"),
    *("--no-show-signature", "--no-follow", "--root", "--encoding=UTF-8"),  # whatever the user's config says
)
_SHOWN_IN_FULL = ("when", "do")


class RuleEvent(NamedTuple):
    commit: str
    date: str
    author: str
    subject: str
    event: str  # added, changed, renamed, retired, superseded, restored, removed, disabled, enabled or overridden
    details: list[str]
    branch: str | None  # where it waits, if it is not part of HEAD


class _Touch(NamedTuple):
    """One file in one commit. An object id is empty where there was no file."""

    head: tuple[str, str, str, str]
    old_path: str
    path: str
    before: str
    after: str


def find_log(project: Project, name: str, rules: list[Rule]) -> tuple[Rule | None, list[RuleEvent]]:
    """A deleted rule has a log and no rule, and is found only by its whole id."""
    rule = next((each for each in rules if each.id == name), None)
    events = _rule_log(project, name, rules)
    if rule or any(each.event == "added" for each in events):
        return rule, events
    rule = find_rule(name, rules + rules_on_branches(project))
    return rule, _rule_log(project, rule.id, rules)


def _rule_log(project: Project, rule_id: str, rules: list[Rule]) -> list[RuleEvent]:
    """Oldest first, then what waits on our branches. The rule's file may be gone."""
    git = Git(project.root)
    if git.commit_of("HEAD") is None:
        return []
    reader = _LogReader(project, rule_id, rules)
    events = reader.events("HEAD", None)
    for branch in (BRANCH_PREFIX + rule_id, branch_for("narrow", rule_id), branch_for("retire", rule_id)):
        if git.commit_of(f"refs/heads/{branch}"):
            events += reader.events(f"HEAD..refs/heads/{branch}", branch)
    return events


class _LogReader:
    def __init__(self, project: Project, rule_id: str, rules: list[Rule]) -> None:
        self.git = Git(project.root)
        self.rule_id = rule_id
        self.pack, _, self.name = rule_id.rpartition("/")
        folder = f"{FOLDER}/packs/{self.pack}" if self.pack else FOLDER
        self.paths = {f"{folder}/rules/{self.name}{suffix}" for suffix in documents.SUFFIXES}
        self.paths.update(_path_of(project, rule) for rule in rules if rule.id == rule_id)
        self.successors = {_path_of(project, rule): rule.id for rule in rules if rule_id in superseded_ids(rule)}
        self.pack_file = folder + pack_file.SUFFIX
        self.parts: dict[str, bytes] = {}  # of the pack's file, under names that stand for object ids

    def events(self, commits: str, branch: str | None) -> list[RuleEvent]:
        touches, paths = [], set(self.paths)
        for touch in self._with_parts(list(_touches(self.git, commits))):
            if touch.path in paths and self._is_same_rule(touch):
                paths.add(touch.old_path)
            if touch.path in paths or touch.old_path in paths or touch.path in (CONFIG, *self.successors):
                touches.append(touch)
        names = {name for touch in touches for name in (touch.before, touch.after) if name}
        blobs = self.git.blobs(names - self.parts.keys()) | self.parts
        events: dict[tuple[str, str], RuleEvent] = {}
        for touch in reversed(touches):
            before, after = (_document(blobs.get(name)) for name in (touch.before, touch.after))
            for event, details in self._meaning(touch, before, after):
                events.setdefault((touch.head[0], event), RuleEvent(*touch.head, event, details, branch))
        return list(events.values())

    def _with_parts(self, touches: list[_Touch]) -> Iterator[_Touch]:
        """As if each rule in the pack's one file were a file in its folder, as it was for earlier releases."""
        folder = self.pack_file.removesuffix(pack_file.SUFFIX)
        ours = [touch for touch in touches if touch.path == self.pack_file]
        blobs = self.git.blobs(name for touch in ours for name in (touch.before, touch.after) if name)
        held = {name: PackFile.parse(Source("", data.decode(errors="replace"))).files for name, data in blobs.items()}

        def part(blob: str, path: str) -> str:
            data = held.get(blob, {}).get(path.removeprefix(f"{folder}/"), b"")
            name = f"part {hashlib.sha256(data).hexdigest()}" if data else ""
            self.parts[name] = data
            return name

        paths = (*self.paths, *self.successors)
        merged: dict[tuple[str, str], _Touch] = {}
        for touch in touches:
            found = [touch]
            if touch.path == self.pack_file:
                sides = {each: (part(touch.before, each), part(touch.after, each)) for each in paths}
                found = [_Touch(touch.head, each, each, *sides[each]) for each in paths]
            for each in (each for each in found if each.before != each.after or each.old_path != each.path):
                other = merged.get(key := (each.head[0], each.path), each)
                merged[key] = each._replace(before=each.before or other.before, after=each.after or other.after)
        yield from merged.values()

    def _is_same_rule(self, touch: _Touch) -> bool:
        """Git calls any two similar files a rename, and one pack's rule does not become another's."""
        return not self.pack or posixpath.basename(touch.old_path) == posixpath.basename(touch.path)

    def _meaning(self, touch: _Touch, before: Document, after: Document) -> Iterator[tuple[str, list[str]]]:
        if touch.path == CONFIG:
            yield from self._in_config(before, after)
        elif touch.path in self.successors:
            names = {self.rule_id, self.name}
            if names & _listed(after, "supersedes") and not names & _listed(before, "supersedes"):
                yield "superseded", [f"by {self.successors[touch.path]}"]
        elif not touch.after:
            yield "removed", []
        elif not touch.before:
            yield "added", _introduction(after)
        elif not after:
            yield "changed", ["the file could not be read after this commit"]
        elif not self.pack or without_tests(before) != without_tests(after):  # an install drops tests and comments
            yield _revision(touch, before, after)

    def _in_config(self, before: Document, after: Document) -> Iterator[tuple[str, list[str]]]:
        was_off, is_off = (
            bool({self.rule_id, f"{self.pack}/*"} & _listed(each, "disable")) for each in (before, after)
        )
        if was_off != is_off:
            yield "disabled" if is_off else "enabled", []
        old, new = (_section(_section(each, "overrides"), self.rule_id) for each in (before, after))
        if old != new:
            yield "overridden", _differences(old, new)


def _path_of(project: Project, rule: Rule) -> str:
    path = path_of(project, rule)
    return f"{path.removesuffix(pack_file.SUFFIX)}/rules/{rule.name}.yaml" if path.endswith(pack_file.SUFFIX) else path


def _touches(git: Git, commits: str) -> Iterator[_Touch]:
    """Newest first."""
    log = git.raw("log", *_AS_WE_READ_IT, _FORMAT, commits, "--", FOLDER).decode(errors="replace")
    for entry in re.split(r"(?:^|(?<=\0))\x01", log)[1:]:
        commit, date, author, subject, *rest = entry.split("\0")
        fields = iter(rest)
        for facts in fields:
            if facts.strip().startswith(":"):
                _, _, before, after, status = facts.split()
                old_path = next(fields)
                path = next(fields) if status[0] in "RC" else old_path
                ids = (name if name.strip("0") else "" for name in (before, after))
                yield _Touch((commit, date, author, subject), old_path, path, *ids)


def _revision(touch: _Touch, before: Document, after: Document) -> tuple[str, list[str]]:
    status = str(after.get("status", "active"))
    if status != before.get("status", "active"):
        reason = after.get("retirement_reason") if status != "active" else None
        return "restored" if status == "active" else status, [one_line(str(reason), 300)] if reason else []
    if touch.old_path != touch.path:
        return "renamed", _differences(before, after)
    return "changed", _differences(before, after) or ["only comments or layout"]


def _introduction(document: Document) -> list[str]:
    provenance = Provenance.read(document.get("provenance"))
    recorded = provenance.evidence and ": ".join(
        filter(None, (provenance.evidence.verdict, provenance.evidence.summary))
    )
    lines = {
        "when": _section(document, "when").get("trigger"),
        "do": _section(document, "do").get("directive"),
        "source": provenance.source,
        "recorded": recorded,
        "supersedes": ", ".join(sorted(_listed(document, "supersedes"))),
    }
    return [f"{label}: {one_line(str(text), 300)}" for label, text in lines.items() if text]


def _differences(before: Document, after: Document) -> list[str]:
    """As written. An old commit may hold what is no valid rule, and an override is only a part of one."""
    lines: list[str] = []
    for key in {**before, **after}:
        if key in _SHOWN_IN_FULL:
            old, new = _section(before, key), _section(after, key)
            changed = (name for name in {**old, **new} if old.get(name, ...) != new.get(name, ...))
            lines += (f"{key}.{name}: {_shown(old.get(name))} -> {_shown(new.get(name))}" for name in changed)
        elif before.get(key) != after.get(key):
            lines.append(f"id: {before.get(key)} -> {after.get(key)}" if key == "id" else f"{key} changed")
    return lines


def _shown(value: Any) -> str:
    return "(none)" if value is None else f"`{one_line(str(value), 120)}`"


def _document(data: bytes | None) -> Document:
    try:
        return documents.parse(Source.decode("", data)) if data else {}
    except InvalidDocumentError:
        return {}


def _section(document: Document, key: str) -> Document:
    value = document.get(key)
    return value if isinstance(value, dict) else {}


def _listed(document: Document, key: str) -> set[str]:
    value = document.get(key)
    return set(map(str, value)) if isinstance(value, list) else {str(value)} if value else set()
