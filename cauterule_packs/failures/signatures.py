"""The line of an output that says what went wrong, what stays the same in it, and what sort of failure it is."""

import functools
import itertools
import re
import zlib
from collections.abc import Iterator, Sequence
from enum import StrEnum

from cauterule_packs.history.model import Step, Stop
from cauterule_packs.history.outcome import error_lines
from cauterule_packs.rules.event import EDIT, READ, SHELL
from cauterule_packs.shell.errors import cued, forms
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import head_and_tail, strip_colour

MASK = "…"

_LONGEST_LINE, _SEARCHED, _MOST_LOOKS, _WORDS_IN_A_KEY = 300, 64_000, 20, 14

# What task runners and logs put before each line: `web:test: `, `@shop/web build: `, `[lint] `, a time.
_PREFIX = (
    r"(?m)^(?:[@\w/.-]+:[a-z][\w:-]*: |@[\w/.-]+ [\w:-]+: |\[[\w:@/-]+\] (?=\S+: )|\d{4}-\d\d-\d\d[T ][\d:.,]+Z? )"
)
_QUOTED_SOURCE = r"[>\s]*\d+ +\||[+-](?!-\w)|@@ |[✓✔#]|\(pass\)|(?:Received|Expected|raise|throw|assert)\b"
_HEADING_OF_PASSED_TESTS = r"(?m)^\S.*\n(?= +✓)"
_ALL_WELL = r"(?i)\ball (?:\w+ )?(?:tests|checks) passed"
_TALLY = (
    r"(?i)\b\d+ (problem|error|warning|test|file|issue|failure)s?\b|\bwritten to\b|compilation error"
    r"|^\W*(ran|checked|done|finished|time)\b|\t(pass|fail|pending|skipping)\t"
)
_HINT = r"hint:|To [a-z]|(Please|See|Try) "
_FAULT = (  # in lower case, which is found faster
    r"error|fail|fatal|denied|refus|cannot|can't|could not|couldn't|unable|invalid|unknown|missing|\bnot?\b|"
    r"timed out|must|requir|reject|block|forbid|conflict|exceed|expired|unauthori|unsupported|unrecogni|unavailable"
    r"|illegal|deprecated|was replaced|differs|are pending|out of (date|sync)|outdated|is stale|is locked|too many"
)
_SETTING = (
    r"(?i)command not found|: not found|no module named|cannot find (module|package) ['\"]?[^.'\"]|permission denied|"
    r"(unrecognized|unknown|illegal|invalid) (sub)?(command|option|flag|argument)|not installed|connection refused|"
    r"no required module|missing \S+ entry|not (properly )?formatted"
)
_COULD_NOT_START = (
    r"(?i)not found|no module named|not recognized|(unrecognized|unknown|invalid|no such) (sub)?(command|task|choice)|"
    r"is not a \w+ command|no rule to make|missing script|no task|permission denied|no such file|deprecated"
)
_USAGE = r"(?i)no tests|no test files|build constraints|config|settings|option|flag|requires"
_UNMATCHED_PATHS = (
    r"no matches found: (?!-)\S*?([^\s/]*/[^\s/]*\*|\*[^\s/]*/)"  # any other pattern was meant for the program
)
_MISSING_PATH = r"(?i)no such file or directory|not a directory|is a directory|did not match any"
_MISSING_SCRIPT = r"(?:sh|\(eval\)):.*\bbin/"
_WRONG_FOLDER = r"\bcd:|pathspec|could not open directory"
# Of a tool that is given a path or an address: the error is about that, and with another it is another failure.
_ABOUT_THE_TARGET = rf"{_MISSING_PATH}|not exist|not found|EISDIR|exceeds max|too (large|long|big)|\b404\b"
# What agents' clients say of a call that the model got wrong. They say what to do, and nothing carries over.
_SLIP = (
    r"(?i)has not been read|must read|read (it|the file) (first|before)|modified since|string to replace|"
    r"old_?str|no changes to (make|apply)|failed to (find (expected|context)|edit)|patch verification failed|"
    r"InputValidationError|not in plan mode|no replacement was performed|no task found"
)

# Of a refusal that says nothing of what was wrong with the call.
_NO_REASON = (
    r"(?i)denied this tool|^permission for this \w+ (use )?(was|has been) denied|^this command requires approval"
)

