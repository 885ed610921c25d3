"""What a model is asked about, and which of its drafts are kept."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.failures.clusters import clustered
from cauterule_packs.failures.signatures import Kind
from cauterule_packs.history.store import History
from cauterule_packs.instructions.policies import drafts as plain_policies
from cauterule_packs.learn.asking import Asker, Drafts, Request
from cauterule_packs.learn.extraction import Extraction
from cauterule_packs.learn.llm import FailureQuestion, question_about
from cauterule_packs.learn.llm_client import Model
from cauterule_packs.learn.llm_policies import PolicyQuestion, about_instructions, about_words
from cauterule_packs.learn.matching import matching
from cauterule_packs.progress import progress
from cauterule_packs.project import Project
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.verdict import FAIL, Judgement, strongest
from cauterule_packs.text import counted, one_line

_MOST_FAILURES, _MOST_NAMED = 200, 6

Question = FailureQuestion | PolicyQuestion


class Preview(NamedTuple):
    """What would be sent now."""

    model: Model
    requests: list[Request]

    @property
    def summary(self) -> str:
        subjects = list(dict.fromkeys(each.about for each in self.requests))
        named = ", ".join(subjects[:_MOST_NAMED]) + " and more" * bool(subjects[_MOST_NAMED:])
        return f"{counted(len(self.requests), 'request')} to {self.model}, about {named}"

    def as_json(self) -> dict[str, Any]:
        systems, prompts = [each.system for each in self.requests], [each.prompt for each in self.requests]
        first = "".join(systems[:1])
        return {"name": str(self.model), "url": self.model.url, "system": first, "systems": systems, "prompts": prompts}


class _Round(NamedTuple):
    judgements: list[Judgement]
    rejected: list[tuple[Document, str]]  # each row with the reason


def preview(project: Project, model: Model, extraction: Extraction) -> Preview:
    return _unsent(Asker(model, project.model_cache), _questions(project, model, extraction))


def from_model(
    project: Project,
    model: Model,
    extraction: Extraction,
    tell: Callable[[str], None] = lambda _: None,
) -> tuple[list[Judgement], Asker]:
    """Each policy, and for each failure the draft that replay finds strongest."""
    asker, questions = Asker(model, project.model_cache), _questions(project, model, extraction)
    if (unsent := _unsent(asker, questions)).requests:
        tell(f"Sending {unsent.summary}. --dry-run shows them, and sends nothing.")
    kept: list[Judgement] = []
    with progress(f"Asking {model}", len(questions)) as advance:
        for question in questions:
            kept += _drafted(project, asker, question)
            advance()
    decided = {rule.provenance.instruction for rule in extraction.settled.all if rule.guard} - {""}
    new = (each for each in kept if each.rule.provenance.instruction not in decided)
    return list({each.rule.id: each for each in new}.values()), asker


def _drafted(project: Project, asker: Asker, question: Question) -> list[Judgement]:
    """What is rejected goes back once, with the reason."""
    is_a_fix = isinstance(question, FailureQuestion)
    first = _round(project, asker, question, question.request)
    sound = [each for each in first.judgements if each.verdict != FAIL]
    last = first
    if first.rejected and not (is_a_fix and sound):
        last = _round(project, asker, question, question.request.again(first.rejected))
    if is_a_fix and (found := first.judgements + last.judgements):
        return [strongest(found)]
    for _, reason in last.rejected:
        asker.problems.append(f"a draft for {question.request.about} was rejected: {one_line(reason, 200)}")
    # A policy that the team's commits often break is worth knowing of, if the model had no better one.
    corrected = {each.rule.provenance.origin for each in last.judgements if last is not first}
    noisy = [each for each in first.judgements if each.verdict == FAIL and each.rule.provenance.origin not in corrected]
    return sound + noisy + (last.judgements if last is not first else [])


def _round(project: Project, asker: Asker, question: Question, request: Request) -> _Round:
    drafts, rejected = asker.drafts_for(question, request) or Drafts([], [])
    judgements = judge_rules([rule for _, rule in drafts], project, scenarios=False)
    failed = ((row, each) for (row, _), each in zip(drafts, judgements, strict=True) if each.verdict == FAIL)
    return _Round(judgements, rejected + [(row, each.objections[0].reason) for row, each in failed])


def _unsent(asker: Asker, questions: Sequence[Question]) -> Preview:
    requests = [each.request for each in questions if asker.cached(each.request) is None]
    return Preview(asker.model, requests[: asker.model.max_requests])


def _questions(project: Project, model: Model, extraction: Extraction) -> list[Question]:
    """The three kinds take turns, so that the cap on requests leaves none out."""
    known = [*extraction.settled.all, *(each.rule for each in extraction.judgements if each.rule.fix)]
    repeated = (each for each in clustered(extraction.failures) if each.runs > 1 and each.kind == Kind.REPAIRABLE)
    unexplained = itertools.islice((each for each in repeated if not matching(known, each.failures[0])), _MOST_FAILURES)
    with History.open(project) as history:
        kinds: list[Sequence[Question]] = [
            list(about_instructions(project, [rule.provenance.instruction for rule in plain_policies(project)])),
            about_words(filter(None, map(history.get, history.own_revisions()))),
            [question_about(each, history.get, model.drafts) for each in unexplained],
        ]
    return [question for turn in itertools.zip_longest(*kinds) for question in turn if question]
