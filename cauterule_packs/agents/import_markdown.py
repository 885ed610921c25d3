"""The instructions in a hand-written file, one by one."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from cauterule_packs.agents import import_wording as wording

_FRONT_MATTER = re.compile(r"(?s)---[ \t]*\n(?=[\w-]+:)(.*?)\n---[ \t]*(?:\n|\Z)")
_SCOPE = re.compile(r"(?m)^(?:globs|paths|applyTo):(.*(?:\n[ \t]*- .*)*)")
_NOT_PROSE = re.compile(r"(?ms)^ {0,3}<!--.*?(?:-->|\Z)|^[ \t]*</?[\w-]+(?: [^>\n]*)?>[ \t]*$|^@\S+[ \t]*$")
_FIELD = re.compile(r"(?i)\W*(when|do|because|why|rationale|tags|categories|confidence|taxonomy)\**:\** *(.+)")
# Two more ways in which CauterRule's exports put a rule.
_WHEN_DO = re.compile(r"\*\*When\*\* (.+) \u2192 \*\*Do\*\* (.+)|When `(.+)` then \*\*(.+)\*\*")
_FORBIDDING = re.compile(
    r"(?i)\W*((what|things) (not to do|to avoid)|never|don['\u2019]?ts?|do not|avoid|forbidden|anti-?patterns)"
    r"( do)?( (any of )?(this|these|the following))?\W*"
)
_PRESCRIBING = re.compile(r"(?i)rule|convention|style|guideline|standard|instruction|practice|requirement|polic")
_DESCRIBING = re.compile(r"(?i)stack|structure|layout|overview|architecture|contents|about|features|links|resources")
_INTRODUCING = re.compile(r"(?i)\b(following|these|below|this (file|document))\b")
_THEN_DESCRIBED = r"\**\s*($|[-:#\u2013\u2014\u2192]\s)"
_REFERENCE = re.compile(r"\**(`[^`]+`|\[[^\]]+\]\([^)]+\))" + _THEN_DESCRIBED)
_PATH = re.compile(r"\**`?@?[\w-]*[./][\w./-]*`?" + _THEN_DESCRIBED)


class Instruction(NamedTuple):
    line: int
    directive: str
    trigger: str = ""
    because: str = ""
    section: str = ""
    tags: tuple[str, ...] = ()


class Instructions(NamedTuple):
    found: list[Instruction]
    paths: list[str]  # the globs that the file's front matter limits it to
    passed_over: list[int]  # the lines of text that describes, and orders nothing


class _Context(NamedTuple):
    """What a heading or a lead-in adds to the items under it."""

    trigger: str = ""
    prefix: str = ""
    forbidding: str = ""  # without it, the items under "Don't" would say the opposite

    def under(self, lead: str, is_parent: bool = False) -> "_Context":
        lead = re.sub(r"^\W*?(?=[\w`])|\*+|[\s:*]+$", "", lead)
        if _FORBIDDING.fullmatch(lead):
            return self._replace(forbidding="Never: " if "never" in lead.lower() else "Avoid: ")
        if wording.is_condition(lead):
            return self._replace(trigger=f"{self.trigger}, {lead}" if self.trigger else lead)
        return self._replace(prefix=f"{self.prefix}{lead}: ") if is_parent and lead else self


def read_instructions(text: str) -> Instructions:
    front = _FRONT_MATTER.match(text)
    body = _blank(front[0]) + text[front.end() :] if front else text
    body = _NOT_PROSE.sub(lambda found: _blank(found[0]), body)
    body = re.sub(r"(?m)^([ \t]*)[\u2022\u25e6\u25aa\u2013\u2014][ \t]+", r"\1- ", textwrap.dedent(body))
    reader = _Reader(wording.is_foreign(body))
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
    reader.blocks(SyntaxTreeNode(parser.parse(body)).children, _Context())
    return Instructions(reader.found, _globs(front[1]) if front else [], reader.passed_over)


def _blank(text: str) -> str:
    return "\n" * text.count("\n")


def _globs(front_matter: str) -> list[str]:
    """Line by line: Cursor's front matter is not YAML, and lists, quotes and commas all occur."""
    scope = _SCOPE.search(front_matter)
    if not scope or re.search(r"(?m)^(alwaysApply: *true|trigger: *always_on)", front_matter):
        return []
    listed = re.sub(r"\n[ \t]*- ", ",", scope[1]).strip().removeprefix("[").removesuffix("]")
    globs = [each.strip(" \t\"'") for each in re.findall(r"(?:\{[^{}]*\}|[^,])+", listed)]
    return [] if {"**", "**/*", "*"} & set(globs) else [glob for glob in globs if glob and glob != "null"]


