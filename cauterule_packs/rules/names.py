"""Rule ids and pack names. They become file names on every system, so the strictest system sets the terms."""

import re

_DEVICE = r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?"


def name_problem(name: str) -> str | None:
    """What is wrong with the name, and what to do."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", name):
        return "is not a valid name. Use up to 64 letters, digits, `.`, `_` and `-`, starting with a letter or digit."
    if re.fullmatch(_DEVICE, name):
        return "is the name of a device on Windows. Choose another."
    return None
