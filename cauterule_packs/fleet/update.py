"""A branch or a pull request in each repository that is behind, or that lacks what the baseline asks for."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.errors import CauterError
from cauterule_packs.fleet.baseline import RequiredPack
from cauterule_packs.fleet.compliance import Inspector
from cauterule_packs.fleet.repositories import SECONDS, checkout, each_at_once, git_in, shown
from cauterule_packs.fleet.status import Status
from cauterule_packs.packs import install
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.plan import Plan
from cauterule_packs.packs.solver import Goal
from cauterule_packs.packs.sources import Requirement
from cauterule_packs.packs.versions import ANY, parse_spec
from cauterule_packs.project import Project
from cauterule_packs.review.branches import BRANCH_PREFIX
from cauterule_packs.review.deliver import Mode, Proposal, deliver
from cauterule_packs.review.pack_update import pack_update
from cauterule_packs.setup import agents


class Update(NamedTuple):
    url: str
    message: str = "up to date"
    plan: Plan = Plan([], [], {})
    branch: str | None = None
    request: str | None = None
    error: str | None = None

    def as_json(self) -> dict[str, Any]:
        changes = [step.as_json() for step in self.plan.steps]
        outcome = {"branch": self.branch, "request": self.request, "message": self.message, "error": self.error}
        return {"url": shown(self.url), "changes": changes, **outcome}


class Options(NamedTuple):
    as_pr: bool = False
    latest: bool = False
    dry_run: bool = False


def fleet_update(
    statuses: Sequence[Status], inspector: Inspector, options: Options, advance: Callable[[], None]
) -> list[Update]:
    by_url, rows = {each.url: each for each in statuses}, []
    for url, done in each_at_once(list(by_url), lambda url: _update(by_url[url], inspector, options)):
        rows.append(Update(url, "", error=done) if isinstance(done, str) else done._replace(error=by_url[url].error))
        advance()
    return rows


def _update(status: Status, inspector: Inspector, options: Options) -> Update:
    if status.error and not status.standing.packs:
        raise CauterError(status.error)
    names = {each: inspector.installed_as(each, status.standing) for each in inspector.baseline.packs}
    unmet = {each: name for each, name in names.items() if not _meets(each, name, status)}
    unhooked = [agent for agent in inspector.baseline.agents if status.standing.needs_hooks(agent)]
    if not (status.behind or unmet or unhooked):
        return Update(status.url)
    with checkout(status.url) as project:
        plan = install.carry_out(
            project, lambda packs, catalog: _goal(status, unmet, options.latest, packs, catalog), False, dry_run=True
        )
        if plan.unreachable:
            raise next(iter(plan.unreachable.values()))
        proposal = _with_hooks(project, pack_update(project, plan) if plan.steps else None, unhooked)
        if proposal is None:
            return Update(status.url, "nothing newer fits what its other packs require")
        if options.dry_run:
            return Update(status.url, "would be proposed", plan, proposal.branch)
        delivery = deliver(project, proposal, Mode.PR if options.as_pr else Mode.BRANCH)
        has_request = options.as_pr and "stays local" not in delivery.message  # a plain git server takes none
        message = delivery.message if has_request else _pushed(project, proposal.branch)
        message += ". No request was opened: for GitHub, GitLab or Gitea at this address, set `forge.kind`" * (
            options.as_pr and not has_request
        )
        return Update(status.url, message, plan, proposal.branch, delivery.url)


def _meets(required: RequiredPack, name: str | None, status: Status) -> bool:
    pin = status.standing.packs[name].pin if name else None
    return bool(pin and pin.release and pin.release.meets(required.spec) and required.signers in ((), pin.signers))


def _goal(
    status: Status, unmet: dict[RequiredPack, str | None], latest: bool, packs: install.Packs, catalog: Catalog
) -> Goal:
    """A major version is proposed once nothing else is left, so that it holds up no smaller step."""
    crossing = (packs[each.name] for each in status.behind if latest or each.allowed == each.current)
    wanted = {each.name: each for each in filter(None, (install.widened(pack, catalog) for pack in crossing))}
    signers = {}
    for required, name in unmet.items():
        best = catalog.best(required.origin, required.spec)
        pin = packs[name].pin if name else None
        name = name or catalog.pack(best).manifest().name
        if pin is None and name in packs:
            raise CauterError(f"the name {name} is taken by a pack from another source. Remove or rename that one.")
        if not (pin and pin.release and pin.release.meets(required.spec)):
            spec = parse_spec(f"^{best.version}") if best.tag or not best.commit else ANY
            wanted[name] = Requirement(name, pin.origin if pin else required.origin, spec)
        signers[name] = required.signers
    signers = {name: each for name, each in signers.items() if each}
    updated = (*(each.name for each in status.behind), *install.not_signed(packs, signers, catalog))
    return Goal(tuple(wanted.values()), updated=updated, signers=signers)


def _with_hooks(project: Project, proposal: Proposal | None, unhooked: list[str]) -> Proposal | None:
    if not unhooked:
        return proposal
    for agent in unhooked:
        agents.install(project, agent)
    paths = [hooks_of(agent).settings.files[0] for agent in unhooked]
    files = {path: (project.root / path).read_bytes() for path in paths}
    line = f"Install the hooks of {' and '.join(AGENTS[each].title for each in unhooked)}\n"
    if proposal is None:
        return Proposal("hooks", f"{BRANCH_PREFIX}hooks-{'-'.join(unhooked)}", line, paths, lambda _: files)
    changes = proposal.changes
    return proposal._replace(message=f"{proposal.message}\n{line}", changes=lambda read: {**changes(read), **files})


def _pushed(project: Project, branch: str) -> str:
    """A branch that is there already is left alone: someone may have worked on it."""
    git, ref = git_in(project.root), f"refs/heads/{branch}"
    if git.run("ls-remote", "origin", ref, timeout=SECONDS):
        return f"the branch {branch} exists already"
    git.run("push", "--quiet", "--no-follow-tags", f"--force-with-lease={ref}:", "origin", ref, timeout=SECONDS)
    return f"pushed the branch {branch}"
