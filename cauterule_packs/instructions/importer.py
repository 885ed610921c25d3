"""Instructions and other tools' rules as candidates. Nothing is active until a person promotes it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.sources import Sources
from cauterule_packs.learn.ingest import ingest
from cauterule_packs.project import Project
from cauterule_packs.rules.candidates import Candidates, candidate_id
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.rule import Rule, bare_words, name_problem


class PassedOver(NamedTuple):
    origin: str
    reason: str


class Imported(NamedTuple):
    candidates: list[Document]
    skipped: list[PassedOver]
    problems: list[str]
    files: int
    agent_runs: int  # new to history


def import_paths(project: Project, paths: Sequence[Path], dry_run: bool = False) -> Imported:
    sources = Sources(project)
    for path in paths:
        sources.add(path)
    store = Candidates(project)
    known = _Known([*load_rules(project).all, *store.waiting()], store.rejected())
    added, skipped = [], [PassedOver(origin, "not an instruction") for origin in sources.passed_over]
    for document in sources.documents:
        if reason := known.objection(Rule.from_document(document)):
            skipped.append(PassedOver(document["provenance"]["origin"], reason))
        else:
            added.append(known.admit(document))
    imported = Imported(added, skipped, sources.problems, len(sources.files), 0)
    if dry_run:
        return imported
    for document in added:
        store.add(document)
    if not sources.agent_runs:
        return imported
    ingested = ingest(project, sources.agent_runs)
    # A folder of agent runs may hold a README or a .gitkeep, which is no fault.
    unread = [str(each) for each in ingested.skipped if each.path.endswith((".json", ".jsonl"))]
    return imported._replace(
        problems=[*sources.problems, *unread], files=imported.files + ingested.files, agent_runs=ingested.agent_runs
    )


class _Known:
    def __init__(self, rules: Iterable[Rule], rejected: Iterable[Rule]) -> None:
        self.reasons: dict[tuple[object, ...], str] = {}
        self.names: set[str] = set()
        for rule in rejected:
            self._remember(rule, f"rejected as {rule.id}")
        for rule in rules:
            self._remember(rule, f"the same as {rule.id}")

    def objection(self, rule: Rule) -> str | None:
        if rule.status != "active":
            return rule.status
        return self.reasons.get(rule.meaning_key) or self.reasons.get(_source_key(rule))

    def admit(self, document: Document) -> Document:
        """Under its own id, unless another rule has that: promoting it would overwrite the other."""
        name = document["id"]
        while name.casefold() in self.names or name_problem(name):
            name = candidate_id(name, {"trigger": name}, document["do"])
        admitted = {**document, "id": name}
        self._remember(Rule.from_document(admitted), f"the same as {name}")
        return admitted

    def _remember(self, rule: Rule, reason: str) -> None:
        self.reasons[rule.meaning_key] = reason
        if rule.is_text_only and rule.trigger == rule.directive and rule.provenance.origin:
            self.reasons[_source_key(rule)] = reason
        self.names.add(rule.id.casefold())


def _source_key(rule: Rule) -> tuple[object, ...]:
    """The same words at the same place. A rule that was imported without its heading is not proposed again with it."""
    provenance = rule.provenance
    return provenance.origin.rpartition(":")[0], provenance.section, bare_words(rule.directive), bool(rule.guard)
