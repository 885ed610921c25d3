"""Policies that a model drafts from instruction files, and from what people told their agents. A reply is untrusted."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.grounding.ground import ALWAYS
from cauterule_packs.history.model import AgentRun, agent_run_mark
from cauterule_packs.history.tools import USER
from cauterule_packs.instructions.files import readable_files
from cauterule_packs.instructions.origins import provenance_of, quoted
from cauterule_packs.instructions.policies import faults, policy_id
from cauterule_packs.learn.asking import Request
from cauterule_packs.learn.policies import demands, is_met_by
from cauterule_packs.project import Project
from cauterule_packs.rules.rule import Rule, several
from cauterule_packs.safety.private import masked
from cauterule_packs.safety.redaction import redact
from cauterule_packs.text import counted, one_line

_CHARACTERS_A_REQUEST, _LATEST_REQUESTS_OF_WORDS = 8_000, 4
_LONGEST_MESSAGE, _LONGEST_CODE = 600, 12  # a longer one is a new task or a pasted text, and an example
_ABOUT_FILES = ("file", "adds", "removes", "lacks", "new", "by_hand")
_WHEN = ("command", "unless", "if", *_ABOUT_FILES, "at", "tool", "input", "paths")
_LEAVES_THE_CLONE = r"\b(?:push|publish|deploy|pr create)(?: |$)"
_DO = ("directive", "guard", "run")


class Item(NamedTuple):
    shown: Document
    provenance: Document


class PolicyQuestion(NamedTuple):
    request: Request
    items: list[Item]

    def draft(self, row: Document, model: str) -> Rule:
        """Raises with the reason. Only the listed keys are taken, so a reply can bring no rewrite and no scenario."""
        numbers = [each for each in several(row.get("from")) if type(each) is int and 0 < each <= len(self.items)]
        when, do, examples = (_mapping(row, key) for key in ("when", "do", "examples"))
        if not numbers or not (do.get("directive") and isinstance(do["directive"], str)):
            raise CauterError("it needs `from`, with the number of an item, and `do.directive`.")
        if unknown := sorted(when.keys() - {*_WHEN, "trigger"}):
            raise CauterError(f"`when` has no key `{one_line(unknown[0], 30)}`.")
        provenance, directive = {**self.items[numbers[0] - 1].provenance, "model": model}, do["directive"]
        do = {key: do[key] for key in _DO if do.get(key)}
        if "written_from" in provenance:
            runs = sorted({mark for each in numbers for mark in self.items[each - 1].provenance["written_from"]})
            provenance["written_from"], do["because"] = runs, f"Said in {counted(len(runs), 'run')}."
        when = {key: when[key] for key in _WHEN if key in when}
        if when or "written_from" not in provenance:
            if do.get("guard") not in ("deny", "ask") or not (examples.get("fires") and examples.get("silent")):
                raise CauterError("it needs `do.guard`, an example under `fires` and one under `silent`.")
            guarded = {"do": {**do, "policy": True}, "examples": examples}
            named = {"id": policy_id(directive, when), "when": {"trigger": directive, **when}}
        else:
            guarded = {"do": {key: do[key] for key in ("directive", "because")}}
            named = {"id": policy_id(directive, {"said": directive}), "when": {"trigger": ALWAYS}}
        document = {"format": 3, **named, **guarded, "provenance": provenance}
        if found := faults(document):
            raise CauterError(" ".join(found[:3]))
        rule = Rule.from_document(document)
        if "finish" in rule.at and any(re.search(_LEAVES_THE_CLONE, each) for each in (rule.run, *demands(rule))):
            raise CauterError("`finish` is the end of each turn, and not of the work. It must not demand a push.")
        if demands(rule) and not rule.run:
            raise CauterError("it has a `ran`, and no `do.run` that tells the agent what to run.")
        return _with_a_way_out(rule) if rule.run else rule


def _with_a_way_out(rule: Rule) -> Rule:
    """The agent is told to run `do.run` and try again. Nothing that ran earlier lifts a ban, so that has none."""
    if not (rule.at or demands(rule)):
        do = {key: value for key, value in rule.document["do"].items() if key != "run"}
        return Rule.from_document({**rule.document, "do": do})
    if demands(rule) and not is_met_by(rule, rule.run):
        raise CauterError("an agent that runs its `do.run` is stopped again. That must meet each `ran`.")
    return rule


def about_instructions(project: Project, enforced: Collection[str]) -> Iterator[PolicyQuestion]:
    """All but the passages whose words are among the `enforced`, and each only once."""
    seen = set(enforced)
    for file in readable_files(project):
        items = []
        for passage in () if file.is_ignore_file else file.passages:
            if (text := quoted(passage)) not in seen and len(passage.code) <= _LONGEST_CODE:
                seen.add(text)
                under = [redact(each) for each in (file.scope.condition, *passage.headings, *passage.leads) if each]
                shown = {"under": " > ".join(under), "applies_to": file.paths, "text": text}
                items.append(Item(shown, provenance_of(file, passage)))
        yield from (_question(f"{counted(len(each), 'passage')} of {file.name}", each) for each in _batches(items))


def about_words(agent_runs: Iterable[AgentRun]) -> list[PolicyQuestion]:
    """Oldest first, so that a request stays the same as history grows."""
    runs_by_words: dict[str, list[str]] = {}
    for agent_run in agent_runs:
        for step in agent_run.steps:
            is_an_instruction = step.output.count(" ") > 2 and len(step.output) <= _LONGEST_MESSAGE
            if step.tool == USER and not step.thread and is_an_instruction:
                words = masked(one_line(step.output, _LONGEST_MESSAGE))
                runs_by_words.setdefault(words, []).append(agent_run_mark(agent_run.id))
    items = [
        Item({"said": words}, {"source": "correction", "written_from": runs}) for words, runs in runs_by_words.items()
    ]
    latest = list(_batches(items))[-_LATEST_REQUESTS_OF_WORDS:]
    return [_question(f"{counted(len(each), 'message')} from people", each) for each in reversed(latest)]


def _question(about: str, items: list[Item]) -> PolicyQuestion:
    rows = [
        {"n": number, **{key: each for key, each in item.shown.items() if each}} for number, item in enumerate(items, 1)
    ]
    prompt = '{"items": [\n' + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]}"
    return PolicyQuestion(
        Request(about, Path(__file__).with_name("policy_prompt.txt").read_text("utf-8"), prompt), items
    )


def _batches(items: list[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        if batch and size + len(str(item.shown)) > _CHARACTERS_A_REQUEST:
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += len(str(item.shown))
    if batch:
        yield batch


def _mapping(row: Document, key: str) -> dict[str, Any]:
    return row[key] if isinstance(row.get(key), dict) else {}
