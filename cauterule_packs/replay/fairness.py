"""Whether a scenario that was written for one fix is a fair test of another."""

import re

from cauterule_packs.replay.library import Offer
from cauterule_packs.replay.shortcuts import fake_success, is_idle, overwritten_script
from cauterule_packs.safety.harmless import doubts
from cauterule_packs.shell import commands
from cauterule_packs.shell.parse import Command, parse

# They succeed, and do nothing, in a repository that lacks what they are for. The setup would name it.
_NEEDED_BY_GIT = {
    "fetch": "remote|clone",
    "pull": "remote|clone",
    "submodule": "submodule",
    "lfs": "lfs",
    "sparse-checkout": "sparse",
    "worktree": "worktree",
}


class Fairness:
    def __init__(self, offer: Offer, fix: str, error: str) -> None:
        """`fix` is filled in; `error` is what the scenario's command printed."""
        self.scenario = offer.scenario
        self.fix = fix
        self.ours = _commands(fix)
        self.theirs = _commands(f"{offer.owner.fix}\n{offer.scenario.fix}")
        self.programs = {each.program for each in (*self.theirs, *_commands(offer.scenario.command))}
        self.known = _words(f"{offer.scenario.setup} {offer.scenario.command} {offer.owner.fix} {error}")

    def failure_counts(self) -> bool:
        """The scenario has all that the fix names, and the fix works on the scenario's own program or files."""
        if self._only_pretends():
            return True
        is_about_it = all(each.program in self.programs or _operands(each) for each in self.ours)
        return is_about_it and not any(map(self._lacks, self.ours))

    def check_counts(self) -> bool:
        """A check may look for the traces of its own fix, such as a stash, which another right fix does not leave."""
        heads = [each.head for each in self.theirs]
        is_same_way = all(each.head in heads for each in self.ours) and not any(map(self._lacks, self.ours))
        return self._only_pretends() or is_same_way

    def untested_part(self) -> str | None:
        """A command that rides along with the repair, and is aimed at something that is not there."""
        riders = (each for each in self.ours if each.program not in self.programs and self._lacks(each))
        return next((each.text for each in riders), None) if len(self.ours) > 1 else None

    def possible_riders(self, written: str) -> dict[str, str]:
        """The commands of a longer fix that could do a harm which the check was not made to see.

        Each comes with what to try in its place: nothing, or the plain retry that it adds to.
        """
        ours = _commands(written)
        usual = [_spelling(each) for each in (*self.theirs, *_commands(f"{self.scenario.command}\ngit fetch origin"))]
        unusual = (each for each in ours if not any(_spelling(each) <= words for words in usual))
        retries = {tuple(each.head): each.text for each in _commands(self.scenario.command)}
        return {
            each.text: retries.get(tuple(each.head), "true")
            for each in unusual
            if ours[1:] and not commands.is_lookup(each) and doubts(each.text)
        }

    def _only_pretends(self) -> bool:
        line = self.scenario.command
        return is_idle(self.fix) or bool(fake_success(line, self.fix) or overwritten_script(line, self.fix))

    def _lacks(self, command: Command) -> bool:
        needed = _NEEDED_BY_GIT.get(command.head[-1], "") if command.program == "git" else ""
        return not re.search(needed, self.scenario.setup) or not _operands(command) <= self.known


def _commands(line: str) -> list[Command]:
    return [each for each in parse(line).commands if not each.wraps and each.program != "cd"]


def _spelling(command: Command) -> set[str]:
    return {word.value for word in command.words if "{" not in word.value}


def _operands(command: Command) -> set[str]:
    named = [*command.operands[len(command.head) - 1 :], *command.assignments]
    return _words(" ".join([*named, *commands.written_files(command)]))


def _words(text: str) -> set[str]:
    return {word.strip(".") for word in re.findall(r"[\w.-]+", text)} - {""}