class _Reader:
    def __init__(self, foreign: bool) -> None:
        self.foreign = foreign
        self.found: list[Instruction] = []
        self.passed_over: list[int] = []
        self.headings: list[tuple[str, str]] = []
        self.when = ""  # of a `When:` field that waits for its `Do:`

    @property
    def section(self) -> str:
        return self.headings[-1][1] if self.headings else ""

    def blocks(self, nodes: Sequence[SyntaxTreeNode], outer: _Context) -> None:
        context, lead = outer, ""
        for index, node in enumerate(nodes):
            following = nodes[index + 1] if index + 1 < len(nodes) else None
            here, lead = context.under(lead, is_parent=_is_open_order(lead)), ""
            if node.type == "heading":
                self.headings = [*(each for each in self.headings if each[0] < node.tag), (node.tag, _text(node))]
                context = outer
                for _, heading in self.headings:
                    context = context.under(heading)
            elif node.type == "paragraph":
                lead = self.paragraph(node, following, context._replace(forbidding=""))
            elif node.type.endswith("_list"):
                for item in node.children:
                    self.item(item, here)
            elif node.type == "blockquote":
                self.blocks(node.children, here)
            elif node.type == "table":
                self.table(node, here._replace(forbidding=""))

    def paragraph(self, node: SyntaxTreeNode, following: SyntaxTreeNode | None, context: _Context) -> str:
        """Returns its last sentence, if that leads into a list."""
        pieces = [(line, each) for line, text in _unwrapped(node) for each in wording.sentences(text)]
        if not pieces:
            return ""
        line, last = pieces[-1]
        lead = ""
        if following and following.type.endswith("_list") and not last.rstrip("*").endswith((".", "!")):
            lead = pieces.pop()[1] if last.rstrip("*").endswith((":", "\uff1a")) or not wording.is_order(last) else ""
        elif following and following.type in ("fence", "code_block") and last.rstrip("*").endswith(":"):
            pieces[-1] = (line, f"{last} {_commands(following)}".strip())
        ordered_on = None
        for line, text in pieces:
            if self.field(line, text, context):
                continue
            if (self.foreign or wording.is_order(text)) and not _is_preamble(text):
                self.add(line, text, context)
                ordered_on = line
            elif ordered_on == line:
                self.explain(text)
            else:
                self.passed_over.append(line)
        return lead

    def item(self, node: SyntaxTreeNode, context: _Context) -> None:
        lists = [child for child in node.children if child.type.endswith("_list")]
        own = (_text(child) if child.type == "paragraph" else _commands(child) for child in node.children)
        text = re.sub(r"^\[[ xX]\] ", "", " ".join(filter(None, own)))
        line = _line(node)
        if not self.field(line, text, context):
            text, lead = _own_and_lead(text) if lists else (text, "")
            if self.counts(text, context):
                self.add(line, text, context)
            elif text:
                self.passed_over.append(line)
            context = context.under(lead, is_parent=True)
        for child in lists:
            for item in child.children:
                self.item(item, context)

    def counts(self, text: str, context: _Context) -> bool:
        """An item of a list is an instruction unless it only names something."""
        if not re.search(r"\w", text):
            return False
        if context.trigger or context.forbidding or wording.is_order(context.prefix):
            return True
        if _PATH.match(text):  # "`dist/` - build output" only looks like an order
            return wording.is_obliging(text)
        if wording.is_order(context.prefix + text):
            return True
        if _REFERENCE.match(text) or _DESCRIBING.search(self.section):
            return False
        return self.foreign or len(text.split()) >= 3 or bool(_PRESCRIBING.search(self.section))

    def table(self, node: SyntaxTreeNode, context: _Context) -> None:
        header, *rows = (row for part in node.children for row in part.children)
        for row in rows:
            cells = zip(map(_text, header.children), map(_text, row.children), strict=False)
            text = "; ".join(f"{name}: {cell}" for name, cell in cells if cell)
            if wording.is_order(text) or re.search(r"(?i)(^|; )(use|do|don't|avoid|prefer|instead of): ", text):
                self.add(_line(row), text, context)
            else:
                self.passed_over.append(_line(row))

    def field(self, line: int, text: str, context: _Context) -> bool:
        """Take a part of a rule that is written as `When:`, `Do:` and `Because:` lines."""
        if whole := _WHEN_DO.fullmatch(text):
            trigger, directive = filter(None, whole.groups())
            self.found.append(Instruction(line, directive, trigger, section=self.section))
            return True
        if not (field := _FIELD.fullmatch(text)):
            return False
        name, value = field[1].lower(), field[2]
        if name == "when":
            self.when = value
        elif name == "do" and self.when:
            self.found.append(Instruction(line, value, self.when, section=self.section))
            self.when = ""
        elif name == "do":
            self.add(line, value, context)
        elif name in ("tags", "categories") and self.found:
            self.found[-1] = self.found[-1]._replace(tags=tuple(re.findall(r"[^,\s][^,]*", value)))
        elif name in ("because", "why", "rationale") and self.found:
            self.explain(value)
        return True

    def add(self, line: int, text: str, context: _Context) -> None:
        forbids_itself = re.match(r"(?i)\W*(never|no|don.?t|do not|avoid)\b", text)
        prefix = context.prefix + ("" if forbids_itself else context.forbidding)
        condition, order = ("", text) if context.trigger or prefix else wording.condition_and_order(text)
        order, reason = wording.order_and_reason(order)
        self.found.append(Instruction(line, prefix + order, context.trigger or condition, reason, self.section))

    def explain(self, text: str) -> None:
        self.found[-1] = self.found[-1]._replace(because=f"{self.found[-1].because} {text}".strip())


