"""What the sandbox must show so that a program works, wherever it is installed, and no more."""

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.project import find_project

SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")
# On macOS, /usr/bin has only stand-ins for git, make and python3, which write to a cache outside the sandbox.
_APPLE_TOOLS = ("/Library/Developer/CommandLineTools/usr/bin",) if sys.platform == "darwin" else ()
SYSTEM_PATH = ("/usr/local/sbin", "/usr/local/bin", *_APPLE_TOOLS, "/usr/sbin", "/usr/bin", "/sbin", "/bin")
SYSTEM_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/certs")  # few, as each mount costs a millisecond

# Of an installation, these are shown. Its `etc`, and credentials beside its `bin` as in ~/.cargo, are not.
_INSTALLED_PARTS = ("bin", "lib", "lib64", "libexec", "include", "share", "conf", "pyvenv.cfg")
_PARTS_BY_MARKER = {"pkg/tool": ("pkg", "src", "go.env", "VERSION"), "Cellar": ("Cellar", "opt")}
_DOTNET_PARTS = ("host", "packs", "sdk", "sdk-manifests", "shared", "templates")
_VERSION_MANAGERS = ("pyenv", "rbenv", "nodenv", "goenv", "asdf", "mise", "volta")
_SETTINGS = ("/usr/etc", "/usr/local/etc")
_ETC_BY_PROGRAM = {
    "java*": ("java", "javac", "jar", "mvn", "gradle", "kotlinc", "scala", "sbt"),
    "maven/[lm]*": ("mvn",),  # not its settings.xml
    "php": ("php", "composer"),
    "ssl/openssl.cnf": ("openssl",),
}
_MAX_LINKS = 16


class Needs(NamedTuple):
    shown: tuple[Path, ...] = ()  # files and folders outside the system's
    path: tuple[str, ...] = SYSTEM_PATH
    variables: tuple[tuple[str, str], ...] = ()
    missing: tuple[str, ...] = ()
    programs: tuple[Path, ...] = ()


def locate(names: Iterable[str]) -> Needs:
    """The programs as the user's PATH finds them."""
    search_path = os.environ.get("PATH", "")
    search_path = os.pathsep.join([*filter(os.path.isabs, search_path.split(os.pathsep)), *SYSTEM_PATH])
    wanted = list(dict.fromkeys(names))
    shown: list[Path] = []
    folders, missing, programs = [], [], []
    for name in wanted:  # grows by the interpreters that scripts ask `env` for
        program = _find(name, search_path)
        if program is None:
            missing.append(name)
            continue
        place = os.path.dirname(shutil.which(name, path=search_path) or "")
        folders.append((f":{search_path}:".find(f":{place}"), str(program.parent)))
        files, interpreter = requirements_of(program)
        shown += files
        shown += [path for glob, users in _ETC_BY_PROGRAM.items() if name in users for path in Path("/etc").glob(glob)]
        programs.append(program.resolve())
        if interpreter and interpreter not in wanted:
            wanted.append(interpreter)
    own = sorted({each for each in folders if each[1] not in SYSTEM_PATH})  # in the order of the user's PATH
    path = dict.fromkeys([*(folder for _, folder in own), *SYSTEM_PATH])
    user_base = Path.home() / ".local"
    uses_user_site = any(each.parent == user_base / "lib" for each in shown)
    variables = (("PYTHONUSERBASE", str(user_base)),) if uses_user_site else ()
    return Needs(outermost(shown), tuple(path), variables, tuple(missing), tuple(dict.fromkeys(programs)))


def requirements_of(program: Path) -> tuple[list[Path], str]:
    """What to show for this file to run, and the interpreter that it looks for on PATH, if any."""
    shown = [part for hop in _links_from(program) for part in _installation(hop)]
    first, *rest = _shebang(program) or [""]
    if os.path.basename(first) == "env":
        return shown, next((word for word in rest if not word.startswith("-") and "=" not in word), "")
    if os.path.isabs(first):
        shown += [part for hop in _links_from(Path(first)) for part in _installation(hop)]
        if "python" in first and program.parent == Path.home() / ".local/bin":  # pip install --user
            shown += (Path.home() / ".local/lib").glob("python3*")
    return shown, ""


def outermost(paths: Iterable[Path]) -> tuple[Path, ...]:
    unique = set(paths)
    return tuple(sorted(path for path in unique if unique.isdisjoint(path.parents)))