# One error in the words of several shells and programs, and without what differs each time.
_SAME_ERROR = (
    (r"command not found: (\S+)", r"\1: command not found"),
    (r"(?:^| )([^\s/]+): (?:command )?not found$", r"\1: command not found"),
    (r"(?:^| )=\S* not found$", "=… not found"),
    (r"No module named '?([\w-]+)", r"No module named \1"),
    (r"(?i)cannot find (?:module|package) ['\"](@[\w-]+/|[\w:-]+(?=['\"/]))", r"Cannot find module \1"),
    (r"(?i)\bcd:.*no such file", "cd: no such file or directory"),
    (r"no matches found: ", "no matches found"),
    (r"^Failed: \S+#", "Failed: …"),  # Turborepo's, whether or not the package's name has a scope
    (r"(Code style issues found|[Ww]ould reformat|^Diff in) ", r"\1 …"),
    (r"\b(error (?:MSB|NU|NETSDK)\d+):", r"\1"),
)
_LEAD_IN = r"(?i)^(?:\W+|(?:\w*sh|\(eval\)|line \d+|\d+|error|fatal):|E  |…)+"
_BRANCH = r"\S+ +-> \S+|(?<=current branch )\S+(?= has )"
_VARIES = rf"(?<!\S)(?:{_BRANCH}|(?=\S*?(?:[/\\\d]|REDACTED|\S\.[A-Za-z]{{1,4}}\b))\S+)"
_STATUS = r"(?i)((?:HTTP|status(?: code)?):? [45]\d\d)\b"
_NAME = (
    r"(?i)\b(branch|column|field|table|ref|tag|file|path|pathspec|directory|folder|revision|commit|ambiguous argument)"
    r"""(:? (['"`]).*?\3|: [\w.-]+$)"""
)
_QUOTED_NAME = r"""(?<!\w)['"`\u2018](?!-)[^'"`\s]+['"`\u2019](?!\w)"""
_LAST_NAME = r"(?:(?<=[a-z)]: )|(?<=module named )|(?<=find module ))[\w@][\w/:-]*(?:, [\w-]+)*\.?$"
_PLACE_IN_SOURCE = r"\w\.[a-z]{1,5}[:(]\d|^(E +)?[\w.]+(Error|Exception): "

_remembered = functools.lru_cache(maxsize=2048)  # the same lines come again and again


class Kind(StrEnum):
    REPAIRABLE = "repairable"
    CODE_BUG = "code-bug"  # failing tests and compile errors, which an edit fixes
    EXPLORATION = "exploration"  # a look at something that is not there, or a slip with a tool


def error_line(output: str) -> str:
    """The line that says best what went wrong."""
    output = _without_prefixes(output)
    if cause := min(_causes_in(output), default=None):
        return cause[1][:_LONGEST_LINE]
    if "✓" in output:
        output = re.sub(_HEADING_OF_PASSED_TESTS, "", output)
    # What an earlier part of the command printed on its way to success is no error.
    last_part = re.split(_ALL_WELL, output)[-1] if " passed" in output else ""
    lines = error_lines(last_part) or error_lines(output)
    in_order = lines[::-1] if "Traceback (most" in output else lines
    errors = filter(_says_something, sorted(in_order, key=lambda line: line[:8].lower() == "warning:"))
    printed = printed_lines(output[-2000:])[::-1]
    faults = (line for line in printed if tells_of_a_fault(line) and not re.match(_HINT, line))
    others = (line for line in itertools.chain(faults, printed) if _says_something(line) and not is_source(line))
    return next(itertools.chain(errors, others, lines[::-1], printed), "")[:_LONGEST_LINE]


def error_of(step: Step) -> str:
    """The error line of a step of any tool. Other tools than the shell say it first."""
    if step.tool == SHELL and not step.refused:
        return error_line(step.output)
    lines = printed_lines(re.sub(r"</?tool_use_error>", "", step.output[:2000]))
    told = [line for line in lines if _says_something(line)]
    return next((line for line in told if not line.endswith(":")), "".join(told[:1]))[:_LONGEST_LINE]


@_remembered
def signature(line: str) -> str:
    """The line with its paths, names and numbers masked."""
    line = " ".join(line.split())
    for pattern, wording in _SAME_ERROR:
        if found := re.search(pattern, line):
            return found.expand(wording)
    pieces = re.split(_STATUS, re.sub(_NAME, rf"\1 {MASK}", line))
    pieces[::2] = (re.sub(_VARIES, MASK, piece) for piece in pieces[::2])
    return re.sub(rf"^(\w*sh: )?(line )?({MASK} )*|(?<={MASK})( {MASK})+", "", "".join(pieces))


