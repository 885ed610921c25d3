"""What came from a log enters git only if it is known to be harmless. What people write is their own affair."""

import contextlib
import re
from collections.abc import Iterator

from cauterule_packs.documents.load import InvalidDocumentError, Source, parse
from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import FindingError
from cauterule_packs.rules.provenance import Provenance
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.private import private_values, texts_in
from cauterule_packs.safety.vocabulary import PLACEHOLDER, Argument, Vocabulary

_LEARNED_SOURCES = ("history", "live", "model", "correction", "agent", "ci")
_COMMAND_KEYS = ("command", "run", "instead", "ran")
_REMEDY = "Put a variable or a capture there, or write the rule into .cauterule/rules yourself."


class NeedsAPersonError(FindingError):
    """Nothing is wrong with the rule, and only a person can say that it may be published."""


def is_learned(provenance: Provenance) -> bool:
    return provenance.source in _LEARNED_SOURCES or bool(provenance.failure or provenance.written_from)


def holds_learned_rule(data: bytes) -> bool:
    with contextlib.suppress(InvalidDocumentError):
        return is_learned(Provenance.read(parse(Source.decode("", data)).get("provenance")))
    return False


def shareable(rule: Rule, vocabulary: Vocabulary, attended: bool = False) -> Rule:
    """With placeholders for what its examples recorded. If the rule itself needs such a value, it stays local.

    A person who has `attended` may publish an argument that we do not know, and never a credential.
    """
    if not is_learned(rule.provenance):
        return rule
    claim = {key: value for key, value in rule.document.items() if key not in ("examples", "provenance")}
    examples = None if rule.policy and rule.provenance.model else rule.document.get("examples")  # it made those up
    recorded = {each.text: each for _, each in _arguments({"examples": examples}, vocabulary)}
    echoed = [
        (field, each) for field, text in texts_in(claim) for each in recorded.values() if _quotes(text, each.text)
    ]
    needed = [*_arguments(claim, vocabulary), *echoed]
    for field, argument in sorted(needed, key=lambda each: not each[1].is_credential):
        if kinds := ["a credential"] * argument.is_credential or [each.kind for each in private_values(argument.text)]:
            raise FindingError(f"{rule.id} stays local: `{field}` holds {kinds[0]} from a log. {_REMEDY}")
        if not attended:
            raise NeedsAPersonError(
                f"{rule.id} stays local: `{field}` has an argument from a log that no tracked file holds. "
                f"Read it with `cauter show {rule.id}`. If it is no secret, run `cauter promote {rule.id}`."
            )
    hidden = sorted(recorded.keys() - {each.text for _, each in needed}, key=len, reverse=True)
    known = Vocabulary(also=" ".join(text for _, text in texts_in(claim)))
    document = {**rule.document}
    for key in document.keys() & {"examples", "provenance"}:
        document[key] = _without(hidden, document[key], known if key == "provenance" else None)
    _refuse_new_values(rule.id, {}, document, _REMEDY)
    return rule._replace(document=document)


def why_local(rule: Rule, vocabulary: Vocabulary) -> str:
    try:
        shareable(rule, vocabulary)
    except FindingError as error:
        return str(error)
    return ""


def refuse_private(
    name: str, before: bytes | None, after: bytes, remedy: str = _REMEDY, vocabulary: Vocabulary | None = None
) -> None:
    """For a YAML file. A value that it had before is in git already."""
    old, new = parse(Source.decode(name, before)) if before else {}, parse(Source.decode(name, after))
    _refuse_new_values(name, old, new, remedy)
    for field, argument in _arguments(new, vocabulary) if vocabulary else ():
        if not any(_quotes(text, argument.text) for _, text in texts_in(old)):
            raise FindingError(f"{name} stays local: `{field}` has an argument that no tracked file holds. {remedy}")


def refuse_private_pattern(grounded: Rule) -> None:
    """A person wrote its words, and its pattern was derived from a log."""
    words = {"trigger": grounded.trigger, "directive": grounded.directive, "because": grounded.because}
    claim = {part: grounded.document[part] for part in ("when", "do")}
    _refuse_new_values(grounded.id, words, claim, "Write `when.output` yourself, with a capture in its place.")


def _arguments(document: Document, vocabulary: Vocabulary) -> Iterator[tuple[str, Argument]]:
    """The unknown ones, of each command that the document holds or quotes."""
    for field, text in texts_in(document):
        lines = [text] if field.rpartition(".")[2] in _COMMAND_KEYS else []
        lines += re.findall("`([^`]+)`", text) if field in ("do.directive", "do.because") else []
        yield from ((field, each) for line in lines for each in vocabulary.unknown(line))


def _quotes(text: str, value: str) -> bool:
    return bool(re.search(_alone(value), text))


def _alone(value: str) -> str:
    return rf"(?<!\w){re.escape(value)}(?!\w)"


def _without(values: list[str], part: object, known: Vocabulary | None) -> object:
    """`known` also masks the other commands that a text quotes."""
    if isinstance(part, dict):
        return {key: _without(values, each, known) for key, each in part.items()}
    if isinstance(part, list | tuple):
        return [_without(values, each, known) for each in part]
    if not isinstance(part, str) or (known and "`" not in part):
        return part
    for value in values:
        part = re.sub(_alone(value), PLACEHOLDER, part)
    return known.prose(part) if known else part


def _refuse_new_values(name: str, before: Document, after: Document, remedy: str) -> None:
    known = {value.text for _, text in texts_in(before) for value in private_values(text)}
    for field, text in texts_in(after):
        if value := next((each for each in private_values(text) if each.text not in known), None):
            raise FindingError(f"{name} stays local: `{field}` holds {value.kind} from a log. {remedy}")
