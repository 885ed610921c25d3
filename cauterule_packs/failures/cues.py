"""The hook's first look for a known failure. It runs after most calls, so it imports nothing."""

from cauterule_packs.project import Project


def may_be_known(project: "Project", output: str) -> bool:
    """Whether the output has all the words of some known failure. Each line of the file holds those of one."""
    try:
        with open(str(project.known_failure_cues), encoding="ascii", errors="replace") as file:
            lines = file.read().splitlines()
    except OSError:
        return False
    printed = output.lower()
    return any(all(word in printed for word in line.split()) for line in lines)
