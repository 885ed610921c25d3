"""Codex's transcripts, which it calls rollouts."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from cauterule_packs.clients.shared.fields import (
    Row,
    embedded,
    exit_code,
    identifier,
    mapping,
    mappings,
    moment,
    prose,
    string,
)
from cauterule_packs.clients.shared.transcript import Transcript, call_of
from cauterule_packs.errors import CauterError
from cauterule_packs.history.edits import Edit, changes_in, edits_in, patched_files, unified_edit
from cauterule_packs.history.model import AgentRun, Outcome, Step, Stop
from cauterule_packs.history.steps import FAILURE_LIMIT, Call
from cauterule_packs.history.tools import command_line
from cauterule_packs.rules.event import EDIT, SHELL
from cauterule_packs.text import counted, head_and_tail

_PATCH_LINE = re.compile(r"""\s*(?:cd ([\w./-]+) && )?apply_patch <<(['"]?)(\w+)\2\n""")
_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_RESULTS = ("function_call_output", "custom_tool_call_output")
_HEADER = re.compile(
    r"(?:(?:(?:Chunk ID|Wall time|Exit code|Process|Original token|Total output|Command:)[^\n]*\n)+Output:\n?){1,2}"
)
_POLL = "write_stdin"
_SCRIPT_TOOLS = ("exec", "wait")
_NEVER_RAN = r"rejected|aborted|blocked|failed to parse function arguments|unsupported call"
_LITERAL = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\$]|\\.|\$(?!\{))*+`"""
_SCRIPT_HEADER = re.compile(r"Script (?:completed|running with cell ID (\S+))\nWall time.*\nOutput:\n*")


def recognises(row: Row) -> bool:
    if "payload" in row:
        return row.get("type") in ("session_meta", "response_item", "turn_context", "event_msg")
    return "record_type" in row or (row.get("type") in _CALLS and "call_id" in row)  # before rows had an envelope


def read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    """Calls answered by their outputs, and `item_completed` events for what a JavaScript `exec` call did."""
    rollout = _Rollout()
    for row in rows:
        kind, item = row.get("type"), mapping(row.get("payload", row))
        if kind == "session_meta":
            rollout.introduce(item)
        elif kind == "turn_context":
            rollout.cwd = string(item.get("cwd")) or rollout.cwd
        elif item.get("type") in _CALLS:
            rollout.take_call(item, moment(row.get("timestamp")))
        elif item.get("type") in _RESULTS:
            rollout.take_result(item)
        elif item.get("type") == "item_completed":
            rollout.take_event(mapping(item.get("item")), moment(item.get("started_at_ms") or row.get("timestamp")))
        elif item.get("type") == "patch_apply_end" and not rollout.has_events:
            change = {**item, "type": "FileChange", "id": item.get("call_id")}
            rollout.take_event(change, moment(row.get("timestamp")))
        elif item.get("type") == "message" and item.get("role") == "user" and not rollout.thread:
            rollout.hear(prose(item.get("content")), moment(row.get("timestamp")))
    yield (agent_run := rollout.agent_run())
    if rollout.unread and not any(step.tool == SHELL for step in agent_run.steps):
        raise CauterError(f"{counted(rollout.unread, 'script')} ran shell commands, but none says plainly which")


class _Rollout(Transcript):
    def __init__(self) -> None:
        super().__init__("codex")
        self.cwd = ""
        self.thread = ""
        self.running: dict[str, tuple[int, Call, str]] = {}  # by process: its slot, call and output so far
        self.polls: dict[str, tuple[str, bool]] = {}  # by call: the process, and whether it was sent Ctrl-C
        self.direct: set[str] = set()  # the ids of calls made outside a script, whose events say nothing new
        self.scripts: dict[str, tuple[Call, str]] = {}  # by call, with the source
        self.cells: dict[str, tuple[Call, str]] = {}  # the scripts that still run
        self.has_events = False  # for each command of a script. Without them, the script and its output must tell
        self.unread = 0
        self.unexplained: tuple[int, Call] | None = None  # it did not start, and its script's error will say why

    def introduce(self, meta: Row) -> None:
        if self.id:  # a fork repeats its parent's introduction
            return
        self.id, self.cwd = identifier(meta.get("id")), string(meta.get("cwd"))
        spawn = mapping(mapping(mapping(meta.get("source")).get("subagent")).get("thread_spawn"))
        self.has_events = meta.get("history_mode", "legacy") != "legacy"
        parent = identifier(spawn.get("parent_thread_id"))
        if "subagent" in mapping(meta.get("source")):  # a reviewer too
            parent = identifier(meta.get("session_id")) or parent
        if parent not in ("", self.id):
            self.id, self.thread = parent, self.id

    def take_call(self, item: Row, time: float | None) -> None:
        call_id, name = identifier(item.get("call_id")), string(item.get("name", "local_shell"))
        arguments = embedded(item.get("arguments") or item.get("action")) or {"input": item.get("input")}
        if namespace := string(item.get("namespace")).rstrip("_"):
            name = f"{namespace}__{name}" if namespace.startswith("mcp") else name
        call = call_of(name, arguments, string(arguments.get("workdir")) or self.cwd, time, call_id, self.thread)
        if name == _POLL:
            self.polls[call_id] = identifier(arguments.get("session_id")), "\x03" in string(arguments.get("chars"))
        elif call and name in _SCRIPT_TOOLS:
            waited_for = self.cells.pop(identifier(arguments.get("cell_id")), None)
            self.scripts[call_id], self.unexplained = waited_for or (call, string(item.get("input"))), None
        self.direct.add(call_id)
        self.begin(call_id, None if call is None or name in (_POLL, *_SCRIPT_TOOLS) else _as_edit(call))

    def take_result(self, item: Row) -> None:
        call_id = identifier(item.get("call_id"))
        slot, call = self.answered(call_id)
        if call_id in self.scripts:
            script, source = self.scripts.pop(call_id)
            self.take_script_result(script, source, prose(item.get("output")))
            if not self.has_events:
                self.take_script_commands(script, source, item.get("output"))
        process, stopped = self.polls.pop(call_id, ("", False))
        earlier = ""
        if call is None and process in self.running:
            slot, call, earlier = self.running.pop(process)
        if call is None:
            return
        output, code, process = _unwrapped(item.get("output"))
        if code is None and not (process or stopped or earlier):
            self.slots[slot] = _without_code(call, output)
        else:
            self.settle(slot, call, earlier + output, code, process, has_ended=not stopped and code is not None)

    def settle(self, slot: int, call: Call, output: str, code: int | None, process: str, has_ended: bool) -> None:
        """`process` is that of a command which still runs."""
        if process:
            self.running[process] = slot, call, head_and_tail(output, 4 * FAILURE_LIMIT)
        self.slots[slot] = call.finished(output, code, None if has_ended and not process else Outcome.NOT_RUN)

    def take_event(self, item: Row, time: float | None) -> None:
        call_id = identifier(item.get("id"))
        call = _call_in(item, Call("", "", self.cwd, time, call_id, self.thread))
        if call is None:
            return
        step = _step_in(item, call)
        self.has_events |= item.get("type") == "CommandExecution"
        if call_id not in self.direct:
            if step.outcome is Outcome.NOT_RUN and not step.output:
                self.unexplained = len(self.slots), call
            self.slots.append(step)
        elif still_running := self.running.pop(identifier(item.get("process_id")), None):
            self.slots[still_running[0]] = _step_in(item, still_running[1])
        elif step.failed and call.tool != SHELL and (direct := self.answered(call_id))[1]:
            self.slots[direct[0]] = _step_in(item, direct[1])  # an MCP tool's output does not say that it failed

    def take_script_result(self, script: Call, source: str, result: str) -> None:
        """A call that is refused, or a patch that does not apply, leaves only an error in its script."""
        error = result.partition("\nScript error:\n")[2] if result.startswith("Script failed") else ""
        if error and self.unexplained:
            slot, call = self.unexplained
            self.slots[slot] = call.stopped(error)
        elif error:
            call = _failed_in_script(script, source, error)
            self.slots.append(call.finished(error, 1) if call is script else _without_code(call, error))
        self.unexplained = None

    def take_script_commands(self, script: Call, source: str, result: object) -> None:
        """A script prints each command's output, or its whole result as JSON. Only that has the exit code."""
        first, *texts = [string(each.get("text")) for each in mappings(result)] or [string(result)]
        if not (header := _SCRIPT_HEADER.match(first)):
            return
        if header[1]:
            self.cells[header[1]] = script, source
            return
        texts, calls = [*filter(None, [first[header.end() :]]), *texts], _commands_in(script, source)
        self.unread += "tools.exec_command(" in source and not calls
        polled = re.search(r"""write_stdin\(\s*\{\s*["']?session_id["']?: ?(\d+)""", source)
        if polled and polled[1] in self.running and not calls:
            self.take_printed(*self.running.pop(polled[1]), "\n".join(texts))
        if len(texts) != len(calls):  # then nothing says whose each is
            texts = ["\n".join(texts)] if len(calls) == 1 else [""] * len(calls)
        for call, text in zip(calls, texts, strict=True):
            self.slots.append(None)
            self.take_printed(len(self.slots) - 1, call, "", text)

    def take_printed(self, slot: int, call: Call, earlier: str, text: str) -> None:
        result = fields if "wall_time_seconds" in (fields := embedded(text)) else {"output": text}
        code = exit_code(result.get("exit_code"))
        process = identifier(result.get("session_id")) if code is None else ""
        self.settle(slot, call, earlier + string(result.get("output")), code, process, has_ended=True)


def _commands_in(script: Call, source: str) -> list[Call]:
    """Those that are written out. Each had an id of its own, which only a hook saw."""
    calls = []
    for part in source.split("tools.exec_command(")[1:]:
        found = re.findall(rf"""[{{,]\s*["']?(cmd|workdir)["']?\s*:\s*({_LITERAL})\s*(?=[,}}])""", part)
        given = {key: _text_of(literal) for key, literal in reversed(found)}
        if given.get("cmd", "").strip():
            calls.append(Call(SHELL, given["cmd"], given.get("workdir") or script.cwd, script.time, "", script.thread))
    return calls


def _call_in(item: Row, base: Call) -> Call | None:
    kind = item.get("type")
    if kind == "CommandExecution" and item.get("source") != "unified_exec_interaction":
        line, cwd = command_line(item.get("command")), unquote(string(item.get("cwd")).removeprefix("file://"))
        return _as_edit(base._replace(tool=SHELL, command=line, cwd=cwd or base.cwd)) if line else None
    if kind == "FileChange":
        edits = [_edit_of(file, mapping(change)) for file, change in mapping(item.get("changes")).items()]
        return base._replace(tool=EDIT, command=edits[0].file if edits else "", changes=changes_in(edits))
    if kind == "McpToolCall":
        name = f"mcp__{string(item.get('server'))}__{string(item.get('tool'))}"
        return call_of(name, embedded(item.get("arguments")), *base[2:6])
    return None


def _as_edit(call: Call) -> Call:
    """A patch that was sent through the shell."""
    folder, patch = patch_in(call.command) or ("", call.command if call.command.startswith("apply_patch") else "")
    if call.tool != SHELL or not patch:
        return call
    changes = tuple(
        each._replace(path=os.path.join(folder, each.path)) for each in changes_in(edits_in("", {"": patch}))
    )
    return call._replace(tool=EDIT, command=changes[0].path if changes else folder, changes=changes)


def _edit_of(file: str, change: Row) -> Edit:
    if "unified_diff" in change:
        return unified_edit(file, string(change["unified_diff"]), string(change.get("move_path")))
    return Edit(file, string(change.get("content")) if change.get("type") == "add" else None)


def _step_in(item: Row, call: Call) -> Step:
    result, code = mapping(item.get("result")), exit_code(item.get("exit_code"))
    texts = (item.get("aggregated_output"), item.get("stderr"), item.get("stdout"), result.get("content"))
    output = string(mapping(item.get("error")).get("message")) or next(filter(None, map(prose, texts)), "")
    if item.get("status") == "declined":
        return call.stopped(output, Stop.DECLINED)
    if call.tool != SHELL:
        return call.finished(output, int(item.get("status") == "failed" or result.get("isError") is True))
    return call.finished(output, code, Outcome.NOT_RUN if code in (None, -1) else None)


def _failed_in_script(script: Call, source: str, error: str) -> Call:
    """The call that the error is about, where the script names it plainly, and otherwise the script."""
    inner = script._replace(call_id="")  # it had an id of its own, which only a hook saw
    if error.startswith("apply_patch"):
        named = patched_files(source.replace("\\n", "\n"))
        return inner._replace(tool=EDIT, command=next((path for path in named if path in error), "".join(named[:1])))
    if re.match(r"exec_command|Command blocked", error):
        lines = [each.command for each in _commands_in(script, source)]
        quoted = [line for line in lines if line in error or len(lines) == 1]
        if line := "".join(quoted[-1:]) or error.partition(". Command: ")[2]:
            return inner._replace(tool=SHELL, command=line)
    return script


def _text_of(literal: str) -> str:
    try:
        return string(json.loads(literal))
    except ValueError:  # quotes or an escape that JavaScript has and JSON lacks
        return re.sub(r"\\(.)", lambda found: {"n": "\n", "t": "\t"}.get(found[1], found[1]), literal[1:-1])


def _without_code(call: Call, output: str) -> Step:
    if call.tool == SHELL or re.search(_NEVER_RAN, output[:100]):
        return call.stopped(output)
    return call.finished(output, int(bool(re.match(r"(?i)apply_patch|error|failed|unable to|tool call error", output))))


def _unwrapped(result: object) -> tuple[str, int | None, str]:
    """The output, the exit code, and the process's id if it still runs."""
    text = prose(result) or string(mapping(result).get("content"))
    if header := _HEADER.match(text):
        code = re.search(r"(?:exited with code|Exit code:) (-?\d+)", header[0])
        process = re.search(r"running with session ID (\S+)", header[0])
        return text[header.end() :], exit_code(code and code[1]), process[1] if process else ""
    if "metadata" in (fields := embedded(text or result)):
        return string(fields.get("output")), exit_code(mapping(fields["metadata"]).get("exit_code")), ""
    sandboxed = re.match(r"failed in sandbox.*?exit.code:? (\d+)", text)
    return text, exit_code(sandboxed and sandboxed[1]), ""


def patch_in(line: str) -> tuple[str, str] | None:
    """The folder and the patch, if the line does nothing else."""
    if not (start := _PATCH_LINE.match(line)):
        return None
    patch, ending, rest = f"{line[start.end() :]}\n".partition(f"\n{start[3]}\n")
    may_run_more = rest.strip() or (not start[2] and re.search(r"`|\$\(", patch))
    return (start[1] or "", patch) if ending and patch.startswith("*** Begin Patch") and not may_run_more else None
