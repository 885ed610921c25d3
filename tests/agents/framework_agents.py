"""One agent in each framework, with a model that follows a script. Run by the frameworks' own Python.

Prints, for each way of running the agent, its session's id and the last thing that the model was sent.
"""

import asyncio
import json
import subprocess
import sys

from pydantic import BaseModel

from cauterule_packs import Session

SCRIPT = json.loads(sys.argv[2])  # of [tool, command]


class Finished(BaseModel):
    exit_code: int
    output: str


def strict(command: str) -> str:
    """Run a command, and raise if it fails."""
    return subprocess.run(command.split(), capture_output=True, text=True, check=True).stdout


async def lenient(command: str) -> str:
    """Run a command, and return what it printed."""
    done = subprocess.run(command.split(), capture_output=True, text=True)
    return done.stdout + done.stderr


def structured(command: str) -> Finished:
    """Run a command, and return how it ended."""
    done = subprocess.run(command.split(), capture_output=True, text=True)
    return Finished(exit_code=done.returncode, output=done.stderr)


def process(command: str):
    """Run a command, and return the process."""
    return subprocess.run(command.split(), capture_output=True, text=True)


def langgraph(session, wait):
    from langchain_core.messages import AIMessage
    from langchain_core.tools import StructuredTool
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    from cauterule_packs.agents.adapters.langgraph import tool_node_options

    sent = []

    def model(state):
        sent.append(str(state["messages"][-1].content))
        due = SCRIPT[len(sent) - 1 : len(sent)]
        calls = [{"name": name, "args": {"command": line}, "id": f"call{len(sent)}"} for name, line in due]
        return {"messages": [AIMessage("", tool_calls=calls)]}

    either = StructuredTool.from_function(
        lambda command: asyncio.run(lenient(command)), lenient, name="lenient", description="Run a command."
    )
    as_dict = StructuredTool.from_function(
        lambda command: structured(command).model_dump(), name="structured", description="Run a command."
    )
    graph = StateGraph(MessagesState).add_node(model)
    graph.add_node("tools", ToolNode([strict, either, as_dict, process], **tool_node_options(session)))
    agent = graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    task = {"messages": ["Push."]}
    asyncio.run(agent.compile().ainvoke(task)) if wait else agent.compile().invoke(task)
    return sent


def pydantic_ai(session, wait):
    from pydantic_ai import Agent
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    from cauterule_packs.agents.adapters.pydantic_ai import Rules

    sent = []

    def model(messages, _):
        sent.append(" ".join(str(part.content) for part in messages[-1].parts))
        calls = [ToolCallPart(name, {"command": line}) for name, line in SCRIPT[len(sent) - 1 : len(sent)]]
        return ModelResponse(calls or [TextPart("Done.")])

    agent = Agent(FunctionModel(model), tools=[strict, lenient, structured], capabilities=[Rules(session)])
    asyncio.run(agent.run("Push.")) if wait else agent.run_sync("Push.")
    return sent


def crewai(session, wait):
    from crewai import Agent, BaseLLM, Crew, Task
    from crewai.tools import BaseTool, tool

    from cauterule_packs.agents.adapters.crewai import watch_tools

    sent = []

    class Model(BaseLLM):
        def supports_function_calling(self):
            return True

        def call(self, messages, *_, **__):
            sent.append(next((each["content"] for each in reversed(messages) if each["role"] == "tool"), ""))
            calls = [
                {"id": f"call{len(sent)}", "function": {"name": name, "arguments": json.dumps({"command": line})}}
                for name, line in SCRIPT[len(sent) - 1 : len(sent)]
            ]
            return calls or "Done."

        async def acall(self, messages, *_, **__):
            return self.call(messages)

    class Strict(BaseTool):
        name: str = "strict"
        description: str = "Run a command."

        def _run(self, command: str) -> str:
            return strict(command)

    tools = watch_tools(session, [Strict(), tool(lenient), tool(structured)])
    agent = Agent(role="Developer", goal="Push.", backstory="None.", llm=Model(model="scripted"), tools=tools)
    crew = Crew(agents=[agent], tasks=[Task(description="Push.", expected_output="Done.", agent=agent)])
    asyncio.run(crew.akickoff()) if wait else crew.kickoff()
    return sent


if __name__ == "__main__":
    run = {"langgraph": langgraph, "pydantic_ai": pydantic_ai, "crewai": crewai}[sys.argv[1]]
    sessions = {wait: Session(agent=sys.argv[1]) for wait in (False, True)}
    print("\n" + json.dumps({session.id: run(session, wait)[1:] for wait, session in sessions.items()}))
