"""Two rules side by side. Layout, comments and provenance make no difference."""

from typing import Any

from cauterule_packs.rules.rule import KEYS, Rule

# These only explain a rule or test it. A change in any other field changes what an agent meets.
EXPLAINING_FIELDS = ("when.trigger", "do.directive", "do.because", "tags", "examples", "scenario")


def meaning(rule: Rule | None) -> dict[str, Any]:
    """Each field that says something, by its name in the file, as plain values."""
    if rule is None:
        return {}
    values = {key: getattr(rule, field) for key, (field, _) in KEYS.items()} | {
        "when.tool": rule.tool != "shell" and rule.tool,
        "when.new": rule.new is not None and str(rule.new).lower(),
        "do.guard": str(rule.guard),
        "status": rule.status != "active" and rule.status,
        **{f"when.unless.{key}": each for key, each in zip(("command", "output", "file"), rule.unless, strict=True)},
        "exceptions": rule.exceptions,
        **{key: rule.document.get(key) for key in ("examples", "scenario")},
    }
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items() if value}


def differences(old: Rule | None, new: Rule | None) -> dict[str, tuple[Any, Any]]:
    return differing(meaning(old), meaning(new))


def differing(old: dict[str, Any], new: dict[str, Any]) -> dict[str, tuple[Any, Any]]:
    """For each key that differs, its old and its new value. None stands for an absent one."""
    return {name: (old.get(name), new.get(name)) for name in {**new, **old} if old.get(name) != new.get(name)}
