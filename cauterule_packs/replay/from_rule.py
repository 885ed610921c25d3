"""Evidence that lies in the rule's own file: its lint, its examples, and what was recorded when it was promoted."""

from cauterule_packs.documents.problems import UNSAFE
from cauterule_packs.replay.verdict import Cause, Evidence, Objection
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.files import claim_hash
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.commands import is_destructive
from cauterule_packs.text import counted, one_line

_EXAMPLE_REMEDIES = {
    Cause.NOISY: "Narrow `when` until it is silent there.",
    Cause.TRIGGER_MISSES: "Correct `when` or the example until the rule fires on it.",
}


def lint_evidence(rule: Rule) -> Evidence:
    findings = lint_rule(rule)
    objections = tuple(
        Objection(
            Cause.UNSAFE,
            f"{'.'.join(map(str, each.field))}: {each.message}",
            f"Change the rule, or allow `{each.code}` on it in the project's config, with a reason.",
        )
        for each in findings
        if each.severity == UNSAFE
    )
    facts = {"findings": [{"code": each.code, "severity": each.severity, "message": each.message} for each in findings]}
    summary = ", ".join(dict.fromkeys(each.code for each in findings)) or "no findings"
    return Evidence(summary, facts, objections)


def examples_evidence(rule: Rule) -> Evidence | None:
    fires, silent = len(rule.examples("fires")), len(rule.examples("silent"))
    if rule.is_text_only or not (fires or silent):
        return None
    findings = example_findings(rule)
    noisy = sum(each.code == Cause.NOISY for each in findings)
    missed = len(findings) - noisy
    return Evidence(
        f"fires on {fires - missed} of {counted(fires, 'example')}, silent on {silent - noisy} of {silent}",
        {"fires": fires, "missed": missed, "silent": silent, Cause.NOISY: noisy},
        tuple(Objection(Cause(each.code), each.message, _EXAMPLE_REMEDIES[Cause(each.code)]) for each in findings),
        proves=bool(fires) and is_prohibition(rule),
    )


def is_prohibition(rule: Rule) -> bool:
    """A guard against what is unwanted even when it succeeds. There is no failure for it to repair."""
    is_dangerous = bool(rule.risks or rule.files or (rule.commands and all(map(is_destructive, rule.commands))))
    return (
        bool(rule.guard)
        and not rule.is_text_only
        and (is_dangerous or (rule.policy and bool(rule.commands or rule.at or rule.names_a_tool)))
    )


def recorded_evidence(rule: Rule) -> Evidence | None:
    """Anyone can write this into a file, so it is shown and never counted."""
    recorded = (rule.document.get("provenance") or {}).get("evidence")
    if not isinstance(recorded, dict):
        return None
    stale = str(recorded.get("hash")) != claim_hash(rule.document)
    told = one_line(": ".join(str(recorded[key]) for key in ("verdict", "summary") if recorded.get(key)), 240)
    summary = f"stale, as the rule was edited since ({told})" if stale else f"{told} (not checked here)"
    return Evidence(summary, {**recorded, "stale": stale})


def trial_evidence(rule: Rule) -> Evidence | None:
    """As `cauter trial` recorded it. It is shown beside the verdict, and has no say in it."""
    trial = (rule.document.get("provenance") or {}).get("trial")
    if not isinstance(trial, dict):
        return None
    stale = str(trial.get("hash")) != claim_hash(rule.document)
    told = one_line(f"{trial.get('verdict')}, with {trial.get('agent')}: {trial.get('summary')}", 240)
    return Evidence(f"stale, as the rule was edited since ({told})" if stale else told, {**trial, "stale": stale})
