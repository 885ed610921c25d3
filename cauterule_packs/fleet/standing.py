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
from cauterule_packs.documents.problems import Field
from cauterule_packs.packs.installed import INTACT, installed_packs
from cauterule_packs.packs.pins import Pin, parse_pin
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.rules.files import parse_rule, read_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import RuleSet, active, load_rules, read_all, rule_sources, superseded_ids
from cauterule_packs.rules.weakening import weakened


class PackStanding(NamedTuple):
    pin_text: str
    is_intact: bool
    guards: dict[str, str]  # by name, the digest of each as it is installed
    weakened: dict[str, str]  # by name, how the project weakens each of those
    places: dict[str, tuple[str, int]]  # and in which file and line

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
            guards = [rule for rule in active(rules) if rule.guard]
            weaker = {each.id.rpartition("/")[2]: each.how for each in weakened(guards, in_force.active, in_force.all)}
            places = {rule: _place(project, in_force, name, rule) for rule in weaker}
            pin = json.dumps(pack.pin.document())
            packs[name] = PackStanding(pin, pack.state == INTACT, digests(guards), weaker, places)
    return Standing(packs, {agent: fault_of(project.root, agent) for agent in AGENTS})


def _place(project: Project, in_force: RuleSet, pack: str, name: str) -> tuple[str, int]:
    """The rule that supersedes the guard, its entry in the config, or else its pack's pin."""
    rule_id, config = f"{pack}/{name}", in_force.config
    for rule in in_force.active:
        if rule.path and not rule.pack and rule_id in superseded_ids(rule):
            return project.relative(rule.path), Source.read(rule.path).line_of(("supersedes",))
    entries: list[tuple[Field, str]] = [
        *((("disable", at), each) for at, each in enumerate(config.items("disable"))),
        *((("overrides", each), each) for each in config.section("overrides")),
        *((("exceptions", at), each["rule"]) for at, each in enumerate(config.items("exceptions"))),
    ]
    for field in (field for field, named in entries if named in (rule_id, f"{pack}/*")):
        return project.relative(project.config_file), Source.read(project.config_file).line_of(field)
    return f"{FOLDER}/packs/{pack}.yaml", 1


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
