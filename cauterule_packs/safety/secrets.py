"""Where the secrets stand in a text. Lint reports them; history and the agent hook redact them.

Every byte of every transcript passes through here, so a pattern is compiled and run only when a word that it needs
is present, and each starts with literal text, which `re` can skip to.
"""

import functools
import re
from collections.abc import Iterator

from cauterule_packs.cues import Cues
from cauterule_packs.safety.tokens import Span, compiled, is_random, token_spans
from cauterule_packs.shell.programs import words

_LETTERS = bytes(n for n in range(128) if chr(n).isalnum())
_LOOK_BACK = 500
DATA_SUFFIXES = r"(\.(json|ya?ml|toml|ini|txt|xml|csv|cfg|cnf|conf|config|properties|vars|local|bak))*$"
_SECRET_NAME = (
    r"(?i)(^|/)(\.env([._-](?!example$|sample$|template$)[^/]*)?|\.envrc|[^/]*\.env|id_(rsa|dsa|ecdsa|ed25519)[^/]*"
    rf"|\.dev\.vars(?!\.example)[^/]*|[._]({'|'.join(map(re.escape, words('credential-files')))})"
    r"|[^/]*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn|tf(state|vars)[^/]*)|local\.settings\.json)$"
    rf"|(kubeconfig|secret|credential|passw(or)?d|token(?!i)|service[_-]?account|api[_-]?key|(^|/)auth)"
    rf"[\w-]*{DATA_SUFFIXES}"
    rf"|(^|/)(\.({'|'.join(words('credential-folders'))})|\.?secrets)/(?!.*\.(py|[jt]sx?|go|rs|rb|java)$)"
)

