"""What we know of one agent. It may offer any of these parts, such as only transcripts or only an instruction file."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.clients.shared.fields import Row, mapping
from cauterule_packs.clients.shared.rows import Complain
from cauterule_packs.history.model import AgentRun
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, BEFORE, FINISH, PROMPT, START, Event

STOP, ASK = "stop", "ask"
OUR_MARK = "(from cauter)"  # in what we tell a model
TIMEOUT = 30  # seconds; a call takes long only when thousands of rules are compiled for the first time
# The names that most agents use, and that some give the events of another's hooks.
USUAL_EVENTS = {
    "SessionStart": START,
    "UserPromptSubmit": PROMPT,
    "PreToolUse": BEFORE,
    "PostToolUse": AFTER,
    "PostToolUseFailure": AFTER,
    "Stop": FINISH,
}

Environment = Mapping[str, str]
Query = Callable[..., list[Any]]  # takes SQL and its values


def are_our_words(text: str) -> bool:
    """What we tell a model comes back as a call's error, or as a prompt."""
    return OUR_MARK in text[:300]


class Answer(NamedTuple):
    verdict: str = ""  # `stop` or `ask`. After a call or at the finish, `stop` sends the agent back to work
    text: str = ""  # for the model
    corrected: str = ""  # the line to run in the call's place
    for_person: str = ""


class Servers(NamedTuple):
    """Where the agent lists its MCP servers."""

    file: str  # empty if it has no MCP
    key: str = "mcpServers"
    entry: Row = {"command": "cauter", "args": ["mcp"]}  # noqa: RUF012
    user_file: str = ""  # if the user's list has another name
    trailing_commas: bool = False  # the agent takes them there


class Settings(NamedTuple):
    """Where our hooks go."""

    files: tuple[str, ...]  # from the root. Any after the first is personal, and kept out of commits
    user_path: Callable[[str], Path]  # where a file of that name lies among the user's own settings
    servers: Servers
    entry: Callable[[str], Row] | None = None  # for a command line. With none, the file is `plugin`
    plugin: str = ""  # a bundled file
    route: str = ""  # the agent that the entries name, if it is another
    names_events: bool = False  # its payloads do not, so the command line must
    one_command: bool = False  # a payload may be appended to the line as a heredoc
    versioned: bool = False
    next_step: str = ""  # what a person must still do
    user_step: str = ""
    # Why the agent skips our hooks here, with the remedy. The flag says that the user's own settings have them.
    obstacle: Callable[[Project, bool], str] = lambda project, in_user_settings: ""
    switches: tuple[str, ...] = ()  # a repository's further files that `obstacle` reads


class Hooks(NamedTuple):
    """How the agent talks to a hook."""

    events: Mapping[str, str]  # the moment of each, by the agent's own name for it. We listen to them all
    read_result: Callable[[Event, Row], None]  # of a shell call
    write_answer: Callable[[Event, Answer], Row]  # it never approves a call, and has no key that the agent lacks
    settings: Settings
    # The payload in the keys that most agents use, or None if it is no concern of ours.
    adapt: Callable[[Row], Row | None] = lambda payload: payload
    borrows: tuple[str, ...] = ()  # the agents whose hooks it runs too
    # Whether it sent a payload that came by one of those. The first agent in the table to say so is taken.
    sent: Callable[[Row, Environment], bool] = lambda payload, env: False
    keeps_shell: bool = False  # what one call exports or defines holds in the next


class Place(NamedTuple):
    """Where an agent keeps its transcripts."""

    folder: Path
    files: list[Path]  # those that may be this repository's
    began_in: Callable[[Row], object] | None = None  # where a row says the run began, if that must still be checked


class StoredRun(NamedTuple):
    """In a database."""

    id: str
    folder: str
    state: Callable[[], str]  # changes as the run grows
    read: Callable[[], Iterator[AgentRun]]


