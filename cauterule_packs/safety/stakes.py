"""What an effect would lose here. A guard lets a command be that would lose nothing."""

from pathlib import Path

from cauterule_packs.git.look import NoAnswerError
from cauterule_packs.safety import risks
from cauterule_packs.safety.effects import Effect, Reach
from cauterule_packs.safety.file_stakes import file_loss
from cauterule_packs.safety.git_stakes import git_loss
from cauterule_packs.safety.work import Site

_IN_GENERAL = {
    risks.FORCE_PUSH: "commits on the remote",
    risks.DISCARDS_WORK: "work that may exist nowhere else",
    risks.RECURSIVE_DELETE: "files that may exist nowhere else",
    risks.DESTROYS_DATA: "data that may exist nowhere else",
}


def at_stake(effect: Effect, cwd: Path | None, since: float | None = None) -> str:
    """What the effect puts at risk, in words, or nothing.

    Without `cwd` the line's words alone decide. `since` is when the agent's run began: what it wrote after that is
    its own to remove by name.
    """
    if effect.code not in _IN_GENERAL:
        return "what the rule protects"
    try:
        loss = _loss(effect, Site(cwd, effect.folder, since))
    except (NoAnswerError, OSError):
        loss = None
    if loss is None:
        return "" if effect.doubtful else _IN_GENERAL[effect.code]
    return loss


def _loss(effect: Effect, site: Site) -> str | None:
    """None where it cannot be known."""
    call = effect.call
    if call.facts.opens_a_file:
        database = "".join(call.operands[:1])
        return "" if database == ":memory:" or site.is_scratch(database) else None
    if call.program == "git" and not call.only_shows_text:
        return git_loss(effect, site)
    return None if effect.reach is Reach.LIKELY else file_loss(effect, site)