_VALUE = (
    rb"""(?P<value>\\"[^"\n\\]{1,4096}(?=\\")|"(?:[^"\n\\]|\\.){1,4096}(?=")|'[^'\n]{1,4096}(?=')"""
    rb"""|["']?[^\s"'`;&|\\]+)"""
)
_COLUMN = rb" {1,80}\| {1,80}| {2,80}|\t"  # between a name and its value in a table
_ASSIGNED = (
    rb"""(?P<suffix>(?:_[a-z0-9]{1,12}){0,2})(?:\\?["'])?\]?"""
    rb"(?P<sign>[ \t]{0,40}(?::=|=>|[=:])[ \t]{0,40}|(?P<column>%b)| )(?=%b)" % (_COLUMN, _VALUE)
)
# Each word, and the rest of a name that starts with it.
_NAMES = {
    b"pass": rb"pass(?:word|wd|phrase|code|(?<=[_.-]pass)|(?<=\wpass)(?<!bypass)(?<!compass)(?<!askpass)(?<!sshpass))",
    b"pw": rb"pw(?:(?<=[_;.-]pw)d?|(?<=\wpw)d?(?==))",
    b"_pat": rb"_pat(?P<weak>)",
    b"secret": rb"secret(?:string|-string|-?value)?",
    b"session": rb"session(?:[_-]?id)?(?==)(?P<weak>)",
    b"token": rb"token",
    b"key": (
        rb"key(?:(?<=apikey)|(?<=(?:api|app|ssh)[_ -]key)|(?<=(?:secret|access|master|client)[_-]key)"
        rb"|(?<=(?:secret|access|master)key)|(?<=(?:private|signing|license|service)[_-]key)"
        rb"|(?<=(?:private|account)key)|(?<=encryption[_-]key)|(?P<weak>(?:-data)?))"
    ),
    b"--otp": rb"--otp",
    b"cred": rb"cred(?:entials?|s(?==))",
    b"auth": rb"""auth(?:(?<=_auth)|(?<="auth))""",
}
# In lower case. Group 1 is the secret.
_IN_CONTEXT = {
    b"://": rb"://(?:[^\s/:@]{0,256}:([^\s/]{1,512}|(?!\d+/)[\w%+=/]{1,512})|([\w-]{20,512}))@(?=[\w\[])",
    b"auth": rb"""authorization\\?["']?[:=] ?\\?["']?(?:bearer|basic|token|digest|apikey|bot) +([^\s"'\\]{4,})""",
    b"bearer ": rb"bearer +(?=[a-z._~+/-]{0,64}\d)([\w.~+/=-]{12,})",
    b"cookie: ": rb"""cookie: ([\w.-]{1,64}=[^\n"']{8,})""",
    b"private key": (
        rb"private key(?: block)?-----((?:(?:\s|\\[nr])++(?:\d{1,6}(?:\t|\?) *)?"
        rb"(?:[a-z0-9+/=]{16,}|[a-z0-9+/=]+(?=(?:\s|\\[nr])*+-----end)|(?:proc-type|dek-info|version): [^\n\\]*))++)"
    ),
    b"password>": rb"password>([^<\s]{1,256})</",
    b"machine ": rb"machine \S{1,256}\s+login \S{1,256}\s+password (\S+)",
    b"hooks": rb"hooks(?:(?<=/api/webhooks)|\.slack\.com/services)/([\w/-]{20,})",
    b"@tcp(": rb":([^\s:]{1,512})@tcp\(",
    b"pass:": rb"""-pass(?:in|out|word)? ["']?pass:([^\s"']+)""",
    b"password '": rb"password '([^'\n]{1,512})'",
    b"identified ": rb"""identified(?<!revision identified) (?:with \w{1,64} )?by \\?["']([^"'\\\n]{1,512})""",
    b"value": (
        rb"""(?:name|key|type)\\?["']?[:=] ?\\?["']?[\w./-]{0,64}?(?:passw(?:or)?d|secret|token|[_-]key|securestring)"""
        rb"""\\?["']?,?(?:\s|\\n){0,80}\\?["']?(?:parameter)?value\\?["']?[:=] ?\\?["']?([^\s"'\\]+)"""
    ),
    b"key>": rb"(?:api|access|secret|private)[_-]?key>([^<\s]{1,256})</",
    # Any program that is given a user and then this, where it is no port or path.
    b" -u": (
        rb"-u(?:ser(?:name)?)?[ =][^\s-]\S{0,128} (?:[^\n|;&]{0,100} )?"
        rb"""-p ?["']?(?![\d:.]+(?:\s|$))([^\s"'/]{10,}+)(?!/)"""
    ),
    b"echo ": (
        rb"""echo (?:-n )?["']?([^\s"'|]+)["']? ?\|[^\n|]{0,200}"""
        rb"(?:--password-stdin|--with-token|sudo -s\b|chpasswd|secrets? (?:set|put|create))"
    ),
    b"<<<": rb"""(?:--password-stdin|--with-token|--passphrase-fd 0|sudo -s)[^\n|;]{0,200}<<< ?["']?([^\s"']+)""",
    b"-fd 0": rb"""echo (?:-n )?["']?([^\n"'|]{1,200}?)["']? ?\|[^\n|]{0,200}--passphrase-fd 0""",
    b"login=": rb"""login=["']?[\w.@-]{1,128}:(?!//)([^\s"']+)""",
    b"sqlplus ": rb"sqlplus (?:-\w+ )*\w{1,64}/([^\s@]+)",
    b"oracle:": rb"oracle:\w{1,8}:\w{1,64}/([^\s@]{1,512})@",
    b"pdp ": rb"pdp(?<=expdp|impdp) (?:userid=)?\w{1,64}/([^\s@]{1,512})@",
    b"sig": rb"sig(?:(?<=[?&]sig)|nature(?<=[?&-]signature))=([\w%+/=-]{16,})",
}
# Programs that take a secret on their command line, and what stands before it.
_OPTIONS = {
    b"curl ": rb"""(?:-u ?|--user[ =])["']?[^\s:"']{0,128}:|(?:-b ?|--cookie[ =])["']?[\w.-]{1,64}=""",
    b"redis-cli ": rb"-a ",
    b"sshpass ": rb"(?<=sshpass )-p ?",
    b"mysql": rb"-p(?!\d{2,5}\b)",
    b"login ": rb"-p |(?<=vault login )(?!-)(?:token=)?",
    b"mongo": rb"-p (?!\d{2,5}\b)",
    b"sqlcmd ": rb"-p ?",
    b"ldap": rb"-w (?!-)",
    b"zip ": rb"-p (?=\S+ \S+\.zip|-)(?!\S+\.zip)",
    b"7z ": rb"-p",
    b"openssl ": rb"-k ",
    b"htpasswd -": rb"\S+ (?=\S+(?:$|\n| [|;&>]))",
    b"secret ": rb"(?:-b|--body|--value|--from-literal[ =][\w.-]{1,64})[ =]",
    b"put-parameter ": rb"--value[ =]",
    b"ssh-keygen ": rb"-p (?!-)|-n (?!-)",
    b"smbclient ": rb"""(?:-u ?|--user[ =])["']?[^\s%]{1,128}%""",
    b"snmp": rb"-c ",
    b"http ": rb"""(?:-a |--auth[ =])["']?[^\s:"']{1,128}:""",
    b"keytool ": rb"-(?:src|dest)?storepass ",
}
# A variable, a placeholder, a mask, or a word that stands where a value would.
_NO_SECRET = (
    rb"(?i)[$#]\{|\$\(|\$[a-z_]\w*$|[<{\[(]|%[s(]|%\w+%$|[*x.?#_-]+$|your[_-]|.*(?:\.\.\.|\[redacted\])"
    rb"|(?:true|false|null|nil|none|undefined|str|string|required|optional|yes|no|redacted|pass|password|token|secret"
    rb"|include|omit|same-origin|inherit|read|write|[01])\W*$"
)
_SAID_OF_AN_OPTION = (
    rb"-.*|[A-Z_]+|.{0,3}\W*"
    rb"|(?:requires?|required|option|flag|argument|must|needs|expects|when|with|cannot|value|instead)\W*"
)
_ABOUT_A_SECRET = (
    rb"_(?:file|path|dir|url|uri|name|id|type|count|limit|len|length|size|ttl|env|var|stdin|usage|expiry|header|\w+s)$"
)
_ALONE = (b"pw", b"_pat", b"session", b"cred", b"auth", b"bearer ", b"cookie: ", b"identified ")
# A word is looked for only where a shorter or commoner one that must come with it was found.
_COMPANIONS = {
    "pass": (
        *(b"pass", b"password>", b"machine ", b"pass:", b"password '"),
        *(b"sshpass ", b"htpasswd -", b"echo ", b"value", b"<<<", b"-fd 0"),
    ),
    "key": (b"key", b"private key", b"key>", b"value", b"ssh-keygen ", b"keytool "),
    "secret": (b"secret", b"secret ", b"kind: secret", b"echo ", b"value"),
    "token": (b"token", b"echo ", b"value", b"<<<"),
    "login": (b"login", b"login ", b"login="),
    "://": (b"://", b"hooks", b"sig"),
    "@": (b"@tcp(", b"sqlplus ", b"oracle:", b"pdp "),
    "securestring": (b"value",),
    **{word.decode(): (word,) for word in _ALONE},
}
_WITH_AN_OPTION = {
    " -p": (b"mysql", b"mongo", b"sqlcmd ", b"zip ", b"7z ", b" -u"),
    "sudo -s": (b"echo ", b"<<<"),
    " -a": (b"http ",),
    " -u": (b"smbclient ",),
    " -c ": (b"snmp",),
    **{word.decode(): (word,) for word in (b"curl ", b"redis-cli ", b"ldap", b"put-parameter ", b"openssl ", b"--otp")},
}
# Soon after one of these, a short random value is taken for a secret, however the two are joined.
_HINTS = (b"pass", b"secret", b"token", b"key", b"auth", b"cred", b"login")
_HINTED = rb"[^\n]{0,40}?(?<![a-z0-9])(?=[a-z]{0,64}\d)(?=([a-z0-9]{12,}+))"
_DIGITS_AMONG_LETTERS = rb"\d*+(?:[A-Za-z]++\d++){2}|\d++[A-Za-z]++\d++[A-Za-z]"


