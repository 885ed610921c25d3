"""An event as rules see it: its line or its files, placed in the repository."""

import fnmatch
import functools
import os
import posixpath
import re
import shlex
from collections.abc import Iterable

from cauterule_packs.rules.event import AFTER, SHELL, Event
from cauterule_packs.rules.output_pattern import Output
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import NO_FILE, Content, Done, Situation
from cauterule_packs.rules.texts import Finder, encoded
from cauterule_packs.shell.parse import Command, bare_redirects, parse

_LARGEST_SCRIPT = 64 << 10


class Call:
    def __init__(self, event: Event, situation: Situation, rules: Iterable[Rule] = ()) -> None:
        self.event = event
        self.situation = situation
        self.is_shell = event.tool.lower() == SHELL
        self.cwd = self._inside(self._placed(event.cwd, ""))  # None if it lies outside, or is unknown
        self.files = self._files()  # from the root, each with the name that the event has for it
        self.line = next(iter(self.files), event.command)
        self.finder = Finder(text for rule in rules for text in (*rule.adds, *rule.removes))
        self.plain_texts: dict[bytes, bytes | None] = {}

    @functools.cached_property
    def printed(self) -> Output | None:
        return Output.of(self.event.output) if self.event.moment == AFTER else None

    @functools.cached_property
    def run_changes(self) -> dict[str, list[int]]:
        """Each file that the agent's own steps changed, with their numbers."""
        found: dict[str, list[int]] = {}
        steps: list[Done] = self.situation.known("steps")
        for number, step in enumerate(steps):
            for path in step.changed if step.by_agent else ():
                found.setdefault(path, []).append(number)
        return found

    @functools.cached_property
    def written(self) -> dict[str, Content]:
        return {name: NO_FILE if text is None else encoded(text) for name, text in self.event.content.items()}

    @functools.cached_property
    def changing(self) -> list[tuple[Command, list[str]]]:
        """Each command of the line, with the files that it names to change. Every file rule asks."""
        return [(each, each.changed_files) for each in (*parse(self.line).reached, *bare_redirects(self.line))]

    @functools.cached_property
    def reading(self) -> list[tuple[Command, list[str]]]:
        return [(each, each.read_files + self._read_by_script(each)) for each in parse(self.line).reached]

    def _read_by_script(self, command: Command) -> list[str]:
        """For one that the run wrote. The project's own programs may read what the agent may not."""
        is_started = command.facts.is_shell or command.facts.is_interpreter
        name = "".join(command.operands[:1]) if is_started else command.words[0].value
        path = self.place(name) if name and (is_started or "/" in name) else None
        content = path and self.situation.fact("text", path)
        if not content or len(content) > _LARGEST_SCRIPT or b"\0" in content:
            return []
        text = content.decode(errors="replace")
        is_shell = command.facts.is_shell or (not is_started and not re.match(r"#!(?!.*sh\b)", text))
        names = [
            each
            for inner in parse(text if is_shell else f"python -c {shlex.quote(text)}").reached
            for each in inner.read_files
        ]
        is_own = names and self.situation.fact("steps") and (path in self.run_changes or is_outside(str(path)))
        return names if is_own else []

    def is_for(self, rule: Rule) -> bool:
        """Whether `when.tool` names the tool that is called."""
        return any(fnmatch.fnmatchcase(each.lower(), rule.tool.lower()) for each in self.event.tools)

    def place(self, path: str | None) -> str | None:
        """For a path from where the line starts: from the root, else from `~/` or `/`. None if it is unknown."""
        return None if path is None else self._placed(path, self.cwd)

    def in_repository(self, path: str | None) -> str | None:
        return self._inside(self.place(path))

    def _placed(self, path: str, cwd: str | None) -> str | None:
        path = re.sub(r"^\$(HOME\b|\{HOME\})", "~", path)
        if is_outside(path):
            placed: str = self.situation.fact("path", path) or posixpath.normpath(path)
            return placed
        if path.startswith("$"):
            return None
        if cwd is not None and (joined := posixpath.normpath(posixpath.join(cwd, path))).split("/")[0] != "..":
            return joined
        beyond: str | None = self.situation.fact("path", path)
        return beyond

    def _inside(self, path: str | None) -> str | None:
        return None if path is None or is_outside(path) else "" if path == "." else path

    def _files(self) -> dict[str, str]:
        """A link goes both by its target's name and by its own."""
        found: dict[str, str] = {}
        for name in () if self.is_shell else self.event.files:
            path = os.path.normpath(os.path.join(self.event.cwd, name)).replace(os.sep, "/")
            folder, own = posixpath.split(path)
            as_link = posixpath.normpath(posixpath.join(self._placed(folder, "") or folder, own))
            found |= {self._placed(path, "") or path: name, as_link: name}
        if not self.is_shell and not found:  # a recorded step names its file from the root
            subject = self.event.command
            found[subject if "://" in subject or not subject else self._placed(subject, "") or subject] = subject
        return found


def is_outside(path: str) -> bool:
    return path.startswith(("/", "~/")) or path == "~" or path[1:3] in (":/", ":\\")
