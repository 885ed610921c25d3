"""What someone consented to in this clone. Tracked files alone never push, send, commit or rewrite a command."""

import contextlib
import json

from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.rules.files import claim_hash
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.official import is_bundled
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.ruleset import RuleSet

SYNC, OFFICIAL_FIXES = "sync", "rewrite: official"
LEARNING = ("learn: commit", "learn: pr")


def wanted_grants(rules: RuleSet) -> set[str]:
    """All that these rules and their config would do with consent."""
    config = rules.config
    return {
        *({f"learn: {config.document.get('learn')}"} & set(LEARNING)),
        *([SYNC] if config.syncs else ()),
        *([OFFICIAL_FIXES] if config.document.get("rewrite") is not False else ()),
        *(rewrite_grant(rule) for rule in rules.active if rule.guard == Guard.FIX and not rule.is_personal),
    }


def rewrite_grant(rule: Rule) -> str:
    """A rule that comes to match or to run something else needs a new one."""
    do = {key: value for key, value in rule.document["do"].items() if key not in ("directive", "because")}
    claim = {"when": {**rule.document["when"], "trigger": ""}, "do": do}
    return OFFICIAL_FIXES if is_bundled(rule) else f"rewrite: {rule.id} {claim_hash(claim)}"


def may_rewrite(project: Project, rule: Rule) -> bool:
    """No tracked file brought a personal rule."""
    return rule.is_personal or is_granted(project, rewrite_grant(rule))


def is_granted(project: Project, grant: str) -> bool:
    return grant in granted(project)


def granted(project: Project) -> set[str]:
    if not project.has_consent:
        return set()
    try:
        return set(json.loads(project.consent_file.read_bytes())["granted"])
    except (OSError, ValueError, KeyError, TypeError):
        # Earlier releases did not note what they had shown. Their consent is held to the config as we first find it.
        with contextlib.suppress(CauterError):
            return give_consent(project)
        return set()


def give_consent(project: Project) -> set[str]:
    """To what the rules and the config are now."""
    grants = wanted_grants(load_rules(project))
    write_atomically(project.consent_file, json.dumps({"granted": sorted(grants)}, indent=2) + "\n")
    return grants
