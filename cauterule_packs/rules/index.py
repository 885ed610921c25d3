"""Moved to `loading`."""

import tempfile
from typing import Any

from cauterule_packs.project import Project
from cauterule_packs.rules.loading import load_rules as load_rules


def stored_index(project: Project) -> Any:
    return tempfile.NamedTemporaryFile() if project.index_file.exists() else None
