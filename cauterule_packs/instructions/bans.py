"""Bans, substitutions and protected paths that are written out. Whatever depends on a condition is left alone."""

import functools
import re
from collections.abc import Callable, Iterator

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import (
    MANAGERS,
    PLAIN_COMMAND,
    Sentences,
    is_command,
    listed,
    reaches,
    sentences_of,
    worded,
)
from cauterule_packs.shell.parse import parse

_COMMANDS, _PATHS = listed("C"), listed("P")
_CLAUSE = r"(?:^|[:;(] ?| - |, (?:and |but |so )?| (?:but|and) )"
_NEVER = (
    rf"{_CLAUSE}(?:(?:you|we|(?:the |ai )?(?:agents?|assistants?)|claude) )?(?:please )?"
    r"(?:never|do not|don't|(?:must|should|may) (?:not|never))(?: ever| manually| directly)*:? (?:hand-)?"
)
_FORBIDDEN = r"(?:strictly )?(?:forbidden|banned|prohibited|not allowed|never allowed|off.limits)"
_ASKING = (
    r",? (?:without (?:first )?(?:asking|being (?:explicitly )?(?:asked|told)|(?:[\w']+ ){0,3}(?:approval|permission"
    r"|confirmation|consent))|(?:unless|until) (?:the |user |you are |you're |i |explicitly |specifically |is )*"
    r"(?:ask|request|told|instruct|approv)\w*|automatically\b(?! \w))[a-z ]{0,25}"
)
_END = (
    r"(?: (?:commands?|flag|option|files?|folders?|director(?:y|ies)|directly|manually|yourself|by hand|here|ever"
    r"|to (?:skip|bypass) [a-z -]{1,30}|or (?:attempt|try) to push(?: to (?:the |any )?remote\w*(?: repo\w*)?)?"
    r"|when committing|for everything|for all [a-z ]{1,30}"
    rf"|at all|in this \w+|under any circumstances|for any reason))*(?:{_ASKING})?"
    r"(?=$|\)|[;:]| ?- |,? (?:as (?:it|they|this)|because|since) "
    r"|, (?:use|run|always|only use|it|they|regenerate|edit|with or without|instead(?! of)|don't|do not|never) "
    r"|,? or any [a-z -]+ - "
    r"| \((?!on|in|for|with|that|already|if|when|to|from|outside)"
    r"|(?:,| /)(?:[ ,/]|or|[CX]\d+|any [\w-]+(?![\w-])|\([^)]*\))+$)"  # the list goes on to the end
)
_CONDITION = (
    r"\b(?:if|when|whenever|while|during|after|before|once)\b"
    r"|(?:^|: | - )(?:for|in|on|to|inside) (?!this (?:repo|project))"
    r"|^\w+ing \w+ [^:]{9,}:|^(?:the|this|an?|each) (?!ai|agent|assistant)[\w -]+ (?:must|should) (?!not|never)"
)
# A heading or a lead-in that forbids what stands under it.
_FORBIDS = (
    rf"(?:\w+ )?(?:never|do not|don'?ts?|must not|{_FORBIDDEN}|(?:what|things) (?:not to|to never) do)"
    r"(?: (?:do|run|use|any|of|the|these|this|following|git|operations|commands|actions))*:?"
)

