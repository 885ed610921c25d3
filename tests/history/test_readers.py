import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cauterule_packs.history.model import Outcome
from cauterule_packs.learn.ingest import read_agent_runs
from tests.history import transcripts as t
from tests.support import SHARED, needs_shared

every_format = pytest.mark.parametrize("writer", t.FORMATS, ids=lambda writer: writer.__name__)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("readers") / "misleading.txt"

    def read(content, skipped=None):
        content = t.lines(content) if isinstance(content, list) else content
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with pytest.MonkeyPatch.context() as patch:  # to see what was read of a success too
            patch.setattr(
                "cauterule_packs.history.steps.withheld",
                lambda _, output: output.encode(errors="replace").decode().replace("\r\n", "\n"),
            )
            return list(read_agent_runs(path, skipped))

    return read


def told(agent_run):
    return [(step.command, step.output, step.failed) for step in agent_run.steps]


def expected(run):
    return [(command, output, bool(code)) for command, output, code in run]


_WORDS = st.text("abcxyz é✓0", min_size=1, max_size=12).map(lambda text: f"a{text}z")
_RUNS = st.lists(st.tuples(_WORDS, _WORDS, st.sampled_from([0, 0, 1, 2, 127])), min_size=1, max_size=5).map(
    lambda run: [(f"tool {words}", f"error: {text}" if code else f"{text}\n{words}", code) for words, text, code in run]
)


@every_format
@settings(max_examples=15)
@given(run=_RUNS)
def test_any_run_is_read_back(read, writer, run):
    skipped = []
    [agent_run] = read(t.text_of(writer, run), skipped)
    assert (told(agent_run), skipped) == (expected(run), [])


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


@every_format
def test_a_value_of_any_wrong_type_anywhere_is_survived(read, writer):
    rows = writer(t.RUN[:1])
    for index in range(len(list(_places(rows)))):
        for wrong in (None, 1e300, 10**30, "\ud800", [[], {}], {"a": 1}):
            changed = copy.deepcopy(rows)
            holder, key = list(_places(changed))[index]
            holder[key] = wrong
            for step in (step for agent_run in read(changed) for step in agent_run.steps):
                assert (step.command + step.output + step.cwd).encode() is not None
                assert step.exit is None or abs(step.exit) < 2**32


@every_format
@settings(max_examples=25)
@given(data=st.data())
def test_a_file_cut_anywhere_gives_the_start_of_its_run(read, writer, data):
    text = t.text_of(writer, t.RUN * 2)
    steps = [step for each in read(text[: data.draw(st.integers(0, len(text)))]) for step in told(each)]
    assert steps == expected(t.RUN * 2)[: len(steps)]


@every_format
def test_a_cut_off_end_is_named_and_loses_only_itself(read, writer):
    text, skipped = t.text_of(writer, [*t.RUN, ("make last", "the last output", 0)]), []
    [agent_run] = read(text[: text.rindex("the last output")], skipped)
    assert told(agent_run) == expected(t.RUN)
    assert [each.reason for each in skipped] == ["cut off"]


@every_format
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_crlf(read, writer, encoding):
    skipped = []
    [agent_run] = read(t.text_of(writer).replace("\n", "\r\n").encode(encoding), skipped)
    assert (told(agent_run), skipped) == (expected(t.RUN), [])


@pytest.mark.parametrize("writer", t.BY_LINE)
@pytest.mark.parametrize("junk", [b"\xff\x01 junk", b'{"type": "use', b"[1, 2", b"[" * 5000, b"{"])
@pytest.mark.parametrize("line", [1, 2])
def test_a_damaged_line_is_named_and_the_rest_is_read(read, writer, junk, line):
    rows, skipped = t.text_of(writer).encode().splitlines(), []
    rows.insert(line - 1, junk)
    [agent_run] = read(b"\n".join(rows), skipped)
    assert told(agent_run) == expected(t.RUN)
    assert [each.line for each in skipped] == [line]


@pytest.mark.parametrize("writer", t.BY_LINE)
def test_rows_that_were_pretty_printed_or_put_in_a_list(read, writer):
    for text in ("\n".join(json.dumps(row, indent=2) for row in writer()), json.dumps(writer(), indent=2)):
        assert told(read(text)[0]) == expected(t.RUN)


