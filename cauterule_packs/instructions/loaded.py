"""The hand-written instructions that an agent loads anyway, which an export need not say again."""

import contextlib
import functools
import os
import re
from pathlib import Path

from cauterule_packs.clients.client import ExportTarget
from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_bytes
from cauterule_packs.instructions.block import SharedFile, imports_in
from cauterule_packs.instructions.markdown import passages_in
from cauterule_packs.instructions.origins import stands_among
from cauterule_packs.project import Project
from cauterule_packs.rules.rule import Rule, bare_words

_MAX_BYTES = 512 * 1024
_MAX_FILES = 200


def loaded_texts(project: Project, target: ExportTarget, path: Path, own_text: str) -> dict[str, str]:
    """The text of each file, by its path from the root. `path` is the file that is being exported to."""
    texts = {path: own_text}
    waiting = [found for glob in target.also_loads for found in sorted(project.root.glob(glob))]
    waiting += _imported(target, path, own_text)
    for each in waiting:
        file = Path(os.path.realpath(each))
        if file not in texts and file.is_relative_to(project.root) and len(texts) < _MAX_FILES:
            with contextlib.suppress(CauterError):  # what cannot be read is only said twice
                texts[file] = SharedFile.parse(file.name, read_bytes(file, _MAX_BYTES)).outside
                waiting += _imported(target, file, texts[file])
    return {project.relative(file): text for file, text in texts.items()}


def is_said_already(rule: Rule, exported_to: str, loaded: dict[str, str]) -> bool:
    """Whether an imported rule's words still stand in the exported file, or in the loaded one that they came from."""
    provenance = rule.provenance
    texts = [loaded.get(name, "") for name in (exported_to, provenance.origin.rpartition(":")[0])]
    if provenance.instruction:
        return any(stands_among(rule, _passages(text)) for text in texts)
    is_imported = provenance.origin and (rule.is_text_only or rule.policy)
    return bool(is_imported) and any(_words(rule.directive) in _words(text) for text in texts)


_passages = functools.lru_cache(maxsize=16)(passages_in)


def _imported(target: ExportTarget, file: Path, text: str) -> list[Path]:
    return [file.parent / name for name in imports_in(text)] if target.imports else []


@functools.lru_cache(maxsize=16)
def _words(text: str) -> str:
    """Without bullets, since one instruction may have been joined from several items."""
    return bare_words(re.sub(r"(?m)^\s*[-+]\s", " ", text))