class Transcripts(NamedTuple):
    recognises: Callable[[Row], bool]  # by any one of a file's first rows. The first agent in the table is taken
    read: Callable[[Iterable[Row]], Iterator[AgentRun]]
    place: Callable[[Sequence[str]], Place] | None = None  # for a repository with these worktrees
    prepare: Callable[[Iterable[tuple[int, Row]], Path, Complain], Iterator[Row]] | None = None  # rows with their lines
    lists_are_runs: bool = False  # in other formats, a list is rows that somebody gathered, as with `jq -s`
    stored_runs: Callable[[Query], Iterator[StoredRun]] | None = None  # in SQLite


class ExportTarget(NamedTuple):
    """A file that the agent loads, into which rules can be exported."""

    file: str
    limit: int | None = None  # the bytes of one file that the agent reads
    opening: str = ""  # what a new file starts with
    scoped_file: str = ""  # where rules with `when.paths` go; `*` stands for a name made from the paths
    front_matter: Callable[[Sequence[str]], str] | None = None  # for these globs
    imports: bool = False  # whether `@AGENTS.md` in it loads that file
    budgeted: bool = True
    also_loads: tuple[str, ...] = ()  # globs of the other instruction files that the agent reads
    falls_back_on: tuple[str, ...] = ()  # those that it reads only while this file is missing
    config: str = ""  # it is loaded only if this YAML file lists it under `read`
    # Where to go instead while this file is missing: the first of these places whose glob finds a file.
    other_places: tuple[tuple[str, "ExportTarget"], ...] = ()


class Instructions(NamedTuple):
    exports: Mapping[str, ExportTarget] = {}  # by the name of the format
    nested: tuple[str, ...] = ()  # globs of the files that speak for whichever folder they are in
    ignore_files: tuple[str, ...] = ()  # in the form of .gitignore, they name what it must not read
    replaces_agents_file: str = ""  # if it exists, AGENTS.md is not read


class Headless(NamedTuple):
    """A run with nobody there, in our sandbox."""

    command: tuple[str, ...]  # it takes the task on standard input, and may do anything
    variables: tuple[str, ...] = ()  # how the names of those begin that sign it in and choose its model
    hosts: tuple[str, ...] = ()  # of its model
    # The files that do so, from the home. With no refresh token: using a copy of one would sign the user out.
    home: Callable[[], dict[str, str]] = dict
    usage: tuple[str, ...] = ()  # the keys that lead to its counts of tokens, in a row of the JSON that it prints
    counts: tuple[str, ...] = ()  # the keys of those that add up
    settings: Mapping[str, str] = {}  # more variables
    usage_row: str = ""  # the `type` of the rows that count, if others repeat them

    def tokens(self, rows: list[Row]) -> int:
        counted = (row for row in rows if self.usage_row in ("", row.get("type")))
        found = (functools.reduce(lambda at, key: mapping(at.get(key)), self.usage, row) for row in counted)
        return sum(count for usage in found for key in self.counts if isinstance(count := usage.get(key), int))


@dataclass(frozen=True)
class Client:
    title: str
    asks: bool = False  # it can put a question to the person, without setting a denial of their own aside
    rewrites: bool = False
    file_tools: tuple[str, ...] = ("edit", "read")  # those that it shows a hook before the call
    fetches: bool = True  # it shows a hook the web pages that it fetches
    sends_back: bool = True  # an answer at the end of a turn makes it go on
    runs_git_hooks: bool = True  # for the commands in its shell
    hears_before: tuple[str, ...] = ("warn", "fix")  # the guards whose words reach the model from before a call
    other_failures: bool = True  # our words on a failed tool that is not the shell reach the model
    saves_late: bool = False  # it reports an edit as done before the file is written
    after_compaction: bool = True
    tells_the_person: bool = False  # it shows `Answer.for_person`
    export: str = "agents"  # the format of its instruction file
    root_variable: str = ""  # names the folder in which the agent was started
    shell_variable: str = ""  # is set for the commands that it runs
    session_variable: str = ""  # names the run there
    without_tools: tuple[str, ...] = ()  # a command that prints its answer to the prompt on its standard input
    headless: Headless | None = None
    hooks: Hooks | None = None
    transcripts: Transcripts | None = None
    instructions: Instructions = Instructions()  # noqa: RUF009
