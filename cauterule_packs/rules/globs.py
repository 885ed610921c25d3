"""Globs of paths, each read as a line of `.gitignore` at the root."""

import functools
import re
from collections.abc import Iterable
from typing import Any

from cauterule_packs.rules.texts import encoded, expression


def is_under(path: str, globs: Iterable[str]) -> bool:
    """Whether the globs name the path or a folder above it. The last that matches decides. A folder ends in `/`."""
    return _is_under(path, tuple(globs))


@functools.lru_cache(maxsize=16384)  # many rules share their globs
def _is_under(path: str, globs: tuple[str, ...]) -> bool:
    name, verdict = encoded(path), False
    for regex, includes in map(_compiled, globs):
        if regex and includes != verdict and regex.search(name):
            verdict = includes
    return verdict


def glob_problem(glob: str) -> str:
    """Why it would not name what its author meant."""
    if _compiled(glob)[0] is None:
        return "is not a glob that `.gitignore` could hold. Correct it, or put `\\` before a special character."
    if re.search(r"\{[^{}]*,[^{}]*\}", glob):
        return "has braces, which are matched as they stand. Give a list, with one glob for each choice."
    if re.match(r"!?\.\./", glob):
        return "leads out of the repository. Start at its root, or with `~/` for the home folder."
    return ""


@functools.lru_cache(maxsize=16384)
def _compiled(glob: str) -> tuple[Any, bool]:
    from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern  # slow to import, and often not needed

    try:
        regex, includes = GitIgnoreBasicPattern.pattern_to_regex(re.sub(r"^(!?)\./", r"\1/", glob))
    except ValueError:
        return None, True
    # Git does not look into a folder that `a/*` matched, so pathspec has no need to match what lies in it.
    return regex and expression("(?s)" + str(regex).replace("/?$", "(?:/|$)")), bool(includes)
