"""Lefthook writes its hook files anew whenever its config changes, so we register in the config."""

import re
from pathlib import Path

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.files import read_bytes, read_text, write_atomically
from cauterule_packs.project import Project

_NAMES = ("lefthook", ".lefthook", ".config/lefthook")
_YAML = (".yml", ".yaml")
_ARGUMENTS = {"prepare-commit-msg": " {0}"}
_MAX_CONFIG_BYTES = 1024 * 1024


def is_used(project: Project) -> bool:
    return bool(_configs(project, "") or _configs(project, "-local"))


def editable_config(project: Project) -> Path | None:
    """The project's own, which serves every worktree. If that is no YAML, the personal one that is merged into it."""
    main, personal = _configs(project, ""), _configs(project, "-local")
    candidates = [*main[:1], *(personal[:1] or [project.root / "lefthook-local.yml"])]
    return next((each for each in candidates if each.suffix in _YAML), None) if main or personal else None


def register(project: Project, config: Path, scripts: dict[str, bytes]) -> list[Path]:
    """The config only calls a script in this clone's state, so it does nothing for a teammate who did not install."""
    editor = _editor(config)
    for event in scripts:
        call = f'f="$(git rev-parse --git-common-dir)/cauterule/{project.hook_scripts_folder.name}/{event}"'
        run = f'{call}; test ! -f "$f" || sh "$f"{_ARGUMENTS.get(event, "")}'
        is_filtered = editor.get([event, "exclude"]) or editor.get([event, "files"])
        editor.put([event, "commands", "cauter", "run"], f"{run}; exit; {{files}}" if is_filtered else run)
        if is_filtered:  # lefthook skips a command that is left with no file, unless it names one of its own
            editor.put([event, "commands", "cauter", "files"], "git rev-parse --git-path HEAD")
    files = {**{project.hook_scripts_folder / event: text for event, text in scripts.items()}, config: editor.data}
    return [path for path, content in files.items() if write_atomically(path, content)]


def unregister(project: Project, events: tuple[str, ...]) -> list[Path]:
    scripts = [path for event in events if (path := project.hook_scripts_folder / event).exists()]
    changed = []
    for config in configs_that_call_us(project):
        editor = _editor(config)
        for event in filter(lambda event: _is_ours(editor, event), events):
            editor.remove([event, "commands", "cauter"])
        if not editor.data.strip() and config.stem.endswith("-local"):
            config.unlink()
        elif not write_atomically(config, editor.data):
            continue
        changed.append(config)
    for script in scripts:
        script.unlink()
    return changed + scripts


def runs_the_check(project: Project, event: str = "pre-commit") -> bool:
    """By our entry, or by one that a person wrote."""
    texts = [read_text(each, _MAX_CONFIG_BYTES) for each in (*_configs(project, ""), *_configs(project, "-local"))]
    is_registered = configs_that_call_us(project) and (project.hook_scripts_folder / event).exists()
    return bool(is_registered) or any(re.search(rf"cauter (hooks run|hook git) {event}", text) for text in texts)


def _configs(project: Project, ending: str) -> list[Path]:
    """In the order in which lefthook looks for them."""
    suffixes = (*_YAML, ".json", ".jsonc", ".toml")
    paths = (project.root / f"{name}{ending}{suffix}" for suffix in suffixes for name in _NAMES)
    return [path for path in paths if path.is_file()]


def configs_that_call_us(project: Project) -> list[Path]:
    configs = (each for each in (*_configs(project, ""), *_configs(project, "-local")) if each.suffix in _YAML)
    return [each for each in configs if "/cauterule/" in read_text(each, _MAX_CONFIG_BYTES)]


def _is_ours(editor: Editor, event: str) -> bool:
    return "/cauterule/" in str(editor.get([event, "commands", "cauter", "run"]))


def _editor(config: Path) -> Editor:
    return Editor(str(config), read_bytes(config, _MAX_CONFIG_BYTES) if config.exists() else b"")
