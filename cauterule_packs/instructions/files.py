"""The files in which a team instructs its agents, and what each of them applies to."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.clients import CLIENTS
from cauterule_packs.errors import CauterError
from cauterule_packs.files import decoded, read_bytes
from cauterule_packs.git.process import Git
from cauterule_packs.instructions.block import SharedFile
from cauterule_packs.instructions.front_matter import FRONT_MATTER, Scope, scope_of
from cauterule_packs.instructions.markdown import Passage, passages_in
from cauterule_packs.instructions.targets import OF_AGENTS, OTHER_PLACES
from cauterule_packs.project import Project
from cauterule_packs.text import printable

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_INSTRUCTION_BYTES = 512 * 1024
# In the form of .gitignore, each names what an agent must not read.
IGNORE_FILES = (
    *(name for client in CLIENTS.values() for name in client.instructions.ignore_files),
    *(".aiignore", ".clineignore", ".rooignore"),
)

_NESTED = ("AGENTS.md", *(glob for client in CLIENTS.values() for glob in client.instructions.nested))
_USUAL = (
    *_NESTED,
    *(glob for target in (*OF_AGENTS.values(), *OTHER_PLACES) for glob in (target.file, *target.also_loads)),
    *IGNORE_FILES,
)
# The folder that a file speaks for, and then the file, or an agent's own folder.
_IN_FOLDER = "(?:(.+?)/)??(?:{})".format("|".join(re.sub("/.*", "/.+", re.escape(glob)) for glob in _NESTED))
_AGENTS_OWN = rf"(?:^|/)\.(?:agents?|ai|{'|'.join(CLIENTS)})$"  # it speaks for the folder around it


class InstructionFile(NamedTuple):
    name: str
    passages: list[Passage]  # an ignore file is one, with its lines as the code
    scope: Scope
    folder: str = ""  # the subfolder that it speaks for

    @property
    def is_ignore_file(self) -> bool:
        return self.name.endswith(IGNORE_FILES)

    @property
    def paths(self) -> list[str]:
        """The globs of what it applies to, from the root."""
        return list(map(self.in_its_folder, self.scope.paths)) or [f"/{self.folder}"] * bool(self.folder)

    def in_its_folder(self, glob: str) -> str:
        if not self.folder or glob.startswith(f"{self.folder}/"):
            return glob
        return f"{self.folder}/{glob.removeprefix('./')}" if "/" in glob[:-1] else f"{self.folder}/**/{glob}"


def instruction_files(project: Project, folder: Path) -> list[Path]:
    files = [file for pattern in _USUAL for file in sorted(folder.glob(pattern))]
    if folder.is_relative_to(project.root):
        nested = (f":(glob)**/{name}" for name in _NESTED)
        listed = Git(folder).paths("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *nested)
        files += [folder / name for name in sorted(listed)]
    # A link in a cloned repository could name any file of the user's.
    real = dict.fromkeys(Path(os.path.realpath(file)) for file in files)
    return [file for file in real if file.is_file() and any(map(file.is_relative_to, (folder, project.root)))]


def readable_files(project: Project) -> Iterator[InstructionFile]:
    """`cauter import` says what is wrong with the others."""
    for path in instruction_files(project, project.root):
        with contextlib.suppress(CauterError):
            yield read_instructions(project, path)


def read_instructions(project: Project, path: Path) -> InstructionFile:
    """Less cauter's own block."""
    name, text = origin_name(project, path), text_of(path)
    if len(text) > MAX_INSTRUCTION_BYTES:
        raise CauterError(f"{name}: larger than the limit of {MAX_INSTRUCTION_BYTES // 1024} KiB. Split it.")
    if path.name in IGNORE_FILES:
        lines = (printable(line).strip() for line in text.splitlines())
        globs = tuple(line for line in lines if line and not line.startswith("#"))
        return InstructionFile(name, [Passage(1, "", globs)] if globs else [], Scope())
    written = printable(SharedFile.parse(name, text.encode()).outside)
    front = FRONT_MATTER.match(written)
    found = re.fullmatch(_IN_FOLDER, name) if path.is_relative_to(project.root) else None
    scope = scope_of(front[1], path.name) if front else Scope()
    return InstructionFile(name, passages_in(written), scope, re.sub(_AGENTS_OWN, "", (found and found[1]) or ""))


def origin_name(project: Project, path: Path) -> str:
    """An origin gets committed with its rule, so it holds no path of this machine."""
    inside = path.is_relative_to(project.root)
    return printable(project.relative(path) if inside else "/".join(path.parts[1:][-2:]))


def text_of(path: Path) -> str:
    data = read_bytes(path, MAX_FILE_BYTES)
    try:
        text = decoded(data, "strict")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CauterError(f"{path}:{line}: this is not UTF-8 or UTF-16 text. Save the file as UTF-8.") from error
    if "\0" in text:
        raise CauterError(f"{path}: this is not a text file. Name an instruction file, an export or a folder.")
    return text
