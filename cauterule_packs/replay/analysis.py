"""History, read run by run. What was worked out is kept by revision, so that one more run costs little."""

import contextlib
import copy
import functools
import itertools
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import Failure, failures_of, unpacked
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.history.store import History, Revision
from cauterule_packs.parallel import mapped
from cauterule_packs.progress import progress
from cauterule_packs.project import Project
from cauterule_packs.replay.answers import Answers
from cauterule_packs.replay.matches import Match, Pass, Record, learned_in
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.rules.config import Gates, read_config
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.tasks import Tasks, tasks_in

Question = Callable[[AgentRun], Any]  # a function of a module, whose answer is made of what JSON has
_Work = Callable[[AgentRun], dict[str, Any]]  # the answers, by question

_STEPS_A_BATCH = 30_000
_STEPS_A_SHARE, _RULES_LIKE_THE_FAILURES = 2_000, 100  # matching so many rules is as much work as finding the failures
_FAILURES = "failures"


class Analysis:
    def __init__(
        self,
        revisions: Mapping[str, Revision],
        get: Callable[[str], AgentRun | None],
        gates: Gates,
        answers: Answers,
        tasks: Tasks,
    ) -> None:
        answers.renumber(revisions)
        self.gates, self.get, self._tasks = gates, _remembering(get), tasks
        self._revisions, self._numbers, self._answers = revisions, answers.numbers, answers.known
        self._hold_only({name: project for name, (project, _, _) in revisions.items()})

    @classmethod
    @contextlib.contextmanager
    def open(cls, project: Project | None) -> Iterator[Self]:
        """Creates no history where there is none."""
        gates = read_config(project).gates if project else Gates()
        if not (project and project.shared_state.exists()):
            yield cls.of([], gates)
            return
        with History.open(project) as history:
            answers = Answers(project, gates.window)
            yield cls(history.revisions(), history.get, gates, answers, tasks_in(project.root))
        answers.save(project)

    @classmethod
    def of(cls, agent_runs: Iterable[AgentRun], gates: Gates = Gates()) -> Self:  # noqa: B008
        by_id = {each.id: each for each in agent_runs}
        revisions = {name: (each.project, 0, each.started) for name, each in by_id.items()}
        return cls(revisions, by_id.get, gates, Answers(), {})

    def within(self, names: Iterable[str]) -> Self:
        """As if history held only these runs."""
        part = copy.copy(self)
        part._hold_only({name: self.projects[name] for name in names})
        return part

    def _hold_only(self, projects: Mapping[str, str]) -> None:
        self.projects: dict[str, str] = {}  # by run, oldest first
        self._places: dict[int, int] = {}  # by a run's number, its place in that order
        self._highest = 0  # of those numbers
        self.extend(projects)

    def extend(self, projects: Mapping[str, str]) -> None:
        """With later runs of the history that it is `within`."""
        numbers = [self._numbers[name][1] for name in projects]
        self.projects.update(projects)
        self._places.update(zip(numbers, itertools.count(len(self._places))))
        self._highest = max([self._highest, *numbers])

    def since(self, moment: float) -> Self:
        return self.within(name for name, started in self.starts().items() if started >= moment)

    def starts(self) -> dict[str, float]:
        """By run; 0 where the time is not known."""
        return {name: self._revisions[name][2] or 0 for name in self.projects}

    def agent_runs(self) -> Iterator[AgentRun]:
        return map(self.get, self.projects)

    def step_of(self, match: Match) -> Step:
        return self.get(match.agent_run).steps[match.index_of_step]

    def failures(self, along: Sequence[Question] = ()) -> list[Failure]:
        """`along` are answered in the same reading of history."""
        return unpacked(self._each_run(_FAILURES, functools.partial(failures_of, window=self.gates.window), along, 1))

    def records(self, rules: Sequence[Rule]) -> list[Record]:
        self.prepare(rules)
        return [Record.of(rule, self._rows(_question(rule, self._tasks))) for rule in rules]

    def prepare(self, rules: Sequence[Rule]) -> None:
        """Match all these rules in one reading of history."""
        by_question = {_question(rule, self._tasks): rule for rule in rules}

        def work(asked: list[str]) -> _Work:
            walk = Pass([by_question[each] for each in asked], self.gates.window, self._tasks)
            return lambda agent_run: {asked[at]: record[1:] for at, record in walk.over(agent_run).items()}

        self._answer(by_question, work, 0.1 + len(by_question) / _RULES_LIKE_THE_FAILURES)

    def of_each_run(self, question: Question, along: Sequence[Question] = ()) -> list[Any]:
        """Its answer for each run, with plain tuples for named ones. Empty answers are left out."""
        return self._each_run(_name(question), question, along, 0.1)

    def _each_run(self, name: str, question: Question, along: Sequence[Question], effort: float) -> list[Any]:
        by_name = {name: question, **{_name(each): each for each in along}}
        self._answer(by_name, lambda asked: lambda run: {each: by_name[each](run) for each in asked}, effort)
        return self._rows(name)

    def _rows(self, question: str) -> list[Any]:
        rows = self._answers[question][1]
        return [rows[number] for number in sorted(rows.keys() & self._places.keys(), key=self._places.__getitem__)]

    def _answer(self, questions: Iterable[str], work_for: Callable[[list[str]], _Work], effort: float) -> None:
        known = {question: self._answers.pop(question, (0, {})) for question in questions}  # the latest go last
        last = self._highest
        # Between two of these numbers, the same questions are open.
        bounds = sorted({upto for upto, _ in known.values() if upto < last})
        for start, end in itertools.pairwise([*bounds, last]):
            work = work_for([question for question, (upto, _) in known.items() if upto <= start])
            due = [name for name, (_, number) in self._numbers.items() if start < number <= end]
            for name, answers in zip(due, self._worked(work, due, effort), strict=True):
                for question in filter(answers.get, answers):
                    known[question][1][self._numbers[name][1]] = _plain(answers[question])
        self._answers |= {question: (max(upto, last), rows) for question, (upto, rows) in known.items()}

    def _worked(self, work: _Work, names: list[str], effort: float) -> Iterator[dict[str, Any]]:
        with progress("Going through the agents' runs", len(names)) as advance:
            for batch in self._batches(names):
                for answers in mapped(work, batch, [len(each.steps) * effort / _STEPS_A_SHARE for each in batch]):
                    yield answers
                    advance()

    def _batches(self, names: Iterable[str]) -> Iterator[list[AgentRun]]:
        """These runs, as many at a time as may be in memory."""
        batch, steps = list[AgentRun](), 0
        for name in names:
            batch.append(self.get(name))
            steps += len(batch[-1].steps)
            if steps >= _STEPS_A_BATCH:
                yield batch
                batch, steps = [], 0
        yield batch


