"""The words that several outputs share, as a rule's `when.output`."""

import re
from collections.abc import Iterator, Sequence

from cauterule_packs.failures import signatures
from cauterule_packs.history.outcome import error_lines
from cauterule_packs.rules import placeholders
from cauterule_packs.safety.private import masked
from cauterule_packs.text import squeezed

CAPTURE = "\ue000"  # stands in an output for the word that a fix takes from it
ANY_WORD = "\ue001"  # stands in a phrase for a word that differs from run to run

_MOST_WORDS = 14
_MOST_LINES = 40

# Absolute paths, numbers, hashes and what redaction left: never the same on the next machine.
_ACCIDENTAL = re.compile(r"""(^|[('"`=:])(~|\.\.)?/\w|^\W*v?\d|:\d|[0-9a-f]{7}|\d{3}(?<![A-Z]\d{3})|REDACTED|://""")
_FILE = r"\w/\w|^\W*[\w-]+\.[a-z]{1,4}\W*$"
_ABSENT = r"(?i)(not|n't|unable to) (find|open|locate|load|resolve|exist)|missing"
_FORMATTER = r"\[warn\] Code style issues found|[Ww]ould reformat|Diff in\b"
_ABSOLUTE_FILE = r"""(:? ['"`]?)(~?/[\w./@+-]*\.[a-z]\w*)(?![\w/-])(['"`]?)"""


def common_phrases(outputs: Sequence[str]) -> list[str]:
    """Runs of words that most of the outputs share in a line that tells of an error, the most distinctive first."""
    texts = [squeezed(output) for output in outputs]
    needed = len(texts) if len(texts) <= 3 else len(texts) - 1
    ranks: dict[str, tuple[bool, int, int]] = {}
    for output in outputs[:2]:
        errors = [signatures.error_line(output), *error_lines(output)]
        lines = signatures.printed_lines(output)
        others = filter(signatures.tells_of_a_fault, lines[:_MOST_LINES] + lines[-_MOST_LINES:])
        for position, line in enumerate(dict.fromkeys([*errors, *others])):
            for phrase in _phrases_in(line, texts, needed):
                ranks.setdefault(phrase, (line not in errors, -_support(phrase, texts), position))
    return sorted(ranks, key=ranks.__getitem__)


def as_pattern(phrase: str) -> str:
    return placeholders.escape(phrase).replace(ANY_WORD, "{word}")


def _phrases_in(line: str, texts: list[str], needed: int) -> Iterator[str]:
    """The distinctive pieces of the line that stand in at least `needed` of the texts."""
    if signatures.is_generic(line) or signatures.is_source(line):
        return
    if steady := re.match(_FORMATTER, line):  # however many files it goes on to name
        yield from [steady[0]] if _support(steady[0], texts) >= needed else []
        return
    for words in _steady_runs(line):
        phrase = _with_one_gap(words, texts, needed) or _longest_shared(words, texts, needed)
        if _is_distinctive(phrase):
            yield _with_file_named(phrase, squeezed(line), texts, needed)


def _with_file_named(phrase: str, line: str, texts: list[str], needed: int) -> str:
    """Where the phrase stops at a file's absolute path, the steady end of that path tells it from other files."""
    found = re.search(re.escape(phrase) + _ABSOLUTE_FILE, line)
    if found is None:
        return phrase
    opening, path, closing = found.groups()
    for kept in (2, 1):
        end = "/".join(path.split("/")[-kept:])
        longer = f"{phrase}{opening}{ANY_WORD}/{end}{closing}"
        if end.isascii() and not _ACCIDENTAL.search(end) and _support(longer, texts) >= needed:
            return longer
    return phrase


def _steady_runs(line: str) -> Iterator[list[str]]:
    """The line cut at each accidental word. No run starts with the shell's name or with punctuation."""
    run: list[str] = []
    # A file is part of the error only where it is what could not be found.
    keeps_files = signatures.could_not_start(line) or re.search(_ABSENT, line)
    for word in re.sub(r"\S+ +-> \S+", "REDACTED", masked(line[:1000], "REDACTED")).split()[: 4 * _MOST_WORDS]:
        is_a_file = not keeps_files and re.search(_FILE, word)
        if is_a_file and run and ANY_WORD not in run and CAPTURE not in word:
            run.append(ANY_WORD)
        elif is_a_file or _ACCIDENTAL.search(word) or not word.replace(CAPTURE, "").isascii():
            yield run
            run = []
        elif run or not re.fullmatch(r"\w*sh:|\W+", word.replace(CAPTURE, "x")):
            run.append(word)
    yield run


def _support(phrase: str, texts: list[str]) -> int:
    if ANY_WORD not in phrase:
        return sum(phrase in text for text in texts)
    pattern = re.compile(re.escape(phrase).replace(ANY_WORD, r"\S+"))
    return sum(pattern.search(text) is not None for text in texts)


def _with_one_gap(words: list[str], texts: list[str], needed: int) -> str:
    """The whole run, if just one word in the middle of it varies."""
    words = words[:_MOST_WORDS]
    varying = [index for index, word in enumerate(words) if _support(word, texts) < needed]
    if len(varying) != 1 or not 0 < varying[0] < len(words) - 1 or ANY_WORD in words:
        return ""
    phrase = " ".join(ANY_WORD if index in varying else word for index, word in enumerate(words)).rstrip(" :,.")
    return phrase if _support(phrase, texts) >= needed else ""


def _longest_shared(words: list[str], texts: list[str], needed: int) -> str:
    """The longest stretch of the words that enough texts have, less an open bracket or a small word at its end."""
    best: list[str] = []
    start = 0
    for end in range(1, len(words) + 1):
        while start < end and _support(" ".join(words[start:end]), texts) < needed:
            start += 1
        if end - start > len(best):
            best = words[start:end]
    if "because" in best[-3:] and best[-1] != words[-1]:
        return ""  # the outputs part at the cause, and another cause may want another fix
    phrase = re.sub(r" \([^()]*$", "", " ".join(best[:_MOST_WORDS]))
    phrase = re.sub(rf"( (a|an|the|to|of|in|on|at|by|for|from|with|because|and|is|{ANY_WORD}))*$", "", phrase)
    return phrase.rstrip(" :,.").lstrip(f"{ANY_WORD} ")


def _is_distinctive(phrase: str) -> bool:
    words = re.findall(r"[A-Za-z]{2,}", phrase)
    return len(words) >= 3 or (len(words) == 2 and signatures.names_a_cause(phrase))
