"""What a person is shown when they consent, and told when the config comes to need more."""

from cauterule_packs.project import Project
from cauterule_packs.rules.grants import SYNC, granted, rewrite_grant
from cauterule_packs.rules.official import is_bundled
from cauterule_packs.rules.rule import Guard
from cauterule_packs.rules.ruleset import RuleSet
from cauterule_packs.text import counted, one_line

_LEARNING = {
    "commit": "commit each learned rule that passes on your current branch (`learn: commit`)",
    "pr": "push a branch in your name for each learned rule, and open a pull request (`learn: pr`)",
}
_SYNCING = "push this clone's failures and repairs to the remote (`sync: true`; `cauter sync --dry-run` shows them)"
_CORRECTING = "correct an agent's command that is sure to fail"
_STOPPING = {
    Guard.DENY: "stop an agent from doing what is forbidden",
    Guard.ASK: "ask you before an agent does something risky",
}


def needing_consent(rules: RuleSet, project: Project | None = None) -> list[str]:
    """What the tracked files ask for, less what was granted in that clone. Each completes "cauter will"."""
    given, mode = granted(project) if project else set(), rules.config.document.get("learn", "")
    lines = [_LEARNING[mode]] if mode in _LEARNING and f"learn: {mode}" not in given else []
    lines += [_SYNCING] if rules.config.syncs and SYNC not in given else []
    fixes = [rule for rule in rules.active if rule.guard == Guard.FIX and rewrite_grant(rule) not in given]
    lines += [_CORRECTING] if any(map(is_bundled, fixes)) else []  # they share one grant
    return lines + [
        f"rewrite `{one_line('`, `'.join(rule.commands))}` to `{one_line(rule.instead, 300)}` ({rule.id})"
        for rule in fixes
        if not is_bundled(rule)
    ]


def what_it_will_do(rules: RuleSet, everywhere: bool = False) -> str:
    """All that acts by itself, for the person who consents."""
    lines = needing_consent(rules)
    if everywhere:
        lines.append("keep a redacted record of your agents' commands, in each repository's .git/cauterule")
    elif rules.config.document.get("learn", "branch") == "branch":
        lines.append("suggest rules from your agents' mistakes, each on a local git branch")
    if rules.config.checkpoints:
        lines.append("keep a private copy of uncommitted work, for `cauter undo`")
    for guard, words in _STOPPING.items():
        if number := sum(rule.guard == guard for rule in rules.active):
            lines.append(f"{words} ({counted(number, 'rule')})")
    if not lines:
        return "With this config, cauter only gives advice."
    where = "In every repository" if everywhere else "Unless you change .cauterule/config.yaml"
    return "\n  - ".join([f"{where}, cauter will:", *lines])
