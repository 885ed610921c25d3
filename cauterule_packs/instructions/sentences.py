"""A passage's sentences with their code set apart, so that a few fixed forms can be looked for in what is left."""

import functools
import re
from typing import NamedTuple

from cauterule_packs.rules.command_pattern import spellings
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.programs import known_names, program, program_name, table

# In the words, a letter and a number stand for each piece of code: a Command, a Path, or anything else (X).
CODE = r"[CPX]\d+"
ANY_COMMAND = r"[a-z][\w-]* [\w./-].*"  # where the text says that it is one
PLAIN_COMMAND = rf"(?!.*(?:{table('wording')['placeholder']}))[\w./][\w ./:=@,+-]*"
_MANAGER = "(?:npm|pnpm|yarn|bun|pip|uv|poetry|pipenv|conda)"
MANAGERS = rf"(?<![\w./-]){_MANAGER}(?![\w/-]|\.\w| [a-z]+ -)"
_PATH = r"(?=.*[./])(?:\./)?[\w.*@\[\]/-]*[\w*/]|(?!Profile)[A-Z][a-z]+file"
_ENDING = r"(?!\.env\.)(?:\.\w{1,9})?\.\w{1,6}"
_SCRIPT = r"(?:\./|(?:bin|scripts?|tools|vendor/bin)/)[\w./-]*\w"
_TO_RUN = r"\b(?:run|running|execute):? (?:C\d+,? (?:or |and )?)*$"
_LONGEST = 2000


class Sentences(NamedTuple):
    words: list[str]  # of each, in lower case
    code: list[str]

    def pieces(self, words: str) -> list[str]:
        return [self.code[int(token[1:])] for token in re.findall(CODE, words)]

    def globs(self, words: str, are_kinds: bool = True) -> list[str]:
        """With `are_kinds`, `.rs` and `.d.ts` are endings and no files' names."""
        named = (each.removeprefix("./") for each in self.pieces(words))
        return [f"*{each}" if are_kinds and re.fullmatch(_ENDING, each) else each for each in named]

    @property
    def commands(self) -> list[str]:
        return self.pieces(" ".join(re.findall(r"C\d+", " ".join(self.words))))


def worded(kind: str) -> str:
    """One regular expression for a list in `wording.yaml`."""
    return "|".join(table("wording")["instructions"][kind])


def listed(kind: str) -> str:
    """The pattern of one or more pieces of code."""
    return rf"{kind}\d+(?:(?:,|,? (?:n?or|and|and/or|then|and then)| ?/) ?(?:everything under )?{kind}\d+)*"


@functools.lru_cache(maxsize=4096)  # a heading is read for each passage under it
def sentences_of(text: str) -> Sentences:
    code: list[str] = []

    def token(piece: str, before: str = "") -> str:
        code.append(piece.strip())
        is_run = re.search(_TO_RUN, before[-80:]) and re.fullmatch(ANY_COMMAND, piece)
        return f"{'C' if is_run or is_command(piece) else 'P' if re.fullmatch(_PATH, piece) else 'X'}{len(code) - 1}"

    words = ""
    for index, part in enumerate(text[:_LONGEST].split("`")):
        plain = re.sub(
            r"[*_]+|[^\x00-\x7f]+", "", re.sub("[\u2013\u2014\u2192]| -- ", " - ", part.replace("\u2019", "'"))
        )
        plain = re.sub(rf"(?i)\b({_MANAGER})/(?={_MANAGER}\b)", r"\1 or ", plain)
        plain = re.sub(r"^(?=\d)", " ", plain)  # or it would join the number of the code before it
        words += token(part, words) if index % 2 else re.sub(MANAGERS, lambda found: token(found[0]), plain.lower())
    words = " ".join(words.replace("e.g.", "eg").replace("i.e.", "ie").replace("etc.", "etc").split())
    return Sentences([each for each in re.split(r"[.!]+(?: |$)", words) if each], code)


def reaches(line: str, pattern: str) -> bool:
    return any(each.match(command) for command in parse(line).reached for each in spellings(pattern))


def as_check(command: str) -> str:
    """The same check counts under another runner, or on one package or folder."""
    innermost = next((each.innermost.text for each in parse(command).commands), command)
    return re.sub(r" \.(?:/\.\.\.)?(?= |$)", "", innermost)


def is_command(text: str) -> bool:
    """One word alone, such as `find` or `time`, is as often a name in the code, unless it is a tool's."""
    first, _, rest = text.strip().partition(" ")
    if re.fullmatch(_SCRIPT, first):
        return bool(rest) or not re.search(r"\.(?!sh$|py$)\w+$", first)
    if program_name(first) not in known_names() or "/" in first or parse(text).broken:
        return False
    tool = program(program_name(first))
    if tool.sets_scene and first != "cd":  # `export default` and `set x` are words of other languages too
        return False
    is_a_tool = (
        tool.runs_tasks or tool.runs_a_package or tool.kind.keys() - {"editor"} or re.match(f"sudo|{_MANAGER}", first)
    )
    return bool(rest or is_a_tool)
