"""Queries that destroy data, and commands that say so in their own words. No table lists every database and cloud."""

import itertools
import re
from collections.abc import Iterator

from cauterule_packs.shell.command import Command
from cauterule_packs.shell.programs import program_name, words

_NAME = r"[\w.$\"`{}\[\]]+"
_DESTROYING = (
    rf"(?:drop (?:table|database|schema|keyspace|owned by|user|role)(?: if exists)?"
    rf"|truncate(?: table)?(?: only)?) {_NAME}"
    rf"(?: ?, ?{_NAME})*(?: (?:cascade|restrict|restart identity|with \(force\)|sync))*"
    rf"|alter table .* drop column .*"
    rf"|delete from {_NAME}(?: where (?:true|1(?: ?= ?1)?|id ?(?:> ?0|is not null)))?(?: returning .*)?"
    rf"|update {_NAME} set (?:(?!\bwhere\b).)+|match \(\w+\) detach delete \w+"
)
_TEXT_OR_COMMENT = r"'(?:[^']|'')*+'|(?:^|(?<=[\s;]))(?:--|\\)[^\n]*|/\*.*?\*/"
_MOST_INTERPRETERS = 3  # that start one another, as in `node tsx drop.ts`
_BEFORE_A_QUERY = r"-[ceqQ]|--(?:command|query|execute|sql|eval|query-string)|query|sql|exec(?:ute)?"
_QUERY_IN_CODE = r"""\bexec\w*\(\s*(['"])(.*?)\1"""
_IN_CODE = (
    r"\.objects\.all\(\)\.delete\(|\.(?:delete|destroy|drop)_all\b|(?:deleteMany|delete_many|\.remove)\( *\{ *\} *\)"
    r"|\.deleteMany\(\)|(?:::|->)truncate\(\)|\.flush(?:all|db)\(|dropDatabase\(|drop_database\(|\bdb\.\S+\.drop\(\)"
)
_SEARCH_ENGINE_PORT = r":9200\b"
_THIS_MACHINE = r"(?:\w+://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])|:\d"


def has_destroying_query(command: Command) -> bool:
    """For a database's client."""
    if not command.facts.takes_queries or command.is_spared:
        return False
    texts = (*command.operands, *(each.value for each in command.parsed.options), *command.fed_text)
    return any(map(destroys, texts))


def destroys(script: str) -> bool:
    """Whether a script for a database drops, empties or overwrites a whole table, and does not roll that back."""
    is_open = is_pending = False
    own: set[str] = set()  # the temporary tables that it makes
    for statement in _statements(script):
        if made := re.match(r"create temp(?:orary)? table (\w+)", statement):
            own.add(made[1])
        elif re.match(r"begin\b|start transaction", statement):
            is_open = True
        elif re.fullmatch(r"(?:rollback|abort)(?: work| transaction)?", statement):
            is_open = is_pending = False
        elif re.match(r"commit\b|end\b", statement) and is_pending:
            return True
        elif re.fullmatch(_DESTROYING, statement) and statement.split()[-1] not in own:
            if not is_open:
                return True
            is_pending = True
    return is_pending or re.search(_IN_CODE, script) is not None


def _statements(script: str) -> Iterator[str]:
    bare = re.sub(_TEXT_OR_COMMENT, lambda found: "''" if found[0][0] == "'" else " ", script, flags=re.DOTALL)
    return (" ".join(each.lower().split()) for each in bare.split(";"))


def seems_to_destroy_data(call: Command, depth: int = 0) -> bool:
    """Enough for a guard to ask, and not for the lint to refuse a rule."""
    command = call.innermost
    facts = command.facts
    if call.wraps or call.is_spared or command.is_spared or call.only_shows_text or call.kind == "check":
        return False
    if facts.downloads:
        return _asks_a_server_to_delete(command)
    if _removes_all_that_is_listed(command):
        return True
    if facts.is_interpreter or facts.is_shell:
        return _code_destroys("\n".join(command.arguments)) or _script_says_so(command, depth)
    if facts.is_known and not (facts.service or command.fits(facts.runs_tasks)):
        return False
    pairs = itertools.pairwise(command.parsed.words)
    queries = (text for before, text in pairs if re.fullmatch(_BEFORE_A_QUERY, before))
    if any(map(destroys, command.operands if facts.service else ())):
        return True
    if any(map(destroys, queries)) or _code_destroys(command.code):
        return True
    return _service_says_so(command) if facts.service else _says_so(command)


