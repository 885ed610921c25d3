import click

from cauterule_packs.hook import client


@click.command(
    "hook",
    epilog="""\b
Examples:
  cauter hook claude < payload.json
  cauter hook copilot post < payload.json""",
)
@click.argument("agent", default="", metavar="AGENT")
@click.argument("event", default="")
@click.option("--user", is_flag=True, help="The call comes from the agent's user settings.")
def command(agent: str, event: str, user: bool) -> None:
    """Answer an agent's hook: its JSON payload on stdin, the answer on stdout, and always exit 0.

    AGENT is claude, codex, gemini, copilot, cursor or opencode. EVENT is start, compact, pre or post, for a payload
    that does not say.
    `cauter hooks install --agent AGENT` sets this up. Faults go to .git/cauterule/hook.log.
    """
    client.main([agent, event, *["--user"] * user])
