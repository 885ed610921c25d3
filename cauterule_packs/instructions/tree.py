"""What a repository's files and commits show about the paths that an instruction names."""

import functools
import posixpath
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from cauterule_packs.git.process import Git
from cauterule_packs.instructions.files import InstructionFile, readable_files
from cauterule_packs.instructions.remarks import Remarks
from cauterule_packs.instructions.sentences import worded
from cauterule_packs.project import Project
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.tasks import tasks_in
from cauterule_packs.shell.programs import table

_MOST_COMMITS, _MOST_SLIPS, _MOST_EXCEPTIONS = 1000, 1, 4
_HEADER_LINES = 25
_TEMPLATE, _LOCK_FILE = r"\.(?:te?mpl|tpl|j2|jinja2?|hbs|in)$", r"\blockb?\b[^/]*$|go\.(?:sum|mod)$"


class Tree:
    def __init__(self, project: Project) -> None:
        self.project, self.git = project, Git(project.root)
        self.tasks = functools.cache(lambda folder: tasks_in(project.root) | tasks_in(project.root / folder))
        self._remarks: dict[str, Remarks] = {}

    @functools.cached_property
    def instructions(self) -> list[InstructionFile]:
        return list(readable_files(self.project))

    def remarks(self, file: InstructionFile) -> Remarks:
        """Of the usual files, and of this one."""
        others = [each for each in self.instructions if each.name != file.name]
        key = "" if len(others) < len(self.instructions) else file.name
        return self._remarks.setdefault(key, Remarks([file, *others]))

    @functools.cached_property
    def files(self) -> list[str]:
        return self.git.paths("ls-files", "-z", "--cached", "--others", "--exclude-standard")

    def under(self, globs: Sequence[str]) -> list[str]:
        words = [max(re.split(r"[*?/]|\[.*\]", each), key=len) for each in globs]  # spares most files the matcher
        return [name for name in self.files if any(map(name.__contains__, words)) and is_under(name, globs)]

    def in_use(self, kinds: Sequence[str], folder: str) -> list[str]:
        """Of globs such as `*.go`, those that match more than a fiftieth of what they all match."""
        files = [name for name in self.files if name.startswith(folder)]
        counts = {kind: sum(name.endswith(kind[1:]) for name in files) for kind in kinds}
        return [kind for kind, count in counts.items() if 50 * count > sum(counts.values())]

    def placed(self, glob: str, near: Sequence[str] = ()) -> str:
        """People write a path from the folder that they have in mind, or have just named. Empty if it is unclear."""
        glob = re.sub(r"^\*/", "**/", glob)
        if "*" not in (direct := glob.replace("/**/", "/")) and direct != glob and self.under([direct]):
            glob = direct
        name, files = glob.strip("/"), self.under([glob]) or self.under([f"**/{glob}"])
        if not files:  # a project that has no folder yet cannot tell what it will have
            is_young = "/" in name and not any(re.match(r"\w.*/", each) for each in self.files)
            return glob if is_young or self._is_ignored(glob) or self._is_ignored(f"{name}/") else ""
        if "*" in glob:
            return glob if is_under(files[0], [glob]) else f"**/{glob}"
        places = {f"/{each}/".partition(f"/{name}/")[0] + "/" for each in files}
        places = {each for each in places if any(each.startswith(f"/{x}") for x in near)} or places
        if "/" in places or self._is_ignored(glob):
            return glob if "/" in name else f"/{glob.lstrip('/')}"
        is_telling = re.search("gen|lock", glob)  # a folder's name alone may be another's, or of one that is gone
        if len(places) == 1 and (is_telling or files[0].endswith(name) or any(x.strip("/") in files[0] for x in near)):
            return f"{places.pop()[1:]}{glob}"
        return f"**/{glob}" if is_telling else ""

    def hand_written(self, glob: str, is_generated: bool) -> list[str] | None:
        """The few files there that people maintain, whatever the instruction says. None if they are many."""
        files = self.under([glob])
        if glob in " ".join(table("wording")["source_files"].values()).split() or re.search(_TEMPLATE, glob):
            return None
        if not files or re.search(_LOCK_FILE, glob):
            return []
        are_alike = len({PurePosixPath(each).name for each in files}) < 2
        marked = self._marked(files) if is_generated and not are_alike else set()
        unmarked = set(files) - marked
        if len(unmarked) <= _MOST_EXCEPTIONS and len(unmarked) < len(marked):
            return sorted(unmarked)
        kinds = {PurePosixPath(each).suffix for each in marked}  # a file of another kind may have no place for a mark
        is_mixed = any(PurePosixPath(each).suffix in kinds for each in unmarked)
        edits = sum(paths <= unmarked for paths in self._own_commits)  # an output changes along with its source
        return None if is_mixed or edits > _MOST_SLIPS else []

    def _is_ignored(self, glob: str) -> bool:
        return bool(self.git.lookup("check-ignore", "--", sample_of(glob)))

    def _marked(self, files: list[str]) -> set[str]:
        """Those that say that they are generated."""
        folder = f":(literal){posixpath.commonpath(files) or '.'}"
        found = self.git.lookup("grep", "--cached", "--no-color", "-nIizoE", "-e", worded("generated"), "--", folder)
        places = re.findall(r"(?m)^([^\0\n]+)\0(\d+)\0", found or "")
        return {name for name, line in places if int(line) <= _HEADER_LINES} & set(files)

    @functools.cached_property
    def _own_commits(self) -> list[set[str]]:
        """The files of each recent commit by a person that does not say that it regenerates them."""
        listing = ("log", f"-{_MOST_COMMITS}", "--no-merges", "--no-renames", "--name-only", "--format=%x00%an %s")
        commits = (each.splitlines() for each in (self.git.lookup(*listing) or "").split("\0")[1:])
        return [set(rows[2:]) for rows in commits if rows[2:] and not re.search(worded("regenerates"), rows[0].lower())]


def sample_of(glob: str) -> str:
    """A path that it matches."""
    return re.sub(r"[*?]+", "a", re.sub(r"\[(.)[^\]]*\]", r"\1", glob)).lstrip("/") + "a" * glob.endswith("/")
