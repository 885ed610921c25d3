"""Which failures a model is asked about, and which of its drafts are kept."""

import itertools
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import clustered
from cauterule_packs.failures.signatures import Kind
from cauterule_packs.history.store import History
from cauterule_packs.learn.extraction import Extraction, Progress, no_progress
from cauterule_packs.learn.llm import Answers, Question, ask, instructions, is_cached, question_about
from cauterule_packs.learn.llm_client import Model
from cauterule_packs.learn.matching import matching
from cauterule_packs.learn.text_only import judged
from cauterule_packs.project import Project
from cauterule_packs.replay.verdict import Judgement, strongest

_MOST_QUESTIONS = 200


class Preview(NamedTuple):
    """What would be sent now."""

    model: Model
    system: str
    prompts: list[str]

    def as_json(self) -> dict[str, Any]:
        return {"name": str(self.model), "url": self.model.url, "system": self.system, "prompts": self.prompts}


def preview(project: Project, model: Model, extraction: Extraction) -> Preview:
    unsent = [
        each.prompt for each in _questions(project, extraction) if not is_cached(model, each, project.model_cache)
    ]
    return Preview(model, instructions(model), unsent[: model.max_requests])


def from_model(
    project: Project, model: Model, extraction: Extraction, progress: Progress = no_progress
) -> tuple[list[Judgement], Answers]:
    """The draft that replay finds strongest, for each failure."""
    questions = _questions(project, extraction)
    with progress(f"Asking {model}", len(questions)) as advance:
        answers = ask(model, questions, project.model_cache, advance)
    judgements = iter(judged(project, [rule for _, rules in answers.drafts for rule in rules]))
    best = [strongest(itertools.islice(judgements, len(rules))) for _, rules in answers.drafts if rules]
    return list({each.rule.id: each for each in best}.values()), answers


def _questions(project: Project, extraction: Extraction) -> list[Question]:
    """About the repeated failures that no rule or mined draft matches, and that are no code bugs."""
    known = [*extraction.settled.all, *(each.rule for each in extraction.judgements if each.rule.fix)]
    repeated = (each for each in clustered(extraction.failures) if each.runs > 1 and each.kind == Kind.REPAIRABLE)
    unexplained = (each for each in repeated if not matching(known, each.failures[0]))
    with History.open(project) as history:
        return [question_about(each, history.get) for each in itertools.islice(unexplained, _MOST_QUESTIONS)]
