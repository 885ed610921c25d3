import pytest

from tests.git_server import serving
from tests.packs.shop import Shop, project_of


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "shop")


@pytest.fixture
def project(repo):
    return project_of(repo)


@pytest.fixture
def server(shop, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file:http")
    with serving(shop.path) as running:
        yield running
