"""The words of one simple command: their quoting, and which of them are another command."""

from __future__ import annotations

import itertools
import re
from typing import NamedTuple

from cauterule_packs.shell.programs import Program


class Word(NamedTuple):
    value: str  # without its quotes; expansions stay as written
    start: int  # in the command's `source`
    end: int
    literal: bool  # has no expansion


def unquoted(text: str) -> tuple[str, bool]:
    if "'" not in text and '"' not in text and "\\" not in text:
        return text, "$" not in text and "`" not in text
    if text[0] == text[-1] in "'\"" and text.count(text[0]) == 2 and not re.search(r"[\\$`]", text):
        return text[1:-1], True
    pieces, literal = [], True
    for found in re.finditer(
        r"""\$'((?:[^'\\]|\\.)*+)'|'([^']*)'|"((?:[^"\\]|\\.)*+)"|\\(.)|([^'"\\$]+|.)""", text, re.DOTALL
    ):
        coded, single, double, escaped, bare = found.groups()
        if coded is not None:
            pieces.append(re.sub(r"\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|[0-7]{1,3}|.)", _decoded, coded))
        elif double is not None:
            literal &= not re.search(r"[$`]", re.sub(r"\\.", "", double))
            pieces.append(re.sub(r'\\([$`"\\])|\\\n', r"\1", double))
        elif bare is not None:
            literal &= "$" not in bare and "`" not in bare
            pieces.append(bare)
        else:
            pieces.append(single if single is not None else escaped.strip("\n"))
    return "".join(pieces), literal


def _decoded(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if code[1:] else {"n": "\n", "t": "\t"}.get(code, code)


def wrapped(program: Program, words: list[Word]) -> int:
    """Where the wrapped program stands in `words`, or 0."""
    if program.wraps is None:
        return 0
    valued = program.valued_options(())
    index, operands = 1, program.wraps.get("operands", 0)
    while index < len(words):
        value = words[index].value
        if value in program.wraps.get("unless", ()):
            return 0
        if not value.startswith("-") and not re.match(r"\w+=", value):
            if not operands:
                return index
            operands -= 1
        index += 2 if value.startswith("-") and _takes_value(value, valued) else 1
    return 0


def _takes_value(option: str, valued: frozenset[str]) -> bool:
    """`-Eu` does if `-u` does. `-ume` has its value already."""
    if option in valued or not option[1:].isalpha():
        return option in valued
    return f"-{option[-1]}" in valued and not any(f"-{letter}" in valued for letter in option[1:-1])


def script_word(program: Program, words: list[Word]) -> Word | None:
    if program.name == "eval" and len(words) == 2:
        return words[1]
    if not program.is_shell:
        return None
    has_script = False
    for before, word in itertools.pairwise(words):
        if word.value.startswith("-"):
            has_script |= bool(re.fullmatch(r"-[a-z]*c[a-z]*", word.value))
        elif not re.fullmatch(r"-[a-z]*[oO]", before.value):
            return word if has_script else None
    return None
