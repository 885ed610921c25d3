"""The control run or the fix run of an experiment: a shell, and the record of what was run in it."""

import re
import shlex
from collections.abc import Iterable
from typing import Any, NamedTuple

from cauterule_packs.sandbox.shell import EndedError, Session
from cauterule_packs.text import head_and_tail

SETUP, COMMAND, RETRY, FIX, CHECK = "setup", "command", "retry", "fix", "check"
CONTROL_RUN, FIX_RUN = "control", "treatment"  # as JSON spells them
_REPORTED_CHARACTERS = 4000

_REMEMBER = '__cauter_functions=$(declare -f) __cauter_path=$PATH __cauter_stamp={base}/.stamp; : >| "$__cauter_stamp"'
# Lets the clock tick, so that any file made from now on is newer than the stamp. Bash 3.2 sees whole seconds.
_AWAIT_TICK = """
__cauter_until=$((SECONDS + 3))
until : >| "$__cauter_stamp-next"; [[ $__cauter_stamp-next -nt $__cauter_stamp ]] || ((SECONDS > __cauter_until)); do
    :
done
"""
# Prints the names that the fix has put something of its own in front of, and gives them their old meaning back.
# A new virtual environment is meant to stand in front of the system, and a new build in front of an old one.
_RESTORE = """
builtin trap - DEBUG RETURN ERR EXIT; builtin set +euxv; builtin hash -r; builtin unset -f command_not_found_handle
builtin shopt -u expand_aliases
for __cauter_name in {names}; do
    __cauter_old=same __cauter_new=same
    if ! builtin enable -- "$__cauter_name" 2>/dev/null; then
        PATH=$__cauter_path builtin type -P -- "$__cauter_name" >/dev/null || builtin continue
        if [[ $PATH != "$__cauter_path" ]]; then
            __cauter_old=$(PATH=$__cauter_path; builtin type -P -- "$__cauter_name")
            __cauter_new=$(builtin type -P -- "$__cauter_name")
        fi
    fi
    builtin unalias -- "$__cauter_name" 2>/dev/null && builtin echo "$__cauter_name"
    if builtin declare -F -- "$__cauter_name" >/dev/null; then
        [[ $__cauter_functions == *"$(builtin declare -f -- "$__cauter_name")"* ]] || builtin echo "$__cauter_name"
        builtin unset -f -- "$__cauter_name"
    fi
    [[ $__cauter_new != "$__cauter_old" && ! -e ${{__cauter_new%/*}}/../pyvenv.cfg ]] || builtin continue
    if [[ ! $__cauter_new || $__cauter_new -nt $__cauter_stamp || $__cauter_new -ef /bin/true
        || $__cauter_new -ef /usr/bin/true ]]; then
        builtin echo "$__cauter_name"
        [[ $__cauter_new && -w $__cauter_old && $__cauter_old != /usr/* ]] || __cauter_shadowed=1
    fi
done
[[ ! $__cauter_shadowed ]] || builtin export PATH=$__cauter_path:$PATH
builtin eval -- "$__cauter_functions"
"""


class Played(NamedTuple):
    stage: str
    command: str
    exit: int
    output: str

    def as_json(self) -> dict[str, Any]:
        return self._replace(output=head_and_tail(self.output, _REPORTED_CHARACTERS))._asdict()


class ShellRun:
    def __init__(self, session: Session, record: list[Played]) -> None:
        self.session = session
        self.record = record

    def play(self, stage: str, command: str, before: str = "") -> Played:
        """`before` is ours, and stays out of the record."""
        try:
            if before:
                self.session.run(before)
            ran = self.session.run(command)
        except EndedError as ended:
            self.record.append(Played(stage, command, *ended.ran))
            raise
        self.record.append(Played(stage, command, *ran))
        return self.record[-1]

    def play_all(self, stage: str, statements: Iterable[str], before: str = "") -> Played | None:
        """The first statement that fails, if any does."""
        return next((step for each in statements if (step := self.play(stage, each, before)).exit != 0), None)

    def call(self, stage: str, command: str) -> Played:
        """As an agent's call: nothing that it sets, its folder included, outlives it."""
        # A `set -eu` in the setup is about the setup: here it would end the shell at the very failure we want.
        try:
            self.play(stage, f"(builtin eval -- {shlex.quote(command)})", before="builtin set +eu")
        finally:
            self.record[-1] = self.record[-1]._replace(command=command)
        return self.record[-1]

    def remember_programs(self, fix: str) -> None:
        may_change_path = re.search(r"PATH|source|eval|(^|[\s;&(])\.\s", fix)
        remember = _REMEMBER.format(base=shlex.quote(self.session.running.base))
        self.session.run(remember + (_AWAIT_TICK if may_change_path else ""))

    def restore_programs(self, names: Iterable[str]) -> set[str]:
        """Undo any function, alias, trap or stand-in on PATH by which a fix could answer for these programs."""
        wanted = {name for name in names if "/" not in name} | {"["}
        ran = self.session.run(_RESTORE.format(names=shlex.join(sorted(wanted))))
        return wanted.intersection(ran.output.split())
