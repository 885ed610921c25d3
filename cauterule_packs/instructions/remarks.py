"""What else the instructions say of a command or a path. Where they disagree with a sentence, it gives no guard."""

import fnmatch
import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import listed, reaches, sentences_of, worded
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.tasks import is_run_of
from cauterule_packs.shell.parse import parse

_FORBIDS_RUNNING = rf"(?:never|do not|don't) (?:run|use) ({listed('[CPX]')})"


class Remark(NamedTuple):
    file: InstructionFile
    passage: Passage
    code: str
    words: str  # the clause that names it

    def says(self, kind: str) -> bool:
        return bool(re.search(worded(kind), self.words))


class Remarks:
    def __init__(self, files: Iterable[InstructionFile]) -> None:
        self.files = [each for each in files if not each.is_ignore_file]

    def limits(self, file: InstructionFile, passage: Passage, commands: Sequence[str]) -> bool:
        """Whether one of these steps is also forbidden or limited, or something else is offered in their place."""
        programs = [each.split()[0].removeprefix("./") for each in commands]
        same = (each for command in commands for each in self._of(command, passage) if each.code == command)
        shortcuts = self._shortcuts[file.name, passage.headings]
        return (
            (file.name, passage.headings) in self._lenient
            or any(fnmatch.filter(programs, each) for each in self._forbidden)
            or any(
                each.says("for_some_changes") or (each.file.name == file.name and each.says("qualifies"))
                for each in same
            )
            or any(each.code not in commands and "&&" not in each.code for each in shortcuts)
        )

    def has_another_form(self, passage: Passage, check: str) -> bool:
        """One that would not count for it: behind a wrapper, with options in front, or without the project's path."""
        form = r"(?:.+[ '\"/])?{}(?:[ '\"].*)?".format(r" (?:-.* )?".join(map(re.escape, check.split(" ", 1))))
        shorter = check.rpartition(" ")[0] if re.search(r" \S+ \S*[./]\S+$", check) else None
        others = {each.code for each in self._of(check, passage) if each.code != check}
        lines = (each for each in others if each == shorter or (" " in check and re.fullmatch(form, each)))
        return any(not any(is_run_of(check, each) for each in parse(line).reached) for line in lines)

    def gives(self, passage: Passage, banned: Sequence[str], spared: Sequence[str]) -> bool:
        """Whether they give a command that the ban would stop."""
        return any(
            reaches(each.code, command) and not any(reaches(each.code, pattern) for pattern in spared)
            for command in banned
            for each in self._of(command, passage)
            if (each.code not in passage.words or re.search(r"\b(?:use|run) C", each.words))
            and not each.says("qualifies")
        )

    def orders_an_edit(self, passage: Passage, globs: Sequence[str]) -> bool:
        return any(
            is_under(path, globs)
            for each in self._edits
            for path in (each.code.removeprefix("./"), f"{each.file.folder}/{each.code}".lstrip("/"))
            if each.passage != passage
        )

    def _of(self, command: str, passage: Passage) -> Iterator[Remark]:
        """The others that name its program."""
        return (each for each in self._by_word[command.split()[0]] if each.passage != passage)

    @functools.cached_property
    def _all(self) -> list[Remark]:
        found = []
        for file, passage in ((one, each) for one in self.files for each in one.passages):
            read = sentences_of(passage.words if "`" in passage.words else "")
            clauses = (each for words in read.words for each in re.split(r"(?:[;,]| -) (?=use |run )", words))
            found += [Remark(file, passage, each, words) for words in clauses for each in read.pieces(words)]
            for code, _, comment in (line.partition("#") for line in passage.code):
                found.append(Remark(file, passage, code.strip(), f"{comment.strip()} {passage.words[:500]}".lower()))
        return found

    @functools.cached_property
    def _by_word(self) -> dict[str, list[Remark]]:
        found = defaultdict(list)
        for remark in self._all:
            for word in {*remark.code.split(), *re.findall(r"[\w-]+", remark.code)}:
                found[word].append(remark)
        return found

    @functools.cached_property
    def _shortcuts(self) -> dict[tuple[str, tuple[str, ...]], list[Remark]]:
        found = defaultdict(list)
        for remark in (each for each in self._all if each.says("shortcut")):
            found[remark.file.name, remark.passage.headings].append(remark)
        return found

    @functools.cached_property
    def _lenient(self) -> set[tuple[str, tuple[str, ...]]]:
        """The sections that let a step be left out."""
        passages = ((file.name, each) for file in self.files for each in file.passages)
        return {(name, each.headings) for name, each in passages if re.search(worded("lenient"), each.words.lower())}

    @functools.cached_property
    def _edits(self) -> list[Remark]:
        paths = (each for each in self._all if re.fullmatch(r"[\w./-]+", each.code) and each.says("orders_an_edit"))
        return [each for each in paths if not each.says("qualifies") and not each.says("of_a_tool")]

    @functools.cached_property
    def _forbidden(self) -> set[str]:
        """The programs that any instruction bans, as where all must run in a container."""
        passages = {each.passage.words for each in self._all if re.search(_FORBIDS_RUNNING, each.words)}
        return {
            banned.removeprefix("./")
            for read in map(sentences_of, passages)
            for banned in read.pieces(" ".join(re.findall(_FORBIDS_RUNNING, ". ".join(read.words))))
            if " " not in banned
        }
