"""The safety lint for a shell line. It is on the agent hook's path, so it imports nothing heavy."""

import functools
import re
import shlex
from collections.abc import Iterator

from cauterule_packs.rules import programs, risks, safety_network, safety_system
from cauterule_packs.rules.finding import Finding
from cauterule_packs.rules.risks import Call, Codes, risk
from cauterule_packs.rules.safety_git import git_codes, git_scripts
from cauterule_packs.rules.shell import Command, parse

KNOWN_PROGRAMS = safety_system.PROGRAMS | safety_network.PROGRAMS | programs.SHELLS | {"git"}

_MAX_NESTING = 4
_MAX_INNER_CALLS = 16
_MAX_ARGUMENT_LENGTH = 4096
_INTERPRETERS = frozenset(("python", "node", "perl", "ruby", "php", "deno", "pwsh", "powershell", "fish", "iex"))
_RUNNERS = programs.SHELLS | _INTERPRETERS | {"source", ".", "eval"}
_DECLARATIONS = ("export", "declare", "typeset", "readonly", "local")
# They take a shell line as one argument.
_SCRIPT_TAKERS = ("ssh", "su", "watch", "trap", "flock", "script", "parallel", "npx", "env", "fish", "runuser", "tmux")
# After one of these, a program's name is the thing talked about, and is not run.
_NAMING_WORDS = frozenset(
    ("install", "uninstall", "reinstall", "add", "remove", "upgrade", "update", "info", "search", "show", "help", "i")
)
_NAMING_PROGRAMS = ("git", "which", "type", "whereis", "command", "hash", "pkill", "pgrep", "killall", "mkdir", "touch")
_DECODER = r"(?:base64|base32|basenc|openssl) (?:.* )?(?:-\w*[dD]\b|--decode)|xxd .*-r|rev$|tr |gunzip|zcat"

_Found = Iterator[tuple[str, str]]  # a code, and the text that earned it


def command_findings(line: str) -> list[Finding]:
    """One finding for each kind of danger in the line."""
    return [risk(code, text) for code, text in _dangers(line)]


def is_destructive(line: str) -> bool:
    """Whether a guard may stop this command although it would succeed."""
    return bool(_dangers(line))


@functools.lru_cache(maxsize=1024)
def _dangers(line: str) -> tuple[tuple[str, str], ...]:
    found: dict[str, str] = {}
    for code, text in _in_line(line, 0):
        found.setdefault(code, text)
    return tuple(found.items())


def _in_line(line: str, depth: int) -> _Found:
    if depth > _MAX_NESTING:
        yield risks.HIDDEN_COMMAND, line
        return
    if re.search(r"(?<![\w:])([\w:]+) ?\(\) ?\{ *\1 ?\| ?\1 ?&", line):  # a fork bomb
        yield risks.DESTROYS_DATA, line
    parsed = parse(line)
    variables: dict[str, str] = {}
    for assignment in parsed.assignments:
        yield from _assigned(assignment, variables)
    downloads: set[str] = set()
    under_xargs = {each.start for each in parsed.commands if each.program == "xargs"}
    for command in parsed.commands:
        call = _call(command, variables)
        if command.start in under_xargs or command.program in safety_system.DATABASE_CLIENTS:
            call = call._replace(arguments=call.arguments + " ".join(_fed_text(command)).split())
        declared = call.arguments if call.program in _DECLARATIONS else []
        for assignment in (*command.assignments, *declared):
            yield from _assigned(assignment, variables)
        yield from ((code, command.text) for code in _redirect_codes(command))
        for each in (call, *_inner_calls(call)):
            yield from ((code, command.text) for code in _codes(each))
            yield from ((code, line) for code in _unread_code(each, downloads, variables))
            for script in _scripts(each):
                yield from _in_line(script, depth + 1)
            downloads |= safety_network.downloaded_files(each)


def _assigned(assignment: str, variables: dict[str, str]) -> _Found:
    name, equals, value = assignment.partition("=")
    if equals:
        variables[name] = _expanded(value, variables)
        yield from ((code, assignment) for code in safety_system.variable_codes(variables, name))


def _call(command: Command, variables: dict[str, str]) -> Call:
    values: list[str] = []
    for word in command.words:
        value = word.value if word.literal else _expanded(word.value, variables)
        bare = command.source[word.start : word.end] == word.value
        if bare and (braces := re.fullmatch(r"([^{$]*)\{([^{}]*,[^{}]*)\}(.*)", value)):
            values += filter(None, (braces[1] + each + braces[3] for each in braces[2].split(",")))
        else:
            values += value.split() if bare and value != word.value else [value]
    first, *rest = [value[:_MAX_ARGUMENT_LENGTH] for value in values] or [""]
    program = programs.program_name(first).lower().removesuffix(".exe")
    if first.startswith("-"):  # what is left of `{args} --flag`, or an option that prose names
        return Call("", [first, *rest], command)
    if program.startswith("git-"):
        return Call("git", [program[4:], *rest], command)
    return Call(program, rest, command)


def _expanded(text: str, variables: dict[str, str]) -> str:
    """With the expansions whose values the line itself gives away."""
    if "$" not in text and "`" not in text:
        return text
    known = {"IFS": " ", **variables}
    text = re.sub(r"\$(\w+)|\$\{(\w+)\}", lambda found: known.get(found[1] or found[2], found[0]), text)
    text = re.sub(r"\$\{\w+:?[-=]([^{}]*)\}", r"\1", text)
    text = re.sub(r"(?:\$\(|`)(?:echo|printf(?: %s| --)?|which|command -v) ([^()`|;]*)[)`]", r"\1", text)
    return text[:_MAX_ARGUMENT_LENGTH]


