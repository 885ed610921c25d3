"""The compiled index: the active rules, readable without YAML and found by their words.

The agent hook reads it on every command, so even `typing` is imported only once some rule could match.
"""

from __future__ import annotations

import io
import marshal
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

from cauterule_packs.project import Project
from cauterule_packs.rules.rule import Exit, Rule
from cauterule_packs.rules.ruleset import RuleSet
from cauterule_packs.text import fold_case, squeezed, without_quoting
from cauterule_packs.version import VERSION

Place = tuple[int, int, int]  # of a section of the file: its offset, length and checksum
Stamp = tuple[int, int, int]  # of a file: when its inode and its content changed, and its size
Scan = dict[str, tuple[list[str], list[Stamp]]]  # by folder
Phrase = tuple[str, str]  # a whole word of an output pattern (or none), and its longest literal
# A rule, the words of a command, the outputs, and the exit codes. A whole word has a space on either side.
Entry = tuple[Place, tuple[str, ...], tuple[Phrase, ...], tuple[object, ...]]

FORMAT = 5
WORD_ENDS = "\t\n\r;&|()<>`,[]"
_CODE_FOLDERS = ("", "rules", "shell", "documents", "safety")
TIMEOUT_EXIT = 124  # as `timeout` reports it
PLACE_BYTES = 24  # the file ends with the place of its table of contents, as three numbers


class DamagedIndexError(Exception):
    """The index is only a cache, so whoever meets this compiles it again."""


class StaleIndexError(Exception):
    """A rule's file changed since it was compiled."""


class Index:
    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.checks_files = False  # of each rule that is asked for
        self.is_new = isinstance(file, io.BytesIO)  # compiled for this very call
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - PLACE_BYTES, 0))
        offset, length, checksum = (int.from_bytes(file.read(8)) for _ in range(3))
        if offset + length + PLACE_BYTES != size:
            raise DamagedIndexError
        self.contents: dict[str, Any] = self.section((offset, length, checksum))

    def is_fresh(self, project: Project, hurried: bool) -> bool:
        """In a hurry, a very large set is judged by its folders, its newest files, and the rules that are asked for."""
        if hurried and (sample := self.contents["sample"]):
            self.checks_files = True
            return all(stamp_of(path) == stamp for path, stamp in sample)
        return bool(self.contents["fingerprint"] == fingerprint(scan(project)))

    def section(self, place: Place) -> Any:
        self.file.seek(place[0])
        data = self.file.read(place[1])
        if zlib.crc32(data) != place[2]:
            raise DamagedIndexError
        return marshal.loads(data)

    def guards(self, line: str, tool: str = "shell", cwd: str | None = None) -> list[Rule]:
        """The guards that could act on the call, in order of precedence. The matcher has the last word."""
        is_shell = tool == "shell"
        places = {entry[0] for entry in self._entries("guards", line)} if is_shell else set()
        # A line can name a file by a part of its path only, and `cwd` or a wildcard holds the rest.
        paths = None if is_shell and (cwd is None or "*" in line) else f"{without_quoting(line)} {cwd}"
        for place, its_tool, parts in self.contents["file_guards"]:
            if (is_shell or tool == its_tool) and (paths is None or any(part in paths for part in parts)):
                places.add(place)
        if is_shell and self.contents["risk_guards"]:
            from cauterule_packs.safety.cues import may_have

            places.update(*(each for code, each in self.contents["risk_guards"].items() if may_have(code, line)))
        return self._rules(places)

    def candidates(self, line: str, output: str, exit: Exit) -> list[Rule]:
        """The rules that could fire on the step, in order of precedence."""
        entries = self._entries("triggers", line)
        folded = fold_case(squeezed(output)) if entries else ""
        words = {"", *folded.split(" ")}
        may_be_late = exit == TIMEOUT_EXIT or any(each in folded for each in ("timed out", "timeout", "cancelled"))
        ends = {exit, "timeout"} if may_be_late and exit != 0 else {exit}
        places = set()
        for place, _, phrases, exits in entries:
            if phrases:
                fits = any(word in words and text in folded for word, text in phrases)
            else:
                fits = not ends.isdisjoint(exits) if exits else any(ends)
            if fits:
                places.add(place)
        return self._rules(places)

    def named(self, ids: Iterable[str]) -> list[Rule]:
        """Those of the rules that are active, in the order given."""
        places = self.section(self.contents["by_id"])
        return [self._rule(places[each]) for each in ids if each in places]

    def _entries(self, table: str, line: str) -> list[Entry]:
        bare = without_quoting(line)
        spaced = f"{bare} {bare.translate(dict.fromkeys(map(ord, WORD_ENDS), ' '))} "
        coded = "$'" in line  # `$'\x70ush'` is `push`
        return [
            entry
            for program, place in self.contents[table].items()
            if program in bare
            for entry in self.section(place)
            if coded or all(map(spaced.__contains__, entry[1]))
        ]

    def _rules(self, places: set[Place]) -> list[Rule]:
        return [self._rule(place) for place in sorted(places)]

    def _rule(self, place: Place) -> Rule:
        values, path, stamp = self.section(place)
        if self.checks_files and stamp_of(path) != stamp:
            raise StaleIndexError
        return unpacked(values)


