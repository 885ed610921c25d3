"""The folder that each command of a line runs in."""

import posixpath

from cauterule_packs.shell.command import Command


def joined(folder: str | None, path: str) -> str | None:
    """A path from where the line starts, as the line spells it."""
    if path.startswith(("/", "~", "$")) and not path.startswith("$PWD"):
        return path
    return None if folder is None else posixpath.join(folder, path.replace("$PWD", ".", 1))


class Folders:
    """Follows `cd` through a line's calls, taken in order. A subshell or a script gives its folder back."""

    def __init__(self, start: str | None) -> None:
        self.current = self._previous = start
        self._outer: list[str | None] = []
        self._in_script: dict[str, Folders] = {}
        self._read = 0

    def of(self, command: Command, is_own: bool = False) -> str | None:
        if command.host and not is_own:
            return self._in_script.setdefault(command.source, Folders(self.current)).of(command, is_own=True)
        if command.substituted:
            return self.current
        for char in command.source[self._read : command.start]:
            if char == "(":
                self._outer.append(self.current)
            elif char == ")" and self._outer:
                self.current = self._outer.pop()
        self._read = max(self._read, command.words[-1].end, *(each.end for each in command.redirects))
        folder = self.current
        if command.program in ("cd", "pushd", "popd") and folder is not None:  # `/srv` on another machine is not ours
            target = " ".join(command.operands) or ("~" if command.program == "cd" else "-")
            self.current, self._previous = self._previous if target == "-" else joined(folder, target), folder
        return folder
