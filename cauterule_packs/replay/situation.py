"""A rule's conditions, looked at inside a sandbox."""

import posixpath
import shlex
from pathlib import Path

from cauterule_packs.rules.live import Folder
from cauterule_packs.rules.situation import Situation, UnknownError
from cauterule_packs.sandbox.shell import Session

_NOT_FOUND = 127


class SandboxSituation(Situation):
    def __init__(self, session: Session, top: str) -> None:
        """`top` is the folder that stands for the repository's root, as the sandbox sees it."""
        super().__init__(_Sandboxed(session, top).facts() | {"steps": list})
        self.facts["program"] = lambda name: session.run(f"builtin type -P -- {shlex.quote(name)}").exit == 0
        del self.facts["start"]  # or a guard would ask git from outside


class _Sandboxed(Folder):
    """Files are read from outside. Git runs inside, since a stranger's repository can name programs for it to start."""

    def __init__(self, session: Session, top: str) -> None:
        self.session = session
        self.inside_top = top
        self.inside = session.run('builtin printf %s "$PWD"').output
        self.paths: dict[str, str] = {}
        super().__init__(self.inside, self._outside(top), {})

    def git(self, folder: str, *args: str) -> str | None:
        ran = self.session.run(f"command git -C {shlex.join([self.paths[folder], *args])} 2>/dev/null")
        if ran.exit == _NOT_FOUND:
            raise UnknownError
        return None if ran.exit else ran.output

    def placed(self, path: str) -> str:
        return posixpath.relpath(path, self.inside_top) if Path(path).is_relative_to(self.inside_top) else path

    def real(self, folder: str) -> str:
        if folder.startswith("~"):
            folder = f"{self.session.running.base}/home{folder[1:]}"
        inside = posixpath.normpath(posixpath.join(self.inside, folder))
        outside = self._outside(inside)
        if outside is None or not outside.is_dir():
            raise UnknownError
        self.paths[str(outside)] = inside
        return str(outside)

    def _outside(self, inside: str) -> Path | None:
        meter = self.session.running.meter
        mounts = sorted((each for each in meter.folders if Path(inside).is_relative_to(each)), key=len)
        reached = meter.outside_path(mounts[-1]) if mounts else None
        return reached / posixpath.relpath(inside, mounts[-1]) if reached else None