@pytest.mark.parametrize("before", ["// saved by hand\n", "```json\n"])
def test_a_line_before_a_document(read, before):
    assert told(read(before + t.text_of(t.mini))[0]) == expected(t.RUN)


def test_a_line_over_the_limit_is_skipped_by_name(read, monkeypatch):
    monkeypatch.setattr("cauterule_packs.clients.shared.rows.LIMIT", 1000)
    skipped = []
    [agent_run] = read(t.plain([("cat log", "x" * 5000, 0), *t.RUN]), skipped)
    assert told(agent_run) == expected(t.RUN)
    assert skipped[0].line == 1 and "limit" in skipped[0].reason


def test_a_huge_log_keeps_its_head_its_tail_and_errors_from_its_middle(read):
    log = "first\n" + "compiling\n" * 100_000 + "error: the real cause\n" + "compiling\n" * 100_000 + "last"
    [step] = read(t.claude([("make", log, 2)]))[0].steps
    assert step.output.startswith("first") and step.output.endswith("last") and len(step.output) < 35_000
    assert "error: the real cause" in step.output


@pytest.mark.parametrize(
    "result",
    [
        "The user doesn't want to proceed with this tool use.",
        "Permission to use Bash with command make has been denied.",
        "<tool_use_error>Sibling tool call errored</tool_use_error>",
        "PreToolUse:Bash hook error: no",
        "Whatever some hook chose to say",
        "Exit code 137\n[Request interrupted by user for tool use]",
    ],
)
def test_claude_commands_that_never_ran(read, result):
    [step] = read(t.claude_call("a", "Bash", {"command": "make"}, result, error=True))[0].steps
    assert (step.outcome, step.exit) == (Outcome.NOT_RUN, None)


@pytest.mark.parametrize(
    ("name", "arguments", "error", "step"),
    [
        ("Read", {"file_path": "a.md"}, "File does not exist.", ("read", "a.md", "failed", "")),
        ("WebFetch", {"url": "https://a.test"}, "Request failed: 403", ("read", "https://a.test", "failed", "")),
        ("Skill", {"skill": "ship"}, "Unknown skill: ship", ("Skill", "ship", "failed", "")),
        ("mcp__db__ask", {"query": "tables"}, "No such database", ("mcp__db__ask", "tables", "failed", "")),
        ("Bash", {"command": "sleep 9"}, "Blocked: sleep 9", ("shell", "sleep 9", "not-run", "refused")),
        ("Write", {"file_path": "a"}, "PreToolUse:Write hook error: no", ("edit", "a", "not-run", "refused")),
        ("Edit", {"file_path": "a"}, "The user doesn't want to proceed.", ("edit", "a", "not-run", "declined")),
        ("Glob", {"pattern": "*.c"}, "Sibling tool call errored", ("Glob", "*.c", "not-run", "cancelled")),
        ("Bash", {"command": "ls"}, "Cancelled: parallel tool call errored", ("shell", "ls", "not-run", "cancelled")),
        ("Bash", {"command": "ls"}, "Denied (from cauter): a rule", ("shell", "ls", "not-run", "guarded")),
    ],
)
def test_every_tool_is_a_step_with_its_error_and_why_it_did_not_run(read, name, arguments, error, step):
    result = error if error.startswith(("Pre", "The", "Denied")) else f"<tool_use_error>{error}</tool_use_error>"
    [found] = read(t.claude_call("a", name, arguments, result, error=True))[0].steps
    assert (found.tool, found.command, found.outcome, found.stop, found.output) == (*step, error)


def test_claude_1_flags_a_failure_without_a_code(read):
    [step] = read(t.claude_call("a", "Bash", {"command": "make"}, "boom", error=True, version="1.0.35"))[0].steps
    assert (step.outcome, step.exit) == (Outcome.FAILED, 1)