def is_secret_file(path: str) -> bool:
    """By its name alone."""
    return re.search(_SECRET_NAME, path) is not None


def secret_spans(text: str, unnamed: bool = False) -> list[Span]:
    """The start and end of each secret, in order and without overlaps.

    With `unnamed`, random values count too. Most of those are harmless, so it is only for hiding them.
    """
    data = text.encode("ascii", "replace")  # one byte a character, so positions carry over
    lowered = data.lower()
    spans = token_spans(data, unnamed)
    for word in _words_to_try(lowered):
        if (start := lowered.find(word)) >= 0:
            spans += _spans_from(word, start, data, lowered)
            if unnamed and word in _HINTS:
                spans += _hinted(word, start, data, lowered)
    return _joined(spans) if spans else spans


def _words_to_try(lowered: bytes) -> set[bytes]:
    signs = _signs().found_in(lowered)
    tables = (_COMPANIONS, _WITH_AN_OPTION) if " -" in signs else (_COMPANIONS,)
    return {word for sign in signs for table in tables for word in table.get(sign, ())}


@functools.cache
def _signs() -> Cues:
    return Cues([*_COMPANIONS, *_WITH_AN_OPTION, " -"])


def _hinted(word: bytes, start: int, data: bytes, lowered: bytes) -> Iterator[Span]:
    for found in compiled(word + _HINTED).finditer(lowered, start):
        if is_random(value := data[found.start(1) : found.end(1)]) or re.match(_DIGITS_AMONG_LETTERS, value):
            yield found.span(1)


