import re

import click

from cauterule_packs.cli.common import at_most_one
from cauterule_packs.cli.output import json_option, say, say_json
from cauterule_packs.cli.sandbox_required import refuse_without_sandbox, require_sandbox_option
from cauterule_packs.project import open_project
from cauterule_packs.review import diff_text
from cauterule_packs.review.diff import compare


@click.command(
    "diff",
    epilog="""\b
Examples:
  cauter diff                                what is not committed yet
  cauter diff main cauter/some-rule          what merging that branch would change
  cauter diff origin/main HEAD --markdown    the same, for a pull request""",
)
@click.argument("base", default="HEAD")
@click.argument("head", required=False)
@click.option("--markdown", "as_markdown", is_flag=True, help="Print the review as Markdown.")
@click.option("--no-scenarios", is_flag=True, help="Judge by lint, examples and history only.")
@click.option("--fail-on", type=click.Choice(["weakened"]), help="Also exit 1 if a rule stops less than it did.")
@require_sandbox_option
@json_option
def command(
    base: str,
    head: str | None,
    as_markdown: bool,
    no_scenarios: bool,
    fail_on: str | None,
    require_sandbox: bool,
    as_json: bool,
) -> int:
    """Say what a change to the rules does, from the commit BASE to HEAD. By default, that is what is not committed.

    The packs that are written in this repository are reviewed too. The first line says which rules now stop less.
    Exits 1 if the change brings a new problem or a newly failing rule.
    """
    at_most_one(markdown=as_markdown, json=as_json)
    if head is None and (both := re.fullmatch(r"(.+?)\.{2,3}(.*)", base)):
        base, head = both[1], both[2] or "HEAD"
    diff = compare(open_project(), base, head, scenarios=not no_scenarios)
    if as_json:
        say_json(diff.as_json())
    elif as_markdown:
        say(diff_text.markdown(diff).rstrip())
    else:
        say(diff_text.summary(diff), "red" if diff.has_findings or diff.is_weaker else "green")
        for heading, lines in diff_text.terminal_sections(diff):
            say(f"\n{heading}", bold=True)
            say("\n".join(f"  {line}" for line in lines))
    if require_sandbox:
        refuse_without_sandbox(change.after for change in diff.changes if change.after)
    return int(diff.has_findings or (bool(fail_on) and diff.is_weaker))
