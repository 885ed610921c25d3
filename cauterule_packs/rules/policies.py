"""The guards on a commit, on the end of a turn, and on what happens to a file."""

import contextlib
import functools
from collections.abc import Iterator, Sequence

from cauterule_packs.project import FOLDER
from cauterule_packs.rules import git_commands
from cauterule_packs.rules.call import Call, is_outside
from cauterule_packs.rules.conditions import checked, is_excepted
from cauterule_packs.rules.contents import Contents, Edit
from cauterule_packs.rules.event import AFTER, BEFORE, COMMIT, FINISH
from cauterule_packs.rules.firing import Breach, Firing
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import NO_FILE, Content, Done, UnknownError
from cauterule_packs.rules.targets import (
    Target,
    command_matches,
    covers,
    is_in_reach,
    named_files,
    target_of,
    targets,
    typed_text,
)
from cauterule_packs.rules.texts import MAX_BYTES, encoded, plain
from cauterule_packs.safety.scripts import first_stage
from cauterule_packs.shell.parse import parse


def firings(rule: Rule, call: Call) -> Iterator[Firing]:
    """Each has the moment that it is about: the commit's, before the line that makes it."""
    moment = call.event.moment
    if moment not in rule.moments or (moment in (AFTER, FINISH) and not call.event.changed):
        return
    if moment == BEFORE and not rule.at:
        yield from _Files(rule, call).before_the_call()
    for target in _occasions(rule, call):
        firing: Firing | None = Firing(rule, call.line, None, {}, moment=COMMIT if moment == BEFORE else moment)
        if firing and rule.files:
            firing = _Files(rule, call).standing(firing, target)
        firing = firing and checked(firing, call, target)
        if firing and not (moment == BEFORE and call.situation.fact("git", target.working_folder, "in-progress")):
            yield firing


def is_by_hand(rule: Rule, call: Call, target: Target) -> bool:
    """Whether the agent itself words what the file will hold. It does not by deleting, restoring or formatting it."""
    if rule.by_hand != "text" or not (command := target.command):
        is_deleted = rule.by_hand == "text" and call.written.get(call.files.get(target.file, "")) is NO_FILE
        return not (is_deleted or _puts_back(call, target.file))
    if command.fits((*command.facts.copies, *command.facts.moves)):  # from a scratch file
        return any(map(is_outside, named_files(call, call.line, command, command.operands[:-1])))
    writer = first_stage(command) if command.program == "tee" or command.only_shows_text else command
    types_text = writer.only_shows_text and writer.program not in ("git", "find")
    if command.kind == "interpreter":  # its inline code writes the file, as opposed to a generator's output
        return not (command.replaced_files or any(each.writes for each in command.redirects))
    return types_text or command.kind == "editor" or command.fits(command.facts.patches)


def _puts_back(call: Call, path: str) -> bool:
    """Whether an edit makes a file again what it was before the run changed it."""
    name = call.files.get(path, "")
    if name not in call.event.content or (before := call.situation.fact("before", path)) is None:
        return False
    return bool(call.written[name] == before != call.situation.fact("text", path))


def _occasions(rule: Rule, call: Call) -> list[Target]:
    moment = call.event.moment
    if moment in (AFTER, FINISH):
        return [Target()] if (not rule.at or moment in rule.at) and is_in_reach(rule, call, Target()) else []
    commands = parse(call.line).reached if call.is_shell and (moment == COMMIT or "commit" in call.line) else ()
    commits = [each for each in commands if git_commands.is_commit(each)]
    if moment == COMMIT:  # git has told us where. With no `git commit` on the line, its last command is a script
        found = [Target(next(iter(commits or commands[-1:]), None))]
    else:
        found = [each for each in (target_of(call.line, commit) for commit in commits) if _is_here(call, each)]
    found = [each for each in found if not each.is_command(call.line, rule.unless.commands)]
    return [each for each in found if is_in_reach(rule, call, each)]


def _is_here(call: Call, target: Target) -> bool:
    return target.working_folder == "" or call.in_repository(target.working_folder) is not None


