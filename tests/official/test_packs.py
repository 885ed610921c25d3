"""The official packs as files, and as a user installs them."""

import runpy

import pytest

from cauterule_packs.replay.from_rule import is_prohibition
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.matcher import Firing, firings, guards
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.ruleset import active
from cauterule_packs.rules.stated import stated
from tests.official.tables import TRICKY
from tests.support import CHECKOUT

RULES = bundled_rules()
ACTIVE = active(RULES, Config({}))
PACKS = sorted(path.parent.name for path in CHECKOUT.glob("packs/*/pack.yaml"))


def test_every_pack_is_bundled():
    assert sorted({rule.pack for rule in RULES}) == PACKS


def test_the_packs_are_valid(repo):
    done = repo.cauter("validate", *(CHECKOUT / "packs" / name for name in PACKS))
    assert "warning" not in done.stdout + done.stderr


def test_installed_together_they_have_no_conflict(repo):
    repo.cauter("pack", "install", *PACKS)
    assert {row["id"] for row in repo.json("list")["rules"]} == {rule.id for rule in RULES}
    assert repo.json("validate")["problems"] == []
    repo.cauter("conflicts")


def test_every_rule_has_a_scenario_or_says_why_not():
    advice = [rule for rule in RULES if not is_prohibition(rule)]  # a guard passes on its examples
    assert [rule.id for rule in advice if bool(rule.scenarios) == ("unproven" in rule.document)] == []


def test_every_fix_has_a_scenario():
    assert [rule.id for rule in RULES if rule.fix and not rule.scenarios] == []


def test_every_rule_has_firing_examples_and_near_misses():
    assert [rule.id for rule in RULES if not (rule.examples("fires") and rule.examples("silent"))] == []


def test_every_wording_is_in_a_recorded_example():
    def is_recorded(rule, wording):
        outputs = (Output.of(example.output) for example in rule.examples("fires"))
        return any(output_pattern(wording).search(output) is not None for output in outputs)

    assert [(rule.id, text) for rule in RULES for text in rule.outputs if not is_recorded(rule, text)] == []


@pytest.mark.parametrize("captured", [None, "src/a.py", "a b", "*.py"])
def test_no_placeholder_reaches_the_agent(captured):
    def words(rule):
        names = (name for pattern in rule.outputs for name in placeholders.names(pattern))
        return f"{Firing(rule, '', None, dict.fromkeys(names, captured) if captured else {}).directive} {rule.because}"

    assert [rule.id for rule in RULES if placeholders.names(words(rule))] == []


def test_no_recorded_failure_is_given_two_different_fixes():
    for rule in RULES:
        for step in rule.examples("fires"):
            situation = stated(step.given or {})
            found = (firings([each], step.command, step.output, step.exit, situation=situation) for each in RULES)
            fixes = {each.rule.id: each.fix for alone in found for each in alone if each.fix}
            assert len(set(fixes.values())) <= 1, fixes


@pytest.mark.parametrize("step", TRICKY, ids=lambda step: step["command"])
def test_the_right_rule_leads_and_no_wrong_fix_is_offered(step):
    situation = stated(step.get("given", {}))
    found = firings(ACTIVE, step["command"], step["output"], step["exit"], situation=situation)
    ids = [each.rule.id for each in found]
    assert next(iter(ids), None) == step.get("first")
    assert {each.fix for each in found} | {None} == {step.get("fix"), None}
    assert step.get("never") not in ids


@pytest.mark.parametrize(
    "line",
    ["git status", "git push", "git checkout main", "git stash", "docker compose down", "terraform plan", "npm ci"],
)
def test_no_guard_acts_on_everyday_commands(line):
    assert guards(RULES, line) == []


def test_the_page_is_current():
    generator = runpy.run_path(CHECKOUT / "docs" / "generate_official_packs.py")
    assert generator["PAGE"].read_text() == generator["page"](), "Run `python docs/generate_official_packs.py`."
