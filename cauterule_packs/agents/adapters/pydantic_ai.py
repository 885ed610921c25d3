"""Pydantic AI: `Agent(model, capabilities=[Rules(session)])`."""

import asyncio
from dataclasses import dataclass
from typing import Any

from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.exceptions import ApprovalRequired, CallDeferred, ToolFailed

from cauterule_packs.agents.api import Session
from cauterule_packs.agents.tool_calls import DeniedError, ToolCall, described, with_advice

__all__ = ["Rules"]


@dataclass
class Rules(AbstractCapability[Any]):  # type: ignore[misc, unused-ignore]
    """Covers all of the agent's tools. An error that no rule speaks to is raised as before."""

    session: Session

    async def wrap_tool_execute(self, ctx: Any, *, call: Any, tool_def: Any, args: Any, handler: Any) -> Any:
        step = ToolCall(self.session, call.tool_name, args)
        try:
            await asyncio.to_thread(step.check)
            result = await handler(args)
        except (ApprovalRequired, CallDeferred):  # the tool has not run yet
            raise
        except DeniedError as error:
            raise ToolFailed(str(error)) from error
        except Exception as error:
            if advice := await asyncio.to_thread(step.raised, error):
                raise ToolFailed(f"{described(error)}\n\n{advice}") from error
            raise
        return with_advice(result, await asyncio.to_thread(step.returned, result))
