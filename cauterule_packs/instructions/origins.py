"""A rule remembers the instruction that it came from."""

import functools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.instructions.files import InstructionFile, read_instructions
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.likeness import alike
from cauterule_packs.project import Project
from cauterule_packs.rules.rule import Rule, bare_words
from cauterule_packs.safety.redaction import redact
from cauterule_packs.text import one_line

_LONGEST = 1000
_STILL_ALIKE = 60  # of 100


def provenance_of(file: InstructionFile, passage: Passage) -> Document:
    section = {"section": redact(passage.headings[-1])} if passage.headings else {}
    return {"source": "import", "origin": f"{file.name}:{passage.line}", **section, "instruction": quoted(passage)}


def quoted(passage: Passage) -> str:
    return one_line(redact(passage.text), _LONGEST)


def stands_among(rule: Rule, passages: Iterable[Passage]) -> bool:
    """Wherever in the file, and whatever its markup."""
    words = bare_words(rule.provenance.instruction.removeprefix("Do not read: "))  # as once stored for an ignore file
    return any(bare_words(quoted(each).removeprefix("Do not read: ")) == words for each in passages)


def outdated(project: Project, rules: Iterable[Rule]) -> Iterator[tuple[Rule, str]]:
    """The project's rules whose instruction has changed or gone, each with what to do."""

    @functools.cache
    def passages(name: str) -> list[Passage]:
        path = Path(os.path.realpath(project.root / name))
        try:
            return read_instructions(project, path).passages if path.is_relative_to(project.root) else []
        except CauterError:
            return []

    for rule in rules:
        name, was = rule.provenance.origin.rpartition(":")[0], rule.provenance.instruction
        if not was or rule.pack or stands_among(rule, passages(name)):
            continue
        [(now, likeness, place)] = alike(was, list(map(quoted, passages(name)))) or [("", 0, 0)]
        if now and (likeness >= _STILL_ALIKE or was.rstrip(".") in now):
            change = f'has changed: {name}:{passages(name)[place].line} now says "{one_line(now, 200)}"'
            yield rule, f"its instruction {change}. Make the rule agree, and copy that to `provenance.instruction`."
        else:
            yield rule, f"its instruction is gone from {name}. Retire the rule, or remove `provenance.instruction`."
