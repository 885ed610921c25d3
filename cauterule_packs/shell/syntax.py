"""The syntax tree of a shell line. Every limit on how much of a line is read stands here."""

import re
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

MAX_LINE_LENGTH = 100_000  # not counting the bodies of heredocs
_MAX_LENGTH_WITH_HEREDOCS = 4_000_000
MOST_COMMANDS, MOST_WORDS = 2_000, 10_000  # each wrapper, such as `sudo`, has the words after it once more
_NODES_OF_A_STAGE = 4
_MOST_READS, _BYTES_OF_A_READ = 20_000, 1024
_HEREDOC = r"""(?<!<)<<-?[ \t]*+(['"\\]?)([\w.-]++)['"]?[^\n]{0,1000}+\n"""


class Syntax(NamedTuple):
    root: Node  # its positions count characters. Take their text from `source`
    source: str
    cut: bool  # the line goes on, and was too much to read


def syntax_of(line: str) -> Syntax:
    plain, length = _with_plain_heredocs(line)
    if length > MAX_LINE_LENGTH:
        return syntax_of(line[:MAX_LINE_LENGTH])._replace(cut=True)
    data = re.sub(r"[^\0-\x7f]", ".", plain).encode()  # the parser counts bytes
    if _has_too_many_pipes(data):
        return syntax_of(line[:MOST_COMMANDS])._replace(cut=True)
    root, cut = _parsed(data)
    return Syntax(root, line, cut)


def statements(script: str) -> list[str] | None:
    """The source text of each top-level statement, or None if the script cannot be read."""
    root, _, cut = syntax_of(script)
    if root.has_error or cut:
        return None
    found: list[str] = []
    for node in root.children:
        if node.type == "&":
            found[-1] += " &"
        elif node.is_named and node.type != "comment":
            found.append(script[node.start_byte : node.end_byte])
    return found


def _with_plain_heredocs(text: str) -> tuple[str, int]:
    """A long line with filler for the heredocs that run nothing, and the length of the rest."""
    if not MAX_LINE_LENGTH < len(text) <= _MAX_LENGTH_WITH_HEREDOCS:
        return text, len(text)
    pieces, position, length = [], 0, len(text)
    while opening := re.compile(_HEREDOC).search(text, position):
        closing = re.compile(rf"(?m)^\t*{re.escape(opening[2])}$").search(text, opening.end())
        if closing is None:
            break
        body = text[opening.end() : closing.start()]
        if opening[1] or not re.search(r"\$\(|`", body):
            length -= len(body)
            body = ("." * 79 + "\n") * (len(body) // 80) + "\n" * (len(body) % 80)
        pieces += [text[position : opening.end()], body]
        position = closing.start()
    return "".join([*pieces, text[position:]]), length


def _has_too_many_pipes(data: bytes) -> bool:
    """After an error in a pipeline, the parser's memory grows with the square of the stages.

    So it first reads `&` in their place. Those in a table or a quoted pattern give it no nodes.
    """
    if data.count(b"|") <= MOST_COMMANDS:
        return False
    root, cut = _parsed(data.replace(b"|", b"&"))
    return cut or root.descendant_count > MOST_COMMANDS * _NODES_OF_A_STAGE


def _parsed(data: bytes) -> tuple[Node, bool]:
    """At each error the parser may read all the rest again. Past a limit it is told that the text has ended."""
    reads = 0

    def read(start: int, _: object) -> bytes:
        nonlocal reads
        reads += 1
        return data[start : start + _BYTES_OF_A_READ] if reads <= _MOST_READS else b""

    parser = Parser(Language(tree_sitter_bash.language()))  # a new one each time, since threads cannot share one
    return parser.parse(read).root_node, reads > _MOST_READS
