import os
import tempfile

import hypothesis
import pytest

from cauterule_packs.hook import resident
from cauterule_packs.sandbox.choice import sandbox_problem
from tests.forked import Server
from tests.support import CAUTER, TOOLS, Repo, missing

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(hypothesis.HealthCheck)
)
hypothesis.settings.load_profile("seeded")

_KEPT_VARIABLES = ("PATH", "LANG", "TMPDIR", "PYENV_ROOT", "PYENV_VERSION", "CAUTER_TEST_", "PYTEST_")


def pytest_configure(config):
    """Collecting reads the bundled rules, whose cache must not land in the real home."""
    cache, patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
    patch.setenv("XDG_CACHE_HOME", cache.name)
    config.add_cleanup(cache.cleanup)
    config.add_cleanup(patch.undo)


@pytest.fixture(autouse=True, scope="session")
def _no_real_environment(tmp_path_factory):
    """No test can reach the real home, its agents' folders, its credentials or any remote but a local one."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if not name.startswith(_KEPT_VARIABLES):
                patch.delenv(name)
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PATH", f"{CAUTER.parent}{os.pathsep}{os.environ['PATH']}")
        patch.setenv("CAUTER_DEBUG", "1")
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("GIT_ALLOW_PROTOCOL", "file")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "Test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
        patch.setattr(Repo, "server", server := Server())
        yield
        server.close()
    for folder in tmp_path_factory.getbasetemp().glob("**/cauterule-packs/hook"):
        resident.end(folder=folder)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(path))
    yield path
    resident.end(folder=path / ".cache/cauterule-packs/hook")


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "project")


@pytest.fixture
def sandbox():
    if problem := sandbox_problem():
        missing(f"a sandbox ({problem})")


@pytest.fixture
def use_backend(monkeypatch):
    """Chooses a sandbox by name, for this process and the commands that it starts."""

    def choose(name):
        monkeypatch.setenv("CAUTER_SANDBOX", name)
        if name == "srt":
            monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{TOOLS.resolve() / 'srt/bin'}")
        if problem := sandbox_problem():
            missing(f"{name} ({problem})")

    return choose


@pytest.fixture(params=["bubblewrap", "srt"])
def backend(request, use_backend):
    use_backend(request.param)
    return request.param


@pytest.fixture
def system_programs(monkeypatch):
    """No version manager, which would look for its versions in the scratch home."""
    monkeypatch.setenv("PATH", os.pathsep.join([str(CAUTER.parent), "/usr/local/bin", "/usr/bin", "/bin"]))
