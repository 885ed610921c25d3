"""A learned rule's examples. Only the command that failed and the line that matters: the rest of a log is private."""

from collections.abc import Iterable, Sequence

from cauterule_packs.documents.problems import Document
from cauterule_packs.failures.clusters import Failure
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.matcher import command_matches, firings, step_firings
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.private import masked
from cauterule_packs.text import one_line

_MOST_FIRING = 2


def examples(rule: Rule, failures: Sequence[Failure], neighbours: Iterable[Failure], success: str = "") -> Document:
    """`neighbours` supply the near miss, and `success` is the command that then worked."""
    pattern = output_pattern(rule.outputs[0])
    fires, silent = [], []
    for failure in failures:
        lines = failure.step.output.splitlines()
        example = _example(
            rule, failure, next((each for each in lines if pattern.search(Output.of(each)) is not None), "")
        )
        if example not in fires and _fires(rule, example):
            fires.append(example)
    for failure in neighbours:
        near = not rule.commands or command_matches(rule, failure.command)
        if near and failure.error_line and not step_firings([rule], failure.step):
            near_miss = _example(rule, failure, failure.error_line)
            silent += [] if _fires(rule, near_miss) else [near_miss]
            break
    if rule.tool == SHELL:
        silent.append({"command": _short(success or failures[0].command), "exit": 0})
    return {"fires": fires[:_MOST_FIRING], **({"silent": silent} if silent else {})}


def _example(rule: Rule, failure: Failure, line: str) -> Document:
    step = failure.step
    tool = {} if step.tool == SHELL else {"tool": step.tool}
    command = (
        _short(failure.command) if step.tool == SHELL else masked(one_line(failure.command, 200), "{}") or step.tool
    )
    return {**tool, "command": command, "exit": step.exit or 1, "output": masked(one_line(line, 300))}


def _short(command: str) -> str:
    """A long command is cut before its first quoted word, such as a commit message."""
    if len(command) > 200 or "\n" in command:
        start = command.partition("\n")[0][:200].partition('"')[0].partition("'")[0]
        command = start.rpartition(" ")[0] or start
    return masked(command, "{}")


def _fires(rule: Rule, example: Document) -> bool:
    return bool(firings([rule], example["command"], example["output"], example["exit"], example.get("tool", SHELL)))
