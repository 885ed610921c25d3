"""What an edit tool's arguments say will change, and the text that a file will then hold."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.files import encoding_of, read_bytes

PATH_KEYS = ("file_path", "filePath", "path", "absolute_path", "relative_path", "notebook_path", "filename", "file")
_MAX_BYTES = 8 << 20  # a larger file is looked at after the call
_WHOLE_KEYS = ("content", "contents", "file_text")
_PAIRS = (("old_string", "new_string"), ("old_str", "new_str"), ("oldString", "newString"), ("oldText", "newText"))
_EVERYWHERE_KEYS = ("replace_all", "replaceAll", "allow_multiple")
_HEADING = re.compile(r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File: (.*)\n?")


class Hunk(NamedTuple):
    """Of a patch: whole lines, which follow the line `anchor`."""

    anchor: str
    old: list[str]
    new: list[str]
    at_end: bool = False


class Edit(NamedTuple):
    file: str
    new: str | None = ""  # None: the file is removed
    old: str = ""  # the text that `new` replaces; with none, and no hunks, `new` is the whole file
    everywhere: bool = False
    hunks: Sequence[Hunk] | None = None
    moved_to: str = ""


class Change(NamedTuple):
    """What a call did to one file. The texts are the lines that differ, and None where they are not known."""

    path: str
    added: str | None = None
    removed: str | None = None  # with only `added`, the file was written whole


def edits_in(name: str, arguments: Mapping[str, Any]) -> list[Edit]:
    """Empty for a tool whose arguments do not tell."""
    file, name = text_in(arguments, *PATH_KEYS), name.rpartition("__")[2].lower()
    if not file:
        source, destination = text_in(arguments, "source"), text_in(arguments, "destination")
        if source and destination and "move" in name:
            return [Edit(source, hunks=(), moved_to=destination)]
    parts = arguments.get("edits") or arguments.get("replacements")
    if isinstance(parts, list):
        edits = [_replacement(file, part) if isinstance(part, dict) else None for part in parts]
        return list(filter(None, edits)) if all(edits) else []
    if not file:
        return [edit for text in arguments.values() if isinstance(text, str) for edit in _in_patch(text)]
    if name in ("delete", "delete_file"):
        return [Edit(file, None)]
    whole = next((arguments[key] for key in _WHOLE_KEYS if isinstance(arguments.get(key), str)), None)
    if whole is not None and re.search("write|create", f"{name} {arguments.get('command')}"):
        return [] if arguments.get("mode") == "append" else [Edit(file, whole)]
    return list(filter(None, [_replacement(file, arguments)]))


def texts_after(edits: Sequence[Edit], cwd: str) -> dict[str, str | None]:
    """By file, with None for one that goes. A file is left out if an edit does not plainly apply to it."""
    texts: dict[str, str | None] = {}
    unknown = set()
    for edit in edits:
        try:
            text = edit.new
            if edit.old or edit.hunks is not None:
                text = _applied(edit, texts.get(edit.file) or _text_of(Path(cwd, edit.file)))
            texts[edit.moved_to or edit.file] = text
        except (CauterError, ValueError):
            unknown.add(edit.moved_to or edit.file)
        if edit.moved_to not in ("", edit.file):
            texts[edit.file] = None
    return {file: text for file, text in texts.items() if file not in unknown}


def changes_in(edits: Sequence[Edit]) -> tuple[Change, ...]:
    """For history, which keeps only the lines that differ."""
    changes = []
    for edit in edits:
        old, new = edit.old.splitlines(), (edit.new or "").splitlines()
        if edit.hunks is not None:
            old = [line for hunk in edit.hunks for line in hunk.old]
            new = [line for hunk in edit.hunks for line in hunk.new]
        if edit.new is None or edit.moved_to:
            changes.append(Change(edit.file))
        if edit.old or edit.hunks is not None:
            changes.append(Change(edit.moved_to or edit.file, _beyond(new, old), _beyond(old, new)))
        elif edit.new is not None:
            changes.append(Change(edit.file, edit.new))
    return tuple(changes)


def unified_edit(file: str, diff: str, moved_to: str = "") -> Edit:
    return Edit(file, hunks=_hunks(diff[diff.find("@@") :].splitlines()), moved_to=moved_to)


def _beyond(lines: list[str], others: list[str]) -> str:
    left, kept = Counter(others), []
    for line in lines:
        left[line] -= 1
        kept += [line] if left[line] < 0 else []
    return "\n".join(kept)


def patched_files(patch: str) -> list[str]:
    """The files that an `apply_patch` text names."""
    return [file for edit in _in_patch(patch) for file in (edit.file, edit.moved_to) if file]


def text_in(arguments: Mapping[str, object], *keys: str) -> str:
    """Under the first of these keys that has any."""
    return next((value for key in keys if isinstance(value := arguments.get(key), str) and value), "")


def _replacement(file: str, part: Mapping[str, Any]) -> Edit | None:
    file = text_in(part, *PATH_KEYS) or file
    for old, new in _PAIRS:
        if file and isinstance(part.get(old), str) and isinstance(part.get(new), str):
            everywhere = any(map(part.get, _EVERYWHERE_KEYS)) or part.get("expected_replacements", 1) != 1
            return Edit(file, part[new], part[old], everywhere)
    return None


def _in_patch(patch: str) -> Iterator[Edit]:
    _, *parts = _HEADING.split(patch.replace("\r\n", "\n").partition("\n*** End Patch")[0])
    for action, file, body in zip(parts[::3], map(str.strip, parts[1::3]), parts[2::3], strict=True):
        lines = body.rstrip("\n").split("\n") if body.strip() else []
        if action == "Delete":
            yield Edit(file, None)
        elif action == "Add":
            yield Edit(file, "".join(f"{line[1:]}\n" for line in lines if line.startswith("+")))
        elif lines and lines[0].startswith("*** Move to: "):
            yield Edit(file, hunks=_hunks(lines[1:]), moved_to=lines[0].partition(": ")[2].strip())
        else:
            yield Edit(file, hunks=_hunks(lines))


def _hunks(lines: list[str]) -> list[Hunk]:
    hunks = [Hunk("", [], [])]
    for line in lines:
        if line.startswith("@@"):
            hunks.append(Hunk(line[2:].strip(), [], []))
        elif line.startswith("*** End of File"):
            hunks[-1] = hunks[-1]._replace(at_end=True)
        else:
            hunks[-1].old.extend([] if line.startswith("+") else [line[1:]])
            hunks[-1].new.extend([] if line.startswith("-") else [line[1:]])
    return hunks


def _text_of(path: Path) -> str:
    data = read_bytes(path, _MAX_BYTES)
    return data.decode(encoding_of(data), errors="replace")  # with its own line endings, which an edit keeps


def _applied(edit: Edit, text: str) -> str:
    """The tools match on line feeds alone, and keep the file's own line endings."""
    plain, old, new = (each.replace("\r\n", "\n") for each in (text, edit.old, edit.new or ""))
    if edit.hunks is not None:
        changed = _patched(plain, edit.hunks) if edit.hunks else plain
    elif plain.count(old) == 1 or (edit.everywhere and old in plain):
        changed = plain.replace(old, new)
    else:
        raise ValueError(edit.file)
    return changed if plain == text else changed.replace("\n", "\r\n")


def _patched(text: str, hunks: Sequence[Hunk]) -> str:
    lines = text.removesuffix("\n").split("\n") if text else []
    bare = [line.strip() for line in lines]
    done, position = [], 0
    ending: list[str] = []
    for hunk in hunks:
        start = bare.index(hunk.anchor, position) + 1 if hunk.anchor else position
        old = hunk.old
        if old:
            first = max(start, len(lines) - len(old)) if hunk.at_end else start
            try:
                start = _position(lines, old, first)
            except ValueError:
                start = _position(bare, [line.strip() for line in old], first)
        else:  # with nothing to go by, the lines go to the end
            ending += hunk.new
        done += lines[position:start] + (hunk.new if old else [])
        position = start + len(old)
    return "".join(f"{line}\n" for line in (*done, *lines[position:], *ending))


def _position(lines: list[str], wanted: list[str], start: int) -> int:
    text = "\n".join(["", *lines[start:], ""])
    return start + text.count("\n", 0, text.index("\n".join(["", *wanted, ""])))
