"""All that can be said of one rule without running anything."""

from cauterule_packs.rules.finding import Finding
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.safety import command_findings


def lint_rule(rule: Rule) -> list[Finding]:
    """Less the findings that the project allows."""
    findings = [
        each._replace(field=("do", "instead" if rule.instead else "run")) for each in command_findings(rule.fix)
    ]
    return [finding for finding in findings if finding.code not in rule.allowed]