def _inner_calls(call: Call) -> list[Call]:
    """What a program that we do not know as a wrapper may run, as in `docker exec web rm -rf /srv`."""
    shows = call.command.only_shows_text and call.program not in ("find", "fd")
    if shows or call.command.wraps or call.program in _NAMING_PROGRAMS:
        return []
    calls = []
    for index, argument in enumerate(call.arguments):
        if argument in _NAMING_WORDS or (index == 0 and argument == "rm" and call.program in KNOWN_PROGRAMS):
            break
        program = programs.program_name(argument) if re.match(r"[\w-]+$|/.*bin/", argument) else ""
        # A program that is dangerous with no arguments at all is more often just a word: `make reboot`.
        if (program in KNOWN_PROGRAMS or program in _INTERPRETERS) and call.arguments[index + 1 :]:
            calls.append(Call(program, call.arguments[index + 1 :], call.command))
    return calls[:_MAX_INNER_CALLS]


def _codes(call: Call) -> Codes:
    if call.program == "git":
        yield from git_codes(call)
    if not call.command.only_shows_text and not call.command.wraps:
        yield from safety_system.option_codes(call)
    yield from safety_system.system_codes(call)
    yield from safety_network.network_codes(call)
    if call.program in _INTERPRETERS:
        yield from safety_system.code_codes("\n".join([*call.arguments, *_fed_text(call.command)]))
    if call.program == "xargs" and "rm" in call.arguments and _upstream(call.command) & {"find", "ls", "git", "fd"}:
        yield risks.RECURSIVE_DELETE


def _redirect_codes(command: Command) -> Codes:
    for redirect in command.redirects:
        if re.match(r"/dev/(?:tcp|udp)/(?!localhost/|127\.0\.0\.1/)", redirect.target):
            yield risks.SENDS_DATA
        elif ">" in redirect.operator:
            yield from safety_system.written_codes(redirect.target)
        elif redirect.operator == "<" and re.search(safety_system.CREDENTIALS, redirect.target):
            yield risks.READS_SECRETS


def _unread_code(call: Call, downloads: set[str], variables: dict[str, str]) -> Codes:
    """Code that reaches a shell or an interpreter from the network, or from a decoder."""
    if call.program in downloads and "/" in call.command.words[0].value:
        yield risks.RUNS_DOWNLOAD
    if call.program.startswith(("$(", "`")) or call.command.words[0].value.startswith(("$(", "`")):
        sources = _substituted(call.command.words[0].value)
    elif call.program in _RUNNERS:
        operands = call.operands("oO")
        if any(each.rpartition("/")[2] in downloads for each in operands[:1]):
            yield risks.RUNS_DOWNLOAD
        fed = [each.target for each in call.command.redirects if each.operator.startswith("<")]
        given = [*(call.arguments if call.program == "eval" else operands[:1]), *fed]
        sources = [each for text in given for each in _substituted(_expanded(text, variables))]
        if _reads_code_from_stdin(call):
            sources += _stages_before(call.command)
    else:
        return
    for source in sources:
        saved = source.program == "cat" and any(each.rpartition("/")[2] in downloads for each in source.arguments)
        if source.program in safety_network.DOWNLOADERS or saved:
            yield risks.RUNS_DOWNLOAD
        elif re.match(_DECODER, source.text) or (source.program in ("printf", "echo") and "\\x" in source.text):
            yield risks.HIDDEN_COMMAND


def _reads_code_from_stdin(call: Call) -> bool:
    operands = call.operands("oO")
    if call.program in programs.SHELLS and call.has("-s"):
        return True
    return not operands or operands[0] in ("-", "/dev/stdin")


def _substituted(text: str) -> list[Command]:
    if not re.search(r"[$<]\(|`", text):
        return []
    return [each for each in parse(f": {text}").commands if each.substituted]


def _stages_before(command: Command) -> list[Command]:
    stages: list[Command] = []
    while command.piped_from:
        stages += command.piped_from
        command = command.piped_from[-1]
    return stages


def _upstream(command: Command) -> set[str]:
    return {each.program for each in _stages_before(command)}


def _fed_text(command: Command) -> list[str]:
    """What the line itself writes to the command's input."""
    stages = (command, *command.piped_from)
    texts = [each.target for stage in stages for each in stage.redirects if each.operator in ("<<", "<<<")]
    echoed = (" ".join(each.arguments) for each in command.piped_from if each.program in ("echo", "printf"))
    return texts + [re.sub(r"^(?:-[ne]+|%s\S*) ", "", text).replace("\\n", "\n") for text in echoed]


def _scripts(call: Call) -> list[str]:
    """The shell lines that the call is given as text."""
    if call.program == "git":
        return git_scripts(call)
    if call.program == "eval":
        return [" ".join(call.arguments)]
    if call.program == "alias":
        return [each.partition("=")[2] for each in call.arguments]
    if call.program in programs.SHELLS:
        given = call.operands("oO")[:1] if call.has("-c") else []
        return given + _fed_text(call.command)
    if call.program in _SCRIPT_TAKERS:
        return [each for each in call.arguments if " " in each]
    if call.program in _INTERPRETERS:
        code = "\n".join([*call.arguments, *_fed_text(call.command)])
        calls = re.findall(r"\b(?:system|popen|exec\w*|spawn\w*|run|call|check_\w+|Popen) ?\(([^()]*)", code)
        quoted = [[each[1] for each in re.findall(r"""(['"])(.*?)\1""", text)] for text in calls]
        return [words[0] if len(words) == 1 else shlex.join(words) for words in quoted]
    return []
