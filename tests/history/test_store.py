import contextlib
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cauterule_packs.clients.shared.fields import moment
from cauterule_packs.errors import CauterError
from cauterule_packs.history import spool, store
from cauterule_packs.history.steps import Call
from cauterule_packs.history.store import History
from cauterule_packs.learn.ingest import ingest
from cauterule_packs.project import Project
from tests.history import transcripts as t


def project_in(folder):
    return Project(folder, folder / ".git", folder / ".git")


@pytest.fixture
def project(tmp_path):
    return project_in(tmp_path)


def take(project, content, name="a.jsonl"):
    (project.root / name).write_text(content if isinstance(content, str) else t.lines(content))
    return ingest(project, [project.root / name])[:3]


def stored(project):
    with History.open(project) as history:
        return list(history.agent_runs())


def hooked(index, second, call_id="", **more):
    command, output, code = t.RUN[index]
    return Call("shell", command, "", moment(t.stamp(second)) + 0.5, call_id).finished(output, code)._replace(**more)


@pytest.mark.parametrize("writer", t.FORMATS, ids=lambda writer: writer.__name__)
def test_the_same_a_copied_or_a_grown_file_adds_only_what_is_new(project, writer):
    assert take(project, t.text_of(writer)) == (1, 2, 1)
    assert ingest(project, [project.root / "a.jsonl"])[:3] == (0, 0, 0)
    assert take(project, t.text_of(writer), "copy") == (0, 0, 0)
    assert take(project, t.text_of(writer, t.RUN * 2)) == (0, 2, 1)
    assert take(project, t.text_of(writer), "older copy") == (0, 0, 0)
    assert [step.command for each in stored(project) for step in each.steps] == ["make build", "make all"] * 2


@settings(max_examples=20)
@given(writer=st.sampled_from(t.FORMATS), cuts=st.lists(st.floats(0, 1), max_size=3))
def test_reading_a_file_as_it_grows_equals_reading_it_once(tmp_path_factory, writer, cuts):
    gradual, at_once = (project_in(tmp_path_factory.mktemp("grown")) for _ in range(2))
    text = t.text_of(writer, t.RUN * 3)
    for cut in (*cuts, 1):
        take(gradual, text[: int(len(text) * cut)])
    take(at_once, text)
    if writer is not t.mini:  # it names its project last, so a cut-off copy is another run
        assert [each.steps for each in stored(gradual)] == [each.steps for each in stored(at_once)]
    assert stored(at_once)[0].steps in [each.steps for each in stored(gradual)]


def test_two_attempts_at_one_task_stay_apart(project):
    take(project, t.mini(), "a")
    assert take(project, t.mini([t.RUN[0], ("make other", "", 0)]), "b") == (1, 2, 1)
    assert take(project, t.mini([t.RUN[0], ("make other", "", 0)]), "c") == (0, 0, 0)
    assert [each.project for each in stored(project)] == ["acme__app"] * 2


def test_a_sub_agents_file_joins_its_parent_in_time_order(project):
    take(project, t.claude([("ls", "", 0)], start=5, prefix="sub", isSidechain=True, agentId="x"), "agent-x.jsonl")
    assert take(project, t.claude() + t.claude([("pwd", "", 0)], start=9, prefix="late")) == (0, 3, 1)
    [agent_run] = stored(project)
    assert [(step.command, step.thread) for step in agent_run.steps][1:] == [
        ("make all", ""),
        ("ls", "x"),
        ("pwd", ""),
    ]


def test_a_forked_session_does_not_count_its_origin_again(project):
    random = "toolu_01Qw8rTy3uPk5sDf7gHj9z"
    take(project, t.claude(prefix=random))
    fork = t.claude([*t.RUN, ("ls", "", 0)], session="fork", prefix=random)
    assert take(project, fork, "fork") == (1, 1, 0)
    assert take(project, fork, "copy of the fork") == take(project, t.claude(prefix=random), "copy") == (0, 0, 0)


@pytest.mark.parametrize("hook_first", [True, False])
@pytest.mark.parametrize(("writer", "call_id"), [(t.claude, "toolu_2"), (t.gemini, ""), (t.copilot, "")])
def test_a_step_seen_by_a_hook_and_in_a_transcript_counts_once(project, writer, call_id, hook_first):
    if not hook_first:
        take(project, writer(t.RUN * 2))
    for _ in range(2):  # as after a kill between storing and emptying the spool
        spool.add(project, "s1", "agent", hooked(0, 2, call_id, shown=("git/a",), snapshot="kept"))
        spool.add(project, "s1", "agent", hooked(1, 9000)._replace(command="later"))
        stored(project)
    take(project, writer(t.RUN * 2), "again")
    [agent_run] = stored(project)
    assert [step.command for step in agent_run.steps] == ["make build", "make all"] * 2 + ["later"]
    assert [(step.shown, step.snapshot) for step in agent_run.steps[:3]] == [((), ""), ((), ""), (("git/a",), "kept")]


