"""The secrets in a project's `.env` files. Elsewhere one may have no shape or place that tells what it is."""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_text
from cauterule_packs.history.model import AgentRun, Change, Step
from cauterule_packs.safety.redaction import REDACTED
from cauterule_packs.safety.secrets import secret_spans
from cauterule_packs.stamps import remembered

_FILES = (".env", ".env.local", ".envrc")
_MOST_BYTES = 1 << 20
_TOO_COMMON = r".{0,7}|[A-Za-z_-]{0,15}"  # as `postgres` or `shop_test`, which errors say for other reasons


def without_env_secrets(agent_run: AgentRun, roots: Sequence[str]) -> AgentRun:
    paths = tuple(f"{root}/{name}" for root in roots for name in _FILES)
    secrets = remembered(paths, paths, lambda: _secrets_in(paths), follow=True)
    if not secrets:
        return agent_run

    def hidden(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, REDACTED)
        return text

    def cleaned(step: Step) -> Step:
        changes = tuple(Change(path, *(each and hidden(each) for each in texts)) for path, *texts in step.changes)
        return step._replace(command=hidden(step.command), output=hidden(step.output), changes=changes)

    return agent_run._replace(steps=list(map(cleaned, agent_run.steps)), task=hidden(agent_run.task))


def _secrets_in(paths: Sequence[str]) -> list[str]:
    """Longest first, as one may hold another."""
    found: set[str] = set()
    for path in paths:
        with contextlib.suppress(CauterError):
            text = read_text(Path(path), _MOST_BYTES)
            found |= {text[start:end] for start, end in secret_spans(text)}
    return sorted((each for each in found if not re.fullmatch(_TOO_COMMON, each)), key=len, reverse=True)
