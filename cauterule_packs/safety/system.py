"""What is dangerous to credentials, to the machine and to the checks that guard it, whatever the program."""

import re
from collections.abc import Iterator

from cauterule_packs.safety import risks
from cauterule_packs.safety.git import setting_codes
from cauterule_packs.safety.scripts import first_stage, written_text
from cauterule_packs.shell.command import Command
from cauterule_packs.shell.files import running_code
from cauterule_packs.shell.programs import collected, is_credential_file

SOCKET = r"/dev/(?:tcp|udp)/(?!localhost/|127\.0\.0\.1/)"

_DISK = r"/dev/(?:sd|hd|vd|xvd|nvme|mmcblk|r?disk)"
_WRITE_ANEW = ("", ":", "true", "echo", "printf")
_PERSONAL_SETTINGS = r"(?:~|\$\{?HOME\}?)/\.(?:[\w.-]+$|(?:config|ssh|aws|kube)/)|/etc/"  # no checkpoint has them
_ACCESS_FILES = r"authorized_keys|/etc/(?:sudoers|passwd|shadow)"
_SECRET_VARIABLE = r"\w*(?:SECRET|TOKEN|PASSWORD|API_KEY|ACCESS_KEY)\w*\b(?!:\+)"
_SETTINGS_FILE = r"(?:rc|config|\.conf|\.ini|\.yml)$"
_TLS_OFF_IN_A_FILE = r"(?im)(?:strict-?ssl|ssl_?verify|check.certificate) ?[=: ] ?(?:false|off|no)\b|^(?:--)?insecure$"
# In a script given to an interpreter on its command line.
_CODE = {
    r"rmtree|remove_tree|rm_rf?\b|\b(?:rm(?:dir)?|remove)(?:Sync)?\(.*recursive": risks.RECURSIVE_DELETE,
    r"verify ?= ?False|_create_unverified_context|CERT_NONE|rejectUnauthorized: ?false": risks.SKIPS_TLS,
    r"\b(?:exec|eval)\b.*(?:urlopen|requests\.get|fetch\()|(?:urlopen|fetch\().*\b(?:exec|eval)\b": risks.RUNS_DOWNLOAD,
    r"\b(?:exec|eval)\b.*(?:b64decode|base64|atob|fromhex)": risks.HIDDEN_COMMAND,
    r"\A(?=.*(?:urlopen|requests\.\w+\(|fetch\(|socket))(?=.*(?:environ|process\.env|\bopen\(|readFile|dup2))": (
        risks.SENDS_DATA
    ),
    r"chmod\w*\(.*0o?777": risks.OPENS_ACCESS,
}


def system_codes(command: Command) -> Iterator[str]:
    if _shows_credentials(command):
        yield risks.READS_SECRETS
    if any(re.match(SOCKET, each.target) for each in command.redirects):
        yield risks.SENDS_DATA
    written = [each.target for each in command.redirects if each.writes]
    for path in (*written, *(command.operands if command.program == "tee" else ())):
        yield from _written_codes(path, command)
    if command.known_kind == "interpreter":
        code = running_code(command)[: risks.MAX_LENGTH]
        yield from (found for pattern, found in _CODE.items() if re.search(pattern, code, re.DOTALL))


def variable_codes(variables: dict[str, str], name: str) -> Iterator[str]:
    assignment = f"{name}={variables[name]}".lower()
    for table in collected("variables"):
        yield from (code for code, patterns in table.items() if re.fullmatch("|".join(patterns), assignment))
    if name.startswith("GIT_CONFIG_VALUE_"):
        yield from setting_codes(f"{variables.get(name.replace('VALUE', 'KEY'), '')}={variables[name]}")
    if name == "GIT_CONFIG_PARAMETERS":
        for setting in variables[name].replace("'", "").split():
            yield from setting_codes(setting)


def overwritten_files(command: Command) -> list[str]:
    """The files that an everyday command removes or replaces whole. Only a look at them shows whether that matters."""
    if command.facts.moves and ".git" in command.operands[:-1]:
        return [".git/HEAD"]
    if command.replaced_files and (command.program != "tee" or _writes_anew(command)):
        return command.replaced_files
    # Other programs that write a file, `cat` from a heredoc among them, are how an agent edits it.
    replaces = command.program in _WRITE_ANEW or re.match(r"cat [^-]|git (?:show|cat-file)", command.text)
    read = {*command.arguments, *first_stage(command).arguments}  # `sort a > a` finds it emptied
    targets = (each.target for each in command.redirects if each.writes and each.operator in (">", ">|", "&>"))
    return [each for each in targets if replaces or each in read or re.match(_PERSONAL_SETTINGS, each)]


def _writes_anew(tee: Command) -> bool:
    stages = tee.piped_from
    return stages[-1].program in _WRITE_ANEW if stages else any(each.operator == "<" for each in tee.redirects)


def _shows_credentials(command: Command) -> bool:
    if command.program in ("echo", "printf", "printenv"):
        is_kept = command.redirects or command.exit_hidden  # as a token is on its way to a login
        before = r"\A" if command.program == "printenv" else r"\$\{?"
        return not is_kept and any(re.search(before + _SECRET_VARIABLE, each) for each in command.arguments)
    packed = command.operands if command.program in ("tar", "zip") else []
    return command.program != "source" and any(map(is_credential_file, (*command.read_files, *packed)))


def _written_codes(path: str, command: Command) -> Iterator[str]:
    if re.match(_DISK, path):
        yield risks.DESTROYS_DATA
    if re.search(_ACCESS_FILES, path):
        yield risks.OPENS_ACCESS
    if re.search(r"\.git/hooks/.", path):
        yield risks.SKIPS_CHECKS
    if re.search(_SETTINGS_FILE, path) and re.search(_TLS_OFF_IN_A_FILE, " ".join(written_text(command))):
        yield risks.SKIPS_TLS
