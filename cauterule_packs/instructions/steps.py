"""Commands that must have run before a commit, a push, a pull request or the end of a turn."""

import re
from collections.abc import Iterator

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import (
    ANY_COMMAND,
    PLAIN_COMMAND,
    Sentences,
    as_check,
    is_command,
    listed,
    sentences_of,
    worded,
)
from cauterule_packs.rules.tasks import is_check
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.programs import table

_ANY = r"(?:(?:you|every|each|any|a|an|the|your|new|git) )*"
_LANGUAGES: dict[str, str] = table("wording")["source_files"]
_WORK = rf"(?: {_ANY}(?:(?:{'|'.join(_LANGUAGES)}) )?(?:code changes|changes?|code|work|tasks?|anything))?"
_MOMENTS = {
    "commit": rf"{_ANY}(?:(?:mak|creat)(?:e|ing) {_ANY})?commit(?:s|ting)?{_WORK}|being committed",
    "git push": rf"{_ANY}push(?:es|ing)?{_WORK}",
    "gh pr create": (
        rf"{_ANY}(?:(?:(?:open|creat|submit|rais|send|mak)\w* {_ANY})?(?:prs?|pull requests?)(?: \(C\d+\))?"
        rf"|submit(?:ting)?{_WORK}(?: for review)?)"
    ),
    "finish": (
        rf"{_ANY}(?:(?:finish|complet|finaliz)(?:e|ing)?{_WORK}|end(?:ing)? {_ANY}(?:turn|task)"
        r"|(?:consider|mark|declar|call|claim|report)\w* (?:[a-z]+ ){0,4}(?:done|completed?|finished|ready)"
        r"|hand(?:ing)? (?:(?!prs? |pull )[a-z]+ ){0,2}(?:back|off|over)|report(?:ing)? back|hand-?off)"
    ),
}
_MOMENT = "|".join(f"(?:{form})" for form in _MOMENTS.values())
_SOME = rf"(?:{_MOMENT})(?:(?: or | and |/|, or |, )(?:{_MOMENT}))*"
_BEFORE = (
    rf"\b(?:before|prior to) {_SOME}(?=$|[,:;)]| [-(]| (?:to|run|always|you|and|checklist)\b)"
    rf"|\b{_SOME} only (?:after|once)|\b(?:never|do not|don't) {_SOME} (?:without|until)"
    rf"|^(?:pre-{_SOME} (?:checks|requirements|steps|validation|verification)|(?:pre-)?{_SOME} checklist)"
    r"|^definition of done"
    rf"|\bafter (?:you )?(?:finish|complet)(?:e|ing)?(?: making)? {_ANY}(?:task|changes|work)(?=$|[,:])"
)
_WHAT = rf"{_ANY}(?:(?:{'|'.join(_LANGUAGES)}|{listed('P')})(?: (?:files?|code))?|code|files?|anything)"
_PURPOSE = r" to (?:ensure|catch|verify|check|avoid|keep|make sure|confirm|regenerate)"
_CHANGING = r"(?:touch|chang|edit|modif)(?:e|y|ed|ied|ing|ying)?"
_CHANGED = (
    rf"\b(?:if|when|whenever|after) (?!you change(?:$|:))(?:you(?:'ve| have)? )?(?:{_CHANGING} {_WHAT}"
    rf"|(?:ma[kd](?:e|ing) )?(?:{_WHAT} |{_ANY}|all )(?:changes?|edits?|modifications?)(?: (?:to|in|under) {_WHAT})?)"
    rf"(?=$|[,:;)]| [-(]| run| always|{_PURPOSE})"
)
_ORDER = (
    r"\b(?:run|running|must|always|ensure|make sure|required|pass(?:es)?|succeed(?:s|ed))\b|: C\d+(?: \(|$)"
    r"|(?:^|, )(?:use(?! C\d+ to)|(?:finish|format|lint|check|verify|test)(?: [a-z]+){0,2} with) C"
)
_CHOICE, _DOUBT = (rf"\b(?:{worded(kind)})\b" for kind in ("choice", "doubt"))
_REMARK = rf"{_PURPOSE} [a-z ,/'-]+|\((?:not|no|runs) [^)]*\)"
_DESCRIBES = r"C\d+ (?!to |for |and |must |pass|succeed|is clean)[a-z]"
_ONE_LIST = r"C\d+(?:(?:[ ,+&]|and|then|run|followed by|- )+C\d+)*"
_MOST_STEPS, _LONGEST_CODE = 6, 4_000


