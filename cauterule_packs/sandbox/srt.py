"""The sandbox through `srt`, Seatbelt on macOS. It filters access to the real folders, and mounts nothing."""

import contextlib
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from cauterule_packs.sandbox.backend import Running, SandboxError, View
from cauterule_packs.sandbox.limits import Limits
from cauterule_packs.sandbox.programs import (
    SYSTEM_FOLDERS,
    SYSTEM_PATH,
    SYSTEM_SETTINGS,
    Needs,
    outermost,
    personal_folders,
    private_among_system_folders,
    requirements_of,
)
from cauterule_packs.sandbox.scratch import scratch_base, scratch_variables, supervised

NAME = "srt"
CAN_MOUNT = False
CAN_SHARE_NETWORK = False

_ON_LINUX = sys.platform == "linux"
_PROGRAMS = ("srt", "node", *(("bwrap", "socat", "rg") if _ON_LINUX else ()))
_OPEN_AT_THE_TOP = (*SYSTEM_FOLDERS, "/dev", "/proc", "/System", "/Library", "/Applications", "/private")
_PRIVATE_ON_MACOS = (
    *(f"/private/{name}" for name in ("tmp", "var/tmp", "var/folders", "var/root", "var/log", "var/mail")),
    *(f"/Library/{name}" for name in ("Keychains", "Application Support", "Logs")),
    "/usr/local/var",
)
_SETTINGS = (*SYSTEM_SETTINGS, "/etc/passwd", "/etc/group", "/etc/hosts")
_OPEN_BY_DEFAULT = ["/tmp/claude", "/private/tmp/claude"]  # srt lets every sandbox write there
# On Linux this stands between srt and bubblewrap, so that it behaves as on macOS. By itself it hides a folder under a
# writable one, leaves the kernel's settings open to root, and shows a link as a file, which then misses its library.
_STRICTER_BWRAP = """#!/usr/bin/env bash
given=() frozen=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    word=$1
    case $1 in
    --tmpfs | --proc) frozen+=(--remount-ro "$2") ;;
    --ro-bind) [[ -L $3 && -f $2 && $3 != /etc/* ]] && word=--symlink ;;
    esac
    given+=("$word")
    shift
done
exec bwrap "${given[@]}" "${frozen[@]}" "$@"
"""


def absence() -> str | None:
    absent = next((name for name in _PROGRAMS if not shutil.which(name)), None)
    return absent and ("srt is not installed" if absent == "srt" else f"srt needs `{absent}`, which is not installed")


@contextlib.contextmanager
def start(command: Sequence[str], view: View, limits: Limits, errors: int) -> Iterator[Running]:
    view = view._replace(needs=_at_real_paths(view.needs))
    with scratch_base() as base, _short_folder() as sockets:
        # srt forbids git's config and hooks below the folder that it starts in, so that one lies beside ours.
        own = Path(base).with_name("srt")
        (own / "start").mkdir(parents=True)
        settings = _settings(view, base, own / "start")
        settings["filesystem"]["allowRead"] += [sockets] if view.hosts else []  # its proxy's
        if _ON_LINUX:
            (own / "bwrap").write_text(_STRICTER_BWRAP)
            (own / "bwrap").chmod(0o700)
            settings["bwrapPath"] = str(own / "bwrap")
        (own / "settings.json").write_text(json.dumps(settings))
        folder = _folder_with_links(view, base)
        # `env -i` drops the variables that point to srt's proxy.
        proxies = [f'{name}="${name}"' for name in ("HTTP_PROXY", "HTTPS_PROXY") if view.hosts]
        inside = [*map("=".join, scratch_variables(view, base).items()), *command]
        line = f"cd {shlex.quote(base)} && exec env -i {' '.join(proxies)} {shlex.join(inside)}"
        arguments = [*_as_ordinary_user(), "srt", "--settings", str(own / "settings.json"), "-c", line]
        outside = {"PATH": _search_path(), "HOME": str(own), "TMPDIR": sockets}
        with supervised(arguments, outside, str(own / "start"), base, limits, errors) as running:
            yield running._replace(folder=folder)


def _at_real_paths(needs: Needs) -> Needs:
    """A link on the way to a program may lie in a folder that is hidden."""
    shown = (each.parent.resolve() / each.name for each in needs.shown)
    path = (each if each in SYSTEM_PATH else os.path.realpath(each) for each in needs.path)
    return needs._replace(shown=outermost([*needs.shown, *shown]), path=tuple(path))


def _settings(view: View, base: str, start: Path) -> dict[str, Any]:
    top = [each for each in Path("/").iterdir() if not each.is_symlink() and str(each) not in _OPEN_AT_THE_TOP]
    hidden: list[Path | str] = [*top, *private_among_system_folders(), *personal_folders(), *_PRIVATE_ON_MACOS]
    shown = [*view.needs.shown, *(real for real, _ in view.lent), *map(Path, _SETTINGS), start]
    shared = [each for each in _OPEN_BY_DEFAULT if os.path.exists(each)]
    # srt starts the first bash on its PATH inside, which may be Homebrew's or conda's.
    shown += requirements_of(Path(shutil.which("bash", path=_search_path()) or "/bin/bash"))[0]
    return {
        # On Linux no socket from outside is in sight. On macOS the loopback is the user's own, so it stays shut.
        "network": {
            "allowedDomains": [each.partition(":")[0] for each in view.hosts],
            "deniedDomains": [] if view.hosts else ["*"],
            "allowAllUnixSockets": _ON_LINUX,
            "allowUnixSockets": [base],
        },
        "filesystem": {
            "denyRead": _literal([*outermost(Path(each) for each in hidden if os.path.exists(each)), *shared]),
            "allowRead": _literal([*(each for each in shown if os.path.exists(each)), base]),
            "allowWrite": _literal([base]),
            "denyWrite": _OPEN_BY_DEFAULT,
        },
    }


def _literal(paths: Sequence[Path | str]) -> list[str]:
    names = list(dict.fromkeys(map(str, paths)))
    if pattern := next((name for name in names if re.search(r"[*?\[\]]", name)), None):
        raise SandboxError(f"srt would read the path {pattern} as a pattern")
    return names


def _folder_with_links(view: View, base: str) -> str:
    if view.folder is None:
        return base
    folder = Path(base, "work", view.folder.name)
    folder.mkdir()
    for real, at in view.lent:
        if at.is_relative_to(view.folder):
            link = folder / at.relative_to(view.folder)
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(real)
    return str(folder)


def _short_folder() -> "tempfile.TemporaryDirectory[str]":
    """For srt's sockets, whose whole path must fit in about 100 bytes."""
    return tempfile.TemporaryDirectory(prefix="cauter-", dir=None if len(tempfile.gettempdir()) < 40 else "/tmp")


def _search_path() -> str:
    folders = (os.path.dirname(shutil.which(name) or "") for name in _PROGRAMS)
    return os.pathsep.join([*dict.fromkeys(folders), os.defpath])


def _as_ordinary_user() -> list[str]:
    """Programs behave differently for root, and srt keeps the user that starts it."""
    return ["unshare", "--map-user=65534", "--map-group=65534"] if _ON_LINUX and os.geteuid() == 0 else []
