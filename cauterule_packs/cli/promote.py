import click

from cauterule_packs.cli.common import at_most_one, refresh_exported
from cauterule_packs.cli.output import json_option, note, say, say_json, warn
from cauterule_packs.cli.promotion_options import mode_options
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.learn.across_projects import make_personal
from cauterule_packs.project import PERSONAL_PREFIX, find_project, open_project
from cauterule_packs.replay.judge import adopted, judge_rules
from cauterule_packs.replay.verdict import PASS
from cauterule_packs.review.deliver import Delivery, Mode
from cauterule_packs.review.promote import promote_each
from cauterule_packs.review.select import find_candidates


@click.command("promote")
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@mode_options
@click.option("--user", is_flag=True, help="Copy a rule of this project, or one that passed, to your personal rules.")
@click.option("--force", is_flag=True, help="Promote a rule without proof, or a policy that merged commits break.")
@json_option
def command(ids: tuple[str, ...], mode: Mode | None, user: bool, force: bool, as_json: bool) -> None:
    """Turn suggested rules on: test them again, and commit them or put them on a branch. Never one that fails.

    One that is refused is listed at the end, and does not hold up the others.
    """
    if user:
        at_most_one(**{mode or "commit": bool(mode)}, force=force, user=user)
        _make_personal(ids, as_json)
        return
    project = open_project()
    judgements = judge_rules(find_candidates(project, ids), project, live=True)
    judgements = list(map(adopted, judgements)) if force else judgements
    text_only = {each.rule.id for each in judgements if each.rule.is_text_only and each.verdict == PASS}
    promoted: list[Delivery] = []
    refused: dict[str, CauterError] = {}
    for rule_id, result in promote_each(project, judgements, mode or Mode.COMMIT, force):
        if isinstance(result, CauterError):
            refused[rule_id] = result
            continue
        promoted.append(result)
        for flag in result.flags:
            warn(f"{rule_id}: {flag}. Check that it is what you want.")
        if not as_json:
            say(f"{rule_id}: {result.message}" + ("" if result.branch else ", and is in force from now on"))
        if rule_id in text_only:
            note(f"{rule_id} is text-only, so no hook shows it. `cauter ground {rule_id} --write` gives it a pattern.")
    if any(not each.branch for each in promoted):
        refresh_exported(project)
    if as_json:
        reasons = [{"id": rule_id, "reason": str(error)} for rule_id, error in refused.items()]
        say_json({"promotions": [each._asdict() for each in promoted], "refused": reasons})
    if refused:
        raise _listed(refused, len(judgements))


def _make_personal(ids: tuple[str, ...], as_json: bool) -> None:
    rows = []
    for name in ids:
        path, remark = make_personal(find_project(), name)
        rows.append({"id": PERSONAL_PREFIX + path.stem, "path": str(path)})
        (note if as_json else say)(f"{rows[-1]['id']}: wrote {path}. {remark}".strip())
    if as_json:
        say_json({"promotions": rows, "refused": []})


def _listed(refused: dict[str, CauterError], total: int) -> CauterError:
    heading = [f"{len(refused)} of {total} not promoted: {', '.join(refused)}"] if total > 1 else []
    kind = FindingError if all(isinstance(each, FindingError) for each in refused.values()) else CauterError
    return kind("\n".join([*heading, *dict.fromkeys(map(str, refused.values()))]))