def guarded(call_id, action):
    """As a hook records a call before it runs."""
    call = Call("shell", "make build", "", moment(t.stamp(0)), call_id)
    return call.stopped("")._replace(acts=((action, "a-rule"),))


@pytest.mark.parametrize(
    ("order", "transcribed"),
    [("hook hook file", "make build"), ("hook hook file", "make all"), ("hook file hook", "make build")],
)
@pytest.mark.parametrize(("writer", "call_id"), [(t.claude, "toolu_0"), (t.gemini, "")])
def test_a_rewritten_call_is_one_step_with_the_line_that_ran(project, writer, call_id, transcribed, order):
    steps = [guarded(call_id, "fix"), hooked(1, 1, call_id)]
    for source in [*order.split(), "again"]:
        if source == "hook":
            spool.add(project, "s1", "agent", steps.pop(0))
        else:
            take(project, writer([(transcribed, "built", 0)]), source)
    [step] = stored(project)[0].steps
    assert (step.command, step.exit, step.stop) == ("make all", 0, "")
    assert set(step.acts) == {("fix", "a-rule"), ("replaced", "make build")}


@pytest.mark.parametrize("call_id", ["toolu_0", ""])
@pytest.mark.parametrize("again", [slice(0, 2), slice(0, 1), slice(1, 2)])
def test_a_rewritten_call_that_two_readers_take_in_is_one_step(project, call_id, again):
    batch = [guarded(call_id, "fix"), hooked(1, 1, call_id)]
    with History.open(project) as history:
        history.record("s1", batch, "agent")
        [step] = history.get("s1").steps
        history.record("s1", batch[again], "agent")
        assert history.get("s1").steps == [step] and step.command == "make all"


@pytest.mark.parametrize(("writer", "call_id"), [(t.claude, "toolu_0"), (t.gemini, "")])
def test_a_call_that_a_person_allowed_is_one_step(project, writer, call_id):
    spool.add(project, "s1", "agent", guarded(call_id, "ask"))
    assert [step.stop for step in stored(project)[0].steps] == ["guarded"]
    spool.add(project, "s1", "agent", hooked(0, 1, call_id))
    take(project, writer(t.RUN[:1]))
    assert [(step.exit, step.acts) for step in stored(project)[0].steps] == [(2, (("ask", "a-rule"),))]


def test_record_appends_redacts_and_changes_the_revision(project):
    with History.open(project) as history:
        history.record("run", [hooked(0, 0), hooked(0, 1)], "mine")
        before = history.revisions()
        history.record("run", [hooked(0, 1)], "mine")
        assert history.revisions() == before
        history.record("run", [hooked(0, 2, output="PASSWORD=hunter2")], "mine")
        assert history.revisions() != before
        assert [step.output for step in history.get("run").steps][1:] == [t.RUN[0][1], "PASSWORD=[REDACTED]"]
        assert history.get("other") is None


def test_oldest_first(project):
    take(project, t.claude(session="new", start=60) + t.claude([("cargo test", "", 0)], session="old"))
    assert [each.id for each in stored(project)] == ["old", "new"]


def test_no_secret_or_home_reaches_the_disk(project):
    task = {"type": "user", "sessionId": "s1", "message": {"content": "use API_KEY=hunter2"}}
    edit = t.claude_call("e", "Edit", {"file_path": "/home/ada/notes"}, "password: hunter2", cwd="/home/ada/other")
    take(project, [task, *t.claude([("TOKEN=hunter2 make", "https://a:hunter2@example.com /home/ada/x", 1)]), *edit])
    data = project.history_file.read_bytes()
    assert b"[REDACTED]" in data and b"hunter2" not in data and b"/ada" not in data


@pytest.mark.parametrize("damage", [lambda data: b"no database" * 100, lambda data: data[: len(data) // 2]])
def test_a_damaged_database_is_left_alone_with_a_remedy(project, damage):
    take(project, t.claude())
    path = project.history_file
    path.write_bytes(damaged := damage(path.read_bytes()))
    spool.add(project, "s2", "claude", hooked(0, 0))
    with pytest.raises(CauterError, match=r"history\.sqlite.*damaged.*cauter ingest"):
        stored(project)
    assert path.read_bytes() == damaged
    path.unlink()
    take(project, t.claude())
    assert {each.id for each in stored(project)} == {"s1", "s2"}


def test_a_locked_or_newer_database(project, monkeypatch):
    monkeypatch.setattr(store, "WAIT_SECONDS", 0.05)
    take(project, t.claude())
    with contextlib.closing(sqlite3.connect(project.history_file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(CauterError, match="another process"):
            take(project, t.claude(session="s2"))
        other.execute("ROLLBACK")
        assert ingest(project, [project.root / "a.jsonl"])[:3] == (1, 2, 1)
        other.execute("PRAGMA user_version = 99")
    with pytest.raises(CauterError, match="upgrade cauter"):
        stored(project)
