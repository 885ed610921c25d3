"""The entries that each agent's settings get."""

import json
from typing import Any, NamedTuple

TIMEOUT = 30  # seconds; a call takes long only when thousands of rules are compiled for the first time
# Claude Code reads the shared file only when it starts in the root, and the personal one in subfolders too.
PERSONAL = ".claude/settings.local.json"

Entry = dict[str, Any]


class HookSettings(NamedTuple):
    files: tuple[str, ...]
    events: dict[str, Entry]
    versioned: bool = False


def _command(agent: str, event: str = "") -> str:
    # Without `|| true`, a teammate who lacks cauter would have every command denied on some agents.
    line = " ".join(filter(None, ("cauter hook", agent, event, "|| true")))
    # Cursor, which runs Claude Code's hooks too, may append the payload as a heredoc. That reaches only one command.
    return f"{{ {line}; }}" if agent in ("claude", "cursor") else line


def _nested(agent: str, matcher: str = "", timeout: int = TIMEOUT) -> Entry:
    hooks = [{"type": "command", "command": _command(agent), "timeout": timeout}]
    return {"matcher": matcher, "hooks": hooks} if matcher else {"hooks": hooks}


def _gemini(matcher: str = "") -> Entry:
    return _nested("gemini", matcher, TIMEOUT * 1000)


def _copilot(event: str) -> Entry:
    return {"type": "command", "bash": _command("copilot", event), "timeoutSec": TIMEOUT}


def _cursor(matcher: str = "") -> Entry:
    return {"command": _command("cursor"), **({"matcher": matcher} if matcher else {}), "timeout": TIMEOUT}


_CLAUDE_CALLS = _nested("claude", "Bash|Monitor|Edit|Write|MultiEdit|NotebookEdit|Read|Grep|mcp__.*")
_CURSOR_CALLS = _cursor("Shell|Write|Delete|Read|Grep")
SETTINGS = {
    "claude": HookSettings(
        (".claude/settings.json", PERSONAL),
        {
            "SessionStart": _nested("claude"),
            "PreToolUse": _CLAUDE_CALLS,
            "PostToolUse": _CLAUDE_CALLS,
            "PostToolUseFailure": _nested("claude"),
        },
    ),
    "codex": HookSettings(
        (".codex/hooks.json",),
        {"SessionStart": _nested("codex"), "PreToolUse": _nested("codex"), "PostToolUse": _nested("codex")},
    ),
    "gemini": HookSettings(
        (".gemini/settings.json",), {"SessionStart": _gemini(), "BeforeTool": _gemini(), "AfterTool": _gemini()}
    ),
    "copilot": HookSettings(
        (".github/hooks/cauter.json",),
        {
            "sessionStart": _copilot("start"),
            "preCompact": _copilot("compact"),
            "preToolUse": _copilot("pre"),
            "postToolUse": _copilot("post"),
            "postToolUseFailure": _copilot("post"),
        },
        versioned=True,
    ),
    "cursor": HookSettings(
        (".cursor/hooks.json",),
        {
            "sessionStart": _cursor(),
            "preCompact": _cursor(),
            "preToolUse": _CURSOR_CALLS,
            "postToolUse": _CURSOR_CALLS,
            "postToolUseFailure": _cursor(),
        },
        versioned=True,
    ),
}

# What a person must still do.
NEXT_STEPS = {
    "codex": "Codex runs them once the project is trusted and you have approved them in /hooks.",
    "gemini": "Gemini CLI runs them when the folder is trusted and it starts in the repository's root.",
    "copilot": "Copilot CLI runs them when the folder is trusted.",
    "cursor": "Cursor runs them when the workspace is trusted.",
}
USER_STEPS = {"codex": "Codex runs them once you have approved them in /hooks."}

# The matchers that earlier releases wrote. An entry that still has one was not narrowed by a person.
_EARLIER_MATCHERS = (
    *("Bash", "Bash|Edit|Write|MultiEdit|NotebookEdit", "Bash|apply_patch", "Shell", "Shell|Write|Delete"),
    *("run_shell_command", "run_shell_command|write_file|replace"),
)


def for_user(entry: Entry) -> Entry:
    """For the agent's user settings. The flag lets the two levels tell each other apart."""
    marked: Entry = json.loads(json.dumps(entry).replace(" || true", " --user || true"))
    return marked


def renewed(entry: Entry, agent: str, event: str) -> Entry:
    """An entry of ours, brought up to date. A time-out, a matcher or a command that a person adjusted is kept."""

    def hook(each: Entry) -> Entry:
        is_earlier = isinstance(each, dict) and each.get("command") == f"cauter hook {agent} || true"
        return {**each, "command": _command(agent)} if is_earlier else each

    new = {**entry, "hooks": [hook(each) for each in entry["hooks"]]} if "hooks" in entry else {**hook(entry)}
    if entry.get("matcher") in _EARLIER_MATCHERS:
        new["matcher"] = SETTINGS[agent].events[event].get("matcher")
    return {key: value for key, value in new.items() if key != "matcher" or value is not None}
