"""What a line would do in git: the files and the message of its commit, its pull request, its new branch."""

import re
from collections.abc import Sequence

from cauterule_packs.rules.call import Call
from cauterule_packs.rules.event import COMMIT
from cauterule_packs.rules.situation import UnknownError
from cauterule_packs.rules.targets import Target, target_of, typed_text
from cauterule_packs.rules.texts import plain
from cauterule_packs.safety.folders import joined
from cauterule_packs.shell.parse import Command, parse

# By program and subcommand, the options for the title, the body and the body's file.
_REQUESTS: dict[tuple[str, ...], tuple[str, str, str]] = {
    ("gh", "pr", "create"): ("-t --title", "-b --body", "-F --body-file"),
    ("gh", "pr", "new"): ("-t --title", "-b --body", "-F --body-file"),
    ("glab", "mr", "create"): ("-t --title", "-d --description", ""),
}
_NEW_BRANCH_OPTIONS = {
    "checkout": "-b -B --orphan",
    "switch": "-c -C --create --force-create --orphan",
    "worktree": "-b -B",
}
_MAKES_NO_BRANCH = (
    "-d -D --delete -l --list -a --all -r --remotes -v --verbose -u --set-upstream-to --unset-upstream "
    "--edit-description --contains --no-contains --merged --no-merged --points-at --sort --format"
)
_KEEPS_THE_INDEX = ("status", "diff", "log", "switch", "branch", "fetch", "config")


def is_commit(command: Command | None) -> bool:
    return command is not None and _verb(command) == "commit" and not command.is_dry_run


def committed_files(call: Call, target: Target) -> Sequence[str]:
    """Before the line runs, as far as it shows what it will stage."""
    if call.event.moment == COMMIT or target.command is None:
        return call.event.changed
    commit, added = target.command, set[str]()
    if commit.has("--amend -p --patch -i --include --interactive --pathspec-from-file"):
        raise UnknownError
    for command in target.earlier(call.line):
        if _verb(command) in ("add", "stage") and not command.has("-p --patch -i -N --pathspec-from-file"):
            added |= _differing(call, command, tracked=command.has("-u --update"))
        elif not _keeps_the_files(command):
            raise UnknownError
    if commit.operands[1:]:
        return sorted(_differing(call, commit, tracked=False))
    rows = call.situation.known("status", "")
    return sorted(
        added | {path for code, path in rows if code[0] not in " ?" or (code != "??" and commit.has("-a --all"))}
    )


def message(call: Call, target: Target) -> str:
    """Of a commit; or a new pull request's title, a blank line and its body."""
    command, arguments = target.command, call.event.arguments
    if call.event.message is not None:
        parts = [call.event.message]
    elif command is None:
        body = arguments.get("body") or arguments.get("description") or ""
        parts = [arguments["title"], body] if "title" in arguments else []
    elif _verb(command) == "commit" and not command.has("--fixup --squash -e --edit"):
        parts = _given(call, target, command, "-m --message", "-F --file")
        parts += ["\n".join(command.values("--trailer"))] if parts else []
    elif options := _REQUESTS.get((command.program, *command.operands[:2])):
        title, body = _given(call, target, command, options[0], ""), _given(call, target, command, *options[1:])
        parts = [title[-1], "".join(body[-1:])] if title and command.has(" ".join(options[1:])) else []
    else:
        parts = []
    if not parts or is_gits_own(str(parts[0])):
        raise UnknownError
    return "\n\n".join(str(part).strip() for part in parts).replace("\r\n", "\n").strip()


def is_gits_own(text: str) -> bool:
    """Nobody chose the words of a revert or a fixup."""
    return re.match(r'(?:fixup|squash|amend)! |Re(?:vert|apply) ".*\n\nThis reverts commit ', text) is not None


def created_branch(command: Command | None) -> str:
    """Empty if it creates none."""
    if command is None:
        return ""
    verb, names = _verb(command), command.operands[1:]
    if verb in _NEW_BRANCH_OPTIONS:
        names = command.values(_NEW_BRANCH_OPTIONS[verb])
    elif verb != "branch" or command.has(_MAKES_NO_BRANCH):
        names = names[1:2] if verb == "stash" and names[:1] == ["branch"] else []
    elif command.has("-m -M --move -c -C --copy"):
        names = names[-1:]
    if names and re.search("[$`]", names[0]):
        raise UnknownError
    return "".join(names[:1])


def _verb(command: Command) -> str:
    return "".join(command.operands[:1]) if command.program == "git" else ""


def _keeps_the_files(command: Command) -> bool:
    is_idle = command.only_looks or command.kind == "check" or not command.does_work
    return _verb(command) in _KEEPS_THE_INDEX or (is_idle and not command.changes_files)


def _differing(call: Call, command: Command, tracked: bool) -> set[str]:
    """Of the files that it names."""
    folder = target_of(call.line, command).working_folder
    if folder is None or any(re.search("[$`]", each) for each in command.operands):
        raise UnknownError
    rows = call.situation.known("status", folder, *command.operands[1:])
    return {path for code, path in rows if not (tracked and code == "??")}


def _given(call: Call, target: Target, command: Command, text_options: str, file_options: str) -> list[str]:
    texts = [_expanded(call, target, command, value) for value in command.values(text_options)]
    # The parser takes the `-` of `-F - <<EOF` for a part of the heredoc.
    names = command.values(file_options) or ["-"] * command.has(file_options)
    return texts + [_file(call, target, command, name) for name in names]


def _expanded(call: Call, target: Target, command: Command, value: str) -> str:
    """Agents give a text of several lines as `"$(cat <<'EOF' … EOF)"`."""
    word = next((each for each in command.words if not each.literal and value and each.value.endswith(value)), None)
    if word is None:
        return value
    inside = [each for each in parse(command.source).commands if word.start < each.start < word.end]
    if len(inside) != 1 or inside[0].program != "cat" or not re.fullmatch(r"(?s)\$\(.*\)", value):
        raise UnknownError
    return _file(call, target, inside[0], "".join(inside[0].operands) or "-")


def _file(call: Call, target: Target, command: Command, name: str) -> str:
    if name in ("-", "/dev/stdin"):
        if not command.fed_text:
            raise UnknownError
        return "\n".join(command.fed_text)
    if target.working_folder is None:
        raise UnknownError
    if any(each.changed_files or each.changes_files for each in target.earlier(call.line)):  # it may be written first
        typed = typed_text(call, call.place(joined(target.working_folder, name)) or "")
        if typed is None or typed[1]:
            raise UnknownError
        return typed[0]
    data = call.situation.known("typed", target.working_folder, name)
    if not data:
        raise UnknownError
    return (plain(data) or b"").decode(errors="replace")
