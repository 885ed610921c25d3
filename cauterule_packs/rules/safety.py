"""The safety lint for commands."""

from cauterule_packs.rules.finding import UNSAFE, Finding
from cauterule_packs.rules.shell import parse


def command_findings(line: str) -> list[Finding]:
    findings = []
    for command in parse(line).commands:
        if command.program == "git" and "--no-verify" in command.arguments:
            findings.append(Finding("skips-checks", UNSAFE, "`--no-verify` switches off checks. Mend what they find."))
    return findings
