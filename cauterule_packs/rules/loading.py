"""The rules of a project and of the user, reading only the files that changed since they were last parsed."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from cauterule_packs import cache, stamps
from cauterule_packs.documents.load import InvalidDocumentError, Problem, Source, load
from cauterule_packs.files import locked
from cauterule_packs.project import Project
from cauterule_packs.rules import ruleset
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.files import read_rules
from cauterule_packs.rules.personal import personal_rules, with_personal
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import RuleSet

Parse = Callable[[Path], Any]
Recover = Callable[[Path, Parse], Any]  # finds a good version of a file that was never parsed well here, or None

_LOCK_PATIENCE = 60


def load_rules(project: Project, personal: bool = False) -> RuleSet:
    """What `ruleset.load_rules` gives. The personal rules only on request."""
    with parsed(project) as files:
        return loaded(project, files, personal)


def own_rules(project: Project) -> RuleSet:
    """Of that folder alone. In the personal one too, they have their ids as written."""
    with parsed(project) as files:
        return ruleset.load_rules(project, files.rules, files.config(project))


def stamp_of(path: str | Path) -> int | None:
    """None while the file could change again and keep its stamp."""
    facts = stamps.facts_of(path, follow=True)
    return 0 if facts is None else None if stamps.is_recent(facts) else stamps.stamp(facts)


class Parsed:
    def __init__(self, stored: dict[str, tuple[int | None, Any]], recover: Recover | None) -> None:
        self.stored = stored  # by path; what was last parsed well, which outlasts a later fault
        self.recover = recover  # with it, a file that cannot be read counts as its last good version
        self.seen: set[str] = set()
        self.is_changed = False
        self.problems: list[Problem] = []

    def rules(self, path: Path, pack: str) -> tuple[list[Rule], list[Problem]]:
        def parse(file: Path) -> list[Any]:
            rules, problems = read_rules(file, pack)
            if problems:
                raise InvalidDocumentError(problems)
            return [rule.document for rule in rules]

        try:
            documents = self._get(path, parse)
        except InvalidDocumentError:
            return read_rules(path, pack)  # the rest of a pack still holds
        return [Rule.from_document(each, pack, path) for each in documents], []

    def config(self, project: Project) -> Config:
        if not project.config_file.exists():
            return Config({})
        try:
            return Config(self._get(project.config_file, lambda file: load(Source.read(file), "config")))
        except InvalidDocumentError as error:
            if not self.recover:
                raise
            self.problems += error.problems
            return Config({})

    def _get(self, path: Path, parse: Parse) -> Any:
        name, stamp = str(path), stamp_of(path)
        self.seen.add(name)
        if stamp is not None and name in self.stored and self.stored[name][0] == stamp:
            return self.stored[name][1]
        try:
            self.stored[name] = stamp, parse(path)
        except InvalidDocumentError as error:
            if self.recover and name not in self.stored and (good := self.recover(path, parse)) is not None:
                self.stored[name] = None, good
            if not self.recover or name not in self.stored:
                raise
            self.problems += error.problems
        self.is_changed = True
        return self.stored[name][1]


def loaded(project: Project, files: Parsed, personal: bool) -> RuleSet:
    own = ruleset.NO_RULES if project.is_user else ruleset.load_rules(project, files.rules, files.config(project))
    if not personal or not project.user.folder.is_dir():
        return own
    config = files.config(project.user) if files.recover else None
    return with_personal(own, personal_rules(project.user, files.rules, config))


@contextlib.contextmanager
def parsed(project: Project, recover: Recover | None = None) -> Iterator[Parsed]:
    """One hook parses, and the others wait for its work. What it has done is kept if it is cut short.

    Nothing else takes the lock: on a busy machine, the background learner would keep a guard waiting.
    """
    with contextlib.ExitStack() as stack:
        is_stored = False
        if project.folder.is_dir() or project.user.folder.is_dir():
            with contextlib.suppress(OSError):
                project.user.note_visit(project)
                lock = locked(project.index_lock, patience=_LOCK_PATIENCE)
                is_stored = not recover or stack.enter_context(lock)
        stamp = stamps.stamp_at(project.index_file)
        files = Parsed(cache.load(project.index_file) or {}, recover)
        try:
            yield files
        finally:
            gone = [name for name in files.stored.keys() - files.seen if not os.path.exists(name)]
            is_outdone = not recover and stamps.stamp_at(project.index_file) != stamp
            if is_stored and (files.is_changed or gone) and not is_outdone:
                cache.save(project.index_file, {name: files.stored[name] for name in files.stored.keys() - set(gone)})
