"""The packs that this user has fetched, shared by all repositories.

An entry is one file, written whole after a fetch has succeeded and checked against its hash when read. A damaged or
unwritable cache only costs a fetch.
"""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.packs.contents import Files, content_hash
from cauterule_packs.packs.sources import Origin
from cauterule_packs.project import cache_folder


def cached_files(origin: Origin, commit: str) -> Files | None:
    entry = _read(str(origin), commit)
    texts = entry.get("files")
    if not isinstance(texts, dict) or any(".." in path.split("/") or path.startswith("/") for path in texts):
        return None
    files = {path: str(text).encode("latin-1", errors="replace") for path, text in texts.items()}
    return files if content_hash(files) == entry.get("hash") else None


def keep_files(origin: Origin, commit: str, files: Files) -> None:
    texts = {path: data.decode("latin-1") for path, data in files.items()}
    _write(str(origin), commit, {"hash": content_hash(files), "files": texts})


def cached_refs(url: str) -> dict[str, str]:
    return {name: str(commit) for name, commit in _read(url, "refs").items()}


def keep_refs(url: str, refs: dict[str, str]) -> None:
    _write(url, "refs", refs)


def cached_tag(url: str, tag: str) -> bytes:
    return str(_read(url, f"tag {tag}").get("object", "")).encode("latin-1", errors="replace")


def keep_tag(url: str, tag: str, data: bytes) -> None:
    _write(url, f"tag {tag}", {"object": data.decode("latin-1")})


def _path(source: str, name: str) -> Path:
    key = hashlib.sha256(os.fsencode(f"{source}\0{name}")).hexdigest()[:40]
    return cache_folder() / "packs-1" / f"{key}.json"  # another format gets another folder


def _read(source: str, name: str) -> dict[str, Any]:
    try:
        entry = json.loads(_path(source, name).read_bytes())
    except (OSError, ValueError):
        return {}
    return entry if isinstance(entry, dict) else {}


def _write(source: str, name: str, entry: dict[str, Any]) -> None:
    with contextlib.suppress(CauterError):
        write_atomically(_path(source, name), json.dumps(entry), mode=0o600)
