import click

from cauterule_packs.hook import client


@click.command(
    "hook",
    epilog="""\b
Examples:
  cauter hook AGENT < payload.json
  cauter hook AGENT post < payload.json""",
)
@click.argument("agent", default="", metavar="AGENT")
@click.argument("event", default="")
@click.option("--user", is_flag=True, help="The call comes from the agent's user settings.")
def command(agent: str, event: str, user: bool) -> None:
    """Answer an agent's hook: its JSON payload on stdin, the answer on stdout, and always exit 0.

    `cauter hooks install --agent AGENT` sets this up. EVENT is start, compact, prompt, pre, post or finish, for a
    payload that does not say. Faults go to .git/cauterule/hook.log.
    """
    client.main([agent, event, *["--user"] * user])
