"""The project's say over its packs' rules, written into its config."""

import contextlib
import textwrap
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.problems import ERROR, UNSAFE
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.files import read_bytes, write_atomically
from cauterule_packs.packs import transaction
from cauterule_packs.packs.installed import read_installed
from cauterule_packs.project import Project
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.loading import own_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import configured, find_rule

FIELDS = (
    *(f"when.{name}" for name in ("trigger", "command", "output", "tool", "paths", "file", "risk", "exit")),
    *(f"when.{name}" for name in ("unless", "if", "fallback", "at", "adds", "removes", "lacks", "new", "input")),
    *(f"do.{name}" for name in ("directive", "because", "instead", "run", "if", "guard")),
    "tags",
)
# The others take plain text.
YAML_FIELDS = ("when.exit", "when.unless", "when.if", "when.fallback", "when.new", "when.input", "do.if")


def disable(project: Project, names: Sequence[str]) -> list[str]:
    """Rule ids, or whole packs. Returns the entries as the config has them."""
    rules = own_rules(project).all
    packs = {rule.pack for rule in rules if rule.pack}
    entries = [_entry(name, [f"{pack}/*" for pack in packs], rules, "rule or pack") for name in names]
    with _edited_config(project) as editor:
        for entry in entries:
            editor.add_item(("disable",), entry)
    return entries


def enable(project: Project, names: Sequence[str]) -> list[str]:
    with _edited_config(project) as editor:
        disabled = editor.get(("disable",)) or []
        for name in names:
            whole = f"{name.partition('/')[0]}/*"
            if "/" in name and name != whole and whole in disabled:
                raise CauterError(
                    f"all of {whole} is disabled. Enable that, and disable the rules that you do not want."
                )
        rules = [rule for rule in own_rules(project).all if rule.id in disabled]
        entries = [_entry(name, disabled, rules, "disabled rule or pack") for name in names]
        for entry in entries:
            editor.remove_item(("disable",), entry)
    return entries


def override(project: Project, rule_id: str, field: str, values: Sequence[str]) -> str:
    """Set one field. No value removes the field from the rule. Returns the rule's id."""
    rule = _as_published(project, rule_id)
    given = [_from_yaml(field, each) for each in values] if field in YAML_FIELDS else list(values)
    value: Any = given if field == "tags" or len(given) > 1 else next(iter(given), None)
    with _edited_config(project) as editor:
        editor.put(("overrides", rule.id, *field.split(".")), value)
        if value and field in ("do.instead", "do.run"):
            editor.remove(("overrides", rule.id, "do", "run" if field == "do.instead" else "instead"))
        try:
            findings = lint_rule(configured(rule, Config(editor.document)))
        except documents.InvalidDocumentError as error:
            raise FindingError(error.problems[0].message) from error
        if unsafe := [each for each in findings if each.severity == UNSAFE]:
            raise FindingError(f"this override would make {rule.id} unsafe: {unsafe[0].message} [{unsafe[0].code}]")
        # Only in this field: a capture is renamed in two steps, and the fix is wrong between them.
        for each in findings:
            if each.severity == ERROR and ".".join(map(str, each.field[:2])) == field:
                raise FindingError(f"{rule.id}: {field} was not changed: {each.message}")
    return rule.id


def reset(project: Project, name: str, field: str | None) -> str:
    """Drop the override of one field, or all of the rule's. Returns the rule's id."""
    with _edited_config(project) as editor:
        overridden = list(editor.get(("overrides",)) or ())
        rules = [] if name in overridden else [rule for rule in own_rules(project).all if rule.id in overridden]
        rule_id = _entry(name, overridden, rules, "overridden rule")
        editor.remove(("overrides", rule_id, *(field.split(".") if field else ())))
    return rule_id


def _as_published(project: Project, name: str) -> Rule:
    """Without its override, which may be what keeps it from being read."""
    rules = [rule for pack in read_installed(project).packs.values() for rule in pack.pack.rules(pack.name)[0]]
    return find_rule(name, rules, "pack's rule")


def _from_yaml(field: str, text: str) -> Any:
    return documents.parse(documents.Source(field, f"value:\n{textwrap.indent(text, '  ')}\n"))["value"]


def _entry(name: str, entries: Collection[str], rules: list[Rule], what: str) -> str:
    """An entry of the config may stand for a whole pack, or for a rule that is gone."""
    if any(rule.id == name for rule in rules):
        return name
    return next((each for each in (name, f"{name}/*") if each in entries), None) or find_rule(name, rules, what).id


@contextlib.contextmanager
def _edited_config(project: Project) -> Iterator[Editor]:
    with transaction.exclusive(project):
        path = project.config_file
        data = read_bytes(path, documents.MAX_FILE_BYTES) if path.exists() else b"format: %d\n" % documents.FORMAT
        documents.load(documents.Source.decode(str(path), data), "config")
        editor = Editor(str(path), data)
        yield editor
        write_atomically(path, editor.data)