def _own_and_lead(text: str) -> tuple[str, str]:
    """Of an item with a list under it: what it says itself, and what leads into that list."""
    if text.rstrip("*").endswith(":"):
        *own, lead = wording.sentences(text)
        return " ".join(own), lead
    is_label = not wording.is_order(text) or (len(text.split()) <= 3 and text.istitle())  # "Type Checking"
    return ("", text) if is_label and len(wording.sentences(text)) < 2 else (text, "")


def _is_open_order(lead: str) -> bool:
    """As in "Never edit:", whose items mean nothing, or the opposite, without it."""
    return wording.is_order(lead) and not _is_preamble(lead)


def _is_preamble(text: str) -> bool:
    """As in "Follow these rules when you work here", which is about the other instructions."""
    about_rules = _PRESCRIBING.search(text) or "guidance" in text
    return bool(about_rules and _INTRODUCING.search(text)) and "`" not in text


def _unwrapped(node: SyntaxTreeNode) -> list[tuple[int, str]]:
    """A paragraph may be wrapped prose, or one instruction a line with no bullets."""
    lines: list[tuple[int, str]] = []
    written = node.children[0].content.split("\n")
    one_a_line = not any(raw.lstrip()[:1].islower() or raw.endswith(".") for raw in written)
    for number, raw in enumerate(written, _line(node)):
        text = " ".join(raw.split())
        starts_anew = one_a_line or (not text[:1].islower() and (wording.is_order(text) or _FIELD.match(text)))
        ended = lines and lines[-1][1].endswith((".", "!", "。"))
        open_ended = lines and re.search(
            r"(?i)([,:]|\b(the|a|an|and|or|to|of|in|with|for|run|use))$", lines[-1][1][-9:]
        )
        if not lines or (starts_anew and (ended or not open_ended)):
            lines.append((number, text))
        else:
            lines[-1] = (lines[-1][0], f"{lines[-1][1]} {text}")
    return lines


def _text(node: SyntaxTreeNode) -> str:
    return " ".join(node.children[0].content.split()) if node.children else ""


def _commands(node: SyntaxTreeNode) -> str:
    if node.type not in ("fence", "code_block"):
        return ""
    lines = (line.strip() for line in node.content.replace("\\\n", " ").splitlines())
    return ", ".join(f"`{line}`" for line in lines if line and not line.startswith("#"))


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 1
