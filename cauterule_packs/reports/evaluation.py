"""Extraction and replay, each scored apart against a corpus's labels."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.clients.shared.reading import Skipped
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import clustered
from cauterule_packs.grounding.embeddings import Embedder, local_embedder, why_no_embedder
from cauterule_packs.learn.asking import Asker
from cauterule_packs.learn.best_drafts import best_drafts
from cauterule_packs.learn.corrections import corrections_in
from cauterule_packs.learn.llm import question_about
from cauterule_packs.learn.llm_client import Model, chosen_model
from cauterule_packs.learn.miner import mine
from cauterule_packs.progress import progress
from cauterule_packs.project import find_project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.verdict import FAIL, INCONCLUSIVE, PASS, Judgement, strongest
from cauterule_packs.reports.labels import TRIALS_FILE, ExpectedVerdict, LabelledRun, read_runs, read_trials
from cauterule_packs.reports.scores import AGREEMENT, Rate, rate, token_f1, trigger_similarity
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.matcher import step_firings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted

EXTRACTION = ("extracted", "silence", "trigger_agreement", "token_f1", "directive_f1")
REPLAY = ("grounded", PASS, FAIL, INCONCLUSIVE, "verdicts_right", "false_passes")


class ScoredRun(NamedTuple):
    run: LabelledRun
    judgement: Judgement | None  # of the rule that came of the run


class Score(NamedTuple):
    corpus: str
    extractor: str
    runs: int
    rules: int
    rates: dict[str, Rate]
    causes: dict[str, Rate]
    answers: Asker | None = None

    def as_json(self) -> dict[str, Any]:
        def shown(names: Sequence[str]) -> dict[str, Any]:
            return {name: self.rates[name]._asdict() if self.measured(name) else None for name in names}

        return {
            "corpus": self.corpus,
            "extractor": self.extractor,
            "trajectories": self.runs,
            "rules": self.rules,
            "extraction": shown(EXTRACTION),
            "replay": {**shown(REPLAY), "causes": {cause: each._asdict() for cause, each in self.causes.items()}},
            "model": self.answers and self.answers.as_json(),
        }

    def measured(self, name: str) -> bool:
        return name in self.rates and self.rates[name].n > 0


def evaluate(
    corpora: Sequence[Path],
    model_names: Sequence[str],
    max_requests: int | None,
    warn: Callable[[str], None],
) -> tuple[list[Score], dict[str, str]]:
    """The scores, and why each figure that could not be measured was not."""
    project, embedder = find_project(), local_embedder()
    limits = dict(read_config(project).section("model")) if project else {}
    limits |= {"max_requests": max_requests} if max_requests else {}
    models = list(filter(None, (chosen_model(name, limits) for name in model_names)))
    trials = {path: read_trials(path) for path in corpora if (path / TRIALS_FILE).is_file()}
    runs = {path: _runs_of(path, warn) for path in corpora if path not in trials}
    scores: list[Score] = []
    for path, found in runs.items():
        evaluation = Evaluation(str(path), found, embedder)
        scores += evaluation.without_model()
        scores += (evaluation.with_model(model, project.model_cache if project else None) for model in models)
    history = [run for found in runs.values() for run in found]
    scores += [trials_score(str(path), found, history) for path, found in trials.items()]
    return scores, {} if embedder else {"trigger_agreement": why_no_embedder()}


def _runs_of(corpus: Path, warn: Callable[[str], None]) -> list[LabelledRun]:
    skipped: list[Skipped] = []
    runs = read_runs(corpus, skipped)
    if not runs:
        why = f" ({skipped[0]})" if skipped else ""
        raise CauterError(f"{corpus}: holds no transcript and no {TRIALS_FILE}{why}. Name a corpus.")
    if skipped:
        more = f", and {counted(len(skipped) - 1, 'other')}" if len(skipped) > 1 else ""
        warn(f"skipped {skipped[0]}{more}")
    return runs


class Evaluation:
    """One corpus, which is also the history that its rules are judged on."""

    def __init__(self, corpus: str, runs: list[LabelledRun], embedder: Embedder | None) -> None:
        self.corpus = corpus
        self.runs = runs
        self.embedder = embedder
        self.agent_runs = [run.agent_run for run in runs]
        self.analysis = Analysis.of(self.agent_runs)
        self.failures = self.analysis.failures()
        self.clusters = clustered(self.failures)

    def without_model(self) -> Iterator[Score]:
        yield self._miner()
        written = [corrections_in(each) for each in self.agent_runs]
        yield self._score("corrections", list(map(ScoredRun, self.runs, self._best_of_each(written))))
        if any(run.label.rule for run in self.runs):
            yield self._expected()

    def with_model(self, model: Model, cache: Path | None) -> Score:
        """Every failure is asked about, repeated or not. A run whose failure was not reached counts nowhere."""
        by_id = {each.id: each for each in self.agent_runs}
        answers, asked = Asker(model, cache), []
        with progress(f"Asking {model}", len(self.clusters)) as advance:
            for question in (question_about(each, by_id.get, model.drafts) for each in self.clusters):
                if drafts := answers.drafts_for(question, question.request):
                    asked.append((question, [rule for _, rule in drafts.rules]))
                advance()
        judged = self._best_of_each([rules for _, rules in asked])
        found: dict[str, list[Judgement | None]] = {name: [] for name in by_id}
        for (question, _), judgement in zip(asked, judged, strict=True):
            for failure in question.cluster.failures:
                found[failure.agent_run].append(judgement)
        failed = {failure.agent_run for failure in self.failures}
        cases = [
            ScoredRun(run, _best(found[run.agent_run.id]))
            for run in self.runs
            if found[run.agent_run.id] or run.agent_run.id not in failed
        ]
        return self._score(str(model), cases)._replace(answers=answers)

    def _miner(self) -> Score:
        judgements = best_drafts(mine(self.failures), self.analysis)
        by_run: dict[str, Judgement] = {}
        records = self.analysis.records([each.rule for each in judgements])
        for judgement, record in zip(judgements, records, strict=True):
            by_run = {each.agent_run: judgement for each in record.matches if each.advised} | by_run
        return self._score("miner", [ScoredRun(run, by_run.get(run.agent_run.id)) for run in self.runs], judgements)

    def _expected(self) -> Score:
        """The labels' own rules, which measure grounding and replay with extraction taken as perfect."""
        labelled = [(run, run.label.rule) for run in self.runs if run.label.rule]
        judged = self._best_of_each([[rule] for _, rule in labelled], scenarios=True)
        cases = [ScoredRun(run, judgement) for (run, _), judgement in zip(labelled, judged, strict=True)]
        score = self._score("expected_rule", cases, list(filter(None, judged)))
        grounded = rate(_fires_in(judgement.rule, run) for run, judgement in cases if judgement)
        return score._replace(rates={**{name: score.rates[name] for name in REPLAY[1:]}, "grounded": grounded})

    def _best_of_each(self, groups: list[list[Rule]], scenarios: bool = False) -> list[Judgement | None]:
        rules = list(itertools.chain.from_iterable(groups))
        judged = iter(judge_rules(rules, None, scenarios=scenarios, history=self.analysis))
        return [_best(list(itertools.islice(judged, len(group)))) for group in groups]

    def _score(self, extractor: str, cases: list[ScoredRun], judgements: list[Judgement] | None = None) -> Score:
        written = [(run.label, judgement) for run, judgement in cases if judgement]
        if judgements is None:
            judgements = list({judgement.rule.id: judgement for _, judgement in written}.values())
        pairs = [(judgement.rule, label.rule) for label, judgement in written if label.rule]
        decided = [(label.wanted, each.verdict == PASS) for label, each in written if each.verdict != INCONCLUSIVE]
        embedder = self.embedder
        similarities = (
            [trigger_similarity(embedder, ours.trigger, theirs.trigger) for ours, theirs in pairs] if embedder else []
        )
        rates = {
            "extracted": rate(judgement is not None for run, judgement in cases if run.label.wanted),
            "silence": rate(judgement is None for run, judgement in cases if run.label.wanted is False),
            "trigger_agreement": rate(each >= AGREEMENT for each in similarities),
            "token_f1": rate(token_f1(_whole(ours), _whole(theirs)) for ours, theirs in pairs),
            "directive_f1": rate(
                token_f1(ours.directive, theirs.directive) for ours, theirs in pairs if theirs.directive
            ),
            "verdicts_right": rate(passed == wanted for wanted, passed in decided if wanted is not None),
            "false_passes": rate(
                bool(each and each.verdict == PASS) for run, each in cases if run.label.wanted is False
            ),
        }
        return _scored(self.corpus, extractor, len(cases), judgements, rates)