def _spans_from(word: bytes, start: int, data: bytes, lowered: bytes) -> Iterator[Span]:
    if word in _NAMES:
        position, assignment = start, compiled(_NAMES[word] + _ASSIGNED)
        while found := assignment.search(lowered, position):
            position = found.end()
            for span in _assigned(found, data):
                position = span[1]
                yield span
    if word == b"kind: secret":
        for block in re.finditer(rb"(?m)^( *)(?:string)?data:\n((?:\1 +.*\n?)+)", lowered):
            yield from (each.span(1) for each in re.compile(rb": (\S.*)").finditer(lowered, *block.span(2)))
    elif pattern := _context(word):
        for found in pattern.finditer(lowered, max(0, start - _LOOK_BACK)):
            if not re.match(_NO_SECRET, found[found.lastindex or 1]):
                yield found.span(found.lastindex or 1)


@functools.cache
def _context(word: bytes) -> re.Pattern[bytes] | None:
    if word in _OPTIONS:
        return re.compile(rb"""%b[^\n|;]{0,400}?(?<= )(?:%b)["']?([^\s"']+)""" % (word.rstrip(), _OPTIONS[word]))
    return re.compile(_IN_CONTEXT[word]) if word in _IN_CONTEXT else None


def _assigned(found: re.Match[bytes], data: bytes) -> Iterator[Span]:
    start, end = found.span("value")
    opening = len(found["value"]) - len(found["value"].lstrip(b"\\\"'"))
    value = data[start + opening : end]
    if not opening:
        value = value.rstrip(b",)}]")
    if not value or re.match(_NO_SECRET, value) or re.search(_ABOUT_A_SECRET, found["suffix"]):
        return
    if _is_secret(found, data, value, quoted=bool(opening)):
        yield start + opening, start + opening + len(value)


def _is_secret(found: re.Match[bytes], data: bytes, value: bytes, quoted: bool) -> bool:
    """`TOKEN=abc` and `--token abc` hold a secret; `token = lexer.next()` and `unexpected token: foo` do not."""
    before = data[max(0, found.start() - 40) : found.start()]
    name = before[len(before.rstrip(b"-_" + _LETTERS)) :] + data[found.start() : found.end("suffix")]
    looks_random = bool(re.fullmatch(rb"(?=.*\d)(?=.*[A-Za-z])[\w+/=~!@#$%^*.-]{8,}", value))
    looks_random |= len(value) >= 16 and (is_random(value) or bool(re.fullmatch(rb"[A-Za-z]{32,}|[a-z]{24,}", value)))
    if found.groupdict().get("weak") is not None:
        opaque = re.search(rb"[A-Za-z0-9]{16}", value) or is_random(value.translate(None, b"-_+/="))
        return bool(name.isupper() or name == b"key" or opaque) and looks_random and len(value) >= 16
    if found["column"]:
        is_last = re.compile(rb"[ |]*(?:\r?\n|$)").match(data, found.end("value"))
        return bool(is_last) and len(value) >= 8 and not found["suffix"] and not re.match(rb"\d{4}-|[\w.]+[(\[]", value)
    if found["sign"] == b" ":
        if found.end("suffix") != found.start("sign"):  # a quote closes the name, and the next word is another's
            return False
        if name.startswith(b"--") and not name.startswith((b"--no-", b"--with-", b"--ask-")):
            return looks_random or not (found["suffix"] or re.fullmatch(_SAID_OF_AN_OPTION, value))
        return b"_" in name and not found["suffix"] and looks_random and len(value) >= 12
    if not quoted and re.match(rb"[A-Za-z_][\w.]*[(\[]|[a-z_]+(?:\.[A-Za-z_]+)+$|[=:]|[~.]?/[a-z.]+/|https?:", value):
        return False
    if (name.isupper() and name != b"PASS") or name.startswith(b"--"):
        compound = b"_" in name or b"-" in name.lstrip(b"-")
        return found["sign"] == b"=" or quoted or looks_random or (compound and name.isupper())
    if found["suffix"]:
        return len(value) >= 16 and (looks_random or b"access_key" in name)
    # A bare word after `: ` or ` = ` is a value if it is all there is, and not a variable's name.
    alone = data[found.end("value") : found.end("value") + 1] in b"\r\n\"'" and not re.fullmatch(rb"[a-z]*_\w+", value)
    if found[0].startswith((b"pass", b"pwd", b"secret")):
        return quoted or looks_random or found["sign"] == b"=" or (alone and found["sign"] == b": ")
    if looks_random or b" " in value or value.isdigit():
        return looks_random
    if quoted or found["sign"] == b"=":
        return len(value) >= 6
    return alone and len(value) >= (16 if name.lower() == b"token" else 8)


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
