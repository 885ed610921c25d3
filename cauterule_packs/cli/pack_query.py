"""`cauter pack list`, `info`, `outdated`, `tree` and `why`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cauterule_packs.cli.common import addressed, chosen_project, chosen_project_if_any, user_option
from cauterule_packs.cli.output import json_option, note, say, say_json, say_table, warn
from cauterule_packs.cli.pack_install import offline_option, say_choices, say_guards, signers_option
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.changes import guards_of
from cauterule_packs.packs.contents import rule_paths
from cauterule_packs.packs.graph import chains_to, installed_graph, required_by, tree_of
from cauterule_packs.packs.installed import INTACT, Installed, installed_packs, named
from cauterule_packs.packs.offers import Offer, bundled_offers, offers_of
from cauterule_packs.packs.outdated import Outdated, survey
from cauterule_packs.packs.queries import FoundPack, look_up
from cauterule_packs.packs.sources import bundled_names
from cauterule_packs.review.proof import proof_of
from cauterule_packs.rules.config import Config, read_config
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import names_beside
from cauterule_packs.rules.ruleset import find_rule
from cauterule_packs.text import one_line


@click.command("list")
@click.argument("source", required=False)
@click.option("--bundled", is_flag=True, help="List the packs that come with cauter instead.")
@offline_option
@user_option
@json_option
def list_packs(source: str | None, bundled: bool, offline: bool, as_json: bool) -> int:
    """List the installed packs, or the packs and versions that a SOURCE offers: a repository's URL, or a folder."""
    if source is None and not bundled:
        _list_installed(as_json)
        return 0
    if source is not None and bundled:
        raise click.UsageError("Give a SOURCE or --bundled, and not both.")
    project = chosen_project_if_any()
    with Catalog(project.root if project else Path.cwd(), offline) as catalog:
        packs = installed_packs(project) if project and source else {}
        found = bundled_offers(catalog) if source is None else offers_of(source, packs, catalog)
    if as_json:
        errors = {source: str(error) for source, error in found.errors.items()}
        say_json({"packs": [each._asdict() for each in found.packs], "errors": errors})
    elif bundled:
        rows = [(each.name, each.version, str(each.rules), each.description) for each in found.packs]
        say_table(rows, ("pack", "version", "rules", "description"))
    else:
        _say_offers(found.packs)
    for error in found.errors.values():
        warn(str(error))
    return 1 if found.errors else 0


def _say_offers(offers: list[Offer]) -> None:
    for offer in offers:
        say(f"{offer.name}: {one_line(offer.description, 200)}".removesuffix(": "), bold=True)
        versions = one_line(", ".join(offer.versions), 200) or f"none is tagged; the default branch has {offer.version}"
        say_table([("source", offer.source), ("versions", versions), ("rules", str(offer.rules))], indent="  ")
    if offers:
        note("`cauter pack info SOURCE` shows a pack's rules and guards, and `cauter pack install SOURCE` takes it.")


def _list_installed(as_json: bool) -> None:
    project = chosen_project()
    packs = installed_packs(project)
    graph = installed_graph(packs, project.root)
    rows = [_row(each) | {"required_by": list(required_by(graph, each.name))} for each in packs.values()]
    if as_json:
        say_json({"packs": rows})
    elif rows:
        say_table([_cells(row) for row in rows], header=("pack", "version", "wanted", "rules", "source"))
    else:
        names = ", ".join(bundled_names())
        note(addressed(f"No packs are installed. `cauter pack install NAME` takes a URL, or one of: {names}."))


@click.command("info")
@click.argument("source", metavar="NAME|SOURCE")
@click.argument("names", nargs=-1, metavar="[RULE]...")
@signers_option
@offline_option
@user_option
@json_option
def info(source: str, names: tuple[str, ...], signers: tuple[str, ...], offline: bool, as_json: bool) -> None:
    """Show what a pack's rules say and stop, and how each is proven. With a RULE, print its file and its tests.

    The pack need not be installed. This reads what the rules carry, and runs nothing.
    `cauter replay` puts that proof to the test.
    """
    [found], config = looked_up([source], offline, signers)
    rules = found.rules()
    guards = guards_of(rules, config)
    rules = [find_rule(name, rules, f"rule of {found.name}", f"cauter pack info {source}") for name in names] or rules
    facts = _facts(found, rules)
    if as_json:
        say_json({**facts, "guards": [each._asdict() for each in guards]})
        return
    if names:
        paths = [path for own in map(found.pack.file_of, rules) for path in (own, *names_beside(own))]
        say("\n---\n".join(found.pack.source(path).text.rstrip() for path in paths if path in found.pack.files))
        return
    say(f"{facts['name']} {facts['version']}" + (" (installed)" if facts["installed"] else ""), bold=True)
    shown = {key: facts[key] for key in ("description", "source", "commit", "signer", "license")}
    shown["requires"] = ", ".join(f"{each['name']} {each['wanted']}" for each in facts["requires"])
    proofs = Counter(rule["proof"] or "none" for rule in facts["rules"])
    by_proof = ", ".join(f"{number} {kind}" for kind, number in proofs.most_common())
    shown["rules"] = f"{len(facts['rules'])}; tested by: {by_proof}" if by_proof else "0"
    say_table([(key, one_line(value, 200)) for key, value in shown.items() if value], indent="  ")
    say_guards(guards)
    say_choices({found.name: guards})
    say()
    for rule in facts["rules"]:
        traits = [f"guard: {rule['guard']}"] if rule["guard"] else []
        traits += [key for key in ("fallback", "conditional") if rule[key]]
        say(f"{rule['id']}: {one_line(rule['trigger'])}" + "".join(f" [{each}]" for each in traits))
        for label, key in (("says", "directive"), ("runs first", "run"), ("runs instead", "instead")):
            if text := rule["do"].get(key):  # whole, since this is read to decide on trust
                say(f"    {label}: {' '.join(text.split())}")
        say(f"    {one_line(rule['proof_detail'], 200)}")


