"""Which format a file is written in: the oldest that can say what it says, so that older releases still read it."""

from collections.abc import Iterator
from typing import Any

from cauterule_packs.documents.problems import ERROR, Document, Field, Finding

LATEST = 3

_NEW_IN_WHEN = ("file", "risk", "exit", "unless", "if", "fallback")
_NEW_IN_CONFIG = ("rewrite", "exceptions", "brief", "history", "sync")


def format_of(document: Document, schema: str) -> int:
    return 2 if any(_new_fields(document, schema)) else 1


def with_format(document: Document, schema: str) -> Document:
    """The document, saying the format that it needs. A file that names none is of format 1."""
    needed = format_of(document, schema)
    if document.get("format", 1) in (needed, LATEST):
        return document
    return {"format": needed, **{key: value for key, value in document.items() if key != "format"}}


def format_findings(document: Document, schema: str) -> list[Finding]:
    """We read such a file all the same: a missing line must not switch a guard off."""
    field = next(_new_fields(document, schema), None)
    if field is None or document.get("format", 1) >= 2:
        return []
    name = ".".join(key for key in field if isinstance(key, str))
    message = f"`{name}`, as written here, needs `format: 2`. Add it, so that an older cauter asks for an upgrade."
    return [Finding("needs-format-2", ERROR, message, field)]


def _new_fields(document: Document, schema: str) -> Iterator[Field]:
    if schema == "rule":
        yield from _new_in_rule(document)
    elif schema == "config":
        yield from ((key,) for key in _NEW_IN_CONFIG if key in document)
        if "max_reply_tokens" in _mapping(document.get("model")):
            yield "model", "max_reply_tokens"
        for rule_id, override in _mapping(document.get("overrides")).items():
            yield from (("overrides", rule_id, *field) for field in _new_in_rule(_mapping(override)))


def _new_in_rule(document: Document) -> Iterator[Field]:
    when, do, scenario = _mapping(document.get("when")), _mapping(document.get("do")), document.get("scenario")
    yield from (("when", key) for key in _NEW_IN_WHEN if key in when)
    if "if" in do:
        yield "do", "if"
    if do.get("guard") in ("ask", "fix"):
        yield "do", "guard"
    if "{command}" not in str(when.get("output")):  # where it is a capture, as it always could be
        yield from (("do", key) for key in ("instead", "run") if _names_the_command(str(do.get(key))))
    if isinstance(scenario, list):
        yield ("scenario",)
    yield from (("scenario", key) for key in ("name", "expect", "fix") if key in _mapping(scenario))
    for kind, rows in _mapping(document.get("examples")).items():
        for number, row in enumerate(map(_mapping, rows if isinstance(rows, list) else ())):
            yield from (("examples", kind, number, key) for key in ("tool", "given") if key in row)
            if row.get("exit") == "timeout":
                yield "examples", kind, number, "exit"


def _names_the_command(fix: str) -> bool:
    return "{command}" in fix.replace("${command}", "").replace("{{command}}", "")


def _mapping(value: Any) -> Document:
    return value if isinstance(value, dict) else {}
