"""Runs the official scenarios on the programs that .ci/tools installs."""

import contextlib
import os

import pytest

from cauterule_packs.replay.experiment import open_run
from cauterule_packs.replay.judge import judge_rule
from cauterule_packs.replay.run import CHECK, COMMAND, SETUP
from cauterule_packs.replay.scenario import scenario_evidence
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.sandbox.backend import View
from cauterule_packs.sandbox.choice import sandbox_problem
from cauterule_packs.sandbox.limits import Limits
from cauterule_packs.sandbox.programs import locate
from cauterule_packs.sandbox.shell import EndedError, Setting
from tests.support import TOOLS, missing

RULES = {rule.id: rule for rule in bundled_rules()}
_PATIENT = Setting(Limits(seconds=240))


@contextlib.contextmanager
def _programs_of(scenarios):
    if problem := sandbox_problem():
        missing(f"a sandbox ({problem})")
    with pytest.MonkeyPatch.context() as patch:
        for folder in ("srt", "official"):  # the first has ripgrep
            patch.setenv("PATH", str(TOOLS / folder / "bin"), prepend=os.pathsep)
        needs = locate(name for each in scenarios for name in each.needs)
        if needs.missing:
            missing(", ".join(needs.missing))
        yield needs


def replayed(rule, scenarios):
    with _programs_of(scenarios):
        return scenario_evidence(rule, _PATIENT, scenarios)


def check_holds_with_no_fix(scenario):
    with _programs_of([scenario]) as needs, open_run(View(needs), _PATIENT, []) as run:
        assert run.play_all(SETUP, run.session.statements(scenario.setup)) is None
        run.call(COMMAND, scenario.command)
        try:
            return run.play_all(CHECK, run.session.statements(scenario.check), before="builtin set -e") is None
        except EndedError:
            return False


def assert_passes(rule):
    judgement = judge_rule(rule, {"scenario": replayed(rule, rule.scenarios)})
    objections = [each.reason for evidence in judgement.evidence.values() if evidence for each in evidence.objections]
    assert judgement.verdict == "pass" and not objections, "\n".join([judgement.label, *objections])
