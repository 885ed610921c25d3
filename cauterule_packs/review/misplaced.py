"""Files that were surely meant to be read, and lie where nothing reads them."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.documents.load import SUFFIXES, InvalidDocumentError, Problem, Source
from cauterule_packs.documents.problems import WARNING
from cauterule_packs.git.look import NoAnswerError, look
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.rules.files import NOT_RULES, pack_rule_files, rule_files
from cauterule_packs.rules.rule_tests import names_beside

_WHERE_RULES_LIE = f"Rules lie directly in {FOLDER}/rules at the repository's root, and end in .yaml."
_LEFTOVERS = ("~", ".orig", ".rej", ".bak", ".md")  # of editors and merges, and notes that quote a rule


def misplaced_in_project(project: Project) -> Iterator[Problem]:
    if (misnamed := project.config_file.with_suffix(".yml")).exists():
        yield _unread(misnamed, "Name it config.yaml.")
    read_apart = (project.packs_folder, project.drafts_folder, project.folder / "schemas")
    for parent, folders, names in os.walk(project.folder):
        folder = Path(parent)
        folders[:] = [name for name in folders if name[0] != "." and folder / name not in read_apart]
        among_rules = folder.is_relative_to(project.rules_folder)
        for name in names:
            if name[0] == "." or (folder == project.rules_folder and name.endswith(SUFFIXES)):
                continue
            if (among_rules and name.lower().endswith((*SUFFIXES, ".yaml.txt"))) or _is_like_a_rule(folder / name):
                personal = f"Rules lie directly in {project.rules_folder}, and end in .yaml."
                yield _unread(folder / name, personal if project.is_user else _WHERE_RULES_LIE)


def misplaced_in_repository(project: Project) -> Iterator[Problem]:
    """In a subfolder's own `.cauterule`, or in one that is misspelt. It is only a warning, so a slow git is let go."""
    with contextlib.suppress(NoAnswerError):
        pathspecs = (":(glob,icase)**/.cauter*/**", f":(exclude){FOLDER}")
        listed = look(project.root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *pathspecs)
        for name in filter(None, (listed or "").split("\0")):
            if not re.search(r"(?i)\.cauter[^/]*/(packs|schemas)/", name) and _is_like_a_rule(project.root / name):
                yield _unread(project.root / name, f"{_WHERE_RULES_LIE} `when.paths` limits one to a folder.")


def misplaced_in_pack(folder: Path) -> Iterator[Problem]:
    read = {name for path in pack_rule_files(folder) for name in (str(path), *names_beside(str(path)))}
    beside = [path for path in rule_files(folder) if path.stem not in NOT_RULES]
    for path in (*beside, *(folder / "rules").glob("[!.]*")):
        if str(path) not in read and _is_like_a_rule(path):
            yield _unread(path, "A pack's rules lie directly in rules/, and end in .yaml.")


def _is_like_a_rule(path: Path) -> bool:
    if path.name.endswith(_LEFTOVERS):
        return False
    try:
        text = Source.read(path).text
    except InvalidDocumentError:
        return False
    return all(re.search(rf"\b{key}[\"']?\s*:", text) for key in ("id", "trigger", "directive"))


def _unread(path: Path, remedy: str) -> Problem:
    return Problem(str(path), 1, f"this file is not read. {remedy}", WARNING, "unread-file")
