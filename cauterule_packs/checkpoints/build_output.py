"""The names of what a tool makes again. Where git ignores such a path, no copy of it is kept."""

import re


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


DEPENDENCIES = _names(
    "node_modules bower_components jspm_packages .pnpm-store .yarn .venv venv .tox .nox .eggs __pypackages__ .pixi "
    "site-packages vendor .bundle Pods .terraform .direnv .dart_tool .stack-work elm-stuff"
)
CACHES = _names(
    "__pycache__ .cache .gradle .turbo .nx .angular .vite .hypothesis .ipynb_checkpoints .import_linter_cache "
    "htmlcov .nyc_output DerivedData CMakeFiles playwright-report test-results"
)
# These mean something else inside a folder of data, so they count only where git's own pattern names them.
OUTPUT = _names(
    "build _build .build dist dist-newstyle out target bin obj Debug Release _site .next .nuxt .output .svelte-kit "
    ".astro .docusaurus storybook-static zig-out deps cache coverage log logs"
)
ENDINGS = _names(
    ".pyc .pyo .o .obj .a .so .dylib .dll .exe .class .egg-info .tsbuildinfo .log .pid .swp .swo "
    "_cache -cache .eslintcache .coverage coverage.xml lcov.info .gcda .gcno .profraw .DS_Store Thumbs.db"
)
MARKERS = frozenset(["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"])  # in a folder of any name

_ANYWHERE = frozenset(DEPENDENCIES + CACHES)
_SETTINGS = re.compile(r"\.env(rc|\..*)?")


def is_generated(name: str) -> bool:
    """Of a file or folder, wherever it lies."""
    return name in _ANYWHERE or name.endswith(ENDINGS)


def is_cache(path: str) -> bool:
    """Beyond doubt, by the names alone."""
    names = path.split("/")
    return any(name in (*CACHES, "node_modules", ".venv", ".DS_Store") for name in names) and not is_settings(names[-1])


def is_settings(name: str) -> bool:
    """Such a file is kept even inside build output."""
    return bool(_SETTINGS.fullmatch(name))


def is_build_output(path: str) -> bool:
    """By the names alone, for a path from the root."""
    names = path.rstrip("/").split("/")
    return not is_settings(names[-1]) and any(is_generated(name) or name in OUTPUT for name in names)
