"""What a command printed when it plainly succeeded may be anything, such as a secret. Only facts about it are kept."""

import bisect
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cauterule_packs.history.model import SHELL, Step
from cauterule_packs.safety.redaction import redact
from cauterule_packs.text import head_and_tail, one_line, strip_colour

NOT_STORED = "[not stored]"
_SEARCHED = 8_000  # characters of an output
_STEPS_OF_A_REPAIR, _SHORTEST_COMMAND, _LONGEST_COMMAND = 12, 4, 300
_MOST_CHECKS = 5

_ASKS_CI = r"\b(?:gh (?:run (?:view|watch|list)|pr checks)|glab ci (?:status|view|get|list))\b"
_RED = "fail|failed|failure|timed_out|FAILURE"
# Group 1 is the check. As `gh` and `glab` print into a pipe, and as we store it.
_FAILING_CHECKS = (
    rf"^([^\t\n]+)\t(?:{_RED})\t(?=\d)",
    r"^X (.+) in \w+ \(ID \d+\)",
    r"^  X (.+)",
    r"^\(failed\) • [^\t\n]+\t+[^\t\n]+\t+(.+)",
    r"^([^\t\n]+\t[^\t\n]+)\t\S+ ##\[error\]",
    rf'"name": ?"([^"\n]+)",\s*"state": ?"(?:{_RED})"',
    rf'"conclusion": ?"(?:{_RED})",[^{{}}]{{0,200}}?"name": ?"([^"\n]+)"',
    r"^failing check: (.+)",
)
# The first row of a list of runs is the latest.
_FAILED = rf"\Acompleted\t(?:{_RED})\t|(?m:^X )|completed with '(?:{_RED})'|\ACI failed|\A\W+conclusion\W+(?:{_RED})"
_PASSED = r"\Acompleted\tsuccess\t|(?m:^✓ )|\tpass\t|\ACI passed|\A\W+conclusion\W+success"
_UNFINISHED = r"\tpending\t|(?m:^\* [^\n]*\n?\Z)"


class CiResult(NamedTuple):
    passed: bool
    failing: list[str]  # the names of jobs and of their steps


class Withheld(str):
    """The text that is stored. What was printed stays in memory until `with_echoes` has seen the whole run."""

    printed: str


def withheld(command: str, output: str) -> str:
    if not output.strip():
        return ""
    result = ci_result(command, output)
    lines = [NOT_STORED] if result is None else ["CI passed" if result.passed else "CI failed"]
    lines += (f"failing check: {redact(each, unnamed=True)}" for each in (result.failing if result else ()))
    stored = Withheld("\n".join(lines))
    stored.printed = head_and_tail(output, _SEARCHED)
    return stored


def ci_result(command: str, output: str) -> CiResult | None:
    """From what a command that asks about CI printed, or from what was stored of that. None until it has ended."""
    if not (("gh " in command or "glab " in command) and re.search(_ASKS_CI, command)):
        return None
    output = strip_colour(head_and_tail(output, 20 * _SEARCHED))
    found = (one_line(name, 80) for form in _FAILING_CHECKS for name in re.findall(form, output, re.MULTILINE))
    failing = list(dict.fromkeys(found))[:_MOST_CHECKS]
    if failing or re.search(_FAILED, output):
        return CiResult(False, failing)
    return CiResult(True, []) if re.search(_PASSED, output) and not re.search(_UNFINISHED, output) else None


def with_echoes(steps: Sequence[Step]) -> list[Step]:
    """A withheld output keeps the text that history holds anyway.

    A line that a failure printed too is no sign of failure. A repair that an output named first may have been planted.
    """
    if not any(isinstance(step.output, Withheld) for step in steps):
        return list(steps)
    failures = [index for index, step in enumerate(steps) if step.failed]
    lines = {_shape(line): line for index in failures for line in steps[index].output.splitlines() if line.strip()}
    named = _repairs_first_printed(steps, failures)
    kept, echoed = list(steps), set[str]()
    for index, step in enumerate(steps):
        if isinstance(output := step.output, Withheld):
            printed = _shape(strip_colour(output.printed)).splitlines() if lines and step.tool == SHELL else ()
            echoes = [lines[shape] for shape in filter(lines.__contains__, map(bytes.strip, printed))]
            echoes += itertools.filterfalse(echoed.__contains__, named.get(index, ()))
            echoed.update(echoes)
            text = "\n".join(dict.fromkeys([output, *echoes])) if echoes else str(output)
            kept[index] = Step._make((*step[:2], text, *step[3:]))  # quicker than `_replace`
    return kept


def _repairs_first_printed(steps: Sequence[Step], failures: list[int]) -> dict[int, list[str]]:
    """By step, the commands typed soon after a failure that its withheld output named before anyone typed them."""
    later = {each for index in failures for each in range(index + 1, min(index + 1 + _STEPS_OF_A_REPAIR, len(steps)))}
    lines = (steps[index].command for index in sorted(later) if steps[index].tool == SHELL)
    typed = map(str.strip, re.sub(r"[&|;]|2>", "\n", "\n".join(lines)).split("\n"))
    repairs = dict.fromkeys(each for each in typed if _SHORTEST_COMMAND <= len(each) <= _LONGEST_COMMAND)
    if not repairs:
        return {}
    commands = _Joined(step.command for step in steps)
    outputs = _Joined(step.output.printed if isinstance(step.output, Withheld) else "" for step in steps)
    named = defaultdict(list)
    for repair in repairs:
        first_typed = commands.first_with(repair, len(steps))
        if (index := outputs.first_with(repair, first_typed)) < first_typed:
            named[index].append(repair)
    return named


class _Joined:
    """Many texts as one, since one long search is far quicker than many short ones."""

    def __init__(self, texts: Iterable[str]) -> None:
        encoded = [text.encode(errors="surrogatepass") for text in texts]
        self.data = b"\n".join(encoded)
        self.starts = list(itertools.accumulate((len(each) + 1 for each in encoded), initial=0))

    def first_with(self, line: str, before: int) -> int:
        """The number of the first text that holds the line, or else `before`."""
        found = self.data.find(line.encode(errors="surrogatepass"), 0, self.starts[before])
        return before if found < 0 else bisect.bisect(self.starts, found) - 1


def _shape(text: str) -> bytes:
    """Counts and times differ from one call to the next."""
    return text.encode(errors="replace").translate(None, b"0123456789").strip()
