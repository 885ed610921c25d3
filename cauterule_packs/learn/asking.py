"""Requests to a model, each made once. What goes wrong with one costs none of the others."""

import contextlib
import dataclasses
import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.learn.llm_client import BadReplyError, Client, Model, ModelUnavailableError
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.redaction import redact
from cauterule_packs.text import counted, printable

_LONGEST_REPLY, _MOST_ROWS, _MOST_STARTS = 500_000, 200, 20
_AGAIN = (
    "\n\nYou answered this before, and these rules were rejected. Answer in the same form with a corrected rule for "
    "each, and no others. Leave one out if it cannot be made right.\n"
)


class Request(NamedTuple):
    about: str  # for a person
    system: str
    prompt: str
    schema: Document | None = None

    def again(self, rejected: Sequence[tuple[Document, str]]) -> "Request":
        rows = [{"rule": row, "rejected_because": redact(reason)} for row, reason in rejected]
        return self._replace(prompt=self.prompt + _AGAIN + json.dumps(rows, ensure_ascii=False))


class Question(Protocol):
    def draft(self, row: Document, model: str) -> Rule: ...


class Drafts(NamedTuple):
    rules: list[tuple[Document, Rule]]  # each with its row of the reply
    rejected: list[tuple[Document, str]]  # the other rows, each with the reason


class Asker:
    def __init__(self, model: Model, cache: Path | None) -> None:
        self.model = model
        self.cache = cache
        self.client = Client(model)
        self.problems: list[str] = []
        self.drafts = 0
        self._is_available = True

    def drafts_for(self, question: Question, request: Request) -> Drafts | None:
        """None if the model was not asked."""
        rows, drafts = self._rows(request), Drafts([], [])
        for row in rows or ():
            try:
                drafts.rules.append((row, question.draft(row, str(self.model))))
            except CauterError as error:
                drafts.rejected.append((row, str(error)))
        self.drafts += len(drafts.rules)
        return None if rows is None else drafts

    def _rows(self, request: Request) -> list[Document] | None:
        rows = self.cached(request)
        self.client.usage.cached += rows is not None
        if rows is not None or not self._is_available:
            return rows
        try:
            rows = _rows_in(self.client.ask(request.system, request.prompt, request.schema))
        except BadReplyError as error:
            self.problems.append(redact(f"no rule for {request.about}: {error}."))
            return []
        except ModelUnavailableError as error:
            self._is_available = False
            self.problems.append(redact(str(error)))
            return None
        if file := self._file(request):
            write_atomically(file, json.dumps({"rules": rows}))
        return rows

    def cached(self, request: Request) -> list[Document] | None:
        with contextlib.suppress(OSError, BadReplyError):
            return _rows_in(file.read_text(errors="replace")) if (file := self._file(request)) else None
        return None

    @property
    def summary(self) -> str:
        usage = self.client.usage
        used = f"{counted(usage.requests, 'request')} and {usage.cached} cached"
        if usage.input_tokens is not None:
            used += f", {usage.input_tokens:,} tokens in and {usage.output_tokens or 0:,} out"
        return f"{self.model}: {counted(self.drafts, 'draft')} from {used}."

    def as_json(self) -> dict[str, Any]:
        return {"name": str(self.model), **dataclasses.asdict(self.client.usage), "problems": self.problems}

    def _file(self, request: Request) -> Path | None:
        asked = json.dumps([self.model.url, self.model.name, *request[1:]])
        return self.cache and self.cache / f"{hashlib.sha256(asked.encode()).hexdigest()[:32]}.json"


def _rows_in(reply: str) -> list[Document]:
    """An agent may put words or a fence around its answer."""
    reply = reply[:_LONGEST_REPLY].rpartition("</think>")[2]
    for start in [found.start() for found in re.finditer(r'\{\s*"rules"', reply)][: -_MOST_STARTS - 1 : -1]:
        with contextlib.suppress(ValueError, RecursionError):
            rows = json.JSONDecoder().raw_decode(reply, start)[0]["rules"]
            if isinstance(rows, list):
                return [_cleaned(row) for row in rows[:_MOST_ROWS] if isinstance(row, dict)]
    raise BadReplyError("the reply is not JSON with a list of `rules`")


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {printable(key): _cleaned(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    return redact(printable(value)) if isinstance(value, str) else value