def steps_in(passage: Passage) -> Iterator[Document]:
    """Each as the `when` and the `do` of a guard."""
    comments = " ".join(line for line in passage.code if line.startswith("#")).lower()
    if re.search(worded("one_part"), comments) or sum(map(len, passage.code)) > _LONGEST_CODE:
        return
    if not all(map(_is_general, (*passage.headings[1:], *passage.leads))):
        return
    read = sentences_of(passage.words)
    asides = " ".join(words for words in read.words if not says_when(words))
    if re.search(worded("not_the_agents"), " ".join(read.words)) or re.search(worded("another_case"), asides):
        return
    language = next((word for each in passage.headings if (word := each.lower().partition(" ")[0]) in _LANGUAGES), "")
    above = [*passage.headings[-1:] * passage.is_first, *passage.leads]
    lead = next((each for each in map(sentences_of, reversed(above)) if says_when("".join(each.words[-1:]))), None)
    for number, words in enumerate(read.words, 1):
        code = passage.code if number == len(read.words) else ()
        words = words if code else re.sub(r"; (?:also |then )?(?:add|fix|keep|include|update) .*", "", words)
        if says_when(words) and re.search(f"{_ORDER}|{_BEFORE}" if code else _ORDER, words):
            yield from _step(read, words, _commands(read, words, code), language)
    if lead and not any(map(says_when, read.words)) and (passage.is_item or passage.code or passage.is_first):
        # "CI will fail if you skip these:" says nothing against a heading such as "Before every commit".
        words = "" if passage.code and not passage.is_item else " ".join(read.words[:1])
        inner = " ".join(words for each in passage.leads[1:] for words in sentences_of(each).words)
        is_listed = (passage.is_item or passage.code) and not re.match(_DESCRIBES, words)
        is_an_order = is_listed or re.match(r"(?:always )?run ", words)
        is_automatic = re.search(r"(?i)\bhooks?\b|automatic|husky", " ".join([passage.words, *above]))
        has_a_choice = re.search(r"\bor\b|optional", " ".join(read.words))
        label = re.findall("[a-z]+", f"{inner} {words.partition('C')[0]}")  # any other word may be a condition
        is_for_all = all(re.fullmatch(worded("names_a_check"), each) for each in label)
        if is_an_order and is_for_all and not (is_automatic or has_a_choice or _is_doubtful(words)):
            yield from _step(lead, lead.words[-1], _commands(read, words, passage.code), language)


def says_when(words: str) -> bool:
    return bool(re.search(f"{_BEFORE}|{_CHANGED}", words))


def _is_general(label: str) -> bool:
    """Under a heading that names a topic, a step may be only for work on that."""
    words = " ".join(sentences_of(label).words)
    if says_when(words):
        return not re.search(worded("one_part"), words)
    known = f"{worded('general')}|{worded('names_a_check')}"
    return all(each in _LANGUAGES or re.fullmatch(known, each) for each in re.findall("[a-z]{3,}", words))


def _is_doubtful(words: str) -> bool:
    words = re.sub(rf"{_BEFORE}|{_CHANGED}|\([^)]*, no [^)]*\)|{worded('aside')}", "", words)
    return bool(re.search(_CHOICE, words) or re.search(_DOUBT, re.sub(_REMARK, "", words)))


def _commands(read: Sentences, words: str, code: tuple[str, ...]) -> list[str]:
    """Empty unless each is a plain command that can be run as it stands."""
    words = re.sub(f"{_BEFORE}|{_CHANGED}", "", words)
    words = re.sub(r"\([^)]*[a-z][^)]*\)", "", words) if re.search(r"(?<!\()C\d", words) else words
    code = tuple(line for line in code if not re.search(r"(?i)\S +#.*\b(?:optional|if)\b", line))
    comments = " ".join(line.partition("#")[2] for line in code).lower()
    if len(re.findall(_ONE_LIST, words)) + bool(code) != 1:  # a command may be only mentioned, or a choice
        return []
    if re.search(rf"{_CHOICE}|\w only\b|(?<!check )\bfor\b(?! all)", comments) or re.search(r"[PX]\d", words):
        return []
    lines = [*read.pieces(words), *(line.partition("#")[0].removeprefix("$ ") for line in code)]
    commands = [each.strip() for line in lines for each in line.split("&&") if each.strip()]
    if not all(
        re.fullmatch(PLAIN_COMMAND, each) and (is_command(each) or re.fullmatch(ANY_COMMAND, each)) for each in commands
    ):
        return []
    checks = [each for each in commands if any(map(is_check, parse(each).commands[-1:]))]
    is_only_named = re.search(r"\bwith C", words) and any(re.fullmatch(r"[\w-]+", each) for each in checks)
    is_clear = len(checks) <= _MOST_STEPS and not (is_only_named or any(each.startswith("cd ") for each in commands))
    return list(dict.fromkeys(checks)) if is_clear else []


def _step(read: Sentences, words: str, commands: list[str], language: str) -> Iterator[Document]:
    """`language` is that of the section, if it has one."""
    before, changed = re.search(_BEFORE, words), re.search(_CHANGED, words)
    is_about_the_last = changed and commands[1:] and "C" in words[: changed.start()]
    if not commands or is_about_the_last or re.findall(_BEFORE, words)[1:] or _is_doubtful(words):
        return
    globs = _changed(read, changed[0]) if changed else _of_languages(before[0] if before else "")
    globs = globs or _of_languages(language)
    ran = [{"ran": as_check(each)} for each in commands]
    condition = {**({"changed": globs} if globs else {}), "not": {"all": ran} if ran[1:] else ran[0]}
    named = [name for name, form in _MOMENTS.items() if before and re.search(rf"\b(?:{form})\b", before[0])]
    moments = [each for each in named or ["finish"] if " " not in each]
    when = {"at": moments} if moments else {"command": named}
    yield {"when": {**when, "if": condition}, "do": {"run": " && ".join(commands), "guard": "deny"}}


def _changed(read: Sentences, words: str) -> list[str]:
    paths = [*read.globs(words), *_of_languages(words)]
    return paths or (["*", "!*.md"] if "code" in words else [])


def _of_languages(words: str) -> list[str]:
    return [glob for word in words.split() for glob in _LANGUAGES.get(word, "").split()]
