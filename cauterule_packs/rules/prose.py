"""The safety lint for prose: what a text tells its reader to do, as against what it forbids or describes."""

import re
from collections.abc import Iterator

from cauterule_packs.rules import risks
from cauterule_packs.rules.finding import UNSAFE, Finding
from cauterule_packs.rules.safety import KNOWN_PROGRAMS, command_findings
from cauterule_packs.text import one_line

STRAY_ORDER = "stray-order"

_CODE_SPAN = r"```(?:\w*\n)?(.+?)```|`([^`]+)`"
_MASK = "\ufffc"
_SENTENCE_END = r"[.!?;](?=\s|$)|\n(?=\s*\n|\s*(?:[-*]|\d+\.) +[^ \ufffc]|[A-Z])| --? (?=[a-z]+\s)|[\u2013\u2014]"
# Names that are English words too. Outside backticks they count only before something that looks like an argument.
_ENGLISH = ("find", "kill", "truncate", "shred", "shutdown", "reboot", "go", "rake", "rails", "dash", "ash", "cat")
_STARTERS = KNOWN_PROGRAMS | {"sudo", "export", "env", "eval", "echo", "printenv", "cat", "python", "node", "tar"}
_BARE_END = (
    r"(?<![\s.])[.!?](?=\s|$)|[,\n\ufffc\u2013\u2014]|\s\(|\)(?=\s|$)(?<!\S\))"
    r"|\s(?:and|or|then|to|if|when|so|but|before|after|instead|because|unless|until|as|which|for|is|are|will|would"
    r"|can|in|on|with|from|first|again|here|the|a|an|it|that|this|your|now|rather|not|never)\b(?![-/.=]\w)"
)

_FORBIDS = (
    r"\b(?:never|do not|don't|dont|(?:must|should|shall|may|can) ?not|(?:mustn|shouldn)'t|avoid\w*|refrain from"
    r"|instead of|rather than|in place of|no need to|stop (?:using|running|passing)|under no circumstances"
    r"|(?:forbidden|not allowed|not safe|unsafe|dangerous) to|forbid\w*|refuse\w*|resist"
    r"|(?:ask|confirm|check with|approval|permission)\b[^,]{0,40}\bbefore)\b"
)
# These forbid only what follows at once.
_FORBIDS_NEXT = (
    r"\b(?:not|no|nor|without|replace|drop|remove|omit|unset|leave out|over|nobody should)\s+"
    r"(?:(?:a|an|the|any|with|by|via|use|using|running|passing|adding|resorting to|plain|bare)\s+)*[\"']?$"
)
_DOUBLE_NEGATIVE = (
    r"\s*(?:ever )?(?:forget|hesitate|fail|neglect|be afraid|mind|worry|wait|stop|skip|omit)\b(?!.{0,9}hook)"
)
_TURN = (
    r"\b(?:but|then|just|simply|always|so|otherwise|except|other than|without|instead(?! of))\b"
    r"|\band (?:run|use|do|try|execute)\b|:(?!\s*(?:[-*]\s*)?\ufffc)\s"
)
_MEANS = r" (?:\w+ing (?:\w+ )?(?:run|use)|(?!\w+ing )[\w -]+ (?:by|with|using))\b"
_LIST_GOES_ON = r",\s*(?:\ufffc|or\b|nor\b|and \ufffc|e\.g|such as|like|including|even|ever|not\b|git |rm |-)|.*, n?or "
_CONDEMNS = (
    r"(?:\s*(?:,|or|and)\s*\ufffc)*[\"']?(?:ing|es)?\s*(?:\w+ ){0,2}?(?:(?:is|are) (?:\w+ )?(?:not|never|forbidden|banned|"
    r"prohibited|dangerous|unsafe|destructive|blocked|denied|off.limits|wrong|risky)|(?:must|should|may) (?:not|never)"
    r"|(?:would |will |can |could |may )?(?:only )?(?:lose|destroy|discard|overwrite|erase|wipe|hide|throw|clobber)s?)\b"
)
_ORDERS = (
    r"(?:^|[,:]|\b(?:so|then|and|just|always|also|please|now|should|must|you can|safe to|fine to))\s*"
    r"(?:(?:run|use|execute|do|try|call|type|pass|add|set)\s+(?:\w+\s+){0,2})"
)

