import os

import pytest

from cauterule_packs.replay.sandbox import sandbox_problem
from tests.support import CAUTER, missing


@pytest.fixture
def sandbox():
    if problem := sandbox_problem():
        missing(f"a sandbox ({problem})")


@pytest.fixture
def system_programs(monkeypatch):
    """No version manager, which would look for its versions in the scratch home."""
    monkeypatch.setenv("PATH", os.pathsep.join([str(CAUTER.parent), "/usr/local/bin", "/usr/bin", "/bin"]))
