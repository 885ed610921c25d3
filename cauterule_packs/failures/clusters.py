"""The failures of agent runs, grouped by what stays the same in the error."""

import functools
import itertools
import json
import posixpath
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from cauterule_packs.failures import signatures
from cauterule_packs.failures.episodes import commands_after, failed_command, steps_lost
from cauterule_packs.failures.known import KNOWN_AFTER
from cauterule_packs.failures.repairs import Repair, repairs
from cauterule_packs.failures.signatures import Kind
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.likeness import alike
from cauterule_packs.rules.config import Gates
from cauterule_packs.rules.event import EDIT, SHELL
from cauterule_packs.shell import commands
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import head_and_tail

# A failure that was repaired may have a rule written from it.
_KEPT_OUTPUT, _KEPT_OUTPUT_IF_REPAIRED, _KEPT_COMMAND = 1200, 8000, 1000
_NEAR_SIGNATURE = 92
_NAMES_THAT_VARY = 3


class Failure(NamedTuple):
    """One step that failed or was refused, with what is needed of its episode."""

    project: str
    agent_run: str
    index_of_step: int
    packed_step: bytes  # long text is cut
    tool: str
    head: str  # of the command that failed, such as `git push`; for another tool than the shell, its name
    command: str  # that simple command, as written, or what the tool was called on
    error_line: str  # the line of the output that says what went wrong
    signature: str  # what stays the same in that line
    key: str
    kind: str  # a `Kind`
    can_be_known: bool  # it is neither a code bug nor exploration, and its error says something
    cost: int  # the steps until the agent was past it, as an estimate
    repairs: tuple[Repair, ...]
    fixed_by_edit: bool
    wider_key: str = ""  # of the error whatever it names, if that could be known
    next_call_worked: bool = False  # it was the same task or its repair, so help had nothing left to save

    @property
    def step(self) -> Step:
        return _unpacked_step(self.packed_step)

    @property
    def place(self) -> tuple[str, int]:
        return self.agent_run, self.index_of_step


class Cluster(NamedTuple):
    project: str
    head: str  # the commonest, where commands differ
    signature: str
    failures: list[Failure]  # oldest first
    names_vary: bool = False

    @property
    def key(self) -> str:
        return self.failures[0].wider_key if self.names_vary else self.failures[0].key

    @property
    def stamp(self) -> tuple[str, str, int]:
        """It stays the same for as long as its steps do."""
        return self.project, self.key, zlib.crc32(b"".join(each.packed_step for each in self.failures))

    @property
    def tool(self) -> str:
        return _commonest(failure.tool for failure in self.failures)

    @property
    def runs(self) -> int:
        return len({failure.agent_run for failure in self.failures})

    @property
    def cost(self) -> int:
        return sum(failure.cost for failure in self.failures)

    @property
    def kind(self) -> Kind:
        """That of most of its failures. What edits fix, and no command does, is a code bug unless it names a cause."""
        edited = sum(failure.fixed_by_edit for failure in self.failures)
        only_edits_fix = edited * 2 >= len(self.failures) and not any(failure.repairs for failure in self.failures)
        if only_edits_fix and not signatures.names_a_cause(self.failures[0].error_line):
            return Kind.CODE_BUG
        kinds = Counter(failure.kind for failure in self.failures)
        return max(Kind, key=kinds.__getitem__)

    @property
    def is_known(self) -> bool:
        """Whether an agent that hits it is told so, unless a rule matches."""
        runs = {failure.agent_run for failure in self.failures if failure.can_be_known}
        return len(runs) >= KNOWN_AFTER and self.kind == Kind.REPAIRABLE


def failures_of(agent_run: AgentRun, window: int = Gates().window) -> list[Failure]:
    failed = (index for index, step in enumerate(agent_run.steps) if step.failed or step.refused)
    return [failure for index in failed if (failure := _failure_at(agent_run, index, window))]


def unpacked(runs: Iterable[Iterable[Any]]) -> list[Failure]:
    """From each run's failures, as plain tuples."""
    found = map(Failure._make, itertools.chain.from_iterable(runs))
    return [each._replace(repairs=tuple(map(Repair._make, each.repairs))) if each.repairs else each for each in found]


def packed(step: Step) -> bytes:
    """A long history's failures are all in memory at once, and of their steps few are looked at."""
    return zlib.compress(json.dumps(step).encode(), 1)


@functools.lru_cache(maxsize=4096)
def _unpacked_step(packed: bytes) -> Step:
    return Step.from_json(json.loads(zlib.decompress(packed).decode()))


def by_error(failures: Iterable[Failure]) -> list[Cluster]:
    """Whatever the command and the tool, by the number of runs hit. Projects are never pooled.

    Where an error has named several things, those that are too rare to be known alone are one failure.
    """
    failures = list(failures)
    runs, keys = defaultdict(set), defaultdict(set)
    for failure in (each for each in failures if each.wider_key):
        runs[failure.project, failure.key].add(failure.agent_run)
        keys[failure.project, failure.wider_key].add(failure.key)
    # A path or a number in the name's place shows that it varies, too.
    varying = {wider for wider, found in keys.items() if len(found) + (wider[1] in found) >= _NAMES_THAT_VARY}
    groups = defaultdict(list)
    for failure in failures:
        own, wider = (failure.project, failure.key), (failure.project, failure.wider_key)
        groups[wider if wider in varying and len(runs[own]) < KNOWN_AFTER else own].append(failure)
    return _most_runs_first(_cluster(key, found) for (_, key), found in groups.items())


