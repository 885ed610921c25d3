"""A text-only rule, given the pattern of the failure that it means. The judge then decides, as for any rule."""

import difflib
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import Cluster, Failure
from cauterule_packs.grounding.embeddings import Embedder, local_embedder
from cauterule_packs.grounding.fix import Fix, fix_from
from cauterule_packs.grounding.output import quotation
from cauterule_packs.grounding.ranking import TOOLS, Likeness, Ranker, Trigger
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.conflicts import is_vague
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted, one_line

VAGUE, UNGROUNDED = "trigger-vague", "trigger-ungrounded"

ALWAYS = "working in this repository"  # the trigger of a standing rule, which is about no failure

_CLOSE = 0.08  # two scores nearer than this do not tell their failures apart
_MOST_COMMANDS = 5
_SHORTEST_QUOTE = 3  # words
_BY_HAND = "write when.command and when.output yourself"


class Grounding(NamedTuple):
    rule: Rule  # with the proposed pattern and fix; as it came if there is a cause
    cause: str | None
    reason: str
    remedy: str = ""
    nearest: tuple[Likeness, ...] = ()  # the failures that it means, or else those that came nearest
    fix_source: str | None = None  # "directive", "history" or "rule"

    @property
    def is_ambiguous(self) -> bool:
        return self.cause is not None and len(self.nearest) > 1

    def facts(self) -> dict[str, Any]:
        grounded = self.cause is None
        return {
            "grounded": grounded,
            "command": list(self.rule.commands) if grounded else None,
            "output": list(self.rule.outputs) if grounded else None,
            "fix": self.rule.fix or None,
            "fix_source": self.fix_source,
            "failures": [
                {
                    "command": each.cluster.head,
                    "error": each.cluster.failures[0].error_line,
                    "runs": each.cluster.runs,
                    "score": round(each.score, 2),
                    "threshold": each.threshold,
                }
                for each in self.nearest
            ],
        }


class Grounder:
    def __init__(self, clusters: Sequence[Cluster], embeddings: bool = True) -> None:
        self.embedder: Embedder | None = local_embedder() if embeddings and clusters else None
        self.ranker = Ranker(clusters, self.embedder)

    def ground(self, rule: Rule) -> Grounding:
        if is_vague(rule.trigger):
            return Grounding(rule, VAGUE, "the trigger names no program and no error", "Say what fails, and how.")
        if rule.trigger == ALWAYS:
            return Grounding(rule, UNGROUNDED, "it is advice for every task", "No replay can test that.")
        trigger = self.ranker.read(rule.trigger)
        ranked = self.ranker.ranked(trigger) if rule.tool == "shell" else []
        fitting = [each for each in ranked if each.score >= each.threshold]
        if not fitting:
            nearest = tuple(each for each in ranked[:1] if each.score > each.threshold / 2)
            reason = "no recorded failure fits the trigger" + "".join(
                f"; the nearest is {_told(each)}" for each in nearest
            )
            return Grounding(rule, UNGROUNDED, reason, f"Ingest a run that has the failure, or {_BY_HAND}.", nearest)
        close = [each for each in ranked if each.score > fitting[0].score - _CLOSE]
        favoured = _favoured(trigger, close)
        return self.tie(rule, trigger, favoured if favoured[0] in fitting else close, fitting)

    def tie(self, rule: Rule, trigger: Trigger, close: list[Likeness], fitting: Sequence[Likeness] = ()) -> Grounding:
        """Close clusters are one failure if they share the piece of the error that the trigger describes."""
        clusters = [each.cluster for each in close]
        fix = self._fix(rule, [failure for cluster in clusters for failure in cluster.failures])
        pattern = quotation(trigger, clusters, fix.captures if fix else {})
        if pattern is None and len(close) > 1:
            rival = next(
                (each for each in close[1:] if not quotation(trigger, [clusters[0], each.cluster], {})), close[1]
            )
            reason = f"it could mean {_told(close[0])} or {_told(rival)}"
            remedy = f"Quote the error in the trigger, or {_BY_HAND}."
            return Grounding(rule, UNGROUNDED, reason, remedy, (close[0], rival))
        if pattern is None:
            reason = f"it fits {_told(close[0])}, whose output has no steady text to match"
            return Grounding(rule, UNGROUNDED, reason, f"If that is the failure, {_BY_HAND}.", (close[0],))
        if fix and not set(placeholders.names(fix.text)) <= {"args", *placeholders.names(pattern)}:
            fix = None
        meant = close + [each for each in fitting if each not in close and _prints(each.cluster.failures[0], pattern)]
        heads = list(dict.fromkeys(each.cluster.head for each in meant))
        # An `instead` replaces the command that it was written for, and no other.
        heads = [fix.command or heads[0]] if fix and fix.kind == "instead" else heads[:_MOST_COMMANDS]
        when = {**rule.document["when"], "command": heads[0] if len(heads) == 1 else heads, "output": pattern}
        do = {**rule.document["do"], **({fix.kind: fix.text} if fix else {})}
        grounded = Rule.from_document({**rule.document, "when": when, "do": do}, rule.pack, rule.path)
        runs = len({failure.agent_run for each in meant for failure in each.cluster.failures})
        reason = f'it means `{heads[0]}` failing with "{pattern}", seen in {counted(runs, "run")}'
        source = fix.source if fix else "rule" if rule.fix else None
        return Grounding(grounded._replace(allowed=rule.allowed), None, reason, "", tuple(meant), source)

    def _fix(self, rule: Rule, failures: list[Failure]) -> Fix | None:
        repairing = {repair.fix.split(" ")[0] for failure in failures for repair in failure.repairs}
        return None if rule.fix else fix_from(rule.directive, failures, TOOLS | self.ranker.programs | repairing)


def _favoured(trigger: Trigger, close: list[Likeness]) -> list[Likeness]:
    """Among near equals: the failures of the very program that it names, then those that it quotes at most length."""
    named = {*trigger.programs[:1], *filter(None, [trigger.subcommand])}
    own = [each for each in close if named <= set(each.cluster.head.split())] or close
    quoted = [_words_quoted(trigger.text, each.cluster.failures[0].error_line) for each in own]
    return [each for each, length in zip(own, quoted, strict=True) if length == max(quoted)]


def _words_quoted(trigger: str, error_line: str) -> int:
    ours, theirs = (re.findall(r"[\w-]+", text.lower()) for text in (trigger, error_line))
    length = difflib.SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match().size
    return length if length >= _SHORTEST_QUOTE else 0


def _prints(failure: Failure, pattern: str) -> bool:
    return output_pattern(pattern).search(Output.of(failure.step.output)) is not None


def _told(likeness: Likeness) -> str:
    return f'`{likeness.cluster.head}` failing with "{one_line(likeness.cluster.failures[0].error_line, 80)}"'
