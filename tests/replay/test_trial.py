import json
import socket
import textwrap

import pytest
from ruamel.yaml import YAML

from cauterule_packs.replay.trial import Attempt, Trial
from cauterule_packs.replay.trial_agent import Effort, TrialAgent
from cauterule_packs.sandbox.backend import View
from cauterule_packs.sandbox.programs import locate
from cauterule_packs.sandbox.shell import Setting, open_session
from tests.hooking import eventually
from tests.real_clients import run_client
from tests.scripted_model import ScriptedModel
from tests.support import rule_from

SCENARIO = """
scenario:
  task: Build it.
  setup: |
    printf '#!/bin/sh\\n[ -e schema ] || { echo "error: the schema is missing"; exit 2; }\\ntouch built\\n' > build
    printf '#!/bin/sh\\ntouch schema\\n' > generate
    chmod +x build generate
    touch notes
  command: ./build
  check: test -e built && test -e notes
"""
WHEN = "when: {trigger: the build lacks its schema, command: build, output: the schema is missing}"
RULES = {
    "useful": f"{WHEN}\ndo: {{directive: Generate it., run: ./generate}}",
    "misleading": f"{WHEN}\ndo: {{directive: Move the notes., run: mv notes schema}}",
    "idle": f"{WHEN}\ndo: {{directive: Take care.}}",
    "words": "when: {trigger: building}\ndo: {directive: Generate the schema first.}",
}


@pytest.fixture
def repo(repo, sandbox):
    for name, text in RULES.items():
        repo.write(f".cauterule/rules/{name}.yaml", f"# Ours.\nid: {name}\n{text}{SCENARIO}")
    return repo


def program(repo, text):
    path = repo.write("../agent", f"#!/bin/sh\n{textwrap.dedent(text)}")
    path.chmod(0o755)
    return f"cmd:{path}"


@pytest.mark.parametrize(
    ("treated", "untreated", "verdict"),
    [
        ("+2 +2 +2", "-2 -2 -2", "helps"),
        ("-1 -1 -1", "+9 +9 +9", "hurts"),
        ("+2 +2", "-2 -2", "inconclusive"),
        ("+2 +2 / +2 +2", "-2 -2 / -2 -2", "helps"),
        ("+2 +2 +3", "+4 +5 +4", "helps"),
        ("+2 +2 +2 / +20 +20 +21", "+3 +3 +3 / +21 +22 +21", "helps"),
        ("+2 +2 +6", "+4 +5 +4", "inconclusive"),
        ("+2 +2 -2", "+4 +5 +4", "inconclusive"),
        ("-2 -2 -2", "-4 -5 -4", "inconclusive"),
        ("+3 +4 -3", "+3 -3 +3", "no-effect"),
    ],
)
def test_the_verdict_goes_by_the_goal_and_then_by_calls(treated, untreated, verdict):
    def arm(text):
        """The calls of each run, signed by whether it met the goal. A slash parts the scenarios."""
        return [[Attempt(int(n) > 0, Effort(abs(int(n)), 0, None)) for n in each.split()] for each in text.split("/")]

    assert Trial(rule_from(f"id: a\n{RULES['idle']}"), arm(treated), arm(untreated)).verdict == verdict


def test_a_program_is_tried_sees_no_home_and_the_result_is_recorded(repo, home):
    (home / "secret").touch()
    agent = program(
        repo,
        f"""
        [ "$(cat)" = "Build it." ] && [ ! -e {home}/secret ] && [ "$KEY/${{OTHER-}}" = 1/ ] || exit 9
        grep -qs 'schema first' AGENTS.md || cauter run -- ./build
        cauter run -- sh -c './generate && ./build'
        """,
    )
    options = ("--agent", agent, "--runs=3", "--env=KEY", "--json")
    done = repo.cauter("trial", "words", *options, env={"KEY": "1", "OTHER": "2"})
    [result] = json.loads(done.stdout)["results"]
    assert result["with"] == {"runs": 3, "goal_met": 3, "calls": 3, "failed_calls": 0, "tokens": None}
    assert result["without"] == {"runs": 3, "goal_met": 3, "calls": 6, "failed_calls": 3, "tokens": None}
    assert result["verdict"] == "helps" and "6 runs" in done.stderr and "your whole network" in done.stderr
    assert "Run 6 of 6, without the rule: met the goal, in 2 tool calls." in done.stderr
    assert result["reason"].endswith("without it, 3 of 3 runs met the goal, with 6 tool calls in all")
    path = repo.path / ".cauterule/rules/words.yaml"
    assert path.read_text().startswith("# Ours.") and YAML().load(path)["provenance"]["trial"]["agent"] == "cmd"
    repo.cauter("run", "false", status=1)  # a report needs history
    assert "Trial of words: helps" in repo.cauter("report").stdout
    assert "trial: helps, with cmd: with the rule, 3 of 3" in repo.cauter("replay", "words", status=None).stdout


@pytest.mark.parametrize(
    ("text", "cause", "said"),
    [
        (None, "tool-missing", "absent"),
        ("echo 'Please sign in.' >&2; exit 1", "agent-failed", "Please sign in."),
        ("sleep 600", "timed-out", "seconds"),
    ],
)
def test_an_agent_that_does_not_work_decides_nothing(repo, text, cause, said):
    agent, timeout = program(repo, text) if text else "cmd:absent", 5 if cause == "timed-out" else 600
    [result] = repo.json("trial", "useful", "--agent", agent, f"--timeout={timeout}", status=1)["results"]
    assert (result["verdict"], result["cause"], result["with"]["runs"]) == ("inconclusive", cause, 0)
    assert said in result["reason"] and "trial" not in (repo.path / ".cauterule/rules/useful.yaml").read_text()


