import click

from cauterule_packs.errors import require_posix
from cauterule_packs.project import find_project


@click.command(
    "run",
    context_settings={"allow_interspersed_args": False},
    epilog="""\b
Examples:
  cauter run -- git push
  cauter run -- bash -c 'make && make test'
  CAUTER_TRAJECTORY=job-42 cauter run -- pytest""",
)
@click.argument("arguments", metavar="-- COMMAND...", nargs=-1, required=True, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> int:
    """Run a command, record it, and print the rules for its failure on stderr.

    Its input, output, signals and exit code pass through. A command that a guard denies is not run, and the exit code
    is 126. A guard that asks does so on a terminal, and elsewhere stops it until `cauter hooks allow`.

    Calls less than 30 minutes apart in one worktree form one agent run, unless CAUTER_TRAJECTORY names one.
    """
    require_posix("`cauter run`")
    from cauterule_packs.hook import process, run  # which only POSIX can import

    return process.end_like(run.run(find_project(), arguments))