def recorded_failures(project: Project) -> list[Failure]:
    """Where history cannot be written, as inside an agent's sandbox, those that the last `learn` knew."""
    if os.access(project.shared_state, os.W_OK):
        with contextlib.suppress(OSError, CauterError), Analysis.open(project) as analysis:
            return analysis.failures()
    answers = Answers(project, read_config(project).gates.window)
    _, rows = answers.known.get(_FAILURES, (0, {}))
    return unpacked(rows.get(number, ()) for _, number in answers.numbers.values())


def _plain(value: Any) -> Any:
    """As the cache takes it. A text that comes again is stored, and loaded, only once."""
    if isinstance(value, str):
        return sys.intern(str(value))
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return list(map(_plain, value)) if isinstance(value, list) else value


def _remembering(get: Callable[[str], AgentRun | None]) -> Callable[[str], AgentRun]:
    """A short history is read only once."""
    kept, steps = dict[str, AgentRun](), 0

    def remembered(name: str) -> AgentRun:
        nonlocal steps
        if name not in kept:
            if steps > _STEPS_A_BATCH:
                kept.clear()
                steps = 0
            kept[name] = get(name) or AgentRun(name, [])
            steps += len(kept[name].steps)
        return kept[name]

    return remembered


def _name(question: Question) -> str:
    return f"{question.__module__}.{question.__name__}"


def _question(rule: Rule, tasks: Tasks) -> str:
    about = rule.document["when"], rule.policy, rule.exceptions, learned_in(rule)
    return repr((rule.id, rule.meaning_key, *about, is_policy(rule) and zlib.crc32(ascii(tasks).encode())))