def is_system(path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in (*SYSTEM_FOLDERS, "/etc/alternatives"))


def personal_folders() -> list[Path]:
    """The home and the repository, unless one is as wide as a folder of the system."""
    project = find_project()
    own = [Path.home().resolve(), *([project.root, project.common_dir] if project else [])]
    return [each for each in own if len(each.parts) > (3 if is_system(each) else 1) and str(each) not in SYSTEM_PATH]


def private_among_system_folders() -> tuple[Path, ...]:
    """The sandbox covers these up: a repository in /usr/src/app, a home in /usr/home, settings."""
    private = filter(is_system, personal_folders())
    return outermost(each for each in (*private, *map(Path, _SETTINGS)) if each.is_dir() and not each.is_symlink())


@functools.cache
def _find(name: str, search_path: str) -> Path | None:
    # A rule chooses the name, so a path here would let it choose what is shown.
    if not re.fullmatch(r"\w[\w.+-]*", name) or not (found := shutil.which(name, path=search_path)):
        return None
    program = Path(os.path.normpath(found))
    manager = _manager_of(program, search_path)
    if manager is None:
        return program
    if chosen := _ask(manager, name):
        return chosen
    others = [each for each in search_path.split(os.pathsep) if Path(os.path.normpath(each)) != program.parent]
    not_selected = program.parent.parent.glob(f"versions/*/bin/{name}")  # such as python3.8
    return _find(name, os.pathsep.join(others)) or max(not_selected, default=None)


def _manager_of(program: Path, search_path: str) -> str | None:
    """The version manager that the program is a stand-in for. Those need the real home, so we ask them here."""
    folder = program.parent
    rustup = folder / "rustup"
    if program.name != "rustup" and rustup.exists() and program.samefile(rustup):
        return str(rustup)
    name = folder.parent.name.lstrip(".")
    if name not in _VERSION_MANAGERS or program.name == name or (folder.name != "shims" and name != "volta"):
        return None
    return shutil.which(name, path=f"{folder.parent / 'bin'}{os.pathsep}{search_path}")


def _ask(manager: str, name: str) -> Path | None:
    try:
        done = subprocess.run([manager, "which", name], stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return None
    answer = Path(os.fsdecode(done.stdout).strip())
    return answer if done.returncode == 0 and answer.is_absolute() and answer.is_file() else None


def _links_from(path: Path) -> Iterator[Path]:
    for _ in range(_MAX_LINKS):
        if not path.exists():
            return
        yield path
        if not path.is_symlink():
            break
        path = Path(os.path.normpath(path.parent / os.readlink(path)))
    yield path.resolve()


def _installation(file: Path) -> list[Path]:
    if is_system(file) and not any(file.is_relative_to(folder) for folder in private_among_system_folders()):
        return []
    if packages := [folder for folder in file.parents if folder.name == "node_modules"]:
        return [packages[-1]]
    if (file.parent / "host/fxr").is_dir():  # .NET has no `bin`, and ~/.dotnet also holds certificates
        return [file, *(file.parent / name for name in _DOTNET_PARTS if (file.parent / name).exists())]
    prefix = file.parent.parent
    if file.parent.name not in ("bin", "sbin") or _is_personal(prefix):
        return [file]
    extra = [name for marker, names in _PARTS_BY_MARKER.items() if (prefix / marker).is_dir() for name in names]
    return [file.parent, *(prefix / name for name in (*_INSTALLED_PARTS, *extra) if (prefix / name).exists())]


def _is_personal(prefix: Path) -> bool:
    """A home or a repository: its `lib` and `share` are a person's files, and no part of the program."""
    home = Path.home()
    if home.is_relative_to(prefix) or home.resolve().is_relative_to(prefix.resolve()) or prefix == home / ".local":
        return True
    return (prefix / ".git").exists() and not (prefix / "Cellar").is_dir()


def _shebang(program: Path) -> list[str]:
    try:
        with program.open("rb") as file:
            start = os.fsdecode(file.read(512))
    except OSError:
        return []
    # pip hides an interpreter whose path is long, or has a space, on the second line.
    if hidden := re.match(r"#!/bin/sh\n'''exec' (?:\"([^\"]+)\"|'([^']+)'|(\S+))", start):
        return [next(filter(None, hidden.groups()))]
    return start[2:].partition("\n")[0].split() if start.startswith("#!") else []
