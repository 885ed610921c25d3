"""Commands that must have run before a commit, a push, a pull request or the end of a turn."""

import re
from collections.abc import Iterator

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import (
    ANY_COMMAND,
    PLAIN_COMMAND,
    Sentences,
    is_command,
    listed,
    sentences_of,
)
from cauterule_packs.shell.parse import parse

_ANY = r"(?:(?:you|every|each|any|a|an|the|your|new|git) )*"
_LANGUAGES = {
    "go": "*.go",
    "rust": "*.rs",
    "python": "*.py",
    "ruby": "*.rb",
    "javascript": "*.js *.jsx *.mjs *.cjs",
    "typescript": "*.ts *.tsx",
    "java": "*.java",
    "swift": "*.swift",
    "dart": "*.dart",
}
_WORK = rf"(?: {_ANY}(?:(?:{'|'.join(_LANGUAGES)}) )?(?:code changes|changes|code))?"
_MOMENTS = {
    "commit": rf"{_ANY}(?:(?:mak|creat)(?:e|ing) {_ANY})?commit(?:s|ting)?{_WORK}",
    "git push": rf"{_ANY}push(?:es|ing)?{_WORK}",
    "gh pr create": rf"{_ANY}(?:(?:open|creat|submit|rais)\w* {_ANY})?(?:prs?|pull requests?)(?: \(C\d+\))?",
    "finish": (
        rf"{_ANY}(?:(?:finish|complet)(?:e|ing)?(?: {_ANY}(?:work|tasks?|changes?))?|end(?:ing)? {_ANY}turn"
        r"|(?:consider|mark|declar|call|claim|report)\w* (?:[a-z]+ ){0,4}(?:done|complete|finished)"
        r"|hand(?:ing)? (?:[a-z]+ ){0,2}(?:back|off|over)|report(?:ing)? back|hand-?off)"
    ),
}
_MOMENT = "|".join(f"(?:{form})" for form in _MOMENTS.values())
_SOME = rf"(?:{_MOMENT})(?:(?: or | and |/|, or |, )(?:{_MOMENT}))*"
_BEFORE = (
    rf"\b(?:before|prior to) {_SOME}(?=$|[,:;)]| [-(]| (?:to|run|always|you|and) )|\b{_SOME} only (?:after|once)"
    rf"|\b(?:never|do not|don't) {_SOME} (?:without|until)|^pre-{_SOME} (?:checklist|checks|requirements)"
)
_WHAT = rf"{_ANY}(?:(?:{'|'.join(_LANGUAGES)}|{listed('P')})(?: (?:files?|code))?|code|files?|anything)"
_CHANGING = r"(?:touch|chang|edit|modif)(?:e|y|ed|ied|ing|ying)?"
_CHANGED = (
    rf"\b(?:if|when|whenever|after) (?:you(?:'ve| have)? )?(?:{_CHANGING} {_WHAT}|{_WHAT} changes"
    rf"|(?:mak(?:e|ing) )?(?:(?:any|a|every|each) )?(?:code )?(?:changes?|edits?)(?: to {_WHAT})?)"
    r"(?=$|[,:;]| [-(]| run| always)"
)
_ORDER = (
    r"\b(?:run|running|must|always|ensure|make sure|required|pass(?:es)?|succeed(?:s|ed)|finish with)\b|: C\d+(?: \(|$)"
)
# With one of these, the step is not always asked for, or not of the agent.
_DOUBT = (
    r"\b(?:not|no|never|don't|optional\w*|may|can|could|consider|if|when|unless|or|eg|such as|like|etc|relevant"
    r"|affected|applicable|appropriate|automatic\w*|hooks?|runs|recommended|ideally|prefer\w*|only|major|significant|large\w*"
    r"|substantial|instead|either|skip|releas\w+"
    r"|(?:for|on|in) (?!this |order|sequence|the (?:repo|project|root))|after (?!your last))\b"
)
_OF_ONE_CASE = r"(?i)\b(?:or|if|optional\w*|alternativ\w*|specific|single|only|when|for)\b"
_MOST_STEPS = 6


