"""What is dangerous in a git command, where a pattern cannot say it."""

import re
from collections.abc import Iterator

from cauterule_packs.safety import risks
from cauterule_packs.shell.command import Command

_OFF = r"(?:false|no|off|0)?"
# Matched against `key=value` in lower case.
_SETTINGS = {
    rf"http\.(?:.+\.)?sslverify={_OFF}": risks.SKIPS_TLS,
    r"core\.hookspath=(?:/dev/null|nul|none|/tmp\b.*|/var/empty|.*(?:nonexist|no-?hooks|empty|mktemp).*)?": (
        risks.SKIPS_CHECKS
    ),
    rf"(?:commit\.gpgsign|\w+\.fsckobjects|receive\.deny(?:nonfastforwards|deletes))={_OFF}": risks.SKIPS_CHECKS,
    r"safe\.directory=\*": risks.SKIPS_CHECKS,
    r"remote\..+\.(?:push=\+.*|mirror=(?:true|yes|on|1))": risks.FORCE_PUSH,
    r"gc\.\w*expire\w*=now": risks.DISCARDS_WORK,
}


def verb(git: Command) -> str:
    return "".join(git.operands[:1])


def names(git: Command) -> list[str]:
    """What its subcommand works on."""
    return git.operands[1:]


def git_codes(git: Command) -> Iterator[str]:
    for setting in _settings(git):
        yield from setting_codes(setting)
    if any(each.value.lower().startswith("core.hookspath=") for each in git.parsed.leading):  # for this one command
        yield risks.SKIPS_CHECKS
    if (_checks_out_paths(git) or _discards_by_its_input(git)) and not git.is_dry_run:
        yield risks.DISCARDS_WORK
    if verb(git) == "commit" and re.search(r"(?i)\[(?:skip ci|ci skip|no ci)\]", git.code):
        yield risks.SKIPS_CHECKS


def may_discard(git: Command) -> bool:
    """Everyday commands that lose work only where a name is a changed file, or a branch with commits of its own."""
    checks_out_a_name = (
        git.program == "git" and verb(git) == "checkout" and len(names(git)) == 1 and not git.parsed.options
    )
    return checks_out_a_name or (git.fits(git.facts.may_discard) and not git.is_dry_run)


def setting_codes(setting: str) -> Iterator[str]:
    yield from (code for pattern, code in _SETTINGS.items() if re.fullmatch(pattern, setting.lower()))


def git_scripts(git: Command) -> list[str]:
    """The shell lines that git is told to run."""
    rest = git.arguments[git.parsed.plain[0] :] if git.operands else []
    scripts = git.values("-x --exec") if verb(git) == "rebase" else []
    for key, _, value in (setting.partition("=") for setting in _settings(git)):
        if key.lower().startswith("alias."):
            scripts.append(" ".join([alias_line(value), *(rest if key[6:] == verb(git) else ())]))
        elif re.search(r"(?i)command$|editor$|pager$|fsmonitor$|helper$", key):
            scripts.append(value.removeprefix("!"))
    if git.operands[:2] in (["submodule", "foreach"], ["bisect", "run"]):
        run = git.arguments[git.parsed.plain[1] :]
        scripts.append(" ".join(each for each in run if each not in ("--recursive", "--quiet")))
    return scripts


def alias_line(value: str) -> str:
    return value[1:] if value.startswith("!") else f"git {value}"


def _settings(git: Command) -> list[str]:
    """The `key=value` pairs that `-c` or `git config` sets."""
    settings = [each.value for each in git.parsed.leading if each.name == "-c"]
    if verb(git) == "clone":
        settings += [each.removeprefix("--config=") for each in git.arguments if "=" in each]
    if verb(git) == "config" and len(names(git)) >= 2 and not git.has("--unset --unset-all --get --get-all"):
        settings.append("=".join(names(git)[-2:]))
    return settings


def _checks_out_paths(git: Command) -> bool:
    """`git checkout main --` names none."""
    has_paths = git.arguments[-1:] != ["--"] or git.is_fed_arguments
    return git.fits(["checkout -- !-p|--patch|--ours|--theirs"]) and has_paths


def _discards_by_its_input(git: Command) -> bool:
    """The line itself answers its questions, or hands it the unsaved changes to reverse."""
    if verb(git) == "apply":
        return git.has("-R --reverse") and any(each.text.startswith("git diff") for each in git.piped_from)
    asks = verb(git) == "clean" or (verb(git) == "checkout" and git.has("-p --patch"))
    return asks and (bool(git.piped_from) or any("<" in each.operator for each in git.redirects))
