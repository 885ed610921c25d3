"""The rule: this command, with this output, is repaired by that."""

import re
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cauterule_packs.documents.load import FORMAT as FORMAT
from cauterule_packs.documents.problems import Document
from cauterule_packs.project import PERSONAL_PREFIX
from cauterule_packs.rules.event import AFTER, BEFORE, COMMIT, EDIT, FINISH, READ, SHELL
from cauterule_packs.rules.older_globs import anchored
from cauterule_packs.rules.provenance import Provenance

Exit = int | Literal["timeout"] | None  # None if it was not recorded
Text = str | dict[str, str]  # a literal, or `{regex: …}`
Conditions = Document | list[Any] | None  # as written under `if`

FILE_TOOLS = (EDIT, READ)
POLICY_KEYS = ("at", "adds", "removes", "lacks", "new", "by_hand", "input")  # under `when`, since format 3
GLOB_LISTS = ("changed", "added", "read")  # conditions in which a later glob can take back an earlier one
_DEVICE = r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?"
TRIAL_OF = "x-trial-of"  # a key with the id of the rule that this one stands for in a trial


class Guard(StrEnum):
    """What a rule does before the call."""

    NONE = ""
    WARN = "warn"
    ASK = "ask"
    DENY = "deny"
    FIX = "fix"

    @property
    def strength(self) -> int:
        return ("", "warn", "fix", "ask", "deny").index(self)


class Expect(StrEnum):
    """What a scenario expects of its rule."""

    FIX = ""
    SILENT = "silent"
    NO_FIX = "no-fix"


class Example(NamedTuple):
    command: str
    output: str
    exit: Exit
    tool: str = ""  # empty for the rule's own
    given: Document | None = None  # its situation
    fields: Document | None = None  # as written, for what a policy's example adds


class Scenario(NamedTuple):
    needs: tuple[str, ...]
    setup: str
    command: str
    check: str
    name: str = ""
    expect: Expect = Expect.FIX
    fix: str = ""  # what someone who follows the directive would run here
    task: str = ""  # for an agent, in a trial


class Unless(NamedTuple):
    commands: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


