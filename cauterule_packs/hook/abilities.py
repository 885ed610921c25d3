"""What each agent lets a hook do. The hook uses this table, so it imports nothing."""


class Agent:
    def __init__(
        self,
        title: str,
        *,
        asks: bool = False,
        rewrites: bool = False,
        file_tools: tuple[str, ...] = ("edit", "read"),
        hears_before: tuple[str, ...] = ("warn", "fix"),
        other_failures: bool = True,
        after_compaction: bool = True,
        tells_the_person: bool = False,
        export: str = "agents",
        root_variable: str = "",
    ) -> None:
        self.title = title
        self.asks = asks  # it can put a question to the person, without setting a denial of their own aside
        self.rewrites = rewrites
        self.file_tools = file_tools  # those that it shows a hook before the call
        self.hears_before = hears_before  # the guards whose words reach the model from before a call
        self.other_failures = other_failures  # our words on a failed tool that is not the shell reach the model
        self.after_compaction = after_compaction
        self.tells_the_person = tells_the_person  # it shows a `systemMessage`
        self.export = export  # the format of its instruction file
        self.root_variable = root_variable


AGENTS = {
    "claude": Agent(
        "Claude Code",
        asks=True,
        rewrites=True,
        tells_the_person=True,
        export="claude",
        root_variable="CLAUDE_PROJECT_DIR",
    ),
    "codex": Agent("Codex", rewrites=True, file_tools=("edit",), other_failures=False, tells_the_person=True),
    # Its `ask` overrules a policy that denies the call, and its PreCompress comes whether or not it then compresses.
    "gemini": Agent(
        "Gemini CLI",
        rewrites=True,
        hears_before=(),
        other_failures=False,
        after_compaction=False,
        tells_the_person=True,
        export="gemini",
        root_variable="GEMINI_PROJECT_DIR",
    ),
    "copilot": Agent("Copilot CLI", asks=True, rewrites=True, export="copilot", root_variable="COPILOT_PROJECT_DIR"),
    "cursor": Agent(
        "Cursor", rewrites=True, hears_before=("fix",), export="cursor", root_variable="CURSOR_PROJECT_DIR"
    ),
    "opencode": Agent("OpenCode", rewrites=True),
}


def table(names: list[str]) -> list[list[str]]:
    """A heading, and a row for each of these agents."""
    rows = [["Agent", "Guards", "ask", "fix", "Advice after", "Brief"]]
    for agent in map(AGENTS.__getitem__, names):
        rows.append(
            [
                agent.title,
                ", ".join(("shell", *agent.file_tools)),
                "asks" if agent.asks else "stops once",
                "rewrites" if agent.rewrites else "as ask",
                "any tool" if agent.other_failures else "shell",
                "start, compaction" if agent.after_compaction else "start",
            ]
        )
    return rows
