"""Which official packs a repository could use."""

import fnmatch
import posixpath
import re

from cauterule_packs import bundled
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project

_FOR_EVERYONE = ("git", "shell")
_TELLTALE_NAMES = {
    "python": "pyproject.toml setup.py requirements*.txt uv.lock poetry.lock *.py",
    "node": "package.json",
    "go": "go.mod go.work",
    "rust": "Cargo.toml",
    "testing": "test_*.py *_test.py conftest.py pytest.ini *.test.[jt]s* *.spec.[jt]s* jest.config.* vitest.config.*",
    "docker": "Dockerfile* *.Dockerfile Containerfile compose.y*ml docker-compose*.y*ml",
    "deploy": "*.tf *.tofu Chart.yaml kustomization.y*ml helmfile.y*ml serverless.y*ml cdk.json samconfig.toml",
}
_OTHER_PEOPLES_CODE = r"node_modules|vendor|third[_-]?party"
_TEST_INPUT = r"_*(?:test[_-]?)?fixtures?_*|test[_-]?data|__mocks__|snapshots"
_TESTS = r"_*(?:tests?|specs?|e2e)_*"


def is_own_code(folder: str) -> bool:
    """A linter's tests hold a little project in every language that it knows."""
    return not re.search(rf"(?i)(?:^|/)(?:{_OTHER_PEOPLES_CODE}|{_TEST_INPUT}|{_TESTS})(?:/|$)", folder)


def fitting_packs(project: Project) -> list[str]:
    git = Git(project.root)
    paths = git.paths("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = {name for folder, name in map(posixpath.split, paths) if is_own_code(folder)}
    others = rf"(?i)(?:^|/)(?:{_OTHER_PEOPLES_CODE}|{_TEST_INPUT})/"
    with_tests = {posixpath.basename(path) for path in paths if not re.search(others, path)}
    fitting = [
        pack
        for pack, globs in _TELLTALE_NAMES.items()
        if any(fnmatch.filter(with_tests if pack == "testing" else names, glob) for glob in globs.split())
    ]
    if any(path.startswith(".github/") for path in paths) or re.search(r"[@/.]github\b", git.run("remote", "-v")):
        fitting.append("github")
    return [pack for pack in (*_FOR_EVERYONE, *fitting) if (bundled.PACKS / pack).is_dir()]
