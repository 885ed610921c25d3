"""What agents call their tools, and what a call is made on."""

import functools
import posixpath
import re
import shlex
from collections.abc import Mapping
from typing import Any

from cauterule_packs.history.edits import PATH_KEYS, edits_in, patched_files, text_in, texts_after
from cauterule_packs.rules.event import BEFORE, EDIT, READ, SHELL, Event

USER = "user"  # a person speaking in the middle of a run; `output` is what they said
KINDS = (SHELL, EDIT, READ, USER)  # any other tool goes by its own name

_FETCHING = ("web_fetch", "webfetch", "fetch", "fetch_webpage", "browse")
_SEARCHING = ("grep", "rg", "grep_search", "search_file_content")
_NAMES = {
    SHELL: "bash shell sh terminal powershell execute_bash bash_command shell_command run_shell_command exec_command "
    "execute_command run_command run_terminal_cmd run_in_terminal local_shell container.exec",
    EDIT: "edit editor write create delete multiedit notebookedit strreplace file_editor",
    READ: "read view read_file read_many_files web_search websearch google_web_search "
    + " ".join(_FETCHING + _SEARCHING),
}
_KIND_BY_NAME = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_EDITING = ("edit", "write", "replace", "insert", "patch", "rename")
_EDITING_A_FILE = ("create", "delete", "move", "update")
_NOT_A_FILE = ("todo", "stdin", "bash", "shell", "memory", "plan", "issue", "comment")
_READING = {"read", "view", "cat", "grep", "head", "tail"}
_COMMAND_KEYS = ("command", "cmd", "keystrokes")
_TARGET_KEYS = (*PATH_KEYS, "url", "query")
_SUBJECT_KEYS = (*_TARGET_KEYS, "pattern", "skill", "subagent_type", "name")
_PATCH_KEYS = ("command", "cmd", "input", "patch", "patchText")
_MORE_PATH_KEYS = ("paths", "files", "filePaths", "source", "destination")
_GLOB_KEYS = ("glob", "include", "include_pattern", "includePattern")
_BRACES = re.compile(r"\{([^{}]*)\}")
_MOST_GLOBS = 100


@functools.lru_cache(maxsize=1024)
def kind_of(name: str) -> str:
    """`shell`, `edit` or `read`, or else the tool's own name."""
    return _KIND_BY_NAME.get(name.lower()) or (EDIT if _says_it_edits(name) else name)


def mcp_name(server: str, tool: str) -> str:
    return f"mcp__{server}__{tool}"


def tool_and_target(name: str, arguments: Mapping[str, object]) -> tuple[str, str]:
    """The call's kind of tool, and its command line, path, URL or query: empty if it has none."""
    tool = kind_of(name)
    if tool == SHELL:
        line = command_line(next(filter(None, map(arguments.get, _COMMAND_KEYS)), ""))
        return SHELL, "" if is_keystroke(line.strip(), arguments) else line
    target = text_in(arguments, *(_TARGET_KEYS if tool in KINDS else _SUBJECT_KEYS))
    if tool == EDIT and arguments.get("command") == "view":
        return READ, target
    if tool == EDIT and not target:
        target = next(iter(patched_files(text_in(arguments, *_PATCH_KEYS))), name)
    if tool.startswith("mcp__") and _READING.intersection(_words(name)) and (paths := _paths(arguments)):
        return READ, paths[0]
    return tool, target


def read_call(event: Event, name: str, arguments: dict[str, Any]) -> None:
    """Take the tool, and what it is called on, from the name and the arguments that the model gave."""
    event.arguments = arguments
    event.tool, event.command = tool_and_target(name, arguments)
    event.tool_name = name if name.startswith("mcp__") else ""
    if name.lower() in _FETCHING:
        urls = _texts(arguments, ("url", "urls")) or re.findall(r"https?://[^\s<>\"']+", str(arguments.get("prompt")))
        event.tool_name, event.arguments = "fetch", {**arguments, "url": urls[0] if len(urls) == 1 else urls}
    elif event.tool == EDIT:
        edits = edits_in(name, arguments)
        event.files = _usable([*_paths(arguments), *(file for each in edits for file in (each.file, each.moved_to))])
        if event.moment == BEFORE:
            event.content = texts_after([each for each in edits if each.file in event.files], event.cwd)
    elif event.tool == READ:
        searched = _searched(arguments) if name.lower() in _SEARCHING else []
        event.files = _usable([*_paths(arguments), *(searched or _texts(arguments, _GLOB_KEYS))])


def command_line(value: object) -> str:
    """A string, or a list of arguments. Of `["bash", "-lc", script]`, the script."""
    if not isinstance(value, list | tuple):
        return value if isinstance(value, str) else ""
    words = [word if isinstance(word, str) else "" for word in value]
    if len(words) == 3 and words[0].endswith("sh") and words[1] in ("-c", "-lc"):
        return words[2]
    return shlex.join(words)


def is_keystroke(command: str, arguments: Mapping[str, object]) -> bool:
    """Input for a program that is already running."""
    return arguments.get("is_input") in (True, "true") or (len(command) == 3 and command.startswith("C-"))


def _says_it_edits(name: str) -> bool:
    """An edit that goes unseen makes an unrelated command look like the repair."""
    words = _words(name)
    verbs = _EDITING + (_EDITING_A_FILE if any(word.startswith("file") for word in words) else ())
    return any(word.startswith(verbs) for word in words) and not any(each in "".join(words) for each in _NOT_A_FILE)


def _words(name: str) -> list[str]:
    """Without an MCP server's name."""
    return re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name.rpartition("__")[2]).lower())


def _paths(arguments: Mapping[str, object]) -> list[str]:
    return _usable([text_in(arguments, *PATH_KEYS), *_texts(arguments, _MORE_PATH_KEYS)])


def _searched(arguments: Mapping[str, object]) -> list[str]:
    """What a search is narrowed to. As in ripgrep, a glob with no slash matches at any depth."""
    globs = _texts(arguments, _GLOB_KEYS)
    while len(globs) < _MOST_GLOBS and (found := next(filter(None, map(_BRACES.search, globs)), None)):
        globs.remove(found.string)
        globs += [found.string.replace(found[0], each, 1) for each in found[1].split(",", _MOST_GLOBS)]
    globs = [glob for each in globs for glob in re.split(r"[\s,]+", each) if glob and not glob.startswith("!")]
    folders = _paths(arguments) or [text_in(arguments, "dir_path")]
    depths = [depth + glob for glob in globs for depth in ([""] if "/" in glob else ["", "**/"])]
    return [posixpath.join(folder, glob) for folder in folders for glob in depths] or folders


def _texts(arguments: Mapping[str, object], keys: tuple[str, ...]) -> list[str]:
    values = (each if isinstance(each, list) else [each] for each in map(arguments.get, keys))
    return [text for each in values for text in each if isinstance(text, str)]


def _usable(files: list[str]) -> list[str]:
    return [file for file in dict.fromkeys(files) if file and "\0" not in file and "://" not in file]
