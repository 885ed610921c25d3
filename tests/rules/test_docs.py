"""The tables in docs/reference/rules.md, held to the code."""

import re

import pytest

from cauterule_packs.rules.conditions import CHECKS
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.git_states import STATES
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.matcher import firings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.risks import RISKS
from tests.support import CHECKOUT, rule_from

RULES = (CHECKOUT / "docs/reference" / "rules.md").read_text()


def names(text):
    return set(re.findall(r"`([^`]+)`", text))


def rows(heading):
    section = re.split(r"\n#+ ", RULES.partition(f"# {heading}\n")[2])[0]
    table = [[cell.strip() for cell in line[1:-1].split("|")] for line in section.splitlines() if line.startswith("|")]
    return table[2:]


def test_the_fixes():
    table = [[cell.strip("`") for cell in row] for row in rows("Fix")]
    assert table
    for command, instead, line, fix in table:
        document = {
            "id": "r",
            "when": {"trigger": "t", "command": command},
            "do": {"directive": "d", "instead": instead},
        }
        assert firings([Rule.from_document(document)], line, "", 1)[0].fix == fix


def test_where_a_fix_resumes():
    pull = rule_from(
        "{id: r, when: {trigger: t, command: git push, output: rejected}, do: {directive: d, run: git pull}}"
    )
    table = [[cell.strip("`") for cell in row] for row in rows("Where a fix resumes")]
    assert table
    for line, fix, retry in table:
        [firing] = firings([pull], line, "rejected", 0 if ";" in line else 1)
        assert (firing.fix, firing.retry) == (fix, retry)


def test_the_conditions():
    assert names("".join(row[0] for row in rows("Conditions"))) == {*CHECKS, "contains", "not", "all", "any"}
    assert names("".join(row[0] for row in rows("Git states"))) == set(STATES)


def test_every_lint_code_is_explained():
    source = "".join(path.read_text() for path in (CHECKOUT / "cauterule_packs" / "rules").glob("*.py"))
    assert {*RISKS, *re.findall(r'Finding\(\s*"([a-z-]+)"', source)} <= names(RULES.replace("```", ""))


@pytest.mark.parametrize("text", re.findall(r"```yaml\n((?:format: 3\n)?id: .*?)```", RULES, re.DOTALL))
def test_the_example_rules_are_clean(text):
    rule = rule_from(text)
    assert lint_rule(rule) + example_findings(rule) == []