def trials_score(corpus: str, trials: list[ExpectedVerdict], runs: list[LabelledRun]) -> Score:
    """Rules with the verdict that each must get. Their scenarios run, and `runs` are their history."""
    judgements = judge_rules([trial.rule for trial in trials], None, history=Analysis.of(run.agent_run for run in runs))
    pairs = list(zip(trials, judgements, strict=True))
    rates = {
        "verdicts_right": rate(
            each.verdict == trial.verdict and (not trial.causes or each.cause in trial.causes) for trial, each in pairs
        ),
        "false_passes": rate(each.verdict == PASS for trial, each in pairs if trial.verdict != PASS),
    }
    return _scored(corpus, "expected.tsv", len(runs), judgements, rates)


def _scored(corpus: str, extractor: str, runs: int, judgements: list[Judgement], rates: dict[str, Rate]) -> Score:
    verdicts = {verdict: rate(each.verdict == verdict for each in judgements) for verdict in (PASS, FAIL, INCONCLUSIVE)}
    counts = Counter(each.cause for each in judgements if each.cause)
    causes = {str(cause): rate(each.cause == cause for each in judgements) for cause, _ in counts.most_common()}
    return Score(corpus, extractor, runs, len(judgements), rates | verdicts, causes)


def _best(judgements: Sequence[Judgement | None]) -> Judgement | None:
    return strongest(filter(None, judgements)) if any(judgements) else None


def _fires_in(rule: Rule, run: LabelledRun) -> bool:
    return any(step_firings([rule], step) for step in run.agent_run.steps if step.failed)


def _whole(rule: Rule) -> str:
    return f"{rule.trigger} {rule.directive}"
