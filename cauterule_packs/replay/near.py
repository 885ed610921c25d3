"""Quick looks for words, which spare the matcher nearly every pair of a rule and a recorded step."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from cauterule_packs.cues import Cues
from cauterule_packs.history.model import SHELL, Step
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.output_pattern import output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.effects import effects
from cauterule_packs.safety.risks import LOSSES
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import strip_colour, without_quoting

_FILLED_IN = "*?$`{"  # with one of these, a line may name a file that it does not spell


class ByOutput:
    """Many rules, by the words of their `when.output`."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._by_longest_word: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        for position, rule in enumerate(rules):
            for longest, *others in map(_printed_words, rule.outputs or [""]):
                self._by_longest_word[longest].append((position, others))
        self._cues = Cues(self._by_longest_word)

    def near(self, steps: Iterable[Step]) -> set[int]:
        """The positions of those that could fire on one of these steps."""
        printed = " ".join(strip_colour(step.output) for step in steps).lower()
        found = (each for word in self._cues.found_in(printed) for each in self._by_longest_word[word])
        return {position for position, others in found if all(map(printed.__contains__, others))}


class Steps:
    """Those of one run. Each look gives the steps that a part of a rule could match, and rules share what is found."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._lines = _Texts(f"{step.cwd} {without_quoting(step.command)}" for step in steps)

    def running(self, rule: Rule) -> set[int]:
        return self._lines.with_any(_last_words(rule.commands))

    def printing(self, rule: Rule) -> set[int]:
        return self._outputs.with_any(_printed_words(each)[0] for each in rule.outputs or [""])

    def naming(self, rule: Rule) -> set[int]:
        """One of its files."""
        return self._lines.with_any(_path_words(rule.files))

    def risking(self, rule: Rule, among: set[int]) -> set[int]:
        is_about_loss = set(rule.risks) <= set(LOSSES)
        among = among & self._changing if is_about_loss else among
        return {index for index in among if not _risks(self._steps[index].command).isdisjoint(rule.risks)}

    @functools.cached_property
    def _outputs(self) -> "_Texts":
        return _Texts(strip_colour(step.output).lower() for step in self._steps)

    @functools.cached_property
    def _changing(self) -> set[int]:
        return {at for at, step in enumerate(self._steps) if step.tool == SHELL and not only_looks(step.command)}


class _Texts:
    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(texts)
        self.whole = "\n".join(self.texts)
        self.found: dict[str, set[int]] = {}

    def with_any(self, words: Iterable[str]) -> set[int]:
        found = set[int]()
        for word in filter(self.whole.__contains__, words):
            if word not in self.found:
                self.found[word] = {index for index, text in enumerate(self.texts) if word in text}
            found |= self.found[word]
        return found


@functools.lru_cache(maxsize=16_384)
def only_looks(line: str) -> bool:
    return parse(line).only_looks


@functools.lru_cache(maxsize=16_384)
def _risks(line: str) -> set[str]:
    return {each.code for each in effects(line)}


@functools.cache
def _printed_words(pattern: str) -> list[str]:
    """Words that stand in every output, put in lower case, that the pattern matches. The longest is first."""
    words = " ".join(output_pattern(pattern).literals).split()
    return sorted((word for word in words if word.isascii()), key=len, reverse=True) or [""]


@functools.cache
def _last_words(patterns: tuple[str, ...]) -> list[str]:
    words = ((each.program, *each.plain)[-1] for each in map(command_pattern, patterns))
    return ["" if re.search(r"[*?[]", word) else without_quoting(word) for word in words] or [""]


@functools.cache
def _path_words(globs: tuple[str, ...]) -> list[str]:
    """Of each glob, the longest piece of a name that it spells out. An accented letter has several spellings."""
    plain = (re.sub(r"\[.*\]|.[^ -~]", "?", glob) for glob in globs if not glob.startswith("!"))
    pieces = (re.findall(r"\.?[A-Za-z0-9_-]+", glob) for glob in plain)
    return [*(max(each, key=len, default="") for each in pieces), *_FILLED_IN] if globs else [""]
