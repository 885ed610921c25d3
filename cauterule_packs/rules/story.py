"""An example as events: the steps that it tells of, and then the moment at which the rule is tried."""

import dataclasses

from cauterule_packs.documents.problems import Document
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.event import AFTER, BEFORE, COMMIT, EDIT, FINISH, READ, SHELL, Event
from cauterule_packs.rules.rule import Example, Rule, several
from cauterule_packs.rules.situation import NO_FILE, Content, Done, Situation
from cauterule_packs.rules.stated import stated, stated_files
from cauterule_packs.rules.texts import encoded
from cauterule_packs.shell.parse import parse

Moment = tuple[Event, Situation]


def moments_of(rule: Rule, example: Example) -> list[Moment]:
    """A call is tried before it runs and after."""
    fields, given = example.fields or {}, example.given or {}
    story = _Story(given, knows_the_run=rule.format >= 3 or "steps" in fields)
    for step in fields.get("steps", ()):
        story.take(step)
    event = Event(BEFORE, cwd=given.get("cwd", "" if rule.files or rule.at else "/"), command=example.command)
    is_call = any(key in fields for key in ("edit", "read", "tool", "input")) or bool(example.command or example.output)
    if moment := fields.get("at") or _default_moment(rule, example, is_call):
        if is_call and not _commits(example.command):
            story.take(fields)
        changed = list(story.uncommitted if moment == COMMIT else story.changed)
        message = fields.get("message")
        return [(dataclasses.replace(event, moment=moment, changed=changed, message=message), story.situation())]
    event.tool = EDIT if "edit" in fields else READ if "read" in fields else example.tool or _tool(rule, example)
    event.arguments, event.command = fields.get("input", {}), fields.get("edit") or fields.get("read") or event.command
    if "edit" in fields:
        story.start_with(fields)
        text = story.text_after(event.command, fields.get("after", ...))
        event.content = {event.command: None if text is NO_FILE else text.decode()}
    before = story.situation()
    after = dataclasses.replace(event, moment=AFTER, output=example.output)
    after.exit, after.timed_out = (None, True) if example.exit == "timeout" else (example.exit, False)
    if "changes" not in fields:
        return [(event, before), (after, before)]
    after.changed = list(story.take(fields).changed)
    return [(event, before), (after, story.situation())]


def _default_moment(rule: Rule, example: Example, is_call: bool) -> str:
    if rule.at:
        return "" if _commits(example.command) else rule.at[0]
    return FINISH if rule.watches_files and not is_call else ""


def _commits(line: str) -> bool:
    return any(map(command_pattern("git commit").match, parse(line).reached))


def _tool(rule: Rule, example: Example) -> str:
    """In an older example for a file rule, `command` is the file."""
    return SHELL if rule.at or (rule.files and rule.format >= 3 and len(example.command.split()) > 1) else rule.tool


class _Story:
    def __init__(self, given: Document, knows_the_run: bool) -> None:
        self.given = given
        self.knows_the_run = knows_the_run or "ran" in given
        self.steps = [Done(line) for line in several(given.get("ran"))]
        self.start: dict[str, Content] = {name: encoded(text or "") for name, text in stated_files(given).items()}
        self.now = dict(self.start)
        self.last_commit = dict(self.start)
        self.left: dict[int, dict[str, Content]] = {}

    @property
    def changed(self) -> dict[str, None]:
        return dict.fromkeys(path for step in self.steps if step.by_agent for path in step.changed)

    @property
    def uncommitted(self) -> list[str]:
        return [path for path, text in self.now.items() if text != self.last_commit.get(path, NO_FILE)]

    def start_with(self, step: Document) -> None:
        if step.get("before") is not None and step["edit"] not in self.changed:
            path = step["edit"]
            self.start[path] = self.now[path] = self.last_commit[path] = encoded(step["before"])

    def text_after(self, path: str, text: object) -> Content:
        """`...` where the step does not say."""
        if text is ...:
            return (self.now.get(path) or b"") + b"\n"
        return NO_FILE if text is None else encoded(str(text))

    def take(self, step: Document) -> Done:
        self.start_with(step)
        changes = {step["edit"]: step.get("after", ...)} if "edit" in step else step.get("changes", {})
        changes = changes if isinstance(changes, dict) else dict.fromkeys(several(changes), ...)
        texts = {path: self.text_after(path, text) for path, text in changes.items()}
        line, by_agent = step.get("command", ""), step.get("by") != "person"
        done = Done(
            line if by_agent else "", not step.get("exit"), list(texts), several(step.get("read")), "", by_agent
        )
        self.left[len(self.steps)] = texts
        self.steps.append(done)
        self.now |= texts
        self.start |= {} if by_agent else texts
        self.last_commit |= self.now if done.passed and _commits(line) else {}
        return done

    def situation(self) -> Situation:
        """As things stand now, whatever steps follow."""
        facts = stated(self.given).facts
        steps, start, now, last_commit = list(self.steps), dict(self.start), dict(self.now), dict(self.last_commit)
        staged = [("M ", path) for path in self.uncommitted]
        if self.knows_the_run:
            facts["steps"] = lambda: steps
            facts["before"] = lambda path: start.get(path, NO_FILE)
            facts["text"] = lambda path: now.get(path, NO_FILE)
            facts["typed"] = lambda _, name: now.get(name, NO_FILE)
            facts["left"] = lambda number, path: self.left[number][path]
            facts["committed"] = lambda path: last_commit.get(path, NO_FILE) is not NO_FILE
            facts["listing"] = lambda _: [path for path, text in now.items() if text is not NO_FILE]
            facts["status"] = lambda *_: staged
        return Situation(facts)