def with_key(clusters: Iterable[Cluster], key: str) -> Cluster | None:
    """A key that was once given out keeps its meaning, though its failures may be grouped otherwise by now."""
    found = [each for cluster in clusters for each in cluster.failures if key in (each.key, each.wider_key)]
    return _cluster(key, [each for each in found if each.project == found[0].project]) if found and key else None


def clusters_of(agent_runs: Iterable[AgentRun]) -> list[Cluster]:
    return clustered(failure for agent_run in agent_runs for failure in failures_of(agent_run))


def clustered(failures: Iterable[Failure]) -> list[Cluster]:
    """The shell's failures by command and error, for tying a text-only rule to one of them."""
    groups: dict[tuple[str, str], dict[str, list[Failure]]] = defaultdict(dict)
    for failure in failures:
        if failure.tool != SHELL or failure.step.refused:
            continue
        known, signature = groups[failure.project, failure.head], failure.signature
        if signature not in known and failure.kind != Kind.REPAIRABLE:
            # One word apart is another failure where the word names what is missing, but not among code bugs.
            recent = list(known)[-200:] if len(known) < 5000 else []
            near = alike(signature, recent, _NEAR_SIGNATURE)
            signature = near[0][0] if near else signature
        known.setdefault(signature, []).append(failure)
    return _most_runs_first(Cluster(*key, *each) for key, known in groups.items() for each in known.items())


def _cluster(key: str, failures: list[Failure]) -> Cluster:
    first, head = failures[0], _commonest(each.head for each in failures)
    if first.key == key:
        return Cluster(first.project, head, first.signature, failures)
    wider = signatures.wider_signature(first.step, first.error_line, first.signature)
    return Cluster(first.project, head, wider, failures, names_vary=True)


def _most_runs_first(clusters: Iterable[Cluster]) -> list[Cluster]:
    return sorted(clusters, key=lambda cluster: (-cluster.runs, -len(cluster.failures)))


def _commonest(values: Iterable[str]) -> str:
    counts = Counter(values)
    return max(counts, key=counts.__getitem__)


def _failure_at(agent_run: AgentRun, index: int, window: int) -> Failure | None:
    step = agent_run.steps[index]
    line = signatures.error_of(step)
    head, text, repaired, fixed_by_edit = step.tool, step.command, [], False
    if step.tool != SHELL:
        kind = signatures.kind_of(step, line)
    elif command := failed_command(step, line):
        head, text = " ".join(command.head), command.text
        kind = signatures.kind_of(step, line, command.operands, commands.is_lookup(command))
        if kind == Kind.REPAIRABLE and not step.refused:  # a way around a refusal is no repair
            later = commands_after(agent_run, index, command.program, window)
            repaired = repairs(command, step, line, later, functools.partial(_was_written, agent_run, index))
            retry = next((each for each in later if each.succeeded and commands.is_retry(command, each.command)), None)
            fixed_by_edit = retry is not None and retry.after_edit
    else:
        return None
    signature = signatures.step_signature(step, line)
    tells_an_error = signatures.tells_an_error(step, line)
    can_be_known = tells_an_error and kind == Kind.REPAIRABLE and not signatures.may_be_a_banner(step, line)
    wider = signatures.wider_signature(step, line, signature) if can_be_known else ""
    output = head_and_tail(step.output, _KEPT_OUTPUT_IF_REPAIRED if repaired else _KEPT_OUTPUT)
    output = output if line in output else f"{line}\n{output}"
    return Failure(
        project=agent_run.project,
        agent_run=agent_run.id,
        index_of_step=index,
        packed_step=packed(step._replace(changes=(), command=step.command[:_KEPT_COMMAND], output=output)),
        tool=step.tool,
        head=head,
        command=text[:_KEPT_COMMAND],
        error_line=line,
        signature=signature,
        # Only its command tells a failure from another where the error does not.
        key=signatures.key_of(signature if tells_an_error else f"{head} {signature}"),
        kind=kind,
        can_be_known=can_be_known,
        cost=steps_lost(agent_run, index, head),
        repairs=tuple(repaired),
        fixed_by_edit=fixed_by_edit,
        wider_key=wider and signatures.key_of(wider),
        next_call_worked=_next_call_worked(agent_run, index, head, repaired),
    )


def _next_call_worked(agent_run: AgentRun, index: int, head: str, repaired: list[Repair]) -> bool:
    failed, later = agent_run.steps[index], map(agent_run.steps.__getitem__, range(index + 1, len(agent_run.steps)))
    following = next((step for step in later if step.thread == failed.thread), None)
    if following is None or following.tool != failed.tool or following.failed or following.outcome is Outcome.NOT_RUN:
        return False
    signs = [head, *(text for repair in repaired for text in (repair.success, repair.fix) if text)]
    return following.tool == head or any(sign in following.command for sign in signs)


def _was_written(agent_run: AgentRun, index: int, name: str) -> bool:
    """Whether the agent wrote a file of this name before the step. A fix that uses one cannot serve another run."""
    naming = (step for step in agent_run.steps[:index] if name in step.command) if "." in name else ()
    return any(name == posixpath.basename(path) for step in naming for path in _paths_written(step))


def _paths_written(step: Step) -> list[str]:
    if step.tool == SHELL:
        return [path for command in parse(step.command).commands for path in commands.written_files(command)]
    return [step.command] if step.tool == EDIT else []
