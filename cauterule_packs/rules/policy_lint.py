"""Keys that cannot work together. Left alone, they would make a rule that fires on everything or on nothing."""

import re
from collections.abc import Iterator
from typing import Any

from cauterule_packs.documents.problems import ERROR, WARNING, Field, Finding
from cauterule_packs.rules.conditions import written
from cauterule_packs.rules.event import COMMIT, EDIT, FINISH, SHELL
from cauterule_packs.rules.globs import glob_problem
from cauterule_packs.rules.rule import FORMAT, GLOB_LISTS, POLICY_KEYS, Guard, Rule, several
from cauterule_packs.rules.texts import Text, has_any, regex_problem
from cauterule_packs.text import one_line

_MEANT_AS_REGEX = r"\\[bdsw.(]|\.[*+]\S|^\^\w|\(\?[a-z:]+[:)]"
_AN_AGENTS_OWN_TOOL = r"(?i)bash|run_shell_command|write(_file)?|multiedit|apply_patch|read_file|grep|web_?fetch"
_FILE_KEYS = ("adds", "removes", "lacks", "new")


def policy_findings(rule: Rule) -> Iterator[Finding]:
    for field, message in (*_misplaced_keys(rule), *_misplaced_conditions(rule)):
        yield Finding("bad-combination", ERROR, message, field)
    when = rule.document["when"]
    lists: dict[Field, Any] = {("when", "paths"): rule.paths, ("when", "file"): rule.files}
    lists["when", "unless", "file"] = rule.unless.files
    texts: list[tuple[Field, Text]] = [
        (("when", key), each) for key in _FILE_KEYS[:3] for each in several(when.get(key))
    ]
    texts += [(("when", "input", name), each) for name, value in (rule.input or {}).items() for each in several(value)]
    for field, key, value in (*written(rule.when_if, ("when", "if")), *written(rule.do_if, ("do", "if"))):
        if key in GLOB_LISTS:
            lists[field] = (*lists.get(field, ()), value)
        elif key == "message" or (key == "args" and isinstance(value, dict)):
            texts.append((field, value))
    for field, globs in lists.items():
        yield from _glob_findings(globs, field)
    for field, text in texts:
        yield from _text_findings(text, field)


def _misplaced_keys(rule: Rule) -> Iterator[tuple[Field, str]]:
    when = rule.document["when"]
    changes_a_file = "file" in when and rule.tool.lower() == EDIT and "command" not in when
    for key in (key for key in _FILE_KEYS if key in when and not changes_a_file):
        remedy = 'Add `file: "*"` for any file.' if "file" not in when else "Remove `command` or `tool`."
        yield ("when", key), f"`when.{key}` is about a file that is changed, whatever changes it. {remedy}"
    if when.get("by_hand") and (not changes_a_file or any(key in when for key in ("at", *_FILE_KEYS))):
        message = "`when.by_hand` goes with `file` alone. To spare a generator, name it in `unless.command`."
        yield ("when", "by_hand"), message
    if rule.format >= FORMAT and re.fullmatch(_AN_AGENTS_OWN_TOOL, rule.tool):
        yield (
            ("when", "tool"),
            f"each agent has its own name for `{rule.tool}`. Say `shell`, `edit`, `read` or `fetch`.",
        )
    if rule.input and not rule.names_a_tool:
        yield ("when", "input"), "`when.input` needs a `when.tool` such as `fetch` or `mcp__SERVER__TOOL`. Add one."
    if rule.at:
        others = [key for key in ("command", "risk", "input", "paths") if key in when]
        for key in others + ["tool"] * (rule.tool.lower() != (EDIT if rule.files else SHELL)):
            yield ("when", key), f"`when.{key}` is about a call, and `when.at` a moment. Keep one, or use `if.changed`."
        if rule.instead:
            yield ("do", "instead"), "at a commit or a finish there is no command to replace. Use `do.run`."
    if rule.unless.files and not rule.files and (rule.at or rule.format >= 3):
        yield ("when", "unless", "file"), "`unless.file` takes files back from `when.file`. In `changed`, use `!GLOB`."
    is_policy = any(key in when for key in POLICY_KEYS)
    if is_policy and not rule.document["do"].get("guard"):
        yield ("do",), "a policy acts through `do.guard`. Add `guard: deny`, `ask` or `warn`."
    for key in (key for key in ("output", "exit") if key in when and (is_policy or (rule.guard and rule.files))):
        yield (
            ("when", key),
            f"`when.{key}` means nothing to this guard. For text that an edit adds, use `when.adds`.",
        )


def _misplaced_conditions(rule: Rule) -> Iterator[tuple[Field, str]]:
    has_command = bool(rule.commands or rule.risks)
    for field, key in dict.fromkeys(each[:2] for each in written(rule.when_if, ("when", "if"))):
        if key == "message" and (FINISH in rule.at or not (COMMIT in rule.at or has_command or rule.names_a_tool)):
            yield field, "only a commit or a pull request has a `message`. Use `at: commit` or `command: gh pr create`."
        elif key == "creates_branch" and not has_command:
            yield field, "`creates_branch` is about a command. Use `command: git`."
        elif key == "ran" and rule.watches_files and not rule.at:
            yield field, "every edit ends `ran`. Say `at: [commit, finish]`, with the files under `if: {changed: …}`."
        elif key == "output" and rule.guard != Guard.NONE and (rule.at or rule.watches_files):
            yield field, "nothing has been printed when this guard acts. Remove `output`."


def _glob_findings(globs: tuple[str, ...], field: Field) -> Iterator[Finding]:
    for glob in globs:
        if problem := glob_problem(glob):
            yield Finding("bad-glob", ERROR, f"`{one_line(glob, 60)}` {problem}", field)
    if globs and globs[0].startswith("!"):
        yield Finding("bad-glob", ERROR, 'a `!` takes back what an earlier glob matched. Put `"*"` before it.', field)


def _text_findings(text: Text, field: Field) -> Iterator[Finding]:
    if isinstance(text, str):
        if re.search(_MEANT_AS_REGEX, text):
            message = f"`{one_line(text, 60)}` is matched as literal text. For an expression, write `{{regex: '…'}}`."
            yield Finding("not-a-regex", WARNING, message, field)
        return
    name = f"`{one_line(text['regex'], 60)}`"
    if problem := regex_problem(text["regex"]):
        remedy = (
            "A rule's regular expression can have no look-ahead, look-behind or back-reference."
            if re.search(r"\(\?<?[=!]|\\\d", text["regex"])
            else "Correct it."
        )
        yield Finding("bad-regex", ERROR, f"{name} does not compile: {one_line(problem)}. {remedy}", field)
    elif "\b" in text["regex"]:
        message = f"{name} holds a backspace, which YAML made of `\\b` in double quotes. Use single quotes."
        yield Finding("bad-regex", ERROR, message, field)
    elif has_any(b"", [text]) and has_any(b"\x01", [text]) and field[1] in _FILE_KEYS:
        yield Finding("bad-regex", ERROR, f"{name} matches any text at all. Make it ask for a character.", field)
