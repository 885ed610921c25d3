"""Our YAML files: read within limits, checked against a schema, with a line for every problem."""

import functools
import io
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.documents.problems import ERROR, Document, Field
from cauterule_packs.documents.schema import misfits as misfits
from cauterule_packs.documents.yaml_nodes import MAX_DEPTH, TOO_DEEP, Node, UnreadableError, compose
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.files import decoded, read_bytes
from cauterule_packs.text import one_line

FORMAT = 3
MAX_FILE_BYTES = 256 * 1024
MAX_VALUES = 20_000  # counted with aliases expanded
SUFFIXES = (".yaml", ".yml")

_CONSTANTS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}


class Problem(NamedTuple):
    path: str
    line: int
    message: str
    severity: str = ERROR
    code: str = "invalid"

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


class InvalidDocumentError(FindingError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class Source(NamedTuple):
    """A file's text, and the name to call it by in messages."""

    name: str
    text: str
    offset: int = 0  # the lines before it, where it is a part of a file

    @classmethod
    def read(cls, path: Path, limit: int = MAX_FILE_BYTES) -> "Source":
        try:
            return cls.decode(str(path), read_bytes(path, limit), limit)
        except InvalidDocumentError:
            raise
        except CauterError as error:
            raise _invalid(str(path), 1, str(error).removeprefix(f"{path}: ")) from error

    @classmethod
    def decode(cls, name: str, data: bytes, limit: int = MAX_FILE_BYTES) -> "Source":
        if len(data) > limit:
            raise _invalid(name, 1, f"larger than the limit of {limit // 1024} KiB. Shorten it.")
        try:
            return cls(name, decoded(data, "strict"))
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise _invalid(name, line, "this is not UTF-8 or UTF-16 text. Save the file as UTF-8.") from error

    def line_of(self, field: Field) -> int:
        """The line of a field, or of the nearest one around it that exists."""
        node, line = _compose(self), 1
        for key in field:
            if node and (pair := next((each for each in node.pairs() if each[0].value == key), None)):
                line, node = pair[0].line, pair[1]
            elif node and node.kind == "sequence" and isinstance(key, int) and key < len(node.value):
                node = node.value[key]
                line = node.line if node else line
            else:
                break
        return self.offset + line

    def node_at(self, field: Field) -> Node | None:
        """The field as it was written."""
        node = _compose(self)
        for key in field:
            node = node and next((value for name, value in node.pairs() if name.value == key), None)
        return node

    def problem(self, field: Field, message: str, severity: str = ERROR, code: str = "invalid") -> Problem:
        return Problem(self.name, self.line_of(field), message, severity, code)


def load(source: Source, schema: str) -> Document:
    document = parse(source)
    check(source, document, schema)
    return document


def parse(source: Source) -> Document:
    """Plain values only. Dates and decimals such as `1.10` keep their spelling, as text."""
    try:
        node = _compose(source)
        document = {} if node is None else _Builder(source.name).build(node, 0)
    except InvalidDocumentError as error:
        raise _invalid(source.name, source.offset + error.problems[0].line, error.problems[0].message) from error
    if not isinstance(document, dict):
        message = "expected `key: value` lines at the top of the file. Check that it is one of ours."
        raise _invalid(source.name, source.offset + 1, message)
    return document


def check(source: Source, document: Document, schema: str) -> None:
    """Raise for all that does not fit `schemas/<schema>.schema.json`."""
    version = document.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        message = f"this file has format {version}, and this release reads up to {FORMAT}: upgrade cauter."
        raise InvalidDocumentError([source.problem(("format",), message, code="newer-format")])
    problems = [source.problem(field, message) for field, message in misfits(document, schema)]
    if problems:
        raise InvalidDocumentError(sorted(set(problems)))


def dump(document: Document) -> str:
    from ruamel.yaml import YAML, scalarstring

    yaml = YAML()
    yaml.width = sys.maxsize  # folding a line loses a double space
    yaml.indent(mapping=2, sequence=4, offset=2)
    stream = io.StringIO()
    yaml.dump(_with_blocks(document, scalarstring), stream)
    return stream.getvalue()


def _with_blocks(value: Any, styles: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_blocks(each, styles) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_blocks(each, styles) for each in value]
    if isinstance(value, str) and not value.isprintable():
        fits_block = "\n" in value and value.replace("\n", "").isprintable() and not value[0].isspace()
        return styles.LiteralScalarString(value) if fits_block else styles.DoubleQuotedScalarString(value)
    return str(value) if isinstance(value, StrEnum) else value


def _invalid(name: str, line: int, message: str) -> InvalidDocumentError:
    return InvalidDocumentError([Problem(name, line, message)])


@functools.lru_cache(maxsize=8)
def _compose(source: Source) -> Node | None:
    try:
        return compose(source.text)
    except UnreadableError as error:
        raise _invalid(source.name, error.line, str(error)) from error


class _Builder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.values = 0

    def build(self, node: Node, depth: int) -> Any:
        self.values += 1
        if depth > MAX_DEPTH:
            raise self.invalid(node, TOO_DEEP)
        if self.values > MAX_VALUES:
            raise self.invalid(node, f"more than {MAX_VALUES:,} values once aliases are expanded. Use fewer aliases.")
        if node.kind == "scalar":
            return _plain_value(node.value) if len(node.value) < 20 and node.is_plain else node.value
        if node.kind == "sequence":
            return [self.build(each, depth + 1) for each in node.value]
        return self.mapping(node, depth)

    def mapping(self, node: Node, depth: int) -> Document:
        own: Document = {}
        merged: Document = {}
        for key, value in node.pairs():
            if key.kind != "scalar":
                raise self.invalid(key, "YAML read this text as a mapping, as it starts with `{`. Put it in quotes.")
            if key.value in own:
                raise self.invalid(key, f"the key `{one_line(key.value)}` appears twice. Remove one.")
            if key.value.startswith("\xa0"):
                raise self.invalid(key, "this line is indented with no-break spaces. Type plain spaces.")
            built = self.build(value, depth + 1)
            parts = built if isinstance(built, list) else [built]
            if key.value == "<<" and all(isinstance(part, dict) for part in parts):
                for part in reversed(parts):
                    merged.update(part)
            else:
                own[key.value] = built
        return {**merged, **own}

    def invalid(self, node: Node, message: str) -> InvalidDocumentError:
        return _invalid(self.name, node.line, message)


def _plain_value(text: str) -> Any:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if not text[-1].isdigit():
        return text
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", text) and repr(float(text)) == text:
        return float(text)
    return text