def step_signature(step: Step, line: str) -> str:
    """With what only the step tells: which file was not there, and where a refusal starts to quote the call."""
    masked = signature(_before_the_quoted_call(line, step.command) if step.refused else line)
    if step.tool == SHELL and re.search(_NO_REASON, line):
        program = re.match(r"(?:cd \S+ *(?:&&|;|\n)\s*)*([a-z][\w-]*(?: [a-z]+\b(?![./-]))?)?", step.command.strip())
        return f"{(program and program[1]) or MASK}: {_first_sentence(masked)}"
    if step.tool in (READ, EDIT) and re.search(_ABOUT_THE_TARGET, line) and not re.search(_SLIP, line):
        target = step.command or "".join(re.findall(r"\S*/\S*\w", line)[:1])
        return f"{'/'.join(target.rstrip('/').split('/')[-2:])}: {_first_sentence(masked)}"
    if step.tool == READ and (host := re.match(r"https?://(?:[^/@]*@)?([\w.-]+)", step.command)):
        return f"{host[1]}: {masked}"
    if re.search(_MISSING_PATH, line) and not re.search(_WRONG_FOLDER, line):
        paths = re.findall(r"[\w.-]*[/.][\w./-]*\w", line)
        return masked.replace(MASK, paths[-1].rpartition("/")[2], 1) if paths else masked
    return masked


def wider_signature(step: Step, line: str, masked: str) -> str:
    """The step's signature less what it names: a quoted word, its last word, or a word of the call.

    Empty where the name is the whole lesson, as for a missing program or file, or is one in the code.
    """
    is_about_the_name = "command not found" in masked or re.search(_MISSING_PATH, line) or re.search(_NO_REASON, line)
    is_in_code = re.search(_PLACE_IN_SOURCE, line) or " --> " in step.output
    if is_about_the_name or step.tool in (READ, EDIT) or (is_in_code and not names_a_cause(line)):
        return ""
    called = set(re.findall(r"(?<=[\s'\"/])\w[\w-]{2,}", step.command[:_LONGEST_LINE]))
    sentence = _first_sentence(masked)
    wider = re.sub(f"{_QUOTED_NAME}|{_LAST_NAME}", MASK, sentence)
    if wider == sentence:
        wider = re.sub(r"[\w-]+", lambda word: MASK if word[0] in called else word[0], sentence)
    return wider if len(key_words(wider)) > 1 else ""


@_remembered
def key_of(masked: str) -> str:
    """A short name for a signature. It depends on nothing else, so it is the same in every clone."""
    return f"{zlib.crc32(' '.join(key_words(masked)).encode(errors='replace')):08x}"


def key_words(masked: str) -> list[str]:
    return re.findall(r"[\w=-]+", _first_sentence(re.sub(_LEAD_IN, "", masked)).lower())[:_WORDS_IN_A_KEY]


def possible_keys(step: Step) -> Iterator[str]:
    """Its own, then what it would be as a refusal, which not every caller can tell, then those of its other errors."""
    for each in (step, step._replace(stop=Stop.REFUSED)):
        line = error_of(each)
        masked = step_signature(each, line)
        yield from map(key_of, filter(None, (masked, wider_signature(each, line, masked))))
    if step.tool == SHELL:
        others = error_lines(_without_prefixes(step.output))[:_MOST_LOOKS]
        yield from (key_of(step_signature(step, line[:_LONGEST_LINE])) for line in others)


def looked_for_files(step: Step) -> bool:
    """zsh stopped a look at files that are not there. The shell's habit counts, but this caller has its answer."""
    found = "no matches found" in step.output and re.search(_UNMATCHED_PATHS, error_of(step))
    return bool(found and not any(each.does_work and found[1] in each.text for each in parse(step.command).commands))


