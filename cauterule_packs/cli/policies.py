"""The policies that `learn` found, and who broke them."""

from cauterule_packs.cli.output import say
from cauterule_packs.learn.policies import is_forecast, most_broken_first, times_broken
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import INCONCLUSIVE, PASS, Cause, Judgement
from cauterule_packs.review.deliver import Delivery
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted, one_line

_MOST_SHOWN, _WIDTH = 5, 64


def print_policies(policies: list[Judgement], promoted: dict[str, Delivery], has_runs: bool, everything: bool) -> None:
    if not policies:
        return
    policies = most_broken_first(policies)
    passing = [each for each in policies if each.verdict == PASS]
    kind, who = ("history", "Your agents") if has_runs else ("commits", "No agent's log was found. Merged commits")
    broken = [each for each in passing if times_broken(each, kind)]
    noisy = [each for each in policies if each.cause == Cause.NOISY and times_broken(each, "commits")]
    unproven = [each for each in policies if each.verdict == INCONCLUSIVE]
    is_kept = not any(map(times_broken, unproven))
    none = "No agent's log shows one broken." * is_kept if has_runs else "No agent's log was found."
    say(f"{_found(policies)} {_broke(who, kind, broken, policies) if broken else none}".rstrip(), bold=True)
    _print_rows(broken, kind, promoted, everything)
    if has_runs and any(each.rule.id not in promoted for each in broken):
        say("To enforce them: `cauter learn --branch` puts a rule for each on a branch, `--pr` in a pull request.")
    elif passing and not (has_runs and broken):
        say("`cauter list --candidates` lists them, each with an ID, and `cauter promote ID` enforces one.")
    if noisy:
        say(f"No rule is proposed for {len(noisy)} that the team's own merged commits often break:")
        _print_rows(noisy, "commits", promoted, everything)
    if unproven:
        say(f"History does not prove {len(unproven)}: see `cauter list --candidates`, and `cauter replay ID` for why.")
        _print_rows([each for each in unproven if everything or times_broken(each, kind)], kind, promoted, everything)
    if everything and (others := [each for each in policies if each not in broken + noisy + unproven]):
        say("The others:" if broken or noisy or unproven else "They are:")
        _print_rows(others, kind, promoted, everything)


def print_first_findings(judgements: list[Judgement]) -> bool:
    """For `init`: the instruction that is most worth enforcing. Returns whether it has been broken."""
    policies = most_broken_first(each for each in judgements if is_policy(each.rule) and each.verdict == PASS)
    if not policies:
        start = "To require tests before a commit: cauter new test-first --policy run-before"
        say(f"\nFound no instruction to start enforcing in AGENTS.md or the like. {start}")
        return False
    first = policies[0]
    kind, who = ("history", "Your agents") if times_broken(first) else ("commits", "Merged commits")
    is_broken = bool(times_broken(first, kind)) and not is_forecast(first, kind)
    say(f"\n{who} broke this, in {_share(first, kind)}:" if is_broken else "\nFound this instruction:", bold=True)
    say(f"  {_instruction(first.rule)}\n  To enforce it: cauter promote {first.rule.id}")
    if policies[1:]:
        say(f"  And {len(policies) - 1} more: cauter list --candidates")
    return is_broken


def print_standing_rules(rules: list[Rule], everything: bool) -> None:
    """Those that were said in the most runs come first."""
    if not rules:
        return
    say("\nPeople asked for these, and no program can check them. Add those that you want to AGENTS.md:", bold=True)
    ranked = sorted(rules, key=lambda rule: -len(rule.provenance.written_from or ()))
    for rule in ranked if everything else ranked[:_MOST_SHOWN]:
        say(f"  {one_line(rule.directive, 300)} {rule.because}".rstrip() + f"   {rule.id}" * everything)
    if not everything and ranked[_MOST_SHOWN:]:
        say(f"  And {len(ranked) - _MOST_SHOWN} more: see --all")


def _found(policies: list[Judgement]) -> str:
    origins = [each.rule.provenance.origin for each in policies]
    files = list(dict.fromkeys(origin.rpartition(":")[0] or origin for origin in origins if origin))
    if not files or not all(origins):
        return f"Found {counted(len(policies), 'policy', 'policies')} that can be checked."
    names = " and ".join(files) if len(files) < 3 else f"{files[0]} and {len(files) - 1} more files"
    return f"{names} {'have' if files[1:] else 'has'} {counted(len(policies), 'instruction')} that can be checked."


def _broke(who: str, kind: str, broken: list[Judgement], policies: list[Judgement]) -> str:
    if since := [each for each in broken if not is_forecast(each, kind)]:
        return f"{who} broke {len(since)} of them:" if policies[1:] else f"{who} broke it:"
    return "Only runs from before you asked went against " + ("any:" if policies[1:] else "it:")


def _share(judgement: Judgement, kind: str) -> str:
    found = judgement.breaches(kind)
    return found.share + " before you asked" * found.is_forecast if found else "not known"


def _instruction(rule: Rule) -> str:
    where = rule.provenance.origin or rule.because.rstrip(".") or rule.provenance.source
    return f"{one_line(rule.directive, _WIDTH)}   ({one_line(where, 40)})"


def _print_rows(policies: list[Judgement], kind: str, promoted: dict[str, Delivery], everything: bool) -> None:
    shown = [each for at, each in enumerate(policies) if everything or at < _MOST_SHOWN or each.rule.id in promoted]
    shares = [_share(each, kind) for each in shown]
    for judgement, share in zip(shown, shares, strict=True):
        rule, width = judgement.rule, max(map(len, shares))
        say(f"  {share:<{width}}   {_instruction(rule)}" + f"   {judgement.label} {rule.id}" * everything)
        if rule.id in promoted:
            say(f"    Promoted: {promoted[rule.id].message}", "green")
    if len(shown) < len(policies):
        say(f"  And {len(policies) - len(shown)} more: see --all")
