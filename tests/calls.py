"""Shell lines run as an agent's calls, between checkpoints, in this process."""

import itertools
import os
import stat
import subprocess

from cauterule_packs.checkpoints import undo
from cauterule_packs.checkpoints.run import Run
from cauterule_packs.checkpoints.store import opened
from cauterule_packs.project import open_project


class Agent:
    def __init__(self, folder, session="run", limits=None):
        self.folder, self.project = folder, open_project(folder)
        self.run = Run(self.project, session, limits)
        self._ids = (f"call-{number}" for number in itertools.count(1))

    def shell(self, line, must=True):
        """As a person."""
        done = subprocess.run(["bash", "-ec" if must else "-c", line], cwd=self.folder, capture_output=True)
        assert not (must and done.returncode), f"{line}\n{done.stderr.decode(errors='replace')}"
        return os.fsdecode(done.stdout)

    def call(self, line, must=True, **tool):
        """Returns what was announced."""
        self.last = next(self._ids)
        said = self.run.before(self.last, line, **tool)
        self.shell(line, must)
        return said + self.run.after(self.last)

    def undo(self, call_id=None, *paths):
        with opened(self.project) as store:
            return undo.undo(store, call_id and str(call_id), [self.folder / path for path in paths])

    def listed(self):
        with opened(self.project) as store:
            return [entry.call for entry in undo.entries(store)]


def files_in(folder):
    """Each file's mode and bytes, or a link's target."""
    found = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name != ".git"]
        for path in (os.path.join(parent, name) for name in folders + files if name != ".git"):
            mode = os.lstat(path).st_mode
            if stat.S_ISLNK(mode):
                found[os.path.relpath(path, folder)] = os.readlink(path)
            elif stat.S_ISREG(mode):
                with open(path, "rb") as file:
                    found[os.path.relpath(path, folder)] = oct(mode), file.read()
    return found