def test_claude_edits_reads_sub_agents_and_the_user(read):
    def user(words):
        return {"type": "user", "sessionId": "s1", "message": {"content": words}}

    nested = [
        {"type": "progress", "sessionId": "s1", "data": {"type": "agent_progress", "agentId": "helper", "message": row}}
        for row in t.claude([("ls", "a", 0)])
    ]
    rows = [
        user("Fix the build"),
        *t.claude_call("a", "Read", {"file_path": f"{t.CWD}/Makefile"}, [{"type": "text", "text": "all:"}]),
        *t.claude_call("b", "Edit", {"file_path": f"{t.CWD}/src/a.c"}, "done"),
        user("<system-reminder>not a person</system-reminder>"),
        user("No, use make all"),
        *nested,
        *t.claude_call(
            "c", "Bash", {"command": "make"}, "started", details={"backgroundTaskId": "1"}, cwd=f"{t.CWD}/web"
        ),
        t.claude_call("d", "Bash", {"command": "no result yet"}, "")[0],
    ]
    [agent_run] = read(rows)
    assert agent_run.task == "Fix the build"
    assert [(step.tool, step.command, step.output, step.thread, step.cwd) for step in agent_run.steps] == [
        ("read", "Makefile", "all:", "", ""),
        ("edit", "src/a.c", "done", "", ""),
        ("user", "", "No, use make all", "", ""),
        ("shell", "ls", "a", "helper", ""),
        ("shell", "make", "started", "", "web"),
    ]
    assert agent_run.steps[-1].outcome is Outcome.NOT_RUN


@pytest.mark.parametrize("name", ["mcp__code__replace_symbol_body", "mcp__fs__createTextFile", "patch"])
def test_an_unknown_tool_that_sounds_like_an_edit_is_one(read, name):
    arguments = {"relative_path": "a.py"}
    for rows in (t.claude_call("a", name, arguments, "OK"), t.codex_call("a", name, arguments, "OK")):
        assert [(step.tool, step.command, step.failed) for step in read(rows)[0].steps] == [("edit", "a.py", False)]


def test_repeated_ids_pair_in_order(read):
    todo = t.claude_call("REDACTED", "TodoWrite", {}, "noted", session="REDACTED")
    call = t.claude_call("REDACTED", "Bash", {"command": "make"}, "built", session="REDACTED")
    [agent_run] = read([todo[0], call[0], todo[1], call[1], *call])
    assert told(agent_run) == [("", "noted", False), *[("make", "built", False)] * 2]
    assert agent_run.id != "REDACTED"


def test_a_slow_codex_command_gets_its_code_from_a_later_poll(read):
    rows = [
        *t.codex([]),
        *t.codex_call("a", "exec_command", {"cmd": "make"}, "Process running with session ID 7\nOutput:\none\n"),
        *t.codex_call("b", "exec_command", {"cmd": "serve"}, "Process running with session ID 8\nOutput:\n"),
        *t.codex_call("c", "write_stdin", {"session_id": 7}, "Process exited with code 2\nOutput:\ntwo\n"),
    ]
    assert [(step.output, step.exit, step.outcome) for step in read(rows)[0].steps] == [
        ("one\ntwo\n", 2, Outcome.FAILED),
        ("", None, Outcome.NOT_RUN),
    ]


def test_openhands_keystrokes_are_no_commands(read):
    run = [("make", "one", -1), ("", "two", 2), ("serve", "", -1), ("C-c", "", 130)]
    assert told(read(t.openhands(run))[0]) == [("make", "one\ntwo", True), ("serve", "", False)]


def test_one_terminal_screen_is_shared_out(read):
    calls = [{"function_name": "bash_command", "arguments": {"keystrokes": keys}} for keys in ("mkae\n", "ls\n", "C-c")]
    screen = "New Terminal Output:\n\nroot@box:/app# mkae\nbash: mkae: command not found\nroot@box:/app# ls\na.c\n"
    step = {"source": "agent", "tool_calls": calls, "observation": {"results": [{"content": screen}]}}
    [agent_run] = read([{"schema_version": "ATIF-v1.6", "steps": [step]}])
    assert told(agent_run) == [("mkae", "bash: mkae: command not found", True), ("ls", "a.c", False)]


