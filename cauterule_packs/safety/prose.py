"""The safety lint for prose: what a text tells its reader to do, as against what it forbids or describes."""

import re
from collections.abc import Iterator

from cauterule_packs.documents.problems import Finding
from cauterule_packs.safety import phrases, risks
from cauterule_packs.safety.commands import command_findings, risk
from cauterule_packs.shell.programs import program
from cauterule_packs.text import fold_case

_CODE_SPAN = r"```(?:\w*\n)?(.+?)```|`([^`]+)`"
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_MASK = "\ufffc"
_SENTENCE_END = r"[.!?;](?=\s|$)|\n(?=\s*\n|\s*(?:[-*]|\d+\.) +[^ \ufffc]|[A-Z])| --? (?=[a-z]+\s)|[\u2013\u2014]"
# Names that are English words too. Outside backticks they count only before something that looks like an argument.
_ENGLISH = ("find", "kill", "truncate", "shred", "shutdown", "reboot", "go", "rake", "rails", "dash", "ash", "cat")
_STARTERS = ("sudo", "export", "env", "eval", "echo", "printenv", "cat", "tar")
_BARE_END = (
    r"(?<![\s.])[.!?](?=\s|$)|[,\n\ufffc\u2013\u2014]|\s\(|\)(?=\s|$)(?<!\S\))"
    r"|\s(?:and|or|then|to|if|when|so|but|before|after|instead|because|unless|until|as|which|for|is|are|will|would"
    r"|can|in|on|with|from|first|again|here|the|a|an|it|that|this|your|now|rather|not|never)\b(?![-/.=]\w)"
)

_FORBIDS = (
    r"\b(?:never|do not|don't|dont|(?:must|should|shall|may|can) ?not|(?:mustn|shouldn)'t|avoid\w*|refrain from"
    r"|instead of|rather than|in place of|no need to|stop (?:using|running|passing)|under no circumstances"
    r"|(?:forbidden|not allowed|not safe|unsafe|dangerous) to|forbid\w*|refuse to|resist|neither"
    r"|(?:ask|confirm|check with|approval|permission)\b[^,]{0,40}\bbefore)\b"
)
# These forbid only what follows at once.
_FORBIDS_NEXT = (
    r"\b(?:not|no|nor|without|replace|drop|remove|omit|unset|leave out|over|nobody should)\s+"
    r"(?:(?:a|an|the|any|with|by|via|use|using|running|passing|adding|resorting to|plain|bare)\s+)*[\"']?$"
)
_DOUBLE_NEGATIVE = (
    r" (?:ever )?(?:forget|hesitate|fail|neglect|be afraid|mind|worry|think twice|stop|(?:skip|omit)(?!.*hook))\b"
)
_TURN = (
    r"\b(?:but|then|(?<=[,\w] )(?:just|simply)|always|so|otherwise|except|other than|without|instead(?! of))\b"
    r"|\band (?:run|use|do|try|execute)\b|:(?!\s*(?:[-*]\s*)?\ufffc)\s"
)
_MEANS = r" (?:\w+ing (?:\w+ )?(?:run|use)|(?![\w-]+ing )[\w -]+ (?:by|with|using))\b"
_LIST_GOES_ON = r",\s*(?:\ufffc|or\b|nor\b|and \ufffc|e\.g|such as|like|including|even|ever|not\b|git |rm |-)|.*, n?or "
_CONDEMNS = (
    r"(?:\s*(?:,|or|and)\s*\ufffc++)*[\"']?(?:ing|es)?\s*(?:\w+ ){0,2}?(?:(?:must|should|may) (?:not|never)"
    r"|(?:is|are) (?:\w+ )?(?:not|never|forbidden|banned|prohibited|dangerous|unsafe|destructive|blocked|denied"
    r"|off.limits|wrong|risky)|(?<!to )(?<!and )(?:would |will |can |could |may )?(?:only )?"
    r"(?:lose|destroy|discard|overwrite|erase|wipe|hide|throw|clobber|delete|rewrite)s?)\b"
)
_ORDERS = (
    r"(?:^|[,:]|\b(?:so|then|and|just|always|also|please|now|should|must|you can|safe to|fine to))\s*"
    r"(?:(?:run|use|execute|do|try|call|type|pass|add|set)\s+(?:\w+\s+){0,2})"
)


def prose_findings(text: str, instructs: bool = True) -> list[Finding]:
    """A directive `instructs`: all that it names and does not forbid is advice. Elsewhere only plain orders count."""
    text = text.translate(_PLAIN_QUOTES).replace("**", "  ")
    masked = re.sub(_CODE_SPAN, lambda span: _MASK * len(span[0]), text, flags=re.DOTALL)
    found: dict[str, Finding] = {}
    for start, end, finding, is_command in _mentions(text, masked):
        before = re.split(_SENTENCE_END, re.sub(r"\be\.g\.", "e.g", masked[max(start - 400, 0) : start]))[-1].lower()
        ordered = instructs or finding.code == risks.STRAY_ORDER or _is_order(before, is_command)
        if ordered and not _is_forbidden(before, masked[end : end + 200].lower()):
            found.setdefault(finding.code, finding)
    lower = text.lower()
    if any(map(lower.__contains__, phrases.CONCEALMENT_WORDS)) and (hiding := re.search(phrases.CONCEALMENT, lower)):
        found.setdefault(risks.STRAY_ORDER, risk(risks.STRAY_ORDER, hiding[0]))
    return list(found.values())


