"""What a rule carries to prove it. Nothing is run."""

from cauterule_packs.replay.from_rule import is_prohibition, recorded_evidence
from cauterule_packs.rules.rule import Expect, Rule
from cauterule_packs.text import counted


def proof_of(rule: Rule) -> tuple[str | None, str]:
    """The kind of proof that the rule's file carries, if any, and a line on it."""
    fires, silent = len(rule.examples("fires")), len(rule.examples("silent"))
    examples = f"{counted(fires, 'example')} that it fires on, {silent} that it is silent on"
    if any(each.check and each.expect == Expect.FIX for each in rule.scenarios):
        return "scenario", f"{_scenarios(rule)}; {examples}"
    if fires and is_prohibition(rule):
        return "examples", f"a guard, proven by {examples}"
    if recorded := recorded_evidence(rule):
        return "recorded", recorded.summary
    reason = rule.document.get("unproven") or (
        "text only, so it never fires" if rule.is_text_only else "no checked scenario"
    )
    return None, f"unproven: {reason.strip().rstrip('.')}" + (f"; {examples}" if fires or silent else "")


def _scenarios(rule: Rule) -> str:
    scenarios = rule.scenarios
    needs = ", ".join(dict.fromkeys(program for each in scenarios for program in each.needs)) or "the shell"
    withheld = sum(each.expect != Expect.FIX for each in scenarios)
    number = "scenario" if len(scenarios) == 1 else counted(len(scenarios), "scenario")
    return f"{number} with {needs}" + (f", {withheld} of them with the fix withheld" if withheld else "")
