"""What a command printed when it plainly succeeded may be anything, such as a secret. Only facts about it are kept."""

import re
from collections.abc import Sequence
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
    failures = [index for index, step in enumerate(steps) if step.failed]
    lines = {_shape(line): line for index in failures for line in steps[index].output.splitlines() if line.strip()}
    later = (step for index in failures for step in steps[index + 1 : index + 1 + _STEPS_OF_A_REPAIR])
    typed = (each.strip() for step in later if step.tool == SHELL for each in re.split(r"[&|;\n]|2>", step.command))
    repairs = dict.fromkeys(each for each in typed if _SHORTEST_COMMAND <= len(each) <= _LONGEST_COMMAND)
    kept = []
    for step in steps:
        for each in list(filter(step.command.__contains__, repairs)):  # no later output can be the first to name it
            del repairs[each]
        if isinstance(output := step.output, Withheld):
            printed = _shape(strip_colour(output.printed)).splitlines() if lines and step.tool == SHELL else ()
            echoes = [lines[shape] for shape in filter(lines.__contains__, map(bytes.strip, printed))]
            echoes += filter(output.printed.__contains__, repairs)
            for each in echoes:
                repairs.pop(each, None)
            step = step._replace(output="\n".join(dict.fromkeys([str(output), *echoes])))
        kept.append(step)
    return kept


def _shape(text: str) -> bytes:
    """Counts and times differ from one call to the next."""
    return text.encode(errors="replace").translate(None, b"0123456789").strip()
