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
    """Run a command as if an agent had: rules can stop it, lost work can be undone, and a failure gets advice.

    Its input, output, signals and exit code pass through. A command that is stopped exits 126. A rule that asks does so
    on a terminal, and elsewhere stops the command until `cauter hooks allow`.

    Commands less than 30 minutes apart in one worktree count as one session, unless CAUTER_TRAJECTORY names one.
    """
    require_posix("`cauter run`")
    from cauterule_packs.hook import process, run  # which only POSIX can import

    return process.end_like(run.run(find_project(), arguments))
