"""`{name}` in a pattern, a fix or a directive."""

import re
from collections.abc import Iterable, Mapping

# `${X}`, `@{u}` and `^{tree}` mean something to the shell and to git.
_TOKEN = re.compile(r"\{\{|\}\}|\{(?<![$@^]\{)([A-Za-z_]\w*)\}")


def split(template: str) -> tuple[list[str], list[str]]:
    """The literal pieces, and the names that stand between them. `}}` is one brace only where it closes a `{{`."""
    if "{" not in template:
        return [template], []
    literals, names = [""], []
    position = unclosed = 0
    for token in _TOKEN.finditer(template):
        literals[-1] += template[position : token.start()]
        position = token.end()
        if token[1]:
            names.append(token[1])
            literals.append("")
        elif token[0] == "{{":
            unclosed += 1
            literals[-1] += "{"
        else:
            literals[-1] += "}" if unclosed else "}}"
            unclosed = max(unclosed - 1, 0)
    literals[-1] += template[position:]
    return literals, names


def names(template: str) -> list[str]:
    return split(template)[1]


def fill(template: str, values: Mapping[str, str]) -> str:
    """A name that has no value stays as written."""
    if "{" not in template:
        return template
    literals, found = split(template)
    return literals[0] + "".join(
        values.get(name, f"{{{name}}}") + literal for name, literal in zip(found, literals[1:], strict=True)
    )


def in_prose(template: str, values: Mapping[str, str], patterns: Iterable[str]) -> str:
    """Filled in for a reader, who is pointed to the error for what the output patterns capture and `values` lacks."""
    if "{" not in template:
        return template
    captured = [name for pattern in patterns for name in names(pattern)]
    words, code = {name: f"the {name} in the error" for name in captured}, {name: name.upper() for name in captured}
    pieces = enumerate(template.split("`"))
    return "`".join(fill(piece, {**(code if number % 2 else words), **values}) for number, piece in pieces)


def escape(text: str) -> str:
    """The template that stands for exactly this text."""
    if split(text) == ([text], []):
        return text
    pieces, unclosed = [], 0
    for char in text:
        doubled = char == "{" or (char == "}" and unclosed > 0)
        if doubled:
            unclosed += 1 if char == "{" else -1
        pieces.append(char * 2 if doubled else char)
    return "".join(pieces)


def is_safe_word(text: str) -> bool:
    """Whether captured text may be repeated: no shell reads it as syntax, and no program as an option."""
    return re.fullmatch(r"(?:[\w./]|@[\w.-]+/)[\w./@=+-]*", text) is not None
