"""The rule: this command, with this output, is repaired by that."""

from __future__ import annotations

import re
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.project import PERSONAL_PREFIX
from cauterule_packs.rules.provenance import Provenance

Exit = int | Literal["timeout"] | None  # None if it was not recorded

Conditions = Document | list["Any"] | None  # as written under `if`

FILE_TOOLS = ("edit", "read")
_DEVICE = r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?"


class Guard(StrEnum):
    """What a rule does before the call."""

    NONE = ""
    WARN = "warn"
    ASK = "ask"
    DENY = "deny"
    FIX = "fix"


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


class Scenario(NamedTuple):
    needs: tuple[str, ...]
    setup: str
    command: str
    check: str
    name: str = ""
    expect: Expect = Expect.FIX
    fix: str = ""  # what someone who follows the directive would run here


class Unless(NamedTuple):
    commands: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


class Rule(NamedTuple):
    id: str  # `pack/name` for a rule in a pack, and `user:` in front of a personal one
    trigger: str
    commands: tuple[str, ...]
    outputs: tuple[str, ...]
    tool: str
    paths: tuple[str, ...]
    directive: str
    because: str
    instead: str
    run: str
    guard: Guard  # as far as the config permits
    policy: bool
    status: str
    supersedes: tuple[str, ...]
    tags: tuple[str, ...]
    document: Document  # as in its file, with the project's overrides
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

    @classmethod
    def from_document(cls, document: Document, pack: str = "", path: Path | None = None) -> Rule:
        """From a document that fits the schema."""
        when, do = document["when"], document["do"]
        tool, commands, files = when.get("tool", "shell"), several(when.get("command")), several(when.get("file"))
        unless = Unless(*(several(when.get("unless", {}).get(key)) for key in ("command", "output", "file")))
        if tool.lower() in FILE_TOOLS and not files:  # format 1 has only `command` to name a file with
            commands, files = (), commands
        return cls(
            id=f"{pack}/{document['id']}" if pack else document["id"],
            trigger=when["trigger"].strip(),
            commands=commands,
            outputs=several(when.get("output")),
            tool=tool,
            paths=several(when.get("paths")),
            directive=do["directive"].strip(),
            because=(do.get("because") or "").strip(),
            instead=do.get("instead", "").strip(),
            run=do.get("run", "").strip(),
            guard=Guard(do.get("guard", "")),
            policy=do.get("policy", document.get("policy", False)),
            status=document.get("status", "active"),
            supersedes=several(document.get("supersedes")),
            tags=several(document.get("tags")),
            document=document,
            files=files,
            risks=several(when.get("risk")),
            exits=several(when.get("exit")),
            unless=unless,
            when_if=when.get("if"),
            do_if=do.get("if"),
            fallback=when.get("fallback", False),
            pack=pack,
            path=path,
        )

    @property
    def name(self) -> str:
        """The id without its pack."""
        return self.id.removeprefix(PERSONAL_PREFIX).rpartition("/")[2]

    @property
    def is_personal(self) -> bool:
        return self.id.startswith(PERSONAL_PREFIX)

    @property
    def fix(self) -> str:
        return self.instead or self.run

    @property
    def is_text_only(self) -> bool:
        return not (self.commands or self.outputs or self.files or self.risks or self.exits)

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
            )
            for fields in several(self.document.get("scenario"))
        ]

    @property
    def scenario(self) -> Scenario | None:
        return next(iter(self.scenarios), None)

    def examples(self, kind: str) -> list[Example]:
        """The `fires` or the `silent` examples. With no `exit`, the step failed."""
        return [
            Example(
                row.get("command", ""),
                row.get("output", ""),
                None if row.get("exit") == "unknown" else row.get("exit", 1),
                row.get("tool", ""),
                row.get("given"),
            )
            for row in self.document.get("examples", {}).get(kind, ())
        ]

    @property
    def provenance(self) -> Provenance:
        from cauterule_packs.rules.provenance import Provenance  # the agent hook has no use for it

        return Provenance.read(self.document.get("provenance"))

    def with_provenance(self, **changes: Any) -> Rule:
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
        return *words, *patterns, repr((self.when_if, self.do_if)), self.fallback, self.instead, self.run, self.guard


def several(value: Any) -> tuple[Any, ...]:
    """A field that holds one value or a list."""
    return () if value is None else tuple(value) if isinstance(value, list | tuple) else (value,)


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
