import os

import click

from cauterule_packs.cli.common import addressed, at_most_one, for_user, user_option
from cauterule_packs.cli.output import note, say
from cauterule_packs.project import open_project
from cauterule_packs.rules.starter import POLICIES, start_rule

_EPILOG = "\b\nTemplates for --policy, each with the example that it holds:\n" + "\n".join(
    f"  {name:<19}{example}" for name, example in POLICIES.items()
)


@click.command("new", epilog=_EPILOG)
@click.argument("name", metavar="ID")
@click.option(
    "--policy", type=click.Choice(list(POLICIES)), metavar="KIND", help="Start from one of the templates below."
)
@click.option(
    "--from", "key", metavar="KEY", help="Propose a rule for this repeated failure; `cauter learn` lists them."
)
@click.option("--directive", metavar="TEXT", help="With --from: what to do, in a sentence.")
@click.option("--run", metavar="CMD", help="With --from: a command to run before trying again.")
@click.option(
    "--instead", metavar="CMD", help="With --from: a command in place of the failed one; {args} is its arguments."
)
@user_option
def command(
    name: str, policy: str | None, key: str | None, directive: str | None, run: str | None, instead: str | None
) -> None:
    """Write a rule file for you to edit. ID is a name of your choice. Inside a pack's folder, it goes into the pack.

    With --policy, the rule enforces an instruction. Without, it tells the agent how to fix a command that failed.
    With --from, the failure is one that `cauter learn` found, and the rule waits there until it is proven.
    """
    if (key is None) != (directive is None) or (key is None and (run or instead)):
        raise click.UsageError("--from needs --directive, and --directive, --run and --instead need --from.")
    at_most_one(**{"from": key is not None, "policy": bool(policy)})
    if key is not None:
        _from_failure(name, key, directive or "", run or "", instead or "")
        return
    path, tests, is_in_project = start_rule(name, policy, for_user())
    say(str(path))
    if tests:
        either = " or ".join(f"`{each}`" for each in tests)
        note(f"Wrote this rule file: an agent may commit only after {either} has passed.")
        note(_in_force())
        return
    check = "cauter validate" if policy else f"cauter replay -v {f'user:{name}' if for_user() else path}"
    example = f", with an example: {POLICIES[policy]}" if policy else ""
    edit = "Put your test command in its list" if policy == "run-before" else "Edit it to fit your project"
    note(addressed(f"Wrote this rule file{example}. {edit}, and check it with `{check}`."))
    if policy and is_in_project:
        note(_in_force())


def _in_force() -> str:
    from cauterule_packs.setup.agents import agents_with_hooks  # slow to import

    if agents_with_hooks(open_project()):
        return "It is in force now. Commit the file to share it."
    return "No agent is set up here, so it binds only `cauter run`. To set one up: cauter init --yes --agent NAME"


def _from_failure(name: str, key: str, directive: str, run: str, instead: str) -> None:
    from cauterule_packs.learn import across_projects, proposals  # slow to import

    if for_user():
        say(str(across_projects.add_personal(proposals.draft_rule(open_project(), name, key, directive, run, instead))))
        note(f"It is active in every repository now, and unproven. `cauter replay user:{name}` judges it.")
    else:
        proposed = proposals.propose_rule(open_project(), name, key, directive, run, instead)
        say(os.path.relpath(proposed.path))
        note(proposed.message)
