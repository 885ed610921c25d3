import os

import pytest

from tests.support import CAUTER


@pytest.fixture
def system_programs(monkeypatch):
    """No version manager, which would look for its versions in the scratch home."""
    monkeypatch.setenv("PATH", os.pathsep.join([str(CAUTER.parent), "/usr/local/bin", "/usr/bin", "/bin"]))
