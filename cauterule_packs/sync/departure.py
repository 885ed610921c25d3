"""What a sync sends: the evidence of the runs that are new or have changed."""

import itertools
import json
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.git.process import Git
from cauterule_packs.history.store import History
from cauterule_packs.project import Project
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.sync.arrival import MOST_BYTES, MOST_PIECES, MOST_STEPS
from cauterule_packs.sync.evidence import Sharer
from cauterule_packs.sync.mirror import Piece
from cauterule_packs.sync.pooled import FORMAT, oldest_kept, steps_in
from cauterule_packs.sync.words import Words

_SENT = "sent:"  # before a run's id, among history's states
_STEPS_SENT = f"{_SENT} steps"
_RUNS_A_PIECE = 1_000


class Parcel(NamedTuple):
    runs: list[Document]
    kept: Sequence[Piece]  # of those in the ref. With none it is written afresh, and the host can forget the old ones
    states: dict[str, str]  # to remember once it has arrived

    def files(self) -> dict[str, bytes]:
        day, files = time.strftime("%Y%m%d", time.gmtime()), {}
        for number, start in enumerate(range(0, len(self.runs), _RUNS_A_PIECE), len(self.kept) + 1):
            rows = ",\n".join(map(_compact, self.runs[start : start + _RUNS_A_PIECE]))
            files[f"{number:06}-{day}.json"] = f'{{"format":{FORMAT},"runs":[\n{rows}\n]}}\n'.encode()
        return files


def unsent(history: History, own: Mapping[str, int]) -> dict[str, int]:
    """The revisions of the runs that changed since they were last looked at."""
    sent = history.file_states(f"{_SENT}*")
    return {name: now for name, now in own.items() if not sent.get(_SENT + name, "").startswith(f"{now} ")}


def found_nothing_to_send(history: History) -> bool:
    """When all runs were last looked at, as they had expired."""
    return history.file_states(_STEPS_SENT).get(_STEPS_SENT) == "0"


def parcel(project: Project, history: History, own: Mapping[str, int], kept: Sequence[Piece]) -> Parcel:
    """What to add to the pieces that are `kept`, or everything afresh if that would pass the others' limits."""
    if kept:
        sent = history.file_states(f"{_SENT}*")
        runs, states = [], {}
        for name, evidence, state in _evidence(project, history, unsent(history, own)):
            states[name] = state
            if evidence and state.split()[1:] != sent.get(name, "").split()[1:]:
                runs.append(evidence)
        steps = int(sent.get(_STEPS_SENT, 0)) + sum(map(steps_in, runs))
        size = sum(each.size for each in kept) + len(_compact(runs)) * 2
        if steps <= MOST_STEPS and size <= MOST_BYTES and len(kept) < MOST_PIECES // 2:
            return Parcel(runs, kept, states | {_STEPS_SENT: str(steps)})
    found = list(_evidence(project, history, own))
    runs = _newest_that_fit([evidence for _, evidence, _ in found if evidence])
    return Parcel(runs, (), {name: state for name, _, state in found} | {_STEPS_SENT: str(sum(map(steps_in, runs)))})


def note_sent(history: History, sent: Parcel) -> None:
    with history.writing():
        if not sent.kept:
            history.forget_files(f"{_SENT}*")
        history.remember_files(sent.states)


def _evidence(
    project: Project, history: History, revisions: Mapping[str, int]
) -> Iterator[tuple[str, Document | None, str]]:
    """The name of each run's state, its evidence unless it has expired, and its new state."""
    rules = load_rules(project)
    sharer = Sharer(rules, Words.of(Git(project.root)), rules.config.gates.window)
    for name, revision in revisions.items():
        agent_run = history.get(name)
        is_recent = agent_run and (agent_run.started or time.time()) >= oldest_kept()
        evidence = sharer.evidence(agent_run) if agent_run and is_recent else None
        content = evidence and {key: value for key, value in evidence.items() if key != "hour"}
        yield _SENT + name, evidence, f"{revision} {zlib.crc32(_compact(content).encode())}"


def _newest_that_fit(runs: list[Document]) -> list[Document]:
    """Within half of each limit, which leaves room to add to them."""
    shares = (max(steps_in(each) / MOST_STEPS, len(_compact(each)) / MOST_BYTES) for each in reversed(runs))
    return runs[len(runs) - sum(total <= 0.5 for total in itertools.accumulate(shares)) :]


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
