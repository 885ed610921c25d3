"""The active rules: the project's own and its packs', as the config has them."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.load import InvalidDocumentError, Problem, Source
from cauterule_packs.documents.problems import Document, did_you_mean
from cauterule_packs.errors import CauterError
from cauterule_packs.project import PERSONAL_PREFIX, Project
from cauterule_packs.rules import pack_file
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.config import Config, read_config
from cauterule_packs.rules.files import pack_rule_files, read_rules, rule_files
from cauterule_packs.rules.official import is_bundled
from cauterule_packs.rules.output_pattern import output_pattern
from cauterule_packs.rules.rule import FORMAT, Guard, Rule, format_of, latest, with_anchored_globs

ReadRules = Callable[[Path, str], tuple[list[Rule], list[Problem]]]


class RuleSet(NamedTuple):
    active: list[Rule]
    all: list[Rule]  # with the retired, superseded and disabled
    config: Config
    problems: list[Problem]  # of the files that could not be read, and are left out

    def find(self, name: str) -> Rule:
        return find_rule(name, self.all)


NO_RULES = RuleSet([], [], Config({}), [])


def find_rule(name: str, rules: Iterable[Rule], what: str = "rule", listing: str = "cauter list --all") -> Rule:
    """By whole id, by the name within a pack, or by the start of an id, if that fits a single rule."""
    by_id: dict[str, Rule] = {}
    for rule in rules:
        by_id.setdefault(rule.id, rule)
    if name in by_id:
        return by_id[name]
    fits = [rule.id for rule in by_id.values() if name in (rule.name, rule.id.removeprefix(PERSONAL_PREFIX))]
    fits = [each for each in fits if not by_id[each].is_personal] or fits
    fits = fits or [each for each in by_id if name and each.startswith(name)]
    if len(fits) > 1:
        raise CauterError(f"`{name}` fits several: {', '.join(fits[:8])}. Give the whole id.")
    if not fits and name.startswith(PERSONAL_PREFIX) and not any(rule.is_personal for rule in by_id.values()):
        raise CauterError(
            f"`{name}` names a personal rule, and there is none here to act on. `cauter list --user` lists yours; "
            "edit one in its file, or switch it off with `cauter pack disable --user ID`."
        )
    if not fits:
        raise CauterError(f"no {what} is called `{name}`. " + (did_you_mean(name, by_id) or f"See `{listing}`."))
    return by_id[fits[0]]


def load_rules(project: Project, read: ReadRules = read_rules, config: Config | None = None) -> RuleSet:
    """One broken rule does not take the others with it. A broken config raises."""
    config = config or read_config(project)
    rules = []
    written, problems = read_all(rule_sources(project), read)
    for rule in written:
        try:
            rules.append(configured(rule, config))
        except InvalidDocumentError as error:
            source = Source.read(project.config_file)
            rules.append(configured(rule, Config({**config.document, "overrides": {}})))  # a guard still holds
            problems += [source.problem(("overrides", rule.id), each.message) for each in error.problems]
    return RuleSet(active(rules, config), rules, config, problems)


def rule_sources(project: Project) -> list[tuple[Path, str]]:
    """Each file of rules, with the name of its pack."""
    sources = [(path, "") for path in rule_files(project.rules_folder)]
    folder = project.packs_folder
    names = set(os.listdir(folder)) if folder.is_dir() else set()
    # No pack may pass for a personal one, which rewrites commands without consent.
    for name in sorted(name for name in names if not name.startswith((".", PERSONAL_PREFIX))):
        if name.endswith(pack_file.SUFFIX):
            sources.append((folder / name, name.removesuffix(pack_file.SUFFIX)))
        elif name + pack_file.SUFFIX not in names:  # earlier releases installed a pack as a folder
            sources += [(path, name) for path in pack_rule_files(folder / name)]
    return sources


def read_all(sources: Iterable[tuple[Path, str]], read: ReadRules = read_rules) -> tuple[list[Rule], list[Problem]]:
    found = [read(path, pack) for path, pack in sources]
    return [rule for rules, _ in found for rule in rules], [each for _, problems in found for each in problems]


def configured(rule: Rule, config: Config) -> Rule:
    """The rule with the project's overrides, allowances, exceptions and say over guards."""
    if not (rule.pack and rule.guard) and config.document.keys().isdisjoint(("overrides", "exceptions", "allow")):
        return rule
    override = config.section("overrides").get(rule.id) or {}
    if override:
        document = _overridden(rule.document, override)
        for _, message in documents.misfits(document, "rule"):
            raise InvalidDocumentError([Problem(".cauterule/config.yaml", 1, f"the override of {rule.id}: {message}")])
        when = override.get("when", {})
        if (config.format < FORMAT) != (format_of(document) < FORMAT) or format_of(document) > rule.format:
            # Each file's globs are read in its own format.
            when = with_anchored_globs(when) if config.format < FORMAT else when
            document = _overridden(latest(rule.document), {**override, "when": when}) if when else document
        rule = Rule.from_document(document, rule.pack, rule.path)
    exceptions = [each for each in config.items("exceptions") if each["rule"] in (rule.id, f"{rule.pack}/*")]
    return rule._replace(
        guard=rule.guard if "guard" in override.get("do", {}) else _permitted_guard(rule, config),
        allowed=allowed_findings(rule.id, config),
        exceptions=tuple(map(with_anchored_globs, exceptions) if config.format < FORMAT else exceptions),
    )


def _permitted_guard(rule: Rule, config: Config) -> Guard:
    """The config can make a pack's questions denials. To rewrite, one that is not bundled needs its word, or asks."""
    if rule.pack and rule.is_correction and config.document.get("rewrite") is False:
        return Guard.NONE
    if rule.pack and rule.guard == Guard.FIX and rule.pack not in config.items("rewrite") and not is_bundled(rule):
        return Guard.ASK
    return Guard.DENY if rule.guard == Guard.ASK and rule.pack in config.items("deny") else rule.guard


def allowed_findings(rule_id: str, config: Config) -> tuple[str, ...]:
    return tuple(entry["finding"] for entry in config.items("allow") if entry["rule"] == rule_id)


def active(rules: Iterable[Rule], config: Config = NO_RULES.config) -> list[Rule]:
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


def _precedence(rule: Rule) -> tuple[bool, bool, int, int, int, str]:
    """General advice last, the project's own rules before its packs', and then the more specific first."""
    words = min([1 + len(each.plain) + len(each.options) for each in map(command_pattern, rule.commands)] or [0])
    letters = min([len("".join(each.literals)) for each in map(output_pattern, rule.outputs)] or [0])
    parts = sum(map(bool, (rule.commands, rule.outputs, rule.paths, rule.files, rule.risks, rule.exits, rule.when_if)))
    return rule.fallback, bool(rule.pack), -parts, -words, -letters, rule.id
