"""A pinned release, from what is at hand. No server is asked."""

import contextlib

from cauterule_packs.documents.load import Source
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.packs import contents
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.contents import Files
from cauterule_packs.packs.sources import Release
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.rules.pack_file import MAX_BYTES, SUFFIX, PackFile


def original_files(project: Project, name: str, release: Release) -> Files | None:
    """As published, or else as the commit that brought the pin has them, which may be without tests."""
    with contextlib.suppress(CauterError), Catalog(project.root, offline=True) as catalog:
        return catalog.pack(release, name).files
    if project.is_user:
        return None
    git, path = Git(project.root, {"GIT_DIR": str(project.git_dir)}), f"{FOLDER}/packs/{name}"
    options = ("--format=%H", "--no-show-signature", "--no-follow", f"-S{release.hash}")
    for commit in (git.lookup("log", *options, "--", f"{path}.yaml", f"{path}.yml") or "").split():
        with contextlib.suppress(CauterError):
            held = PackFile.parse(Source.decode(name, git.file_at(commit, path + SUFFIX) or b"", MAX_BYTES))
            if held.is_as_written and held.release_hash == release.hash:
                return held.files
            if contents.content_hash(files := contents.from_commit(git, commit, path, name)) == release.hash:
                return files
    return None