@click.command("outdated")
@click.option("--check", is_flag=True, help="Exit 1 if any pack has a newer release, in range or not.")
@offline_option
@user_option
@json_option
def outdated(check: bool, offline: bool, as_json: bool) -> int:
    """List the packs that have a newer version."""
    found = survey(chosen_project(), offline)
    if as_json:
        rows = [
            {"name": name, "current": current.version, "allowed": allowed.version, "latest": latest.version}
            for name, current, allowed, latest in found.outdated
        ]
        say_json({"packs": rows, "errors": {name: str(error) for name, error in found.errors.items()}})
    elif found.outdated:
        say_table([_versions(row) for row in found.outdated], ("pack", "current", "allowed", "latest"))
        note(
            "`cauter pack update` takes the version that a pack's ranges allow, unless what it requires conflicts with "
            "another range. With --latest it takes the latest."
        )
    elif not found.errors:
        say("Every pack is at its latest version.")
    for name, error in found.errors.items():
        warn(f"{name}: {error}")
    return max((error.exit_code for error in found.errors.values()), default=int(check and bool(found.outdated)))


@click.command("tree")
@user_option
@json_option
def tree(as_json: bool) -> None:
    """Show which pack requires which."""
    project = chosen_project()
    packs = installed_packs(project)
    nodes = tree_of(packs, installed_graph(packs, project.root))
    if as_json:
        say_json({"packs": nodes})
    elif not nodes:
        note("No packs are installed.")
    else:
        for node in nodes:
            _say_node(node, "", "")


@click.command("why")
@click.argument("name")
@user_option
@json_option
def why(name: str, as_json: bool) -> None:
    """Show who asks for a pack, and for which versions."""
    project = chosen_project()
    packs = installed_packs(project)
    pack = named(packs, name.partition("/")[0])
    chains = chains_to(packs, installed_graph(packs, project.root), pack.name)
    if as_json:
        rows = [[{"name": name, "wanted": spec.text} for name, spec in chain] for chain in chains]
        say_json({"name": pack.name, "version": _row(pack)["version"], "chains": rows})
        return
    say(f"{pack.name} {_row(pack)['version'] or ''}", bold=True)
    asker = "you" if project.is_user else "this project"
    for chain in chains:
        say("  " + " -> ".join([asker, *(f"{name} {spec}" for name, spec in chain)]))
    if not chains:
        say("  nothing needs it")


def looked_up(sources: Sequence[str], offline: bool, signers: tuple[str, ...] = ()) -> tuple[list[FoundPack], Config]:
    """Installed or not, with the config that would apply to them. Outside a repository that is empty."""
    project = chosen_project_if_any()
    packs = installed_packs(project) if project else {}
    with Catalog(project.root if project else Path.cwd(), offline) as catalog:
        found = [look_up(source, packs, catalog) for source in sources]
        if signers:
            found = [each._replace(signer=catalog.signer(each.release, signers)) for each in found]
    return found, read_config(project) if project else Config({})


def _row(pack: Installed) -> dict[str, Any]:
    pinned = pack.pin.document() if pack.pin else {}
    facts = {key: pinned.get(key) for key in ("version", "wanted", "ref", "source", "commit")}
    return {"name": pack.name, **facts, "rules": len(rule_paths(pack.files)), "state": pack.state}


def _cells(row: dict[str, Any]) -> list[str]:
    wanted = (row["wanted"] and (row["ref"] or row["wanted"])) or f"by {', '.join(row['required_by']) or 'nothing'}"
    name = row["name"] + ("" if row["state"] == INTACT else f" ({row['state']})")
    return [name, row["version"] or "", wanted, str(row["rules"]), row["source"] or ""]


def _versions(row: Outdated) -> list[str]:
    """A folder or a bundled pack can change and keep its version."""
    newer = (
        f"{each} (changed)" if str(each) == str(row.current) and each != row.current else str(each) for each in row[2:]
    )
    return [row.name, str(row.current), *newer]


def _facts(found: FoundPack, rules: list[Rule]) -> dict[str, Any]:
    manifest = found.pack.manifest()
    return {
        "name": found.name,
        "version": found.release.version,
        "installed": found.is_installed,
        "description": manifest.description or None,
        "source": str(found.release.origin),
        "commit": found.release.commit or None,
        "signer": found.signer or None,
        "license": manifest.document.get("license"),
        "requires": [
            {"name": name, "source": origin and str(origin), "wanted": spec.text}
            for name, origin, spec in manifest.requires
        ],
        "rules": [
            {
                "id": rule.id,
                "trigger": rule.trigger,
                "status": rule.status,
                "guard": rule.guard or None,
                "fallback": rule.fallback,
                "conditional": bool(rule.when_if or rule.do_if),
                "format": rule.format,
                "when": rule.document["when"],
                "do": rule.document["do"],
                "proof": kind,
                "proof_detail": detail,
            }
            for rule in rules
            for kind, detail in [proof_of(rule)]
        ],
    }


def _say_node(node: dict[str, Any], first: str, rest: str) -> None:
    wanted = node["wanted"] and f" (wanted {node['wanted']})"
    again = " (shown above)" if node["repeated"] else ""
    say(f"{first}{node['name']} {node['version'] or 'not installed'}{wanted or ''}{again}")
    for child in node["requires"]:
        is_last = child is node["requires"][-1]
        _say_node(child, rest + ("`- " if is_last else "|- "), rest + ("   " if is_last else "|  "))
