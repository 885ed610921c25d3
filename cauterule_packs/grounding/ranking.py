"""How well a text-only trigger describes each recorded failure. This only ever proposes."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cauterule_packs.failures.clusters import Cluster, Failure
from cauterule_packs.failures.signatures import printed_lines
from cauterule_packs.grounding.embeddings import Embedder
from cauterule_packs.grounding.terms import Term, keys_in, stem, terms_of
from cauterule_packs.history.outcome import error_lines
from cauterule_packs.likeness import alike
from cauterule_packs.shell.errors import forms
from cauterule_packs.shell.programs import program_name, table, words
from cauterule_packs.text import strip_colour

# By whether the log is raw, and whether embeddings are used. `python -m benchmarks.grounding` derives them.
THRESHOLDS = {(False, False): 0.55, (True, False): 0.55, (False, True): 0.6, (True, True): 0.65}

_CLEAN_LINES = 6
_PASSAGE_LINES = 3
_OTHER_WORDING = 0.8  # the credit for a condition that the error names in other words than the trigger's
_NEAR_WORD = 88  # of 100
# Embeddings add what words miss. They add only so much, since any two errors of one command are near in meaning.
_SHARE_OF_MEANING, _MOST_FROM_MEANING = 0.8, 0.3
_MOST_EMBEDDED = 40

TOOLS = words("tools")


class Likeness(NamedTuple):
    cluster: Cluster
    score: float
    threshold: float


class _Profile(NamedTuple):
    cluster: Cluster
    text: str  # where a program that took part would be named, in lower case
    head: frozenset[str]
    command: frozenset[str]
    passages: dict[str, frozenset[str]]
    raw: bool


class Trigger(NamedTuple):
    text: str
    programs: list[str]
    subcommand: str | None  # of the first program
    terms: list[Term]  # without those
    readings: list[list[Term]]  # all the terms, then those of each side of an "or" that can stand alone


def distinctive_lines(failure: Failure) -> list[str]:
    """The error_line, the other lines that have the form of an error, then the rest but for stack frames and source."""
    rest = [
        line.strip() for line in strip_colour(failure.step.output).splitlines() if not line.startswith(("  ", "\t"))
    ]
    return list(dict.fromkeys(filter(None, [failure.error_line, *error_lines(failure.step.output), *rest])))


class Ranker:
    def __init__(self, clusters: Sequence[Cluster], embedder: Embedder | None) -> None:
        self.embedder = embedder
        self.profiles = [_profile(cluster) for cluster in clusters]
        self.programs = {program_name(cluster.head.split(" ")[0]) for cluster in clusters}
        self.heads = {tuple(cluster.head.split(" ")[:2]) for cluster in clusters}
        self.vocabulary = list({key for each in self.profiles for keys in each.passages.values() for key in keys})

    def read(self, text: str) -> Trigger:
        plain = re.findall(r"\w(?:[\w.:-]*\w)?", re.sub(r"(?i)^\W*(when(ever)?|if)\b", "", text))
        names = [program_name(word.lower()) for word in plain]
        # Any other program could be a common word, so it counts only where the sentence starts with it.
        places = [at for at, name in enumerate(names) if name in TOOLS or (at == 0 and name in self.programs)]
        programs, subcommand = [names[at] for at in places], None
        following = "".join(names[places[0] + 1 : places[0] + 2]) if places else ""
        if following and (following in words("tasks") or (programs[0], following) in self.heads):
            subcommand = following
            places.append(places[0] + 1)
        rest = " ".join(word for at, word in enumerate(plain) if at not in places)
        terms, sides = terms_of(rest), map(terms_of, rest.split(" or ") if " or " in rest else ())
        readings = [terms, *(side for side in sides if sum(term.weight for term in side) >= 2)]
        return Trigger(text, programs, subcommand, terms, readings)

    def ranked(self, trigger: Trigger) -> list[Likeness]:
        """The failures of the command that it names, the best first. Among equals, the more frequent."""
        spellings = {term.key: self._spellings(term.key) for terms in trigger.readings for term in terms}
        if not trigger.terms and not trigger.programs:
            return []
        scored = []
        for profile in filter(lambda each: _fits(trigger, each), self.profiles):
            scores = {
                text: max(_coverage(terms, spellings, profile, keys) for terms in trigger.readings)
                for text, keys in profile.passages.items()
            }
            passage = max(scores, key=scores.__getitem__)
            faint = not trigger.programs and all(_is_faint(term, profile) for term in trigger.terms)
            scored.append((scores[passage] / (2 if faint else 1), passage, profile))
        scored.sort(key=lambda each: -each[0])
        found = []
        for score, passage, profile in scored[: _MOST_EMBEDDED if self.embedder else None]:
            if self.embedder:
                meaning = self.embedder.similarity(trigger.text, f"{profile.cluster.head}: {passage}")
                score += min(_SHARE_OF_MEANING * max(meaning - score, 0), _MOST_FROM_MEANING)
            found.append(Likeness(profile.cluster, score, THRESHOLDS[profile.raw, self.embedder is not None]))
        return sorted(found, key=lambda each: -each.score)

    def _spellings(self, key: str) -> set[str]:
        if len(key) < 5 or not key.isalpha():
            return {key}
        near = alike(key, self.vocabulary, _NEAR_WORD, limit=None)
        return {key, *(word for word, _, _ in near)}


def weight_in(terms: Iterable[Term], text: str) -> float:
    keys = keys_in(text)
    return sum(term.weight for term in terms if term.key in keys)


def _profile(cluster: Cluster) -> _Profile:
    """A clean log is one passage. In a raw one any word turns up somewhere, so only those around an error count."""
    failure = cluster.failures[0]
    lines = printed_lines(failure.step.output)
    raw = len(lines) > _CLEAN_LINES
    passages = [" ".join(lines)]
    if raw:
        errors = {failure.error_line, *error_lines(failure.step.output)}
        starts = [at for at, line in enumerate(lines) if line in errors or re.search(forms("complaint"), line)]
        passages = [failure.error_line, *(" ".join(lines[at : at + _PASSAGE_LINES]) for at in starts[-12:])]
    # A task runner or a script fails for the tools that it calls. A tool that is called by name fails for itself.
    program, *subcommand = cluster.head.split(" ")
    calls_others = program not in TOOLS or not {"run", "exec", "test", "start", "commit"}.isdisjoint(subcommand)
    text = f"{failure.step.command}\n{failure.step.output if calls_others else failure.error_line}".lower()
    keyed = {passage: keys_in(passage) for passage in passages}
    return _Profile(cluster, text, keys_in(cluster.head), keys_in(failure.command[:300]), keyed, raw)


def _fits(trigger: Trigger, profile: _Profile) -> bool:
    if trigger.subcommand and not all(stem(part) in profile.command for part in re.split(r"\W", trigger.subcommand)):
        return False
    named = trigger.programs[:1] if trigger.subcommand else trigger.programs
    patterns = [rf"\b{re.escape(name)}[\d.]*\b" for name in named]
    patterns += filter(None, map(table("wording")["languages"].get, named))
    return not named or any(re.search(each, profile.text) for each in patterns)


def _is_faint(term: Term, profile: _Profile) -> bool:
    """Such as "file" or "missing", which half of all errors bear out."""
    return term.weight < 1 and len(term.wording) < 2 and term.key not in profile.head


def _coverage(terms: list[Term], spellings: dict[str, set[str]], profile: _Profile, printed: frozenset[str]) -> float:
    """The share of the trigger's weight that the failure bears out. Naming the command is not describing its error."""
    symptoms = [term for term in terms if term.key not in profile.head]
    if not symptoms:
        return 1.0
    if all(spellings[term.key].isdisjoint(printed) for term in symptoms):
        return 0.0
    met = [term for term in symptoms if term.key in profile.command or not spellings[term.key].isdisjoint(printed)]
    credit = sum(term.weight * (1 if term.wording <= printed else _OTHER_WORDING) for term in met)
    return credit / sum(term.weight for term in symptoms)
