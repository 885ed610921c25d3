"""The active rules as each agent's instruction files. Everything is planned before anything is written."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.clients import CLIENTS
from cauterule_packs.clients.client import ExportTarget
from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.files import read_bytes, read_text, write_atomically
from cauterule_packs.instructions.block import SharedFile, imports_in, marked
from cauterule_packs.instructions.files import MAX_FILE_BYTES
from cauterule_packs.instructions.loaded import is_said_already, loaded_texts
from cauterule_packs.instructions.targets import OTHER_PLACES, TARGETS, file_globs, is_our_opening, target_of
from cauterule_packs.project import Project
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.render import Selection, by_usefulness, rule_line, within
from cauterule_packs.rules.rule import Rule

DEFAULT_BUDGET = 6_000  # characters: about 1,500 tokens on every turn
JSON_FORMAT = 1

_HEADING = "## Rules for this repository"
_MORE = "There are more rules than fit here. When a command fails, `cauter search WORDS` finds them."


class FileChange(NamedTuple):
    path: Path
    content: bytes | None  # None removes the file

    @property
    def is_pending(self) -> bool:
        return _content(self.path) != self.content


class Export(NamedTuple):
    format: str
    changes: list[FileChange]  # the main file first
    selection: Selection
    notes: tuple[str, ...] = ()


class Exporter:
    def __init__(self, project: Project, budget: int | None = None) -> None:
        rule_set = load_rules(project)
        if rule_set.problems:  # or a slip in one file would quietly take its rule from every agent
            raise InvalidDocumentError([each._replace(path=project.relative(each.path)) for each in rule_set.problems])
        self.project = project
        self.rules = by_usefulness(rule_set.active)
        self.asked_budget = budget
        self.budget: int = budget or rule_set.config.document.get("export_budget", DEFAULT_BUDGET)

    def plan(self, formats: Iterable[str]) -> list[Export]:
        names = list(dict.fromkeys(formats))
        if "agents" in names:  # a file that imports AGENTS.md must give up its own copy of the rules
            importers = [name for name, target in TARGETS.items() if target.imports and name not in names]
            names += filter(self._repeats_agents, importers)
        return [self._planned(name, "agents" in names) for name in names]

    def plan_file(self, name: str, path: Path) -> Export:
        """All in one file of the user's choice."""
        if name == "json":
            return self._json(path)
        target = next((each for each in OTHER_PLACES if each.file == path.name), TARGETS[name])
        opening = target.opening if not target.imports or path.name == target.file else ""
        return self._markdown(name, target._replace(scoped_file="", opening=opening), path)

    def printed(self, name: str) -> tuple[str, Selection]:
        if name == "json":
            return self._json_text(), Selection(self.rules, [])
        target = TARGETS[name]
        selection = self._select(target, self.rules, "")
        opening = "" if target.imports else target.opening
        return f"{opening}{marked(_body(selection))}\n", selection

    def _planned(self, name: str, with_agents: bool) -> Export:
        target = target_of(name, self.project.root)
        path = self._real(target.file)
        if name == "json":
            return self._json(path)
        if any(self._linked(other.file) == path for other in TARGETS.values() if other is not TARGETS[name]):
            # Several agents read this file, so it takes the form that suits them all, whichever format is asked for.
            export = self._markdown(name, TARGETS["agents"], path)
            return export._replace(changes=[*export.changes, *self._scoped_changes(target, [])])
        imports_agents = target.imports and _imports_agents(self._shared(path, target))
        if imports_agents and (with_agents or _holds_block(self.project.root / "AGENTS.md")):
            return self._through_agents(name, target, path)
        export = self._markdown(name, target, path)
        return export._replace(notes=(*export.notes, *self._pitfalls(name, with_agents)))

    def _pitfalls(self, name: str, with_agents: bool) -> Iterator[str]:
        root = self.project.root
        for client in CLIENTS.values() if name == "agents" else ():
            if (other := client.instructions.replaces_agents_file) and (root / other).exists():
                yield f"{client.title} reads {other} in place of AGENTS.md. Export there with -o."
        if "AGENTS.md" in TARGETS[name].also_loads and (with_agents or _holds_block(root / "AGENTS.md")):
            yield "This agent also reads AGENTS.md, so it gets each rule twice. One of the two exports is enough."

    def _through_agents(self, name: str, target: ExportTarget, path: Path) -> Export:
        agents = self._markdown("agents", TARGETS["agents"], self._real("AGENTS.md"))
        changes = [FileChange(path, self._shared(path, target).with_block("")), *self._scoped_changes(target, [])]
        note = f"{target.file} imports AGENTS.md, so the rules stand only there."
        return Export(name, [*changes, *agents.changes], agents.selection, (note,))

    def _markdown(self, name: str, target: ExportTarget, path: Path) -> Export:
        file = self._shared(path, target)
        loaded = loaded_texts(self.project, target, path, file.outside)
        rules = [rule for rule in self.rules if not is_said_already(rule, self.project.relative(path), loaded)]
        selection = self._select(target, rules, file.outside)
        scoped = [rule for rule in selection.kept if target.scoped_file and _scope(rule)]
        general = selection._replace(kept=[rule for rule in selection.kept if not (scoped and _scope(rule))])
        changes = [FileChange(path, file.with_block(_body(general))), *self._scoped_changes(target, scoped)]
        notes = []
        if target.limit and _size(file.outside.strip()) > target.limit - _size(_frame()):
            notes.append(f"{path.name} fills the {target.limit:,} bytes that the agent reads. Shorten it.")
        return Export(name, changes, selection, tuple(notes))

    def _select(self, target: ExportTarget, rules: Sequence[Rule], outside: str) -> Selection:
        budgeted = target.budgeted or self.asked_budget
        kept = within(rules, self.budget).kept if budgeted else list(rules)
        if target.limit:
            # The gap that our block leaves must not count, or a second export would choose differently.
            room = target.limit - _size(re.sub(r"\n{3,}", "\n\n", outside.strip())) - _size(_frame())
            kept = within(kept, room, _size).kept
        ids = {rule.id for rule in kept}
        return Selection(kept, [rule for rule in rules if rule.id not in ids])

    def _scoped_changes(self, target: ExportTarget, rules: Sequence[Rule]) -> Iterator[FileChange]:
        """A file for each set of paths, and the removal of those that no rule needs any more."""
        if target.front_matter is None or not target.scoped_file:
            return
        wanted = set()
        for globs in sorted({_scope(rule) for rule in rules}):
            path = self._real(target.scoped_file.replace("*", _scope_name(globs)))
            wanted.add(path)
            file = self._shared(path, target._replace(opening=target.front_matter(globs)))
            group = Selection([rule for rule in rules if _scope(rule) == globs], [])
            yield FileChange(path, file.with_block(_body(group, with_paths=False)))
        for found in sorted(self.project.root.glob(target.scoped_file)):
            path = self._real(found.relative_to(self.project.root).as_posix())
            if path not in wanted and (file := self._shared(path)).block:
                yield FileChange(path, None if is_our_opening(file.outside) else file.without_block())

    def _json(self, path: Path) -> Export:
        before, text = _content(path) or b"", self._json_text()
        if before.strip() and not is_our_json(before):
            raise CauterError(
                f"{self.project.relative(path)} is not cauter's export. Move it, or name another with -o."
            )
        content = text.replace("\n", "\r\n") if b"\r\n" in before else text
        return Export("json", [FileChange(path, content.encode())], Selection(self.rules, []))

    def _json_text(self) -> str:
        rows = [{"id": rule.id, "rule": rule.document} for rule in sorted(self.rules, key=lambda rule: rule.id)]
        return json.dumps({"generator": "cauter", "format": JSON_FORMAT, "rules": rows}, indent=2) + "\n"

    def _repeats_agents(self, name: str) -> bool:
        path = self.project.root / target_of(name, self.project.root).file
        if not _holds_block(path):
            return False
        file = self._shared(path)
        return bool(file.block) and _imports_agents(file)

    def _shared(self, path: Path, target: ExportTarget | None = None) -> SharedFile:
        content = _content(path)
        if content is None:
            content = target.opening.encode() if target else b""
        return SharedFile.parse(self.project.relative(path), content)

    def _linked(self, name: str) -> Path:
        path = self.project.root / name
        # With core.symlinks=false, a link is checked out as a file that holds its target's name.
        text = os.fsdecode(path.read_bytes()) if path.is_file() and path.stat().st_size < 256 else ""
        if re.fullmatch(r"[\w./-]+\.md", text) and (path.parent / text).is_file():
            path = path.parent / text
        return Path(os.path.realpath(path))

    def _real(self, name: str) -> Path:
        """Git hooks export unattended, so a link in a commit must not be able to aim them at any file at all."""
        real = self._linked(name)
        if real.is_symlink():
            raise CauterError(f"{name} is a link that leads back to itself. Fix or remove it.")
        if not real.is_relative_to(self.project.root) or ".git" in real.relative_to(self.project.root).parts:
            raise CauterError(f"{name} leads out of the working tree, to {real}. To write there, name it with -o.")
        return real


