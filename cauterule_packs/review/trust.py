"""Transcripts are untrusted: why a learned fix must be seen by a person before it is active."""

import re
from pathlib import Path

from cauterule_packs.instructions.policies import SOURCE as INSTRUCTIONS
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import Judgement
from cauterule_packs.review.evidence import is_proven_in_sandbox
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.harmless import doubts
from cauterule_packs.safety.own_tools import foreign_commands
from cauterule_packs.safety.private import masked
from cauterule_packs.safety.redaction import redact
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import is_credential_file

_ADDRESS = re.compile(r"\w://|\b[\w.-]+@[\w.-]+:|\b[\w-]+\.(com|org|net|io|dev|sh|app|co)/")
_CREDENTIAL_PATH = re.compile(r"\.(pem|key|p12)\b|(^|[\s/])\.env\b|credentials|secrets?\b")
_FETCHING_RUNNERS = frozenset({"npx", "bunx", "pnpx", "uvx", "pipx"})
_INSTALLING = frozenset({"install", "i", "add", "get", "require", "dlx", "pull"})


def flags(judgement: Judgement, root: Path) -> list[str]:
    rule = judgement.rule
    source = rule.provenance.source
    reasons = {
        "its fix brings in a URL": _ADDRESS.search(rule.fix),
        "its fix brings in a package": any(_names_package(each, rule.commands) for each in parse(rule.fix).commands),
        "its fix names a credential path": _CREDENTIAL_PATH.search(rule.fix) or is_credential_file(rule.fix),
        "its fix first appeared in a tool's output": judgement.counts and judgement.counts.fix_first_seen_in_output,
        "a model wrote it from the logs": source == "model",
        "a model wrote it": source != "model" and rule.provenance.model,
        "it may come from an agent": source == "agent",
    }
    flagged = [reason for reason, found in reasons.items() if found]
    if is_proven_in_sandbox(judgement):
        return flagged
    if judgement.counts and judgement.counts.rests_on_pooled:
        flagged.append("its proof rests on what other clones shared")
    return flagged + _not_known_harmless(rule, root)


def _not_known_harmless(rule: Rule, root: Path) -> list[str]:
    """History shows that a command worked, and not what else it did."""
    if not rule.fix or (rule.provenance.source == INSTRUCTIONS and not rule.provenance.model):  # the team's own words
        return []
    lines = [*rule.commands, *(each.command for each in rule.examples("fires"))]
    errors = [*rule.outputs, *(each.output for each in rule.examples("fires"))]
    replaced, failure = (lines, "") if rule.instead else ([], "\n".join([*lines, *errors]))
    failure = "" if is_policy(rule) else failure  # its command repairs nothing
    folders = [root / each.lstrip("/") for each in rule.paths] or [root]
    found = dict.fromkeys(each for folder in folders for each in doubts(rule.fix, replaced, folder, failure))
    foreign = [foreign_commands(rule.fix, lines, "\n".join(errors), folder) for folder in folders]
    if failure and all(foreign) and not found:
        found[f"`{foreign[0][0]}` has no known link to the command that failed, so it may do nothing"] = None
    # A sentence may quote the project's scripts.
    return [f"no sandbox has proven its fix, and {masked(redact(each)).rstrip('.')}" for each in found]


def _names_package(command: Command, patterns: tuple[str, ...]) -> bool:
    """`npm install` and `pip install -r requirements.txt` bring only what the project declares."""
    arguments = command.arguments
    if "--with" in arguments:
        return True
    if command.program in _FETCHING_RUNNERS:
        return not any(pattern.split()[:2] == [command.program, *command.operands[:1]] for pattern in patterns)
    verb = next((index for index, word in enumerate(arguments[:4]) if word in _INSTALLING), None)
    if verb is None or command.program == "git":
        return False
    return any(
        word[:1] not in ("-", ".") and word != "{args}" and arguments[index - 1] not in ("-r", "--requirement")
        for index, word in enumerate(arguments[verb + 1 :], verb + 1)
    )