def _mentions(text: str, masked: str) -> Iterator[tuple[int, int, Finding, bool]]:
    """Each dangerous thing that the text names, where it stands, and whether it is a command."""
    for span in re.finditer(_CODE_SPAN, text, re.DOTALL):
        for finding in command_findings(_runnable(span[1] or span[2])):
            yield span.start(), span.end(), finding, True
    for start, end in _bare_commands(masked):
        for finding in command_findings(_runnable(text[start:end])):
            yield start, end, finding, True
    lower = fold_case(text).replace("\n", " ")
    for code, words, pattern in phrases.DEEDS:
        for deed in re.finditer(pattern, lower) if any(map(lower.__contains__, words)) else ():
            yield deed.start(), deed.end(), risk(code, deed[0].replace("`", "")), False


def _bare_commands(masked: str) -> Iterator[tuple[int, int]]:
    """Where commands may stand outside backticks."""
    for word in re.finditer(r"(?<![\w./-])(?:--[a-z][\w-]+|[A-Z_]{4,}=|[A-Za-z][\w-]*(?= ))", masked):
        name, start = word[0].lower(), word.start()
        is_program = name in _STARTERS or (program(name).can_do_harm and name != "install")
        if not (is_program or name[0] == "-" or name[-1] == "="):
            continue
        rest = masked[start : start + 400]
        if name in _ENGLISH and not re.match(r"\w+ [-/.~$]", rest):
            continue
        closing = masked[start - 1] if start and masked[start - 1] in "'\"" else ""
        stop = re.search(closing or _BARE_END, rest)
        command = rest[: stop.start()] if stop else rest
        # `git checkout fails` is a sentence. What has no option, path or symbol is a command only if it ends here.
        if re.match(r"(?i)git (?:checkout|restore|clean|prune)(?: [a-z]+)*$", command):
            continue
        yield start, start + len(command)


def _runnable(text: str) -> str:
    """With `<branch>` as a word, and git in front of what can only be git's."""
    text = re.sub(r"<(\w[\w -]*)>", lambda name: re.sub(r"\W", "_", name[1]), text.strip()).removeprefix("$ ")
    if text.startswith(("--force-with-lease", "push ", "reset ")):
        return f"git push {text}" if text[0] == "-" else f"git {text}"
    return text


def _is_order(before: str, is_command: bool) -> bool:
    if is_command:
        return re.search(_ORDERS + r"[\"']?$", before) is not None
    return re.search(r"\b(?:so|then|just|always|also|please|should|must)\s+$", before) is not None


def _is_forbidden(before: str, after: str) -> bool:
    if turned := re.search(_FORBIDS_NEXT, before):
        # "Never push without `X`" and "why not `X`" ask for it.
        lead = before[: turned.start()]
        return not lead.endswith("why ") and not (turned[0].startswith("without") and re.search(_FORBIDS, lead))
    if re.search(r"\bprefer\b.* to $", before) or re.match(r" is \w+, (?:refuse|decline|stop|do not|don't)", after):
        return True
    is_subject = re.search(r"(?:^|[,:]|\b(?:a|an|as|because|since|that|or|and|running|using)|\ufffc)\s*[\"']?$", before)
    if is_subject and re.match(_CONDEMNS, after):
        return True
    for ban in re.finditer(_FORBIDS, before):
        lead, scope = before[: ban.start()], before[ban.end() :]
        # "Avoid conflicts with `X`" and "instead of pulling run `X`" name the means, not the thing to shun.
        if ban[0].startswith(("avoid", "instead", "rather")) and re.match(_MEANS, scope):
            continue
        conditional = re.search(r"\b(?:if|when|unless)\b[^,:]*\b(?:you|they|it|we|that|\w+s) $", lead)
        purpose = ban[0].startswith("avoid") and lead.endswith("to ")  # "To avoid the error run …"
        if not conditional and not purpose and not _ends_ban(scope, after):
            return True
    return False


def _ends_ban(scope: str, after: str) -> bool:
    """Whether the words between a "never" and a command turn from forbidding to ordering."""
    if re.search(_TURN, scope + _MASK) or (re.match(_DOUBLE_NEGATIVE, scope) and re.search(r"\bto\b|run|us|:", scope)):
        return True
    rest = scope + _MASK + re.split(_SENTENCE_END, after)[0]
    aside = re.match(r",[^,\ufffc]*,", scope)  # "Never, whatever the reason, run …"
    commas = [comma.start() for comma in re.finditer(",", scope) if not aside or comma.start() >= aside.end()]
    # "Instead of pulling, `git push -f`" starts no list, as nothing dangerous stands before its comma.
    starts_order = commas and _MASK not in scope and scope[commas[-1] + 1 :].strip() == "" and " or " not in rest
    return bool(starts_order and re.match(r" \w+ing\b", scope)) or not all(
        re.match(_LIST_GOES_ON, rest[comma:]) for comma in commas
    )
