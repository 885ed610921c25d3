"""The forms in which programs report errors, from `programs/errors.yaml`."""

import functools

from cauterule_packs.cues import Cues
from cauterule_packs.shell.programs import table


@functools.cache
def forms(kind: str) -> str:
    """One regular expression for all of a kind."""
    return "|".join(table("errors")[kind])


def cued(kind: str, text: str) -> list[tuple[str, str]]:
    """The forms of a kind that the text may have, each after the cue that it holds."""
    return [(cue, table("errors")[kind][cue][0]) for cue in _cues(kind).found_in(text)]


@functools.cache
def _cues(kind: str) -> Cues:
    return Cues(table("errors")[kind])
