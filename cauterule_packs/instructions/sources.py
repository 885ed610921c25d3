"""What there is to import in a file or a folder, as rule documents that say where they came from."""

import json
import os
import re
from pathlib import Path
from typing import Any

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.problems import Document
from cauterule_packs.documents.toml import parse_toml
from cauterule_packs.errors import CauterError
from cauterule_packs.files import decoded, read_bytes
from cauterule_packs.instructions.export import JSON_FORMAT
from cauterule_packs.instructions.files import (
    MAX_FILE_BYTES,
    instruction_files,
    origin_name,
    read_instructions,
    text_of,
)
from cauterule_packs.instructions.policies import policies_in
from cauterule_packs.instructions.prose import stated_rules, text_rule, text_rules
from cauterule_packs.instructions.tree import Tree
from cauterule_packs.project import Project
from cauterule_packs.rules.files import manifest_in, pack_rule_files, rule_files
from cauterule_packs.text import one_line

_BOOKKEEPING = ("index", "packs.lock", "pack", "manifest")


class Sources:
    """Gathers from paths. One that cannot be read is a problem, and does not stop the others."""

    def __init__(self, project: Project, with_prose: bool = False) -> None:
        self.project = project
        self.tree = Tree(project)
        self.with_prose = with_prose
        self.documents: list[Document] = []
        self.agent_runs: list[Path] = []
        self.prose: list[str] = []  # the origins of what is left where it is
        self.problems: list[str] = []
        self.files: set[Path] = set()

    def add(self, path: Path) -> None:
        if not path.is_dir():
            self._file(path)
            return
        folder = path.resolve()
        for file in [*self._cauterule_files(folder), *instruction_files(self.project, folder)]:
            try:
                self._file(file)
            except CauterError as error:
                self.problems.append(str(error))

    def _cauterule_files(self, folder: Path) -> list[Path]:
        """Of a project, of its rule store, of one pack, or of a folder of packs."""
        if _is_pack(folder):
            return pack_rule_files(folder)
        places = _cauterule_places(folder)
        stores = [folder / places.get("rules", "rules"), *([] if folder == self.project.root else [folder])]
        files = []
        for store in stores:
            own = [file for file in rule_files(store) if file.stem not in _BOOKKEEPING]
            packs = filter(_is_pack, sorted([*store.glob("packs/*"), *store.glob("[!.]*")]))
            files += (own if _are_rules(own) else []) + [file for pack in packs for file in pack_rule_files(pack)]
        agent_runs = folder / places.get("trajectories", "trajectories")
        if (files or (folder / "cauterule.toml").exists()) and any(agent_runs.rglob("*.json*")):
            self.agent_runs.append(agent_runs)
        return files

    def _file(self, path: Path) -> None:
        if path.suffix.lower() == ".jsonl":
            self.agent_runs.append(path)
            return
        if (real := Path(os.path.realpath(path))) in self.files:
            return
        self.files.add(real)
        name = origin_name(self.project, real)
        if path.suffix.lower() in documents.SUFFIXES:
            self._yaml(path, name)
        elif _is_json(path, text := text_of(path)):
            self._json(text, name)
        else:
            self._instructions(real)

    def _instructions(self, path: Path) -> None:
        file = read_instructions(self.project, path)
        stated, passages = stated_rules(file)
        policies = list(policies_in(self.tree, file._replace(passages=passages)))
        enforced = {each["provenance"]["origin"] for each in policies}
        rest = [each for each in passages if f"{file.name}:{each.line}" not in enforced and not file.is_ignore_file]
        prose = list(text_rules(file, rest))
        self.documents += [*policies, *stated, *(prose if self.with_prose else ())]
        self.prose += [] if self.with_prose else [each["provenance"]["origin"] for each in prose]

    def _yaml(self, path: Path, name: str) -> None:
        source = documents.Source.read(path)
        document = documents.parse(source)
        if "when" in document or "do" in document:
            if isinstance(document.get("id"), int):
                document["id"] = str(document["id"])
            documents.check(source, document, "rule")
            self.documents.append(_with_origin(document, name))
        elif isinstance(named := document.get("read"), str | list):  # a config that lists the files to load
            for each in [named] if isinstance(named, str) else named:
                self._file(path.parent / str(each))
        elif isinstance(rows := document.get("rules"), list) and all(isinstance(row, dict) for row in rows):
            self._rows(rows, name)
        else:
            raise CauterError(f"{name}: no rule here: it has no `when` and `do`. For a pack, name its folder.")

    def _json(self, text: str, name: str) -> None:
        try:
            content = json.loads(text)
        except json.JSONDecodeError as error:
            raise CauterError(f"{name}:{error.lineno}: not valid JSON: {error.msg}. Export it again.") from error
        except (RecursionError, ValueError) as error:
            raise CauterError(f"{name}: nested too deeply, or has too long a number. Export it again.") from error
        if isinstance(content, dict):
            if isinstance(version := content.get("format"), int) and version > JSON_FORMAT:
                raise CauterError(
                    f"{name}: has format {version}, and this release reads {JSON_FORMAT}: upgrade cauter."
                )
            content = [content] if "when" in content else content.get("rules")
        if not isinstance(content, list):
            raise CauterError(f"{name}: this JSON has no list of `rules`. For a transcript, use `cauter ingest`.")
        self._rows(content, name)

    def _rows(self, rows: list[Any], name: str) -> None:
        for number, row in enumerate(rows, 1):
            document = row.get("rule", row) if isinstance(row, dict) else None
            if not isinstance(document, dict):
                self.problems.append(f"{name}: entry {number} is not a rule. Remove it.")
            elif isinstance(document.get("when"), str) and isinstance(document.get("do"), str):  # CauterRule's `aider`
                tags = ", ".join(map(str, document["tags"])) if isinstance(document.get("tags"), list) else ""
                fields = {name: str(document.get(name) or "") for name in ("when", "do", "because")}
                self._checked(text_rule(fields | {"tags": tags}, [], {}), f"{name}#{number}")
            else:
                self._checked(document, f"{name}#{one_line(str(row.get('id', number)), 130)}")

    def _checked(self, document: Document, origin: str) -> None:
        if isinstance(version := document.get("format"), int) and version > documents.FORMAT:
            self.problems.append(f"{origin}: has format {version}: upgrade cauter.")
        elif misfits := [f"{origin}: {message}" for _, message in documents.misfits(document, "rule")]:
            self.problems += misfits
        else:
            self.documents.append(_with_origin(document, origin))


def _cauterule_places(folder: Path) -> dict[str, str]:
    if not (config := folder / "cauterule.toml").exists():
        return {}
    try:
        places = parse_toml(text_of(config)).get("paths")
    except ValueError as error:
        raise CauterError(f"{config}: not valid TOML: {error}. Correct it, or name the rules' folder.") from error
    return {key: str(value) for key, value in places.items()} if isinstance(places, dict) else {}


def _is_pack(folder: Path) -> bool:
    return manifest_in(folder) is not None and _are_rules(pack_rule_files(folder))


def _are_rules(files: list[Path]) -> bool:
    """Other tools have a `manifest.yaml` and keep YAML in `rules/` too."""
    contents = (read_bytes(file, MAX_FILE_BYTES) for file in files if file.is_file())
    return any("directive:" in decoded(content) for content in contents)


def _is_json(path: Path, text: str) -> bool:
    """Markdown may start with a link."""
    return path.suffix.lower() == ".json" or bool(re.match(r'\s*(\[\s*)?\{\s*"', text))


def _with_origin(document: Document, origin: str) -> Document:
    """What a rule already says of its past is kept."""
    return {**document, "provenance": {"source": "import", "origin": origin, **(document.get("provenance") or {})}}
