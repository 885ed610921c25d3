"""Where YAML drops part of what the author wrote, and says nothing."""

import re
from collections.abc import Iterator

from cauterule_packs.documents.load import Source
from cauterule_packs.documents.problems import ERROR, WARNING, Field, Finding
from cauterule_packs.documents.yaml_nodes import Node
from cauterule_packs.text import one_line

_FIELDS = (
    *(("when", key) for key in ("output", "command", "adds", "removes", "lacks", "file")),
    ("do", "instead"),
    ("do", "run"),
    ("do", "directive"),
)


def yaml_findings(source: Source) -> Iterator[Finding]:
    if not re.search(r"[:-]\s+[\[&]|\S +#", source.text):
        return
    lines = source.text.split("\n")
    for field in _FIELDS:
        node = source.node_at(field)
        if node is None or node.kind == "mapping":
            continue
        items = node.value if node.kind == "sequence" else [node]
        if (
            field == _FIELDS[0]
            and node.kind == "sequence"
            and node.event.flow_style
            and len(items) == 1
            and items[0].is_plain
        ):
            yield _finding(field, "a list, and drops the brackets", f"[{items[0].value}]")
        for number, item in enumerate(items):
            if item.is_plain and item.event.end_mark.line < len(lines):
                yield from _plain_text_findings(item, lines, (*field, number))


def _plain_text_findings(node: Node, lines: list[str], field: Field) -> Iterator[Finding]:
    after = lines[node.event.end_mark.line][node.event.end_mark.column :]
    # A remark has a space after its `#`. `error #12` has none.
    if re.match(r" +#[^\s#]| # \d", after):
        yield _finding(field, "text and a comment, and drops all from the `#` on", node.value + after)
    written = lines[node.event.start_mark.line][node.event.start_mark.column :]
    if (anchor := re.match(r"&(\S+)", written)) and not any(f"*{anchor[1]}" in line for line in lines):
        yield _finding(field, "an anchor and text, and drops the first word", written)


def _finding(field: Field, reading: str, written: str) -> Finding:
    message = f"YAML reads `{one_line(written, 60)}` as {reading}. If you meant it all as text, put it in quotes."
    return Finding("yaml-widens", ERROR if field[0] == "when" else WARNING, message, field)