class _Files:
    """One file rule's look at one event."""

    def __init__(self, rule: Rule, call: Call) -> None:
        self.rule = rule
        self.call = call
        self.fact = call.situation.fact

    @functools.cached_property
    def contents(self) -> Contents:
        return Contents(self.rule, self.call.finder, self._near)

    def before_the_call(self) -> Iterator[Firing]:
        for target in targets(self.rule, self.call):
            if target.is_command(self.call.line, self.rule.unless.commands):
                continue
            firing = Firing(self.rule, self.call.line if self.call.is_shell else target.file, None, {})
            try:
                firing = firing._replace(breaches=tuple(self._coming(target)))
            except UnknownError as error:
                firing = _unsure(firing, target.file, error) if error.args else firing
            if (firing.breaches or firing.unknown) and (held := checked(firing, self.call, target)):
                yield held

    def standing(self, firing: Firing, target: Target) -> Firing | None:
        """With what the call, the commit or the run has done and not taken back."""
        breaches: list[Breach] = []
        unsure = None
        try:
            paths = [path for path in self._paths(target) if covers(self.rule, path)]
        except UnknownError:
            return firing._replace(is_sure=False, unknown=("changed",))
        for path in (each for each in paths if not is_excepted(self.rule, self.call, target._replace(file=each))):
            try:
                breaches += self._left(path)
            except UnknownError as error:
                unsure = _unsure(unsure or firing, path, error)
        return firing._replace(breaches=tuple(breaches)) if breaches else unsure

    def _paths(self, target: Target) -> Sequence[str]:
        event = self.call.event
        if event.moment == AFTER:
            return event.changed
        return (
            list(self.call.run_changes) if event.moment == FINISH else git_commands.committed_files(self.call, target)
        )

    def _coming(self, target: Target) -> list[Breach]:
        """What is not known yet is left for after the call."""
        rule, path = self.rule, target.file
        after = self._after(path)
        if self._is_clean(after):
            return []
        if after is None and (rule.reads_content or (target.command and self._may_undo(target))):
            return []
        if rule.new is not None and self._is_new(path) is not rule.new:
            return []
        if after is None:
            return [Breach(path)]
        now, before = self.fact("text", path), self._baseline(path)
        before = now if before is None else before
        found = self._breaches(path, before, after)
        if found and rule.reads_content and self.fact("ignored", path):  # as after the call
            return []
        # An edit that takes back a part of what a script did is no new breach.
        return found if found and (now in (None, before) or self._breaches(path, now, after)) else []

    def _is_clean(self, after: Content | None) -> bool:
        """By the new text alone, which spares most edits a look at the whole run."""
        if after is None or not self.rule.adds or len(after or b"") > MAX_BYTES:
            return False
        text = self._plain(after)
        return not (text and any(self.call.finder.may_hold(text, each) for each in self.rule.adds))

    def _after(self, path: str) -> Content | None:
        """The file as the call would leave it."""
        content, name = self.call.event.content, self.call.files.get(path, "")
        if name in content:
            return self.call.written[name]
        if not self.call.is_shell or not (typed := typed_text(self.call, path)):
            return None
        start = self.fact("text", path) if typed[1] else b""
        return None if start is None else (start or b"") + encoded(typed[0])

    def _may_undo(self, target: Target) -> bool:
        """`rm` may remove what the run made, and `git restore` may put back what it changed."""
        if self.rule.new and ("*" in target.file or self.fact("text", target.file) or _removes(target)):
            return True
        changes = {} if self.fact("steps") is None else self.call.run_changes
        named = (
            numbers for path, numbers in changes.items() if is_under(path, [f"/{target.file}"]) or path == target.file
        )
        return any(not self._is_spared(numbers[-1]) for numbers in named)

    def _left(self, path: str) -> list[Breach]:
        if self.rule.reads_content and self._is_clean(self.fact("text", path)):
            return []
        numbers = self._own_steps(path)
        if numbers is None and self.rule.unless.commands and self.call.event.moment != AFTER:
            raise UnknownError  # a generator may have made the change
        if numbers is not None and (not numbers or self._is_spared(numbers[-1])):
            return []
        if self.call.event.moment == AFTER and self._names_a_generator(self.call.line):
            return []
        before = self._baseline(path)
        if self.rule.new is not None:
            is_new = True if before is NO_FILE else self._is_new(path)
            if is_new is None:
                raise UnknownError
            if is_new is not self.rule.new:
                return []
        return self._breaches(path, before, self.fact("text", path))

    def _breaches(self, path: str, before: Content | None, after: Content | None) -> list[Breach]:
        if self.rule.reads_content and path.startswith(f"{FOLDER}/"):  # where the rule itself spells the text out
            return []
        if (before is not None and before == after) or (self.rule.new and after is NO_FILE):
            return []
        if not self.rule.reads_content:
            return [Breach(path)]
        if before is None or after is None:
            raise UnknownError
        return self.contents.breaches(Edit(path, self._plain(before), self._plain(after)))

    def _near(self) -> list[Edit]:
        """Text moves within the files that the rule covers. A file is renamed from or to anywhere."""
        found = []
        for path in self.call.event.changed if self.fact("steps") is None else self.call.run_changes:
            before, after = self.fact("before", path), self.fact("text", path)
            is_near = after is NO_FILE or (self.rule.removes and before is NO_FILE) or covers(self.rule, path)
            if is_near and None not in (before, after):
                with contextlib.suppress(UnknownError):
                    found.append(Edit(path, self._plain(before), self._plain(after)))
        return found

    def _baseline(self, path: str) -> Content | None:
        """What a generator wrote, or a person allowed, stays so."""
        spared = [number for number in self._own_steps(path) or () if self._is_spared(number)]
        content: Content | None = self.fact("left", spared[-1], path) if spared else self.fact("before", path)
        return content

    def _is_new(self, path: str) -> bool | None:
        committed = self.fact("committed", path)
        return None if committed is None else not committed

    def _own_steps(self, path: str) -> list[int] | None:
        """The agent's steps that changed it. None if the run is not known, as in a diff."""
        return None if self.fact("steps") is None else self.call.run_changes.get(path, [])

    def _is_spared(self, number: int) -> bool:
        step: Done = self.fact("steps")[number]
        return self.rule.id in step.allowed or self._names_a_generator(step.line)

    def _names_a_generator(self, line: str) -> bool:
        generators = self.rule.unless.commands
        return bool(generators and command_matches(self.rule._replace(commands=generators, instead=""), line))

    def _plain(self, content: Content) -> bytes | None:
        if content is NO_FILE:
            return None
        if content not in self.call.plain_texts:
            self.call.plain_texts[content] = plain(content)
        return self.call.plain_texts[content]


def _removes(target: Target) -> bool:
    command = target.command
    return command is not None and command.program in ("rm", "unlink", "git", "find")


def _unsure(firing: Firing, path: str, error: UnknownError) -> Firing:
    reason = f"{Breach(path)}: {error}" if error.args else "what changed the file"
    return firing._replace(is_sure=False, unknown=tuple(dict.fromkeys((*firing.unknown, reason))))
