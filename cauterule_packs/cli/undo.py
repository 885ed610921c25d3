import os
import time
from collections.abc import Sequence
from datetime import datetime

import click

from cauterule_packs.checkpoints.losses import in_words, shown
from cauterule_packs.checkpoints.model import UNDO, Difference, is_gits_own
from cauterule_packs.checkpoints.place import without_git
from cauterule_packs.checkpoints.store import Store, opened
from cauterule_packs.checkpoints.undo import WHAT_IS_COVERED, Entry, Outcome, entries, undo
from cauterule_packs.checkpoints.upkeep import forget, wait_for_copies
from cauterule_packs.cli.common import at_most_one
from cauterule_packs.cli.output import json_option, say, say_json, say_some
from cauterule_packs.errors import FindingError
from cauterule_packs.history import spool
from cauterule_packs.history.model import UNDONE, Step
from cauterule_packs.project import Project, open_project
from cauterule_packs.text import counted, one_line

_AFTER_DASHES = "cauter.after_dashes"
_CALLS_SHOWN, _LINES_SHOWN = 20, 8


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_AFTER_DASHES] = len(args) - args.index("--") - 1 if "--" in args else 0
        return super().parse_args(ctx, args)


@click.command("undo", cls=_Command)
@click.argument("words", nargs=-1, metavar="[ID] [-- PATH...]")
@click.option(
    "--list", "lists", is_flag=True, help="List the commands and edits that removed or overwrote unsaved work."
)
@click.option("--forget", "forgets", is_flag=True, help="Erase the copies of these paths, or all copies.")
@json_option
@click.pass_context
def command(context: click.Context, words: tuple[str, ...], lists: bool, forgets: bool, as_json: bool) -> None:
    """Put back what an agent's command or edit destroyed: by default, the last loss that you were told of.

    ID is a number from --list. What it replaces is kept, so an undo can be undone.
    """
    at_most_one(list=lists, forget=forgets)
    project = without_git(".") or open_project()
    has_id = not (lists or forgets) and len(words) > context.meta[_AFTER_DASHES] and words[0].isdecimal()
    paths = [os.path.abspath(word) for word in words[has_id:]]
    if forgets:
        erased = forget(project, paths)
        say_json({"erased": erased}) if as_json else say(f"Erased {counted(erased, 'copy', 'copies')}.")
        return
    wait_for_copies(project)
    with opened(project) as store:
        if lists:
            _list(store, entries(store, paths), as_json, in_full=bool(paths))
            return
        outcome = undo(store, words[0] if has_id else None, paths)
    _note_for_reports(project, outcome)
    reverse = outcome.reverse and str(outcome.reverse)
    if as_json:
        fields = {"restored": outcome.restored, "failed": outcome.failures, "replaced": outcome.replaced}
        say_json({"id": str(outcome.call.id), **fields, "reverse": reverse})
    elif outcome.restored:
        _say_done(outcome)
    elif not outcome.failures:
        say(f"All is already as it was before `{one_line(outcome.call.command, 60)}`.")
    if outcome.failures:
        raise FindingError("\n  ".join(["Could not put back:", *outcome.failures]))


def _say_done(outcome: Outcome) -> None:
    say(f"Put back, as it was before `{one_line(outcome.call.command, 60)}`:")
    _say_some(outcome.restored)
    if outcome.reverse:
        number = outcome.reverse
        say(f"This undo is number {number} in `cauter undo --list`. To reverse it: cauter undo {number}")
    if outcome.replaced:
        say(f"These had changed since. For the newer version: cauter undo {outcome.reverse} -- PATH", "yellow")
        _say_some(outcome.replaced)
    if outcome.left:
        say(f"It also edited these, which stay as they are. To put one back: cauter undo {outcome.call.id} -- PATH")
        _say_some(outcome.left)
    for operation in outcome.ended:
        say(f"It also ended {operation}. If it committed that, commit these files too. Else stash them to start again.")


def _note_for_reports(project: Project, outcome: Outcome) -> None:
    """In history, which outlasts the copies. A call counts once, however many undos it takes."""
    call = outcome.call
    if outcome.restored and call.run and call.kind != UNDO:
        step = Step(UNDONE, "", time=time.time(), call_id=f"undo-{call.id}", acts=((UNDONE, ""),))
        spool.add(project, call.run, "", step)


def _list(store: Store, found: Sequence[Entry], as_json: bool, in_full: bool) -> None:
    if as_json:
        say_json({"calls": [_as_json(store, entry) for entry in found]})
        return
    if not found:
        say(f"No command is known to have destroyed unsaved work in the last {counted(store.limits.max_days, 'day')}.")
        say("Ignored build output, and most files outside the repository, are not watched.")
        say(WHAT_IS_COVERED)
        return
    visible = [entry for number, entry in enumerate(found) if in_full or number < _CALLS_SHOWN or entry.call.announced]
    for entry in visible:
        call = entry.call
        mark = "  [undone]" if call.is_undone else "  [work was lost]" if call.announced else ""
        when = datetime.fromtimestamp(call.time).strftime("%a %d %b %H:%M:%S")
        say(f"{call.id}  {when}  {one_line(call.command, 70)}{mark}", bold=bool(call.announced and not call.is_undone))
        files = [_described(store, row) for row in entry.destroyed if not is_gits_own(row.path)]
        repositories = sorted({row.before.tree for row in entry.destroyed if is_gits_own(row.path)})
        gone = [f"removed the worktree {shown(store, tree)}" for tree in repositories]
        files += [f"changed the permissions of {shown(store, path)}" for path in entry.modes()]
        _say_some([*gone, *files, *(f"dropped {in_words(store, move)}" for move in entry.commits)])
    if len(found) > len(visible):
        say(f"... and {counted(len(found) - len(visible), 'older one')}. For all on one file: cauter undo --list PATH")
    say("\nTo put back what one destroyed: cauter undo NUMBER. Nothing is lost by trying, as an undo can be undone.")


def _as_json(store: Store, entry: Entry) -> dict[str, object]:
    call = entry.call
    paths = (row.before.tree if is_gits_own(row.path) else row.path for row in entry.destroyed)
    return {
        "id": str(call.id),
        "command": call.command,
        "time": datetime.fromtimestamp(call.time).astimezone().isoformat(timespec="seconds"),
        "paths": sorted({shown(store, path) for path in (*paths, *entry.modes())}),
        "commits": [move.commit for move in entry.commits],
        "announced": bool(call.announced),
        "undone": call.is_undone,
    }


def _described(store: Store, row: Difference) -> str:
    old = row.before.unsaved
    verb = "created" if not row.before.work and not row.before.staged else "changed" if row.after.content else "removed"
    return f"{verb} {shown(store, row.path)}{' (no copy)' if old and not store.copies.has(old) else ''}"


def _say_some(lines: Sequence[str]) -> None:
    say_some([one_line(line, 200) for line in lines], _LINES_SHOWN, "    ")
