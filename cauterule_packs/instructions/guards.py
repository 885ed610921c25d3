"""A plain ban in an instruction file, as a guard that enforces it."""

import re

from cauterule_packs.documents.formats import with_format
from cauterule_packs.documents.problems import WARNING, Document
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.rule import Rule
from cauterule_packs.shell.programs import program, program_name

_NEVER = r"(?:never|do not|don.t|(?:you )?must not)(?: ever)?:?"
_COMMAND = r"(`[^`]+`|[a-z][\w-]*)"
_ONE_OR_MORE = r"(`[^`]+`(?:(?:,|,? n?or) `[^`]+`)*|[a-z][\w-]*(?:(?:,|,? n?or) [a-z][\w-]*)*)"
# What may follow a ban without making it depend on anything.
_END = (
    r"(?: directly| yourself| manually| by hand| here| in this (?:repo|repository|project))*"
    r"( without (?:asking|(?:my |explicit )*(?:approval|permission|confirmation))(?: first)?)?"
    r"(?:[.!]?$|(?:[.;!]| ?[\u2013\u2014] ?| -+) ?(?!.*\b(?:unless|except|if|when|only)\b).*)"
)
_BAN = re.compile(rf"(?i){_NEVER} (run|execute|use|call) {_ONE_OR_MORE}{_END}")
_PREFERENCE = re.compile(
    rf"(?i)(?:always |only )?(?:use|run) {_COMMAND}(?: for [\w ]+?)?"
    rf"(?:,? (?:and )?(?:not|never)| instead of| rather than| \(not) {_ONE_OR_MORE}\)?{_END}"
)
_FILE_BAN = re.compile(
    rf"(?i){_NEVER} (edit|modify|change|touch|read|open) (?:(?:the |any )?(?:files?|anything) (?:in|under) )?"
    rf"{_ONE_OR_MORE}{_END}"
)


def as_guard(document: Document) -> Document | None:
    """None unless the directive bans a command or a file outright, and the guard passes its own examples."""
    text = re.sub(r"\*\*|__", "", document["do"]["directive"])
    found = _command_guard(text) or _file_guard(text)
    if not found:
        return None
    when, do, examples = found
    guard = {
        **document,
        "when": {**document["when"], **when},
        "do": {**document["do"], **do, "policy": True},
        "examples": examples,
    }
    rule = Rule.from_document(guard := with_format(guard, "rule"))
    is_sound = all(each.severity == WARNING for each in (*lint_rule(rule), *example_findings(rule)))
    return guard if is_sound else None


def _command_guard(text: str) -> tuple[Document, Document, Document] | None:
    if ban := _BAN.fullmatch(text):
        preferred, banned, asks = "", _listed(ban[2]), ban[3]
        is_command = ban[1].lower() in ("run", "execute") and "`" in ban[2]
    elif preference := _PREFERENCE.fullmatch(text):
        preferred, banned, asks = preference[1].strip("`"), _listed(preference[2]), preference[3]
        is_command = False
    else:
        return None
    if not all(re.fullmatch(r"[\w./][\w ./:=@+-]*", each) for each in banned):
        return None
    if not is_command and not all(program(program_name(each.split()[0])).is_a_tool for each in banned):
        return None
    when: Document = {"command": banned if banned[1:] else banned[0]}
    do: Document = {"guard": "ask" if asks else "deny"}
    examples = {"fires": [{"command": each} for each in banned], "silent": [{"command": f"echo {banned[0]}"}]}
    if preferred:
        examples["silent"].append({"command": preferred})
    # Only a prefix keeps the arguments' meaning: `npm ci` is not `pnpm ci`.
    if preferred.endswith(f" {banned[0]}") and not banned[1:]:
        when["unless"] = {"command": preferred}
        do["instead"] = f"{preferred} {{args}}"
    return when, do, examples


def _file_guard(text: str) -> tuple[Document, Document, Document] | None:
    ban = _FILE_BAN.fullmatch(text)
    if not ban or "`" not in ban[2]:
        return None
    paths = [each.removeprefix("./") for each in _listed(ban[2])]
    if not all(re.fullmatch(r"[\w.*/-]*[./][\w.*/-]*", each) for each in paths):
        return None
    globs = [f"{each}**" if each.endswith("/") else each if "/" in each else f"**/{each}" for each in paths]
    when = {"tool": "read" if ban[1].lower() in ("read", "open") else "edit", "file": globs if globs[1:] else globs[0]}
    examples = {"fires": [{"command": re.sub(r"\*+", "a", each.removeprefix("**/"))} for each in globs]}
    return when, {"guard": "ask" if ban[3] else "deny"}, examples


def _listed(text: str) -> list[str]:
    return [each.strip() for each in re.findall(r"`([^`]+)`", text)] or re.split(r",? n?or |, ", text)