def apply(exports: Iterable[Export]) -> list[Path]:
    changes = pending(exports)
    for change in changes:
        if change.content is None:
            change.path.unlink()
        else:
            write_atomically(change.path, change.content)
    return [change.path for change in changes]


def pending(exports: Iterable[Export]) -> list[FileChange]:
    """Of two formats that are linked to one file, the first decides."""
    changes: dict[Path, FileChange] = {}
    for export in exports:
        for change in export.changes:
            changes.setdefault(change.path, change)
    return [change for change in changes.values() if change.is_pending]


def refresh_exports(project: Project) -> list[Path]:
    """Bring the formats in the config up to date. Returns the files that changed."""
    return apply(_configured(project))


def stale_exports(project: Project) -> list[Path]:
    return [change.path for change in pending(_configured(project))]


def formats_in_use(project: Project) -> list[str]:
    """Those in the config; if it names none, those that were exported before."""
    paths = {name: project.root / target_of(name, project.root).file for name in TARGETS}
    return read_config(project).items("exports") or [
        name
        for name, path in paths.items()
        if (path.is_file() and is_our_json(_content(path) or b"") if name == "json" else _holds_block(path))
    ]


def introduce(project: Project, target: ExportTarget) -> str:
    """To an agent that reads only the files that its config names. Returns what a person should know, if anything."""
    # The config is often ignored by git, so it is no part of the plan that --check compares.
    config = project.root / target.config
    if not os.path.lexists(config):
        write_atomically(config, f"read: {target.file}\n")
        return f"Created {config.name}, so that the agent reads {target.file}."
    if target.file in read_text(config, MAX_FILE_BYTES):
        return ""
    return f"The agent reads {target.file} only once you add it under `read:` in {config.name}."


