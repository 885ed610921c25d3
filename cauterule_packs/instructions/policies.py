"""Guards for the instructions that are plain enough to need no model. A wrong one costs more than a missed one."""

import itertools
import json
import re
from collections.abc import Iterator

from cauterule_packs.documents.load import misfits
from cauterule_packs.documents.problems import WARNING, Document
from cauterule_packs.instructions.bans import as_ordered, bans_in
from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.fitting import fitted, is_secret
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.origins import provenance_of
from cauterule_packs.instructions.sentences import sentences_of, worded
from cauterule_packs.instructions.steps import says_when, steps_in
from cauterule_packs.instructions.tree import Tree
from cauterule_packs.project import Project
from cauterule_packs.rules.candidates import candidate_id
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.redaction import redact

SOURCE = "instructions"  # of what `learn` finds afresh each time
_LONGEST_DIRECTIVE = 300


def drafts(project: Project) -> list[Rule]:
    """Of all the repository's instruction files, of which several often say the same."""
    first: dict[str, Document] = {}
    tree = Tree(project)
    for policy in (each for file in tree.instructions for each in policies_in(tree, file)):
        first.setdefault(policy["id"], policy)
    return [Rule.from_document(each).with_provenance(source=SOURCE) for each in first.values()]


def policies_in(tree: Tree, file: InstructionFile) -> Iterator[Document]:
    if file.scope.condition or re.search(worded("holds_samples"), file.folder.lower()):
        return
    for passage, following in itertools.pairwise([*file.passages, Passage(0, "")]):
        if file.is_ignore_file:
            found = list(_unreadable(passage.code))
        else:
            found = [*bans_in(passage), *steps_in(passage)] if _always_holds(passage, following) else []
            found = list({repr(each): each for each in found}.values())
        for policy in filter(None, (_in_scope(file, each) for each in found)):
            name = policy_id(_in_words(policy)[0], _unlisted(policy["when"]))  # so that a new folder changes no id
            if guard := fitted(tree, file, passage, policy):
                summary, trigger = _in_words(guard)
                # The safety lint may take a ban's own words for an order.
                is_whole = not (found[1:] or "run" in policy["do"] or file.is_ignore_file or guard.get("is_part"))
                directives = [as_ordered(passage), summary] if is_whole else [summary]
                rules = (_as_rule(guard, name, trigger, each, provenance_of(file, passage)) for each in directives)
                yield from [each for each in rules if not faults(each)][:1]


def policy_id(words: str, when: Document) -> str:
    """It follows from what the rule checks, so that an instruction in other words gives the same rule."""
    checked = json.dumps({key: when[key] for key in when if key != "trigger"}, sort_keys=True)
    return candidate_id(words, {"command": checked}, {})


def faults(document: Document) -> list[str]:
    """What `cauter validate` would say of it."""
    if len(str(document["do"]["directive"])) > _LONGEST_DIRECTIVE:
        return ["its directive is too long."]
    if found := [message for _, message in misfits(document, "rule")]:
        return found
    rule = Rule.from_document(document)
    findings = [each for each in lint_rule(rule) if each.severity != WARNING] or example_findings(rule)
    return [each.message for each in findings]


def _always_holds(passage: Passage, following: Passage) -> bool:
    is_its_detail = following.leads[-1:] == (passage.words,)
    if (re.search if is_its_detail else re.match)(worded("exception"), following.words.lower().lstrip("*_(")):
        return False
    above = (" ".join(sentences_of(each).words[-1:]) for each in (*passage.headings, *passage.leads))
    return not any(re.search(worded("limits_its_section"), each) and not says_when(each) for each in above)


def _unreadable(globs: tuple[str, ...]) -> Iterator[Document]:
    """Much is listed there only to spare the agent's index, and reading it does no harm."""
    private = [each for each in globs if is_secret(each.removeprefix("!"))]
    if any(not each.startswith("!") for each in private):
        yield {"when": {"tool": "read", "file": private}, "do": {"guard": "deny"}}


def _in_scope(file: InstructionFile, policy: Document) -> Document | None:
    """A file that applies to some paths asks for its steps where those change, and bans nothing outside them."""
    when = policy["when"]
    if "file" in when:
        return {**policy, "when": {**when, "file": [file.in_its_folder(each) for each in when["file"]]}}
    if not file.paths:
        return policy
    if "run" not in policy["do"] or "changed" in when["if"]:
        return None
    return {**policy, "when": {**when, "if": {"changed": file.paths, **when["if"]}}}


def _in_words(policy: Document) -> tuple[str, str]:
    """What it orders, which its id is made from, and when it acts."""
    when = policy["when"]
    if "file" in when:
        named = [each.removeprefix("/") for each in when["file"] if not each.startswith("!")]
        more = " and the like" * (len(named) > 4)
        verb = "read" if "tool" in when else "change existing files in" if "new" in when else "edit"
        deed = f"{verb} {_either(named[:4])}{more}{' by hand' * ('by_hand' in when)}"
        return f"Never {deed}.", f"about to {deed}"
    if step := policy["do"].get("run"):
        moments = " or ".join(f"you {each}" for each in when.get("at", ())) or _either(when["command"])
        return f"Run `{step}` before {moments}.", f"`{step}` has not passed before {moments}"
    where = f" on {_either(policy['on'])}" if "on" in policy else ""
    deed = f"run {_either(policy.get('banned', when['command']))}{where}"
    return f"Never {deed}{' unless asked' * (policy['do']['guard'] == 'ask')}.", f"about to {deed}"


def _either(names: list[str]) -> str:
    return " or ".join(f"`{each}`" for each in names)


def _unlisted(when: Document) -> Document:
    return {key: value[0] if isinstance(value, list) and not value[1:] else value for key, value in when.items()}


def _as_rule(policy: Document, name: str, trigger: str, directive: str, provenance: Document) -> Document:
    return {
        "format": 3,
        "id": name,
        "when": {"trigger": redact(trigger), **_unlisted(policy["when"])},
        "do": {"directive": redact(directive), **policy["do"], "policy": True},
        "examples": policy["examples"],
        "provenance": provenance,
    }
