"""Which words may leave this machine."""

import functools
import getpass
import platform
import re
from collections.abc import Iterable

from cauterule_packs.failures.signatures import MASK, key_of, signature
from cauterule_packs.git.process import Git
from cauterule_packs.safety.private import masked, private_values
from cauterule_packs.safety.redaction import REDACTED
from cauterule_packs.safety.vocabulary import Vocabulary

_LONGEST_WORD, _MOST_WORDS = 80, 40
_TOKEN = r"[\w./\\~@+-]*\w[\w./\\~@+-]*(?<!\.)"
_OUTSIDE = r"(?:^|[=:,])(?:[/~$\\]|[A-Za-z]:[/\\])|\.\./\.\."
# Accounts that many machines have, and that errors speak of in their everyday sense.
_NOBODY = frozenset("root admin user test node git ubuntu runner localhost local dev build".split())  # noqa: SIM905


class Words:
    def __init__(self, vocabulary: Vocabulary, names: Iterable[str]) -> None:
        """`names` are those of the person and the machine, which would tell whose evidence this is."""
        parts = {part for name in names for part in re.findall(r"[^\W\d_]{3,}", name.casefold())} - _NOBODY
        self.names = re.compile(rf"(?i)(?<![^\W\d_])(?:{'|'.join(sorted(parts)) or '(?!)'})(?![^\W\d_])")
        self.vocabulary = vocabulary
        self.is_plain = functools.cache(self._is_plain)

    @classmethod
    def of(cls, git: Git) -> "Words":
        identity = (git.lookup("var", "GIT_AUTHOR_IDENT") or "").partition("@")[0]
        try:
            login = getpass.getuser()
        except (KeyError, OSError):  # a container's user may have no name
            login = ""
        return cls(Vocabulary(git.folder), [identity, login, platform.node().partition(".")[0]])

    def command(self, line: str) -> str:
        """With a mask for each word that is not known to be harmless, and for all from a quote on."""
        plain, *quoted = re.split(r"""\S*['"`\n]""", line, maxsplit=1)
        words = self.vocabulary.command(plain, MASK).split()[:_MOST_WORDS]
        return " ".join([word if self.is_plain(word) else MASK for word in words] + [MASK] * len(quoted))

    def path(self, path: str) -> str:
        return path if self.is_plain(path) and self.vocabulary.has(path) else ""

    def error(self, line: str, steady: str) -> str:
        """With a mask for each word that `steady` lacks, unless it only leads in or the signature is made from it."""
        line = masked(" ".join(line.split()), MASK)
        kept = set(re.findall(_TOKEN, steady.lower())) | set(re.findall(r"\w+", _lead_in(line).lower()))
        kept |= {path for path in re.findall(_TOKEN, line.lower()) if _file_name(path) in kept}
        line = re.sub(_TOKEN, lambda found: found[0] if self.is_plain(found[0]) else MASK, line)
        wanted = signature(line)
        for found in reversed(list(re.finditer(_TOKEN, line))):
            without = line[: found.start()] + MASK + line[found.end() :]
            if found[0].lower() not in kept and key_of(signature(without)) == key_of(wanted):
                line = without
        return re.sub(rf"{MASK}(?:[\s.,:;'()]*{MASK}){{2,}}", MASK, line)

    def _is_plain(self, word: str) -> bool:
        is_a_word = len(word) <= _LONGEST_WORD and word.isprintable() and " " not in word and REDACTED[1:-1] not in word
        return is_a_word and not (re.search(_OUTSIDE, word) or self.names.search(word) or private_values(word))


def as_printed(text: str, line: str) -> str:
    """With a mask wherever the text stops quoting the line.

    Other clones write a rule's pattern from the words between two masks, and it has to match what the program prints.
    """
    line, words, quoted = " ".join(line.split()), [], ""
    for word in text.split():
        if MASK in word or word not in line:
            quoted = ""
            word = word if MASK in word else word + MASK
        elif (quoted := f"{quoted} {word}".strip()) not in line:
            quoted = word
            words.append(MASK)
        words.append(word)
    return " ".join(words)


def _file_name(path: str) -> str:
    name = path.rpartition("/")[2]
    return name if "." in name else ""


def _lead_in(line: str) -> str:
    """Such as `bash:`, `npm error:` or `[warn]`."""
    return "".join(re.findall(r"^(?:[A-Za-z]+ ?){1,3}:|^\[[A-Za-z]+\]", line))
