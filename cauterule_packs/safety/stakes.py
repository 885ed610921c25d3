"""What an effect would lose here. A guard lets a command be that would lose nothing."""

from pathlib import Path

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.errors import CauterError
from cauterule_packs.git.look import NoAnswerError
from cauterule_packs.safety import risks
from cauterule_packs.safety.effects import Effect, Reach, effects
from cauterule_packs.safety.file_stakes import file_loss
from cauterule_packs.safety.git_stakes import git_loss
from cauterule_packs.safety.work import NOTHING, Site, Stake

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
    try:
        loss = _loss(effect, Site(cwd, effect.folder, run))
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
        return NOTHING if database == ":memory:" or site.is_scratch(database) else None
    if call.program == "git" and not call.only_shows_text:
        return git_loss(effect, site)
    return None if effect.reach is Reach.LIKELY else file_loss(effect, site)
