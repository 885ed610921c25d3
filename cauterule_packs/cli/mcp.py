from pathlib import Path

import click

from cauterule_packs.errors import CauterError
from cauterule_packs.project import open_project


@click.command("mcp", epilog="Example: cauter hooks install --agent AGENT --mcp")
@click.option(
    "--project",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The repository, if the client starts the server somewhere else.",
)
def command(folder: Path | None) -> None:
    """Serve the rules to an MCP client over stdin and stdout. The server cannot change a rule or run a command."""
    project = open_project(folder)
    try:
        from cauterule_packs.agents.mcp import build_server
    except ImportError as error:
        raise CauterError(
            f"the MCP server needs version 2 of the `mcp` package ({error}). Run: pip install 'cauterule-packs[mcp]'"
        ) from error
    build_server(project).run()
