"""History, read run by run. What was worked out is kept by revision, so that one more run costs little."""

import contextlib
import copy
import itertools
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from cauterule_packs import cache
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import Failure, failures_of, unpacked
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.history.store import History
from cauterule_packs.parallel import mapped
from cauterule_packs.progress import progress
from cauterule_packs.project import Project
from cauterule_packs.replay.matches import Match, Record, learned_in, matches
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.rules.config import Gates, read_config
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.tasks import Tasks, tasks_in

Question = Callable[[AgentRun], Any]  # a function of a module, whose answer is made of what JSON has
_Numbers = dict[str, tuple[int, int]]  # by run, its revision and its number
_Stored = tuple[_Numbers, int, dict[str, tuple[int, dict[int, Any]]]]  # then the last number, and the answers
_Work = Callable[[list[str], AgentRun], Iterable[Any]]  # for each of the questions, its answer

_STEPS_A_BATCH = 30_000
_STEPS_A_SHARE, _RULES_LIKE_THE_FAILURES = 2_000, 100  # matching so many rules is as much work as finding the failures
_MOST_QUESTIONS = 3_000
_FAILURES = "failures"


class Analysis:
    """Each revision of a run gets the next number, and each question has been answered up to some number."""

    projects: dict[str, str]  # by run, oldest first
    _places: dict[int, int]  # by a run's number, its place in that order
    _highest: int  # of those numbers

    def __init__(
        self,
        revisions: Mapping[str, tuple[str, int]],
        get: Callable[[str], AgentRun | None],
        gates: Gates,
        stored: _Stored | None = None,
        tasks: Tasks | None = None,
    ) -> None:
        self.gates = gates
        self.tasks = tasks
        self.get = _remembering(get)
        earlier, self._last, self._answers = stored or ({}, 0, {})
        self._numbers: _Numbers = {}
        for name, (_, revision) in revisions.items():
            if name in earlier and earlier[name][0] == revision:
                self._numbers[name] = earlier.pop(name)
            else:
                self._last += 1
                self._numbers[name] = revision, self._last
        gone = {number for _, number in earlier.values()}
        for _, rows in self._answers.values():
            for number in gone & rows.keys():
                del rows[number]
        self._saved = None if gone else {question: upto for question, (upto, _) in self._answers.items()}
        self._hold_only({name: project for name, (project, _) in revisions.items()})

    @classmethod
    @contextlib.contextmanager
    def open(cls, project: Project | None) -> Iterator[Self]:
        """Creates no history where there is none. A cache that is lost, damaged or another version's is rebuilt."""
        gates = read_config(project).gates if project else Gates()
        if not (project and project.shared_state.exists()):
            yield cls.of([], gates)
            return
        with History.open(project) as history:
            stored = cache.load(project.analysis_cache, gates.window)
            analysis = cls(history.revisions(), history.get, gates, stored, tasks_in(project.root))
            yield analysis
        answers = dict(list(analysis._answers.items())[-_MOST_QUESTIONS:])
        if {question: upto for question, (upto, _) in answers.items()} != analysis._saved:
            cache.save(project.analysis_cache, (analysis._numbers, analysis._last, answers), gates.window)

    @classmethod
    def of(cls, agent_runs: Iterable[AgentRun], gates: Gates = Gates()) -> Self:  # noqa: B008
        by_id = {each.id: each for each in agent_runs}
        return cls({name: (each.project, 0) for name, each in by_id.items()}, by_id.get, gates)

    def within(self, names: Iterable[str]) -> Self:
        """As if history held only these runs."""
        part = copy.copy(self)
        part._hold_only({name: self.projects[name] for name in names})
        return part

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
        return dict(self.of_each_run(_start))

    def agent_runs(self) -> Iterator[AgentRun]:
        return map(self.get, self.projects)

    def step_of(self, match: Match) -> Step:
        return self.get(match.agent_run).steps[match.index_of_step]

    def failures(self, along: Sequence[Question] = ()) -> list[Failure]:
        """`along` are answered in the same reading of history."""

        def packed(agent_run: AgentRun) -> list[Failure]:
            return [each._replace(kept_step=each.packed_step) for each in failures_of(agent_run, self.gates.window)]

        works = {_FAILURES: packed, **{_name(each): each for each in along}}
        self._answer(list(works), lambda asked, agent_run: (works[each](agent_run) for each in asked))
        return unpacked(self._rows(_FAILURES))

    def records(self, rules: Sequence[Rule]) -> list[Record]:
        self.prepare(rules)
        return [Record.of(rule, self._rows(_question(rule, self.tasks))) for rule in rules]

    def prepare(self, rules: Sequence[Rule]) -> None:
        """Match all these rules in one reading of history."""
        by_question = {_question(rule, self.tasks): rule for rule in rules}

        def work(asked: list[str], agent_run: AgentRun) -> Iterator[Any]:
            found = matches([by_question[each] for each in asked], agent_run, self.gates.window, self.tasks)
            return (any(record[1:]) and record[1:] for record in found)

        self._answer(list(by_question), work, 0.1 + len(by_question) / _RULES_LIKE_THE_FAILURES)

    def of_each_run(self, question: Question) -> list[Any]:
        """Its answer for each run, with plain tuples for named ones. Empty answers are left out."""
        self._answer([_name(question)], lambda _, agent_run: [question(agent_run)], 0.1)
        return self._rows(_name(question))

    def _hold_only(self, projects: Mapping[str, str]) -> None:
        self.projects, self._places, self._highest = {}, {}, 0
        self.extend(projects)

    def _rows(self, question: str) -> list[Any]:
        rows = self._answers[question][1]
        return [rows[number] for number in sorted(rows.keys() & self._places.keys(), key=self._places.__getitem__)]

    def _answer(self, questions: list[str], work: _Work, effort: float = 1) -> None:
        known = {question: self._answers.pop(question, (0, {})) for question in questions}  # the latest go last
        last = self._highest
        least = min((upto for upto, _ in known.values()), default=last)

        def answered(agent_run: AgentRun) -> dict[str, Any]:
            asked = [question for question in questions if known[question][0] < self._numbers[agent_run.id][1]]
            return {each: found for each, found in zip(asked, work(asked, agent_run), strict=True) if found}

        due = [name for name, (_, number) in self._numbers.items() if least < number <= last] if least < last else []
        with progress("Going through the agents' runs", len(due)) as advance:
            for batch in self._batches(due):
                weights = [len(each.steps) * effort / _STEPS_A_SHARE for each in batch]
                for agent_run, answers in zip(batch, mapped(answered, batch, weights), strict=True):
                    for question, answer in answers.items():
                        known[question][1][self._numbers[agent_run.id][1]] = _plain(answer)
                    advance()
        self._answers |= {question: (max(upto, last), rows) for question, (upto, rows) in known.items()}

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
    stored: _Stored | None = cache.load(project.analysis_cache, read_config(project).gates.window)
    numbers, _, answers = stored or ({}, 0, {})
    rows = answers.get(_FAILURES, (0, {}))[1]
    return unpacked(rows.get(number, ()) for _, number in numbers.values())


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


def _start(agent_run: AgentRun) -> tuple[str, float]:
    return agent_run.id, agent_run.started or 0


def _name(question: Question) -> str:
    return f"{question.__module__}.{question.__name__}"


def _question(rule: Rule, tasks: Tasks | None) -> str:
    about = rule.document["when"], rule.policy, rule.exceptions, learned_in(rule)
    return repr((rule.id, rule.meaning_key, *about, is_policy(rule) and zlib.crc32(ascii(tasks).encode())))
