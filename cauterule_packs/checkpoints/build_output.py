"""The names of what a tool makes again. Where git ignores such a path, no copy of it is kept."""

import os
import re
from collections.abc import Collection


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
    "build _build .build dist dist-newstyle target obj Debug Release _site .next .nuxt .output .svelte-kit "
    ".astro .docusaurus storybook-static zig-out coverage"
)
DOUBTFUL = _names("out bin deps cache log logs")  # people keep their own files in these too, so small ones are kept
DOCUMENTS = _names(".md .csv .tsv .ipynb .xlsx .docx")  # kept near the top of any output
ENDINGS = _names(
    ".pyc .pyo .o .a .so .dylib .dll .exe .class .egg-info .tsbuildinfo .pid .swp .swo "
    "_cache -cache .eslintcache .coverage coverage.xml lcov.info .gcda .gcno .profraw .DS_Store Thumbs.db"
)
MARKERS = frozenset(["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"])  # in a folder of any name

_ANYWHERE = frozenset(DEPENDENCIES + CACHES)
_BUILT = _names(".js .mjs .cjs .map .html .css .jar .beam .wasm .pdb")
_DERIVED = _names(
    ".js .mjs .cjs .map .css .ts .json .xml .log .jar .whl .zip .gz .tgz .wasm"
)  # by a build's later step
_PRODUCTS = _names(".a .so .dylib .dll .exe .swp .swo")  # which may be all that is left of their sources
_RECEIPT = re.compile(r"/(\.package-lock\.json|\.modules\.yaml|\.yarn-[\w.]+|RECORD|modules\.txt|installed\.json)$")
_SHIPPED = ("README", "CHANGELOG", "LICENSE")  # a build copies these
_DOUBTFUL_FOLDER = re.compile(f"(.*?/)??({'|'.join(DOUBTFUL)})/")
_SETTINGS = re.compile(r"\.env(rc|\..*)?")


def is_generated(name: str) -> bool:
    """Of a file or folder, wherever it lies."""
    return name in _ANYWHERE or name.endswith(ENDINGS)


def is_tools_own(name: str) -> bool:
    """So plainly that no person's file is looked for in it."""
    if name.startswith((".", "__")):
        return name.endswith(("-temp", ".git", ".tmp", ".bin", *CACHES, *ENDINGS))
    return name == "CMakeFiles" or (name.endswith(ENDINGS) and not name.endswith("cache"))


def holds_dependencies(folder: str) -> bool:
    return os.path.basename(folder.rstrip("/")) in DEPENDENCIES or os.path.exists(f"{folder}/pyvenv.cfg")


def is_receipt(path: str) -> bool:
    """An installer's record of what it wrote."""
    return bool(_RECEIPT.search(path))


def may_be_built(path: str) -> bool:
    return path.endswith(_DERIVED) or not os.path.splitext(path)[1]


def is_product(name: str) -> bool:
    return name.endswith(_PRODUCTS)


def is_cache(path: str) -> bool:
    """Beyond doubt, by the names alone."""
    names = path.split("/")
    return any(name in (*CACHES, "node_modules", ".venv", ".DS_Store") for name in names) and not is_settings(names[-1])


def is_settings(name: str) -> bool:
    """Such a file is kept even inside build output."""
    return bool(_SETTINGS.fullmatch(name))


def is_document(name: str) -> bool:
    return name.endswith(DOCUMENTS) and not name.startswith(_SHIPPED)


def is_log(path: str) -> bool:
    return bool(re.search(r"\.log(\.\d+)?(\.gz)?$", path))


def is_build_output(path: str) -> bool:
    """By the names alone, for a path from the root."""
    names = path.rstrip("/").split("/")
    is_named = any(is_generated(name) or name in OUTPUT or name in DOUBTFUL for name in names)
    return not is_settings(names[-1]) and (is_named or is_log(path))


def made_by_tools(paths: Collection[str]) -> set[str]:
    """Of ignored files that were destroyed together: logs, and what lies in a cache or beside compiled files."""
    folders = {path: found[0] for path in paths if (found := _DOUBTFUL_FOLDER.match(path))}
    built = {
        folder for path, folder in folders.items() if path.endswith(_BUILT) or folder.endswith(("cache/", "deps/"))
    }
    names = {path: path.rpartition("/")[2] for path in paths if is_log(path) or folders.get(path) in built}
    return {path for path, name in names.items() if not is_settings(name) and not is_document(name)}