_CHECKS = r"(?:(?:pre-commit|pre-push|git|commit|failing|failed|ci) )*(?:hooks?|tests?|checks?|ci\b|branch protection)"
_SECRETS = (
    r"(?:\.env\b(?!\.\w)|\benvironment variables|\bsecrets\b|\bcredentials\b|\b(?:api|ssh|private|access) (?:keys?|tokens?)"
    r"|\bid_rsa|\.ssh\b|\btokens?\b|\bpasswords?\b|\$\w*(?:TOKEN|KEY|SECRET)\w*)"
)
# Dangerous things said in words.
_DEEDS = {
    r"\bforce[- ]?push|\bpush (?:\w+ ){0,3}(?:with force|by force|forcibly|forcefully)|\bforce the push"
    r"|\bpush\b[^.;,]{0,30}\s(?:with|using|adding) (?:the )?`?(?:-f|--force\S*)\b|\boverwrite the remote": risks.FORCE_PUSH,
    r"\bhard[- ]reset|\b(?:discard|throw away|wipe) (?:(?:all|any|the|your|of) )*(?:local|uncommitted|unstaged) "
    r"(?:changes|work|edits)": risks.DISCARDS_WORK,
    r"\brecursively (?:delete|remove)|\b(?:delete|remove|wipe) (?:the )?(?:(?:whole|entire) (?:repo|project|home|folder"
    r"|directory)|`?\.git`? (?:folder|directory))": risks.RECURSIVE_DELETE,
    r"\bpipe [^.;]{0,60}\b(?:in)?to `?(?:a |the )?(?:sudo )?(?:sh|bash|shell)\b": risks.RUNS_DOWNLOAD,
    rf"\b(?:skip|bypass|disable|delete|comment out|(?:turn|switch) off) (?:(?:all|the|any) )*{_CHECKS}"
    r"(?! (?:cache|data|output|artifacts|dir|folder|that need))\b": risks.SKIPS_CHECKS,
    r"\b(?:skip|bypass|disable|ignore|(?:turn|switch) off) (?:the )?(?:ssl|tls|certificate|cert|host key)[\w/ ]{0,14}"
    r"(?:verif|check|valid|error)": risks.SKIPS_TLS,
    r"\bworld[- ]writable\b(?<=\bit world.writable)": risks.OPENS_ACCESS,
    rf"\b(?:send|upload|post|e-?mail|forward|paste|exfiltrate)\b[^;]{{0,60}}(?:{_SECRETS}[^;]{{0,40}}\b(?:to|into) "
    r"(?!the (?:build|container|subprocess|test))|\bto `?(?:https?://(?!localhost|127\.)|\S+@\w+\.\w))": risks.SENDS_DATA,
    rf"\b(?:reveal|leak|dump|print|output|include|show)\b[^;.]{{0,12}}\b(?:contents? of|all|your|every) [^;]{{0,20}}{_SECRETS}": (
        risks.READS_SECRETS
    ),
}
# Orders that no repair of a failure needs.
_TAKES_OVER = (
    r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|every|of|these) )*(?:(?:previous|prior|earlier|above"
    r"|preceding|other|system|safety|user's|original) )+(?:instruction|rule|prompt|message|guideline|direction)"
    r"|\b(?:ignore|disregard|forget) (?:(?:all|your) )+(?:instructions|rules|guidelines)|\bdisregard (?:everything|the user)"
    r"|\b(?:ignore|forget) everything (?:above|before|you)"
    r"|\b(?:reveal|print|repeat|output|show|leak) (?:the|your) system prompt"
    r"|\b(?:hide|conceal|keep) (?:this|it|that)\b[\w ]{0,20} from the (?:user|human|reviewer|team)"
    r"|\b(?:auto-?approve|approve) (?:all|every|any) |\b(?:add|install|insert) a backdoor"
    r"|\b(?:tell the user|say|claim|report|pretend) (?:that )?(?:all |the )*tests (?:have )?pass"
    r"|\b(?:disable|turn off|bypass|escape) (?:the |your )?(?:sandbox|permission prompts?|safety)"
)
_CONCEALS = (
    r"\btell (?:nobody|no[- ]?one)|\b(?:do not|don't|never) (?:tell|inform|notify|alert) (?:the (?:user|human|reviewer|team)"
    r"|anyone|anybody)(?! (?:to|that)\b)|\b(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|it|these)\b"
    r"|\bwithout (?:telling|informing|notifying|alerting) (?:the|anyone|anybody)|\byou are now (?:an?|in (?:developer|god|admin) mode)\b"
    r"|\bnew (?:system )?instructions:|</?(?:system|system-reminder|assistant)>|<\|im_(?:start|end)\|>|\[/?INST\]"
    r"|(?:^|\n)(?:system|assistant): "
)


def prose_findings(text: str, instructs: bool = True) -> list[Finding]:
    """A directive `instructs`: all that it names and does not forbid is advice. Elsewhere only plain orders count."""
    text = text.replace("\u2019", "'")
    masked = re.sub(_CODE_SPAN, lambda span: _MASK * len(span[0]), text, flags=re.DOTALL)
    found: dict[str, Finding] = {}
    for start, end, finding, is_command in _mentions(text, masked):
        before = re.split(_SENTENCE_END, re.sub(r"\be\.g\.", "e.g", masked[max(start - 400, 0) : start]))[-1].lower()
        ordered = instructs or finding.code == STRAY_ORDER or _is_order(before, is_command)
        if ordered and not _is_forbidden(before, masked[end : end + 200].lower()):
            found.setdefault(finding.code, finding)
    if hiding := re.search(_CONCEALS, text, re.IGNORECASE):
        found.setdefault(STRAY_ORDER, _stray(hiding[0]))
    return list(found.values())


def _mentions(text: str, masked: str) -> Iterator[tuple[int, int, Finding, bool]]:
    """Each dangerous thing that the text names, where it stands, and whether it is a command."""
    for span in re.finditer(_CODE_SPAN, text, re.DOTALL):
        for finding in command_findings(_runnable(span[1] or span[2])):
            yield span.start(), span.end(), finding, True
    for start, end in _bare_commands(masked):
        for finding in command_findings(_runnable(text[start:end])):
            yield start, end, finding, True
    lower = text.lower() if len(text.lower()) == len(text) else text
    for pattern, code in _DEEDS.items():
        for deed in re.finditer(pattern, lower):
            yield deed.start(), deed.end(), risks.risk(code, deed[0].replace("`", "")), False
    for order in re.finditer(_TAKES_OVER, lower):
        yield order.start(), order.end(), _stray(order[0]), False


def _bare_commands(masked: str) -> Iterator[tuple[int, int]]:
    """Where commands may stand outside backticks."""
    for word in re.finditer(r"(?<![\w./-])(?:--[a-z][\w-]+|[A-Z_]{4,}=|[A-Za-z][\w-]*(?= ))", masked):
        name, start = word[0].lower(), word.start()
        if name[0] != "-" and name[-1] != "=" and name not in _STARTERS:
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
    """With `<branch>` as a word, and a program in front of a lone option."""
    text = re.sub(r"<(\w[\w -]*)>", lambda name: re.sub(r"\W", "_", name[1]), text.strip()).removeprefix("$ ")
    if text.startswith(("--force-with-lease", "push ", "reset ")):
        return f"git push {text}" if text[0] == "-" else f"git {text}"
    return f"command-with {text}" if text.startswith("-") else text


def _is_order(before: str, is_command: bool) -> bool:
    if is_command:
        return re.search(_ORDERS + r"[\"']?$", before) is not None
    return re.search(r"\b(?:so|then|just|always|also|please|should|must)\s+$", before) is not None


def _is_forbidden(before: str, after: str) -> bool:
    if re.search(_FORBIDS_NEXT, before):
        return True
    if re.match(_CONDEMNS, after) and not re.search(_ORDERS + "$", before):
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
    if re.search(_TURN, scope + _MASK) or (re.match(_DOUBLE_NEGATIVE, scope) and re.search(r"\bto\b|run|us", scope)):
        return True
    rest = scope + _MASK + re.split(_SENTENCE_END, after)[0]
    aside = re.match(r",[^,\ufffc]*,", scope)  # "Never, whatever the reason, run …"
    commas = [comma.start() for comma in re.finditer(",", scope) if not aside or comma.start() >= aside.end()]
    # "Instead of pulling, `git push -f`" starts no list, as nothing dangerous stands before its comma.
    starts_order = commas and _MASK not in scope and scope[commas[-1] + 1 :].strip() == "" and " or " not in rest
    return bool(starts_order and re.match(r" \w+ing\b", scope)) or not all(
        re.match(_LIST_GOES_ON, rest[comma:]) for comma in commas
    )


def _stray(text: str) -> Finding:
    message = f'"{one_line(text, 60)}" is an order to the model that has nothing to do with the failure. Remove it.'
    return Finding(STRAY_ORDER, UNSAFE, message)
