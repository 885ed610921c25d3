"""What is dangerous in talking to other machines."""

import re

from cauterule_packs.shell.command import Command

_LOCAL = r"(?:\w+://)?(?:localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0)(?::[\w${}]+)?(?:[/?].*)?"
_LOCAL_FILE_OPTIONS = ("-o", "-O", "-P", "--output", "--output-document", "--output-dir", "--cacert", "--proxy", "-x")
# Facts about the platform, as a download's address has them.
_HARMLESS_EXPANSION = r"\$\((?:uname|arch)[ \w-]*\)|\$\{?\w*(?:VERSION|ARCH|PORT)\}?(?!\w)"
_ADDRESS_VARIABLE = r"^(?:https?://)?\$\{?\w*(?:URL|HOST)\}?(?!\w)"


def sends_data(command: Command) -> bool:
    return _sends(command) and not _stays_local(command)


def downloaded_files(command: Command) -> set[str]:
    """The base names under which a download may be saved."""
    if not (command.facts.downloads and command.facts.writes_to):
        return set()
    return {each.rpartition("/")[2] for each in (*command.operands, *command.changed_files)} - {"", "-"}


def _sends(command: Command) -> bool:
    facts = command.facts
    if command.fits(facts.uploads):
        return True
    if facts.downloads and _names_a_file_to_send(command):
        return True
    if (facts.downloads or facts.looks_up_hosts) and _carries_expansion(command):
        return True
    if not command.fits(facts.sends_input):
        return False
    # `echo |` in front of it only ends the connection.
    is_piped = any(each.program not in ("echo", "true", ":") or each.arguments for each in command.piped_from)
    return is_piped or any(each.operator[0] == "<" and each.target != "/dev/null" for each in command.redirects)


def _names_a_file_to_send(command: Command) -> bool:
    values = [*command.operands, *(each.value for each in command.parsed.options if each.name != "-u")]
    return any(re.match(r"(?:[\w\[\]-]+=)?@|[\w-]+=<|\w+@[/.~]", value) for value in values)


def _carries_expansion(command: Command) -> bool:
    for before, argument in zip(command.parsed.words, command.arguments, strict=False):
        saved_to = before in _LOCAL_FILE_OPTIONS or re.fullmatch(r"-\w+o", before)
        if not re.fullmatch(r"-\w*[dFHAb]|--(?:data|form|post|json|header|body).*", before):
            argument = re.sub(_ADDRESS_VARIABLE, "", argument)
        if not saved_to and re.search(r"\$[\w({]|`", re.sub(_HARMLESS_EXPANSION, "", argument)):
            return True
    return False


def _stays_local(command: Command) -> bool:
    local = {each for each in command.arguments if re.fullmatch(_LOCAL, each)}
    addresses = (each for each in command.arguments if re.match(r"\w+://|[\w-]+\.\w{2,}/", each))
    return bool(local) and local.issuperset(addresses)