def test_cauterule_labels_stay_out_and_a_correction_comes_in(read):
    labels = dict.fromkeys(("expected_rule", "expected_outcome", "failure_class", "failure_point", "notes"), "LABEL")
    [agent_run] = read(t.cauterule([("make", "one\\ntwo", 1)], human_correction="use make all", **labels))
    assert "LABEL" not in repr(agent_run)
    assert [(step.tool, step.output) for step in agent_run.steps] == [("shell", "one\ntwo"), ("user", "use make all")]


def test_slips_in_the_plain_format_are_named(read):
    skipped = []
    rows = [*t.plain(), {"command": "a", "exit": "one"}, {"command": "a", "exit_code": 1}, {"tool": 5}]
    assert len(read(rows, skipped)[0].steps) == 2
    assert [(each.line, each.reason.split()[0]) for each in skipped] == [
        (3, "`exit`"),
        (4, "`exit_code`"),
        (5, "`tool`"),
    ]
    assert read(t.plain(format=2), skipped) == [] and "upgrade cauter" in skipped[-1].reason


@needs_shared
@pytest.mark.parametrize(("folder", "steps", "flagged"), [("bun-app", 687, 72), ("ts-monorepo", 1809, 73)])
def test_counts_on_the_corpus(folder, steps, flagged):
    shell = [
        step for each in read_agent_runs(SHARED / "corpus" / folder) for step in each.steps if step.tool == "shell"
    ]
    assert (len(shell), sum(step.outcome is Outcome.FAILED for step in shell)) == (steps, flagged)


@needs_shared
def test_every_real_sample_is_read():
    skipped = []
    sources = {each.source for each in read_agent_runs(SHARED / "corpus" / "formats", skipped)}
    assert (len(sources), skipped) == (9, [])


def script(call_id, source, *printed, header="Script completed", name="exec"):
    """As Codex wrote it before it had an event for each command."""
    call = {"type": "custom_tool_call", "name": name, "call_id": call_id}
    call |= {"input": source} if name == "exec" else {"arguments": json.dumps(source)}
    output = [{"text": text} for text in (f"{header}\nWall time 0.1 seconds\nOutput:\n", *printed)]
    result = {"type": "custom_tool_call_output", "call_id": call_id, "output": output}
    return [{"type": "response_item", "payload": each} for each in (call, result)]


def test_the_commands_of_codexs_scripts_are_read_from_their_source_and_what_they_printed(read):
    def whole(**fields):
        return json.dumps({"wall_time_seconds": 1, **fields})

    rows = [
        *t.codex([]),
        *script("a", 'text((await tools.exec_command({workdir: "/w", cmd: "gen"})).output)', "sh: gen: not found"),
        *script("b", "await tools.exec_command({cmd: 'echo \\'a\\''}); tools.exec_command({cmd: `ls`})", "a", "f"),
        *script("c", 'tools.exec_command({"cmd": "make"})', whole(session_id=7, output="one\n")),
        *script("d", "tools.write_stdin({session_id: 7})", header="Script running with cell ID 3"),
        *script("e", {"cell_id": "3"}, whole(exit_code=2, output="two"), name="wait"),
    ]
    [run] = read(rows)
    assert told(run) == [
        ("gen", "sh: gen: not found", True),
        ("echo 'a'", "a", False),
        ("ls", "f", False),
        ("make", "one\ntwo", True),
    ]
    [run] = read([*t.codex_events([("make", "", 0)]), *script("a", 'tools.exec_command({cmd: "make"})', "")])
    assert len(run.steps) == 1


def test_a_rollout_whose_commands_cannot_be_read_says_so(read):
    skipped = []
    rows = [
        *t.codex([]),
        *script("a", 'tools.exec_command({cmd: "make " + target}); tools.exec_command({cmd: `${a}`})'),
    ]
    assert read(rows, skipped) == [] and "1 script ran shell commands" in skipped[0].reason


@pytest.mark.parametrize("source", [{"other": "guardian"}, "review"])
def test_a_reviewer_is_part_of_the_codex_run_that_started_it(read, source):
    rows = t.codex(session="reviewer")
    rows[0]["payload"] |= {"session_id": "main", "source": {"subagent": source}}
    [run] = read(rows)
    assert (run.id, {step.thread for step in run.steps}) == ("main", {"reviewer"})
