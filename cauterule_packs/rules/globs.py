"""Globs of paths, each read as a line of `.gitignore` at the root."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from cauterule_packs.rules.texts import encoded, expression

_LONGEST_GLOB = 4_096  # as a path is. Translating one can take the square of its length
_LONGEST_RUN = 2_000  # characters, far below what RE2 refuses


def is_under(path: str, globs: Iterable[str]) -> bool:
    """Whether the globs name the path or a folder above it. The last that matches decides. A folder ends in `/`."""
    return _is_under(path, tuple(globs))


@functools.lru_cache(maxsize=16384)  # many rules share their globs
def _is_under(path: str, globs: tuple[str, ...]) -> bool:
    name = encoded(_composed(path))
    return next((includes for regex, includes in _runs(globs) if regex.search(name)), False)


@functools.lru_cache(maxsize=4096)
def _runs(globs: tuple[str, ...]) -> list[tuple[Any, bool]]:
    """The last first, one expression for neighbours that say the same. To call RE2 costs more than its search."""
    runs: list[tuple[list[str], bool]] = []
    for regex, includes in (each for each in map(_translated, reversed(globs)) if each[0]):
        if not runs or runs[-1][1] != includes or sum(map(len, runs[-1][0])) + len(regex) > _LONGEST_RUN:
            runs.append(([], includes))
        runs[-1][0].append(regex)
    return [(expression("|".join(regexes)), includes) for regexes, includes in runs]


def glob_problem(glob: str) -> str:
    """Why it would not name what its author meant."""
    if not _translated(glob)[0]:
        return "is not a glob that `.gitignore` could hold. Correct it, or put `\\` before a special character."
    if re.search(r"\{[^{}]*,[^{}]*\}", glob):
        return "has braces, which are matched as they stand. Give a list, with one glob for each choice."
    if re.match(r"!?\.\./", glob):
        return "leads out of the repository. Start at its root, or with `~/` for the home folder."
    return ""


def _composed(name: str) -> str:
    """macOS spells an accent as a character of its own, and git does not."""
    return unicodedata.normalize("NFC", name)


@functools.lru_cache(maxsize=16384)
def _translated(glob: str) -> tuple[str, bool]:
    """Its expression, which is empty if it has none that compiles, and whether it includes."""
    from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern  # slow to import, and often not needed

    if len(glob) > _LONGEST_GLOB:
        return "", True
    try:
        regex, includes = GitIgnoreBasicPattern.pattern_to_regex(re.sub(r"^(!?)\./", r"\1/", _composed(glob)))
    except ValueError:
        return "", True
    # Git does not look into a folder that `a/*` matched, so pathspec has no need to match what lies in it.
    text = "(?s:" + str(regex).replace("/?$", "(?:/|$)") + ")"
    return text if regex and expression(text) else "", bool(includes)
