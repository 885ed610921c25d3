"""Edits to a YAML file that a person keeps. Only the edited value's characters change."""

import contextlib
import copy
import functools
import json
import re
from collections.abc import Sequence
from typing import Any

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.load import Source
from cauterule_packs.errors import CauterError
from cauterule_packs.files import encoding_of

Keys = Sequence[str]

_MOST_SLOW_ITEMS = 2_000  # counted by the signs that may start one


class Editor:
    """Each edit is read back, and one that means anything else than was asked for is refused."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.document = documents.parse(Source.decode(name, data))
        self._encoding = encoding_of(data)
        text = data.decode(self._encoding)
        self._only_cr = "\r" in text and "\n" not in text  # such a file is edited with LF, and saved as it was
        self._text = text.replace("\r", "\n") if self._only_cr else text
        self._newline = "\r\n" if "\r\n" in text else "\n"

    @property
    def data(self) -> bytes:
        text = self._text.replace("\n", "\r") if self._only_cr else self._text
        return text.encode(self._encoding)

    def get(self, keys: Keys) -> Any:
        value: Any = self.document
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def put(self, keys: Keys, value: Any) -> None:
        expected = self._with(keys, value)
        if expected == self.document:
            return
        pairs = self._pairs(keys)
        for key in reversed(keys[len(pairs) :]):
            value = {key: value}
        node = pairs[-1][1] if pairs else _root(self.name, self._text)
        if len(pairs) < len(keys) and node is not None and node.id == "mapping":
            self._add_to(node, value)
        elif pairs:
            self._overwrite(pairs[-1][0], node, value)
        else:
            self._insert_lines(len(self._text), 0, value)
        self._confirm(keys, expected)

    def remove(self, keys: Keys) -> None:
        """Remove the key, and with it each mapping that held nothing else."""
        while len(keys) > 1 and list(self.get(keys[:-1]) or ()) == [keys[-1]]:
            keys = keys[:-1]
        if isinstance(parent := self.get(keys[:-1]), dict) and keys[-1] not in parent:
            return
        pairs = self._pairs(keys)
        if len(pairs) == len(keys):
            expected = self._with(keys, None)
            _parent(expected, keys).pop(keys[-1])
            self._cut(pairs[-2][1] if len(pairs) > 1 else _root(self.name, self._text), *pairs[-1])
            self._confirm(keys, expected)
        elif isinstance(parent, dict):  # it is there, and we cannot tell where
            raise self._refusal(keys)

    def add_item(self, keys: Keys, item: Any) -> None:
        items = self.get(keys)
        if not isinstance(items, list):
            self.put(keys, [item])
        elif item not in items:
            self._add_to(self._sequence(keys), [item])
            self._confirm(keys, self._with(keys, [*items, item]))

    def remove_item(self, keys: Keys, item: Any) -> None:
        while item in (items := list(self.get(keys) or ())):
            sequence = self._sequence(keys)
            node = sequence.value[items.index(item)]
            items.remove(item)
            self._cut(sequence, node, node)
            self._confirm(keys, self._with(keys, items if items or sequence.flow_style else None))

    def _with(self, keys: Keys, value: Any) -> Any:
        document = copy.deepcopy(self.document)
        _parent(document, keys)[keys[-1]] = value
        return document

    def _pairs(self, keys: Keys) -> list[Any]:
        """The nodes of each key and its value, as far as the file has them."""
        pairs, node = [], _root(self.name, self._text)
        for key in keys:
            found = [pair for pair in node.value if pair[0].value == key] if node and node.id == "mapping" else []
            if not found:
                break
            pairs.append(found[0])
            node = found[0][1]
        return pairs

    def _sequence(self, keys: Keys) -> Any:
        if len(pairs := self._pairs(keys)) < len(keys) or pairs[-1][1].id != "sequence":  # it comes from a `<<`
            raise self._refusal(keys)
        return pairs[-1][1]

    def _add_to(self, node: Any, addition: Any) -> None:
        if not node.flow_style:
            start = node.value[0][0].start_mark.column if node.id == "mapping" else self._dash_column(node)
            self._insert_lines(self._line_end(self._end(node)), start, addition)
            return
        at = self._end(_last(node)) if node.value else node.end_mark.index - 1
        self._splice(at, at, (", " if node.value else "") + _inline(addition)[1:-1])

    def _overwrite(self, key: Any, node: Any, value: Any) -> None:
        colon, end = self._text.find(":", key.end_mark.index) + 1, self._end_of_pair(key, node)
        if isinstance(value, dict | list) and value and self._starts_line(key):
            self._splice(colon, end, "")
            self._insert_lines(self._line_end(colon), key.start_mark.column + 2, value)
        elif node.id == "scalar" and not _is_blank(node) and node.style not in ("|", ">"):
            self._splice(node.start_mark.index, end, _inline(value, node.style, in_flow=not self._starts_line(key)))
        else:
            self._splice(colon, end, " " + _inline(value, in_flow=not self._starts_line(key)))

    def _cut(self, parent: Any, first: Any, last: Any) -> None:
        start, end = first.start_mark.index, self._end_of_pair(first, last)
        if not parent.flow_style:
            self._splice(self._text.rfind("\n", 0, start) + 1, self._line_end(end), "")
        elif after := re.compile(r"\s*, *").match(self._text, end):
            self._splice(start, after.end(), "")
        else:
            self._splice(len(re.sub(r", *\Z", "", self._text[:start])), end, "")

    def _insert_lines(self, at: int, indent: int, value: Any) -> None:
        lines = documents.dump(value).removesuffix("\n").split("\n")
        margin = len(lines[0]) - len(lines[0].lstrip())
        text = "".join((line and " " * indent + line[margin:]) + self._newline for line in lines)
        self._splice(at, at, text if at == 0 or self._text[at - 1] == "\n" else self._newline + text)

    def _end(self, node: Any) -> int:
        """Where the node's own text ends. The parser's mark lies after any comments and empty lines that follow."""
        if node.id != "scalar" and not node.flow_style:
            *key, last = node.value[-1] if node.id == "mapping" else node.value[-1:]
            if last.start_mark.index > node.start_mark.index:  # or it is an alias, perhaps of this very node
                return self._end_of_pair(key[0], last) if key else self._end(last)
        return len(self._text[: node.end_mark.index].rstrip())

    def _end_of_pair(self, key: Any, value: Any) -> int:
        return self._text.find(":", key.end_mark.index) + 1 if _is_blank(value) else self._end(value)

    def _line_end(self, position: int) -> int:
        return self._text.find("\n", position) + 1 or len(self._text)

    def _starts_line(self, node: Any) -> bool:
        mark = node.start_mark
        return not self._text[mark.index - mark.column : mark.index].strip()

    def _dash_column(self, sequence: Any) -> int:
        dash = self._text.rindex("-", 0, sequence.value[0].start_mark.index)
        return dash - self._text.rfind("\n", 0, dash) - 1

    def _splice(self, start: int, end: int, text: str) -> None:
        self._text = self._text[:start] + text + self._text[end:]

    def _refusal(self, keys: Keys) -> CauterError:
        how = "with line ends of several kinds" if re.search("\r(?!\n)", self._text) else "through an alias"
        return CauterError(
            f"{self.name}: `{'.'.join(keys)}` is written in a way that cannot be edited safely, such as {how}. "
            "Nothing was changed: edit it by hand."
        )

    def _confirm(self, keys: Keys, expected: Any) -> None:
        try:
            self.document = documents.parse(Source.decode(self.name, self.data))
        except CauterError as error:
            raise self._refusal(keys) from error
        if self.document != expected:
            raise self._refusal(keys)


@functools.lru_cache(maxsize=1)  # one edit looks several times
def _root(name: str, text: str) -> Any:
    """The C parser refuses some flow syntax. The other is too slow for a long file, and takes no tab for a space."""
    from ruamel import yaml

    for pure in (False, True) if sum(map(text.count, "\n\r,:-")) <= _MOST_SLOW_ITEMS else (False,):
        with contextlib.suppress(yaml.error.YAMLError):
            return yaml.YAML(typ="safe", pure=pure).compose(text.replace("\t", " "))
    raise CauterError(f"{name}: cannot be edited safely. Nothing was changed: edit it by hand.")


def _parent(document: Any, keys: Keys) -> Any:
    for key in keys[:-1]:
        if not isinstance(document.get(key), dict):
            document[key] = {}
        document = document[key]
    return document


def _last(node: Any) -> Any:
    return node.value[-1][1] if node.id == "mapping" else node.value[-1]


def _is_blank(node: Any) -> bool:
    return bool(node.id == "scalar" and not node.value and not node.style)


def _inline(value: Any, quote: str | None = None, in_flow: bool = True) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(key)}: {_inline(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if quote == "'" and value.isprintable():
        return "'" + value.replace("'", "''") + "'"
    if quote or not value.isprintable() or (in_flow and re.search(r"[\[\]{},:?]", value)):
        return '"' + "".join('\\"' if each == '"' else repr(each)[1:-1] for each in value) + '"'
    return documents.dump({"key": value}).removeprefix("key: ").removesuffix("\n")
