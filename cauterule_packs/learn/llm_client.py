"""One question to a language model. Which model, where, and with what key is for the user alone to say."""

import json
import os
import re
import time
import urllib.parse
from dataclasses import dataclass
from typing import Any, NamedTuple

from cauterule_packs import http
from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.learn.llm_program import AGENT, COMMAND, ProgramError, command_of, reply_of

VARIABLE = "CAUTER_MODEL"

_RETRIES = 2
_SILENCES_IN_A_ROW = 3
_LONGEST_WAIT = 60
_OLLAMA_PROMPT_TOKENS = 6192  # its default context can be too short for a prompt and a reply
_CUT_OFF = "the reply was cut off at {limit} tokens, thinking included. Raise `model.max_reply_tokens` in the config"
_UNFINISHED = {
    "length": _CUT_OFF,
    "max_tokens": _CUT_OFF,
    "model_context_window_exceeded": "the request is too long for this model",
    "content_filter": "the model refused",
    "refusal": "the model refused",
    "schema_enforcement_failed": "the reply does not fit the schema",
}


class _Api(NamedTuple):
    address_variable: str
    address: str
    route: str
    key_variable: str = ""


_APIS = {
    "openai": _Api("OPENAI_BASE_URL", "https://api.openai.com/v1", "/chat/completions", "OPENAI_API_KEY"),
    "anthropic": _Api("ANTHROPIC_BASE_URL", "https://api.anthropic.com", "/v1/messages", "ANTHROPIC_API_KEY"),
    "ollama": _Api("OLLAMA_HOST", "http://127.0.0.1:11434", "/api/chat"),
}


class BadReplyError(CauterError):
    """This reply is of no use. The next may be."""


class ModelUnavailableError(CauterError):
    """No further request is worth making in this run."""


class Model(NamedTuple):
    api: str
    name: str
    url: str  # empty for a program
    max_requests: int = 10
    drafts: int = 3
    timeout: int = 300
    max_reply_tokens: int = 8000

    def __str__(self) -> str:
        """It is written into rules, so it holds no path of this machine and no argument."""
        return f"{self.api}:{os.path.basename(self.name.split()[0]) if self.api == COMMAND else self.name}"


@dataclass
class Usage:
    requests: int = 0  # retries included
    cached: int = 0
    input_tokens: int | None = None  # as the server counts them; None if it never said
    output_tokens: int | None = None


def chosen_model(named: str | None, limits: Document) -> Model | None:
    """By flag, else by the environment. The tracked config gives only `limits`: a pull cannot send data anywhere."""
    named = named or os.environ.get(VARIABLE)
    if not named:
        return None
    kind, _, name = named.partition(":")
    if kind not in (AGENT, COMMAND, *_APIS) or not name.strip():
        kinds = f"{AGENT}:NAME, {COMMAND}:PROGRAM, or API:NAME, where API is one of {', '.join(_APIS)}"
        raise CauterError(f"`{named}` names no model. Write {kinds}.")
    numbers = {key: int(limits[key]) for key in Model._field_defaults if key in limits}
    if kind not in _APIS:
        command_of(kind, name)
    return Model(kind, name, _address(kind) + _APIS[kind].route if kind in _APIS else "", **numbers)


def _address(kind: str) -> str:
    api = _APIS[kind]
    address = os.environ.get(api.address_variable, "").strip().rstrip("/") or api.address
    if kind == "ollama" and "://" not in address:
        address = f"http://{address}" if re.search(r":\d+$", address) else f"http://{address}:11434"
    try:
        parts = urllib.parse.urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.username
    except ValueError:
        usable = False
    if not usable or not address.isascii():
        raise CauterError(f"{api.address_variable} is no http or https address, or has a password in it. Correct it.")
    return address


