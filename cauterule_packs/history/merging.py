"""One list of steps from several sightings of a run: a transcript as it grows, its sub-agents' files, and a hook."""

import math
from collections import defaultdict, deque
from typing import NamedTuple

from cauterule_packs.history.model import Outcome, Step, Stop
from cauterule_packs.rules.event import EDIT, SHELL

_SAME_STEP_WITHIN = 3600  # seconds between a call in a transcript and a hook's sight of its end
_SAME_PATCH_WITHIN = 10  # a transcript may have another id for a patch that came through the shell
_NO_TIME = -1.0
_COMPARED_OUTPUT = 200
_PREVIEW = 4_000  # characters. Of a long output, a transcript may keep only the start, and a hook read it all


class Entry(NamedTuple):
    step: Step
    transcribed: bool = True  # a transcript holds it
    hooked: float | None = None  # when a hook saw it


def with_transcript(stored: list[Entry], steps: list[Step]) -> list[Entry]:
    steps = _as_rewritten(stored, steps)
    transcribed: defaultdict[tuple[str, ...], deque[int]] = defaultdict(deque)
    for index, entry in enumerate(stored):
        if entry.transcribed:
            transcribed[_identity(entry.step)].append(index)
    places = [found.popleft() if (found := transcribed.get(_identity(step))) else None for step in steps]
    unplaced = {number: step for number, step in enumerate(steps) if places[number] is None}
    only_hooked = {index: entry.step for index, entry in enumerate(stored) if not entry.transcribed}
    for index, number in _paired(only_hooked, unplaced).items():
        places[number] = index
    merged = [
        Entry(step) if place is None else Entry(_combined(step, stored[place].step), True, stored[place].hooked)
        for step, place in zip(steps, places, strict=True)
    ]
    taken = set(places)
    if taken.issuperset(range(len(stored))):
        return merged
    updated = dict(zip(places, merged, strict=True))
    new = [entry for entry, place in zip(merged, places, strict=True) if place is None]
    return _in_time_order([*(updated.get(index, entry) for index, entry in enumerate(stored)), *new])


def with_hook(stored: list[Entry], steps: list[Step]) -> list[Entry]:
    # Two readers may hand in one batch. A call that was joined with its result is known only by their two times.
    joined = [
        entry for entry in stored if entry.step.acts and not entry.transcribed and entry.hooked != entry.step.time
    ]
    times = {time for entry in joined for time in (entry.hooked, entry.step.time)}
    steps = [step for step in steps if step.call_id or not step.time or step.time not in times]
    merged = list(stored)
    sighted = {_sighting(entry.step, entry.hooked): index for index, entry in enumerate(stored) if entry.hooked}
    sighted |= {
        _sighting(entry.step._replace(call_id=""), entry.hooked): n for n, entry in enumerate(stored) if entry.hooked
    }
    sighted |= {_call(step): index for index, step in _as_written(stored).items() if step.call_id}
    fresh = {number: step for number, step in enumerate(steps) if _sighting(step, step.time) not in sighted}
    pairs = _paired(fresh, {index: entry.step for index, entry in enumerate(stored) if entry.hooked is None})
    guarded = {index for index, entry in enumerate(stored) if entry.step.acts and _awaits_result(entry.step)}
    for number, step in enumerate(steps):
        sighting = _sighting(step, step.time)
        place = pairs.get(number, sighted.get(sighting))
        if (held := _held_call(merged, guarded, step)) is not None:
            guarded.remove(place := held)
            merged[place] = merged[place]._replace(step=_released(merged[place].step, step))
        elif place is None:
            place = len(merged)
            merged.append(Entry(step, False, step.time or _NO_TIME))
        else:
            earlier = merged[place]
            merged[place] = Entry(
                _combined(earlier.step, step), earlier.transcribed, earlier.hooked or step.time or _NO_TIME
            )
        if _awaits_result(merged[place].step):
            guarded.add(place)
        if step.call_id or step.time:
            sighted[sighting] = place
    return _in_time_order(merged) if any(entry.transcribed for entry in stored) else merged


def _awaits_result(step: Step) -> bool:
    """A guard spoke before the call, which may still run: allowed by a person, or corrected."""
    if step.subjects("fix"):
        return not step.subjects("replaced")
    return step.outcome is Outcome.NOT_RUN and bool(step.subjects("ask"))


def _held_call(entries: list[Entry], guarded: set[int], result: Step) -> int | None:
    """The place of the call that this is the result of. With no ids, that can only be the latest step."""
    for index in guarded if not result.subjects("ask", "deny", "fix") else ():
        call = entries[index].step
        next_step = index == len(entries) - 1 and (call.command == result.command or bool(call.subjects("fix")))
        if call.tool == result.tool and (call.call_id == result.call_id if result.call_id else next_step):
            return index
    return None


def _released(call: Step, result: Step) -> Step:
    replaced = [("replaced", call.command)] if call.subjects("fix") else []
    return _with_hook_notes(result._replace(call_id=call.call_id, acts=(*result.acts, *replaced)), call)


