"""The forms in which programs report errors, from `programs/errors.yaml`."""

import functools

from cauterule_packs.shell.programs import table


@functools.cache
def forms(kind: str) -> str:
    """One regular expression for all of a kind."""
    return "|".join(table("errors")[kind])


@functools.cache
def cued(kind: str) -> dict[str, str]:
    """Each form, under a text that its line holds."""
    return {cue: form for cue, (form, _) in table("errors")[kind].items()}
