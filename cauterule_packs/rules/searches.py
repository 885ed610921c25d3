"""A search of a whole folder reads a guarded file only if it would print a line of it."""

import fnmatch
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.checkpoints.build_output import is_build_output
from cauterule_packs.rules.call import Call
from cauterule_packs.rules.situation import UnknownError
from cauterule_packs.rules.texts import expression, has_any, plain
from cauterule_packs.shell.command import Command

_PRINTS_NO_LINE = "-l -L -c -q --files-with-matches --files-without-match --count --quiet --files"


class Search(NamedTuple):
    regexes: Sequence[str]
    sees_ignored: bool = False
    sees_hidden: bool = True
    names: Sequence[str] = ()  # globs on a file's name, to which it is narrowed
    skipped: Sequence[str] = ()  # globs on any part of a path
    pathspecs: Sequence[str] = ()  # git's, to which it is narrowed


def search_by(command: Command) -> Search | None:
    is_grep = command.facts.name == "grep" and command.has("-r -R --recursive")
    is_git = command.program == "git" and command.operands[:1] == ["grep"]
    if not (is_grep or is_git or command.program == "rg") or command.has(_PRINTS_NO_LINE):
        return None
    operands = command.operands[is_git:]
    typed = command.values("-e --regexp") or operands[:1]
    if command.has("-F --fixed-strings"):
        typed = list(map(re.escape, typed))
    elif command.program in ("grep", "git") and not command.has("-E -P --extended-regexp --perl-regexp"):
        typed = [re.sub(r"(\\?)([|(){}+?])", lambda it: it[2] if it[1] else f"\\{it[2]}", each) for each in typed]
    case = "(?i)" * command.has("-i --ignore-case -S")
    regexes = [""] if command.has("-v --invert-match") else [case + each for each in typed]
    if is_git:
        paths = tuple(each for each in operands if each not in typed and not each.startswith(":"))
        sees_ignored = command.has("--no-index --no-exclude-standard") and not command.has("--exclude-standard")
        return Search(regexes, sees_ignored, pathspecs=paths)
    if is_grep:
        return Search(regexes, True, True, command.values("--include"), command.values("--exclude --exclude-dir"))
    globs, sees_all = command.values("-g --glob"), any(re.fullmatch("-uuu?", each) for each in command.arguments)
    names = [each for each in globs if each[0] != "!"] + [f"*.{each}" for each in command.values("-t --type")]
    skipped = [each[1:] for each in globs if each[0] == "!"]
    return Search(
        regexes, sees_all or command.has("-u --no-ignore"), sees_all or command.has("--hidden"), names, skipped
    )


def printed_files(
    call: Call, search: Search, folders: Sequence[str], is_guarded: Callable[[str], bool]
) -> Iterator[str]:
    """`folders` are from the root."""
    not_revisions = [each for each in search.pathspecs if not call.situation.fact("ref", "", each)]
    search = search._replace(pathspecs=not_revisions)
    for path in _files(call, search, folders, is_guarded):
        is_inside = any(folder == "." or path.startswith(f"{folder}/") for folder in folders)
        if is_inside and is_guarded(path) and _is_searched(search, path) and _has_a_match(call, search, path):
            yield path


def _files(call: Call, search: Search, folders: Sequence[str], is_guarded: Callable[[str], bool]) -> Iterator[str]:
    """Build output is entered only if a rule names it: it is large, and full of other projects' sample keys."""
    for path in call.situation.fact("listing", search.sees_ignored) or ():
        if not path.endswith("/"):
            yield path
            continue
        is_reached = any(each == "." or path.startswith(f"{each}/") or each.startswith(path) for each in folders)
        if is_reached and (is_guarded(path) or not is_build_output(path)):
            yield from call.situation.fact("ignored_in", path) or ()


def _is_searched(search: Search, path: str) -> bool:
    parts = path.split("/")
    tails = ["/".join(parts[start:]) for start in range(len(parts))]  # a pathspec counts from the working folder
    globs = [posixpath.normpath(each) + end for each in search.pathspecs for end in ("", "/*")]
    if globs and "." not in globs and not any(fnmatch.fnmatchcase(tail, glob) for tail in tails for glob in globs):
        return False
    if any(
        fnmatch.fnmatchcase(part, posixpath.basename(glob.rstrip("/"))) for part in parts for glob in search.skipped
    ):
        return False
    if search.names:
        return any(fnmatch.fnmatchcase(parts[-1], posixpath.basename(glob)) for glob in search.names)
    return search.sees_hidden or not any(part.startswith(".") for part in parts)


def _has_a_match(call: Call, search: Search, path: str) -> bool:
    """A pattern that RE2 cannot read may match anything."""
    try:
        text = plain(call.situation.known("text", path) or b"")
    except UnknownError:
        return True
    regexes = [{"regex": f"(?m){each}" if expression(each) else ""} for each in search.regexes]
    return bool(text and has_any(text, regexes))
