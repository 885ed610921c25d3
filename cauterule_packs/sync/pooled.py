"""Another clone's evidence as an abridged agent run, so that all that reads history counts it."""

import hashlib
import time
from collections.abc import Iterator

from cauterule_packs.documents.problems import Document
from cauterule_packs.history.model import POOLED, AgentRun, Outcome, Step, Stop
from cauterule_packs.rules.event import EDIT, READ, SHELL

FORMAT = 2
HOUR, DAY = 3600, 86_400
KEPT_DAYS = 90
_SOME_STEP = Step(READ, "", exit=0, outcome=Outcome.SUCCEEDED)


def mark_of(agent_run_id: str) -> str:
    """The same in every clone that has the run, so it counts once."""
    return hashlib.sha256(f"shared {agent_run_id}".encode(errors="replace")).hexdigest()[:20]


def oldest_kept() -> float:
    return time.time() - KEPT_DAYS * DAY


def steps_in(evidence: Document) -> int:
    """At most, once it is an agent run."""
    acts = sum(each["times"] for each in evidence.get("guards", ()))
    return 1 + acts + sum(1 + each["cost"] + len(each.get("then", ())) for each in evidence.get("failures", ()))


def as_agent_run(evidence: Document, clone: str) -> AgentRun:
    """From evidence that fits the schema."""
    acts = [("brief", name) for name in evidence.get("briefed", ())]
    acts += [
        (each["ending"], each.get("rule", "")) for each in evidence.get("guards", ()) for _ in range(each["times"])
    ]
    steps = [_SOME_STEP._replace(acts=tuple(acts))]
    for number, failure in enumerate(evidence.get("failures", ())):
        # A thread each, so that what followed one failure is never read as the repair of another.
        steps += (step._replace(thread=str(number), cwd=failure.get("folder", "")) for step in _episode(failure))
    started = float(evidence["hour"] * HOUR)
    steps = [step._replace(time=started) for step in steps]
    return AgentRun(POOLED + evidence["run"], steps, source=clone, started=started)


def _episode(failure: Document) -> Iterator[Step]:
    failed = Step(
        failure["tool"], failure.get("command", ""), failure.get("error", ""), failure["exit"], Outcome.FAILED
    )
    if failure.get("refused"):
        failed = failed._replace(exit=None, outcome=Outcome.NOT_RUN, stop=Stop.REFUSED)
    acts = (("notice", failure["key"]),) if failure.get("noticed") else ()
    yield failed._replace(shown=tuple(failure.get("shown", ())), acts=acts)
    later = [_attempt(each, failed) for each in failure.get("then", ())]
    if failed.tool != SHELL:
        later = [Step(failed.tool, "", exit=0, outcome=Outcome.SUCCEEDED)]
    before_retry = next((at for at, step in enumerate(later) if step.command == failed.command), len(later) - 1)
    yield from [_SOME_STEP._replace(tool="other")] * (failure["cost"] - 1 - before_retry if later else 0)
    yield from later


def _attempt(attempt: Document, failed: Step) -> Step:
    if attempt.get("edit"):
        return _SOME_STEP._replace(tool=EDIT)
    step = Step(SHELL, attempt.get("command", failed.command))
    if attempt["ended"].startswith("worked"):
        return step._replace(output="done" if attempt["ended"] == "worked" else "", exit=0, outcome=Outcome.SUCCEEDED)
    return step._replace(
        output=failed.output if attempt["ended"] == "same error" else "", exit=1, outcome=Outcome.FAILED
    )
