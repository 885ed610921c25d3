"""A corpus and its labels. Only scoring reads these: no extractor ever sees one."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.clients.shared.fields import identifier, mappings, string
from cauterule_packs.clients.shared.reading import Skipped
from cauterule_packs.clients.shared.rows import BARE_LIST, rows_in
from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_text
from cauterule_packs.history.model import AgentRun
from cauterule_packs.learn.ingest import read_agent_runs, transcript_files
from cauterule_packs.replay.verdict import FAIL, INCONCLUSIVE, PASS
from cauterule_packs.rules.files import read_rule
from cauterule_packs.rules.rule import Rule

TRIALS_FILE = "expected.tsv"
_TRIALS_LIMIT = 4 * 1024 * 1024
_WANTED = {"should_extract": True, "should_silence": False, "should_reject": False}


class Label(NamedTuple):
    rule: Rule | None = None  # `expected_rule`, as a text-only rule
    wanted: bool | None = None  # whether a rule should come of the run


class LabelledRun(NamedTuple):
    agent_run: AgentRun
    label: Label


class ExpectedVerdict(NamedTuple):
    rule: Rule
    verdict: str
    causes: list[str]  # any of them is right; none if the label names none


def read_runs(corpus: Path, skipped: list[Skipped]) -> list[LabelledRun]:
    runs: dict[str, LabelledRun] = {}
    for file in transcript_files([corpus], skipped):
        agent_runs = list(read_agent_runs(file, skipped))
        labels = _labels_in(file) if any(each.agent == "cauterule" for each in agent_runs) else []
        by_id = dict(labels)
        for position, agent_run in enumerate(agent_runs):
            label = labels[position][1] if len(labels) == len(agent_runs) else by_id.get(agent_run.id, Label())
            if earlier := runs.get(agent_run.id):
                if agent_run.agent != "cauterule":  # a sub-agent's file
                    runs[agent_run.id].agent_run.steps.extend(agent_run.steps)
                    continue
                if earlier.agent_run.steps != agent_run.steps:
                    agent_run = agent_run._replace(id=f"{agent_run.id}~{len(runs)}")
            runs[agent_run.id] = LabelledRun(agent_run, label)
    return list(runs.values())


def read_trials(folder: Path) -> list[ExpectedVerdict]:
    """Rows of a rule file, its verdict and its cause, as `a|b` if either will do."""
    path = folder / TRIALS_FILE
    trials = []
    for number, line in enumerate(read_text(path, _TRIALS_LIMIT).splitlines(), 1):
        name, verdict, cause = [*(cell.strip().strip('"') for cell in line.split("\t")), "", ""][:3]
        if not line.strip() or line.startswith("#") or (name.lower(), verdict.lower()) == ("rule", "verdict"):
            continue
        if verdict.lower() not in (PASS, FAIL, INCONCLUSIVE):
            raise CauterError(
                f"{path}:{number}: no verdict here. Write a rule file, a tab, and pass, fail or inconclusive."
            )
        trials.append(
            ExpectedVerdict(read_rule(folder / name), verdict.lower(), re.findall(r"[a-z][a-z-]+", cause.lower()))
        )
    return trials


def text_only_rule(expected: Any) -> Rule | None:
    """From "when X, Y", or from a mapping with `when` and `do`."""
    if isinstance(expected, dict):
        parts = [
            expected.get(outer) or expected.get(inner) for outer, inner in (("when", "trigger"), ("do", "directive"))
        ]
        trigger, directive = (
            string(each.get("trigger") or each.get("directive") if isinstance(each, dict) else each) for each in parts
        )
    else:
        trigger, directive = [*re.split(r", (?:then )?| then | (?:->|→) ", string(expected), maxsplit=1), ""][:2]
    document = {"id": "expected", "when": {"trigger": trigger}, "do": {"directive": directive}}
    return Rule.from_document(document) if trigger.strip() else None


def _labels_in(file: Path) -> list[tuple[str, Label]]:
    rows = (each for _, row in rows_in(file, lambda *_: None) for each in mappings(row.get(BARE_LIST)) or [row])
    return [
        (
            identifier(row.get("trajectory_id") or row.get("id")),
            Label(
                text_only_rule(row.get("expected_rule")),
                _WANTED.get(string(row.get("expected_outcome")).strip().lower()),
            ),
        )
        for row in rows
        if row.get("steps")
    ]