_CHOSEN = rf"{_COMMANDS}(?: only| exclusively| commands| (?:for|as) [a-z ]{{1,30}}?)?"
_NOT = r"(?:,| -)? \(?(?:and )?(?:not|never)"
_COMMAND_BANS = (
    rf"{_NEVER}(?:(?:run|use|execute|invoke|do):? (?:the |a |bare |plain |raw )?)?(?P<what>{_COMMANDS}){_END}",
    rf"{_CLAUSE}{_FORBIDDEN}: (?P<what>{_COMMANDS})(?:{_END}|, )",
    rf"{_CLAUSE}(?P<what>{_COMMANDS}) (?:is|are) {_FORBIDDEN}{_END}",
    rf"{_NEVER}(?P<what>(?:(?:, | or )?(?:open|create|cut|publish|deploy|merge|delete) [a-z ]+ \(C\d+\))+){_END}",
    rf"(?:{_CLAUSE}(?:always |only |you |must |we )*(?:use|run)|\b(?:project|repo\w*) uses) {_CHOSEN}"
    rf"(?:{_NOT}| instead of| rather than) (?:bare |plain |raw )?(?P<what>{_COMMANDS}){_END}",
    rf"(?P<terse>{_CLAUSE}){_CHOSEN}{_NOT} (?P<what>{_COMMANDS})(?:{_END}|(?=, C\d+ not))",
)
_HOOKS = r"(?:skip|bypass) (?:the |git |pre-commit |commit )*(?:hooks|checks)"
_NO_VERIFY = (
    rf"{_NEVER}(?:use|pass|{_HOOKS}(?: with| using| via)?|(?:commit|push) with) (?:the |\()?(?P<what>X\d+){_END}"
)
_FORCE_PUSH = rf"(?P<what>{_NEVER}force.push|{_CLAUSE}force.push(?:es|ing) (?:is|are) {_FORBIDDEN}){_END}"
_AMEND = rf"{_NEVER}(?P<what>amend)(?: (?:a |existing |previous )?commits?)?{_END}"
_UNASKED = (
    r"^(?:never|do not|don't) (?P<what>(?:(?:,? or |, |/)?(?:commit|push|pull))+)(?: changes| code)?"
    rf"(?={_ASKING}){_END}"
)
_BRANCH = r"(?:main|master|X\d+)"
_ON_A_BRANCH = (
    rf"{_NEVER}(?P<verbs>commit|push|commit or push|push or commit|force.push)(?: changes| code)?"
    rf"(?: directly| straight)? (?:to|on|while on) (?:the )?"
    rf"(?P<what>{_BRANCH}(?:(?: or |/|, ){_BRANCH})*)(?: branch)?{_END}"
)
_NAMES_WHAT_TO_PUSH = r"--tags|(^| )\w\S* (-\S+ )*[\w:]"  # a second operand, after the remote

_WITHIN = (
    r"(?:(?:the|any|all|existing|(?:auto-?)?generated) )*"
    r"(?:(?:(?:lock ?)?files?|code|\w+thing|(?<=generated )\w+)"
    r"(?: (?:in|under|inside|matching|ending in) |(?: like| such as| - notably|:) | \((?:eg,? )?))?"
    r"(?:the )?"
)
_EDIT = r"(?:edit|modify|change|touch|write to|alter)(?: or \w+)?"
_LISTS_PATHS = rf"(?:[a-z -]*generated [a-z]+ ?)?{_NEVER}{_EDIT}(?: [a-z ]+)?[:)]*"
_BARE_PATH = r"\b((?:edit|modify) )([\w.-]+/(?:[\w./-]*(?:/|\.\w+))?|[\w.-]+\.(?:json|toml|lock|mod|sum))(?![\w/`*-])"
_OF_A_TOOL = r"generat|buil[dt]|manual|hand|direct(?!or)|C\d"
_FILE_BANS = (
    rf"{_NEVER}(?:{_EDIT}|(?P<reads>read|open)(?: or \w+)?):? {_WITHIN}(?P<what>{_PATHS}){_END}",
    rf"^{_WITHIN}(?P<what>{_PATHS})\)?(?: \w+)? (?:(?:is|are) (?:frozen|read-only|off.limits)"
    rf"|(?:(?:is|are) [\w -]{{1,40}} and )?(?:must|should) (?:not|never) be (?:manually |hand-)?"
    rf"(?:edited|modified|changed)){_END}",
    # The ban follows a description of the path.
    rf"^{_WITHIN}(?P<what>{_PATHS})\)?(?: files?| directory| folder)?(?: is| are| contains|:| -| (?=\())[^;]{{0,80}}?"
    rf"(?:{_NEVER}{_EDIT}(?: it| them| these| this)?|; hands off){_END}",
)


