"""The rules of a project and of the user, reading only the files that changed since they were last parsed."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from cauterule_packs import cache, stamps
from cauterule_packs.documents.load import InvalidDocumentError, Problem, Source, load
from cauterule_packs.files import locked
from cauterule_packs.git.look import NoAnswerError, look
from cauterule_packs.project import Project
from cauterule_packs.rules import ruleset
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.files import read_rules
from cauterule_packs.rules.personal import personal_rules, with_personal
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import RuleSet

_LOCK_PATIENCE = 60
_COMMITS_TRIED = 10


def load_rules(project: Project, personal: bool = False) -> RuleSet:
    """What `ruleset.load_rules` gives. The personal rules only on request."""
    with _parsed(project, keeps_last_good=False) as files:
        return _loaded(project, files, personal)


def rules_in_force(project: Project) -> RuleSet:
    """For guards, which are never silently off: a file that cannot be read counts as its last good version."""
    with _parsed(project, keeps_last_good=True) as files:
        found = _loaded(project, files, personal=True)
        config = found.config if project.folder.is_dir() else files.config(project.user)
    return found._replace(config=config, problems=[*files.problems, *found.problems])


def own_rules(project: Project) -> RuleSet:
    """Of that folder alone. In the personal one too, they have their ids as written."""
    with _parsed(project, keeps_last_good=False) as files:
        return ruleset.load_rules(project, files.rules, files.config(project))


def stamp_of(path: str | Path) -> int | None:
    """None while the file could change again and keep its stamp."""
    facts = stamps.facts_of(path, follow=True)
    return 0 if facts is None else None if stamps.is_recent(facts) else stamps.stamp(facts)


class _Parsed:
    def __init__(self, stored: dict[str, tuple[int | None, Any]], keeps_last_good: bool) -> None:
        self.stored = stored  # by path; what was last parsed well, which outlasts a later fault
        self.keeps_last_good = keeps_last_good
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
            if not self.keeps_last_good:
                raise
            self.problems += error.problems
            return Config({})

    def _get(self, path: Path, parse: Callable[[Path], Any]) -> Any:
        name, stamp = str(path), stamp_of(path)
        self.seen.add(name)
        if stamp is not None and name in self.stored and self.stored[name][0] == stamp:
            return self.stored[name][1]
        try:
            self.stored[name] = stamp, parse(path)
        except InvalidDocumentError as error:
            if not self.keeps_last_good or (name not in self.stored and not self._take_from_git(path, parse)):
                raise
            self.problems += error.problems
        self.is_changed = True
        return self.stored[name][1]

    def _take_from_git(self, path: Path, parse: Callable[[Path], Any]) -> bool:
        with contextlib.suppress(NoAnswerError, OSError), tempfile.TemporaryDirectory() as folder:
            commits = look(path.parent, "rev-list", f"-{_COMMITS_TRIED}", "HEAD", "--", f":(literal){path.name}") or ""
            for commit in commits.split():
                copy = Path(folder, path.name)
                copy.write_bytes(os.fsencode(f"{look(path.parent, 'cat-file', 'blob', f'{commit}:./{path.name}')}\n"))
                with contextlib.suppress(InvalidDocumentError):
                    self.stored[str(path)] = None, parse(copy)
                    return True
        return False


def _loaded(project: Project, files: _Parsed, personal: bool) -> RuleSet:
    if project.is_user:
        own = RuleSet([], [], Config({}), [])
    else:
        own = ruleset.load_rules(project, files.rules, files.config(project))
    if not personal or not project.user.folder.is_dir():
        return own
    config = files.config(project.user) if files.keeps_last_good else None
    return with_personal(own, personal_rules(project.user, files.rules, config))


@contextlib.contextmanager
def _parsed(project: Project, keeps_last_good: bool) -> Iterator[_Parsed]:
    """One hook parses, and the others wait for its work. What it has done is kept if it is cut short.

    Nothing else takes the lock: on a busy machine, the background learner would keep a guard waiting.
    """
    with contextlib.ExitStack() as stack:
        is_stored = False
        if project.folder.is_dir() or project.user.folder.is_dir():
            with contextlib.suppress(OSError):
                project.user.note_visit(project)
                lock = locked(project.index_lock, patience=_LOCK_PATIENCE)
                is_stored = not keeps_last_good or stack.enter_context(lock)
        stamp = stamps.stamp_at(project.index_file)
        files = _Parsed(cache.load(project.index_file) or {}, keeps_last_good)
        try:
            yield files
        finally:
            gone = [name for name in files.stored.keys() - files.seen if not os.path.exists(name)]
            is_outdone = not keeps_last_good and stamps.stamp_at(project.index_file) != stamp
            if is_stored and (files.is_changed or gone) and not is_outdone:
                cache.save(project.index_file, {name: files.stored[name] for name in files.stored.keys() - set(gone)})
