"""The command table, and the one handler that turns failures into messages and exit codes."""

import gc
import importlib
import io
import os
import sys
from typing import TYPE_CHECKING

import click

from cauterule_packs import progress
from cauterule_packs.errors import CauterError
from cauterule_packs.text import printable
from cauterule_packs.version import VERSION

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# A command lives in `cli/<name>.py` as `command`, and is imported only when it runs: that keeps `--help` quick.
EVERYDAY = {
    "Set up": {
        "init": "Set this repository up, with ready-made rules that fit it.",
        "hooks": "Install or remove the hooks by which git and your agents call cauter.",
        "doctor": "Check that everything is set up and working.",
        "pack": "Install, update, write and publish packs of rules.",
    },
    "Learn from your agents": {
        "learn": "Turn broken instructions and repeated failures into tested rules.",
        "promote": "Turn a suggested rule on: commit it, or put it on a branch or pull request.",
        "report": "Show what keeps failing, and what each rule has done.",
    },
    "Write and review rules": {
        "new": "Write a rule from a template.",
        "validate": "Check rules, config and packs without running anything.",
        "replay": "Test rules on their examples, on your agents' logs and in a sandbox.",
        "diff": "Say what a change to the rules does.",
    },
    "Use rules": {
        "list": "List the active rules.",
        "check": "Check anyone's diff and commit messages against the policies, as in CI.",
        "run": "Run a command as if an agent had, to see what the rules do.",
        "export": "Write rules into AGENTS.md or the like.",
        "undo": "Put back uncommitted work that an agent destroyed.",
    },
}
FURTHER = {
    "Beyond this clone": {
        "sync": "Share failures and repairs with your team's clones, through git.",
        "fleet": "Check and update the packs of many repositories.",
        "uninstall": "Remove all that cauter put into this clone or your home.",
    },
    "Single steps of learning": {
        "demo": "Watch the whole loop in a scratch repository.",
        "ingest": "Read agent transcripts into history.",
        "extract": "Turn the failures in history into candidate rules.",
        "import": "Turn instruction files or a CauterRule project into candidates.",
        "ground": "Find the command and error that a rule in plain words is about.",
        "reject": "Never propose this candidate again.",
    },
    "Look up rules": {
        "show": "Show one rule or candidate.",
        "match": "Try the rules on a command, an edit or a commit.",
        "search": "Find rules by words.",
        "inject": "Print the rules for a task, within a budget.",
        "log": "Show how a rule has changed, from git.",
    },
    "Look after rules": {
        "trial": "Run your own agent with a rule and without, and compare.",
        "conflicts": "List rules that clash or repeat each other.",
        "audit": "Propose to retire or narrow rules.",
        "retire": "Stop using a rule.",
        "backtest": "Count what the rules would have done in your agents' past sessions.",
        "eval": "Score the learning of rules on logs whose right answers are known.",
    },
    "For agents": {
        "mcp": "Serve the rules over MCP.",
        "hook": "Answer an agent's hook.",
    },
}
SECTIONS = EVERYDAY | FURTHER
_SUMMARIES = {name: summary for section in SECTIONS.values() for name, summary in section.items()} | {"help": ""}
# What other programs call a command of ours.
_OTHER_NAMES = {
    "doctor": "status info health",
    "list": "ls rules policies",
    "init": "install setup start",
    "new": "add create policy",
    "promote": "enable enforce accept",
    "retire": "disable",
    "undo": "restore revert recover rollback",
    "validate": "lint",
    "replay": "test",
    "run": "exec try",
    "pack update": "update upgrade",
}
_SHOW_ALL = "cauter.show_all"
_OWN_NO_TERMINAL = ("run", "hook", "mcp")  # it belongs to their child, or to an agent
_INTERRUPTED, _BUG, _BROKEN_PIPE = 130, 3, 141


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUMMARIES:
            return None
        if cmd_name == "help":
            return _help
        module = importlib.import_module(f"cauterule_packs.cli.{'import_' if cmd_name == 'import' else cmd_name}")
        command: click.Command = module.command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _SUMMARIES and not args[0].startswith("-") and not ctx.resilient_parsing:
            from cauterule_packs.documents.problems import did_you_mean

            meant = next((name for name, others in _OTHER_NAMES.items() if args[0] in others.split()), None)
            suggestion = f"Did you mean '{meant}'?" if meant else did_you_mean(args[0], _SUMMARIES).replace("`", "'")
            ctx.fail(f"No such command '{args[0]}'. {suggestion or 'See `cauter help --all`.'}")
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=text) for name, text in _SUMMARIES.items() if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in (SECTIONS if ctx.meta.get(_SHOW_ALL) else EVERYDAY).items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(9), summary) for name, summary in section.items()])


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="""\b
Examples:
  cauter init                       start here
  cauter new ID --policy KIND       write a policy from a template
  cauter learn --branch             learn from your agents' logs of this repository
  cauter help --all                 every command

\b
Words:
  policy      a rule that enforces one of your team's instructions
  guard       any rule that stops, asks about, warns of or corrects what an agent does
  pack        a set of ready-made rules, installed from git
  candidate   a suggested rule, which waits until you promote or reject it
  run, call   one session of an agent; one command, edit or other use of a tool in it""",
)
@click.version_option(VERSION, "--version", "-V", message="cauterule-packs %(version)s")
@click.pass_context
def cauter(context: click.Context) -> None:
    """Rules for AI coding agents, kept in git: enforce your instructions, undo lost work, fix repeated failures."""
    from cauterule_packs.project import User, find_project

    if context.invoked_subcommand not in _OWN_NO_TERMINAL:
        context.with_resource(progress.shown(f"cauter {context.invoked_subcommand} is working"))
    for project in filter(None, (find_project(), User())):
        if project.commit_journal.exists():
            from cauterule_packs.git.commits import undo_killed_commit

            undo_killed_commit(project)


@click.command("help")
@click.argument("words", nargs=-1, metavar="[COMMAND]...")
@click.option("--all", "show_all", is_flag=True, help="List every command, and not only the everyday ones.")
@click.pass_context
def _help(context: click.Context, words: tuple[str, ...], show_all: bool) -> None:
    """List the commands, or show the help of one."""
    context.meta[_SHOW_ALL] = show_all
    shown = context.find_root()
    for word in words:
        if isinstance(shown.command, click.Group) and (found := shown.command.resolve_command(shown, [word])[1]):
            shown = click.Context(found, shown, word)
    click.echo(shown.get_help())


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # a pipe gets the system's code page
    try:
        status = cauter.main(prog_name="cauter", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except CauterError as error:
        status = _failed(str(error), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        status = _failed("interrupted.", _INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        status = _BROKEN_PIPE
    except OSError as error:
        where = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str | bytes) else ""
        status = _failed(f"{where}{error.strerror or error}. Check the path, its permissions and the free space.", 2)
    except Exception as error:
        if os.environ.get("CAUTER_DEBUG"):
            raise
        message = f"a bug in cauter: {type(error).__name__}: {error}. Run again with CAUTER_DEBUG=1, and report that."
        status = _failed(message, _BUG)
    gc.freeze()  # or Python looks through all our objects several times as it exits
    sys.exit(status if isinstance(status, int) else 0)


def _failed(message: str, status: int) -> int:
    click.echo(f"error: {printable(message)}", err=True)
    return status