def bans_in(passage: Passage) -> Iterator[Document]:
    """Each as the `when`, the `do` and the examples of a guard."""
    text = as_ordered(passage)
    read = sentences_of(re.sub(_BARE_PATH, r"\1`\2`", text))
    whole = re.sub(_ASKING, "", "; ".join(read.words))
    if re.search(worded("exception"), whole) or (passage.step and re.search(_CONDITION, whole)):
        return
    may_ask = re.search(rf"{_ASKING}|\bask (?:before|first)", "; ".join(read.words))
    for number, words in (*enumerate(read.words), (0, "; ".join(read.words[:2]))):
        for form, build in _FORMS:
            for found in re.finditer(form, words):
                # What a file is stays true. What to run may hold only in the case that an earlier sentence set.
                before = [*read.words[: number * (build is not _files)], words[: found.start() + 1]]
                if not any(re.search(_CONDITION, each) for each in before) and (ban := build(found, read)):
                    yield {**ban, "do": {**ban.get("do", {}), "guard": "ask" if may_ask else "deny"}}


def as_ordered(passage: Passage) -> str:
    """Its words, with the "never" of its heading or lead-in, without which they would say the opposite."""
    lead = passage.leads[-1] if passage.leads else passage.headings[-1] if passage.headings and passage.is_first else ""
    forbids = [
        each for each in (lead, *passage.headings[-1:]) if re.fullmatch(_FORBIDS, " ".join(sentences_of(each).words))
    ]
    text = re.sub(r"^[^\w`*]+", "", passage.words)
    if not (passage.is_item and forbids and (lead in forbids or (passage.is_first and len(passage.leads) < 2))):
        is_open = re.fullmatch(_LISTS_PATHS, " ".join(sentences_of(lead).words))
        return f"Never edit {text}" if is_open and passage.is_item and text.startswith("`") else passage.words
    if re.match(r"(?i)\W*(?:never|do not|don.t|no|always|instead)\b", text) or re.match("[✅✓✔]", passage.words):
        return passage.words
    if text.startswith("`"):
        return f"Never {'run' if is_command(text.split('`')[1]) else 'use'} {text}"
    return f"Never {text[:1].lower()}{text[1:]}"


def _commands(found: re.Match[str], read: Sentences) -> Document | None:
    written = read.pieces(found["what"])
    banned = [_without_blanks(each) for each in written]
    if not all(re.fullmatch(PLAIN_COMMAND, each) for each in banned) or re.search(worded("too_much"), found.string):
        return None
    # With no verb, "X, not Y" may only describe. A purpose or a blank leaves other uses open.
    is_partial = "terse" in found.groupdict() or re.search(r" for (?!all|every|any)|<", " ".join([found[0], *written]))
    is_partial = is_partial or re.match(r"\) (?:to|for|in|on) (?!all|every|any|this)", found.string[found.end() :])
    if is_partial and not all(re.match(MANAGERS, each) for each in banned):
        return None
    named = map(_without_blanks, read.commands)
    others = [each for each in named if each not in banned and re.fullmatch(PLAIN_COMMAND, each)]
    if any(each.startswith(f"{ban} ") for each in others for ban in banned):  # as an exception, or as an example
        return None
    # A program may be meant to go through a runner.
    is_bare = re.search("directly|bare|plain|raw", found[0]) or parse(banned[0]).commands[0].known_kind == "interpreter"
    # A pattern sees through a runner, and "use `uv run …`" allows that very thing.
    runnable = [each for each in banned if "" not in parse(each).commands[0].facts.runs_a_package]
    runners = [each for each in others if " " in each or not re.fullmatch(MANAGERS, banned[0])]
    runners = [each for each in runners if not each.endswith(tuple(banned))]
    through = [f"{runner} {each}" for runner in runners for each in runnable if reaches(f"{runner} {each}", each)]
    spared = [line for line in others + through if any(reaches(line, each) for each in banned)]
    if is_bare and not spared:
        banned = [each for each in banned if " " in each or re.fullmatch(MANAGERS, each)]
    if not banned:
        return None
    spared += (f"{each} {look}" for each in banned for look in ("list", "show", "view") if _is_a_look(each, look))
    when: Document = {"command": banned}
    if all(re.fullmatch(r"(?:bin/)?(?:rails|rake) [\w:]+", each) for each in banned):  # its subtasks do the work
        tasks = [each.split()[1] + rest for each in banned for rest in ("", " *", ":*")]
        when = {"command": list(dict.fromkeys(each.split()[0] for each in banned)), "if": {"args": tasks}}
    # A runner in front keeps the arguments' meaning. `npm ci` is not `pnpm ci`.
    others += through if is_bare else []
    prefixed = next((each for each in others if each.endswith(f" {banned[0]}") and not banned[1:]), None)
    return {
        "when": when | ({"unless": {"command": spared}} if spared else {}),
        "banned": banned,
        "do": {"instead": f"{prefixed} {{args}}"} if prefixed else {},
        "examples": {"fires": _lines(*banned), "silent": _lines(f"echo {banned[0]}", *spared)},
    }