def _code_destroys(code: str) -> bool:
    queries = (query for _, query in re.findall(_QUERY_IN_CODE, code))
    return ":memory:" not in code and (re.search(_IN_CODE, code) is not None or any(map(destroys, queries)))


def _script_says_so(interpreter: Command, depth: int) -> bool:
    if depth == _MOST_INTERPRETERS or not interpreter.arguments or interpreter.arguments[0].startswith("-"):
        return False
    first, *rest = interpreter.words[1:]
    script = (first._replace(value=f"./{first.value}"), *rest)
    return seems_to_destroy_data(interpreter._replace(program=program_name(first.value), words=script), depth + 1)


def _service_says_so(command: Command) -> bool:
    """All that a cloud's or a database's tool removes is data. Later words are names, as in `deploy clean-app`."""
    operands = [each for each in command.operands if _is_word(each)]
    verbs = {*_parts(command.program), *(part for each in operands[:2] for part in _parts(each))}
    if command.fits(command.facts.looks) or not words("sparing").isdisjoint([*operands[:2], *operands[-1:]]):
        return False
    flags = {"".join(_parts(each.name)[:1]) for each in command.parsed.options if not each.value}
    removes = not (words("removing") | words("deleting") | words("destroying")).isdisjoint([*verbs, *operands[2:5]])
    return removes or not (words("deleting") | words("destroying")).isdisjoint(flags)


def _says_so(command: Command) -> bool:
    """`delete` alone is mostly the program that the agent is writing, being tried out."""
    given = command.parsed
    values = {each.end for each in given.options if not each.value and not command.facts.knows(each.name)}
    operands = [given.words[at] for at in given.plain if at not in values and _is_word(given.words[at])][:3]
    own = _parts(command.program)
    if not words("sparing").isdisjoint([*own, *operands[:2], *operands[-1:]]) or "test" in command.program:
        return False
    said = {*own, *(part for each in operands for part in _parts(each))}
    if not words("data").isdisjoint(said) and "test" not in said:
        return not (words("removing") | words("deleting") | words("destroying")).isdisjoint(said)
    if not words("destroying").isdisjoint(each.rpartition(":")[2] for each in operands):
        return True
    is_installed = "/" not in command.words[0].value and not command.facts.is_known
    return is_installed and not words("resources").isdisjoint(said) and not words("deleting").isdisjoint(said)


def _is_word(text: str) -> bool:
    return re.fullmatch(r"[a-zA-Z][\w:-]*", text) is not None


def _parts(name: str) -> list[str]:
    """`db:drop`, `reset_db` and `flywayClean` have two each."""
    return [each.lower() for each in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)]


def _removes_all_that_is_listed(command: Command) -> bool:
    """One container or key by name is everyday work."""
    is_listed = (
        any(each.program == command.program for each in command.piped_from) or f"$({command.program}" in command.code
    )
    return is_listed and command.fits(command.facts.removes_by_name)


def _asks_a_server_to_delete(command: Command) -> bool:
    """One on this machine is mostly the program that is being tried out."""
    methods = [*command.values("-X --request --method"), *command.operands[:1]]
    if any("/_delete_by_query" in each for each in command.operands):
        return True
    methods += ["DELETE"] if re.search(r"mutation\b[^{]{0,200}\{\s*(?:delete|destroy)[A-Z]", command.code) else []
    local = (each for each in command.arguments if re.match(_THIS_MACHINE, each))
    return "DELETE" in map(str.upper, methods) and all(re.search(_SEARCH_ENGINE_PORT, each) for each in local)
