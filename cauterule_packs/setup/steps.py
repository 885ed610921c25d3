"""`cauter init`, `hooks install` and `hooks uninstall`: the steps by which someone sets cauter up in a clone."""

import importlib.util
import shutil
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs import bundled
from cauterule_packs.clients import AGENTS
from cauterule_packs.files import write_atomically
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.hook import resident
from cauterule_packs.project import Project
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.grants import give_consent
from cauterule_packs.setup import agents as agent_hooks

_SCHEMA_COMMENT = "# yaml-language-server: $schema=schemas/config.schema.json\n"
_STARTERS = Path(__file__).with_name("configs")


def create_folder(project: Project, with_schemas: bool = False) -> bool:
    """Returns whether the config is new. Copies of the schemas that are there are brought up to date."""
    is_new, with_schemas = not project.config_file.exists(), with_schemas or (project.folder / "schemas").is_dir()
    if is_new:
        write_atomically(project.config_file, _SCHEMA_COMMENT * with_schemas + _starter(project))
    project.rules_folder.mkdir(exist_ok=True)
    for name in ("rule.schema.json", "config.schema.json") if with_schemas else ():
        write_atomically(project.folder / "schemas" / name, (bundled.SCHEMAS / name).read_bytes())
    return is_new


def has_starter_config(project: Project) -> bool:
    """Whether the config, if there is one, is as `init` wrote it."""
    if not project.config_file.exists():
        return True
    return project.config_file.read_text("utf-8-sig", "replace").removeprefix(_SCHEMA_COMMENT) == _starter(project)


def _starter(project: Project) -> str:
    return (_STARTERS / ("personal.yaml" if project.is_user else "project.yaml")).read_text("utf-8")


def install_hooks(project: Project, agents: Sequence[str], mcp: bool) -> list[Path]:
    """Returns the files that changed. Nothing is written unless every file can be."""
    read_config(project)
    for agent in agents:
        agent_hooks.check(project, agent, mcp)
    if project.is_user:  # whose hooks consent to nothing in any clone
        project.rules_folder.mkdir(parents=True, exist_ok=True)
        return [path for agent in agents for path in agent_hooks.install(project, agent, mcp)]
    changed = git_hooks.install(project)
    for agent in agents:
        changed += agent_hooks.install(project, agent, mcp)
    give_consent(project)
    return changed


def uninstall_hooks(project: Project, agents: Sequence[str]) -> list[Path]:
    """The git hooks and the consent go with the last agent's hooks."""
    changed = [path for agent in agents or AGENTS for path in agent_hooks.uninstall(project, agent)]
    if not project.is_user and not agent_hooks.installed_agents(project):
        changed += git_hooks.uninstall(project)
        project.consent_file.unlink(missing_ok=True)
    end_processes(project)
    return changed


def end_processes(project: Project) -> None:
    """Those that answer hooks. A hook that is still installed starts another."""
    resident.end(None if project.is_user else project.root)


def missing_parts(agents: Sequence[str], mcp: bool) -> list[str]:
    """What would keep the installed hooks or server from starting."""
    missing = []
    if mcp and importlib.util.find_spec("mcp") is None:
        missing.append("`cauter mcp` needs the MCP library, which is missing. Install cauter with its `mcp` extra.")
    if agents and not shutil.which("cauter"):
        missing.append("`cauter` is not on PATH, so agents will not find it. Add its folder to PATH, or use pipx.")
    return missing
