"""Tracked files alone never push, commit on the user's branch or rewrite a command. That takes a step in this clone."""

from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.rules.rule import Guard
from cauterule_packs.rules.ruleset import RuleSet

_MOST_NAMED = 5
_LEARNING = {
    "commit": "commit each learned rule that passes on your current branch (`learn: commit`)",
    "pr": "push a branch in your name for each learned rule, and open a pull request (`learn: pr`)",
}
_SYNCING = "push this clone's failures and repairs to the remote (`sync: true`; `cauter sync --dry-run` shows them)"


def give_consent(project: Project) -> None:
    write_atomically(project.consent_file, "Written by `cauter init` or `cauter hooks install`.\n")


def withdraw_consent(project: Project) -> None:
    project.consent_file.unlink(missing_ok=True)


def needing_consent(rules: RuleSet) -> list[str]:
    """What the tracked files ask for that only consent allows. Each completes "cauter will"."""
    learning = _LEARNING.get(rules.config.document.get("learn", ""))
    rewriting = _named(rules, Guard.FIX)
    rewriting = rewriting and f"rewrite the commands that these rules match: {rewriting}"
    return [*filter(None, (learning, _SYNCING if rules.config.syncs else "", rewriting))]


def what_it_will_do(rules: RuleSet, everywhere: bool = False) -> str:
    """All that acts by itself, for the person who consents."""
    lines = needing_consent(rules)
    if everywhere:
        lines.append("keep a redacted record of your agents' commands, in each repository's .git/cauterule")
    elif rules.config.document.get("learn", "branch") == "branch":
        lines.append("put each learned rule on a local branch, which is not pushed (`learn: branch`)")
    for guard, verb in ((Guard.DENY, "stop"), (Guard.ASK, "ask before")):
        if names := _named(rules, guard):
            lines.append(f"{verb} the calls that these rules match: {names}")
    if not lines:
        return "With this config, cauter only gives advice."
    heading = "In every repository, cauter will:" if everywhere else "With this config, in this clone, cauter will:"
    return "\n".join([heading, *(f"  - {line}" for line in lines)])


def _named(rules: RuleSet, guard: Guard) -> str:
    ids = [rule.id for rule in rules.active if rule.guard == guard]
    return ", ".join(ids[:_MOST_NAMED]) + (f" and {len(ids) - _MOST_NAMED} more" if len(ids) > _MOST_NAMED else "")
