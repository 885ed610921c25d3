"""Other programs' TOML files."""

import re
import tomllib

from cauterule_packs.documents.problems import Document

_ENDLESS_KEY = r"(?m)^(?:[^.=\n]*+\.){300}"  # the library's work grows with the square of a key's parts


def parse_toml(text: str) -> Document:
    """Raises ValueError."""
    try:
        if re.search(_ENDLESS_KEY, text):
            raise RecursionError
        return tomllib.loads(text.removeprefix("\ufeff"))
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
