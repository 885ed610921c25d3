"""Which official packs a repository could use."""

import fnmatch
import posixpath
import re

from cauterule_packs import bundled
from cauterule_packs.documents.load import Source, parse
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project

_FOR_EVERYONE = ("git", "shell")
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
        for pack, globs in _telltale_names().items()
        if any(fnmatch.filter(with_tests if pack == "testing" else names, glob) for glob in globs.split())
    ]
    if any(path.startswith(".github/") for path in paths) or re.search(r"[@/.]github\b", git.run("remote", "-v")):
        fitting.append("github")
    return [pack for pack in (*_FOR_EVERYONE, *fitting) if (bundled.PACKS / pack).is_dir()]


def _telltale_names() -> dict[str, str]:
    manifests = (parse(Source.read(path)) for path in sorted(bundled.PACKS.glob("*/pack.yaml")))
    return {each["name"]: each.get("x-fits", "") for each in manifests}