class Client:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.usage = Usage()
        self._older_server = False
        self._silences = 0

    def ask(self, system: str, prompt: str, schema: Document | None) -> str:
        """A request that gets no reply costs only itself, unless several in a row get none."""
        if self._silences >= _SILENCES_IN_A_ROW:
            raise ModelUnavailableError(f"{self._silences} requests in a row got no reply, so no more are sent.")
        try:
            text = self._ask_server(system, prompt, schema) if self.model.url else self._ask_program(system, prompt)
        except (ProgramError, http.TooSlowError) as error:
            self._silences += 1
            raise BadReplyError(str(error).rstrip(".")) from error
        self._silences = 0
        return text

    def _ask_program(self, system: str, prompt: str) -> str:
        self._count_request()
        return reply_of(self.model.api, self.model.name, f"{system}\n\n{prompt}\n", self.model.timeout)

    def _count_request(self) -> None:
        if self.usage.requests >= self.model.max_requests:
            raise ModelUnavailableError(
                f"the cap of {self.model.max_requests} requests is reached. Run again for the rest."
            )
        self.usage.requests += 1

    def _ask_server(self, system: str, prompt: str, schema: Document | None) -> str:
        reply = self._post(self._body(system, prompt, schema, self._older_server))
        if reply.status in (400, 422) and self.model.api == "openai" and not self._older_server:
            # A compatible server may know neither the schema nor the newer name of the limit.
            older = self._post(self._body(system, prompt, schema, older_server=True))
            self._older_server = older.ok
            reply = older if older.status not in (400, 422) else reply
        if reply.status in (400, 413, 422):
            raise BadReplyError(f"the server answered {reply.error_line}")
        if not reply.ok:
            raise ModelUnavailableError(f"the server answered {reply.error_line.rstrip('.')}. {self._remedy(reply)}")
        try:
            return self._text(reply.data)
        except (AttributeError, LookupError, TypeError) as error:
            raise BadReplyError(f"the reply is not in the form of the {self.model.api} API") from error

    def _body(self, system: str, prompt: str, schema: Document | None, older_server: bool) -> Document:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": prompt}]
        body: Document = {"model": self.model.name, "messages": messages}
        limit = self.model.max_reply_tokens
        if self.model.api == "anthropic":
            form: Document = {"output_config": {"format": {"type": "json_schema", "schema": schema}}} if schema else {}
            return body | {"messages": messages[1:], "system": system, "max_tokens": limit, **form}
        if self.model.api == "ollama":
            options = {"num_ctx": _OLLAMA_PROMPT_TOKENS + limit, "num_predict": limit}
            return body | {"stream": False, "format": schema or "json", "options": options}
        if older_server:
            return body | {"max_tokens": limit}
        form = {"type": "json_schema", "json_schema": {"name": "rules", "strict": True, "schema": schema}}
        return body | {"max_completion_tokens": limit, **({"response_format": form} if schema else {})}

    def _headers(self) -> dict[str, str]:
        api = _APIS[self.model.api]
        key = os.environ.get(api.key_variable, "").strip()
        token = os.environ.get("ANTHROPIC_AUTH_TOKEN", "").strip() if self.model.api == "anthropic" else key
        if not (key or token) and api.key_variable and self.model.url.startswith(f"{api.address}/"):
            raise ModelUnavailableError(
                f"there is no key. Set {api.key_variable}, or {api.address_variable} for another server."
            )
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if self.model.api == "anthropic":
            headers |= {"anthropic-version": "2023-06-01", **({"x-api-key": key} if key else {})}
        return headers

    def _post(self, body: Document) -> http.Reply:
        headers, attempt = self._headers(), 0
        while True:
            self._count_request()
            wait = 0.5 * 2**attempt
            try:
                reply = http.send("POST", self.model.url, headers, body, self.model.timeout)
            except http.TooSlowError:
                raise
            except http.UnreachableError as error:
                if attempt == _RETRIES or self.usage.requests == self.model.max_requests:
                    raise ModelUnavailableError(str(error)) from error
            else:
                wait = _wait_asked(reply, wait)
                if attempt == _RETRIES or wait > _LONGEST_WAIT or not _is_passing_trouble(reply):
                    return reply
            time.sleep(wait)
            attempt += 1

    def _text(self, data: Any) -> str:
        counts = data.get("usage") or data
        self._count("input_tokens", counts, "prompt_tokens", "prompt_eval_count")
        self._count("output_tokens", counts, "completion_tokens", "eval_count")
        if self.model.api == "anthropic":
            ending = data.get("stop_reason")
            text = "".join(block["text"] for block in data["content"] if block["type"] == "text")
        elif self.model.api == "ollama":
            ending, text = data.get("done_reason"), data["message"]["content"]
        else:
            choice = data["choices"][0]
            ending = "refusal" if choice["message"].get("refusal") else choice.get("finish_reason")
            text = choice["message"].get("content")
        if ending in _UNFINISHED:
            raise BadReplyError(_UNFINISHED[ending].format(limit=self.model.max_reply_tokens))
        return text if isinstance(text, str) else json.dumps(text)

    def _count(self, field: str, counts: Document, *other_names: str) -> None:
        for number in map(counts.get, (field, *other_names)):
            if isinstance(number, int):
                setattr(self.usage, field, (getattr(self.usage, field) or 0) + number)
                return

    def _remedy(self, reply: http.Reply) -> str:
        api = _APIS[self.model.api]
        if reply.status in (401, 403) and api.key_variable:
            return f"Check {api.key_variable}."
        if reply.status == 429 or reply.status >= 500:
            return "Check your quota, or try again later."
        return f"Check the model's name and {api.address_variable}."


def _is_passing_trouble(reply: http.Reply) -> bool:
    if reply.ok or "insufficient_quota" in reply.text:
        return False
    advice = reply.headers.get("x-should-retry")
    return advice == "true" or (advice != "false" and (reply.status in (408, 409, 429) or reply.status >= 500))


def _wait_asked(reply: http.Reply, otherwise: float) -> float:
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", reply.headers.get(header, "")):
            return float(reply.headers[header]) * unit
    return otherwise
