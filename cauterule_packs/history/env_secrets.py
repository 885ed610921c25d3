"""The secrets in a project's `.env` files. Elsewhere one may have no shape or place that tells what it is."""

import contextlib
import functools
import glob
import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_text
from cauterule_packs.history.model import AgentRun, Change, Step
from cauterule_packs.safety.redaction import REDACTED
from cauterule_packs.safety.secrets import is_secret_file, secret_spans
from cauterule_packs.safety.vocabulary import Vocabulary
from cauterule_packs.stamps import remembered

_MOST_BYTES = 1 << 20
_SHORTEST = 6
_WORDS = r"[A-Za-z_ -]{0,15}"  # as `postgres` or `shop_test`, which errors say for other reasons
_SETTING = r"""(?m)^[# \t]*+(?:export[ \t]++)?([\w.-]++)[ \t]*+=[ \t]*+("[^"\n]*|'[^'\n]*|[^\s"']+)"""
_USUAL = ("postgres", "mariadb", "secret", "password", "example", "default", "development")
_HARMLESS_NAME = r"(?i)(?:.*_)?(?:name|user|host|port|ur[li]|dir|path|file|region|env|model|version|db|database)"
_HARMLESS_VALUE = rf"{_WORDS}|[\d.:]+|[/.~$].*|\w+://.*"
_vocabulary = functools.lru_cache(maxsize=4)(Vocabulary)  # each reads up to 16 MiB of the last commit


def without_env_secrets(agent_run: AgentRun, roots: Sequence[str]) -> AgentRun:
    """Those of the root, and of each folder that the run works in."""
    moves = ((step.cwd, to) for step in agent_run.steps for to in ("", *re.findall(r"cd ([\w./-]+)", step.command)))
    folders = {"", *(posixpath.join(*each) for each in set(moves))}
    found = {(*each, root) for root in roots for folder in folders for each in _secrets_in(root, folder)}
    secrets = sorted(found, key=lambda each: len(each[0]), reverse=True)  # as one may hold another
    if not secrets:
        return agent_run

    def hidden(text: str) -> str:
        for secret, is_sure, root in secrets:
            if secret in text and (is_sure or not _is_published(secret, root)):
                text = text.replace(secret, REDACTED)
        return text

    def cleaned(step: Step) -> Step:
        changes = tuple(Change(path, *(each and hidden(each) for each in texts)) for path, *texts in step.changes)
        return step._replace(command=hidden(step.command), output=hidden(step.output), changes=changes)

    return agent_run._replace(steps=list(map(cleaned, agent_run.steps)), task=hidden(agent_run.task))


def _secrets_in(root: str, folder: str) -> list[tuple[str, bool]]:
    place = posixpath.normpath(posixpath.join(root, folder))
    names = glob.glob(".env*", root_dir=place) if Path(place).is_relative_to(root) and os.path.isdir(place) else ()
    paths = tuple(f"{place}/{name}" for name in names if is_secret_file(name))
    return remembered(paths, paths, lambda: [each for path in paths for each in _values_of(path)], follow=True)


def _values_of(path: str) -> list[tuple[str, bool]]:
    """Each that may be a secret, and whether it surely is."""
    with contextlib.suppress(CauterError):
        text = read_text(Path(path), _MOST_BYTES)
        marked = {text[start:end] for start, end in secret_spans(text)}
        written = (value for name, value in re.findall(_SETTING, text) if not re.fullmatch(_HARMLESS_NAME, name))
        settings = (value.lstrip("\"'").strip() for value in written)
        values = marked.union(each for each in settings if not re.fullmatch(_HARMLESS_VALUE, each)).difference(_USUAL)
        return [(each, each in marked and not re.fullmatch(_WORDS, each)) for each in values if len(each) >= _SHORTEST]
    return []


def _is_published(value: str, root: str) -> bool:
    """What the last commit holds is no secret. The vocabulary would pass over what reads as a variable."""
    return not re.search(r"[${]", value) and _vocabulary(Path(root)).has(value)
