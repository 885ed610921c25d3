"""`.cauterule/config.yaml`. schemas/config.schema.json describes each key."""

from typing import Any, NamedTuple

from cauterule_packs import cache
from cauterule_packs.checkpoints.model import Limits
from cauterule_packs.documents import load as documents
from cauterule_packs.documents.problems import Document
from cauterule_packs.project import Project


class Gates(NamedTuple):
    """What history must show before a rule passes. Counts are of agent runs."""

    min_cleared: int = 3
    min_succeeded: int = 3
    min_succeeded_share: float = 0.5
    min_followed_share: float = 0.5
    window: int = 6


class Config(NamedTuple):
    document: Document

    @property
    def format(self) -> int:
        return int(self.document.get("format", 1))

    @property
    def gates(self) -> Gates:
        given = self.section("gates")
        return Gates(**{key: type(default)(given.get(key, default)) for key, default in Gates._field_defaults.items()})

    @property
    def brief_tokens(self) -> int:
        return int(self.document.get("brief", 500))

    @property
    def history_days(self) -> int:
        """0 keeps everything."""
        return int(self.section("history").get("max_days", 0))

    @property
    def checkpoints(self) -> Limits | None:
        """None if they are off."""
        given = self.section("checkpoints")
        limits = Limits(**{key: int(given[key]) for key in Limits._fields if key in given})
        return limits if given.get("enabled", True) else None

    @property
    def syncs(self) -> bool:
        return bool(self.document.get("sync"))

    def section(self, key: str) -> Document:
        return self.document.get(key) or {}

    def items(self, key: str) -> list[Any]:
        return self.document.get(key) or []


def read_config(project: Project) -> Config:
    if not project.config_file.exists():
        return Config({})
    source = documents.Source.read(project.config_file)
    text, document = cache.load(project.config_cache) or (None, {})
    if text != source.text:  # loading the parser and the schema takes longer than many commands do
        document = documents.load(source, "config")
        if project.worktree_state.is_dir():
            cache.save(project.config_cache, (source.text, document))
    return Config(document)