def packed(rule: Rule) -> tuple[Any, ...]:
    """In plain values: its document, and what the config and the pack's name changed."""
    return rule.id, rule.document, rule.pack, str(rule.guard), rule.supersedes, rule.allowed, rule.exceptions


def unpacked(values: tuple[Any, ...], path: Path | None = None) -> Rule:
    from cauterule_packs.rules.rule import Guard, Rule

    name, document, pack, guard, supersedes, allowed, exceptions = values
    rule = Rule.from_document(document, pack, path)
    return rule._replace(id=name, guard=Guard(guard), supersedes=supersedes, allowed=allowed, exceptions=exceptions)


def load_rules(project: Project, personal: bool = False) -> RuleSet:
    """What `ruleset.load_rules` gives, reading only the files that changed. The personal rules only on request."""
    from cauterule_packs.rules.index_build import rule_set_of

    rule_set: RuleSet = consult(project, lambda compiled: rule_set_of(compiled, personal))
    return rule_set


def consult(project: Project, question: Callable[[Index], Any], patience: float | None = None) -> Any:
    """Ask an index that is fresh. With `patience`, compiling stops after so many seconds and goes on next time.

    Whoever gives `patience` is in a hurry, and calls `look_again` once it has answered.
    """
    index, damaged = stored_index(project), False
    try:
        if index and index.is_fresh(project, hurried=patience is not None):
            return question(index)
    except (DamagedIndexError, StaleIndexError) as error:
        damaged = isinstance(error, DamagedIndexError)
    finally:
        if index:
            index.file.close()
    from cauterule_packs.rules.index_build import compile_index

    return question(Index(io.BytesIO(compile_index(project, patience, afresh=damaged))))


def look_again(project: Project) -> None:
    """At every file of a set that is too large for that before each answer."""
    if index := stored_index(project):
        index.file.close()
        if index.contents["sample"]:
            consult(project, lambda _: None)


def stored_index(project: Project) -> Index | None:
    """The index on disk, fresh or not, if this installation wrote it."""
    try:
        file = open(str(project.index_file), "rb")  # noqa: SIM115 (the index reads its sections on demand)
    except OSError:
        return None
    try:
        index = Index(file)
        if index.contents["maker"] == maker(project):
            return index
    except (DamagedIndexError, EOFError, ValueError):  # another Python's marshal format raises the last two
        pass
    file.close()
    return None


def maker(project: Project) -> tuple[object, ...]:
    """All that the index depends on besides the project's files. These folders change with each installation."""
    package = os.path.dirname(os.path.dirname(__file__))
    code = [os.stat(f"{package}/{name}").st_mtime_ns for name in _CODE_FOLDERS]
    return FORMAT, VERSION, sys.version, code, str(project.root), str(project.user.folder)


def scan(project: Project) -> Scan:
    """Every file that the active rules depend on. Each is looked at, as an edit in place changes no folder."""
    return _scanned(project) | (_scanned(project.user) if project.user.folder.is_dir() else {})


def _scanned(project: Project) -> Scan:
    top, config = os.path.split(str(project.config_file))
    rules, packs = str(project.rules_folder), str(project.packs_folder)
    found = {top: _stamped(top, [config]), rules: _stamped(rules), packs: _stamped(packs)}
    for name in found[packs][0]:
        for folder in (f"{packs}/{name}", f"{packs}/{name}/rules"):
            found[folder] = _stamped(folder)
    return found


def fingerprint(found: Scan) -> list[tuple[str, str, int]]:
    return [(folder, "/".join(names), hash(tuple(stamps))) for folder, (names, stamps) in found.items()]


def _stamped(folder: str, only: list[str] | None = None) -> tuple[list[str], list[Stamp]]:
    try:
        names = only or [name for name in os.listdir(folder) if name[0] != "."]
        # From a descriptor, the system need not walk the whole path for each file. Windows has none for folders.
        descriptor = os.open(folder, os.O_RDONLY) if os.stat in os.supports_dir_fd else None
    except OSError:
        return [], []
    if descriptor is None:
        return names, [stamp_of(f"{folder}/{name}") for name in names]
    stamps = [stamp_of(name, descriptor) for name in names]
    os.close(descriptor)
    return names, stamps


def stamp_of(path: str, folder: int | None = None) -> Stamp:
    try:
        status = os.stat(path, dir_fd=folder)
    except OSError:
        return 0, 0, 0
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size
