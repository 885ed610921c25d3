"""The active rules, kept in memory while their files stay as they are, and the few that could match an event."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Iterable

from cauterule_packs.checkpoints.watch import Watch
from cauterule_packs.hook.log import log
from cauterule_packs.project import Project
from cauterule_packs.rules.command_pattern import spellings
from cauterule_packs.rules.event import AFTER, BEFORE, COMMIT, EDIT, FINISH, SHELL, Event
from cauterule_packs.rules.last_good import rules_in_force
from cauterule_packs.rules.loading import stamp_of
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import NO_RULES, RuleSet
from cauterule_packs.shell.parse import parse

WATCHED_FROM = 50  # files; a user may have only so many watches
_MOST_KEPT = 4  # worktrees

_kept: dict[tuple[str, str], tuple["_Files", "ActiveRules"]] = {}


def active_rules(project: Project) -> "ActiveRules":
    key = (str(project.root), str(project.user.folder))
    if not (key in _kept and _kept[key][0].are_unchanged()):
        for each in (key, *list(_kept)[:-_MOST_KEPT]):
            _kept.pop(each, None)
        files = _Files(project)  # first, so that a change while they are read is seen
        _kept[key] = files, ActiveRules(rules_in_force(project))
        for problem in _kept[key][1].problems[:10]:
            log(project, f"broken: {problem}")
    return _kept[key][1]


class ActiveRules:
    def __init__(self, found: RuleSet = NO_RULES) -> None:
        self.rules, _, self.config, self.problems = found
        self.by_id = {rule.id: rule for rule in self.rules}
        guards = [(number, rule) for number, rule in enumerate(self.rules) if rule.guard]
        self.file_guards = [rule for _, rule in guards if rule.watches_files]
        policies = [rule for _, rule in guards if rule.at or rule.watches_files]
        self.policies_at = {
            moment: [rule for rule in policies if moment in rule.moments and not (rule.at and moment == AFTER)]
            for moment in (AFTER, COMMIT, FINISH)
        }
        self._guards = _Lookup(each for each in guards if BEFORE in each[1].moments)
        self._advice = _Lookup(each for each in enumerate(self.rules) if each[1].advises)

    def guards_for(self, event: Event) -> list[Rule]:
        """In order of precedence. The matcher has the last word."""
        if event.moment != BEFORE:
            return self.policies_at.get(event.moment, [])
        found = [self.rules[number] for number in self._guards.find(event.command, event.tool, None)]
        only_looks = event.tool == SHELL and parse(event.command).only_looks
        return [rule for rule in found if not (only_looks and rule.tool == EDIT)]

    def advice_for(self, event: Event) -> list[Rule]:
        found = self._advice.find(event.command, event.tool, Output.of(event.output).folded)
        return [self.rules[number] for number in found]


class _Lookup:
    """Rules by what a call must have for them to match: its program and first word, or else a word of its output."""

    def __init__(self, numbered: Iterable[tuple[int, Rule]]) -> None:
        self.by_command: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self.by_output: dict[str, list[int]] = defaultdict(list)
        self.others: list[int] = []
        self.phrases: dict[int, list[str]] = {}
        for number, rule in numbered:
            patterns = [output_pattern(text) for text in rule.outputs]
            self.phrases[number] = [each.longest_literal for each in patterns] or [""]
            if rule.commands and rule.tool == SHELL and not (rule.risks or rule.files or rule.at):
                for pattern in (each for text in rule.commands for each in spellings(text)):
                    self.by_command[pattern.program, *pattern.plain[:1]].append(number)
            elif patterns and not rule.guard:
                for each in patterns:
                    self.by_output[self._rare_word(each.literals)].append(number)
            else:
                self.others.append(number)

    def find(self, line: str, tool: str, printed: str | None) -> list[int]:
        found = set(self.others)
        if tool == SHELL:
            found.update(number for key in self._keys(line) for number in self.by_command.get(key, ()))
        if printed is None:
            return sorted(found)
        found.update(*(self.by_output[word] for word in self.by_output.keys() & {"", *printed.split(" ")}))
        return sorted({each for each in found for text in self.phrases[each] if text in printed})

    def _rare_word(self, literals: Iterable[str]) -> str:
        """One that stands whole in the pattern. Empty if none does."""
        words = [word for text in literals for word in text.split(" ")[1:-1]]
        return max(words, key=lambda word: (word not in self.by_output, len(word)), default="")

    def _keys(self, line: str) -> Iterable[tuple[str, ...]]:
        if (parsed := parse(line)).cut:
            return self.by_command
        programs = [(command.program,) for command in parsed.possible]
        return [*programs, *((command.program, word) for command in parsed.possible for word in command.arguments)]


class _Files:
    """All that the active rules depend on. An edit in place changes no folder, so each file counts."""

    def __init__(self, project: Project) -> None:
        places = (project, project.user)
        folders = [str(each) for place in places for each in (place.rules_folder, place.packs_folder)]
        packs = [each.path for place in places for each in _entries(str(place.packs_folder)) if each.is_dir()]
        folders += [*packs, *(f"{each}/rules" for each in packs)]
        # Folders and configs are always looked at, since a watch does not follow a path that comes to lead elsewhere.
        self.stamps = {path: stamp_of(path) for path in (*folders, *(str(place.config_file) for place in places))}
        files = [each for folder in folders for each in _entries(folder)]
        self.watch = None
        if len(files) >= WATCHED_FROM:
            with contextlib.suppress(OSError):
                self.watch = Watch(folders)
                self.watch.add_files([each.path for each in files])  # one may yet be given another name
        self.stamps |= {each.path: stamp_of(each.path) for each in files if not self.watch or _has_another_name(each)}

    def are_unchanged(self) -> bool:
        if None in self.stamps.values() or (self.watch and self.watch.take_news() != set()):
            return False
        return all(stamp_of(path) == stamp for path, stamp in self.stamps.items())


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _has_another_name(entry: os.DirEntry[str]) -> bool:
    """A watch on its folder does not hear of a write by that name."""
    try:
        return entry.is_symlink() or (entry.is_file() and os.lstat(entry.path).st_nlink > 1)
    except OSError:
        return True