def _without_blanks(command: str) -> str:
    return re.sub(r"(?: (?:<[^>]*>|\.\.\.|\u2026|\*))+$", "", command)


def _is_a_look(command: str, subcommand: str) -> bool:
    """A ban on `git stash` is none on `git stash list`."""
    return parse(f"{command} {subcommand}").only_looks and not parse(command).only_looks


def _of_git(found: re.Match[str], read: Sentences) -> Document | None:
    """Commits, pushes and the like, that are banned in words or by an option alone."""
    if (options := read.pieces(found["what"])) and options != ["--no-verify"]:
        return None
    verbs = [each for each in ("commit", "push") if each in found[0]] or ["commit", "push"]
    commands = [f"git {verb} --no-verify" for verb in verbs] if options else _git_commands(found["what"], read)
    examples = {"fires": _lines(*commands), "silent": _lines("git status")}
    return {"when": {"command": commands}, "banned": commands, "examples": examples}


def _git_commands(verbs: str, read: Sentences) -> list[str]:
    if "force" in verbs:
        allows_a_lease = any("lease" in each for each in read.code)
        return ["git push --force", *([] if allows_a_lease else ["git push --force-with-lease"])]
    return [f"git {verb}".replace("amend", "commit --amend") for verb in re.findall("commit|push|pull|amend", verbs)]


def _on_a_branch(verb: str, found: re.Match[str], read: Sentences) -> Document | None:
    """A commit goes to the current branch, and a push to the one that it names."""
    branches = [*re.findall("main|master", found["what"]), *read.pieces(found["what"])]
    if not (commands := [each for each in _git_commands(found["verbs"], read) if verb in each]):
        return None
    examples = {
        kind: [{"command": commands[0], "given": {"branch": branch}}]
        for kind, branch in (("fires", branches[0]), ("silent", "a-topic"))
    }
    condition: Document = {"branch": branches}
    if verb == "push":
        names = "|".join(re.escape(each).replace(r"\*", r"\S*") for each in branches)
        named = {"regex": f"[ :+](refs/heads/)?({names})( |$)"}
        implied = {**condition, "any": [{"args": "* HEAD"}, {"not": {"args": {"regex": _NAMES_WHAT_TO_PUSH}}}]}
        condition = {"any": [{"args": named}, implied]}
    return {"when": {"command": commands, "if": condition}, "examples": examples, "on": branches}


def _files(found: re.Match[str], read: Sentences) -> Document | None:
    when: Document = {"file": read.globs(found["what"], are_kinds="files" in found[0])}
    if re.match(r" \((?:\w+\.\w+|P\d+),", found.string[found.end() :]):  # it lists the files there that are meant
        return None
    if found.groupdict().get("reads"):
        when["tool"] = "read"
    elif "existing" in found[0]:
        when["new"] = False
    elif not re.search("(?:change|touch|alter) anything", found[0]) or re.search(_OF_A_TOOL, " ".join(read.words)):
        when["by_hand"] = True  # such a file is most often one that a tool writes
    return {"when": when}


def _lines(*commands: str) -> list[Document]:
    return [{"command": each} for each in commands]


_FORMS: tuple[tuple[str, Callable[[re.Match[str], Sentences], Document | None]], ...] = (
    *((form, _commands) for form in _COMMAND_BANS),
    *((form, _of_git) for form in (_NO_VERIFY, _FORCE_PUSH, _AMEND, _UNASKED)),
    *((_ON_A_BRANCH, functools.partial(_on_a_branch, verb)) for verb in ("commit", "push")),
    *((form, _files) for form in _FILE_BANS),
)