class Rule(NamedTuple):
    id: str  # `pack/name` for a rule in a pack, and `user:` in front of a personal one
    trigger: str
    directive: str
    document: Document  # as in its file, with the project's overrides
    commands: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    tool: str = SHELL
    paths: tuple[str, ...] = ()
    because: str = ""
    instead: str = ""
    run: str = ""
    guard: Guard = Guard.NONE  # as far as the config permits
    policy: bool = False
    status: str = "active"
    supersedes: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    risks: tuple[str, ...] = ()
    exits: tuple[Exit, ...] = ()
    unless: Unless = Unless()
    when_if: Conditions = None
    do_if: Conditions = None
    fallback: bool = False
    pack: str = ""
    path: Path | None = None
    allowed: tuple[str, ...] = ()  # the lint findings that the project accepts on this rule
    exceptions: tuple[Document, ...] = ()  # the config's entries for this rule
    format: int = FORMAT  # that it is read in. Its globs are those of the latest
    at: tuple[str, ...] = ()
    adds: tuple[Text, ...] = ()
    removes: tuple[Text, ...] = ()
    lacks: tuple[Text, ...] = ()
    new: bool | None = None
    by_hand: bool | str = False  # `text` spares deleting, restoring and formatting too
    input: Document | None = None

    @classmethod
    def from_document(cls, document: Document, pack: str = "", path: Path | None = None) -> "Rule":
        """From a document that fits the schema."""
        when, do, version = document["when"], document["do"], format_of(document)
        fields = _fields(document, _AT_THE_TOP) | _fields(when, _UNDER_WHEN) | _fields(do, _UNDER_DO)
        if version >= 3 and "policy" not in fields:
            fields["policy"] = _is_policy(when, do)
        tool = fields.setdefault("tool", EDIT if fields.get("files") else SHELL).lower()
        if tool in FILE_TOOLS and not fields.get("files"):  # format 1 has only `command` to name a file with
            fields["files"] = fields.pop("commands", ())
        if (by_hand := fields.pop("by_hand", version < 3)) and tool == EDIT and fields["files"]:
            fields["by_hand"] = by_hand
        unless = _fields(when.get("unless", {}), _UNDER_WHEN)
        if version < 3:
            for each in (fields, unless):
                each.update((name, anchored(each[name])) for name in each.keys() & ("files", "paths"))
        name = f"{pack}/{document['id']}" if pack else document["id"]
        return cls(name, document=document, unless=Unless(**unless), pack=pack, path=path, format=version, **fields)

    @property
    def name(self) -> str:
        """The id without its pack."""
        return self.id.removeprefix(PERSONAL_PREFIX).rpartition("/")[2]

    @property
    def told_id(self) -> str:
        """The id that an agent is told. A trial installs a rule as a personal one, which must read as the original."""
        return str(self.document.get(TRIAL_OF, self.id)) if self.is_personal else self.id

    @property
    def is_personal(self) -> bool:
        return self.id.startswith(PERSONAL_PREFIX)

    @property
    def fix(self) -> str:
        return self.instead or self.run

    @property
    def is_text_only(self) -> bool:
        return not (self.commands or self.outputs or self.files or self.risks or self.exits or self.moments)

    @property
    def names_a_tool(self) -> bool:
        return self.tool.lower() not in (SHELL, *FILE_TOOLS)

    @property
    def reads_content(self) -> bool:
        return bool(self.adds or self.removes or self.lacks)

    @property
    def watches_files(self) -> bool:
        """It is about what happens to a file, whatever did it, and not only about the calls that name the file."""
        return bool(self.guard and self.files and not self.by_hand and self.tool.lower() == EDIT and not self.commands)

    @property
    def is_correction(self) -> bool:
        """A rewrite of a command that its conditions show to be sure to fail."""
        do = self.document["do"]
        return bool(do.get("guard") == Guard.FIX and do.get("policy") is False and self.when_if and not self.outputs)

    @property
    def advises(self) -> bool:
        """Whether it may speak after a failure. A guard that names no error does if it says the command fails."""
        if self.outputs or self.exits:
            return True
        if self.is_correction:
            return False
        if self.guard:
            return bool(self.commands and self.fix and not (self.policy or self.risks or self.files))
        return bool(self.commands or self.files or self.risks)

    @property
    def moments(self) -> frozenset[str]:
        """When it may act. A commit is also judged before the line that makes it."""
        found = {AFTER} if self.advises else set()
        if self.guard and self.at:
            found |= {*self.at, BEFORE} if COMMIT in self.at else set(self.at)
        elif self.watches_files:
            found |= {BEFORE, AFTER, COMMIT, FINISH}
        elif self.guard and (self.commands or self.files or self.risks or self.names_a_tool):
            found.add(BEFORE)
        return frozenset(found)

    @property
    def scope(self) -> Document:
        """The conditions at the top of its `if` that say which changes it is about."""
        fields = self.when_if if isinstance(self.when_if, dict) else {}
        return {key: fields[key] for key in ("changed", "added", "creates_branch") if key in fields}

    @property
    def occasion(self) -> "Rule":
        """Without what it demands, so that it fires wherever it applies."""
        unless = self.unless if self.files else Unless()
        return self._replace(
            when_if=self.scope or None, unless=unless, adds=(), removes=(), lacks=(), new=None, input=None
        )

    @property
    def scenarios(self) -> list[Scenario]:
        return [
            Scenario(
                several(fields.get("needs")),
                fields.get("setup", ""),
                fields["command"],
                fields.get("check", ""),
                fields.get("name", ""),
                Expect(fields.get("expect", "")),
                fields.get("fix", "").strip(),
                fields.get("task", "").strip(),
            )
            for fields in several(self.document.get("scenario"))
        ]

    def examples(self, kind: str) -> list[Example]:
        """The `fires` or the `silent` examples. With no `exit`, the step failed."""
        return [
            Example(
                row.get("command", ""),
                row.get("output", ""),
                None if row.get("exit") == "unknown" else row.get("exit", 1),
                row.get("tool", ""),
                row.get("given"),
                row,
            )
            for row in self.document.get("examples", {}).get(kind, ())
        ]

    @property
    def provenance(self) -> Provenance:
        return Provenance.read(self.document.get("provenance"))

    def with_provenance(self, **changes: Any) -> "Rule":
        fields = self.provenance._replace(**changes).written_over(self.document.get("provenance"))
        return self._replace(document={**self.document, "provenance": fields})

    @property
    def fix_key(self) -> tuple[object, ...] | None:
        """Equal for the same fix of the same command, under whatever words of the error. None without a fix."""
        return (self.commands, self.fix) if self.fix else None

    @property
    def meaning_key(self) -> tuple[object, ...]:
        """Equal for two spellings of one rule. Near is not enough: "use npm" is near "never use npm"."""
        words = bare_words(self.trigger).removeprefix(" when"), bare_words(self.directive)
        patterns = self.commands, self.outputs, self.tool, self.paths, self.files, self.risks, self.exits, self.unless
        details = repr((self.when_if, self.do_if, self.at, self.adds, self.removes, self.lacks, self.new, self.input))
        return *words, *patterns, details, self.by_hand, self.fallback, self.instead, self.run, self.guard


