"""What `cauter learn` says of a model."""

from cauterule_packs.cli.output import note, say, warn
from cauterule_packs.instructions.files import instruction_files
from cauterule_packs.learn.asking import Asker
from cauterule_packs.learn.llm_drafts import Preview
from cauterule_packs.learn.llm_program import installed_agents
from cauterule_packs.project import Project
from cauterule_packs.text import counted


def report_on_model(asked: Asker | Preview | None) -> None:
    if isinstance(asked, Asker):
        note(asked.summary)
        for problem in asked.problems:
            warn(f"{asked.model}: {problem}")


def suggest_a_model(project: Project) -> None:
    """Until one has been asked here."""
    if (agents := installed_agents()) and not project.model_cache.exists() and instruction_files(project, project.root):
        note(f"To have your agent write rules for the other instructions: cauter learn --model agent:{agents[0]}")


def print_preview(preview: Preview) -> None:
    place = preview.model.url or preview.model
    say(f"\n{counted(len(preview.requests), 'request')} would go to {place}. Nothing was sent.", bold=True)
    shown = set()
    for number, request in enumerate(preview.requests, 1):
        if request.system not in shown:
            shown.add(request.system)
            say(f"\nRequest {number}, and each of its kind, starts with:", bold=True)
            say(request.system)
        say(f"\nRequest {number}, about {request.about}:", bold=True)
        say(request.prompt)
