"""What an effect would lose here. A guard lets a command be that would lose nothing."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from cauterule_packs.errors import CauterError
from cauterule_packs.git.look import NoAnswerError
from cauterule_packs.safety import risks
from cauterule_packs.safety.effects import Effect, Reach, effects
from cauterule_packs.safety.file_stakes import file_loss
from cauterule_packs.safety.git_stakes import closing_loss, git_loss
from cauterule_packs.safety.work import NOTHING, Site, Stake

if TYPE_CHECKING:
    from cauterule_packs.checkpoints.run import Run

_DATABASES = (".sqlite3", ".sqlite", ".db")
_IN_GENERAL = {
    risks.FORCE_PUSH: "commits on the remote",
    risks.DISCARDS_WORK: "work that may exist nowhere else",
    risks.RECURSIVE_DELETE: "files that may exist nowhere else",
    risks.DESTROYS_DATA: "data that may exist nowhere else",
}


def at_stake(effect: Effect, cwd: Path | None, run: Run | None = None) -> str:
    """What the effect puts at risk, in words, or nothing. Without `cwd` the line's words alone decide."""
    return _stake(effect, cwd, run).words if effect.code in _IN_GENERAL else "what the rule protects"


def is_undoable(line: str, cwd: Path, run: Run) -> bool:
    """Whether a checkpoint holds all that the line puts at risk."""
    stakes = (_stake(each, cwd, run) for each in effects(line, cwd) if each.code in _IN_GENERAL)
    return all(each.is_kept for each in stakes if each)


def _stake(effect: Effect, cwd: Path | None, run: Run | None) -> Stake:
    is_as_seen = all(each.only_looks or each.program in ("cd", "rm", "mkdir") for each in effect.before)
    try:
        loss = _loss(effect, Site(cwd, effect.folder, run, is_as_seen))
    except (NoAnswerError, CauterError, OSError):
        loss = None
    if loss is None:
        return NOTHING if effect.doubtful else Stake(_IN_GENERAL[effect.code])
    return loss


def _loss(effect: Effect, site: Site) -> Stake | None:
    """None where it cannot be known."""
    call = effect.call
    if call.facts.opens_a_file:
        database = "".join(call.operands[:1])
        return NOTHING if database == ":memory:" or site.is_scratch(database) or site.is_own(database) else None
    if effect.code == risks.DESTROYS_DATA and _is_in_own_app(effect, site):
        return NOTHING
    if call.program == "gh" and call.operands[:2] == ["pr", "close"]:
        return closing_loss(site)
    if call.program == "git" and not call.only_shows_text:
        return git_loss(effect, site)
    return None if effect.reach is Reach.LIKELY else file_loss(effect, site)


def _is_in_own_app(effect: Effect, site: Site) -> bool:
    """The agent wrote the framework's script and the database beside it, and the line points at no other."""
    call = effect.call
    script, folder = call.words[0].value, site.path(".")
    is_plain = not call.parsed.options and not any(each.assignments for each in (call, effect.command))
    is_plain &= not any(each.program in ("export", "source", ".") for each in effect.before)
    if not (call.facts.runs_tasks and is_plain and folder and site.is_own(script)):
        return False
    databases = [each.name for each in Path(folder).iterdir() if each.suffix in _DATABASES]
    return bool(databases) and site.is_own(*databases)