def _configured(project: Project) -> list[Export]:
    formats = read_config(project).items("exports")
    return Exporter(project).plan(formats) if formats else []


def _content(path: Path) -> bytes | None:
    return read_bytes(path, MAX_FILE_BYTES) if path.exists() else None


def _holds_block(path: Path) -> bool:
    try:
        return path.is_file() and bool(SharedFile.parse(path.name, _content(path) or b"").block)
    except FindingError:  # the markers are damaged, which exporting will report
        return b"cauter:" in (_content(path) or b"")


def is_our_json(content: bytes) -> bool:
    """By its text, since a file with a merge conflict does not parse."""
    return bool(re.search(rb'"generator":\s*"cauter"', content))


def _body(selection: Selection, with_paths: bool = True) -> str:
    # Sorted by id, and with no count, so that branches which add different rules seldom touch the same line.
    rules = sorted(selection.kept, key=lambda rule: (bool(rule.pack), rule.id))
    lines = "\n".join(rule_line(rule, with_paths) for rule in rules)
    parts = [part for part in (lines, _MORE if selection.left_out else "") if part]
    return "\n\n".join([_HEADING, *parts]) if parts else ""


def _frame() -> str:
    return "\n\n" + marked(f"{_HEADING}\n\n\n\n{_MORE}") + "\n"


def _size(text: str) -> int:
    """In bytes, as checked out with the longest line ends."""
    return len(text.encode(errors="replace")) + text.count("\n")


def _scope(rule: Rule) -> tuple[str, ...]:
    return file_globs(rule.paths)


def _scope_name(globs: Sequence[str]) -> str:
    words = re.findall(r"[a-z0-9]+", " ".join(globs).lower())
    return "-".join([*(word[:20] for word in words[:3]), hashlib.sha256("\n".join(globs).encode()).hexdigest()[:6]])


def _imports_agents(file: SharedFile) -> bool:
    return any(re.fullmatch(r"(?:\.\.?/)?AGENTS\.md", name) for name in imports_in(file.outside))