def _as_written(stored: list[Entry]) -> dict[int, Step]:
    """The steps that a guard rewrote, by their place, each with the line that the agent wrote."""
    return {
        index: entry.step._replace(command=line)
        for index, entry in enumerate(stored)
        if entry.step.acts
        for line in entry.step.subjects("replaced")
    }


def _as_rewritten(stored: list[Entry], steps: list[Step]) -> list[Step]:
    """A transcript may show the line that the agent wrote, above the result of the one that a guard ran instead."""
    pairs = _paired(_as_written(stored), dict(enumerate(steps)))
    ran = {number: stored[index].step.command for index, number in pairs.items()}
    return [step._replace(command=ran[number]) if number in ran else step for number, step in enumerate(steps)]


def _sighting(step: Step, time: float | None) -> tuple[object, ...]:
    """The same for a step that a hook hands in twice."""
    return _call(step) if step.call_id else (time, step.tool, step.command)


def _call(step: Step) -> tuple[str, str]:
    """Some models number their calls afresh in a resumed session. A hook may spell an edit's path another way."""
    return step.call_id, step.command if step.tool == SHELL else ""


def continues(stored: list[Entry], steps: list[Step]) -> bool:
    """False for two runs that share a name and part ways. With no call ids, that is all there is to tell them by."""
    has_ids = any(step.call_id or step.thread for step in steps)
    if has_ids or any(not each.transcribed or each.step.thread for each in stored):
        return True
    pairs = zip(_outline([entry.step for entry in stored]), _outline(steps), strict=False)
    return all(earlier == later for earlier, later in pairs)


def _outline(steps: list[Step]) -> list[tuple[object, ...]]:
    """What every release stores alike."""
    work = (step for step in steps if step.tool in (SHELL, EDIT) and step.outcome is not Outcome.NOT_RUN)
    return [(step.command, step.output[:_COMPARED_OUTPUT] if step.failed else "", step.exit) for step in work]


def _identity(step: Step) -> tuple[str, ...]:
    # Ids repeat where a publisher replaced them, and what the user says has none.
    if step.tool != SHELL and step.call_id and step.time:  # releases differ in how they name other tools
        return step.call_id, str(step.time)
    return step.tool, step.call_id, step.command.strip() if step.command else str(step.time)


def _paired(hooked: dict[int, Step], transcribed: dict[int, Step]) -> dict[int, int]:
    """Which transcribed step each hooked one is: the one with its id, or else the same command nearest in time."""
    if not hooked:
        return {}
    by_id = {_call(step): key for key, step in transcribed.items() if step.call_id}
    pairs = {key: by_id.pop(_call(step)) for key, step in hooked.items() if _call(step) in by_id}
    taken = set(pairs.values())
    by_command = defaultdict(list)
    for key, step in transcribed.items():
        if key not in taken:
            by_command[step.tool, step.command].append(key)
    for key, step in hooked.items():
        if key in pairs:
            continue
        alike = by_command[step.tool, step.command]
        gaps = [(_gap(step, transcribed[each]), each) for each in alike]
        if gaps and min(gaps)[0] <= _SAME_STEP_WITHIN:
            pairs[key] = min(gaps)[1]
            alike.remove(pairs[key])
    return pairs


def _gap(hooked: Step, transcribed: Step) -> float:
    different_ends = None not in (hooked.exit, transcribed.exit) and hooked.exit != transcribed.exit
    gap = abs(hooked.time - transcribed.time) if hooked.time and transcribed.time else 0
    is_renamed = hooked.tool == EDIT and 0 < gap <= _SAME_PATCH_WITHIN
    return math.inf if different_ends or (hooked.call_id and transcribed.call_id and not is_renamed) else gap


def _combined(transcribed: Step, earlier: Step) -> Step:
    """The transcript's account, unless it lacks a result that we have; and what only a hook knows."""
    unfinished = transcribed.outcome is Outcome.NOT_RUN and earlier.outcome is not Outcome.NOT_RUN
    step = transcribed
    if unfinished or (earlier.failed and len(earlier.output) > _PREVIEW > len(transcribed.output)):
        step = earlier._replace(call_id=step.call_id, command=step.command, time=step.time or earlier.time)
    return _with_hook_notes(_with_hook_notes(step, transcribed), earlier)


def _with_hook_notes(step: Step, other: Step) -> Step:
    if step is other or not (other.shown or other.snapshot or other.acts or other.changes):
        return step
    guarded = step.outcome is Outcome.NOT_RUN and other.stop is Stop.GUARDED and step.stop is not Stop.DECLINED
    return step._replace(
        shown=tuple(dict.fromkeys((*step.shown, *other.shown))),
        snapshot=step.snapshot or other.snapshot,
        changes=step.changes or other.changes,
        stop=Stop.GUARDED if guarded else step.stop,
        acts=tuple(dict.fromkeys((*step.acts, *other.acts))),
    )


def _in_time_order(entries: list[Entry]) -> list[Entry]:
    """A step with no time stays behind the one before it."""
    times, last = [], 0.0
    for entry in entries:
        last = entry.step.time or last
        times.append(last)
    return [entries[index] for index in sorted(range(len(entries)), key=times.__getitem__)]
