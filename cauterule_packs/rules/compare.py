"""Two rules side by side. Layout, comments and provenance make no difference."""

from typing import Any

from cauterule_packs.rules.rule import Rule

# These only explain a rule or test it. A change in any other field changes what an agent meets.
EXPLAINING_FIELDS = ("when.trigger", "do.directive", "do.because", "tags", "examples", "scenario")


def meaning(rule: Rule | None) -> dict[str, Any]:
    """Each field that says something, by its name in the file, as plain values."""
    if rule is None:
        return {}
    values = {
        "when.trigger": rule.trigger,
        "when.command": list(rule.commands),
        "when.output": list(rule.outputs),
        "when.tool": rule.tool != "shell" and rule.tool,
        "when.paths": list(rule.paths),
        "when.file": list(rule.files),
        "when.adds": list(rule.adds),
        "when.removes": list(rule.removes),
        "when.lacks": list(rule.lacks),
        "when.new": rule.new is not None and str(rule.new).lower(),
        "when.by_hand": rule.by_hand,
        "when.at": list(rule.at),
        "when.input": rule.input,
        "when.risk": list(rule.risks),
        "when.exit": list(rule.exits),
        "when.unless.command": list(rule.unless.commands),
        "when.unless.output": list(rule.unless.outputs),
        "when.unless.file": list(rule.unless.files),
        "when.if": rule.when_if,
        "when.fallback": rule.fallback,
        "do.directive": rule.directive,
        "do.because": rule.because,
        "do.instead": rule.instead,
        "do.run": rule.run,
        "do.if": rule.do_if,
        "do.guard": str(rule.guard),
        "do.policy": rule.policy,
        "status": rule.status != "active" and rule.status,
        "supersedes": list(rule.supersedes),
        "tags": list(rule.tags),
        "exceptions": list(rule.exceptions),
        "examples": rule.document.get("examples"),
        "scenario": rule.document.get("scenario"),
    }
    return {name: value for name, value in values.items() if value}


def differences(old: Rule | None, new: Rule | None) -> dict[str, tuple[Any, Any]]:
    """For each field that differs, its old and its new value. None stands for an absent one."""
    before, after = meaning(old), meaning(new)
    pairs = {name: (before.get(name), after.get(name)) for name in {**after, **before}}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
