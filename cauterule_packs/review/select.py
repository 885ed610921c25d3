"""The rules that a person means by ids, files and folders."""

import functools
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from cauterule_packs.documents.load import SUFFIXES, InvalidDocumentError, Problem
from cauterule_packs.errors import CauterError
from cauterule_packs.project import FOLDER, PERSONAL_PREFIX, Project, User
from cauterule_packs.review.branches import rule_path, rules_on_branches
from cauterule_packs.rules import pack_file
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.config import Config, read_config
from cauterule_packs.rules.files import (
    loose_rule_files,
    manifest_in,
    pack_rule_files,
    read_rules,
    rule_files,
    searched_subfolders,
)
from cauterule_packs.rules.loading import own_rules
from cauterule_packs.rules.personal import personal_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import rule_file_of
from cauterule_packs.rules.ruleset import NO_RULES, RuleSet, configured, find_rule, rule_sources


def select_rules(
    names: Sequence[str], project: Project | None, elsewhere: Callable[[Project], list[Rule]] = lambda _: []
) -> tuple[list[Rule], list[Problem]]:
    """With no names, all that are active. The problems are those of the files that were meant and cannot be read.

    An id that no file has may be that of a rule from `elsewhere`.
    """
    selection = _Selection(project)
    if not names:
        return selection.rule_set.active, selection.rule_set.problems
    fileless: dict[str, Rule] = {}
    for name in names:
        if selection.add_named(name):
            continue
        others = [*Candidates(project).waiting(), *elsewhere(project)] if project else []
        rule = find_rule(name, selection.rule_set.all + others, "rule, candidate, file or folder")
        if rule.path:
            selection.add_rules([rule])
        else:
            fileless[rule.id] = rule
    return [*selection.rules.values(), *fileless.values()], selection.problems


def find_candidates(project: Project, names: Sequence[str]) -> list[Rule]:
    """One that has a branch is still a candidate: it can be turned down, or offered as a pull request."""
    candidates = Candidates(project)
    known = functools.cache(lambda: candidates.waiting() + rules_on_branches(project))
    for name in names:
        if os.path.isfile(project.root / rule_path(name)) and all(each.id != name for each in known()):
            raise CauterError(f"{name} is a rule already, in {rule_path(name)}. `cauter retire {name}` ends it.")
    found = (
        candidates.get(name) or find_rule(name, known(), "candidate", "cauter list --candidates") for name in names
    )
    return list({rule.id: rule for rule in found}.values())


class _Selection:
    def __init__(self, project: Project | None) -> None:
        self.project = project
        self.rules: dict[tuple[Path, str], Rule] = {}
        self.problems: list[Problem] = []

    @functools.cached_property
    def rule_set(self) -> RuleSet:
        return own_rules(self.project) if self.project else NO_RULES

    @functools.cached_property
    def config(self) -> Config:
        return read_config(self.project) if self.project else Config({})

    @functools.cached_property
    def installed(self) -> dict[Path, str]:
        """The pack of each of the project's rule files."""
        return {path.resolve(): pack for path, pack in rule_sources(self.project)} if self.project else {}

    def add(self, path: Path, only: Collection[str] = ()) -> None:
        """The rules of a file, or those with these names."""
        pack = self.installed.get(path.resolve())
        rules, problems = read_rules(path, pack or "")
        # The config speaks of the project's own rules, and not of another file that has the same id.
        ours = pack is not None or (self.project and path.parent == Candidates(self.project).folder)
        for rule in (rule for rule in rules if not only or rule.name in only):
            try:
                self.rules[path.resolve(), rule.name] = configured(rule, self.config) if ours else rule
            except InvalidDocumentError as error:
                problems += error.problems
        self.problems += [each for each in problems if each not in self.problems]

    def add_rules(self, rules: list[Rule]) -> bool:
        for path in dict.fromkeys(rule.path for rule in rules if rule.path):
            self.add(path, {rule.name for rule in rules if rule.path == path})
        return bool(rules)

    @functools.cached_property
    def ids(self) -> dict[str, Path]:
        waiting = rule_files(Candidates(self.project).folder) if self.project else []
        sources = [*((path, "") for path in waiting), *(rule_sources(self.project) if self.project else [])]
        return {f"{pack}/{path.stem}".lstrip("/"): path for path, pack in sources if path.suffix in SUFFIXES}

    def add_named(self, name: str) -> bool:
        """By a path, a whole id or a pack's name. A file that cannot be read is found all the same."""
        if os.path.isfile(name):
            files = [rule_file_of(Path(name))]
        elif name in self.ids:
            files = [self.ids[name]]
        elif name.startswith(PERSONAL_PREFIX):
            return self.add_rules([personal_rules(User()).find(name)])
        elif os.path.isdir(name):
            files = _files_in(name)
        else:
            named = [rule for rule in self.rule_set.all if name in (rule.id, rule.name)]
            return self.add_rules(named or [rule for rule in self.rule_set.active if rule.pack == name != ""])
        for path in files:
            self.add(path)
        return True


def _files_in(folder: str) -> list[Path]:
    files = list(_rule_files_below(Path(folder)))
    if not files:
        raise CauterError(f"{folder}: this folder holds no rule files ({', '.join(SUFFIXES)}). Name another.")
    return files


def _rule_files_below(folder: Path) -> Iterator[Path]:
    """Pins, manifests and the config are YAML too, and are no rules."""
    if manifest_in(folder):
        yield from pack_rule_files(folder)
    elif (folder / FOLDER).is_dir():
        yield from _rule_files_below(folder / FOLDER)
    else:
        real = folder.resolve()
        if real.name != FOLDER and (real.parent.name, real.name) != (FOLDER, "packs"):
            yield from loose_rule_files(folder)
        yield from sorted(folder.glob(f"*{pack_file.SUFFIX}"))
        for child in searched_subfolders(folder):
            yield from _rule_files_below(child)