def steps_in(passage: Passage) -> Iterator[Document]:
    """Each as the `when`, the `do` and the examples of a guard."""
    read = sentences_of(passage.words)
    above = [*passage.headings[-1:] * passage.is_first, *passage.leads]
    lead = next((each for each in map(sentences_of, reversed(above)) if says_when("".join(each.words[-1:]))), None)
    for number, words in enumerate(read.words, 1):
        code = passage.code if number == len(read.words) else ()
        if says_when(words) and (code or re.search(_ORDER, words)):
            yield from _step(read, words, _commands(read, words, code))
    if lead and not any(map(says_when, read.words)) and (passage.is_item or passage.code):
        # "CI will fail if you skip these:" says nothing against a heading such as "Before every commit".
        words = "" if passage.code and not passage.is_item else " ".join(read.words[:1])
        is_plain = not re.search(
            _DOUBT, " ".join([words, *(w for each in passage.leads[1:] for w in sentences_of(each).words)])
        )
        if is_plain and not re.search(r"\bor\b|optional", " ".join(read.words)):
            yield from _step(lead, lead.words[-1], _commands(read, words, passage.code))


def says_when(words: str) -> bool:
    return bool(re.search(f"{_BEFORE}|{_CHANGED}", words))


def _commands(read: Sentences, words: str, code: tuple[str, ...]) -> list[str]:
    """Empty unless each is a plain command that can be run as it stands."""
    words = re.sub(f"{_BEFORE}|{_CHANGED}", "", words)
    words = re.sub(r"\([^)]*[a-z][^)]*\)", "", words) if re.search(r"(?<!\()C\d", words) else words
    if any(re.search(_OF_ONE_CASE, line.partition("#")[2]) for line in code) or re.search(r"[PX]\d", words):
        return []
    lines = [*read.pieces(words), *(line.partition("#")[0].removeprefix("$ ") for line in code)]
    commands = [each.strip() for line in lines for each in line.split("&&") if each.strip()]
    if not all(
        re.fullmatch(PLAIN_COMMAND, each) and (is_command(each) or re.fullmatch(ANY_COMMAND, each)) for each in commands
    ):
        return []
    checks = [each for each in commands if not (each.startswith(("git ", "gh ")) or parse(each).only_looks)]
    is_clear = len(checks) <= _MOST_STEPS and not any(each.startswith("cd ") for each in commands)
    return list(dict.fromkeys(checks)) if is_clear else []


def _step(read: Sentences, words: str, commands: list[str]) -> Iterator[Document]:
    before, changed = re.search(_BEFORE, words), re.search(_CHANGED, words)
    rest = re.sub(rf"{_BEFORE}|{_CHANGED}|\((?:not|no) [^)]*\)|\([^)]*, no [^)]*\)", "", words)
    is_about_the_last = changed and commands[1:] and "C" in words[: changed.start()]
    if not commands or is_about_the_last or re.findall(_BEFORE, words)[1:] or re.search(_DOUBT, rest):
        return
    globs = _changed(read, changed[0]) if changed else _of_languages(before[0] if before else "")
    # The same check counts under another runner, or on one package or folder.
    checks = (parse(each).commands[0].innermost.text for each in commands)
    ran = [{"ran": re.sub(r" \.(?:/\.\.\.)?(?= |$)", "", each)} for each in checks]
    condition = {**({"changed": globs} if globs else {}), "not": {"all": ran} if ran[1:] else ran[0]}
    named = [name for name, form in _MOMENTS.items() if before and re.search(rf"\b(?:{form})\b", before[0])]
    moments = [each for each in named or ["finish"] if " " not in each]
    when = {"at": moments} if moments else {"command": named}
    edit = {"edit": re.sub(r"\*+", "a", globs[0] + "a" * globs[0].endswith("/")) if globs else "a"}
    end = {"at": moments[0]} if moments else {"command": named[0]}
    yield {
        "when": {**when, "if": condition},
        "do": {"run": " && ".join(commands), "guard": "deny"},
        "examples": {
            "fires": [{"steps": [edit], **end}],
            "silent": [{"steps": [edit, *({"command": each} for each in commands)], **end}],
        },
    }


def _changed(read: Sentences, words: str) -> list[str]:
    paths = [*read.globs(words), *_of_languages(words)]
    return paths or (["*", "!*.md"] if "code" in words else [])


def _of_languages(words: str) -> list[str]:
    return [glob for word in words.split() for glob in _LANGUAGES.get(word, "").split()]
