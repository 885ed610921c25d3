"""SWE-agent: a `trajectory` of actions and observations, with no exit codes."""

from collections.abc import Iterable, Iterator

from cauterule_packs.clients.client import Client, Transcripts
from cauterule_packs.clients.shared.fields import Row, embedded, identifier, mapping, mappings, project_of, string
from cauterule_packs.clients.shared.transcript import Transcript
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.history.steps import Call
from cauterule_packs.rules.event import EDIT, READ, SHELL

_EDITING = ("create", "edit", "insert", "append")
_VIEWING = ("open", "goto", "scroll_up", "scroll_down", "find_file", "search_file", "search_dir", "filemap")
_REFUSED_EDIT = ("Your proposed edit has introduced", "No replacement was performed", "Your edit was not applied")


def _recognises(row: Row) -> bool:
    return any("action" in step and "observation" in step for step in mappings(row.get("trajectory")))


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    for row in rows:
        problem = mapping(embedded(row.get("replay_config")).get("problem_statement"))
        instance = identifier(row.get("instance_id") or problem.get("id"))
        transcript = Transcript("swe-agent", name=instance)
        transcript.project = project_of(instance) if "__" in instance else ""
        transcript.task = string(problem.get("text"))
        transcript.slots += map(_step, mappings(row.get("trajectory")))
        yield transcript.agent_run()


def _step(record: Row) -> Step | None:
    action, output = string(record.get("action")).strip(), string(record.get("observation"))
    state = embedded(record.get("state"))
    name, *words = action.split(None, 3) or [""]
    cwd = string(state.get("working_dir"))
    if not name or name in ("submit", "exit_forfeit", "exit_cost"):
        return None
    if name == "str_replace_editor" and len(words) > 1:
        tool, path = READ if words[0] == "view" else EDIT, words[1]
    elif name in _EDITING or name in _VIEWING:
        tool = EDIT if name in _EDITING else READ
        path = words[0].strip("'\"") if words and name in ("create", "open") else string(state.get("open_file"))
    else:
        return Call(SHELL, action, cwd).finished(output, None)
    return Call(tool, path, cwd).finished(output, int(output.startswith(_REFUSED_EDIT)))


CLIENT = Client("SWE-agent", transcripts=Transcripts(_recognises, _read))
