"""What a person is shown when they consent, and told when the config comes to need more."""

from collections.abc import Iterable

from cauterule_packs.project import Project
from cauterule_packs.rules.grants import SYNC, granted, rewrite_grant
from cauterule_packs.rules.official import is_bundled
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.ruleset import RuleSet
from cauterule_packs.text import one_line

_MOST_NAMED = 5
_LEARNING = {
    "commit": "commit each learned rule that passes on your current branch (`learn: commit`)",
    "pr": "push a branch in your name for each learned rule, and open a pull request (`learn: pr`)",
}
_SYNCING = "push this clone's failures and repairs to the remote (`sync: true`; `cauter sync --dry-run` shows them)"
_CORRECTING = "rewrite a command that is sure to fail as typed, by official rules (`rewrite: false` turns that off)"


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
        lines.append("learn from your agents, and put each rule on a local branch, unpushed (`learn: branch`)")
    if rules.config.checkpoints:
        lines.append("keep private copies of the work that git could not give back, for `cauter undo`")
    for guard, verb in ((Guard.DENY, "stop"), (Guard.ASK, "ask before")):
        if names := _named(rule for rule in rules.active if rule.guard == guard):
            lines.append(f"{verb} the calls that these rules match: {names}")
    if not lines:
        return "With this config, cauter only gives advice."
    return "\n  - ".join([f"In {'every repository' if everywhere else 'this clone'}, cauter will:", *lines])


def _named(rules: Iterable[Rule]) -> str:
    ids = [rule.id for rule in rules]
    return ", ".join(ids[:_MOST_NAMED]) + (f" and {len(ids) - _MOST_NAMED} more" if len(ids) > _MOST_NAMED else "")
