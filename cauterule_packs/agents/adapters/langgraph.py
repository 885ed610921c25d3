"""LangGraph: `ToolNode(tools, **tool_node_options(session))`."""

import ast
import asyncio
import contextlib
import json
import re
from collections.abc import Awaitable, Callable
from typing import Any

from langchain_core.messages import ToolMessage
from langgraph.errors import GraphBubbleUp

from cauterule_packs.agents.api import Session
from cauterule_packs.agents.tool_calls import DeniedError, ToolCall, described

__all__ = ["tool_node_options"]


def tool_node_options(session: Session) -> dict[str, Any]:
    """The `wrap_tool_call` and `awrap_tool_call` of a ToolNode. An error that no rule matches is raised as before."""

    def wrap(request: Any, execute: Callable[[Any], Any]) -> Any:
        call = ToolCall(session, request.tool_call["name"], request.tool_call["args"])
        try:
            call.check()
            result = execute(request)
        except Exception as error:
            return _failed(call, request, error)
        return _advised(call, result)

    async def awrap(request: Any, execute: Callable[[Any], Awaitable[Any]]) -> Any:
        call = ToolCall(session, request.tool_call["name"], request.tool_call["args"])
        try:
            await asyncio.to_thread(call.check)
            result = await execute(request)
        except Exception as error:
            return await asyncio.to_thread(_failed, call, request, error)
        return await asyncio.to_thread(_advised, call, result)

    return {"wrap_tool_call": wrap, "awrap_tool_call": awrap}


def _failed(call: ToolCall, request: Any, error: Exception) -> Any:
    if isinstance(error, DeniedError):
        content = str(error)
    elif not isinstance(error, GraphBubbleUp) and (advice := call.raised(error)):  # an interrupt is no failure
        content = f"{described(error)}\n\n{advice}"
    else:
        raise error
    return ToolMessage(content, tool_call_id=request.tool_call["id"], name=request.tool_call["name"], status="error")


def _advised(call: ToolCall, message: Any) -> Any:
    if not isinstance(message, ToolMessage):  # a Command, which steers the graph
        return message
    if not (advice := call.returned(_result(str(message.text)), failed=message.status == "error")):
        return message
    added = f"\n\n{advice}" if isinstance(message.content, str) else [{"type": "text", "text": advice}]
    return message.model_copy(update={"content": message.content + added})


def _result(text: str) -> object:
    """LangGraph has turned a tool's dict into JSON by now, and a CompletedProcess or a dataclass into its repr."""
    with contextlib.suppress(ValueError, SyntaxError, RecursionError):
        if text.startswith("{"):
            return json.loads(text)
        if re.match(r"\w+\(.*\b(returncode|exit_code)=", text):
            call = ast.parse(text, mode="eval").body
            if isinstance(call, ast.Call):
                return {each.arg: each.value.value for each in call.keywords if isinstance(each.value, ast.Constant)}
    return text
