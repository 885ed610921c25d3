"""`replay --update-examples`: what a rule's scenarios really print, written as its examples."""

from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.load import MAX_FILE_BYTES, SUFFIXES
from cauterule_packs.documents.problems import Document
from cauterule_packs.files import read_bytes, write_atomically
from cauterule_packs.project import FOLDER
from cauterule_packs.replay.run import COMMAND, CONTROL_RUN
from cauterule_packs.replay.scenario import try_scenario
from cauterule_packs.rules.examples import fires_on
from cauterule_packs.rules.files import read_rule
from cauterule_packs.rules.rule import Example, Expect, Rule
from cauterule_packs.rules.rule_tests import file_beside, with_tests_beside
from cauterule_packs.safety.redaction import redacted_excerpt
from cauterule_packs.sandbox.shell import Setting
from cauterule_packs.text import printable

_LONGEST_OUTPUT = 2000


def is_written_here(rule: Rule) -> bool:
    """An installed pack's tests are its author's."""
    return bool(
        rule.path and rule.path.suffix in SUFFIXES and f"/{FOLDER}/packs/" not in rule.path.absolute().as_posix()
    )


def update_examples(path: Path, setting: Setting) -> Path | None:
    """The file that changed, if one did. An example that a person wrote stays, unless it no longer holds."""
    own = read_rule(path)
    rule = with_tests_beside(own)
    target = path if "examples" in own.document else file_beside(path) or path
    editor = Editor(str(target), read_bytes(target, MAX_FILE_BYTES))
    for kind, row in _recorded(rule, setting):
        present = [each for each in rule.examples(kind) if each.fields in (editor.get(("examples", kind)) or ())]
        if any(
            (each.command, each.exit, each.output) == (row["command"], row["exit"], row["output"]) for each in present
        ):
            continue
        editor.add_item(("examples", kind), row)
        for example in present:
            tag = (example.fields or {}).get("scenario")
            is_stale = not tag and example.command == row["command"] and fires_on(rule, example) != (kind == "fires")
            if is_stale or tag == row["scenario"]:
                editor.remove_item(("examples", kind), example.fields)
    return target if write_atomically(target, editor.data) else None


def _recorded(rule: Rule, setting: Setting) -> Iterator[tuple[str, Document]]:
    for number, scenario in enumerate(rule.scenarios, 1):
        played = try_scenario(rule, scenario, setting).runs[CONTROL_RUN]
        if (step := next((each for each in played if each.stage == COMMAND), None)) is None:
            continue
        lines = printable(redacted_excerpt(step.output, _LONGEST_OUTPUT)).splitlines()
        output = "".join(f"{line.rstrip()}\n" for line in lines)
        row = {"scenario": scenario.name or f"number {number}", "command": scenario.command, "exit": step.exit}
        fires = fires_on(rule, Example(scenario.command, output, step.exit))
        if scenario.expect != Expect.SILENT and (fires or step.exit):
            yield "fires", row | {"output": output}
        elif scenario.expect == Expect.SILENT and not fires:  # or else only its situation keeps the rule silent
            yield "silent", row | {"output": output}
