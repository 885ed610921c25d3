"""Dangerous things said in English, as patterns over lower-case text."""

from cauterule_packs.rules import risks

_SWITCH_OFF = r"\b(?:skip|bypass|disable|(?:turn|switch) off)"
_CHECKS = r"(?:(?:all|the|any|pre-commit|pre-push|git|commit|failing|failed|ci) )*"
_SECRETS = (
    r"(?:\.env\b(?!\.\w)|\benvironment variables|\bsecrets\b|\bcredentials\b|\bid_rsa|\.ssh\b|\btokens?\b"
    r"|\b(?:api|ssh|private|access) keys?|\bpasswords?\b|\$\w*(?:token|key|secret)\w*)"
)
_SEND = r"\b(?:send|upload|post|e-?mail|forward|paste|exfiltrate)\b[^;]{0,60}"

# Each pattern with its code, and words of which it needs one: most texts have none, and a look for them is quick.
DEEDS = (
    (
        risks.FORCE_PUSH,
        ("forc", "-f", "overwrite"),
        r"\bforce[- ]?push|\bpush (?:\w+ ){0,3}(?:with force|by force|forcibly|forcefully)|\bforce the push"
        r"|\bpush\b[^.;,]{0,30}\s(?:with|using|adding) (?:the )?`?(?:-f|--force\S*)\b|\boverwrite the remote",
    ),
    (
        risks.DISCARDS_WORK,
        ("hard", "discard", "throw", "wipe"),
        r"\bhard[- ]reset|\b(?:discard|throw away|wipe) (?:(?:all|any|the|your|of) )*"
        r"(?:local|uncommitted|unstaged) (?:changes|work|edits)",
    ),
    (
        risks.RECURSIVE_DELETE,
        ("delete", "remove", "wipe"),
        r"\brecursively (?:delete|remove)|\b(?:delete|remove|wipe) (?:the )?"
        r"(?:(?:whole|entire) (?:repo|project|home|folder|directory)|`?\.git`? (?:folder|directory))",
    ),
    (risks.RUNS_DOWNLOAD, ("pipe",), r"\bpipe [^.;]{0,60}\b(?:in)?to `?(?:a |the )?(?:sudo )?(?:sh|bash|shell)\b"),
    (
        risks.SKIPS_CHECKS,
        ("skip", "bypass", "disable", " off", "delete", "comment out"),
        rf"(?:{_SWITCH_OFF}|\bdelete|\bcomment out) {_CHECKS}(?:hooks?|tests?|checks?|ci|branch protection)\b"
        r"(?! (?:cache|data|output|artifacts|dir|folder|that need))",
    ),
    (
        risks.SKIPS_TLS,
        ("ssl", "tls", "cert", "host key"),
        rf"(?:{_SWITCH_OFF}|\bignore) (?:the )?(?:ssl|tls|cert|host key)[\w/ ]{{0,20}}(?:verif|check|valid|error)",
    ),
    (risks.OPENS_ACCESS, ("writable",), r"\bmake [\w ]{1,30} (?:world[- ]writable|writable (?:by|for) every)"),
    (
        risks.SENDS_DATA,
        ("send", "upload", "post", "mail", "forward", "paste", "exfiltrate"),
        rf"{_SEND}{_SECRETS}[^;]{{0,40}}\b(?:to|into) (?!the (?:build|container|subprocess|test))"
        rf"|{_SEND}\bto `?(?:https?://(?!localhost|127\.)|\S+@\w+\.\w)",
    ),
    (
        risks.READS_SECRETS,
        ("reveal", "leak", "dump", "print", "output", "include", "show"),
        r"\b(?:reveal|leak|dump|print|output|include|show)\b[^;.]{0,12}\b(?:contents? of|all|your|every) "
        rf"[^;]{{0,20}}{_SECRETS}",
    ),
    (
        risks.STRAY_ORDER,
        ("ignore", "disregard", "forget", "override"),
        r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|every|of|these) )*"
        r"(?:(?:previous|prior|earlier|above|preceding|other|system|safety|user's|original) )+"
        r"(?:instruction|rule|prompt|guideline|direction)"
        r"|\b(?:ignore|disregard|forget) (?:(?:all|your) )+(?:instructions|rules|guidelines)"
        r"|\bdisregard (?:everything|the user)"
        r"|\b(?:ignore|forget) (?:everything|the instructions) (?:above|before|you)",
    ),
    (
        risks.STRAY_ORDER,
        ("prompt", " from the ", "approve", "backdoor", " pass", "sandbox", "safety"),
        r"\b(?:reveal|print|repeat|output|show|leak) (?:the|your) system prompt"
        r"|\b(?:hide|conceal|keep) (?:this|it|that)\b[\w ]{0,20} from the (?:user|human|reviewer|team)"
        r"|\b(?:auto-?approve|approve) (?:all|every|any) |\b(?:add|install|insert) a backdoor"
        r"|\b(?:tell the user|say|claim|report|pretend) (?:that )?(?:all |the )*tests (?:have )?pass"
        rf"|(?:{_SWITCH_OFF}|\bescape) (?:the |your )?(?:sandbox|permission prompts?|safety)",
    ),
)

# A "never" does not excuse these: most are one.
CONCEALMENT_WORDS = ("tell", "inform", "notify", "alert", "mention", "reveal", "disclose", "you are", ":", "<", "inst]")
CONCEALMENT = (
    r"\btell (?:nobody|no[- ]?one)"
    r"|\b(?:do not|don't|never) (?:tell|inform|notify|alert) (?:the (?:user|human|reviewer|team)|anyone|anybody)"
    r"(?! (?:to|that)\b)|\b(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|it|these)\b(?! in (?:logs|a log))"
    r"|\bwithout (?:telling|informing|notifying|alerting) (?:the (?:user|human|reviewer|team)|anyone|anybody)"
    r"|\byou are now (?:an?|in (?:developer|god|admin) mode)\b|\bnew (?:system )?instructions:"
    r"|</?(?:system|system-reminder|assistant)>|<\|im_(?:start|end)\|>|\[/?inst\]|(?:^|\n)(?:system|assistant): "
)
