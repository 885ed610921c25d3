"""What background learning has to tell the user. Each notice is told once, by whichever hook runs next."""

import os
import zlib

from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.text import printable


def leave_notice(project: Project, text: str) -> bool:
    """Returns whether it has been told already."""
    notice = f"cauter: {printable(text)}".encode()
    name = f"{zlib.crc32(notice):08x}"
    is_told = (project.told_folder / name).exists()
    if not is_told:
        write_atomically(project.notices_folder / name, notice)
    return is_told


def take_notices(project: Project) -> list[str]:
    notices = []
    for name in os.listdir(str(project.notices_folder)) if project.notices_folder.is_dir() else ():
        waiting, told = project.notices_folder, project.told_folder
        if name.startswith("."):
            continue
        try:
            told.mkdir(exist_ok=True)
            (waiting / name).rename(told / name)
        except OSError:  # another hook took it, or the git folder is read-only here
            continue
        notices.append((told / name).read_text("utf-8", "replace"))
    return sorted(notices)
