"""Instructions and other tools' rules as candidates. Nothing is active until a person promotes it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.policies import policy_id
from cauterule_packs.instructions.sources import Sources
from cauterule_packs.project import Project
from cauterule_packs.rules.candidates import Candidates, candidate_id
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.rule import Rule, bare_words, name_problem

PROSE = "prose"


class PassedOver(NamedTuple):
    origin: str
    reason: str


class Imported(NamedTuple):
    candidates: list[Document]
    skipped: list[PassedOver]
    problems: list[str]
    files: int
    transcripts: list[Path]  # to ingest


def import_paths(project: Project, paths: Sequence[Path], dry_run: bool = False, with_prose: bool = False) -> Imported:
    sources = Sources(project, with_prose)
    for path in paths:
        sources.add(path)
    store = Candidates(project)
    known = _Known([*load_rules(project).all, *store.waiting()], store.rejected())
    added, skipped = [], [PassedOver(origin, PROSE) for origin in sources.prose]
    for document in sources.documents:
        if reason := known.objection(Rule.from_document(document)):
            skipped.append(PassedOver(document["provenance"]["origin"], reason))
        else:
            added.append(known.admit(document))
    for document in () if dry_run else added:
        store.add(document)
    return Imported(added, skipped, sources.problems, len(sources.files), sources.agent_runs)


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
        return next(filter(None, map(self.reasons.get, _keys(rule))), None)

    def admit(self, document: Document) -> Document:
        """Under its own id, unless another rule has that: promoting it would overwrite the other."""
        name = document["id"]
        while name.casefold() in self.names or name_problem(name):
            name = candidate_id(name, {"trigger": name}, document["do"])
        admitted = {**document, "id": name}
        self._remember(Rule.from_document(admitted), f"the same as {name}")
        return admitted

    def _remember(self, rule: Rule, reason: str) -> None:
        self.reasons |= dict.fromkeys(_keys(rule), reason)
        self.names.add(rule.id.casefold())


def _keys(rule: Rule) -> list[tuple[object, ...]]:
    """A rule is known by its meaning, by what it guards, or by its words at the same place."""
    name, section = rule.provenance.origin.rpartition(":")[0], rule.provenance.section
    keys = [rule.meaning_key]
    if rule.guard and rule.policy:
        keys += [(policy_id("", rule.document["when"]),), (rule.id, name)]
    elif name and rule.is_text_only:
        keys.append((name, section, bare_words(rule.directive)))
    return keys
