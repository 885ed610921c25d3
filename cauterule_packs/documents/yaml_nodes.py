"""YAML as a tree that knows where and how each part was written.

It is built from the parser's events. The library's own composer recurses in C, where deep nesting is a crash, and
spends most of its time guessing types that we do not use.
"""

import contextlib
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cauterule_packs.text import one_line

MAX_DEPTH = 32
TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels. Flatten it."


class Node(NamedTuple):
    kind: str  # scalar, sequence or mapping
    value: Any  # text, nodes, or keys and values in turn
    event: Any  # the parser's, with `start_mark` and `end_mark`

    @property
    def line(self) -> int:
        return int(self.event.start_mark.line) + 1

    @property
    def is_plain(self) -> bool:
        """Text with no quotes, block sign or tag."""
        return self.kind == "scalar" and not self.event.style and self.event.tag is None

    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        items = self.value if self.kind == "mapping" else []
        return zip(items[::2], items[1::2], strict=True)


class UnreadableError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def compose(text: str) -> Node | None:
    """None for an empty file."""
    from ruamel.yaml import YAML, error, main

    try:
        if (fast_parser := vars(main).get("CParser")) is not None:
            with contextlib.suppress(error.YAMLError, UnicodeError):  # it refuses some valid flow syntax
                return _tree(iter(fast_parser(text).get_event, None))
        return _tree(YAML(typ="safe", pure=True).parse(text))
    except (error.YAMLError, AssertionError, ValueError) as fault:
        raise _syntax_error(text, fault) from fault


def _syntax_error(text: str, error: Exception) -> UnreadableError:
    if conflict := re.search(r"^<{7} ", text, re.MULTILINE):
        line = text.count("\n", 0, conflict.start()) + 1
        return UnreadableError(line, "a merge left conflict markers here. Resolve the conflict.")
    mark = getattr(error, "problem_mark", None)
    line = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
    cause = one_line(getattr(error, "problem", None) or str(error).partition("\n")[0], 160)
    if "\t" in "".join(text.split("\n")[line - 1 : line]):
        return UnreadableError(line, "not valid YAML: this line has a tab. Indent with spaces.")
    if text.lstrip().startswith("```"):
        return UnreadableError(line, "not valid YAML: this is a Markdown code fence. Remove it.")
    if pasted := re.search(r"(?m)^[ -]*+[\w.-]*+:?\xa0", text):
        line = text.count("\n", 0, pasted.start()) + 1
        return UnreadableError(line, "not valid YAML: this line has a no-break space. Type a plain one.")
    remedy = "Check the indentation, and put quotes around text that holds `: ` or starts with a symbol."
    return UnreadableError(line, f"not valid YAML: {cause}. {remedy}")


def _tree(events: Iterable[Any]) -> Node | None:
    documents: list[Node] = []
    open_lists = [documents]
    anchors: dict[str, Node] = {}
    for event in events:
        name = type(event).__name__
        if name == "ScalarEvent":
            node = Node("scalar", event.value, event)
        elif name in ("MappingStartEvent", "SequenceStartEvent"):
            node = Node("mapping" if name[0] == "M" else "sequence", [], event)
        elif name == "AliasEvent":
            open_lists[-1].append(_aliased(event, anchors))
            continue
        else:
            if name in ("MappingEndEvent", "SequenceEndEvent"):
                open_lists.pop()
            continue
        _check(node, len(open_lists))
        open_lists[-1].append(node)
        if node.kind != "scalar":
            open_lists.append(node.value)
        if event.anchor:
            anchors[event.anchor] = node
    filled = [each for each in documents if each.value != ""]
    if len(filled) > 1:
        line = max(filled[1].line - 1, 1)
        raise UnreadableError(line, "a second document starts here. Give each a file of its own.")
    return filled[0] if filled else None


def _check(node: Node, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise UnreadableError(node.line, TOO_DEEP)
    tag = node.event.tag
    if tag is not None and str(tag).removeprefix("tag:yaml.org,2002:") not in ("str", "seq", "map"):
        raise UnreadableError(node.line, "YAML reads a leading `!` as a tag, and drops it. Put the text in quotes.")


def _aliased(event: Any, anchors: dict[str, Node]) -> Node:
    if event.anchor not in anchors:
        message = "YAML reads a leading `*` as the name of an anchor, and there is none. Put the text in quotes."
        raise UnreadableError(event.start_mark.line + 1, message)
    return anchors[event.anchor]
