"""Names in the config and in `supersedes` that stand for nothing."""

from collections.abc import Collection, Iterable, Iterator

from cauterule_packs.documents.load import InvalidDocumentError, Problem, Source
from cauterule_packs.documents.problems import ERROR, WARNING, Field, did_you_mean
from cauterule_packs.project import Project, User
from cauterule_packs.review.lint_cache import Checker
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import RuleSet, superseded_ids
from cauterule_packs.text import one_line

_SET_CODES = ("conflict", "duplicate", "shadowed")
_PERSONAL_SETTINGS = ("format", "disable", "overrides", "deny", "rewrite", "exceptions", "allow", "brief")


def reference_problems(project: Project, rule_set: RuleSet, checker: Checker) -> Iterator[Problem]:
    """Most are warnings: a pack's upgrade may drop a rule, and that should not stop anyone's commit."""
    if not rule_set.problems:  # or the name may be that of a file which could not be read
        for field, code, message in _config_findings(rule_set, checker):
            yield Source.read(project.config_file).problem(field, message, WARNING, code)
        yield from _superseding_problems(rule_set, checker)


def instruction_problems(project: Project, rules: Iterable[Rule]) -> Iterator[Problem]:
    if not (imported := [rule for rule in rules if "provenance" in rule.document and rule.provenance.instruction]):
        return
    from cauterule_packs.instructions.origins import outdated  # slow to import

    for rule, message in outdated(project, imported):
        if rule.path:
            yield Source.read(rule.path).problem(("provenance", "instruction"), message, WARNING, "instruction-changed")


def settings_without_effect(user: User) -> Iterator[Problem]:
    try:
        settings = read_config(user).document
    except InvalidDocumentError:  # which is reported already
        return
    for key, value in settings.items():
        if key not in _PERSONAL_SETTINGS and not key.startswith("x-") and (key, value) != ("learn", "off"):
            message = f"this `{key}` has no effect among personal rules. Set it in a project's config."
            yield Source.read(user.config_file).problem((key,), message, WARNING, "project-setting")


def _config_findings(rule_set: RuleSet, checker: Checker) -> Iterator[tuple[Field, str, str]]:
    config, rules = rule_set.config, {rule.id: rule for rule in rule_set.all}
    packs = {rule.pack for rule in rule_set.all if rule.pack}
    disablable = {*rules, *(f"{pack}/*" for pack in packs)}
    references: list[tuple[Field, str, Collection[str]]] = [
        *((("disable", index), name, disablable) for index, name in enumerate(config.items("disable"))),
        *((("overrides", name), name, rules) for name in config.section("overrides") if not name.startswith("x-")),
        *((("allow", index), entry["rule"], rules) for index, entry in enumerate(config.items("allow"))),
        *((("exceptions", index), each["rule"], disablable) for index, each in enumerate(config.items("exceptions"))),
        *(((key, index), name, packs) for key in ("deny", "rewrite") for index, name in enumerate(config.items(key))),
    ]
    for field, name, known in references:
        if name not in known:
            kind = "pack" if known is packs else "rule"
            yield field, "unknown-name", f"there is no {kind} `{one_line(name)}`. {_remedy(name, known)}"
    for index, entry in enumerate(config.items("allow")):
        if (rule := rules.get(entry["rule"])) and entry["finding"] not in _SET_CODES:
            codes = [problem.code for problem in checker.problems(rule)]
            if entry["finding"] not in codes:
                message = f"{rule.id} has no finding `{one_line(entry['finding'])}`. {_remedy(entry['finding'], codes)}"
                yield ("allow", index), "unused-allowance", message


def _superseding_problems(rule_set: RuleSet, checker: Checker) -> Iterator[Problem]:
    rules = {rule.id: rule for rule in rule_set.all}
    replaced = {rule.id: superseded_ids(rule) for rule in rule_set.all if rule.supersedes and rule.status == "active"}
    for name, others in replaced.items():
        source = checker.source(rules[name])
        for other in others:
            if other not in rules and not rules[name].pack:
                message = f"there is no rule `{one_line(other)}` to supersede. {_remedy(other, rules)}"
                yield source.problem(("supersedes",), message, WARNING, "unknown-name")
            elif name in replaced.get(other, ()):
                message = f"{name} and {other} supersede each other, so neither is active. Keep one `supersedes`."
                yield source.problem(("supersedes",), message, ERROR, "conflict")


def _remedy(name: str, known: Collection[str]) -> str:
    spelt_otherwise = next((each for each in (f"{name}/*", name.lower()) if each in known), name)
    return did_you_mean(spelt_otherwise, known) or "Remove this entry."
