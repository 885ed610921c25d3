"""The words of a trigger or an error, in a form that survives paraphrase."""

import functools
import re
from typing import NamedTuple

from cauterule_packs.rules.conflicts import is_vague
from cauterule_packs.shell.programs import table

_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ments?|ions?|ings?|ers?|ed|es|(?<!s)s|e)$")
_IDENTIFIER = re.compile(r"\b(?:[A-Z]?[a-z]+(?:[A-Z][a-z]+)+|[A-Z]+_[A-Z_]+|[A-Z]{1,3}\d{3,})\b")


class Term(NamedTuple):
    key: str
    weight: float
    wording: frozenset[str] = frozenset()  # for a condition, the stems with which the trigger names it


@functools.cache
def listed(name: str) -> frozenset[str]:
    """One list of words in `wording.yaml`."""
    return frozenset(table("wording")[name].split())


@functools.cache
def _conditions(*kinds: str) -> re.Pattern[str]:
    groups = (f"(?P<{name}>{'|'.join(forms)})" for kind in kinds for name, forms in table("wording")[kind].items())
    return re.compile(rf"\b(?:{'|'.join(groups)})\b")


def words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    return re.findall(r"[^\W_]+", spaced.lower())


def stem(word: str) -> str:
    return re.sub(r"(?<=\w\w)([b-df-hj-np-rt])\1$", r"\1", _ENDING.sub("", word))


def keys_in(text: str) -> frozenset[str]:
    """All that a trigger's term could meet in this text."""
    plain = words(text)
    patterns = (_conditions("narrow", "broad"), _conditions("broad"))  # a narrow condition may hold a broad one
    conditions = (f"={found.lastgroup}" for pattern in patterns for found in pattern.finditer(" ".join(plain)))
    return frozenset([*map(stem, plain), *conditions, *(name.lower() for name in _IDENTIFIER.findall(text))])


def terms_of(text: str) -> list[Term]:
    """What the text claims about a failure. The narrower a term, the more it weighs."""
    known, condition, scenery = table("wording"), _conditions("narrow", "broad"), listed("scenery")
    text = _IDENTIFIER.sub(lambda name: name[0].lower() if name[0].lower() in scenery else name[0], text)
    plain = " ".join(words(text))
    names = [name for name in _IDENTIFIER.findall(text) if not condition.fullmatch(" ".join(words(name)))]
    terms = [Term(name.lower(), 1) for name in names]
    for found in condition.finditer(plain):
        name, wording = found.lastgroup, set(found[0].split()) - {"is", "was", "are", "be", "the", "a", "an"}
        weight = 2 if name in known["narrow"] else 0.7 if name in known["commonest"] else 1.2
        terms.append(Term(f"={name}", weight, frozenset(map(stem, wording))))
    for word in condition.sub("", plain).split():
        if not is_vague(word) and word not in listed("says_nothing"):
            terms.append(Term(stem(word), 0.4 if word.removesuffix("s") in scenery else 1))
    return list({term.key: term for term in terms}.values())
