"""The globs of formats 1 and 2, put in today's terms."""

import itertools
import re
from collections.abc import Iterable

_MOST_INNER_STARS = 4  # each doubles the globs that stand for an older one


def anchored(globs: Iterable[str]) -> tuple[str, ...]:
    """With the same reach. Those start at the root, and their `*` crosses folders."""
    return tuple(dict.fromkeys(each for glob in globs for each in _anchored(glob)))


def _anchored(glob: str) -> list[str]:
    stem = glob.removeprefix("./").removesuffix("/**").strip("/")
    if stem in (".", "*", "**"):
        return ["**"]
    stem = re.sub(r"(?<![^/])\*\*(?=/)", "\0", stem.replace("\\", "\\\\"))
    stem = re.sub(r"\*+", "*", stem)
    stem = re.sub(r"\*(?=/)", "*/\0", re.sub(r"(?<![^/])\*(?=[^/])", "\0/\1", stem))
    first, *rest = re.split(r"\*(?=[^/])", stem, maxsplit=_MOST_INNER_STARS)
    found = []
    for stars in itertools.product(("*", "*/\0/*"), repeat=len(rest)):
        text = first + "".join(star + piece for star, piece in zip(stars, rest, strict=True))
        text = re.sub("\0(/\0)*", "**", text).replace("\1", "*")
        if "/" not in text or text[0] in "!#":
            text = f"/{text}"
        found.append(re.sub(r"^\*\*/(?=\*[^/]*$)", "", text) + ("/" if glob.endswith(("/", "/**")) else ""))
    return found