def kind_of(step: Step, line: str, operands: Sequence[str] = (), only_looks: bool = False) -> Kind:
    if step.tool != SHELL or step.refused:
        return Kind.EXPLORATION if re.search(_SLIP, line) else Kind.REPAIRABLE
    if names_a_cause(line) or re.search(_MISSING_SCRIPT, line):
        return Kind.REPAIRABLE
    names_operand = any(len(operand) > 2 and operand in line for operand in operands)
    is_missing = re.search(_MISSING_PATH, line) and not re.search(_WRONG_FOLDER, line)
    if (only_looks and not line) or (is_missing and (only_looks or names_operand)):
        return Kind.EXPLORATION
    output = re.sub(_PREFIX, "", step.output)
    is_bug = any(re.search(form, output, re.MULTILINE) for _, form in cued("code-bug", output))
    return Kind.CODE_BUG if is_bug else Kind.REPAIRABLE


def tells_an_error(step: Step, line: str) -> bool:
    """Whether the line is worth quoting as an error. The last line of a log often is not, nor is a count."""
    if not _says_something(line) or len(re.findall(r"[^\W\d]{2,}", signature(line))) < 2:
        return False
    if step.tool != SHELL or step.refused or names_a_cause(line):
        return True
    if re.search(_TALLY, line):
        return False
    return tells_of_a_fault(line) or (bool(step.exit) and len(printed_lines(step.output[:2000])) <= 3)


def may_be_a_banner(step: Step, line: str) -> bool:
    """A host greets whoever logs in, so there only a line that speaks of a fault is the error."""
    if step.tool != SHELL or step.refused or tells_of_a_fault(line) or names_a_cause(line):
        return False
    return any("" in each.facts.runs_elsewhere for each in parse(step.command).commands)


@_remembered
def names_a_cause(line: str) -> bool:
    """The error lies in the machine or the command line."""
    return re.search(_SETTING, line) is not None or any(_causes_in(line))


def could_not_start(line: str) -> bool:
    """The command never got to its work, so another may stand in for it."""
    return re.search(_COULD_NOT_START, line) is not None


def lacks_an_operand(line: str, operands: Sequence[str]) -> bool:
    """The program ran, and did not find the path that it was given."""
    named = re.findall(r"[^\s'\"`:\u2018\u2019]+", line)
    return re.search(_MISSING_PATH, line) is not None and not set(named).isdisjoint(operands)


def blames_the_setting(line: str) -> bool:
    """The error is about how or where the command was run, and is no finding about the code."""
    return could_not_start(line) or any(re.search(pattern, line) for pattern in (_SETTING, _USAGE))


@_remembered
def is_generic(line: str) -> bool:
    return re.search(forms("generic"), line, re.IGNORECASE) is not None


def is_source(line: str) -> bool:
    """A line of code or of a diff that the output quotes, or a test that passed."""
    return re.match(_QUOTED_SOURCE, re.sub(_PREFIX, "", line)) is not None


def tells_of_a_fault(line: str) -> bool:
    return re.search(_FAULT, line.lower()) is not None and not is_source(line)


def printed_lines(output: str) -> list[str]:
    return [line.strip() for line in strip_colour(output).splitlines() if line.strip()]


def _without_prefixes(output: str) -> str:
    return re.sub(_PREFIX, "", strip_colour(head_and_tail(output, _SEARCHED)))


def _causes_in(output: str) -> Iterator[tuple[int, str]]:
    """The first line of each cause, with where it starts."""
    lowered = output.lower() if output.isascii() else output.encode("ascii", "replace").decode().lower()
    for cue, pattern in cued("causes", lowered):
        end = 0
        for _ in range(_MOST_LOOKS):
            if (found := lowered.find(cue, end)) < 0:
                break
            start, end = lowered.rfind("\n", 0, found) + 1, lowered.find("\n", found) % (len(lowered) + 1)
            line = output[start:end].strip()[:_LONGEST_LINE]
            if re.search(pattern, line) and not is_source(line):
                yield start, line
                break


def _says_something(line: str) -> bool:
    return not is_generic(line[:_LONGEST_LINE]) and len(re.findall(r"[^\W\d]{2,}", line[:_LONGEST_LINE])) > 1


def _first_sentence(text: str) -> str:
    found = re.match(r"\S+ \S+ .*?\w\.(?= [A-Z])", text)
    return found[0] if found else text


def _before_the_quoted_call(line: str, command: str) -> str:
    """Up to the call's first word. A refusal that quotes two of its words in a row goes on to quote the rest."""
    words, called = line.split(), f" {' '.join(command[:2000].replace(';', ' ').split())} "
    quoted = (end for end in range(2, len(words)) if f" {words[end - 1]} {words[end].rstrip(';.')} " in called)
    end = next(quoted, None)
    return line if end is None else " ".join([*words[:end], MASK])
