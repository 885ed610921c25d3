"""Guards are never silently off: a file that cannot be read counts as its last good version."""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import Any

from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.git.look import NoAnswerError, look
from cauterule_packs.project import Project
from cauterule_packs.rules.loading import Parse, loaded, parsed
from cauterule_packs.rules.ruleset import RuleSet

_COMMITS_TRIED = 10


def rules_in_force(project: Project) -> RuleSet:
    with parsed(project, recover=_from_git) as files:
        found = loaded(project, files, personal=True)
        config = found.config if project.folder.is_dir() else files.config(project.user)
    return found._replace(config=config, problems=[*files.problems, *found.problems])


def _from_git(path: Path, parse: Parse) -> Any:
    with contextlib.suppress(NoAnswerError, OSError), tempfile.TemporaryDirectory() as folder:
        commits = look(path.parent, "rev-list", f"-{_COMMITS_TRIED}", "HEAD", "--", f":(literal){path.name}") or ""
        for commit in commits.split():
            copy = Path(folder, path.name)
            copy.write_bytes(os.fsencode(f"{look(path.parent, 'cat-file', 'blob', f'{commit}:./{path.name}')}\n"))
            with contextlib.suppress(InvalidDocumentError):
                return parse(copy)
    return None
