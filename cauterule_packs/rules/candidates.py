"""Rules that wait for a decision. They are local, and shared by the repository's worktrees."""

import contextlib
import functools
import hashlib
import json
import re
from pathlib import Path

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.load import InvalidDocumentError, Source, parse
from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.rules.files import claim_hash, parse_rule, rule_files, rule_text
from cauterule_packs.rules.rule import Rule

_SLUG_LENGTH = 48
_NEVER_OURS = rb"(?m)^(?:[ \t]*#|tags:|x-)"
_parse = functools.lru_cache(maxsize=1024)(parse_rule)  # one `learn` looks through them several times


def candidate_id(words: str, when: Document, do: Document) -> str:
    """A readable slug, and a hash of the pattern and fix (of the words, if there is no pattern)."""
    claim = [when.get("command"), when.get("output"), do.get("instead"), do.get("run")]
    if not any(claim[:2]):
        claim += [when["trigger"], do["directive"]]
    slug = "-".join(dict.fromkeys(re.findall(r"[a-z0-9]+", words.lower()))) or "rule"
    if len(slug) > _SLUG_LENGTH:
        slug = slug[: _SLUG_LENGTH + 1].rpartition("-")[0] or slug[:_SLUG_LENGTH]
    return f"{slug}-{hashlib.sha256(json.dumps(claim).encode()).hexdigest()[:6]}"


class Candidates:
    """Each is a rule file that a person may edit. `provenance.source` says what proposed it."""

    def __init__(self, project: Project) -> None:
        self.folder = project.candidates_folder
        self.rejected_folder = project.rejected_folder
        self.schemas_folder = project.folder / "schemas"

    def waiting(self) -> list[Rule]:
        """A file spoilt by an edit is passed over here; `get` says what is wrong with it."""
        return _readable(self.folder)

    def get(self, rule_id: str) -> Rule | None:
        return next((_read(path) for path in rule_files(self.folder) if path.stem == rule_id), None)

    def add(self, document: Document) -> Path:
        """What a person has changed in an earlier version of it stays."""
        path, text = self._path(document["id"]), rule_text(document, schema_comment=False)
        write_atomically(path, self._merged(path.stem, text, ours_first=False))
        write_atomically(self.copy_of(path.stem), text)
        return path

    def text_to_promote(self, document: Document) -> bytes:
        """With the comments and keys that a person gave the candidate."""
        return self._merged(document["id"], rule_text(document, self.schemas_folder.is_dir()), ours_first=True)

    def remove(self, rule_id: str, decided: bool = False) -> None:
        """One that a person has worked on goes only once it is promoted or rejected."""
        for path in (self._path(rule_id), self.copy_of(rule_id)) if decided or not self.is_touched(rule_id) else ():
            path.unlink(missing_ok=True)

    def reject(self, document: Document, reason: str) -> None:
        rejected = {**document, "status": "retired", "retirement_reason": reason or "Rejected."}
        write_atomically(self.rejected_folder / f"{document['id']}.yaml", rule_text(rejected, schema_comment=False))
        self.remove(document["id"], decided=True)

    def rejected(self) -> list[Rule]:
        return _readable(self.rejected_folder)

    def is_edited(self, rule_id: str) -> bool:
        """Whether a person has changed what it claims, or given it a scenario, since its evidence was recorded."""
        try:
            rule = self.get(rule_id)
        except InvalidDocumentError:
            return True
        if rule is None or rule.provenance.evidence is None:
            return False
        return rule.provenance.evidence.hash != claim_hash(rule.document) or bool(rule.scenarios)

    def _merged(self, rule_id: str, text: str, ours_first: bool) -> bytes:
        """`ours_first` decides where we and a person have both changed a key."""
        if not self.is_touched(rule_id):
            return text.encode()
        path = self._path(rule_id)
        new, editor = parse(Source(rule_id, text)), Editor(str(path), path.read_bytes())
        old = self._as_written(rule_id) or editor.document
        for key in (key for key in new if new[key] != old.get(key)):
            if ours_first or key == "provenance" or editor.get([key]) == old.get(key):
                editor.put([key], new[key])
        return editor.data

    def is_touched(self, rule_id: str) -> bool:
        """Whether a person has changed anything in its file."""
        path, copy = self._path(rule_id), self.copy_of(rule_id)
        if not path.is_file():
            return False
        if copy.is_file():
            return path.read_bytes() != copy.read_bytes()
        return self.is_edited(rule_id) or bool(re.search(_NEVER_OURS, path.read_bytes()))

    def _as_written(self, rule_id: str) -> Document:
        with contextlib.suppress(CauterError):
            return parse(Source.read(self.copy_of(rule_id)))
        return {}

    def _path(self, rule_id: str) -> Path:
        return self.folder / f"{rule_id}.yaml"

    def copy_of(self, rule_id: str) -> Path:
        """Of what we last wrote. Earlier releases kept none."""
        return self.folder / f".{rule_id}.written"


def _read(path: Path) -> Rule:
    return _parse(Source.read(path), "", path)


def _readable(folder: Path) -> list[Rule]:
    rules = []
    for path in rule_files(folder):
        with contextlib.suppress(InvalidDocumentError):
            rules.append(_read(path))
    return rules
