"""Each agent's payloads.jsonl has a payload on each line, with what its event must hold, or null if there is none.

Those of Cursor, OpenCode and Pi are written by hand, and those of VS Code after what it sent. The others were recorded.
"""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cauterule_packs.clients import AGENTS, agents_in, read_event, write_answer
from cauterule_packs.clients.client import STOP, Answer

CASES = [
    (agent, json.loads(line))
    for agent in AGENTS
    for line in (Path(__file__).parent / agent / "payloads.jsonl").read_text().splitlines()
]
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["command", "error", "stdout", "file_path", "edits", "glob"]), inner)
    ),
    max_leaves=3,
)


def event_of(agent, case, **changed):
    payload = {**case["payload"], **changed}
    return read_event(case.get("route", agent), case.get("word", ""), payload, "/", case.get("env", {}))


def events_of(agent):
    return [event for name, case in CASES if name == agent and (event := event_of(agent, case))]


@pytest.mark.parametrize(("agent", "case"), CASES)
def test_a_payload_gives_its_event(agent, case):
    event = event_of(agent, case)
    assert (event and {key: getattr(event, key) for key in case["event"] or ["moment"]}) == case["event"]
    assert event is None or event.agent == agent


@pytest.mark.parametrize("agent", AGENTS)
def test_a_stop_is_passed_on_at_every_moment_and_nothing_approves_a_call(agent):
    events = events_of(agent)
    assert {event.moment for event in events} >= {"start", "prompt", "before", "after", "finish"}
    for event in events:
        assert write_answer(event, Answer()) == {}
        assert not re.search("allow|approve", json.dumps(write_answer(event, Answer(text="Take care."))))
        if event.moment in ("before", "after", "finish"):
            assert "Run the tests." in json.dumps(write_answer(event, Answer(STOP, "Run the tests.")))


@pytest.mark.parametrize("agent", AGENTS)
def test_only_a_stop_sends_an_agent_back_and_it_is_no_new_prompt(agent):
    finish = next(event for event in events_of(agent) if event.moment == "finish")
    assert write_answer(finish, Answer(text="Take care.")) == {"systemMessage": "Take care."}
    [reason] = set(
        re.findall(r'"([^"]*Run the tests.)"', json.dumps(write_answer(finish, Answer(STOP, "Run the tests."))))
    )
    prompt = next(case for name, case in CASES if name == agent and (case["event"] or {}).get("moment") == "prompt")
    assert event_of(agent, prompt, prompt=reason) is None


@given(st.sampled_from(CASES), st.data(), _VALUES)
def test_a_field_of_any_type_raises_nothing(named_case, data, value):
    agent, case = named_case
    event = event_of(agent, case, **{data.draw(st.sampled_from(sorted(case["payload"]))): value})
    assert event is None or (isinstance(event.command, str) and isinstance(event.output, str))


def test_the_environment_names_the_agents_around_a_command():
    assert agents_in({"PATH": "/bin", "CLAUDECODE": ""}) == {}
    env = {"CLAUDECODE": "1", "CODEX_THREAD_ID": "sub", "CODEX_SESSION_ID": "run"}
    assert agents_in(env) == {"claude": "", "codex": "run"}
