import pytest

from tests.fleet.acme import Acme


@pytest.fixture
def acme(tmp_path):
    return Acme(tmp_path)
