"""What agents call their tools, and what a call is made on."""

from collections.abc import Mapping
from typing import Any

from cauterule_packs.rules.event import EDIT, READ, SHELL, Event

USER = "user"  # a person speaking in the middle of a run; `output` is what they said
KINDS = (SHELL, EDIT, READ, USER)  # any other tool goes by its own name

_NAMES = {
    SHELL: "bash shell sh terminal powershell execute_bash bash_command shell_command run_shell_command exec_command "
    "execute_command run_command run_terminal_cmd run_in_terminal local_shell container.exec",
    EDIT: "edit editor write create delete multiedit notebookedit strreplace file_editor",
    READ: "read view read_file read_many_files web_fetch webfetch fetch browse web_search websearch google_web_search "
    "grep grep_search search_file_content",
}
_KIND_BY_NAME = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_EDITING = ("edit", "write", "replace", "insert", "patch", "rename")
_EDITING_A_FILE = ("create", "delete", "move", "update")
_NOT_A_FILE = ("todo", "stdin", "bash", "shell", "memory", "plan", "issue", "comment")
_COMMAND_KEYS = ("command", "cmd", "keystrokes")
_PATH_KEYS = ("file_path", "filePath", "path", "absolute_path", "relative_path", "notebook_path", "filename", "file")
_TARGET_KEYS = (*_PATH_KEYS, "url", "query")
_SUBJECT_KEYS = (*_TARGET_KEYS, "pattern", "skill", "subagent_type", "name")
_PATCH_KEYS = ("command", "cmd", "input", "patch", "patchText")
_PATCH_HEADINGS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")


def kind_of(name: str) -> str:
    """`shell`, `edit` or `read`, or else the tool's own name."""
    if name not in _seen:
        _seen[name] = _KIND_BY_NAME.get(name.lower()) or (EDIT if _says_it_edits(name) else name)
    return _seen[name]


_seen: dict[str, str] = {}


def tool_and_target(name: str, arguments: Mapping[str, object]) -> tuple[str, str]:
    """The call's kind of tool, and its command line, path, URL or query: empty if it has none."""
    tool = kind_of(name)
    if tool == SHELL:
        line = command_line(next(filter(None, map(arguments.get, _COMMAND_KEYS)), ""))
        return SHELL, "" if is_keystroke(line.strip(), arguments) else line
    target = _first_text(arguments, _TARGET_KEYS if tool in KINDS else _SUBJECT_KEYS)
    if tool == EDIT and arguments.get("command") == "view":
        return READ, target
    if tool == EDIT and not target:
        target = next(iter(patched_files(_first_text(arguments, _PATCH_KEYS))), name)
    return tool, target


def read_call(event: Event, name: str, arguments: dict[str, Any]) -> None:
    """Take the tool, and what it is called on, from the name and the arguments that the model gave."""
    event.arguments = arguments
    event.tool, event.command = tool_and_target(name, arguments)
    if (
        event.tool not in (EDIT, READ)
        or "://" in event.command
        or event.command in map(arguments.get, ("url", "query"))
    ):
        return
    patched = [file for text in arguments.values() if isinstance(text, str) for file in patched_files(text)]
    more = [arguments.get(key) for key in ("paths", "include", "glob", "source", "destination")]
    named = [event.command, *(file for each in more for file in (each if isinstance(each, list) else [each]))]
    files = patched if event.command in patched else named
    event.files = [file for file in files if isinstance(file, str) and file and "\0" not in file]


def patched_files(patch: str) -> list[str]:
    """The files that an `apply_patch` text names."""
    return [line.partition(": ")[2].strip() for line in patch.split("\n") if line.startswith(_PATCH_HEADINGS)]


def command_line(value: object) -> str:
    """A string, or a list of arguments. Of `["bash", "-lc", script]`, the script."""
    if not isinstance(value, list | tuple):
        return value if isinstance(value, str) else ""
    words = [word if isinstance(word, str) else "" for word in value]
    if len(words) == 3 and words[0].endswith("sh") and words[1] in ("-c", "-lc"):
        return words[2]
    import shlex

    return shlex.join(words)


def is_keystroke(command: str, arguments: Mapping[str, object]) -> bool:
    """Input for a program that is already running."""
    return arguments.get("is_input") in (True, "true") or (len(command) == 3 and command.startswith("C-"))


def _says_it_edits(name: str) -> bool:
    """An edit that goes unseen makes an unrelated command look like the repair."""
    own = name.rpartition("__")[2]  # without an MCP server's name
    humps = zip(f" {own}", own, strict=False)
    spaced = "".join(f" {char}" if char.isupper() and before.islower() else char for before, char in humps)
    words = "".join(char if char.isalpha() else " " for char in spaced).lower().split()
    verbs = _EDITING + (_EDITING_A_FILE if any(word.startswith("file") for word in words) else ())
    return any(word.startswith(verbs) for word in words) and not any(each in own.lower() for each in _NOT_A_FILE)


def _first_text(arguments: Mapping[str, object], keys: tuple[str, ...]) -> str:
    for key in keys:
        if (value := arguments.get(key)) and isinstance(value, str):
            return value
    return ""
