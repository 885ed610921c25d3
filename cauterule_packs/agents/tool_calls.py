"""A call of a Python tool, read as a step: what the decorator and the framework adapters share."""

import functools
import inspect
import json
import logging
import os
import subprocess
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

from cauterule_packs.errors import CauterError
from cauterule_packs.history.tools import command_line, read_call
from cauterule_packs.rules.event import BEFORE, SHELL, Event

if TYPE_CHECKING:
    from cauterule_packs.agents.api import Session

_P = ParamSpec("_P")
_R = TypeVar("_R")

_EXIT_KEYS = ("exit_code", "returncode")
_OUTPUT_KEYS = ("output", "stdout", "stderr")


class DeniedError(CauterError):
    """A rule stopped the call, so the tool did not run. The message is written for the model."""


class ToolCall:
    """A fault of ours, such as a broken config or a full disk, is logged and never becomes the tool's."""

    def __init__(self, session: "Session", name: str, arguments: Mapping[str, Any]) -> None:
        self.session = session
        cwd = arguments.get("cwd")
        self.event = session._event(BEFORE, "", name, cwd if isinstance(cwd, str | os.PathLike) else ".")
        _read_call(self.event, name, arguments)
        self.warning = ""

    def check(self) -> None:
        """Raises DeniedError if the tool must not run."""
        reply = self._safely(lambda: self.session._guard(self.event))
        if reply and reply.verdict:
            raise DeniedError(reply.text)
        self.warning = reply.text if reply else ""

    def returned(self, result: object, failed: bool = False) -> str:
        """Record the result. Returns the advice, which may be empty."""
        if isinstance(result, subprocess.CompletedProcess):
            return self._ran(result.args, result.stdout, result.stderr, result.returncode)
        fields = result if isinstance(result, Mapping) else getattr(result, "__dict__", {})
        exit_code = next((fields[key] for key in _EXIT_KEYS if isinstance(fields.get(key), int)), None)
        if exit_code is not None:
            return self._record(_joined(*map(fields.get, _OUTPUT_KEYS)), exit_code)
        # Bare text from a shell does not say how the command ended, so rules fire on it by their output alone.
        return self._record(_joined(result), 1 if failed else None if self.event.tool == SHELL else 0)

    def raised(self, error: Exception) -> str:
        if isinstance(error, subprocess.CalledProcessError):
            return self._ran(error.cmd, error.stdout, error.stderr, error.returncode)
        return self._record(described(error), 1)

    def _ran(self, command: object, stdout: object, stderr: object, exit_code: int) -> str:
        if self.event.tool != SHELL and not self.event.files and (line := command_line(_plain(command))):
            self.event.tool, self.event.command = SHELL, line
        return self._record(_joined(stdout, stderr), exit_code)

    def _record(self, output: str, exit_code: int | None) -> str:
        advice = self._safely(lambda: self.session._record(self.event, output, exit_code))
        return _joined("" if advice is None else advice.text, self.warning)

    def _safely(self, ask: Callable[[], _R]) -> _R | None:
        try:
            return ask()
        except (CauterError, OSError) as error:
            message = "cauter gave no advice on a call of %s: %s"
            logging.getLogger("cauterule_packs").warning(message, self.event.tool, error)
            return None


def watched(session: "Session", tool: Callable[_P, _R]) -> Callable[_P, _R]:
    signature = inspect.signature(tool)

    def begin(*args: Any, **kwargs: Any) -> ToolCall:
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        arguments = {name: value for name, value in bound.arguments.items() if name not in ("self", "cls")}
        call = ToolCall(session, getattr(tool, "__name__", type(tool).__name__), arguments | kwargs)
        call.check()
        return call

    def note(call: ToolCall, error: Exception) -> None:
        if advice := call.raised(error):
            error.add_note(advice)

    @functools.wraps(tool)
    def plain(*args: _P.args, **kwargs: _P.kwargs) -> Any:
        call = begin(*args, **kwargs)
        try:
            result = tool(*args, **kwargs)
        except Exception as error:
            note(call, error)
            raise
        return with_advice(result, call.returned(result))

    @functools.wraps(tool)
    async def awaited(*args: _P.args, **kwargs: _P.kwargs) -> Any:
        import asyncio  # slow to import, and loaded already wherever a tool is awaited

        call = await asyncio.to_thread(begin, *args, **kwargs)
        try:
            result = await cast(Any, tool(*args, **kwargs))
        except Exception as error:
            await asyncio.to_thread(note, call, error)
            raise
        return with_advice(result, await asyncio.to_thread(call.returned, result))

    return cast(Callable[_P, _R], awaited if inspect.iscoroutinefunction(tool) else plain)


def with_advice(result: Any, advice: str) -> Any:
    """Of the same type, so a result that has no place for text stays as it is."""
    if not advice:
        return result
    if isinstance(result, str):
        return f"{result}\n\n{advice}"
    if isinstance(result, dict):
        return {**result, "advice": advice}
    if isinstance(result, subprocess.CompletedProcess):
        stream = "stdout" if result.stderr is None and result.stdout is not None else "stderr"
        printed, added = getattr(result, stream), f"\n{advice}\n"
        setattr(result, stream, printed + added.encode() if isinstance(printed, bytes) else (printed or "") + added)
    return result


def described(error: Exception) -> str:
    """With what the process printed, which the error's own message leaves out."""
    from_process = isinstance(error, subprocess.CalledProcessError | subprocess.TimeoutExpired)
    printed = [getattr(error, stream) for stream in ("stdout", "stderr") if from_process]
    return _joined(f"{type(error).__name__}: {error}", *printed)


def _read_call(event: Event, name: str, arguments: Mapping[str, Any]) -> None:
    """A function can have any name, so one that is given a command, and is no editor of a file, is a shell."""
    plain = {key: _plain(value) for key, value in arguments.items()}
    read_call(event, name, plain)
    if event.files and event.command != name:
        return
    if line := command_line(plain.get("command") or plain.get("cmd")):
        event.tool, event.command, event.files = SHELL, line, []
    elif event.tool != SHELL or not event.command:
        given = {key: value for key, value in arguments.items() if isinstance(value, str | int | float | list | dict)}
        event.tool, event.files = name, []
        event.command = json.dumps(given, default=str, ensure_ascii=False, skipkeys=True)


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [str(each) for each in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _joined(*parts: object) -> str:
    texts = (
        part.decode(errors="replace") if isinstance(part, bytes) else str(part) for part in parts if part is not None
    )
    return "\n".join(text.rstrip("\n") for text in texts if text)
