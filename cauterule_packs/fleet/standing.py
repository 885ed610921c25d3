"""What one repository's own files say of its packs, guards and hooks. Plain values, so that they can be cached."""

import functools
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.clients import AGENTS
from cauterule_packs.clients.hooked import ABSENT, NARROWED, fault_of
from cauterule_packs.documents.load import Problem, Source
from cauterule_packs.packs.installed import INTACT, installed_packs
from cauterule_packs.packs.pins import Pin, parse_pin
from cauterule_packs.project import Project
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.files import parse_rule, read_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import active, load_rules, read_all, rule_sources
from cauterule_packs.rules.weakening import weakened


class PackStanding(NamedTuple):
    pin_text: str
    is_intact: bool
    guards: dict[str, str]  # by name, the digest of each as it is installed
    weakened: dict[str, str]  # by name, how the project weakens each of those

    @property
    def pin(self) -> Pin:
        return _pin(self.pin_text)


class Standing(NamedTuple):
    packs: dict[str, PackStanding]
    hooks: dict[str, str]  # by agent, what is wrong with the committed ones, if anything

    @property
    def agents(self) -> list[str]:
        """Those that run hooks."""
        return [agent for agent, fault in self.hooks.items() if fault in ("", NARROWED)]

    def needs_hooks(self, agent: str) -> bool:
        return self.hooks[agent] in (ABSENT, NARROWED)

    def plain(self) -> tuple[object, ...]:
        return {name: tuple(each) for name, each in self.packs.items()}, self.hooks

    @classmethod
    def restored(cls, packs: dict[str, Any], hooks: dict[str, str]) -> "Standing":
        return cls({name: PackStanding(*each) for name, each in packs.items()}, hooks)


def standing_of(project: Project) -> Standing:
    """Raises if the config or a pin cannot be read."""
    read = functools.cache(_bearing_on_guards)
    installed, in_force = installed_packs(project), load_rules(project, read)
    packs = {}
    for name, pack in installed.items():
        if pack.pin:
            rules = read_all((each for each in rule_sources(project) if each[1] == name), read)[0]
            guards = [rule for rule in active(rules, Config({})) if rule.guard]
            weaker = {each.id.rpartition("/")[2]: each.how for each in weakened(guards, in_force.active, in_force.all)}
            packs[name] = PackStanding(json.dumps(pack.pin.document()), pack.state == INTACT, digests(guards), weaker)
    return Standing(packs, {agent: fault_of(project.root, agent) for agent in AGENTS})


def digests(guards: Iterable[Rule]) -> dict[str, str]:
    """Of all that decides what a guard does."""
    claims = {rule.name: (rule.document["when"], rule.document["do"], rule.format, rule.policy) for rule in guards}
    return {
        name: hashlib.sha256(json.dumps(each, sort_keys=True).encode()).hexdigest() for name, each in claims.items()
    }


def _bearing_on_guards(path: Path, pack: str) -> tuple[list[Rule], list[Problem]]:
    rules, problems = read_rules(path, pack, _parsed)
    return [rule for rule in rules if rule.guard or rule.supersedes], problems


def _parsed(source: Source, pack: str, path: Path) -> Rule:
    """Most repositories of a fleet hold the same rules."""
    return _rule(source.text, pack)._replace(path=path)


@functools.lru_cache(maxsize=10_000)
def _rule(text: str, pack: str) -> Rule:
    return parse_rule(Source("", text), pack)


@functools.lru_cache(maxsize=1024)
def _pin(text: str) -> Pin:
    return parse_pin(Source("", text))
