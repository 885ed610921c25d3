"""What a rule can know beside its event: facts, by name. A source gives those that it has, and the rest are unknown.

A `path` is from the repository's root. A `folder` is where a command runs, from where its line starts.

| Fact                              | Is                                                                          |
|-----------------------------------|-----------------------------------------------------------------------------|
| steps()                           | The run so far, oldest first, as `Done`                                     |
| text(path)                        | The file's bytes, or NO_FILE. At a commit, as the commit has it             |
| before(path)                      | The same at the start of the run, or as a person last left it               |
| left(index, path)                 | The same as one of the steps left it                                        |
| committed(path)                   | Whether the last commit has the file                                        |
| status(folder, *pathspecs)        | Git's two letters and the path, for each file that differs from that commit |
| listing(with_ignored)             | The paths of the repository's files                                         |
| ignored_in(folder)                | Those in an ignored folder, which the listing does not enter                |
| file(folder, glob, anchor, texts) | Whether such a file holds one of the texts. `anchor`: `/`, `./`, `~/`, none |
| tasks(path)                       | What the tasks that are defined in that folder run, as `Tasks`              |
| typed(folder, name)               | The bytes of a file as a command names it                                   |
| path(absolute)                    | From the root, else from `~/`, else as it is                                |
| branch, upstream, remotes(folder) | Empty if there is none                                                      |
| ref, git(folder, name)            | Whether it names a commit; whether the repository is in that state          |
| keeps_shell()                     | Whether one shell runs all the steps, and so keeps their variables          |
| meaning(name)                     | What the user's shell makes of it, once its start-up files have run         |
| program(name), os(), env()        |                                                                             |
| start(), run()                    | The folder on this machine where the line starts; the run's checkpoints     |
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, Literal, NamedTuple

Facts = dict[str, Callable[..., Any]]
Content = bytes | Literal[False]

NO_FILE: Final = False


class UnknownError(Exception):
    """What was asked cannot be known here. Its text, if any, says why."""


class Done(NamedTuple):
    """A step of the run that has ended, or a person's change between two."""

    line: str = ""  # for a shell call
    passed: bool = True
    changed: Sequence[str] = ()  # without the files that git ignores
    read: Sequence[str] = ()  # by a tool other than the shell
    cwd: str = ""
    by_agent: bool = True
    allowed: Sequence[str] = ()  # the rules that asked before it, and a person said yes


class Situation:
    """It remembers each answer, so it serves one moment."""

    def __init__(self, facts: Mapping[str, Callable[..., Any]] | None = None) -> None:
        self.facts = dict(facts or {})
        self._answers: dict[tuple[Any, ...], Any] = {}

    def fact(self, name: str, *args: Any) -> Any:
        """None if it cannot be known."""
        if name not in self.facts:
            return None
        if (name, *args) not in self._answers:
            try:
                self._answers[name, *args] = self.facts[name](*args)
            except UnknownError:
                self._answers[name, *args] = None
        return self._answers[name, *args]

    def known(self, name: str, *args: Any) -> Any:
        if (answer := self.fact(name, *args)) is None:
            raise UnknownError
        return answer


UNKNOWN = Situation()


def holds_one(content: str, texts: Iterable[str]) -> bool:
    """For the fact `file`, which ignores case."""
    folded = content.casefold()
    return any(text.casefold() in folded for text in texts)
