"""The rules in force: the project's own and its packs', as the config has them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.project import Project
from cauterule_packs.rules import documents
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.config import Config, read_config
from cauterule_packs.rules.documents import InvalidDocumentError, Problem
from cauterule_packs.rules.output_pattern import output_pattern
from cauterule_packs.rules.rule import Document, Rule
from cauterule_packs.rules.rule_file import pack_rule_files, read_rule, rule_files


class RuleSet(NamedTuple):
    in_force: list[Rule]
    all: list[Rule]  # with the retired, superseded and disabled
    config: Config
    problems: list[Problem]  # of the files that could not be read, and are left out


def load_rules(project: Project) -> RuleSet:
    """One broken rule file does not take the others with it. A broken config raises."""
    config = read_config(project)
    rules, problems = [], []
    for path, pack in rule_sources(project):
        try:
            rules.append(configured(read_rule(path, pack), config))
        except InvalidDocumentError as error:
            problems.extend(error.problems)
    return RuleSet(in_force(rules, config), rules, config, problems)


def rule_sources(project: Project) -> list[tuple[Path, str]]:
    """Each rule file, with the name of its pack."""
    sources = [(path, "") for path in rule_files(project.rules_folder)]
    if project.packs_folder.is_dir():
        for folder in sorted(project.packs_folder.iterdir()):
            if folder.is_dir() and not folder.name.startswith("."):
                sources += [(path, folder.name) for path in pack_rule_files(folder)]
    return sources


def configured(rule: Rule, config: Config) -> Rule:
    """The rule with the project's overrides, allowances and say over denials."""
    override = config.section("overrides").get(rule.id) or {}
    if override:
        document = _overridden(rule.document, override)
        for _, message in documents.misfits(document, "rule"):
            raise InvalidDocumentError([Problem(".cauterule/config.yaml", 1, f"the override of {rule.id}: {message}")])
        rule = Rule.from_document(document, rule.pack, rule.path)
    may_deny = not rule.pack or rule.pack in config.items("deny") or "guard" in override.get("do", {})
    return rule._replace(
        guard="warn" if rule.guard and not may_deny else rule.guard,
        allowed=tuple(entry["finding"] for entry in config.items("allow") if entry["rule"] == rule.id),
    )


def in_force(rules: Iterable[Rule], config: Config) -> list[Rule]:
    disabled = set(config.items("disable"))
    active = [rule for rule in rules if rule.status == "active" and not {rule.id, f"{rule.pack}/*"} & disabled]
    superseded = {each for rule in active for each in superseded_ids(rule)}
    return sorted((rule for rule in active if rule.id not in superseded), key=_precedence)


def superseded_ids(rule: Rule) -> list[str]:
    """A pack may supersede only its own rules."""
    if not rule.pack:
        return [name for name in rule.supersedes if name != rule.id]
    names = [name.removeprefix(f"{rule.pack}/") for name in rule.supersedes]
    return [f"{rule.pack}/{name}" for name in names if "/" not in name and name != rule.name]


def _overridden(document: Document, override: Document) -> Document:
    """`when` and `do` are overridden field by field, and null removes a field."""
    merged = dict(document)
    for key, value in override.items():
        if key in ("when", "do"):
            fields = dict(merged[key])
            if value.get("instead") or value.get("run"):  # a new fix replaces the old one, of either kind
                fields = {name: each for name, each in fields.items() if name not in ("instead", "run")}
            value = {name: each for name, each in {**fields, **value}.items() if each is not None}
        merged[key] = value
    return merged


def _precedence(rule: Rule) -> tuple[bool, int, int, int, str]:
    patterns = [command_pattern(text) for text in rule.commands]
    words = min((1 + len(each.plain) + len(each.options) for each in patterns), default=0)
    letters = min((sum(map(len, output_pattern(text).literals)) for text in rule.outputs), default=0)
    parts = bool(rule.commands) + bool(rule.outputs) + bool(rule.paths)
    return bool(rule.pack), -parts, -words, -letters, rule.id