def format_of(document: Document) -> int:
    """A file that names none is of format 1. One that forgot to say 3 is read as its author meant it."""
    when = document["when"]
    is_policy = not when.keys().isdisjoint(POLICY_KEYS) or ("file" in when and "tool" not in when)
    return 3 if is_policy else int(document.get("format", 1))


def latest(document: Document) -> Document:
    """The same rule in the latest format."""
    when = dict(document["when"])
    if format_of(document) < FORMAT:
        tool = when.get("tool", "").lower()
        if tool in FILE_TOOLS and "command" in when and "file" not in when:
            when["file"] = when.pop("command")
        when = with_anchored_globs(when)
        when |= {"by_hand": True} if tool == EDIT and "file" in when and "guard" in document["do"] else {}
    return {"format": FORMAT, **document, "when": when} | {"format": FORMAT}


def with_anchored_globs(fields: Document) -> Document:
    """Of an older rule's `when`, or an older config's exception."""
    globs = {key: list(anchored(several(fields[key]))) for key in ("file", "paths") if fields.get(key)}
    unless = {"unless": with_anchored_globs(fields["unless"])} if isinstance(fields.get("unless"), dict) else {}
    return fields | globs | unless


def _is_policy(when: Document, do: Document) -> bool:
    """A guard is a team's decision, unless it is about a danger, or claims that a command fails and has a fix."""
    is_repair = "command" in when and "if" not in when and ("instead" in do or "run" in do)
    return "guard" in do and not is_repair and when.keys().isdisjoint(("risk", "output", "exit"))


def several(value: Any) -> tuple[Any, ...]:
    """A field that holds one value or a list."""
    return () if value is None else tuple(value) if isinstance(value, list | tuple) else (value,)


def _text(value: str | None) -> str:
    return (value or "").strip()


# Each key of a file, with its field of `Rule`, and what reads its value if that is not kept as it is.
_Keys = dict[str, tuple[str, Callable[[Any], Any] | None]]
KEYS: _Keys = {
    "when.trigger": ("trigger", _text),
    "when.command": ("commands", several),
    "when.output": ("outputs", several),
    "when.tool": ("tool", None),
    "when.paths": ("paths", several),
    "when.file": ("files", several),
    "when.adds": ("adds", several),
    "when.removes": ("removes", several),
    "when.lacks": ("lacks", several),
    "when.new": ("new", None),
    "when.by_hand": ("by_hand", None),
    "when.at": ("at", several),
    "when.input": ("input", None),
    "when.risk": ("risks", several),
    "when.exit": ("exits", several),
    "when.if": ("when_if", None),
    "when.fallback": ("fallback", None),
    **{f"do.{key}": (key, _text) for key in ("directive", "because", "instead", "run")},
    "do.if": ("do_if", None),
    "do.guard": ("guard", Guard),
    "do.policy": ("policy", None),
    "status": ("status", None),
    "supersedes": ("supersedes", several),
    "tags": ("tags", several),
}
_UNDER_WHEN, _UNDER_DO = (
    {key.removeprefix(part): KEYS[key] for key in KEYS if key.startswith(part)} for part in ("when.", "do.")
)
_AT_THE_TOP = {key: KEYS[key] for key in KEYS if "." not in key} | {"policy": KEYS["do.policy"]}


def _fields(written: Document, keys: _Keys) -> Document:
    fields = {}
    for key, value in written.items():
        if key in keys:
            name, read = keys[key]
            fields[name] = read(value) if read else value
    return fields


def name_problem(name: str) -> str | None:
    """What is wrong with a rule's id or a pack's name. It becomes a file name, so the strictest system decides."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", name):
        return "is not a valid name. Use up to 64 letters, digits, `.`, `_` and `-`, starting with a letter or digit."
    if re.fullmatch(_DEVICE, name):
        return "is the name of a device on Windows. Choose another."
    return None


def bare_words(text: str) -> str:
    """The text without case, markup and closing punctuation: equal for two spellings of one instruction."""
    words = (word.strip(".,;:!()\"'_") for word in re.sub(r"[`*]", "", text.casefold()).split())
    return f" {' '.join(filter(None, words))} "
