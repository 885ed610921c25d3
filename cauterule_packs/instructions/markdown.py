"""A hand-written file as passages, each with the headings and lead-ins above it. Only its layout is read."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cauterule_packs.instructions.front_matter import FRONT_MATTER

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_NOT_PROSE = re.compile(r"(?ms)^ {0,3}<!--.*?(?:-->|\Z)|^[ \t]*</?[\w-]+(?: [^>\n]*)?>[ \t]*$|^@\S+[ \t]*$")
_CODE_BLOCKS = ("fence", "code_block")
_LEADS_IN = r".*(?::|\uff1a)[*_]*|\*\*[^*.!]+\*\*"  # it ends in a colon, or is a label in bold


class Passage(NamedTuple):
    """A paragraph, an item of a list or a row of a table, with the code block that it leads into."""

    line: int
    words: str
    code: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()  # the outermost first
    leads: tuple[str, ...] = ()  # the lead-in of its list, and the items above it
    is_item: bool = False
    is_first: bool = False  # it lies in its section's first list or code block, or before that
    step: int = 0  # its number in a numbered list

    @property
    def text(self) -> str:
        commands = ", ".join(f"`{line}`" for line in self.code if not line.startswith("#"))
        return f"{self.words} {commands}".strip()

    @property
    def in_context(self) -> str:
        return " ".join([*self.headings[-1:], *self.leads, self.words])

    def narrows(self, glob: str) -> bool:
        """Beside a folder, "`.md` files" may be only those in it."""
        return bool(
            re.fullmatch(r"\*\.\w+", glob) and f"`{glob[1:]}`" in self.words and re.search(r"`\S+/", self.words)
        )


def passages_in(text: str) -> list[Passage]:
    from markdown_it import MarkdownIt, tree  # slow to import, and `validate` seldom reads a passage

    text = re.sub("[\xa0\u2007\u202f]", " ", text)  # Markdown sees no list where a no-break space follows the bullet
    front = FRONT_MATTER.match(text)
    body = _blank(front[0]) + text[front.end() :] if front else text
    body = _NOT_PROSE.sub(lambda found: _blank(found[0]), body)
    body = re.sub(r"(?m)^([ \t]*)[\u2022\u25e6\u25aa\u2013\u2014][ \t]+", r"\1- ", textwrap.dedent(body))
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
    found: list[Passage] = []
    headings: list[SyntaxTreeNode] = []
    for heading, nodes in _sections(tree.SyntaxTreeNode(parser.parse(body)).children):
        headings = [*(each for each in headings if each.tag < heading.tag), heading] if heading else []
        found += _blocks(nodes, Passage(0, "", headings=tuple(map(_text, headings)), is_first=True))
    return [each for each in found if re.search(r"\w", each.text)]


def _blank(text: str) -> str:
    return "\n" * text.count("\n")


def _sections(nodes: Sequence[SyntaxTreeNode]) -> list[tuple[SyntaxTreeNode | None, list[SyntaxTreeNode]]]:
    sections: list[tuple[SyntaxTreeNode | None, list[SyntaxTreeNode]]] = [(None, [])]
    for node in nodes:
        if node.type == "heading":
            sections.append((node, []))
        else:
            sections[-1][1].append(node)
    return sections


def _blocks(nodes: Sequence[SyntaxTreeNode], place: Passage) -> list[Passage]:
    """`place` has what all of them stand under."""
    found: list[Passage] = []
    for node in nodes:
        may_be_led = found and (node.type in _CODE_BLOCKS or node.type.endswith("_list"))
        previous = may_be_led and node.previous_sibling  # which searches all the siblings
        before = found[-1] if previous and previous.type == "paragraph" else None
        lead = before if before and re.fullmatch(_LEADS_IN, before.words) else None
        if node.type == "paragraph":
            found += (place._replace(line=line, words=words) for line, words in _unwrapped(node))
        elif node.type == "blockquote":
            found += _blocks(node.children, place)
        elif node.type == "table":
            found += _rows(node, place)
        elif node.type in _CODE_BLOCKS:
            code = tuple(filter(None, map(str.strip, node.content.replace("\\\n", " ").splitlines())))
            found.append((found.pop() if lead else place._replace(line=_line(node)))._replace(code=code))
            place = place._replace(is_first=False)
        elif node.type.endswith("_list"):
            found += _items(node, place._replace(leads=(*place.leads, found.pop().words)) if lead else place)
            place = place._replace(is_first=False)
    return found


def _items(node: SyntaxTreeNode, place: Passage) -> Iterator[Passage]:
    for item in node.children:
        inner = place._replace(is_item=True, step=int(item.info or 0))
        lists = [child for child in item.children if child.type.endswith("_list")]
        own = _blocks([child for child in item.children if child not in lists], inner)
        words = re.sub(r"^\[[ xX]\] ", "", " ".join(each.words for each in own).strip())
        code = tuple(line for each in own for line in each.code)
        if code or not (lists and re.fullmatch(_LEADS_IN, words)):
            yield inner._replace(line=_line(item), words=words, code=code)
        for child in lists:
            yield from _items(child, place._replace(leads=(*place.leads, words)))


def _rows(node: SyntaxTreeNode, place: Passage) -> Iterator[Passage]:
    header, *rows = (row for part in node.children for row in part.children)
    for row in rows:
        cells = zip(map(_text, header.children), map(_text, row.children), strict=False)
        yield place._replace(line=_line(row), words="; ".join(f"{name}: {cell}" for name, cell in cells if cell))


def _unwrapped(node: SyntaxTreeNode) -> list[tuple[int, str]]:
    """A paragraph may be wrapped prose, or one instruction a line with no bullets."""
    written = [" ".join(line.split()) for line in node.children[0].content.split("\n")]
    is_wrapped = any(line[:1].islower() or line[:1] in "`(" for line in written[1:])
    return [(_line(node), " ".join(written))] if is_wrapped else list(enumerate(written, _line(node)))


def _text(node: SyntaxTreeNode) -> str:
    return " ".join(node.children[0].content.split()) if node.children else ""


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 1
