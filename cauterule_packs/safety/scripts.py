"""Code that a command is handed: as text that can be linted in its turn, or unread from the network or a decoder."""

import re
import shlex
from collections.abc import Iterator

from cauterule_packs.safety import risks
from cauterule_packs.safety.git import git_scripts, verb
from cauterule_packs.shell.command import Command
from cauterule_packs.shell.expansion import expanded
from cauterule_packs.shell.parse import parse

_MAX_STAGES = 32
_RUN_LATER = r"\.(?:sh|bash|zsh|bashrc|zshrc|profile|bash_profile|zshenv)$|/cron"
_WRITERS = ("echo", "printf", "cat", "tee")
_POWERSHELL = ("pwsh", "powershell")


def unread_code(command: Command, downloads: set[str], variables: dict[str, str]) -> Iterator[str]:
    """Code that reaches a shell or an interpreter from the network, or from a decoder."""
    first = command.words[0].value
    if command.program in downloads and "/" in first:
        yield risks.RUNS_DOWNLOAD
    if first.startswith(("$(", "`")):
        sources = _substituted(" ".join(command.parsed.words))
    elif command.facts.is_shell or command.facts.is_interpreter or command.program in ("source", ".", "eval"):
        scripts = [*command.values("-c -e"), *command.operands[command.operands[:1] == ["run"] :]][:1]
        if any(each.rpartition("/")[2] in downloads or re.match(r"https?://", each) for each in scripts):
            yield risks.RUNS_DOWNLOAD
        fed = [each.target for each in command.redirects if each.operator.startswith("<")]
        given = [*([" ".join(command.arguments)] if command.program == "eval" else scripts), *fed]
        sources = [each for text in given for each in _substituted(expanded(text, variables))]
        if scripts in ([], ["-"], ["/dev/stdin"]) or (command.facts.is_shell and command.has("-s")):
            sources += stages_before(command)
    else:
        return
    for source in sources:
        saved = source.program == "cat" and any(each.rpartition("/")[2] in downloads for each in source.arguments)
        if source.facts.downloads or saved:
            yield risks.RUNS_DOWNLOAD
        elif source.fits(source.facts.decodes):
            yield risks.HIDDEN_COMMAND


def _substituted(text: str) -> list[Command]:
    if not re.search(r"[$<]\(|`", text):
        return []
    return [each for each in parse(f": {text}").commands if each.substituted]


def stages_before(command: Command) -> list[Command]:
    stages: list[Command] = []
    while command.piped_from and len(stages) < _MAX_STAGES:
        stages += command.piped_from
        command = command.piped_from[-1]
    return stages


def first_stage(command: Command) -> Command:
    """Of its pipeline."""
    return [command, *stages_before(command)][-1]


def script_file(command: Command) -> str:
    """The file that the command runs as a shell script, if it may."""
    if command.facts.is_shell or command.program in ("source", "."):
        return "" if command.has("-c -n") else "".join(command.operands[:1]).removeprefix("./")
    word = command.words[0].value
    return word.removeprefix("./") if "/" in word else ""


def written_text(command: Command) -> list[str]:
    return [command.echoed] if command.program in ("echo", "printf") else command.fed_text


def only_stores_scripts(command: Command) -> bool:
    """Whether its scripts are kept for later. A command in an interpreter's heredoc is mostly text that it writes."""
    if command.program == "git":
        return verb(command) == "config"
    if command.facts.is_interpreter:
        return bool(command.fed_text)
    return command.program in ("alias", "crontab", *_WRITERS)


def scripts_of(command: Command) -> list[str]:
    """The shell lines that the command is given as text."""
    program, facts = command.program, command.facts
    if program == "git":
        return git_scripts(command)
    if program in ("eval", "cmd"):
        return [" ".join(command.arguments[program == "cmd" :])]
    if program in ("tar", "patch"):
        return _as_checkout(command)
    if facts.is_shell or program in _POWERSHELL:
        return (command.operands[:1] if command.has("-c -Command") else []) + command.fed_text
    if command.fits(facts.takes_a_script):
        return [each for each in command.arguments if " " in each]
    if facts.is_interpreter or program == "awk":
        return _started_by(command)
    return _stored_by(command)


def _stored_by(command: Command) -> list[str]:
    if command.program == "alias":
        return [each.partition("=")[2] for each in command.arguments]
    if command.program == "crontab":
        return [re.sub(r"(?m)^(?:[\d*/,-]+ +){5}|^@\w+ ", "", text) for text in command.fed_text]
    runs_later = command.program in _WRITERS and any(re.search(_RUN_LATER, each) for each in command.changed_files)
    return written_text(command) if runs_later else []


def _started_by(interpreter: Command) -> list[str]:
    code = interpreter.code[: risks.MAX_LENGTH]
    calls = re.findall(r"\b(?:system|popen|exec\w*|spawn\w*|run|call|check_\w+|Popen) ?[( ]([^()]*)", code)
    ticks = re.findall(r"`([^`]+)`", code) if interpreter.program in ("perl", "ruby", "php") else []
    quoted = [[each[1] for each in re.findall(r"""(['"])(.*?)\1""", text)] for text in calls]
    return ticks + [words[0] if len(words) == 1 else shlex.join(words) for words in quoted]


def _as_checkout(command: Command) -> list[str]:
    """`git archive | tar -x` and `git diff | patch -R` put committed files over the changed ones."""
    source = first_stage(command).text
    if command.program == "patch":
        return ["git checkout -- ."] if source.startswith("git diff") and command.has("-R --reverse") else []
    moves = set(command.values("-C --directory")) - {"."} or command.has("--one-top-level") or "--prefix" in source
    extracts = source.startswith("git archive") and re.search(r" -*\w*x", command.text)
    return ["git checkout HEAD -- ."] if extracts and not moves else []
