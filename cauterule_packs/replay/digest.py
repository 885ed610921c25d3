"""What earlier runs of `learn` worked out about each trajectory, so that one more costs little."""

import contextlib
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path

from cauterule_packs import __version__
from cauterule_packs.history.store import History
from cauterule_packs.learn.clusters import Failure, failures_of
from cauterule_packs.replay.tally import Tally, tally
from cauterule_packs.rules.rule import Rule

_Key = tuple[object, ...]


class Digest:
    """A cache: if its file is lost, damaged or another release's, the work is done again."""

    def __init__(self, history: History, path: Path, window: int) -> None:
        self.history = history
        self.path = path
        self.window = window
        self.revisions = history.revisions()
        known, self.failures_by_id, self.tallies_by_rule = self._read()
        self.changed = [name for name, revision in self.revisions.items() if known.get(name) != revision]
        self.is_stale = known != self.revisions

    def failures(self, advance: Callable[[], None]) -> list[Failure]:
        """Oldest first."""
        for name in self.changed:
            if trajectory := self.history.get(name):
                self.failures_by_id[name] = failures_of(trajectory, self.window)
            advance()
        return [failure for name in self.revisions for failure in self.failures_by_id.get(name, ())]

    def tallies(self, rules: Sequence[Rule], advance: Callable[[], None]) -> list[list[Tally]]:
        keys = [_key(rule) for rule in rules]
        new = [position for position, key in enumerate(keys) if key not in self.tallies_by_rule]
        self.is_stale |= bool(new)
        self.tallies_by_rule = {key: self.tallies_by_rule.get(key, {}) for key in keys}
        changed = set(self.changed)
        projects = {rule.document["provenance"].get("project", "") for rule in rules}
        for name, (project, _) in self.revisions.items():
            wanted = range(len(rules)) if name in changed else new
            if wanted and project in projects and (trajectory := self.history.get(name)):
                found = tally([rules[position] for position in wanted], trajectory, self.window)
                for number, position in enumerate(wanted):
                    self.tallies_by_rule[keys[position]].pop(name, None)
                    if number in found:
                        self.tallies_by_rule[keys[position]][name] = found[number]
            advance()
        order = {name: position for position, name in enumerate(self.revisions)}
        kept = ([each for each in self.tallies_by_rule[key].values() if each.trajectory in order] for key in keys)
        return [sorted(found, key=lambda each: order[each.trajectory]) for found in kept]

    def save(self) -> None:
        if not self.is_stale:
            return
        temporary = self.path.with_suffix(".tmp")
        with contextlib.suppress(OSError):
            with temporary.open("wb") as file:
                pickle.dump((__version__, self.window), file)
                pickle.dump((self.revisions, self.failures_by_id, self.tallies_by_rule), file)
            temporary.replace(self.path)

    def _read(self) -> tuple[dict[str, object], dict[str, list[Failure]], dict[_Key, dict[str, Tally]]]:
        # Damaged pickles raise nearly anything, and none of it matters to a cache.
        with contextlib.suppress(Exception), self.path.open("rb") as file:
            if pickle.load(file) == (__version__, self.window):
                known, failures, tallies = pickle.load(file)
                return known, failures, tallies
        return {}, {}, {}


def _key(rule: Rule) -> _Key:
    return rule.commands, rule.outputs, rule.instead, rule.run, rule.document["provenance"].get("project")