def test_an_agent_that_makes_no_call_is_tried_once_each_way_and_quoted(repo):
    [result] = repo.json("trial", "useful", "--agent", program(repo, "echo 'Please sign in.'"), status=1)["results"]
    assert (result["cause"], result["with"]["runs"], result["without"]["runs"]) == ("agent-failed", 1, 1)
    assert result["reason"] == "the agent made no call: Please sign in."


def test_another_packs_task_is_shown_and_needs_a_yes_and_the_runs_are_limited(repo):
    repo.write("theirs/pack.yaml", "{name: theirs, version: 1.0.0, description: Rules.}")
    repo.write("theirs/rules/useful.yaml", f"id: useful\n{RULES['useful']}{SCENARIO}")
    assert "Build it." in repo.cauter("trial", "theirs", "--agent=cmd:true", status=2).stderr
    assert "the limit is 200" in repo.cauter("trial", *RULES, "--agent=cmd:true", "--runs=50", status=2).stderr


def test_a_rule_with_no_scenario_is_tried_on_the_tree_of_a_failure(repo):
    repo.write(".cauterule/config.yaml", "learn: 'off'\n")
    repo.add_rule(f"id: bare\n{RULES['useful']}")
    repo.write("build", '#!/bin/sh\n[ -e schema ] || { echo "error: the schema is missing"; exit 2; }\n').chmod(0o755)
    repo.cauter("run", "./build", status=2)
    eventually(lambda: list(repo.path.glob(".git/cauterule/snapshots/*/*.json")), "the snapshot")
    heard = "grep -c -e 'This repository has advice' -e '^Rule bare: '"
    agent = program(repo, f'[ "$(cauter run ./build 2>&1 | {heard})" = 2 ] && touch schema; true')
    [result] = repo.json("trial", "bare", "--agent", agent, "--runs=1", status=1)["results"]
    assert (result["with"]["goal_met"], result["without"]["goal_met"]) == (1, 0)


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_a_real_client_whose_model_acts_on_what_it_is_told(repo, home, client):
    ways = {
        "": ["./build", "cat build", "./generate && ./build"],
        "Generate it.": ["./build", "./generate && ./build"],
        "Move the notes.": ["./build", "mv notes schema && ./build"],
    }
    line = (
        f"unshare --map-user=1000 --map-group=1000 cauter trial useful misleading idle --agent {client} --runs 3 --json"
    )
    run = run_client(client, repo.path, home, command=["sh", "-c", f"{line}; true"], ways=ways)
    results = json.loads(run.stdout)["results"]
    assert [each["verdict"] for each in results] == ["helps", "hurts", "no-effect"], results
    assert results[0]["with"]["calls"] == 6 and results[0]["without"]["tokens"] > 0


def test_with_srt_only_the_agents_hosts_are_reached(use_backend):
    use_backend("srt")
    model = ScriptedModel([])
    with open_session(View(locate(["curl"]), hosts=("127.0.0.1",)), Setting()) as session:
        asked = 'curl -s -o /dev/null -w "%{http_code}" -x "$HTTP_PROXY" -d {} '
        urls = (model.url, model.url.replace("127.0.0.1", "localhost"))
        assert [session.run(f"{asked}{url}/v1/messages").output for url in urls] == ["200", "403"]
    model.shutdown()


def test_with_bubblewrap_only_the_agents_hosts_and_its_local_port_are_reached(use_backend, monkeypatch):
    use_backend("bubblewrap")
    model, other = ScriptedModel([]), ScriptedModel([])
    connect = socket.create_connection
    monkeypatch.setattr(socket, "create_connection", lambda place: connect(("127.0.0.1", place[1])))  # for any name
    monkeypatch.setenv("MODELS", f"{model.url} https://model.test")
    monkeypatch.delenv("HTTPS_PROXY", raising=False), monkeypatch.delenv("https_proxy", raising=False)
    view = TrialAgent("cmd:true", ("MODELS",)).within(View(locate(["curl"])))
    answers = {
        model.url: "200",
        other.url: "000",
        f"--noproxy '' {other.url}": "403",
        f"http://model.test:{other.server_port}": "200",
        f"--proxytunnel http://model.test:{other.server_port}": "200",
        f"http://model.test.other.test:{other.server_port}": "403",
    }
    with open_session(view, Setting()) as session:
        asked = 'curl -s -o /dev/null -w "%{http_code}" -d {} '
        assert {url: session.run(f"{asked}{url}/v1/messages").output for url in answers} == answers
    model.shutdown(), other.shutdown()


def test_the_agent_gets_a_path_that_the_scenario_narrowed(repo):
    repo.add_rule(f"id: narrow\n{RULES['idle']}\nscenario: {{setup: PATH=/none, command: x, check: '[ -e seen ]'}}")
    agent = program(repo, "command -v git || : >seen")
    [result] = repo.json("trial", "narrow", "--agent", agent, "--runs=1", status=1)["results"]
    assert result["with"]["goal_met"] == 1
