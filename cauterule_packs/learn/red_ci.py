"""A push, a red CI run, a check that the agent then ran itself, and another push: that check belongs before a push."""

import posixpath
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator

from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.withheld import ci_result
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.rules.event import EDIT, SHELL
from cauterule_packs.rules.rule import Rule
from cauterule_packs.shell.parse import Command, parse

SOURCE = "ci"
_ENOUGH_RUNS = 2
_SAYS_NOTHING = {"run", "exec", "check", "checks", "ci", "job", "all"}


def drafts(analysis: Analysis) -> Iterator[Rule]:
    runs: dict[str, list[list[str]]] = defaultdict(list)  # by check, the kinds of file that each run had changed
    for found in analysis.of_each_run(checks_run_too_late):
        for check, suffixes in found.items():
            runs[check].append(suffixes)
    for check, changed in runs.items():
        if len(changed) >= _ENOUGH_RUNS:
            shared = Counter(suffix for suffixes in changed for suffix in suffixes)
            always = [suffix for suffix, count in shared.most_common(1) if count == len(changed)]
            yield _rule(check, "".join(always))


def checks_run_too_late(agent_run: AgentRun) -> dict[str, list[str]]:
    """Each with the suffixes of the files that the run changed, the commonest first."""
    if agent_run.project or not any(map(_is_red, agent_run.steps)):
        return {}
    found: set[str] = set()
    failing: list[str] | None = None  # CI's checks, from when it is red until the next push
    passed, pushed, since_red = set[str](), None, list[tuple[str, bool]]()
    for step in agent_run.steps:
        if step.tool == EDIT and not step.failed:
            passed = set()
        if step.tool != SHELL or step.outcome is Outcome.NOT_RUN:
            continue
        if pushed is not None and (result := ci_result(step.command, step.output)) and not result.passed:
            failing = [*(failing or []), *result.failing]
        checks = _checks_in(step) if failing is not None or not step.failed else []
        since_red += [(each, step.failed) for each in checks if failing is not None]
        passed |= set() if step.failed else set(checks)
        if _pushes(step):
            found |= _to_blame(since_red, failing or []) - (pushed or set())
            failing, pushed, since_red = None, set(passed), []
    edited = Counter(posixpath.splitext(step.command)[1] for step in agent_run.steps if step.tool == EDIT)
    return {check: [suffix for suffix, _ in edited.most_common() if suffix] for check in sorted(found)}


def _is_red(step: Step) -> bool:
    result = ci_result(step.command, step.output)
    return result is not None and not result.passed


def _to_blame(checks: list[tuple[str, bool]], failing: list[str]) -> set[str]:
    """Those that failed here as well, or that share a word with what failed there."""
    names = _words(" ".join(failing))
    return {check for check, failed in checks if failed or not names.isdisjoint(_words(check))}


def _words(text: str) -> set[str]:
    words = (word.removesuffix("ting").removesuffix("s") for word in re.findall(r"[a-z]+", text.lower()))
    return {"format" if word == "fmt" else word for word in words} - _SAYS_NOTHING


def _checks_in(step: Step) -> list[str]:
    """Of the whole project. One that is given a file or a test's name served that run alone."""
    return [shlex.join(each.parsed.words) for each in parse(step.command).commands if _is_whole_check(each)]


def _is_whole_check(command: Command) -> bool:
    if command.kind not in ("check", "formatter") or command.wraps or command.is_dry_run:
        return False
    rest = command.parsed.words[command.head_length :]
    return all(word in (".", "./...") or re.fullmatch(r"--?[a-zA-Z][\w-]*|[a-z][a-z:-]*", word) for word in rest)


def _pushes(step: Step) -> bool:
    pushes = (each.head == ["git", "push"] for each in parse(step.command).commands)
    return "push" in step.command and not step.failed and any(pushes)


def _rule(check: str, suffix: str) -> Rule:
    edit = {"edit": f"example{suffix}"}
    document = {
        "format": 3,
        "id": "-".join(["before-push", *re.findall(r"[a-z0-9]+", check.lower())])[:60].rstrip("-"),
        "when": {
            "trigger": f"changes are about to be pushed, and `{check}` has not passed on them",
            "command": "git push",
            "if": {"changed": [f"*{suffix}"], "not": {"ran": check}},
        },
        "do": {
            "directive": f"Run `{check}` before you push.",
            "because": "CI runs it too.",
            "run": check,
            "guard": "deny",
        },
        "examples": {
            "fires": [{"steps": [edit], "command": "git push"}],
            "silent": [{"steps": [dict(edit), {"command": check}], "command": "git push"}],
        },
        "provenance": {"source": SOURCE},
    }
    return Rule.from_document(document)
