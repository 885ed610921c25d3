"""CrewAI: `Agent(..., tools=watch_tools(session, tools))`."""

import asyncio
import inspect
from collections.abc import Iterable
from typing import Any

from crewai.tools import BaseTool
from crewai.tools.tool_failure import ToolFailure

from cauterule_packs.agents.api import Session
from cauterule_packs.agents.tool_calls import DeniedError, ToolCall, described, with_advice

__all__ = ["watch_tools"]


def watch_tools(session: Session, tools: Iterable[BaseTool]) -> list[BaseTool]:
    """Copies of the tools. CrewAI's own hooks are global and see only text, so they cannot tell a failure."""
    return [_watched(session, tool) for tool in tools]


def _watched(session: Session, tool: BaseTool) -> BaseTool:
    def run(*args: Any, **kwargs: Any) -> Any:
        call = ToolCall(session, tool.name, dict(zip(tool.args_schema.model_fields, args, strict=False)) | kwargs)
        try:
            call.check()
            result = tool._run(*args, **kwargs)
            result = asyncio.run(result) if inspect.iscoroutine(result) else result
        except DeniedError as error:
            return ToolFailure(message=str(error))
        except Exception as error:
            if advice := call.raised(error):
                return ToolFailure(message=f"{described(error)}\n\n{advice}")
            raise
        if isinstance(result, ToolFailure):
            message = with_advice(result.message, call.returned(result.message, failed=True))
            return result.model_copy(update={"message": message})
        advice = call.returned(result)
        return with_advice(result if isinstance(result, dict) else str(result), advice) if advice else result

    async def run_in_thread(*args: Any, **kwargs: Any) -> Any:
        return await asyncio.to_thread(run, *args, **kwargs)

    # A cached failure would come back unchanged after its fix, without the command having run again.
    copy = tool.model_copy(update={"cache_function": lambda *_: False})
    vars(copy).update(_run=run, _arun=run_in_thread, **({"func": run} if "func" in vars(copy) else {}))
    return copy
